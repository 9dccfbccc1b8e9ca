"""Points, angles and the tolerances that every part of the program shares."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

Point = tuple[float, float]
Outline = tuple[Point, ...]

CONTACT_CM = 0.05  # BAS-2
OVERLAP_CM = 0.01
# Positions are kept to 0.001 cm, so "exactly at a limit" cannot be finer than this.
LIMIT_CM = 0.0008


def snap(point: Sequence[float]) -> Point:
    """The position as the table keeps it."""
    return (round(float(point[0]), 3) + 0.0, round(float(point[1]), 3) + 0.0)


def snap_angle(degrees: float) -> float:
    return round(float(degrees) % 360, 2) % 360


def round_half_up(value: float) -> int:
    """BAS-4."""
    return math.floor(value + 0.5)


def within(distance_cm: float, limit_cm: float) -> bool:
    """BAS-2: a distance exactly at a limit is within it."""
    return distance_cm <= limit_cm + LIMIT_CM


def started(distance_cm: float, unit_cm: float) -> int:
    """How many units a distance has begun, at least one."""
    return max(1, math.ceil((distance_cm - LIMIT_CM) / unit_cm))


def bearing(start: Point, end: Point) -> float:
    return snap_angle(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))


def off_course(facing: float, wanted: float) -> float:
    """The shorter turn from one to the other, clockwise if it is positive."""
    return (wanted - facing + 180) % 360 - 180


def angle_between(a: float, b: float) -> float:
    return abs(off_course(b, a))


def heading(start: Point, degrees: float, distance: float) -> Point:
    angle = math.radians(degrees)
    return (start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle))


def between(start: Point, end: Point, share: float) -> Point:
    return (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)


def centroid(points: Sequence[Point]) -> Point:
    return snap([sum(point[axis] for point in points) / len(points) for axis in (0, 1)])


def length(path: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(path))


def marks_along(path: Sequence[Point]) -> list[float]:
    """How far along a path each of its points is."""
    return list(accumulate((math.dist(a, b) for a, b in pairwise(path)), initial=0.0))


def along(path: Sequence[Point], distance: float) -> Point:
    """The point that far along a path; its end if the path is shorter."""
    for a, b in pairwise(path):
        leg = math.dist(a, b)
        if 0 < leg >= distance:
            return between(a, b, max(0.0, distance) / leg)
        distance -= leg
    return path[-1]


def stretch(path: Sequence[Point], start: float, end: float) -> Outline:
    """The part of a path between two distances along it."""
    points = [snap(along(path, start))]
    walked = 0.0
    for a, b in pairwise(path):
        walked += math.dist(a, b)
        if start + LIMIT_CM < walked < end - LIMIT_CM:
            points.append(b)
    return (*points, snap(along(path, end)))


def shown_kliks(cm: float, klik: float) -> float:
    """Rounded up to a tenth, or a move that just begins a fifth step would read as 4 K."""
    return math.ceil(10 * (cm - OVERLAP_CM) / klik) / 10
