"""Rolling checks, with the chance to spend FOR on them (CHK-5)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from wartime_sim.engine.turn import Question, Task, Throw, Turn
from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check, Roll
from wartime_sim.model.orders import Decline, Order, SpendFortune
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.rules.checks import affordable, fortune_purse, may_spend_fortune
from wartime_sim.rules.psychology import owe


class AfterRolls(Task, frozen=True, kw_only=True):
    """Work that is handed its rolls once they stand."""

    rolls: tuple[Roll, ...] = ()


def roll_checks(turn: Turn, checks: Sequence[Check], after: AfterRolls) -> None:
    _offer_fortune(turn, replace(after, rolls=roll_now(turn, *checks)), ())


def roll_now(turn: Turn, *checks: Check, reroll: bool = False) -> tuple[Roll, ...]:
    rolls = tuple(map(Roll, checks, turn.faces(Throw(len(checks), checks=checks))))
    for roll in rolls:
        check = roll.check
        turn.emit(ev.Checked(check, roll.face, check.target, check.chance, roll.passed, reroll))
    return rolls


def _offer_fortune(turn: Turn, after: AfterRolls, asked: tuple[str, ...]) -> None:
    """Each side is asked once, about all of its dice in the batch."""
    table = turn.table
    failed: dict[str, list[int]] = {}
    for index, roll in enumerate(after.rolls):
        side = table[roll.check.unit].side
        if side not in asked and may_spend_fortune(table, roll):
            failed.setdefault(side, []).append(index)
    for side, places in failed.items():
        turn.then(OfferFortune(side, after, tuple(places), asked))
        return
    turn.then(after)


class OfferFortune(Question, frozen=True):
    kind = "fortune"
    after: AfterRolls
    failed: tuple[int, ...]  # places in the batch
    asked: tuple[str, ...]

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(self.after.rolls[index] for index in self.failed)

    def options(self, table: Table) -> Iterable[Order]:
        singly = [SpendFortune((die,)) for die in range(len(self.failed))]
        return (Decline(), SpendFortune(), *(singly if len(singly) > 1 else ()))

    def answer(self, turn: Turn, order: Order) -> None:
        rolls = list(self.after.rolls)
        if isinstance(order, SpendFortune):
            every = range(len(self.failed))
            if len(set(order.dice)) != len(order.dice) or not set(order.dice) <= set(every):
                raise Refused("CHK-5", "Only a failed die is rolled again, and only once.")
            paid = affordable(turn.table, self.rolls, order.dice or every)
            if order.dice not in ((), paid):
                raise Refused("CHK-5", "There is not enough FOR for all those dice.")
            for roller in (self.rolls[die].check.unit for die in paid):
                payer = fortune_purse(turn.table, turn.table[roller])[0]
                turn.emit(ev.FortuneSpent(payer), *owe(turn.table, roller, "fortune"))
            again = roll_now(turn, *(self.rolls[die].check for die in paid), reroll=True)
            for die, roll in zip(paid, again, strict=True):
                rolls[self.failed[die]] = roll
        elif not isinstance(order, Decline):
            raise Refused("CHK-5", "First decide whether to spend FOR.")
        _offer_fortune(turn, replace(self.after, rolls=tuple(rolls)), (*self.asked, self.side))
