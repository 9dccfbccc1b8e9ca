"""A shot seen from the side: what its lines pass over, through and into."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import FRect

from wartime_sim.draw import strokes
from wartime_sim.draw.levels import level_badge
from wartime_sim.draw.palette import DIM, GOLD, HARM, SIDES, TEXT, Rgb, mix, rgb
from wartime_sim.draw.sketch import Sketch
from wartime_sim.draw.vehicle_sides import FROM_THE_SIDE
from wartime_sim.draw.vehicles import Body, body_of
from wartime_sim.geometry.discs import chord
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules import sight
from wartime_sim.rules.basics import board, carrier, feet
from wartime_sim.rules.crowd import crowd
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas, Spot

HEIGHT = 92
_SKY, _TURF, _LEAF, _STONE, _WATER = map(rgb, (0x26384A, 0x6F8646, 0x3F7A3A, 0xB4AC9A, 0x3B7C84))
_DEPTHS = rgb(0x1B3436)


def _colour(piece: Terrain) -> Rgb:
    if piece.look in ("river", "ford", "marsh"):
        return _WATER
    if piece.look in ("woods", "bushes", "hedge"):
        return _LEAF
    return _TURF if piece.look in ("hill", "field") else _STONE


def _caption(lines: sight.Lines, table: Table, area: bool) -> str:
    if blocker := lines.blocks_fire or lines.blocks_sight:
        return tr("Blocked by: {what}", what=local(blocker, table.scenario))
    if area:
        return tr("Cover counts from the area’s centre")
    if lines.cover:
        return tr("Through cover: {what}", what=local(lines.cover.about, table.scenario))
    return tr("A clear shot")


def draw_side_view(
    canvas: Canvas, rect: FRect, table: Table, shooter: Miniature, target: Miniature | None,
    lines: sight.Lines, area: bool,
) -> None:  # fmt: skip
    """Heights are stretched. The shooter is on whichever side it is on the table."""
    if target and not sight.levels_meet(shooter, target):
        _levels_apart(canvas, rect, table, shooter, target)
        return
    aloft = sight.level_aimed_at(shooter) != 1  # no terrain reaches its level
    ground = feet(table, shooter) if aloft else 0.0
    sky = _DEPTHS if shooter.level == -1 else _SKY
    canvas.box(rect, sky)
    end = lines.lines[0].end
    span = max(0.1, math.dist(lines.start, end))
    figures = [(shooter, 0.0), *([(target, span)] if target else [])]
    ends_own = [id for each, _ in figures for id in (each.id, each.aboard or each.id)]
    for other in sight.opaque_bodies(table, ends_own, crowd(table).beside(lines.start, end, 0.01)):
        inside = chord(lines.start, end, other.at, other.radius)
        if inside and sight.levels_meet(shooter, table[other.id]):
            figures.append((table[other.id], sum(inside) / 2))
    tops = [feet(table, each) + _stature(table, each) for each, _ in figures]
    tallest = max(0.25, max(lines.start_height, *tops) - ground) * 1.3
    floor = rect.bottom - 24
    margin = 32 if any(carrier(table, each).transport for each, _ in figures) else 20
    left, right = rect.left + margin, rect.right - margin
    if end[0] < lines.start[0]:
        left, right = right, left

    def spot(cm: float, height: float) -> Spot:
        return (
            left + (right - left) * cm / span,
            floor - (floor - rect.top - 4) * (height - ground) / tallest,
        )

    with canvas.clipped(rect.inflate(-4, -4)):
        if not aloft:
            canvas.box(FRect(rect.left, floor, rect.width, 3), _TURF, radius=0)
            _terrain(canvas, table, lines, span, spot)
        for each, cm in figures:
            x, low = spot(cm, feet(table, each))
            high = spot(cm, feet(table, each) + max(_stature(table, each), 0.25))[1]
            if each.level == 2:
                _stroke(canvas, DIM, (x, low), (x, floor), dash=2)
            _body(canvas, table, each, x, min(high, low - 11 * each.active), low)
            if each.level != 1:
                beside = x + (26 if x < rect.centerx else -26)
                canvas.sprite(
                    level_badge(each.level, canvas.px(13)),
                    (x, (low + floor) / 2) if each.level == 2 else (beside, low - 6),
                )
        for line in (each for each in lines.lines if each.end == end):
            wall = sight.stops_fire(line)
            cm = wall[1] if wall else span
            height = lines.start_height + (line.end_height - lines.start_height) * cm / span
            start = spot(0, lines.start_height)
            _stroke(canvas, HARM if wall else GOLD, start, spot(cm, height), 4 if wall else 0)
    _captions(canvas, rect, _caption(lines, table, area), sky)


def _captions(canvas: Canvas, rect: FRect, words: str, sky: Rgb = _SKY) -> None:
    canvas.text(
        words, (rect.centerx, rect.bottom - 11), 11, TEXT, anchor="center", fit=rect.width - 10
    )
    title = tr("Side view")
    plate = FRect(0, rect.top + 2, canvas.width(title, 10) + 10, 14).move_to(centerx=rect.centerx)
    canvas.box(plate, sky, radius=3)  # a tall wall may stand behind it
    canvas.text(title, plate.center, 10, mix(DIM, _SKY, 0.1), anchor="center")


def _stroke(canvas: Canvas, colour: Rgb, start: Spot, end: Spot, dash: float) -> None:
    ends = [(canvas.px(x), canvas.px(y)) for x, y in (start, end)]
    strokes.line(canvas.surface, colour, ends, 1.3, dash=dash)


def _levels_apart(
    canvas: Canvas, rect: FRect, table: Table, shooter: Miniature, target: Miniature
) -> None:
    """MOV-7. They are too far apart to be drawn to scale."""
    canvas.box(rect, _SKY)
    sides = (rect.left + 46, rect.right - 46)
    for each, x in zip(sorted((shooter, target), key=lambda each: each.at), sides, strict=True):
        low = rect.top + (32 if each.level == max(shooter.level, target.level) else 68)
        _body(canvas, table, each, x, low - 22, low)
        badge = (x + (32 if x > rect.centerx else -32), low - 11)
        canvas.sprite(level_badge(each.level, canvas.px(15)), badge)
    _stroke(canvas, HARM, (rect.left + 8, rect.top + 39), (rect.right - 8, rect.top + 39), 4)
    _captions(canvas, rect, tr("Their levels are out of each other’s sight"))


def _terrain(
    canvas: Canvas,
    table: Table,
    lines: sight.Lines,
    span: float,
    spot: Callable[[float, float], Spot],
) -> None:
    central, *others = board(table).rays(
        lines.start, list(dict.fromkeys(e.end for e in lines.lines))
    )
    # The lines to the target's sides can meet what the central ones miss.
    met = [each.piece for each in central]
    beside = {
        each.piece: each
        for ray in others
        for each in ray
        if each.piece.id in lines.crossed and each.piece not in met
    }
    for piece, start, stop in (*beside.values(), *central):
        (x1, top), (x2, bottom) = spot(start, piece.height_k), spot(stop, piece.bottom_k)
        block = FRect(min(x1, x2), top, max(3, abs(x2 - x1)), max(3, bottom - top))
        if piece.standable:  # so that a figure on it has ground under both feet
            block = block.inflate(16 * (start < 0.01) + 16 * (stop > span - 0.01), 0)
        canvas.box(block, _colour(piece), radius=1, alpha=255 if piece.solid else 150)


def _stature(table: Table, miniature: Miniature) -> float:
    return sight.outline(table, miniature).profile.height_k if miniature.active else 0.0


def _body(
    canvas: Canvas, table: Table, miniature: Miniature, x: float, head: float, low: float
) -> None:
    """A rider shows from the waist up, over its transport's side, unless that is closed."""
    colour, hull = SIDES[widgets.colour_of(table, miniature)].rim, carrier(table, miniature)
    shape = body_of(hull.profile)
    exposed = miniature.aboard is not None and not sight.enclosed(table, miniature)
    if exposed or shape is None:
        _figure(canvas, x, head, low - 0.2 * (low - head) * exposed, colour)
    if shape:
        tall = (low - head) * (0.7 if exposed else 1)
        size = (canvas.px(min(58, max(26, 2 * tall))), max(2, canvas.px(tall)))
        paint = SIDES[widgets.colour_of(table, hull)].rim
        canvas.sprite(_hull(shape, paint, size, 90 < hull.facing < 270), (x, low), "midbottom")


@lru_cache(maxsize=32)
def _hull(shape: Body, paint: Rgb, size: tuple[int, int], leftwards: bool) -> pygame.Surface:
    sketch = Sketch((180, 120), 1, ink=2)
    FROM_THE_SIDE[shape](sketch, paint)
    picture = sketch.render()
    picture = picture.subsurface(picture.get_bounding_rect(160))
    return pygame.transform.flip(pygame.transform.smoothscale(picture, size), leftwards, False)


def _figure(canvas: Canvas, x: float, head: float, low: float, colour: Rgb) -> None:
    tall = low - head
    size = min(10, max(4, tall * 0.24))
    canvas.box(FRect(x - size / 2, head, size, size), TEXT, radius=size)
    canvas.box(
        FRect(x - size * 0.65, head + size, size * 1.3, (tall - size) * 0.56), colour, radius=3
    )
    for side in (-0.55, 0.1):
        leg = FRect(
            x + size * side, head + size + (tall - size) * 0.5, size * 0.45, (tall - size) / 2
        )
        canvas.box(leg, colour, radius=1)
