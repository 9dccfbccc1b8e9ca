"""Every pose that a formation can march to in one activation, and the runs from them into contact.

Points and directions are complex numbers. The rules have the last word on whatever is found.
"""

import math
from typing import NamedTuple

import numpy as np

from wartime_sim.bots.ground import ground_for
from wartime_sim.geometry import raster
from wartime_sim.geometry.arrays import Floats, Indices, Spots, spots
from wartime_sim.geometry.raster import Mask
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group, Miniature, Table
from wartime_sim.rules import formations, marching

HEADINGS = 16
NOTCH = 360 / HEADINGS
_TURNS = np.array([0, -1, 1, -2, 2, -1, 1, -2, 2])  # in notches: after a step, or on the spot
_STEPPED = np.arange(len(_TURNS)) < 5
_NUDGE_CM = 0.05  # the short step that buys a turn
_CLEARANCE_CM = 0.3  # kept from other bases, for the raster's coarseness
_MOST_ENERGY = 22
_LONGEST_RUN = 9  # steps


class Rows(NamedTuple):
    at: Spots
    heading: Indices  # notches clockwise from the present facing
    cost: Indices
    parent: Indices
    steps: Indices  # whole ones, so far
    bends: Indices  # a measure of how crooked the way is
    pivoted: Mask  # from its parent

    def only(self, index: Indices | Mask) -> "Rows":
        return Rows(*(each[index] for each in self))  # type: ignore[arg-type]


def _joined(parts: list[Rows]) -> Rows:
    return Rows(*(np.concatenate(each) for each in zip(*parts, strict=True)))


def firsts(keys: Indices, rank: Floats | Indices) -> Indices:
    """For each key, the place of the lowest in rank that has it."""
    order = np.argsort(rank, kind="stable")
    return order[np.unique(keys[order], return_index=True)[1]]


