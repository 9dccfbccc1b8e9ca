"""Time routes and views on an imported dungeon of 2,500 wall segments.

python tools/bench_map.py [--write FOLDER]
"""

import argparse
import json
import math
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import shapely
from bench_tables import PROFILES, SIDES

from wartime_sim.engine.battle import Battle
from wartime_sim.engine.preview import Preview
from wartime_sim.engine.turn import State
from wartime_sim.model import events as ev
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import Point, heading
from wartime_sim.model.orders import Move
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.sight import facing
from wartime_sim.rules.view_field import view_field
from wartime_sim.rules.walking import affordable
from wartime_sim.storage.map_import import SQUARE_CM, import_map
from wartime_sim.storage.scenario_file import read_scenario
from wartime_sim.storage.toml_writer import dumps

SEED = 1
SEGMENTS = 2500
COLUMNS, ROWS, PITCH = 9, 6, 11  # rooms, and the squares from one to the next
MINIATURES = 40
MOVERS, POINTS = 10, 30  # the sample: so many places are pointed at for each mover
MIDDLES = [
    (PITCH * column + 6, PITCH * row + 6) for column, row in product(range(COLUMNS), range(ROWS))
]


def _room(draw: random.Random, middle: Point) -> shapely.Polygon:
    """A hall or a cave."""
    x, y = middle
    if draw.random() < 0.4:
        across, down = draw.choice((3, 4)), draw.choice((3, 4))
        return shapely.box(x - across, y - down, x + across, y + down)
    return shapely.Polygon([heading(middle, a, draw.uniform(3.9, 4.4)) for a in range(0, 360, 8)])


def dungeon(loose: bool = False) -> dict[str, Any]:
    """A Universal VTT map. With `loose`, each segment is a wall of its own, as some export them."""
    draw = random.Random(SEED)
    floors, portals = [_room(draw, middle) for middle in MIDDLES], []
    for (x, y), (right, down) in product(MIDDLES, ((1, 0), (0, 1))):
        end = (x + PITCH * right, y + PITCH * down)
        if end in MIDDLES and draw.random() < 0.8:
            half = draw.choice((0.6, 1))
            floors.append(shapely.LineString([(x, y), end]).buffer(half, cap_style="flat"))
            u, v = x + PITCH * right / 2, y + PITCH * down / 2
            ends = [(u + side * down, v + side * right) for side in (-half, half)]
            portals.append({"bounds": _written(ends), "closed": draw.random() < 0.3})
    rings = shapely.get_rings(shapely.get_parts(shapely.union_all(floors)))
    walls = [shapely.get_coordinates(ring).tolist() for ring in rings]
    pillars = []
    spots = [heading(middle, angle, 2.6) for middle in MIDDLES for angle in (45, 135, 225, 315)]
    draw.shuffle(spots)
    while (left := SEGMENTS - sum(len(line) - 1 for line in (*walls, *pillars))) > 0:
        spot, sides = spots.pop(), left if left < 12 else 8
        pillars.append([heading(spot, 360 * (n % sides) / sides, 0.35) for n in range(sides + 1)])
    if loose:
        walls = [list(leg) for line in walls for leg in pairwise(line)]
    size = {"x": PITCH * COLUMNS + 1, "y": PITCH * ROWS + 1}
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": size, "pixels_per_grid": 70},
        "line_of_sight": [_written(line) for line in walls],
        "objects_line_of_sight": [_written(line) for line in pillars],
        "portals": portals,
    }


def _written(points: list[Any]) -> list[dict[str, float]]:
    return [{"x": round(x, 4), "y": round(y, 4)} for x, y in points]


