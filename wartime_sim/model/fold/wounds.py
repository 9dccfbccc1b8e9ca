"""How detailed wounds change the table."""

from wartime_sim.model import events as ev
from wartime_sim.model.table import Table


def apply(table: Table, event: ev.Wounds) -> Table:
    patient = table[event.unit]
    stays_up = patient.active and event.status == "active"
    by = event.by if isinstance(event, ev.Injured) else None
    return table.changing(
        event.unit,
        track=event.track,
        status=event.status,
        wounded_by=by or patient.wounded_by,
        energy=patient.energy if stays_up else 0,
        phase=patient.phase if patient.active else 0,
    )
