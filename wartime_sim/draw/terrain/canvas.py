"""The picture that terrain is painted on, and the part of it that one piece covers."""

import math
import zlib
from copy import copy
from functools import cached_property

import numpy as np
import pygame

from wartime_sim.draw.noise import Cells, Field, blend, cells, lit, noise_at, noise_grid, ramp, step
from wartime_sim.draw.outlines import bounds, edges, girth, spine
from wartime_sim.model.measures import Point, angle_between, bearing, heading
from wartime_sim.model.terrain import Terrain

MARGIN_CM = 1.2  # room for a bank or a verge outside the polygon
_REACH_CM = 6.0  # depths are measured no further than this


class Canvas:
    """The `part` of a table that is `size` px when whole."""

    def __init__(
        self, size_cm: Point, size: tuple[int, int], klik_cm: float, part: pygame.Rect
    ) -> None:
        width, height = part.size
        self.size_cm, self.klik_cm = size_cm, klik_cm
        self.scale = size[0] / size_cm[0]
        columns = np.arange(part.left, part.right, dtype=np.float32)
        rows = np.arange(part.top, part.bottom, dtype=np.float32)
        self.xs = (columns[None, :] + 0.5) * (size_cm[0] / size[0])
        self.ys = (rows[:, None] + 0.5) * (size_cm[1] / size[1])
        self.colour = np.zeros((3, height, width), np.float32)
        self.height = np.zeros((height, width), np.float32)  # in cm; this casts the shadows
        self.water = np.zeros((height, width), np.bool_)

    def inner(self, part: pygame.Rect) -> "Canvas":
        """So much of it, counted from its own corner. The two share their paint."""
        rows, columns, inner = (
            slice(part.top, part.bottom),
            slice(part.left, part.right),
            copy(self),
        )
        inner.xs, inner.ys = self.xs[:, columns], self.ys[rows]
        inner.colour = self.colour[:, rows, columns]
        inner.height, inner.water = self.height[rows, columns], self.water[rows, columns]
        return inner


