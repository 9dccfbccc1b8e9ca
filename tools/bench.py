"""Measure every speed target beside its baseline, and the pointer's work on bundled scenarios.

python tools/bench.py [--json] [--only PART…] [--games N]
"""

import argparse
import json
import math
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any

import bench_bots
import bench_log
import bench_map
import bench_memory
import bench_scale
import bench_start
import bench_window
from msgspec.structs import replace

from wartime_sim.engine.battle import Battle
from wartime_sim.engine.forecast import Forecast
from wartime_sim.model.measures import Point, heading, length, stretch
from wartime_sim.model.orders import Attack, EndActivation, March, Move, Order, Together
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Miniature
from wartime_sim.rules.actions import Plan
from wartime_sim.rules.basics import enemies
from wartime_sim.rules.marching import MarchPlan
from wartime_sim.rules.melees import MeleePlan
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.together import SquadMove
from wartime_sim.rules.view_field import view_field
from wartime_sim.rules.volleys import VolleyPlan
from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario

SEED = 1
POINTS = 20  # pointed at in each activation
MOVE_K = 10
VOLLEY_DICE = 20


class Bench:
    """One battle, timed as it is played."""

    def __init__(self, scenario: Scenario) -> None:
        self.battle, self.dice = Battle(scenario, SEED), random.Random(SEED)
        self.samples: dict[str, list[float]] = defaultdict(list)

    def run(self) -> dict[str, dict[str, float]]:
        while decision := self.battle.pending:
            if decision.kind == "act":
                self.activation(decision.units[0])
            else:
                self.battle.apply(decision.options[0])
        return {
            name: {
                "samples": len(times),
                "median_ms": round(statistics.median(times), 1),
                "p95_ms": round(sorted(times)[math.ceil(0.95 * len(times)) - 1], 1),
            }
            for name, times in self.samples.items()
        }

    def time(self, name: str, work: Callable[[], object]) -> None:
        """In CPU time, so that a busy machine gives much the same figures. Refusals count."""
        began = time.thread_time()
        with suppress(Refused):
            work()
        self.samples[name].append(1000 * (time.thread_time() - began))

    def activation(self, unit_id: str) -> None:
        raise NotImplementedError

    def allowed(self, order: Order) -> bool:
        try:
            self.battle.preview(order)
        except Refused:
            return False
        return True


class LoneBench(Bench):
    """Everyone shoots or makes for the middle."""

    def activation(self, unit_id: str) -> None:
        table = self.battle.table
        unit = table[unit_id]
        navigator = Navigator(table, unit)
        self.time("view_field", partial(view_field, table, unit))
        self.time("reach", partial(navigator.reach, unit.energy))
        for _ in range(POINTS):
            self.time("to_point", partial(navigator.to_point, self.near(unit.at, MOVE_K)))
        for enemy in enemies(table, unit):
            self.time("to_contact", partial(navigator.to_contact, enemy))
        for piece in self.dice.sample([each for each in table.terrain if each.solid], 3):
            self.time("to_piece", partial(navigator.to_piece, piece))
        shots = [
            Attack(unit.id, each.id, gun.id)
            for each in enemies(table, unit)
            for gun in unit.weapons
            if gun.ranged
        ]
        shot = next(filter(self.allowed, shots), None)
        move = next(filter(self.allowed, self.moves(navigator, unit)), None)
        if shot and not (move and self.dice.random() < 0.5):
            self.give("shot", shot)
        elif move:
            self.give("10 K move", move)
        else:
            self.battle.apply(EndActivation())

    def moves(self, navigator: Navigator, unit: Miniature) -> Iterator[Order]:
        table = self.battle.table
        (width, depth), far = table.scenario.size_cm, MOVE_K * table.klik
        for _ in range(POINTS if unit.energy >= MOVE_K else 0):
            with suppress(Refused):
                path = navigator.to_point(self.near((width / 2, depth / 2), MOVE_K))
                if length(path) >= far:
                    yield Move(unit.id, stretch(path, 0, far)[1:])

    def give(self, name: str, order: Order) -> None:
        self.time(f"preview a {name}", lambda: self.battle.preview(order).odds)
        self.time(f"apply a {name}", partial(self.battle.apply, order))

    def near(self, centre: Point, kliks: float) -> Point:
        distance = kliks * self.battle.table.klik * math.sqrt(self.dice.random())
        return heading(centre, self.dice.uniform(0, 360), distance)


