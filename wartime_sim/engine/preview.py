"""What an order would do: the real thing, run as far as its first die."""

from functools import cached_property

from wartime_sim.engine import manager
from wartime_sim.engine.decision import Decision
from wartime_sim.engine.dice import OutOfDice, ScriptedDice
from wartime_sim.engine.turn import State, Turn
from wartime_sim.model.orders import Decline, Order
from wartime_sim.model.table import Table
from wartime_sim.rules.actions import Plan
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.basics import placed
from wartime_sim.rules.movement import MovePlan
from wartime_sim.rules.odds import Odds, odds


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
        self.plan: Plan | None = Decision(state).plan(order)
        self.energy = self.plan.energy if self.plan else 0

    @cached_property
    def odds(self) -> Odds | None:
        """For the target of an attack or a charge."""
        found = attack_in(self._table, self.plan)
        return odds(*found, found[1].target) if found and found[1].target else None


def attack_in(table: Table, plan: Plan | None) -> tuple[Table, AttackPlan] | None:
    """A plan's attack, and the table that it would be made on."""
    if isinstance(plan, MovePlan) and plan.attack:
        return table.with_miniature(placed(table[plan.unit], plan.path[-1])), plan.attack
    return (table, plan) if isinstance(plan, AttackPlan) else None
