"""What the terrain puts in the way of the centre of a base, level by level.

Answers are kept by their pieces and not by their board, so they outlast the opening of a door.
"""

from collections.abc import Sequence
from functools import lru_cache

import shapely

from wartime_sim.geometry.regions import (
    SPARE_CM,
    Region,
    around,
    common,
    merged,
    table_region,
    without,
)
from wartime_sim.model.measures import Point
from wartime_sim.model.terrain import Terrain

# For each level that feet can be at, the pieces that count from there.
ByLevel = tuple[tuple[float, tuple[Terrain, ...]], ...]


@lru_cache(maxsize=64)
def against(by_level: ByLevel, raised: tuple[Terrain, ...], radius: float) -> Region:
    """Where a base overlaps a piece that counts from the level that it stands at there.

    A platform counts from below and not from on top, so it leaves a band round its edge.
    """
    found = []
    for level, pieces in by_level:
        if pieces:
            near = around(pieces, radius)
            if level:
                near = common(near, _ground([p for p in raised if p.height_k == level], 1))
            higher = [p for p in raised if p.height_k > level]
            found.append(without(near, [_ground(higher, -1)]) if higher else near)
    return found[0] if len(found) == 1 else shapely.union_all(found)


@lru_cache(maxsize=16)
def clear_of(by_level: ByLevel, raised: tuple[Terrain, ...], radius: float, size: Point) -> Region:
    """The rest of the table."""
    return without(table_region(size, radius), [against(by_level, raised, radius)])


def _ground(pieces: Sequence[Terrain], spare: int) -> Region:
    return shapely.buffer(merged(pieces), spare * SPARE_CM, join_style="mitre")
