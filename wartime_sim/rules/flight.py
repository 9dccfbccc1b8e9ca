"""MOV-4 and MOV-5: changing level, and flying high."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.phrase import Refused, allows
from wartime_sim.model.profiles import LEVELS
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import driving
from wartime_sim.rules.basics import board, carrier, engaged_with, feet, placed
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.movement import require_free
from wartime_sim.rules.sight import HIGH
from wartime_sim.rules.spots import nearest_spot
from wartime_sim.rules.standing import require_clear, require_room

_MOVES = ("drive", "change_level")
_ATTACKS = ("shoot", "fight", "charge", "volley", "melee", "coordinate")
_Walking = orders.Move | orders.Charge | orders.FollowUp | orders.LeaveMelee | orders.March
_Groundwork = orders.Climb | orders.WorkDoor | orders.ForceDoor | orders.UseMarker
# These are judged by their parts.
_Several = orders.AtOnce | orders.Together | orders.Coordinate


def require_possible(table: Table, order: orders.Action) -> None:
    """Refuses what its unit cannot do at its level."""
    members = table.standing(order.unit) if table.knows(order.unit) else []
    if isinstance(order, orders.FormUp):
        if any(each.level == HIGH or each.level != members[0].level for each in members):
            raise Refused("MOV-5", "A formation keeps to one level, and not to level 3.")
    elif order.unit in table.miniatures or table.formation(order.unit):
        for each in members if not isinstance(order, _Several) else ():
            _require_at_level(table, order, each)


def _require_at_level(table: Table, order: orders.Action, actor: Miniature) -> None:
    mover = carrier(table, actor)
    if actor.level != 1 and isinstance(order, _Groundwork):
        raise Refused("MOV-4", "That is done on the ground.")
    grounded = mover.level == 1 and 1 not in mover.profile.levels
    if grounded and isinstance(order, _Walking | orders.Drive | orders.Climb):
        raise Refused("MOV-4", "{name} cannot move on the ground.", name=mover.name)
    if actor.level != HIGH:
        return
    if isinstance(order, _Walking):
        raise Refused("MOV-5", "At level 3 it flies straight ahead, in full steps.")
    if isinstance(order, orders.Pivot):
        raise _no_pivot()
    in_turn = table.acting == table.unit_of(actor.id)
    lingered = bool(mover.done) and mover.done[-1] not in _MOVES
    if in_turn and lingered and not isinstance(order, orders.Drive | orders.ChangeLevel):
        raise Refused("MOV-5", "At level 3 a move must come between two other actions.")


def _no_pivot() -> Refused:
    return Refused("MOV-5", "At level 3 it turns only after a step.")


def require_may_face(table: Table, miniature: Miniature) -> None:
    """A rider may look about, but one who flies high by itself may not turn on the spot."""
    if driving.steered(table, miniature) is miniature:
        raise _no_pivot()


def plan_level(table: Table, order: orders.ChangeLevel) -> Deed:
    actor = table[order.unit]
    mover = driving.require_steered(table, actor.id) if actor.aboard else actor
    if order.level not in mover.profile.levels:
        raise Refused("MOV-4", "{name} cannot use level {n}.", name=mover.name, n=order.level)
    if abs(LEVELS.index(order.level) - LEVELS.index(mover.level)) != 1:
        raise Refused("MOV-4", "A step goes one level up or down.")
    crew = [e for e in table.riders(mover.id) if table.unit_of(e.id) == table.unit_of(actor.id)]
    if any(action in _ATTACKS for each in (actor, *crew) for action in each.done):
        raise Refused("MOV-4", "Nobody changes level after attacking in the same activation.")
    if mover.level != HIGH:
        require_free(table, mover)
    driving.require_steps(table, mover, 1)
    there = replace(mover, level=order.level)
    _require_open_sky(table, mover, there)
    (require_room if engaged_with(table, there) else require_clear)(table, there)
    step = [ev.Driven(mover.id, actor.id, 1)] if mover.transport else []
    return Deed(
        began=ev.ActionBegan(actor.id, "change_level", actor.aboard),
        energy=1,
        success=(*step, ev.LevelChanged(mover.id, order.level)),
    )


def _require_open_sky(table: Table, mover: Miniature, there: Miniature) -> None:
    if {mover.level, there.level} == {1, 2}:
        ground = feet(table, replace(mover, level=1))
        for piece in board(table).overlapped(mover.at, mover.radius):
            if piece.solid and piece.bottom_k > ground:
                raise Refused("MOV-4", "Something is overhead: {name}.", name=piece.name)


def at_hand(table: Table, unit: Miniature) -> Iterator[orders.Action]:
    mover = carrier(table, unit)
    for level in mover.profile.levels:
        if abs(LEVELS.index(level) - LEVELS.index(mover.level)) == 1:
            yield orders.ChangeLevel(unit.id, level)


def drift(table: Table) -> list[ev.Event]:
    """Between actions: MOV-5's compulsory steps, and the fall of flyers who are down."""
    events = falls(table)
    table = fold(table, events)
    for each in tuple(table):
        if each.level == HIGH and _owes_step(table, each):
            events += (step := _compulsory_step(table, each))
            table = fold(table, step)
    return events


def _owes_step(table: Table, flyer: Miniature) -> bool:
    if not (table.round and flyer.in_the_way) or table.formation(flyer.id):
        return False
    if not flyer.transport:
        over = flyer.activated and table.acting != table.unit_of(flyer.id)
        return over and not any(action in _MOVES for action in flyer.done)
    # A transport's chance to move is over when that of everyone aboard is.
    return not flyer.driven and not any(
        each.active
        and (table.acting == table.unit_of(each.id) or (each.phase and not each.activated))
        for each in table.riders(flyer.id)
    )


def _compulsory_step(table: Table, flyer: Miniature) -> list[ev.Event]:
    """Free, and straight ahead. Where there is no room it goes on by further steps."""
    step = driving.full_step(table, flyer, flyer.facing)
    for steps in count(1):
        there = placed(flyer, driving.ahead(table, flyer, flyer.at, flyer.facing, steps * step))
        path = (flyer.at, there.at)
        moved: list[ev.Event] = [ev.Moved(flyer.id, path, flyer.facing), ev.Drifted(flyer.id)]
        if driving.off_table(table, flyer, there.at):
            return [*moved, *driving.flown_off(table, there)]
        if allows(require_clear, table, there):
            break
    return moved


def falls(table: Table) -> list[ev.Event]:
    """Those who are down in the air drop to the nearest free ground, with no further harm."""
    events: list[ev.Event] = []
    for each in tuple(table):
        if each.level in (2, HIGH) and each.on_table and not each.active and not each.aboard:
            spot = nearest_spot(table, replace(each, level=1), each.at) if each.has_base else None
            events.append(ev.LevelChanged(each.id, 1, fell_to=spot or each.at))
            table = fold(table, events[-1:])
    return events
