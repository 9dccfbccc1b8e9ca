"""The one question that a battle is waiting on, as its players see it."""

from functools import cached_property

from wartime_sim.engine.acting import OfferReaction, OfferToGoOn
from wartime_sim.engine.manager import ChooseAction, ChoosePlace, ChooseUnit, standing_question
from wartime_sim.engine.rolling import OfferFortune
from wartime_sim.engine.turn import Question, State
from wartime_sim.model.checks import Roll
from wartime_sim.model.orders import Action, Order
from wartime_sim.rules.actions import Plan, Reactor, reactors
from wartime_sim.rules.movement import MovePlan


class Decision:
    def __init__(self, state: State) -> None:
        question = state.stack[-1] if state.stack else standing_question(state.table)
        assert isinstance(question, Question)
        self._question, self._table = question, state.table
        self.side = question.side
        self.kind = question.kind

    def __repr__(self) -> str:
        return f"Decision(side={self.side!r}, kind={self.kind!r}, units={self.units!r})"

    @cached_property
    def options(self) -> tuple[Order, ...]:
        """Legal orders; where doing nothing is an answer, it comes first."""
        return tuple(self._question.options(self._table))

    @property
    def units(self) -> tuple[str, ...]:
        """The side's miniatures that the question is about."""
        match self._question:
            case ChoosePlace(units=units) | ChooseUnit(units=units):
                return units
            case ChooseAction(unit=unit):
                return (unit,)
            case OfferToGoOn(rest=rest):
                return (rest.unit,)
            case OfferFortune(roll=roll):
                return (roll.check.unit,)
        return tuple(each.miniature.id for each in self.reactors)

    @property
    def actor(self) -> str | None:
        """Who is being reacted to."""
        return self._question.actor if isinstance(self._question, OfferReaction) else None

    @cached_property
    def reactors(self) -> list[Reactor]:
        question = self._question
        if not isinstance(question, OfferReaction):
            return []
        return reactors(self._table, self.side, self._table[question.actor], question.silent)

    @property
    def roll(self) -> Roll | None:
        """The failed roll that FOR could roll again."""
        return self._question.roll if isinstance(self._question, OfferFortune) else None

    @property
    def rest(self) -> MovePlan | None:
        """What is left of a paused move."""
        return self._question.rest if isinstance(self._question, OfferToGoOn) else None

    def plan(self, order: Order) -> Plan | None:
        """What an action would do, even one that costs more ENE than there is."""
        if isinstance(self._question, ChooseAction | OfferReaction) and isinstance(order, Action):
            return self._question.plan(self._table, order)
        return None
