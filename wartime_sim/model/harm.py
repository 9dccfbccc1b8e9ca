"""Classic and detailed wounds, for whatever only counts them."""

from wartime_sim.model import events as ev

Harm = ev.Wounded | ev.Injured


def as_wounds(event: Harm) -> ev.Wounded:
    """An injury counts its wound points, and not its bruises."""
    if isinstance(event, ev.Wounded):
        return event
    return ev.Wounded(event.unit, event.hurt.wounds, event.status, 0, event.by)
