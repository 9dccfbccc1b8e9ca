"""A region cut into triangles, through which one can look from corner to corner.

Looking costs only as much as is seen, however large the region. Points are complex numbers here,
and left is the way that their angles grow.
"""

import cmath
from collections.abc import Iterator

import numpy as np
import shapely

from wartime_sim.model.measures import Point

_FLAT = 1e-9  # the sine of a bend that is none
_WIDER = cmath.rect(1, 1e-6)  # so that rounding never hides a corner that lies dead ahead
_INWARD = 1e-6  # of the way to a triangle's middle
_NEAR_CM = 0.01  # a point may be outside the region by less than this

# A side to look through, from inside its triangle, between a right ray and a left one.
Cone = tuple[int, complex, complex]


def _leftward(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real


def _after(side: int) -> int:
    return side - 2 if side % 3 == 2 else side + 1


def _before(side: int) -> int:
    return side - 1 if side % 3 else side + 2


def _triangles(region: shapely.Geometry) -> shapely.Geometry:
    try:
        return shapely.constrained_delaunay_triangles(region)
    except shapely.errors.GEOSException:  # holes that touch at a point can defeat it
        return shapely.constrained_delaunay_triangles(
            shapely.buffer(region, -1e-4, join_style="mitre")
        )


class Mesh:
    """Triangle n has sides 3n to 3n + 2, each with the triangle on its left."""

    def __init__(self, region: shapely.Geometry) -> None:
        rings = (shapely.get_coordinates(_triangles(region)) @ (1, 1j)).reshape(-1, 4)
        if (rings[:, :3].conj() * rings[:, 1:]).imag.sum() < 0:
            rings = rings[:, ::-1]
        self._rings = rings
        self._boxes = np.array(
            [f(axis, axis=1) for axis in (rings.real, rings.imag) for f in (np.min, np.max)]
        )
        points, starts = np.unique(rings[:, :3].ravel(), return_inverse=True)
        ends = np.roll(starts.reshape(-1, 3), -1, axis=1).ravel()
        names, backwards = starts * len(points) + ends, ends * len(points) + starts
        order = names.argsort()
        twins = order[names[order].searchsorted(backwards) % len(names)]
        walls = np.flatnonzero(names[twins] != backwards)
        twins[walls] = -1
        leaving, previous = np.zeros((2, len(points)), dtype=np.int64)
        leaving[starts[walls]], previous[ends[walls]] = walls, starts[walls]
        onward, back = points[ends[leaving]] - points, points[previous] - points
        onward, back = (way / np.maximum(np.abs(way), 1e-300) for way in (onward, back))
        self.points: list[complex] = points.tolist()
        self._starts: list[int] = starts.tolist()
        self._twins: list[int] = twins.tolist()  # the same side from the other triangle
        self._leaving: list[int] = leaving.tolist()  # the wall that starts at each corner
        self._onward: list[complex] = onward.tolist()  # the ways that its two walls go
        self._back: list[complex] = back.tolist()
        self._juts: list[bool] = ((onward.conj() * back).imag < _FLAT).tolist()

    def locate(self, point: Point) -> tuple[int, complex]:
        """The nearest triangle, and the nearest place that is strictly inside it."""
        (x, y), (left, right, top, bottom) = point, self._boxes
        away = np.maximum(np.maximum(left - x, x - right), np.maximum(top - y, y - bottom))
        near = np.flatnonzero(away <= max(away.min(), 0) + _NEAR_CM)
        rings = self._rings[near]
        ways = shapely.shortest_line(
            shapely.polygons(np.stack([rings.real, rings.imag], axis=-1)), shapely.Point(point)
        )
        best = shapely.length(ways).argmin()
        triangle, edge = int(near[best]), complex(*shapely.get_coordinates(ways)[2 * best])
        middle = sum(self.points[self._starts[3 * triangle + n]] for n in range(3)) / 3
        return triangle, edge + (middle - edge) * _INWARD

    def seen_from(self, triangle: int, at: complex) -> list[int]:
        """The jutting corners in sight of a place that was located."""
        sides = range(3 * triangle, 3 * triangle + 3)
        corners = [self._starts[side] for side in sides]
        rays = [self.points[corner] - at for corner in corners]
        cones = [(side, rays[n], rays[n - 2]) for n, side in enumerate(sides)]
        return self._look(at, cones, corners)

    def wraps(self, corner: int, way: complex) -> bool:
        """Whether a string that comes that way could be pulled taut round the corner."""
        onward, back = self._onward[corner], self._back[corner]
        return _leftward(way, onward) * _leftward(way, back) >= -_FLAT * abs(way) ** 2

    def seen_round(self, corner: int, way: complex) -> list[int]:
        """The jutting corners that such a string could go on to: those in the corner's shadow."""
        at, onward, back = self.points[corner], self._onward[corner], self._back[corner]
        fan = [(side, self._starts[side], self._starts[_after(side)]) for side in self._fan(corner)]
        if ((onward - back).conjugate() * way).real > 0:
            right, left = self.points[fan[0][1]] - at, way * _WIDER
        else:
            right, left = way / _WIDER, self.points[fan[-1][2]] - at
        seen, cones = [], []
        for side, first, second in fan:
            a, b = self.points[first] - at, self.points[second] - at
            a_in = _leftward(right, a) >= 0 and _leftward(a, left) >= 0
            b_in = _leftward(right, b) >= 0 and _leftward(b, left) >= 0
            if a_in or b_in:
                seen += [first] * a_in + [second] * b_in
                cones.append((side, a if a_in else right, b if b_in else left))
        return self._look(at, cones, seen)

    def _fan(self, corner: int) -> Iterator[int]:
        """The far sides of its triangles, from one of its walls leftwards to the other."""
        side = first = self._leaving[corner]
        while side >= 0:
            yield _after(side)
            if (side := self._twins[_before(side)]) == first:
                return

    def _look(self, at: complex, cones: list[Cone], seen: list[int]) -> list[int]:
        points, starts, twins = self.points, self._starts, self._twins
        while cones:  # the hottest loop of routing, so its sums are written out
            side, right, left = cones.pop()
            while (side := twins[side]) >= 0:
                place = side % 3
                near, far = side - 2 if place == 2 else side + 1, side - 1 if place else side + 2
                ray = points[starts[far]] - at
                if right.real * ray.imag <= right.imag * ray.real:
                    side = far
                elif ray.real * left.imag <= ray.imag * left.real:
                    side = near
                else:
                    seen.append(starts[far])
                    cones.append((near, right, ray))
                    side, right = far, ray
        return [corner for corner in seen if self._juts[corner]]
