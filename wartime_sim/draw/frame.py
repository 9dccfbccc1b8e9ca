"""The wooden frame round the table, and the rulers on it."""

import math
from functools import lru_cache

import numpy as np
import pygame

from wartime_sim.draw.fonts import text
from wartime_sim.draw.noise import noise_at, ramp, to_surface
from wartime_sim.draw.palette import Rgb, rgb
from wartime_sim.draw.sketch import stamp
from wartime_sim.draw.view import Pixel, View
from wartime_sim.model.measures import Point

_WOOD = (0x402816, 0x5D3C22, 0x7A5230)
_CM = rgb(0xECD9AE)
_KLIK = rgb(0xF3C964)
_STEPS = (1, 5, 10, 50, 100, 500, 1000, 5000)  # each divides the next


def draw_frame(
    surface: pygame.Surface,
    view: View,
    outer: pygame.Rect,
    size_cm: Point,
    klik_cm: float,
    thickness: int,
) -> None:
    """A frame just inside `outer`, with cm along the top and left and K along the other sides."""
    inner = outer.inflate(-2 * thickness, -2 * thickness)
    if thickness < 1 or inner.width < 1 or inner.height < 1:
        return
    for plank, (x, y) in _planks(outer.width, outer.height, thickness):
        surface.blit(plank, (outer.x + x, outer.y + y))
    for axis in (0, 1):
        low, high = inner.topleft[axis], inner.bottomright[axis]
        ruler = _Ruler(surface, axis, view.origin[axis], low, high, thickness)
        ruler.centimetres(inner.topleft[1 - axis], view.scale, size_cm[axis])
        ruler.kliks(inner.bottomright[1 - axis], view.scale * klik_cm, size_cm[axis] / klik_cm)
    px, half = _type_px(thickness), thickness / 2
    stamp(surface, text("cm", px, _CM, "bold"), (outer.left + half, outer.top + half))
    stamp(surface, text("K", px, _KLIK, "bold"), (outer.right - half, outer.bottom - half))


def _type_px(thickness: int) -> int:
    return max(9, round(thickness * 0.43))


@lru_cache(maxsize=12)
def _tick(size: Pixel) -> pygame.Surface:
    sprite = pygame.Surface(size, depth=32)
    sprite.fill(_CM)
    return sprite


class _Ruler:
    """The two scales that run along one axis, between the pixels `low` and `high`."""

    def __init__(
        self, surface: pygame.Surface, axis: int, zero: float, low: int, high: int, thickness: int
    ) -> None:
        self._surface, self._axis, self._thickness = surface, axis, thickness
        self._zero, self._low, self._high = zero, low, high

    def centimetres(self, edge: int, scale: float, extent: float) -> None:
        tick, numbered = self._steps(scale, 5)
        longs = [max(2, round(self._thickness * share)) for share in (0.26, 0.2, 0.11)]
        ticks = [(_tick(self._pixel(1, long)), edge - long) for long in longs]
        stamps, low, high = [], self._low, self._high
        for value, at in self._marks(scale, extent, tick):
            sprite, across = ticks[0 if value % numbered == 0 else 2 if value % (5 * tick) else 1]
            if low <= (along := round(at)) < high:
                stamps.append((sprite, (across, along) if self._axis else (along, across)))
            if value and value % numbered == 0:
                self._number(str(value), _CM, at, edge - self._thickness * 0.61)
        self._surface.fblits(stamps)

    def kliks(self, edge: int, scale: float, extent: float) -> None:
        tick, numbered = self._steps(scale, 8)
        band = max(2, round(self._thickness * 0.12))
        for value, at in self._marks(scale, extent, tick):
            if value // tick % 2 == 0:
                self._bar(_KLIK, at, self._zero + min(extent, value + tick) * scale, edge + 1, band)
            self._bar(_KLIK, at, at + 1, edge + 1, band * (2 if value % numbered == 0 else 1))
            if value and value % numbered == 0:
                label = f"{value} K" if self._axis == 0 else str(value)
                self._number(label, _KLIK, at, edge + self._thickness * 0.61)

    def _steps(self, scale: float, least_px: float) -> tuple[int, int]:
        """How many units lie between ticks, and between numbers."""
        tick, numbered = (
            next((step for step in _STEPS if step * scale >= room), _STEPS[-1])
            for room in (least_px, _type_px(self._thickness) * 4.8)
        )
        return tick, numbered

    def _marks(self, scale: float, extent: float, step: int) -> list[tuple[int, float]]:
        first = max(0, math.floor((self._low - self._zero) / scale / step))
        last = math.floor(min(extent, (self._high - self._zero) / scale) / step + 0.001)
        values = range(first * step, last * step + 1, step)
        return [(value, self._zero + value * scale) for value in values]

    def _pixel(self, along: float, across: float) -> Pixel:
        return (along, across) if self._axis == 0 else (across, along)

    def _bar(self, colour: Rgb, start: float, end: float, across: int, depth: int) -> None:
        start = max(self._low, round(start))
        if (long := min(self._high, round(end)) - start) > 0:
            place = (across, start, depth, long) if self._axis else (start, across, long, depth)
            self._surface.fill(colour, place)

    def _number(self, label: str, colour: Rgb, along: float, across: float) -> None:
        sprite = text(label, _type_px(self._thickness), colour, "bold")
        if self._axis == 1 and sprite.width > self._thickness * 0.75:
            sprite = pygame.transform.rotate(sprite, 90)
        half = sprite.size[self._axis] / 2
        if along >= self._low + half:
            along = min(along, self._high - half + 2)  # clear of the corner's caption
            stamp(self._surface, sprite, self._pixel(along, across))


@lru_cache(maxsize=2)
def _planks(width: int, height: int, thickness: int) -> list[tuple[pygame.Surface, Pixel]]:
    """Left, right, top and bottom; the last two are mitred over the others."""
    planks: list[tuple[pygame.Surface, Pixel]] = []
    for seed, (upright, far) in enumerate(((1, 0), (1, 1), (0, 0), (0, 1))):
        long = height if upright else width
        across, along = np.mgrid[:thickness, :long].astype(np.float32)
        wander = 5 * noise_at(along / 130, across / 16, seed)
        grain = 0.55 * noise_at(along / 170, (across + wander) / 1.7, seed + 4)
        grain += 0.25 * noise_at(along / 14, across, seed + 8) + 0.04 * wander
        wood = ramp(grain, _WOOD)
        wood[:, :2] *= 1.3
        wood[:, -2:] *= 0.6
        inwards = across[::-1] if far else across
        past_mitre = np.minimum(along, long - 1 - along) - inwards
        wood *= np.where(past_mitre == 0, 0.6, 1)
        plank = pygame.Surface((long, thickness), pygame.SRCALPHA)
        plank.blit(to_surface(wood))
        if upright:
            plank = pygame.transform.flip(pygame.transform.rotate(plank, 90), False, True)
            planks.append((plank, (far * (width - thickness), 0)))
        else:
            pygame.surfarray.pixels_alpha(plank)[(past_mitre < 0).T] = 0
            planks.append((plank, (0, far * (height - thickness))))
    return planks
