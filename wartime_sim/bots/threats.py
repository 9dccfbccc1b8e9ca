"""What one fighter can do to another in an activation, looked up by the gap between them."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wartime_sim.bots import harm, weights
from wartime_sim.bots.troops import Troop
from wartime_sim.geometry.arrays import Floats
from wartime_sim.geometry.raster import Mask
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Table
from wartime_sim.rules.attacks import CHARGE_BONUS
from wartime_sim.rules.movement import CHARGE_STEPS

_PARTS = 4  # of a step, by which a run is looked up


def may_charge(rule: str, steps: Floats) -> Mask:
    """COM-6."""
    return steps >= CHARGE_STEPS if rule == "minimum" else (steps <= CHARGE_STEPS) & (steps > 0)


@lru_cache(maxsize=4096)
def _onsets(
    own: harm.Frame, foe: harm.Frame, damage: int, back: int, hit: int, allies: int, counter: int,
    price: int, energy: int, rule: str,
) -> Floats:  # fmt: skip
    steps = np.arange(_PARTS * max(0, energy) + 2) / _PARTS
    count = np.maximum(0, (energy - np.ceil(steps)) // price)
    plain = harm.bout(own, foe, damage, back, hit + allies, counter)[:, None]
    charge = harm.bout(own, foe, damage + CHARGE_BONUS, back, hit + CHARGE_BONUS, counter)[:, None]
    return np.asarray(count * plain + (may_charge(rule, steps) & (count > 0)) * (charge - plain))


def _shares(table: Table, by: Troop, to: Troop, energy: int, allies: int) -> Floats:
    """What `by` takes, and then what it loses, for each length of run."""
    if by.blade is None or not to.hurt_by(by.blade):
        return np.zeros((2, 1))
    return _onsets(
        by.frame, to.frame, by.blade.damage, to.back_blow, by.skill, allies, to.skill,
        max(1, by.blade.energy), energy, table.scenario.rules.charge_distance,
    )  # fmt: skip


def _by_gap(values: Floats, by: Troop, gaps: Floats | float) -> Floats:
    parts = np.asarray(gaps * (_PARTS / by.pace) + 0.92, dtype=np.intp)
    return np.asarray(values.take(parts, mode="clip"))


def onset(table: Table, by: Troop, to: Troop, gaps: Floats | float, energy: int) -> Floats:
    """The share of `to` that `by` takes by closing each gap and striking, or charging."""
    return _by_gap(_shares(table, by, to, energy, 0)[0], by, gaps)


def raid(table: Table, by: Troop, to: Troop, gaps: Floats | float, energy: int) -> Floats:
    """What that is worth, less the blows that come back, and with the help of those engaged."""
    allies = sum(each != by.id for each in to.engaged) * (not to.formation)
    dealt, suffered = _shares(table, by, to, energy, allies)
    return _by_gap(dealt * to.worth - suffered * (by.worth * weights.BACK_BLOW), by, gaps)


@lru_cache(maxsize=4096)
def _fusillades(victim: harm.Frame, damage: int, price: int, aim: int, energy: int) -> Floats:
    """By the steps to come into range, then by whether it is seen, and then by cover."""
    left = energy - np.arange(energy + 1)[:, None] - np.array([weights.UNSEEN_STEPS, 0])
    each = harm.shots(victim, damage)[min(9, max(1, aim))]
    return np.asarray(np.maximum(0, left // price)[..., None] * each)


def fusillade(
    by: Troop, to: Troop, gun: Weapon, aim: int, gaps: Floats, aspects: NDArray[np.int8]
) -> Floats:
    """The share of `to` that `by` takes by coming into range and shooting."""
    shares = _fusillades(to.frame, gun.damage, max(1, gun.energy), aim, by.next_energy)
    steps = np.maximum(np.ceil((gaps - gun.range_k) / by.pace), 0).astype(np.intp)
    return np.asarray(shares.take(steps * shares[0].size + aspects, mode="clip"))
