"""Straight lines in three dimensions, through prisms and cylinders (SEE-3).

All the lines from one eye are worked out together. Points are complex numbers here.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wartime_sim.geometry.arrays import Floats, Indices, Spots, counting, spots
from wartime_sim.geometry.board import Board, Body
from wartime_sim.geometry.discs import chord
from wartime_sim.geometry.footprints import SEAL_CM
from wartime_sim.model.measures import Point
from wartime_sim.model.terrain import Terrain

_GRAZE_K = 1e-9  # touching counts as crossing


class Touch(NamedTuple):
    """Something that a line passes through, from `start` to `end` cm along it on the flat."""

    thing: Terrain | Body
    start: float
    end: float


class Line(NamedTuple):
    end: Point
    end_height: float
    touches: tuple[Touch, ...]  # nearest first


class Touches(NamedTuple):
    """Many of them, each with the number of its line and its place in `Obstacles.things`."""

    line: Indices
    thing: Indices
    start: Floats
    end: Floats

    def only(self, wanted: Indices | NDArray[np.bool_]) -> "Touches":
        return Touches(self.line[wanted], self.thing[wanted], self.start[wanted], self.end[wanted])


_NONE = Touches(*np.empty((2, 0), dtype=np.int64), *np.empty((2, 0)))


class _Prisms:
    """A board's pieces as loose edges."""

    def __init__(self, board: Board) -> None:
        self._edges, self._piece = board.edges
        self.levels = np.array([(e.bottom_k, e.height_k) for e in board.pieces]).reshape(-1, 2)
        self.standable = np.array([each.standable for each in board.pieces], dtype=bool)

    def edges(self, start: complex, pieces: Indices) -> tuple[Spots, Indices]:
        """Both ends of each, from the start, and its piece."""
        near = np.zeros(len(self.levels), dtype=bool)
        near[pieces] = True
        wanted = near[self._piece].nonzero()[0]
        return self._edges.take(wanted, 1) - start, self._piece[wanted]

    def crossed(self, start: complex, ways: Spots, pieces: Indices) -> Touches:
        """On the flat. Each edge meets the rays whose angle lies between those of its ends."""
        if not len(pieces):
            return _NONE
        (edges, owners), angles = self.edges(start, pieces), np.angle(ways)
        by_angle, corners = angles.argsort(), np.angle(edges)
        ranks = angles[by_angle].searchsorted(corners)
        low, high = np.minimum(ranks[0], ranks[1]), np.maximum(ranks[0], ranks[1])
        behind = np.abs(corners[1] - corners[0]) > math.pi  # it lies across the angles' seam
        edge, nth = counting(np.where(behind, len(ways) - (high - low), high - low))
        if not len(edge):
            return _NONE
        ray = by_angle[(np.where(behind, high, low)[edge] + nth) % len(ways)]
        a, b = edges.take(edge, 1) * ways[ray].conj()  # turned so that the ray is the real axis
        reach = a.real + (b.real - a.real) * a.imag / np.where(a.imag == b.imag, 1, a.imag - b.imag)
        pair = ray * len(pieces) + pieces.searchsorted(owners[edge])
        # A ray that meets a piece's edges an odd number of times began inside it.
        inside = (np.bincount(pair) & 1).nonzero()[0]
        pair, reach = np.concatenate([pair, inside]), np.concatenate([reach, np.zeros(len(inside))])
        order = np.lexsort((reach, pair))
        ray, piece = np.divmod(pair[order[::2]], len(pieces))
        return Touches(ray, pieces[piece], reach[order[::2]], reach[order[1::2]])


_prisms_of = lru_cache(maxsize=8)(_Prisms)


