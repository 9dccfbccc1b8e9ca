"""A column that scrolls, filled from the top with headings, rows and buttons."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, HARM, PANEL, RAISED, TEXT, mix
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.forms.desk import Desk

ROW, GAP = 30, 6
LABEL = 13
_RESET = 20
_BETWEEN = 10  # two rows side by side

Picture = Callable[[int], pygame.Surface]  # given its height in pixels


@dataclass
class Field:
    id: str
    label: str
    value: Any
    set: Callable[[Any], object]
    tip: str = ""
    usual: bool = False  # the value is a default, or comes from a preset
    mixed: bool = False  # several things are selected, and they differ
    reset: Action | None = None
    blank: str = ""  # what None means; without it there must be a value


class Form:
    def __init__(self, canvas: Canvas, desk: Desk, scroller: widgets.Scroller, rect: FRect) -> None:
        self.canvas, self.desk, self.id = canvas, desk, scroller.id
        self.left, self.width = rect.left, rect.width - 10  # the rest is the scroll bar's
        self.top = self._start = rect.top - scroller.offset
        self._scroller, self._rect = scroller, rect
        self._paired = self._half_full = False

    def scroll_to(self, rect: FRect) -> None:
        """Of something drawn in this frame."""
        above, below = rect.top - 30 - self._rect.top, rect.bottom + 30 - self._rect.bottom
        self._scroller.offset = self._rect.top - self._start
        self._scroller.scroll(above if above < 0 else max(0, below))

    def shows(self, rect: FRect) -> bool:
        return rect.colliderect(self._rect)

    def take(self, height: float, gap: float = GAP) -> FRect:
        """The whole width."""
        if self._half_full:
            self.top, self._half_full = self.top + ROW + GAP, False
        rect = FRect(self.left, self.top, self.width, height)
        self.top += height + gap
        return rect

    @contextmanager
    def paired(self) -> Iterator[None]:
        """Short rows go two abreast, where there is room."""
        self._paired = self.width > 480
        yield
        self._paired = False
        self.take(0, 0)

    @property
    def control_width(self) -> float:
        return 112 if self._paired else min(210, max(122, self.width * 0.42))

    def room_beside(self, label: str) -> float:
        """The widest that a control can be, in that label's row."""
        spare = self.width - self.canvas.width(label, LABEL) - _RESET - 8
        return self.control_width if self._paired else max(self.control_width, spare)

    def row(self, field: Field, width: float | None = None) -> FRect:
        """Draws a label, and returns the place beside it for a control."""
        if self._paired:
            half = (self.width - _BETWEEN) / 2
            rect = FRect(self.left + self._half_full * (half + _BETWEEN), self.top, half, ROW)
            self.top += self._half_full * (ROW + GAP)
            self._half_full = not self._half_full
            self.canvas.box(rect, mix(PANEL, RAISED, 0.6))  # ties the label to its own control
            rect = FRect(rect.left + 8, rect.top, half - 8, ROW)
        else:
            rect = self.take(ROW)
        width = width or self.control_width
        self._label(field, FRect(rect.topleft, (rect.width - width - 2, ROW)))
        return FRect(rect.right - width, rect.top, width, ROW)

    def caption(self, field: Field) -> None:
        """A label for a control that goes beneath it."""
        self._label(field, self.take(20, 2))

    def _label(self, field: Field, rect: FRect) -> None:
        canvas = self.canvas
        if not self.shows(rect):
            return
        canvas.hit(f"{field.id}:label", rect, tip=field.tip)
        room = rect.width - 3 - (_RESET if field.reset else 0)
        if rect.height < ROW or canvas.width(field.label, LABEL) <= room or " " not in field.label:
            canvas.text(field.label, rect.midleft, LABEL, DIM, fit=room)
        else:
            words = field.label.split(" ")
            halves = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
            lines = min(halves, key=lambda pair: max(canvas.width(each, 12) for each in pair))
            for line, y in zip(lines, (-7, 7), strict=True):
                canvas.text(line, (rect.left, rect.centery + y), 12, DIM, fit=room)
        if field.reset:
            place = FRect(rect.right - _RESET, rect.top, _RESET, rect.height)
            hot = canvas.hit(f"{field.id}:reset", place, field.reset, tr("Back to the usual value"))
            canvas.icon("undo", place.center, 13, GOLD if hot else widgets.FAINT)

    def heading(self, label: str, note: str = "") -> None:
        if self.take(0, 0).top > self._start:
            self.canvas.rule(self.left, self.take(8, 2).centery, self.width)
        rect = self.take(20, 4)
        widgets.section(self.canvas, label, rect.midleft)
        if note:
            self.canvas.text(note, rect.midright, 12, DIM, anchor="midright")

    def title(self, label: str) -> None:
        rect = self.take(26)
        self.canvas.text(label, rect.midleft, 18, TEXT, "bold", fit=rect.width)

    def note(self, text: str, harm: bool = False, size: float = 12) -> None:
        rect = self.take(self.canvas.height(text, self.width, size))
        self.canvas.paragraph(text, rect.topleft, self.width, size, HARM if harm else DIM)

    def buttons(self, *options: Option, main: bool = False) -> None:
        """Abreast if their labels fit so."""
        widest = max(self.canvas.width(each.label, 13, "bold") + 46 for each in options)
        rows = [options] if (widest + 6) * len(options) <= self.width else [(e,) for e in options]
        for row in rows:
            for each, place in zip(row, widgets.columns(self.take(32), len(row)), strict=True):
                widgets.button(
                    self.canvas, f"{self.id}:{each.id}", place, each.label, each.action,
                    icon=each.icon, tip=each.tip, size=13,
                    style="main" if main and each is options[0] else "plain",
                )  # fmt: skip

    def item(
        self, option: Option, chosen: bool = False, picture: Picture | None = None,
        figure: str = "", faulty: bool = False,
    ) -> None:  # fmt: skip
        """A line of a list, with a `figure` at its right."""
        rect = self.take(44 if option.note else 34, 2)
        if self.shows(rect):
            id = f"{self.id}:{option.id}"
            listed(self.canvas, option._replace(id=id), rect, chosen, picture, figure, faulty)

    def fold(self, id: str, forced: bool = False) -> bool:
        """The line that hides what is seldom needed. True if it is open."""
        unfolded, rect = self.desk.unfolded, self.take(26, 4)
        if forced:
            unfolded.add(id)
        flip = partial(unfolded.symmetric_difference_update, {id})
        ink = GOLD if self.canvas.hit(f"{self.id}:more", rect, flip) else TEXT
        arrow = "chevron_down" if id in unfolded else "chevron_right"
        self.canvas.icon(arrow, (rect.left + 7, rect.centery), 15, ink)
        end = self.canvas.text(tr("More"), (rect.left + 20, rect.centery), 13, ink, "bold").right
        self.canvas.rule(end + 10, rect.centery, rect.right - end - 10)
        return id in unfolded


