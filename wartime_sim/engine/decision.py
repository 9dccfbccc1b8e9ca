"""The one question that a battle is waiting on, as its players see it."""

import random
from collections.abc import Iterator
from functools import cached_property

from wartime_sim.engine.combat import Defended, Fired, Fought
from wartime_sim.engine.drives import OfferToDriveOn
from wartime_sim.engine.manager import ChooseAction, ChoosePlace, ChooseUnit, standing_question
from wartime_sim.engine.reacting import OfferReaction
from wartime_sim.engine.real_dice import AskForDice
from wartime_sim.engine.rolling import OfferFortune
from wartime_sim.engine.trays import DivideDice
from wartime_sim.engine.turn import Question, State, Throw
from wartime_sim.engine.walks import Going, OfferToGoOn
from wartime_sim.model.checks import Roll
from wartime_sim.model.orders import Action, Order
from wartime_sim.rules.actions import Plan
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.blows import Blow
from wartime_sim.rules.driving import DrivePlan
from wartime_sim.rules.melees import Fighter
from wartime_sim.rules.reactions import Reactor, reactors


class Decision:
    def __init__(self, state: State) -> None:
        question = state.stack[-1] if state.stack else standing_question(state.table)
        assert isinstance(question, Question)
        self._question, self.table = question, state.table
        self.side = question.side
        self.kind = question.kind

    def __repr__(self) -> str:
        return f"Decision(side={self.side!r}, kind={self.kind!r}, units={self.units!r})"

    @cached_property
    def options(self) -> tuple[Order, ...]:
        """Legal orders; where doing nothing is an answer, it comes first."""
        return tuple(self._question.options(self.table))

    def shuffled(self, draw: random.Random) -> Iterator[Order]:
        """The options in a random order. Taking the first is far quicker than listing them."""
        return iter(self._question.shuffled(self.table, draw))

    @property
    def units(self) -> tuple[str, ...]:
        """The side's miniatures or groups that the question is about."""
        match self._question:
            case ChoosePlace(units=units) | ChooseUnit(units=units):
                return units
            case ChooseAction(unit=unit):
                return (unit,)
            case OfferToGoOn(rest=rest) | OfferToDriveOn(rest=rest):
                return (rest.unit,)
            case OfferFortune(rolls=rolls):
                return tuple(dict.fromkeys(roll.check.unit for roll in rolls))
            case DivideDice(fighter=fighter):
                return (fighter.unit,)
            case AskForDice(throw=throw):
                rollers = (*(check.unit for check in throw.checks), throw.by)
                by_a_side = throw.purpose == "initiative"
                return () if by_a_side else tuple(filter(self.table.knows, dict.fromkeys(rollers)))
        return tuple(each.miniature.id for each in self.reactors)

    @property
    def actor(self) -> str | None:
        """Who is being reacted to: a miniature, or a group if several of it acted."""
        if not isinstance(self._question, OfferReaction):
            return None
        first, *others = self._question.actors
        return self.table.unit_of(first) if others else first

    @cached_property
    def reactors(self) -> list[Reactor]:
        question = self._question
        if not isinstance(question, OfferReaction):
            return []
        return list(reactors(self.table, self.side, question.actors, question.silent))

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """The failed rolls that FOR could roll again."""
        return self._question.rolls if isinstance(self._question, OfferFortune) else ()

    @property
    def batch(self) -> tuple[Roll, ...]:
        """All that were rolled with those, an opponent's too."""
        return self._question.after.rolls if isinstance(self._question, OfferFortune) else ()

    @property
    def at_stake(self) -> AttackPlan | Blow | None:
        """The single attack that they were rolled for, or the blow that they defend against."""
        after = self._question.after if isinstance(self._question, OfferFortune) else None
        if isinstance(after, Fired | Fought):
            return after.plan
        return after.blow if isinstance(after, Defended) else None

    @property
    def fighter(self) -> Fighter | None:
        """The formation whose dice are to be divided."""
        return self._question.fighter if isinstance(self._question, DivideDice) else None

    @property
    def throw(self) -> Throw | None:
        """The real dice to roll."""
        return self._question.throw if isinstance(self._question, AskForDice) else None

    @property
    def rest(self) -> Going | DrivePlan | None:
        """What is left of a paused move."""
        question = self._question
        return question.rest if isinstance(question, OfferToGoOn | OfferToDriveOn) else None

    def plan(self, order: Order) -> Plan | None:
        """What an action would do, even one that costs more ENE than there is."""
        if isinstance(self._question, ChooseAction | OfferReaction) and isinstance(order, Action):
            return self._question.plan(self.table, order)
        return None
