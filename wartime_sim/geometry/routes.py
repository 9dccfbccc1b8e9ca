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
        self._links: dict[int, list[int]] = {}  # the tangents from each corner; -1 is the start
        self._clear: dict[tuple[int, int], bool] = {}

    def to(self, goal: Point) -> Outline | None:
        """The path from the start, or None if the goal is not in the region."""
        if self._entry is None or shapely.intersects_xy(self._walls, *goal):
            return None
        middle: list[Point] | None = []
        if goal != self._entry and not self._sees(self._entry, goal):
            middle = self._search(self._entry, goal)
        if middle is None:
            return None
        return tuple(dict.fromkeys([self._start, self._entry, *middle, goal]))

    def _search(self, entry: Point, goal: Point) -> list[Point] | None:
        """Few links are ever followed, so each is only tried against the walls when it is."""
        corners = self._points
        last = set(self._tangents(goal))
        queue: list[tuple[float, float, int, int]] = []

        def visit(corner: int, walked: float, parent: int) -> None:
            guess = walked + math.dist(corners[corner], goal)
            heapq.heappush(queue, (guess, walked, corner, parent))

        if -1 not in self._links:
            self._links[-1] = self._tangents(entry)
        for corner in self._links[-1]:
            visit(corner, math.dist(entry, corners[corner]), -1)
        parents: dict[int, int] = {}
        while queue:
            _, walked, corner, parent = heapq.heappop(queue)
            if corner in parents:
                continue
            if (parent, corner) not in self._clear:
                before = entry if parent < 0 else corners[parent]
                self._clear[parent, corner] = self._sees(before, corners[corner])
            if not self._clear[parent, corner]:
                continue
            parents[corner] = parent
            if corner in last and self._sees(goal, corners[corner]):
                path = []
                while corner >= 0:
                    path.append(snap(corners[corner]))
                    corner = parents[corner]
                return path[::-1]
            if corner not in self._links:
                self._links[corner] = self._tangents(corners[corner], corner)
            for other in self._links[corner]:
                if other not in parents:
                    visit(other, walked + math.dist(corners[corner], corners[other]), corner)
        return None

    def _sees(self, start: Point, end: Point) -> bool:
        return not shapely.intersects(self._walls, shapely.linestrings([start, end]))

    def _tangents(self, point: Point, corner: int | None = None) -> list[int]:
        """The corners that a taut string from here could wrap, were nothing in between."""
        rays = self._corners - point
        reach = np.hypot(*rays.T)
        rays = rays / np.maximum(reach, 1e-9)[:, None]
        wanted = _tangent(rays, self._before, self._after) | (reach < 2 * _SLACK_CM)
        if corner is not None:
            wanted &= _tangent(rays, self._before[corner], self._after[corner])
            wanted[corner] = False
        return list(wanted.nonzero()[0].tolist())


def _tangent(rays: Floats, before: Floats, after: Floats) -> NDArray[np.bool_]:
    return cross(rays, before) * cross(rays, after) >= -0.01


def _jutting_corners(region: Region) -> tuple[Floats, Floats, Floats]:
    """The corners that point into the region, with the directions of their two edges."""
    rings = shapely.get_rings(shapely.orient_polygons(region))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    own = np.flatnonzero(ring[:-1] == ring[1:])  # a ring's last point repeats its first
    first, beyond = ring.searchsorted(ring[own]), ring.searchsorted(ring[own], "right")
    previous = np.where(own == first, beyond - 2, own - 1)
    edges = [points[other] - points[own] for other in (previous, own + 1)]
    before, after = (e / np.maximum(np.hypot(*e.T), 1e-12)[:, None] for e in edges)
    juts = cross(before, after) > 1e-9
    return points[own][juts], before[juts], after[juts]
