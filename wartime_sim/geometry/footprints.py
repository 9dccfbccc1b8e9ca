"""The terrain's outlines as shapes and as edges. They are the same whichever doors are open."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from wartime_sim.geometry.arrays import counting
from wartime_sim.model.measures import Outline

# Every piece is this much larger than drawn, so that a line cannot slip through a joint.
SEAL_CM = 1e-4

Shapes = NDArray[np.object_]


def shapes_of(outlines: Sequence[Outline]) -> Shapes:
    if not outlines:
        return np.empty(0, dtype=object)
    owner, _ = counting(np.array([len(outline) for outline in outlines]))
    corners = np.array([corner for outline in outlines for corner in outline], dtype=float)
    return np.asarray(shapely.polygons(shapely.linearrings(corners, indices=owner)))


class Footprints:
    """Nothing here is ever prepared: GEOS builds a prepared shape's index unguarded."""

    def __init__(self, outlines: tuple[Outline, ...]) -> None:
        self.plain = shapes_of(outlines)
        self.sealed: Shapes = shapely.buffer(self.plain, SEAL_CM, join_style="mitre")
        self.bounds = shapely.bounds(self.sealed)
        parts, piece_of = shapely.get_parts(self.sealed, return_index=True)
        rings, part_of = shapely.get_rings(parts, return_index=True)
        points, ring_of = shapely.get_coordinates(rings, return_index=True)
        corners, joined = points[:, 0] + 1j * points[:, 1], ring_of[:-1] == ring_of[1:]
        self.edges = np.stack([corners[:-1][joined], corners[1:][joined]])  # of the sealed
        self.owners = piece_of[part_of[ring_of[:-1][joined]]]
        self.grown = lru_cache(maxsize=4096)(self._grown)

    def _grown(self, index: int, radius: float) -> shapely.Geometry:
        grown: shapely.Geometry = self.plain[index].buffer(radius, quad_segs=16)
        return grown


footprints_of = lru_cache(maxsize=4)(Footprints)
