"""A small picture of a generated table, with its mission's zones and prizes."""

from concurrent.futures import Future, ThreadPoolExecutor

import pygame
from pygame import FRect

from wartime_sim.draw.backdrop import plain_levels
from wartime_sim.draw.picture import draw_fixtures
from wartime_sim.draw.terrain.painter import paint_fine
from wartime_sim.draw.troops import draw_miniatures
from wartime_sim.draw.view import View
from wartime_sim.model.table import Table
from wartime_sim.ui.canvas import Canvas

# Only as many pixels as are shown: a whole backdrop takes seconds, and most are passed over.
_painter = ThreadPoolExecutor(1, "preview")


class TablePreview:
    def __init__(self) -> None:
        self._shown: tuple[Table, pygame.Surface] | None = None
        self._painting: Future[pygame.Surface] | None = None

    def update(self) -> bool:
        """True when the flat picture has just given way to the painted one."""
        if not (self._shown and self._painting and self._painting.done()):
            return False
        self._shown, self._painting = (self._shown[0], self._painting.result()), None
        return True

    def draw(self, canvas: Canvas, rect: FRect, table: Table) -> None:
        width, depth = table.scenario.size_cm
        cloth = pygame.Rect(0, 0, 10 * width, 10 * depth).fit(canvas.pixels(rect))
        if not self._shown or self._shown[0] is not table or self._shown[1].size != cloth.size:
            if self._painting:
                self._painting.cancel()
            flat = pygame.transform.smoothscale(plain_levels(table.scenario)[0], cloth.size)
            self._shown = (table, flat)
            whole = pygame.Rect((0, 0), cloth.size)
            self._painting = _painter.submit(paint_fine, table.scenario, cloth.size, whole)
        canvas.surface.blit(self._shown[1], cloth)
        view = View(cloth.topleft, cloth.width / width)
        with canvas.clipped(FRect([side / canvas.scale for side in cloth])):
            draw_fixtures(canvas.surface, view, table)
            draw_miniatures(canvas.surface, view, table)  # the objectives
