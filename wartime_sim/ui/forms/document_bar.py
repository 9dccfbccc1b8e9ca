"""The parts of the top bar that the editor and the army builder have in common."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, PANEL, WINDOW
from wartime_sim.editor.document import Document
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas

HEIGHT = 54


def draw_title(canvas: Canvas, doc: Document, page: str, left: float, width: float) -> None:
    """The bar itself, with the document's name."""
    canvas.box(FRect(0, 0, canvas.rect.width, HEIGHT), PANEL, radius=0)
    canvas.rule(0, HEIGHT - 1, canvas.rect.width)
    if doc.changed:
        canvas.box(FRect(left, 12, 8, 8), GOLD, radius=4)
        canvas.text(tr("Unsaved changes"), (left + 13, 16), 12, GOLD)
    else:
        canvas.text(page, (left, 16), 12, DIM)
    canvas.text(doc.name, (left, 36), 17, weight="bold", fit=width)


def draw_buttons(
    canvas: Canvas, doc: Document, left: float, *, save: Action, more: Action, undo: Action,
    redo: Action,
) -> float:  # fmt: skip
    """Returns where they end."""
    button = partial(widgets.button, canvas)
    button("save", FRect(left, 10, 74, 34), tr("Save"), save, size=13)
    tip = tr("Save as") + " · " + tr("Export")
    button("save-more", FRect(left + 75, 10, 24, 34), "", more, icon="chevron_down", tip=tip)
    place, tip = FRect(left + 109, 10, 36, 34), tr("Undo") + " (Ctrl+Z)"
    button("undo", place, "", undo if doc.can_undo else None, icon="undo", tip=tip)
    place, tip = place.move(40, 0), tr("Redo") + " (Ctrl+Y)"
    button("redo", place, "", redo if doc.can_redo else None, icon="redo", tip=tip)
    return place.right


def draw_tabs(
    canvas: Canvas, left: float, right: float, tabs: Sequence[tuple[str, str]], chosen: str,
    choose: Callable[[str], object],
) -> None:  # fmt: skip
    """Midway between the two."""
    room = FRect(left, 8, right - left, 38)
    room = room.inflate(min(0, 100 * len(tabs) - room.width), 0)
    canvas.box(room, WINDOW, radius=8)
    places = widgets.columns(room.inflate(-6, -6), len(tabs), 2)
    for (tab, label), place in zip(tabs, places, strict=True):
        widgets.button(
            canvas, f"tab:{tab}", place, label, partial(choose, tab),
            style="chosen" if tab == chosen else "flat", size=13,
        )  # fmt: skip
