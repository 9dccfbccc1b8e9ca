"""Copies of unsaved work. An editor holds a lock on its own, so a free one was left by a crash."""

import shutil
import uuid
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec import Struct

from wartime_sim.storage.files import write_atomically
from wartime_sim.storage.folders import data_dir

_TEXT, _ORIGIN = "scenario.toml", "origin.json"


class _Origin(Struct, frozen=True):
    name: str
    path: str | None
    folder: str
    digest: str = ""


class Recovery(Struct, frozen=True):
    file: Path  # an ordinary scenario or army file
    name: str
    modified: datetime  # local time
    original: Path | None  # None if it was never saved
    folder: Path  # of its pictures
    digest: str  # of the original, as it was last read or written


def _home() -> Path:
    return data_dir() / "recovery"


def _lock(folder: Path) -> FileLock:
    return FileLock(folder.with_suffix(".lock"), timeout=0, thread_local=False)


class Keeper:
    """One document's folder. It also holds the pictures of a scenario that has no file yet."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or _home() / uuid.uuid4().hex
        self._lock: FileLock | None = None

    def claim(self) -> None:
        """Raises OSError."""
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        if self._lock is None:
            lock = _lock(self.folder)
            lock.acquire()
            self._lock = lock
        self.folder.mkdir(exist_ok=True)

    def keep(self, text: str, name: str, path: Path | None, pictures: Path, digest: str) -> None:
        self.claim()
        origin = _Origin(name, str(path) if path else None, str(pictures), digest)
        write_atomically(self.folder / _TEXT, text.encode())
        write_atomically(self.folder / _ORIGIN, msgspec.json.encode(origin))

    def forget(self) -> None:
        with suppress(OSError):
            (self.folder / _TEXT).unlink()

    def release(self) -> None:
        """Whatever it holds can now be recovered."""
        if self._lock:
            self._lock.release()
            self._lock = None

    def close(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.release()
        with suppress(OSError):
            self.folder.with_suffix(".lock").unlink()


def left_behind() -> list[Recovery]:
    """The newest first."""
    found = []
    for folder in [each for each in _home().glob("*") if each.is_dir()]:
        with suppress(OSError):  # a Timeout is one
            with _lock(folder):
                if (folder / _TEXT).exists():
                    found.append(_recovery(folder / _TEXT))
                    continue
            Keeper(folder).close()  # all its work was saved
    return sorted(found, key=lambda each: each.modified, reverse=True)


def _recovery(file: Path) -> Recovery:
    try:
        origin = msgspec.json.decode(file.with_name(_ORIGIN).read_bytes(), type=_Origin)
    except (OSError, ValueError, msgspec.DecodeError):
        origin = _Origin(file.stem, None, str(file.parent))
    modified = datetime.fromtimestamp(file.stat().st_mtime)
    original = Path(origin.path) if origin.path else None
    return Recovery(file, origin.name, modified, original, Path(origin.folder), origin.digest)


def discard(recovery: Recovery) -> None:
    Keeper(recovery.file.parent).close()
