"""A TOML file that a person wrote: its data, and the line that each part is on."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.storage.files import bad_file, decode, read_bytes, within_memory
from wartime_sim.storage.spelling import as_keyword, shown
from wartime_sim.storage.toml_scan import Address, PastALimit, scan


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
        with within_memory(path):
            mended, lines = scan(text)
            return TomlFile(path, tomllib.loads(mended), lines)
    except PastALimit as error:
        raise bad_file(path, error.cause, error.line) from None
    except tomllib.TOMLDecodeError as error:
        raise bad_file(path, *_syntax_error(str(error), text)) from None
    except ValueError:  # Python refuses to read thousands of digits
        digits = re.search(r"[\d_]{1000}", text)
        line = text.count("\n", 0, digits.start()) + 1 if digits else None
        raise bad_file(path, phrase("This number is far too long."), line) from None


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
