"""Measure the bots: how often the tactician wins, how long a battle takes, and how fast it decides.

python tools/bench_bots.py [--games N] [--first-table N] [--kinds …] [--against …] [--json]
"""

import argparse
import json
import math
import random
import statistics
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from wartime_sim import bots
from wartime_sim.engine.battle import Battle
from wartime_sim.model.scenario import Scenario
from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario

GAMES = 200
FIRST_TABLE = 10_000  # the weights were tuned on tables below 1,000
WIDTH, DEPTH, A_SIDE = 120, 80, 10
RIVALS = ("random", "rusher", "tactician")
PROFILES = {
    "shooters": ["rifleman"] * 4 + ["sergeant", "marksman", "gunner", "grenadier", "medic"],
    "fighters": ["swordsman", "spearman"] * 2 + ["captain", "champion", "axeman", "ogre"],
    "formations": ["pikeman", "man-at-arms", "axeman", "bowman"],
}
RANKS = ((5, 5), (6, 4), (10,))  # the ways to put ten into formations
LINES, BLOBS = ("low_wall", "ruin", "sandbags", "crates"), ("woods", "rocks", "bushes", "rubble")


def _terrain(draw: random.Random, count: int) -> Iterator[str]:
    """Each piece, and its twin across the table's centre."""
    for _ in range(count):
        x, y = draw.uniform(26, WIDTH / 2 - 4), draw.uniform(8, DEPTH - 8)
        kind, size, angle = draw.choice(LINES + BLOBS), draw.uniform(3, 7), draw.uniform(0, math.pi)
        dx, dy = size * math.cos(angle), size * math.sin(angle)
        for a, b in ((x, y), (WIDTH - x, DEPTH - y)):
            line = f"line = [[{a - dx:.2f}, {b - dy:.2f}], [{a + dx:.2f}, {b + dy:.2f}]]"
            blob = f"circle = [{a:.2f}, {b:.2f}]\nradius_cm = {size / (1 + (kind == 'rocks')):.2f}"
            yield f'[[terrain]]\nkind = "{kind}"\n{line if kind in LINES else blob}'


def table_for(kind: str, seed: int) -> Scenario:
    """Two like forces of ten on mirrored ground, for six rounds. Only casualties score."""
    draw = random.Random(f"{kind} {seed}")
    sizes = draw.choice(RANKS) if kind == "formations" else (1,) * A_SIDE
    force = [(draw.choice(PROFILES[kind]), size) for size in sizes]
    parts = [
        f'format = 1\nname = "{kind} {seed}"\nrounds = 6',
        f'catalogues = ["{"modern" if kind == "shooters" else "fantasy"}"]',
        f"[table]\nsize_cm = [{WIDTH}, {DEPTH}]",
    ]
    for side, (left, right) in {"blue": (1, 18), "orange": (WIDTH - 18, WIDTH - 1)}.items():
        zone = f"{{ rectangle = [[{left}, 1], [{right}, {DEPTH - 1}]] }}"
        parts.append(f'[[sides]]\nid = "{side}"\nname = "{side}"\ndeploy = {zone}')
        for number, (profile, size) in enumerate(force):
            keys = f'id = "{side}-{number}"\nside = "{side}"\nprofile = "{profile}"'
            block = f'[[formations]]\n{keys}\ncount = {size}\nfigure = "rectangle"'
            parts.append(block if size > 1 else f"[[miniatures]]\n{keys}")
    parts += _terrain(draw, draw.randint(2, 3) if kind == "formations" else draw.randint(5, 8))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.toml"
        path.write_text("\n".join(parts), encoding="utf-8")
        return read_scenario(path)


def play(scenario: Scenario, seats: Mapping[str, str], seed: int) -> tuple[Battle, list[float]]:
    """The battle, and the seconds of CPU for each of the tactician's decisions."""
    battle, times = Battle(scenario, seed), []
    while decision := battle.pending:
        began = time.process_time()
        order = bots.choose(seats[decision.side], decision, seed)
        if seats[decision.side] == "tactician":
            times.append(time.process_time() - began)
        battle.apply(order)
    return battle, times


def match(kind: str, rival: str, games: int, first_table: int) -> dict[str, float]:
    """Each table is played from both seats, with other dice. A draw is not a win."""
    wins, draws, seconds = 0, 0, []
    for game in range(games):
        scenario, own = table_for(kind, first_table + game // 2), ("blue", "orange")[game % 2]
        seats = {side.id: "tactician" if side.id == own else rival for side in scenario.sides}
        began = time.process_time()
        result = play(scenario, seats, 2 * first_table + game)[0].result
        seconds.append(time.process_time() - began)
        assert result
        wins, draws = wins + (result.winner == own), draws + (result.winner is None)
    cpu = round(statistics.mean(seconds), 2)
    return {"games": games, "wins": wins, "draws": draws, "cpu_s": cpu}


def decisions(scenario: Scenario, battles: int) -> dict[str, float]:
    seats = {side.id: "tactician" for side in scenario.sides}
    times = sorted(t for n in range(battles) for t in play(scenario, seats, FIRST_TABLE + n)[1])
    p95 = times[math.ceil(0.95 * len(times)) - 1]
    return {"samples": len(times), "p95_ms": round(1000 * p95), "most_ms": round(1000 * times[-1])}


def bench(
    games: int,
    first_table: int = FIRST_TABLE,
    kinds: Sequence[str] = tuple(PROFILES),
    rivals: Sequence[str] = RIVALS,
    battles: int = 1,
) -> Iterator[tuple[str, dict[str, Any]]]:
    """A name and its figures, as each is measured."""
    for kind in kinds if games else ():
        for rival in rivals:
            yield f"{kind} against {rival}", match(kind, rival, games, first_table)
    for name, path in bundled_scenarios().items() if battles else ():
        yield f"decisions in {name}", decisions(read_scenario(path), battles)


def show(name: str, figures: Mapping[str, Any]) -> None:
    print(f"{name:30}" + "".join(f"{v:>8} {key}" for key, v in figures.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots, in CPU time on one core.")
    parser.add_argument("--games", type=int, default=GAMES, help="for each kind and rival")
    parser.add_argument("--first-table", type=int, default=FIRST_TABLE, help="a table's seed")
    parser.add_argument("--kinds", nargs="+", choices=list(PROFILES), default=list(PROFILES))
    parser.add_argument("--against", nargs="+", choices=RIVALS, default=RIVALS)
    parser.add_argument("--bundled", type=int, default=1, help="battles of each bundled scenario")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    given = parser.parse_args()
    rows = bench(given.games, given.first_table, given.kinds, given.against, given.bundled)
    if given.json:
        print(json.dumps(dict(rows), indent=2))
        return
    for row in rows:
        show(*row)


if __name__ == "__main__":
    main()
