"""The terrain as shapes: what lies under a point, against a base or along a line."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from wartime_sim.geometry.arrays import Indices, Spots
from wartime_sim.geometry.footprints import SEAL_CM, footprints_of
from wartime_sim.model.measures import OVERLAP_CM, Point
from wartime_sim.model.memory import by_identity
from wartime_sim.model.terrain import Terrain

_FEW = 40  # pieces, up to which a plain loop is quicker than numpy
_CELL_CM = 8.0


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
    def __init__(
        self, terrain: tuple[Terrain, ...], counts: Callable[[Terrain], bool] = lambda _: True
    ) -> None:
        self._terrain = terrain
        self._prints = prints = footprints_of(tuple(piece.polygon for piece in terrain))
        # Where in the terrain each piece is. SEE-7: an open door is not there.
        self._places = [n for n, piece in enumerate(terrain) if not piece.open and counts(piece)]
        self.pieces = tuple(terrain[n] for n in self._places)
        self._sealed = prints.sealed[self._places]
        self._tree = shapely.STRtree(self._sealed)
        # Right and bottom are negated, so that one comparison tries all four sides.
        self._boxes = (prints.bounds[self._places] * (1, 1, -1, -1)).T.copy()
        self._listed = list(enumerate(self._boxes.T.tolist()))
        self._cell = lru_cache(maxsize=4096)(self._round_cell)
        self.under = lru_cache(maxsize=4096)(self._under)
        self.near = lru_cache(maxsize=4096)(self._near)
        self.surface = lru_cache(maxsize=4096)(self._surface)
        self._cuts = lru_cache(maxsize=4096)(self._cut)
        self.in_box = lru_cache(maxsize=16384)(self._in_box)

    @cached_property
    def firm(self) -> "Board":
        """Only what is solid or can be stood on. It answers sooner, where the rest is no matter."""
        return self._only(lambda piece: piece.solid or piece.standable)

    @cached_property
    def trodden(self) -> "Board":
        """Likewise only what can be stood on, and difficult ground."""
        return self._only(lambda piece: piece.standable or piece.difficulty != 1)

    def _only(self, counts: Callable[[Terrain], bool]) -> "Board":
        return self if all(map(counts, self.pieces)) else Board(self._terrain, counts)

    @cached_property
    def edges(self) -> tuple[Spots, Indices]:
        """Both ends of each edge of the sealed pieces, and the number of its piece."""
        numbers = np.full(len(self._terrain), -1)
        numbers[self._places] = np.arange(len(self._places))
        owners = numbers[self._prints.owners]
        return self._prints.edges[:, owners >= 0], owners[owners >= 0]

    @cached_property
    def _outlines(self) -> dict[str, shapely.Polygon]:
        return dict(zip((piece.id for piece in self._terrain), self._prints.plain, strict=True))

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
        if a + c <= 2 * _CELL_CM and b + d <= 2 * _CELL_CM:
            boxes = self._cell((a - c) / 2 // _CELL_CM, (b - d) / 2 // _CELL_CM)
        elif len(self._listed) <= _FEW:
            boxes = self._listed
        else:
            return self._meeting(a, b, c, d)
        return [
            index
            for index, (left, top, right, bottom) in boxes
            if left <= a and right <= c and top <= b and bottom <= d
        ]

    def _round_cell(self, column: float, row: float) -> list[tuple[int, list[float]]]:
        """The boxes that meet a cell or its eight neighbours."""
        limits = (_CELL_CM * each for each in (column + 2, row + 2, 1 - column, 1 - row))
        return [self._listed[index] for index in self._meeting(*limits)]

    def _meeting(self, *limits: float) -> list[int]:
        met = np.logical_and.reduce(self._boxes <= np.array(limits)[:, None])
        return list(met.nonzero()[0].tolist())

    def reaches_box(self, piece: Terrain, low: Point, high: Point) -> bool:
        """Unlike `in_box`, this finds an open door too."""
        return bool(self.outline(piece).distance(_box(low, high)) <= SEAL_CM)

    def _pieces(self, indices: NDArray[np.int64]) -> tuple[Terrain, ...]:
        return tuple(self.pieces[index] for index in sorted(indices.tolist()))

    def overlapped(self, point: Point, radius: float) -> tuple[Terrain, ...]:
        return self.near(point, radius - OVERLAP_CM)

    def _surface(self, point: Point) -> float:
        """The height that something stands at there."""
        if not any(self.pieces[index].standable for index in self.round_about([point])):
            return 0.0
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

    def met(self, start: Point, ends: Sequence[Point]) -> list[list[Terrain]]:
        """As `rays`, but only which pieces, in any order. That is much quicker."""
        found: list[list[Terrain]] = [[] for _ in ends]
        lines = shapely.linestrings([(start, end) for end in ends])
        for line, index in self._tree.query(lines, predicate="intersects").T.tolist():
            found[line].append(self.pieces[index])
        return found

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
            grown = [self._prints.grown(self._places[n], radius) for n in piece_of.tolist()]
            shapes = np.array(grown, dtype=object)
        else:
            leg_of, piece_of = self._tree.query(lines, predicate="intersects")
            shapes = self._sealed[piece_of]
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


@by_identity(8)
@lru_cache(maxsize=8)
def board_of(terrain: tuple[Terrain, ...]) -> Board:
    return Board(terrain)
