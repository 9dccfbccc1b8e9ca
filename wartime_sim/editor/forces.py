"""Placing miniatures, and making squads, formations and riders of them."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wartime_sim.editor.groups import (
    as_formation,
    as_squad,
    itemised,
    miniatures_of,
    ungrouped,
    whole_units,
)
from wartime_sim.editor.naming import fresh_id, fresh_name
from wartime_sim.editor.picking import centre, discs, listed
from wartime_sim.editor.tree import (
    Change,
    Entry,
    Thing,
    Tree,
    appended,
    entry_of,
    find,
    middle_of,
    put,
    put_keys,
    table_at,
    words_of,
    written,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model.figures import FEWEST, Figure
from wartime_sim.model.grid import on_squares
from wartime_sim.model.measures import Point, bearing, heading
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Profile
from wartime_sim.storage import catalogues
from wartime_sim.text.language import language, local, tr

__all__ = [
    "Choice", "as_formation", "as_squad", "itemised", "left_to_deploy", "place", "place_formation",
    "place_squad", "profile_choices", "put_aboard", "set_down", "ungrouped", "with_profiles",
]  # fmt: skip


class Choice(NamedTuple):
    id: str
    profile: Profile
    catalogue: str | None  # None for the file's own
    name: str  # in the player's language


def profile_choices(tree: Tree) -> list[Choice]:
    """The file's own profiles, and then those of every catalogue."""
    scenario, own = view_of(tree).scenario, table_at(tree, ("profiles",))
    found = {
        key: Choice(key, profile, None, local(profile.name, scenario))
        for key, profile in scenario.profiles.items()
        if key in own
    }
    ids = catalogues.catalogue_ids()
    for name in sorted(ids, key=lambda each: (catalogues.catalogue(each).needs or (each,))[0]):
        words = catalogues.combined([name]).translations.get(language(), {})
        for key, profile in catalogues.catalogue(name).definitions["profiles"].items():
            found.setdefault(key, Choice(key, profile, name, words.get(profile.name, profile.name)))
    return list(found.values())


def with_profiles(tree: Tree, profile_ids: Iterable[str]) -> tuple[Tree, list[Profile]]:
    """Adds the catalogues that they need."""
    choices = {each.id: each for each in profile_choices(tree)}
    profiles = []
    for wanted in profile_ids:
        if wanted not in choices:
            raise Refused("", "That profile has a problem. Put it right first.")
        profiles.append(choices[wanted].profile)
        if name := choices[wanted].catalogue:
            tree = with_catalogue(tree, name)
    return tree, profiles


def catalogues_of(tree: Tree) -> list[str]:
    """Those that it asks for, and that exist."""
    return [each for each in words_of(tree.get("catalogues")) if each in catalogues.catalogue_ids()]


def with_catalogue(tree: Tree, name: str) -> Tree:
    if any(name in (each, *catalogues.catalogue(each).needs) for each in catalogues_of(tree)):
        return tree
    return put(tree, ("catalogues",), [*words_of(tree.get("catalogues")), name])


def place(
    tree: Tree, side_id: str, profile_id: str, at: Point | None, facing: float | None = None
) -> Change:
    """Without `at` its player deploys it. Set on a friendly transport, it rides."""
    view = view_of(tree)
    tree, (profile,) = with_profiles(tree, [profile_id])
    rules = view.scenario.rules
    carrier = at and not profile.transport and _transport_at(view.tree, side_id, at)
    if at and rules.grid:
        at = on_squares(at, profile.base_cm, rules.klik_cm)
    entry = {
        "id": fresh_id(view.tree, "miniatures", profile_id),
        "name": fresh_name(view.tree, "miniatures", f"{profile.name} 1"),
        "side": side_id,
        "profile": profile_id,
    }
    change = appended(tree, "miniatures", [entry | _pose(tree, at, facing)])
    return put_aboard(*change, carrier) if carrier else change


def _transport_at(tree: Tree, side_id: str, at: Point) -> Thing | None:
    view = view_of(tree)
    team = next((each.team for each in view.scenario.sides if each.id == side_id), None)
    for each in view.table:
        if each.transport and each.team == team and (thing := find(tree, each.id, "miniatures")):
            for spot, radius in discs(tree, thing):
                if math.dist(at, spot) < radius:
                    return thing
    return None


def _pose(tree: Tree, at: Point | None, facing: float | None) -> Entry:
    """Unless told otherwise it looks across the table, squarely."""
    if at is None:
        return {}
    if facing is None:
        x, y = middle_of(tree)
        facing = 90 * round(bearing((at[0] / x, at[1] / y), (1, 1)) / 90) % 360
    return {"at": written(at), "facing": round(facing % 360, 2) or None}


def place_squad(
    tree: Tree,
    side_id: str,
    profile_ids: Sequence[str],
    at: Point | None,
    facing: float | None = None,
) -> Change:
    if len(profile_ids) < 2:
        raise Refused("SQD-1", "A squad needs two miniatures or more.")
    carrier = at and _transport_at(tree, side_id, at)
    members: Entry = {"profiles": profile_ids}
    if len(set(profile_ids)) == 1:
        members = {"profile": profile_ids[0], "count": len(profile_ids)}
    entry = _group(tree, "squads", tr("Squad"), side_id) | members | _pose(tree, at, facing)
    change = appended(_on_foot(tree, profile_ids), "squads", [entry])
    return put_aboard(*change, carrier) if carrier else change


