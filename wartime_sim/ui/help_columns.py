"""The two kinds of column that help sheets are made of."""

from collections.abc import Sequence

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas

Rows = Sequence[tuple[str, str]]


def draw_topics(canvas: Canvas, rect: FRect, title: str, rows: Rows) -> None:
    widgets.section(canvas, title, (rect.left, rect.top + 8), GOLD)
    y = rect.top + 30
    for heading, text in rows:
        y += canvas.paragraph(heading, (rect.left, y), rect.width, 14, weight="bold")
        y += canvas.paragraph(text, (rect.left, y + 1), rect.width, 13, DIM) + 16


def draw_keys(canvas: Canvas, rect: FRect, rows: Rows, indent: float) -> None:
    widgets.section(canvas, tr("Keys"), (rect.left, rect.top + 8), GOLD)
    pitch = min(27, (rect.height - 48) / max(1, len(rows) - 1))
    for row, (key, meaning) in enumerate(rows):
        y = rect.top + 40 + pitch * row
        widgets.keycap(canvas, key, (rect.left, y), "midleft")
        canvas.text(meaning, (rect.left + indent, y), 13, fit=rect.width - indent)
