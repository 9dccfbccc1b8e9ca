"""What the battle log panel says of transports and levels."""

from wartime_sim.model import events as ev
from wartime_sim.model.table import Table
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.text.lines import Line


def lines(event: ev.Travel, table: Table) -> list[Line]:
    """`table` is the one before the event."""
    if isinstance(event, ev.Embarked | ev.Driven):  # the action's title says it
        return []
    name = terms.unit_name(event.unit, table)
    match event:
        case ev.Disembarked(unit, wrecked=True) if table[unit].has_base:
            return [Line(tr("{name} is set down beside the wreck", name=name), rule="MOV-10")]
        case ev.LevelChanged(level=level, fell_to=None):
            where = terms.level_name(level)
            text = tr("{name} is now at level {n}", name=name, n=level)
            return [Line(text, detail=where, rule="MOV-4")]
        case ev.LevelChanged():
            return [Line(tr("{name} drops to the ground", name=name), "harm", rule="MOV-4")]
        case ev.Drifted():
            text = tr("{name} cannot hover, and flies on", name=name)
            return [Line(text, "dim", rule="MOV-5")]
    return []
