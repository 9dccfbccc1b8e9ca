"""What a side can answer to a decision. Positions are in cm and angles in degrees."""

from typing import Literal

from msgspec import Struct

from wartime_sim.model.figures import Figure
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Level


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
    """Shoot or fight, as the weapon decides. An area weapon may aim `at` a point instead.

    `unit` and `target` may each be a miniature, a squad or a formation.
    """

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


class Drive(_Order, frozen=True):
    """`unit` is a rider, or a flyer at level 3. Each leg is so many cm, then a clockwise turn."""

    unit: str
    legs: tuple[tuple[float, float], ...]


class Embark(_Order, frozen=True):
    unit: str
    transport: str


class Disembark(_Order, frozen=True):
    unit: str
    towards: Point | None = None  # None: at the rear


class ChangeLevel(_Order, frozen=True):
    """A rider takes its transport along."""

    unit: str
    level: Level


class Cast(_Order, frozen=True):
    """The spell says which of `target`, `at` and `door` it needs."""

    unit: str
    spell: str
    target: str | None = None
    at: Point | None = None
    door: str | None = None
    item: str | None = None  # that holds the spell (MAG-5)


class PickUp(_Order, frozen=True):
    """From the ground, or from a friend in contact."""

    unit: str
    objective: str


class PutDown(_Order, frozen=True):
    unit: str
    objective: str


Helpable = Heal | Repair | ForceDoor | UseMarker | Climb | Cast


class Helped(_Order, frozen=True):
    """A team action (ACT-3)."""

    unit: str
    deed: Helpable
    helpers: tuple[str, ...]


# What one miniature does by itself.
Single = (
    Move | Attack | LeaveMelee | Climb | Heal | Repair | UsePotion | Loot | WorkDoor | ForceDoor
    | UseMarker | Drive | Embark | Disembark | ChangeLevel | Cast | PickUp | PutDown
)  # fmt: skip


class AtOnce(_Order, frozen=True):
    """Several actions as one order, carried out in this sequence (ACT-4)."""

    unit: str
    orders: tuple[Single, ...]


class Together(_Order, frozen=True):
    """One order for several members of a squad: all moves, all attacks or all charges (SQD-4)."""

    unit: str
    orders: tuple[Move | Attack | Charge, ...]


class Coordinate(_Order, frozen=True):
    """A squad's coordinated attack on one miniature (SQD-7)."""

    unit: str
    target: str
    finisher: str
    supporters: tuple[str, ...]
    weapon: str | None = None  # the finisher's


class ActByCharacter(_Order, frozen=True):
    """Stop acting by ENE. Whoever has spent less than the others first waits for them (SQD-4)."""

    unit: str


class Join(_Order, frozen=True):
    """Join a squad, or make one with a lone miniature, and end the activation (SQD-9)."""

    unit: str
    squad: str


class Split(_Order, frozen=True):
    """These members act now as a unit of their own, and then the rest (SQD-10)."""

    unit: str
    members: tuple[str, ...]


class FormUp(_Order, frozen=True):
    """A squad becomes a formation, or a formation closes ranks or changes figure (FRM-1)."""

    unit: str
    figure: Figure = "rectangle"
    width: int | None = None  # of a rectangle; None: a little wider than deep
    facing: float | None = None  # None: as it faces now


class March(_Order, frozen=True):
    """A formation's move: each leg is so many cm straight ahead, then a clockwise turn (FRM-7)."""

    unit: str
    legs: tuple[tuple[float, float], ...]


class Pivot(_Order, frozen=True):
    """`unit` is a formation, or a rider who turns its transport."""

    unit: str
    facing: float


class NameFront(_Order, frozen=True):
    """An engaged formation makes another side its front, so many quarter turns clockwise."""

    unit: str
    quarters: int


class Dissolve(_Order, frozen=True):
    """A formation of fewer than four becomes a squad (FRM-3)."""

    unit: str


class Divide(_Order, frozen=True):
    """How many of a formation's dice go against each enemy on its front (FRM-15)."""

    dice: tuple[tuple[str, int], ...]


class EndActivation(_Order, frozen=True):
    pass


class Decline(_Order, frozen=True):
    """Make no reaction, spend no FOR, or give up the rest of a paused move."""


class GoOn(_Order, frozen=True):
    """Carry on with a move that a reaction paused."""


class SpendFortune(_Order, frozen=True):
    dice: tuple[int, ...] = ()  # places among the failed rolls; none: as many as FOR pays for


class Rolled(_Order, frozen=True):
    """What the players' real dice showed."""

    faces: tuple[int, ...] = ()  # none: let the program roll these


class RefereePlace(_Order, frozen=True):
    """Set a miniature, or a whole formation, down anywhere that it fits."""

    unit: str
    at: Point
    facing: float | None = None
    level: Level | None = None


class RefereeAdd(_Order, frozen=True):
    profile: str
    side: str
    at: Point
    facing: float = 0


class RefereeSet(_Order, frozen=True):
    """What is None stays, except that new wounds bring the status that goes with them."""

    unit: str
    wounds: int | None = None
    energy: int | None = None
    fortune: int | None = None
    status: Literal["active", "unconscious", "dead", "left"] | None = None
    unbalanced: bool | None = None


class RefereeRoll(_Order, frozen=True):
    count: int = 1
    sides: int = 10


class RefereeDice(_Order, frozen=True):
    """From now on the players roll real dice, or the program does."""

    real: bool


class Concede(_Order, frozen=True):
    side: str


class EndBattle(_Order, frozen=True):
    """Stop now, by agreement, and score the table as it stands."""


# What a unit can do with its ENE.
Action = (
    Single | Charge | FollowUp | Exit | Helped | AtOnce | Together | Coordinate | FormUp | March
    | Pivot | NameFront
)  # fmt: skip
# By agreement, between actions.
Refereeing = RefereePlace | RefereeAdd | RefereeSet | RefereeRoll | RefereeDice
# Free, and never reacted to.
Regrouping = ActByCharacter | Join | Split | Dissolve
Order = (
    Action | Deploy | Activate | Face | EndActivation | Decline | GoOn | SpendFortune | Concede
    | EndBattle | Regrouping | Divide | Rolled | Refereeing
)  # fmt: skip
