"""One pass over TOML text for what tomllib does not do: it notes the line of every key, and
mends the slips whose meaning is plain. Everything else is left for tomllib to judge."""

import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass

from wartime_sim.model.phrase import Phrase
from wartime_sim.storage import limits
from wartime_sim.storage.spelling import as_id, as_keyword

Address = tuple[str | int, ...]  # keys and list positions, from the top of the file down

TOKEN = re.compile(
    r"""
      (?P<comma>(?<==)[^\S\n]*+[+-]?\d++,\d++(?![^\S\n]*=))
    | (?P<space>[^\S\n]+)
    | (?P<comment>\#[^\n]*)
    | (?P<fence>`{3}\w*)  # left by copying an example from a web page
    | (?P<string>"{3}(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})? | '{3}(?:.*?'{3,5}|.*)
        | "(?:[^"\\\n]++|\\[^\n])*+"? | '[^'\n]*+'?)
    | (?P<curly>[“”„][^“”"\n]{0,5000}+[“”"] | [‘’][^‘’'\n]{0,5000}+[‘’'])
    | (?P<word>[\w+−-]+)
    | (?P<mark>.)
    """,  # noqa: RUF001
    re.VERBOSE | re.DOTALL,
)
# A large file is mostly points, and a plain one needs no mending.
_POINT_OR_TOKEN = re.compile(
    r"(?P<point>\[-?[0-9.]++,\ ?-?[0-9.]++\]) |" + TOKEN.pattern, TOKEN.flags
)


class PastALimit(Exception):
    def __init__(self, cause: Phrase, line: int) -> None:
        self.cause, self.line = cause, line


@dataclass
class _Bracket:
    address: Address
    line: int
    position: int | None  # None in an inline table


def scan(text: str) -> tuple[str, dict[Address, int]]:
    """The mended text, line for line, and where each key and list entry begins."""
    scanner = _Scanner()
    mended = [scanner.take(each.lastgroup, each.group()) for each in _POINT_OR_TOKEN.finditer(text)]
    return "".join(mended), scanner.lines


class _Scanner:
    def __init__(self) -> None:
        self.lines: dict[Address, int] = {}
        self.line = 1
        self.table: Address = ()  # named by the last header
        self.address: Address = ()  # of the key or value being read
        self.in_key = True
        self.header = 0  # how many brackets opened the header being read
        self.brackets: list[_Bracket] = []
        self.last_entry: dict[Address, int] = {}  # of each [[list]]
        self.points = 0  # in the terrain

    def take(self, kind: str | None, token: str) -> str:
        if kind in ("space", "fence"):
            return " "
        if kind == "curly":
            token = '"' + token[1:-1] + '"'
        if kind == "mark":
            self._mark(token)
        elif kind != "comment":
            token = self._key(kind, token) if self.in_key else self._value(kind, token)
        if len(self.address) > limits.MAX_DEPTH or len(self.brackets) > limits.MAX_DEPTH:
            raise PastALimit(limits.too_deep(), self.line)
        self.line += token.count("\n")
        return token

    def _key(self, kind: str | None, token: str) -> str:
        word = token
        if kind == "word":
            # Lower case makes [[Sides]] and [[sides]] one list. A translation's key is text.
            is_text = len(self.address) == 2 and self.address[0] == "translations"
            token = f'"{word if is_text else as_id(word)}"'
        else:
            with suppress(ValueError):
                word = str(tomllib.loads(f"key = {token}")["key"])
        if self.header and self.address in self.last_entry:
            self.address += (self.last_entry[self.address],)
        self.address += (as_keyword(word),)
        self.lines.setdefault(self.address, self.line)
        return token

    def _value(self, kind: str | None, token: str) -> str:
        self._note_entry()
        if kind == "point" and self.address[:1] == ("terrain",):
            self._count_point()
        if kind == "comma":
            return f'"{token.strip()}"'  # read later, like any number in quotes
        if kind == "word":
            return token.lower() if token.lower() in ("true", "false") else token.replace("−", "-")
        return token

    def _count_point(self) -> None:
        self.points += 1
        if self.points > limits.FAR_OVER * limits.MAX_VERTICES:
            raise PastALimit(limits.too_many_corners(), self.line)

    def _count_entry(self, position: int) -> None:
        """Of the list that is being read."""
        miniatures = self.address == ("miniatures",)
        most = limits.MAX_MINIATURES if miniatures else limits.MAX_VERTICES
        if position > limits.FAR_OVER * most:
            raise PastALimit(limits.too_many_entries(most), self.line)
        self.address += (position,)

    def _note_entry(self) -> None:
        # An entry on its list's own line is found through the list.
        if self.brackets and self.brackets[-1].line != self.line:
            self.lines.setdefault(self.address, self.line)

    def _mark(self, mark: str) -> None:
        if mark == "\n" and not self.brackets:
            self.address, self.in_key, self.header = self.table, True, 0
        elif mark == "=":
            self.in_key = False
        elif mark == "[" and self.in_key:
            self.address = ()
            self.header += 1
        elif mark == "]" and self.header:
            self._end_header()
        elif mark in "[{":
            self._note_entry()
            if self.brackets and self.address[:1] == ("terrain",):
                self._count_point()
            self.brackets.append(_Bracket(self.address, self.line, -1 if mark == "[" else None))
            self._next_entry()
        elif mark == "," and self.brackets:
            self._next_entry()
        elif mark in "]}" and self.brackets:
            self.address, self.in_key = self.brackets.pop().address, False

    def _end_header(self) -> None:
        if self.header > 1:
            position = self.last_entry[self.address] = self.last_entry.get(self.address, -1) + 1
            self._count_entry(position)
        self.table, self.header = self.address, 0
        self.lines[self.table] = self.line

    def _next_entry(self) -> None:
        bracket = self.brackets[-1]
        self.address, self.in_key = bracket.address, bracket.position is None
        if bracket.position is not None:
            bracket.position += 1
            self._count_entry(bracket.position)
