"""Detailed wounds and shock, and a transport's end."""

from typing import Literal

from wartime_sim.model.events.base import BaseEvent
from wartime_sim.model.injuries import Hurt, Shock, ShockCause, Track
from wartime_sim.model.table import Status


class Injured(BaseEvent, frozen=True):
    """A blow got past the defence. If it has wound points, its injury is the track's last."""

    unit: str
    track: Track  # as the blow leaves it
    status: Status
    hurt: Hurt
    by: str | None = None  # an enemy side


class ShockDue(BaseEvent, frozen=True):
    unit: str
    cause: ShockCause


class Shocked(BaseEvent, frozen=True):
    """WND-6. Whatever the result, this round's ENE is lost."""

    unit: str
    track: Track
    status: Status
    dice: tuple[int, int]
    endurance: int
    hard_to_kill: int  # its bonus
    penalty: int
    total: int
    result: Shock  # of this check alone: "none" is a pass


class Tended(BaseEvent, frozen=True):
    unit: str
    track: Track
    status: Status


class Worsened(BaseEvent, frozen=True):
    """WND-7 and WND-8: a turn for the worse that no die decides."""

    unit: str
    track: Track
    status: Status
    cause: Literal["safety", "no_care", "death"]


class HarmSettled(BaseEvent, frozen=True):
    """WND-8: whether so many rounds of arrest leave lasting harm."""

    unit: str
    rounds: int
    lasting: bool


class AftermathBegan(BaseEvent, frozen=True):
    """WND-8: the battle is over, and there are patients."""


class BlewUp(BaseEvent, frozen=True):
    """COM-3. An `Exploded` follows."""

    unit: str
    damage: int


Wounds = Injured | ShockDue | Shocked | Tended | Worsened | HarmSettled | AftermathBegan | BlewUp
