"""Copying things, within a scenario or from one to another."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from wartime_sim.editor import shapes
from wartime_sim.editor.forces import with_catalogue
from wartime_sim.editor.naming import free_id, free_name, ids_in, names_in
from wartime_sim.editor.picking import centre, groups_by_member, listed, with_lintels
from wartime_sim.editor.references import id_set, pinned, redirected, references
from wartime_sim.editor.transforms import Motion, flip, reshaped, transformed, turn
from wartime_sim.editor.tree import (
    UNITS,
    Change,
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
    table_at,
    things_in,
    updated,
    words_of,
    written,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model.measures import Point
from wartime_sim.storage.definitions import SECTIONS

_COPIED = ("terrain", "zones", *UNITS, "markers", "objectives", "triggers")
_ASIDE_CM = 4.0


class Clip(NamedTuple):
    tree: Tree  # that they were copied from
    things: tuple[Thing, ...]


def copy(tree: Tree, things: Iterable[Thing]) -> Clip:
    """A group brings its members, and a transport its riders."""
    chosen = with_lintels(tree, things)
    ids = [entry_of(tree, each).get("id") for each in chosen if each.section == "miniatures"]
    grouped = groups_by_member(tree)
    for unit in things_in(tree, *UNITS):
        if "aboard" in entry_of(tree, unit) and entry_of(tree, unit)["aboard"] in ids:
            chosen.append(grouped.get(unit, unit))
    chosen += [member for each in chosen for member in listed(tree, each)]
    tree = pinned(tree)
    for member in [each for each in chosen if each in grouped and grouped[each] not in chosen]:
        if bases := view_of(tree).bases(member):  # its place may be its group's
            tree = put_keys(tree, member, at=written(bases[0][0]))
    return Clip(tree, tuple(sorted(set(chosen))))


def pasted(tree: Tree, clip: Clip, at: Point | None = None) -> Change:
    """Centred on the point, or else a little way from where they were."""
    was = centre(clip.tree, [each for each in clip.things if each.section != "sides"])
    right, down = (at[0] - was[0], at[1] - was[1]) if at and was else (_ASIDE_CM, _ASIDE_CM)
    return _pasted(tree, clip, Motion(right=right, down=down), {})


def duplicated(tree: Tree, things: Iterable[Thing]) -> Change:
    return pasted(tree, copy(tree, things))


def mirrored_across(
    tree: Tree, things: Iterable[Thing], how: Literal["turn", "x", "y"] = "turn"
) -> Change:
    """Copies on the other half of the table. What belongs to a side goes to its opponent."""
    clip = copy(tree, things)
    motion = (turn(180) if how == "turn" else flip(how)).about(middle_of(tree))
    opponents = _opponents(tree)
    tree, made = _pasted(tree, clip, motion, opponents)
    for side in (each for each in clip.things if each.section == "sides"):
        other = find(tree, opponents.get(str(entry_of(tree, side).get("id"))), "sides")
        if other and other not in clip.things and (zone := shapes.shape_of(tree, side)):
            tree, made = shapes.with_shape(tree, other, reshaped(zone, motion)), (*made, other)
    return Change(tree, made)


def _opponents(tree: Tree) -> dict[str, str]:
    """Enemies are paired off in order."""
    sides, pairs = view_of(tree).scenario.sides, dict[str, str]()
    for side in sides:
        enemies = [each.id for each in sides if each.team != side.team]
        if enemies and side.id not in pairs:
            pairs[side.id] = other = next((e for e in enemies if e not in pairs), enemies[0])
            pairs.setdefault(other, side.id)
    return pairs


def _pasted(tree: Tree, clip: Clip, motion: Motion, sides: dict[str, str]) -> Change:
    source = transformed(clip.tree, clip.things, motion)
    copies: Tree = {
        section: [entry_of(source, each) for each in clip.things if each.section == section]
        for section in _COPIED
    }
    # The table's picture shows the original, and not its copy.
    copies["terrain"] = [updated(each, {"painted": None}) for each in copies["terrain"]]
    known = [str(each.get("id")) for each in entries(tree, "sides")]
    for number, side in enumerate(entries(clip.tree, "sides") if known else []):
        if side.get("id") not in known:
            sides = sides | {str(side.get("id")): known[number % len(known)]}
    copies = _with_fresh_ids(tree, redirected(copies, "sides", sides))
    if any(copies[each] for each in UNITS):
        tree = _with_definitions(tree, clip.tree)
    made: list[Thing] = []
    for section in _COPIED:
        tree, things = appended(tree, section, copies[section])
        made += things
    grouped = groups_by_member(tree)
    return Change(tree, tuple(each for each in made if each not in grouped))


def _with_fresh_ids(tree: Tree, copies: Tree) -> Tree:
    """The copies name each other, and drop what they name that is in neither place."""
    taken = {id_set(section): ids_in(tree, section) for section in _COPIED}
    renames: dict[str, dict[str, str | None]] = {each: {} for each in taken}
    for thing in things_in(copies, *_COPIED):
        entry, ids = entry_of(copies, thing), taken[id_set(thing.section)]
        if isinstance(old := entry.get("id"), str):
            new = renames[id_set(thing.section)][old] = free_id(ids, old)
            ids.add(new)
            copies = put_keys(copies, thing, id=new)
    for section in (*UNITS, "zones", "markers", "objectives"):
        names = names_in(tree, section)
        for thing in things_in(copies, section):
            if isinstance(name := entry_of(copies, thing).get("name"), str):
                names.add(name := free_name(names, name))
                copies = put_keys(copies, thing, name=name)
    for section, ids in taken.items():
        named = {
            word for each in references(copies, section) for word in words_of(get(copies, each))
        }
        copies = redirected(copies, section, dict.fromkeys(named - ids) | renames[section])
    return copies


def _with_definitions(tree: Tree, source: Tree) -> Tree:
    """Miniatures from another scenario bring its catalogues, and the definitions lacking here."""
    for name in words_of(source.get("catalogues")):
        tree = with_catalogue(tree, name)
    for section in SECTIONS:
        for key, entry in table_at(source, (section,)).items():
            if get(tree, (section, key)) is None:
                tree = put(tree, (section, key), entry)
    return tree
