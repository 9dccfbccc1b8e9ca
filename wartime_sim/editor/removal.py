"""Deleting things, so that nothing is left naming them."""

from collections.abc import Iterable

from wartime_sim.editor.forces import catalogues_of, set_down
from wartime_sim.editor.groups import itemised, ungrouped
from wartime_sim.editor.picking import centre, groups_by_member, listed, with_lintels
from wartime_sim.editor.references import id_set, pinned, redirected, users
from wartime_sim.editor.tree import (
    GROUPS,
    UNITS,
    Change,
    Thing,
    Tree,
    entry_of,
    find,
    get,
    middle_of,
    number_of,
    put,
    put_keys,
    things_in,
    without,
    words_of,
    written,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model.figures import FEWEST
from wartime_sim.model.phrase import Refused
from wartime_sim.storage import catalogues


def deleted(tree: Tree, things: Iterable[Thing]) -> Change:
    """A group goes with its members. Of a side, only the deployment zone goes."""
    chosen = with_lintels(tree, things)
    for side in (each for each in chosen if each.section == "sides"):
        tree = put(tree, (*side, "deploy"), None)
    return Change(_removed(tree, [each for each in chosen if each.section != "sides"]))


def side_removed(tree: Tree, thing: Thing) -> Change:
    side = entry_of(tree, thing).get("id")
    units = [each for each in things_in(tree, *UNITS) if entry_of(tree, each).get("side") == side]
    return Change(_removed(_removed(tree, units), [thing]))


def _removed(tree: Tree, things: list[Thing]) -> Tree:
    if any(each.section == "terrain" for each in things):
        tree = pinned(tree)
    gone = {*things, *(member for each in things for member in listed(tree, each))}
    ids: dict[str, set[str]] = {}
    for thing in gone:
        ids.setdefault(id_set(thing.section), set()).update(words_of(get(tree, (*thing, "id"))))
        if thing.section in GROUPS:
            ids["units"] |= {each.id for each in view_of(tree).members(thing)}
    grouped = groups_by_member(tree)
    thinned = {grouped[each] for each in gone if each in grouped} - gone
    names = [entry_of(tree, each).get("id") for each in sorted(thinned)]
    tree = _unburdened(tree, ids.get("units", set()), gone)
    for group in sorted(thinned):
        tree = itemised(tree, group).tree
    tree = without(tree, gone)
    for section, lost in ids.items():
        tree = redirected(tree, section, dict.fromkeys(lost))
    for name in names:
        tree = _regrouped(tree, find(tree, name, *GROUPS))
    return tree


def _unburdened(tree: Tree, ids: set[str], gone: set[Thing]) -> Tree:
    """Riders get off a transport that is going, and an objective is put down."""
    view = view_of(tree)
    riders = []
    for address in users(tree, "miniatures", ids) if ids else []:
        thing = Thing(str(address[0]), int(address[1]))
        if address[-1] == "aboard" and thing not in gone:
            riders.append(thing)
        elif address[-1] == "carrier":
            carrier = view.thing_of("miniatures", get(tree, address))
            at = (carrier and centre(view.tree, [carrier])) or middle_of(tree)
            tree = put_keys(tree, thing, carrier=None, at=written(at))
    return set_down(tree, riders).tree if riders else tree


def _regrouped(tree: Tree, group: Thing | None) -> Tree:
    """A formation of three is a squad, and a squad of one is nothing."""
    if group is None:
        return tree
    entry, members = entry_of(tree, group), listed(tree, group)
    if len(members) < 2:
        for member in members:
            tree = put_keys(tree, member, at=entry.get("at", entry_of(tree, member).get("at")))
        return ungrouped(put_keys(tree, group, members=entry.get("members", [])), [group]).tree
    if group.section == "formations" and len(members) < FEWEST:
        squad = {key: value for key, value in entry.items() if key not in ("figure", "width")}
        return put(without(tree, [group]), ("squads", len(things_in(tree, "squads"))), squad)
    if number_of(entry.get("width")) > len(members):
        return put_keys(tree, group, width=len(members))
    return tree


def undefined(tree: Tree, section: str, entry_id: str) -> Tree:
    """Removes a profile, a weapon or the like. A catalogue's of the same id takes its place."""
    entry = get(tree, (section, entry_id))
    tree = put(tree, (section, entry_id), None)
    tree = tree if tree.get(section) else put(tree, (section,), None)
    if entry_id in catalogues.combined(catalogues_of(tree)).definitions[section]:
        return tree
    for address in users(tree, section, [entry_id]):
        if address[-1] in ("profile", "profiles"):
            raise Refused("", "This profile is in use. Change or delete what uses it first.")
        if address[-1] == "like" and isinstance(entry, dict):
            inherited = {key: value for key, value in entry.items() if key != "name"}
            heir = inherited | get(tree, address[:-1]) | {"like": entry.get("like")}
            tree = put(tree, address[:-1], heir)
    return redirected(tree, section, {entry_id: None})
