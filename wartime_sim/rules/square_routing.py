"""MOV-9: the cheapest ways along squares. `walking.walk` has the last word on them."""

import heapq
import math
from collections.abc import Callable, Collection, Iterator
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from wartime_sim.geometry import regions
from wartime_sim.geometry.regions import Patch
from wartime_sim.model import grid
from wartime_sim.model.grid import Square
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import (
    across,
    board,
    in_contact,
    placed,
    spacing,
    square_of,
    touches_piece,
)
from wartime_sim.rules.climbing import climbed_at, may_climb
from wartime_sim.rules.open_routing import HURDLE_WORTH, no_contact
from wartime_sim.rules.squares import Lanes, along_squares
from wartime_sim.rules.standing import Height
from wartime_sim.rules.walking import step_squares, walk

_NEARBY = 2  # squares round one that cannot be stood on, in which another is sought


class _Stop(NamedTuple):
    """A way to a place. They sort by what a player would give for them, and then by length."""

    worth: float
    length: float
    number: int
    energy: int
    square: Square
    left: int  # squares of the step under way
    price: int  # of that step so far
    before: "_Stop | None"


class _Search:
    """Outwards from one place, cheapest first, and only as far as it is asked."""

    def __init__(self, lanes: Lanes, start: Square, step: int) -> None:
        self._lanes, self._step, self._count = lanes, step, 0
        self._waiting = [_Stop(0, 0, 0, 0, start, 0, 0, None)]
        self._best: dict[tuple[Square, int, int], tuple[float, float]] = {(start, 0, 0): (0, 0)}
        self._seen: set[Square] = set()
        self._found: list[_Stop] = []

    def __iter__(self) -> Iterator[_Stop]:
        """The best way to each place where a move could end."""
        index = 0
        while index < len(self._found) or self._waiting:
            if index < len(self._found):
                yield self._found[index]
                index += 1
            else:
                self._go_on(heapq.heappop(self._waiting))

    def _go_on(self, stop: _Stop) -> None:
        lanes, here = self._lanes, stop.square
        if self._best[here, stop.left, stop.price] < stop[:2]:
            return
        if here not in self._seen:
            self._seen.add(here)
            if lanes.may_rest(here):
                self._found.append(stop)
        if lanes.engages(here):
            return
        left = (stop.left or self._step) - 1
        for square in grid.neighbours(here):
            if (self._step == 1 and square in self._seen) or not (
                entry := lanes.entry(here, square)
            ):
                continue
            price = max(stop.price, entry.difficulty)
            more = price - stop.price
            worth = stop.worth + more + HURDLE_WORTH * (entry.height == Height.CHEST)
            rank = (worth, round(stop.length + math.dist(here, square), 6))
            state = (square, left, price if left else 0)
            if state not in self._best or rank < self._best[state]:
                self._best[state], self._count = rank, self._count + 1
                onward = _Stop(worth, rank[1], self._count, stop.energy + more, *state, stop)
                heapq.heappush(self._waiting, onward)


class SquareRoutes:
    """What a `Navigator` asks on a grid."""

    def __init__(self, table: Table, mover: Miniature) -> None:
        self._table, self._mover, self._lanes = table, mover, Lanes(table, mover)
        self._searches: dict[Square, _Search] = {}

    def to_point(self, goal: Point, via: Outline) -> Outline:
        table, lanes = self._table, self._lanes
        edge = lanes.across * table.klik / 2
        x, y = (
            min(max(at, edge), size - edge - size % table.klik)
            for at, size in zip(goal, table.scenario.size_cm, strict=True)
        )
        wanted = lanes.square((x, y))
        there = placed(self._mover, lanes.centre(wanted))
        for other in table:
            foe = other.in_the_way and other.team != there.team and other.level == there.level
            if foe and spacing(table, there, other) < 0:
                return self.to_contact(other, via)
        for distance in range(1 if lanes.may_rest(wanted) else _NEARBY + lanes.across):
            places = self._round(wanted, distance, distance)
            if path := self._cheapest(via, places, lambda _: True):
                return self._walked(path)
        # The terrain on the straight line is the likeliest cause, if any is.
        alone = replace(table, miniatures={})
        walk(alone, replace(self._mover, group=None), (*(via or (self._mover.at,)), there.at))
        raise Refused("MOV-1", "There is no way to get there.")

    def to_contact(self, target: Miniature, via: Outline) -> Outline:
        table = self._table
        places = self._round(square_of(table, target), self._lanes.across, across(table, target))
        if path := self._cheapest(via, places, lambda there: in_contact(table, there, target)):
            return self._walked(path)
        raise no_contact(target.name)

    def to_piece(self, piece: Terrain, via: Outline) -> Outline:
        table, path = self._table, None
        if climbed := climbed_at(table, self._mover, piece):
            path = self._cheapest(
                via, self._by(climbed), lambda there: may_climb(table, there, climbed, piece)
            )
        path = path or self._cheapest(
            via, self._by(piece), lambda there: touches_piece(table, there, piece)
        )
        if path:
            return self._walked(path)
        raise no_contact(piece.name)

    def squares(self, energy: int) -> dict[Point, int]:
        found = {}
        dearest = energy * (1 + HURDLE_WORTH / Height.CHEST)  # were every step a hurdle
        for stop in self._search(self._mover.at):
            if stop.worth > dearest:
                break
            if 0 < stop.energy <= energy:
                found[self._lanes.centre(stop.square)] = stop.energy
        return found

    def reach(self, energy: int) -> list[Patch]:
        places = [self._mover.at, *self.squares(energy)]
        return regions.patches(regions.tiles(places, self._lanes.across * self._table.klik))

    def _round(self, square: Square, before: int, after: int) -> list[Square]:
        shifts = product(range(-before, after + 1), repeat=2)
        return [(square[0] + right, square[1] + down) for right, down in shifts]

    def _by(self, piece: Terrain) -> list[Square]:
        """The places in and round a piece's bounding box."""
        left, top, right, bottom = board(self._table).outline(piece).bounds
        first, last = self._lanes.square((left, top)), self._lanes.square((right, bottom))
        spare = self._lanes.across + 1
        columns, rows = (range(first[n] - spare, last[n] + spare + 1) for n in (0, 1))
        return list(product(columns, rows))

    def _search(self, start: Point) -> _Search:
        square = self._lanes.square(start)
        if square not in self._searches:
            step = step_squares(self._table, self._mover)
            self._searches[square] = _Search(self._lanes, square, step)
        return self._searches[square]

    def _cheapest(
        self, via: Outline, places: Collection[Square], suits: Callable[[Miniature], bool]
    ) -> Outline | None:
        lanes, via = self._lanes, via or (self._mover.at,)
        wanted = {each for each in places if lanes.on_table(each) and lanes.may_rest(each)}
        for stop in self._search(via[-1]) if wanted else ():
            if stop.square in wanted:
                if suits(placed(self._mover, lanes.centre(stop.square))):
                    return (*along_squares(self._table, self._mover, via), *self._way_to(stop))
                wanted.remove(stop.square)
                if not wanted:
                    break
        return None

    def _way_to(self, stop: _Stop) -> Outline:
        points = []
        while stop.before:
            points.append(self._lanes.centre(stop.square))
            stop = stop.before
        return tuple(reversed(points))

    def _walked(self, path: Outline) -> Outline:
        walk(self._table, self._mover, path)
        return path
