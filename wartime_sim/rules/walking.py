"""MOV: a path cut into steps, with what each step costs and risks."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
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
    marks_along,
    round_half_up,
    stretch,
)
from wartime_sim.model.memory import by_identity
from wartime_sim.model.phrase import Refused, allows
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import (
    across,
    board,
    engaged_with,
    gap,
    neighbours,
    on_grid,
    placed,
    unparted,
)
from wartime_sim.rules.squares import Lanes, along_squares
from wartime_sim.rules.standing import (
    Height,
    crowding,
    in_the_way,
    obstacle,
    require_on_table,
    require_room,
    too_close,
    underfoot,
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
    touching: tuple[Terrain, ...]  # what is solid or can be stood on


def step_squares(table: Table, miniature: Miniature) -> int:
    """MOV-9."""
    return miniature.profile.mov if miniature.transport else across(table, miniature)


def step_cm(table: Table, miniature: Miniature) -> float:
    if on_grid(table):
        return step_squares(table, miniature) * table.klik
    if miniature.transport:
        return miniature.profile.mov * table.klik
    return max(1, round_half_up(miniature.profile.height_k)) * table.klik


def walk(
    table: Table, mover: Miniature, path: Outline, leaping: Sequence[str] = ()
) -> tuple[Stride, ...]:
    """The steps along a path that starts where the mover stands, if it may be walked."""
    if mover is table.miniatures.get(mover.id):
        return _walks_on(table)(mover.id, tuple(path), tuple(leaping))
    return _walk(table, mover, path, leaping)


@by_identity(32)
def _walks_on(table: Table) -> Callable[[str, Outline, tuple[str, ...]], tuple[Stride, ...]]:
    """A path is walked when it is found, and again when it is priced, previewed and given."""
    return lru_cache(64)(lambda unit, path, leaping: _walk(table, table[unit], path, leaping))


def _walk(
    table: Table, mover: Miniature, path: Outline, leaping: Sequence[str]
) -> tuple[Stride, ...]:
    if on_grid(table):
        return _walk_squares(table, mover, along_squares(table, mover, path), leaping)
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


def _walk_squares(
    table: Table, mover: Miniature, path: Outline, leaping: Sequence[str]
) -> tuple[Stride, ...]:
    if len(path) < 2:
        raise Refused("MOV-1", "That move goes nowhere.")
    lanes, entries = Lanes(table, mover, leaping), []
    for start, end in pairwise(map(lanes.square, path)):
        for enemy in lanes.engages(start):
            raise Refused("MOV-6", "The move must end on coming next to {name}.", name=enemy.name)
        entries.append(lanes.require_entry(start, end))
    require_room(table, placed(mover, path[-1]))
    marks, step, strides = marks_along(path), step_squares(table, mover), []
    for first in range(0, len(entries), step):
        taken = entries[first : first + step]
        hurdles = tuple(
            Crossing(entry.piece, entry.height, marks[index] + table.klik / 2)
            for index, entry in enumerate(taken, first)
            if entry.piece and entry.height == Height.CHEST
        )
        difficulty = int(max(entry.difficulty for entry in taken))
        strides.append(Stride(path[first : first + step + 1], marks[first], difficulty, hurdles))
    return tuple(strides)


def cut(
    step: float, path: Outline, legs: Sequence[Leg], found: Sequence[Crossing]
) -> tuple[Stride, ...]:
    total = length(path)
    count = max(1, math.ceil((total - OVERLAP_CM) / step))
    marks = [index * step for index in range(count)] + [total]
    strides = []
    for start, end in pairwise(marks):
        difficulty, hurdles = going_between(start, end, legs, found)
        strides.append(Stride(stretch(path, start, end), start, difficulty, hurdles))
    return tuple(strides)


def going_between(
    start: float, end: float, legs: Sequence[Leg], found: Sequence[Crossing]
) -> tuple[int, tuple[Crossing, ...]]:
    """MOV-3 and MOV-8: a step costs the worst that it meets. With it, what needs a check."""
    met = [each for each in found if start <= each.start < end]
    ground = [e.difficulty for e in legs if e.end > start + LIMIT_CM and e.start < end - LIMIT_CM]
    difficulty = max([1, *ground, *(int(each.height) for each in met)])
    return difficulty, tuple(each for each in met if each.height == Height.CHEST)


def survey(table: Table, mover: Miniature, path: Outline) -> list[Leg]:
    if has_trait(table, mover, "incorporeal"):  # SEE-2
        return []
    ground = board(table)
    touched = ground.firm.along(path, mover.radius - OVERLAP_CM)
    # Walls have no bearing on what is underfoot.
    under = ground.trodden.along(path)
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
    for other in neighbours(table, placed(mover, path[0]), length(path)):
        if other.id in leaping or not other.in_the_way or other.level != mover.level:
            continue
        if not chords(path, other.at, mover.radius + other.radius + table.klik):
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
    if not allows(require_room, table, there):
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
    if on_grid(table):
        stops = reversed(list(zip(marks_along(path), path, strict=True))[1:])
        return next((cm for cm, at in stops if cm < before and may_pause(table, mover, at)), 0.0)
    distance = before - OVERLAP_CM
    while distance > OVERLAP_CM:
        if may_pause(table, mover, stretch(path, 0, distance)[-1]):
            return distance
        distance -= _SAMPLE_CM
    return 0.0


def affordable(table: Table, mover: Miniature, path: Outline, price: int) -> Outline:
    """The path, or as much of it as the mover's ENE pays for and a move could end on."""
    left = mover.energy
    path = along_squares(table, mover, path) if on_grid(table) else path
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
