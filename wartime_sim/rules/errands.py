"""Advice on a way that is pointed at: where to stop, and which door is to blame."""

import math
from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from wartime_sim.model.measures import Outline, Point, along, length, marks_along, snap, stretch
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.basics import board, on_grid, placed
from wartime_sim.rules.deeds import MARKER_REACH_K, at_arms_length
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.standing import in_the_way
from wartime_sim.rules.walking import may_pause

Route = Callable[[Navigator], Outline]

_SAMPLE_CM = 0.1
_DOOR_CM = 0.5  # a way that comes this near a door goes through it


def until_in_reach(
    table: Table, mover: Miniature, path: Outline, thing: Point, via: Outline = ()
) -> Outline:
    """The path, as far as the first place past `via` from which the thing can be handled."""
    if on_grid(table):
        stops = marks_along(path)[1:]
    else:
        stops = [_SAMPLE_CM * n for n in range(1, int(length(path) / _SAMPLE_CM))]
    near = 2 * (mover.radius + MARKER_REACH_K * table.klik)
    first = max(length(via), length(path) - 2 * near)
    for part in (stretch(path, 0, cm) for cm in stops if cm >= first):
        at = snap(part[-1])
        if (
            math.dist(at, thing) <= near
            and at_arms_length(table, placed(mover, at), thing)
            and may_pause(table, mover, at)
        ):
            return (*part[:-1], at)
    return path


class ShutDoors:
    """Keep it while the table stays the same, as with a `Navigator`."""

    def __init__(self, table: Table, mover: Miniature) -> None:
        self._table, self._mover = table, mover

    @cached_property
    def _were_they_open(self) -> Navigator:
        terrain = tuple(replace(e, open=True) if e.door else e for e in self._table.terrain)
        mover = replace(self._mover, group=None)
        alone = replace(self._table, terrain=terrain, miniatures={mover.id: mover}, groups={})
        return Navigator(alone, mover)

    def blame(self, route: Route) -> Refused | None:
        """The first door on the way, were the doors open and nobody else on the table."""
        if not any(piece.door and not piece.open for piece in self._table.terrain):
            return None
        try:
            path = route(self._were_they_open)
        except Refused:
            return None
        ground = board(self._table)
        for n in range(math.ceil(length(path) / _DOOR_CM) + 1):
            for piece in ground.near(along(path, min(n * _DOOR_CM, length(path))), _DOOR_CM):
                if piece.door and not piece.open:
                    return in_the_way(piece)
        return None
