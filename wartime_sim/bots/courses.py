"""Many marches at once, each scored by the pose that it ends in and what it could then strike."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from wartime_sim.bots import harm, weights
from wartime_sim.bots.bearing import Bearing
from wartime_sim.bots.ground import distances, ground_for
from wartime_sim.bots.places import Places, may_charge
from wartime_sim.bots.troops import Forces, Troop, rounds_left
from wartime_sim.geometry.arrays import Floats, Indices, directions
from wartime_sim.geometry.raster import Mask
from wartime_sim.model import orders
from wartime_sim.model.measures import bearing
from wartime_sim.model.table import Group
from wartime_sim.rules import formations, marching
from wartime_sim.rules.attacks import CHARGE_BONUS
from wartime_sim.rules.basics import fighter_of
from wartime_sim.rules.marching import MOST_TURN
from wartime_sim.rules.melees import MOST_AT_ONE, SIDE_BONUS
from wartime_sim.rules.steering import off_course
from wartime_sim.rules.walking import step_cm

SIDES = ("front", "flank", "rear")
_TURNS = (-45.0, -22.0, 22.0, 45.0)
_PIVOTS = (-135.0, -90.0, -65.0, 65.0, 90.0, 135.0, 180.0)
_NUDGE_CM = 0.05  # the step that buys a turn
_MOST_STEPS = 12
_OFFERED = 6


def die_worth(own: Troop, foe: Troop, side: int, charging: bool) -> float:
    """FRM-13. `side` is a place in `SIDES`."""
    if own.blade is None or not foe.hurt_by(own.blade):
        return 0.0
    side *= bool(own.formation)
    hit = own.skill + CHARGE_BONUS * charging + SIDE_BONUS * (side > 0)
    damage = (own.blade.damage + CHARGE_BONUS * charging) * (1 + (side == 2))
    return harm.shot(foe.frame, damage, hit) * foe.worth


def _exchanges(own: Troop, foe: Troop) -> Floats:
    """The net worth of one to its attacker, by the side struck and then by charging or not."""

    def dealt(by: Troop, to: Troop, side: int, charging: bool) -> float:
        dice = by.dice if to.formation else min(by.dice, MOST_AT_ONE)
        return min(dice * die_worth(by, to, side, charging), to.worth * len(to.members))

    back = dealt(foe, own, 0, False)
    return np.array(
        [[dealt(own, foe, s, run) - back * (s == 0) for run in (False, True)] for s in range(3)]
    )


def _off(facings: Floats | float, dx: Floats, dy: Floats) -> Floats:
    return np.asarray((np.degrees(np.arctan2(dy, dx)) - facings + 180) % 360 - 180)


class Courses:
    """A course is an opening turn or pivot, some steps straight on, and a last turn."""

    def __init__(self, forces: Forces, own: Troop, formation: Group, energy: int) -> None:
        table = self._table = forces.table
        self._forces, self._own, self._formation, self._energy = forces, own, formation, energy
        self._step = marching.step_cm(table, formation)
        (middle, _), (self._depth, self._width) = formations.extent(table, formation)
        self._front = middle + self._depth
        self._ground = ground_for(table, own.lead)
        self._bearing = Bearing(forces, own, ground_for(table, own.lead, math.ceil(self._width)))
        self.foes = [each for each in forces.foes_near(own.at) if each.lead.level == own.lead.level]
        span = (energy + 2) * self._step + 2 * own.radius
        self._bodies = [
            each
            for each in table
            if each.in_the_way and each.level == own.lead.level and each.group != formation.id
            and math.dist(each.at, formation.at) < span
        ]  # fmt: skip
        self._drive = weights.BLOCK_ERRAND if self._bearing.errand else weights.BLOCK_HUNT
        self._drive *= 1 + weights.IMPATIENCE * (table.round - 1) * (forces.lead <= 0)
        self._lay_out()
        self._places = Places(forces, own, self._ground, self._points)
        self._worth = self._standing() - weights.STEP * self._costs
        self.idle = float(self._worth[0])

    def _lay_out(self) -> None:
        formation, step = self._formation, self._step
        aims = [self._bearing.goal, *(each.at for each in self.foes[:3])]
        wanted = [off_course(formation.facing, bearing(formation.at, at)) for at in aims]
        turns = [*_TURNS, *(round(each, 2) for each in wanted if 1 < abs(each) <= MOST_TURN)]
        pivots = [*_PIVOTS, *(round(each, 2) for each in wanted if abs(each) > MOST_TURN)]
        price = self._table.scenario.rules.pivot_energy
        openings = [(0.0, 0.0, 0), *product((_NUDGE_CM, step), turns, (1,))]
        openings += [(0.0, each, price) for each in pivots]
        rows = [
            (first, turn, steps, last, cost + steps)
            for first, turn, cost in dict.fromkeys(openings)
            for steps in range(min(_MOST_STEPS, self._energy - cost) + 1)
            for last in ((0.0, -MOST_TURN, MOST_TURN, math.nan) if steps else (0.0,))
        ]
        self._rows = table = np.array(rows[:1] if formation.figure == "circle" else rows)
        first, turn, steps, last, self._costs = table.T
        start = formation.at + first[:, None] * directions(np.radians(formation.facing))
        course = formation.facing + turn
        self._points: Floats = start + (steps * step)[:, None] * directions(np.radians(course))
        dx, dy = ((self.foes[0].at if self.foes else aims[0]) - self._points).T
        table[:, 3] = np.where(
            np.isnan(last), _off(course, dx, dy).clip(-MOST_TURN, MOST_TURN), last
        )
        self._facings: Floats = course + table[:, 3]
        run, _ = self._run(start, course, self._table.klik)
        extra, fits = self._going(start, course, steps)
        self._costs = self._costs + extra
        self._open: Mask = fits & (run >= steps * step) & (self._costs <= self._energy)

    def _run(self, points: Floats, facings: Floats, berth: float) -> tuple[Floats, Indices]:
        """How far its front goes before it meets a body, or `berth` from an enemy, and which."""
        if not self._bodies:
            return np.full(len(points), math.inf), np.zeros(len(points), dtype=np.int64)
        centres = np.array([each.at for each in self._bodies])
        radii = np.array([e.radius + berth * (e.team != self._forces.team) for e in self._bodies])
        dx, dy = (centres[:, axis] - points[:, axis, None] for axis in (0, 1))
        cos, sin = directions(np.radians(facings)).T[:, :, None]
        ahead, aside = dx * cos + dy * sin, np.abs(dy * cos - dx * sin)
        runs = np.where((aside < self._width + radii - 0.1) & (ahead > 0), ahead - radii, math.inf)
        return np.maximum(0, runs.min(axis=1) - self._front), runs.argmin(axis=1)

    def _going(self, starts: Floats, facings: Floats, steps: Floats) -> tuple[Floats, Mask]:
        """The ENE for rough ground beyond one a step, and whether its front meets no wall."""
        radius = self._own.lead.radius
        marks = np.arange(1, 2 * _MOST_STEPS + 1) / 2
        ahead = directions(np.radians(facings))[:, None, None]
        files = np.linspace(radius - self._width, self._width - radius, 4)[:, None]
        out = (marks * self._step + self._front - radius)[:, None, None]
        points = starts[:, None, None] + ahead * out + ahead[..., ::-1] * (-1, 1) * files
        prices = np.where(marks <= steps[:, None], self._ground.prices_at(points).max(axis=2), 1)
        extra = (prices.reshape(len(starts), -1, 2).max(axis=2) - 1).sum(axis=1)
        return np.minimum(extra, 99), extra < math.inf

    def _side_shown(self, foe: Troop, points: Floats) -> Indices:
        """By an enemy, to each of the points."""
        if not foe.formation or foe.formation.figure == "circle":
            return np.zeros(len(points), dtype=np.int64)
        off = np.abs(_off(foe.formation.facing, *(points - foe.at).T))
        return self._side(foe.formation, off)

    def _side(self, formation: Group, off: Floats) -> Indices:
        depth, width = formations.extent(self._table, formation)[1]
        corner = 90.0 if formation.figure == "diamond" else math.degrees(math.atan2(width, depth))
        return np.asarray((off > corner).astype(np.int64) + (off > 180 - corner))

    def _onset(self, by: Troop, gaps: Floats, off: Floats, energy: int, table: Floats) -> Floats:
        """The worth of closing that gap and attacking. `table` is by pose, then by charging."""
        steps = np.maximum(0, gaps) / step_cm(self._table, by.lead)
        turning = (off > 20).astype(int) + (off > MOST_TURN) if by.formation else 0
        count = (energy - turning - np.ceil(steps)) // max(1, by.blade.energy if by.blade else 1)
        charging = may_charge(self._table.scenario.rules.charge_distance, steps)
        first = np.where(charging, table[:, 1], table[:, 0])
        return np.asarray(np.maximum(0, (count > 0) * (first + (count - 1) * table[:, 0].clip(0))))

    def _standing(self) -> Floats:
        """Of ending the activation in each pose."""
        own, points, places = self._own, self._points, self._places
        worth = places.ground_won(self._bearing) * self._drive
        threat, prospect = places.danger(own, blades=False), np.zeros(len(points))
        for index, foe in enumerate(self.foes):
            dx, dy = (foe.at - points).T
            depth = (
                formations.extent(self._table, foe.formation)[1][0] if foe.formation else foe.radius
            )
            gaps, off = (
                distances(points, foe.at) - self._front - depth,
                np.abs(_off(self._facings, dx, dy)),
            )
            moves = not (foe.formation and (foe.formation.figure == "circle" or foe.engaged))
            if moves:
                its_off = np.abs(_off(foe.formation.facing if foe.formation else 0.0, -dx, -dy))
                theirs = _exchanges(foe, own)[self._side(self._formation, off)]
                onset = self._onset(foe, gaps, its_off, foe.next_energy, theirs)
                threat += onset * (weights.EITHER_FIRST if foe.lead.activated else 1)
            if rounds_left(self._table) > 1:
                ours, energy = (
                    _exchanges(own, foe)[self._side_shown(foe, points)],
                    own.lead.profile.energy,
                )
                ready = weights.PROSPECT * self._onset(own, gaps, off, energy, ours)
                advance = foe.next_energy * step_cm(self._table, foe.lead) * moves
                waiting = (
                    self._onset(own, gaps - advance, off, energy, ours)
                    * (gaps > advance)
                    * foe.lead.activated
                )
                prospect = np.maximum.reduce([prospect, ready, weights.AMBUSH * waiting])
            if index == 0:
                worth -= weights.FACING * off / 90
        return np.asarray(worth + prospect - weights.BLOCK_CAUTION * self._forces.caution * threat)

    def _attacks(self) -> tuple[Floats, Floats, Indices]:
        """From each pose straight on into the enemy: the score, the run and who is struck."""
        own, table = self._own, self._table
        runs, struck = self._run(self._points, self._facings, 0.0)
        scores = np.full(len(runs), -math.inf)
        steps = np.minimum(runs / self._step, 99)
        extra, fits = self._going(self._points, self._facings, np.ceil(steps))
        price = max(1, own.blade.energy if own.blade else 1)
        count = (self._energy - self._costs - np.ceil(steps) - extra) // price
        fighters = np.array([fighter_of(table, each) for each in self._bodies] or [""])[struck]
        ends = self._points + np.minimum(runs, 99)[:, None] * directions(np.radians(self._facings))
        charging = may_charge(table.scenario.rules.charge_distance, steps)
        won = Places(self._forces, own, self._ground, ends).ground_won(self._bearing)
        for foe in self.foes:
            gains = _exchanges(own, foe)[self._side_shown(foe, ends)]
            gain = np.where(charging, gains[:, 1], gains[:, 0]) + (count - 1) * gains[:, 0].clip(0)
            able = (fighters == foe.id) & (count > 0) & fits & (gain > 0)
            scores = np.where(able, gain + won * self._drive, scores)
        return scores - weights.STEP * self._costs, runs, struck

    def _orders(self, index: int) -> list[orders.Action]:
        unit, (first, turn, steps, last, _) = self._formation.id, self._rows[index].tolist()
        legs = [(first, turn)] * (first > 0) + [(steps * self._step, round(last, 2))] * (steps > 0)
        pivot = [orders.Pivot(unit, self._formation.facing + turn)] * (not first and turn != 0)
        return [*pivot, *[orders.March(unit, tuple(legs))] * bool(legs)]

    def best(self) -> Iterator[tuple[float, list[orders.Action]]]:
        """The best few attacks and marches, each as a score and its orders."""
        own, unit, table = self._own, self._formation.id, self._table
        if self._formation.figure == "circle":
            return
        scores, runs, struck = self._attacks()
        for score, index in self._leading(scores, _OFFERED // 2):
            foe = fighter_of(table, self._bodies[struck[index]])
            if may_charge(table.scenario.rules.charge_distance, runs[index] / self._step):
                yield (
                    score,
                    [
                        *self._orders(index),
                        orders.Charge(unit, foe, own.blade.id if own.blade else None),
                    ],
                )
                continue
            reach = float(runs[index]) + 2 * table.klik
            x, y = self._points[index].tolist()
            ground = marching.Ground(table, self._formation, self._energy * self._step + reach)
            run = ground.run_to_contact((x, y), float(self._facings[index]), reach)
            yield score, [*self._orders(index), orders.March(unit, ((round(run, 3), 0.0),))]
        scores = self._worth - (
            weights.SECOND_THOUGHTS if own.lead.moved_cm else weights.SETTING_OFF
        )
        for gun, aim in own.guns:
            volleys = np.maximum(0, self._energy - self._costs) // max(1, gun.energy)
            scores = scores + self._places.shot(gun, aim) * volleys * weights.REPEAT
        scores[0] = -math.inf
        yield from (
            (score, self._orders(index)) for score, index in self._leading(scores, _OFFERED)
        )

    def _leading(self, scores: Floats, count: int) -> Iterator[tuple[float, int]]:
        """The best, each with another opening, since one that is refused often is for that."""
        scores = np.where(self._open, scores, -math.inf)
        for _ in range(count):
            index = int(scores.argmax())
            if scores[index] == -math.inf:
                return
            yield float(scores[index]), index
            scores[(self._rows[:, :2] == self._rows[index, :2]).all(axis=1)] = -math.inf
