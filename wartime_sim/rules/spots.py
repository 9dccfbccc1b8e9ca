"""The nearest place where a miniature may be set down."""

import math
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from wartime_sim.model.grid import on_squares
from wartime_sim.model.measures import Point, heading, snap
from wartime_sim.model.phrase import allows
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.basics import on_grid
from wartime_sim.rules.standing import require_clear

_FINEST_CM = 0.5


def settled(table: Table, miniature: Miniature, point: Point) -> Point:
    """The point as the table keeps it: on a grid, on whole squares."""
    if on_grid(table):
        return on_squares(point, miniature.profile.base_cm, table.klik)
    return snap(point)


def nearest_spot(
    table: Table,
    miniature: Miniature,
    wish: Point,
    reach_cm: float = math.inf,
    suits: Callable[[Miniature], bool] = lambda _: True,
) -> Point | None:
    """Where it has room, 1 K from any enemy. `suits` is asked of it as it would stand there."""
    tried = set()
    for point in _rings(wish, min(reach_cm, math.hypot(*table.scenario.size_cm))):
        spot = settled(table, miniature, point)
        if spot not in tried:
            tried.add(spot)
            there = replace(miniature, at=spot, aboard=None)
            if allows(require_clear, table, there) and suits(there):
                return spot
    return None


def _rings(centre: Point, reach_cm: float) -> Iterator[Point]:
    yield centre
    radius = _FINEST_CM
    while radius <= reach_cm:
        pitch = max(_FINEST_CM, radius / 8)
        count = math.ceil(2 * math.pi * radius / pitch)
        yield from (heading(centre, 360 * index / count, radius) for index in range(count))
        radius += pitch
