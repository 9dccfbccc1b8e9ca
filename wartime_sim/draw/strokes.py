"""Anti-aliased lines, rings and arrow heads, in pixels."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter

import pygame

from wartime_sim.draw.keeping import kept
from wartime_sim.draw.palette import Rgb
from wartime_sim.draw.view import Pixel
from wartime_sim.model.measures import between, heading, length

_INKED = 0.6  # of a dash and its gap
_SHORTEST = 0.05  # px
_KEPT_RING_PX = 48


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
    offsets, aaline = _offsets(width), pygame.draw.aaline
    walked, inside = 0.0, area.collidepoint
    left, top, right, bottom = area.left, area.top, area.right, area.bottom
    for a, b in pairwise(points):
        (ax, ay), (bx, by), leg = a, b, math.dist(a, b)
        start, walked = walked, walked + leg
        if inside(a) and inside(b):
            first, last = 0.0, 1.0
        elif (
            (ax < left > bx) or (ax > right < bx) or (ay < top > by) or (ay > bottom < by)
        ):  # fmt: skip
            continue
        else:
            first, last = _visible(a, b, area)
        if leg < _SHORTEST or first >= last:
            continue
        dx, dy = (bx - ax) / leg, (by - ay) / leg
        spans = _dashes(start, first * leg, last * leg, dash)
        # Hairlines side by side keep their fractions of a pixel, as a polygon would not.
        for offset in offsets:
            x, y = ax - dy * offset - 0.5, ay + dx * offset - 0.5
            for near, far in spans:
                aaline(
                    surface, colour, (x + dx * near, y + dy * near), (x + dx * far, y + dy * far)
                )
        if width >= 3 and not dash and first == 0 and (start or closed):
            pygame.draw.circle(surface, colour, a, width / 2 - 0.5)


def ring(
    surface: pygame.Surface,
    colour: Rgb,
    centre: Pixel,
    radius: float,
    width: float,
    *,
    dash: float = 0,
) -> None:
    if radius > _KEPT_RING_PX:
        _ring(surface, colour, centre, radius, width, dash)
    elif radius > 0:
        # To the nearest half pixel, so that few are made.
        (x, across), (y, down) = (divmod(round(2 * each), 2) for each in centre)
        sprite = _small_ring(colour, across, down, round(2 * radius) / 2, width, dash)
        surface.blit(sprite, (x - sprite.width // 2, y - sprite.height // 2))


@kept(2)
def _small_ring(
    colour: Rgb, across: int, down: int, radius: float, width: float, dash: float
) -> pygame.Surface:
    half = math.ceil(radius + width / 2) + 2
    sprite = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    sprite.fill((*colour, 0))
    _ring(sprite, colour, (half + across / 2, half + down / 2), max(0.5, radius), width, dash)
    return sprite


def _ring(
    surface: pygame.Surface, colour: Rgb, centre: Pixel, radius: float, width: float, dash: float
) -> None:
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
    left_in = list(points)
    sides = (0, area.left, 1), (0, area.right, -1), (1, area.top, 1), (1, area.bottom, -1)
    for axis, limit, inwards in sides:
        if not left_in or (min if inwards > 0 else max)(
            map(itemgetter(axis), left_in)
        ) * inwards >= (limit * inwards):
            continue
        corners, left_in = left_in + left_in[:1], []
        for a, b in pairwise(corners):
            from_a, from_b = (a[axis] - limit) * inwards, (b[axis] - limit) * inwards
            if from_a >= 0:
                left_in.append(a)
            if from_a * from_b < 0:
                left_in.append(between(a, b, from_a / (from_a - from_b)))
    return left_in


def beyond(area: pygame.Rect, hole: pygame.Rect) -> list[pygame.Rect]:
    """The parts of an area that lie outside another."""
    if not (hole := area.clip(hole)):
        return [area]
    parts = (
        pygame.Rect(area.left, area.top, area.width, hole.top - area.top),
        pygame.Rect(area.left, hole.bottom, area.width, area.bottom - hole.bottom),
        pygame.Rect(area.left, hole.top, hole.left - area.left, hole.height),
        pygame.Rect(hole.right, hole.top, area.right - hole.right, hole.height),
    )
    return [each for each in parts if each]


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


def _dashes(walked: float, start: float, end: float, dash: float) -> list[tuple[float, float]]:
    """Along one leg, of a line that has come so far before it."""
    if dash < 1:
        return [(start, end)]
    period = dash / _INKED
    rounds = range(int((walked + start) // period), int((walked + end) // period) + 1)
    spans = [(at := each * period - walked, at + dash) for each in rounds]
    spans[0] = (max(start, spans[0][0]), spans[0][1])
    spans[-1] = (spans[-1][0], min(end, spans[-1][1]))
    return [each for each in spans if each[1] - each[0] >= _SHORTEST]


@lru_cache(maxsize=64)
def _offsets(width: float) -> tuple[float, ...]:
    spread = max(0.0, width - 1.2)
    gaps = math.ceil(spread / 0.45)
    return tuple(spread * (each / gaps - 0.5) if gaps else 0 for each in range(gaps + 1))
