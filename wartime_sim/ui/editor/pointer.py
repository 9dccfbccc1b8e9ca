"""The mouse on the editor's table: clicks and drags go to the tool, and the other buttons pan."""

import math
import time
from dataclasses import dataclass

import pygame

from wartime_sim.draw.view import Pixel
from wartime_sim.model.measures import Point
from wartime_sim.ui.battle.gestures import TABLE
from wartime_sim.ui.canvas import Action
from wartime_sim.ui.editor.workbench import Workbench

_DRAG_PX = 5
_DOUBLE_SECONDS = 0.35


@dataclass
class _Press:
    button: int
    pixel: Pixel
    at: Point
    carried: Action | None = None  # takes up what is being dragged out of a palette
    dragged: bool = False


class Pointer:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._press: _Press | None = None
        self._clicked: tuple[float, Pixel] = (-math.inf, (0, 0))

    @property
    def _point(self) -> Point:
        return self._bench.camera.view.to_table(self._bench.shell.pointer)

    @property
    def at(self) -> Point | None:
        """Where it is, if that is over the table or it is dragging something there."""
        hot = self._bench.shell.hot
        return self._point if self._bench.dragging or (hot and hot.id == TABLE) else None

    def call_off(self) -> bool:
        """True if there was a gesture to call off."""
        press, self._press = self._press, None
        if self._bench.dragging:
            self._bench.dragging = False
            self._bench.tool.cancel()
        return press is not None

    def handle(self, event: pygame.Event) -> None:
        press = self._press
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            if not self.call_off():
                self._begin(event)
        elif press and event.type == pygame.MOUSEMOTION:
            self._move(press, event)
        elif press and event.type == pygame.MOUSEBUTTONUP and event.button == press.button:
            self._press = None
            self._end(press)

    def _begin(self, event: pygame.Event) -> None:
        hot = self._bench.shell.hot
        carried = self._bench.draggable.get(hot.id) if hot else None
        if hot and (hot.id == TABLE or (carried and event.button == pygame.BUTTON_LEFT)):
            self._press = _Press(event.button, event.pos, self._point, carried)

    def _move(self, press: _Press, event: pygame.Event) -> None:
        bench, starts = self._bench, not press.dragged
        if starts and math.dist(press.pixel, event.pos) < _DRAG_PX:
            return
        press.dragged = True
        if press.carried:
            if starts:
                press.carried()
        elif press.button != pygame.BUTTON_LEFT:
            bench.camera.pan(event.rel)
        else:
            if starts:
                bench.dragging = True
                bench.tool.grab(press.at)
            bench.tool.drag(self._point)

    def _end(self, press: _Press) -> None:
        bench, at = self._bench, self._point
        if press.carried:
            if press.dragged and self.at:
                bench.tool.click(at)
        elif bench.dragging:
            bench.dragging = False
            bench.tool.drop(at)
        elif not press.dragged and press.button == pygame.BUTTON_RIGHT:
            bench.tool.right_click(at)
        elif press.button == pygame.BUTTON_LEFT:
            (then, where), now = self._clicked, time.monotonic()
            double = now - then < _DOUBLE_SECONDS and math.dist(where, press.pixel) < _DRAG_PX
            self._clicked = (-math.inf if double else now, press.pixel)
            (bench.tool.double_click if double else bench.tool.click)(at)
