"""Reading a file's bytes or text with a clear refusal, and writing one whole or not at all."""

import codecs
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wartime_sim.model.os_errors import cause_of
from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.storage.limits import MAX_MEGABYTES, too_large

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def bad_file(path: Path | str, cause: Phrase, line: int | None = None, place: str = "") -> BadFile:
    return BadFile(str(path), [Problem(place, cause, line)])


@contextmanager
def within_memory(path: Path | str) -> Iterator[None]:
    """A file within every limit may still be too much for a small computer."""
    try:
        yield
    except MemoryError as error:
        error.__traceback__ = None  # it holds on to all that was read
        raise bad_file(path, phrase("There is not enough memory to open this file.")) from None


def read_bytes(path: Path, megabytes: int = MAX_MEGABYTES) -> bytes:
    try:
        if path.is_dir():
            raise bad_file(path, phrase("This is a folder, not a file."))
        if not path.is_file():
            raise bad_file(path, phrase("There is no such file."))
        if path.stat().st_size > megabytes * 2**20:
            raise bad_file(path, too_large(megabytes))
        return path.read_bytes()
    except OSError as error:
        raise bad_file(
            path, phrase("The file cannot be opened: {why}.", why=cause_of(error))
        ) from None


def decode(path: Path, data: bytes) -> str:
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = text.replace("\ufeff", "").rstrip("\x1a")
            return re.sub(r"\r{1,2}\n|\r", "\n", text) if "\r" in text else text
    raise bad_file(path, phrase("This is not a text file. Save it as plain text, in UTF-8."))


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" in data[:2]:  # UTF-16 without its mark
        return ("utf-16-le" if data[0] else "utf-16-be",)
    return ("utf-8", "cp1252")


def write_atomically(path: Path, data: bytes) -> None:
    """Raises OSError, and the earlier file is then as it was."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{path.name[:50]}.{os.getpid()}.tmp")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
