"""What each of a formation's poses invites: the enemy's charges, and its own in the next round."""

import math
from typing import NamedTuple

import numpy as np

from wartime_sim.bots import clashes, weights
from wartime_sim.bots.ground import Ground, distances, ground_for
from wartime_sim.bots.places import may_charge
from wartime_sim.bots.troops import Forces, Troop, rounds_left
from wartime_sim.geometry.arrays import Floats, Indices, directions
from wartime_sim.model.measures import angle_between, bearing
from wartime_sim.model.table import Table
from wartime_sim.rules import formations
from wartime_sim.rules.marching import MOST_TURN
from wartime_sim.rules.walking import step_cm

_LINED_UP = 20  # degrees within which a formation strikes without turning
_DOUBT = 0.4  # steps
_LANES, _LANE_STEPS = 72, 26
_WALL = 6.0  # ENE, for a step that would have to go round


class Stance(NamedTuple):
    threat: Floats
    prospect: Floats


def off_line(facings: Floats | float, dx: Floats, dy: Floats) -> Floats:
    return np.asarray((np.degrees(np.arctan2(dy, dx)) - facings + 180) % 360 - 180)


def side_at(table: Table, troop: Troop, off: Floats) -> Indices:
    """FRM-1: the side that it shows to whoever is so many degrees off its front."""
    if not troop.formation or troop.formation.figure == "circle":
        return np.zeros(len(off), dtype=np.int64)
    depth, width = formations.extent(table, troop.formation)[1]
    corner = 90.0 if troop.formation.figure == "diamond" else math.degrees(math.atan2(width, depth))
    return np.asarray((off > corner).astype(np.int64) + (off > 180 - corner))


def off_front(foe: Troop, points: Floats) -> Floats:
    """A miniature turns freely, so nothing is off its front."""
    if not foe.formation:
        return np.zeros(len(points))
    return np.abs(off_line(foe.formation.facing, *(points - foe.at).T))


def is_advancing(table: Table, foe: Troop, own: Troop) -> bool:
    """Bots remember nothing, but the table shows who has just marched, and which way."""
    if foe.guns or not _mobile(foe):
        return False
    marched = foe.lead.moved_cm > 2.5 * step_cm(table, foe.lead)
    untried = table.round == 1 and not foe.lead.activated
    facing = foe.formation.facing if foe.formation else foe.lead.facing
    return (marched or untried) and angle_between(facing, bearing(foe.at, own.at)) < 60


def _mobile(foe: Troop) -> bool:
    return not (foe.engaged or (foe.formation and foe.formation.figure == "circle"))


def _depth(table: Table, troop: Troop) -> float:
    return formations.extent(table, troop.formation)[1][0] if troop.formation else troop.radius


class _Lanes:
    """The ENE that a block pays to go straight out from an enemy towards each of many points."""

    def __init__(self, ground: Ground, table: Table, foe: Troop, points: Floats) -> None:
        depth, width = _depth(table, foe), foe.radius - foe.lead.radius / 2
        ahead = directions(np.arange(_LANES) * math.tau / _LANES)[:, None, None]
        out = (depth + (np.arange(_LANE_STEPS) + 0.5) * ground.step)[:, None, None]
        files = np.linspace(-width, width, 3)[:, None] * bool(foe.formation)
        prices = ground.prices_at(foe.at + ahead * out + ahead[..., ::-1] * (-1, 1) * files)
        prices = np.minimum(prices.max(axis=2), _WALL)
        if foe.formation:  # its rear rank is still in what its front has left
            prices[:, 1:] = np.maximum(prices[:, 1:], prices[:, :-1])
        lanes = np.round(off_line(0.0, *(points - foe.at).T) * _LANES / 360).astype(int)
        self._extra = np.pad((prices - 1).cumsum(axis=1), ((0, 0), (1, 0)))[lanes]

    def energy(self, steps: Floats) -> Floats:
        whole = np.ceil(np.maximum(0, steps)).astype(int)
        return np.asarray(whole + self._extra[np.arange(len(whole)), whole.clip(0, _LANE_STEPS)])

    def steps(self, energy: Floats) -> Floats:
        paid = self._extra + np.arange(_LANE_STEPS + 1)
        return np.asarray((paid <= energy[:, None]).sum(axis=1) - 1.0)


