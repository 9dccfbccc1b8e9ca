"""ACT-5: actions that are at most one check with a known outcome."""

from collections.abc import Callable

from msgspec import Struct

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.checks import Check, Roll
from wartime_sim.model.measures import Point, within
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Item
from wartime_sim.model.table import Gear, Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import (
    afoot,
    board,
    enemies,
    engaged_with,
    feet,
    gap_to_point,
    in_contact,
    in_doorway,
    screens,
    touches_piece,
)
from wartime_sim.rules.blows import Blow
from wartime_sim.rules.checks import DIFFICULT, attribute_check, opposed_winner
from wartime_sim.rules.weapons import require_attributes

MARKER_REACH_K = 1
MARKER_CONTEST_K = 3


class Deed(Struct, frozen=True, kw_only=True):
    began: ev.ActionBegan
    energy: int
    success: tuple[ev.Event, ...]
    check: Check | None = None
    against: Check | None = None
    first: Check | None = None  # which must pass before the others are rolled
    helpers: tuple[str, ...] = ()  # ACT-3: each pays as the actor does
    always: tuple[ev.Event, ...] = ()  # before any die
    critical: tuple[ev.Event, ...] | None = None  # in place of `success`
    failure: tuple[ev.Event, ...] = ()
    fall: Blow | None = None  # on a fumble
    refund: int = 0  # the part of `energy` that a failure does not cost
    reveals: bool = False
    tests_will: bool = False

    @property
    def unit(self) -> str:
        return self.began.unit

    @property
    def checks(self) -> tuple[Check, ...]:
        return tuple(check for check in (self.check, self.against) if check)

    def succeeds(self, rolls: tuple[Roll, ...]) -> bool:
        if len(rolls) == 2:
            return opposed_winner(*rolls) is rolls[0]
        return all(roll.passed for roll in rolls)

    @property
    def chance(self) -> float:
        outcomes: list[tuple[Roll, ...]] = [()]
        for check in self.checks:
            outcomes = [(*rolls, Roll(check, face)) for rolls in outcomes for face in range(1, 11)]
        share = sum(map(self.succeeds, outcomes)) / len(outcomes)
        return share * (self.first.chance if self.first else 1)


def miniature_named(table: Table, unit_id: str) -> Miniature:
    if unit_id not in table.miniatures:
        raise Refused("ACT-5", "There is no miniature “{id}”.", id=unit_id)
    return table[unit_id]


def require_contact(table: Table, actor: Miniature, other: Miniature) -> None:
    together = actor.aboard is not None and actor.aboard in (other.id, other.aboard)
    outside = table[other.aboard] if other.aboard and table[other.aboard].profile.open else other
    if other.id != actor.id and not together and not in_contact(table, actor, outside):
        raise Refused("ACT-5", "This needs base contact with {name}.", name=other.name)


def slots_of(owner: Miniature, wanted: Callable[[Gear], bool]) -> list[int]:
    return [slot for slot, gear in enumerate(owner.gear) if wanted(gear)]


def plan_loot(table: Table, order: orders.Loot) -> Deed:
    actor, fallen = table[order.unit], miniature_named(table, order.target)
    if not (fallen.casualty and fallen.on_table):
        raise Refused("ACT-5", "Only a casualty on the table can be looted.")
    slots = slots_of(fallen, lambda gear: gear.kit.id == order.gear)
    if not slots:
        raise Refused("ACT-5", "{name} carries no such thing.", name=fallen.name)
    if fallen.transport and not isinstance(fallen.gear[slots[0]].kit, Item):
        raise Refused("MOV-10", "A transport’s weapons and armour cannot be carried off.")
    require_contact(table, actor, fallen)
    return Deed(
        began=ev.ActionBegan(actor.id, "loot", fallen.id, fallen.gear[slots[0]].kit.name),
        energy=table.scenario.rules.loot_energy,
        success=(ev.GearTaken(actor.id, fallen.id, slots[0]),),
    )


def piece_named(table: Table, terrain_id: str) -> Terrain:
    if not any(piece.id == terrain_id for piece in table.terrain):
        raise Refused("SEE-7", "There is no terrain “{id}”.", id=terrain_id)
    return table.piece(terrain_id)


def door_named(table: Table, door_id: str) -> Terrain:
    door = piece_named(table, door_id)
    if not door.door:
        raise Refused("SEE-7", "Not a door: {name}.", name=door.name)
    return door


