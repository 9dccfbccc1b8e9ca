"""What a melee with a formation is worth to whoever starts it, played out by averages."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wartime_sim.bots import harm, weights
from wartime_sim.bots.troops import Troop
from wartime_sim.geometry.arrays import Floats
from wartime_sim.model.figures import FEWEST
from wartime_sim.rules.attacks import CHARGE_BONUS
from wartime_sim.rules.melees import MOST_AT_ONE, SIDE_BONUS

SIDES = ("front", "flank", "rear")
MOST_EXCHANGES = 4  # in one activation
_LATER = 4  # exchanges, front to front, once both have had their say
_BROKEN = 0.3  # what is left of the dice of a formation that must dissolve to fight


class _Party(NamedTuple):
    members: int
    ranked: bool
    worth: float

    def dice(self, left: float, against: "_Party") -> float:
        """FRM-3 and FRM-14."""
        if self.ranked:
            left *= min(1.0, max(_BROKEN, left - FEWEST + 1))
        return left if against.ranked else min(left, MOST_AT_ONE)


def die_share(own: Troop, foe: Troop, side: int, charging: bool, fast: bool = False) -> float:
    """FRM-13: the share of an enemy that one die takes. `side` is a place in `SIDES`."""
    if own.blade is None or not foe.hurt_by(own.blade):
        return 0.0
    side *= bool(own.formation)
    hit = own.skill + CHARGE_BONUS * charging + SIDE_BONUS * (side > 0) - fast
    damage = (own.blade.damage + CHARGE_BONUS * charging) * (1 + (side == 2))
    return harm.shot(foe.frame, damage, hit)


def price(troop: Troop) -> int:
    return max(1, troop.blade.energy if troop.blade else 1)


def goes_first(own: Troop, foe: Troop) -> float:
    """RND-2: the chance of that in the next round."""
    return 0.5 + float(np.sign(own.lead.phase - foe.lead.phase)) / 2


def clash(by: Troop, to: Troop, rounds: int, caught: bool, fast: bool = False) -> Floats:
    """By the side struck, by charging or not, and by how many exchanges it pays for at once.

    `rounds` follow this one. One that is `caught` after its activation cannot turn to face a flank
    attack until the next, so merely touching its flank is worth something. One that is
    `fast` is harder to hit at first (COM-15).
    """
    again = (rounds > 0) * (1.0 if to.engaged else caught * goes_first(by, to))
    return _table(
        _Party(len(by.members), bool(by.formation), by.worth),
        _Party(len(to.members), bool(to.formation), to.worth),
        tuple(
            (die_share(by, to, s, False, fast), die_share(by, to, s, True, fast))
            for s in range(len(SIDES))
        ),
        die_share(by, to, 0, False),
        die_share(to, by, 0, False) / (2 if to.engaged and to.formation else 1),
        (again, by.refill // price(by)),
        _LATER if rounds else (not caught) * to.next_energy // price(to),
    )


@lru_cache(maxsize=2048)
def _table(
    by: _Party,
    to: _Party,
    shares: tuple[tuple[float, float], ...],
    plain: float,
    back: float,
    again: tuple[float, int],
    later: int,
) -> Floats:
    def fight(blows: list[tuple[float, float]]) -> float:
        ours, theirs, total = float(by.members), float(to.members), 0.0
        for index, (dealt, taken) in enumerate(blows + [(plain, back)] * later):
            won = min(theirs, by.dice(ours, to) * dealt)
            lost = min(ours, to.dice(theirs, by) * taken)
            ours, theirs = ours - lost, theirs - won
            weight = 1.0 if index < len(blows) else weights.AFTERMATH
            total += weight * (won * to.worth - lost * by.worth)
        return total

    found = np.zeros((len(SIDES), 2, MOST_EXCHANGES + 1))
    for side, charging, count in np.ndindex(found.shape):
        answer, (chance, more) = back * (side == 0), again
        blows = [(shares[side][charging * (n == 0)], answer) for n in range(count)]
        worth = fight(blows)
        if side and chance:
            worth += chance * (fight(blows + [(shares[side][0], 0.0)] * more) - worth)
        found[side, charging, count] = worth
    return found
