"""A scenario with every preset and catalogue entry copied in, so that it stands alone."""

from typing import Literal

from msgspec import Struct, field

from wartime_sim.model.effects import Spell
from wartime_sim.model.figures import Figure
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.profiles import (
    Attribute,
    Item,
    Level,
    Profile,
    Protection,
    Trait,
    Weapon,
    WoundModel,
)
from wartime_sim.model.terrain import Terrain

Colour = Literal["blue", "orange", "green", "violet"]
Edge = Literal["left", "right", "top", "bottom"]
Ground = Literal["grass", "dry", "stone", "paved"]


class HouseRules(Struct, frozen=True, kw_only=True):
    klik_cm: float = 3
    charge_distance: Literal["minimum", "maximum"] = "minimum"
    heal_energy: int = 3
    potion_energy: int = 2
    climb_energy: int = 2
    force_energy: int = 3
    leave_melee_energy: int = 2
    silent_move_factor: int = 2
    door_energy: int = 1
    loot_energy: int = 2
    pivot_energy: int = 2
    form_energy: int = 3
    formation_losses: Literal["dead", "casualty"] = "dead"
    volley_ripostes: bool = True
    embark_energy: int = 2
    transport_steps: int = 10
    grid: bool = False
    wounds: WoundModel = "classic"
    round_seconds: int = 10
    real_dice: bool = False


class Side(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    team: str  # its own id when it has no allies
    colour: Colour = "blue"
    deploy: Outline = ()
    exit_edge: Edge | None = None


class Placement(Struct, frozen=True, kw_only=True):
    """A miniature as the scenario sets it out."""

    id: str
    name: str
    side: str
    profile: str
    at: Point | None = None  # None: its player deploys it
    facing: float = 0
    leader: bool = False
    level: Level | None = None  # None: the ground, or else the first that its profile lists
    aboard: str | None = None  # a transport
    reserve: bool = False  # it waits off the table for its round, or for a trigger
    arrives: int | None = None  # that round
    colour: str | None = None  # these two take the place of its profile's
    picture: str | None = None


class Grouping(Struct, frozen=True, kw_only=True):
    """A squad, or with a figure a formation, as the scenario sets it out.

    A formation's members are listed in the order of `figures.lay_out`. If they are placed, they
    stand in those slots.
    """

    id: str
    name: str
    members: tuple[str, ...]
    figure: Figure | None = None
    width: int = 0  # of a rectangle
    facing: float = 0  # of a formation


class Zone(Struct, frozen=True, kw_only=True):
    """Ground that scores for the team that holds it at a round's end."""

    id: str
    name: str
    polygon: Outline
    points: int = 1


class Marker(Struct, frozen=True, kw_only=True):
    """The place of a scenario action (ACT-5)."""

    id: str
    name: str
    at: Point
    energy: int = 2
    check: Literal["simple", "complex", "difficult", "opposed", "force"] = "simple"
    attribute: Attribute = "int"
    requires: dict[Attribute, int] = field(default_factory=dict)
    points: int = 0
    opens: str | None = None  # a door
    sides: tuple[str, ...] = ()  # who may use it; empty for everyone
    will_check: bool = False
    ends_battle: bool = False


class Objective(Struct, frozen=True, kw_only=True):
    """Something to carry. It scores on reaching its goal, or without one for whoever keeps it."""

    id: str
    name: str
    at: Point | None = None
    carrier: str | None = None  # who has it at the start, in place of `at`
    points: int = 1
    sides: tuple[str, ...] = ()  # who may take it; empty for everyone
    goal: str | None = None  # a zone; the carrier's exit edge always serves too
    ends_battle: bool = False  # once it is brought home


class Trigger(Struct, frozen=True, kw_only=True):
    """A turn of the story. It has one cause, and fires once."""

    id: str
    round: int | None = None
    entered: str | None = None  # a zone
    downed: str | None = None  # a miniature, or the whole of a group
    used: str | None = None  # a marker
    by: tuple[str, ...] = ()  # the sides whose entering or using counts; empty for all
    text: str = ""
    points: int = 0
    side: str | None = None  # who scores; None: the side that set it off
    brings: tuple[str, ...] = ()  # miniatures and groups in reserve
    opens: tuple[str, ...] = ()
    closes: tuple[str, ...] = ()
    ends_battle: bool = False
    winner: str | None = None  # a side; None: points decide


class Scoring(Struct, frozen=True, kw_only=True):
    casualty: int = 0
    leader: int = 0
    exit: int = 0
    ends_at_points: int | None = None
    ends_on_leader: bool = False


class Scenario(Struct, frozen=True, kw_only=True):
    name: str
    size_cm: Point
    sides: tuple[Side, ...]
    briefing: str = ""
    rounds: int = 6
    ground: Ground = "grass"
    picture: str | None = None  # laid on the ground, under the terrain
    picture_at: Point = (0, 0)  # its top left corner
    picture_size_cm: Point | None = None  # None: the table's
    rules: HouseRules = field(default_factory=HouseRules)
    terrain: tuple[Terrain, ...] = ()
    weapons: dict[str, Weapon] = field(default_factory=dict)
    protections: dict[str, Protection] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    traits: dict[str, Trait] = field(default_factory=dict)
    spells: dict[str, Spell] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)
    miniatures: tuple[Placement, ...] = ()
    groups: tuple[Grouping, ...] = ()
    zones: tuple[Zone, ...] = ()
    markers: tuple[Marker, ...] = ()
    objectives: tuple[Objective, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    scoring: Scoring = field(default_factory=lambda: Scoring(casualty=1))
    maluses: tuple[str, ...] = ()  # traits that madness draws from (PSY-2)
    # Language, then the author's text, then its translation.
    translations: dict[str, dict[str, str]] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)  # the files' contents, by name

    def side(self, side_id: str) -> Side:
        return next(side for side in self.sides if side.id == side_id)

    def team_colour(self, team: str) -> Colour:
        """That of its first side."""
        return next(side.colour for side in self.sides if side.team == team)

    def marker(self, marker_id: str) -> Marker:
        return next(marker for marker in self.markers if marker.id == marker_id)

    def zone(self, zone_id: str) -> Zone:
        return next(zone for zone in self.zones if zone.id == zone_id)

    def objective(self, objective_id: str) -> Objective:
        return next(each for each in self.objectives if each.id == objective_id)

    def trigger(self, trigger_id: str) -> Trigger:
        return next(each for each in self.triggers if each.id == trigger_id)
