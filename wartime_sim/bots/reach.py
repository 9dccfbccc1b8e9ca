"""The spots that a miniature could move to now, roughly priced, and paths to them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from wartime_sim.bots.ground import Ground, distances
from wartime_sim.geometry.arrays import Floats, Indices, directions
from wartime_sim.geometry.discs import chord
from wartime_sim.geometry.raster import Mask
from wartime_sim.model.measures import Outline, Point, bearing, heading, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.basics import gap, on_grid
from wartime_sim.rules.routing import Navigator, walks
from wartime_sim.rules.walking import ENGAGING_K, walk

_BERTH_CM = 0.5  # kept from other bases, which a link between two cells could clip
_SHORT_CUT_ENE = 0.3  # that a straight line may cost over the lattice's way
_SIDES = 18  # places round a base that are tried for touching it
_MOST_LEGS = 40


def _within(points: Floats, discs: Sequence[tuple[float, ...]]) -> Mask:
    """Which lie in any of the discs, each an x, a y and a radius."""
    if not discs:
        return np.zeros(len(points), dtype=bool)
    xs, ys, radii = np.array(discs).T[..., None]
    dx, dy = points[:, 0] - xs, points[:, 1] - ys
    return np.asarray((dx * dx + dy * dy < radii * radii).any(axis=0))


class Reach:
    """`points[0]` is where it stands. The rules have the last word on every path."""

    def __init__(self, table: Table, mover: Miniature, ground: Ground, energy: int) -> None:
        self._table, self._mover, self._ground = table, mover, ground
        self._by_squares = on_grid(table) and walks(mover)
        self._others = [
            each
            for each in table
            if each.has_base and each.level == mover.level and not each.aboard
            and each.id != mover.id
        ]  # fmt: skip
        self._bases: list[tuple[Point, float]] = []  # that its centre cannot enter
        self._discs: list[tuple[Point, float]] = []  # the same, with 1 K round enemies
        self._cost = np.full(len(ground.lattice.points), math.inf)
        points, costs = np.empty((0, 2)), np.empty(0)
        if energy and self._by_squares:
            squares = {at: n for at, n in self.navigator.squares(energy).items() if n}
            points, costs = np.array([*squares]).reshape(-1, 2), np.array([*squares.values()])
        elif energy:
            points, costs = self._spread(energy)
        self.points: Floats = np.vstack([mover.at, points])
        self.costs: Floats = np.concatenate([[0.0], costs])

    @cached_property
    def navigator(self) -> Navigator:
        return Navigator(self._table, self._mover)

    def _spread(self, energy: int) -> tuple[Floats, Floats]:
        table, mover, ground = self._table, self._mover, self._ground
        lattice, furthest = ground.lattice, energy * ground.step
        away = distances(lattice.points, mover.at)
        near = np.flatnonzero(away <= furthest + lattice.pitch)
        cost, free = self._cost, ground.restful.copy()
        shut: list[tuple[float, ...]] = []
        lying: list[tuple[float, ...]] = []
        for other in self._others:
            if (between := gap(mover, other)) > furthest + table.klik:
                continue
            apart = mover.radius + other.radius
            if other.active:
                self._bases.append((other.at, apart - 0.005))
                apart += min(table.klik, between) * (other.team != mover.team)
                self._discs.append((other.at, apart - 0.005))
                shut.append((*other.at, apart + _BERTH_CM))
            else:
                lying.append((*other.at, apart + 0.05))
        points = lattice.points.take(near, axis=0)
        cost[near[_within(points, shut)]] = -1
        free[near[_within(points, lying)]] = False
        first = self._first_cells(away)
        halfway = (lattice.points[first] + mover.at) / 2
        price = ground.price[lattice.pixels[first]]
        price = np.maximum(price, np.nan_to_num(ground.prices_at(halfway), posinf=1))
        cost[first] = (away[first] + 1e-9) / ground.step * price
        self._cost = ground.spread(cost, energy + 0.1, ground.fares)
        cells = np.flatnonzero((self._cost < math.inf) & free & (away > lattice.pitch / 2))
        return lattice.points[cells], np.maximum(1, np.ceil(self._cost[cells] - 0.1))

    def _first_cells(self, away: Floats) -> Indices:
        """Those that it can go straight to. In a press, or against a wall, it looks further."""
        ground, at, unshut = self._ground, self._mover.at, self._cost > 0
        lattice = ground.lattice
        close = [e for e in self._discs if math.dist(e[0], at) < e[1] + 3.5 * lattice.pitch]
        pressed = any(math.dist(centre, at) < radius + lattice.pitch for centre, radius in close)
        cells = np.flatnonzero(away <= (3.5 if pressed else 1.8) * lattice.pitch)
        walled = (ground.price[lattice.pixels[cells]] == math.inf).any()
        if walled and not pressed:
            cells = np.flatnonzero(away <= 2.3 * lattice.pitch)
        cells = cells[unshut[cells]]
        if close:
            legs = lattice.points[cells] - at
            centres = np.array([centre for centre, _ in close]) - at
            along = np.clip(centres @ legs.T / (away[cells] ** 2 + 1e-9), 0, 1)
            off = centres[:, None] - along[..., None] * legs
            radii = np.array([radius for _, radius in close])[:, None]
            cells = cells[((off * off).sum(axis=2) >= radii * radii).all(axis=0)]
        if walled:
            cells = cells[ground.restful[cells]]
            cells = cells[np.array([self._may_step(e) for e in cells.tolist()], dtype=bool)]
        return cells

    def _may_step(self, cell: int) -> bool:
        with suppress(Refused):
            walk(self._table, self._mover, (self._mover.at, self._at(cell)))
            return True
        return not walks(self._mover)

    def _at(self, cell: int) -> Point:
        return snap(self._ground.lattice.points[cell].tolist())

    @staticmethod
    def _unbarred(start: Point, end: Point, discs: list[tuple[Point, float]]) -> bool:
        return not any(chord(start, end, at, radius) for at, radius in discs)

    def spot(self, index: int) -> Point:
        return snap(self.points[index].tolist())

    def paths(self, index: int) -> Iterator[Outline]:
        """From where it stands, the likeliest first."""
        if self._by_squares:
            with suppress(Refused):
                yield self.navigator.to_point(self.spot(index))
            return
        ground, start, end = self._ground, self._mover.at, self.spot(index)
        clear = self._unbarred(start, end, self._discs)
        if clear and ground.straight(start, end) <= self.costs[index]:
            yield start, end
        last = int(ground.lattice.cells(self.points[index]))
        cells = list(ground.downhill(self._cost, last, ground.fares))[::-1]
        way = [self._mover.at, *map(self._at, cells)]
        spent = [0.0, *self._cost[cells].tolist()]
        taut, here = [way[0]], 0
        while here < len(way) - 1:
            here = next(
                (
                    far
                    for far in range(len(way) - 1, here + 1, -1)
                    if self._unbarred(way[here], way[far], self._discs)
                    and ground.straight(way[here], way[far])
                    <= spent[far] - spent[here] + _SHORT_CUT_ENE
                ),
                here + 1,
            )
            taut.append(way[here])
        yield tuple(taut)
        if len(taut) < len(way):
            yield tuple(way)

    def _direct(self, target: Miniature) -> tuple[float, int, Point] | None:
        """Straight at it over open ground, which no other way can better."""
        mover, ground = self._mover, self._ground
        towards, apart = bearing(target.at, mover.at), mover.radius + target.radius + 0.01
        end = snap(heading(target.at, towards, apart))
        run = math.dist(mover.at, end)
        dash = heading(end, towards, min(run, ENGAGING_K * self._table.klik))
        clear = (
            all(math.dist(end, e.at) >= e.radius + mover.radius for e in self._others)
            and self._unbarred(mover.at, end, self._bases)
            and (
                run <= ENGAGING_K * self._table.klik or self._unbarred(mover.at, dash, self._discs)
            )
            and ground.straight(mover.at, end) <= run / ground.step + 0.01
            and ground.restful_at(np.array(end))
        )
        return (run / ground.step, 0, end) if clear else None

    def _approaches(self, target: Miniature) -> Iterator[tuple[float, int, Point]]:
        """Ways to touch it, cheapest first: the ENE, the last spot on the way, and the end."""
        table, mover, ground = self._table, self._mover, self._ground
        apart, dash = mover.radius + target.radius, ENGAGING_K * table.klik
        if not self._by_squares and (direct := self._direct(target)):
            yield direct
        gaps = distances(self.points, target.at) - apart
        if self._by_squares:
            beside: list[int] = np.flatnonzero(gaps < 0.7 * table.klik).tolist()
            for index in sorted(beside, key=self.costs.item):
                yield float(self.costs[index]), index, self.spot(index)
            return
        crowd = [
            (each.at, each.radius + mover.radius)
            for each in self._others
            if each.id != target.id and gap(each, target) < dash
        ]
        angles = math.radians(bearing(target.at, mover.at)) + np.arange(_SIDES) * math.tau / _SIDES
        outward = directions(angles)
        ends = target.at + outward * (apart + 0.01)
        free = ground.restful_at(ends) & ~_within(ends, [(*at, room) for at, room in crowd])
        gaps[0] = 0
        close = np.flatnonzero(gaps <= dash)
        spent = np.where(close, self._cost[ground.lattice.cells(self.points[close])], 0)
        legs = self.points[close, None] - ends
        lengths = np.hypot(legs[..., 0], legs[..., 1])
        prices = ground.prices_at(ends + legs / 2)
        costs = spent[:, None] + lengths * np.maximum(prices, ground.prices_at(ends)) / ground.step
        facing = ((legs * outward).sum(axis=2) >= 0) | (not target.active)
        costs[~(facing & free & (lengths <= dash))] = math.inf
        for flat in np.argsort(costs, axis=None, kind="stable")[:_MOST_LEGS].tolist():
            row, side = divmod(flat, _SIDES)
            if costs[row, side] == math.inf:
                return
            start, end = self.spot(close[row]), snap(ends[side].tolist())
            if not any(chord(start, end, *base) for base in self._bases):
                yield float(costs[row, side]), int(close[row]), end

    def touch(self, target: Miniature) -> tuple[float, Point]:
        """Roughly the ENE to get into contact with it, and where that would be."""
        cost, _, end = next(self._approaches(target), (math.inf, 0, self._mover.at))
        return float(np.ceil(cost - 0.1)), end

    def paths_to_touch(self, target: Miniature) -> Iterator[Outline]:
        start = self._mover.at
        for cost, index, end in () if self._by_squares else islice(self._approaches(target), 2):
            if not index or self._ground.straight(start, end) <= cost + _SHORT_CUT_ENE:
                yield start, end
            if index:
                yield *next(self.paths(index)), end
        with suppress(Refused):
            yield self.navigator.to_contact(target)
