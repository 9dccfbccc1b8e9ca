"""The lines of a battle log, and the checksums that chain them."""

import codecs
import hashlib
import re
from collections.abc import Iterator
from datetime import datetime

import msgspec
from msgspec import Struct

from wartime_sim.model.events import Step
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.standing import StandingOrder

FORMAT = 1

# Every format begins like this, whatever it does afterwards.
_OPENING = re.compile(rb'\s*\{\s*"wartime_log"\s*:\s*\{\s*"format"\s*:\s*(\d{1,9})')
_LINE = re.compile(rb"\S[^\n]*")
_SUM_DIGITS = 16
_SEAL_LENGTH = len(b',"sum":""}') + _SUM_DIGITS


class Header(Struct, frozen=True):
    format: int
    rules: int
    name: str
    seed: int
    started: str  # ISO 8601
    players: dict[str, int]  # each side's seat

    @classmethod
    def now(cls, rules: int, name: str, seed: int, players: dict[str, int]) -> "Header":
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        return cls(FORMAT, rules, name, seed, started, players)


class Undo(Struct, frozen=True):
    surviving: int  # how many steps, the opening one included
    agreed: bool = False


class Standing(Struct, frozen=True):
    unit: str
    order: StandingOrder


class Note(Struct, frozen=True):
    step: int
    text: str  # empty to remove the step's note


class Reseed(Struct, frozen=True):
    """From that step on, the dice come from this seed."""

    step: int
    seed: int


class Record(Struct, frozen=True, omit_defaults=True):
    """One line, with one field set. A kind of line added by a later version has none."""

    header: Header | None = msgspec.field(default=None, name="wartime_log")
    scenario: Scenario | None = None
    step: Step | None = None
    undo: Undo | None = None
    standing: Standing | None = None
    note: Note | None = None
    title: str | None = None
    dice: Reseed | None = None
    by_file: bool | None = None
    bots: dict[str, str] | None = None  # by side, from here on; the other sides are people
    unasked: bool = False  # beside a step of a battle with bots: no person gave its order


_decoder = msgspec.json.Decoder(Record)


def format_of(content: bytes) -> int | None:
    """The format of the log that begins with these bytes; None if it is no log."""
    opening = _OPENING.match(_as_utf8(content))
    return int(opening[1]) if opening else None


def numbered_lines(content: bytes) -> Iterator[tuple[int, bytes]]:
    """Without what editors and mailers add: a byte order mark, spaces and blank lines."""
    content = _as_utf8(content).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    number, counted = 1, 0
    for line in _LINE.finditer(content):
        number += content.count(b"\n", counted, line.start())
        counted = line.end()
        yield number, line[0].rstrip()


def is_utf16(content: bytes) -> bool:
    """Windows PowerShell copies text so, and Notepad offers it as "Unicode"."""
    return content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _as_utf8(content: bytes) -> bytes:
    if is_utf16(content):
        return content.decode("utf-16", errors="replace").encode()
    return content.removeprefix(codecs.BOM_UTF8)


def encode(record: Record, previous: bytes) -> bytes:
    return sealed(msgspec.json.encode(record).removesuffix(b"}"), previous)


def follows(line: bytes, previous: bytes) -> bool:
    """Is the line whole and unchanged, and was it written right after `previous`?"""
    return line == sealed(unsealed(line), previous)


def decode(line: bytes) -> Record | None:
    try:
        return _decoder.decode(line)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None


def unsealed(line: bytes) -> bytes:
    return line[:-_SEAL_LENGTH]


def sealed(body: bytes, previous: bytes) -> bytes:
    previous_sum = previous[-_SUM_DIGITS - 2 : -2]
    checksum = hashlib.sha256(previous_sum + body).hexdigest()[:_SUM_DIGITS]
    return b'%b,"sum":"%b"}' % (body, checksum.encode())
