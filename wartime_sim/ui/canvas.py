"""Drawing in layout units, and remembering what was drawn where so that it can be clicked."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import FRect

from wartime_sim.draw import fonts
from wartime_sim.draw.icons import icon
from wartime_sim.draw.keeping import kept
from wartime_sim.draw.palette import LINE, TEXT, Rgb
from wartime_sim.draw.view import Pixel
from wartime_sim.text.citations import Citations

Spot = tuple[float, float]  # in layout units
Action = Callable[[], object]

_ROOMY, _TIGHT = (1600, 900), (1422, 800)  # the layout's size at best and at least
_USUAL = 0.9  # pixels per layout unit at 100%, which just fills 1280×720


@dataclass(frozen=True)
class Hit:
    """A place that answers the mouse. One with no action still hides what is beneath it."""

    id: str
    rect: FRect
    action: Action | None = None
    tip: str = ""
    wheel: Callable[[float], object] | None = None
    cites: Callable[[], Citations] | None = None  # with no action, a click opens these rules


def scale_for(size: tuple[int, int], percent: int = 0) -> float:
    """Pixels per layout unit: as asked for, if every control then fits, or else by the window.

    A small window gives up spare room before its text shrinks.
    """
    roomy, tight = (min(size[0] / w, size[1] / h) for w, h in (_ROOMY, _TIGHT))
    if percent:
        return min(_USUAL * max(100, percent) / 100, tight)
    return max(roomy, min(_USUAL, tight))


def percent_of(scale: float) -> int:
    return round(100 * scale / _USUAL)


class Canvas:
    """One frame."""

    def __init__(
        self, surface: pygame.Surface, mouse: Pixel, hot: str | None, percent: int = 0
    ) -> None:
        self.surface = surface
        self.scale = scale_for(surface.size, percent)
        self.rect = FRect(0, 0, surface.width / self.scale, surface.height / self.scale)
        self.mouse = self.spot(mouse)
        self.hot = hot  # the id under the mouse
        self.hits: list[Hit] = []
        self.cut_short: list[str] = []  # text that did not fit
        self.cited: Citations = ()  # by the card beside the pointer
        self._clip = self.rect

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def spot(self, pixel: Pixel) -> Spot:
        return (pixel[0] / self.scale, pixel[1] / self.scale)

    def pixels(self, rect: FRect) -> pygame.Rect:
        left, top = self.px(rect.left), self.px(rect.top)
        return pygame.Rect(left, top, self.px(rect.right) - left, self.px(rect.bottom) - top)

    def hit(
        self,
        id: str,
        rect: FRect,
        action: Action | None = None,
        tip: str = "",
        wheel: Callable[[float], object] | None = None,
        cites: Callable[[], Citations] | None = None,
    ) -> bool:
        """Register a place, and say whether the mouse is on it."""
        if visible := rect.clip(self._clip):
            self.hits.append(Hit(id, visible, action, tip, wheel, cites))
        return self.hot == id

    def hits_at(self, pixel: Pixel) -> list[Hit]:
        """Topmost first."""
        spot = self.spot(pixel)
        return [hit for hit in reversed(self.hits) if hit.rect.collidepoint(spot)]

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        outer, self._clip = self._clip, rect.clip(self._clip)
        self.surface.set_clip(self.pixels(self._clip))
        try:
            yield
        finally:
            self._clip = outer
            self.surface.set_clip(self.pixels(outer))

    def box(
        self, rect: FRect, fill: Rgb, border: Rgb | None = None, radius: float = 6, alpha: int = 255
    ) -> None:
        place = self.pixels(rect)
        if place.width > 0 and place.height > 0:
            edge = max(1, self.px(1))
            self.surface.blit(_box(place.size, fill, border, self.px(radius), edge, alpha), place)

    def rule(self, left: float, y: float, width: float, colour: Rgb = LINE) -> None:
        self.surface.fill(colour, (self.px(left), self.px(y), self.px(width), max(1, self.px(1))))

    def sprite(self, sprite: pygame.Surface, at: Spot, anchor: str = "center") -> FRect:
        place = sprite.get_rect(**{anchor: (self.px(at[0]), self.px(at[1]))})
        self.surface.blit(sprite, place)
        return FRect([side / self.scale for side in place])

    def icon(self, name: str, at: Spot, size: float, colour: Rgb = TEXT) -> None:
        self.sprite(icon(name, self.px(size), colour), at)

    def width(self, string: str, size: float, weight: fonts.Weight = "medium") -> float:
        return _width(string, self.px(size), weight) / self.scale

    def text(
        self,
        string: str,
        at: Spot,
        size: float = 13,
        colour: Rgb = TEXT,
        weight: fonts.Weight = "medium",
        anchor: str = "midleft",
        fit: float | None = None,
    ) -> FRect:
        """One line. To `fit` a width it shrinks a little, and only then is cut short."""
        px = self.px(size)
        if fit is not None:
            whole = string
            string, px = _fitted(string, px, weight, self.px(fit))
            if string != whole:
                self.cut_short.append(whole)
        return self.sprite(fonts.text(string, px, colour, weight), at, anchor)

    def wrap(
        self, string: str, width: float, size: float, weight: fonts.Weight = "medium"
    ) -> tuple[str, ...]:
        return _wrapped(string, self.px(size), weight, self.px(width))

    def paragraph(
        self,
        string: str,
        at: Spot,
        width: float,
        size: float = 13,
        colour: Rgb = TEXT,
        weight: fonts.Weight = "medium",
    ) -> float:
        """Wrapped text from its top left corner. Returns the height used."""
        lines = self.wrap(string, width, size, weight)
        for row, line in enumerate(lines):
            self.text(line, (at[0], at[1] + (row + 0.5) * leading(size)), size, colour, weight)
        return len(lines) * leading(size)

    def height(
        self, string: str, width: float, size: float, weight: fonts.Weight = "medium"
    ) -> float:
        return len(self.wrap(string, width, size, weight)) * leading(size)


def leading(size: float) -> float:
    return size * 1.34


@lru_cache(maxsize=8192)
def _width(string: str, px: int, weight: fonts.Weight) -> int:
    return fonts.font(px, weight).size(fonts.printable(string))[0]


@lru_cache(maxsize=2048)
def _fitted(string: str, px: int, weight: fonts.Weight, room: int) -> tuple[str, int]:
    least = max(9, round(px * 0.8))
    while px > least and _width(string, px, weight) > room:
        px -= 1
    if _width(string, px, weight) <= room:
        return string, px
    return string[: _fitting(string, px, weight, room - px)].rstrip() + "…", px


def _fitting(string: str, px: int, weight: fonts.Weight, room: int) -> int:
    """How many characters fit, at least one."""
    count = 1
    while count < len(string) and _width(string[: count + 1], px, weight) <= room:
        count += 1
    return count


_BREAK = re.compile(r"(?<!\d) | (?!(?:K|cm|ENE)\b)")  # any space but that between 9 and K


@lru_cache(maxsize=4096)
def _wrapped(string: str, px: int, weight: fonts.Weight, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in string.splitlines():
        line = ""
        for word in _BREAK.split(paragraph):
            if line and _width(f"{line} {word}", px, weight) > room:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
            while len(line) > 1 and _width(line, px, weight) > room:
                count = _fitting(line, px, weight, room)
                lines.append(line[:count])
                line = line[count:]
        lines.append(line)
    return tuple(lines)


@kept(8)
def _box(
    size: tuple[int, int], fill: Rgb, border: Rgb | None, radius: int, edge: int, alpha: int
) -> pygame.Surface:
    """Smooth corners from a small sample drawn large, with the rest filled in."""
    width, height = size
    corner = min(radius, width // 2, height // 2)
    box = pygame.Surface(size, pygame.SRCALPHA)
    box.fill(border or fill)
    box.fill(fill, box.get_rect().inflate(-2 * edge, -2 * edge))
    if corner > 1:
        large = pygame.Surface((8 * corner, 8 * corner), pygame.SRCALPHA)
        large.fill((*(border or fill), 0))
        pygame.draw.circle(large, border or fill, large.get_rect().center, 4 * corner)
        pygame.draw.circle(large, fill, large.get_rect().center, 4 * (corner - edge))
        disc = pygame.transform.smoothscale(large, (2 * corner, 2 * corner))
        for right in (0, 1):
            for low in (0, 1):
                place = pygame.Rect(
                    right * (width - corner), low * (height - corner), corner, corner
                )
                box.fill((0, 0, 0, 0), place)
                quarter = (right * corner, low * corner, corner, corner)
                box.blit(disc, place, quarter, pygame.BLEND_RGBA_MAX)
    if alpha < 255:
        box.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return box
