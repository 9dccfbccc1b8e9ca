"""RND-4: a scenario's triggers, and its reserves."""

from collections.abc import Iterable, Iterator, Sequence

from wartime_sim.geometry.discs import reaches_into, sweeps_into
from wartime_sim.model import events as ev
from wartime_sim.model.scenario import Trigger
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import rounds
from wartime_sim.rules.basics import in_doorway


def _armed(table: Table) -> Iterator[Trigger]:
    return (each for each in table.scenario.triggers if each.id not in table.fired)


def trodden(table: Table, events: Sequence[ev.Event]) -> list[ev.Event]:
    """Who has set off a zone's or a marker's trigger: by standing there, or on the way."""
    found: list[ev.Event] = []
    for trigger in _armed(table) if table.round else ():
        if trigger.id not in dict(table.trodden):
            sides = (each.side for each in _setting_off(table, trigger, events))
            if side := next((s for s in sides if not trigger.by or s in trigger.by), None):
                found.append(ev.Trodden(trigger.id, side))
    return found


def _setting_off(table: Table, trigger: Trigger, events: Sequence[ev.Event]) -> Iterator[Miniature]:
    for event in events if trigger.used else ():
        if isinstance(event, ev.MarkerUsed) and event.marker == trigger.used:
            yield table[event.unit]
    if trigger.entered:
        zone = table.scenario.zone(trigger.entered).polygon
        for event in events:
            if isinstance(event, ev.Moved):
                mover = table[event.unit]
                if mover.level == 1 and sweeps_into(zone, event.path, mover.radius):
                    yield mover
        for each in table:
            if each.active and each.level == 1 and reaches_into(zone, each.at, each.radius):
                yield each


def next_to_fire(table: Table) -> tuple[Trigger, str | None] | None:
    """With the side that set it off, if one did."""
    for trigger in _armed(table) if table.round else ():
        if side := dict(table.trodden).get(trigger.id):
            return trigger, side
        if trigger.round is not None and table.round >= trigger.round:
            return trigger, None
        fallen = _cast_of(table, trigger.downed) if trigger.downed else []
        if fallen and all(each.casualty for each in fallen):
            return trigger, next((each.wounded_by for each in fallen if each.wounded_by), None)
    return None


def _cast_of(table: Table, unit: str) -> list[Miniature]:
    """A group is whoever the scenario put in it, however they have since regrouped."""
    groups = {group.id: group.members for group in table.scenario.groups}
    return [table[each] for each in groups.get(unit, (unit,))]


def fire(table: Table, trigger: Trigger, cause: str | None) -> list[ev.Event]:
    events: list[ev.Event] = [ev.TriggerFired(trigger.id)]
    if trigger.points and (side := trigger.side or cause):
        events.append(ev.Scored(side, trigger.points, "trigger", trigger.id))
    events += [ev.DoorWorked(door, True) for door in trigger.opens if not table.piece(door).open]
    for door in map(table.piece, trigger.closes):
        if door.open and not in_doorway(table, door):
            events.append(ev.DoorWorked(door.id, False))
    return events + _call_up(table, (e for unit in trigger.brings for e in _cast_of(table, unit)))


def ends_battle(table: Table) -> Trigger | None:
    fired = map(table.scenario.trigger, table.fired)
    return next((each for each in fired if each.ends_battle), None)


def arrivals(table: Table) -> list[ev.Event]:
    """The reserves whose round has begun."""
    due = (e for e in table.scenario.miniatures if e.arrives and e.arrives <= table.round)
    return _call_up(table, (table[each.id] for each in due))


def _call_up(table: Table, called: Iterable[Miniature]) -> list[ev.Event]:
    """A group comes on whole, and a transport with its riders."""
    units = [table.unit_of(each.aboard or each.id) for each in called if each.status == "reserve"]
    coming = [each for unit in units for each in table.members(unit)]
    coming += [rider for each in coming if each.transport for rider in table.riders(each.id)]
    coming = [each for each in coming if each.status == "reserve"]
    if not coming:
        return []
    return [ev.CalledUp(*rounds.allowances(table, {each.id: each for each in coming}.values()))]


def expected(table: Table) -> list[Miniature]:
    """The reserves that may yet come: by a round still to be played, or by a trigger."""
    last = table.scenario.rounds
    due = {each.id for each in table.scenario.miniatures if each.arrives and each.arrives <= last}
    for trigger in _armed(table):
        due |= {each.id for unit in trigger.brings for each in _cast_of(table, unit)}
    return [e for e in table if e.status == "reserve" and due & {e.id, e.aboard}]
