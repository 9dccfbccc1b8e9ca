"""Rolling checks, with the chance to spend FOR on them (CHK-5)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from wartime_sim.engine.turn import Question, Task, Turn
from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check, Roll
from wartime_sim.model.orders import Decline, Order, SpendFortune
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.rules.checks import may_spend_fortune
from wartime_sim.rules.psychology import owe


class AfterRolls(Task, frozen=True, kw_only=True):
    """Work that is handed its rolls once they stand."""

    rolls: tuple[Roll, ...] = ()


def roll_checks(turn: Turn, checks: Sequence[Check], after: AfterRolls) -> None:
    _offer_fortune(turn, replace(after, rolls=roll_now(turn, *checks)), 0)


def roll_now(turn: Turn, *checks: Check, reroll: bool = False) -> tuple[Roll, ...]:
    rolls = tuple(map(Roll, checks, turn.faces(len(checks))))
    for roll in rolls:
        check = roll.check
        turn.emit(ev.Checked(check, roll.face, check.target, check.chance, roll.passed, reroll))
    return rolls


def _offer_fortune(turn: Turn, after: AfterRolls, first: int) -> None:
    for index, roll in list(enumerate(after.rolls))[first:]:
        roller = turn.table[roll.check.unit]
        if may_spend_fortune(roller, roll):
            turn.then(OfferFortune(roller.side, after, index))
            return
    turn.then(after)


class OfferFortune(Question, frozen=True):
    kind = "fortune"
    after: AfterRolls
    index: int

    @property
    def roll(self) -> Roll:
        return self.after.rolls[self.index]

    def options(self, table: Table) -> Iterable[Order]:
        return (Decline(), SpendFortune())

    def answer(self, turn: Turn, order: Order) -> None:
        rolls, check = list(self.after.rolls), self.roll.check
        if isinstance(order, SpendFortune):
            turn.emit(ev.FortuneSpent(check.unit), *owe(turn.table, check.unit, "fortune"))
            rolls[self.index] = roll_now(turn, check, reroll=True)[0]
        elif not isinstance(order, Decline):
            raise Refused("CHK-5", "First decide whether to spend FOR.")
        _offer_fortune(turn, replace(self.after, rolls=tuple(rolls)), self.index + 1)
