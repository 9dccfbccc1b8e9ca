"""How the story and the referee change the table."""

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model.fold.travel import carry
from wartime_sim.model.fold.wounds import hand_on_will
from wartime_sim.model.table import Table, new_miniature


def apply(table: Table, event: ev.Story) -> Table:
    match event:
        case ev.CalledUp(energy, phases):
            return table.with_miniatures(
                replace(table[unit], status="undeployed", energy=points, phase=phases[unit])
                for unit, points in energy.items()
            )
        case ev.Trodden(trigger, side):
            return replace(table, trodden=(*table.trodden, (trigger, side)))
        case ev.TriggerFired(trigger):
            return replace(table, fired=(*table.fired, trigger))
        case ev.ObjectiveMoved(objective, now=now):
            return replace(table, objectives=table.objectives | {objective: now})
        case ev.Helping(helpers, cost):
            payers = [table[each] for each in helpers]
            return table.with_miniatures(
                replace(each, energy=each.energy - cost, spent=each.spent + cost) for each in payers
            )
        case ev.AtOnceBegan(unit, actions, cost):
            left, spent = table[unit].energy - cost, table[unit].spent + cost
            return table.changing(unit, at_once=actions, prepaid=cost, energy=left, spent=spent)
        case ev.AtOnceEnded(unit):
            return table.changing(unit, at_once=0, prepaid=0)
        case ev.Refereed(what):
            switch = {"real_dice": True, "program_dice": False}
            return replace(table, real_dice=switch.get(what, table.real_dice))
        case ev.Placed(unit, at, facing, level):
            table = table.changing(unit, aboard=None)
            return carry(table, unit, at=at, facing=facing, level=level)
        case ev.Added(placement, points, phase):
            made = new_miniature(table.scenario, placement)
            return table.with_miniature(replace(made, energy=points, phase=phase))
        case ev.Adjusted():
            return _adjust(table, event)


def _adjust(table: Table, event: ev.Adjusted) -> Table:
    was = table[event.unit]
    if event.status != "active":
        table = hand_on_will(table, was.id)
    return table.changing(
        event.unit,
        status=event.status,
        wounds=event.wounds,
        mortal_wounds=min(was.mortal_wounds, event.wounds),
        energy=event.energy,
        fortune=event.fortune,
        unbalanced=event.unbalanced,
        track=event.track,
        phase=was.phase if was.active else 0,
    )
