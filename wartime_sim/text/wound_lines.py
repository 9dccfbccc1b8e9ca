"""What the battle log panel says of detailed wounds and shock."""

from wartime_sim.model import events as ev
from wartime_sim.model.table import Table
from wartime_sim.text.lines import Line


def lines(event: ev.Wounds, table: Table) -> list[Line]:
    """`table` is the one before the event."""
    return []
