"""The state of a battle. It is immutable: `fold.apply` makes the next one from an event."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from wartime_sim.model.figures import Figure, lay_out
from wartime_sim.model.measures import Point, centroid, snap, snap_angle
from wartime_sim.model.profiles import Attribute, Item, Profile, Protection, Weapon
from wartime_sim.model.scenario import Grouping, Placement, Scenario
from wartime_sim.model.terrain import Terrain

# "removed" is COM-3's removal; "left" is off the table unharmed.
Status = Literal["undeployed", "active", "unconscious", "dead", "removed", "left"]
WillCause = Literal[
    "fortune",
    "outnumbered",
    "horror",
    "friend_removed",
    "action",
    "trait",
    "heavy_losses",
    "last_survivor",
    "in_pieces",
]
# SQD-4. "mixed" is by character, after starting by ENE.
Way = Literal["energy", "character", "mixed"]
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
    group: str | None = None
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
    spent: int = 0  # since its latest activation began, waiting included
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


class Group(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A squad, or with a figure a formation: one pose, and a fixed slot for each who stands."""

    id: str
    name: str
    side: str
    team: str
    members: tuple[str, ...]  # the fallen too
    figure: Figure | None = None
    at: Point = (0.0, 0.0)
    facing: float = 0
    slots: dict[str, Point] = field(default_factory=dict)  # ahead of `at`, and to its right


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
    groups: dict[str, Group] = field(default_factory=dict)
    round: int = 0  # 0 while deploying
    initiative: tuple[str, ...] = ()
    acting: str | None = None  # the unit in its activation
    previous: tuple[str, int] | None = None  # side and phase of the last to deploy or activate
    queued: tuple[str, ...] = ()  # SQD-10: the miniatures split off, who act next
    way: Way = "energy"
    actors: tuple[str, ...] = ()  # who has acted in this activation's way, the latest last
    charges: tuple[tuple[str, float], ...] = ()  # who has charged in it, and from how far
    free_steps: tuple[str, ...] = ()  # COM-5: who has just downed an enemy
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

    def unit(self, unit_id: str) -> Miniature | Group:
        """Groups and miniatures share one set of ids."""
        return self.groups.get(unit_id) or self.miniatures[unit_id]

    def knows(self, unit_id: str) -> bool:
        return unit_id in self.groups or unit_id in self.miniatures

    def unit_of(self, any_id: str) -> str:
        """The group that a miniature acts in, or else the id itself."""
        return (any_id in self.miniatures and self[any_id].group) or any_id

    def members(self, unit_id: str) -> list[Miniature]:
        """A group's, the fallen too, or the one miniature."""
        group = self.groups.get(unit_id)
        return [self[each] for each in (group.members if group else (unit_id,))]

    def standing(self, unit_id: str) -> list[Miniature]:
        return [each for each in self.members(unit_id) if each.active]

    def formation(self, any_id: str) -> Group | None:
        """The formation with that id, or that the miniature is in."""
        group = self.groups.get(self.unit_of(any_id))
        return group if group and group.figure else None

    def squad(self, any_id: str) -> Group | None:
        group = self.groups.get(self.unit_of(any_id))
        return group if group and not group.figure else None

    def centre(self, unit_id: str) -> Point:
        return centroid([each.at for each in self.standing(unit_id) or self.members(unit_id)])

    def piece(self, terrain_id: str) -> Terrain:
        return next(piece for piece in self.terrain if piece.id == terrain_id)

    def with_miniature(self, miniature: Miniature) -> "Table":
        return replace(self, miniatures={**self.miniatures, miniature.id: miniature})


def set_out(scenario: Scenario) -> Table:
    """The table before any event."""
    miniatures = {each.id: _miniature(scenario, each) for each in scenario.miniatures}
    groups = {each.id: _group(each, miniatures) for each in scenario.groups}
    for group in groups.values():
        miniatures |= {each: replace(miniatures[each], group=group.id) for each in group.members}
    return Table(scenario=scenario, terrain=scenario.terrain, miniatures=miniatures, groups=groups)


def _group(grouping: Grouping, miniatures: dict[str, Miniature]) -> Group:
    members = [miniatures[each] for each in grouping.members]
    first = members[0]
    group = Group(
        id=grouping.id,
        name=grouping.name,
        side=first.side,
        team=first.team,
        members=grouping.members,
    )
    if grouping.figure is None:
        return group
    slots = lay_out(grouping.figure, len(members), grouping.width, first.profile.base_cm)
    return replace(
        group,
        figure=grouping.figure,
        at=centroid([each.at for each in members]),
        facing=snap_angle(grouping.facing),
        slots=dict(zip(grouping.members, slots, strict=True)),
    )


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
