"""Shortest ways through a region: taut strings, found as far as they are needed."""

import heapq
import math
from functools import cached_property, lru_cache

import shapely

from wartime_sim.geometry.mesh import Mesh
from wartime_sim.geometry.regions import Region, distance, nearest, part_at
from wartime_sim.model.measures import Outline, Point, snap

_SLACK_CM = 0.002  # lets a route end on a rounded position
_START = -1

_mesh_of = lru_cache(maxsize=4)(Mesh)  # each waypoint is a new start on the same ground


class _Search:
    """A* from one place. What it has found holds for any goal, so the next one carries it on."""

    def __init__(self, mesh: Mesh, start: Point) -> None:
        self.mesh = mesh
        triangle, self.start = mesh.locate(start)
        self._walked = {_START: 0.0}
        self._parents: dict[int, int] = {}
        self._waiting: set[int] = set()  # reached, and not yet looked round
        self._reach(mesh.seen_from(triangle, self.start), _START)

    def _at(self, corner: int) -> complex:
        return self.start if corner == _START else self.mesh.points[corner]

    def _reach(self, corners: list[int], parent: int) -> list[int]:
        """Those to which that is the shortest way so far."""
        points, walked, shorter = self.mesh.points, self._walked, []
        at, before = self._at(parent), walked[parent]
        for corner in corners:
            way = points[corner] - at
            if (length := before + abs(way)) < walked.get(corner, math.inf) - 1e-9:
                walked[corner], self._parents[corner] = length, parent
                shorter.append(corner)
                if self.mesh.wraps(corner, way):
                    self._waiting.add(corner)
                else:
                    self._waiting.discard(corner)
        return shorter

    def corners_to(self, triangle: int, goal: complex) -> list[Point] | None:
        points, walked, waiting = self.mesh.points, self._walked, self._waiting

        def guess(corner: int) -> tuple[float, int]:
            return walked[corner] + abs(points[corner] - goal), corner

        last = set(self.mesh.seen_from(triangle, goal))
        best = min(map(guess, last & walked.keys()), default=(math.inf, _START))
        queue = sorted(map(guess, waiting))
        while queue and queue[0] < best:
            _, corner = heapq.heappop(queue)
            if corner in waiting:
                waiting.remove(corner)
                way = points[corner] - self._at(self._parents[corner])
                for other in self._reach(self.mesh.seen_round(corner, way), corner):
                    if other in waiting:
                        heapq.heappush(queue, guess(other))
                    if other in last:
                        best = min(best, guess(other))
        path, corner = [], best[1]
        while corner != _START:
            path.append(snap((points[corner].real, points[corner].imag)))
            corner = self._parents[corner]
        return path[::-1] or None


class Routes:
    """Ways from one point."""

    def __init__(self, region: Region, start: Point) -> None:
        self._start = start
        self.region = part_at(region, start)
        self._entry = nearest(self.region, start)

    def to(self, goal: Point) -> Outline | None:
        """The path from the start, or None if the goal is not in the region."""
        if self._entry is None or distance(self.region, goal) > _SLACK_CM:
            return None
        straight = goal == self._entry or self._sees(self._entry, goal)
        middle = [] if straight else self._corners_to(goal)
        if middle is None:
            return None
        return tuple(dict.fromkeys([self._start, self._entry, *middle, goal]))

    @cached_property
    def _search(self) -> _Search:
        return _Search(_mesh_of(self.region), self._entry or self._start)

    def _corners_to(self, goal: Point) -> list[Point] | None:
        start, (triangle, end) = self._search.start, self._search.mesh.locate(goal)
        if self._sees((start.real, start.imag), (end.real, end.imag)):  # only rounding parted them
            return []
        return self._search.corners_to(triangle, end)

    def _sees(self, start: Point, end: Point) -> bool:
        shapely.prepare(self.region)
        return bool(shapely.contains_properly(self.region, shapely.linestrings([start, end])))
