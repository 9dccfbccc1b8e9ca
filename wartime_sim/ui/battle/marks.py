"""Routes, lines of fire, templates and the tape, drawn over the table."""

import math

from msgspec.structs import replace

from wartime_sim.draw import strokes
from wartime_sim.draw.fixtures import plate
from wartime_sim.draw.icons import icon
from wartime_sim.draw.miniatures import draw_miniature
from wartime_sim.draw.palette import GOLD, HARM, OUTLINE, TEXT, WINDOW, Rgb
from wartime_sim.draw.sketch import stamp
from wartime_sim.draw.view import Pixel, View
from wartime_sim.model.measures import Outline, Point, bearing, between, heading
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import areas
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.intent import Forecast, Intent
from wartime_sim.ui.canvas import Canvas


class Marks:
    def __init__(self, canvas: Canvas, view: View, table: Table) -> None:
        self._canvas, self._surface, self._view, self._table = canvas, canvas.surface, view, table

    def line(self, points: Outline, colour: Rgb, width: float = 2.2, dash: float = 0) -> None:
        pixels, scale = [self._view.to_screen(point) for point in points], self._canvas.scale
        strokes.line(self._surface, OUTLINE, pixels, width * scale + 2, dash=dash * scale)
        strokes.line(self._surface, colour, pixels, width * scale, dash=dash * scale)

    def ring(
        self, centre: Point, radius_cm: float, colour: Rgb, dash: float = 0, gap: float = 4
    ) -> None:
        at, scale = self._view.to_screen(centre), self._canvas.scale
        radius = radius_cm * self._view.scale + gap * scale
        strokes.ring(self._surface, OUTLINE, at, radius, 2 * scale + 2, dash=dash * scale)
        strokes.ring(self._surface, colour, at, radius, 2 * scale, dash=dash * scale)

    def label(
        self, words: str, at: Pixel, colour: Rgb = TEXT, background: Rgb | None = None
    ) -> None:
        stamp(self._surface, plate(words, self._canvas.px(11), colour, background), at)

    def above(self, miniature: Miniature, units: float = 18) -> Pixel:
        x, y = self._view.to_screen(miniature.at)
        return (x, y - miniature.radius * self._view.scale - self._canvas.px(units))

    def distance(self, start: Point, end: Point, cm: float, colour: Rgb) -> None:
        a, b = self._view.to_screen(start), self._view.to_screen(end)
        x, y = between(a, b, 0.5)
        if math.dist(a, b) < self._canvas.px(150):
            y = min(a[1], b[1]) - self._canvas.px(30)
        self.label(tr("{k} K · {cm} cm", k=cm / self._table.klik, cm=cm), (x, y), WINDOW, colour)

    def field_of_fire(self, unit: Miniature, weapon: Weapon) -> None:
        radius = weapon.range_k * self._table.klik + unit.radius
        angles = [unit.facing + weapon.arc * (i / 60 - 0.5) for i in range(61)]
        arc = [heading(unit.at, angle, radius) for angle in angles]
        edge = arc if weapon.arc >= 360 else [unit.at, *arc, unit.at]
        pixels = [self._view.to_screen(point) for point in edge]
        strokes.line(self._surface, TEXT, pixels, 1.3, dash=self._canvas.px(6))
        cloth = (
            self._view.origin,
            [side * self._view.scale for side in self._table.scenario.size_cm],
        )
        room = (
            self._surface.get_clip()
            .clip(cloth)
            .inflate(-self._canvas.px(190), -self._canvas.px(30))
        )
        if at := next(filter(room.collidepoint, map(self._view.to_screen, arc)), None):
            name = terms.gear_name(weapon, self._table.scenario)
            self.label(tr("{weapon}: range {k} K", weapon=name, k=weapon.range_k), at)

    def tape(self, ends: tuple[Point, Point], bases: list[Miniature | None]) -> None:
        """Between base edges, where an end is on a miniature."""
        start, end = (base.at if base else at for at, base in zip(ends, bases, strict=True))
        first, last = (base.radius if base else 0.0 for base in bases)
        cm, angle = max(0.0, math.dist(start, end) - first - last), bearing(start, end)
        start = heading(start, angle, first)
        end = heading(start, angle, cm)
        self.line((start, end), TEXT)
        tick = self._canvas.px(4) / self._view.scale
        for along in (*(k * self._table.klik for k in range(int(cm / self._table.klik) + 1)), cm):
            at = heading(start, angle, along)
            self.line((heading(at, angle + 90, tick), heading(at, angle - 90, tick)), TEXT, 1.4)
        self.distance(start, end, cm, TEXT)

    def intent(self, intent: Intent) -> None:
        table, colour = self._table, HARM if intent.refusal else GOLD
        dash = 6 if intent.refusal else 0
        if intent.about:
            target = table[intent.about]
            self.ring(target.at, target.radius, HARM if intent.refusal else TEXT, dash=7, gap=6)
        if intent.unit is None:
            return
        unit = table[intent.unit]
        self.line(intent.beyond, HARM, 1.6, dash=5)
        self.line(intent.path, colour, dash=dash)
        for at, cost in intent.steps:
            pixel = self._view.to_screen(at)
            if cost > 1:
                self.label(str(cost), pixel, WINDOW, colour)
            else:
                strokes.ring(self._surface, colour, pixel, self._canvas.px(2), 3.5)
        if intent.ghost:
            draw_miniature(
                self._surface,
                self._view,
                replace(unit, status="active"),
                widgets.colour_of(table, unit),
                at=intent.ghost,
                facing=intent.facing,
                ghost=intent.ghost != unit.at,
            )
            self.ring(intent.ghost, unit.radius, colour, dash=dash)
            if intent.facing is not None:
                reach = unit.radius * self._view.scale + self._canvas.px(20)
                tip = heading(self._view.to_screen(intent.ghost), intent.facing, reach)
                strokes.arrow_head(self._surface, colour, tip, intent.facing, self._canvas.px(10))
            for watcher in (table[each] for each in intent.watchers):
                ends = [self._view.to_screen(at) for at in (watcher.at, intent.ghost)]
                strokes.line(self._surface, HARM, ends, 1, dash=3)
                badge = self.above(watcher, 13)
                self.label("   ", badge)
                stamp(self._surface, icon("eye", self._canvas.px(15), HARM), badge)
        elif intent.aim:
            self._line_of_fire(unit, intent, intent.aim, colour, dash)
        if intent.forecast and intent.forecast.plan.weapon.area:
            self._template(intent.forecast)

    def _line_of_fire(
        self, unit: Miniature, intent: Intent, aim: Point, colour: Rgb, dash: float
    ) -> None:
        angle = bearing(unit.at, aim)
        short = self._table[intent.about].radius if intent.about else 0.0
        cm = math.dist(unit.at, aim) - unit.radius - short
        if cm > 0.3:
            start, end = heading(unit.at, angle, unit.radius), heading(aim, angle, -short)
            self.line((start, end), colour, dash=dash)
            tip = self._view.to_screen(end)
            strokes.arrow_head(self._surface, colour, tip, angle, self._canvas.px(12))
            self.distance(start, end, cm, colour)

    def _template(self, forecast: Forecast) -> None:
        plan = forecast.plan
        self.ring(plan.aim, areas.radius_cm(forecast.table, plan), HARM, gap=0)
        for each in forecast.caught:
            if not each.sheltered:
                self.ring(
                    each.miniature.at, each.miniature.radius, HARM, 0 if each.wholly else 4, 2
                )