class Area:
    """A rectangle of the canvas. Its arrays are views, so painting them paints the canvas."""

    def __init__(self, canvas: Canvas, rows: slice, columns: slice, seed: int) -> None:
        self.scale, self.seed = canvas.scale, seed
        self.xs, self.ys = canvas.xs[:, columns], canvas.ys[rows]
        self.colour = canvas.colour[:, rows, columns]
        self.height = canvas.height[rows, columns]
        self.water = canvas.water[rows, columns]
        self.chance = np.random.default_rng(seed)

    def noise(self, size_cm: float, seed: int) -> Field:
        """From -0.5 to 0.5, and the same at one place whichever area asks."""
        size_cm = max(size_cm, 1 / self.scale)
        values = noise_grid(self.xs / size_cm, self.ys / size_cm, seed)
        values -= 0.5
        return values

    def cells(self, size_cm: float, seed: int) -> Cells:
        warp = self.noise(size_cm * 0.6, seed) * 0.2
        return cells(self.xs / size_cm + warp, self.ys / size_cm - warp, seed)

    def lit(self, relief_cm: Field) -> Field:
        return lit(relief_cm, self.scale)

    def grit(self, strength: float) -> Field:
        """The light on a rough surface."""
        return self.lit((self.noise(0.11, 1) * 0.05 + self.noise(0.37, 2) * 0.09) * strength)

    def edge(self, depth_cm: Field) -> Field:
        """1 where the depth is positive and 0 elsewhere, with one soft pixel between."""
        return np.clip(depth_cm * self.scale + 0.5, 0, 1)

    def paint(self, picture: Field, share: Field) -> None:
        for channel, new in zip(self.colour, picture, strict=True):
            channel += (new - channel) * share

    def spots(self, per_cm2: float, where: Field) -> tuple[Field, Field]:
        """The rows and columns of random pixels, each kept with the chance that `where` gives."""
        count = round(min(per_cm2 / self.scale**2, 0.05) * self.height.size)
        rows, columns = (self.chance.integers(side, size=count) for side in self.height.shape)
        kept = self.chance.random(count) < where[rows, columns]
        return rows[kept], columns[kept]

    def dab(self, rows: Field, columns: Field, colour: Field | float, share: Field | float) -> None:
        """Blend a colour into single pixels."""
        height, width = self.height.shape
        kept = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width) & (share > 0)
        pixels = np.s_[:, rows[kept].astype(np.intp), columns[kept].astype(np.intp)]
        under, over = self.colour[pixels], np.broadcast_to(colour, (3, *kept.shape))[:, kept]
        self.colour[pixels] = blend(under, over, np.broadcast_to(share, kept.shape)[kept])

    def pebbles(
        self, per_cm2: float, where: Field, radius_cm: float, stops: tuple[int, ...]
    ) -> None:
        """Scatter small lit lumps, each with its shadow."""
        radius = radius_cm * self.scale
        if radius < 0.6:
            return
        rows, columns = (each[:, None] for each in self.spots(per_cm2, where))
        reach = math.ceil(radius * 1.3)
        down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, 1, -1)
        size, turn, shade = self.chance.random((3, len(rows), 1))
        size = radius * (0.4 + 0.6 * size**2)
        angle = np.arctan2(down, across) + turn * 6.3
        away = np.hypot(down, across) * (1 + 0.16 * np.sin(2 * angle) + 0.07 * np.sin(5 * angle))
        share = np.clip(size - away + 0.5, 0, 1)
        self.dab(
            rows + down + size * 0.4 + 0.5, columns + across + size * 0.4 + 0.5, 12, share * 0.4
        )
        light = 1 - 0.3 * np.clip((down + across) / size, -1.2, 1.2) * np.minimum(away / size, 1)
        self.dab(rows + down, columns + across, ramp(shade, stops) * light, share)

    def tufts(self, per_cm2: float, where: Field, length_cm: float, stops: tuple[int, ...]) -> None:
        """Scatter sprays of blades."""
        rows, columns = (each[:, None, None] for each in self.spots(per_cm2, where))
        shares = np.linspace(0.15, 1, max(2, round(length_cm * self.scale)))
        angle = self.chance.normal(-1.5, 0.75, (len(rows), 6, 1))
        reach = self.chance.uniform(0.5, 1, angle.shape) * shares * length_cm * self.scale
        rows, columns = rows + np.sin(angle) * reach, columns + np.cos(angle) * reach
        self.dab(rows + 1, columns + 1, 14, 0.24)
        self.dab(rows, columns, ramp(shares * self.chance.uniform(0.5, 1, angle.shape), stops), 0.7)


