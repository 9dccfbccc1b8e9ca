"""A scenario file's data. A tree is never altered: an edit copies the path to what it changes.

A tree may hold anything that a person can type, so whoever reads it expects nonsense.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from wartime_sim.model.measures import Point, snap
from wartime_sim.storage.canonical import Tree as Tree
from wartime_sim.storage.canonical import plain
from wartime_sim.storage.toml_scan import Address as Address

Entry = dict[str, Any]

GROUPS = ("squads", "formations")
UNITS = ("miniatures", *GROUPS)
ON_TABLE = ("terrain", "sides", "zones", "markers", "objectives", *UNITS)
USUAL_SIZE = (120.0, 80.0)
_FARTHEST = 1e6


class Thing(NamedTuple):
    """An entry of a [[section]]. On the table, a side is its deployment zone."""

    section: str
    position: int


class Change(NamedTuple):
    """An edit's outcome, and what to select after it."""

    tree: Tree
    things: tuple[Thing, ...] = ()


def get(tree: Any, address: Address, default: Any = None) -> Any:
    for step in address:
        if isinstance(step, int):
            there = isinstance(tree, list) and 0 <= step < len(tree)
        else:
            there = isinstance(tree, dict) and step in tree
        if not there:
            return default
        tree = tree[step]
    return tree


def put(tree: Tree, address: Address, value: Any) -> Tree:
    """None clears the place. A position just past a list's end adds to it."""
    if value is None and get(tree, address) is None:
        return tree
    changed: Tree = _put(tree, address, plain(value))
    if changed.get(str(address[0])) == [] and address[0] in (*ON_TABLE, "triggers"):
        del changed[str(address[0])]
    return changed


def _put(node: Any, address: Address, value: Any) -> Any:
    step, rest = address[0], address[1:]
    inner = _put(get(node, (step,)), rest, value) if rest else value
    if isinstance(step, int):
        items = node if isinstance(node, list) else []
        return [*items[:step], *([] if inner is None else [inner]), *items[step + 1 :]]
    return updated(node if isinstance(node, dict) else {}, {step: inner})


def updated(entry: Entry, keys: Entry) -> Entry:
    """With those keys set, or cleared where they are None."""
    return {key: value for key, value in (entry | keys).items() if value is not None}


def put_keys(tree: Tree, thing: Thing, **keys: Any) -> Tree:
    return put(tree, thing, updated(entry_of(tree, thing), keys))


def entries(tree: Tree, section: str) -> list[Entry]:
    found = tree.get(section)
    sound = isinstance(found, list) and all(isinstance(each, dict) for each in found)
    return found if sound and found else []


def table_at(tree: Tree, address: Address) -> Entry:
    """Empty if there is none."""
    found = get(tree, address)
    return found if isinstance(found, dict) else {}


def entry_of(tree: Tree, thing: Thing) -> Entry:
    return table_at(tree, thing)


def things_in(tree: Tree, *sections: str) -> list[Thing]:
    return [Thing(each, n) for each in sections for n in range(len(entries(tree, each)))]


def find(tree: Tree, wanted: Any, *sections: str) -> Thing | None:
    """The entry that is written with that id."""
    for section in sections if isinstance(wanted, str) else ():
        for position, entry in enumerate(entries(tree, section)):
            if entry.get("id") == wanted:
                return Thing(section, position)
    return None


def appended(tree: Tree, section: str, new: Sequence[Entry]) -> Change:
    old = entries(tree, section)
    things = tuple(Thing(section, len(old) + n) for n in range(len(new)))
    return Change(tree | {section: [*old, *plain(new)]} if new else tree, things)


def without(tree: Tree, things: Iterable[Thing]) -> Tree:
    """With no regard for what refers to them."""
    gone = set(things)
    for section in {each.section for each in gone}:
        kept = [each for n, each in enumerate(entries(tree, section)) if (section, n) not in gone]
        tree = updated(tree, {section: kept or None})
    return tree


def words_of(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [each for each in items if isinstance(each, str)]


def number_of(value: Any, default: float = 0) -> float:
    sound = type(value) in (int, float) and abs(value) < _FARTHEST
    return float(value) if sound else default


def point_of(value: Any) -> Point | None:
    if not isinstance(value, list | tuple) or len(value) != 2:
        return None
    x, y = number_of(value[0], math.nan), number_of(value[1], math.nan)
    return None if math.isnan(x + y) else (x, y)


def points_of(value: Any) -> list[Point]:
    return [p for p in map(point_of, value) if p] if isinstance(value, list | tuple) else []


def written(point: Point) -> list[float]:
    return list(plain(snap(point)))


def size_of(tree: Tree) -> Point:
    size = point_of(get(tree, ("table", "size_cm")))
    return size if size and min(size) > 0 else USUAL_SIZE


def middle_of(tree: Tree) -> Point:
    width, depth = size_of(tree)
    return (width / 2, depth / 2)
