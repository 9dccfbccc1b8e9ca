"""Which part of the table is in the viewport."""

import pygame

from wartime_sim.draw.view import Pixel, View
from wartime_sim.model.measures import Point

_CLOSEST = 48  # px per cm


class Camera:
    def __init__(self, size_cm: Point) -> None:
        self._size = size_cm
        self.viewport = pygame.Rect(0, 0, 1, 1)
        self.fit()

    def fit(self) -> None:
        self._zoom = 1.0  # times the scale that shows the whole table
        self._centre = (self._size[0] / 2, self._size[1] / 2)

    @property
    def _whole(self) -> float:
        return min(self.viewport.width / self._size[0], self.viewport.height / self._size[1])

    @property
    def view(self) -> View:
        scale = self._whole * self._zoom
        (x, y), (left, top) = self._kept_in(self._centre), self.viewport.center
        return View((round(left - x * scale), round(top - y * scale)), scale)

    def _kept_in(self, centre: Point) -> Point:
        """No panning past the table's edges."""
        kept = []
        for at, extent, pixels in zip(centre, self._size, self.viewport.size, strict=True):
            half = min(extent, pixels / (self._whole * self._zoom)) / 2
            kept.append(min(extent - half, max(half, at)))
        return (kept[0], kept[1])

    def zoom(self, notches: float, at: Pixel | None = None) -> None:
        """The point of the table under `at` stays there."""
        x, y = at or self.viewport.center
        point = self.view.to_table((x, y))
        self._zoom = max(1.0, min(_CLOSEST / self._whole, self._zoom * 1.2**notches))
        self._centre = point
        self._shift((x - self.viewport.centerx, y - self.viewport.centery))

    def pan(self, pixels: Pixel) -> None:
        self._centre = self._kept_in(self._centre)
        self._shift(pixels)

    def _shift(self, pixels: Pixel) -> None:
        scale = self._whole * self._zoom
        x, y = self._centre
        self._centre = self._kept_in((x - pixels[0] / scale, y - pixels[1] / scale))

    def reveal(self, point: Point) -> None:
        """Centre on a point, unless it is already well in view."""
        if not self.viewport.inflate(-40, -40).collidepoint(self.view.to_screen(point)):
            self._centre = point
