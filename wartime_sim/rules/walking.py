"""MOV: a path cut into steps, with what each step costs and risks."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from wartime_sim.geometry.board import Span
from wartime_sim.geometry.discs import chords
from wartime_sim.model.measures import (
    LIMIT_CM,
    OVERLAP_CM,
    Outline,
    Point,
    along,
    length,
    round_half_up,
    stretch,
)
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import board, engaged_with, gap, placed, unparted
from wartime_sim.rules.standing import (
    Height,
    crowding,
    obstacle,
    require_on_table,
    require_room,
    too_close,
)
from wartime_sim.rules.traits import has_trait

ENGAGING_K = 2  # MOV-6
_SAMPLE_CM = 0.2


class Crossing(NamedTuple):
    piece: Terrain
    height: Height
    start: float  # cm along the path


class Stride(Struct, frozen=True):
    """One step of a move (MOV-1)."""

    path: Outline
    start: float  # cm along the whole path
    difficulty: int
    hurdles: tuple[Crossing, ...]  # each needs an AGI check


class Leg(NamedTuple):
    """A stretch with the same things under the base throughout."""

    start: float
    end: float
    feet: float
    difficulty: int
    touching: tuple[Terrain, ...]


def step_cm(table: Table, miniature: Miniature) -> float:
    if miniature.transport:
        return miniature.profile.mov * table.klik
    return max(1, round_half_up(miniature.profile.height_k)) * table.klik


def walk(
    table: Table, mover: Miniature, path: Outline, leaping: Sequence[str] = ()
) -> tuple[Stride, ...]:
    """The steps along a path that starts where the mover stands, if it may be walked."""
    for point in path[1:]:
        require_on_table(table, placed(mover, point))
    legs = survey(table, mover, path)
    found = crossings(mover, legs)
    for piece, height, _ in found:
        if height == Height.TALL:
            raise in_the_way(piece)
    require_room(table, placed(mover, path[-1]))
    require_passage(table, mover, path, bool(engaged_with(table, placed(mover, path[-1]))), leaping)
    return cut(step_cm(table, mover), path, legs, found)


def in_the_way(piece: Terrain) -> Refused:
    if piece.door:
        return Refused("SEE-7", "The way is shut: {name}.", name=piece.name)
    if not piece.climbable:
        return Refused("MOV-8", "Too tall to cross or climb: {name}.", name=piece.name)
    return Refused("MOV-8", "Too tall to cross without climbing: {name}.", name=piece.name)


def cut(
    step: float, path: Outline, legs: Sequence[Leg], found: Sequence[Crossing]
) -> tuple[Stride, ...]:
    total = length(path)
    count = max(1, math.ceil((total - OVERLAP_CM) / step))
    marks = [index * step for index in range(count)] + [total]
    strides = []
    for start, end in pairwise(marks):
        met = [each for each in found if start <= each.start < end]
        ground = [
            leg.difficulty
            for leg in legs
            if leg.end > start + LIMIT_CM and leg.start < end - LIMIT_CM
        ]
        difficulty = max([1, *ground, *(int(each.height) for each in met)])
        hurdles = tuple(each for each in met if each.height == Height.CHEST)
        strides.append(Stride(stretch(path, start, end), start, difficulty, hurdles))
    return tuple(strides)


def survey(table: Table, mover: Miniature, path: Outline) -> list[Leg]:
    if has_trait(table, mover, "incorporeal"):  # SEE-2
        return []
    under = board(table).along(path)
    touched = board(table).along(path, mover.radius - OVERLAP_CM)
    edges = {edge for span in (*under, *touched) for edge in (span.start, span.end)}
    legs = []
    for start, end in pairwise(sorted({0.0, length(path), *edges})):
        if end - start > 1e-6:
            beneath = _at(under, (start + end) / 2)
            level = max((piece.height_k for piece in beneath if piece.standable), default=0.0)
            difficulty = max((piece.difficulty for piece in underfoot(beneath)), default=1)
            difficulty = difficulty if mover.level == 1 else 1  # MOV-4
            legs.append(Leg(start, end, level, difficulty, _at(touched, (start + end) / 2)))
    return legs


def underfoot(beneath: Sequence[Terrain]) -> list[Terrain]:
    """Of the pieces under a point, those that are trodden: a bridge spares one the river."""
    deck = max((p.height_k for p in beneath if p.standable and not p.slope), default=0.0)
    return [piece for piece in beneath if piece.height_k >= deck]


def _at(spans: Sequence[Span], distance: float) -> tuple[Terrain, ...]:
    return tuple(span.piece for span in spans if span.start <= distance <= span.end)


def crossings(mover: Miniature, legs: Sequence[Leg]) -> list[Crossing]:
    """MOV-8: each time that the base meets something taller than what it is already crossing.

    Stepping off a platform leaves the base over its edge, so a drop is found the same way.
    """
    found: list[Crossing] = []
    paid = Height.NOTHING
    for index, leg in enumerate(legs):
        heights = [(obstacle(piece, mover, leg.feet), piece) for piece in leg.touching]
        height, piece = max(heights, key=lambda each: each[0], default=(Height.NOTHING, None))
        if piece is None or height == Height.NOTHING:
            paid = Height.NOTHING
        elif index == 0 and height < Height.TALL and piece.standable:
            paid = height  # it was met in an earlier order
        elif height > paid:
            paid = height
            found.append(Crossing(piece, height, leg.start))
    return found


def require_passage(
    table: Table, mover: Miniature, path: Outline, engages: bool, leaping: Sequence[str] = ()
) -> None:
    """BAS-1 and MOV-6 all along the way. Those that it is `leaping` are not in its way."""
    last_stretch = length(path) - ENGAGING_K * table.klik if engages else math.inf
    already_near = crowding(table, mover)
    for other in table:
        if not other.active or other.id == mover.id or other.id in leaping:
            continue
        if any(_passes_within(table, mover, path, other, -OVERLAP_CM, math.inf)):
            raise Refused("BAS-1", "{name} is in the way.", name=other.name)
        if other.team == mover.team or (engages and other in already_near):
            continue
        limit = gap(mover, other) if other in already_near else table.klik
        if any(_passes_within(table, mover, path, other, limit - LIMIT_CM, last_stretch)):
            raise too_close(other)


def _passes_within(
    table: Table, mover: Miniature, path: Outline, other: Miniature, limit: float, until: float
) -> Iterator[bool]:
    for start, end in chords(path, other.at, mover.radius + other.radius + limit):
        end = min(end, until - LIMIT_CM)
        if end > start:
            count = math.ceil((end - start) / _SAMPLE_CM)
            for index in range(count + 1):
                spot = along(path, start + (end - start) * index / count)
                yield unparted(table, placed(mover, spot), other)


def may_pause(table: Table, mover: Miniature, at: Point) -> bool:
    """Whether a move that set out from where the mover stands could end there."""
    there = placed(mover, at)
    try:
        require_room(table, there)
    except Refused:
        return False
    if engaged_with(table, there):
        return True
    already_near = crowding(table, mover)
    return all(
        enemy in already_near and gap(there, enemy) >= gap(mover, enemy) - LIMIT_CM
        for enemy in crowding(table, there)
    )


def last_pause(table: Table, mover: Miniature, path: Outline, before: float) -> float:
    """The furthest that the mover can stop along a path, short of a distance."""
    distance = before - OVERLAP_CM
    while distance > OVERLAP_CM:
        if may_pause(table, mover, stretch(path, 0, distance)[-1]):
            return distance
        distance -= _SAMPLE_CM
    return 0.0


def affordable(table: Table, mover: Miniature, path: Outline, price: int) -> Outline:
    """The path, or as much of it as the mover's ENE pays for and a move could end on."""
    left = mover.energy
    for stride in walk(table, mover, path):
        left -= stride.difficulty * price
        if left < 0:
            if reached := last_pause(table, mover, path, stride.start + OVERLAP_CM):
                return stretch(path, 0, reached)
            cost = mover.energy - left
            raise Refused(
                "RND-3", "Needs {cost} ENE, with {left} left.", cost=cost, left=mover.energy
            )
    return path