def listed(
    canvas: Canvas, option: Option, rect: FRect, chosen: bool = False,
    picture: Picture | None = None, figure: str = "", faulty: bool = False,
) -> None:  # fmt: skip
    hot = canvas.hit(option.id, rect, option.action, option.tip)
    ink, lesser = widgets.face(canvas, rect, "chosen" if chosen else "flat", True, hot)
    left, right = rect.left + 8, rect.right - 8
    if picture:
        left = canvas.sprite(picture(canvas.px(26)), (left, rect.centery), "midleft").right + 8
    elif option.icon:
        canvas.icon(option.icon, (left + 11, rect.centery), 19, lesser)
        left += 30
    if figure:
        right = canvas.text(figure, (right, rect.centery), 13, lesser, anchor="midright").left - 6
    if faulty:
        canvas.icon("warning", (right - 8, rect.centery), 16, HARM)
        right -= 22
    y = rect.centery - 8 * bool(option.note)
    canvas.text(option.label, (left, y), 13.5, ink, fit=right - left)
    if option.note:
        canvas.text(option.note, (left, y + 17), 11, DIM, fit=right - left)


def show_form(
    canvas: Canvas, desk: Desk, id: str, rect: FRect, fill: Callable[[Form], object],
    showing: object = None,
) -> None:  # fmt: skip
    scroller = desk.scroller(id, showing)

    def draw(_top: float) -> float:
        form = Form(canvas, desk, scroller, rect)
        fill(form)
        return form.take(0).top

    scroller.show(canvas, rect, draw)


def show_panel(
    canvas: Canvas, desk: Desk, id: str, rect: FRect, fill: Callable[[Form], object],
    showing: object = None,
) -> None:  # fmt: skip
    widgets.panel(canvas, f"{id}:panel", rect)
    room = FRect(rect.left + 14, rect.top + 10, rect.width - 18, rect.height - 18)
    show_form(canvas, desk, id, room, fill, showing)


def split(rect: FRect, *shares: float) -> list[FRect]:
    """Side by side, with a gap between panels."""
    unit, left, parts = (rect.width - 8 * (len(shares) - 1)) / sum(shares), rect.left, []
    for share in shares:
        parts.append(FRect(left, rect.top, unit * share, rect.height))
        left = parts[-1].right + 8
    return parts
