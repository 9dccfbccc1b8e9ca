"""A line at the foot of the page: what has just been done, or why it was not."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from wartime_sim.draw.palette import GOLD, HARM
from wartime_sim.text.citations import written_in
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas

ID = "notice"


class Notice(NamedTuple):
    words: str
    harm: bool = False


def draw_notice(canvas: Canvas, notice: Notice | None, room: FRect) -> None:
    if notice is None:
        return
    words = notice.words
    width = min(room.width - 120, canvas.width(words, 14) + 2)
    rect = FRect(0, 0, width + 56, canvas.height(words, width, 14) + 18)
    rect.midbottom = (room.centerx, room.bottom - 34)
    icon, ink = ("warning", HARM) if notice.harm else ("note", GOLD)
    if written_in(words):
        canvas.hit(ID, rect, cites=partial(written_in, words))
    widgets.floating(canvas, rect, ink)
    canvas.icon(icon, (rect.left + 21, rect.top + 19), 18, ink)
    canvas.paragraph(words, (rect.left + 40, rect.top + 9), width, 14)
