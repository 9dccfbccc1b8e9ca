"""Where each miniature is shown on the table, riders included, and which one a point is on."""

import math
from collections.abc import Collection
from typing import NamedTuple

from pygame import FRect

from wartime_sim.model.figures import to_table
from wartime_sim.model.measures import Point, heading
from wartime_sim.model.memory import by_identity
from wartime_sim.model.profiles import Level
from wartime_sim.model.table import Miniature, Table

Pose = tuple[Point | None, float | None]  # a place and a facing; None for its own

# In shares of the transport's radius.
_TOKEN = 0.4
_RIM = 0.8
_RIM_DEGREES = 280


class Place(NamedTuple):
    at: Point
    radius: float


def seats(table: Table, transport: Miniature, pose: Pose | None = None) -> dict[str, Place]:
    """Riders sit round its back, as large as they fit, and leave its middle and nose in view."""
    riders = [each for each in table.riders(transport.id) if each.on_table]
    at, facing = pose or (None, None)
    at, facing = at or transport.at, transport.facing if facing is None else facing
    count = len(riders)
    apart = min(2 * math.degrees(math.asin(_TOKEN / _RIM)), _RIM_DEGREES / max(1, count))
    size = _RIM * math.sin(math.radians(apart / 2))
    slots = [heading((0, 0), 180 + apart * ((count - 1) / 2 - n), _RIM) for n in range(count)]
    radius = transport.radius
    return {
        rider.id: Place(
            to_table(at, facing, (x * radius, y * radius)), min(size * radius, rider.radius)
        )
        for rider, (x, y) in zip(riders, slots, strict=True)
    }


def place_of(table: Table, miniature: Miniature) -> Place:
    """A rider's token, or anyone else's base."""
    own = Place(miniature.at, miniature.radius)
    return seats(table, table[miniature.aboard]).get(miniature.id, own) if miniature.aboard else own


def lowest_first(table: Table) -> list[Miniature]:
    """Those on the table in the order of drawing, without the riders."""
    shown = (each for each in table if each.on_table and not each.aboard)
    # Pips hang below a base, so from the top down they never hide a neighbour.
    return sorted(shown, key=lambda e: (e.level, e.active, e.has_base, not e.transport, e.at[1]))


@by_identity(3)
def _sieve(table: Table) -> tuple[list[Miniature], list[FRect]]:
    shown = lowest_first(table)
    return shown, [
        FRect(each.at[0] - 1.5 * base, each.at[1] - 1.5 * base, 3 * base, 3 * base)
        for each in shown
        for base in (each.profile.base_cm,)
    ]


def within(table: Table, low: Point, high: Point, also: Collection[str] = ()) -> list[Miniature]:
    """Of `lowest_first`, those within three of their radii of that box, and those named."""
    shown, boxes = _sieve(table)
    box = FRect(low, (high[0] - low[0], high[1] - low[1])).inflate(0.01, 0.01)
    found = box.collidelistall(boxes)
    if also:
        found = sorted({*found, *(index for index, each in enumerate(shown) if each.id in also)})
    return [shown[index] for index in found]


def pointed_at(
    table: Table, point: Point, slack_cm: float = 0, levels: Collection[Level] | None = None
) -> Miniature | None:
    """The topmost under a point, or else the nearest within the slack."""
    gaps: list[tuple[float, Miniature]] = []
    x, y = point
    for each in within(table, (x - slack_cm, y - slack_cm), (x + slack_cm, y + slack_cm)):
        if levels is None or each.level in levels:
            places = {each.id: Place(each.at, each.radius)}
            places |= seats(table, each) if each.transport else {}
            gaps += [
                (max(0, math.dist(point, at) - radius), table[shown])
                for shown, (at, radius) in places.items()
            ]
    gap, found = min(reversed(gaps), key=lambda each: each[0], default=(0, None))
    return found if gap <= slack_cm else None
