"""Parts of the last frame that are shown again, not drawn again, while only the pointer moves."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import FRect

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

    def forget(self) -> None:
        self._kept.clear()
        self._seen.clear()

    def draw(
        self, canvas: Canvas, name: str, places: Sequence[FRect], draw: Callable[[], object],
        key: object,
    ) -> None:  # fmt: skip
        """`draw` must stay within the places, and `key` hold all that pointing can change."""
        key = (key, canvas.surface.size, canvas.scale, [tuple(each) for each in places])
        if any(each.collidepoint(canvas.mouse) for each in places):
            key = object()
        if (kept := self._kept.get(name)) and kept.key == key:
            canvas.surface.fblits(kept.pictures)
            canvas.hits += kept.hits
            return
        first = len(canvas.hits)
        draw()
        self._kept.pop(name, None)
        # One that changes with each frame is not worth copying.
        if name in self._seen and self._seen[name] == key:
            whole = canvas.surface.get_rect()
            areas = [canvas.pixels(each).clip(whole) for each in places]
            pictures = [(canvas.surface.subsurface(each).copy(), each) for each in areas if each]
            self._kept[name] = _Panel(key, pictures, canvas.hits[first:])
        self._seen[name] = key
