"""Many marches at once, each scored by the pose that it ends in and what it could then strike."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from wartime_sim.bots import clashes, weights
from wartime_sim.bots.bearing import Bearing
from wartime_sim.bots.ground import distances, ground_for
from wartime_sim.bots.places import Places, may_charge
from wartime_sim.bots.stances import is_advancing, off_front, off_line, side_at, stance
from wartime_sim.bots.troops import Forces, Troop, rounds_left
from wartime_sim.geometry.arrays import Floats, Indices, directions
from wartime_sim.geometry.raster import Mask
from wartime_sim.model import orders
from wartime_sim.model.measures import bearing
from wartime_sim.model.table import Group
from wartime_sim.rules import formations, marching
from wartime_sim.rules.attacks import FAST_K
from wartime_sim.rules.basics import fighter_of
from wartime_sim.rules.marching import MOST_TURN
from wartime_sim.rules.steering import off_course

_TURNS = (-45.0, -22.0, 22.0, 45.0)
_PIVOTS = (-135.0, -90.0, -65.0, 65.0, 90.0, 135.0, 180.0)
_NUDGE_CM = 0.05  # the step that buys a turn
_SLACK_CM = 0.4  # for corners that its members do not fill
_CORNER = 8  # degrees past a diagonal, within which an enemy's front rank still reaches
_MOST_STEPS = 12
_OFFERED = 6


class Course(NamedTuple):
    score: float
    orders: list[orders.Action]
    fire: float = 0.0  # the part of the score that is for volleys from where it ends
    foe: str = ""  # whom it ends in contact with
    flanking: float = 0.0  # the part that is lost if that enemy has it on its front after all


def gamble(forces: Forces) -> float:
    """The loss that it accepts in an exchange. An even one suits only a team that is not ahead."""
    closing = rounds_left(forces.table) <= 2
    if forces.lead > 0:
        return -weights.GAMBLE * closing
    return weights.GAMBLE * (weights.LAST_THROW if closing else forces.lead < 0)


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
        if self.foes and not self._bearing.errand:
            awaited = rounds_left(table) > 2 and is_advancing(table, self.foes[0], own)
            if forces.lead > 0 or awaited:
                self._drive *= weights.BLOCK_PATIENCE
            elif table.round > 1:
                self._drive *= weights.SHOOTERS_APPROACH if own.guns else weights.APPROACH
                self._bearing.close_in()
        self._lay_out()
        self._charges = np.zeros(len(self._points), dtype=bool)
        self._flanking = np.zeros(len(self._points))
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
        # A last turn is by so many degrees, or else to face one of the nearest enemies.
        faced = [each.at for each in self.foes[:2]] or aims[:1]
        endings = [
            (0.0, -1),
            (-MOST_TURN, -1),
            (MOST_TURN, -1),
            *product((0.0,), range(len(faced))),
        ]
        rows = [
            (first, turn, steps, last, cost + steps, aim)
            for first, turn, cost in dict.fromkeys(openings)
            for steps in range(min(_MOST_STEPS, self._energy - cost) + 1)
            for last, aim in (endings if steps else endings[:1])
        ]
        self._rows = table = np.array(rows[:1] if formation.figure == "circle" else rows)
        first, turn, steps, last, costs, aim = table.T
        start = formation.at + first[:, None] * directions(np.radians(formation.facing))
        course = formation.facing + turn
        self._points: Floats = start + (steps * step)[:, None] * directions(np.radians(course))
        aimed = off_line(course, *(np.array(faced)[aim.astype(int)] - self._points).T)
        table[:, 3] = last = np.where(aim < 0, last, aimed.round(2))
        self._facings: Floats = course + last
        run, _ = self._run(start, course, self._table.klik)
        extra, fits = self._going(start, course, steps)
        sharp = np.where(np.abs(last) > 2 * MOST_TURN, price, np.abs(last) > MOST_TURN)
        self._costs: Floats = costs + extra + sharp
        fits &= self._swings(start, formation.facing, turn) & self._swings(
            self._points, course, last
        )
        self._open: Mask = fits & (run >= steps * step) & (self._costs <= self._energy)

    def _swings(self, points: Floats, facings: Floats | float, turns: Floats) -> Mask:
        """Whether it has the room for each turn, among the bodies and on the table."""
        radius, fits = self._own.lead.radius, np.ones(len(points), dtype=bool)
        centres = np.array([each.at for each in self._bodies]).reshape(-1, 2)
        dx, dy = (centres[:, axis] - points[:, axis, None] for axis in (0, 1))
        room = radius + self._berths(self._table.klik) - _SLACK_CM
        for share in (0.5, 1):
            cos, sin = directions(np.radians(facings + share * turns)).T[:, :, None]
            ahead = np.maximum(0, np.abs(dx * cos + dy * sin) - self._depth + radius)
            aside = np.maximum(0, np.abs(dy * cos - dx * sin) - self._width + radius)
            fits &= (ahead * ahead + aside * aside >= room * room).all(axis=1)
        if not self._walled(np.array([self._formation.at]), np.array([self._formation.facing]))[0]:
            for share in (0.25, 0.5, 0.75, 1):
                fits &= ~self._walled(points, facings + share * turns)
        rim = np.minimum(points, self._table.scenario.size_cm - points).min(axis=1)
        return np.asarray(fits & (rim > min(self._depth, self._width)) | (turns == 0))

    def _walled(self, points: Floats, facings: Floats) -> Mask:
        """Whether a corner of the block would stand in a wall."""
        inset = self._own.lead.radius + _SLACK_CM
        depth, width = self._depth - inset, self._width - inset
        corners = np.array([*product((-depth, depth), (-width, width))])
        if self._formation.figure == "diamond":
            corners = np.array([(depth, 0), (-depth, 0), (0, width), (0, -width)])
        ahead = directions(np.radians(facings))[:, None]
        offsets = ahead * corners[:, :1] + ahead[..., ::-1] * (-1, 1) * corners[:, 1:]
        return np.asarray(np.isinf(self._ground.prices_at(points[:, None] + offsets)).any(axis=1))

    def _berths(self, berth: float) -> Floats:
        """Each body's radius, with that much more for an enemy."""
        return np.array([e.radius + berth * (e.team != self._forces.team) for e in self._bodies])

    def _run(self, points: Floats, facings: Floats, berth: float) -> tuple[Floats, Indices]:
        """How far its front goes before it meets a body, or `berth` from an enemy, and which."""
        if not self._bodies:
            return np.full(len(points), math.inf), np.zeros(len(points), dtype=np.int64)
        centres = np.array([each.at for each in self._bodies])
        radii = self._berths(berth)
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
        prices = prices.reshape(len(starts), -1, 2).max(axis=2)
        trodden = np.minimum(prices, 9)
        for _ in range(round(2 * (self._depth - radius) / self._step)):  # its rear ranks follow
            trodden[:, 1:] = np.maximum(trodden[:, 1:], trodden[:, :-1])
        prices = np.maximum(prices, np.where(marks[1::2] <= steps[:, None], trodden, 1))
        extra = (prices - 1).sum(axis=1)
        return np.minimum(extra, 99), extra < math.inf

    def _standing(self) -> Floats:
        """Of ending the activation in each pose."""
        forces, own, points = self._forces, self._own, self._points
        worth = self._places.ground_won(self._bearing) * self._drive
        threat, prospect = self._places.danger(own, blades=False), np.zeros(len(points))
        for foe in self.foes:
            found = stance(forces, own, foe, points, self._facings)
            threat, prospect = threat + found.threat, np.maximum(prospect, found.prospect)
        if (
            self.foes
            and self._table.round > 1
            and not (own.lead.spent or self.foes[0].lead.moved_cm)
        ):
            # It has had the chance to strike from here, so waiting will not bring one.
            prospect *= distances(points, self._formation.at) > self._step
        moved = own.lead.moved_cm + self._rows[:, 0] + self._rows[:, 2] * self._step
        threat *= np.where(moved >= FAST_K * self._table.klik, weights.FLEETING, 1)
        roomy = ground_for(self._table, own.lead, math.ceil(math.hypot(self._depth, self._width)))
        worth -= weights.CRAMPED * np.isinf(roomy.prices_at(points))
        worth -= weights.FACING * self._off_nearest() / 90
        return np.asarray(worth + prospect - weights.BLOCK_CAUTION * forces.caution * threat)

    def _off_nearest(self) -> Floats:
        watched = self.foes[0].at if self.foes else self._bearing.goal
        return np.abs(off_line(self._facings, *(watched - self._points).T))

    def _attacks(self) -> tuple[Floats, Floats, Indices]:
        """From each pose straight on into the enemy: the score, the run and who is struck."""
        own, table = self._own, self._table
        runs, struck = self._run(self._points, self._facings, 0.0)
        scores = np.full(len(runs), -math.inf)
        steps = np.minimum(runs / self._step, 99)
        extra, fits = self._going(self._points, self._facings, np.ceil(steps))
        left = self._energy - self._costs - np.ceil(steps) - extra
        able = np.flatnonzero(self._open & fits & (left >= 0))
        if not len(able):
            return scores, runs, struck
        forces, facings = self._forces, self._facings[able]
        count = (left[able] // clashes.price(own)).clip(0, clashes.MOST_EXCHANGES).astype(int)
        fighters = np.array([fighter_of(table, each) for each in self._bodies])[struck[able]]
        ends = self._points[able] + runs[able, None] * directions(np.radians(facings))
        charging = may_charge(table.scenario.rules.charge_distance, steps[able]) & (count > 0)
        won = Places(forces, own, self._ground, ends).ground_won(self._bearing) * self._drive
        threats = [stance(forces, own, each, ends, facings).threat for each in self.foes]
        for foe, its_threat in zip(self.foes, threats, strict=True):
            if (fighters == foe.id).any():
                fast = foe.lead.moved_cm >= FAST_K * table.klik
                worths = clashes.clash(own, foe, rounds_left(table) - 1, foe.lead.activated, fast)
                sides = side_at(table, foe, off_front(foe, ends) - _CORNER)
                gain = worths[sides, charging.astype(int), count] + gamble(forces) * count
                risk = weights.BLOCK_CAUTION * forces.caution * (sum(threats) - its_threat)
                wanted = (fighters == foe.id) & (gain > weights.LEAST_GAIN)
                scores[able[wanted]] = (gain + won - risk)[wanted]
                lost = (
                    worths[sides, charging.astype(int), count]
                    - worths[0, charging.astype(int), count]
                )
                self._flanking[able[wanted]] = lost[wanted]
        self._charges[able] = charging
        return scores - weights.STEP * self._costs, runs, struck

    def _orders(self, index: int) -> list[orders.Action]:
        unit, facing = self._formation.id, self._formation.facing
        first, turn, steps, last, *_ = self._rows[index].tolist()
        wheel = max(-MOST_TURN, min(MOST_TURN, last)) * (abs(last) <= 2 * MOST_TURN)
        legs = [(first, turn)] * (first > 0) + [(steps * self._step, wheel)] * (steps > 0)
        legs += [(_NUDGE_CM, round(last - wheel, 2))] * (MOST_TURN < abs(last) <= 2 * MOST_TURN)
        return [
            *[orders.Pivot(unit, facing + turn)] * (not first and turn != 0),
            *[orders.March(unit, tuple(legs))] * bool(legs),
            *[orders.Pivot(unit, facing + turn + last)] * (abs(last) > 2 * MOST_TURN),
        ]

    def _strike(self, index: int, foe: str, run: float) -> orders.Action:
        """The order that takes it from a pose into contact."""
        unit, blade, reach = self._formation.id, self._own.blade, run + 2 * self._table.klik
        if self._charges[index]:
            return orders.Charge(unit, foe, blade.id if blade else None)
        x, y = self._points[index].tolist()
        ground = marching.Ground(self._table, self._formation, self._energy * self._step + reach)
        run = ground.run_to_contact((x, y), float(self._facings[index]), reach)
        return orders.March(unit, ((round(run, 3), 0.0),))

    def best(self) -> Iterator[Course]:
        """The best few attacks and marches."""
        own, table = self._own, self._table
        if self._formation.figure == "circle":
            return
        scores, runs, struck = self._attacks()
        for score, index in self._leading(scores, _OFFERED):
            foe = fighter_of(table, self._bodies[struck[index]])
            strike = self._strike(index, foe, float(runs[index]))
            yield Course(score, [*self._orders(index), strike], 0, foe, self._flanking[index])
        fire = np.zeros(len(self._points))
        for gun, aim in own.guns:
            volleys = np.maximum(0, self._energy - self._costs) // max(1, gun.energy)
            fire += self._places.shot(gun, aim) * volleys * (self._off_nearest() < 90)
        doubt = weights.SECOND_THOUGHTS if own.lead.moved_cm else weights.SETTING_OFF
        scores = self._worth + fire - weights.BLOCK_HUNT * doubt
        scores[0] = -math.inf
        for score, index in self._leading(scores, _OFFERED):
            yield Course(score, self._orders(index), float(fire[index]))

    def _leading(self, scores: Floats, count: int) -> Iterator[tuple[float, int]]:
        """The best, each with another opening, since one that is refused often is for that."""
        scores = np.where(self._open, scores, -math.inf)
        for _ in range(count):
            index = int(scores.argmax())
            if scores[index] == -math.inf:
                return
            yield float(scores[index]), index
            scores[(self._rows[:, :2] == self._rows[index, :2]).all(axis=1)] = -math.inf
