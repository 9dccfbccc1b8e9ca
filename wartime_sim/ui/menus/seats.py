"""Choosing who plays each side: a person or one of the bots."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from pygame import FRect

from wartime_sim.bots import BOTS
from wartime_sim.draw.palette import DIM, SIDES
from wartime_sim.model.scenario import Scenario
from wartime_sim.play.telling import bot_manner, bot_name
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog, Option, Popup
from wartime_sim.ui.shell import Shell

Seats = dict[str, str]  # each side's bot; a side that has none is a person's
ICON = "gear"


def _give(seats: Seats, side: str, name: str | None) -> None:
    if name:
        seats[side] = name
    else:
        seats.pop(side, None)


def _label(name: str | None) -> str:
    return bot_name(name) if name else tr("Person")


def _manner(name: str | None) -> str:
    return bot_manner(name) if name else tr("Someone plays it with the mouse")


def seat_button(
    canvas: Canvas, shell: Shell, rect: FRect, side: str, seats: Seats, people: bool = True
) -> None:
    """It shows who plays that side, and opens a list that changes `seats` in place."""
    chosen = seats.get(side)

    def offer() -> None:
        options = [
            Option(
                f"seat:{side}:{name or 'person'}", _label(name), partial(_give, seats, side, name),
                "check" if name == chosen else ICON if name else "pointer", _manner(name),
            )
            for name in (*[None] * people, *BOTS)
        ]  # fmt: skip
        shell.open(Popup(shell, (rect.right, rect.bottom + 4), "topright", options))

    hot = canvas.hit(f"seat:{side}", rect, offer, tr("Who plays this side"))
    ink, lesser = widgets.face(canvas, rect, "chosen" if chosen and people else "plain", True, hot)
    canvas.icon(ICON if chosen else "pointer", (rect.left + 15, rect.centery), 16, lesser)
    canvas.text(
        _label(chosen), (rect.left + 29, rect.centery), 13, ink, "bold", fit=rect.width - 52
    )
    canvas.icon("chevron_down", (rect.right - 13, rect.centery), 14, lesser)


class SeatsDialog(Dialog):
    """Its main button hands the choice to `done`."""

    def __init__(
        self,
        shell: Shell,
        scenario: Scenario,
        seats: Mapping[str, str],
        done: Callable[[Seats], object],
        label: str = "",
    ) -> None:
        super().__init__(shell)
        self._scenario, self._seats, self._done, self._label = scenario, dict(seats), done, label

    def _finish(self) -> None:
        self.close()
        self._done(self._seats)

    def key(self, event: pygame.Event) -> None:
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._finish()
        else:
            super().key(event)

    def draw(self, canvas: Canvas) -> None:
        scenario = self._scenario
        room = self.frame(canvas, tr("Who plays"), 520, 100 * len(scenario.sides) + 44)
        for index, side in enumerate(scenario.sides):
            top, chosen = room.top + 100 * index, self._seats.get(side.id)
            widgets.side_mark(canvas, side.colour, (room.left + 10, top + 10), 20)
            name, colour = local(side.name, scenario), SIDES[side.colour].rim
            canvas.text(name, (room.left + 28, top + 10), 15, colour, "bold", fit=room.width - 28)
            widgets.choice(
                canvas, f"seat:{side.id}", FRect(room.left, top + 26, room.width, 36),
                [(each or "person", _label(each)) for each in (None, *BOTS)], chosen or "person",
                partial(self._choose, side.id),
            )  # fmt: skip
            canvas.text(_manner(chosen), (room.left, top + 75), 12, DIM, fit=room.width)
        main = FRect(room.right - 200, room.bottom - 40, 200, 40)
        widgets.button(canvas, "cancel", main.move(-206, 0), tr("Cancel"), self.close)
        widgets.button(canvas, "seated", main, self._label or tr("OK"), self._finish, style="main")

    def _choose(self, side: str, name: str) -> None:
        _give(self._seats, side, name if name in BOTS else None)
