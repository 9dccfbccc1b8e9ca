"""The ground as one mover finds it: where it can pass or rest, and what is dear. For routes."""

import math
from collections.abc import Callable
from functools import cached_property

from wartime_sim.geometry import going, regions
from wartime_sim.geometry.regions import Box, Region
from wartime_sim.geometry.routes import Routes
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import board, feet, gap
from wartime_sim.rules.standing import Height, forbids_rest, obstacle, taken_ground
from wartime_sim.rules.traits import has_trait

_FEWEST = 64  # miniatures that are taken in at first
_MORE = 3  # times as many, whenever a route goes beyond them
BOLD = -1  # the tier of routes that heeds no enemy's zone

Counts = Callable[[Terrain, Height], bool]


class Lie:
    """The terrain alone. With a `yard`, nothing outside that is open."""

    def __init__(self, table: Table, mover: Miniature, yard: Box | None = None) -> None:
        self.yard = yard
        self._table, self._mover, self._pieces = table, mover, board(table).pieces
        self._ghostly = has_trait(table, mover, "incorporeal")
        self._raised = tuple(piece for piece in self._pieces if piece.standable)

    @cached_property
    def _heights(self) -> dict[float, list[tuple[Terrain, Height]]]:
        """Each piece as the mover would meet it from each level."""
        return {
            level: [(piece, obstacle(piece, self._mover, level)) for piece in self._pieces]
            for level in sorted({0.0, *(piece.height_k for piece in self._raised)})
        }

    def _by_level(self, counts: Counts) -> going.ByLevel:
        return tuple(
            (level, tuple(piece for piece, height in met if counts(piece, height)))
            for level, met in self._heights.items()
        )

    def _against(self, counts: Counts) -> Region:
        return going.against(self._by_level(counts), self._raised, self._mover.radius)

    def _stops(self, height: Height) -> bool:
        return height == Height.TALL and not self._ghostly

    @cached_property
    def open(self) -> Region:
        """Where the centre could pass if every door stood open."""
        walls = self._by_level(lambda piece, height: self._stops(height) and not piece.door)
        clear = going.clear_of(
            walls, self._raised, self._mover.radius, self._table.scenario.size_cm
        )
        return regions.clipped(clear, self.yard) if self.yard else clear

    @cached_property
    def doors(self) -> Region:
        return self._against(lambda piece, height: self._stops(height) and piece.door)

    @cached_property
    def restless(self) -> Region:
        """Where it can pass but not stop."""
        return self._against(lambda p, height: forbids_rest(p, height) and not self._stops(height))

    @cached_property
    def hurdles(self) -> dict[int, Region]:
        def of(height: Height) -> Region:
            return self._against(lambda _, each: each == height and not self._ghostly)

        return {int(height): of(height) for height in (Height.WAIST, Height.CHEST)}

    @cached_property
    def rough(self) -> dict[int, Region]:
        """The ground of each difficulty, less bridges and the like over it."""
        pieces = () if self._ghostly or self._mover.level != 1 else self._pieces
        decks = tuple(piece for piece in pieces if piece.standable and not piece.slope)
        return {
            price: regions.uncovered(tuple(p for p in pieces if p.difficulty == price), decks)
            for price in sorted({piece.difficulty for piece in pieces} - {1})
        }

    @cached_property
    def given_up(self) -> list[list[Region]]:
        """What each tier of routes avoids beyond the last: nothing, checks, then dear ground."""
        dearest = [region for price, region in self.rough.items() if price > 2]
        dear = [region for price, region in self.rough.items() if price == 2]
        return [[], [self.hurdles[Height.CHEST]], dearest, [self.hurdles[Height.WAIST], *dear]]


class Footing:
    """The terrain with the nearest miniatures on it. The rest matter only beyond `true_for`."""

    def __init__(self, table: Table, mover: Miniature, lie: Lie, reach: float) -> None:
        self._table, self._mover, self._lie = table, mover, lie
        others = [
            each
            for each in table
            if each.has_base and each.id != mover.id and each.level == mover.level
            if not each.aboard
        ]
        spare = 1.1 * table.klik + mover.radius  # an enemy's zone, drawn a little wide
        if lie.yard:
            others = [each for each in others if _near(lie.yard, each.at, each.radius + spare)]
        self.true_for, count = math.inf, _FEWEST
        if len(others) > count:
            gaps = sorted(gap(mover, each) for each in others)
            while count < len(others) and gaps[count] - spare < reach:
                count *= _MORE
            if count < len(others):
                self.true_for = gaps[count] - spare
                others = [each for each in others if gap(mover, each) < gaps[count]]
        self.others = [each for each in others if not _parted(table, mover, each)]
        self._routes: dict[tuple[int, Point], Routes] = {}

    def _less(self, taken: list[Region]) -> Region:
        mover = self._mover
        bases = [regions.circle(e.at, mover.radius + e.radius) for e in self.others if e.active]
        return regions.part_at(
            regions.without(self._lie.open, [self._lie.doors, *bases, *taken]), mover.at
        )

    @cached_property
    def room(self) -> Region:
        """Where the centre could pass if enemies kept nobody at a distance."""
        return self._less([])

    @cached_property
    def passable(self) -> Region:
        foes = [each for each in self.others if each.active and each.team != self._mover.team]
        return self._less(taken_ground(self._table, self._mover, foes))

    @cached_property
    def restful(self) -> Region:
        lying = taken_ground(self._table, self._mover, [e for e in self.others if not e.active])
        return regions.without(self.passable, [self._lie.restless, *lying])

    def way(self, tier: int, start: Point, goal: Point) -> Outline | None:
        """The shortest that avoids what the tier gives up, for as far as that can be done."""
        if (tier, start) not in self._routes:
            avoided = [region for each in self._lie.given_up[: tier + 1] for region in each]
            ground = self.room if tier == BOLD else regions.without(self.passable, avoided)
            self._routes[tier, start] = Routes(ground, start)
        routes = self._routes[tier, start]
        gate = regions.nearest(routes.region, goal)
        way = gate and routes.to(gate)
        return (*way, goal) if way else None


def _near(box: Box, point: Point, margin: float) -> bool:
    return all(box[n] - margin <= point[n] <= box[n + 2] + margin for n in (0, 1))


def _parted(table: Table, mover: Miniature, other: Miniature) -> bool:
    """Whether a roof puts one wholly above the other."""
    if mover.level != 1:
        return False
    lower, upper = sorted((mover, other), key=lambda each: feet(table, each))
    level = feet(table, lower)
    return any(
        obstacle(piece, mover, level) == Height.TALL
        and piece.height_k >= level + lower.profile.height_k
        for piece in board(table).under(upper.at)
        if piece.standable
    )
