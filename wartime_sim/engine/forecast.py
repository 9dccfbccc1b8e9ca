"""The wounds that an attack may do: exact where that is quick, and otherwise sampled."""

from collections import Counter
from typing import Self

from msgspec.structs import replace

from wartime_sim.engine.acting import carry_out
from wartime_sim.engine.dice import SeededDice
from wartime_sim.engine.reacting import Reactions
from wartime_sim.engine.turn import Question, State, Turn
from wartime_sim.model.orders import Attack
from wartime_sim.model.table import Table
from wartime_sim.rules import marching, odds, wrecks
from wartime_sim.rules.actions import Plan, attacks_in
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.basics import moved
from wartime_sim.rules.marching import MarchPlan
from wartime_sim.rules.melees import MeleePlan, plan_melee
from wartime_sim.rules.movement import MovePlan
from wartime_sim.rules.odds import Odds
from wartime_sim.rules.together import CoordinatedPlan, SquadFight
from wartime_sim.rules.volleys import VolleyPlan

Strike = AttackPlan | VolleyPlan | MeleePlan | SquadFight | CoordinatedPlan
TRIALS = 1000  # a chance is then within about 3 points, 19 times in 20


class Forecast:
    """A sample runs the real engine on dice of its own, which a battle's seed never gives."""

    def __init__(self, table: Table, plan: Strike) -> None:
        self.table, self.plan = replace(table, acting=table.unit_of(plan.unit)), plan
        self._exact: dict[str, Odds | None] = {}
        self._outcomes: list[Table] = []
        self._tolls: dict[str, Counter[odds.Toll]] = {}

    @classmethod
    def of(cls, table: Table, plan: Plan | None) -> Self | None:
        """For a plan's attack, on the table as it will be when the attack is made."""
        if isinstance(plan, MovePlan) and plan.attack:
            return cls(moved(table, plan.unit, plan.path[-1]), plan.attack)
        if isinstance(plan, MarchPlan) and plan.attack:
            return cls(marching.arrived(table, plan), plan.attack)
        if isinstance(plan, SquadFight) and plan.formation:
            runs = [each for each in plan.plans if isinstance(each, MovePlan)]
            for run in runs:
                table = moved(table, run.unit, run.path[-1])
            strike = Attack(plan.unit, plan.formation, plan.orders[0].weapon)
            return cls(table, plan_melee(table, strike, [run.unit for run in runs]))
        return cls(table, plan) if isinstance(plan, Strike) else None

    @property
    def target(self) -> str | None:
        """The miniature or group whose wounds matter."""
        plan = self.plan.finish if isinstance(self.plan, CoordinatedPlan) else self.plan
        if isinstance(plan, AttackPlan):
            return odds.struck_unit(self.table, plan) if plan.target else None
        if isinstance(plan, SquadFight):
            return self.table.unit_of(plan.orders[0].target or "")
        return plan.target

    @property
    def trials(self) -> int:
        return len(self._outcomes)

    def exact(self, whom: str) -> Odds | None:
        if whom not in self._exact:
            self._exact[whom] = self._work_out(whom)
        return self._exact[whom]

    def _work_out(self, whom: str) -> Odds | None:
        table, plan = self.table, self.plan
        if any(each != whom for die in attacks_in(plan) for each in wrecks.at_risk(table, die)):
            return None  # the sums leave out what a transport's blast does to others
        if isinstance(plan, VolleyPlan):
            return odds.volley_odds(table, plan, whom)
        one = plan.finish if isinstance(plan, CoordinatedPlan) else plan
        if not isinstance(one, AttackPlan) or (one.weapon.area and whom in table.groups):
            return None
        if isinstance(plan, CoordinatedPlan):
            return odds.coordinated_odds(table, plan, whom)
        return odds.odds(table, one, whom)

    def sample(self) -> None:
        """One more trial, with no FOR spent and the dice divided evenly."""
        turn = Turn(State(self.table, (Reactions((), ()),)), SeededDice(f"trial {self.trials}"))
        carry_out(turn, self.plan)
        while turn.stack:
            frame = turn.stack.pop()
            if isinstance(frame, Question):
                frame.answer(turn, next(iter(frame.options(turn.table))))
            else:
                frame.run(turn)
        self._outcomes.append(turn.table)

    def so_far(self, whom: str) -> Odds:
        """Exact, or from the trials that have been run, which are at least one."""
        if exact := self.exact(whom):
            return exact
        if not self._outcomes:
            self.sample()
        tolls = self._tolls.setdefault(whom, Counter())
        tolls.update(odds.toll(self.table, each, whom) for each in self._outcomes[tolls.total() :])
        found = odds.summed((count / self.trials, toll) for toll, count in tolls.items())
        return replace(found, trials=self.trials)

    def settled(self, whom: str) -> Odds:
        while not self.exact(whom) and self.trials < TRIALS:
            self.sample()
        return self.so_far(whom)
