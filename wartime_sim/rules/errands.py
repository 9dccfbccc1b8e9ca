"""Advice on a way that is pointed at: where to stop, and which door is to blame."""

import math
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate, pairwise

from msgspec.structs import replace

from wartime_sim.model.measures import Outline, Point, length, snap, stretch
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.basics import on_grid, placed
from wartime_sim.rules.deeds import MARKER_REACH_K, at_arms_length
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.walking import may_pause, walk

Route = Callable[[Navigator], Outline]

_SAMPLE_CM = 0.1


def until_in_reach(
    table: Table, mover: Miniature, path: Outline, thing: Point, via: Outline = ()
) -> Outline:
    """The path, as far as the first place past `via` from which the thing can be handled."""
    if on_grid(table):
        stops = list(accumulate(math.dist(a, b) for a, b in pairwise(path)))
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
        return Navigator(replace(self._table, terrain=terrain), self._mover)

    def blame(self, route: Route) -> Refused | None:
        """The first door on the way, if the route could be taken with the doors open."""
        if not any(piece.door and not piece.open for piece in self._table.terrain):
            return None
        try:
            path = route(self._were_they_open)
        except Refused:
            return None
        try:
            walk(self._table, self._mover, path)
        except Refused as refused:
            return refused if refused.rule == "SEE-7" else None
        return None
