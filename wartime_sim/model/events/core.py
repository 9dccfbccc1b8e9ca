"""Rounds, actions, checks and blows, of lone miniatures and of groups."""

from typing import Literal

from msgspec import Struct

from wartime_sim.model.checks import Check
from wartime_sim.model.events.base import BaseEvent
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.table import EndReason, Group, ScoreReason, Status, Way, WillCause

ActionName = Literal[
    "move", "sneak", "shoot", "fight", "charge", "follow_up", "leave_melee", "climb", "heal",
    "repair", "potion", "loot", "open_door", "close_door", "force_door", "marker", "exit",
    "volley", "melee", "coordinate", "march", "pivot", "form_up", "name_front", "drive",
    "embark", "disembark", "change_level", "cast", "pick_up", "put_down", "resuscitate",
]  # fmt: skip
DicePurpose = Literal[
    "initiative", "scatter", "direction", "stray", "malus", "shock", "location", "explosive",
    "harm", "free",
]  # fmt: skip
RegroupCause = Literal[
    "deployed", "joined", "split", "broke_up", "last_survivor", "formed", "closed_ranks",
    "new_front", "dissolved",
]  # fmt: skip
# In the order that they come. A volley has no "cancel".
TrayStage = Literal["roll", "drop", "fumbles", "criticals", "cancel", "hits", "ripostes", "wounds"]
AutomaticCause = Literal["fumble", "riposte", "fall"]


class Deployed(BaseEvent, frozen=True):
    unit: str
    at: Point
    facing: float


class RoundBegan(BaseEvent, frozen=True):
    round: int
    energy: dict[str, int]
    phases: dict[str, int]


class DiceRolled(BaseEvent, frozen=True):
    """Dice that are no check. `by` is a side for initiative, and otherwise a miniature."""

    purpose: DicePurpose
    by: str
    faces: tuple[int, ...]
    sides: int = 10


class InitiativeSet(BaseEvent, frozen=True):
    order: tuple[str, ...]


class ActivationBegan(BaseEvent, frozen=True):
    """`unit` may be a group."""

    unit: str


class ActivationEnded(BaseEvent, frozen=True):
    """`unit` may be a group."""

    unit: str


class ActionBegan(BaseEvent, frozen=True):
    """`unit` and `target` may be groups."""

    unit: str
    action: ActionName
    target: str | None = None
    using: str = ""  # the name of the gear, terrain or marker
    at: Point | None = None
    reaction: bool = False


class ReactionDeclined(BaseEvent, frozen=True):
    side: str


class EnergySpent(BaseEvent, frozen=True):
    """`unit` may be a group, whose every active member pays."""

    unit: str
    energy: int


class EnergyLost(BaseEvent, frozen=True):
    unit: str
    energy: int
    rule: str


class Moved(BaseEvent, frozen=True):
    unit: str
    path: Outline  # from where it stood
    facing: float


class MoveStopped(BaseEvent, frozen=True):
    """The rest of a move was given up, or could no longer be made. `unit` may be a group."""

    unit: str
    rule: str


class Turned(BaseEvent, frozen=True):
    unit: str
    facing: float


class Checked(BaseEvent, frozen=True):
    check: Check
    face: int
    target: int
    chance: float
    passed: bool
    reroll: bool = False


class FortuneSpent(BaseEvent, frozen=True):
    unit: str


class OpposedSettled(BaseEvent, frozen=True):
    winner: str | None


class ShotStrayed(BaseEvent, frozen=True):
    """COM-7: a shot into a melee strikes this miniature instead."""

    unit: str


class Exploded(BaseEvent, frozen=True):
    at: Point
    radius_cm: float
    wholly: tuple[str, ...]
    partly: tuple[str, ...]


class HitAutomatically(BaseEvent, frozen=True):
    unit: str
    cause: AutomaticCause
    damage: int


class Wounded(BaseEvent, frozen=True):
    unit: str
    wounds: int
    status: Status
    energy_lost: int
    by: str | None = None  # an enemy side
    mortal: bool = False


class Healed(BaseEvent, frozen=True):
    unit: str
    wounds: int
    mortal_wounds: int  # how many of those
    status: Status


class QualityChanged(BaseEvent, frozen=True):
    unit: str
    slot: int  # in the unit's gear
    quality: int


