"""Round bases against lines, arcs and outlines."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

from wartime_sim.geometry.arrays import Floats, Spots, counting
from wartime_sim.model.measures import LIMIT_CM, Outline, Point, angle_between


def chord(start: Point, end: Point, centre: Point, radius: float) -> tuple[float, float] | None:
    """Where a line is inside a circle, in cm from its start."""
    span = math.dist(start, end)
    dx, dy = centre[0] - start[0], centre[1] - start[1]
    if span == 0:
        return (0.0, 0.0) if math.hypot(dx, dy) <= radius else None
    ahead = (dx * (end[0] - start[0]) + dy * (end[1] - start[1])) / span
    room = radius * radius - (dx * dx + dy * dy - ahead * ahead)
    if room < -1e-9:
        return None
    half = math.sqrt(max(0.0, room))
    if ahead + half < 0 or ahead - half > span:
        return None
    return max(0.0, ahead - half), min(span, ahead + half)


def chords(path: Sequence[Point], centre: Point, radius: float) -> list[tuple[float, float]]:
    """Where a path is inside a circle, leg by leg."""
    found, walked = [], 0.0
    for a, b in pairwise(path):
        if inside := chord(a, b, centre, radius):
            found.append((walked + inside[0], walked + inside[1]))
        walked += math.dist(a, b)
    return found


def touching(centres: Spots, radii: Floats, gap: float) -> list[tuple[int, int]]:
    """The pairs that are no further apart than a gap, by their places in the list, in order."""
    # From left to right, each is only compared with those that begin before it ends.
    order = (centres.real - radii).argsort()
    centres, radii = centres[order], radii[order]
    last = (centres.real - radii).searchsorted(centres.real + radii + gap, side="right")
    a, nth = counting(last - np.arange(1, len(order) + 1))
    b = a + 1 + nth
    near = np.abs(centres[a] - centres[b]) <= radii[a] + radii[b] + gap
    found = zip(order[a[near]].tolist(), order[b[near]].tolist(), strict=True)
    return sorted((min(pair), max(pair)) for pair in found)


def in_arc(apex: Point, facing: float, arc: float, centre: Point, radius: float) -> bool:
    """Whether any of a base lies inside an angle."""
    distance = math.dist(apex, centre)
    if distance <= radius:
        return True
    direction = math.degrees(math.atan2(centre[1] - apex[1], centre[0] - apex[0]))
    spread = math.degrees(math.asin(min(1.0, (radius + LIMIT_CM) / distance)))
    return angle_between(direction, facing) <= arc / 2 + spread


@lru_cache(maxsize=64)
def polygon_of(outline: Outline) -> shapely.Polygon:
    return shapely.Polygon(outline)


def area(outline: Outline) -> float:
    return polygon_of(outline).area


def reaches_into(outline: Outline, centre: Point, radius: float) -> bool:
    return polygon_of(outline).distance(shapely.Point(centre)) <= radius + LIMIT_CM


def wholly_inside(outline: Outline, centre: Point, radius: float) -> bool:
    area, spot = polygon_of(outline), shapely.Point(centre)
    return area.contains(spot) and area.exterior.distance(spot) >= radius - LIMIT_CM


def sweeps_into(outline: Outline, path: Outline, radius: float) -> bool:
    """Whether a base that follows a path touches an area on the way."""
    return polygon_of(outline).distance(shapely.LineString(path)) <= radius + LIMIT_CM
