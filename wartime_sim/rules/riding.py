"""MOV-10: getting on and off a transport, and what its riders may do."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.fold import apply, fold
from wartime_sim.model.measures import Point, bearing, heading
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import driving, flight, manoeuvres
from wartime_sim.rules.basics import in_contact, on_grid, placed, spacing
from wartime_sim.rules.deeds import Deed, miniature_named
from wartime_sim.rules.movement import require_free
from wartime_sim.rules.spots import nearest_spot, settled
from wartime_sim.rules.standing import require_clear

_OnFoot = (
    orders.Move | orders.Charge | orders.FollowUp | orders.LeaveMelee | orders.Climb
    | orders.WorkDoor | orders.ForceDoor | orders.UseMarker | orders.Embark | orders.FormUp
)  # fmt: skip
_DOOR_DEGREES = 10  # between two places tried round a transport


def require_possible(table: Table, order: orders.Action) -> None:
    """Refuses what its unit cannot do because it rides, or is a transport."""
    whole = table.knows(order.unit) and isinstance(order, orders.FormUp)
    alone = [table[order.unit]] if order.unit in table.miniatures else []
    for actor in table.standing(table.unit_of(order.unit)) if whole else alone:
        if actor.transport:
            raise Refused("MOV-10", "A transport acts only through its riders.")
        if actor.aboard and isinstance(order, _OnFoot):
            raise Refused("MOV-10", "{name} must disembark first.", name=actor.name)


def free_seats(table: Table, transport: Miniature) -> int:
    """The unconscious keep theirs."""
    return transport.profile.seats - sum(each.has_base for each in table.riders(transport.id))


def plan_embark(table: Table, order: orders.Embark) -> Deed:
    actor, transport = table[order.unit], miniature_named(table, order.transport)
    if not transport.transport or transport.team != actor.team:
        raise Refused("MOV-10", "{name} is not a friendly transport.", name=transport.name)
    if not transport.active:
        raise Refused("MOV-10", "Out of action: {name}.", name=transport.name)
    if not in_contact(table, actor, transport):
        raise Refused("ACT-5", "This needs base contact with {name}.", name=transport.name)
    if free_seats(table, transport) < 1:
        raise Refused("MOV-10", "No free seat: {name}.", name=transport.name)
    require_free(table, actor)
    return Deed(
        began=ev.ActionBegan(actor.id, "embark", transport.id),
        energy=table.scenario.rules.embark_energy,
        success=(ev.Embarked(actor.id, transport.id),),
    )


def plan_disembark(table: Table, order: orders.Disembark) -> Deed:
    actor = table[order.unit]
    if not actor.aboard:
        raise Refused("MOV-10", "{name} is not aboard a transport.", name=actor.name)
    transport = table[actor.aboard]
    if transport.level not in (1, *actor.profile.levels):
        raise Refused("MOV-4", "{name} cannot use level {n}.", name=actor.name, n=transport.level)
    spot = _beside(table, replace(actor, aboard=None), transport, order.towards)
    if spot is None:
        raise Refused("ACT-5", "There is nowhere to stand beside the transport.")
    return Deed(
        began=ev.ActionBegan(actor.id, "disembark", transport.id, at=spot),
        energy=table.scenario.rules.embark_energy,
        success=(ev.Disembarked(actor.id, spot, transport.level),),
    )


def _beside(
    table: Table, walker: Miniature, transport: Miniature, towards: Point | None
) -> Point | None:
    """In contact with the transport and 1 K from any enemy, as near that way as there is room."""
    wish = bearing(transport.at, towards) if towards else transport.facing + 180
    touching = transport.radius + walker.radius + 0.002
    # Squares make a transport's outline square, so its corners are further out.
    reaches = [touching + table.klik * e / 2 for e in range(4 if on_grid(table) else 1)]
    for turn in sorted(range(-180, 180, _DOOR_DEGREES), key=abs):
        for reach in reaches:
            there = placed(
                walker, settled(table, walker, heading(transport.at, wish + turn, reach))
            )
            with suppress(Refused):
                require_clear(table, there)
                if in_contact(table, there, transport):
                    return there.at
    return None


def plan_exit(table: Table, order: orders.Exit) -> Deed:
    """RND-4: the transport leaves, with all aboard. No melee holds it."""
    transport = driving.require_steered(table, order.unit)
    deed = manoeuvres.plan_exit(table, orders.Exit(transport.id))
    return replace(
        deed,
        began=ev.ActionBegan(order.unit, "exit"),
        success=tuple(driving.leaving(table, transport, exits=True)),
    )


def at_hand(table: Table, unit: Miniature) -> Iterator[orders.Action]:
    if unit.aboard:
        yield orders.Disembark(unit.id)
        return
    for each in table:
        friendly = each.transport and each.active and each.team == unit.team
        if friendly and each.id != unit.id and spacing(table, unit, each) <= table.klik:
            yield orders.Embark(unit.id, each.id)


def set_down(table: Table) -> list[ev.Event]:
    """The riders of every transport that is out of action, on the ground round it."""
    stranded = [e.id for e in table if e.aboard and e.on_table and not table[e.aboard].active]
    if not stranded:
        return []
    events = flight.falls(table)
    table = fold(table, events)
    for unit in stranded:
        rider = replace(table[unit], level=1)
        spot = nearest_spot(table, rider, rider.at) if rider.has_base else rider.at
        events.append(
            ev.Disembarked(unit, spot, wrecked=True) if spot else ev.LeftTable(unit, "no_room")
        )
        table = apply(table, events[-1])
    return events
