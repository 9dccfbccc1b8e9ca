"""Adding, ordering and renaming the entries of any section, and setting their keys."""

from collections.abc import Iterable
from typing import Any, Literal

from wartime_sim.editor import shapes
from wartime_sim.editor.keys import set_key
from wartime_sim.editor.naming import fresh_id, fresh_name, ids_in
from wartime_sim.editor.picking import with_lintels
from wartime_sim.editor.references import pinned, redirected, with_id
from wartime_sim.editor.removal import deleted, side_removed, undefined
from wartime_sim.editor.shapes import Shape
from wartime_sim.editor.tree import (
    GROUPS,
    Change,
    Entry,
    Thing,
    Tree,
    appended,
    entries,
    entry_of,
    find,
    get,
    middle_of,
    put,
    put_keys,
    size_of,
    things_in,
    written,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import Refused
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.scenario_lists import COLOURS
from wartime_sim.storage.spelling import as_id
from wartime_sim.text.language import tr

__all__ = [
    "add_marker", "add_objective", "add_zone", "added", "defined", "deleted", "edge_zone",
    "fresh_id", "fresh_name", "renamed", "reordered", "set_deployment", "set_key", "side_removed",
    "undefined", "with_id",
]  # fmt: skip

_ZONE_SHARE = 1 / 6  # of the table, for a deployment zone


def added(tree: Tree, section: str, entry: Entry | None = None, name: str | None = None) -> Change:
    """With a fresh id, and whatever else it needs to be sound."""
    entry = dict(entry or {})
    if section == "terrain":
        return appended(tree, section, [entry | {"name": name or entry.get("name")}])
    usual = _side(tree) if section == "sides" else _usual(tree, section, entry)
    if name:
        usual["name"] = name
    if "id" not in usual:
        usual = {"id": fresh_id(tree, section, entry.pop("id", None) or section[:-1])} | usual
    if section == "triggers":
        usual.pop("name", None)
    return appended(tree, section, [usual | entry])


def _usual(tree: Tree, section: str, entry: Entry) -> Entry:
    middle = middle_of(tree)
    words = {"zones": tr("Zone"), "markers": tr("Marker"), "objectives": tr("Objective")}
    usual: Entry = {}
    if section in words:
        usual["name"] = fresh_name(tree, section, f"{words[section]} 1")
    if section == "zones" and not shapes.form_of(entry):
        usual |= shapes.circle(middle, round(min(middle) / 5))
    if section in ("markers", "objectives") and "carrier" not in entry:
        usual["at"] = written(middle)
    if section == "triggers" and not entry:
        usual |= {"round": 1, "text": tr("Something happens.")}
    return usual


def _side(tree: Tree) -> Entry:
    count = len(entries(tree, "sides"))
    if count >= len(COLOURS):
        raise Refused("", "A battle has four sides at most.")
    taken = {each.colour for each in view_of(tree).scenario.sides}
    colour = next((each for each in COLOURS if each not in taken), COLOURS[count])
    side = fresh_id(tree, "sides", colour)
    deploy = edge_zone(size_of(tree), count)
    return {"id": side, "colour": None if side == colour else colour, "deploy": deploy}


def edge_zone(size: Point, number: int) -> Shape:
    """The first two sides face each other along the table, and the others across it."""
    width, depth = size
    x, y = (max(1, round(each * _ZONE_SHARE)) for each in size)
    zones = [
        ((0, 0), (x, depth)),
        ((width - x, 0), (width, depth)),
        ((1.5 * x, 0), (width - 1.5 * x, y)),
        ((1.5 * x, depth - y), (width - 1.5 * x, depth)),
    ]
    return shapes.rectangle(*zones[number])


def add_zone(tree: Tree, shape: Shape) -> Change:
    return added(tree, "zones", shape)


def add_marker(tree: Tree, at: Point) -> Change:
    return added(tree, "markers", {"at": written(at)})


def add_objective(tree: Tree, at: Point) -> Change:
    return added(tree, "objectives", {"at": written(at)})


def set_deployment(tree: Tree, side_id: str, shape: Shape) -> Change:
    side = find(tree, side_id, "sides")
    return Change(put(tree, (*side, "deploy"), shape), (side,)) if side else Change(tree)


def defined(tree: Tree, section: str, entry: Entry, name: str) -> tuple[Tree, str]:
    """A new profile, weapon or the like, and its id."""
    entry_id = fresh_id(tree, section, name)
    return put(tree, (section, entry_id), {"name": name} | entry | {"name": name}), entry_id


def reordered(tree: Tree, things: Iterable[Thing], to: Literal["front", "back"]) -> Change:
    """What comes later in a section is in front."""
    chosen = set(with_lintels(tree, things))
    tree = pinned(tree)
    selected: list[Thing] = []
    for section in sorted({each.section for each in chosen} - {"sides"}):
        order = sorted(things_in(tree, section), key=lambda e: (e in chosen) == (to == "front"))
        selected += [Thing(section, n) for n, each in enumerate(order) if each in chosen]
        tree = tree | {section: [entry_of(tree, each) for each in order]} if order else tree
    return Change(tree, (*selected, *(each for each in chosen if each.section == "sides")))


def renamed(tree: Tree, section: str, old_id: str, new_id: str) -> Tree:
    """It keeps the name that it showed, and everything that named it still does."""
    new_id, view = as_id(new_id), view_of(tree)
    if new_id == old_id:
        return tree
    if not new_id or new_id in ids_in(tree, section):
        raise Refused("", "Something else is already called that.")
    ids = {old_id: new_id}
    if section in SECTIONS:
        return _redefined(tree, section, old_id, new_id)
    thing = find(tree, old_id, section) or view.thing_of(section, old_id)
    if thing is None or view.id_of(thing) not in (old_id, None):
        return tree
    built: Any = view.built(thing)
    if thing.section in GROUPS and "members" not in entry_of(tree, thing):
        ids |= {e.id: new_id + e.id.removeprefix(old_id) for e in view.members(thing)}
    tree = put_keys(pinned(tree), thing, id=new_id)
    if hasattr(built, "name"):
        tree = put_keys(tree, thing, name=built.name)
    if section == "sides" and built:
        tree = put_keys(tree, thing, colour=built.colour)
        for ally in things_in(tree, "sides"):
            if entry_of(tree, ally).get("team") == old_id:
                tree = put_keys(tree, ally, team=new_id)
    return redirected(tree, section, ids)


def _redefined(tree: Tree, section: str, old_id: str, new_id: str) -> Tree:
    entry = get(tree, (section, old_id))
    if not isinstance(entry, dict):
        return tree
    if built := getattr(view_of(tree).scenario, section).get(old_id):
        entry = {"name": built.name} | entry
    tree = redirected(tree, section, {old_id: new_id})
    # Its own "like" is left alone: one that was like itself is like the catalogue's.
    own = {
        new_id if k == old_id else k: entry if k == old_id else v for k, v in tree[section].items()
    }
    return tree | {section: own}
