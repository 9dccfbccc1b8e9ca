"""The terrain as shapes: what lies under a point, against a base or along a line."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from wartime_sim.model.measures import OVERLAP_CM, Point
from wartime_sim.model.memory import by_identity
from wartime_sim.model.terrain import Terrain

# Every piece is this much larger than drawn, so that a line cannot slip through a joint.
SEAL_CM = 1e-4

_FEW = 64  # pieces, up to which a plain loop is quicker than numpy

Shapes = NDArray[np.object_]


class Body(NamedTuple):
    """A miniature as a cylinder. Heights are in K above the table."""

    id: str
    at: Point
    radius: float
    feet: float
    height: float


class Span(NamedTuple):
    """Where a line is inside a piece, in cm from the line's start."""

    piece: Terrain
    start: float
    end: float


class Board:
    def __init__(self, terrain: tuple[Terrain, ...]) -> None:
        self._outlines = {piece.id: shapely.Polygon(piece.polygon) for piece in terrain}
        self.pieces = tuple(piece for piece in terrain if not piece.open)  # SEE-7
        plain = np.array([self._outlines[piece.id] for piece in self.pieces], dtype=object)
        self._plain: Shapes = plain
        self.sealed: Shapes = shapely.buffer(plain, SEAL_CM, join_style="mitre")
        self._tree = shapely.STRtree(self.sealed)
        # Right and bottom are negated, so that one comparison tries all four sides.
        self._boxes = (shapely.bounds(self.sealed) * (1, 1, -1, -1)).T.copy()
        self._few = self._boxes.T.tolist() if len(self.pieces) <= _FEW else None
        self._grown: dict[tuple[int, float], shapely.Geometry] = {}
        self.under = lru_cache(maxsize=4096)(self._under)
        self.near = lru_cache(maxsize=4096)(self._near)
        self.surface = lru_cache(maxsize=4096)(self._surface)
        self._cuts = lru_cache(maxsize=4096)(self._cut)
        self.in_box = lru_cache(maxsize=16384)(self._in_box)

    def outline(self, piece: Terrain) -> shapely.Polygon:
        return self._outlines[piece.id]

    def _under(self, point: Point) -> tuple[Terrain, ...]:
        if not self.round_about([point]):
            return ()
        return self._pieces(self._tree.query(shapely.Point(point), predicate="intersects"))

    def _near(self, point: Point, distance: float) -> tuple[Terrain, ...]:
        if not self.round_about([point], distance):
            return ()
        spot = shapely.Point(point)
        return self._pieces(self._tree.query(spot, predicate="dwithin", distance=distance))

    def _in_box(self, low: Point, high: Point) -> tuple[Terrain, ...]:
        if not self.pieces:
            return ()
        return self._pieces(self._tree.query(_box(low, high), predicate="intersects"))

    def round_about(self, points: Sequence[Point], margin: float = 0) -> list[int]:
        """A quick sieve: the pieces whose bounding boxes come that near to the points'."""
        xs, ys = zip(*points, strict=True)
        a, b, c, d = max(xs) + margin, max(ys) + margin, margin - min(xs), margin - min(ys)
        if self._few is None:
            met = np.logical_and.reduce(self._boxes <= np.array([a, b, c, d])[:, None])
            return list(met.nonzero()[0].tolist())
        return [
            index
            for index, (left, top, right, bottom) in enumerate(self._few)
            if left <= a and right <= c and top <= b and bottom <= d
        ]

    def reaches_box(self, piece: Terrain, low: Point, high: Point) -> bool:
        """Unlike `in_box`, this finds an open door too."""
        return bool(self.outline(piece).distance(_box(low, high)) <= SEAL_CM)

    def _pieces(self, indices: NDArray[np.int64]) -> tuple[Terrain, ...]:
        return tuple(self.pieces[index] for index in sorted(indices.tolist()))

    def overlapped(self, point: Point, radius: float) -> tuple[Terrain, ...]:
        return self.near(point, radius - OVERLAP_CM)

    def _surface(self, point: Point) -> float:
        """The height that something stands at there."""
        return max((piece.height_k for piece in self.under(point) if piece.standable), default=0.0)

    def distance(self, point: Point, piece: Terrain) -> float:
        return float(self.outline(piece).distance(shapely.Point(point)))

    def nearest_edge(self, point: Point, piece: Terrain) -> Point:
        line = shapely.shortest_line(shapely.Point(point), self.outline(piece).exterior)
        x, y = line.coords[1]
        return (x, y)

    def inner_point(self, piece: Terrain) -> Point:
        spot = self.outline(piece).representative_point()
        return (spot.x, spot.y)

    def rays(self, start: Point, ends: Sequence[Point]) -> list[list[Span]]:
        """What each line from one point passes over, nearest first."""
        return [list(spans) for spans in self._cuts(tuple((start, end) for end in ends), 0.0)]

    def along(self, path: Sequence[Point], radius: float = 0.0) -> list[Span]:
        """What a disc that follows a path overlaps, nearest first."""
        legs = tuple(pairwise(path))
        spans: list[Span] = []
        walked = 0.0
        for leg, found in zip(legs, self._cuts(legs, radius), strict=True):
            for piece, start, end in found:
                _extend(spans, Span(piece, walked + start, walked + end))
            walked += math.dist(*leg)
        return spans

    def _cut(self, legs: Sequence[tuple[Point, Point]], radius: float) -> list[list[Span]]:
        found: list[list[Span]] = [[] for _ in legs]
        if not legs or not self.round_about([end for leg in legs for end in leg], radius):
            return found
        ends = np.array(legs, dtype=float)
        lines = np.asarray(shapely.linestrings(ends))
        if radius:
            leg_of, piece_of = self._tree.query(lines, predicate="dwithin", distance=radius)
            shapes = np.array([self._grow(index, radius) for index in piece_of], dtype=object)
        else:
            leg_of, piece_of = self._tree.query(lines, predicate="intersects")
            shapes = self.sealed[piece_of]
        if not len(leg_of):
            return found
        cuts = shapely.intersection(lines[leg_of], shapes)
        spans = []
        for cut, leg, index in zip(cuts, leg_of.tolist(), piece_of.tolist(), strict=True):
            for part in getattr(cut, "geoms", (cut,)):
                reach = np.hypot(*(shapely.get_coordinates(part) - ends[leg, 0]).T).tolist()
                if reach:
                    spans.append((min(reach), index, max(reach), leg))
        for start, index, end, leg in sorted(spans):
            found[leg].append(Span(self.pieces[index], start, end))
        return found

    def _grow(self, index: int, radius: float) -> shapely.Geometry:
        if (index, radius) not in self._grown:
            self._grown[index, radius] = self._plain[index].buffer(radius, quad_segs=16)
        return self._grown[index, radius]


def _box(low: Point, high: Point) -> shapely.Geometry:
    """It may be as thin as a line or a point."""
    if low == high:
        return shapely.Point(low)
    if low[0] == high[0] or low[1] == high[1]:
        return shapely.LineString((low, high))
    return shapely.box(*low, *high)


def _extend(spans: list[Span], span: Span) -> None:
    """Add a span, joining it to one that the previous leg ended in."""
    for index, earlier in enumerate(spans):
        if earlier.piece is span.piece and span.start - earlier.end < 1e-6:
            spans[index] = earlier._replace(end=span.end)
            return
    spans.append(span)


@by_identity(16)
@lru_cache(maxsize=16)
def board_of(terrain: tuple[Terrain, ...]) -> Board:
    return Board(terrain)
