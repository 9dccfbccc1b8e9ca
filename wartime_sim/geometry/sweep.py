"""Sliding a base in a straight line until it makes contact."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache

import pymunk

from wartime_sim.geometry.board import Board, Body
from wartime_sim.model.measures import Point, between, snap
from wartime_sim.model.terrain import Terrain


class _Edges:
    """Terrain as loose edges, since pymunk takes no concave shapes."""

    def __init__(self, board: Board) -> None:
        self.space = pymunk.Space()
        self.piece_of: dict[pymunk.Shape, Terrain] = {}
        for piece in board.pieces:
            if piece.solid or piece.standable:
                for a, b in zip(piece.polygon, piece.polygon[1:] + piece.polygon[:1], strict=True):
                    if a != b:
                        self.piece_of[pymunk.Segment(self.space.static_body, a, b, 0)] = piece
        self.space.add(*self.piece_of)


_edges_of = lru_cache(maxsize=16)(_Edges)


@lru_cache(maxsize=1024)  # a charge is tried with each weapon, and in many plans
def run_at(board: Board, start: Point, radius: float, target: Body) -> Point:
    """Where a base that makes straight for another touches it."""
    return sweep(board, start, target.at, radius, [target])


def sweep(
    board: Board,
    start: Point,
    end: Point,
    radius: float,
    bodies: Iterable[Body] = (),
    stops: Callable[[Terrain], bool] | None = None,
) -> Point:
    """Where the base first touches one of `bodies` or terrain that `stops` it, or else `end`."""
    if math.dist(start, end) == 0:
        return start
    hits = []
    if stops:
        edges = _edges_of(board)
        found = edges.space.segment_query(start, end, radius, pymunk.ShapeFilter())
        hits = [hit for hit in found if hit.shape and stops(edges.piece_of[hit.shape])]
    anchor = pymunk.Body(body_type=pymunk.Body.STATIC)
    for body in bodies:
        circle = pymunk.Circle(anchor, body.radius, body.at)
        circle.cache_bb()
        if hit := circle.segment_query(start, end, radius):
            hits.append(hit)
    way = (pymunk.Vec2d(*end) - start).normalized()
    # A base that starts in contact is reported even when it is leaving.
    shares = [hit.alpha for hit in hits if hit.alpha > 0 or hit.normal.dot(way) < -1e-6]
    return snap(between(start, end, min(shares, default=1.0)))
