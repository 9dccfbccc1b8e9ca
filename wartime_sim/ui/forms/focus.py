"""Which field has the keyboard."""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import FRect

from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.chords import ENTER, with_ctrl, with_shift
from wartime_sim.ui.shell import Shell
from wartime_sim.ui.text_entry import TextEntry


class Stop(NamedTuple):
    """A field that can be typed in."""

    id: str
    entry: Callable[[], TextEntry]
    keep: Callable[[str], object]
    scroll_to: Action


class Focus:
    """What is typed is kept when the field is left, and so is one step to undo."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._stops: list[Stop] = []
        self._canvas: Canvas | None = None
        self._typing: tuple[Stop, TextEntry, str] | None = None

    @property
    def takes_text(self) -> bool:
        return self._typing is not None

    def offer(self, canvas: Canvas, stop: Stop, rect: FRect) -> bool:
        """Puts a field in the order of Tab. True if it has the keyboard, and is now drawn."""
        if canvas is not self._canvas:
            self._canvas, self._stops = canvas, []
        self._stops.append(stop)
        if self._typing and self._typing[0].id == stop.id:
            self._typing[1].draw(canvas, rect)
            return True
        return False

    def start(self, stop: Stop) -> None:
        self.blur()
        entry = stop.entry()
        self._typing = (stop, entry, entry.text)
        stop.scroll_to()

    def blur(self) -> None:
        if self._typing:
            (stop, entry, before), self._typing = self._typing, None
            if entry.text != before:
                stop.keep(entry.text.strip())

    def typed(self, text: str) -> None:
        if self._typing:
            self._typing[1].insert(text)

    def key(self, event: pygame.Event) -> None:
        if not self._typing:
            return
        stop, entry, _ = self._typing
        if event.key == pygame.K_ESCAPE:
            if entry.breaks:  # too much work to lose to one key
                self.blur()
            self._typing = None
        elif event.key == pygame.K_TAB:
            ids = [each.id for each in self._stops]
            at = ids.index(stop.id) if stop.id in ids else 0
            following = self._stops[(at + (-1 if with_shift(event) else 1)) % len(ids)]
            self.blur()
            if following.id != stop.id:
                self.start(following)
        elif event.key in ENTER and entry.breaks and not with_ctrl(event):
            entry.insert("\n")
        elif event.key in ENTER:
            self.blur()
        else:
            entry.key(event)

    def mouse(self, event: pygame.Event) -> None:
        if not self._typing:
            return
        hot = self._shell.hot
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT
        if pressed and not (hot and hot.id == "typing"):
            self.blur()
        else:
            self._typing[1].mouse(self._shell, event)
