"""A TOML file that a person wrote: its data, and the line that each part is on."""

import codecs
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wartime_sim.model.os_errors import cause_of
from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.storage.spelling import as_keyword, shown
from wartime_sim.storage.toml_scan import MAX_DEPTH, Address, TooDeep, scan

MAX_MEGABYTES = 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@dataclass(frozen=True)
class Place:
    """A part of a file: `label` is for people, and `address` finds its line."""

    label: str = ""
    address: Address = ()

    def key(self, key: str) -> "Place":
        label = f"{self.label}.{shown(key)}" if self.label else shown(key)
        return Place(label, (*self.address, as_keyword(key)))

    def entry(self, position: int, entry_id: str | None = None) -> "Place":
        name = shown(entry_id) if entry_id else f"#{position + 1}"
        return Place(f"{self.label}[{name}]", (*self.address, position))


@dataclass(frozen=True)
class TomlFile:
    path: Path
    data: dict[str, Any]
    lines: dict[Address, int]
    on_disk: bool = True  # False: it has no folder to find pictures in

    def line(self, place: Place) -> int | None:
        """The line of the place, or of the nearest thing round it that the file does have."""
        outwards = (place.address[:depth] for depth in range(len(place.address), 0, -1))
        return next((self.lines[each] for each in outwards if each in self.lines), None)


def read_toml(path: Path) -> TomlFile:
    return parse_toml(path, decode(path, read_bytes(path)))


def parse_toml(path: Path, text: str) -> TomlFile:
    try:
        mended, lines = scan(text)
        return TomlFile(path, tomllib.loads(mended), lines)
    except TooDeep as error:
        raise _bad(
            path, phrase("This is nested more than {limit} deep.", limit=MAX_DEPTH), error.line
        ) from None
    except tomllib.TOMLDecodeError as error:
        raise _bad(path, *_syntax_error(str(error), text)) from None
    except ValueError:  # Python refuses to read thousands of digits
        digits = re.search(r"[\d_]{1000}", text)
        line = text.count("\n", 0, digits.start()) + 1 if digits else None
        raise _bad(path, phrase("This number is far too long."), line) from None


def read_bytes(path: Path, megabytes: int = MAX_MEGABYTES) -> bytes:
    try:
        if path.is_dir():
            raise _bad(path, phrase("This is a folder, not a file."))
        if not path.is_file():
            raise _bad(path, phrase("There is no such file."))
        if path.stat().st_size > megabytes * 2**20:
            raise _bad(path, phrase("The file is over the limit of {limit} MB.", limit=megabytes))
        return path.read_bytes()
    except OSError as error:
        raise _bad(path, phrase("The file cannot be opened: {why}.", why=cause_of(error))) from None


def decode(path: Path, data: bytes) -> str:
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r{1,2}\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a")
    raise _bad(path, phrase("This is not a text file. Save it as plain text, in UTF-8."))


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" in data[:2]:  # UTF-16 without its mark
        return ("utf-16-le" if data[0] else "utf-16-be",)
    return ("utf-8", "cp1252")


def _syntax_error(message: str, text: str) -> tuple[Phrase, int]:
    """tomllib's complaint in an author's words, and its line."""
    lines = text.rstrip().split("\n")
    position = re.search(r"\(at line (\d+), column \d+\)$", message)
    line = min(int(position[1]), len(lines)) if position else len(lines)
    if message.startswith(("Cannot", "Duplicate")):
        why = phrase("a key or a heading is given twice")
    elif message.startswith("Invalid value"):
        why = phrase("a value is missing, or text is not in quotes")
    elif message.startswith("Unclosed"):
        why = phrase("a comma or a closing bracket is missing here or just before")
    elif message.startswith(("Unterminated", "Illegal character '\\n'", "Expected \"'")):
        why = phrase("a closing quote is missing")
    elif message.startswith(("Unescaped", "Invalid hex")):
        why = phrase("a backslash in text must be written twice")
    else:
        why = phrase("each line must be key = value, a [heading] or a # comment")
    quoted = shown(lines[line - 1].strip())
    return phrase('Cannot read "{text}" as TOML: {why}.', text=quoted, why=why), line


def _bad(path: Path, cause: Phrase, line: int | None = None) -> BadFile:
    return BadFile(str(path), [Problem("", cause, line)])
