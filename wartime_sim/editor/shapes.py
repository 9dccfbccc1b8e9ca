"""The shape of a piece of terrain, a zone or a deployment zone, as a tree holds it."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

from wartime_sim.editor.tree import (
    Entry,
    Thing,
    Tree,
    entry_of,
    number_of,
    point_of,
    points_of,
    put,
    updated,
    written,
)
from wartime_sim.model import shapes
from wartime_sim.model.measures import Outline, Point
from wartime_sim.storage import catalogues
from wartime_sim.storage.shape_keys import SHAPE_KEYS

Shape = dict[str, Any]

SHAPED = ("terrain", "zones", "sides")
SMALLEST_CM = 0.05


def polygon(points: Sequence[Point], smooth: bool = False) -> Shape:
    return updated({"polygon": [written(each) for each in points]}, {"smooth": smooth or None})


def rectangle(corner: Point, opposite: Point) -> Shape:
    return {"rectangle": [written(each) for each in shapes.rectangle(corner, opposite)[::2]]}


def circle(centre: Point, radius: float) -> Shape:
    return {"circle": written(centre), "radius_cm": max(SMALLEST_CM, round(radius, 3))}


def line(points: Sequence[Point], width_cm: float | None = None, smooth: bool = False) -> Shape:
    keys = {"width_cm": width_cm, "smooth": smooth or None}
    return updated({"line": [written(each) for each in points]}, keys)


@cache
def kinds() -> dict[str, Entry]:
    return catalogues.combined(()).kinds


def setting(piece: Entry, key: str, default: Any = None) -> Any:
    """A piece's own value, or else its preset's."""
    return piece.get(key, kinds().get(str(piece.get("kind")), {}).get(key, default))


def shape_of(tree: Tree, thing: Thing) -> Shape:
    """The table that holds its shape keys, perhaps among others."""
    if thing.section not in SHAPED:
        return {}
    entry = entry_of(tree, thing)
    found = entry.get("deploy") if thing.section == "sides" else entry
    if isinstance(found, list):
        return {"polygon": found}
    return found if isinstance(found, dict) else {}


def with_shape(tree: Tree, thing: Thing, shape: Shape) -> Tree:
    return put(tree, (*thing, "deploy") if thing.section == "sides" else thing, shape)


def unshaped(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if key not in SHAPE_KEYS}


def form_of(shape: Shape) -> str | None:
    return next(
        (each for each in ("polygon", "rectangle", "circle", "line") if each in shape), None
    )


def corners(shape: Shape) -> list[Point]:
    """The points that it is written with. A rectangle has four, and a circle one on its rim."""
    form = form_of(shape)
    if form == "circle":
        at = point_of(shape[form])
        return [(at[0] + number_of(shape.get("radius_cm"), 1), at[1])] if at else []
    points = points_of(shape.get(form or ""))
    return list(shapes.rectangle(*points)) if form == "rectangle" and len(points) == 2 else points


def outline_of(shape: Shape, width_cm: float = 1) -> Outline:
    """As the reader makes it, though it be unsound."""
    form, points = form_of(shape), corners(shape)
    if form == "circle" and (at := point_of(shape[form])):
        return shapes.circle(at, math.dist(at, points[0]))
    closed = form != "line"
    found = shapes.distinct(points, closed=closed)
    if shape.get("smooth") is True and len(found) > 1:
        found = shapes.distinct(shapes.rounded(found, closed=closed), closed=closed)
    if closed or len(found) < 2:
        return found
    return shapes.band(found, number_of(setting(shape, "width_cm"), width_cm))


def nearest_on(a: Point, b: Point, point: Point) -> float:
    """How far from a to b, as a share of the way, is nearest the point."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    return min(1.0, max(0.0, along))


def box_of(points: Sequence[Point]) -> tuple[Point, Point]:
    xs, ys = zip(*points, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))
