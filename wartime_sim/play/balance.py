"""What a number of battles say about a scenario."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from wartime_sim.model.scenario import Scenario
from wartime_sim.play.trial import Fate, Trial

_Z = 1.959964  # for 95% confidence
FAIR = (0.35, 0.65)  # of the battles won, between two teams
MOST_DRAWS = 0.2

Verdict = Literal["unsure", "fair", "favours", "drawn"]


class Rate(NamedTuple):
    hits: int
    out_of: int

    @property
    def share(self) -> float:
        return self.hits / self.out_of if self.out_of else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which holds for few battles and for rates near 0 or 1."""
        n = self.out_of
        if not n:
            return (0.0, 1.0)
        centre = self.hits + _Z**2 / 2
        spread = _Z * math.sqrt(self.hits * (n - self.hits) / n + _Z**2 / 4)
        return (
            max(0.0, (centre - spread) / (n + _Z**2)),
            min(1.0, (centre + spread) / (n + _Z**2)),
        )


class UnitRecord(NamedTuple):
    id: str
    name: str
    side: str
    miniatures: int
    survival: float  # the share of its miniatures that were not casualties at the end
    dealt: float  # wounds a battle
    taken: float


class Balance:
    """The same whatever order the battles finished in. Those that broke off are not counted."""

    def __init__(self, scenario: Scenario, trials: Iterable[Trial]) -> None:
        self.trials = sorted(trials, key=lambda each: each.number)
        self.broken = [each for each in self.trials if each.result is None]
        self._played = played = [each for each in self.trials if each.result]
        self.games = len(played)
        won = Counter(each.result.winner for each in played if each.result)
        self.wins = {side.team: Rate(won[side.team], self.games) for side in scenario.sides}
        self.draws = Rate(won[None], self.games)
        self.lengths = dict(sorted(Counter(each.rounds for each in played).items()))
        self.endings = Counter(each.result.reason for each in played if each.result)
        self.rounds = self._mean(each.rounds for each in played)
        self.steps = self._mean(each.steps for each in played)
        self.points = {team: self._mean(e.points[team] for e in played) for team in self.wins}
        self.units = [self._record(fates) for fates in zip(*(e.fates for e in played), strict=True)]
        self.falls = [fall for each in played for fall in each.falls]

    def _mean(self, values: Iterable[int]) -> float:
        return sum(values) / max(1, self.games)

    def _record(self, fates: tuple[Fate, ...]) -> UnitRecord:
        unit = fates[0]
        survival = self._mean(each.survivors for each in fates) / unit.miniatures
        dealt, taken = self._mean(e.dealt for e in fates), self._mean(e.taken for e in fates)
        return UnitRecord(unit.id, unit.name, unit.side, unit.miniatures, survival, dealt, taken)

    @property
    def leader(self) -> str:
        return max(self.wins, key=lambda team: self.wins[team].hits)

    @property
    def verdict(self) -> Verdict:
        """Only what the intervals bear out. With more teams, the fair band shrinks to suit."""
        if self.draws.interval[0] > MOST_DRAWS:
            return "drawn"
        decided = self.games - self.draws.hits
        least, most = (2 * each / len(self.wins) for each in FAIR)
        spans = [Rate(each.hits, decided).interval for each in self.wins.values()]
        if all(least <= low and high <= most for low, high in spans):
            return "fair"
        ahead = Rate(self.wins[self.leader].hits, decided)
        clear = ahead.interval[0] > 1 / len(self.wins) and ahead.share > most
        return "favours" if clear else "unsure"
