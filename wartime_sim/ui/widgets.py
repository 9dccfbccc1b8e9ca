"""Buttons, switches and the other controls that every screen uses."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeVar

from pygame import FRect

from wartime_sim.draw.icons import d6, die
from wartime_sim.draw.miniatures import token
from wartime_sim.draw.palette import (
    DIM,
    GOLD,
    GOLD_DARK,
    GOOD,
    HARM,
    LINE,
    OUTLINE,
    PANEL,
    RAISED,
    TEXT,
    WINDOW,
    Rgb,
    lighter,
    mix,
)
from wartime_sim.draw.vehicles import emblem_of
from wartime_sim.model.scenario import Colour
from wartime_sim.model.table import Miniature, Table
from wartime_sim.text.citations import written_in
from wartime_sim.text.lines import Tone
from wartime_sim.ui.canvas import Action, Canvas, Spot

T = TypeVar("T")
Style = Literal["plain", "main", "chosen", "flat"]

_BUTTON_ROWS = 104  # at the foot of the window, which a tooltip leaves in view
FAINT = mix(DIM, PANEL, 0.35)
TONES: dict[Tone | Literal["gold"], Rgb] = {
    "plain": TEXT, "good": GOOD, "harm": HARM, "dim": DIM, "gold": GOLD,
}  # fmt: skip


def panel(canvas: Canvas, id: str, rect: FRect, border: Rgb = LINE) -> None:
    canvas.hit(id, rect)
    canvas.box(rect, PANEL, border, 8)


def floating(canvas: Canvas, rect: FRect, border: Rgb = LINE) -> None:
    """A card over the table."""
    canvas.box(rect.inflate(6, 6).move(2, 3), OUTLINE, radius=11, alpha=110)
    canvas.box(rect, PANEL, border, 8)


def face(canvas: Canvas, rect: FRect, style: Style, enabled: bool, hot: bool) -> tuple[Rgb, Rgb]:
    """A control's background. Returns the colours of its main and its lesser text."""
    if not enabled:
        canvas.box(rect, PANEL, mix(LINE, PANEL, 0.5))
        return FAINT, FAINT
    if style == "main":
        canvas.box(rect, lighter(GOLD, 0.3) if hot else GOLD)
        return WINDOW, mix(WINDOW, GOLD, 0.15)
    if style == "chosen":
        canvas.box(rect, lighter(GOLD_DARK, 0.06) if hot else GOLD_DARK, GOLD)
        return TEXT, GOLD
    if hot or style == "plain":
        canvas.box(rect, lighter(RAISED, 0.09) if hot else RAISED, DIM if hot else LINE)
    return TEXT, DIM


def button(
    canvas: Canvas,
    id: str,
    rect: FRect,
    label: str,
    action: Action | None,
    *,
    icon: str = "",
    note: str = "",
    key: str = "",
    style: Style = "plain",
    tip: str = "",
    size: float = 14,
) -> None:
    """With no action it is greyed out, and its note or tip should say why."""
    if action is None and written_in(note):  # a refusal in a tip leads to its rule
        tip = f"{tip}\n{note}".strip()
    ink, lesser = face(canvas, rect, style, action is not None, canvas.hit(id, rect, action, tip))
    if not label:
        canvas.icon(icon, rect.center, min(rect.size) * 0.58, ink)
        return
    left, right = rect.left + 10, rect.right - 7
    tucked = bool(icon) and len(key) == 1  # under the icon, which leaves the label more room
    if icon:
        canvas.icon(icon, (left + 9, rect.centery - 10 * tucked), 20, ink)
        if tucked:
            keycap(canvas, key, (left + 9, rect.centery + 12), "center", on_gold=ink == WINDOW)
        left += 26
    row = rect.centery - (9 if note else 0)
    if note:
        canvas.text(note, (left, row + 19), 11, lesser, fit=right - left + 3)
    if key and not tucked:
        right = keycap(canvas, key, (right, row), "midright", on_gold=ink == WINDOW).left - 3
    if icon or note or key:
        canvas.text(label, (left, row), size, ink, "bold", fit=right - left)
    else:
        canvas.text(label, rect.center, size, ink, "bold", "center", fit=rect.width - 10)


def keycap(canvas: Canvas, key: str, at: Spot, anchor: str, on_gold: bool = False) -> FRect:
    rect = FRect(0, 0, max(17, canvas.width(key, 10.5, "bold") + 8), 17)
    setattr(rect, anchor, at)
    canvas.box(rect, mix(GOLD, WINDOW, 0.2) if on_gold else PANEL, None if on_gold else LINE, 4)
    canvas.text(key, rect.center, 10.5, WINDOW if on_gold else DIM, "bold", "center")
    return rect


def switch(
    canvas: Canvas, id: str, rect: FRect, label: str, on: bool, action: Action, key: str = ""
) -> None:
    hot = canvas.hit(id, rect, action)
    left = keycap(canvas, key, rect.midleft, "midleft").right + 8 if key else rect.left
    colour = lighter(TEXT, 1) if hot else TEXT
    canvas.text(label, (left, rect.centery), 13, colour, fit=rect.right - 36 - left)
    track = FRect(rect.right - 30, rect.centery - 8, 30, 16)
    canvas.box(track, GOOD if on else LINE, radius=8)
    knob = FRect(track.right - 14 if on else track.left + 2, track.top + 2, 12, 12)
    canvas.box(knob, WINDOW if on else DIM, radius=6)


