"""MOV-9: what a base meets as it goes from square to square."""

from collections.abc import Collection
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from wartime_sim.geometry.board import Board
from wartime_sim.model import grid
from wartime_sim.model.grid import Square
from wartime_sim.model.measures import LIMIT_CM, Outline, Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Level, Profile
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import across, board, placed, square_of, unparted
from wartime_sim.rules.standing import (
    Height,
    forbids_rest,
    in_the_way,
    obstacle,
    require_on_table,
    underfoot,
)
from wartime_sim.rules.traits import has_trait


class Entry(NamedTuple):
    """Going into the next square."""

    difficulty: int  # an obstacle's included
    height: Height = Height.NOTHING  # of an obstacle that is newly met
    piece: Terrain | None = None


def along_squares(table: Table, mover: Miniature, path: Outline) -> Outline:
    """The path with its points on squares, and a point for every square between them."""
    size = across(table, mover)
    squares = [square_of(table, mover)]
    for point in path[1:]:
        square = grid.first_square(point, size, table.klik)
        require_on_table(table, placed(mover, grid.centre_of(square, size, table.klik)))
        squares += grid.line(squares[-1], square)
    return (mover.at, *(grid.centre_of(each, size, table.klik) for each in squares[1:]))


class _Squares:
    """The terrain alone, for one kind of mover. It outlasts the table, so answers are kept."""

    def __init__(self, ground: Board, klik: float, profile: Profile, level: Level) -> None:
        self._board, self._klik = ground, klik
        self._mover = Miniature(id="", name="", side="", team="", profile=profile, level=level)
        self._across = grid.squares_across(profile.base_cm, klik)
        self._met, self._feet = cache(self._pieces), cache(self._surface)
        self._difficulty, self.ways = cache(self._dearest), cache(self._ways)

    def _pieces(self, a: Square, b: Square) -> tuple[Terrain, ...]:
        return self._board.in_box(*grid.span(a, b, self._across, self._klik))

    def _surface(self, square: Square) -> float:
        return self._board.surface(grid.centre_of(square, self._across, self._klik))

    def _dearest(self, square: Square) -> int:
        if self._mover.level != 1 or not self._met(square, square):  # MOV-4
            return 1
        middles = (grid.centre_of(e, 1, self._klik) for e in grid.covered(square, self._across))
        trodden = (piece for middle in middles for piece in underfoot(self._board.under(middle)))
        return max((piece.difficulty for piece in trodden), default=1)

    def _tallest(self, pieces: Collection[Terrain], feet: float) -> tuple[Height, Terrain | None]:
        heights = ((obstacle(piece, self._mover, feet), piece) for piece in pieces)
        return max(heights, key=lambda each: each[0], default=(Height.NOTHING, None))

    def _ways(self, start: Square, end: Square) -> list[tuple[Square | None, Entry]]:
        """Each way in, the easiest first, with the corner that it rounds."""
        found, ground = [], self._difficulty(end)
        for way in grid.ways_round(start, end):
            entry = Entry(ground)
            if met := [piece for leg in pairwise(way) for piece in self._met(*sorted(leg))]:
                # From the lower of the two, so that a drop counts as a rise does.
                height, piece = self._tallest(met, min(self._feet(start), self._feet(end)))
                paid, _ = self._tallest(self._met(start, start), self._feet(start))
                if height > paid or height == Height.TALL:
                    entry = Entry(max(ground, height), height, piece)
            found.append((way[1] if len(way) > 2 else None, entry))
        return sorted(found, key=lambda each: each[1].height)

    def may_rest(self, square: Square) -> bool:
        return not any(
            forbids_rest(piece, obstacle(piece, self._mover, self._feet(square)))
            for piece in self._met(square, square)
        )


@lru_cache(maxsize=32)
def _squares(
    ground: Board, klik: float, base_cm: float, height_k: float, mov: int, level: Level
) -> _Squares:
    build = Profile(id="", name="", base_cm=base_cm, height_k=height_k, mov=mov)
    return _Squares(ground, klik, build, level)


class Lanes:
    """The squares as one miniature finds them on one table. A place is its top left square."""

    def __init__(self, table: Table, mover: Miniature, leaping: Collection[str] = ()) -> None:
        self._table, self._mover, self.across = table, mover, across(table, mover)
        build = mover.profile
        self._squares = _squares(
            board(table), table.klik, build.base_cm, build.height_k, build.mov, mover.level
        )
        self._ghostly, self._leaping = has_trait(table, mover, "incorporeal"), leaping
        self._last = [
            int((cm + LIMIT_CM) / table.klik) - self.across for cm in table.scenario.size_cm
        ]
        self._on: dict[Square, list[Miniature]] = {}
        self._beside: dict[Square, list[Miniature]] = {}
        for other in table:
            if other.has_base and other.id != mover.id and not other.aboard:
                self._mark(other)
        self._held = {each.id for each in self._met(self._beside, square_of(table, mover))}

    def _mark(self, other: Miniature) -> None:
        first, size = square_of(self._table, other), across(self._table, other)
        hostile = other.active and other.team != self._mover.team
        for right, down in product(range(-self.across, size + 1), repeat=2):
            square = (first[0] + right, first[1] + down)
            if -self.across < right < size and -self.across < down < size:
                self._on.setdefault(square, []).append(other)
            elif hostile:
                self._beside.setdefault(square, []).append(other)

    def _met(self, marks: dict[Square, list[Miniature]], square: Square) -> list[Miniature]:
        if square not in marks:
            return []
        there = placed(self._mover, self.centre(square))
        return [other for other in marks[square] if unparted(self._table, there, other)]

    def centre(self, square: Square) -> Point:
        return grid.centre_of(square, self.across, self._table.klik)

    def square(self, point: Point) -> Square:
        return grid.first_square(point, self.across, self._table.klik)

    def on_table(self, square: Square) -> bool:
        return 0 <= square[0] <= self._last[0] and 0 <= square[1] <= self._last[1]

    def _blocker(self, square: Square) -> Miniature | None:
        for other in self._met(self._on, square):
            if other.active and other.id not in self._leaping:
                return other
        return None

    def engages(self, square: Square) -> list[Miniature]:
        """MOV-6: the enemies that it would newly touch there, and which end a move."""
        return [each for each in self._met(self._beside, square) if each.id not in self._held]

    def may_rest(self, square: Square) -> bool:
        return self._squares.may_rest(square) and not self._met(self._on, square)

    def entry(self, start: Square, end: Square) -> Entry | None:
        """Into a neighbouring place, if there is a way."""
        if self.on_table(end) and not (end in self._on and self._blocker(end)):
            for corner, entry in self._squares.ways(start, end):
                passable = self._ghostly or entry.height < Height.TALL
                if passable and not (corner and corner in self._on and self._blocker(corner)):
                    return Entry(1) if self._ghostly else entry
        return None

    def require_entry(self, start: Square, end: Square) -> Entry:
        if entry := self.entry(start, end):
            return entry
        if not self.on_table(end):
            raise Refused("BAS-1", "The base must stay on the table.")
        if other := self._blocker(end):
            raise Refused("BAS-1", "{name} is in the way.", name=other.name)
        ways = self._squares.ways(start, end)
        corners = [corner for corner, _ in ways if corner]
        between = corners and not any(map(self.may_rest, corners)) and self.may_rest(end)
        easiest = ways[0][1]
        if easiest.piece and easiest.height == Height.TALL and not between:
            raise in_the_way(easiest.piece)
        raise Refused("MOV-9", "There is no slipping between two blocked corners.")
