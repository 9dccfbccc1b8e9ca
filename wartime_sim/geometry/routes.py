"""Shortest ways through a region, on a tangent graph that is built as far as it is needed."""

import heapq
import math

import numpy as np
import shapely
from numpy.typing import NDArray

from wartime_sim.geometry.arrays import Floats, cross
from wartime_sim.geometry.regions import Region, nearest, part_at
from wartime_sim.model.measures import Outline, Point, snap

_SLACK_CM = 0.002  # lets a route run along an edge, and start from a rounded position


class Routes:
    """Ways from one point."""

    def __init__(self, region: Region, start: Point) -> None:
        self._start = start
        self.region = part_at(region, start)
        self._entry = nearest(self.region, start)
        if self._entry is None:
            return
        frame = shapely.buffer(shapely.envelope(self.region), 1, join_style="mitre")
        self._walls = frame.difference(shapely.buffer(self.region, _SLACK_CM, join_style="mitre"))
        shapely.prepare([self._walls, self.region])
        self._corners, self._before, self._after = _jutting_corners(self.region)
        self._points: list[Point] = self._corners.tolist()
        self._links: dict[int, list[int]] = {}  # what each corner sees; -1 is the start

    def to(self, goal: Point) -> Outline | None:
        """The path from the start, or None if the goal is not in the region."""
        if self._entry is None or shapely.intersects_xy(self._walls, *goal):
            return None
        middle: list[Point] | None = []
        if goal != self._entry and self._walls.intersects(shapely.LineString([self._entry, goal])):
            middle = self._search(self._entry, goal)
        if middle is None:
            return None
        return tuple(dict.fromkeys([self._start, self._entry, *middle, goal]))

    def _search(self, entry: Point, goal: Point) -> list[Point] | None:
        corners = self._points
        last = set(self._seen_from(goal))
        queue: list[tuple[float, float, int, int]] = []

        def visit(corner: int, walked: float, parent: int) -> None:
            guess = walked + math.dist(corners[corner], goal)
            heapq.heappush(queue, (guess, walked, corner, parent))

        if -1 not in self._links:
            self._links[-1] = self._seen_from(entry)
        for corner in self._links[-1]:
            visit(corner, math.dist(entry, corners[corner]), -1)
        parents: dict[int, int] = {}
        while queue:
            _, walked, corner, parent = heapq.heappop(queue)
            if corner in parents:
                continue
            parents[corner] = parent
            if corner in last:
                path = []
                while corner >= 0:
                    path.append(snap(corners[corner]))
                    corner = parents[corner]
                return path[::-1]
            if corner not in self._links:
                self._links[corner] = self._seen_from(corners[corner], corner)
            for other in self._links[corner]:
                if other not in parents:
                    visit(other, walked + math.dist(corners[corner], corners[other]), corner)
        return None

    def _seen_from(self, point: Point, corner: int | None = None) -> list[int]:
        """The corners that a taut string from here could wrap."""
        rays = self._corners - point
        reach = np.hypot(*rays.T)
        rays = rays / np.maximum(reach, 1e-9)[:, None]
        wanted = _tangent(rays, self._before, self._after) | (reach < 2 * _SLACK_CM)
        if corner is not None:
            wanted &= _tangent(rays, self._before[corner], self._after[corner])
            wanted[corner] = False
        candidates = np.flatnonzero(wanted)
        ends = self._corners[candidates]
        lines = shapely.linestrings(np.stack([np.broadcast_to(point, ends.shape), ends], axis=1))
        clear: list[int] = candidates[~shapely.intersects(self._walls, lines)].tolist()
        return clear


def _tangent(rays: Floats, before: Floats, after: Floats) -> NDArray[np.bool_]:
    return cross(rays, before) * cross(rays, after) >= -0.01


def _jutting_corners(region: Region) -> tuple[Floats, Floats, Floats]:
    """The corners that point into the region, with the directions of their two edges."""
    found = []
    for ring in shapely.get_rings(shapely.orient_polygons(region)):
        points = shapely.get_coordinates(ring)[:-1]
        edges = [np.roll(points, shift, axis=0) - points for shift in (1, -1)]
        before, after = (e / np.maximum(np.hypot(*e.T), 1e-12)[:, None] for e in edges)
        found.append(np.stack([points, before, after])[:, cross(before, after) > 1e-9])
    corners, before, after = np.concatenate(found, axis=1)
    return corners, before, after
