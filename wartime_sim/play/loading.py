"""Opening scenarios and saved battles, checked and ready to use."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from wartime_sim.engine.battle import Battle
from wartime_sim.model.events import Step
from wartime_sim.model.phrase import phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.model.scenario import Scenario
from wartime_sim.replay.recording import Recording
from wartime_sim.rules.deployment import setup_problems
from wartime_sim.rules.scoring import totals
from wartime_sim.storage.battle_log import SavedBattle, read_log
from wartime_sim.storage.draft import Draft
from wartime_sim.storage.files import bad_file, within_memory
from wartime_sim.storage.log_reader import MISFITS
from wartime_sim.storage.reader import in_order
from wartime_sim.storage.scenario_file import find_scenario, read_file
from wartime_sim.text.language import local

_FORCES = [(each,) for each in ("sides", "miniatures", "squads", "formations", "profiles")]


def load_scenario(name: str | Path) -> Scenario:
    """The scenario at a path, or the bundled one with that id. Raises `BadFile`."""
    return check_scenario(name)[0]


def check_scenario(name: str | Path) -> tuple[Scenario, list[Problem]]:
    """The scenario and its warnings. Raises `BadFile` with every problem, if any is an error."""
    path = find_scenario(name)
    with within_memory(path):
        draft = read_file(path)
        problems = in_order([*draft.problems, *set_up_problems(draft)])
    if not all(each.warning for each in problems):
        raise BadFile(str(path), problems)
    return draft.scenario, problems


def set_up_problems(draft: Draft) -> list[Problem]:
    """Leaving out those that may only follow from another mistake."""
    faulty = {each.address[:2] for each in draft.errors}
    if faulty & {("table",), ("table", "size_cm"), ("rules", "klik_cm"), ("rules", "grid")}:
        return []
    doubtful = {name for address, name in draft.sources.items() if address in faulty}
    profiles = {address[-1] for address in faulty if address[:1] == ("profiles",)}
    doubtful |= {each.id for each in draft.scenario.miniatures if each.profile in profiles}
    if any(address[:1] in _FORCES for address in faulty):  # who has to deploy is not known
        doubtful |= {side.id for side in draft.scenario.sides}
    return [
        each
        for each in draft.placed(setup_problems(draft.scenario))
        if each.address[:2] not in faulty and draft.sources.get(each.address[:2]) not in doubtful
    ]


def require_forces(scenario: Scenario) -> None:
    """Raises `BadFile` if a side has nobody to play with."""
    manned = {each.side for each in scenario.miniatures}
    problems = [
        Problem(
            "",
            phrase(
                "The battle cannot start: {side} has no miniatures. Add some in the editor.",
                side=local(side.name, scenario),
            ),
        )
        for side in scenario.sides
        if side.id not in manned
    ]
    if problems:
        raise BadFile(local(scenario.name, scenario), problems)


class BattleLog(Recording):
    """A saved battle to look through or carry on from. Opening never alters its file."""

    def __init__(self, saved: SavedBattle) -> None:
        super().__init__(saved, totals)
        self.bots, self.unasked = saved.bots, saved.unasked

    @property
    def name(self) -> str:
        return self.title or local(self.scenario.name, self.scenario)

    def resume(self) -> Battle:
        battle = resumed(self.path, self.scenario, self.seed, self.steps, self.reseeds)
        battle.fresh_dice = self.by_file
        return battle


def resumed(
    path: Path, scenario: Scenario, seed: int, steps: Sequence[Step], reseeds: Mapping[int, int]
) -> Battle:
    """Raises `BadFile` if the steps end at a table that the rules could never have led to."""
    try:
        battle = Battle.resume(scenario, seed, steps, reseeds)
        if decision := battle.pending:
            scenario.side(decision.side)
    except MISFITS:
        cause = phrase(
            "This battle can be watched, but the rules cannot go on from where it stops."
        )
        raise bad_file(path, cause) from None
    return battle


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A long log is a great many objects and no garbage, which Python would keep looking for."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def load_log(path: str | Path) -> BattleLog:
    """A damaged log opens as far as it is sound. Raises `BadFile` if it does not open at all."""
    with within_memory(path), _without_collecting():
        try:
            return BattleLog(read_log(path, trusting=True))
        except MISFITS:  # read it again, to find the line
            return BattleLog(read_log(path))
