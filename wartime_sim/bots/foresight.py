"""What each of a formation's choices is worth, once the next few rounds are played out.

The columns double with each round in which the initiative matters.
"""

from itertools import zip_longest

import numpy as np

from wartime_sim.bots.clashes import wounds_to_fell
from wartime_sim.bots.conduct import Conduct
from wartime_sim.bots.frays import ARRAYS
from wartime_sim.bots.troops import rounds_left
from wartime_sim.geometry.arrays import Floats
from wartime_sim.rules import rounds

HORIZON = 3  # rounds after this one
_SWAY = 3.0  # points: the luck of a whole battle between a few blocks
_DOZING = 5.0, 1.5  # the odds that an idle enemy stays so: if it looks away, and if it does not
_UNTRIED = 0.3  # and if it has yet to have a turn
_TIE = 0.12  # the share of a win that a tie is worth
_SOONER = 0.1  # the weight of how things stand at the end of each earlier round
_BODY = 0.1  # the weight of losses for their own sake, besides the chance of winning


class Future(Conduct):
    def _energy(self, who: int) -> Floats:
        """COM-2: a block that has been fighting nearly always has somebody wounded."""
        party = self._clash.parties[who]
        worn = self.left[who] < self._clash.strength[who] - 0.05
        return np.asarray(np.minimum(party.troop.refill, party.full - worn), dtype=float)

    def _order(self, ours_first: bool) -> list[int]:
        """RND-2. Whoever is nearest to its enemy goes first for them, and last for us."""
        parties, found = self._clash.parties, []
        for phase in sorted({each.troop.lead.phase for each in parties}, reverse=True):
            due = [n for n, each in enumerate(parties) if each.troop.lead.phase == phase]
            teams = [[n for n in due if parties[n].ours == e] for e in (ours_first, not ours_first)]
            found += [n for pair in zip_longest(*teams) for n in pair if n is not None]
        return found

    def _round(self) -> None:
        orders = dict.fromkeys(tuple(self._order(first)) for first in (True, False))
        twins = [self._copy() for _ in orders]
        for twin, order in zip(twins, orders, strict=True):
            twin._waiting = [True] * len(order)
            for who in order:
                twin._activate(who, twin._energy(who))
        self._gather(twins)

    def _gather(self, twins: list["Future"]) -> None:
        for name in ARRAYS:
            setattr(self, name, np.hstack([getattr(each, name) for each in twins]))

    def _mean(self, unseen: int, count: int) -> Floats:
        nearest = self._clash.parties[self._clash.foes[0]]
        untried = self._clash.table.round <= 1 and not nearest.troop.lead.activated
        odds = np.where(
            self.alert[0], 1.0, _UNTRIED if untried else _DOZING[nearest.watchful]
        ).reshape(-1, count)
        return np.asarray(np.average(self._judged(unseen).reshape(-1, count), 0, odds))

    def worth(self, horizon: int = HORIZON) -> Floats:
        """Of each choice, once the first party's activation has been entered."""
        clash, table, count = self._clash, self._clash.table, self.left.shape[1]
        if not clash.foes:
            return np.zeros(count)
        if any(each.idle and each.mobile and not each.troop.engaged for each in clash.parties):
            dozing = self._copy()
            dozing.alert[:] = False
            self._gather([self, dozing])
        self._waiting[0], places = False, {each.id: n for n, each in enumerate(clash.parties)}
        still = [places[e] for e in rounds.waiting(table) if places.get(e)]
        for who in (each for each in self._order(False) if each in still):
            self._activate(who, np.minimum(clash.parties[who].energy, self._energy(who)))
        later = rounds_left(table) - 1
        # Against an enemy who need not come, what is won sooner is surer.
        nearest = clash.parties[clash.foes[0]]
        sooner = 0.0 if nearest.coming or nearest.troop.engaged else _SOONER
        total, weight = np.zeros(count), 1.0
        for gone in range(min(later, horizon)):
            if sooner:
                total += sooner * self._mean(later - gone, count)
                weight -= sooner
            self._round()
        last = self._mean(max(0, later - horizon), count)
        return np.asarray(total + weight * last)

    def _judged(self, unseen: int) -> Floats:
        """In points, but flattened where the battle is as good as won or lost."""
        clash, table = self._clash, self._clash.table
        lost = clash.strength[:, None] - self.left
        early = np.array([0.55 - wounds_to_fell(table, each) for each in clash.parties])[:, None]
        left = np.maximum(0, self.left - early * np.minimum(1, 1.5 * lost))
        prizes = sum(each.points for each in table.scenario.zones) * rounds_left(table)
        prizes += sum(each.points for each in table.scenario.markers)
        prizes += sum(each.points for each in table.scenario.objectives)
        elsewhere = 0.15 * clash.others * rounds_left(table) + (prizes / 3) ** 2
        spread = np.sqrt(
            0.15 + np.minimum(self.luck[0], clash.strength.sum()) + 0.5 * unseen + elsewhere
        )
        won, tied = np.tanh(0.8 * (self._lead(left) + np.array([[-0.5], [0.5]])) / spread)
        chance = (1 - _TIE) * won + _TIE * tied
        worths = np.array([each.troop.worth for each in clash.parties]) * np.where(
            clash.ours, -1, 1
        )
        body = _BODY if table.scenario.scoring.casualty else 1.0
        return np.asarray(1.25 * max(_SWAY, elsewhere**0.5) * chance + body * worths @ lost)