def write(folder: Path, loose: bool = False) -> Path:
    """The map, and the scenario that the importer makes of it, with a miniature in most rooms."""
    folder.mkdir(parents=True, exist_ok=True)
    source = folder / ("loose.uvtt" if loose else "dungeon.uvtt")
    source.write_text(json.dumps(dungeon(loose)), encoding="utf-8")
    draw, miniatures = random.Random(SEED), []
    for n, middle in enumerate(draw.sample(MIDDLES, MINIATURES)):
        at = heading(middle, draw.uniform(0, 360), draw.uniform(0, 1.7))
        keys = {"id": f"m{n}", "side": SIDES[n % 2], "profile": draw.choice(PROFILES)}
        pose = {"at": [round(SQUARE_CM * each, 2) for each in at], "facing": draw.randrange(360)}
        miniatures.append(keys | pose)
    tree = import_map(source, folder) | {"catalogues": ["modern"], "miniatures": miniatures}
    path = source.with_suffix(".toml")
    path.write_text(dumps(tree), encoding="utf-8")
    return path


def imported(loose: bool = False) -> Scenario:
    with tempfile.TemporaryDirectory() as folder:
        return read_scenario(write(Path(folder), loose))


def _timed(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return 1000 * (time.thread_time() - began)


def _preview(table: Table, navigator: Navigator, unit: str, goal: Point) -> None:
    """The route, and what the engine makes of as much of it as the ENE pays for."""
    with suppress(Refused):
        path = affordable(table, table[unit], navigator.to_point(goal), 1)
        Preview(State(table), Move(unit, path[1:]))


def _pointing(table: Table, mover: Miniature, draw: random.Random) -> Iterator[tuple[str, float]]:
    """The ms of each piece of work, as after picking a miniature. No point comes twice."""
    navigator = Navigator(table, mover)
    yield "first view", _timed(partial(view_field, table, mover))
    yield "reach", _timed(partial(navigator.reach, mover.energy))
    rooms = sorted(
        ((x * SQUARE_CM, y * SQUARE_CM) for x, y in MIDDLES), key=partial(math.dist, mover.at)
    )
    yield (
        "first route",
        _timed(partial(_preview, table, navigator, mover.id, rooms[5])),
    )  # not next door
    for n in range(POINTS):
        goal = heading(mover.at, draw.uniform(0, 360), draw.uniform(1, 15) * table.klik)
        yield "move preview", _timed(partial(_preview, table, navigator, mover.id, goal))
        if n % 3 == 0:
            yield "view", _timed(partial(view_field, table, facing(mover, goal)))


def measure(scenario: Scenario) -> dict[str, dict[str, float]]:
    """The first mover finds the map cold, and a door opens before each of the later half."""
    draw = random.Random(SEED)
    table = Battle(scenario, SEED).table
    table = fold(table, [ev.ActivationEnded(table.acting)] if table.acting else [])
    times: dict[str, list[float]] = {}
    for n, mover in enumerate(list(table)[:MOVERS]):
        state = "cold" if n == 0 else "another mover" if n < MOVERS / 2 else "after a door"
        if state == "after a door":
            shut = [piece for piece in table.terrain if piece.door and not piece.open]
            door = min(shut, key=lambda piece: math.dist(piece.polygon[0], mover.at))
            table = fold(table, [ev.DoorWorked(door.id, True)])
        acting = fold(table, [ev.ActivationBegan(mover.id)])
        for work, ms in _pointing(acting, acting[mover.id], draw):
            warm = work in ("move preview", "view")
            times.setdefault(f"{work}, {'warm' if warm else state}", []).append(ms)
    return {name: _figures(sorted(found)) for name, found in sorted(times.items())}


def _figures(times: list[float]) -> dict[str, float]:
    return {
        "samples": len(times),
        "median_ms": round(statistics.median(times), 1),
        "p95_ms": round(times[math.ceil(0.95 * len(times)) - 1], 1),
        "most_ms": round(times[-1], 1),
    }


def bench() -> Iterator[tuple[str, dict[str, float]]]:
    """A name and its figures, as each is measured."""
    for walls, loose in (("joined walls", False), ("loose walls", True)):
        for name, figures in measure(imported(loose)).items():
            yield f"{walls}: {name}", figures


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure an imported map, in CPU time.")
    parser.add_argument("--write", type=Path, metavar="FOLDER", help="only write the scenarios")
    if folder := parser.parse_args().write:
        print(write(folder), write(folder, loose=True), sep="\n")
    else:
        print(json.dumps(dict(bench()), indent=2))


if __name__ == "__main__":
    main()