class GroupBench(Bench):
    """Groups advance and attack, and lone miniatures stand by."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(_with_big_volleys(scenario))

    def activation(self, unit_id: str) -> None:
        decision, table = self.battle.pending, self.battle.table
        assert decision
        if unit_id not in table.groups:
            self.battle.apply(EndActivation())
            return
        self.time("a group's options", lambda: decision.options)
        offered = [
            order
            for order in decision.options
            if isinstance(order, Attack | March | Together) and order.unit == unit_id
        ]
        if table.formation(unit_id):
            far = March(unit_id, ((MOVE_K * table.klik, 0),))
            offered = [far] * self.allowed(far) + offered
        elif len(offered) > 1 and isinstance(offered[0], Together):
            del offered[0]  # a single step
        for order in offered[1:]:
            if isinstance(order, Attack):  # timed even where the group marches instead
                self.give(order)
                self.battle.undo(agreed=True)
        self.give(offered[0] if offered else EndActivation())

    def give(self, order: Order) -> None:
        assert self.battle.pending
        table, plan = self.battle.table, self.battle.pending.plan(order)
        name = _kind_of(plan)
        if name is None:
            self.battle.apply(order)
            return
        self.time(f"preview a {name}", partial(self.battle.preview, order))
        if (forecast := Forecast.of(table, plan)) and forecast.target:
            if forecast.exact(forecast.target):
                self.time(f"odds of a {name}", lambda: self.battle.preview(order).odds)
            self.time(f"sample a {name}", forecast.sample)
        self.time(f"apply a {name}", partial(self.battle.apply, order))


def _kind_of(plan: Plan | None) -> str | None:
    match plan:
        case MarchPlan() if len(plan.paces) == MOVE_K:
            return f"{MOVE_K} K march"
        case VolleyPlan(marks=()):
            return "squad's fire"
        case VolleyPlan() if len(plan.dice) >= VOLLEY_DICE:
            return f"{VOLLEY_DICE}-dice volley"
        case MeleePlan():
            return "melee"
        case SquadMove():
            return "squad's move"
    return None


def _with_big_volleys(scenario: Scenario) -> Scenario:
    """No bundled formation that shoots is big enough, so the big ones are lent a weapon."""
    gun = max(scenario.weapons.values(), key=lambda each: (not each.area, each.range_k))
    big = {m for each in scenario.groups if len(each.members) >= VOLLEY_DICE for m in each.members}
    armed = [scenario.profiles[each.profile] for each in scenario.miniatures if each.id in big]
    lent = {each.id: replace(each, weapons=(*each.weapons, gun.id)) for each in armed}
    return replace(scenario, profiles=scenario.profiles | lent)


Rows = Iterable[tuple[str, Mapping[str, Any]]]


@cache
def _played() -> dict[str, tuple[Battle, dict[str, dict[str, float]]]]:
    """Each bundled scenario's battle, with its figures."""
    scenarios = {name: read_scenario(path) for name, path in bundled_scenarios().items()}
    benches = {
        name: (GroupBench if each.groups else LoneBench)(each) for name, each in scenarios.items()
    }
    return {name: (each.battle, each.run()) for name, each in benches.items()}


def _parts(games: int) -> dict[str, Callable[[], Rows]]:
    return {
        "scale": bench_scale.bench,
        "frames": bench_window.bench,
        "map": bench_map.bench,
        "start": bench_start.bench,
        "memory": bench_memory.bench,
        "scenarios": lambda: ((name, rows) for name, (_, rows) in _played().items()),
        "logs": lambda: ((name, bench_log.bench(each)) for name, (each, _) in _played().items()),
        "bots": partial(bench_bots.bench, games),
    }


def _show(name: str, figures: Mapping[str, Any]) -> None:
    if any(isinstance(each, Mapping) for each in figures.values()):
        for work, row in sorted(figures.items()):
            _show(f"{name}: {work}", row)
    else:
        print(f"  {name:38}", ", ".join(f"{key} {v}" for key, v in figures.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the program against its targets.")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument("--only", nargs="+", choices=list(_parts(0)), metavar="PART",
                        help=f"of {', '.join(_parts(0))}")  # fmt: skip
    parser.add_argument("--games", type=int, default=10, help="of each of the bots' matches")
    given = parser.parse_args()
    parts, found = _parts(given.games), dict[str, object]()
    for part in given.only or parts:
        if not given.json:
            print(part, flush=True)
            for row in parts[part]():
                _show(*row)
        elif part == "scenarios":
            found |= parts[part]()
        else:
            found["long logs" if part == "logs" else part] = dict(parts[part]())
    if given.json:
        print(json.dumps(found, indent=2))


if __name__ == "__main__":
    main()
