"""The painted table: made once for a scenario, kept on disk, and shown at any zoom."""

import hashlib
import math
import threading
import uuid
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
import pygame

from wartime_sim.draw.fixtures import draw_doors
from wartime_sim.draw.photos import in_sight
from wartime_sim.draw.terrain.painter import ART_VERSION, paint_fine, paint_plain
from wartime_sim.draw.view import View
from wartime_sim.model.measures import Point
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.terrain import Terrain

_FINEST = 24  # px per cm
_MOST_PIXELS = 6_000_000
_PLAIN_PIXELS = 1_000_000
_ROUGH_PIXELS = 700_000
_LEAN_PIXELS = 700_000
_ROWS = 64
_KEPT_FILES = 12
_SUFFIX = ".backdrop"

# One table is painted at a time, which bounds the memory and leaves the window a core.
_easel = threading.Lock()
_sketchpad = threading.Lock()


def ground_facts(scenario: Scenario) -> tuple[object, ...]:
    """All that the painted table depends on, besides its terrain."""
    picture = scenario.pictures.get(scenario.picture or "")
    laid = (picture, scenario.picture_at, scenario.picture_size_cm) if picture else ()
    return (scenario.size_cm, scenario.ground, scenario.rules.klik_cm, *laid)


def painted_facts(scenario: Scenario) -> tuple[object, ...]:
    """Equal for scenarios whose tables look the same."""
    return (ground_facts(scenario), scenario.terrain)


def _fine_size(scenario: Scenario) -> tuple[int, int]:
    return _pixels(scenario.size_cm, _MOST_PIXELS)


def plain_levels(scenario: Scenario) -> list[pygame.Surface]:
    return [paint_plain(scenario, _pixels(scenario.size_cm, _PLAIN_PIXELS))]


def rough_levels(scenario: Scenario) -> list[pygame.Surface]:
    """Painted in full but coarsely, in a fifth of the time."""
    return _levels_of(paint_fine(scenario, _pixels(scenario.size_cm, _ROUGH_PIXELS)))


def fine_levels(scenario: Scenario) -> list[pygame.Surface]:
    return _levels_of(paint_fine(scenario, _fine_size(scenario)))


def _levels_of(fine: pygame.Surface) -> list[pygame.Surface]:
    levels = [fine]
    while min(levels[-1].size) > 300:
        levels.append(pygame.transform.smoothscale_by(levels[-1], 2 / 3))
    return levels


class Painting:
    """Copies of a painted table, each smaller than the last."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._levels = plain_levels(scenario)
        self._shown_for: object = None
        self._shown: tuple[pygame.Surface, pygame.Rect] | None = None

    def blit(self, surface: pygame.Surface, view: View, viewport: pygame.Rect) -> None:
        """Draw what is in the viewport, leaving alone whatever lies beyond the table's edge."""
        level = self.level(view.scale)
        wanted = (level, view, tuple(viewport))
        if wanted != self._shown_for:
            self._shown_for, self._shown = wanted, self._crop(level, view, viewport)
        if self._shown:
            surface.blit(*self._shown)

    def crop(self, view: View, viewport: pygame.Rect) -> tuple[pygame.Surface, pygame.Rect] | None:
        """What `blit` would draw, and where."""
        return self._crop(self.level(view.scale), view, viewport)

    def thumbnail(self, size: tuple[int, int], doors: tuple[Terrain, ...] = ()) -> pygame.Surface:
        """The middle of the table, as much of it as fills `size` without stretching."""
        width, height = self._scenario.size_cm
        scale = max(size[0] / width, size[1] / height)
        view = View(((size[0] - width * scale) / 2, (size[1] - height * scale) / 2), scale)
        picture = pygame.Surface(size, depth=32)
        if crop := self._crop(self.level(scale), view, picture.get_rect()):
            picture.blit(*crop)
        draw_doors(picture, view, doors)
        return picture

    def level(self, scale: float) -> pygame.Surface:
        """The smallest copy that has the detail."""
        levels, needed = self._levels, scale * self._scenario.size_cm[0]
        return next((each for each in reversed(levels) if each.width >= needed), levels[0])

    def _crop(
        self, level: pygame.Surface, view: View, viewport: pygame.Rect
    ) -> tuple[pygame.Surface, pygame.Rect] | None:
        width, height = (side * view.scale for side in self._scenario.size_cm)
        zoom = (width / level.width, height / level.height)
        if (found := in_sight(level.size, view.origin, zoom, viewport)) is None:
            return None
        crop, place = found
        scaled = pygame.transform.smoothscale(level.subsurface(crop), place.size)
        shown = place.clip(viewport)
        return (scaled.subsurface(shown.move(-place.x, -place.y)), shown) if shown else None


