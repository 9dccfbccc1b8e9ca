"""Small screens that float over another: questions, messages and lists of choices."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM
from wartime_sim.text.citations import written_in
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas, Spot
from wartime_sim.ui.chords import ENTER
from wartime_sim.ui.shell import Screen, Shell

PAD = 24


class Option(NamedTuple):
    id: str
    label: str
    action: Action | None  # None: not allowed, and the note says why
    icon: str = ""
    note: str = ""
    tip: str = ""


def button_row(canvas: Canvas, rect: FRect, options: Sequence[Option]) -> None:
    """The last is the main one."""
    for each, place in zip(options, widgets.columns(rect, len(options)), strict=True):
        style: widgets.Style = "main" if each is options[-1] else "plain"
        widgets.button(canvas, each.id, place, each.label, each.action, style=style)


class Dialog(Screen):
    floats = True

    def frame(
        self, canvas: Canvas, title: str, width: float, height: float, dismissed: bool = True
    ) -> FRect:
        """Dim what is beneath and draw the card. Returns the room under its title.

        If it can be `dismissed`, a click outside closes it.
        """
        canvas.hit("outside", canvas.rect, self.close if dismissed else None)
        canvas.surface.fill((110, 110, 116), special_flags=pygame.BLEND_RGB_MULT)
        rect = FRect(0, 0, width + 2 * PAD, min(height + 64 + PAD, canvas.rect.height - 24))
        rect.center = canvas.rect.center
        canvas.hit("dialog", rect)
        widgets.floating(canvas, rect)
        canvas.text(title, (rect.left + PAD, rect.top + 32), 20, weight="bold", fit=width - 36)
        corner = FRect(rect.right - 46, rect.top + 16, 32, 32)
        widgets.button(canvas, "close", corner, "", self.close, icon="cross", style="flat")
        return FRect(rect.left + PAD, rect.top + 64, width, rect.height - 64 - PAD)

    def closing(self, action: Action | None) -> Action | None:
        def act(action: Action) -> None:
            self.close()
            action()

        return partial(act, action) if action else None


class Message(Dialog):
    """Some text, and buttons of which the last is the main one."""

    def __init__(self, shell: Shell, title: str, text: str, *options: Option) -> None:
        super().__init__(shell)
        self._title, self._text = title, text
        dismiss = Option("cancel", tr("Cancel") if options else tr("OK"), lambda: None)
        self._options = (dismiss, *options)
        if cited := written_in(text):
            read = Option("rule", tr("Read the rule"), partial(shell.open_rules, cited))
            self._options = (read, *self._options)
        self._scroller = widgets.Scroller("message")

    def draw(self, canvas: Canvas) -> None:
        width = max(460 if len(self._text) < 400 else 720, 170 * len(self._options))
        room = self.frame(
            canvas, self._title, width, canvas.height(self._text, width - 10, 14) + 62
        )
        self._scroller.show(
            canvas,
            FRect(room.topleft, (width, room.height - 58)),
            lambda top: top + canvas.paragraph(self._text, (room.left, top), width - 10, 14, DIM),
        )
        row = FRect(0, 0, min(width, 200 * len(self._options)), 40).move_to(
            bottomright=room.bottomright
        )
        options = [each._replace(action=self.closing(each.action)) for each in self._options]
        button_row(canvas, row, options)

    def key(self, event: pygame.Event) -> None:
        if event.key in ENTER:
            self.close()
            if action := self._options[-1].action:
                action()
        else:
            super().key(event)


class Popup(Dialog):
    """A list of choices beside what was clicked."""

    def __init__(self, shell: Shell, at: Spot, anchor: str, options: Sequence[Option]) -> None:
        super().__init__(shell)
        self._at, self._anchor, self._options = at, anchor, options
        self._scroller = widgets.Scroller("popup")

    def draw(self, canvas: Canvas) -> None:
        canvas.hit("outside", canvas.rect, self.close)
        widest = max(
            max(canvas.width(each.label, 14, "bold"), canvas.width(each.note, 11))
            for each in self._options
        )
        height = sum(self._height(each) + 2 for each in self._options) + 10
        rect = FRect(0, 0, min(560, max(220, widest + 66)), min(height, canvas.rect.height - 80))
        setattr(rect, self._anchor, self._at)
        rect = rect.clamp(canvas.rect.inflate(-8, -8))
        widgets.floating(canvas, rect, DIM)

        def rows(top: float) -> float:
            for each in self._options:
                place = FRect(rect.left + 6, top, rect.width - 12, self._height(each))
                widgets.button(
                    canvas, each.id, place, each.label, self.closing(each.action),
                    icon=each.icon or "chevron_right", note=each.note, tip=each.tip, style="flat",
                )  # fmt: skip
                top += place.height + 2
            return top - 2

        self._scroller.show(canvas, rect.inflate(0, -12), rows)

    @staticmethod
    def _height(option: Option) -> float:
        return 48 if option.note else 36
