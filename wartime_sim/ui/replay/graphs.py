"""The battle in four graphs: score, strength, wounds and luck."""

import math
from functools import partial

from pygame import FRect

from wartime_sim.draw import strokes
from wartime_sim.draw.palette import DIM, GOOD, HARM, LINE, RAISED, SIDES, TEXT, WINDOW, mix
from wartime_sim.report import charts
from wartime_sim.text import terms
from wartime_sim.text.language import local, number, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog
from wartime_sim.ui.replay.playback import Playback

_DASHES = {"solid": 0, "broken": 9, "dotted": 3, "double": 16}  # as the sides' rims differ
_ROW = 25


class Graphs(Dialog):
    def __init__(self, playback: Playback) -> None:
        super().__init__(playback.shell)
        self._playback, self._scenario = playback, playback.log.scenario
        self._facts = playback.log.statistics
        self._scroller = widgets.Scroller("wounds")

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, tr("Graphs"), 1240, 650)
        half = FRect(room.topleft, (room.width, (room.height - 12) / 2))
        score, strength = widgets.columns(half, 2, 12)
        wounds, luck = widgets.columns(half.move_to(bottom=room.bottom), 2, 12)
        points, standing = charts.score(self._playback.log), charts.strength(self._playback.log)
        self._lines(canvas, "score", _card(canvas, score, tr("Score after each round")), points)
        self._lines(
            canvas, "strength", _card(canvas, strength, tr("Miniatures standing")), standing
        )
        self._wounds(canvas, _card(canvas, wounds, tr("Wounds by unit")))
        self._luck(canvas, _card(canvas, luck, tr("Luck with the dice")))

    def _go_to_end_of(self, round_: int) -> None:
        playback = self._playback
        later = playback.timeline.rounds[round_:]
        playback.seek(later[0] if later else playback.last)
        self.close()

    def _lines(self, canvas: Canvas, id: str, rect: FRect, series: list[charts.Series]) -> None:
        for each, place in zip(series, widgets.columns(rect, max(2, len(series))), strict=False):
            widgets.side_mark(canvas, each.colour, (place.left + 8, rect.top + 6), 16)
            words = f"{each.name}: {number(each.values[-1])}"
            canvas.text(words, (place.left + 22, rect.top + 6), 13, fit=place.width - 24)
        plot = FRect(rect.left + 34, rect.top + 32, rect.width - 50, rect.height - 56)
        ticks = charts.axis(series)
        low, high = ticks[0], ticks[-1]
        count = len(series[0].values)
        pitch = plot.width / max(1, count - 1)

        def y_of(value: float) -> float:
            return plot.bottom - plot.height * (value - low) / (high - low)

        for round_ in range(count):
            x = plot.left + pitch * round_
            when = tr("End of round {round}", round=round_) if round_ else tr("Outset")
            tip = "\n".join([when, *(f"{e.name}: {number(e.values[round_])}" for e in series)])
            band = FRect(x - pitch / 2, plot.top - 8, pitch, plot.height + 32).clip(rect)
            if canvas.hit(f"{id}:{round_}", band, partial(self._go_to_end_of, round_), tip):
                canvas.box(band, LINE, alpha=130)
            if round_ % math.ceil(count / 12) == 0:
                label = str(round_) if round_ else tr("Outset")
                canvas.text(label, (x, plot.bottom + 15), 12, DIM, anchor="center")
        for value in ticks:
            canvas.rule(plot.left, y_of(value), plot.width, LINE if value else widgets.FAINT)
            canvas.text(number(value), (plot.left - 12, y_of(value)), 12, DIM, anchor="midright")
        for index, each in enumerate(series):
            look = SIDES[each.colour]
            spots = [(plot.left + pitch * i, y_of(value)) for i, value in enumerate(each.values)]
            pixels = [(x * canvas.scale, y * canvas.scale) for x, y in spots]
            dash = _DASHES[look.pattern] * canvas.scale
            strokes.line(canvas.surface, look.rim, pixels, 2.6 * canvas.scale, dash=dash)
            for spot in spots if pitch > 16 else ():
                size = 12 - 2.4 * index  # so that equal values all show
                dot = FRect(0, 0, size, size).move_to(center=spot)
                canvas.box(dot, look.rim, radius=size / 2)

    def _wounds(self, canvas: Canvas, rect: FRect) -> None:
        scenario = self._scenario
        units = sorted(self._facts.units, key=lambda each: (-each.dealt, -each.taken))
        most = max([1, *(max(each.dealt, each.taken) for each in units)])
        reach = (rect.width - 190) / 2 - 34
        axis = rect.left + 180 + reach + 34
        canvas.text(tr("Wounds taken"), (axis - 8, rect.top + 4), 12, HARM, "bold", "midright")
        canvas.text(tr("Wounds dealt"), (axis + 8, rect.top + 4), 12, GOOD, "bold")
        room = FRect(rect.left, rect.top + 16, rect.width + 8, rect.height - 16)

        def rows(top: float) -> float:
            for row, each in enumerate(units):
                y = top + _ROW * (row + 0.5)
                if not room.top - _ROW < y < room.bottom + _ROW:
                    continue
                widgets.side_mark(canvas, scenario.side(each.side).colour, (rect.left + 8, y), 14)
                canvas.text(local(each.name, scenario), (rect.left + 22, y), 13, fit=160)
                taken = FRect(0, y - 7, reach * each.taken / most, 14).move_to(right=axis - 1)
                dealt = FRect(axis + 1, y - 7, reach * each.dealt / most, 14)
                canvas.box(taken, HARM, radius=3)
                canvas.box(dealt, GOOD, radius=3)
                canvas.text(str(each.taken), (taken.left - 6, y), 12, DIM, anchor="midright")
                canvas.text(str(each.dealt), (dealt.right + 6, y), 12, DIM)
            return top + _ROW * len(units)

        self._scroller.show(canvas, room, rows)

    def _luck(self, canvas: Canvas, rect: FRect) -> None:
        sides = self._facts.luck
        most = max([1.0, *(max(each.passed, each.expected) for each in sides.values())])
        pitch = min(120, rect.height / len(sides))
        thick = min(20, (pitch - 30) / 2)
        for row, (side, luck) in enumerate(sides.items()):
            y, colour = rect.top + pitch * row + 8, self._scenario.side(side).colour
            widgets.side_mark(canvas, colour, (rect.left + 8, y), 16)
            name = terms.side_name(side, self._scenario)
            left = canvas.text(name, (rect.left + 22, y), 14, weight="bold", fit=170).right + 12
            surplus = round(luck.surplus, 1)
            ink = GOOD if surplus > 0 else HARM if surplus < 0 else DIM
            words = "+" * (surplus > 0) + number(surplus)
            figure = canvas.text(words, (rect.right, y), 18, ink, "black", "midright")
            tip = tr("Checks passed, less those that the odds would lead one to expect.")
            canvas.hit(f"luck:{side}", figure, tip=tip)
            counts = tr(
                "Checks: {checks} · criticals: {criticals} · fumbles: {fumbles}",
                checks=luck.checks, criticals=luck.criticals, fumbles=luck.fumbles,
            )  # fmt: skip
            canvas.text(counts, (left, y), 12, DIM, fit=figure.left - left - 10)
            rim = SIDES[colour].rim
            bars = (
                (tr("Checks passed"), float(luck.passed), rim),
                (tr("Checks expected"), luck.expected, mix(rim, WINDOW, 0.6)),
            )
            for lane, (label, value, fill) in enumerate(bars):
                top = y + min(18, thick - 2) + lane * (thick + 3)
                bar = FRect(rect.left + 160, top, (rect.width - 210) * value / most, thick)
                canvas.text(label, (rect.left + 22, bar.centery), 12, DIM, fit=134)
                canvas.box(bar, fill, radius=3)
                canvas.text(number(value), (bar.right + 6, bar.centery), 12, TEXT, "bold")


def _card(canvas: Canvas, rect: FRect, title: str) -> FRect:
    """Returns the room under its title."""
    canvas.box(rect, mix(RAISED, WINDOW, 0.25), radius=8)
    canvas.text(title, (rect.left + 16, rect.top + 22), 16, weight="bold", fit=rect.width - 32)
    return FRect(rect.left + 16, rect.top + 48, rect.width - 32, rect.height - 58)
