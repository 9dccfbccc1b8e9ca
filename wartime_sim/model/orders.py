"""What a side can answer to a decision. Positions are in cm and angles in degrees."""

from msgspec import Struct

from wartime_sim.model.measures import Point


class _Order(Struct, frozen=True, tag_field="order", tag=True, omit_defaults=True):
    """The class and field names are part of the log format."""


class Deploy(_Order, frozen=True):
    unit: str
    at: Point
    facing: float | None = None  # None: towards the middle of the table


class Activate(_Order, frozen=True):
    unit: str


class Move(_Order, frozen=True):
    """Walk through the points of `path`, which leaves out where the unit stands."""

    unit: str
    path: tuple[Point, ...]
    facing: float | None = None  # None: the way that it walked
    silent: bool = False


class Face(_Order, frozen=True):
    unit: str
    facing: float


class Attack(_Order, frozen=True):
    """Shoot or fight, as the weapon decides. An area weapon may aim `at` a point instead."""

    unit: str
    target: str | None = None
    weapon: str | None = None  # None: the first that suits; "bare-hands" is always to hand
    at: Point | None = None


class Charge(_Order, frozen=True):
    unit: str
    target: str
    weapon: str | None = None


class FollowUp(_Order, frozen=True):
    """The free step after downing an enemy in melee (COM-5)."""

    unit: str
    to: Point


class LeaveMelee(_Order, frozen=True):
    unit: str
    towards: Point | None = None  # None: the shortest way clear


class Climb(_Order, frozen=True):
    unit: str
    terrain: str


class Heal(_Order, frozen=True):
    unit: str
    target: str


class Repair(_Order, frozen=True):
    unit: str
    target: str
    gear: str


class UsePotion(_Order, frozen=True):
    unit: str
    target: str
    item: str | None = None


class Loot(_Order, frozen=True):
    unit: str
    target: str
    gear: str


class WorkDoor(_Order, frozen=True):
    """Open a closed door, or close an open one."""

    unit: str
    door: str


class ForceDoor(_Order, frozen=True):
    unit: str
    door: str


class UseMarker(_Order, frozen=True):
    unit: str
    marker: str


class Exit(_Order, frozen=True):
    """Leave the table by the side's exit edge."""

    unit: str


class EndActivation(_Order, frozen=True):
    pass


class Decline(_Order, frozen=True):
    """Make no reaction, spend no FOR, or give up the rest of a paused move."""


class GoOn(_Order, frozen=True):
    """Carry on with a move that a reaction paused."""


class SpendFortune(_Order, frozen=True):
    pass


class Concede(_Order, frozen=True):
    side: str


class EndBattle(_Order, frozen=True):
    """Stop now, by agreement, and score the table as it stands."""


# What a unit can do with its ENE.
Action = (
    Move | Attack | Charge | FollowUp | LeaveMelee | Climb | Heal | Repair | UsePotion | Loot
    | WorkDoor | ForceDoor | UseMarker | Exit
)  # fmt: skip
Order = (
    Action | Deploy | Activate | Face | EndActivation | Decline | GoOn | SpendFortune | Concede
    | EndBattle
)  # fmt: skip
