"""The squares of a table that is played on a grid."""

import math
from collections.abc import Iterable

import pygame

from wartime_sim.draw.palette import EMBLEM, OUTLINE, Rgb
from wartime_sim.draw.view import View
from wartime_sim.model.grid import on_squares, squares_across
from wartime_sim.model.measures import Point

Square = tuple[int, int]  # column and row, from the table's top left corner

_FINEST_PX = 4


def draw_squares(surface: pygame.Surface, view: View, size_cm: Point, klik: float) -> None:
    """Scored lines, dark with a light lip, so that they show on any ground."""
    step = klik * view.scale
    area = pygame.Rect(view.origin, [side * view.scale for side in size_cm]).clip(
        surface.get_clip()
    )
    if step < _FINEST_PX or not area:
        return
    for axis in (0, 1):
        groove = pygame.Surface((area.width, 2) if axis else (2, area.height), pygame.SRCALPHA)
        groove.fill((*EMBLEM, 46))
        groove.fill((*OUTLINE, 105), (0, 0, area.width, 1) if axis else (0, 0, 1, area.height))
        origin = view.origin[axis]
        first, last = ((edge[axis] - origin) / step for edge in (area.topleft, area.bottomright))
        for line in range(max(1, math.ceil(first)), math.ceil(last)):
            at = round(origin + line * step) - 1
            surface.blit(groove, (area.x, at) if axis else (at, area.y))


def squares_under(at: Point, base_cm: float, klik: float) -> list[Square]:
    across = squares_across(base_cm, klik)
    left, top = (round(axis / klik - across / 2) for axis in on_squares(at, base_cm, klik))
    return [(left + x, top + y) for x in range(across) for y in range(across)]


def tint_squares(
    surface: pygame.Surface, view: View, klik: float, squares: Iterable[Square], colour: Rgb,
    alpha: int = 70,
) -> None:  # fmt: skip
    """Each square as a tile of its own, with a brighter edge."""
    px = max(1, round(klik * view.scale) - 2)
    tile = pygame.Surface((px, px), pygame.SRCALPHA)
    pygame.draw.rect(tile, (*colour, alpha), tile.get_rect(), border_radius=px // 9)
    pygame.draw.rect(tile, (*colour, min(255, 2 * alpha)), tile.get_rect(), 1, px // 9)
    for column, row in squares:
        x, y = view.to_screen((column * klik, row * klik))
        surface.blit(tile, (round(x) + 1, round(y) + 1))
