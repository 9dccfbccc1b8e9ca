"""Outlines made from the shapes that are easy to write down, and whether they are sound."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from wartime_sim.model.measures import Outline, Point, between, heading, snap

CIRCLE_CORNERS = 24
# A mitre grows without end as a bend closes; this stops it at about three half widths.
_SHARPEST_BEND = 0.2


def rectangle(corner: Point, opposite: Point) -> Outline:
    left, right = sorted((corner[0], opposite[0]))
    top, bottom = sorted((corner[1], opposite[1]))
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def circle(centre: Point, radius: float) -> Outline:
    return tuple(heading(centre, 360 * n / CIRCLE_CORNERS, radius) for n in range(CIRCLE_CORNERS))


def band(line: Sequence[Point], width: float) -> Outline:
    """A strip along a line of distinct points, with square ends and mitred bends."""
    normals = [
        ((a[1] - b[1]) / math.dist(a, b), (b[0] - a[0]) / math.dist(a, b))
        for a, b in pairwise(line)
    ]
    right, left = [], []
    for (x, y), (m, n) in zip(line, pairwise([normals[0], *normals, normals[-1]]), strict=True):
        reach = width / 2 / max(1 + m[0] * n[0] + m[1] * n[1], _SHARPEST_BEND)
        dx, dy = (m[0] + n[0]) * reach, (m[1] + n[1]) * reach
        left.append((x - dx, y - dy))
        right.append((x + dx, y + dy))
    return (*left, *reversed(right))


def rounded(points: Sequence[Point], *, closed: bool) -> Outline:
    """Chaikin's corner cutting, twice over. An open line keeps its two ends."""
    for _ in range(2):
        legs = pairwise([*points, points[0]] if closed else points)
        cut = [between(a, b, share) for a, b in legs for share in (0.25, 0.75)]
        points = cut if closed else [points[0], *cut[1:-1], points[-1]]
    return tuple(points)


def distinct(points: Sequence[Point], *, closed: bool) -> Outline:
    """The points as the table keeps them, with none repeating the one before."""
    kept = tuple(point for point, _ in groupby(map(snap, points)))
    return kept[:-1] if closed and len(kept) > 1 and kept[0] == kept[-1] else kept


def is_flat(outline: Outline) -> bool:
    """Whether all the corners lie on one straight line, so that they enclose nothing."""
    if len(outline) < 3:
        return True
    corners = _exact(outline)
    return not _turn(corners[:1], corners[1:2], corners).any()


def crossing(outline: Outline) -> Point | None:
    """The start of an edge that meets another besides its neighbours, if there is one."""
    starts = _exact(outline)
    ends = np.roll(starts, -1, axis=0)
    low, high = np.minimum(starts, ends), np.maximum(starts, ends)
    near = (low[:, None, 0] <= high[:, 0]) & (low[:, None, 1] <= high[:, 1])
    near = np.triu(near & near.T, 2)
    near[0, -1] = False
    first, second = np.nonzero(near)
    a, b, c, d = starts[first], ends[first], starts[second], ends[second]
    meet = (_turn(a, b, c) * _turn(a, b, d) <= 0) & (_turn(c, d, a) * _turn(c, d, b) <= 0)
    return outline[first[meet][0]] if meet.any() else None


def _exact(outline: Outline) -> NDArray[np.int64]:
    """Whole thousandths of a centimetre, so that touching is decided without rounding."""
    return np.asarray(np.rint(np.array(outline) * 1000), dtype=np.int64)


def _turn(a: NDArray[np.int64], b: NDArray[np.int64], c: NDArray[np.int64]) -> NDArray[np.int64]:
    ahead, aside = b - a, c - a
    return np.asarray(np.sign(ahead[:, 0] * aside[:, 1] - ahead[:, 1] * aside[:, 0]))
