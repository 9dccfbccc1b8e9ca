"""Bringing an army to a side of a scenario, without changing what is there already."""

import base64
import hashlib
from collections.abc import Collection
from pathlib import PurePosixPath

import msgspec
from msgspec import Struct

from wartime_sim.armies.army import Army, Unit
from wartime_sim.editor.forces import catalogues_of, with_catalogue
from wartime_sim.editor.naming import free_id, free_name, ids_in, names_in
from wartime_sim.editor.references import redirected, users
from wartime_sim.editor.removal import deleted
from wartime_sim.editor.tree import (
    UNITS,
    Change,
    Entry,
    Tree,
    appended,
    entries,
    entry_of,
    find,
    put,
    table_at,
    words_of,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import BARE_HANDS
from wartime_sim.storage import catalogues
from wartime_sim.storage.canonical import plain
from wartime_sim.storage.definitions import SECTIONS, Definitions, with_those_used
from wartime_sim.storage.pictures import EMBEDDED, embedded_in, named_in
from wartime_sim.storage.reader import fields_of

_ATTACKS = ("weapons", "spells", "items")  # an attack names any of these by its id alone


def enlisted(
    tree: Tree, side_id: str, army: Army, leave_out: Collection[str] = (), replace: bool = False
) -> Change:
    """Its player deploys it. `leave_out` has units' ids; riders without their transport walk."""
    if not (side := find(tree, side_id, "sides")) or "deploy" not in entry_of(tree, side):
        raise Refused("", "This side has no deployment zone. Draw one first.")
    if any(not each.problem.warning for each in army.faults):
        raise Refused("", "{name} has problems. Put them right first.", name=army.name)
    if replace:
        tree = deleted(tree, view_of(tree).units(side_id)).tree
    units = [each for each in army.units if each.id not in leave_out]
    newcomers = _Roll(tree, side_id, army).of(units) | _definitions(army, units)
    tree, newcomers = _with_pictures(tree, newcomers, army)
    tree = _with_catalogues(tree, words_of(army.tree.get("catalogues")))
    tree, newcomers = _with_definitions(tree, newcomers)
    before = set(view_of(tree).units())
    for section in UNITS:
        tree = appended(tree, section, newcomers[section]).tree
    tree = _with_translations(tree, army)
    return Change(tree, tuple(each for each in view_of(tree).units() if each not in before))


def known_in(tree: Tree) -> Definitions:
    """Every definition that an id would mean in that tree."""
    library, scenario = catalogues.combined(catalogues_of(tree)).definitions, view_of(tree).scenario
    return {section: library[section] | getattr(scenario, section) for section in SECTIONS}


def as_entry(struct: Struct) -> Entry:
    """Without what goes without saying. A weapon's look never does: it follows from its id."""
    fields = fields_of(type(struct))
    entry: Entry = plain(msgspec.to_builtins(struct))
    return {
        key: value
        for key, value in entry.items()
        if key == "look" or (key != "id" and value not in (plain(fields[key].default), {}))
    }


class _Roll:
    """The army's units as entries, with ids and names that the scenario does not have."""

    def __init__(self, tree: Tree, side_id: str, army: Army) -> None:
        self._army, self._side = army, side_id
        self._ids, self._names = ids_in(tree, "miniatures"), names_in(tree, "miniatures")
        self._grid = view_of(tree).scenario.rules.grid
        self._placements = {each.id: each for each in army.scenario.miniatures}
        self._found: Tree = {section: [] for section in UNITS}
        self._renamed: dict[str, str] = {}

    def of(self, units: list[Unit]) -> Tree:
        for unit in units:
            if unit.thing.section == "miniatures":
                self._miniature(unit.id)
            else:
                self._group(unit)
        for section in UNITS:
            for entry in self._found[section]:
                entry["aboard"] = self._renamed.get(entry.get("aboard"))
        found: Tree = plain(self._found)
        return found

    def _heading(self, old: str, name: str, members: int = 0) -> Entry:
        numbers = range(1, members + 1)
        new = free_id(self._ids, old)
        while any(f"{new}-{n}" in self._ids for n in numbers):
            self._ids.add(new)
            new = free_id(self._ids, old)
        name = free_name(self._names, name)
        self._ids |= {new, *(f"{new}-{n}" for n in numbers)}
        self._names.add(name)
        self._renamed[old] = new
        return {"id": new, "name": name, "side": self._side}

    def _miniature(self, old: str) -> str:
        placement = self._placements[old]
        heading = self._heading(old, placement.name)
        self._found["miniatures"].append(heading | as_entry(placement) | heading)
        return self._renamed[old]

    def _group(self, unit: Unit) -> None:
        written, section = entry_of(self._army.tree, unit.thing), unit.thing.section
        names = {each.name for each in unit.members}
        # A group numbers its members from 1 on each side, so namesakes must be written out.
        listed = "members" in written or not names.isdisjoint(self._names)
        name = self._army.view.built(unit.thing).name
        heading = self._heading(unit.id, name, 0 if listed else len(unit.members))
        entry = heading | written | heading
        if listed:
            entry |= dict.fromkeys(("profile", "profiles", "count"))
            entry["members"] = [self._miniature(each.id) for each in unit.members]
        else:
            self._names |= names
        if self._grid:  # which has no formations
            section, entry = "squads", entry | {"figure": None, "width": None}
        self._found[section].append(entry)


def _definitions(army: Army, units: list[Unit]) -> Tree:
    members = {each.id for unit in units for each in unit.members}
    placements = [each for each in army.scenario.miniatures if each.id in members]
    known = {section: getattr(army.scenario, section) for section in SECTIONS}
    used = with_those_used({section: {} for section in SECTIONS}, known, placements)
    return {name: {key: as_entry(e) for key, e in each.items()} for name, each in used.items()}


def _with_pictures(tree: Tree, newcomers: Tree, army: Army) -> tuple[Tree, Tree]:
    """Inside the file, and named after their content, so that no two clash."""
    for address, name in named_in(newcomers):
        data, path = army.scenario.pictures[name], PurePosixPath(name)
        new = f"{path.stem[:60]}-{hashlib.sha256(data).hexdigest()[:8]}{path.suffix[:6]}"
        newcomers = put(newcomers, address, new)
        if new not in embedded_in(tree):
            entry = {"file": new, "data": base64.b64encode(data).decode()}
            tree = put(tree, (EMBEDDED, len(entries(tree, EMBEDDED))), entry)
    return tree, newcomers


def _with_catalogues(tree: Tree, names: list[str]) -> Tree:
    """But for one that the scenario's own entries are at odds with."""
    for name in names:
        wider = with_catalogue(tree, name)
        if len(view_of(wider).read_problems) <= len(view_of(tree).read_problems):
            tree = wider
    return tree


def _with_definitions(tree: Tree, newcomers: Tree) -> tuple[Tree, Tree]:
    """Where an id already means the same in the scenario it is shared, and otherwise it is new."""
    known = known_in(tree)
    new = {
        section: {
            key
            for key, entry in newcomers[section].items()
            if key not in known[section] or as_entry(known[section][key]) != entry
        }
        for section in SECTIONS
    }
    # A rifleman who carries another rifle is another rifleman.
    while more := [
        (str(owner), key)
        for section in SECTIONS
        for owner, key, *_ in users(newcomers, section, new[section])
        if owner in SECTIONS and key not in new[str(owner)]
    ]:
        for owner, key in more:
            new[owner].add(key)
    bundled = catalogues.combined(catalogues.catalogue_ids()).definitions
    taken = {name: {*bundled[name], *ids_in(tree, name), BARE_HANDS} for name in SECTIONS}
    taken |= dict.fromkeys(_ATTACKS, set().union(*(taken[each] for each in _ATTACKS)))
    ids: dict[str, dict[str, str]] = {section: {} for section in SECTIONS}
    for section in SECTIONS:
        for key in (each for each in newcomers[section] if each in new[section]):
            ids[section][key] = free_id(taken[section], key)
            taken[section].add(ids[section][key])
        newcomers = redirected(newcomers, section, ids[section])
    for section in SECTIONS:
        for key, fresh in ids[section].items():
            tree = put(tree, (section, fresh), newcomers[section][key])
    return tree, newcomers


def _with_translations(tree: Tree, army: Army) -> Tree:
    """The scenario's own come first."""
    theirs = view_of(tree).scenario.translations
    for language, words in army.scenario.translations.items():
        had = theirs.get(language, {})
        lacking = {k: v for k, v in words.items() if k not in had and k != army.scenario.briefing}
        if lacking:
            address = ("translations", language)
            tree = put(tree, address, table_at(tree, address) | lacking)
    return tree
