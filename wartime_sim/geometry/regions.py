"""Stretches of table where the centre of a base may be."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely

from wartime_sim.geometry.arrays import cross
from wartime_sim.geometry.board import Board
from wartime_sim.geometry.discs import polygon_of
from wartime_sim.geometry.footprints import SEAL_CM, shapes_of
from wartime_sim.model.measures import Outline, Point, snap
from wartime_sim.model.terrain import Terrain

Region = shapely.Geometry
Box = tuple[float, float, float, float]  # left, top, right and bottom
# An outer ring followed by its holes.
Patch = tuple[Outline, ...]

# Curves are polygons, drawn this much wide so that no chord cuts into the true curve.
_CORNER_ROOM = 1.046
_CIRCLE_ROOM = 1 / math.cos(math.pi / 24)
SPARE_CM = 0.005


def table_region(size: Point, radius: float) -> Region:
    return shapely.box(radius, radius, size[0] - radius, size[1] - radius)


def clipped(region: Region, box: Box) -> Region:
    return common(region, shapely.box(*box))


def zone_region(outline: Outline, radius: float) -> Region:
    return polygon_of(outline).buffer(-radius * _CORNER_ROOM - SPARE_CM, quad_segs=4)


def merged(pieces: Sequence[Terrain]) -> Region:
    return shapely.union_all(shapes_of([piece.polygon for piece in pieces]))


@lru_cache(maxsize=64)
def around(pieces: tuple[Terrain, ...], radius: float) -> Region:
    """Where a base of that radius would overlap any of the pieces."""
    return shapely.buffer(merged(pieces), radius * _CORNER_ROOM + SPARE_CM, quad_segs=4)


@lru_cache(maxsize=1024)  # each member of a squad asks for the same ones
def circle(centre: Point, radius: float) -> Region:
    return shapely.Point(centre).buffer(radius * _CIRCLE_ROOM + SPARE_CM, quad_segs=6)


def tiles(centres: Sequence[Point], side: float) -> Region:
    """Squares of one size, merged."""
    x, y = np.array(centres).T
    half = side / 2 + SPARE_CM
    return shapely.simplify(
        shapely.union_all(shapely.box(x - half, y - half, x + half, y + half)), SPARE_CM
    )


@lru_cache(maxsize=1024)
def screened_circle(centre: Point, radius: float, by: tuple[Terrain, ...]) -> Region:
    """A circle less what the pieces hide from its centre."""
    hidden: list[Region] = []
    for piece in by:
        ring = np.array([*piece.polygon, piece.polygon[0]]) - centre
        edges = np.stack([ring[:-1], ring[1:]], axis=1)
        away = shapely.distance(shapely.linestrings(edges), shapely.Point(0, 0))
        # An edge can pass so close that its shadow needs a long throw to clear the circle.
        throw = 1 + 2 * radius / max(0.01, away.min())
        edges = edges[(away < 1.1 * radius) & (np.abs(cross(ring[:-1], ring[1:])) > 1e-7)]
        shadows = np.concatenate([edges, edges * throw], axis=1)
        hidden += list(shapely.convex_hull(shapely.multipoints(shadows + centre)))
    sealed = shapely.buffer(hidden, SEAL_CM, join_style="mitre")
    return without(circle(centre, radius), list(sealed))


def without(region: Region, parts: Sequence[Region]) -> Region:
    taken = shapely.union_all(parts) if len(parts) != 1 else parts[0]
    return region if shapely.is_empty(taken) else shapely.difference(region, taken)


def common(a: Region, b: Region) -> Region:
    return shapely.intersection(a, b)


def nearest(region: Region, point: Point) -> Point | None:
    if shapely.is_empty(region):
        return None
    return snap(shapely.shortest_line(shapely.Point(point), region).coords[1])


def polygons(region: Region) -> list[shapely.Polygon]:
    parts = shapely.get_parts(region)
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def part_at(region: Region, point: Point) -> Region:
    """The connected part that holds the point, or lies nearest to it."""
    spot = shapely.Point(point)
    return min(polygons(region), key=spot.distance, default=shapely.Polygon())


def patches(region: Region) -> list[Patch]:
    return [
        tuple(
            tuple((x, y) for x, y in np.asarray(ring.coords).tolist())
            for ring in (part.exterior, *part.interiors)
        )
        for part in polygons(region)
    ]


def distance(region: Region, point: Point) -> float:
    spot = shapely.Point(point)
    return math.inf if shapely.is_empty(region) else float(shapely.distance(region, spot))


def crosses(path: Outline, region: Region) -> bool:
    return bool(shapely.intersects(region, shapely.LineString(path)))


def rim(board: Board, piece: Terrain, offset: float, near: Point, spacing: float) -> list[Point]:
    """Points all round a piece, that far outside its edge, or inside if negative."""
    line = board.outline(piece).buffer(offset, quad_segs=16).boundary
    if line.is_empty:
        return []
    along = np.append(np.arange(0, line.length, spacing), line.project(shapely.Point(near)))
    points = shapely.get_coordinates(shapely.line_interpolate_point(line, along))
    return [snap(point) for point in points.tolist()]


@lru_cache(maxsize=64)
def uncovered(pieces: tuple[Terrain, ...], decks: tuple[Terrain, ...] = ()) -> Region:
    """The pieces' own ground, with a hair to spare, less where a higher deck lies over it."""
    parts = [
        without(
            merged([piece for piece in pieces if piece.height_k == height]),
            [merged([deck for deck in decks if deck.height_k > height])],
        )
        for height in sorted({piece.height_k for piece in pieces})
    ]
    return shapely.union_all(parts).buffer(SPARE_CM, join_style="mitre")
