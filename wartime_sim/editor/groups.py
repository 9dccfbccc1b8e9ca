"""Making squads and formations of the miniatures that are there, and breaking them up."""

from collections.abc import Iterable

from wartime_sim.editor.naming import fresh_id, fresh_name
from wartime_sim.editor.picking import discs, groups_by_member, listed
from wartime_sim.editor.references import redirected, users
from wartime_sim.editor.tree import (
    GROUPS,
    UNITS,
    Change,
    Entry,
    Thing,
    Tree,
    appended,
    entry_of,
    find,
    get,
    put,
    put_keys,
    updated,
    without,
    words_of,
    written,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model.figures import FEWEST, Figure
from wartime_sim.model.measures import centroid
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature
from wartime_sim.text.language import tr

SHARED = ("level", "aboard", "reserve", "arrives")  # by all the members of a group
_MAKERS = ("side", "profile", "count", "profiles")


def whole_units(tree: Tree, things: Iterable[Thing]) -> list[Thing]:
    """The units among them, with a member standing for its group."""
    grouped = groups_by_member(tree)
    return list(dict.fromkeys(grouped.get(each, each) for each in things if each.section in UNITS))


def miniatures_of(tree: Tree, things: Iterable[Thing]) -> list[Miniature]:
    view = view_of(tree)
    return list({each.id: each for thing in things for each in view.members(thing)}.values())


def itemised(tree: Tree, group: Thing) -> Change:
    """Each member becomes one of the [[miniatures]], with its own place if it is in a squad."""
    if group.section not in GROUPS:
        return Change(tree, (group,))
    return Change(_itemised(tree, group, loose=group.section == "squads"), (group,))


def _itemised(tree: Tree, group: Thing, *, loose: bool) -> Tree:
    view, entry = view_of(tree), entry_of(tree, group)
    members = view.members(group)
    if "members" not in entry:
        if not members:
            raise Refused("", "That group has a problem. Put it right first.")
        made = [
            {"id": each.id, "name": each.name, "side": each.side, "profile": each.profile.id}
            for each in members
        ]
        tree = appended(tree, "miniatures", made).tree
        tree = put_keys(tree, group, **dict.fromkeys(_MAKERS), members=[e.id for e in members])
    if loose and members and (bases := view.bases(group)):
        for member, (at, _) in zip(members, bases, strict=False):
            if thing := find(tree, member.id, "miniatures"):
                tree = put_keys(tree, thing, at=written(at), facing=member.facing or None)
        tree = put_keys(tree, group, at=None, facing=None)
    return tree


def ungrouped(tree: Tree, things: Iterable[Thing]) -> Change:
    """The members stay where they stand, and a trigger that brought the group brings them."""
    groups = [each for each in whole_units(tree, things) if each.section in GROUPS]
    freed: list[Thing] = []
    for group in groups:
        tree = _itemised(tree, group, loose=True)
    for group in groups:
        entry, members = entry_of(tree, group), listed(tree, group)
        for member in members:
            tree = put_keys(tree, member, **{key: entry[key] for key in SHARED if key in entry})
        freed += members
        name, ids = str(entry.get("id")), words_of(entry.get("members"))
        for address in users(tree, "squads", [name]):
            if address[-1] == "brings":
                others = [each for each in words_of(get(tree, address)) if each != name]
                tree = put(tree, address, list(dict.fromkeys([*others, *ids])))
        tree = redirected(tree, "squads", {name: None})
    return Change(without(tree, groups), tuple(freed) or tuple(things))


def as_squad(tree: Tree, things: Iterable[Thing]) -> Change:
    """They stay where they are if that is in structure, and otherwise they close up."""
    units = whole_units(tree, things)
    if len(_fit_to_group(tree, units)) < 2:
        raise Refused("SQD-1", "A squad needs two miniatures or more.")
    tree, (squad,) = _gathered(tree, units, "squads", tr("Squad"))
    view = view_of(tree)
    apart = any(each.address[:3] == (*squad, "members") for each in view.read_problems)
    return Change(_by_centre(tree, squad) if apart else tree, (squad,))


def as_formation(
    tree: Tree, things: Iterable[Thing], figure: Figure = "rectangle", width: int | None = None
) -> Change:
    """The figure is laid on their centre."""
    units = whole_units(tree, things)
    members = _fit_to_group(tree, units)
    if len(members) < FEWEST:
        raise Refused("FRM-3", "A formation needs four miniatures or more.")
    if len({each.profile.base_cm for each in members}) > 1:
        raise Refused("FRM-1", "A formation needs bases of one size.")
    if members[0].aboard:
        raise Refused("MOV-10", "A formation cannot ride a transport. Make it a squad.")
    if len(units) == 1 and units[0].section == "formations":
        formation = units[0]
    else:
        tree, (formation,) = _gathered(tree, units, "formations", tr("Formation"))
    width = max(1, min(width, len(members))) if width and figure == "rectangle" else None
    tree = put_keys(_by_centre(tree, formation), formation, figure=figure, width=width)
    return Change(tree, (formation,))


def _fit_to_group(tree: Tree, units: list[Thing]) -> list[Miniature]:
    members = miniatures_of(tree, units)
    if any(each.transport for each in members):
        raise Refused("MOV-10", "A transport cannot be in a squad or a formation.")
    if len({each.side for each in members}) > 1:
        raise Refused("SQD-1", "The members must all be of one side.")
    return members


def _gathered(tree: Tree, units: list[Thing], section: str, word: str) -> Change:
    """One group of them all. It carries on the first group among them, if there is one."""
    groups = [each for each in units if each.section in GROUPS]
    ids = [each.id for each in miniatures_of(tree, units)]
    entry: Entry = {"id": fresh_id(tree, section, section[:-1])}
    entry["name"] = fresh_name(tree, section, f"{word} 1")
    if groups:
        first = entry_of(tree, groups[0])
        entry["id"] = first.get("id", entry["id"])
        if not str(first.get("name")).startswith((tr("Squad") + " ", tr("Formation") + " ")):
            entry["name"] = first.get("name")
    for group in groups:
        tree = _itemised(tree, group, loose=True)
    leading = entry_of(tree, (listed(tree, units[0]) or units)[0]) | entry_of(tree, units[0])
    heirs = {str(entry_of(tree, each).get("id")): str(entry["id"]) for each in groups}
    tree = redirected(without(tree, groups), "squads", heirs)
    for member in ids:
        if thing := find(tree, member, "miniatures"):
            tree = put_keys(tree, thing, **dict.fromkeys(SHARED))
            tree = put_keys(tree, thing, at=None) if "aboard" in leading else tree
    entry = updated(entry, {"members": ids} | {key: leading.get(key) for key in SHARED})
    return appended(tree, section, [entry])


def _by_centre(tree: Tree, group: Thing) -> Tree:
    """The group takes one place for all its members, and is laid out about it."""
    members = listed(tree, group)
    if "at" in entry_of(tree, group) or not (bases := discs(tree, group)):
        return tree
    facing = entry_of(tree, group).get("facing")
    if facing is None and members:
        facing = entry_of(tree, members[0]).get("facing")
    for member in members:
        tree = put_keys(tree, member, at=None, facing=None)
    return put_keys(tree, group, at=written(centroid([at for at, _ in bases])), facing=facing)
