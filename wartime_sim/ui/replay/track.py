"""The timeline: the rounds, and marks for what is worth going back to."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, HARM, LINE, PANEL, RAISED, SIDES, TEXT, WINDOW, Rgb
from wartime_sim.model import events as ev
from wartime_sim.text import terms
from wartime_sim.text.language import language, tr
from wartime_sim.ui.canvas import Canvas, Spot
from wartime_sim.ui.replay.playback import Playback

HEIGHT = 62
ID = "timeline"
_INSET = 10  # so that marks at the two ends are whole
_BAR_TOP, _BAR = 20, 22
_UPPER, _LOWER = 9, 52  # the lanes of marks
_REACH = 7  # how near the pointer must be to a mark
_CROWDED = 5  # marks nearer than this are drawn as one
_MOST_TOLD = 6
_Harm = ev.Wounded | ev.Injured | ev.Worsened | ev.Adjusted


class _Pin(NamedTuple):
    step: int
    icon: str
    colour: Rgb
    lane: float
    words: str


class Track:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._rect = FRect(0, 0, 100, HEIGHT)
        self._pins: list[_Pin] = []
        self._picture: tuple[object, pygame.Surface] | None = None

    def x_of(self, step: int) -> float:
        span = self._rect.width - 2 * _INSET
        return self._rect.left + _INSET + span * step / max(1, self._playback.last)

    def _step_at(self, x: float) -> int:
        share = (x - self._rect.left - _INSET) / (self._rect.width - 2 * _INSET)
        return round(max(0.0, min(1.0, share)) * self._playback.last)

    def _pins_at(self, spot: Spot) -> list[_Pin]:
        """Those of the nearest step that has any within reach."""
        x, y = spot[0], spot[1] - self._rect.top
        first = bisect_left(self._pins, self._step_at(x - _REACH) - 1, key=lambda pin: pin.step)
        end = bisect_left(self._pins, self._step_at(x + _REACH) + 2, key=lambda pin: pin.step)
        near = [pin for pin in self._pins[first:end] if abs(pin.lane - y) < 10]
        nearest = min(near, key=lambda pin: abs(self.x_of(pin.step) - x), default=None)
        if nearest is None or abs(self.x_of(nearest.step) - x) > _REACH:
            return []
        return [pin for pin in near if pin.step == nearest.step]

    def mouse(self, event: pygame.Event) -> None:
        playback, shell = self._playback, self._playback.shell
        if shell.canvas is None:
            return
        spot = shell.canvas.spot(event.pos)
        if event.type == pygame.MOUSEMOTION:
            if playback.scrubbing and self._step_at(spot[0]) != playback.step:
                playback.seek(self._step_at(spot[0]))
        elif event.button == pygame.BUTTON_LEFT:
            pressed = event.type == pygame.MOUSEBUTTONDOWN
            playback.scrubbing = pressed and shell.hot is not None and shell.hot.id == ID
            if playback.scrubbing:
                pins = self._pins_at(spot)
                playback.seek(pins[0].step if pins else self._step_at(spot[0]))

    def _wheel(self, notches: float) -> None:
        self._playback.seek(self._playback.step - round(notches))

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        playback, self._rect = self._playback, rect
        place = canvas.pixels(rect)
        # Finding the marks of a long log would hold up the first frame.
        if bare := self._picture is None and playback.shell.backstage.smooth:
            playback.shell.backstage.redraw()
        key = (tuple(place), canvas.scale, language(), dict(playback.log.notes), bare)
        if self._picture is None or self._picture[0] != key:
            self._pins = [] if bare else self._find_pins()
            self._paint(canvas)
            self._picture = (key, canvas.surface.subsurface(place).copy())
        canvas.surface.blit(self._picture[1], place)
        x, top = self.x_of(playback.step), rect.top + _BAR_TOP
        ahead = canvas.pixels(FRect(x, top, self.x_of(max(1, playback.last)) - x, _BAR))
        canvas.surface.fill((150, 150, 156), ahead, pygame.BLEND_RGB_MULT)
        pointed = canvas.hot == ID and not playback.scrubbing
        canvas.hit(ID, rect, tip=self._tip(canvas.mouse) if pointed else "", wheel=self._wheel)
        if pointed:
            pins = self._pins_at(canvas.mouse)
            there = self.x_of(pins[0].step if pins else self._step_at(canvas.mouse[0]))
            canvas.box(FRect(there - 1, top - 2, 2, _BAR + 4), TEXT, radius=0, alpha=150)
        canvas.box(FRect(x - 5, top - 4, 10, _BAR + 8), GOLD, WINDOW, 5)

    def _tip(self, spot: Spot) -> str:
        playback, pins = self._playback, self._pins_at(spot)
        step = pins[0].step if pins else self._step_at(spot[0])
        told = list(dict.fromkeys(pin.words for pin in pins))
        told[_MOST_TOLD:] = ["…"] * (len(told) > _MOST_TOLD)
        return "\n".join([moment(playback, step), *told])

    def _find_pins(self) -> list[_Pin]:
        log, table = self._playback.log, self._playback.log.table
        pins = [
            _Pin(step, "note", TEXT, _UPPER, text if len(text) < 200 else text[:199] + "…")
            for step, text in log.notes.items()
        ]
        deaths = _deaths(log.timeline.steps)
        for unit, step in deaths.items():
            if table.knows(unit):
                rim = SIDES[log.scenario.side(table[unit].side).colour].rim
                name = terms.unit_name(unit, table)
                words = tr("{name} dies", name=name)
                if table[unit].transport:
                    words = tr("{name} is wrecked for good", name=name)
                pins.append(_Pin(step, "skull", rim, _UPPER, words))
        for mark in log.timeline.marks:
            if not (mark.unit and mark.side):
                continue
            name = terms.unit_name(mark.unit, table) if table.knows(mark.unit) else mark.unit
            if mark.kind == "casualty" and deaths.get(mark.unit) != mark.step:
                rim = SIDES[log.scenario.side(mark.side).colour].rim
                pins.append(_Pin(mark.step, "asleep", rim, _UPPER, tr("{name} falls", name=name)))
            elif mark.kind == "critical":
                words = tr("Critical: {name}", name=name)
                pins.append(_Pin(mark.step, "leader", GOLD, _LOWER, words))
            elif mark.kind == "fumble":
                words = tr("Fumble: {name}", name=name)
                pins.append(_Pin(mark.step, "warning", HARM, _LOWER, words))
        return sorted(pins, key=lambda pin: pin.step)

    def _paint(self, canvas: Canvas) -> None:
        playback, rect = self._playback, self._rect
        top, end = rect.top + _BAR_TOP, max(1, playback.last)
        starts = [(e.step, e.round) for e in playback.timeline.marks if e.kind == "round"]
        starts = [(0, 0), *starts, (end, 0)]
        for (start, round_), (stop, _) in pairwise(starts):
            band = FRect(self.x_of(start), top, self.x_of(stop) - self.x_of(start) - 2, _BAR)
            canvas.box(band, LINE if round_ else RAISED, radius=3)
            names = [tr("Round {round}", round=round_), str(round_)]
            for name in names if round_ else [tr("Deployment")]:
                if canvas.width(name, 12, "bold") < band.width - 6:
                    canvas.text(name, band.center, 12, TEXT if round_ else DIM, "bold", "center")
                    break
        drawn: dict[tuple[str, Rgb], float] = {}
        for pin in sorted(self._pins, key=lambda pin: pin.icon == "note"):
            x = self.x_of(pin.step)
            if x - drawn.get((pin.icon, pin.colour), -_CROWDED) >= _CROWDED:
                drawn[pin.icon, pin.colour] = x
                size = 15 if pin.lane == _UPPER else 12
                canvas.icon(pin.icon, (x, rect.top + pin.lane), size + 3, PANEL)
                canvas.icon(pin.icon, (x, rect.top + pin.lane), size, pin.colour)


def _deaths(steps: Sequence[ev.Step]) -> dict[str, int]:
    """The step in which each first died."""
    deaths: dict[str, int] = {}
    for number, step in enumerate(steps):
        for event in step.events:
            if isinstance(event, _Harm) and event.status in ("dead", "removed"):
                deaths.setdefault(event.unit, number)
    return deaths


def moment(playback: Playback, step: int) -> str:
    round_ = playback.timeline.round_at(step) if playback.log.steps else 0
    when = tr("Round {round}", round=round_) if round_ else tr("Deployment")
    return f"{when} · " + tr("Step {step} of {last}", step=step, last=playback.last)
