"""What lies on the table but may change: doors, zones, markers, exits and their labels."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from wartime_sim.draw import fonts, strokes
from wartime_sim.draw.icons import add_icon
from wartime_sim.draw.keeping import kept
from wartime_sim.draw.outlines import bounds, edges, middle, spine
from wartime_sim.draw.palette import (
    DIM,
    EMBLEM,
    GLOW,
    GOLD,
    GOLD_DARK,
    IRON,
    OUTLINE,
    PANEL,
    SIDES,
    STEEL,
    TEXT,
    TIMBER,
    WHITE,
    WINDOW,
    Rgb,
    darker,
    lighter,
)
from wartime_sim.draw.sketch import Sketch, box, disc, stamp
from wartime_sim.draw.view import Pixel, View
from wartime_sim.model.measures import Outline, Point, bearing, between, heading
from wartime_sim.model.scenario import Colour, Edge
from wartime_sim.model.terrain import Terrain

_HEXAGON = "M0-45L39-22.5V22.5L0 45-39 22.5V-22.5Z"
_HATCH_PX = 12
_GLASS = (150, 205, 235)


class _Style(NamedTuple):
    """How an area is marked out."""

    tint: Rgb
    alpha: int
    lines: tuple[tuple[Rgb, float], ...]  # colours and widths, the lowest first
    dash: float
    hatched: bool = False


@kept(2)
def plate(text: str, px: int, colour: Rgb = TEXT, background: Rgb | None = None) -> pygame.Surface:
    """A label on a plate, which is dark unless a background is given."""
    words = fonts.text(text, px, colour, "bold")
    width, height = words.width + round(px * 1.2), words.height + round(px * 0.45)
    sketch = Sketch((width, height), 1)
    corner = px * 0.4
    core = box(corner - width / 2, corner - height / 2, width - 2 * corner, height - 2 * corner)
    sketch.stroke(core, background or WINDOW, 2 * corner)
    sketch.fill(core, background or WINDOW)
    picture = sketch.render()
    stamp(picture, words, (width / 2, height / 2))
    return picture


def badge_px(view: View) -> int:
    """How large the badge of a zone or a marker is."""
    return min(52, max(20, round(view.scale * 3.2)))


def draw_zone(surface: pygame.Surface, view: View, polygon: Outline, holder: Colour | None) -> None:
    rim, centre = SIDES[holder][:2] if holder else (GOLD, GOLD_DARK)
    lines = (darker(rim, 0.7), 3.6), (lighter(rim), 2.2)
    _area(surface, view, polygon, _Style(rim, 44 if holder else 20, lines, dash=8))
    _badge(surface, view, middle(polygon), _HEXAGON, "flag", rim, centre)


def draw_goal(surface: pygame.Surface, view: View, polygon: Outline) -> None:
    """Where an objective is to be brought. Holding it scores nothing."""
    _area(surface, view, polygon, _Style(GLOW, 26, ((darker(GLOW, 0.7), 3), (GLOW, 1.4)), dash=0))
    _badge(surface, view, middle(polygon), disc(0, 0, 42), "objective", GLOW, darker(GLOW, 0.75))


def draw_marker(surface: pygame.Surface, view: View, at: Point, used: bool) -> None:
    look = ("check", DIM, PANEL) if used else ("gear", GOLD, GOLD_DARK)
    _badge(surface, view, at, "M0-44L44 0 0 44-44 0Z", *look)


def draw_deployment(surface: pygame.Surface, view: View, polygon: Outline, colour: Colour) -> None:
    side = SIDES[colour]
    dash = {"broken": 11, "dotted": 3}.get(side.pattern, 0)
    lines = ((side.rim, 6), (side.centre, 2)) if side.pattern == "double" else ((side.rim, 2.6),)
    _area(surface, view, polygon, _Style(side.rim, 34, lines, dash, hatched=True))


def draw_exit(
    surface: pygame.Surface, view: View, size_cm: Point, edge: Edge, colour: Colour
) -> None:
    """Chevrons that point off the edge by which a side may leave."""
    (left, top), (right, bottom) = view.origin, view.to_screen(size_cm)
    start, end, outwards = {
        "left": ((left, top), (left, bottom), 180),
        "right": ((right, top), (right, bottom), 0),
        "top": ((left, top), (right, top), 270),
        "bottom": ((left, bottom), (right, bottom), 90),
    }[edge]
    strokes.line(surface, SIDES[colour].rim, [heading(at, outwards, -2) for at in (start, end)], 4)
    count = max(1, round(math.dist(start, end) / 56))
    chevron, visible = _chevron(colour, outwards), surface.get_clip().inflate(60, 60)
    for each in range(count):
        at = between(start, end, (each + 0.5) / count)
        if visible.collidepoint(at):
            stamp(surface, chevron, heading(at, outwards, -14))


def draw_doors(surface: pygame.Surface, view: View, terrain: Sequence[Terrain]) -> None:
    for piece in terrain:
        if piece.door or piece.look == "door":
            _door(surface, view, piece)


def draw_window(surface: pygame.Surface, view: View, window: Terrain) -> None:
    start, end, thickness_cm = spine(window.polygon)
    ends, thickness = (view.to_screen(start), view.to_screen(end)), thickness_cm * view.scale
    strokes.line(surface, OUTLINE, ends, max(4.0, thickness) + 2.5)
    strokes.line(surface, _GLASS, ends, max(4.0, thickness))


def _door(surface: pygame.Surface, view: View, door: Terrain) -> None:
    start, end, thickness_cm = spine(door.polygon)
    hinge, latch = view.to_screen(start), view.to_screen(end)
    width, degrees = math.dist(hinge, latch), bearing(hinge, latch)
    if not surface.get_clip().inflate(3 * width + 20, 3 * width + 20).collidepoint(hinge):
        return
    thickness = max(4.0, thickness_cm * view.scale)
    if door.open:
        # Two thin leaves folded back, so that the doorway is plainly clear.
        for post, turn in ((hinge, degrees + 105), (latch, degrees + 75)):
            _board(surface, post, heading(post, turn, width / 2), max(3, thickness * 0.4), TIMBER)
        return
    _board(surface, hinge, latch, thickness, TIMBER)
    for share in (0.2, 0.8):
        at = between(hinge, latch, share)
        band = [heading(at, degrees + turn, thickness / 2) for turn in (90, -90)]
        strokes.line(surface, darker(IRON, 0.5), band, max(1, thickness / 6))
    if door.barred:
        ends = between(hinge, latch, -0.12), between(hinge, latch, 1.12)
        _board(surface, *ends, max(2.5, thickness * 0.4), STEEL)
    if door.locked:
        stamp(surface, _padlock(round(badge_px(view) * 0.6)), between(hinge, latch, 0.5))


def _board(surface: pygame.Surface, a: Pixel, b: Pixel, thickness: float, colour: Rgb) -> None:
    across = bearing(a, b) + 90
    sides = (a, 0.5), (b, 0.5), (b, -0.5), (a, -0.5)
    corners = [heading(end, across, thickness * way) for end, way in sides]
    strokes.polygon(surface, colour, corners)
    strokes.line(surface, darker(colour, 0.75), corners, 1.2, closed=True)


@lru_cache(maxsize=16)
def _padlock(px: int) -> pygame.Surface:
    sketch = Sketch((px, px), px / 100, ink=8)
    sketch.rod("M-18 0V-16a18 18 0 0 1 36 0V0", EMBLEM, 11)
    sketch.shape(box(-32, -6, 64, 46), GOLD)
    sketch.fill(disc(0, 16, 9), OUTLINE)
    return sketch.render()


@lru_cache(maxsize=16)
def _chevron(colour: Colour, degrees: int) -> pygame.Surface:
    sketch = Sketch((24, 24), 1, ink=1)
    with sketch.placed(turn=degrees):
        sketch.rod("M-3-7L4 0-3 7", SIDES[colour].rim, 3.5)
    return sketch.render()


def _badge(
    surface: pygame.Surface, view: View, at: Point, outline: str, name: str, rim: Rgb, centre: Rgb
) -> None:
    px, pixel = badge_px(view), view.to_screen(at)
    if surface.get_clip().inflate(px, px).collidepoint(pixel):
        stamp(surface, _badge_sprite(outline, name, px, rim, centre), pixel)


@lru_cache(maxsize=64)
def _badge_sprite(outline: str, name: str, px: int, rim: Rgb, centre: Rgb) -> pygame.Surface:
    sketch = Sketch((px, px), px / 100, ink=5)
    sketch.shape(outline, rim)
    with sketch.placed(scale=0.82):
        sketch.fill(outline, centre)
    add_icon(sketch, name, 42, rim)
    return sketch.render()


def _area(surface: pygame.Surface, view: View, polygon: Outline, style: _Style) -> None:
    corners, clip = tuple(map(view.to_screen, polygon)), surface.get_clip()
    left, top, right, bottom = bounds(corners)
    if area := pygame.Rect(left, top, right - left, bottom - top).inflate(12, 12).clip(clip):
        surface.blit(_area_layer(corners, area.topleft, area.size, style), area)


@kept(8)
def _area_layer(
    corners: tuple[Pixel, ...], corner: Pixel, size: Pixel, style: _Style
) -> pygame.Surface:
    """The visible part of a tinted and outlined polygon."""
    area = pygame.Rect(corner, size)
    points = [(x - area.x, y - area.y) for x, y in corners]
    layer, faint = pygame.Surface(area.size, pygame.SRCALPHA), (*style.tint, style.alpha)
    # The band along an edge that cropping makes must fall outside the layer.
    inside = strokes.cropped(points, layer.get_rect().inflate(4 * _HATCH_PX, 4 * _HATCH_PX))
    if len(inside) < 3:
        return layer
    pygame.draw.polygon(layer, (*WHITE, 255) if style.hatched else faint, inside)
    if style.hatched:
        paint = pygame.Surface(area.size, pygame.SRCALPHA)
        paint.fill(faint)
        for a, b in edges(tuple(inside)):
            pygame.draw.line(paint, (*style.tint, 150), a, b, 2 * _HATCH_PX)
        first = round(sum(points[0])) % _HATCH_PX - _HATCH_PX  # the same whatever part is visible
        for x in range(first, area.width + area.height + _HATCH_PX, _HATCH_PX):
            pygame.draw.line(paint, faint, (x, 0), (x - area.height, area.height), _HATCH_PX // 2)
        layer.blit(paint, special_flags=pygame.BLEND_RGBA_MULT)
    for colour, width in style.lines:
        strokes.line(layer, colour, points, width, dash=style.dash, closed=True)
    return layer
