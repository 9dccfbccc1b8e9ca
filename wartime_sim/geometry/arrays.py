"""Small sums over whole arrays of vectors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wartime_sim.model.measures import Point

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Spots = NDArray[np.complex128]  # points as x + iy


def spots(points: Sequence[Point]) -> Spots:
    return np.array([complex(*point) for point in points], dtype=complex)


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def directions(radians: Floats) -> Floats:
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1)


def counting(sizes: Indices) -> tuple[Indices, Indices]:
    """For groups of those sizes, each member's group and its place within it."""
    group = np.arange(len(sizes)).repeat(sizes)
    return group, np.arange(len(group)) - (sizes.cumsum() - sizes)[group]
