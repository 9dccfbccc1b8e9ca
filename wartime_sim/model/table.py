"""The state of a battle. It is immutable: `fold.apply` makes the next one from an event."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from wartime_sim.model.measures import Point, snap, snap_angle
from wartime_sim.model.profiles import Attribute, Item, Profile, Protection, Weapon
from wartime_sim.model.scenario import Placement, Scenario
from wartime_sim.model.terrain import Terrain

# "removed" is COM-3's removal; "left" is off the table unharmed.
Status = Literal["undeployed", "active", "unconscious", "dead", "removed", "left"]
WillCause = Literal["fortune", "outnumbered", "horror", "friend_removed", "action", "trait"]
ScoreReason = Literal["casualty", "leader", "zone", "exit", "marker"]
EndReason = Literal["rounds", "last_standing", "condition", "conceded", "agreed"]


class Gear(Struct, frozen=True):
    """One carried thing and the state that it is in."""

    kit: Weapon | Protection | Item
    quality: int = 1

    @property
    def broken(self) -> bool:
        return self.quality <= 0


class Mood(Struct, frozen=True):
    """What a will check left behind (PSY-1). It goes when an activation that it saw begin ends."""

    value: int
    begun: bool = False


class Miniature(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    side: str
    team: str
    profile: Profile
    leader: bool = False
    status: Status = "undeployed"
    at: Point = (0.0, 0.0)
    facing: float = 0
    attributes: dict[Attribute, int] = field(default_factory=dict)  # those that play has changed
    gear: tuple[Gear, ...] = ()
    maluses: tuple[str, ...] = ()
    wounds: int = 0
    mortal_wounds: int = 0  # how many of the wounds
    wounded_by: str | None = None  # the enemy side that did so last
    energy: int = 0
    fortune: int = 0
    phase: int = 0  # fixed at the refill; 0 when it has none this round
    activated: bool = False
    moved_cm: float = 0  # since its latest activation began
    unbalanced: bool = False
    revealed: bool = False
    moods: tuple[Mood, ...] = ()
    will_causes: tuple[WillCause, ...] = ()  # already met this round

    @property
    def radius(self) -> float:
        return self.profile.base_cm / 2

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def casualty(self) -> bool:
        return self.status in ("unconscious", "dead", "removed")

    @property
    def on_table(self) -> bool:
        return self.status in ("active", "unconscious", "dead")

    @property
    def has_base(self) -> bool:
        """BAS-1: the dead are only markers."""
        return self.status in ("active", "unconscious")

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return tuple(gear.kit for gear in self.gear if isinstance(gear.kit, Weapon))


class Points(Struct, frozen=True):
    side: str
    points: int
    reason: ScoreReason
    about: str  # the id of the miniature, zone or marker
    round: int


class Result(Struct, frozen=True):
    winner: str | None  # a team, which for a side without allies is the side's id
    reason: EndReason


class Table(Struct, frozen=True, kw_only=True):
    scenario: Scenario
    terrain: tuple[Terrain, ...]
    miniatures: dict[str, Miniature]
    round: int = 0  # 0 while deploying
    initiative: tuple[str, ...] = ()
    acting: str | None = None  # the unit in its activation
    previous: str | None = None  # the unit that was last deployed or activated
    free_step: bool = False  # COM-5: the acting unit has just downed an enemy
    will_owed: tuple[tuple[str, WillCause], ...] = ()
    used_markers: tuple[str, ...] = ()
    conceded: tuple[str, ...] = ()
    score: tuple[Points, ...] = ()
    dice_rolled: int = 0
    result: Result | None = None

    def __getitem__(self, miniature_id: str) -> Miniature:
        return self.miniatures[miniature_id]

    def __iter__(self) -> Iterator[Miniature]:
        return iter(self.miniatures.values())

    @property
    def klik(self) -> float:
        return self.scenario.rules.klik_cm

    def piece(self, terrain_id: str) -> Terrain:
        return next(piece for piece in self.terrain if piece.id == terrain_id)

    def with_miniature(self, miniature: Miniature) -> "Table":
        return replace(self, miniatures={**self.miniatures, miniature.id: miniature})


def set_out(scenario: Scenario) -> Table:
    """The table before any event."""
    miniatures = {each.id: _miniature(scenario, each) for each in scenario.miniatures}
    return Table(scenario=scenario, terrain=scenario.terrain, miniatures=miniatures)


def _miniature(scenario: Scenario, placement: Placement) -> Miniature:
    profile = scenario.profiles[placement.profile]
    worn: list[Weapon | Protection] = [scenario.weapons[each] for each in profile.weapons]
    worn += [scenario.protections[each] for each in profile.protections]
    return Miniature(
        id=placement.id,
        name=placement.name,
        side=placement.side,
        team=scenario.side(placement.side).team,
        profile=profile,
        leader=placement.leader,
        status="undeployed" if placement.at is None else "active",
        at=snap(placement.at or (0, 0)),
        facing=snap_angle(placement.facing),
        gear=(
            *(Gear(kit, kit.quality) for kit in worn),
            *(Gear(scenario.items[each]) for each in profile.items),
        ),
        energy=profile.energy,
        fortune=profile.fortune,
    )
