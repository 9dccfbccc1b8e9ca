"""Rough maps for looking ahead: what a block pays to cross the ground, and what screens it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wartime_sim.geometry import raster
from wartime_sim.geometry.arrays import Floats, Indices, Spots
from wartime_sim.geometry.raster import Mask
from wartime_sim.model.measures import Point
from wartime_sim.model.terrain import Terrain

WALL = 3.01  # ENE for a step that would have to go round, which no other ground costs
HURDLE = 2.01  # and for one over something that nobody may halt astride
_WAIST_K, _CHEST_K, _EYES_K = 0.4, 0.7, 0.9
_SCREEN_CM = np.array([-1.2, 0.8, 2.8, 5.0, 7.5])[:, None]  # before a target, where cover counts
_SIGHT = np.linspace(0.08, 0.92, 16)[:, None]
_ENDS = np.array([[-1], [1]])


class Lanes(NamedTuple):
    size: Point
    price: Floats  # for the centre of a block
    cover: Indices
    murk: Floats  # the share of a line of sight that each cm takes
    murky: bool

    def _pixels(self, at: Spots) -> Indices:
        return raster.pixels(self.size, at.real, at.imag)

    def prices(self, at: Spots) -> Floats:
        return self.price.take(self._pixels(at))

    def screen(self, face: Spots, outwards: Spots) -> Indices:
        """SEE-6: the cover of a target, from the nearest point of it and the way to the shooter."""
        return np.asarray(self.cover.take(self._pixels(face + outwards * _SCREEN_CM)).max(axis=0))

    def clear(self, start: Spots, line: Spots, aside: Spots) -> Mask:
        """FRM-2: along one of two lines, which are that far to each side."""
        if not self.murky:
            return np.ones(len(start), dtype=bool)
        points = (start + aside * _ENDS)[:, None] + line * _SIGHT
        murk = self.murk.take(self._pixels(points)).sum(axis=1).min(axis=0)
        return np.asarray(murk * np.abs(line) < len(_SIGHT))


@lru_cache(maxsize=16)
def lanes_of(terrain: tuple[Terrain, ...], size: Point, klik: float, girth: int) -> Lanes:
    """`girth` is the room in cm that the block needs round its centre."""
    shape = raster.shape_of(size)
    price, cover, murk = np.ones(shape), np.zeros(shape, dtype=np.int64), np.zeros(shape)
    for piece in (each for each in terrain if not (each.open or each.slope)):
        height = piece.height_k * (piece.solid or piece.standable)
        if height >= _CHEST_K:
            raster.paint(price, raster.stamp(piece.polygon, girth, size), WALL)
        elif (dear := max(piece.difficulty, HURDLE * (height >= _WAIST_K))) > 1:
            raster.paint(price, raster.stamp(piece.polygon, girth - 1, size), min(3, dear))
        if piece.cover:
            raster.paint(cover, raster.stamp(piece.polygon, 0.5, size), piece.cover)
        if piece.opaque and piece.height_k >= _EYES_K:
            depth = klik * (piece.see_depth_k or 0.2)
            raster.paint(murk, raster.stamp(piece.polygon, 0.5, size), 1 / depth)
    return Lanes(size, price.ravel(), cover.ravel(), murk.ravel(), bool(murk.any()))
