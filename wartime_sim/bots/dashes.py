"""A quick way at an enemy by the rough maps, which spares the rusher most exact routing."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from wartime_sim.bots.ground import Ground, distances, ground_for
from wartime_sim.bots.reach import Reach
from wartime_sim.model.measures import OVERLAP_CM, Outline, Point, length, snap, stretch
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.basics import gap, on_grid
from wartime_sim.rules.routing import walks
from wartime_sim.rules.walking import affordable, walk

_ONWARD = 3  # cells past the last in reach, so that the last step is a full one
_HELD_UP = 0.8  # the ENE lost to others in the way, beyond which the maps are too rough


def dash(table: Table, unit: Miniature, foe: Miniature, price: int) -> Outline | None:
    """None if an exact route might leave ENE for one more blow of that price, or get further."""
    if not (ground := _shared_ground(table, unit, foe)):
        return None
    least = math.ceil((gap(unit, foe) - OVERLAP_CM) / ground.step)
    blows = max(0, unit.energy - least) // price
    if ground.gates or not least:
        return None
    reach = Reach(table, unit, ground, unit.energy)
    ways: Iterator[Outline]
    if least <= unit.energy and reach.touch(foe)[0] <= unit.energy:
        ways = reach.paths_to_touch(foe)
    elif least > unit.energy:
        ways = _towards(foe, ground, reach, unit.energy)
    else:
        return None
    for way in ways:
        with suppress(Refused):
            path = affordable(table, unit, way, 1)
            strides = walk(table, unit, path)
            left = unit.energy - sum(each.difficulty for each in strides)
            wasted = left // price < blows or (left > 0 and least > unit.energy)
            return None if wasted or any(each.hurdles for each in strides) else path
    return None


def draw_near(table: Table, unit: Miniature, foe: Miniature, steps: int) -> Outline | None:
    """So many steps over open ground. None if an exact route might get further."""
    ground, steps = _shared_ground(table, unit, foe), min(steps, unit.energy)
    if not ground or gap(unit, foe) <= steps * ground.step + table.klik:
        return None
    for way in _towards(foe, ground, Reach(table, unit, ground, steps), steps):
        with suppress(Refused):
            path = stretch(way, 0, min(length(way), steps * ground.step - OVERLAP_CM))
            strides = walk(table, unit, path)
            plain = all(each.difficulty == 1 and not each.hurdles for each in strides)
            return path if plain and len(strides) == steps else None
    return None


def _shared_ground(table: Table, unit: Miniature, foe: Miniature) -> Ground | None:
    if on_grid(table) or not walks(unit) or foe.level != unit.level:
        return None
    return ground_for(table, unit)


def _towards(foe: Miniature, ground: Ground, reach: Reach, energy: int) -> Iterator[Outline]:
    """To the spot in reach from which the least way is left."""
    lattice = ground.lattice
    field = ground.walking_field(foe.at, foe.radius)
    cells = lattice.cells(reach.points)
    left = field[cells] + distances(reach.points, foe.at) / ground.step / 10
    best = int(np.argmin(left))
    if not best or not math.inf > field[cells[0]] > field[cells[best]] + energy - _HELD_UP:
        return
    *_, last = islice(ground.downhill(field, int(cells[best]), ground.fares), _ONWARD + 1)
    onward: Point = snap(lattice.points[last].tolist())
    for path in islice(reach.paths(best), 1):
        yield *path, onward
        yield path
