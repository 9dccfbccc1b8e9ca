"""How transports and levels change the table."""

from typing import Any

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model.table import Table


def apply(table: Table, event: ev.Travel) -> Table:
    match event:
        case ev.Embarked(unit, transport):
            vehicle = table[transport]
            return table.changing(unit, aboard=transport, at=vehicle.at, level=vehicle.level)
        case ev.Disembarked(unit, at, level):
            return table.changing(unit, aboard=None, at=at, level=level)
        case ev.Driven(transport, driver, steps):
            vehicle = table[transport]
            # COM-15: a new driver's first step of the round begins the transport's activation.
            moved = vehicle.moved_cm if vehicle.driven or vehicle.driver == driver else 0
            driven = vehicle.driven + steps
            return table.changing(transport, driver=driver, driven=driven, moved_cm=moved)
        case ev.Drifted(unit):
            flyer = table[unit]
            return table.changing(
                unit, done=(*flyer.done, "drive"), driven=flyer.driven + flyer.transport
            )
        case ev.LevelChanged(unit, level, fell_to):
            return carry(table, unit, level=level, at=fell_to or table[unit].at)


def carry(table: Table, unit: str, **changes: Any) -> Table:
    """Change a miniature's pose, and with a transport's that of its riders."""
    riders = table.riders(unit) if table[unit].transport else []
    return table.with_miniatures(replace(each, **changes) for each in (table[unit], *riders))


def rest_transports(table: Table, unit: str) -> Table:
    """COM-15: a transport's activation is that of whoever drove it last.

    One that has lost its driver comes to rest in the next round.
    """
    drivers = {each.id for each in table.standing(unit)}
    rested = [
        replace(each, moved_cm=0, done=())
        for each in table
        if each.profile.mov
        and (
            each.driver in drivers
            or not (each.driven or (each.driver and table[each.driver].active))
        )
    ]
    return table.with_miniatures(rested) if rested else table


def note_action(table: Table, event: ev.ActionBegan) -> Table:
    """MOV-4 and MOV-5 ask what went before. What riders do, their transport does."""
    doers = table.members(event.unit)
    doers += [table[each] for each in dict.fromkeys(each.aboard for each in doers) if each]
    return table.with_miniatures(replace(each, done=(*each.done, event.action)) for each in doers)
