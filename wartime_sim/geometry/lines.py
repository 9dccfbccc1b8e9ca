"""Straight lines in three dimensions, through prisms and cylinders (SEE-3)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wartime_sim.geometry.board import Board, Body
from wartime_sim.geometry.discs import chord
from wartime_sim.model.measures import Point
from wartime_sim.model.terrain import Terrain

_GRAZE_K = 1e-9  # touching counts as crossing


class Touch(NamedTuple):
    """Something that a line passes through, from `start` to `end` cm along it on the flat."""

    thing: Terrain | Body
    start: float
    end: float


class Line(NamedTuple):
    end: Point
    end_height: float
    touches: tuple[Touch, ...]  # nearest first


def trace(
    board: Board,
    start: Point,
    start_height: float,
    ends: Sequence[Point],
    end_heights: Sequence[float],
    bodies: Sequence[Body] = (),
) -> list[Line]:
    """A line from one point to each end at each height."""
    lines = []
    bodies = _beside(start, ends, bodies)
    for end, spans in zip(ends, board.rays(start, ends), strict=True):
        flat = [(Touch(*span), span.piece.bottom_k, span.piece.height_k) for span in spans]
        for body in bodies:
            if inside := chord(start, end, body.at, body.radius):
                flat.append((Touch(body, *inside), body.feet, body.feet + body.height))
        flat.sort(key=lambda each: each[0].start)
        span = math.dist(start, end)
        for height in end_heights:
            slope = (height - start_height) / span if span else 0.0
            touches = [
                clipped
                for touch, bottom, top in flat
                if (clipped := _at_height(touch, start_height, slope, bottom, top))
            ]
            lines.append(Line(end, height, _without_footing(touches, span)))
    return lines


def _beside(start: Point, ends: Sequence[Point], bodies: Sequence[Body]) -> Sequence[Body]:
    """Those in the lines' bounding box, which spares a crowded table most of the work."""
    if not bodies:
        return bodies
    corners = np.array([start, *ends])
    centres = np.array([body.at for body in bodies])
    radii = np.array([[body.radius] for body in bodies])
    inside = (centres + radii >= corners.min(0)) & (centres - radii <= corners.max(0))
    return [bodies[index] for index in np.flatnonzero(inside.all(1)).tolist()]


def _at_height(touch: Touch, first: float, slope: float, bottom: float, top: float) -> Touch | None:
    """The part of a crossing where the line is between the thing's bottom and top."""
    if top <= bottom:
        return None
    bottom, top = bottom - _GRAZE_K, top + _GRAZE_K
    if slope == 0:
        return touch if bottom <= first <= top else None
    low, high = sorted(((bottom - first) / slope, (top - first) / slope))
    start, end = max(touch.start, low), min(touch.end, high)
    return Touch(touch.thing, start, end) if start <= end else None


def _without_footing(touches: list[Touch], span: float) -> tuple[Touch, ...]:
    """MOV-8: a piece that can be stood on is ignored for a line that ends inside it."""
    ignored = {
        touch.thing.id
        for touch in touches
        if isinstance(touch.thing, Terrain) and touch.thing.standable and touch.end >= span - 1e-7
    }
    return tuple(
        touch
        for touch in touches
        if not (isinstance(touch.thing, Terrain) and touch.thing.id in ignored)
    )
