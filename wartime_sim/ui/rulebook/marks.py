"""The marks that tell the book's word from ours: a book or a pencil, and never colour alone."""

from collections.abc import Callable

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, GOLD_DARK, PANEL, TEXT, WINDOW, Rgb, mix
from wartime_sim.text.citations import Citations, Origin, origin_name
from wartime_sim.ui.canvas import Canvas, Spot

ICONS: dict[Origin, str] = {"book": "book", "author": "note", "ours": "pencil"}
_PAPER = mix(TEXT, PANEL, 0.12)
_QUIET: dict[Origin, Rgb] = {
    "book": mix(DIM, PANEL, 0.25),
    "author": mix(DIM, PANEL, 0.25),
    "ours": mix(GOLD, PANEL, 0.3),
}


def mark(canvas: Canvas, origin: Origin, at: Spot, size: float = 12) -> None:
    canvas.icon(ICONS[origin], at, size, _QUIET[origin])


def link(
    canvas: Canvas,
    id: str,
    rect: FRect,
    origin: Origin,
    cites: Callable[[], Citations],
    size: float = 12,
) -> None:
    """A mark that opens its rules. They are only worked out once it is pointed at."""
    if canvas.hit(id, rect, cites=cites):
        canvas.box(rect, GOLD_DARK, GOLD, 4)
        canvas.icon(ICONS[origin], rect.center, size, TEXT)
    else:
        mark(canvas, origin, rect.center, size)


def badge(canvas: Canvas, origin: Origin, at: Spot, anchor: str = "midleft") -> FRect:
    """The book's is dark on light, and ours light on dark."""
    name = origin_name(origin)
    rect = FRect(0, 0, canvas.width(name, 12, "bold") + 35, 22).move_to(**{anchor: at})
    fill, border, ink = (GOLD_DARK, GOLD, GOLD) if origin == "ours" else (_PAPER, None, WINDOW)
    canvas.box(rect, fill, border, 11 if origin == "ours" else 4)
    canvas.icon(ICONS[origin], (rect.left + 14, rect.centery), 13, ink)
    canvas.text(name, (rect.left + 25, rect.centery), 12, ink, "bold")
    return rect
