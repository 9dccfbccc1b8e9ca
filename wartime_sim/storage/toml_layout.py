"""A TOML text cut into its headings and statements, so that one can change and the rest stay.

It takes the tokens that the reader takes, and so all that the reader forgives, which a TOML
library would refuse. The text must be one that has been read.
"""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field

from wartime_sim.storage.canonical import canonical_key
from wartime_sim.storage.scenario_lists import LIST_SECTIONS
from wartime_sim.storage.toml_scan import TOKEN, Address

_Token = tuple[str | None, str]
_FILLER = ("space", "comment", "fence")


@dataclass
class Statement:
    keys: Address  # from its heading down
    start: str  # up to the value
    value: str
    end: str = "\n"  # with its comment
    lead: str = ""  # the comments and blank lines above
    remarks: str = ""  # the comments inside the value, a line each

    def __str__(self) -> str:
        return self.lead + self.start + self.value + self.end


@dataclass(eq=False)
class Block:
    """A heading and its statements. The first of a file has no heading."""

    address: Address
    heading: str = ""
    lead: str = ""
    statements: list[Statement] = field(default_factory=list)
    before: list["Block"] = field(default_factory=list)  # new ones
    after: list["Block"] = field(default_factory=list)

    def __str__(self) -> str:
        parts = (*self.before, self.lead, self.heading, *self.statements, *self.after)
        return "".join(map(str, parts))


def blocks_of(text: str) -> list[Block]:
    """The last holds only the comments that end the file."""
    blocks, lead = [Block(())], ""
    last_entry: dict[Address, int] = {}
    for tokens in _lines(text if text.endswith("\n") or not text else text + "\n"):
        solid = [n for n, (kind, _) in enumerate(tokens[:-1]) if kind not in _FILLER]
        if not solid:
            lead += _joined(tokens)
            continue
        if tokens[solid[0]][1] == "[":
            blocks.append(_block(tokens, last_entry, lead))
        else:
            blocks[-1].statements.append(_statement(tokens, solid, blocks[-1].address, lead))
        lead = ""
    return [*blocks, Block((), lead=lead)]


def _lines(text: str) -> Iterator[list[_Token]]:
    line: list[_Token] = []
    depth = 0
    for match in TOKEN.finditer(text):
        line.append((match.lastgroup, token := match.group()))
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "\n" and not depth:
            yield line
            line = []


def _block(tokens: list[_Token], last_entry: dict[Address, int], lead: str) -> Block:
    address: Address = ()
    for word in _words(tokens):
        address += (last_entry[address],) if address in last_entry else ()
        address += (canonical_key(address, word),)
    heading = _joined(tokens)
    if tokens.count(("mark", "[")) > 1:
        last_entry[address] = last_entry.get(address, -1) + 1
        address += (last_entry[address],)
    elif len(address) == 1 and address[0] in LIST_SECTIONS:  # a list of one, in single brackets
        heading = heading.replace("[", "[[", 1).replace("]", "]]", 1)
        last_entry[address] = 0
        address += (0,)
    return Block(address, heading, lead)


def _statement(tokens: list[_Token], solid: list[int], table: Address, lead: str) -> Statement:
    equals = tokens.index(("mark", "="))
    first, last = next(n for n in solid if n > equals), solid[-1] + 1
    address = table
    for word in _words(tokens[:equals]):
        address += (canonical_key(address, word),)
    value = _joined(tokens[first:last])
    start = _joined(tokens[:first]) + value.removesuffix(value.lstrip())
    remarks = "".join(f"{token}\n" for kind, token in tokens[first:last] if kind == "comment")
    end = _joined(tokens[last:])
    return Statement(address[len(table) :], start, value.lstrip(), end, lead, remarks)


def _words(tokens: list[_Token]) -> Iterator[str]:
    for kind, token in tokens:
        if kind == "word":
            yield token
        elif kind in ("string", "curly"):
            quoted = token if kind == "string" else f'"{token[1:-1]}"'
            yield tomllib.loads(f"key = {quoted}")["key"]


def _joined(tokens: list[_Token]) -> str:
    return "".join(token for _, token in tokens)
