"""The spots that a miniature could move to now, roughly priced, and paths to them."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from wartime_sim.bots.ground import Ground, distances
from wartime_sim.geometry.arrays import Floats
from wartime_sim.geometry.discs import chord
from wartime_sim.model.measures import Outline, Point, between, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.basics import gap, on_grid
from wartime_sim.rules.routing import Navigator, walks
from wartime_sim.rules.walking import ENGAGING_K

_BERTH_CM = 0.5  # kept from other bases, which a link between two cells could clip
_SHORT_CUT_ENE = 0.3  # that a straight line may cost over the lattice's way
_APPROACHES = 3


class Reach:
    """`points[0]` is where it stands. The rules have the last word on every path."""

    def __init__(self, table: Table, mover: Miniature, ground: Ground, energy: int) -> None:
        self._table, self._mover, self._ground = table, mover, ground
        self.navigator = Navigator(table, mover)
        self._by_squares = on_grid(table) and walks(mover)
        self._discs: list[tuple[Point, float]] = []
        self._cost = np.full(len(ground.lattice.points), math.inf)
        points, costs = np.empty((0, 2)), np.empty(0)
        if energy and self._by_squares:
            squares = {at: n for at, n in self.navigator.squares(energy).items() if n}
            points, costs = np.array([*squares]).reshape(-1, 2), np.array([*squares.values()])
        elif energy:
            points, costs = self._spread(energy)
        self.points: Floats = np.vstack([mover.at, points])
        self.costs: Floats = np.concatenate([[0.0], costs])

    def _spread(self, energy: int) -> tuple[Floats, Floats]:
        table, mover, ground = self._table, self._mover, self._ground
        lattice, furthest = ground.lattice, energy * ground.step
        away = distances(lattice.points, mover.at)
        near = np.flatnonzero(away <= furthest + lattice.pitch)
        points, cost, free = lattice.points[near], self._cost, ground.restful.copy()
        for other in table:
            there = other.has_base and other.level == mover.level and not other.aboard
            if not there or other.id == mover.id or gap(mover, other) > furthest + table.klik:
                continue
            apart = mover.radius + other.radius
            if other.active:
                apart += min(table.klik, gap(mover, other)) * (other.team != mover.team)
                self._discs.append((other.at, apart - 0.005))
                cost[near[distances(points, other.at) < apart + _BERTH_CM]] = -1
            else:
                free[near[distances(points, other.at) < apart + 0.05]] = False
        walled = ground.price[lattice.pixels] == math.inf
        for cell in np.flatnonzero((away <= 1.8 * lattice.pitch) & (cost > 0) & ~walled):
            if self._unbarred(mover.at, self._at(cell)):
                cost[cell] = away[cell] / ground.step * ground.price[lattice.pixels[cell]]
        self._cost = ground.spread(cost, energy + 0.1, ground.fares)
        cells = np.flatnonzero((self._cost < math.inf) & free & (away > lattice.pitch / 2))
        return lattice.points[cells], np.maximum(1, np.ceil(self._cost[cells] - 0.1))

    def _at(self, cell: int) -> Point:
        return snap(self._ground.lattice.points[cell].tolist())

    def _unbarred(self, start: Point, end: Point) -> bool:
        return not any(chord(start, end, at, radius) for at, radius in self._discs)

    def spot(self, index: int) -> Point:
        return snap(self.points[index].tolist())

    def paths(self, index: int) -> Iterator[Outline]:
        """From where it stands, the likeliest first."""
        if self._by_squares:
            with suppress(Refused):
                yield self.navigator.to_point(self.spot(index))
            return
        ground = self._ground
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
                    if self._unbarred(way[here], way[far])
                    and ground.straight(way[here], way[far])
                    <= spent[far] - spent[here] + _SHORT_CUT_ENE
                ),
                here + 1,
            )
            taut.append(way[here])
        yield tuple(taut)
        if len(taut) < len(way):
            yield tuple(way)

    def _approaches(self, target: Miniature) -> tuple[Floats, Floats]:
        """The ENE to touch it by way of each spot, and that spot's gap from it."""
        gaps = distances(self.points, target.at) - self._mover.radius - target.radius
        if self._by_squares:
            return np.where(gaps < 0.7 * self._table.klik, self.costs, math.inf), gaps
        exact = self._cost[self._ground.lattice.cells(self.points)]
        close = gaps <= ENGAGING_K * self._table.klik
        exact[0], close[0] = 0, close[0] or gaps[0] < 0.1
        return np.where(close, exact + np.maximum(gaps, 0) / self._ground.step, math.inf), gaps

    def touch(self, target: Miniature) -> tuple[float, Point]:
        """Roughly the ENE to get into contact with it, and where that would be."""
        costs, _ = self._approaches(target)
        best = int(costs.argmin())
        return float(np.ceil(costs[best] - 0.1)), self._beside(self.spot(best), target)

    def _beside(self, start: Point, target: Miniature) -> Point:
        if self._by_squares or start == target.at:
            return start
        apart = self._mover.radius + target.radius + 0.01
        return snap(between(target.at, start, apart / math.dist(start, target.at)))

    def paths_to_touch(self, target: Miniature) -> Iterator[Outline]:
        if self._by_squares:
            with suppress(Refused):
                yield self.navigator.to_contact(target)
            return
        start, (costs, _) = self._mover.at, self._approaches(target)
        others = [e for e in self._table if e.has_base and e.id not in (target.id, self._mover.id)]
        others = [e for e in others if gap(e, target) < 2 * self._mover.radius + 0.1]

        def has_room(at: Point) -> bool:
            return all(math.dist(at, e.at) >= e.radius + self._mover.radius for e in others)

        end = self._beside(start, target)
        if has_room(end) and self._ground.straight(start, end) <= costs.min() + _SHORT_CUT_ENE:
            yield (start, end)
        tried = 0
        for index in np.argsort(costs, kind="stable").tolist():
            if tried == _APPROACHES or costs[index] == math.inf:
                return
            if has_room(end := self._beside(self.spot(index), target)):
                tried += 1
                yield (*next(self.paths(index)), end) if index else (start, end)
