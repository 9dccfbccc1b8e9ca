"""The exact chances of an attack, summed over the same functions that resolve it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.model.checks import Check, Modifier, Roll
from wartime_sim.model.fold import fold
from wartime_sim.model.table import Table
from wartime_sim.rules import areas, blows
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.basics import fighter_of
from wartime_sim.rules.blows import Blow
from wartime_sim.rules.together import CoordinatedPlan, softened
from wartime_sim.rules.traits import attribute
from wartime_sim.rules.volleys import VolleyPlan

Spread = dict[int, float]


class Odds(Struct, frozen=True):
    """For one miniature or a whole group, without FOR or reactions."""

    wounds: Spread  # the chance of each number of wounds
    down: float  # the chance that it, or any of it, goes from active to a casualty
    trials: int = 0  # how many it was sampled from; 0 when it is exact

    @property
    def mean(self) -> float:
        return sum(wounds * chance for wounds, chance in self.wounds.items())

    @property
    def to_wound(self) -> float:
        return round(1 - self.wounds.get(0, 0.0), 10)


def toll(before: Table, after: Table, whom: str) -> tuple[int, bool]:
    """The wounds that a unit has taken, and whether any of it has fallen."""
    pairs = [(each, after[each.id]) for each in before.members(whom)]
    wounds = sum(now.wounds - was.wounds for was, now in pairs)
    return wounds, any(was.active and now.casualty for was, now in pairs)


def summed(tolls: Iterable[tuple[float, tuple[int, bool]]]) -> Odds:
    total: Spread = defaultdict(float)
    down = 0.0
    for chance, (wounds, fell) in tolls:
        total[wounds] += chance
        down += chance * fell
    return Odds({w: round(total[w], 10) for w in sorted(total) if total[w]}, round(down, 10))


def odds(table: Table, plan: AttackPlan, whom: str) -> Odds:
    """Of one miniature's attack. With an area, `whom` must be one miniature."""
    outcomes: dict[tuple[Blow, ...], float] = defaultdict(float)
    for chance, struck in _outcomes(table, plan, whom):
        outcomes[tuple(struck)] += chance
    return summed(
        (chance * share, toll(table, after, whom))
        for struck, chance in outcomes.items()
        for share, after in _aftermaths(table, struck)
    )


def struck_unit(table: Table, plan: AttackPlan) -> str:
    """Whose wounds an attack's odds are about: a formation shares all but an area's."""
    assert plan.target is not None
    return plan.target if plan.weapon.area else fighter_of(table, table[plan.target])


def coordinated_odds(table: Table, plan: CoordinatedPlan, whom: str) -> Odds:
    """SQD-7."""
    net: Spread = {0: 1.0}
    for _ in plan.support:
        net = _add(net, {1: 0.1, -1: 0.1, 0: 0.8})
    shares: dict[Modifier | None, float] = defaultdict(float)
    for criticals, chance in net.items():
        shares[softened(table, plan.finish, criticals, 0).softened] += chance
    parts = [
        (share, odds(table, replace(plan.finish, softened=m), whom)) for m, share in shares.items()
    ]
    mixed = summed((share * c, (w, False)) for share, part in parts for w, c in part.wounds.items())
    return replace(mixed, down=round(sum(share * part.down for share, part in parts), 10))


def volley_odds(table: Table, plan: VolleyPlan, whom: str) -> Odds | None:
    """For the unit that is shot at, or None where only sampling is quick.

    Every defence is rolled before any wound is taken, so the dice are independent.
    """
    tangled = any(die.steady or die.weapon.area for die in plan.dice)
    if tangled or plan.drawn or len(plan.marks) > 1 or table.unit_of(whom) == plan.unit:
        return None
    damage: dict[str, list[Spread]] = defaultdict(list)
    last: dict[str, Blow] = {}
    for die in plan.dice:
        victim, spread = table[die.target or ""], defaultdict[int, float](float)
        for hit in _rolls(die.hit):
            blow = blows.shot_blow(table, die, hit, victim.id)
            check = blows.defense_against(table, blow) if hit.passed else None
            for saving in _rolls(check) if check else ():
                spread[blows.wounds_from(blow, saving)] += 0.01
            spread[0] += 0 if check else 0.1
        fighter = fighter_of(table, victim)
        if fighter in table.groups and any(
            max(spread) > 2 * attribute(table, each, "con") for each in table.members(fighter)
        ):
            return None  # COM-3 may remove a member, and what then carries over depends on which
        if whom in (fighter, victim.id, table.unit_of(victim.id)):
            damage[fighter].append(spread)
            last[fighter] = blow
    parts = [_absorbed(table, fighter, last[fighter], damage[fighter]) for fighter in damage]
    wounds = reduce(_add, (part.wounds for part in parts), {0: 1.0})
    total = summed((chance, (taken, False)) for taken, chance in wounds.items())
    return replace(total, down=round(1 - math.prod(1 - part.down for part in parts), 10))


def _absorbed(table: Table, fighter: str, blow: Blow, damage: Sequence[Spread]) -> Odds:
    """What a formation or a miniature takes of so many blows: the dead take no more."""
    if formation := table.groups.get(fighter):
        return summed(
            (chance, toll(table, fold(table, blows.pile(table, blow, formation, dealt)), fighter))
            for dealt, chance in reduce(_add, damage).items()
            if chance > 1e-13
        )
    victim = table[fighter]

    def status(wounds: int) -> str:
        return blows.status_at(table, victim, victim.wounds + wounds)

    taken: Spread = {0: 1.0}
    for spread in damage:
        alive = {wounds: chance for wounds, chance in taken.items() if status(wounds) != "dead"}
        dead = {wounds: chance for wounds, chance in taken.items() if wounds not in alive}
        taken = _add(alive, spread)
        for wounds, chance in dead.items():
            taken[wounds] += chance
    return summed((c, (w, victim.active and status(w) != "active")) for w, c in taken.items())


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
                struck = (
                    [blows.shot_blow(table, plan, hit, other)]
                    if whom in (other, table[other].group)
                    else []
                )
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
