"""What an order would do: the real thing, run as far as its first die."""

from functools import cached_property

from wartime_sim.engine import manager
from wartime_sim.engine.decision import Decision
from wartime_sim.engine.dice import OutOfDice, ScriptedDice
from wartime_sim.engine.forecast import Forecast
from wartime_sim.engine.turn import State, Turn
from wartime_sim.model.orders import Decline, Order
from wartime_sim.rules.actions import Plan
from wartime_sim.rules.odds import Odds


class Preview:
    def __init__(self, state: State, order: Order) -> None:
        self._table = state.table
        self.rolls_dice = False
        # The reactions that would be offered before any die, if each were declined.
        self.reactions: list[Decision] = []
        turn = Turn(state, ScriptedDice())
        try:
            manager.take(turn, order)
            while turn.stack and (asked := Decision(turn.state)).kind == "react":
                self.reactions.append(asked)
                manager.take(turn, Decline())
        except OutOfDice:
            self.rolls_dice = True
        self.events = tuple(turn.events)  # as far as the first die
        self.plan: Plan | None = Decision(state).plan(order)
        self.energy = self.plan.energy if self.plan else 0

    @cached_property
    def odds(self) -> Odds | None:
        """For the target of an attack or a charge."""
        forecast = Forecast.of(self._table, self.plan)
        if forecast is None or forecast.target is None:
            return None
        return forecast.settled(forecast.target)
