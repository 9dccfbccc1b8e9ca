"""The places where one part of a scenario names another by its id."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any

from msgspec import Struct

from wartime_sim.editor.tree import (
    UNITS,
    Address,
    Thing,
    Tree,
    entries,
    entry_of,
    get,
    put,
    words_of,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model.scenario import Scenario
from wartime_sim.storage.canonical import Owners, owners_of, structs_in
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.field_rules import rule_for
from wartime_sim.storage.reader import fields_of
from wartime_sim.storage.scenario_lists import LIST_SECTIONS

# Miniatures and groups share one set of ids.
_SETS = {"any trait": "traits", **dict.fromkeys(("any unit", "any miniature", *UNITS), "units")}


def id_set(section: str) -> str:
    return _SETS.get(section, section)


def refers_to(owner: type[Struct], key: str) -> str:
    """What the key's value is an id of, if anything."""
    unruled = key in ("members", "aboard")  # the reader checks these itself
    return rule_for(owner, key).refers_to or ("any miniature" if unruled else "")


@cache
def _keys(owners: Owners, wanted: str) -> tuple[str, ...]:
    return tuple(
        {
            key: None
            for owner in owners
            for key in fields_of(owner)
            if id_set(refers_to(owner, key)) == wanted
        }
    )


def references(tree: Tree, section: str) -> Iterator[Address]:
    """The keys whose value is an id of that section, or a list of them."""
    wanted = id_set(section)
    yield from ((key,) for key in _keys((Scenario,), wanted) if key in tree and key not in SECTIONS)
    for name in (*LIST_SECTIONS, *SECTIONS):
        owners, held = owners_of(name), tree.get(name)
        keys = (*_keys(owners, wanted), *(["like"] if name == section and name in SECTIONS else []))
        effects = fields_of(owners[0]).get("effects")
        rows: Any = held.items() if isinstance(held, dict) else enumerate(entries(tree, name))
        for step, entry in rows:
            if not isinstance(entry, dict):
                continue
            yield from ((name, step, key) for key in keys if key in entry)
            if effects and isinstance(entry.get("effects"), list):
                for position, effect in enumerate(entry["effects"]):
                    for key in _keys(structs_in(effects.type), wanted):
                        if isinstance(effect, dict) and key in effect:
                            yield (name, step, "effects", position, key)


def redirected(tree: Tree, section: str, ids: Mapping[str, str | None]) -> Tree:
    """With each reference to one of those ids changed to its new one, or dropped for None."""
    for address in list(references(tree, section)):
        value = get(tree, address)
        if not any(each in ids for each in words_of(value)):
            continue
        if isinstance(value, str):
            tree = put(tree, address, ids[value])
            continue
        items = [ids.get(each, each) if isinstance(each, str) else each for each in value]
        items = [each for each in items if each is not None]
        # In a definition an empty list still overrides what it is like.
        tree = put(tree, address, items if items or address[0] not in LIST_SECTIONS else None)
    return tree


def users(tree: Tree, section: str, ids: Collection[str]) -> list[Address]:
    found = references(tree, section)
    return [each for each in found if any(word in ids for word in words_of(get(tree, each)))]


def with_id(tree: Tree, thing: Thing) -> tuple[Tree, str]:
    """Writes out the id that a piece of terrain has by its place in the list."""
    entry = entry_of(tree, thing)
    if isinstance(entry.get("id"), str):
        return tree, entry["id"]
    view = view_of(tree)
    taken = {str(each.get("id")) for each in entries(tree, thing.section)}
    found = view.id_of(thing) or f"{thing.section}-{thing.position + 1}"
    while found in taken:
        found += "b"
    name = getattr(view.built(thing), "name", None)
    return put(tree, thing, {"id": found, "name": name} | entry | {"id": found}), found


def pinned(tree: Tree) -> Tree:
    """So that references to terrain hold when its list changes."""
    wanted = {word for each in references(tree, "terrain") for word in words_of(get(tree, each))}
    wanted -= {str(each.get("id")) for each in entries(tree, "terrain")}
    for thing in [view_of(tree).thing_of("terrain", each) for each in sorted(wanted)]:
        tree = with_id(tree, thing)[0] if thing else tree
    return tree
