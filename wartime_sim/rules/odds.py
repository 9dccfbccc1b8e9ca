"""The exact chances of an attack, summed over the same functions that resolve it."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check, Modifier, Roll
from wartime_sim.model.fold import apply, fold
from wartime_sim.model.injuries import SEVERITIES, Severity
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.wound_model import detailed
from wartime_sim.rules import areas, blows
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.basics import fighter_of
from wartime_sim.rules.blows import Blow
from wartime_sim.rules.together import CoordinatedPlan, softened
from wartime_sim.rules.traits import attribute
from wartime_sim.rules.volleys import VolleyPlan
from wartime_sim.rules.wounds import Pair, injure, shock, shock_cause

T = TypeVar("T")
Spread = dict[int, float]
# Only the difference of two D6 counts, so one pair stands for all that have it.
_PAIRS: list[tuple[float, Pair]] = [
    ((6 - abs(gap)) / 36, (1 + max(0, gap), 1 + max(0, -gap))) for gap in range(-5, 6)
]


class Odds(Struct, frozen=True):
    """For one miniature or a whole group, without FOR or reactions."""

    wounds: Spread  # the chance of each number of wounds, or of wound points
    down: float  # the chance that it, or any of it, goes from active to a casualty
    trials: int = 0  # how many it was sampled from; 0 when it is exact
    # WND-4: the chance that each is the worst that it takes; empty for classic wounds.
    severity: dict[Severity, float] = field(default_factory=dict)

    @property
    def mean(self) -> float:
        return sum(wounds * chance for wounds, chance in self.wounds.items())

    @property
    def to_wound(self) -> float:
        return round(1 - self.wounds.get(0, 0.0), 10)


class Toll(NamedTuple):
    """What an action has cost a unit."""

    wounds: int
    fell: bool  # any of it
    severity: Severity | None = None  # the worst; None if none of it has a track


def toll(before: Table, after: Table, whom: str) -> Toll:
    pairs = [(each, after[each.id]) for each in before.members(whom)]
    wounds = sum(now.wounds - was.wounds for was, now in pairs)
    severities: list[Severity] = []
    for was, now in pairs:
        if detailed(before, was):
            injuries = now.track.injuries[len(was.track.injuries) :]
            wounds += sum(each.points for each in injuries)
            severities += [_bruising(was, now), *(each.severity for each in injuries)]
    fell = any(was.active and now.casualty for was, now in pairs)
    return Toll(wounds, fell, max(severities, key=SEVERITIES.index, default=None))


def _bruising(was: Miniature, now: Miniature) -> Severity:
    return "bruises" if now.track.knocks > was.track.knocks else "none"


def summed(tolls: Iterable[tuple[float, Toll]]) -> Odds:
    total: Spread = defaultdict(float)
    worst: dict[Severity, float] = defaultdict(float)
    down = 0.0
    for chance, (wounds, fell, severity) in tolls:
        total[wounds] += chance
        down += chance * fell
        if severity:
            worst[severity] += chance
    return Odds(
        {w: round(total[w], 10) for w in sorted(total) if total[w]},
        round(down, 10),
        severity={each: round(worst[each], 10) for each in SEVERITIES} if worst else {},
    )


def odds(table: Table, plan: AttackPlan, whom: str) -> Odds:
    """Of one miniature's attack. With an area, `whom` must be one miniature."""
    return summed(_tolls(table, plan, whom))


def _tolls(table: Table, plan: AttackPlan, whom: str) -> Iterator[tuple[float, Toll]]:
    outcomes: dict[tuple[Blow, ...], float] = defaultdict(float)
    for chance, struck in _outcomes(table, plan, whom):
        outcomes[tuple(_plain(table, blow) for blow in struck)] += chance
    for struck, chance in outcomes.items():
        for share, after in _aftermaths(table, struck):
            yield chance * share, toll(table, after, whom)


