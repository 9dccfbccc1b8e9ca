"""A menu screen with a title, a way back and a list that scrolls."""

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM
from wartime_sim.model.scenario import Scenario
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.shell import Screen, Shell


class Page(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.scroller = widgets.Scroller("page")
        self._thumbnails: dict[object, tuple[int, pygame.Surface]] = {}

    def frame(self, canvas: Canvas, title: str, footnote: str) -> FRect:
        """Returns the room for the list."""
        height = min(780, canvas.rect.height - 170)
        room = FRect(0, 96, 1180, height).move_to(centerx=canvas.rect.centerx)
        back = FRect(room.left, 32, 120, 40)
        widgets.button(canvas, "back", back, tr("Back"), self.close, icon="chevron_left")
        canvas.text(title, (back.right + 24, back.centery), 26, weight="bold")
        canvas.paragraph(footnote, (room.left, room.bottom + 16), room.width, 12, DIM)
        return room

    def thumbnail(self, canvas: Canvas, scenario: Scenario, rect: FRect) -> None:
        place = canvas.pixels(rect)
        if not place.colliderect(canvas.surface.get_clip()):
            return
        size = (canvas.px(rect.width), canvas.px(rect.height))
        key = (scenario.terrain, scenario.size_cm, size)
        ready, picture = self._thumbnails.get(key, (False, None))
        if picture is None or not ready:
            backdrop = self.shell.backdrop(scenario)
            ready, picture = self._thumbnails[key] = (
                backdrop.coats,
                backdrop.thumbnail(size, scenario.terrain),
            )
        canvas.surface.blit(picture, place)