class Backdrop(Painting):
    """Plain at once, rough soon after, and fine when `ready`."""

    def __init__(
        self, scenario: Scenario, cache_dir: Path | None = None, *, wait: bool = False
    ) -> None:
        super().__init__(scenario)
        self._size = _fine_size(scenario)
        self._file = None if cache_dir is None else cache_dir / f"{self._key()}{_SUFFIX}"
        self.ready = False
        self.coats = 0  # rises whenever there is a better picture to show
        self._lean = self._trimmed = False
        if wait:
            self._finish(rough_first=False)
        else:
            threading.Thread(target=self._finish, name="backdrop", daemon=True).start()

    def shed(self) -> None:
        """Drop the large copies, which come back from the disk if they are needed again."""
        self._lean, levels = True, self._levels
        if self.ready and math.prod(levels[0].size) > _LEAN_PIXELS and len(levels) > 1:
            small = [each for each in levels if math.prod(each.size) <= _LEAN_PIXELS]
            self._levels, self._trimmed = small or levels[-1:], True
            self._shown_for = self._shown = None

    def level(self, scale: float) -> pygame.Surface:
        level = super().level(scale)
        if level.width < scale * self._scenario.size_cm[0]:
            self._lean = False
            if self._trimmed:
                self._trimmed = self.ready = False
                again = partial(self._finish, rough_first=False)
                threading.Thread(target=again, name="backdrop", daemon=True).start()
        return level

    def _finish(self, rough_first: bool = True) -> None:
        fine = self._read()
        if fine is None:
            if rough_first and math.prod(self._size) > 2 * _ROUGH_PIXELS:
                with _sketchpad:
                    self._levels = rough_levels(self._scenario)
                self.coats += 1
            with _easel:
                # Whoever held the easel may have painted this same table.
                fine = self._read()
                if fine is None:
                    fine = paint_fine(self._scenario, self._size)
                    self._write(fine)
        self._levels = _levels_of(fine)
        self.coats += 1
        self.ready = True
        if self._lean:
            self.shed()

    def _key(self) -> str:
        facts = (ART_VERSION, self._size, painted_facts(self._scenario))
        return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:32]

    def _read(self) -> pygame.Surface | None:
        if self._file is None:
            return None
        try:
            # One byte more than fits, so that the checksum at the end is reached and tested.
            most = 3 * self._size[0] * self._size[1] + 1
            pixels = zlib.decompressobj().decompress(self._file.read_bytes(), most)
            stored = pygame.image.frombuffer(pixels, self._size, "RGB")
        except (OSError, zlib.error, ValueError):
            return None
        with suppress(OSError):
            self._file.touch()  # the files least lately used are the ones dropped
        fine = pygame.Surface(self._size, depth=32)
        for top in range(0, fine.height, _ROWS):
            fine.blit(stored, (0, top), (0, top, fine.width, _ROWS))
        return fine

    def _write(self, fine: pygame.Surface) -> None:
        if self._file is None:
            return
        folder = self._file.parent
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            # A draft that is left behind has the suffix too, so it is dropped in its turn.
            draft = folder / f"{uuid.uuid4().hex}{_SUFFIX}"
            packer = zlib.compressobj(1)
            with draft.open("wb") as file:
                for top in range(0, fine.height, _ROWS):  # so that frames go on meanwhile
                    band = fine.subsurface(0, top, fine.width, min(_ROWS, fine.height - top))
                    file.write(packer.compress(pygame.image.tobytes(band, "RGB")))
                file.write(packer.flush())
            draft.replace(self._file)
            kept = sorted(folder.glob(f"*{_SUFFIX}"), key=lambda each: each.stat().st_mtime)
            for stale in kept[:-_KEPT_FILES]:
                stale.unlink()


def _pixels(size_cm: Point, most: int) -> tuple[int, int]:
    scale = min(_FINEST, math.sqrt(most / (size_cm[0] * size_cm[1])))
    return (max(2, round(size_cm[0] * scale)), max(2, round(size_cm[1] * scale)))
