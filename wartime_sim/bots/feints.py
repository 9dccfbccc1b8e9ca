"""A refused flank: one fighter draws part of a charging line away, and the rest fall on the other
part. It is only for a pure fight between bands of lone fighters."""

from statistics import mode

import numpy as np

from wartime_sim.bots import weights
from wartime_sim.bots.ambush import is_advancing
from wartime_sim.bots.ground import distances
from wartime_sim.bots.troops import Forces, Troop, has_errands, is_prized, rounds_left
from wartime_sim.geometry.arrays import Floats
from wartime_sim.model.measures import Point
from wartime_sim.model.table import Miniature, Table

_LEAST_BAND = 6  # that can spare one
_LEAST_FRONT_K = 18  # for two wings that are more than a march apart


def _is_lone_fighter(miniature: Miniature) -> bool:
    if miniature.group or miniature.transport or miniature.aboard or miniature.profile.spells:
        return False
    return not any(each.ranged for each in miniature.weapons)


def runner_of(table: Table, side: str) -> Miniature | None:
    """The one that a side can best spare, of those who can wait for most enemies to move first.
    The fallen count, so that it is the same one all through the battle."""
    if has_errands(table) or not all(map(_is_lone_fighter, table)):
        return None
    band = [each for each in table if each.side == side and not is_prized(table, each)]
    if len(band) < _LEAST_BAND:
        return None
    usual = mode(each.profile.rea for each in band)
    return min(band, key=lambda e: (abs(e.profile.rea - usual), e.profile.con, e.profile.agi))


def wings(table: Table, unit: Miniature, points: Floats, enemy: Point) -> Floats | None:
    """The worth of deploying on each spot: the runner at one end, and the rest at the other."""
    runner = runner_of(table, unit.side)
    if runner is None or not len(points):
        return None
    offsets = (points - points.mean(axis=0)) / table.klik
    dx, dy = ahead = np.array(enemy) - points.mean(axis=0)
    span = max(1.0, float(np.hypot(dx, dy)))
    depth, across = offsets @ ahead / span, offsets @ np.array([-dy, dx]) / span
    if np.ptp(across) < _LEAST_FRONT_K:
        return None
    wing = across.max() if unit.id == runner.id else across.min() + weights.WING_K
    behind = weights.SHALLOW * (depth.max() - depth)
    return np.asarray(-weights.AMBUSH * np.hypot(across - wing, behind))


def decoy_of(forces: Forces, side: str) -> Troop | None:
    """The runner, while it is out on its own and an enemy is coming for it."""
    runner = runner_of(forces.table, side)
    if not (runner and runner.active and len(forces.friends) > 2) or rounds_left(forces.table) == 1:
        return None
    own = forces.troop(runner)
    rest = [forces.troop(each) for each in forces.friends if each.id != own.id]
    if own.engaged or min(map(own.gap, rest)) < weights.REJOINED_K:
        return None
    foes = (forces.troop(each) for each in forces.enemies)
    chasers = [e for e in foes if not e.engaged and e.gap(own) < min(map(e.gap, rest))]
    coming = sum(is_advancing(forces, each) for each in chasers)
    return own if 2 * coming > len(chasers) else None


def lure(forces: Forces, own: Troop, points: Floats) -> Floats:
    """The worth of each spot to the decoy, if every enemy marches on whoever is nearest."""
    klik = forces.table.klik
    rest = np.array([each.at for each in forces.friends if each.id != own.id])
    caught, kept_off = np.zeros(len(points)), []
    for foe in (forces.troop(each) for each in forces.enemies):
        to_rest, to_spots = distances(rest, foe.at), distances(points, foe.at)
        march = 0.0 if foe.engaged else foe.refill * foe.pace * klik
        shares = np.minimum(1, march / np.maximum(to_spots, 0.1))[:, None]
        nearest = rest[int(to_rest.argmin())]
        led = distances(foe.at + (points - foe.at) * shares, tuple(nearest))
        kept_off.append(np.where(to_spots < to_rest.min(), led, max(0, to_rest.min() - march)))
        twice = not foe.lead.activated and foe.lead.profile.rea >= own.lead.profile.rea
        short = (to_spots - own.radius - foe.radius - march * (1 + twice)) / klik
        caught = np.maximum(caught, (short < 0.2) * (1 - short / 3) * (not foe.engaged))
    furthest = np.sort(kept_off, axis=0)[len(kept_off) // 2 :].mean(axis=0)
    apart = distances(points, tuple(rest.mean(axis=0)))
    return np.asarray(weights.LURE * (furthest + apart / 4) / klik - weights.CAUGHT * caught)
