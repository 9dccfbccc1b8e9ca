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
    victim: harm.Frame, damage: int, price: int, hit: int, allies: int, counter: int,
    energy: int, rule: str,
) -> Floats:  # fmt: skip
    steps = np.arange(_PARTS * max(0, energy) + 2) / _PARTS
    count = np.maximum(0, (energy - np.ceil(steps)) // price)
    plain = harm.blow(victim, damage, hit + allies, counter)
    charge = harm.blow(victim, damage + CHARGE_BONUS, hit + CHARGE_BONUS, counter)
    return np.asarray(count * plain + (may_charge(rule, steps) & (count > 0)) * (charge - plain))


def onset(
    table: Table, by: Troop, to: Troop, gaps: Floats | float, energy: int, allies: int = 0
) -> Floats:
    """The share of `to` that `by` takes by closing each gap and striking, or charging."""
    if by.blade is None or not to.hurt_by(by.blade):
        return np.zeros(np.shape(gaps))
    shares = _onsets(
        to.frame, by.blade.damage, max(1, by.blade.energy), by.skill, allies, to.skill, energy,
        table.scenario.rules.charge_distance,
    )  # fmt: skip
    parts = np.asarray(gaps * (_PARTS / by.pace) + 0.92, dtype=np.intp)
    return np.asarray(shares.take(parts, mode="clip"))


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
