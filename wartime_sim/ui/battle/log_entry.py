"""One entry of the battle log, with its dice and the marks of its rules."""

import math
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, GOOD
from wartime_sim.model.scenario import Scenario
from wartime_sim.text.story import Entry, Line
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.rulebook import marks

_GUTTER = 13  # for the marks of the rules
_SMALL_DIE = 22


def refereed(entry: Entry) -> bool:
    return any(line.rule == "TAB-1" for line in entry.lines)


def draw_entry(
    canvas: Canvas, scenario: Scenario, entry: Entry, rect: FRect, id: str = ""
) -> float:
    """Draws its contents and returns their height. With no `id` it is only measured."""

    def link(row: object, told: Entry | Line, top: float) -> None:
        if id and told.rule:
            place = FRect(rect.right - 20, top - 1, 18, 18)
            cites = partial(told.citations, scenario)
            marks.link(canvas, f"rule:{id}:{row}", place, told.whose, cites)

    link("title", entry, rect.top + 7)
    if entry.kind == "round":
        widgets.section(canvas, entry.title, (rect.left + 4, rect.top + 14), GOLD)
        return 22
    left, y = rect.left + 8, rect.top + 7
    if entry.side:
        widgets.side_mark(canvas, scenario.side(entry.side).colour, (left + 6, y + 8), 12)
    elif refereed(entry):
        canvas.icon("referee", (left + 6, y + 8), 14)
    indent = 18 if entry.side or refereed(entry) else 0
    y += canvas.paragraph(
        entry.title, (left + indent, y), rect.width - 14 - _GUTTER - indent, 12, weight="bold"
    )
    for row, line in enumerate(entry.lines):
        link(row, line, y + 3)
        y += 3 + _line(canvas, scenario, line, FRect(left, y + 3, rect.width - 16 - _GUTTER, 0))
    return y + 7 - rect.top


def _line(canvas: Canvas, scenario: Scenario, line: Line, rect: FRect) -> float:
    ink = widgets.TONES[line.tone]
    colour = scenario.side(line.side).colour if line.side else "blue"
    if line.face is None:
        height = canvas.paragraph(line.text, rect.topleft, rect.width, 12, ink)
        across = int(rect.width // _SMALL_DIE)
        for index, (face, passed) in enumerate(line.faces):
            x = rect.left + _SMALL_DIE * (index % across + 0.5)
            y = rect.top + height + (_SMALL_DIE + 5) * (index // across + 0.45)
            widgets.rolled(canvas, face, line.sides, colour, (x, y), _SMALL_DIE - 1)
            if passed:
                canvas.box(FRect(x - 7, y + _SMALL_DIE / 2, 14, 2.5), GOOD, radius=1)
        height += (_SMALL_DIE + 5) * math.ceil(len(line.faces) / across)
        height += canvas.paragraph(
            line.verdict, (rect.left, rect.top + height), rect.width, 12, ink, "bold"
        )
        return height + canvas.paragraph(
            line.detail, (rect.left, rect.top + height), rect.width, 11, DIM
        )
    widgets.rolled(canvas, line.face, line.sides, colour, (rect.left + 13, rect.top + 15), 28)
    left = rect.left + 33
    canvas.text(line.verdict, (rect.right, rect.top + 8), 12, ink, "bold", "midright")
    # Not from where the verdict fell, which is rounded: it must wrap as when it was measured.
    room = round(rect.width) - 37 - canvas.width(line.verdict, 12, "bold")
    height = 0.0 if line.detail or line.verdict else 7
    height += canvas.paragraph(line.text, (left, rect.top + height), room, 12)
    height += canvas.paragraph(
        line.detail, (left, rect.top + height), rect.width + _GUTTER - 33, 11, DIM
    )
    return max(30, height)