def choice(
    canvas: Canvas,
    id: str,
    rect: FRect,
    options: Sequence[tuple[T, str]],
    chosen: T,
    choose: Callable[[T], object],
) -> None:
    for (value, label), place in zip(options, columns(rect, len(options), 4), strict=True):
        style: Style = "chosen" if value == chosen else "plain"
        button(canvas, f"{id}:{value}", place, label, partial(choose, value), style=style, size=13)


def stepper(
    canvas: Canvas, id: str, rect: FRect, value: str, less: Action | None, more: Action | None
) -> None:
    side = FRect(rect.topleft, (36, rect.height))
    button(canvas, f"{id}:less", side, "", less, icon="minus")
    button(canvas, f"{id}:more", side.move_to(right=rect.right), "", more, icon="plus")
    canvas.text(value, rect.center, 16, GOLD, "bold", "center", rect.width - 78)


def columns(rect: FRect, count: int, gap: float = 6) -> list[FRect]:
    width = (rect.width - gap * (count - 1)) / count
    return [
        FRect(rect.left + i * (width + gap), rect.top, width, rect.height) for i in range(count)
    ]


def section(canvas: Canvas, label: str, at: Spot, colour: Rgb = DIM) -> None:
    canvas.text(label.upper(), at, 11, colour, "bold")


def colour_of(table: Table, miniature: Miniature) -> Colour:
    return table.scenario.side(miniature.side).colour


def emblem(canvas: Canvas, table: Table, miniature: Miniature, at: Spot, size: float) -> None:
    role, colour = emblem_of(miniature.profile), colour_of(table, miniature)
    canvas.sprite(
        token(role, colour, canvas.px(size), paint=miniature.paint, picture=miniature.picture), at
    )


def count(canvas: Canvas, members: int, at: Spot) -> None:
    """On a group's emblem."""
    canvas.box(FRect(0, 0, 17, 13).move_to(center=at), WINDOW, radius=4)
    canvas.text(str(members), at, 10, TEXT, "bold", "center")


def side_mark(canvas: Canvas, colour: Colour, at: Spot, size: float) -> None:
    """A side's rim with nothing in it, whose pattern tells the side in greyscale too."""
    canvas.sprite(token(None, colour, canvas.px(size)), at)


def d10(canvas: Canvas, face: int | str, colour: Colour, at: Spot, size: float = 30) -> None:
    canvas.sprite(die(face, canvas.px(size), colour), at)


def rolled(canvas: Canvas, face: int, sides: int, colour: Colour, at: Spot, size: float) -> None:
    """A D6 has pips, and any other die is drawn as a D10."""
    canvas.sprite((d6 if sides == 6 else die)(face, canvas.px(size), colour), at)


def tooltip(canvas: Canvas, text: str) -> None:
    width = min(300, max(canvas.width(line, 12) for line in text.splitlines()) + 2)
    rect = FRect(0, 0, width + 20, canvas.height(text, width, 12) + 14)
    x, y = canvas.mouse
    rect.topleft = (
        x + 12,
        y + 22 if y + 22 + rect.height < canvas.rect.bottom else y - rect.height - 12,
    )
    if y > (buttons := canvas.rect.bottom - _BUTTON_ROWS):
        rect.bottom = buttons - 4
    rect = rect.clamp(canvas.rect.inflate(-8, -8))
    floating(canvas, rect, DIM)
    canvas.paragraph(text, (rect.left + 10, rect.top + 7), width, 12)


class Scroller:
    """How far a tall column is scrolled. Its height is learnt as it is drawn."""

    def __init__(self, id: str) -> None:
        self.id = id
        self.offset = 0.0
        self._spare = 0.0

    def scroll(self, units: float) -> None:
        self.offset = min(self._spare, max(0.0, self.offset + units))

    def show(self, canvas: Canvas, rect: FRect, draw: Callable[[float], float]) -> None:
        """`draw` is given the top of the column and returns its bottom."""
        canvas.hit(self.id, rect, wheel=lambda notches: self.scroll(-48 * notches))
        with canvas.clipped(rect):
            top = rect.top - self.offset
            self.measure(canvas, rect, draw(top) - top)

    def measure(self, canvas: Canvas, rect: FRect, height: float, upwards: bool = False) -> None:
        """Draw the bar. A click above or below its thumb turns a page."""
        self._spare = max(0.0, height - rect.height)
        self.scroll(0)
        if self._spare > 1:
            length = max(24, rect.height * rect.height / height)
            share = self.offset / self._spare
            top = rect.top + (rect.height - length) * (1 - share if upwards else share)
            canvas.box(FRect(rect.right - 5, top, 3, length), DIM, radius=1.5, alpha=150)
            page = rect.height * (-0.8 if upwards else 0.8)
            above = FRect(rect.right - 9, rect.top, 9, top - rect.top)
            below = FRect(above.left, top + length, 9, rect.bottom - top - length)
            canvas.hit(f"{self.id}:up", above, partial(self.scroll, -page))
            canvas.hit(f"{self.id}:down", below, partial(self.scroll, page))
