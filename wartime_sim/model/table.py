"""The state of a battle. It is immutable: `fold.apply` makes the next one from an event."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from wartime_sim.model.effects import Enchantment
from wartime_sim.model.figures import Figure, lay_out
from wartime_sim.model.grid import on_squares
from wartime_sim.model.injuries import Track
from wartime_sim.model.measures import Point, centroid, snap, snap_angle
from wartime_sim.model.profiles import Attribute, Item, Level, Profile, Protection, Weapon
from wartime_sim.model.scenario import Grouping, Placement, Scenario
from wartime_sim.model.terrain import Terrain

# "removed" is COM-3's removal; "left" is off the table unharmed. A transport that is out of action
# is "unconscious", and one that is destroyed "dead".
Status = Literal["reserve", "undeployed", "active", "unconscious", "dead", "removed", "left"]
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
ScoreReason = Literal["casualty", "leader", "zone", "exit", "marker", "objective", "trigger"]
EndReason = Literal["rounds", "last_standing", "condition", "conceded", "agreed"]


class Gear(Struct, frozen=True):
    """One carried thing and the state that it is in."""

    kit: Weapon | Protection | Item
    quality: int = 1  # of an item, its charges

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
    paint: str | None = None  # its own colour, as #rrggbb
    picture: bytes | None = None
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
    level: Level = 1
    aboard: str | None = None  # a rider shares its transport's place and level
    driver: str | None = None  # of a transport: whoever drove it last
    driven: int = 0  # a transport's steps this round
    done: tuple[str, ...] = ()  # its actions since its latest activation began
    enchantments: tuple[Enchantment, ...] = ()
    track: Track = field(default_factory=Track)
    at_once: int = 0  # ACT-4: how many actions it is in the middle of
    prepaid: int = 0  # and the ENE that they have yet to use

    @property
    def transport(self) -> bool:
        return self.profile.transport

    @property
    def in_the_way(self) -> bool:
        """It is a body on the table: standing, and not riding."""
        return self.status == "active" and self.aboard is None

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


class Whereabouts(Struct, frozen=True, omit_defaults=True):
    """Of an objective."""

    at: Point | None = None  # where it lies
    carrier: str | None = None  # with neither, it has been brought home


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
    objectives: dict[str, Whereabouts] = field(default_factory=dict)
    trodden: tuple[tuple[str, str], ...] = ()  # a trigger's zone or marker, and who set it off
    fired: tuple[str, ...] = ()  # triggers
    conjured: tuple[tuple[str, int], ...] = ()  # terrain that a spell raised, and its last round
    real_dice: bool = False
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

    def with_miniatures(self, changed: Iterable[Miniature]) -> "Table":
        return replace(self, miniatures=self.miniatures | {each.id: each for each in changed})

    def changing(self, miniature_id: str, **changes: Any) -> "Table":
        return self.with_miniature(replace(self[miniature_id], **changes))

    def riders(self, transport_id: str) -> list[Miniature]:
        """The fallen too."""
        return [each for each in self if each.aboard == transport_id]


def set_out(scenario: Scenario) -> Table:
    """The table before any event."""
    miniatures = {each.id: new_miniature(scenario, each) for each in scenario.miniatures}
    for rider in tuple(miniatures.values()):
        if rider.aboard:
            miniatures[rider.id] = seated(rider, miniatures[rider.aboard])
    groups = {each.id: _group(each, miniatures) for each in scenario.groups}
    for group in groups.values():
        miniatures |= {each: replace(miniatures[each], group=group.id) for each in group.members}
    return Table(
        scenario=scenario,
        terrain=scenario.terrain,
        miniatures=miniatures,
        groups=groups,
        objectives={
            each.id: Whereabouts(each.at and snap(each.at), each.carrier)
            for each in scenario.objectives
        },
        real_dice=scenario.rules.real_dice,
    )


def seated(rider: Miniature, transport: Miniature) -> Miniature:
    """A rider that starts aboard comes on when and where its transport does."""
    return replace(
        rider,
        status=transport.status,
        at=transport.at,
        facing=transport.facing,
        level=transport.level,
        energy=0 if transport.status == "reserve" else rider.energy,
    )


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


def new_miniature(
    scenario: Scenario, placement: Placement, profile: Profile | None = None
) -> Miniature:
    profile = profile or scenario.profiles[placement.profile]
    at, rules = placement.at or (0, 0), scenario.rules
    waits = placement.reserve or placement.arrives is not None
    worn: list[Weapon | Protection] = [scenario.weapons[each] for each in profile.weapons]
    worn += [scenario.protections[each] for each in profile.protections]
    return Miniature(
        id=placement.id,
        name=placement.name,
        side=placement.side,
        team=scenario.side(placement.side).team,
        profile=profile,
        leader=placement.leader,
        paint=placement.colour or profile.colour,
        picture=scenario.pictures.get(placement.picture or profile.picture or ""),
        status="reserve" if waits else "undeployed" if placement.at is None else "active",
        at=on_squares(at, profile.base_cm, rules.klik_cm) if rules.grid else snap(at),
        facing=snap_angle(placement.facing),
        gear=(
            *(Gear(kit, kit.quality) for kit in worn),
            *(Gear(scenario.items[each], scenario.items[each].charges) for each in profile.items),
        ),
        level=placement.level or (1 if 1 in profile.levels else profile.levels[0]),
        aboard=placement.aboard,
        energy=0 if waits or profile.transport else profile.energy,
        fortune=profile.fortune,
    )
