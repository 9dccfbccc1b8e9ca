"""Writes edited data into the text that it came from, touching only what has changed."""

from collections import defaultdict, deque
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from wartime_sim.model.problems import BadFile
from wartime_sim.storage.canonical import Tree, canonical, same
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.toml_file import parse_toml
from wartime_sim.storage.toml_layout import Block, Statement, blocks_of
from wartime_sim.storage.toml_scan import TOKEN, Address
from wartime_sim.storage.toml_values import dotted, value_text

# Where a section that a file lacks is put.
_ORDER = (
    "table", "rules", "scoring", *SECTIONS, "sides", "miniatures", "squads", "formations", "zones",
    "markers", "objectives", "triggers", "terrain", "translations",
)  # fmt: skip
_NEARBY = 20  # entries among which one that was edited is looked for


def dumps(tree: Tree) -> str:
    return _Rewrite("", {}, tree).text().lstrip("\n")


def rewritten(text: str, old: Tree, new: Tree) -> str:
    """`old` is the text's canonical data. Comments stay, but for those within what is deleted."""
    if same(old, new):
        return text
    with suppress(BadFile):
        result = _Rewrite(text, old, new).text()
        if same(canonical(parse_toml(Path(), result).data), canonical(new)):
            return result
    # A layout that cannot be followed, as with a key given twice, must not cost any data.
    comments = (each.group() for each in TOKEN.finditer(text) if each.lastgroup == "comment")
    return "".join(f"{each}\n" for each in comments) + dumps(new)


class _Rewrite:
    def __init__(self, text: str, old: Tree, new: Tree) -> None:
        self._old, self._new = old, new
        self._moves: dict[str | int, dict[int, int]] = {}
        self._blocks = self._in_new_order(self._surviving(blocks_of(text)))
        self._own = {block.address: block for block in self._blocks[:-1]}
        self._under: dict[Address, list[Block]] = defaultdict(list)  # blocks at or below a place
        self._dotted: dict[Address, Block] = {}  # tables that exist only in dotted keys
        self._stated: set[Address] = set()
        for block in self._blocks[:-1]:
            for depth in range(1, len(block.address) + 1):
                self._under[block.address[:depth]].append(block)
            for statement in block.statements:
                self._stated.add(block.address + statement.keys)
                for depth in range(1, len(statement.keys)):
                    self._dotted[block.address + statement.keys[:depth]] = block
        self._complete((), dict(sorted(new.items(), key=lambda each: _rank(each[0]))))

    def text(self) -> str:
        return "".join(map(str, self._blocks))

    def _surviving(self, blocks: list[Block]) -> list[Block]:
        """The comments above what has gone pass to what follows: they may head a whole part."""
        kept, orphaned = [], ""
        for block in blocks:
            address = self._new_address(block.address)
            old, new = _at(self._old, block.address), _at(self._new, address)
            if address is None or not isinstance(new, dict):
                orphaned += block.lead if "#" in block.lead else ""
                continue
            block.address, block.lead, orphaned = address, orphaned + block.lead, ""
            statements, block.statements = block.statements, []
            for statement in statements:
                value = _at(new, statement.keys)
                if value is None:
                    orphaned += statement.lead if "#" in statement.lead else ""
                    continue
                statement.lead, orphaned = orphaned + statement.lead, ""
                if not same(value, _at(old, statement.keys)):
                    statement.lead += statement.remarks
                    statement.value = value_text(value, len(statement.start))
                block.statements.append(statement)
            kept.append(block)
        return kept

    def _new_address(self, address: Address) -> Address | None:
        new = address
        if len(address) > 1 and isinstance(address[1], int):
            section = address[0]
            if section not in self._moves:
                lists = (_at(each, (section,)) for each in (self._old, self._new))
                self._moves[section] = _matched(*(e if _is_entries(e) else [] for e in lists))
            if address[1] not in self._moves[section]:
                return None
            new = (section, self._moves[section][address[1]], *address[2:])
        for depth, step in enumerate(address[2:], 2):
            # A list of tables inside an entry is written afresh if it has changed at all.
            if isinstance(step, int):
                kept = same(_at(self._old, address[:depth]), _at(self._new, new[:depth]))
                return new if kept else None
        return new

    def _in_new_order(self, blocks: list[Block]) -> list[Block]:
        """A section's entries change places among themselves, wherever in the file they are."""
        parts: dict[Address, list[Block]] = defaultdict(list)
        for block in blocks:
            if _in_entry(block.address):
                parts[block.address[:2]].append(block)
        waiting: dict[str | int, deque[list[Block]]] = defaultdict(deque)
        for entry in sorted(parts):
            waiting[entry[0]].append(parts[entry])
        ordered = []
        for block in blocks:
            if not _in_entry(block.address):
                ordered.append(block)
            elif len(block.address) == 2:
                ordered += waiting[block.address[0]].popleft()
        return ordered

    def _complete(self, address: Address, table: Tree) -> None:
        """Writes whatever the text does not yet say."""
        for key, value in table.items():
            place = (*address, key)
            if place in self._stated:
                continue
            if place not in self._under and place not in self._dotted:
                self._add(address, key, value)
            elif isinstance(value, dict):
                self._complete(place, value)
            elif not address and _is_entries(value):
                self._complete_entries(key, value)

    def _complete_entries(self, section: str, entries: list[Tree]) -> None:
        following = self._under[section,][0].before
        for position, entry in enumerate(entries):
            if blocks := self._under.get((section, position)):
                self._complete((section, position), entry)
                following = blocks[-1].after
            else:
                following += _new_blocks((section, position), entry)

    def _add(self, table: Address, key: str, value: Any) -> None:
        place, block = (*table, key), self._own.get(table) or self._dotted.get(table)
        if not table and (isinstance(value, dict) or _is_entries(value)):
            later = (e for e in self._blocks if e.address and _rank(e.address[0]) > _rank(key))
            following = next(later, self._blocks[-1])
            following.before += _new_blocks(place, value)
        elif isinstance(value, dict) and len(table) == 1 and table not in self._dotted:
            self._under[table][-1].after += _new_blocks(place, value)
        else:
            if block is None:
                block = self._own[table] = Block(table, f"[{dotted(table)}]\n", "\n")
                self._under[table][0].before.append(block)
            block.statements.append(_new_statement(place[len(block.address) :], value))


