"""TAB-2: asking the players what they rolled.

Any frame may roll, so rather than pausing in one, the order is run again from its start with every
face given so far. It comes out the same up to there, and only the events after that are new.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.engine import manager
from wartime_sim.engine.dice import OutOfDice
from wartime_sim.engine.turn import Question, State, Throw, Turn
from wartime_sim.model.orders import Order, Rolled
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table


class _Attempt(Struct, frozen=True):
    start: State
    order: Order | None  # None opens the battle
    faces: tuple[int, ...] = ()
    told: int = 0  # how many of its events have been given out

    def roll(self, first: int, count: int, sides: int) -> tuple[int, ...]:
        batch = self.faces[first - self.start.table.dice_rolled :][:count]
        if len(batch) < count:
            raise _Unrolled
        return batch


class _Unrolled(OutOfDice):
    pass


def take(turn: Turn, order: Order | None) -> None:
    """As `manager.take`, but with real dice it stops to ask for them."""
    asking = turn.stack[-1] if turn.stack else None
    if isinstance(asking, AskForDice) and isinstance(order, Rolled):
        asking.answer(turn, order)
    elif turn.table.real_dice:
        _attempt(turn, _Attempt(turn.state, order))
    else:
        _take(turn, order)


def _take(turn: Turn, order: Order | None) -> None:
    if order is None:
        manager.run(turn)
    else:
        manager.take(turn, order)


def _attempt(turn: Turn, attempt: _Attempt) -> None:
    again = Turn(attempt.start, attempt)
    try:
        _take(again, attempt.order)
    except _Unrolled:
        assert again.throw is not None
        told = replace(attempt, told=len(again.events))
        again.stack = [AskForDice(_roller(again.table, again.throw), again.throw, told)]
    turn.table, turn.stack = again.table, again.stack
    turn.events += again.events[attempt.told :]


def _roller(table: Table, throw: Throw) -> str:
    by = throw.checks[0].unit if throw.checks else throw.by
    if throw.purpose == "initiative":
        return by
    return table.unit(by).side if table.knows(by) else table.scenario.sides[0].id


class AskForDice(Question, frozen=True):
    kind = "roll"
    throw: Throw
    attempt: _Attempt

    def options(self, table: Table) -> Iterable[Order]:
        return (Rolled(),)

    def answer(self, turn: Turn, order: Order) -> None:
        count, sides = self.throw.count, self.throw.sides
        if not isinstance(order, Rolled):
            raise Refused("TAB-2", "First say what the dice show.")
        faces = order.faces or turn.faces(self.throw)
        if len(faces) != count or not all(1 <= face <= sides for face in faces):
            raise Refused(
                "TAB-2", "Dice to give: {count}, each from 1 to {sides}.", count=count, sides=sides
            )
        _attempt(turn, replace(self.attempt, faces=(*self.attempt.faces, *faces)))
