"""The painted table while it is being edited: only what an edit changes is painted again."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from itertools import pairwise
from typing import TypeVar

import pygame

from wartime_sim.draw.backdrop import (
    Painting,
    fine_levels,
    ground_facts,
    plain_levels,
    rough_levels,
)
from wartime_sim.draw.terrain.painter import draw_plain, paint_fine, reach_of
from wartime_sim.draw.view import View
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.terrain import Terrain

T = TypeVar("T")

_MOST_AREAS = 8
_MOST_PATCHED = 16  # pieces; with more, painting all of it roughly is the quicker

# Quick work does not wait behind the fine painting, which takes seconds.
_retoucher = threading.Lock()
_painter = threading.Lock()
_PASSES = ((_retoucher, rough_levels), (_painter, fine_levels))

_Levels = list[pygame.Surface]
_Patches = list[tuple[pygame.Rect, pygame.Surface]]


class LiveBackdrop(Painting):
    """A piece shows in flat colour at once, and in full when the painter has caught up.

    The whole table is painted roughly and then finely, and edits are patched into either.
    """

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._painted = scenario  # what the levels show
        self._fresh: list[Terrain] = []  # what they do not show yet
        self._passes = 0  # of _PASSES, how many they have had
        self._whole: tuple[Scenario, Future[_Levels]] | None = None
        self._patches: tuple[Scenario, Future[_Patches]] | None = None
        self._advance()

    @property
    def ready(self) -> bool:
        """False until a `blit` has shown the finished picture."""
        return not (self._whole or self._patches)

    def show(self, scenario: Scenario) -> None:
        if scenario is self._scenario:
            return
        changed = len(set(scenario.terrain) - set(self._scenario.terrain))
        self._scenario = scenario
        if changed > _MOST_PATCHED or ground_facts(scenario) != ground_facts(self._painted):
            if self._whole:
                self._whole[1].cancel()
            self._whole = self._patches = None
            self._levels, self._painted, self._passes = plain_levels(scenario), scenario, 0
        self._now_showing(self._painted)
        self._advance()

    def blit(self, surface: pygame.Surface, view: View, viewport: pygame.Rect) -> None:
        self._advance()
        super().blit(surface, view, viewport)
        if self._fresh:
            clip = surface.get_clip()
            cloth = pygame.Rect(view.origin, [side * view.scale for side in self._scenario.size_cm])
            surface.set_clip(clip.clip(viewport).clip(cloth))
            draw_plain(surface, view, self._scenario, self._fresh)
            surface.set_clip(clip)

    def _now_showing(self, painted: Scenario) -> None:
        shown = set(painted.terrain)
        self._painted = painted
        self._fresh = [each for each in self._scenario.terrain if each not in shown]

    def _advance(self) -> None:
        """Surfaces on show are changed only here, by the window's own thread."""
        if self._patches and self._patches[1].done():
            (painted, patches), self._patches, self._shown_for = self._patches, None, None
            for area, patch in patches.result():
                _lay(self._levels, area, patch)
            self._now_showing(painted)
        if self._whole and self._whole[1].done():
            (painted, whole), self._whole, self._patches = self._whole, None, None
            self._levels = whole.result()
            self._passes += 1
            self._now_showing(painted)
        scenario, size = self._scenario, self._levels[0].size
        if self._passes and not self._patches and self._painted is not scenario:
            areas = _changed(self._painted, scenario, size)
            if areas:
                job = _start(_retoucher, partial(_patches, scenario, size, areas))
                self._patches = scenario, job
            else:
                self._now_showing(scenario)
        if not self._whole and self._passes < len(_PASSES):
            worker, paint = _PASSES[self._passes]
            self._whole = scenario, _start(worker, partial(paint, scenario))


def _start(worker: threading.Lock, work: Callable[[], T]) -> Future[T]:
    """Unlike an executor's, this thread does not keep a closed window's process waiting."""
    job: Future[T] = Future()

    def run() -> None:
        with worker:
            if job.set_running_or_notify_cancel():
                try:
                    job.set_result(work())
                except Exception as error:
                    job.set_exception(error)

    threading.Thread(target=run, name="backdrop", daemon=True).start()
    return job


def _patches(scenario: Scenario, size: tuple[int, int], areas: list[pygame.Rect]) -> _Patches:
    return [(area, paint_fine(scenario, size, area)) for area in areas]


def _changed(old: Scenario, new: Scenario, size: tuple[int, int]) -> list[pygame.Rect]:
    before, after = set(old.terrain), set(new.terrain)
    changed = [each for each in old.terrain if each not in after]
    changed += [each for each in new.terrain if each not in before]
    both = before & after
    kept = ([each for each in table.terrain if each in both] for table in (old, new))
    changed += [a for a, b in zip(*kept, strict=False) if a != b]  # laid in another order
    areas: list[pygame.Rect] = []
    for piece in changed:
        area = reach_of(piece, new, size)
        while (touching := area.collidelist(areas)) >= 0:
            area.union_ip(areas.pop(touching))
        areas += [area] if area else []
    return areas if len(areas) <= _MOST_AREAS else [areas[0].unionall(areas)]


def _lay(levels: list[pygame.Surface], area: pygame.Rect, patch: pygame.Surface) -> None:
    levels[0].blit(patch, area)
    for larger, smaller in pairwise(levels):
        # Three pixels make two, so whole threes keep the copies in step.
        left, top = (side // 3 for side in area.topleft)
        right, bottom = (math.ceil(side / 3) for side in area.bottomright)
        blocks = (left, top, right - left, bottom - top)
        source = pygame.Rect([3 * each for each in blocks]).clip(larger.get_rect())
        area = pygame.Rect([2 * each for each in blocks]).clip(smaller.get_rect())
        if source and area:
            smaller.blit(pygame.transform.smoothscale(larger.subsurface(source), area.size), area)