def place_formation(
    tree: Tree,
    side_id: str,
    profile_id: str,
    count: int,
    at: Point | None,
    figure: Figure = "rectangle",
    width: int | None = None,
    facing: float | None = None,
) -> Change:
    if count < FEWEST:
        raise Refused("FRM-3", "A formation needs four miniatures or more.")
    entry = _group(tree, "formations", tr("Formation"), side_id)
    entry |= {"profile": profile_id, "count": count, "figure": figure}
    entry["width"] = min(width, count) if width and figure == "rectangle" else None
    return appended(_on_foot(tree, [profile_id]), "formations", [entry | _pose(tree, at, facing)])


def _on_foot(tree: Tree, profile_ids: Sequence[str]) -> Tree:
    tree, profiles = with_profiles(tree, profile_ids)
    if any(each.transport for each in profiles):
        raise Refused("MOV-10", "A transport cannot be in a squad or a formation.")
    return tree


def _group(tree: Tree, section: str, word: str, side_id: str) -> Entry:
    name = fresh_name(tree, section, f"{word} 1")
    return {"id": fresh_id(tree, section, section[:-1]), "name": name, "side": side_id}


def put_aboard(tree: Tree, things: Iterable[Thing], transport: Thing) -> Change:
    """A squad rides whole."""
    view = view_of(tree)
    units = [each for each in whole_units(tree, things) if each != transport]
    carriers = view.members(transport) if transport.section == "miniatures" else []
    if not carriers or not carriers[0].transport:
        raise Refused("MOV-10", "Only a transport carries riders.")
    carrier, riders = carriers[0], miniatures_of(tree, units)
    if any(each.section == "formations" for each in units):
        raise Refused("MOV-10", "A formation cannot ride a transport. Make it a squad.")
    if any(each.transport or each.team != carrier.team for each in riders):
        raise Refused("MOV-10", "Only friends on foot can ride {name}.", name=carrier.name)
    seated = {each.id for each in view.table if each.aboard == carrier.id}
    if len(seated | {each.id for each in riders}) > carrier.profile.seats:
        raise Refused(
            "MOV-10",
            "{name} has too few seats: {free} free.",
            name=carrier.name,
            free=max(0, carrier.profile.seats - len(seated)),
        )
    tree = _cleared(tree, units, "at", "facing", "level", "reserve", "arrives", "aboard")
    for unit in units:
        tree = put_keys(tree, unit, aboard=carrier.id)
    return Change(tree, tuple(units))


def set_down(tree: Tree, things: Iterable[Thing], at: Point | None = None) -> Change:
    """Gives units a place: at a point, or else beside their transport or in their zone."""
    view, units = view_of(tree), whole_units(tree, things)
    taken = [disc for unit in view.units() if unit not in units for disc in discs(tree, unit)]
    for unit in units:
        members = view.members(unit)
        wish = at or centre(view.tree, [unit])
        if members and not wish:
            carrier = find(tree, members[0].aboard, "miniatures")
            homes = (carrier, find(tree, members[0].side, "sides"))
            wish = next((c for each in homes if each and (c := centre(view.tree, [each]))), None)
        radius = max((each.radius for each in members), default=1.25)
        spread = radius if len(members) < 2 else radius * 1.7 * math.sqrt(len(members))
        spot = wish or middle_of(tree)
        if not (at and len(units) == 1):
            spot = _room_near(tree, spot, spread, taken)
        taken.append((spot, spread))
        if view.scenario.rules.grid and unit.section == "miniatures":
            spot = on_squares(spot, 2 * radius, view.scenario.rules.klik_cm)
        facing = members[0].facing if members and "facing" in entry_of(tree, unit) else None
        tree = put_keys(_cleared(tree, [unit], "at", "aboard"), unit, **_pose(tree, spot, facing))
    return Change(tree, tuple(units))


def _room_near(tree: Tree, wish: Point, radius: float, taken: list[tuple[Point, float]]) -> Point:
    middle = middle_of(tree)
    spots = (heading(wish, 137.5 * n, math.sqrt(n)) for n in range(2000))
    for spot in spots:
        on_table = all(abs(spot[n] - middle[n]) <= middle[n] - radius for n in (0, 1))
        if on_table and all(math.dist(spot, at) > radius + other + 0.3 for at, other in taken):
            return spot
    return wish


def left_to_deploy(tree: Tree, things: Iterable[Thing]) -> Change:
    units = whole_units(tree, things)
    return Change(_cleared(tree, units, "at", "facing", "aboard"), tuple(units))


def _cleared(tree: Tree, units: Iterable[Thing], *keys: str) -> Tree:
    for unit in units:
        for each in (unit, *listed(tree, unit)):
            tree = put_keys(tree, each, **dict.fromkeys(keys))
    return tree
