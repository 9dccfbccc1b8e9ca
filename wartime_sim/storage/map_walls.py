"""Turns a map's hairlines into strips that have a width, leave doorways and let no sight by."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from wartime_sim.model import shapes
from wartime_sim.model.measures import Outline, Point, between

Leg = tuple[Point, Point]

_TINY_CM = 0.01
_MOST_POINTS = 200  # in one piece
_ALONG = 0.7  # the cosine of the widest angle at which a wall lies along a door


def clipped(leg: Leg, size: Point) -> Leg | None:
    """Its part on a table of that size, edges included."""
    span = _span(leg, (-_TINY_CM, -_TINY_CM), (size[0] + _TINY_CM, size[1] + _TINY_CM))
    part = span and _part(leg, *span)
    return part if part and math.dist(*part) > 3 * _TINY_CM else None


def stretched(leg: Leg, by: float) -> Leg:
    """Longer by that much at each end."""
    share = by / math.dist(*leg)
    return between(*leg, -share), between(*leg, 1 + share)


class Walls:
    def __init__(self, size: Point, doors: Sequence[Leg], width: float) -> None:
        self._size, self._doors, self._width = size, doors, width
        ends = np.array(doors).reshape(-1, 2, 2)
        self._low, self._high = ends.min(1) - width, ends.max(1) + width

    def strips(self, line: Sequence[Point]) -> Iterator[Outline]:
        """The middle lines of the pieces that make up a wall."""
        points = list(line[:1])
        for point in line[1:]:
            if math.dist(point, points[-1]) > 3 * _TINY_CM:
                points.append(point)
        runs: list[list[Point]] = []
        for leg in pairwise(points):
            if inside := clipped(leg, self._size):
                for start, end in self._between_doors(inside):
                    if runs and runs[-1][-1] == start and len(runs[-1]) < _MOST_POINTS:
                        runs[-1].append(end)
                    else:
                        runs.append([start, end])
        for run in runs:
            yield from self._sound(run)

    def _between_doors(self, leg: Leg) -> list[Leg]:
        """A wall may run on under its door, or a door may have been widened into it."""
        if not self._doors:
            return [leg]
        near = (self._low <= tuple(map(max, *leg))) & (self._high >= tuple(map(min, *leg)))
        length, reached, shares = math.dist(*leg), 0.0, []
        doors = (self._doors[int(each)] for each in np.flatnonzero(near.all(1)))
        covered = (self._under(leg, door) for door in doors)
        for start, end in [*sorted(filter(None, covered)), (1, 1)]:
            if (start - reached) * length > _TINY_CM:
                shares.append((reached, start))
            reached = max(reached, end)
        return [_part(leg, *each) for each in shares]

    def _under(self, leg: Leg, door: Leg) -> tuple[float, float] | None:
        (x, y), length = door[0], math.dist(*door)
        cos, sin = (door[1][0] - x) / length, (door[1][1] - y) / length
        a, b = (((u - x) * cos + (v - y) * sin, (v - y) * cos - (u - x) * sin) for u, v in leg)
        if abs(b[0] - a[0]) < _ALONG * math.dist(a, b):
            return None
        # No wider than the door, so that the cut ends still touch it.
        return _span((a, b), (0, -self._width / 2), (length, self._width / 2))

    def _sound(self, run: list[Point]) -> Iterator[Outline]:
        """Ends reach half a width further, which squares corners and closes hairline gaps."""
        first = stretched((run[0], run[1]), self._width / 2)[0]
        last = stretched((run[-2], run[-1]), self._width / 2)[1]
        line = shapes.distinct([first, *run[1:-1], last], closed=False)
        outline = shapes.distinct(shapes.band(line, self._width), closed=True)
        if len(run) == 2 or not (shapes.is_flat(outline) or shapes.crossing(outline)):
            yield line
        else:  # it meets itself, as the wall round a room does
            middle = len(run) // 2
            yield from self._sound(run[: middle + 1])
            yield from self._sound(run[middle:])


def _part(leg: Leg, start: float, end: float) -> Leg:
    return (between(*leg, start) if start else leg[0], between(*leg, end) if end < 1 else leg[1])


def _span(leg: Leg, low: Point, high: Point) -> tuple[float, float] | None:
    """The shares of its length between which it is inside a box."""
    start, end = 0.0, 1.0
    for a, b, least, most in zip(*leg, low, high, strict=True):
        if a != b:
            enters, leaves = sorted(((least - a) / (b - a), (most - a) / (b - a)))
            start, end = max(start, enters), min(end, leaves)
        elif not least <= a <= most:
            return None
    return (start, end) if start < end else None
