"""Which miniature is under the pointer."""

import math
from collections.abc import Collection

from wartime_sim.draw.seating import pointed_at, within
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Level
from wartime_sim.model.table import Miniature, Table

_SLACK_PX = 3
_BETWEEN_BASES = 1.5  # radii: the gaps in a formation's ranks count as part of it


def picked(table: Table, point: Point, scale: float, levels: Collection[Level]) -> Miniature | None:
    """Of bases that lie over one another, the one drawn on top among the levels shown."""
    in_ranks = (
        each
        for each in within(table, point, point)
        if each.active
        and each.level in levels
        and math.dist(each.at, point) <= each.radius * _BETWEEN_BASES
        and table.formation(each.id)
    )
    return pointed_at(table, point, _SLACK_PX / scale, levels) or min(
        in_ranks, key=lambda each: math.dist(each.at, point), default=None
    )