def notches(turn: Indices) -> Indices:
    """The shorter way round."""
    return (turn + HEADINGS // 2) % HEADINGS - HEADINGS // 2


class Goal(NamedTuple):
    at: complex
    radius: float


class Runs(NamedTuple):
    """Straight on from some poses, until it touches."""

    pose: Indices
    length: Floats
    cost: Indices
    slot: Spots  # of the member that touches
    struck: Indices  # among the enemy's members


class Poses:
    """A flood by ENE, which keeps one pose for each heading in each square a step wide."""

    def __init__(
        self, table: Table, formation: Group, energy: int, pivoting: bool, goal: Goal | None = None
    ) -> None:
        """With a `goal`, it keeps only the poses from which the ENE would take it there."""
        self._goal = goal
        self._table, self._formation = table, formation
        self.energy, self.step = min(energy, _MOST_ENERGY), marching.step_cm(table, formation)
        self._lead = table.standing(formation.id)[0]
        self._ground, self._origin = ground_for(table, self._lead), complex(*formation.at)
        self.ways: Spots = np.exp(1j * np.radians(formation.facing + NOTCH * np.arange(HEADINGS)))
        slots = spots(list(formation.slots.values()))
        touching = np.abs(slots[:, None] - slots) < 2.1 * self._lead.radius
        self.slots = slots[touching.sum(axis=1) < 5]  # the inner ones meet nothing first
        self.middle = complex(*formations.extent(table, formation)[0])
        self._offsets = self.ways[:, None] * self.slots
        self._close: list[tuple[complex, Floats]] = []  # enemies, and each member's berth from them
        self._free, self._price = self._prices()
        self.rows = self._flood(pivoting)

    def _prices(self) -> tuple[Floats, Floats]:
        """For a member's centre: among terrain and friends, and keeping 1 K from enemies too."""
        table, lead = self._table, self._lead
        free = self._ground.price.reshape(raster.shape_of(table.scenario.size_cm)).copy()
        members = self._origin + self._offsets[0]
        # Hard by a wall the raster is too coarse, so the rules say whether it can go on.
        lane = members + self.ways[0] * self.step * np.arange(5)[:, None] / 2
        shut = np.isinf(self._look(free, lane))
        if shut[1:].any() and not self._may_go_on():
            shut[1:] = False
        for at in lane[shut]:
            _blot(free, at, 2 * _CLEARANCE_CM, 1.0)
        price, span = free.copy(), self.energy * self.step + 2 * table.klik
        for each in table:
            if each.in_the_way and each.level == lead.level and each.group != lead.group:
                at, hostile = complex(*each.at), each.team != lead.team
                if (apart := float(np.abs(members - at).min())) < span + each.radius:
                    berth = each.radius + lead.radius + table.klik * hostile + _CLEARANCE_CM
                    if not hostile:  # it may be rubbing shoulders with a friend
                        berth = min(berth, apart - raster.PIXEL_CM)
                        _blot(free, at, berth, math.inf)
                    elif apart < berth + raster.PIXEL_CM:  # MOV-6: it may still come no closer
                        self._close.append((at, np.minimum(berth, np.abs(members - at) - 0.001)))
                        continue
                    _blot(price, at, berth, math.inf)
        return free, price

    def _may_go_on(self) -> bool:
        try:
            march = orders.March(self._formation.id, ((2 * self.step, 0.0),))
            marching.plan_march(self._table, march)
        except Refused:
            return False
        return True

    def _look(self, price: Floats, at: Spots) -> Floats:
        return price.take(raster.pixels(self._table.scenario.size_cm, at.real, at.imag))

    def _worst(self, price: Floats, at: Spots, heading: Indices) -> Floats:
        """The ground under the whole block."""
        members = self._offsets.T[:, heading % HEADINGS] + at
        found = self._look(price, members).max(axis=0)
        if self._close and price is self._price:
            found[self._crowds(at, heading)] = math.inf
        return np.asarray(found)

    def _crowds(self, at: Spots, heading: Indices) -> Mask:
        members = self._offsets[heading % HEADINGS] + at[:, None]
        return np.asarray(np.any([np.abs(members - e) < most for e, most in self._close], (0, 2)))

    def swings(self, at: Spots, heading: Indices, turn: Indices) -> Mask:
        fits = np.ones(len(at), dtype=bool)
        for notch in range(1, np.abs(turn).max(initial=0) + 1):
            some = np.flatnonzero(np.abs(turn) >= notch)
            swung = heading[some] + notch * np.sign(turn[some])
            fits[some] &= self._worst(self._price, at[some], swung) < math.inf
        return fits

    def _square(self, at: Spots) -> Indices:
        local = (at - self._origin) / (self.ways[0] * self.step) + (self.energy + 1.5) * (1 + 1j)
        across, down = local.real.astype(np.int64), local.imag.astype(np.int64)
        return np.asarray(across * (2 * self.energy + 3) + down)

    def _flood(self, pivoting: bool) -> Rows:
        zero = np.zeros(1, dtype=np.int64)
        start = Rows(np.array([self._origin]), zero, zero, zero - 1, zero, zero, zero > 0)
        turns = np.arange(3, HEADINGS - 2 if pivoting else 0)
        waiting = _joined([start, self._pivots(start, zero.repeat(len(turns)), turns)])
        seen = np.zeros((2 * self.energy + 3) ** 2 * HEADINGS, dtype=bool)
        found, count = [], 0
        for cost in range(self.energy + 1):
            due = waiting.cost == cost
            level, waiting = waiting.only(due), waiting.only(~due)
            keys = self._square(level.at) * HEADINGS + level.heading
            kept = firsts(keys, level.bends)
            level, seen[keys] = level.only(kept), True
            found.append(level)
            if cost < self.energy and len(kept):
                waiting = _joined([waiting, self._onward(level, keys[kept], count, seen)])
            count += len(kept)
        return _joined(found)

    def _onward(self, level: Rows, own_keys: Indices, first: int, seen: Mask) -> Rows:
        stride = self.ways[level.heading] * self.step
        price = np.maximum(
            self._worst(self._free, level.at + stride / 2, level.heading),
            self._worst(self._price, level.at + stride, level.heading),
        )
        here = self._worst(self._free, level.at, level.heading)
        if self._close:  # a whole step might take it past an enemy and clear again
            nudged = level.at + stride * _NUDGE_CM / self.step
            barred = self._crowds(nudged, level.heading)
            price[barred] = here[barred] = math.inf
        cost = level.cost[:, None] + np.where(_STEPPED, price[:, None], here[:, None])
        further = np.zeros(len(cost))
        if self._goal:
            further = (np.abs(level.at - self._goal.at) - self._goal.radius) / self.step - 1
        parent, move = np.nonzero(cost + np.maximum(0, further)[:, None] <= self.energy)
        stepped, turn, before = _STEPPED[move], _TURNS[move], level.heading[parent]
        at, heading = (
            level.at[parent] + stride[parent] * np.where(stepped, 1, _NUDGE_CM / self.step),
            (before + turn) % HEADINGS,
        )
        keys = self._square(at) * HEADINGS + heading
        paid = cost[parent, move].astype(np.int64)
        bends = level.bends[parent] + (turn != 0) + 2 * ~stepped
        new = np.flatnonzero(~seen[keys] | (keys == own_keys[parent]))
        new = new[firsts(keys[new], 64 * paid[new] + bends[new])]
        new = new[self.swings(at[new], before[new], turn[new])]
        steps = level.steps[parent] + stepped
        return Rows(at, heading, paid, first + parent, steps, bends, paid < 0).only(new)

    def _pivots(self, rows: Rows, index: Indices, heading: Indices) -> Rows:
        """Those of the poses' pivots that it has the room and the ENE for."""
        start = rows.only(index)
        cost = start.cost + self._table.scenario.rules.pivot_energy
        fits = self.swings(start.at, start.heading, notches(heading - start.heading))
        turned = Rows(start.at, heading, cost, index, start.steps, start.bends + 4, cost >= 0)
        return turned.only(fits & (cost <= self.energy))

    def last_within(self, energy: int) -> Indices:
        """For each pose, the last on the way to it that so much ENE pays for."""
        last = np.arange(len(self.rows.at))
        while (over := self.rows.cost[last] > energy).any():
            last[over] = self.rows.parent[last[over]]
        return last

    def winding(self, index: Indices) -> Indices:
        """The notches that it turns on the way to each pose, left and right together."""
        rows, turned = self.rows, np.zeros_like(index)
        while index.any():
            parent = np.maximum(0, rows.parent[index])
            turned += np.abs(notches(rows.heading[index] - rows.heading[parent]))
            index = parent
        return np.asarray(turned)

    def graft(self, other: "Poses") -> int:
        """Take in those of another flood's poses that it can pay for. Gives where they begin."""
        first, rows = len(self.rows.at), other.rows.only(other.rows.cost <= self.energy)
        parent = np.where(rows.parent > 0, rows.parent + first, 0)
        self.rows = _joined([self.rows, rows._replace(parent=parent)])
        return first

    def towards(self, point: complex) -> Indices:
        """The heading that would face the point, from each pose."""
        angles = np.angle((point - self.rows.at) / self.ways[0], deg=True)
        return np.asarray(np.round(angles / NOTCH).astype(np.int64) % HEADINGS)

    def add_pivots(self, point: complex) -> None:
        """From the cheapest pose in each square, to face the point."""
        rows, wanted = self.rows, self.towards(point)
        index = firsts(self._square(rows.at), rows.cost)
        index = index[np.abs(notches(wanted - rows.heading))[index] > 2]
        self.rows = _joined([rows, self._pivots(rows, index, wanted[index])])

    def may_halt(self, at: Spots, heading: Indices) -> Mask:
        """MOV-8: nobody rests astride a wall."""
        members = self._offsets[heading] + at[:, None]
        points = np.stack([members.real, members.imag], axis=-1)
        return np.asarray(self._ground.restful_at(points).all(axis=1))

    def boxed_in(self, at: Spots, heading: Indices) -> Mask:
        """It can neither go on for two steps, nor turn aside."""
        ahead = (at + self.ways[heading] * self.step * steps for steps in (0.5, 1, 1.5, 2))
        stuck = np.isinf(sum(self._worst(self._free, each, heading) for each in ahead))
        for turn in (-3, 3):
            stuck[stuck] = ~self.swings(at[stuck], heading[stuck], np.full(stuck.sum(), turn))
        return np.asarray(stuck)

    def runs(self, enemies: list[Miniature], budget: Indices) -> Runs:
        """`budget` is the ENE that it may spend from each pose."""
        rows, bodies = self.rows, spots([each.at for each in enemies])
        touch = self._lead.radius + enemies[0].radius
        middle = bodies.mean()
        spread = np.abs(bodies - middle).max() + np.abs(self.slots).max() + touch
        local = (middle - rows.at) / self.ways[rows.heading]
        reach = np.minimum(budget, _LONGEST_RUN) * self.step
        pose = np.flatnonzero(
            (local.real > 0) & (local.real < reach + spread) & (np.abs(local.imag) < 0.9 * spread)
            & (reach > 0)
        )  # fmt: skip
        ahead = (bodies - rows.at[pose, None]) / self.ways[rows.heading[pose], None]
        apart = (ahead[:, None] - self.slots[:, None]).reshape(-1, len(bodies) * len(self.slots))
        chord = touch**2 - apart.imag**2
        lengths = np.where((chord > 0) & (apart.real > 0), apart.real - np.abs(chord) ** 0.5, 1e6)
        length, (slot, struck) = lengths.min(axis=1), np.divmod(lengths.argmin(axis=1), len(bodies))
        near = (length <= reach[pose]) & (length > _NUDGE_CM)
        pose, length, slot, struck = pose[near], length[near], slot[near], struck[near]
        at, heading, cost = rows.at[pose], rows.heading[pose], np.zeros(len(pose))
        for step in range(math.ceil(length.max(initial=0) / self.step)):
            some = np.flatnonzero(length > step * self.step)
            gone = np.minimum(length[some], np.array([[step + 0.5], [step + 1]]) * self.step)
            ends = (at[some] + self.ways[heading[some]] * gone).ravel()
            prices = self._worst(self._free, ends, np.tile(heading[some], 2))
            cost[some] += prices.reshape(2, -1).max(axis=0)
        able = (cost <= budget[pose]) & self.may_halt(at + self.ways[heading] * length, heading)
        paid = cost[able].astype(np.int64)
        return Runs(pose[able], length[able], paid, self.slots[slot[able]], struck[able])

    def exact_run(self, index: int, roughly: float) -> float:
        """From a pose into contact, to the rules' own measure."""
        at, reach = self.rows.at[index], roughly + self._table.klik
        ground = marching.Ground(self._table, self._formation, abs(at - self._origin) + reach)
        facing = self._formation.facing + NOTCH * int(self.rows.heading[index])
        return round(ground.run_to_contact((float(at.real), float(at.imag)), facing, reach), 3)

    def orders(self, index: int) -> list[orders.Action]:
        """Those that take it to a pose."""
        rows, unit, way = self.rows, self._formation.id, []
        while index:
            way.append(index)
            index = int(rows.parent[index])
        given: list[orders.Action] = []
        for index in reversed(way):
            parent, heading = rows.parent[index], int(rows.heading[index])
            if rows.pivoted[index]:
                given.append(orders.Pivot(unit, (self._formation.facing + heading * NOTCH) % 360))
                continue
            length = self.step if rows.steps[index] > rows.steps[parent] else _NUDGE_CM
            turn = float(notches(heading - rows.heading[parent])) * NOTCH
            legs: list[tuple[float, float]] = []
            if given and isinstance(last := given[-1], orders.March):
                legs, given = list(last.legs), given[:-1]
            if legs and not legs[-1][1]:
                length += legs.pop()[0]
            given.append(orders.March(unit, (*legs, (length, turn))))
        return given


def _blot(layer: Floats, at: complex, radius: float, value: float) -> None:
    x, y, r = at.real / raster.PIXEL_CM, at.imag / raster.PIXEL_CM, radius / raster.PIXEL_CM
    left, top = max(0, math.ceil(x - r)), max(0, math.ceil(y - r))
    part = layer[left : int(x + r) + 1, top : int(y + r) + 1]
    across, down = np.arange(len(part)) + left - x, np.arange(part.shape[1]) + top - y
    part[across[:, None] ** 2 + down**2 <= r * r] = value
