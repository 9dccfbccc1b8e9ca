"""How detailed wounds change the table."""

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model.table import Table


def apply(table: Table, event: ev.Wounds) -> Table:
    if isinstance(event, ev.ShockDue | ev.AftermathBegan | ev.BlewUp):
        return table
    patient = table[event.unit]
    if isinstance(event, ev.HarmSettled):
        lasting = event.lasting or patient.track.lasting_harm
        return table.changing(event.unit, track=replace(patient.track, lasting_harm=lasting))
    if event.status != "active":
        table = hand_on_will(table, patient.id)
    unshaken = patient.active and event.status == "active" and not isinstance(event, ev.Shocked)
    by = event.by if isinstance(event, ev.Injured) else None
    return table.changing(
        event.unit,
        track=event.track,
        status=event.status,
        wounded_by=by or patient.wounded_by,
        energy=patient.energy if unshaken else 0,
        prepaid=patient.prepaid if unshaken else 0,
        phase=patient.phase if patient.active else 0,
    )


def hand_on_will(table: Table, fallen: str) -> Table:
    """A will check does not wait for it to wake, but its group still owes it."""
    if all(debtor != fallen for debtor, _ in table.will_owed):
        return table
    heirs = [each.id for each in table.standing(table.unit_of(fallen)) if each.id != fallen][:1]
    owed = [
        (unit, cause)
        for debtor, cause in table.will_owed
        for unit in (heirs if debtor == fallen else [debtor])
    ]
    return replace(table, will_owed=tuple(owed))