def swung(table: Table, door: Terrain) -> ev.DoorWorked:
    """SEE-7: open if it was shut, and shut if it was open."""
    if door.open and (somebody := in_doorway(table, door)):
        raise Refused("SEE-7", "The door cannot close on {name}.", name=somebody.name)
    return ev.DoorWorked(door.id, not door.open)


def _door(table: Table, actor: Miniature, door_id: str) -> Terrain:
    door = door_named(table, door_id)
    if door.locked and not door.open:
        raise Refused("SEE-7", "Locked: only its scenario action or a spell opens it.")
    if engaged_with(table, actor):
        raise Refused("SEE-7", "The engaged cannot work a door.")
    if not touches_piece(table, actor, door):
        raise Refused("ACT-5", "The base must touch the door.")
    return door


def plan_door(table: Table, order: orders.WorkDoor) -> Deed:
    actor = table[order.unit]
    door = _door(table, actor, order.door)
    if door.barred and not door.open:
        raise Refused("ACT-5", "Barred: it must be forced.")
    return Deed(
        began=ev.ActionBegan(actor.id, "close_door" if door.open else "open_door", using=door.name),
        energy=table.scenario.rules.door_energy,
        success=(swung(table, door),),
    )


def _forcing(table: Table, actor: Miniature) -> Check:
    return attribute_check(table, actor, "force", "con", DIFFICULT)


def plan_force(table: Table, order: orders.ForceDoor) -> Deed:
    actor = table[order.unit]
    door = _door(table, actor, order.door)
    if door.open or not door.barred:
        raise Refused("ACT-5", "That door is not barred.")
    return Deed(
        began=ev.ActionBegan(actor.id, "force_door", using=door.name),
        energy=table.scenario.rules.force_energy,
        check=_forcing(table, actor),
        success=(ev.DoorWorked(door.id, True),),
    )


def at_arms_length(table: Table, actor: Miniature, point: Point) -> bool:
    """On foot and on the ground, within 1 K of a point, with no wall between."""
    level = feet(table, actor)
    walled = board(table).surface(point) <= level - actor.profile.height_k or any(
        screens(span.piece, level + 0.9 * actor.profile.height_k, level + actor.profile.height_k)
        for span in board(table).rays(actor.at, [point])[0]
    )
    near = within(gap_to_point(actor, point), MARKER_REACH_K * table.klik)
    return near and actor.level == 1 and not (walled or actor.aboard)


def plan_marker(table: Table, order: orders.UseMarker) -> Deed:
    actor = table[order.unit]
    if not any(marker.id == order.marker for marker in table.scenario.markers):
        raise Refused("ACT-5", "There is no marker “{id}”.", id=order.marker)
    marker = table.scenario.marker(order.marker)
    if marker.id in table.used_markers:
        raise Refused("ACT-5", "Already used: {name}.", name=marker.name)
    if marker.sides and actor.side not in marker.sides:
        raise Refused("ACT-5", "That marker is for another side.")
    require_attributes(table, actor, marker.requires, marker.name)
    if engaged_with(table, actor):
        raise Refused("ACT-5", "The engaged cannot use a marker.")
    if not at_arms_length(table, actor, marker.at):
        raise Refused("ACT-5", "Get within 1 K of the marker, with no wall between.")
    check = against = None
    if marker.check == "force":
        check = _forcing(table, actor)
    elif marker.check != "simple":
        harder = [DIFFICULT] * (marker.check == "difficult")
        check = attribute_check(table, actor, "marker", marker.attribute, *harder)
    if marker.check == "opposed":
        rivals = [
            attribute_check(table, enemy, "marker", marker.attribute)
            for enemy in enemies(table, actor)
            if afoot(enemy)
            and not enemy.transport
            and within(gap_to_point(enemy, marker.at), MARKER_CONTEST_K * table.klik)
        ]
        against = max(rivals, key=lambda each: each.target, default=None)
    success: list[ev.Event] = [ev.MarkerUsed(actor.id, marker.id)]
    if marker.points:
        success.append(ev.Scored(actor.side, marker.points, "marker", marker.id))
    if marker.opens and not table.piece(marker.opens).open:
        success.append(ev.DoorWorked(marker.opens, True))
    return Deed(
        began=ev.ActionBegan(actor.id, "marker", using=marker.name, at=marker.at),
        energy=table.scenario.rules.force_energy if marker.check == "force" else marker.energy,
        check=check,
        against=against,
        success=tuple(success),
        reveals=True,
        tests_will=marker.will_check,
    )
