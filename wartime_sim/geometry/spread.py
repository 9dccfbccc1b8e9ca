"""How far whole steps carry over ground of mixed prices, found by trying thousands at once.

A step costs the dearest thing that it meets, so the cheapest way is seldom a taut string.
The answers are only as exact as the grid that the ground is read from.
"""

import math
from collections.abc import Iterator, Mapping

import numpy as np
import shapely
from numpy.typing import NDArray

from wartime_sim.geometry.arrays import Floats, Indices, counting, directions
from wartime_sim.geometry.regions import Region, polygons
from wartime_sim.model.measures import Outline, Point, snap

_BLOCKED = 10_000
_FIRST_RAYS = 240
_TURNS = np.radians([0, 17, -17, 42, -42, 80, -80])
_SMOOTHING = np.array([1, 2, 3, 4, 3, 2, 1]) / 16
# The end of a step: where it is, how it got there and what that has cost.
_STOP = np.dtype(
    [("at", "f8", 2), ("heading", "f8"), ("bends", "i8"), ("cost", "i8"), ("parent", "i8")]
)
Prices = NDArray[np.int16]


class _Grid:
    def __init__(self, low: Floats, high: Floats, cell: float) -> None:
        self.low, self.cell = low, cell
        self.columns, self.rows = (int(each) + 1 for each in (high - low) // cell)
        self.size = self.rows * self.columns

    def index(self, x: Floats, y: Floats) -> Indices:
        column: Indices = ((x - self.low[0]) / self.cell).astype(np.int64)
        row: Indices = ((y - self.low[1]) / self.cell).astype(np.int64)
        return row * self.columns + column

    def inside(self, region: Region) -> NDArray[np.bool_]:
        """Which cells have their middle in the region."""
        rings = shapely.get_rings(np.array(polygons(region), dtype=object))
        points, ring = shapely.get_coordinates(rings, return_index=True)
        points = (points - self.low) / self.cell - 0.5
        a, b = points[:-1][ring[:-1] == ring[1:]], points[1:][ring[:-1] == ring[1:]]
        rows = np.clip(np.ceil([a[:, 1], b[:, 1]]), 0, self.rows).astype(np.int64)
        edge, nth = counting(np.abs(rows[0] - rows[1]))
        row, a, b = rows.min(axis=0)[edge] + nth, a[edge], b[edge]
        x = a[:, 0] + (row - a[:, 1]) * (b[:, 0] - a[:, 0]) / (b[:, 1] - a[:, 1])
        flips = np.sort(row * self.columns + np.clip(np.ceil(x), 0, self.columns).astype(np.int64))
        runs = np.diff(flips, prepend=0, append=self.size)
        return np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(self.rows, self.columns)

    def paint(self, layers: Mapping[int, Region]) -> Prices:
        """The highest value at each cell, a cell wide of the mark so that no corner is cut."""
        values = np.ones((self.rows, self.columns), dtype=np.int16)
        for value, region in sorted(layers.items()):
            values[_grown(self.inside(region))] = min(value, _BLOCKED)
        return values.ravel()

    def region(self, cells: NDArray[np.bool_]) -> Region:
        """The cells as a shape, with their staircase smoothed."""
        row, column = np.nonzero(np.diff(cells, prepend=False, append=False))
        runs = shapely.box(column[::2], row[::2], column[1::2], row[::2] + 1)

        def smooth(ring: shapely.LinearRing) -> Floats:
            points = shapely.get_coordinates(shapely.segmentize(ring, 1))[:-1]
            shifts = np.arange(len(_SMOOTHING)) - len(_SMOOTHING) // 2
            nearby = points[(np.arange(len(points))[:, None] + shifts) % len(points)]
            placed: Floats = _SMOOTHING @ nearby * self.cell + self.low
            return placed

        parts = [
            shapely.Polygon(smooth(part.exterior), [smooth(hole) for hole in part.interiors])
            for part in polygons(shapely.union_all(runs))
        ]
        return shapely.simplify(shapely.MultiPolygon(parts).buffer(0), self.cell / 10)


def _grown(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    grown = cells.copy()
    grown[1:] |= cells[:-1]
    grown[:-1] |= cells[1:]
    grown[:, 1:] |= cells[:, :-1]
    grown[:, :-1] |= cells[:, 1:]
    return grown


class Spread:
    """Steps from one point. `rough` is paid for in every step on it, and `hurdles` on meeting."""

    def __init__(
        self,
        start: Point,
        step: float,
        budget: int,
        passable: Region,
        rough: Mapping[int, Region],
        hurdles: Mapping[int, Region],
    ) -> None:
        self._step, self.budget = step, budget
        limits = shapely.total_bounds([passable, shapely.Point(start)])
        low = np.maximum(np.subtract(start, step * budget), limits[:2]) - 2 * step
        high = np.minimum(np.add(start, step * budget), limits[2:]) + 2 * step
        side = float((high - low).max())
        self._fine = _Grid(low, high, max(min(step / 24, 0.15), side / 1500))
        self._coarse = _Grid(low, high, min(max(step / 5, side / 160), step / 2))
        self._ground, self._hurdles = self._fine.paint(rough), self._fine.paint(hurdles)
        self._ground[~self._fine.inside(passable).ravel()] = _BLOCKED
        self._shares = np.linspace(0, 1, max(8, math.ceil(step)) + 1)[:, None]
        self._cheapest = np.full(self._coarse.size, _BLOCKED, dtype=np.int16)
        self._stops = self._explore(start)

    def within(self, budget: int) -> Region:
        cells = (self._cheapest <= budget).reshape(self._coarse.rows, self._coarse.columns)
        return self._coarse.region(~_grown(~_grown(cells)))  # without the pinholes between rays

    def ways(self, goal: Point, under: float) -> Iterator[Outline]:
        """Paths that seem to cost less than `under`, the cheapest and plainest first."""
        away = np.hypot(*(self._stops["at"] - goal).T)
        last = np.flatnonzero((away <= self._step) & (self._stops["cost"] + 1 < under))
        stops = self._stops[last]
        costs = stops["cost"] + self._try(stops["at"], goal - stops["at"])[2][-1]
        onward = np.sum(directions(stops["heading"]) * (goal - stops["at"]), axis=1)
        order = np.lexsort((-onward / np.maximum(away[last], 1e-9), stops["bends"], costs))
        for index in last[order[costs[order] < under]]:
            path, heading = [goal], None
            while index >= 0:
                stop = self._stops[index]
                if stop["heading"] != heading or stop["parent"] < 0:
                    path.append(snap(stop["at"]))
                index, heading = stop["parent"], stop["heading"]
            yield tuple(path[::-1])

    def _try(self, starts: Floats, steps: Floats) -> tuple[Floats, Floats, Prices]:
        """Points along each step, in a column, and what the step would cost if it ended there."""
        x, y = (starts[:, axis] + self._shares * steps[:, axis] for axis in (0, 1))
        cells = self._fine.index(x, y)
        heights, prices = self._hurdles[cells], self._ground[cells[1:]]
        prices = np.maximum(prices, heights[1:] * (heights[1:] > heights[:-1]))
        for row in range(1, len(prices)):
            np.maximum(prices[row], prices[row - 1], out=prices[row])
        return x[1:], y[1:], prices

    def _explore(self, start: Point) -> NDArray[np.void]:
        waiting = np.zeros(_FIRST_RAYS, dtype=_STOP)
        waiting["at"], waiting["parent"] = start, -1
        waiting["heading"] = np.arange(_FIRST_RAYS) * math.tau / _FIRST_RAYS
        visited = np.zeros(self._coarse.size, dtype=bool)
        found, count = [waiting[:0]], 0
        for cost in range(self.budget):
            due = waiting["cost"] == cost
            stops, waiting = waiting.compress(due), waiting.compress(~due)  # quicker than []
            # Only the best stop in a cell may turn; the straight rays from the start all go on.
            cells = self._coarse.index(*stops["at"].T)
            ranked = np.lexsort((-np.hypot(*(stops["at"] - start).T), stops["bends"]))
            best = ranked[np.unique(cells[ranked], return_index=True)[1]]
            turning = np.zeros(len(stops), dtype=bool)
            turning[best] = ~visited[cells[best]]
            visited[cells] = True
            kept = turning | (stops["bends"] == 0)
            stops = stops.compress(kept)
            parent, turn = counting(np.where(turning[kept] & (cost > 0), len(_TURNS), 1))
            headings = stops["heading"][parent] + _TURNS[turn]
            x, y, prices = self._try(stops["at"].take(parent, 0), directions(headings) * self._step)
            passed = self._coarse.index(x, y)
            np.minimum.at(self._cheapest, passed.ravel(), prices.ravel() + np.int16(cost))
            going = np.flatnonzero((cost + prices[-1] < self.budget) & ~visited[passed[-1]])
            ends = np.empty(len(going), dtype=_STOP)
            ends["at"] = np.column_stack([x[-1, going], y[-1, going]])
            ends["heading"], ends["cost"] = headings[going], cost + prices[-1, going]
            ends["bends"] = stops["bends"][parent[going]] + (turn[going] > 0)
            ends["parent"] = count + parent[going]
            found.append(stops)
            count, waiting = count + len(stops), np.concatenate([waiting, ends])
        return np.concatenate(found)
