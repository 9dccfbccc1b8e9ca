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

_ACROSS, _WIDTH, _GAP, _LINE = 3, 350, 10, 17


def _lines(patient: Miniature) -> list[tuple[str, Rgb]]:
    injuries = aftermath.injury_counts(patient.track)
    return [
        (", ".join(aftermath.tally(patient.track)), DIM),
        *((words, GOOD) for words in aftermath.remarks(patient)),
        *((name, card_wounds.injury_ink(injury)) for name, injury in injuries),
    ]


class Aftermath(Dialog):
    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__(shell)
        self._table = table
        self._scroller = widgets.Scroller("patients")

    def draw(self, canvas: Canvas) -> None:
        hurt = aftermath.patients(self._table)
        across = max(2, min(_ACROSS, len(hurt)))
        rows = [hurt[first : first + across] for first in range(0, len(hurt), across)]
        heights = [104 + _LINE * max(3, *(len(_lines(each)) for each in row)) for row in rows]
        width = across * (_WIDTH + _GAP)
        room = self.frame(canvas, tr("The aftermath"), width, 24 + sum(heights) + _GAP * len(rows))
        canvas.text(aftermath.summary(self._table), (room.left, room.top + 2), 14, DIM, fit=width)

        def sheet(y: float) -> float:
            for row, height in zip(rows, heights, strict=True):
                for index, each in enumerate(row):
                    self._patient(
                        canvas, FRect(room.left + index * (_WIDTH + _GAP), y, _WIDTH, height), each
                    )
                y += height + _GAP
            return y

        self._scroller.show(canvas, FRect(room.left, room.top + 24, width, room.height - 24), sheet)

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
