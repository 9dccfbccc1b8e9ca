"""What has happened. Events carry outcomes, so that folding them needs no rules."""

from typing import Literal

from msgspec import Struct

from wartime_sim.model.checks import Check
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.orders import Order
from wartime_sim.model.table import EndReason, Group, ScoreReason, Status, Way, WillCause

# Raised whenever the same orders and dice could give other events.
RULES_VERSION = 1

ActionName = Literal[
    "move", "sneak", "shoot", "fight", "charge", "follow_up", "leave_melee", "climb", "heal",
    "repair", "potion", "loot", "open_door", "close_door", "force_door", "marker", "exit",
    "volley", "melee", "coordinate", "march", "pivot", "form_up", "name_front",
]  # fmt: skip
DicePurpose = Literal["initiative", "scatter", "direction", "stray", "malus"]
RegroupCause = Literal[
    "deployed", "joined", "split", "broke_up", "last_survivor", "formed", "closed_ranks",
    "new_front", "dissolved",
]  # fmt: skip
# In the order that they come. A volley has no "cancel".
TrayStage = Literal["roll", "drop", "fumbles", "criticals", "cancel", "hits", "ripostes", "wounds"]
AutomaticCause = Literal["fumble", "riposte", "fall"]


class _Event(Struct, frozen=True, tag_field="event", tag=True, omit_defaults=True):
    """The class and field names are part of the log format.

    `unit` is a miniature, except where a docstring says that it may be a group.
    """


class Deployed(_Event, frozen=True):
    unit: str
    at: Point
    facing: float


class RoundBegan(_Event, frozen=True):
    round: int
    energy: dict[str, int]
    phases: dict[str, int]


class DiceRolled(_Event, frozen=True):
    """Dice that are no check. `by` is a side for initiative, and otherwise a miniature."""

    purpose: DicePurpose
    by: str
    faces: tuple[int, ...]
    sides: int = 10


class InitiativeSet(_Event, frozen=True):
    order: tuple[str, ...]


class ActivationBegan(_Event, frozen=True):
    """`unit` may be a group."""

    unit: str


class ActivationEnded(_Event, frozen=True):
    """`unit` may be a group."""

    unit: str


class ActionBegan(_Event, frozen=True):
    """`unit` and `target` may be groups."""

    unit: str
    action: ActionName
    target: str | None = None
    using: str = ""  # the name of the gear, terrain or marker
    at: Point | None = None
    reaction: bool = False


class ReactionDeclined(_Event, frozen=True):
    side: str


class EnergySpent(_Event, frozen=True):
    """`unit` may be a group, whose every active member pays."""

    unit: str
    energy: int


class EnergyLost(_Event, frozen=True):
    unit: str
    energy: int
    rule: str


class Moved(_Event, frozen=True):
    unit: str
    path: Outline  # from where it stood
    facing: float


class MoveStopped(_Event, frozen=True):
    """The rest of a move was given up, or could no longer be made. `unit` may be a group."""

    unit: str
    rule: str


class Turned(_Event, frozen=True):
    unit: str
    facing: float


class Checked(_Event, frozen=True):
    check: Check
    face: int
    target: int
    chance: float
    passed: bool
    reroll: bool = False


class FortuneSpent(_Event, frozen=True):
    unit: str


class OpposedSettled(_Event, frozen=True):
    winner: str | None


class ShotStrayed(_Event, frozen=True):
    """COM-7: a shot into a melee strikes this miniature instead."""

    unit: str


class Exploded(_Event, frozen=True):
    at: Point
    radius_cm: float
    wholly: tuple[str, ...]
    partly: tuple[str, ...]


class HitAutomatically(_Event, frozen=True):
    unit: str
    cause: AutomaticCause
    damage: int


class Wounded(_Event, frozen=True):
    unit: str
    wounds: int
    status: Status
    energy_lost: int
    by: str | None = None  # an enemy side
    mortal: bool = False


class Healed(_Event, frozen=True):
    unit: str
    wounds: int
    mortal_wounds: int  # how many of those
    status: Status


class QualityChanged(_Event, frozen=True):
    unit: str
    slot: int  # in the unit's gear
    quality: int


class GearUsedUp(_Event, frozen=True):
    unit: str
    slot: int


