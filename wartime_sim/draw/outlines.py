"""The few measures of a polygon that drawing needs."""

import math
from functools import lru_cache
from itertools import pairwise

from wartime_sim.model.measures import Outline, Point, bearing, heading, length


def edges(polygon: Outline) -> list[tuple[Point, Point]]:
    return [(a, b) for a, b in pairwise((*polygon, *polygon[:1])) if a != b]


def bounds(polygon: Outline) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*polygon, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def girth(polygon: Outline) -> float:
    """About the thickness of a long, thin polygon, however it bends."""
    doubled_area = abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(polygon)))
    return doubled_area / max(1e-6, length((*polygon, polygon[0])))


@lru_cache(maxsize=1024)
def middle(polygon: Outline) -> Point:
    """A central point that is inside the polygon even when it is concave."""
    left, top, right, bottom = bounds(polygon)
    y = (top + bottom) / 2
    crossings = sorted(
        a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        for a, b in edges(polygon)
        if (a[1] > y) != (b[1] > y)
    )
    spans = zip(crossings[::2], crossings[1::2], strict=True)
    start, end = max(spans, key=lambda span: span[1] - span[0], default=(left, right))
    return ((start + end) / 2, y)


@lru_cache(maxsize=1024)
def spine(polygon: Outline) -> tuple[Point, Point, float]:
    """The ends of the centre line, parallel to the longest edge, and the width across it."""
    a, b = max(edges(polygon), key=lambda edge: math.dist(*edge), default=(polygon[0],) * 2)
    degrees = bearing(a, b) % 180
    cos, sin = heading((0, 0), degrees, 1)
    turned = tuple((x * cos + y * sin, y * cos - x * sin) for x, y in polygon)
    first, near, last, far = bounds(turned)
    foot = heading((0, 0), degrees + 90, (near + far) / 2)
    return heading(foot, degrees, first), heading(foot, degrees, last), far - near
