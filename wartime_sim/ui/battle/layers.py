"""The table's picture, kept in layers so that only what has changed is painted again.

While the camera moves, the last picture is shown shifted or stretched, and the next is painted
in slices. Places here are in pixels from the table's top left corner.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, cast

import pygame
from pygame import FRect, Rect

from wartime_sim.draw.backdrop import Backdrop
from wartime_sim.draw.photos import in_sight
from wartime_sim.draw.strokes import beyond
from wartime_sim.draw.troops import Troops
from wartime_sim.draw.view import View
from wartime_sim.ui.backstage import Backstage, Steps, aside, finish

_MARGIN = 150  # px painted beyond the viewport, for a pan to run into
_QUICK_PIXELS = 150_000  # more are scaled on another thread

Painter = Callable[[pygame.Surface, View], Steps]


class Scene(NamedTuple):
    """What is to be shown. Each key changes whenever its painter would paint something else."""

    moment: object  # a change of this is shown at once; any other may take a few frames
    backdrop: Backdrop
    ground_key: object
    ground: Painter  # it keeps to the surface's clip
    troops: Troops
    marks_key: object
    # Is given what is in view and a way to lay the troops, and lists the places that names take.
    marks: Callable[[pygame.Surface, View, Rect, Callable[[], object], list[FRect]], Steps]


def _cut(stock: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """From the same memory if it is enough, as surfaces of ever new sizes would fragment it."""
    stock = stock.get_abs_parent()
    if stock.width < size[0] or stock.height < size[1]:
        room = [max(a, b) for a, b in zip(stock.size, size, strict=True)]
        stock = pygame.Surface(room, stock.get_flags() & pygame.SRCALPHA, 32)
    return stock.subsurface((0, 0), size)


class _Sheet:
    def __init__(self, flags: int = 0) -> None:
        self.surface = pygame.Surface((0, 0), flags, 32)
        self.area, self.scale = Rect(), 0.0
        self.key: object = None  # None while it is being painted
        self.patched = False

    def bring(
        self, scale: float, area: Rect, key: object, paint: Painter, stale: Sequence[Rect] = ()
    ) -> Steps:
        """Keep what it can of the picture, and paint the rest."""
        missing, self.key, old = [area], None, self.key
        self.surface.set_clip(None)
        if area.size != self.area.size:
            self.surface = _cut(self.surface, area.size)
        elif (old, self.scale) == (key, scale) and area.colliderect(self.area):
            missing = [*beyond(area, self.area), *(each.clip(area) for each in stale)]
            if area != self.area:
                self.surface.scroll(self.area.x - area.x, self.area.y - area.y)
                self.patched = True
        self.patched &= missing != [area]
        self.area, self.scale = area, scale
        for part in filter(None, missing):
            self.surface.set_clip(part.move(-area.x, -area.y))
            yield from paint(self.surface, View((-area.x, -area.y), scale))
            yield None
        self.key = key


class _Picture(NamedTuple):
    surface: pygame.Surface
    area: Rect
    scale: float
    moment: object
    key: object
    plates: list[FRect]
    whole: bool


def _cloth(scene: Scene, scale: float) -> Rect:
    return Rect(0, 0, *(max(1, side * scale) for side in scene.troops.table.scenario.size_cm))


class Layers:
    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage
        self._cloth, self._ground = _Sheet(), _Sheet()
        self._figures = _Sheet(pygame.SRCALPHA)
        self._troops: Troops | None = None  # as they are on that sheet
        self._shown: _Picture | None = None
        self._whole: _Picture | None = None  # a small copy of the last with all of the table
        self._spare = pygame.Surface((0, 0), 0, 32)
        self._painting: tuple[Steps, float] | None = None  # and at what scale
        self._coat = 0

    def draw(
        self, surface: pygame.Surface, view: View, viewport: Rect, scene: Scene
    ) -> list[FRect]:
        """Returns the places on the surface that names take."""
        backstage, (x, y), scale = self._backstage, map(round, view.origin), view.scale
        cloth = _cloth(scene, scale)
        seen = viewport.move(-x, -y).clip(cloth)
        margin = 2 * _MARGIN * backstage.smooth
        size = [min(a + margin, b) for a, b in zip(viewport.size, cloth.size, strict=True)]
        area = Rect((0, 0), size).move_to(center=seen.center).clamp(cloth)
        if self._cloth.patched:  # strips that are scaled one by one leave faint seams
            if backstage.lull:
                self._coat, self._cloth.patched = self._coat + 1, False
            else:
                backstage.redraw_at_lull()
        under = (scene.backdrop, scene.backdrop.coats, self._coat)
        key = (scale, tuple(seen), under, scene.ground_key, scene.troops, scene.marks_key)
        shown, painting = self._shown, self._painting
        if shown is None or shown.key != key or shown.moment != scene.moment:
            steps = self._paint(scene, scale, area, seen, under, key)
            if not (shown and backstage.smooth) or (
                shown.scale == scale and shown.moment != scene.moment
            ):
                backstage.chore = None
                finish(steps)
            elif not painting or painting[0] is not backstage.chore or painting[1] != scale:
                backstage.chore, self._painting = steps, (steps, scale)
        elif painting and painting[0] is backstage.chore:  # the camera has come back
            backstage.chore = None
        shown = self._shown
        assert shown is not None
        self._show(surface, view, seen.move(x, y), shown, scene)
        return [each.move(x, y) for each in shown.plates] if shown.scale == scale else []

    def _paint(
        self, scene: Scene, scale: float, area: Rect, seen: Rect, under: object, key: object
    ) -> Steps:
        def ground(surface: pygame.Surface, view: View) -> Steps:
            surface.blit(self._cloth.surface)
            yield None
            yield from scene.ground(surface, view)

        def figures(surface: pygame.Surface, view: View) -> Steps:
            surface.fill((0, 0, 0, 0))
            yield from scene.troops.draw(surface, view)

        yield from self._cloth.bring(scale, area, under, partial(self._lay_cloth, scene.backdrop))
        yield from self._ground.bring(scale, area, (under, scene.ground_key), ground)
        stale: list[Rect] | None = []
        if self._troops and self._troops is not scene.troops:
            stale = scene.troops.changes(self._troops, View((0, 0), scale))
        if stale is None:
            self._figures.key = None
        self._troops = scene.troops
        yield from self._figures.bring(scale, area, "troops", figures, stale or ())
        top = self._spare = _cut(self._spare, area.size)
        top.blit(self._ground.surface)
        yield None
        plates: list[FRect] = []
        view, troops = View((-area.x, -area.y), scale), partial(top.blit, self._figures.surface)
        yield from scene.marks(top, view, seen.move(view.origin), troops, plates)
        whole = area.size == _cloth(scene, scale).size
        if (last := self._shown) and last.whole and not whole:
            yield None
            half = pygame.transform.smoothscale_by(last.surface, 0.5)
            self._whole = last._replace(surface=half, scale=last.scale / 2)
        self._spare = last.surface if last else pygame.Surface((0, 0), 0, 32)
        plates = [each.move(area.topleft) for each in plates]
        self._shown = _Picture(top, area, scale, scene.moment, key, plates, whole)

    def _lay_cloth(self, backdrop: Backdrop, surface: pygame.Surface, view: View) -> Steps:
        clip = surface.get_clip()
        crop = partial(backdrop.crop, view, clip)
        if self._backstage.smooth and clip.width * clip.height > _QUICK_PIXELS:
            scaling = aside(crop)
            yield cast(Future[object], scaling)
            crop = partial(scaling.result)
        if found := crop():
            surface.blit(*found)

    def _show(
        self, surface: pygame.Surface, view: View, seen: Rect, shown: _Picture, scene: Scene
    ) -> None:
        zoom = view.scale / shown.scale
        covered = FRect([side * zoom for side in shown.area]).move(view.origin).inflate(4, 4)
        if not covered.contains(seen):
            if self._whole and self._whole.moment == scene.moment:
                filler, scale = self._whole.surface, self._whole.scale
            else:
                filler = scene.backdrop.level(view.scale)
                scale = filler.width / scene.troops.table.scenario.size_cm[0]
            for part in beyond(seen, Rect(covered.inflate(-8, -8))):
                _stretch(surface, part, filler, view.origin, view.scale / scale)
        corner = (view.origin[0] + shown.area.x * zoom, view.origin[1] + shown.area.y * zoom)
        _stretch(surface, seen, shown.surface, corner, zoom)


def _stretch(
    surface: pygame.Surface, part: Rect, picture: pygame.Surface, corner: tuple[float, float],
    zoom: float,
) -> None:  # fmt: skip
    """Quickly and coarsely, as it is seen for a moment only."""
    if found := in_sight(picture.size, corner, (zoom, zoom), part):
        crop, place = found
        if zoom == 1:
            surface.blit(picture, place, crop)
        elif place := place.clip(part).clip(surface.get_clip()):
            source, target = picture.subsurface(crop), surface.subsurface(place)
            if source.get_masks() == target.get_masks():
                pygame.transform.scale(source, place.size, target)
            else:
                surface.blit(pygame.transform.scale(source, place.size), place)
