"""TAB-1: the referee's hand. It ignores ENE and distance, but bases must still fit."""

from itertools import count

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.injuries import BOXES, Track
from wartime_sim.model.measures import snap, snap_angle
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import Placement
from wartime_sim.model.table import Miniature, Status, Table, new_miniature
from wartime_sim.model.wound_model import detailed
from wartime_sim.rules import rounds
from wartime_sim.rules.basics import without
from wartime_sim.rules.blows import status_at
from wartime_sim.rules.deeds import miniature_named
from wartime_sim.rules.formations import poses
from wartime_sim.rules.spots import settled
from wartime_sim.rules.standing import require_room

MOST_DICE = 50
MOST_SIDES = 100
MOST_POINTS = 99  # of wounds, ENE or FOR


def place(table: Table, order: orders.RefereePlace) -> list[ev.Event]:
    formation = table.formation(order.unit) if table.knows(order.unit) else None
    if formation and table.standing(order.unit):
        at = snap(order.at)
        facing = formation.facing if order.facing is None else snap_angle(order.facing)
        moved = poses(formation, at, facing)
        bare = without(table, moved)
        for member, (x, y, _) in moved.items():
            require_room(bare, replace(table[member], at=(x, y)))
        return [ev.Refereed("place", formation.id), ev.Marched(formation.id, (at,), facing, moved)]
    was = miniature_named(table, order.unit)
    if not was.on_table:
        raise Refused("TAB-1", "{name} is not on the table.", name=was.name)
    level = order.level or (was.level if was.level in was.profile.levels else was.profile.levels[0])
    if level not in was.profile.levels:
        raise Refused("MOV-4", "{name} cannot use level {level}.", name=was.name, level=level)
    facing = was.facing if order.facing is None else snap_angle(order.facing)
    placed = ev.Placed(was.id, settled(table, was, order.at), facing, level)
    require_room(table, fold(table, [placed])[was.id])
    return [ev.Refereed("place", was.id), placed]


def add(table: Table, order: orders.RefereeAdd) -> list[ev.Event]:
    scenario = table.scenario
    if order.profile not in scenario.profiles:
        raise Refused("TAB-1", "There is no profile “{id}”.", id=order.profile)
    if order.side in table.conceded or order.side not in [side.id for side in scenario.sides]:
        raise Refused("RND-4", "No side “{id}” is in the battle.", id=order.side)
    profile = scenario.profiles[order.profile]
    placement = Placement(
        id=next(id for n in count(1) if not table.knows(id := f"{profile.id}+{n}")),
        name=profile.name,
        side=order.side,
        profile=profile.id,
        at=order.at,
        facing=snap_angle(order.facing),
    )
    made = new_miniature(scenario, placement)
    made = replace(made, at=settled(table, made, order.at))
    require_room(table, made)
    energy, phases = rounds.allowances(table, [made])
    added = ev.Added(replace(placement, at=made.at), energy[made.id], phases[made.id])
    return [ev.Refereed("add", made.id), added]


def adjust(table: Table, order: orders.RefereeSet) -> list[ev.Event]:
    was = miniature_named(table, order.unit)
    if was.status in ("reserve", "undeployed") or was.side in table.conceded:
        raise Refused("TAB-1", "{name} is not on the table.", name=was.name)
    if not all(0 <= (n or 0) <= MOST_POINTS for n in (order.wounds, order.energy, order.fortune)):
        raise Refused("TAB-1", "Wounds, ENE and FOR go from 0 to {most}.", most=MOST_POINTS)
    status, hurt, track = (_detailed if detailed(table, was) else _classic)(table, was, order)
    if status in ("active", "unconscious") and status != was.status:
        _require_back(table, was, status)
    energy = was.energy if order.energy is None else order.energy
    if energy and order.energy and (status != "active" or was.transport):
        raise Refused("TAB-1", "{name} cannot have ENE.", name=was.name)
    adjusted = ev.Adjusted(
        unit=was.id,
        status=status,
        wounds=hurt,
        energy=energy if status == "active" else 0,
        fortune=was.fortune if order.fortune is None else order.fortune,
        unbalanced=was.unbalanced if order.unbalanced is None else order.unbalanced,
        track=track,
    )
    return [ev.Refereed("set", was.id), adjusted]


def _classic(table: Table, was: Miniature, order: orders.RefereeSet) -> tuple[Status, int, Track]:
    """A status alone brings the nearest number of wounds that goes with it."""
    hurt = was.wounds if order.wounds is None else order.wounds
    if order.status in (None, "left"):
        stays = order.wounds is None or not was.on_table
        return (
            order.status or (was.status if stays else status_at(table, was, hurt)),
            hurt,
            was.track,
        )
    fitting = [n for n in range(MOST_POINTS + 1) if status_at(table, was, n) == order.status]
    if order.wounds is not None and hurt not in fitting:
        raise Refused("COM-2", "That status does not go with {wounds} wounds.", wounds=hurt)
    return order.status or was.status, min(fitting, key=lambda n: abs(n - hurt)), was.track


def _detailed(table: Table, was: Miniature, order: orders.RefereeSet) -> tuple[Status, int, Track]:
    track = was.track
    if order.wounds is not None:
        marked = min(BOXES, order.wounds)
        track = replace(track, wounds=marked, bruises=min(track.bruises, BOXES - marked))
    if order.status in ("active", "unconscious"):
        track = replace(track, shock="none" if order.status == "active" else "out_cold")
    return order.status or was.status, was.wounds, track


def _require_back(table: Table, was: Miniature, status: Status) -> None:
    """Whoever gets a base again, or stands up, needs room for it."""
    if was.aboard:
        if not table[was.aboard].active:
            raise Refused("TAB-1", "First bring back {name}.", name=table[was.aboard].name)
    elif status == "active" or not was.has_base:
        require_room(table, replace(was, status=status))


def require_dice(order: orders.RefereeRoll) -> None:
    if not (1 <= order.count <= MOST_DICE and 2 <= order.sides <= MOST_SIDES):
        raise Refused(
            "TAB-1", "Roll 1 to {dice} dice of 2 to {sides} sides.",
            dice=MOST_DICE, sides=MOST_SIDES,
        )  # fmt: skip
