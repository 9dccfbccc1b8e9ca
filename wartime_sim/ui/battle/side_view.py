"""A shot seen from the side: what its lines pass over, through and into."""

import math

from pygame import FRect

from wartime_sim.draw import strokes
from wartime_sim.draw.palette import DIM, GOLD, HARM, SIDES, TEXT, Rgb, mix, rgb
from wartime_sim.geometry.discs import chord
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules import sight
from wartime_sim.rules.basics import board, body
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas, Spot

HEIGHT = 92
_SKY, _TURF, _LEAF, _STONE, _WATER = map(rgb, (0x26384A, 0x6F8646, 0x3F7A3A, 0xB4AC9A, 0x3B7C84))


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
    canvas.box(rect, _SKY)
    end = lines.lines[0].end
    span = max(0.1, math.dist(lines.start, end))
    central = [line for line in lines.lines if line.end == end]
    figures = [(shooter, 0.0), *([(target, span)] if target else [])]
    for other in sight.opaque_bodies(table, [each.id for each, _ in figures]):
        if inside := chord(lines.start, end, other.at, other.radius):
            figures.append((table[other.id], sum(inside) / 2))
    tallest = max(lines.start_height, *(sum(body(table, each)[3:]) for each, _ in figures)) * 1.3
    floor = rect.bottom - 24
    left, right = rect.left + 20, rect.right - 20
    if end[0] < lines.start[0]:
        left, right = right, left

    def spot(cm: float, height: float) -> Spot:
        return (
            left + (right - left) * cm / span,
            floor - (floor - rect.top - 4) * height / tallest,
        )

    with canvas.clipped(rect.inflate(-4, -4)):
        canvas.box(FRect(rect.left, floor, rect.width, 3), _TURF, radius=0)
        rays = board(table).rays(lines.start, list(dict.fromkeys(e.end for e in lines.lines)))
        # The lines to the target's sides can meet what the central ones miss.
        beside = {
            span.piece: span for ray in rays[1:] for span in ray if span.piece.id in lines.crossed
        }
        beside = {
            piece: span for piece, span in beside.items() if piece not in [e.piece for e in rays[0]]
        }
        for piece, start, stop in (*beside.values(), *rays[0]):
            (x1, top), (x2, bottom) = spot(start, piece.height_k), spot(stop, piece.bottom_k)
            block = FRect(min(x1, x2), top, max(3, abs(x2 - x1)), max(3, bottom - top))
            if piece.standable:  # so that a figure on it has ground under both feet
                block = block.inflate(16 * (start < 0.01) + 16 * (stop > span - 0.01), 0)
            canvas.box(block, _colour(piece), radius=1, alpha=255 if piece.solid else 150)
        for each, cm in figures:
            standing = body(table, each)
            x, feet = spot(cm, standing.feet)
            head = spot(cm, standing.feet + max(standing.height, 0.25))[1]
            _figure(canvas, x, head, feet, SIDES[widgets.colour_of(table, each)].rim)
        for line in central:
            wall = sight.stops_fire(line)
            cm = wall[1] if wall else span
            height = lines.start_height + (line.end_height - lines.start_height) * cm / span
            ends = [
                (canvas.px(x), canvas.px(y))
                for x, y in (spot(0, lines.start_height), spot(cm, height))
            ]
            strokes.line(canvas.surface, HARM if wall else GOLD, ends, 1.3, dash=4 if wall else 0)
    caption = (rect.centerx, rect.bottom - 11)
    canvas.text(
        _caption(lines, table, area), caption, 11, TEXT, anchor="center", fit=rect.width - 10
    )
    canvas.text(
        tr("Side view"), (rect.centerx, rect.top + 9), 10, mix(DIM, _SKY, 0.1), anchor="center"
    )


def _figure(canvas: Canvas, x: float, head: float, feet: float, colour: Rgb) -> None:
    tall = feet - head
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
