"""A free formation's choices: where to halt, what to shoot and whom to strike, each foreseen."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from wartime_sim.bots import weights
from wartime_sim.bots.bearing import Bearing
from wartime_sim.bots.clashes import Clash
from wartime_sim.bots.foresight import HORIZON, Future
from wartime_sim.bots.ground import ground_for
from wartime_sim.bots.places import Places, may_charge
from wartime_sim.bots.poses import NOTCH, Poses, firsts, notches
from wartime_sim.bots.troops import Forces, Troop
from wartime_sim.geometry.arrays import Floats, Indices, Spots, spots
from wartime_sim.geometry.raster import Mask
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group
from wartime_sim.rules import formations, marching
from wartime_sim.rules.actions import plan_action
from wartime_sim.rules.attacks import FAST_K
from wartime_sim.rules.steering import pose_after

_ACROSS = 1.7  # steps between the halts that are tried, across the line to the enemy
_ALIKE = 3  # ways to make one kind of attack, in case the rules refuse the best
_WATCH_K = 16  # within this, it fronts the enemy and not its errand
_EDGE_K = 4
_HUNT, _ERRAND = 2.0, 2.5  # times the pull on a lone miniature
_PATIENCE = 0.1  # what is left of the hunt while the enemy comes anyway, or its team is ahead
_FACING = 0.1  # for fronting what it watches, and not standing side on
_AT_ONCE = 0.15  # for a blow that is struck, over one that is foreseen
_BEND, _SETTING_OFF = 0.02, 0.04  # what each turn must gain, and any march
_LOITERING = 1.0  # for staying where it is, when it must go and find its enemy
_CRAMPED = 1.5  # for halting where it has no room to turn and face it
_CORNERED = 0.4  # for halting against the table's edge


class Course(NamedTuple):
    score: float
    orders: list[orders.Action]
    foe: str = ""  # whom it ends in contact with
    unanswered: bool = False  # it counts on that enemy not having it on its front


class _Strikes(NamedTuple):
    pose: Indices
    run: Floats
    cost: Indices
    foe: Indices
    struck: Indices
    side: Indices
    answered: Mask
    shown: Indices  # its own side
    charging: Mask


def _head_on(slot: Spots, slots: Spots, contact: Spots) -> Mask:
    """FRM-13: a member of the first rank has an enemy straight before it."""
    first_rank = slot.real > slots.real.max() - 0.01
    return np.asarray(first_rank & (contact.real >= np.abs(contact.imag)))


class Courses:
    """The columns are the halts, of which the first is where it stands, and then the strikes."""

    def __init__(self, forces: Forces, own: Troop, formation: Group, energy: int) -> None:
        table = self._table = forces.table
        self._forces, self._own, self._formation, self._energy = forces, own, formation, energy
        clash = self._clash = Clash(forces, own)
        self._party = party = clash.parties[0]
        girth = math.ceil(min(party.width, 1.2 * own.radius))
        self._bearing = Bearing(forces, own, ground_for(table, own.lead, girth))
        self._watched = complex(*self._bearing.goal)
        if clash.foes:
            nearest = clash.parties[clash.foes[0]]
            if not self._bearing.errand or own.gap(nearest.troop) < _WATCH_K:
                self._watched = nearest.at
        pivoting = not own.lead.spent or bool(party.gun)  # or it may have pivoted just now
        self._poses = poses = Poses(table, formation, energy * party.mobile, pivoting)
        poses.add_pivots(self._watched)
        self._off = np.abs(notches(poses.towards(self._watched) - poses.rows.heading))
        self._halts = self._some_halts()
        self._strikes = strikes = self._some_strikes()
        self._pose = np.concatenate([self._halts, strikes.pose])
        self._targets = np.full(len(self._halts), -1)
        self._fires_first = np.zeros(len(self._halts), dtype=bool)
        self._scores = self._foreseen()
        self.idle = float(self._scores[0])

    def _some_halts(self) -> Indices:
        """In each patch of ground, the pose that best fronts what it watches."""
        poses, rows, party = self._poses, self._poses.rows, self._party
        marched = self._own.lead.moved_cm > poses.step / 2  # and then it may only turn
        restful = poses.may_halt(rows.at, rows.heading) & ((rows.steps == 0) | (not marched))
        able = np.flatnonzero(restful | (rows.cost == 0))
        home = rows.at[0] - self._watched or 1
        line, cost = rows.at[able] - self._watched, rows.cost[able]
        across = np.angle(line / home) * np.minimum(np.abs(line), abs(home)) / _ACROSS
        patch = np.round((np.abs(line) - abs(home)) / poses.step) * 1000
        patch = (patch + np.round(across / poses.step)).astype(np.int64)
        rank = 4 * self._off[able] + cost + 0.1 * rows.bends[able]
        found = [able[firsts(patch, rank)]]
        if party.gun:  # and the same for those that leave it a volley
            armed = np.flatnonzero(cost <= self._energy - party.gun[0].energy)
            found.append(able[armed[firsts(patch[armed], rank[armed])]])
        stay = np.zeros(1 + bool(party.gun), dtype=np.int64)  # idle, and shooting from there
        return np.concatenate([stay, np.setdiff1d(np.concatenate(found), stay)])

    def _some_strikes(self) -> _Strikes:
        """The few best ways to make each kind of attack."""
        none = np.zeros(0, dtype=np.int64)
        found = [_Strikes(none, none * 1.0, none, none, none, none, none > 0, none, none > 0)]
        for foe in self._clash.foes if self._own.blade else ():
            if self._own.gap(self._clash.parties[foe].troop) * self._table.klik < (
                (self._energy + 2) * self._poses.step
            ):
                found.append(self._strikes_at(foe))
        return _Strikes(*(np.concatenate(each) for each in zip(*found, strict=True)))

    def _strikes_at(self, foe: int) -> _Strikes:
        clash, poses, party, other = self._clash, self._poses, self._party, self._clash.parties[foe]
        runs = poses.runs(other.members)
        way = poses.ways[poses.rows.heading[runs.pose]]
        end = poses.rows.at[runs.pose] + way * runs.length
        middle, struck = self._middle(end, way), spots([e.at for e in other.members])[runs.struck]
        contact = struck - (end + runs.slot * way)
        its_way = np.exp(1j * math.radians(other.facing))
        side = clash.side(foe, (middle - other.at) / its_way, 1.03)
        answered = side == 0
        if formation := other.troop.formation:
            its_slots = spots([formation.slots.get(e.id, (-1e3, 0)) for e in other.members])
            answered |= _head_on(its_slots[runs.struck], its_slots, -contact / its_way)
        local = ((other.at if other.ranked else struck) - middle) / way
        shown = clash.side(0, local, 0.95)
        fronted = shown == 0
        fronted |= _head_on(runs.slot, spots(list(self._formation.slots.values())), contact / way)
        count = (self._energy - runs.cost) // party.price
        charging = may_charge(self._table.scenario.rules.charge_distance, runs.length / poses.step)
        charging &= count > 0
        kind = ((count * 3 + side) * 2 + answered) * 2 + charging
        rank = runs.cost + 9 * shown + 0.5 * np.abs(np.angle(local)) + 0.3 * poses.rows.bends[runs.pose]
        able, kept = np.flatnonzero(fronted), []
        for _ in range(_ALIKE):
            kept.append(able[firsts(kind[able], rank[able])])
            able = np.setdiff1d(able, kept[-1])
        index = np.concatenate(kept)
        return _Strikes(
            runs.pose[index], runs.length[index], runs.cost[index], np.full(len(index), foe),
            runs.struck[index], side[index], answered[index], shown[index], charging[index],
        )  # fmt: skip

    def _middle(self, at: Spots, way: Spots) -> Spots:
        return at + way * complex(*formations.extent(self._table, self._formation)[0])

    def _foreseen(self) -> Floats:
        clash, poses, rows, strikes = self._clash, self._poses, self._poses.rows, self._strikes
        halts, future = len(self._halts), Future(clash, len(self._pose))
        run, way = np.pad(strikes.run, (halts, 0)), poses.ways[rows.heading[self._pose]]
        at = rows.at[self._pose] + way * run
        future.at[0], future.face[0] = self._middle(at, way), way
        moved = self._own.lead.moved_cm + rows.steps[self._pose] * poses.step + run
        future.fast[0] = moved >= FAST_K * self._table.klik
        if self._party.gun and clash.foes:
            self._volleys(future)
        where = halts + np.arange(len(strikes.pose))
        future.engage(0, where, strikes.foe, strikes.side, strikes.answered, strikes.shown)
        shares = clash.shares[0, strikes.foe, strikes.side]
        count = np.pad((self._energy - strikes.cost) // self._party.price, (halts, 0))
        charge = np.pad((shares[:, 1] - shares[:, 0]) * strikes.charging, (halts, 0))
        future.fight(0, count * 1.0, charge, bound=1)
        worth = future.worth(1 if self._bearing.errand else HORIZON) + self._placed(at)
        worth[:halts] -= _FACING * self._off[self._halts] * NOTCH / 90
        halted = rows.only(self._halts)
        turn = notches(poses.towards(self._watched)[self._halts] - halted.heading)
        cramped = ~poses.swings(halted.at, halted.heading, turn * (abs(turn) > 1))
        worth[:halts] -= _CRAMPED * (cramped | poses.boxed_in(halted.at, halted.heading))
        if self._hunting() and not self._own.lead.spent:
            # It has had its chance from here, so waiting will not bring the one that it foresees.
            worth[:halts] -= _LOITERING * ((halted.steps < 2) & (self._targets < 0))
        worth[halts:] += _AT_ONCE * (count[halts:] > 0)
        cost = np.concatenate([rows.cost[self._halts], strikes.cost])
        worth -= weights.STEP * cost + _BEND * rows.bends[self._pose] + _SETTING_OFF * (cost > 0)
        return np.asarray(worth)

    def _volleys(self, future: Future) -> None:
        """For each halt, at the best target: before it sets off, or on getting there."""
        clash, party, halts = self._clash, self._party, self._halts
        assert party.gun
        where, at, way = np.arange(len(halts)), future.at[0, : len(halts)], future.face[0]
        arc, shares = math.radians(party.gun[0].arc / 2), []
        for foe in clash.foes:
            other = clash.parties[foe]
            share = future.shot(0, at, np.full(len(halts), foe), where)
            seen = np.abs(np.angle((other.at - at) / way[where])) < arc
            shares.append(share * seen * (not other.troop.engaged))
        worths = np.array([clash.parties[each].troop.worth for each in clash.foes])[:, None]
        gains = np.array(shares) * worths
        gains[:, :2] *= [[self._may_shoot(foe)] if gains[n, 0] else [0] for n, foe in enumerate(clash.foes)]
        best = gains.argmax(axis=0)
        self._fires_first = gains.max(axis=0) <= gains[:, 0].max()
        origin = np.where(self._fires_first, 0, where)
        best = best[origin]
        count = (self._energy - self._poses.rows.cost[halts]) // max(1, party.gun[0].energy)
        count *= (where > 0) & (gains[best, origin] > 1.5 * clash.backfire[0] * self._own.worth)
        foes = np.array(clash.foes)[best]
        self._targets = np.where(count > 0, foes, -1)
        future.shoot(0, foes, np.array(shares)[best, origin], count * 1.0, where)

    def _volley(self, foe: int) -> orders.Attack:
        assert self._party.gun
        return orders.Attack(self._own.id, self._clash.parties[foe].id, self._party.gun[0].id)

    def _may_shoot(self, foe: int) -> bool:
        try:
            plan_action(self._table, self._volley(foe))
        except Refused:
            return False
        return True

    @property
    def stuck(self) -> bool:
        """It must go somewhere, and has the ENE but not the room."""
        going = self._hunting() or self._bearing.errand
        here = self._poses.rows.steps.max() < 2 and not len(self._strikes.pose)
        return bool(going and here and self._party.mobile and not self._own.lead.spent)

    def _hunting(self) -> bool:
        foes = [self._clash.parties[each] for each in self._clash.foes]
        return not (self._bearing.errand or self._forces.lead > 0 or (foes and foes[0].coming))

    def _placed(self, at: Spots) -> Floats:
        """What the look ahead does not see: errands, the long way round, and the table's edge."""
        forces, table, bearing = self._forces, self._table, self._bearing
        points = np.stack([at.real, at.imag], axis=1)
        drive = _ERRAND if bearing.errand else _HUNT
        if self._hunting():
            bearing.close_in()
        elif not bearing.errand:
            drive *= _PATIENCE
        ground = ground_for(table, self._own.lead)
        worth = Places(forces, self._own, ground, points).ground_won(bearing) * drive
        rim = np.minimum(points, table.scenario.size_cm - points).min(axis=1) / table.klik
        cornered = np.maximum(0, 1 - (rim - self._own.radius / table.klik) / _EDGE_K)
        return np.asarray(worth - _CORNERED * cornered * (not bearing.errand))

    def best(self) -> Iterator[Course]:
        """All that beat standing still, from the best down."""
        for column in np.argsort(-self._scores, kind="stable").tolist():
            if (score := float(self._scores[column])) <= self.idle:
                return
            given = self._poses.orders(int(self._pose[column]))
            if column >= len(self._halts):
                yield self._strike(score, given, column - len(self._halts))
            elif (foe := int(self._targets[column])) < 0:
                yield Course(score, given)
            elif self._fires_first[column]:
                yield Course(score, [self._volley(foe)])
            else:
                yield Course(score, [*given, self._volley(foe)])

    def _strike(self, score: float, given: list[orders.Action], index: int) -> Course:
        strikes, rows, blade, unit = self._strikes, self._poses.rows, self._own.blade, self._own.id
        other = self._clash.parties[strikes.foe[index]]
        foe = other.id if other.ranked else other.members[strikes.struck[index]].id
        last: orders.Action = orders.Charge(unit, foe, blade.id if blade else None)
        if not strikes.charging[index]:
            legs = [leg for e in given if isinstance(e, orders.March) for leg in e.legs]
            start = self._formation
            if given and isinstance(given[0], orders.Pivot):
                start = replace(start, facing=given[0].facing)
            at = pose_after(start, tuple(legs))[0]
            facing = self._formation.facing + NOTCH * int(rows.heading[strikes.pose[index]])
            reach = float(strikes.run[index]) + self._table.klik
            ground = marching.Ground(self._table, start, self._energy * self._poses.step + reach)
            last = orders.March(unit, ((round(ground.run_to_contact(at, facing, reach), 3), 0.0),))
            if given and isinstance(march := given[-1], orders.March):
                given, last = given[:-1], orders.March(unit, march.legs + last.legs)
        return Course(score, [*given, last], foe, not strikes.answered[index])
