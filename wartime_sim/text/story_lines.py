"""What the battle log panel says of a scenario's story, the referee, and joint actions."""

from wartime_sim.model import events as ev
from wartime_sim.model.table import Table
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr
from wartime_sim.text.lines import Line


def heading(event: ev.Story, table: Table) -> Line | None:
    """For an event that opens an entry of its own."""
    match event:
        case ev.Refereed():
            return _by_hand(tr("The referee’s hand"))
        case ev.TriggerFired():
            return Line(tr("The story"), rule="RND-4")
        case ev.CalledUp():
            return Line(tr("Reserves"), rule="RND-4")
        case ev.AtOnceBegan(unit, actions):
            name = terms.unit_name(unit, table)
            return Line(tr("{name}: {n} actions at once", name=name, n=actions), rule="ACT-4")
    return None


def lines(event: ev.Story, table: Table) -> list[Line]:
    """`table` is the one before the event."""
    scenario = table.scenario
    match event:
        case ev.CalledUp(energy):
            return [Line(terms.roll_call(energy, table), rule="RND-4")]
        case ev.TriggerFired(trigger):
            text = local(scenario.trigger(trigger).text, scenario)
            return [Line(text, rule="RND-4")] if text else []
        case ev.ObjectiveMoved():
            return _objective(event, table)
        case ev.Helping(helpers, cost):
            names = terms.roll_call(helpers, table)
            return [
                Line(
                    tr("Helped by {names}, for {cost} ENE each", names=names, cost=cost),
                    "dim",
                    rule="ACT-3",
                    origin="ours",
                )
            ]
        case ev.AtOnceBegan(unit, _, cost):
            left = table[unit].energy - cost
            text = tr("{spent} ENE spent, {left} left", spent=cost, left=left)
            return [Line(text, "dim", rule="ACT-4")]
        case ev.AtOnceEnded(_, lost) if lost:
            text = tr("{lost} ENE paid for what could not be done is lost", lost=lost)
            return [Line(text, "harm", rule="ACT-4", origin="ours")]
        case ev.Refereed("place", unit):
            return [_by_hand(tr("Moves {name}", name=terms.unit_name(unit, table)))]
        case ev.Refereed("real_dice"):
            return [_by_hand(tr("From now on the players roll real dice"))]
        case ev.Refereed("program_dice"):
            return [_by_hand(tr("From now on the program rolls the dice"))]
        case ev.Added(placement):
            name, side = local(placement.name, scenario), terms.side_name(placement.side, scenario)
            return [_by_hand(tr("Adds {name} to {side}", name=name, side=side))]
        case ev.Adjusted():
            return [_adjusted(event, table)]
    return []


def _by_hand(text: str) -> Line:
    return Line(text, rule="TAB-1")


def _objective(event: ev.ObjectiveMoved, table: Table) -> list[Line]:
    name = terms.unit_name(event.unit, table)
    what = local(table.scenario.objective(event.objective).name, table.scenario)
    if event.how == "dropped":
        return [Line(tr("{name} drops: {what}", name=name, what=what), "harm", rule="RND-4")]
    if event.how == "home":
        return [Line(tr("{name} brings home: {what}", name=name, what=what), "good", rule="RND-4")]
    return []  # the action's title says it


def _adjusted(event: ev.Adjusted, table: Table) -> Line:
    was = table[event.unit]
    footing = {True: tr("off balance"), False: tr("steady")}
    changes = [
        f"{label} {before} → {after}".strip()
        for label, before, after in (
            (tr("wounds"), was.wounds + was.track.wounds, event.wounds + event.track.wounds),
            ("ENE", was.energy, event.energy),
            ("FOR", was.fortune, event.fortune),
            ("", terms.status_name(was.status), terms.status_name(event.status)),
            ("", footing[was.unbalanced], footing[event.unbalanced]),
        )
        if before != after
    ]
    what = ", ".join(changes) or tr("no change")
    return _by_hand(f"{terms.unit_name(was.id, table)}: {what}")
