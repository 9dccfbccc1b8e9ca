"""The card that stops the battle when the story turns or reserves arrive."""

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, SIDES
from wartime_sim.model.table import Table
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog
from wartime_sim.ui.shell import Shell

_WIDTH = 560


class Narrator:
    """It watches the table as it is played out. What happened before a resume is old news."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        session, table = controls.session, controls.table
        self._fired, self._waiting = table.fired, _reserves(table)
        if len(session.battle.steps) == 1 and not session.log_path.exists():
            self._fired = ()
            self._waiting = [e.id for e in table.scenario.miniatures if e.reserve or e.arrives]
        self._announced: set[str] = set()  # with the trigger that is about to bring them

    def news(self) -> "StoryCard | None":
        table = self._controls.table
        fired = [table.scenario.trigger(each) for each in table.fired if each not in self._fired]
        called = {e.id for trigger in fired for unit in trigger.brings if table.knows(unit)
                  for e in table.members(unit)}  # fmt: skip
        arrived = [
            each.id
            for each in (table[id] for id in self._waiting if id not in self._announced)
            if each.side not in table.conceded
            and (each.status != "reserve" or called & {each.id, each.aboard})
        ]
        self._fired, self._waiting = table.fired, _reserves(table)
        self._announced = {*self._announced, *arrived} & set(self._waiting)
        texts = [local(each.text, table.scenario) for each in fired if each.text]
        return StoryCard(self._controls.shell, table, texts, arrived) if texts or arrived else None


def _reserves(table: Table) -> list[str]:
    return [each.id for each in table if each.status == "reserve"]


class StoryCard(Dialog):
    def __init__(self, shell: Shell, table: Table, texts: list[str], arrived: list[str]) -> None:
        super().__init__(shell)
        self._table, self._text = table, "\n\n".join(texts)
        self._arrived: dict[str, list[str]] = {}
        for each in arrived:
            self._arrived.setdefault(table[each].side, []).append(each)
        self._scroller = widgets.Scroller("story")

    def key(self, event: pygame.Event) -> None:
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE):
            self.close()

    def draw(self, canvas: Canvas) -> None:
        with canvas.clipped(FRect()):
            height = self._words(canvas, 0, 0)
        title = tr("The story") if self._text else tr("Reserves")
        room = self.frame(canvas, title, _WIDTH, height + 54, dismissed=False)
        self._scroller.show(
            canvas,
            FRect(room.topleft, (_WIDTH, room.height - 52)),
            lambda top: self._words(canvas, room.left, top),
        )
        if self._table.round:
            now = tr("Round {round}", round=self._table.round)
            canvas.text(now, (room.left, room.bottom - 20), 13, DIM)
        place = FRect(0, 0, 200, 40).move_to(bottomright=room.bottomright)
        widgets.button(canvas, "read-on", place, tr("Carry on"), self.close, style="main")

    def _words(self, canvas: Canvas, left: float, y: float) -> float:
        """Returns their bottom."""
        table = self._table
        if self._text:
            tall = canvas.paragraph(self._text, (left + 18, y), _WIDTH - 28, 18)
            canvas.box(FRect(left, y, 3, tall), GOLD, radius=1)
            y += tall + 18
        for side_id, units in self._arrived.items():
            side = table.scenario.side(side_id)
            canvas.icon("reserve", (left + 14, y + 18), 26, SIDES[side.colour].rim)
            words = tr("Reserves arrive for {side}", side=local(side.name, table.scenario))
            y += canvas.paragraph(words, (left + 38, y), _WIDTH - 48, 14, weight="bold")
            y += canvas.paragraph(
                terms.roll_call(units, table), (left + 38, y), _WIDTH - 48, 14, DIM
            )
            y += 12
        return y
