"""Round bases against lines, arcs and outlines."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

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


def touching(discs: Sequence[tuple[Point, float]], gap: float) -> list[tuple[int, int]]:
    """The pairs that are no further apart than a gap, by their places in the list."""
    if len(discs) < 2:
        return []
    centres = np.array([complex(*centre) for centre, _ in discs])
    radii = np.array([radius for _, radius in discs])
    near = np.abs(centres[:, None] - centres) <= radii[:, None] + radii + gap
    return [(first, second) for first, second in np.argwhere(np.triu(near, 1)).tolist()]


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
