"""Outlines painted on a fine raster of the table, for estimates over many points at once."""

import math
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray

from wartime_sim.geometry.arrays import Floats, Indices
from wartime_sim.model.measures import Outline, Point

PIXEL_CM = 0.5
Mask = NDArray[np.bool_]
T = TypeVar("T", bound=np.generic)


class Stamp(NamedTuple):
    """The pixels of an outline: `raster[stamp.box][stamp.mask]`."""

    box: tuple[slice, slice]
    mask: Mask


def shape_of(size: Point) -> tuple[int, int]:
    """A pixel's middle lies on each whole multiple of its side, with x first."""
    return math.ceil(size[0] / PIXEL_CM) + 1, math.ceil(size[1] / PIXEL_CM) + 1


@lru_cache(maxsize=2048)
def stamp(outline: Outline, margin: float, size: Point) -> Stamp:
    grown = shapely.Polygon(outline).buffer(margin, quad_segs=4)
    corners = np.array(outline)
    low = np.clip((corners.min(0) - margin) // PIXEL_CM, 0, shape_of(size)).astype(int)
    high = np.clip((corners.max(0) + margin) // PIXEL_CM + 2, 0, shape_of(size)).astype(int)
    xs, ys = (np.arange(first, last) * PIXEL_CM for first, last in zip(low, high, strict=True))
    shapely.prepare(grown)
    mask = np.asarray(shapely.intersects_xy(grown, xs[:, None], ys[None, :]))
    return Stamp((slice(low[0], high[0]), slice(low[1], high[1])), mask)


def paint(raster: NDArray[T], where: Stamp, value: float, *, over: bool = False) -> None:
    """Raise the pixels to a value, or with `over` set them to it."""
    part = raster[where.box]
    part[where.mask] = value if over else np.maximum(part[where.mask], value)


def pixels(size: Point, xs: Floats, ys: Floats) -> Indices:
    """Places in the flattened raster. What is off the table takes the edge's."""
    columns, rows = shape_of(size)
    across = np.minimum(np.maximum(xs / PIXEL_CM + 0.5, 0), columns - 1).astype(np.int64)
    down = np.minimum(np.maximum(ys / PIXEL_CM + 0.5, 0), rows - 1).astype(np.int64)
    return across * rows + down


def inside(outline: Outline, margin: float, size: Point, points: Floats) -> Mask:
    raster = np.zeros(shape_of(size), dtype=bool)
    paint(raster, stamp(outline, margin, size), True)
    return raster.ravel()[pixels(size, points[:, 0], points[:, 1])]
