"""Anti-aliased lines, rings and arrow heads, in pixels."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pygame

from wartime_sim.draw.palette import Rgb
from wartime_sim.draw.view import Pixel
from wartime_sim.model.measures import between, heading, length

_INKED = 0.6  # of a dash and its gap


def line(
    surface: pygame.Surface,
    colour: Rgb,
    points: Sequence[Pixel],
    width: float,
    *,
    dash: float = 0,
    closed: bool = False,
) -> None:
    """A polyline. `dash` is the length of one dash; only what is in the clip costs time."""
    if closed and points:
        points = [*points, points[0]]
    area = surface.get_clip().inflate(2 * width + 4, 2 * width + 4)
    walked = 0.0
    for a, b in pairwise(points):
        leg = math.dist(a, b)
        first, last = _visible(a, b, area)
        if leg > 0 and first < last:
            for start, end in _dashes(walked + first * leg, walked + last * leg, dash):
                ends = between(a, b, (start - walked) / leg), between(a, b, (end - walked) / leg)
                _bar(surface, colour, *ends, width)
            if width >= 3 and not dash and first == 0 and (walked or closed):
                pygame.draw.circle(surface, colour, a, width / 2 - 0.5)
        walked += leg


def ring(
    surface: pygame.Surface,
    colour: Rgb,
    centre: Pixel,
    radius: float,
    width: float,
    *,
    dash: float = 0,
) -> None:
    if radius <= 0:
        return
    corners = min(720, 12 + round(7 * math.sqrt(radius)))
    points = [heading(centre, 360 * each / corners, radius) for each in range(corners + 1)]
    if dash:
        # A whole number of dashes leaves no seam.
        inked = length(points) * _INKED
        dash = inked / max(1, round(inked / dash))
    line(surface, colour, points, width, dash=dash)


def arrow_head(
    surface: pygame.Surface, colour: Rgb, tip: Pixel, degrees: float, size: float
) -> None:
    if surface.get_clip().inflate(2 * size, 2 * size).collidepoint(tip):
        barbs = heading(tip, degrees + 155, size), heading(tip, degrees - 155, size)
        polygon(surface, colour, [tip, *barbs])


def polygon(surface: pygame.Surface, colour: Rgb, points: Sequence[Pixel]) -> None:
    """A filled polygon with smooth edges."""
    inside = cropped(points, surface.get_clip().inflate(8, 8))
    if len(inside) > 2:
        pygame.draw.polygon(surface, colour, inside)
        line(surface, colour, inside, 1.6, closed=True)


def cropped(points: Sequence[Pixel], area: pygame.Rect) -> list[Pixel]:
    """The part of a polygon inside a rectangle."""
    kept = list(points)
    sides = (0, area.left, 1), (0, area.right, -1), (1, area.top, 1), (1, area.bottom, -1)
    for axis, limit, inwards in sides:
        corners, kept = kept + kept[:1], []
        for a, b in pairwise(corners):
            from_a, from_b = (a[axis] - limit) * inwards, (b[axis] - limit) * inwards
            if from_a >= 0:
                kept.append(a)
            if from_a * from_b < 0:
                kept.append(between(a, b, from_a / (from_a - from_b)))
    return kept


def _visible(a: Pixel, b: Pixel, area: pygame.Rect) -> tuple[float, float]:
    """The shares of the way from `a` to `b` at which it enters and leaves the area."""
    first, last = 0.0, 1.0
    for axis, low, high in ((0, area.left, area.right), (1, area.top, area.bottom)):
        run = b[axis] - a[axis]
        if run:
            enters, leaves = sorted(((low - a[axis]) / run, (high - a[axis]) / run))
            first, last = max(first, enters), min(last, leaves)
        elif not low <= a[axis] <= high:
            return (1, 0)
    return first, last


def _dashes(start: float, end: float, dash: float) -> Iterator[tuple[float, float]]:
    if dash < 1:
        yield start, end
        return
    period = dash / _INKED
    for each in range(int(start // period), int(end // period) + 1):
        first, last = max(start, each * period), min(end, each * period + dash)
        if first < last:
            yield first, last


def _bar(surface: pygame.Surface, colour: Rgb, a: Pixel, b: Pixel, width: float) -> None:
    """Hairlines side by side, which keep their fractions of a pixel as a polygon would not."""
    leg = math.dist(a, b)
    if leg < 0.05:
        return
    across, down = (a[1] - b[1]) / leg, (b[0] - a[0]) / leg
    spread = max(0.0, width - 1.2)
    gaps = math.ceil(spread / 0.45)
    for each in range(gaps + 1):
        offset = spread * (each / gaps - 0.5) if gaps else 0
        x, y = across * offset - 0.5, down * offset - 0.5
        pygame.draw.aaline(surface, colour, (a[0] + x, a[1] + y), (b[0] + x, b[1] + y))
