"""After the lessons, the offer of a real battle against the computer."""

from functools import partial

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.telling import bot_manner, bot_name
from wartime_sim.storage.scenario_file import find_scenario
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog
from wartime_sim.ui.menus.new_battle import NewBattle
from wartime_sim.ui.menus.opening import open_file
from wartime_sim.ui.shell import Shell

_SCENARIO = "ford"
_OPPONENTS = ("rusher", "tactician")
_WIDTH, _PICTURE = 800, (330, 220)


class FirstBattle(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._scenario = load_scenario(_SCENARIO)
        self._opponent = _OPPONENTS[0]
        self._picture: tuple[object, pygame.Surface] | None = None

    def _play(self) -> None:
        self.shell.change(opponent=self._opponent)
        bots = {side.id: self._opponent for side in self._scenario.sides[1:]}
        open_file(self.shell, find_scenario(_SCENARIO), bots=bots)

    def _choose_another(self) -> None:
        self.shell.change(opponent=self._opponent)
        self.shell.show(self.shell.screens[0], NewBattle(self.shell))

    def key(self, event: pygame.Event) -> None:
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._play()
        else:
            super().key(event)

    def draw(self, canvas: Canvas) -> None:
        scenario, width = self._scenario, _WIDTH - _PICTURE[0] - 20
        briefing = local(scenario.briefing, scenario)
        advice = tr(
            "From here on the dice fall as they may, and the enemy shoots back. “Deploy for me” "
            "sets out your troops, and “Suggest a move” gives advice whenever you want it."
        )
        told = 42 + canvas.height(briefing, width, 14) + canvas.height(advice, width, 14)
        tall = max(_PICTURE[1], told)
        room = self.frame(canvas, tr("Your first battle"), _WIDTH, tall + 136)
        self._draw_table(canvas, FRect(room.topleft, _PICTURE))
        left, y = room.right - width, room.top + 32
        canvas.text(local(scenario.name, scenario), (left, y - 22), 17, GOLD, "bold", fit=width)
        y += canvas.paragraph(briefing, (left, y), width, 14) + 10
        canvas.paragraph(advice, (left, y), width, 14, DIM)
        row = FRect(room.left, room.top + tall + 18, room.width, 54)
        levels = (tr("Easier"), tr("Harder"))
        for name, level, place in zip(_OPPONENTS, levels, widgets.columns(row, 2), strict=True):
            widgets.button(
                canvas, f"opponent:{name}", place, f"{level}: {bot_name(name)}",
                partial(setattr, self, "_opponent", name), note=bot_manner(name),
                style="chosen" if name == self._opponent else "plain",
            )  # fmt: skip
        other, play = widgets.columns(FRect(room.left, room.bottom - 46, room.width, 46), 2)
        widgets.button(canvas, "another", other, tr("Choose another battle"), self._choose_another)
        widgets.button(canvas, "play", play, tr("Play the computer"), self._play, style="main")

    def _draw_table(self, canvas: Canvas, rect: FRect) -> None:
        backdrop, place = self.shell.backdrop(self._scenario), canvas.pixels(rect)
        key = (place.size, backdrop.coats)
        if self._picture is None or self._picture[0] != key:
            self._picture = (key, backdrop.thumbnail(place.size, self._scenario.terrain))
        canvas.surface.blit(self._picture[1], place)
