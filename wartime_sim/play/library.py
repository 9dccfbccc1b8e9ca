"""The saved battles: their summaries, titles and notes. A change that fails raises `BadFile`."""

import os
from contextlib import closing, suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from filelock import Timeout
from msgspec import Struct

from wartime_sim.model.os_errors import cause_of
from wartime_sim.model.phrase import phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Result, Table
from wartime_sim.play.loading import BattleLog, load_log
from wartime_sim.storage.battle_log import LogWriter, SavedBattle, read_log, saved_logs
from wartime_sim.storage.files import bad_file
from wartime_sim.storage.log_format import Note, Record
from wartime_sim.storage.log_writer import delete_log

__all__ = [
    "NOTE_LIMIT",
    "TITLE_LIMIT",
    "Summary",
    "delete",
    "rename",
    "saved_logs",
    "summaries",
    "summary",
    "tidy_note",
    "tidy_title",
    "write_note",
]

TITLE_LIMIT = 120
NOTE_LIMIT = 2000


class Summary(Struct, frozen=True, kw_only=True):
    """A saved battle, as a menu lists it."""

    path: Path
    name: str  # its scenario's
    modified: datetime  # local time
    title: str = ""
    started: datetime | None = None
    scenario: Scenario | None = None
    table: Table | None = None  # after the last step
    steps: int = 0
    round: int = 0
    finished: bool = False
    result: Result | None = None
    by_file: bool = False
    damage: Problem | None = None  # where it stops short
    problem: Problem | None = None  # why it cannot be opened


def summaries() -> list[Summary]:
    """The battles in the user's folder, the most recently played first."""
    return [summary(path) for path in saved_logs()]


def summary(path: Path) -> Summary:
    """A file is read again only once it has changed."""
    try:
        status = path.stat()
    except OSError:
        return _read_summary(path, datetime.now())
    return _kept_summary(path, status.st_mtime, status.st_ctime_ns, status.st_size)


@lru_cache(maxsize=512)
def _kept_summary(path: Path, modified: float, *_version: int) -> Summary:
    return _read_summary(path, datetime.fromtimestamp(modified))


def _read_summary(path: Path, modified: datetime) -> Summary:
    try:
        log = load_log(path)
    except BadFile as bad:
        return Summary(path=path, name=path.stem, modified=modified, problem=bad.problems[0])
    return Summary(
        path=path,
        name=log.scenario.name,
        modified=modified,
        title=log.title,
        started=log.started,
        scenario=log.scenario,
        table=log.table,
        steps=max(0, len(log.steps) - 1),
        round=log.table.round,
        finished=log.table.result is not None,
        result=log.table.result,
        by_file=log.by_file,
        damage=log.damage,
    )


def tidy_title(text: str) -> str:
    return " ".join(tidy_note(text).split())[:TITLE_LIMIT]


def tidy_note(text: str) -> str:
    """Half a surrogate pair, which a clipboard may hold, cannot be written as UTF-8."""
    return text.strip()[:NOTE_LIMIT].encode(errors="replace").decode()


def rename(path: Path, title: str) -> None:
    """The file keeps its name. With an empty title, the battle goes by its scenario's again."""
    _append(read_log(path), Record(title=tidy_title(title)))


def write_note(log: BattleLog, step: int, text: str) -> None:
    """An empty text removes the step's note."""
    if not 0 <= step < len(log.steps):
        raise bad_file(log.path, phrase("There is no step {step} to write a note on.", step=step))
    saved, text = read_log(log.path), tidy_note(text)
    if tuple(saved.steps[: step + 1]) != log.steps[: step + 1]:
        raise bad_file(
            log.path, phrase("The battle has changed since it was opened. Open it again.")
        )
    _append(saved, Record(note=Note(step, text)))
    log.notes.pop(step, None)
    if text:
        log.notes[step] = text


def delete(path: Path) -> None:
    try:
        delete_log(path)
    except Timeout:
        raise bad_file(path, phrase("The log is open in another window.")) from None
    except OSError as error:
        cause = phrase("The log cannot be deleted: {reason}.", reason=cause_of(error))
        raise bad_file(path, cause) from None


def _append(saved: SavedBattle, record: Record) -> None:
    path = saved.path
    if saved.damage:
        raise bad_file(
            path, phrase("A damaged log is left as it is. Resume it to get a sound copy.")
        )
    writer = LogWriter.in_place(saved)
    if writer is None:
        raise bad_file(path, phrase("The log is open in another window, or cannot be written to."))
    with closing(writer):
        before = path.stat()
        writer.add(record)
    if writer.error:
        cause = phrase("The log cannot be written to: {reason}.", reason=cause_of(writer.error))
        raise bad_file(path, cause)
    # The library goes by when a battle was last played, and this is not playing. Windows may
    # stamp a file as it is closed, so this comes after.
    with suppress(OSError):
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
