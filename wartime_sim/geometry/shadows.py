"""The ground that is hidden from an eye, heights included."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from wartime_sim.geometry.board import Board, Body
from wartime_sim.geometry.lines import trace
from wartime_sim.model.measures import Point, heading
from wartime_sim.model.terrain import Terrain

_RAY_DEGREES = 1.0


def shadow(
    shape: shapely.Polygon, eye: Point, near: float, far: float, reach: float
) -> shapely.Geometry:
    """A shape swept away from the eye, from `near` to `far` times its distance, up to `reach`."""
    ring = shapely.get_coordinates(shape.exterior) - eye
    # An edge can pass so close to the eye that its shadow needs a long throw to clear `reach`.
    far = min(far, reach / max(0.01, shape.exterior.distance(shapely.Point(eye))) + near)
    a, b = ring[:-1], ring[1:]
    wide = np.abs(a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]) > 1e-7
    quads = np.stack([a * near, b * near, b * far, a * far], axis=1)[wide] + eye
    parts = [shapely.Polygon(ring * near + eye), *np.asarray(shapely.polygons(quads))]
    return shapely.union_all(shapely.make_valid(np.array(parts, dtype=object)), grid_size=1e-4)


def sector(apex: Point, facing: float, arc: float, radius: float) -> shapely.Polygon:
    angles = np.linspace(facing - arc / 2, facing + arc / 2, math.ceil(arc / 2) + 1).tolist()
    rim = [heading(apex, angle, radius) for angle in angles]
    return shapely.Polygon(rim[:-1] if arc >= 360 else [apex, *rim])


def seen_ground(
    board: Board,
    eye: Point,
    eye_height: float,
    field: shapely.Geometry,
    head: float,
    bodies: Sequence[Body],
    klik: float,
) -> shapely.Geometry:
    """The part of `field` where a point `head` K above the surface is in sight."""
    reach = float(shapely.hausdorff_distance(shapely.Point(eye), field)) + 1
    pieces = [piece for piece in board.pieces if board.outline(piece).intersects(field)]
    blockers = [
        (board.outline(piece), piece.bottom_k, piece.height_k)
        for piece in pieces
        if piece.opaque and piece.see_depth_k is None
    ]
    blockers += [
        (shapely.Point(body.at).buffer(body.radius, 4), body.feet, body.feet + body.height)
        for body in bodies
        if math.dist(body.at, eye) < reach
    ]
    woods = [piece for piece in pieces if piece.opaque and piece.see_depth_k is not None]
    seen = []
    left = field
    for level in sorted({0.0, *(piece.height_k for piece in pieces if piece.standable)})[::-1]:
        tops = [board.outline(p) for p in pieces if p.standable and p.height_k == level]
        ground = shapely.intersection(left, shapely.union_all(tops)) if level else left
        left = shapely.difference(left, ground)
        if shapely.is_empty(ground):
            continue
        view = shapely.convex_hull(shapely.union(ground, shapely.Point(eye)))
        hidden = [
            shadow(shape, eye, *throw, reach)
            for shape, bottom, top in blockers
            if (throw := _throw(eye_height, level + head, bottom, top)) and shape.intersects(view)
        ]
        hidden += _beyond_depth(board, eye, eye_height, level + head, woods, reach, klik)
        seen.append(shapely.difference(ground, shapely.union_all(hidden, grid_size=1e-4)))
    return shapely.union_all(seen)


def _throw(eye: float, head: float, bottom: float, top: float) -> tuple[float, float] | None:
    """How many times further than a prism a head must be, at least and at most, to be hidden."""
    if head == eye:
        return (1, math.inf) if bottom <= eye <= top else None
    low, high = sorted(((bottom - eye) / (head - eye), (top - eye) / (head - eye)))
    if high <= 0 or low >= 1:
        return None
    return 1 / min(1.0, high), 1 / low if low > 0 else math.inf


def _beyond_depth(
    board: Board,
    eye: Point,
    eye_height: float,
    head: float,
    woods: Sequence[Terrain],
    reach: float,
    klik: float,
) -> list[shapely.Geometry]:
    """What lies deeper in or behind woods than sight carries, found ray by ray."""
    if not woods:
        return []
    angles = np.arange(0, 360, _RAY_DEGREES).tolist()
    ends = [heading(eye, angle, reach) for angle in angles]
    rim = []
    for angle, line in zip(angles, trace(board, eye, eye_height, ends, [head]), strict=True):
        depth, left = reach, 1.0
        for piece, start, end in line.touches:
            if isinstance(piece, Terrain) and piece.opaque and piece.see_depth_k is not None:
                carries = piece.see_depth_k * klik
                if end - start >= left * carries:
                    depth = start + left * carries
                    break
                left -= (end - start) / carries
        rim.append(heading(eye, angle, max(0.01, depth)))
    return [shapely.Point(eye).buffer(2 * reach).difference(shapely.Polygon(rim))]
