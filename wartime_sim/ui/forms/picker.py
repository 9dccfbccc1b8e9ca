"""A list to choose from, with pictures. A long one can be searched."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM
from wartime_sim.editor.naming import slug
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.forms.form import Picture, listed
from wartime_sim.ui.shell import Shell
from wartime_sim.ui.text_entry import TextEntry, Typing

_LONG = 12


class Choice(NamedTuple):
    value: Any
    label: str
    note: str = ""
    picture: Picture | None = None
    icon: str = ""
    group: str = ""  # the heading that it goes under
    figure: str = ""
    action: Action | None = None  # done in place of choosing its value


class Picker(Typing):
    def __init__(
        self, shell: Shell, beside: FRect, choices: Sequence[Choice],
        choose: Callable[[Any], object], chosen: Sequence[Any] = (),
    ) -> None:  # fmt: skip
        super().__init__(shell, TextEntry("", 40, size=13))
        self._beside, self._choices, self._choose, self._chosen = beside, choices, choose, chosen
        self._scroller = widgets.Scroller("picker")
        self.takes_text = len(choices) > _LONG

    def _found(self) -> list[Choice]:
        wanted = slug(self.entry.text) if self.takes_text else ""
        return [each for each in self._choices if wanted in slug(each.label)]

    def _take(self, choice: Choice) -> None:
        self.close()
        (choice.action or partial(self._choose, choice.value))()

    def accept(self) -> None:
        if self.entry.text and (found := self._found()):
            self._take(found[0])

    def _laid_out(
        self, choices: Sequence[Choice], across: int, width: float
    ) -> list[tuple[FRect, Choice | str]]:
        height = 44 if any(each.note for each in self._choices) else 34
        places: list[tuple[FRect, Choice | str]] = []
        group, column, top = "", 0, 0.0
        for each in choices:
            if each.group != group:
                group, column, top = each.group, 0, top + height * (column > 0)
                places.append((FRect(8, top, width, 26), group))
                top += 26
            places.append((FRect(column * width, top, width - 2, height - 1), each))
            column = (column + 1) % across
            top += height * (column == 0)
        return places

    def draw(self, canvas: Canvas) -> None:
        canvas.hit("outside", canvas.rect, self.close)
        across = min(3, 1 + (len(self._choices) - 1) // _LONG) or 1
        widest = max(
            (
                max(canvas.width(e.label + e.figure, 13.5), canvas.width(e.note, 11))
                + (e.picture(26).width + 34 if e.picture else 60)
                for e in self._choices
            ),
            default=260,
        )
        width = min(max(widest, self._beside.width - 20 if across == 1 else 0), 1020 / across, 480)
        whole = self._laid_out(self._choices, across, width)
        search = 40 * self.takes_text
        height = max((place.bottom for place, _ in whole), default=34) + 12 + search
        rect = FRect(0, 0, across * width + 20, min(height, canvas.rect.height - 140))
        rect.topleft = (self._beside.left, self._beside.bottom + 4)
        if rect.bottom > canvas.rect.bottom and rect.height < self._beside.top:
            rect.bottom = self._beside.top - 4
        rect = rect.clamp(canvas.rect.inflate(-16, -16))
        canvas.hit("dialog", rect)
        widgets.floating(canvas, rect, DIM)
        if self.takes_text:
            box = FRect(rect.left + 8, rect.top + 8, rect.width - 16, 30)
            self.entry.draw(canvas, box)
            if not self.entry.text:
                canvas.text(tr("Type to search"), (box.left + 14, box.centery), 13, widgets.FAINT)
        room = FRect(
            rect.left + 6, rect.top + 6 + search, rect.width - 8, rect.height - 12 - search
        )
        places = self._laid_out(self._found(), across, width)
        if not places:
            canvas.text(tr("There is nothing to choose."), (room.left + 8, room.top + 17), 13, DIM)

        def rows(top: float) -> float:
            for place, each in places:
                at = place.move(room.left, top)
                if isinstance(each, str):
                    widgets.section(canvas, each, at.midleft)
                elif at.colliderect(room):
                    take = partial(self._take, each)
                    option = Option(f"pick:{each.value}", each.label, take, each.icon, each.note)
                    chosen = each.value in self._chosen and not each.action
                    listed(canvas, option, at, chosen, each.picture, each.figure)
            return top + max((place.bottom for place, _ in places), default=0)

        self._scroller.show(canvas, room, rows)

    def key(self, event: pygame.Event) -> None:
        if self.takes_text or event.key == pygame.K_ESCAPE:
            super().key(event)
