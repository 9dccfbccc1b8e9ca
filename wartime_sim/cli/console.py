"""Writing to a terminal, whatever its encoding and whatever the text holds."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from wartime_sim.model.problems import Problem
from wartime_sim.text.problems import describe

FAILED = 1
WRONG_CALL = 2

_PLAIN = str.maketrans("−–’“”«»·×¿¡", '--\'""""-x?!')


class Stop(Exception):
    """The command cannot go on, for a reason already worded."""

    def __init__(self, status: int, *lines: str) -> None:
        super().__init__(*lines)
        self.status, self.lines = status, lines


def prepare() -> None:
    codecs.register_error("wartime", _nearest_ascii)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # on Windows, under pythonw
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="wartime")


def show(*lines: str) -> None:
    print(_harmless(lines), flush=True)


def show_json(value: object) -> None:
    """In ASCII, which is the same JSON on every console."""
    print(json.dumps(value), flush=True)


def complain(*lines: str) -> None:
    print(_harmless(lines), file=sys.stderr, flush=True)


def report(path: str, problems: Iterable[Problem]) -> None:
    for problem in problems:
        complain(describe(path, problem))


def _harmless(lines: Iterable[str]) -> str:
    """Names come from files, whose control codes must not reach the terminal."""
    return "\n".join("".join(map(_escaped, line)) for line in lines)


def _escaped(character: str) -> str:
    control = unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
    return ascii(character)[1:-1] if control else character


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    plain = unicodedata.normalize("NFKD", character.translate(_PLAIN)).encode("ascii", "ignore")
    return plain.decode() or ascii(character)[1:-1], error.start + 1
