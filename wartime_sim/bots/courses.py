"""A free formation's choices: where to halt, what to shoot and whom to strike, each foreseen."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wartime_sim.bots import weights
from wartime_sim.bots.bearing import Bearing
from wartime_sim.bots.clashes import Clash
from wartime_sim.bots.errands import supports
from wartime_sim.bots.foresight import HORIZON, Future
from wartime_sim.bots.ground import ground_for
from wartime_sim.bots.onsets import Onsets, onsets_from
from wartime_sim.bots.places import Places
from wartime_sim.bots.poses import NOTCH, Goal, Poses, firsts, notches
from wartime_sim.bots.troops import Forces, Troop, has_errands, rounds_left
from wartime_sim.geometry.arrays import Floats, Indices, Spots
from wartime_sim.geometry.raster import Mask
from wartime_sim.model import orders
from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group
from wartime_sim.rules.actions import plan_action
from wartime_sim.rules.attacks import FAST_K

_ACROSS = 1.7  # steps between the halts that are tried, across the line to the enemy
_WATCH_K = 16  # within this, it fronts the enemy and not its errand
_EDGE_K = 4
_MOST_ENERGY = 14  # that one march is planned with
_HUNT, _ERRAND = 2.0, 2.5  # times the pull on a lone miniature
_HOST = 6.0  # likewise in a larger battle, where one that hangs back leaves its friends to fight
_PATIENCE = 0.1  # what is left of the hunt while the enemy comes anyway, or its team is ahead
_FACING = 0.1  # for fronting what it watches, and not standing side on
_AT_ONCE = 0.15  # for a blow that is struck, over one that is foreseen
_LOOSING = 1.5  # for each volley: the look ahead takes it that every one is answered
_BEND, _SETTING_OFF = 0.02, 0.04  # what each turn must gain, and any march
_LOITERING = 1.0  # for staying where it is, when it must go and find its enemy
_READY = 0.9  # for a halt from which the way to a good attack is known to be open
_PROMISE = np.array([0.5, 2.3, 3.7])  # of a plain attack, a charge, and one that is unanswered
_WATCHED = 0.7  # what is left of that for next round, if the enemy has its eye on us
_RASH = 1.5  # for taking on a far stronger enemy alone, when it might have kept away
_HASTE = 3.0  # for letting an idle enemy strike back, while there is time to go round
_HASTY = 0.5  # and the share of its promise that such an attack loses
_BLEAK = -1.7  # if waiting promises no more than this, it has no patience
_CRAMPED = 1.5  # for halting where it has no room to turn and face it
_ABOUT, _HEADWAY = (
    8,
    2.0,
)  # notches turned and turned back, and the ENE of its way that they must win
_PACING = 4.0  # for winning less
_RETREAT = 1.0  # for each ENE of ground given in a larger battle, which leaves its friends alone
_EXPOSED, _SAFE_K = 3.0, 9  # for archers of a host who halt so near to an enemy block, or attack
_CORNERED = 0.4  # for halting against the table's edge


class Course(NamedTuple):
    score: float
    orders: list[orders.Action]
    foe: str = ""  # whom it ends in contact with
    unanswered: bool = False  # it counts on that enemy not having it on its front
    onward: bool = True  # it gains ground, shoots or strikes


class Courses:
    """The columns are the halts, of which the first is where it stands, and then the onsets."""

    def __init__(self, forces: Forces, own: Troop, formation: Group, energy: int) -> None:
        table = self._table = forces.table
        self._forces, self._own, self._formation, self._energy = forces, own, formation, energy
        clash = self._clash = Clash(forces, own)
        self.weighed = {each.id for each in clash.parties}
        self._only_a_fight = not has_errands(table)
        self._last = rounds_left(table) == 1
        self._party = party = clash.parties[0]
        self._supporting = not clash.whole and supports(forces, own.lead)
        girth = math.ceil(min(party.width, 1.2 * own.radius))
        self._bearing = Bearing(forces, own, ground_for(table, own.lead, girth))
        self._watched = complex(*self._bearing.goal)
        if clash.foes:
            nearest = clash.parties[clash.foes[0]]
            if not self._bearing.errand or own.gap(nearest.troop) < _WATCH_K:
                self._watched = nearest.at
        pivoting = not own.lead.spent or bool(party.gun)  # or it may have pivoted just now
        self._poses = poses = Poses(
            table, formation, min(energy, _MOST_ENERGY) * party.mobile, pivoting
        )
        poses.add_pivots(self._watched)
        self._onsets = onsets = onsets_from(clash, poses, energy - poses.rows.cost)
        self._ready = self._springboards(pivoting)
        self._off = np.abs(notches(poses.towards(self._watched) - poses.rows.heading))
        self._halts = self._some_halts()
        self._pose = np.concatenate([self._halts, onsets.pose])
        self._targets = np.full(len(self._halts), -1)
        self._volley_counts = np.zeros(len(self._halts))
        self._fires_first = np.zeros(len(self._halts), dtype=bool)
        self._scores = self._foreseen()
        self.idle = float(self._scores[0])

    def _springboards(self, pivoting: bool) -> dict[int, float]:
        """Halts from which it has a way to attack next round if the enemy stays still, each with
        the worth of that. The look ahead knows only straight lines, and this goes round things."""
        own, clash, poses, now = self._own, self._clash, self._poses, self._onsets
        marched = own.lead.moved_cm > poses.step / 2
        if marched or self._last or not (self._hunting() and clash.foes and self._party.mobile):
            return {}
        foe, energy = clash.parties[clash.foes[0]], self._energy + own.refill - self._party.price
        goal = Goal(foe.at, foe.troop.radius + own.radius)
        flanked = (~now.answered & ((now.exchanges > 0) | bool(foe.troop.engaged))).any()
        if flanked or abs(goal.at - self._party.at) - goal.radius > energy * poses.step:
            return {}
        far = Poses(self._table, self._formation, energy, pivoting, goal)
        rows, halt = far.rows, far.last_within(poses.energy)
        budget = own.refill - (rows.cost - rows.cost[halt])
        budget *= far.may_halt(rows.at, rows.heading)[halt] & (halt > 0)
        onsets = onsets_from(clash, far, np.maximum(0, budget))
        promise = self._promise(onsets, later=1) * (_WATCHED if foe.watchful else 1)
        able = np.flatnonzero(onsets.exchanges > 0)
        able = able[np.argsort(promise[able], kind="stable")]  # so that each keeps its best
        halts = halt[onsets.pose[able]] + poses.graft(far)
        return dict(zip(halts.tolist(), promise[able].tolist(), strict=True))

    def _match(self, foe: Indices) -> Floats:
        """1, unless it is less than half as strong as each of those enemies."""
        clash = self._clash
        ours = clash.strength[0] ** 2 * clash.shares[0, foe, 0, 0]
        theirs = clash.strength[foe] ** 2 * clash.shares[foe, 0, 0, 0]
        return np.asarray(np.minimum(1, 2 * ours / np.maximum(theirs, 0.01)))

    def _promise(self, onsets: Onsets, later: int = 0) -> Floats:
        kind = np.where(onsets.answered, onsets.charging | (onsets.side > 0), 2)
        hasty = self._hasty(onsets, later)
        return np.asarray(_PROMISE[kind] * self._match(onsets.foe) * (1 - _HASTY * hasty))

    def _hasty(self, onsets: Onsets, later: int = 0) -> Mask:
        """Those that an idle enemy would answer, though there is time to go round it."""
        clash = self._clash
        still = np.array([e.idle and e.sided and not e.troop.engaged for e in clash.parties])
        leisure = self._hunting() and clash.whole and rounds_left(self._table) - later > 2
        return np.asarray(onsets.answered & still[onsets.foe] & leisure)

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
        found = [able[firsts(patch, rank)], np.array(list(self._ready), dtype=np.int64)]
        if party.gun:  # and the same for those that leave it a volley
            armed = np.flatnonzero(cost <= self._energy - party.gun[0].energy)
            found.append(able[armed[firsts(patch[armed], rank[armed])]])
        stay = np.zeros(1 + bool(party.gun), dtype=np.int64)  # idle, and shooting from there
        return np.concatenate([stay, np.setdiff1d(np.concatenate(found), stay)])

    def _foreseen(self) -> Floats:
        clash, poses, rows, onsets = self._clash, self._poses, self._poses.rows, self._onsets
        halts, future = len(self._halts), Future(clash, len(self._pose))
        run, way = np.pad(onsets.run, (halts, 0)), poses.ways[rows.heading[self._pose]]
        at = rows.at[self._pose] + way * run
        future.at[0], future.face[0] = at + way * poses.middle, way
        moved = self._own.lead.moved_cm + rows.steps[self._pose] * poses.step + run
        future.fast[0] = moved >= FAST_K * self._table.klik
        if self._party.gun and clash.foes:
            self._volleys(future)
        where = halts + np.arange(len(onsets.pose))
        future.engage(0, where, onsets.foe, onsets.side, onsets.answered, onsets.shown)
        shares = clash.shares[0, onsets.foe, onsets.side]
        count = np.pad(onsets.exchanges, (halts, 0))
        charge = np.pad((shares[:, 1] - shares[:, 0]) * onsets.charging, (halts, 0))
        future.fight(0, count.astype(float), charge, bound=1)
        worth = future.worth(HORIZON if clash.whole else 1)
        for column, pose in enumerate(self._halts.tolist()):
            if (promise := self._ready.get(pose)) is not None:
                unseen = max(0.0, promise - worth[column]) * clash.whole
                worth[column] += unseen / 2 + _READY * promise / _PROMISE[1]
        stalemate = self._forces.lead == 0 and worth.max() < _BLEAK
        return np.asarray(worth + self._placed(at, stalemate) + self._drill() - self._unseemly(at))

    def _headway(self, at: Spots) -> Floats:
        """The ENE by which each place is nearer than the first to where it is going."""
        left = self._bearing.left(np.stack([at.real, at.imag], axis=1))
        return np.asarray(left[0] - left)

    def _unseemly(self, at: Spots) -> Floats:
        """Turning about to no end, hanging back, and archers in the front line."""
        clash, halts, cost = self._clash, len(self._halts), np.zeros(len(at))
        foes = [clash.parties[each] for each in clash.foes]
        # Ground given to archers is not got back by a charge.
        charging = any(e.coming and not (e.gun and self._only_a_fight) for e in foes)
        if not (clash.whole and (self._forces.lead > 0 or charging)):
            headway = self._headway(at[:halts])
            aimless = ~np.isin(self._halts, list(self._ready)) & (self._targets < 0)
            wasted = self._poses.winding(self._halts) + self._off[self._halts] - self._off[0]
            cost[:halts] += _PACING * (aimless & (wasted >= _ABOUT) & (headway < _HEADWAY))
            if not (clash.whole or self._supporting):
                cost[:halts] += _RETREAT * aimless * np.maximum(0, -headway)
        if self._supporting:
            safe = _SAFE_K * self._table.klik
            for foe in (e.troop for e in foes if e.sided and not (e.gun or e.troop.engaged)):
                gap = np.abs(at - complex(*foe.at)) - foe.radius - self._own.radius
                cost += _EXPOSED * np.maximum(0, 1 - gap / safe)
            pinned = np.array([each.ranked and bool(each.troop.engaged) for each in clash.parties])
            cost[halts:] += _EXPOSED * ~pinned[self._onsets.foe]
        return cost

    def _drill(self) -> Floats:
        """Room to turn, no fidgeting, no loitering, and blows struck and not put off."""
        clash, poses, rows, onsets = self._clash, self._poses, self._poses.rows, self._onsets
        halts, worth = len(self._halts), np.zeros(len(self._pose))
        worth[:halts] -= _FACING * self._off[self._halts] * NOTCH / 90
        halted = rows.only(self._halts)
        turn = notches(poses.towards(self._watched)[self._halts] - halted.heading)
        cramped = ~poses.swings(halted.at, halted.heading, turn * (abs(turn) > 1))
        worth[:halts] -= _CRAMPED * (cramped | poses.boxed_in(halted.at, halted.heading))
        if self._hunting() and clash.foes and not self._own.lead.spent:
            # It has had its chance from here, so waiting will not bring the one that it foresees.
            worth[:halts] -= _LOITERING * ((halted.steps < 2) & (self._targets < 0))
        worth[:halts] += _LOOSING * self._volley_counts * self._only_a_fight
        worth[halts:] -= _HASTE * self._hasty(onsets)
        free = np.array([not each.troop.engaged for each in clash.parties])[onsets.foe]
        worth[halts:] -= _RASH * (1 - self._match(onsets.foe)) * free
        good = _READY * self._promise(onsets) / _PROMISE[1] * self._hunting()
        worth[halts:] += np.where(onsets.exchanges > 0, _AT_ONCE + good, good / 2)
        cost = rows.cost[self._pose] + np.pad(onsets.cost, (halts, 0))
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
        for row, foe in enumerate(clash.foes):  # from where it stands, the rules can be asked
            if gains[row, 0] and not self._may_shoot(foe):
                gains[row, :2] = 0
        best = gains.argmax(axis=0)
        self._fires_first = gains.max(axis=0) <= gains[:, 0].max()
        origin = np.where(self._fires_first, 0, where)
        best = best[origin]
        count = (self._energy - self._poses.rows.cost[halts]) // max(1, party.gun[0].energy)
        count *= (where > 0) & (gains[best, origin] > 1.5 * clash.backfire[0] * self._own.worth)
        foes = np.array(clash.foes)[best]
        self._targets, self._volley_counts = np.where(count > 0, foes, -1), count.astype(float)
        future.shoot(0, foes, np.array(shares)[best, origin], self._volley_counts, where)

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
    def watched(self) -> Point:
        return self._watched.real, self._watched.imag

    @property
    def stuck(self) -> bool:
        """It must go somewhere, and has the ENE but not the room."""
        foes = (self._clash.parties[each].troop for each in self._clash.foes)
        far = all(self._own.gap(each) > _WATCH_K for each in foes)
        going = self._hunting() or self._bearing.errand or (far and self._forces.lead <= 0)
        here = self._poses.rows.steps.max() < 2 and not len(self._onsets.pose)
        return bool(going and here and self._party.mobile and not self._own.lead.spent)

    def _hunting(self) -> bool:
        foes = [self._clash.parties[each] for each in self._clash.foes]
        return not (self._bearing.errand or self._forces.lead > 0 or (foes and foes[0].coming))

    def _placed(self, at: Spots, stalemate: bool) -> Floats:
        """What the look ahead does not see: errands, the long way round, and the table's edge."""
        forces, table, bearing = self._forces, self._table, self._bearing
        points = np.stack([at.real, at.imag], axis=1)
        drive = _ERRAND if bearing.errand else _HUNT if self._clash.whole else _HOST
        if self._hunting() and not self._supporting:
            bearing.close_in()
        elif self._clash.whole and not (bearing.errand or stalemate):
            drive *= _PATIENCE
        ground = ground_for(table, self._own.lead)
        places = Places(forces, self._own, ground, points)
        won = bearing.progress(points) if self._supporting else places.ground_won(bearing)
        worth = won * drive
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
                at = self._poses.rows.at[self._pose[[0, column]]]
                yield Course(score, given, onward=bool(self._headway(at)[1] >= _HEADWAY))
            elif self._fires_first[column]:
                yield Course(score, [self._volley(foe)])
            else:
                yield Course(score, [*given, self._volley(foe)])

    def _strike(self, score: float, given: list[orders.Action], index: int) -> Course:
        onsets, blade, unit = self._onsets, self._own.blade, self._own.id
        other = self._clash.parties[onsets.foe[index]]
        foe = other.id if other.ranked else other.members[onsets.struck[index]].id
        if onsets.charging[index]:
            given.append(orders.Charge(unit, foe, blade.id if blade else None))
        else:
            run = self._poses.exact_run(int(onsets.pose[index]), float(onsets.run[index]))
            last = given.pop() if given and isinstance(given[-1], orders.March) else None
            legs = last.legs if isinstance(last, orders.March) else ()
            given.append(orders.March(unit, (*legs, (run, 0.0))))
        return Course(score, given, foe, not onsets.answered[index])