class GearUsedUp(BaseEvent, frozen=True):
    unit: str
    slot: int


class GearTaken(BaseEvent, frozen=True):
    unit: str
    source: str
    slot: int  # in the source's gear


class DoorWorked(BaseEvent, frozen=True):
    """It is now open or closed, and no longer locked or barred."""

    door: str
    open: bool


class MarkerUsed(BaseEvent, frozen=True):
    unit: str
    marker: str


class Unbalanced(BaseEvent, frozen=True):
    unit: str


class Revealed(BaseEvent, frozen=True):
    unit: str


class FreeStepEarned(BaseEvent, frozen=True):
    unit: str


class WillCheckOwed(BaseEvent, frozen=True):
    unit: str
    cause: WillCause


class WillCheckBegan(BaseEvent, frozen=True):
    unit: str
    cause: WillCause


class MoodChanged(BaseEvent, frozen=True):
    unit: str
    value: int


class Maddened(BaseEvent, frozen=True):
    unit: str
    vol: int  # what is left of it, before traits
    malus: str | None


class Charged(BaseEvent, frozen=True):
    """`unit` may be a formation. It is setting off on a run of this length."""

    unit: str
    run_cm: float


class WayChosen(BaseEvent, frozen=True):
    squad: str
    way: Way


class Waited(BaseEvent, frozen=True):
    """SQD-4: it lets the others get so many points ahead, and loses what it has of them."""

    unit: str
    points: int
    energy: int


class Regrouped(BaseEvent, frozen=True):
    """The groups in `gone` end, and then those in `groups` begin or change."""

    cause: RegroupCause
    about: str  # the unit, as it was before
    groups: tuple[Group, ...] = ()
    gone: tuple[str, ...] = ()
    acting: str | None = None  # the new id of the unit in its activation
    queued: tuple[str, ...] = ()


class Recalled(BaseEvent, frozen=True):
    """SQD-9: it will act again this round, with the squad that it has joined."""

    unit: str
    phase: int


class Marched(BaseEvent, frozen=True):
    """Members of a formation move at once: as a block, or into their places."""

    formation: str
    path: Outline  # of its centre; one point if it stays put
    facing: float
    poses: dict[str, tuple[float, float, float]]  # x, y and facing


class DiceDivided(BaseEvent, frozen=True):
    formation: str
    dice: tuple[tuple[str, int], ...]  # each enemy unit's share


class TrayDie(Struct, frozen=True, array_like=True):
    attack: int  # the place, in the "roll" stage, of this attack die or of the one that it answers
    unit: str
    face: int
    passed: bool


class TrayShown(BaseEvent, frozen=True):
    """One stage of a volley or a melee, with dice that earlier `Checked` events rolled.

    "roll", "drop" and "cancel" hold attack dice; "wounds" none; the others defence dice.
    """

    stage: TrayStage
    dice: tuple[TrayDie, ...] = ()


class Softened(BaseEvent, frozen=True):
    """SQD-7: what the supporters take from its DEF, for the finisher's attack."""

    unit: str
    points: int


class LeftTable(BaseEvent, frozen=True):
    unit: str
    cause: Literal["exit", "conceded", "no_room", "flown"]


class Conceded(BaseEvent, frozen=True):
    side: str


class Scored(BaseEvent, frozen=True):
    side: str
    points: int
    reason: ScoreReason
    about: str  # the id of the miniature, zone or marker


class BattleEnded(BaseEvent, frozen=True):
    winner: str | None
    reason: EndReason


Core = (
    Deployed | RoundBegan | DiceRolled | InitiativeSet | ActivationBegan | ActivationEnded
    | ActionBegan | ReactionDeclined | EnergySpent | EnergyLost | Moved | MoveStopped | Turned
    | Checked | FortuneSpent | OpposedSettled | ShotStrayed | Exploded | HitAutomatically
    | Wounded | Healed | QualityChanged | GearUsedUp | GearTaken | DoorWorked | MarkerUsed
    | Unbalanced | Revealed | FreeStepEarned | WillCheckOwed | WillCheckBegan | MoodChanged
    | Maddened | LeftTable | Conceded | Scored | BattleEnded | Charged | WayChosen | Waited
    | Regrouped | Recalled | Marched | DiceDivided | TrayShown | Softened
)  # fmt: skip
