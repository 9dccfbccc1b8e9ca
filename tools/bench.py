"""Time what the window works out under the mouse, on the bundled scenarios.

python tools/bench.py [--json]
"""

import argparse
import json
import math
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from wartime_sim.engine.battle import Battle
from wartime_sim.model.measures import Point, heading, length, stretch
from wartime_sim.model.orders import Attack, EndActivation, Move, Order
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Miniature
from wartime_sim.rules.basics import enemies
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.view_field import view_field
from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario

SEED = 1
POINTS = 20  # pointed at in each activation
MOVE_K = 10


class Bench:
    """One battle, in which everyone shoots or makes for the middle."""

    def __init__(self, scenario: Scenario) -> None:
        self.battle, self.dice = Battle(scenario, SEED), random.Random(SEED)
        self.samples: dict[str, list[float]] = defaultdict(list)

    def run(self) -> dict[str, dict[str, float]]:
        while decision := self.battle.pending:
            if decision.kind == "act":
                self.activation(self.battle.table[decision.units[0]])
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

    def activation(self, unit: Miniature) -> None:
        table = self.battle.table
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

    def allowed(self, order: Order) -> bool:
        try:
            self.battle.preview(order)
        except Refused:
            return False
        return True

    def give(self, name: str, order: Order) -> None:
        self.time(f"preview a {name}", lambda: self.battle.preview(order).odds)
        self.time(f"apply a {name}", partial(self.battle.apply, order))

    def near(self, centre: Point, kliks: float) -> Point:
        distance = kliks * self.battle.table.klik * math.sqrt(self.dice.random())
        return heading(centre, self.dice.uniform(0, 360), distance)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the table's tools, in ms of CPU.")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    as_json = parser.parse_args().json
    figures = {name: Bench(read_scenario(path)).run() for name, path in bundled_scenarios().items()}
    if as_json:
        print(json.dumps(figures, indent=2))
        return
    for scenario, rows in figures.items():
        print(f"{scenario:22}{'samples':>8}{'median ms':>11}{'95% ms':>8}")
        for name, row in rows.items():
            print(f"  {name:20}{row['samples']:8}{row['median_ms']:11}{row['p95_ms']:8}")


if __name__ == "__main__":
    main()
