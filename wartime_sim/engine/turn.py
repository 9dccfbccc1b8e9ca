"""The work of one order: the table as it changes, and the frames still to run."""

import random
from collections.abc import Iterable
from typing import ClassVar, Literal, TypeVar

from msgspec import Struct

from wartime_sim.engine.dice import Dice
from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check
from wartime_sim.model.fold import apply
from wartime_sim.model.orders import Order
from wartime_sim.model.table import Table

Kind = Literal["deploy", "activate", "act", "react", "continue", "fortune", "divide", "roll"]
T = TypeVar("T")


class Task(Struct, frozen=True):
    """Paused work that runs by itself once it is on top of the stack."""

    def run(self, turn: "Turn") -> None:
        raise NotImplementedError


class Question(Struct, frozen=True):
    """Paused work that waits for one side's order."""

    kind: ClassVar[Kind]
    side: str

    def options(self, table: Table) -> Iterable[Order]:
        raise NotImplementedError

    def shuffled(self, table: Table, draw: random.Random) -> Iterable[Order]:
        options = list(self.options(table))
        draw.shuffle(options)
        return options

    def answer(self, turn: "Turn", order: Order) -> None:
        raise NotImplementedError


Frame = Task | Question


class State(Struct, frozen=True):
    table: Table
    stack: tuple[Frame, ...] = ()  # empty between actions


class Throw(Struct, frozen=True):
    """A batch of dice, and what it is for."""

    count: int
    sides: int = 10
    checks: tuple[Check, ...] = ()  # a die each, or else:
    purpose: ev.DicePurpose | None = None
    by: str = ""  # a side for initiative, and otherwise a miniature


class Turn:
    """Scratch space. It is thrown away if the order is refused, so nothing is half done."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.table = state.table
        self.stack = list(state.stack)
        self.events: list[ev.Event] = []
        self.dice = dice
        self.throw: Throw | None = None  # the latest asked for

    @property
    def state(self) -> State:
        return State(self.table, tuple(self.stack))

    def emit(self, *events: ev.Event) -> None:
        for event in events:
            self.table = apply(self.table, event)
            self.events.append(event)

    def then(self, *frames: Frame) -> None:
        """Run these in order, ahead of whatever was already waiting."""
        self.stack.extend(reversed(frames))

    def faces(self, throw: Throw) -> tuple[int, ...]:
        """The next dice. The event that shows them is what uses them up."""
        self.throw = throw
        return self.dice.roll(self.table.dice_rolled, throw.count, throw.sides)

    def roll(self, purpose: ev.DicePurpose, by: str, count: int = 1, sides: int = 10) -> int:
        faces = self.faces(Throw(count, sides, purpose=purpose, by=by))
        self.emit(ev.DiceRolled(purpose, by, faces, sides))
        return sum(faces)

    def draw(self, purpose: ev.DicePurpose, by: str, among: tuple[T, ...]) -> T:
        return among[self.roll(purpose, by, sides=len(among)) - 1 if len(among) > 1 else 0]
