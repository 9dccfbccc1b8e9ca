"""The armies that a player can pick from: their own, and the bundled ones."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from wartime_sim.armies.army import BUNDLED, Army, load_army
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.storage.folders import armies_dir


class Shelved(NamedTuple):
    path: Path
    army: Army | None
    problem: Problem | None = None  # the first thing that keeps it from being used

    @property
    def name(self) -> str:
        return self.army.name if self.army else self.path.stem

    @property
    def bundled(self) -> bool:
        return self.path.parent == BUNDLED


def shelf() -> list[Shelved]:
    """The player's own come first."""
    return [
        shelved(path)
        for at in (armies_dir(), BUNDLED)
        for path in sorted(at.glob("*.[tT][oO][mM][lL]"))
    ]


def shelved(path: Path) -> Shelved:
    """A file is read again only once it has changed."""
    with suppress(OSError):
        status = path.stat()
        return _read(path, status.st_mtime_ns, status.st_size)
    return _read.__wrapped__(path)


@lru_cache(maxsize=256)
def _read(path: Path, *_version: int) -> Shelved:
    try:
        return Shelved(path, load_army(path))
    except BadFile as bad:
        return Shelved(path, None, next(each for each in bad.problems if not each.warning))
