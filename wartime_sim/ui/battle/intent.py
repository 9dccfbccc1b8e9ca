"""What a click would do, as the table and the card by the pointer show it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from wartime_sim.engine.forecast import Forecast
from wartime_sim.model.checks import Check
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.orders import Action, Order
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.volleys import Idle
from wartime_sim.text.lines import Tone

Mode = Literal["move", "sneak", "shoot", "fight", "charge", "measure", "cast", "pivot", "alight"]
Note = tuple[str, Tone | Literal["gold"]]


@dataclass
class Intent:
    title: str
    unit: str | None = None  # the miniature or group that would act
    order: Order | None = None
    choices: tuple[Action, ...] = ()  # when the click must ask which
    chooses: str | None = None  # a squad's member, which the click picks out
    refusal: Refused | None = None
    notes: list[Note] = field(default_factory=list)
    about: str | None = None  # the miniature or group pointed at
    aim: Point | None = None  # where an attack is aimed, allowed or not
    energy: int = 0
    checks: tuple[Check, ...] = ()
    path: Outline = ()
    steps: tuple[tuple[Point, int], ...] = ()  # where each ends, and its cost
    beyond: Outline = ()  # the part of the way that cannot be walked
    ghost: Point | None = None
    facing: float | None = None
    mover: str | None = None  # whose ghost it is, if not the unit's
    ghosts: tuple[Miniature, ...] = ()  # others, as they would be pushed or summoned
    pieces: tuple[Terrain, ...] = ()  # terrain that would be raised, or a door that would move
    flies_off: bool = False
    chance: float | None = None  # of a deed
    cure: str = ""  # what a potion would do
    helpers: tuple[str, ...] = ()  # friends who could help with it
    before: Table | None = None  # as the actions queued ahead of it leave things
    watchers: tuple[str, ...] = ()  # enemies who would see the ghost
    risky: bool = False  # a move that may roll dice or draw a reaction
    forecast: Forecast | None = None
    after: Table | None = None  # with the unit's squad or formation where it would end
    paths: tuple[Outline, ...] = ()  # of a squad's members
    idle: tuple[Idle, ...] = ()
    shows_lines: bool = False  # the side view is wanted, though no attack is planned
    dragged: Callable[[Point], "Intent"] | None = None  # what a drag to a point makes of it
