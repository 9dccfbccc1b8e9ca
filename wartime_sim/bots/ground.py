"""The table as a lattice of cells, with the ENE between them for one kind of mover."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache

import numpy as np

from wartime_sim.bots import weights
from wartime_sim.bots.memo import Memo
from wartime_sim.geometry import raster
from wartime_sim.geometry.arrays import Floats, Indices
from wartime_sim.geometry.raster import Mask
from wartime_sim.model import effects
from wartime_sim.model.measures import Point
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import board, on_grid
from wartime_sim.rules.standing import Height, forbids_rest, obstacles_for
from wartime_sim.rules.traits import has_trait
from wartime_sim.rules.walking import step_cm

MARGIN_CM = 0.3  # kept from obstacles, for the raster's coarseness
_ROUGH_CM = 0.6  # a step pays for its worst ground, so rough ground counts as this much wider
_HURDLES = {Height.WAIST: 2.0, Height.CHEST: 4.5, Height.TALL: math.inf}
_KINGS = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
_KNIGHTS = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]
_MOST_CELLS = 8000


class Lattice:
    """Cells half a K apart, or the squares of a grid."""

    def __init__(self, size: Point, klik: float, grid: bool) -> None:
        finest = math.sqrt(size[0] * size[1] / _MOST_CELLS)
        self.pitch = klik if grid else max(klik / 2, finest)
        self.columns, self.rows = (max(1, int(side / self.pitch)) for side in size)
        column, row = np.divmod(np.arange(self.columns * self.rows), self.rows)
        self.points: Floats = (np.stack([column, row], axis=1) + 0.5) * self.pitch
        ways = np.array(_KINGS if grid else _KINGS + _KNIGHTS)
        across, down = column[:, None] + ways[:, 0], row[:, None] + ways[:, 1]
        self.joined = (across >= 0) & (across < self.columns) & (down >= 0) & (down < self.rows)
        self.links: Indices = np.where(self.joined, across * self.rows + down, 0)
        self.lengths = self.pitch * (np.ones(len(ways)) if grid else np.hypot(*ways.T))
        xs, ys = (self.points[:, axis, None] for axis in (0, 1))
        self.pixels = raster.pixels(size, xs[:, 0], ys[:, 0])
        dx, dy = ways.T * self.pitch
        shares = (0, 0.25, 0.5, 0.75, 1)
        self.link_pixels = [raster.pixels(size, xs + s * dx, ys + s * dy) for s in shares]

    def cells(self, points: Floats) -> Indices:
        limits = (self.columns - 1, self.rows - 1)
        places = np.minimum(np.maximum(points / self.pitch, 0), limits).astype(np.int64)
        return np.asarray(places[..., 0] * self.rows + places[..., 1])

    def near(self, point: Point, distance: float) -> Mask:
        return np.asarray(distances(self.points, point) <= distance)


def distances(points: Floats, point: Point) -> Floats:
    dx, dy = points[..., 0] - point[0], points[..., 1] - point[1]
    return np.asarray(np.sqrt(dx * dx + dy * dy))


_lattice = lru_cache(maxsize=4)(Lattice)


def lattice_of(table: Table) -> Lattice:
    return _lattice(table.scenario.size_cm, table.klik, on_grid(table))


class Ground:
    """Terrain alone. A gate is a door or a wall that an action can get the mover past."""

    def __init__(self, table: Table, mover: Miniature, girth: float, opens: bool) -> None:
        self.lattice, self.size = lattice_of(table), table.scenario.size_cm
        self.step = step_cm(table, mover)
        rigid = bool(mover.transport or table.formation(mover.id))
        ghostly = has_trait(table, mover, "incorporeal")
        self._margin = girth + MARGIN_CM
        if on_grid(table):  # a piece fills a square by covering its middle (MOV-9)
            self._margin = max(0.0, girth - table.klik / 2) + MARGIN_CM
        price = np.ones(raster.shape_of(self.size))
        if mover.level == 1 and not ghostly:
            self._roughen(price, board(table).pieces, 0.0 if on_grid(table) else _ROUGH_CM)
        gated, crowded = price.copy(), np.zeros(price.shape, dtype=bool)
        self.gates: list[Terrain] = []
        for piece, height in obstacles_for(table, mover):
            where = raster.stamp(piece.polygon, self._margin, self.size)
            if forbids_rest(piece, height):
                raster.paint(crowded, where, True)
            if height > Height.NOTHING and not ghostly:
                dear = math.inf if rigid and height >= Height.CHEST else _HURDLES[height]
                raster.paint(price, where, dear)
                if dear == math.inf and not rigid and mover.level == 1:
                    dear = _toll(piece, opens) * self.step / max(2 * self._margin, table.klik / 2)
                    self.gates += [piece] * (dear < math.inf)
                raster.paint(gated, where, dear)
        rim = math.ceil((girth + 0.1) / raster.PIXEL_CM)
        for each in (price, gated):
            each[:rim] = each[-rim:] = each[:, :rim] = each[:, -rim:] = math.inf
        self.price: Floats = price.ravel()
        self._restful = ~crowded.ravel() & (self.price < math.inf)
        self.restful: Mask = self._restful[self.lattice.pixels]
        self.fares, self._far_fares = self._fares(self.price), self._fares(gated.ravel())
        self._fields = Memo[Floats](64)

    def _roughen(self, price: Floats, pieces: tuple[Terrain, ...], margin: float) -> None:
        for piece in sorted(pieces, key=lambda each: (each.height_k, not each.standable)):
            deck = piece.standable and not piece.slope
            if deck or piece.difficulty > 1:
                where = raster.stamp(piece.polygon, 0.0 if deck else margin, self.size)
                raster.paint(price, where, piece.difficulty, over=deck)

    def _fares(self, price: Floats) -> Floats:
        first, *middle, last = (price[each] for each in self.lattice.link_pixels)
        mean = (sum(middle) + (first + last) / 2) / (len(middle) + 1)
        return np.where(self.lattice.joined, mean * self.lattice.lengths / self.step, math.inf)

    def prices_at(self, points: Floats) -> Floats:
        return self.price[raster.pixels(self.size, points[..., 0], points[..., 1])]

    def restful_at(self, points: Floats) -> Mask:
        return self._restful[raster.pixels(self.size, points[..., 0], points[..., 1])]

    def straight(self, start: Point, end: Point) -> float:
        """The ENE along a line, which is infinite through a wall."""
        span = math.dist(start, end)
        count = 1 + int(span / raster.PIXEL_CM)
        shares = (np.arange(count)[:, None] + 0.5) / count
        points = shares * (end[0] - start[0], end[1] - start[1]) + start
        return float(self.prices_at(points).sum()) / count * span / self.step if span else 0.0

    def spread(self, cost: Floats, limit: float, fares: Floats) -> Floats:
        """The least ENE from the cells whose `cost` is given. One below 0 is shut."""
        links, front = self.lattice.links, np.flatnonzero((cost >= 0) & (cost < math.inf))
        cost = np.where(cost < math.inf, cost, limit)  # so that no dearer offer is taken
        while front.size:
            offers = fares.take(front, axis=0)
            offers += cost.take(front)[:, None]
            before = cost - 1e-3
            np.minimum.at(cost, links.take(front, axis=0).ravel(), offers.ravel())
            front = (cost < before).nonzero()[0]
        return np.where((cost < 0) | (cost == limit), math.inf, cost)

    def field(self, key: Hashable, goal: Callable[[], Mask]) -> Floats:
        """The ENE from every cell to a goal, through gates and whoever is in the way."""
        return self._fields.get(
            key, lambda: self.spread(np.where(goal(), 0.0, math.inf), math.inf, self._far_fares)
        )

    def walking_field(self, at: Point, radius: float) -> Floats:
        """The same to a disc, for one who passes no gate."""

        def spread() -> Floats:
            start = np.where(self.lattice.near(at, radius), 0.0, math.inf)
            return self.spread(start, math.inf, self.fares)

        return self._fields.get(("walking", at, radius), spread)

    def round_about(self, field: Floats, shut: Mask) -> Floats:
        """The same field, if some cells cannot be entered."""
        start = np.where(shut, -1.0, np.where(field == 0, 0.0, math.inf))
        return self.spread(start, math.inf, self._far_fares)

    def downhill(self, field: Floats, cell: int, fares: Floats | None = None) -> Iterator[int]:
        """The cells from one to where the field starts."""
        fares = self._far_fares if fares is None else fares
        while True:
            yield cell
            links = self.lattice.links[cell]
            offers = field[links] + fares[cell]
            best = int(offers.argmin())
            if (
                not offers[best] <= field[cell] + 0.01 < math.inf
                or field[links[best]] >= field[cell]
            ):
                return
            cell = int(links[best])

    def gate_between(self, table: Table, start: int, end: int) -> Terrain | None:
        """What shuts the link between two cells, if anything."""
        if self.fares[start][self.lattice.links[start] == end].min() < math.inf:
            return None
        x, y = (self.lattice.points[start] + self.lattice.points[end]) / 2
        near = board(table).near((float(x), float(y)), self._margin + self.lattice.pitch)
        return min((p for p in near if p in self.gates), key=lambda p: not p.door, default=None)


def _toll(piece: Terrain, opens: bool) -> float:
    if not piece.door:
        return weights.CLIMB_ENE * max(1.0, piece.height_k) if piece.climbable else math.inf
    if piece.locked:
        return weights.UNBAR_ENE if opens else weights.LOCKED_ENE
    return weights.BARRED_ENE if piece.barred else weights.DOOR_ENE + 1


def unbars(table: Table, miniature: Miniature) -> bool:
    """It knows a spell that opens any door."""
    return any(effects.Door() in table.scenario.spells[e].effects for e in miniature.profile.spells)


_grounds = Memo[Ground](24)


def ground_for(table: Table, mover: Miniature, girth: float | None = None) -> Ground:
    """`girth` is the room that it needs round its centre, if that is more than its base."""
    girth, opens = girth or mover.radius, unbars(table, mover)
    platforms = (p.height_k for p in board(table).under(mover.at) if p.standable and not p.slope)
    key = (
        table.terrain, lattice_of(table), girth, mover.profile.height_k, step_cm(table, mover),
        mover.level, mover.transport, bool(table.formation(mover.id)), opens,
        has_trait(table, mover, "incorporeal"), max(platforms, default=0.0) * mover.active,
    )  # fmt: skip
    return _grounds.get(key, lambda: Ground(table, mover, girth, opens))