def _new_blocks(address: Address, value: Any) -> list[Block]:
    if isinstance(value, list):
        return [b for n, each in enumerate(value) for b in _new_blocks((*address, n), each)]
    if len(address) == 1 and value and all(isinstance(each, dict) for each in value.values()):
        return [b for key, each in value.items() for b in _new_blocks((*address, key), each)]
    heading = f"[[{dotted(address)}]]\n" if _in_entry(address) else f"[{dotted(address)}]\n"
    return [Block(address, heading, "\n", [_new_statement((k,), v) for k, v in value.items()])]


def _new_statement(keys: Address, value: Any) -> Statement:
    start = f"{dotted(keys)} = "
    return Statement(keys, start, value_text(value, len(start)))


def _matched(old: list[Tree], new: list[Tree]) -> dict[int, int]:
    """Which new entry each old one became: the same, or with its id, or else much like it."""
    moves: dict[int, int] = {}
    free = dict(enumerate(new))
    for mark in (repr, lambda entry: str(entry.get("id", ""))):
        places: dict[str, deque[int]] = defaultdict(deque)
        for position, entry in free.items():
            places[mark(entry)].append(position)
        for position, entry in enumerate(old):
            if position not in moves and (key := mark(entry)) and places[key]:
                moves[position] = places[key].popleft()
                del free[moves[position]]
    for position, entry in enumerate(old):
        if position not in moves and free:
            nearby = islice(free, _NEARBY)
            likeness = {n: sum(new[n].get(k) == v for k, v in entry.items()) for n in nearby}
            best = max(likeness, key=likeness.__getitem__)
            if likeness[best] >= len(entry) // 2:
                moves[position] = best
                del free[best]
    return moves


def _at(node: Any, address: Address | None) -> Any:
    for step in address or ():
        if isinstance(node, list) and isinstance(step, int):
            node = node[step] if step < len(node) else None
        else:
            node = node.get(step) if isinstance(node, dict) else None
    return node


def _is_entries(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(e, dict) for e in value)


def _in_entry(address: Address) -> bool:
    return len(address) > 1 and isinstance(address[1], int)


def _rank(section: str | int) -> int:
    return _ORDER.index(section) if section in _ORDER else -1
