"""A scenario's story, the referee's hand, and actions made with others or at once."""

from typing import Literal

from wartime_sim.model.events.base import BaseEvent
from wartime_sim.model.injuries import Track
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Level
from wartime_sim.model.scenario import Placement
from wartime_sim.model.table import Status, Whereabouts


class CalledUp(BaseEvent, frozen=True):
    """These leave the reserve, and are then deployed."""

    energy: dict[str, int]
    phases: dict[str, int]


class Trodden(BaseEvent, frozen=True):
    """A side has entered the zone, or used the marker, that a trigger watches."""

    trigger: str
    side: str


class TriggerFired(BaseEvent, frozen=True):
    trigger: str


class ObjectiveMoved(BaseEvent, frozen=True):
    objective: str
    unit: str
    how: Literal["taken", "put_down", "dropped", "home"]
    now: Whereabouts


class Helping(BaseEvent, frozen=True):
    """ACT-3: each pays so much ENE."""

    helpers: tuple[str, ...]
    energy: int


class AtOnceBegan(BaseEvent, frozen=True):
    """ACT-4: it pays for them all."""

    unit: str
    actions: int
    energy: int


class AtOnceEnded(BaseEvent, frozen=True):
    unit: str
    lost: int  # ENE paid for what could not be done


class Refereed(BaseEvent, frozen=True):
    """The events that follow are by the referee's hand."""

    what: Literal["place", "add", "set", "roll", "real_dice", "program_dice"]
    unit: str = ""  # a miniature or a formation


class Placed(BaseEvent, frozen=True):
    unit: str
    at: Point
    facing: float
    level: Level = 1


class Added(BaseEvent, frozen=True):
    placement: Placement
    energy: int
    phase: int


class Adjusted(BaseEvent, frozen=True):
    unit: str
    status: Status
    wounds: int
    energy: int
    fortune: int
    unbalanced: bool
    track: Track


Story = (
    CalledUp | Trodden | TriggerFired | ObjectiveMoved | Helping | AtOnceBegan | AtOnceEnded
    | Refereed | Placed | Added | Adjusted
)  # fmt: skip
