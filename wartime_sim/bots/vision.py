"""A rough map of what can be seen from a spot, and through what cover. Miniatures hide nothing."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wartime_sim.bots.ground import Lattice, distances, lattice_of
from wartime_sim.geometry import raster
from wartime_sim.geometry.arrays import Indices
from wartime_sim.model.measures import Point
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import feet
from wartime_sim.rules.sight import EYES, TARGET_HEIGHTS

MOST_COVER = 4
_RAYS = 200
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


class _Relief(NamedTuple):
    floor: _Layer
    walls: _Layer  # the tops of what stops sight or fire
    thickets: _Layer  # the share of sight that each cm of a wood uses up
    covers: dict[int, _Layer]  # the tops of what gives each value of cover


@lru_cache(maxsize=8)
def _relief(terrain: tuple[Terrain, ...], size: Point, klik: float) -> _Relief:
    def layer(fill: float) -> _Layer:
        return np.full(raster.shape_of(size), fill, dtype=np.float32)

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
    flat = {cover: tops.ravel() for cover, tops in sorted(covers.items())}
    return _Relief(floor.ravel(), walls.ravel(), thickets.ravel(), flat)


def view_from(table: Table, viewer: Miniature) -> View:
    return _view(
        table.terrain, table.scenario.size_cm, table.klik, lattice_of(table),
        viewer.at, feet(table, viewer), viewer.profile.height_k,
    )  # fmt: skip


@lru_cache(maxsize=256)
def _view(
    terrain: tuple[Terrain, ...],
    size: Point,
    klik: float,
    lattice: Lattice,
    at: Point,
    stands: float,
    tall: float,
) -> View:
    """Along each ray, the steepest slope to anything so far is a horizon."""
    relief, points = _relief(terrain, size, klik), lattice.points
    out = np.arange(1, int(_FURTHEST_K * klik / _SAMPLE_CM))[:, None] * _SAMPLE_CM
    angles = np.arange(_RAYS) * math.tau / _RAYS
    under = raster.pixels(size, at[0] + out * np.cos(angles), at[1] + out * np.sin(angles))
    nearness = (1 / out).astype(np.float32)
    away = np.maximum(distances(points, at), _SAMPLE_CM)
    ray = np.rint(np.arctan2(points[:, 1] - at[1], points[:, 0] - at[0]) * _RAYS / math.tau)
    ring = np.minimum(away / _SAMPLE_CM - 1, len(out) - 1).astype(np.int64)
    sample: Indices = ring * _RAYS + ray.astype(np.int64) % _RAYS
    floor = relief.floor[lattice.pixels]

    def cuts(tops: _Layer, start: float, end: float) -> NDArray[np.bool_]:
        horizon = np.maximum.accumulate((tops - np.float32(start)) * nearness)
        return np.asarray(horizon.ravel()[sample] * away >= floor + (end - start))

    eyes = stands + EYES * tall
    seen = ~cuts(relief.walls[under], eyes, EYES)
    if stands < 3 * tall:  # a flyer looks down into woods
        seen &= np.cumsum(relief.thickets[under], axis=0).ravel()[sample] * _SAMPLE_CM <= 1
    shelter, screen = np.zeros((2, len(points)), dtype=np.int8)
    for cover, layer in relief.covers.items():
        tops = layer[under]
        shelter[cuts(tops, eyes, _LOW)] = cover
        screen[cuts(tops, stands + _LOW * tall, EYES)] = cover
    return View(seen, shelter, screen)
