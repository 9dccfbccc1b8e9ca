"""The aftermath sheet: what detailed wounds have left of each character."""

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOOD, HARM, PANEL, RAISED, Rgb, mix
from wartime_sim.model.table import Miniature, Table
from wartime_sim.text import aftermath, terms
from wartime_sim.text.language import tr
from wartime_sim.text.wound_lines import condition
from wartime_sim.ui import widgets
from wartime_sim.ui.battle import card_wounds
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog
from wartime_sim.ui.shell import Shell

_NARROWEST, _GAP, _LINE, _TOTALS = 350, 12, 17, 28
_DIALOG_WIDTH = 760


def _lines(patient: Miniature) -> list[tuple[str, Rgb]]:
    injuries = aftermath.injury_counts(patient.track)
    return [
        (", ".join(aftermath.tally(patient.track)), DIM),
        *((words, GOOD) for words in aftermath.remarks(patient)),
        *((name, card_wounds.injury_ink(injury)) for name, injury in injuries),
    ]


class Sheet:
    """A line of totals, and a card for each who was hurt."""

    def __init__(self, table: Table, width: float) -> None:
        self._table, self._width, hurt = table, width, aftermath.patients(table)
        self._across = across = max(1, int(width // _NARROWEST))
        self._rows = [hurt[first : first + across] for first in range(0, len(hurt), across)]
        self._heights = [104 + _LINE * max(3, *(len(_lines(e)) for e in row)) for row in self._rows]
        self.height = _TOTALS + sum(each + _GAP for each in self._heights) - _GAP

    def draw(self, canvas: Canvas, left: float, y: float) -> float:
        """Returns its bottom."""
        canvas.text(aftermath.summary(self._table), (left, y + 10), 14, DIM, fit=self._width)
        y += _TOTALS
        for row, height in zip(self._rows, self._heights, strict=True):
            places = widgets.columns(FRect(left, y, self._width, height), self._across, _GAP)
            for each, place in zip(row, places, strict=False):
                self._patient(canvas, place, each)
            y += height + _GAP
        return y - _GAP

    def _patient(self, canvas: Canvas, rect: FRect, patient: Miniature) -> None:
        table, dead = self._table, aftermath.died(patient)
        canvas.box(rect, mix(PANEL, RAISED, 0.4), mix(HARM, PANEL, 0.5) if dead else RAISED, 8)
        card_wounds.draw_body(canvas, FRect(rect.left + 10, rect.top + 12, 78, 130), patient.track)
        left = rect.left + 98
        room = rect.right - 12 - left
        widgets.emblem(canvas, table, patient, (left + 11, rect.top + 19), 22)
        name = terms.unit_name(patient.id, table)
        canvas.text(name, (left + 28, rect.top + 19), 15, weight="bold", fit=room - 50)
        if dead:
            canvas.icon("skull", (rect.right - 20, rect.top + 19), 18, HARM)
        ink = card_wounds.condition_ink(patient)
        canvas.text(condition(patient), (left, rect.top + 42), 13, ink, "bold", fit=room)
        card_wounds.draw_track(canvas, FRect(left, rect.top + 55, room, 36), patient.track)
        for row, (words, colour) in enumerate(_lines(patient)):
            canvas.text(words, (left, rect.top + 104 + _LINE * row), 12, colour, fit=room)


class Aftermath(Dialog):
    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__(shell)
        self._sheet = Sheet(table, _DIALOG_WIDTH - 8)
        self._scroller = widgets.Scroller("patients")

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, tr("The aftermath"), _DIALOG_WIDTH, self._sheet.height)
        self._scroller.show(canvas, room, lambda top: self._sheet.draw(canvas, room.left, top))
