"""What a lesson is made of: a table, set dice, and steps that each ask for one thing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from wartime_sim.engine.preview import Preview
from wartime_sim.engine.turn import State
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.bundled import ASSETS
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Attribute, Weapon
from wartime_sim.model.scenario import Scenario
from wartime_sim.play.loading import load_scenario
from wartime_sim.rules.traits import attribute
from wartime_sim.ui.battle.odds_blocks import percent


class Facts:
    """The battle as a step begins. Every figure that the coach gives is read from here."""

    def __init__(self, state: State, steps: Sequence[ev.Step]) -> None:
        """`steps` are those since the previous step of the lesson began."""
        self._state, self.table = state, state.table
        events = [event for step in steps for event in step.events]
        self.rolls = [each for each in events if isinstance(each, ev.Checked)]
        self.spent = sum(each.energy for each in events if isinstance(each, ev.EnergySpent))
        self.wounds = sum(each.wounds for each in events if isinstance(each, ev.Wounded))
        self.scored = sum(each.points for each in events if isinstance(each, ev.Scored))

    def energy(self, unit: str) -> int:
        return min(each.energy for each in self.table.standing(unit))

    def fallen(self, unit: str) -> int:
        return sum(each.casualty for each in self.table.members(unit))

    def value(self, unit: str, name: Attribute) -> int:
        return attribute(self.table, self.table.members(unit)[0], name)

    def weapon(self, unit: str) -> Weapon:
        return self.table.members(unit)[0].weapons[0]

    def cover(self, terrain: str) -> int:
        return next(each.cover for each in self.table.terrain if each.id == terrain)

    def to_wound(self, unit: str, target: str) -> str:
        odds = Preview(self._state, orders.Attack(unit, target)).odds
        assert odds is not None
        return percent(odds.to_wound)


@dataclass(frozen=True)
class Give:
    """An order: unless it is named, the one that a plain click `on` that place gives."""

    on: str | Point | None = None  # a unit, or the middle of a ring
    order: orders.Order | None = None
    button: str = ""
    radius_cm: float = 2.2  # of the ring


@dataclass(frozen=True)
class PointAt:
    on: str


@dataclass(frozen=True)
class Zoom:
    closer: bool  # or else back to the whole table

    @property
    def button(self) -> str:
        return "tool:plus" if self.closer else "tool:fit"


Task = Give | PointAt | Zoom


@dataclass(frozen=True)
class Step:
    text: Callable[[Facts], str]
    ask: str = ""
    task: Task | None = None  # the last step has none
    rule: str = ""
    shows: str = ""  # the id of a control that the text speaks of


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    dice: tuple[int, ...]  # after those for initiative
    steps: tuple[Step, ...]
    foe: orders.Move | None = None  # the one thing that the enemy does

    @property
    def scenario(self) -> Scenario:
        return _table(self.id)


@cache
def _table(lesson: str) -> Scenario:
    return load_scenario(ASSETS / "tutorial" / f"{lesson}.toml")
