"""MOV-9: the squares, which are 1 K across and start at the table's corner."""

import math
from itertools import pairwise, product

from wartime_sim.model.measures import Outline, Point, length, round_half_up, snap

Square = tuple[int, int]  # column and row
# Clockwise from the right, 45° apart.
DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def squares_across(base_cm: float, klik: float) -> int:
    return max(1, round_half_up(base_cm / klik))


def on_squares(point: Point, base_cm: float, klik: float) -> Point:
    """The nearest place where a base of that size sits on whole squares."""
    across = squares_across(base_cm, klik)
    return centre_of(first_square(point, across, klik), across, klik)


def first_square(point: Point, across: int, klik: float) -> Square:
    """The top left square of a base with its centre there."""
    column, row = (math.floor(axis / klik - across / 2 + 0.5) for axis in point)
    return column, row


def centre_of(first: Square, across: int, klik: float) -> Point:
    return snap([(index + across / 2) * klik for index in first])


def covered(first: Square, across: int) -> list[Square]:
    return [(first[0] + right, first[1] + down) for right, down in product(range(across), repeat=2)]


def squares_between(a: Square, a_across: int, b: Square, b_across: int) -> int:
    """How many empty squares part two bases: 0 for neighbours, and less if they overlap."""
    return max(max(b[axis] - a[axis] - a_across, a[axis] - b[axis] - b_across) for axis in (0, 1))


def kliks_along(path: Outline, klik: float, on_grid: bool) -> float:
    """A path's length as steps count it: on a grid a square is 1 K, even across a corner."""
    if not on_grid:
        return length(path) / klik
    # A wide base's centre lies on a line between squares, where rounding could go either way.
    squares = [first_square((x + klik / 4, y + klik / 4), 1, klik) for x, y in path]
    return sum(squares_between(a, 1, b, 1) + 1 for a, b in pairwise(squares))


def line(start: Square, end: Square) -> list[Square]:
    """The squares entered on the straightest way from one to another."""
    right, down = end[0] - start[0], end[1] - start[1]
    count = max(abs(right), abs(down))
    return [
        (start[0] + round_half_up(right * n / count), start[1] + round_half_up(down * n / count))
        for n in range(1, count + 1)
    ]


def ways_round(start: Square, end: Square) -> list[tuple[Square, ...]]:
    """To a neighbour across sides alone. A corner can be rounded on either hand."""
    if start[0] == end[0] or start[1] == end[1]:
        return [(start, end)]
    return [(start, (end[0], start[1]), end), (start, (start[0], end[1]), end)]


def neighbours(square: Square) -> list[Square]:
    return [(square[0] + right, square[1] + down) for right, down in DIRECTIONS]


def span(a: Square, b: Square, across: int, klik: float) -> tuple[Point, Point]:
    """The box round the middles of the squares that a base covers in two places.

    Terrain counts where it reaches into this box. So a piece fills a square by covering its
    middle, and otherwise parts the two squares whose middles it lies between.
    """
    low = (min(a[0], b[0]), min(a[1], b[1]))
    high = (max(a[0], b[0]) + across - 1, max(a[1], b[1]) + across - 1)
    return centre_of(low, 1, klik), centre_of(high, 1, klik)
