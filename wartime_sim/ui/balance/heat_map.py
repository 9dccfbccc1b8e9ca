"""The table, glowing where miniatures fall."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from wartime_sim.draw.palette import BLOOD, DIM, EMBLEM, FLAME, GOLD, mix
from wartime_sim.model.measures import Point
from wartime_sim.model.scenario import Scenario
from wartime_sim.play.balance import Balance
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.balance.charts import card
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.shell import Shell

_CELLS, _SPREAD = 160, 2.6  # along the longer side; and a casualty's glow, in cells
_RAMP = (BLOOD, BLOOD, FLAME, GOLD, EMBLEM)


def density(size_cm: Point, points: Sequence[Point]) -> NDArray[np.float64]:
    """Indexed by x and then y, with 1 at the worst spot."""
    shape = [max(2, round(_CELLS * side / max(size_cm))) for side in size_cm]
    spots = np.clip(np.array(points, float).reshape(-1, 2), 0, size_cm)
    counts = np.histogram2d(spots[:, 0], spots[:, 1], shape, [(0, side) for side in size_cm])[0]
    across, down = (
        np.exp(-((np.subtract.outer(np.arange(n), np.arange(n)) / _SPREAD) ** 2) / 2) for n in shape
    )
    heat: NDArray[np.float64] = across @ counts @ down
    return heat / (float(heat.max()) or 1)


def _glow(heat: NDArray[np.float64]) -> pygame.Surface:
    surface, level = pygame.Surface(heat.shape, pygame.SRCALPHA), heat**0.7
    stops = np.linspace(0, 1, len(_RAMP))
    for channel, values in enumerate(zip(*_RAMP, strict=True)):
        pygame.surfarray.pixels3d(surface)[:, :, channel] = np.interp(level, stops, values)
    pygame.surfarray.pixels_alpha(surface)[:] = np.interp(level, (0.02, 0.3, 1), (0, 170, 245))
    return surface


class HeatMap:
    def __init__(self, shell: Shell, scenario: Scenario) -> None:
        self._shell, self._scenario = shell, scenario
        self.side: str | None = None  # whose casualties are shown, if not everyone's
        self._kept: tuple[object, pygame.Surface] | None = None

    def draw(self, canvas: Canvas, rect: FRect, balance: Balance) -> None:
        room = card(canvas, "map", rect, tr("Where miniatures fall"))
        self._filters(canvas, FRect(rect.right - 14, rect.top + 8, 0, 28))
        room.height -= 16
        place = FRect((0, 0), self._scenario.size_cm).fit(room)
        pixels, backdrop = canvas.pixels(place), self._shell.backdrop(self._scenario)
        key = (balance, self.side, pixels.size, backdrop.coats)
        if self._kept is None or self._kept[0] != key:
            picture = backdrop.thumbnail(pixels.size)
            picture.fill((135, 135, 145), special_flags=pygame.BLEND_RGB_MULT)
            falls = [at for side, at in balance.falls if self.side in (None, side)]
            glow = _glow(density(self._scenario.size_cm, falls))
            picture.blit(pygame.transform.smoothscale(glow, pixels.size))
            self._kept = (key, picture)
        canvas.surface.blit(self._kept[1], pixels)
        self._legend(canvas, FRect(0, rect.bottom - 19, 120, 8).move_to(centerx=rect.centerx))

    def _filters(self, canvas: Canvas, place: FRect) -> None:
        for side in (*reversed(self._scenario.sides), None):
            id = side.id if side else None
            place = place.move_to(width=36 if side else 70, right=place.left - 4)
            tip = terms.side_name(id, self._scenario) if id else tr("Everyone")
            hot = canvas.hit(f"falls:{id or ''}", place, partial(setattr, self, "side", id), tip)
            ink, _ = widgets.face(
                canvas, place, "chosen" if id == self.side else "plain", True, hot
            )
            if side:
                widgets.side_mark(canvas, side.colour, place.center, 18)
            else:
                canvas.text(tip, place.center, 12, ink, "bold", "center", 64)

    @staticmethod
    def _legend(canvas: Canvas, rect: FRect) -> None:
        steps = 8 * (len(_RAMP) - 1)
        for index, part in enumerate(widgets.columns(rect, steps, 0)):
            colour = mix(_RAMP[index // 8], _RAMP[index // 8 + 1], index % 8 / 8)
            canvas.box(part, colour, radius=0, alpha=min(255, 60 + 24 * index))
        canvas.text(tr("few"), (rect.left - 8, rect.centery), 11, DIM, anchor="midright")
        canvas.text(tr("many"), (rect.right + 8, rect.centery), 11, DIM)
