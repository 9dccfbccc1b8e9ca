"""Tinting the table: what a miniature sees, and how far it can go.

All of it keeps to the surface's clip, and lines up with what was painted beside it.
"""

from collections.abc import Iterator
from functools import lru_cache

import pygame

from wartime_sim.draw import strokes
from wartime_sim.draw.outlines import bounds
from wartime_sim.draw.palette import GOLD, GOOD, OUTLINE, Rgb, lighter, mix
from wartime_sim.draw.view import Pixel, View
from wartime_sim.geometry.regions import Patch
from wartime_sim.model.measures import Outline

_WARM, _COOL, _HATCH = (255, 240, 170, 34), (8, 18, 34, 74), (6, 12, 20, 140)
_CLEAR, _WHOLE = (0, 0, 0, 0), (255, 255, 255, 255)
_HATCH_PX, _TILE_PX = 7, 252  # the one divides the other
_LEGS = 60  # of an outline, in one step
_Rgba = tuple[int, int, int, int]


def _pixels(view: View, ring: Outline) -> list[Pixel]:
    (left, top), scale = view.origin, view.scale
    return [(left + x * scale, top + y * scale) for x, y in ring]


def _within(view: View, area: pygame.Rect) -> View:
    return View((view.origin[0] - area.x, view.origin[1] - area.y), view.scale)


def _shapes(view: View, patches: list[Patch], area: pygame.Rect) -> list[tuple[list[Pixel], bool]]:
    """Each ring as it lies on a layer over that area, and whether it is a hole.

    The widest come first, so that a patch inside another's hole survives.
    """
    view, room = _within(view, area), pygame.Rect((0, 0), area.size).inflate(4, 4)
    return [
        (points, index > 0)
        for patch in sorted(patches, key=lambda each: min(each[0]))
        for index, ring in enumerate(patch)
        if len(points := strokes.cropped(_pixels(view, ring), room)) > 2
    ]


def _fill(
    layer: pygame.Surface, shapes: list[tuple[list[Pixel], bool]], ink: _Rgba, paper: _Rgba
) -> Iterator[None]:
    for points, hole in shapes:
        pygame.draw.polygon(layer, paper if hole else ink, points)
        yield


def _outline(
    surface: pygame.Surface, view: View, patches: list[Patch], colour: Rgb, width: float
) -> Iterator[None]:
    for patch in patches:
        for ring in patch:
            for first in range(0, len(ring) - 1, _LEGS):
                strokes.line(surface, colour, _pixels(view, ring[first : first + _LEGS + 1]), width)
                yield


@lru_cache(maxsize=1)
def _hatching() -> pygame.Surface:
    tile = pygame.Surface((_TILE_PX, _TILE_PX), pygame.SRCALPHA)
    tile.fill(_COOL)
    for x in range(-_HATCH_PX, 2 * _TILE_PX + _HATCH_PX, _HATCH_PX):
        pygame.draw.line(tile, _HATCH, (x + 9, -9), (x - _TILE_PX - 9, _TILE_PX + 9), 2)
    return tile


def shading_view(
    surface: pygame.Surface, view: View, field: list[Patch], seen: list[Patch]
) -> Iterator[None]:
    """Warm where it sees, hatched where its view is blocked, and cool outside its arc."""
    clip = surface.get_clip()
    corners = [pixel for patch in field for pixel in _pixels(view, patch[0])] or [clip.topleft]
    left, top, right, bottom = bounds(tuple(corners))
    area = pygame.Rect(left, top, right - left, bottom - top).inflate(4, 4).clip(clip)
    arc, sight = _shapes(view, field, area), _shapes(view, seen, area)
    yield
    layer = pygame.Surface(area.size, pygame.SRCALPHA)
    yield from _fill(layer, arc, _WHOLE, _CLEAR)
    yield from _fill(layer, sight, _CLEAR, _WHOLE)
    x, y = (round(each) % _HATCH_PX - _HATCH_PX for each in _within(view, area).origin)
    for row in range(y, area.height, _TILE_PX):
        for column in range(x, area.width, _TILE_PX):
            layer.blit(_hatching(), (column, row), special_flags=pygame.BLEND_RGBA_MULT)
    yield
    surface.blit(layer, area)
    yield
    layer.fill(_COOL)
    yield from _fill(layer, arc, _CLEAR, _COOL)
    yield from _fill(layer, sight, _WARM, _CLEAR)
    surface.blit(layer, area)
    yield
    for part in strokes.beyond(clip, area):
        for row in range(part.top, part.bottom, _TILE_PX):
            for column in range(part.left, part.right, _TILE_PX):
                surface.blit(
                    _shade(), (column, row), (0, 0, part.right - column, part.bottom - row)
                )
        yield
    yield from _outline(surface, view, seen, mix(lighter(GOLD, 0.5), OUTLINE, 0.25), 1)


@lru_cache(maxsize=1)
def _shade() -> pygame.Surface:
    tile = pygame.Surface((_TILE_PX, _TILE_PX), pygame.SRCALPHA)
    tile.fill(_COOL)
    return tile


def shade_view(surface: pygame.Surface, view: View, field: list[Patch], seen: list[Patch]) -> None:
    for _ in shading_view(surface, view, field, seen):
        pass


def shading_reach(
    surface: pygame.Surface, view: View, reach: list[Patch], *, filled: bool
) -> Iterator[None]:
    """Its outer edge: the holes are bases and walls, which speak for themselves.

    On a grid it is `filled` too, so that each square within reach stands out.
    """
    if filled and reach:
        area = surface.get_clip()
        tint = pygame.Surface(area.size, pygame.SRCALPHA)
        yield from _fill(tint, _shapes(view, reach, area), (*GOOD, 52), _CLEAR)
        surface.blit(tint, area)
    edges = [patch[:1] for patch in reach]
    yield from _outline(surface, view, edges, mix(GOOD, OUTLINE, 0.75), 3.4)
    yield from _outline(surface, view, edges, lighter(GOOD, 0.2), 1.6)


def draw_grid(
    surface: pygame.Surface, view: View, size_cm: tuple[float, float], klik: float
) -> None:
    if klik * view.scale < 6:
        return
    area = surface.get_clip()
    lines, view = pygame.Surface(area.size, pygame.SRCALPHA), _within(view, area)
    for axis in (0, 1):
        for index in range(int(size_cm[axis] / klik) + 1):
            at = round(view.origin[axis] + index * klik * view.scale)
            place = (0, at, area.width, 1) if axis else (at, 0, 1, area.height)
            if 0 <= at < area.size[axis]:
                lines.fill((255, 255, 255, 44 if index % 5 else 96), place)
    surface.blit(lines, area)
