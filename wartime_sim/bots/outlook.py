"""One miniature's moment in its activation: where it could go, and what each spot is worth."""

import math
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from wartime_sim.bots import ambush, feints, harm, room, weights
from wartime_sim.bots.bearing import Bearing
from wartime_sim.bots.ground import distances, ground_for
from wartime_sim.bots.legal import first_legal
from wartime_sim.bots.options import Choice, Option
from wartime_sim.bots.places import Places
from wartime_sim.bots.reach import Reach
from wartime_sim.bots.troops import Forces, has_errands, rounds_left
from wartime_sim.engine.decision import Decision
from wartime_sim.geometry.arrays import Floats
from wartime_sim.model.measures import Point
from wartime_sim.model.orders import Order
from wartime_sim.model.table import Miniature
from wartime_sim.rules import driving
from wartime_sim.rules.basics import carrier, gap

_TURNS = ((5, 1), (45, 1))  # off its course by more than so many degrees, a transport pays more


class Outlook:
    """An option's score is what it gains at once, plus the worth of the spot that it ends on."""

    def __init__(self, decision: Decision, forces: Forces, unit: Miniature) -> None:
        table = decision.table
        self.decision, self.forces, self.table, self.unit = decision, forces, table, unit
        self.own, self.body = forces.troop(unit), carrier(table, unit)
        self.ground = ground_for(table, self.body)
        self.bearing = Bearing(forces, self.own, self.ground)
        steps = 0 if self.own.engaged else unit.energy
        if unit.aboard:
            steps = min(unit.energy, driving.steps_left(table, self.body))
        self.reach = Reach(table, self.body, self.ground, steps)
        self.costs = self.reach.costs + (self._turning() if unit.aboard else 0)
        # Those that it could walk up to, each with the ENE and the spot, which is weighed too.
        near = sorted(filter(partial(self._within_reach, steps), table), key=self._interest)
        near = near[: weights.MOST_TOUCHED]
        touches = {each.id: self.reach.touch(each) for each in near}
        ends = np.array([at for _, at in touches.values()]).reshape(-1, 2)
        count = len(self.costs)
        self.places = Places(forces, self.own, self.ground, np.vstack([self.reach.points, ends]))
        if (decoy := feints.decoy_of(forces, unit.side)) is self.own:
            worth = feints.lure(forces, self.own, self.places.points)
        else:
            worth = self.places.company()
            if has_errands(table) or rounds_left(table) > 1:  # else being nearer brings nothing
                worth = self.places.ground_won(self.bearing) + worth
            foes = [each for each in self.places.foes if each.at != self.bearing.given_up]
            worth += ambush.openings(forces, self.own, foes, self.places.points, decoy)
        worth -= self.places.in_the_way()
        worth -= room.in_a_carriers_way(forces, self.body, self.places.points)
        worth -= room.roofed_in(forces, self.body, self.places.points)
        victim, errand = forces.troop(self.body), self.bearing.errand
        staked = (
            weights.RUNNER * weights.ROUND_K * self.bearing.pull * bool(errand and errand.on_foot)
        )
        caution = forces.caution * (weights.ASSAULT if ambush.must_attack(forces, self.own) else 1)
        worth -= caution * self.places.danger(victim) * (1 + staked / victim.worth)
        self.idle = float(worth[0])
        moved = self.body.driven if unit.aboard else unit.moved_cm
        self._reluctance = weights.SECOND_THOUGHTS if moved else weights.SETTING_OFF
        self.worth: Floats = worth[:count] - weights.STEP * self.costs
        self.worth[1:] -= self._reluctance
        self.worth[self.costs > steps] = -np.inf
        self.touches = [
            (table[name], int(cost), float(worth[count + index]) - weights.STEP * cost)
            for index, (name, (cost, _)) in enumerate(touches.items())
            if cost < unit.energy
        ]

    def _within_reach(self, steps: int, other: Miniature) -> bool:
        """An enemy or a patient, with ENE left to strike or to tend."""
        unit, rules = self.unit, self.table.scenario.rules
        if not other.has_base or other.level != unit.level or other.aboard or unit.aboard:
            return False
        if other.team != unit.team:
            price = self.own.blade.energy if self.own.blade and other.active else math.inf
        elif other.id != unit.id and (other.wounds or not other.active):
            price = min(rules.heal_energy, rules.potion_energy)
        else:
            return False
        return gap(unit, other) < (steps - max(1, price) + 0.01) * self.ground.step

    def _interest(self, other: Miniature) -> float:
        """The least first: a casualty who could be brought round, then enemies, then the hurt."""
        away = gap(self.unit, other) / self.table.klik
        if other.team != self.unit.team:
            return away
        revivable = not other.active and other.wounds <= other.profile.con + 1
        return away + weights.ROUND_K / 2 * (-1 if revivable else 1)

    def _turning(self) -> Floats:
        dx, dy = (self.reach.points - self.body.at).T
        off = np.abs((np.degrees(np.arctan2(dy, dx)) - self.body.facing + 180) % 360 - 180)
        return np.asarray(
            sum((off > most) * price for most, price in _TURNS) * (self.reach.costs > 0)
        )

    def fire(self) -> Floats:
        """From each spot, with the ENE left on getting there."""
        best, left = np.zeros(len(self.costs)), self.unit.energy - self.costs
        for gun, aim in () if self.table.charges else self.own.guns:
            if gun.energy < self.unit.energy and len(left) > 1:
                count = harm.repeated(left // max(1, gun.energy))
                best = np.maximum(best, self.places.shot(gun, aim)[: len(left)] * count)
        return best

    def afterwards(self, energy: int) -> float:
        """The best spot that it could still get to, once it has spent that much."""
        return float(self.worth[self.costs <= max(0, self.unit.energy - energy)].max())

    def worth_near(self, point: Point) -> tuple[float, float]:
        """Of the nearest spot, and its ENE."""
        index = int(distances(self.reach.points, point).argmin())
        return float(self.worth[index]), float(self.costs[index])

    def deed(self, order: Order, energy: int, gain: float, again: bool = False) -> Iterator[Option]:
        """Something done from here, perhaps `again` and again, with a move after it."""
        most = self.unit.energy // max(1, energy)
        counts = range(1, 1 + (most if again else min(1, most)))
        scores = [gain * float(harm.repeated(n)) + self.afterwards(n * energy) for n in counts]
        if scores and gain > weights.LEAST_GAIN:
            yield self.any_of([order], max(scores))

    def any_of(self, candidates: Iterable[Order], score: float) -> Option:
        """The first that the rules allow."""

        def check() -> Choice | None:
            order = first_legal(self.decision, candidates)
            return Choice(score, order) if order else None

        return Option(score, check)
