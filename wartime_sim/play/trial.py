"""One battle between bots, and what a balance check wants to know of it."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartime_sim import bots
from wartime_sim.engine.battle import Battle
from wartime_sim.model.events import RULES_VERSION, Step
from wartime_sim.model.measures import Point
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Result
from wartime_sim.play.worker import familiar, told
from wartime_sim.replay.statistics import statistics
from wartime_sim.replay.timeline import Timeline
from wartime_sim.rules.scoring import totals
from wartime_sim.storage.log_format import Header, Record
from wartime_sim.storage.log_writer import LogWriter

_MOST_ORDERS = 200  # for each miniature in each round: far more than its ENE pays for


class Fate(Struct, frozen=True):
    """Of a unit as the scenario set it out."""

    id: str
    name: str
    side: str
    miniatures: int
    survivors: int
    dealt: int
    taken: int


class Trial(Struct, frozen=True, kw_only=True):
    number: int  # from 1
    seed: int
    result: Result | None  # None if it broke off
    fault: str = ""
    rounds: int
    steps: int
    points: dict[str, int]  # by team
    fates: tuple[Fate, ...]
    falls: tuple[tuple[str, Point], ...]  # each casualty's side and place
    packed: bytes  # its steps


def seed_of(seed: int, number: int) -> int:
    """Hashed, so that the batches of neighbouring seeds share no battles."""
    return int.from_bytes(hashlib.sha256(f"{seed}:{number}".encode()).digest()[:8]) % 10**9


def play_trial(scenario: Scenario, seats: Mapping[str, str], number: int, seed: int) -> Trial:
    battle, fault = Battle(replace(scenario, terrain=familiar(scenario.terrain)), seed), ""
    limit = _MOST_ORDERS * (len(scenario.miniatures) + 1) * (scenario.rounds + 1)
    try:
        while decision := battle.pending:
            if len(battle.steps) > limit:
                raise TimeoutError(f"no result after {limit} orders")
            battle.apply(bots.choose(seats[decision.side], decision, seed))
    except Exception as error:  # the other battles go on, and this one can be watched
        fault = told(error)
    timeline = Timeline(battle.scenario, battle.steps)
    falls = [
        (mark.side, timeline.table_at(mark.step)[mark.unit].at)
        for mark in timeline.marks
        if mark.kind == "casualty" and mark.side and mark.unit
    ]
    return Trial(
        number=number,
        seed=seed,
        result=battle.result,
        fault=fault,
        rounds=battle.table.round,
        steps=len(battle.steps) - 1,
        points=totals(battle.table),
        fates=_fates(timeline),
        falls=tuple(falls),
        packed=zlib.compress(msgspec.json.encode(battle.steps)),
    )


def _fates(timeline: Timeline) -> tuple[Fate, ...]:
    """Those who were summoned differ from battle to battle, and are left out."""
    opening, final = timeline.opening, timeline.final
    alive = Counter(opening.unit_of(each.id) for each in opening if not final[each.id].casualty)
    return tuple(
        Fate(e.id, e.name, e.side, len(opening.members(e.id)), alive[e.id], e.dealt, e.taken)
        for e in statistics(timeline, totals).units
        if opening.knows(e.id)
    )


def write_log(
    path: Path, scenario: Scenario, seats: Mapping[str, str], trial: Trial, title: str = ""
) -> Path:
    """Returns where it went, as no file is overwritten. Raises `OSError`."""
    steps = msgspec.json.decode(zlib.decompress(trial.packed), type=list[Step])
    players = {side.id: seat for seat, side in enumerate(scenario.sides, 1)}
    header = Header.now(RULES_VERSION, scenario.name, trial.seed, players)
    records = [Record(title=title)] if title else []
    records.append(Record(bots=dict(seats)))
    records += [Record(step=step, unasked=step.order is not None) for step in steps]
    log = LogWriter.create(path, header, scenario, records)
    log.close()
    if log.error:
        raise log.error
    return log.path
