"""Setting a key of several things at once, along with the keys that must change with it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from wartime_sim.editor import forces
from wartime_sim.editor.groups import SHARED, whole_units
from wartime_sim.editor.picking import centre, listed
from wartime_sim.editor.references import pinned
from wartime_sim.editor.shapes import form_of, kinds, setting
from wartime_sim.editor.tree import (
    UNITS,
    Entry,
    Thing,
    Tree,
    entry_of,
    find,
    middle_of,
    number_of,
    point_of,
    put_keys,
    things_in,
    words_of,
    written,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model.phrase import Refused
from wartime_sim.model.terrain import Terrain
from wartime_sim.storage.reader import fields_of

_CAUSES = ("round", "entered", "downed", "used")
DOOR_STATES = ("open", "locked", "barred")
DOOR_FIXED = ("solid", "opaque", "climbable")
_OWN = ("id", "name", "label", "painted")  # of a piece, whatever its kind


def set_key(tree: Tree, things: Iterable[Thing], key: str, value: Any) -> Tree:
    """None clears it."""
    for thing in things:
        if thing.section in UNITS:
            tree = _set_on_unit(tree, thing, key, value)
            continue
        if thing.section == "terrain" and key == "kind":
            tree = pinned(tree)
        if thing.section == "sides" and key == "colour":
            tree = _colours_swapped(tree, thing, value)
        tree = put_keys(tree, thing, **_companions(tree, thing, key, value) | {key: value})
    return tree


def _companions(tree: Tree, thing: Thing, key: str, value: Any) -> Entry:
    entry = entry_of(tree, thing)
    match thing.section, key:
        case "terrain", _:
            return _for_terrain(entry, key, value)
        case "objectives", "carrier":
            return {"at": None if value else entry.get("at", written(middle_of(tree)))}
        case "objectives", "at" if value:
            return {"carrier": None}
        case "triggers", _ if key in _CAUSES and value:
            return dict.fromkeys((*_CAUSES, *([] if key in ("entered", "used") else ["by"])))
        case "triggers", "ends_battle" if not value:
            return {"winner": None}
        case "triggers", "winner" if value:
            return {"ends_battle": True}
        case "triggers", "points" if not value:
            return {"side": None}
    return {}


def _for_terrain(piece: Entry, key: str, value: Any) -> Entry:
    if key == "kind" and value:
        keys: Entry = {each: None for each in fields_of(Terrain) if each not in (*_OWN, "polygon")}
        if form_of(piece) == "line" and "width_cm" not in kinds().get(str(value), {}):
            keys["width_cm"] = setting(piece, "width_cm", 1)
        return keys
    # What lies flat would stop nothing.
    raised: Entry = {"height_k": 1} if value and not setting(piece, "height_k") else {}
    if key == "door":
        return dict.fromkeys(DOOR_FIXED if value else DOOR_STATES) | raised
    if key in DOOR_STATES and value:
        return dict.fromkeys(("locked", "barred") if key == "open" else ("open",))
    return raised if key in ("solid", "opaque") else {}


def _colours_swapped(tree: Tree, side: Thing, colour: Any) -> Tree:
    view = view_of(tree)
    colours = {each: getattr(view.built(each), "colour", None) for each in things_in(tree, "sides")}
    for other, its in colours.items():
        if other != side and colour and its == colour:
            tree = put_keys(tree, other, colour=colours.get(side))
    return tree


def _set_on_unit(tree: Tree, thing: Thing, key: str, value: Any) -> Tree:
    entry, (unit,) = entry_of(tree, thing), whole_units(tree, [thing])
    members = listed(tree, unit)
    if key == "aboard" and (transport := find(tree, value, "miniatures")):
        return forces.put_aboard(tree, [thing], transport).tree
    if key == "aboard" and value is None:
        rides = any("aboard" in entry_of(tree, each) for each in (unit, *members))
        return forces.set_down(tree, [thing]).tree if rides else tree
    if key == "at" and value is None:
        return forces.left_to_deploy(tree, [thing]).tree
    if key == "at" and "at" not in entry and (at := point_of(value)):
        return forces.set_down(tree, [thing], at).tree
    if key in ("figure", "width") and thing.section == "formations":
        wanted: Entry = {"figure": "rectangle"} | entry | {key: value}
        width = int(number_of(wanted.get("width"))) or None
        with suppress(Refused):
            return forces.as_formation(tree, [thing], wanted["figure"] or "rectangle", width).tree
    if key == "facing" and thing == unit and members and centre(tree, [unit]):
        if unit.section == "formations":
            tree = _set_on_unit(tree, unit, "figure", entry.get("figure"))
        elif "at" not in entry:
            for member in members:
                tree = put_keys(tree, member, facing=value)
    if key in ("profile", "profiles") and value:
        wanted_ids = words_of(value if key == "profile" else list(value))
        with suppress(Refused):
            tree, _ = forces.with_profiles(tree, wanted_ids)
        if thing.section != "miniatures" and "members" not in entry:
            count = len(words_of(entry.get("profiles"))) or entry.get("count")
            count = count if key == "profile" else None
            tree = put_keys(tree, thing, profile=None, profiles=None, count=count)
    if key == "count" and number_of(entry.get("width")) > number_of(value) > 0:
        tree = put_keys(tree, thing, width=value)
    if key == "side" and members:
        for member in members:
            tree = put_keys(tree, member, side=value)
        return put_keys(tree, unit, side=None)
    if key in SHARED:
        for member in members:
            tree = put_keys(tree, member, **{key: None})
        thing = unit
    return put_keys(tree, thing, **{key: value})
