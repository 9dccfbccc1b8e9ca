"""A rough map of what can be seen from a spot, and through what cover. Miniatures hide nothing."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wartime_sim.bots.ground import Lattice, lattice_of
from wartime_sim.bots.memo import Memo
from wartime_sim.geometry import raster
from wartime_sim.geometry.arrays import Indices
from wartime_sim.model.measures import Point
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import feet
from wartime_sim.rules.sight import EYES, TARGET_HEIGHTS

MOST_COVER = 4
_RAYS = 160
_SAMPLE_CM = 0.75
_THICKENING_CM = 0.2  # so that no wall slips between two samples
_FURTHEST_K = 28
_LOW = TARGET_HEIGHTS[0]
_Layer = NDArray[np.float32]


class View(NamedTuple):
    """For each cell of the lattice, as if a human stood there."""

    seen: NDArray[np.bool_]
    shelter: NDArray[np.int8]  # that human's cover from the spot
    screen: NDArray[np.int8]  # the spot's cover from that human
    aspects: NDArray[np.int8]  # `seen` and `shelter` in one number, for looking up


class _Relief(NamedTuple):
    """Rasters with a border as wide as the longest ray, so that no ray leaves them."""

    floor: _Layer  # for each cell of the lattice
    walls: _Layer  # the tops of what stops sight or fire
    thickets: _Layer | None  # the share of sight that each cm of a wood uses up
    covers: dict[int, _Layer]  # the tops of what gives each value of cover


class _Fan:
    """Rays from any pixel, as offsets in those rasters."""

    def __init__(self, size: Point, klik: float, lattice: Lattice) -> None:
        furthest = min(_FURTHEST_K * klik, math.hypot(*size))
        out = np.arange(1, max(2, int(furthest / _SAMPLE_CM)))[:, None] * _SAMPLE_CM
        self.border = math.ceil(out.max() / raster.PIXEL_CM) + 1
        self.shape = columns, rows = raster.shape_of(size)
        self.stride = rows + 2 * self.border
        angles = np.arange(_RAYS) * math.tau / _RAYS
        xs, ys = (np.rint(out * way(angles) / raster.PIXEL_CM) for way in (np.cos, np.sin))
        self.offsets = ((xs + self.border) * self.stride + ys + self.border).astype(np.intp)
        self.nearness = (1 / out).astype(np.float32)
        # For every offset between two pixels: how far it is, and the sample that stands for it.
        dx, dy = np.ogrid[-columns:columns, -rows:rows]
        away = np.maximum(np.hypot(dx, dy) * raster.PIXEL_CM, _SAMPLE_CM)
        ray = np.rint(np.arctan2(dy, dx) * _RAYS / math.tau).astype(np.int32) % _RAYS
        ring = np.minimum(away / _SAMPLE_CM - 1, len(out) - 1).astype(np.int32)
        self.away, self.samples = away.astype(np.float32), ring * _RAYS + ray
        across, down = np.divmod(lattice.pixels, rows)
        self.cells: Indices = (across + columns) * 2 * rows + down + rows


_fan = lru_cache(maxsize=2)(_Fan)


@lru_cache(maxsize=4)
def _relief(terrain: tuple[Terrain, ...], size: Point, klik: float, lattice: Lattice) -> _Relief:
    def layer(fill: float) -> _Layer:
        return np.full(raster.shape_of(size), fill, dtype=np.float32)

    def bordered(inner: _Layer) -> _Layer:
        return np.pad(inner, _fan(size, klik, lattice).border, mode="edge").ravel()

    floor, walls, thickets, covers = layer(0), layer(-99), layer(0), dict[int, _Layer]()
    for piece in (each for each in terrain if not each.open and each.height_k > 0):
        where = raster.stamp(piece.polygon, _THICKENING_CM * (not piece.standable), size)
        if piece.standable:
            raster.paint(floor, where, piece.height_k)
        if piece.bottom_k >= EYES:
            continue
        if piece.opaque and piece.see_depth_k:
            raster.paint(thickets, where, (piece.height_k > EYES) / (piece.see_depth_k * klik))
        elif piece.opaque or piece.solid:
            raster.paint(walls, where, piece.height_k)
        if (cover := min(piece.cover, MOST_COVER)) > 0:
            raster.paint(covers.setdefault(cover, layer(-99)), where, piece.height_k)
    return _Relief(
        floor.ravel()[lattice.pixels],
        bordered(walls),
        bordered(thickets) if thickets.any() else None,
        {cover: bordered(tops) for cover, tops in sorted(covers.items())},
    )


_views = Memo[tuple[View, object]](256)


def view_from(table: Table, viewer: Miniature) -> View:
    """The terrain is keyed by identity, since it is slow to hash."""
    basis = (lattice_of(table), viewer.at, feet(table, viewer), viewer.profile.height_k)
    key = (id(table.terrain), *basis)
    return _views.get(key, lambda: (_view(table, *basis), table.terrain))[0]


def _view(table: Table, lattice: Lattice, at: Point, stands: float, tall: float) -> View:
    """Along each ray, the steepest slope to anything so far is a horizon."""
    size = table.scenario.size_cm
    relief, fan = _relief(table.terrain, size, table.klik, lattice), _fan(size, table.klik, lattice)
    x, y = (
        min(max(0, round(cm / raster.PIXEL_CM)), most - 1)
        for cm, most in zip(at, fan.shape, strict=True)
    )
    under, cells = fan.offsets + (x * fan.stride + y), fan.cells - (x * 2 * fan.shape[1] + y)
    away, sample = fan.away.take(cells), fan.samples.take(cells).astype(np.intp)

    def cuts(tops: _Layer, start: float, end: float) -> NDArray[np.bool_]:
        horizon = _running(np.maximum, (tops - np.float32(start)) * fan.nearness)
        return np.asarray(horizon.take(sample) * away >= relief.floor + (end - start))

    eyes = stands + EYES * tall
    seen = ~cuts(relief.walls.take(under), eyes, EYES)
    if relief.thickets is not None and stands < 3 * tall:  # a flyer looks down into woods
        seen &= _running(np.add, relief.thickets.take(under)).take(sample) * _SAMPLE_CM <= 1
    shelter, screen = np.zeros((2, len(cells)), dtype=np.int8)
    for cover, layer in relief.covers.items():
        tops = layer.take(under)
        shelter[cuts(tops, eyes, _LOW)] = cover
        screen[cuts(tops, stands + _LOW * tall, EYES)] = cover
    return View(seen, shelter, screen, np.asarray(seen * np.int8(MOST_COVER + 1) + shelter))


def _running(join: np.ufunc, rings: _Layer) -> _Layer:
    """`join.accumulate`, by doubling, which is several times faster down columns."""
    span = 1
    while span < len(rings):
        rings[span:] = join(rings[span:], rings[:-span])
        span *= 2
    return rings
