"""Appending to a battle log, so that neither a crash nor a full disk loses the battle."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from filelock import BaseFileLock, FileLock

from wartime_sim.model.events import Step
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.standing import StandingOrder
from wartime_sim.storage.log_format import (
    Header,
    Record,
    Standing,
    encode,
    is_utf16,
    numbered_lines,
)
from wartime_sim.storage.log_names import new_log_path, unused
from wartime_sim.storage.log_reader import SavedBattle


class LogWriter:
    """No method raises for a failed write: `error` is set until a write succeeds.

    No file is ever overwritten. A name that is taken gets a number, and `path` tells.
    """

    def __init__(self, path: Path, lines: Sequence[bytes]) -> None:
        self.path = path
        self.error: OSError | None = None
        self._lines = list(lines)
        self._file: _LockedFile | None = None

    @classmethod
    def create(
        cls, path: str | Path, header: Header, scenario: Scenario, records: Iterable[Record] = ()
    ) -> Self:
        writer = cls(Path(path), [encode(Record(header=header), b"")])
        writer.add(Record(scenario=scenario), *records)
        return writer

    @classmethod
    def reopen(cls, saved: SavedBattle) -> Self:
        """Carry on in the same file if it is sound, free and as it was read; else in a copy."""
        writer = cls.in_place(saved)
        if writer is None:
            writer = cls(new_log_path(saved.scenario.name), saved.lines)
            writer._write()
        return writer

    @classmethod
    def in_place(cls, saved: SavedBattle) -> Self | None:
        """None unless the file is sound, free and as it was read."""
        writer = cls(saved.path, saved.lines)
        if saved.damage is None:
            writer._file = _LockedFile.holding(saved.path, saved.lines)
        return writer if writer._file else None

    def add(self, *records: Record) -> None:
        for record in records:
            self._lines.append(encode(record, self._lines[-1]))
        self._write()

    def add_step(self, step: Step) -> None:
        self.add(Record(step=step))

    def add_standing(self, unit: str, order: StandingOrder) -> None:
        self.add(Record(standing=Standing(unit, order)))

    def save_as(self, path: str | Path) -> None:
        """If the new file cannot be written, the old one stays in use."""
        copy = LogWriter(Path(path), self._lines)
        copy._write()
        self.error = copy.error
        if copy.error:
            copy._let_go()
        else:
            self._let_go()
            self.path, self._file = copy.path, copy._file

    def close(self) -> None:
        if self.error:
            self._write()
        self._let_go()

    def _write(self) -> None:
        try:
            # Writing to a file that has been deleted would succeed, and keep nothing.
            if not self.path.exists():
                self._let_go()
            if self._file is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path = unused(self.path)
                self._file = _LockedFile(self.path, "xb")
            self._file.catch_up(self._lines)
        except OSError as error:
            self.error = error
        else:
            self.error = None

    def _let_go(self) -> None:
        if self._file:
            self._file.close()
            self._file = None


def delete_log(path: Path) -> None:
    """Raises `filelock.Timeout` if a window is writing to it, and otherwise `OSError`."""
    lock = _lock_of(path)
    with lock.acquire(timeout=0):
        path.unlink(missing_ok=True)
    with suppress(OSError):
        Path(lock.lock_file).unlink()


def _lock_of(path: Path) -> BaseFileLock:
    # The lock is a file of its own, as Windows would keep readers out of a locked log.
    path = Path(os.path.realpath(path))
    return FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)


class _LockedFile:
    """A log that no other window can write to, until it is closed or this process dies."""

    def __init__(self, path: Path, mode: Literal["xb", "r+b"]) -> None:
        self._path = path = Path(os.path.realpath(path))
        self._lock = _lock_of(path)
        self._lock.acquire(timeout=0)
        try:
            self._file = path.open(mode, buffering=0)
        except OSError:
            self._lock.release()
            raise
        self._new = mode == "xb"
        self._lines_written = 0
        self._size = 0
        self._missing_line_end = b""

    @classmethod
    def holding(cls, path: Path, lines: Sequence[bytes]) -> Self | None:
        """The file at `path`, if it can be had and consists of exactly these lines."""
        try:
            log = cls(path, "r+b")
        except OSError:
            return None
        with suppress(OSError):
            content = log._file.readall()
            found = [line for _, line in numbered_lines(content)]
            if found == list(lines) and not is_utf16(content):
                log._lines_written, log._size = len(lines), len(content)
                log._missing_line_end = b"" if content.endswith(b"\n") else b"\n"
                return log
        log.close()
        return None

    def catch_up(self, lines: Sequence[bytes]) -> None:
        """Write the lines that the file lacks: all of them, or none."""
        data = self._missing_line_end + b"".join(
            line + b"\n" for line in lines[self._lines_written :]
        )
        try:
            self._file.seek(self._size)
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
            os.fsync(self._file.fileno())
        except OSError:
            # Should this fail too, the next try starts with the same bytes and covers them.
            with suppress(OSError):
                self._file.truncate(self._size)
            raise
        self._lines_written = len(lines)
        self._size += len(data)
        self._missing_line_end = b""

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()
            if self._new and self._size == 0:
                self._path.unlink()
        with suppress(OSError):
            self._lock.release()
