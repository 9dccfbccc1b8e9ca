"""Tinting the table: what a miniature sees, and how far it can go."""

from functools import lru_cache

import pygame

from wartime_sim.draw import strokes
from wartime_sim.draw.palette import GOLD, GOOD, OUTLINE, Rgb, lighter, mix
from wartime_sim.draw.view import Pixel, View
from wartime_sim.geometry.regions import Patch
from wartime_sim.model.measures import Outline

_WARM, _COOL, _HATCH = (255, 240, 170, 34), (8, 18, 34, 74), (6, 12, 20, 140)
_Rgba = tuple[int, int, int, int]


def _pixels(view: View, ring: Outline) -> list[Pixel]:
    return [view.to_screen(point) for point in ring]


def _fill(
    layer: pygame.Surface, view: View, patches: list[Patch], ink: _Rgba, paper: _Rgba
) -> None:
    """Widest first, so that a patch inside another's hole survives."""
    bounds = layer.get_rect().inflate(4, 4)
    for patch in sorted(patches, key=lambda each: min(each[0])):
        for index, ring in enumerate(patch):
            if len(points := strokes.cropped(_pixels(view, ring), bounds)) > 2:
                pygame.draw.polygon(layer, paper if index else ink, points)


def _outline(
    surface: pygame.Surface, view: View, patches: list[Patch], colour: Rgb, width: float
) -> None:
    for patch in patches:
        for ring in patch:
            strokes.line(surface, colour, _pixels(view, ring), width)


@lru_cache(maxsize=2)
def _hatching(size: tuple[int, int]) -> pygame.Surface:
    layer = pygame.Surface(size, pygame.SRCALPHA)
    layer.fill(_COOL)
    for x in range(0, sum(size), 7):
        pygame.draw.line(layer, _HATCH, (x, 0), (x - size[1], size[1]), 2)
    return layer


def shade_view(surface: pygame.Surface, view: View, field: list[Patch], seen: list[Patch]) -> None:
    """Warm where it sees, hatched where its view is blocked, and cool outside its arc."""
    clear, whole = (0, 0, 0, 0), (255, 255, 255, 255)
    hidden = pygame.Surface(surface.size, pygame.SRCALPHA)
    _fill(hidden, view, field, whole, clear)
    _fill(hidden, view, seen, clear, whole)
    hidden.blit(_hatching(surface.size), special_flags=pygame.BLEND_RGBA_MULT)
    tint = pygame.Surface(surface.size, pygame.SRCALPHA)
    tint.fill(_COOL)
    _fill(tint, view, field, clear, _COOL)
    _fill(tint, view, seen, _WARM, clear)
    surface.blits([(hidden, (0, 0)), (tint, (0, 0))])
    _outline(surface, view, seen, mix(lighter(GOLD, 0.5), OUTLINE, 0.25), 1)


def shade_reach(surface: pygame.Surface, view: View, reach: list[Patch], *, filled: bool) -> None:
    """Its outer edge: the holes are bases and walls, which speak for themselves.

    On a grid it is `filled` too, so that each square within reach stands out.
    """
    if filled and reach:
        tint = pygame.Surface(surface.size, pygame.SRCALPHA)
        _fill(tint, view, reach, (*GOOD, 52), (0, 0, 0, 0))
        surface.blit(tint)
    edges = [patch[:1] for patch in reach]
    _outline(surface, view, edges, mix(GOOD, OUTLINE, 0.75), 3.4)
    _outline(surface, view, edges, lighter(GOOD, 0.2), 1.6)


def draw_grid(
    surface: pygame.Surface, view: View, size_cm: tuple[float, float], klik: float
) -> None:
    if klik * view.scale < 6:
        return
    lines = pygame.Surface(surface.size, pygame.SRCALPHA)
    for axis in (0, 1):
        for index in range(int(size_cm[axis] / klik) + 1):
            at = round(view.origin[axis] + index * klik * view.scale)
            place = (0, at, surface.width, 1) if axis else (at, 0, 1, surface.height)
            if 0 <= at < surface.size[axis]:
                lines.fill((255, 255, 255, 44 if index % 5 else 96), place)
    surface.blit(lines)