class GearTaken(_Event, frozen=True):
    unit: str
    source: str
    slot: int  # in the source's gear


class DoorWorked(_Event, frozen=True):
    """It is now open or closed, and no longer locked or barred."""

    door: str
    open: bool


class MarkerUsed(_Event, frozen=True):
    unit: str
    marker: str


class Unbalanced(_Event, frozen=True):
    unit: str


class Revealed(_Event, frozen=True):
    unit: str


class FreeStepEarned(_Event, frozen=True):
    unit: str


class WillCheckOwed(_Event, frozen=True):
    unit: str
    cause: WillCause


class WillCheckBegan(_Event, frozen=True):
    unit: str
    cause: WillCause


class MoodChanged(_Event, frozen=True):
    unit: str
    value: int


class Maddened(_Event, frozen=True):
    unit: str
    vol: int  # what is left of it, before traits
    malus: str | None


class Charged(_Event, frozen=True):
    """`unit` may be a formation. It is setting off on a run of this length."""

    unit: str
    run_cm: float


class WayChosen(_Event, frozen=True):
    squad: str
    way: Way


class Waited(_Event, frozen=True):
    """SQD-4: it lets the others get so many points ahead, and loses what it has of them."""

    unit: str
    points: int
    energy: int


class Regrouped(_Event, frozen=True):
    """The groups in `gone` end, and then those in `groups` begin or change."""

    cause: RegroupCause
    about: str  # the unit, as it was before
    groups: tuple[Group, ...] = ()
    gone: tuple[str, ...] = ()
    acting: str | None = None  # the new id of the unit in its activation
    queued: tuple[str, ...] = ()


class Recalled(_Event, frozen=True):
    """SQD-9: it will act again this round, with the squad that it has joined."""

    unit: str
    phase: int


class Marched(_Event, frozen=True):
    """Members of a formation move at once: as a block, or into their places."""

    formation: str
    path: Outline  # of its centre; one point if it stays put
    facing: float
    poses: dict[str, tuple[float, float, float]]  # x, y and facing


class DiceDivided(_Event, frozen=True):
    formation: str
    dice: tuple[tuple[str, int], ...]  # each enemy unit's share


class TrayDie(Struct, frozen=True, array_like=True):
    attack: int  # the place, in the "roll" stage, of this attack die or of the one that it answers
    unit: str
    face: int
    passed: bool


class TrayShown(_Event, frozen=True):
    """One stage of a volley or a melee, with dice that earlier `Checked` events rolled.

    "roll", "drop" and "cancel" hold attack dice; "wounds" none; the others defence dice.
    """

    stage: TrayStage
    dice: tuple[TrayDie, ...] = ()


class Softened(_Event, frozen=True):
    """SQD-7: what the supporters take from its DEF, for the finisher's attack."""

    unit: str
    points: int


class LeftTable(_Event, frozen=True):
    unit: str
    cause: Literal["exit", "conceded", "no_room"]


class Conceded(_Event, frozen=True):
    side: str


class Scored(_Event, frozen=True):
    side: str
    points: int
    reason: ScoreReason
    about: str  # the id of the miniature, zone or marker


class BattleEnded(_Event, frozen=True):
    winner: str | None
    reason: EndReason


Event = (
    Deployed | RoundBegan | DiceRolled | InitiativeSet | ActivationBegan | ActivationEnded
    | ActionBegan | ReactionDeclined | EnergySpent | EnergyLost | Moved | MoveStopped | Turned
    | Checked | FortuneSpent | OpposedSettled | ShotStrayed | Exploded | HitAutomatically
    | Wounded | Healed | QualityChanged | GearUsedUp | GearTaken | DoorWorked | MarkerUsed
    | Unbalanced | Revealed | FreeStepEarned | WillCheckOwed | WillCheckBegan | MoodChanged
    | Maddened | LeftTable | Conceded | Scored | BattleEnded | Charged | WayChosen | Waited
    | Regrouped | Recalled | Marched | DiceDivided | TrayShown | Softened
)  # fmt: skip


class Step(Struct, frozen=True):
    """One accepted order with its events. Step 0 has no order: it opens the battle."""

    order: Order | None
    events: tuple[Event, ...]
    settled: bool = True  # False while its action waits for an answer, such as a reaction
