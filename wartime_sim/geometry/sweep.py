"""Sliding a base in a straight line until it makes contact."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import pymunk

from wartime_sim.geometry.board import Board, Body
from wartime_sim.model.measures import Point, between, snap
from wartime_sim.model.terrain import Terrain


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
    anchor = pymunk.Body(body_type=pymunk.Body.STATIC)
    shapes: list[pymunk.Shape] = [pymunk.Circle(anchor, body.radius, body.at) for body in bodies]
    if stops:
        edges = _edges_near(board, start, end, radius, stops)
        shapes += [pymunk.Segment(anchor, a, b, 0) for a, b in edges]
    hits = []
    for shape in shapes:
        shape.cache_bb()
        if hit := shape.segment_query(start, end, radius):
            hits.append(hit)
    way = (pymunk.Vec2d(*end) - start).normalized()
    # A base that starts in contact is reported even when it is leaving.
    shares = [hit.alpha for hit in hits if hit.alpha > 0 or hit.normal.dot(way) < -1e-6]
    return snap(between(start, end, min(shares, default=1.0)))


def _edges_near(
    board: Board, start: Point, end: Point, radius: float, stops: Callable[[Terrain], bool]
) -> Iterator[tuple[Point, Point]]:
    """Loose edges, since pymunk takes no concave shapes."""
    left, top = (min(ends) - radius for ends in zip(start, end, strict=True))
    right, bottom = (max(ends) + radius for ends in zip(start, end, strict=True))
    for piece in (board.pieces[index] for index in board.round_about((start, end), radius)):
        if (piece.solid or piece.standable) and stops(piece):
            for a, b in zip(piece.polygon, piece.polygon[1:] + piece.polygon[:1], strict=True):
                beside = a[0] < left > b[0] or a[0] > right < b[0]
                if a != b and not (beside or a[1] < top > b[1] or a[1] > bottom < b[1]):
                    yield a, b