class Obstacles:
    """All that lines may pass through: a board's pieces, and then some bodies."""

    def __init__(self, board: Board, bodies: Sequence[Body]) -> None:
        self.things: tuple[Terrain | Body, ...] = (*board.pieces, *bodies)
        self._board, self._prisms, self._pieces = board, _prisms_of(board), len(board.pieces)
        self._centres = spots([each.at for each in bodies])
        self._radii = np.array([each.radius for each in bodies])
        tall = np.array([(each.feet, each.feet + each.height) for each in bodies]).reshape(-1, 2)
        self.levels = np.concatenate([self._prisms.levels, tall])  # each one's bottom and top
        self.standable = np.concatenate([self._prisms.standable, np.zeros(len(bodies), bool)])

    def touches(self, start: Point, height: float, ends: Spots, end_heights: Floats) -> Touches:
        """Of a line to each end at each of its row of heights, nearest first on any one line."""
        eye, each_end = complex(*start), end_heights.shape[1]
        spans = np.abs(ends - eye)
        lengths = np.where(spans, spans, np.inf)
        ways = np.where(spans, (ends - eye) / lengths, 1)
        xs, ys = ends.real.tolist(), ends.imag.tolist()
        near = self._board.round_about([start, (min(xs), min(ys)), (max(xs), max(ys))])
        flat = self.on_the_flat(eye, ways, spans, np.array(near, dtype=np.int64))
        if len(flat.line):
            bottom, top = self.levels[flat.thing].T
            met = (bottom < top).nonzero()[0]
            # Things that share a face keep their order, whatever the rounding.
            flat = flat.only(met[flat.start[met].round(9).argsort(kind="stable")])
        if not len(flat.line):
            return flat
        slopes = ((end_heights - height) / lengths[:, None])[flat.line]
        first, last = _between(self.levels[flat.thing] - height, slopes)
        first, last = np.maximum(first, flat.start[:, None]), np.minimum(last, flat.end[:, None])
        row, nth = (met := first <= last).nonzero()
        found = Touches(flat.line[row] * each_end + nth, flat.thing[row], first[met], last[met])
        # MOV-8: a piece that can be stood on is ignored for a line that ends inside it.
        footing = self.standable[found.thing] & (found.end >= spans[flat.line[row]] - 1e-7)
        if footing.any():
            pair = found.line * len(self.things) + found.thing
            return found.only(~np.isin(pair, pair[footing]))
        return found

    def silhouettes(self, eye: complex, reach: float, pieces: Indices) -> Floats:
        """The angles at which something within reach begins or ends, as the eye has it."""
        (a, b), _ = self._prisms.edges(eye, pieces)
        onward = (a.conj() * b).imag > 0
        turning = b[(onward != np.roll(onward, -1)) | (b != np.roll(a, -1))]
        centres = self._centres - eye
        half = np.arcsin(self._radii / np.maximum(np.abs(centres), self._radii))
        corners = np.angle(turning[np.abs(turning) < reach])
        return np.concatenate([corners, np.angle(centres) - half, np.angle(centres) + half])

    def on_the_flat(self, eye: complex, ways: Spots, spans: Floats, pieces: Indices) -> Touches:
        """What rays of those lengths pass over, of the bodies and of some pieces in order."""
        found = self._prisms.crossed(eye, ways, pieces)
        if not spans.all():  # a line straight up or down crosses no terrain
            found = found.only(spans[found.line] > 0)
        if len(self._radii):
            both = zip(found, self._bodies_crossed(eye, ways), strict=True)
            found = Touches._make(map(np.concatenate, both))
        if not len(found.line):
            return found
        first, last = np.maximum(found.start, 0), np.minimum(found.end, spans[found.line])
        return Touches(found.line, found.thing, first, last).only((first <= last).nonzero()[0])

    def _bodies_crossed(self, eye: complex, ways: Spots) -> Touches:
        centres, room = self._centres - eye, self._radii**2
        # How far each centre is to one side of each ray.
        aside = ways.view(float).reshape(-1, 2) @ np.array([centres.imag, -centres.real])
        met = np.abs(aside, out=aside) <= np.sqrt(room + 1e-9)
        ray, body = np.divmod(np.flatnonzero(met), len(room))
        centre = ways[ray].conj() * centres[body]
        half = np.sqrt(np.maximum(room[body] - centre.imag**2, 0))
        return Touches(ray, body + self._pieces, centre.real - half, centre.real + half)


def _between(levels: Floats, slopes: Floats) -> tuple[Floats, Floats]:
    """From where to where each line is between a bottom and a top, measured from the eye."""
    slopes = np.where(slopes, slopes, 1e-30)  # a level line gets there very far off, if ever
    bottom, top = (levels[:, :1] - _GRAZE_K) / slopes, (levels[:, 1:] + _GRAZE_K) / slopes
    return np.minimum(bottom, top), np.maximum(bottom, top)


def walled_off(board: Board, start: Point, ends: Sequence[Point], heights: Sequence[float]) -> bool:
    """A quick sieve: each line meets a wholly opaque piece that spans all those heights."""
    low, high = min(heights), max(heights)

    def hides(piece: Terrain) -> bool:
        blank = piece.opaque and not (piece.see_depth_k or piece.standable)
        return blank and piece.bottom_k < low and high < piece.height_k

    near = (board.pieces[index] for index in board.round_about((start, *ends)))
    if start in ends or not any(map(hides, near)):
        return False
    return all(any(map(hides, met)) for met in board.met(start, ends))


def screened(
    bodies: Sequence[Body], start: Point, ends: Sequence[Point], heights: Sequence[float]
) -> bool:
    """Likewise, each meets a body."""
    low, high = min(heights), max(heights)
    tall = [each for each in bodies if each.feet < low and high < each.feet + each.height]
    return all(any(chord(start, end, b.at, b.radius - SEAL_CM) for b in tall) for end in ends)


@lru_cache(maxsize=1024)  # a preview, its order and the reactions to it ask for the same lines
def trace(
    board: Board,
    start: Point,
    start_height: float,
    ends: tuple[Point, ...],
    end_heights: tuple[float, ...],
    bodies: tuple[Body, ...] = (),
) -> tuple[Line, ...]:
    """A line from one point to each end at each height."""
    goals = [(end, height) for end in ends for height in end_heights]
    if not (bodies or board.round_about((start, *ends))):
        return tuple(Line(*goal, ()) for goal in goals)
    obstacles, heights = Obstacles(board, bodies), np.array([end_heights] * len(ends))
    found = obstacles.touches(start, start_height, spots(ends), heights)
    touches: list[list[Touch]] = [[] for _ in goals]
    for line, thing, first, last in zip(*(column.tolist() for column in found), strict=True):
        touches[line].append(Touch(obstacles.things[thing], first, last))
    return tuple(Line(*goal, tuple(met)) for goal, met in zip(goals, touches, strict=True))
