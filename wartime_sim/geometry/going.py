"""What the terrain puts in the way of the centre of a base, level by level."""

from collections.abc import Sequence
from functools import lru_cache

import shapely

from wartime_sim.geometry.board import Board
from wartime_sim.geometry.regions import SPARE_CM, Region, around, common, without
from wartime_sim.model.terrain import Terrain

# For each level that feet can be at, the pieces that count from there.
ByLevel = tuple[tuple[float, tuple[Terrain, ...]], ...]


def levels(board: Board) -> list[float]:
    return sorted({0.0, *(piece.height_k for piece in board.pieces if piece.standable)})


@lru_cache(maxsize=128)
def against(board: Board, by_level: ByLevel, radius: float) -> Region:
    """Where a base overlaps a piece that counts from the level that it stands at there.

    A platform counts from below and not from on top, so it leaves a band round its edge.
    """
    found = []
    for level, pieces in by_level:
        if pieces:
            raised = [piece for piece in board.pieces if piece.standable]
            near = around(board, pieces, radius)
            if level:
                near = common(near, _ground(board, [p for p in raised if p.height_k == level], 1))
            higher = _ground(board, [p for p in raised if p.height_k > level], -1)
            found.append(without(near, [higher]))
    return shapely.union_all(found)


def _ground(board: Board, pieces: Sequence[Terrain], spare: int) -> Region:
    merged = shapely.union_all([board.outline(piece) for piece in pieces])
    return merged.buffer(spare * SPARE_CM, join_style="mitre")
