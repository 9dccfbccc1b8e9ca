"""The exact chances of an attack, summed over the same functions that resolve it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from msgspec import Struct

from wartime_sim.model.checks import Check, Roll
from wartime_sim.model.fold import fold
from wartime_sim.model.table import Table
from wartime_sim.rules import areas, blows
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.blows import Blow

Spread = dict[int, float]


class Odds(Struct, frozen=True):
    """For one miniature, without FOR or reactions."""

    wounds: Spread  # the chance of each number of wounds
    down: float  # the chance that it goes from active to a casualty

    @property
    def to_wound(self) -> float:
        return round(1 - self.wounds.get(0, 0.0), 10)


def odds(table: Table, plan: AttackPlan, whom: str) -> Odds:
    outcomes: dict[tuple[Blow, ...], float] = defaultdict(float)
    for chance, struck in _outcomes(table, plan, whom):
        outcomes[tuple(struck)] += chance
    before, down = table[whom], 0.0
    total: Spread = defaultdict(float)
    for struck, chance in outcomes.items():
        for share, after in _aftermaths(table, struck):
            total[after[whom].wounds - before.wounds] += chance * share
            down += chance * share * (before.active and not after[whom].active)
    return Odds({w: round(total[w], 10) for w in sorted(total)}, round(down, 10))


def _rolls(check: Check) -> list[Roll]:
    return [Roll(check, face) for face in range(1, 11)]


def _outcomes(table: Table, plan: AttackPlan, whom: str) -> Iterator[tuple[float, Sequence[Blow]]]:
    """Each way that the attack's own dice can fall, with the blows that follow."""
    if not plan.weapon.ranged:
        pairs = list(product(*(_rolls(check) for check in (plan.hit, plan.counter) if check)))
        for rolls in pairs:
            yield 1 / len(pairs), blows.melee_blows(table, plan, rolls)
        return
    landings = _landings(table, plan, whom) if plan.weapon.area else {}
    for hit in _rolls(plan.hit):
        own = blows.fumble_blows(hit)
        if plan.weapon.area:
            for chance, under in landings[hit.passed]:
                yield chance / 10, own + areas.blast_blows(plan, hit, under)
        elif hit.passed:
            assert plan.target is not None
            true = plan.steady.chance if plan.steady else 1.0
            yield true / 10, [blows.shot_blow(table, plan, hit, plan.target)]
            for other in plan.bystanders:
                struck = [blows.shot_blow(table, plan, hit, other)] if other == whom else []
                yield (1 - true) / len(plan.bystanders) / 10, struck
        else:
            yield 1 / 10, own


def _landings(
    table: Table, plan: AttackPlan, whom: str
) -> dict[bool, list[tuple[float, list[areas.Caught]]]]:
    """How an area may catch one miniature after a hit, and after a miss."""
    radius = areas.radius_cm(table, plan)
    missed: list[tuple[float, list[areas.Caught]]] = [(1.0, [])]
    if dice := areas.scatter_dice(table, plan):
        sums: Spread = {0: 1.0}
        for _ in range(dice):
            sums = _add(sums, dict.fromkeys(range(1, 11), 0.1))
        missed = [
            (chance / 10, areas.caught(table, areas.landing(table, plan, k, way), radius, whom))
            for k, chance in sums.items()
            for way in range(1, 11)
        ]
    return {True: [(1.0, areas.caught(table, plan.aim, radius, whom))], False: missed}


def _aftermaths(table: Table, struck: Sequence[Blow]) -> Iterator[tuple[float, Table]]:
    """Each table that the blows can leave. One blow may change what the next one does."""
    if not struck:
        yield 1.0, table
        return
    blow, *rest = struck
    check = blows.defense_against(table, blow)
    if check is None:
        yield from _aftermaths(table, rest)
        return
    results = Counter(
        (tuple(blows.harm(table, blow, saving)), blows.riposte(table, blow, saving))
        for saving in _rolls(check)
    )
    for (harm, back), faces in results.items():
        for share, after in _aftermaths(fold(table, harm), [back, *rest] if back else rest):
            yield share * faces / 10, after


def _add(first: Spread, second: Spread) -> Spread:
    total: Spread = defaultdict(float)
    for (a, chance_a), (b, chance_b) in product(first.items(), second.items()):
        total[a + b] += chance_a * chance_b
    return total
