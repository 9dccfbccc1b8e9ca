"""Small sums over whole arrays of vectors."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def directions(radians: Floats) -> Floats:
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1)


def counting(sizes: Indices) -> tuple[Indices, Indices]:
    """For groups of those sizes, each member's group and its place within it."""
    group = np.repeat(np.arange(len(sizes)), sizes)
    return group, np.arange(len(group)) - (np.cumsum(sizes) - sizes)[group]
