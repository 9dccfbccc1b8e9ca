"""Parts of the last frame that are shown again, not drawn again, while only the pointer moves."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import pygame
from pygame import FRect

from wartime_sim.draw.palette import WINDOW
from wartime_sim.draw.strokes import beyond
from wartime_sim.draw.view import Pixel
from wartime_sim.ui.canvas import Canvas, Hit


class _Panel(NamedTuple):
    key: object
    pictures: list[tuple[pygame.Surface, pygame.Rect]]
    hits: list[Hit]


class Panels:
    """They are all forgotten at any click or key, and whenever time has changed something."""

    def __init__(self) -> None:
        self._kept: dict[str, _Panel] = {}
        self._seen: dict[str, object] = {}
        self._covered: dict[str, list[pygame.Rect]] = {}
        self._gaps: list[pygame.Rect] | None = None

    def forget(self) -> None:
        self._kept, self._seen, self._covered, self._gaps = {}, {}, {}, None

    def clear(self, surface: pygame.Surface) -> None:
        """For a new frame, but for the places that are about to be covered."""
        if self._gaps is None:
            self._gaps = [surface.get_rect()]
            for area in chain(*self._covered.values()):
                self._gaps = [part for gap in self._gaps for part in beyond(gap, area)]
        for gap in self._gaps if self._covered else [None]:
            surface.fill(WINDOW, gap)

    def cover(self, name: str, areas: list[pygame.Rect]) -> None:
        """A promise to paint all of those areas in each frame."""
        if self._covered.get(name) != areas:
            self._covered[name], self._gaps = areas, None

    def draw(
        self, canvas: Canvas, name: str, places: Sequence[FRect], draw: Callable[[], object],
        key: object, fixed: bool = True,
    ) -> None:  # fmt: skip
        """`draw` must stay within the places, and `key` hold all that pointing can change.

        A panel that is `fixed` stays where it is, and has nothing beneath it.
        """
        whole = canvas.surface.get_rect()
        areas = [area for each in places if (area := canvas.pixels(each).clip(whole))]
        pointed = any(each.collidepoint(canvas.mouse) for each in places)
        key = (key, canvas.scale, areas, pointed and canvas.hot)
        if (kept := self._kept.get(name)) and kept.key == key:
            canvas.surface.fblits(kept.pictures)
            canvas.hits += kept.hits
            return
        if fixed:
            self.cover(name, areas)
            for area in areas:
                canvas.surface.fill(WINDOW, area)
        first = len(canvas.hits)
        draw()
        self._kept.pop(name, None)
        # One that changes with each frame is not worth copying.
        if self._seen.get(name) == key:
            pictures = [(canvas.surface.subsurface(each).copy(), each) for each in areas]
            self._kept[name] = _Panel(key, pictures, canvas.hits[first:])
        self._seen[name] = key

    def scrolled(self, pointer: Pixel) -> None:
        for name, areas in self._covered.items():
            if any(each.collidepoint(pointer) for each in areas):
                self._kept.pop(name, None)
