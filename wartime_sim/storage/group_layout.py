"""Where the members of a group stand on an empty table, and whether they stand together."""

import cmath
import math
from collections.abc import Sequence
from itertools import chain, product

import numpy as np
from numpy.typing import NDArray

from wartime_sim.model.grid import on_squares, squares_across
from wartime_sim.model.measures import LIMIT_CM, Point

# Beside a member first, then behind it, so that the first one listed leads a small squad.
_WAYS = [cmath.rect(1, math.radians(each)) for each in (-90, 90, -150, 150, -30, 30)]


def cluster(radii: Sequence[float], gap_cm: float) -> list[Point]:
    """Slots about their centroid, each that far from an earlier base and no nearer to any."""
    spots, sizes = np.zeros(len(radii), dtype=np.complex128), np.array(radii)
    anchor = 0
    for new in range(1, len(radii)):
        apart = sizes[:new] + radii[new] + gap_cm
        # The outermost base always has room beside it, so this finds a spot.
        for beside in chain(range(anchor, new), range(anchor)):
            around = (spots[beside] + way * apart[beside] for way in _WAYS)
            free = (each for each in around if (abs(spots[:new] - each) > apart - LIMIT_CM).all())
            if (spot := next(free, None)) is not None:
                anchor, spots[new] = beside, spot
                break
    return [(float(spot.real), float(spot.imag)) for spot in spots - spots.mean()]


def on_neighbouring_squares(centre: Point, bases_cm: Sequence[float], klik: float) -> list[Point]:
    """MOV-9: a block of squares for each base, spreading out from the centre."""
    pitch = max(squares_across(each, klik) for each in bases_cm) * klik
    reach = math.isqrt(len(bases_cm))
    cells = product(range(-reach, reach + 1), repeat=2)
    nearest = sorted(cells, key=lambda cell: (math.hypot(*cell), cell))
    return [
        on_squares((centre[0] + right * pitch, centre[1] + down * pitch), base_cm, klik)
        for base_cm, (right, down) in zip(bases_cm, nearest, strict=False)
    ]


def missing_link(
    points: Sequence[Point], radii: Sequence[float], reaches: Sequence[float]
) -> tuple[int, int, float] | None:
    """If the bases are not one chain: the nearest two across the break, and the gap between them.

    Two bases are linked when the gap is within the reach of both.
    """
    spots, sizes, limits = _complex(points), np.array(radii), np.array(reaches)

    def gaps(index: int) -> NDArray[np.float64]:
        return np.asarray(abs(spots - spots[index]) - sizes - sizes[index])

    joined, loose = [0], np.arange(len(points)) > 0
    for index in joined:
        linked = loose & (gaps(index) <= np.minimum(limits, limits[index]) + LIMIT_CM)
        joined += np.flatnonzero(linked).tolist()
        loose &= ~linked
    if not loose.any():
        return None
    inside = min(joined, key=lambda index: float(gaps(index)[loose].min()))
    outside = int(np.where(loose, gaps(inside), np.inf).argmin())
    return inside, outside, float(gaps(inside)[outside])


def nearest_to_each(slots: Sequence[Point], points: Sequence[Point]) -> list[int]:
    """For each slot in turn, the nearest of the points that are left."""
    spots, order = _complex(points), []
    for slot in _complex(slots):
        order.append(int(abs(spots - slot).argmin()))
        spots[order[-1]] = np.inf
    return order


def _complex(points: Sequence[Point]) -> NDArray[np.complex128]:
    return np.array([complex(*point) for point in points])
