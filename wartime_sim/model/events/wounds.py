"""Detailed wounds and shock."""

from wartime_sim.model.events.base import BaseEvent
from wartime_sim.model.injuries import Track
from wartime_sim.model.table import Status


class Injured(BaseEvent, frozen=True):
    unit: str
    track: Track  # as the blow leaves it
    status: Status
    by: str | None = None  # an enemy side


class Tended(BaseEvent, frozen=True):
    unit: str
    track: Track
    status: Status


Wounds = Injured | Tended
