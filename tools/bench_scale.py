"""Time sight, shots and moves on a usual table and on one ten times its size.

python tools/bench_scale.py
"""

import json
import math
import random
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from bench_tables import LARGE, USUAL, PlainSight, strewn

from wartime_sim.engine.battle import Battle
from wartime_sim.model.measures import heading, snap
from wartime_sim.model.orders import Attack, Decline, EndActivation, Move, Order
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Miniature, Table, set_out
from wartime_sim.rules.basics import enemies, nearest_first
from wartime_sim.rules.panorama import Panorama
from wartime_sim.rules.sight import lines_to

SEED = 1
PAIRS = 2000
SAMPLES = 60  # of each order
MOVE_K = 10


def _timed(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def all_pairs(table: Table) -> dict[str, float]:
    """Every ordered pair at once, and a sample of them by the plain loop and as play asks."""
    began = time.process_time()
    panorama = Panorama(table)
    everyone = panorama.targets
    views = [panorama.view(each) for each in everyone]
    seconds, count = time.process_time() - began, len(everyone) * (len(everyone) - 1)
    draw, plain = random.Random(SEED), PlainSight(table)
    pairs = [draw.sample(range(len(everyone)), 2) for _ in range(PAIRS)]
    began = time.process_time()
    expected = [plain.between(everyone[a], everyone[b]) for a, b in pairs]
    baseline, began = (time.process_time() - began) / PAIRS, time.process_time()
    singly = [lines_to(table, everyone[a], everyone[b]) for a, b in pairs]
    single = (time.process_time() - began) / PAIRS
    differing = sum(
        not wanted == (views[a].sight[b], views[a].cover[b]) == (lines.sight, cover)
        for (a, b), wanted, lines in zip(pairs, expected, singly, strict=True)
        for cover in [lines.cover.value if lines.cover else 0]
    )
    return {
        "pairs": count,
        "seconds": round(seconds, 2),
        "us_a_pair": round(1e6 * seconds / count, 1),
        "plain_us_a_pair": round(1e6 * baseline),
        "times_faster": round(baseline * count / seconds),
        "singly_us_a_pair": round(1e6 * single),
        "sampled": PAIRS,
        "differing": differing,
    }


def _shots(table: Table, unit: Miniature) -> Iterator[Order]:
    for enemy in nearest_first(enemies(table, unit), [unit])[:5]:
        yield from (Attack(unit.id, enemy.id, gun.id) for gun in unit.weapons if gun.ranged)


def _moves(table: Table, unit: Miniature) -> Iterator[Order]:
    for angle in range(0, 360, 10) if unit.energy >= MOVE_K else ():
        yield Move(unit.id, (snap(heading(unit.at, angle, MOVE_K * table.klik)),))


def _carry_out(battle: Battle, order: Order) -> None:
    """To its end: every reaction is offered and declined, and so is every use of FOR."""
    battle.apply(order)
    while (decision := battle.pending) and decision.kind not in ("act", "activate"):
        battle.apply(Decline())


def applying(scenario: Scenario) -> dict[str, list[float]]:
    """The ms of each. No order is previewed first, which would leave its lines worked out."""
    battle, kinds = Battle(scenario, SEED), {"a shot": _shots, f"a {MOVE_K} K move": _moves}
    times: dict[str, list[float]] = {name: [] for name in kinds}
    while (decision := battle.pending) and min(map(len, times.values())) < SAMPLES:
        if decision.kind != "act":
            battle.apply(decision.options[0])
            continue
        name = min(times, key=lambda each: len(times[each]))
        for order in kinds[name](battle.table, battle.table[decision.units[0]]):
            with suppress(Refused):
                times[name].append(_timed(partial(_carry_out, battle, order)))
                break
        if battle.table.acting == decision.units[0]:
            battle.apply(EndActivation())
    return times


def _p95(times: list[float]) -> float:
    return sorted(times)[math.ceil(0.95 * len(times)) - 1]


def bench() -> Iterator[tuple[str, dict[str, float]]]:
    """A name and its figures, as each is measured."""
    scenario = strewn(USUAL)
    yield "sight between all pairs", all_pairs(set_out(scenario))
    usual, large = applying(scenario), applying(strewn(LARGE))
    for name, times in usual.items():
        figures = {
            "samples": min(len(times), len(large[name])),
            "median_ms": statistics.median(times),
            "p95_ms": _p95(times),
            "large_median_ms": statistics.median(large[name]),
            "large_p95_ms": _p95(large[name]),
            "times_dearer": _p95(large[name]) / _p95(times),
        }
        yield f"applying {name}", {key: round(value, 1) for key, value in figures.items()}


if __name__ == "__main__":
    print(json.dumps(dict(bench()), indent=2))
