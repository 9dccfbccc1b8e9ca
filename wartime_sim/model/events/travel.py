"""Transports and levels. A transport's own moves are `Moved` and `Turned`."""

from wartime_sim.model.events.base import BaseEvent
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Level


class Embarked(BaseEvent, frozen=True):
    unit: str
    transport: str


class Disembarked(BaseEvent, frozen=True):
    unit: str
    at: Point
    level: Level = 1
    wrecked: bool = False  # it is set down because the transport is out of action


class Driven(BaseEvent, frozen=True):
    transport: str
    driver: str
    steps: int


class LevelChanged(BaseEvent, frozen=True):
    unit: str
    level: Level
    fell_to: Point | None = None  # it is down, and drops to the ground there


class Drifted(BaseEvent, frozen=True):
    """MOV-5: the move just made was a compulsory step."""

    unit: str


Travel = Embarked | Disembarked | Driven | LevelChanged | Drifted