class _Run(NamedTuple):
    """The ground between two fronts."""

    steps: Floats
    energy: Floats


def _onset(
    table: Table, by: Troop, run: _Run, off: Floats, energy: int, worths: Floats, sides: Indices
) -> Floats:
    """The worth of making the run and attacking, if it can and cares to."""
    turning = (off > _LINED_UP).astype(int) + (off > MOST_TURN) if by.formation else 0
    left = energy - turning - run.energy
    count = (left // clashes.price(by)).clip(0, clashes.MOST_EXCHANGES).astype(int)
    charging = may_charge(table.scenario.rules.charge_distance, run.steps).astype(int)
    return np.asarray(np.maximum(0, worths[sides, charging, count]) * (left >= 0))


def stance(forces: Forces, own: Troop, foe: Troop, points: Floats, facings: Floats) -> Stance:
    """An advancing enemy that cannot strike is taken to come as far as it can."""
    table, rounds = forces.table, rounds_left(forces.table) - 1
    ground, apart = ground_for(table, foe.lead), distances(points, foe.at)
    steps = (apart - _depth(table, own) - _depth(table, foe)) / ground.step
    lanes, none = _Lanes(ground, table, foe, points), np.zeros(len(points))

    def run_from(gone: Floats, doubt: float) -> _Run:
        """The gap is a guess, so its own run must have room to spare, and the enemy's need not."""
        energy = lanes.energy(steps + doubt) - lanes.energy(gone)
        return _Run(steps - gone - doubt, np.maximum(0, energy))

    off, its_off = np.abs(off_line(facings, *(foe.at - points).T)), off_front(foe, points)
    shown, its_shown = side_at(table, own, off), side_at(table, foe, its_off)
    others = (math.dist(forces.troop(e).at, foe.at) for e in forces.friends if e not in own.members)
    advancing = is_advancing(table, foe, own)
    drawn = advancing & (apart < min(others, default=math.inf) + 2 * table.klik)
    threat, prospect, gone = none, none, none
    if _mobile(foe) and not foe.lead.activated:
        worths = clashes.clash(foe, own, rounds, True)
        threat = _onset(
            table, foe, run_from(gone, -_DOUBT), its_off, foe.next_energy, worths, shown
        )
        gone = drawn * lanes.steps(none + foe.next_energy)
        its_off, its_shown = its_off * ~drawn, its_shown * (not advancing)
    if rounds:
        first, run = clashes.goes_first(own, foe), run_from(gone, _DOUBT)
        if _mobile(foe):
            worths = clashes.clash(foe, own, rounds - 1, False)
            later = _onset(table, foe, run_from(gone, -_DOUBT), its_off, foe.refill, worths, shown)
            threat = np.maximum(threat, (1 - first) * later)
        worths = clashes.clash(own, foe, rounds - 1, False)
        # Whoever is still out of reach may yet get the charge in a later round.
        leeway = weights.LEEWAY * max(0.0, worths[0, 1, 1]) * (advancing and rounds > 1)
        ready = _onset(table, own, run, off, own.refill, worths, its_shown)
        closer = run_from(lanes.steps(lanes.energy(gone) + foe.refill), _DOUBT)
        ambush = _onset(table, own, closer, off, own.refill, worths, its_shown * 0)
        ambush = np.maximum(ambush * (closer.steps > 0), leeway * (closer.energy > own.refill - 3))
        waiting = np.where(drawn, ambush, ready * (1 - weights.WARY * _mobile(foe)))
        if _mobile(foe) and not (advancing or foe.lead.activated):  # it may yet turn or leave
            ready, waiting = ready * weights.WARY, waiting * weights.WARY
        ready = np.maximum(ready, leeway * (run.energy > foe.refill))
        prospect = ((run.steps > 0) | ~drawn) * (first * ready + (1 - first) * waiting)
    eager = 1.0 if advancing else weights.WARY / (2 if foe.guns else 1)
    return Stance(threat * eager, weights.PROSPECT * prospect)