def _plain(table: Table, blow: Blow) -> Blow:
    """Blows that differ only in a success level that is never used are summed as one."""
    counts = detailed(table, table[blow.victim]) and not blow.explosive
    return blow if counts else replace(blow, hit=None)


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
    return summed(
        (share * chance, taken)
        for modifier, share in shares.items()
        for chance, taken in _tolls(table, replace(plan.finish, softened=modifier), whom)
    )


def volley_odds(table: Table, plan: VolleyPlan, whom: str) -> Odds | None:
    """For the unit that is shot at, or None where only sampling is quick.

    Every defence is rolled before any wound is taken, so the dice are independent.
    """
    tangled = any(die.steady or die.weapon.area for die in plan.dice)
    if tangled or plan.drawn or len(plan.marks) > 1 or table.unit_of(whom) == plan.unit:
        return None
    if any(detailed(table, each) for each in table.members(whom)):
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
    total = summed((chance, Toll(taken, False)) for taken, chance in wounds.items())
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
    return summed((c, Toll(w, victim.active and status(w) != "active")) for w, c in taken.items())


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
        own = blows.fumble_blows(table, plan, hit)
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
    missed: list[tuple[float, list[areas.Caught]]] = [(1.0, [])]
    if dice := areas.scatter_dice(table, plan):
        sums: Spread = {0: 1.0}
        for _ in range(dice):
            sums = _add(sums, dict.fromkeys(range(1, 11), 0.1))
        missed = [
            (chance / 10, areas.under(table, plan, areas.landing(table, plan, k, way), whom))
            for k, chance in sums.items()
            for way in range(1, 11)
        ]
    return {True: [(1.0, areas.under(table, plan, only=whom))], False: missed}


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
    results: dict[tuple[tuple[ev.Event, ...], Blow | None, int], list[Roll]] = defaultdict(list)
    for saving in _rolls(check):
        harm, back = blows.harm(table, blow, saving), blows.riposte(table, blow, saving)
        dealt = -1 if saving.passed else blows.wounds_from(blow, saving)
        results[tuple(harm), back, dealt].append(saving)
    for (events, back, _), alike in results.items():
        for chance, hurt in _injuries(table, blow, alike[0]):
            for share, after in _aftermaths(fold(hurt, events), [back, *rest] if back else rest):
                yield chance * share * len(alike) / 10, after


def _injuries(table: Table, blow: Blow, saving: Roll) -> Iterator[tuple[float, Table]]:
    """WND-1 to WND-7. Where it strikes changes nothing, so that die is left out."""
    if not blows.injures(table, blow, saving):
        yield 1.0, table
        return
    victim = table[blow.victim]
    throws: Sequence[tuple[float, Pair | None]] = _PAIRS if blow.explosive else [(1.0, None)]
    hurts = [(chance, blows.hurt_from(table, blow, saving, dice)) for chance, dice in throws]
    for chance, hurt in _merged(hurts, lambda each: each.levels):
        injured = apply(table, injure(victim, hurt, "body", None))
        if not shock_cause(victim.track, hurt):
            yield chance, injured
            continue
        shocks = [(share, shock(injured, injured[victim.id], dice)) for share, dice in _PAIRS]
        for share, shocked in _merged(shocks, lambda each: each.result):
            yield chance * share, apply(injured, shocked)


def _merged(
    outcomes: Iterable[tuple[float, T]], key: Callable[[T], Hashable]
) -> Iterable[tuple[float, T]]:
    """One of each kind, with the chance of them all."""
    kinds: dict[Hashable, tuple[float, T]] = {}
    for chance, outcome in outcomes:
        so_far, _ = kinds.get(key(outcome), (0.0, outcome))
        kinds[key(outcome)] = so_far + chance, outcome
    return kinds.values()


def _add(first: Spread, second: Spread) -> Spread:
    total: Spread = defaultdict(float)
    for (a, chance_a), (b, chance_b) in product(first.items(), second.items()):
        total[a + b] += chance_a * chance_b
    return total
