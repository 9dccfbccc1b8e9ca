"""Sparks, ripples and debris: magic, changes of level, wrecks and the referee's hand."""

import math

from wartime_sim.draw import strokes
from wartime_sim.draw.icons import icon
from wartime_sim.draw.levels import TINTS
from wartime_sim.draw.palette import ARCANE, CANVAS, DIM, FLAME, GLOW, GOLD, IRON, WHITE, Rgb
from wartime_sim.draw.seating import place_of
from wartime_sim.draw.sketch import stamp
from wartime_sim.draw.view import Pixel, View
from wartime_sim.model import events as ev
from wartime_sim.model.measures import Outline, Point, along, bearing, between, heading, length
from wartime_sim.ui.battle.pacing import STRIKE_SECONDS
from wartime_sim.ui.battle.stage import Effect
from wartime_sim.ui.canvas import Canvas

_SPARKS = 12


def draw_flourish(canvas: Canvas, view: View, effect: Effect) -> None:
    table, share = effect.table, effect.age / effect.lasts
    brush = _Brush(canvas, view)
    match event := effect.event:
        case ev.ActionBegan(unit, "cast", target):
            start = table.centre(unit)
            end = event.at or (table.centre(target) if target and table.knows(target) else start)
            brush.bolt(start, end, effect.age / STRIKE_SECONDS)
            brush.sparks(start, 1.2, share, ARCANE)
        case ev.Enchanted(unit):
            brush.sparks(*place_of(table, table[unit]), 1 - share, ARCANE)
        case ev.SpellEnded(unit) if table[unit].has_base:
            brush.sparks(*place_of(table, table[unit]), share, DIM)
        case ev.Summoned(placement, profile) if placement.at:
            brush.ripples(placement.at, profile.base_cm / 2, 1 - share, ARCANE)
            brush.sparks(placement.at, profile.base_cm / 2, 1 - share, GLOW)
        case ev.TerrainRaised(piece):
            brush.glitter(piece.polygon, 1 - share)
        case ev.TerrainFell(gone):
            brush.glitter(table.piece(gone).polygon, share)
        case ev.Pushed(unit, to):
            brush.gust(table[unit].at, to, table[unit].radius, share)
        case ev.LevelChanged(unit, level, None) if share < 0.6:
            was = table[unit]
            outwards = share / 0.6 if level > was.level else 1 - share / 0.6
            brush.ripples(was.at, was.radius, outwards, TINTS[level])
        case ev.LevelChanged(unit, _, fell_to) if fell_to and effect.age > effect.holds:
            landed = (effect.age - effect.holds) / (effect.lasts - effect.holds)
            brush.ripples(fell_to, table[unit].radius, landed, CANVAS)
        case ev.BlewUp(unit):
            brush.debris(table[unit].at, table[unit].profile.mov * table.klik, share)
        case ev.Added(placement) if placement.at:
            brush.referee(
                placement.at, table.scenario.profiles[placement.profile].base_cm / 2, share
            )
        case ev.Placed(unit, at):
            brush.referee(at, table[unit].radius, share)
        case ev.Adjusted(unit) if table[unit].on_table:
            brush.referee(*place_of(table, table[unit]), share)


class _Brush:
    """Places and radii are in cm. `out` goes from 0 at the base to 1 at the furthest."""

    def __init__(self, canvas: Canvas, view: View) -> None:
        self._surface, self._px, self._view = canvas.surface, canvas.px, view

    def _star(self, at: Pixel, size: float, colour: Rgb) -> None:
        points = [heading(at, 45 * n, size * (0.3 if n % 2 else 1)) for n in range(8)]
        strokes.polygon(self._surface, colour, points)

    def bolt(self, start: Point, end: Point, flown: float) -> None:
        a, b = self._view.to_screen(start), self._view.to_screen(end)
        for index in range(_SPARKS if a != b else 0):
            if 0 <= (share := flown - index * 0.05) <= 1:
                sway = self._px(5) * math.sin(index * 2.4) * bool(index)
                at = heading(between(a, b, share), bearing(a, b) + 90, sway)
                self._star(
                    at, self._px(9 - 0.6 * index), (WHITE, ARCANE, GLOW)[min(index, 1 + index % 2)]
                )

    def sparks(self, at: Point, radius: float, out: float, colour: Rgb) -> None:
        centre, size = self._view.to_screen(at), self._px(5) * math.sin(math.pi * out)
        for index in range(_SPARKS):
            far = radius * self._view.scale + self._px(22 + 18 * (index % 2)) * out
            spot = heading(centre, 360 * index / _SPARKS + 110 * out, far)
            self._star(spot, size, colour if index % 3 else WHITE)

    def ripples(self, at: Point, radius: float, out: float, colour: Rgb) -> None:
        for far in (14, 28, 42):
            reach = radius * self._view.scale + self._px(far * out)
            strokes.ring(self._surface, colour, self._view.to_screen(at), reach, 3 - 2.2 * out)

    def glitter(self, polygon: Outline, out: float) -> None:
        edge = (*polygon, polygon[0])
        strokes.line(self._surface, ARCANE, [self._view.to_screen(e) for e in edge], 4 - 3 * out)
        for index in range(2 * _SPARKS):
            spot = self._view.to_screen(along(edge, length(edge) * index / (2 * _SPARKS)))
            spot = heading(spot, index * 137, self._px(20 * out))
            self._star(spot, self._px(5) * math.sin(math.pi * out), GLOW if index % 2 else WHITE)

    def gust(self, start: Point, end: Point, radius: float, share: float) -> None:
        across = bearing(start, end) + 90
        for aside in (-0.8, 0, 0.8):
            ends = [between(start, end, each) for each in (share**2, share)]
            line = [self._view.to_screen(heading(each, across, aside * radius)) for each in ends]
            strokes.line(self._surface, GLOW, line, 2)

    def debris(self, at: Point, reach: float, share: float) -> None:
        for index in range(2 * _SPARKS):
            far = reach * (0.4 + index % 5 * 0.15) * math.sqrt(share)
            spot = self._view.to_screen(heading(at, index * 137, far))
            size = self._px(3 + index % 4 * 2) * (1 - share)
            shard = [heading(spot, index * 50 + 500 * share + turn, size) for turn in (0, 130, 200)]
            strokes.polygon(self._surface, IRON if index % 2 else FLAME, shard)

    def referee(self, at: Point, radius: float, share: float) -> None:
        centre, reach = self._view.to_screen(at), radius * self._view.scale
        strokes.ring(self._surface, GOLD, centre, reach + self._px(4 + 16 * (1 - share)), 2, dash=5)
        stamp(
            self._surface,
            icon("referee", self._px(22), GOLD),
            heading(centre, 315, reach + self._px(20)),
        )
