"""FRM-1: where the members of a formation stand."""

import math
from typing import Literal

from wartime_sim.model.measures import Point, snap, snap_angle

Figure = Literal["rectangle", "diamond", "circle"]
FEWEST = 4  # FRM-3


def usual_width(count: int) -> int:
    return min(count, math.ceil(math.sqrt(1.5 * count)))


def lay_out(figure: Figure, count: int, width: int, base_cm: float) -> list[Point]:
    """Slots as (ahead, to the right) of their centroid, front first. `width` is a rectangle's."""
    if figure == "circle":
        radius = base_cm / 2 / math.sin(math.pi / count)
        angles = [math.tau * index / count for index in range(count)]
        slots = [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
    elif figure == "diamond":
        side, pitch = math.ceil(math.sqrt(count)), base_cm / math.sqrt(2)
        cells = [(a + b, a - b) for a in range(side) for b in range(side)]
        cells.sort(key=lambda cell: (cell[0], abs(cell[1])))
        slots = [(-back * pitch, across * pitch) for back, across in cells[:count]]
    else:
        slots = []
        for rank in range(math.ceil(count / width)):
            held = min(width, count - rank * width)
            first = (width - held) // 2
            slots += [(-rank * base_cm, file * base_cm) for file in range(first, first + held)]
    ahead, right = (sum(slot[axis] for slot in slots) / count for axis in (0, 1))
    return [(round(x - ahead, 5), round(y - right, 5)) for x, y in slots]


def to_table(centre: Point, facing: float, slot: Point) -> Point:
    cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
    x, y = slot
    return snap((centre[0] + x * cos - y * sin, centre[1] + x * sin + y * cos))


def to_slot(centre: Point, facing: float, point: Point) -> Point:
    cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
    x, y = point[0] - centre[0], point[1] - centre[1]
    return (x * cos + y * sin, y * cos - x * sin)


def slot_facing(figure: Figure | None, facing: float, slot: Point) -> float:
    """A ring looks outwards."""
    outwards = math.degrees(math.atan2(slot[1], slot[0])) if figure == "circle" else 0
    return snap_angle(facing + outwards)