class Patch(Area):
    """The area round one piece. `depth` is the distance in from its edge, negative outside."""

    def __init__(self, canvas: Canvas, piece: Terrain) -> None:
        left, top, right, bottom = bounds(piece.polygon)
        rows = _span(canvas.ys[:, 0], top, bottom, MARGIN_CM)
        columns = _span(canvas.xs[0], left, right, MARGIN_CM)
        super().__init__(canvas, rows, columns, zlib.crc32(repr(piece.polygon).encode()) % 9973)
        self.piece, self.girth = piece, girth(piece.polygon)
        self.top = piece.height_k * canvas.klik_cm
        self._edges = edges(piece.polygon)
        self.depth, self._nearest = self._measure(canvas.size_cm)
        self.inside = self.edge(self.depth)

    def stand(self, share: Field, heights: Field | float = 1) -> None:
        """Cast a shadow from shares of the piece's height."""
        np.maximum(self.height, (share > 0.5) * np.float32(self.top) * heights, out=self.height)

    def bevel(self, width_cm: float) -> Field:
        """Light on the edges that face the sun, shade on the others, and a dark line round."""
        line: Field = 0.6 + 0.4 * self.edge(self.depth - 0.05)
        return line * self.lit(np.clip(self.depth, -1, width_cm) * 2.2)

    def face(self, most_cm: float) -> Field:
        """The strip inside the lower right edges where a tall piece shows its shaded side."""
        far = max(1, round(min(most_cm, self.girth * 0.28) * self.scale))
        beyond = np.pad(self.inside, (0, far), "edge")[far:, far // 2 :]
        shown: Field = 1 - beyond[:, : self.inside.shape[1]]
        return shown

    def axes(self) -> tuple[Field, Field, Point]:
        """Distances along and across the piece from its corner, and its length and width."""
        start, end, width = spine(self.piece.polygon)
        cos, sin = heading((0, 0), bearing(start, end), 1)
        x, y = self.xs - start[0], self.ys - start[1]
        return x * cos + y * sin, y * cos - x * sin + width / 2, (math.dist(start, end), width)

    @cached_property
    def shore(self) -> Field:
        """The distance round the outline to the nearest edge, which follows every bend."""
        starts, ends = np.array(self._edges, np.float32).transpose(1, 0, 2)
        lengths = np.hypot(*(ends - starts).T)
        ways = (ends - starts) / lengths[:, None]
        offsets = lengths.cumsum() - lengths - (starts * ways).sum(1)
        walked: Field = self._project(ways) + offsets[self._nearest]
        return walked

    def streaks(self, long_cm: float, wide_cm: float, seed: int) -> Field:
        """Noise from -0.5 to 0.5 drawn out along the edges. It dies away far from them."""
        across = self.depth + 0.3 * self.noise(2.2, 28)
        values = noise_at(self.shore / long_cm, across / wide_cm, seed) - 0.5
        values *= step(self.depth, _REACH_CM, _REACH_CM - 1)
        return values

    def course(self) -> Field:
        """The distance along a wall, on which its two faces agree."""
        ways: list[Point] = []
        way = heading((0, 0), bearing(*spine(self.piece.polygon)[:2]), 1)
        for a, b in self._edges * 2:  # twice, so that a short first edge follows the last
            if math.dist(a, b) > 1.5 * self.girth:
                way = heading((0, 0), (bearing(a, b) + 31) % 180 - 31, 1)
            ways.append(way)
        return self._project(np.array(ways[len(self._edges) :], np.float32))

    def flanks(self) -> Field:
        """1 beside the sides of a strip, and 0 beside its square ends."""
        ways = [bearing(a, b) for a, b in self._edges]
        turned = zip(ways[-1:] + ways[:-1], ways[1:] + ways[:1], self._edges, strict=True)
        sides = [
            angle_between(before, after) < 150 or math.dist(*edge) > 2 * self.girth
            for before, after, edge in turned
        ]
        return np.array(sides, np.float32).take(self._nearest)

    def _project(self, ways: Field) -> Field:
        along: Field = self.xs * ways[:, 0][self._nearest] + self.ys * ways[:, 1][self._nearest]
        return along

    def _measure(self, size_cm: Point) -> tuple[Field, Field]:
        reach = min(_REACH_CM, self.girth + MARGIN_CM)
        xs, ys = self.xs[0], self.ys[:, 0]
        squared = np.full(self.height.shape, reach**2, np.float32)
        nearest = np.zeros(self.height.shape, np.int32)
        crossings = np.zeros((len(ys), len(xs) + 1), np.bool_)
        for index, (a, b) in enumerate(self._edges):
            run, rise = b[0] - a[0], b[1] - a[1]
            if len(rows := np.flatnonzero((ys > a[1]) != (ys > b[1]))):
                crossings[rows, xs.searchsorted(a[0] + (ys[rows] - a[1]) * run / rise)] ^= True
            if _off_table(a, b, size_cm):
                continue  # a river that ends at the table's edge has no bank there
            near = _span(ys, a[1], b[1], reach), _span(xs, a[0], b[0], reach)
            x, y = self.xs[:, near[1]] - a[0], self.ys[near[0]] - a[1]
            share = np.clip((x * run + y * rise) / (run * run + rise * rise), 0, 1)
            away = (x - share * run) ** 2 + (y - share * rise) ** 2
            np.copyto(nearest[near], index, where=away < squared[near])
            np.minimum(squared[near], away, out=squared[near])
        depth = np.sqrt(squared)
        np.negative(depth, out=depth, where=~np.logical_xor.accumulate(crossings, 1)[:, :-1])
        return depth, nearest


def _span(places: Field, a: float, b: float, margin: float) -> slice:
    return slice(*places.searchsorted((min(a, b) - margin, max(a, b) + margin)))


def _off_table(a: Point, b: Point, size_cm: Point) -> bool:
    return any(
        max(p, q) <= 0 or min(p, q) >= side for p, q, side in zip(a, b, size_cm, strict=True)
    )
