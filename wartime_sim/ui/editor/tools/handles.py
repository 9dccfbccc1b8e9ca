"""The grips on a selection: its corners, and knobs that turn and resize it."""

import math
from itertools import pairwise
from typing import Literal, NamedTuple

from pygame import FRect

from wartime_sim.draw.palette import GOLD, OUTLINE, TEXT, WINDOW
from wartime_sim.editor import picking, transforms
from wartime_sim.editor.document import Document
from wartime_sim.editor.shapes import SHAPED, form_of, shape_of
from wartime_sim.editor.tree import UNITS
from wartime_sim.model.measures import Point, between, centroid, heading
from wartime_sim.ui.camera import Camera
from wartime_sim.ui.canvas import Canvas

_AWAY_PX, _SHORTEST_EDGE_PX = 22, 36


class Handle(NamedTuple):
    kind: Literal["corner", "edge", "turn", "resize"]
    at: Point
    number: int = 0  # of the corner, or of the one before the edge
    pivot: Point = (0, 0)


def handles(doc: Document, camera: Camera) -> list[Handle]:
    return [*_corners(doc, camera.view.scale), *_knobs(doc, camera)]


def _corners(doc: Document, scale: float) -> list[Handle]:
    lintels = picking.lintels_over(doc.tree, doc.selection)
    things = [each for each in doc.selection if each not in lintels]
    if len(things) != 1 or things[0] != doc.selection[0]:
        return []
    points = transforms.vertices(doc.tree, things[0])
    ring = [*points, *points[: transforms.is_closed(doc.tree, things[0])]]
    return [Handle("corner", at, n) for n, at in enumerate(points)] + [
        Handle("edge", between(a, b, 0.5), n)
        for n, (a, b) in enumerate(pairwise(ring))
        if math.dist(a, b) * scale > _SHORTEST_EDGE_PX
    ]


def _knobs(doc: Document, camera: Camera) -> list[Handle]:
    tree, things, view = doc.tree, doc.selection, camera.view
    box, away = picking.bounds(tree, things), _AWAY_PX / view.scale
    if box is None:
        return []

    def in_view(at: Point) -> Point:
        spot = FRect(view.to_screen(at), (0, 0)).clamp(camera.viewport.inflate(20, 20))
        return view.to_table(spot.topleft)

    (_, top), (right, bottom) = box
    pivot, first = between(*box, 0.5), things[0]
    if len(things) == 1 and first.section in UNITS and (members := doc.view.members(first)):
        bases = picking.discs(tree, first)
        pivot = centroid([at for at, _ in bases])
        far = max(math.dist(pivot, at) + radius for at, radius in bases) + away
        return [Handle("turn", in_view(heading(pivot, members[0].facing, far)), pivot=pivot)]
    if len(things) == 1 and (
        first.section not in SHAPED or form_of(shape_of(tree, first)) == "circle"
    ):
        return []
    return [
        Handle("turn", in_view((pivot[0], top - away)), pivot=pivot),
        Handle("resize", in_view((right + away * 0.8, bottom + away * 0.8)), pivot=pivot),
    ]


def draw_handle(canvas: Canvas, camera: Camera, handle: Handle, lit: bool) -> None:
    at = canvas.spot(camera.view.to_screen(handle.at))
    size = {"corner": 11, "edge": 8}.get(handle.kind, 21) + 3 * lit
    rect = FRect(0, 0, size, size).move_to(center=at)
    if handle.kind == "corner":
        canvas.box(rect, GOLD if lit else TEXT, OUTLINE, 2)
    else:
        canvas.box(rect, GOLD if lit else WINDOW, GOLD, size / 2)
    if handle.kind in ("turn", "resize"):
        canvas.icon(handle.kind, at, 13, WINDOW if lit else GOLD)
