"""The controls of a form. Each draws a `Field`, and knows nothing of files."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, GOOD, HARM, LINE, RAISED, TEXT, WINDOW, Rgb, rgb
from wartime_sim.text.language import number, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.forms.focus import Stop
from wartime_sim.ui.forms.form import ROW, Field, Form
from wartime_sim.ui.forms.picker import Choice, Picker
from wartime_sim.ui.text_entry import TextEntry

_SIZE = 13
_STEP_BUTTON = 26
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))\s*[^\d.]*")
_PAINTS = (
    0xB23A32, 0xD98032, 0xD9BD4A, 0x5E8C45, 0x3F8F8A, 0x3F68B0, 0x7B52A8, 0x7A5638, 0xE6E1D3,
    0x33363D,
)  # fmt: skip

Choices = Callable[[], Sequence[Choice]]


class Range(NamedTuple):
    low: float
    high: float
    step: float = 1
    whole: bool = True
    unit: str = ""
    start: float | None = None  # where a blank one begins


def parsed(text: str) -> float | None:
    """A point or a comma may mark the decimals, and a unit may follow."""
    found = _NUMBER.fullmatch(text.strip().replace(",", ".").replace("−", "-"))
    return float(found[1]) if found else None


def _ink(field: Field) -> Rgb:
    return DIM if field.usual or field.mixed or field.value is None else TEXT


def _well(canvas: Canvas, rect: FRect, hot: bool) -> None:
    canvas.box(rect, WINDOW, DIM if hot else LINE)


def _typed_in(
    form: Form, field: Field, rect: FRect, entry: Callable[[], TextEntry],
    keep: Callable[[str], object],
) -> bool:  # fmt: skip
    """Draws the empty box. True if there is nothing more to draw."""
    stop = Stop(field.id, entry, keep, partial(form.scroll_to, rect))
    if form.desk.focus.offer(form.canvas, stop, rect):
        return True
    hot = form.canvas.hit(field.id, rect, partial(form.desk.focus.start, stop))
    _well(form.canvas, rect, hot)
    return not form.shows(rect)


def text(form: Form, field: Field, longest: int, rows: int = 1, rect: FRect | None = None) -> None:
    if rect is None:
        form.caption(field)
        rect = form.take(20 * rows + 10)
    canvas, words = form.canvas, "" if field.mixed else str(field.value or "")
    entry = partial(TextEntry, words, longest, rows, _SIZE, breaks=rows > 1)
    if _typed_in(form, field, rect, entry, field.set):
        return
    shown = words or (tr("Various") if field.mixed else field.blank)
    ink = _ink(field) if words else widgets.FAINT
    lines = canvas.wrap(shown, rect.width - 20, _SIZE)
    for row, line in enumerate(lines[:rows]):
        more = "…" if row == rows - 1 and len(lines) > rows else ""
        canvas.text(line + more, (rect.left + 10, rect.top + 15 + 20 * row), _SIZE, ink)


def stepper(form: Form, field: Field, limits: Range, rect: FRect | None = None) -> None:
    canvas, rect = form.canvas, rect or form.row(field)
    value = field.value if type(field.value) in (int, float) and abs(field.value) < 1e9 else None

    def held(wanted: float) -> float:
        wanted = min(limits.high, max(limits.low, wanted))
        return round(wanted) if limits.whole else round(wanted, 3)

    def keep(typed: str) -> None:
        wanted = parsed(typed)
        if not typed and field.reset:
            field.reset()
        elif wanted is None:
            form.desk.tell(tr("{label} needs a number.", label=field.label))
        else:
            field.set(held(wanted))
            if not limits.low <= wanted <= limits.high:
                low, high = number(limits.low, 2), number(limits.high, 2)
                words = tr(
                    "{label} goes from {low} to {high}.", label=field.label, low=low, high=high
                )
                form.desk.tell(words)

    def stepped(way: int) -> Action | None:
        if field.mixed:  # one click would level them all
            return None
        if value is None:
            return (
                partial(field.set, held(limits.start or 0)) if way > 0 or limits.low < 0 else None
            )
        if (wanted := held(value + way * limits.step)) != value:
            return partial(field.set, wanted)
        return field.reset if field.blank and way < 0 else None

    digits = "" if value is None or field.mixed else number(value, 3)
    if _typed_in(form, field, rect, partial(TextEntry, digits, 12, 1, _SIZE), keep):
        return
    left = FRect(rect.topleft, (_STEP_BUTTON, ROW))
    for way, name, place in ((-1, "minus", left), (1, "plus", left.move_to(right=rect.right))):
        action = stepped(way)
        hot = canvas.hit(f"{field.id}:{name}", place, action) and action is not None
        canvas.box(place.inflate(-2, -2), LINE if hot else RAISED, radius=5)
        canvas.icon(name, place.center, 13, TEXT if action else LINE)
    shown = f"{digits}{limits.unit}" if digits else str(field.value or field.blank)
    shown = tr("Various") if field.mixed else shown
    room = rect.width - 2 * _STEP_BUTTON - 4
    canvas.text(shown, rect.center, _SIZE, _ink(field), "bold", "center", room)


def switch(form: Form, field: Field) -> None:
    canvas, rect, on = form.canvas, form.row(field, 66), field.value is True and not field.mixed
    hot = canvas.hit(field.id, rect, partial(field.set, not on))
    track = FRect(rect.right - 32, rect.centery - 9, 32, 18)
    canvas.box(track, GOOD if on else LINE, DIM if hot else None, radius=9)
    along = 0.5 if field.mixed else on
    canvas.box(
        FRect(track.left + 2 + 14 * along, track.top + 2, 14, 14), WINDOW if on else DIM, radius=7
    )
    word = "…" if field.mixed else tr("Yes") if on else tr("No")
    canvas.text(word, (track.left - 7, rect.centery), _SIZE, _ink(field), "bold", "midright")


def drop_down(form: Form, field: Field, choices: Choices, shown: Choice | None = None) -> None:
    """`shown` spares making a long list for every frame."""
    canvas = form.canvas
    known = [shown] if shown else choices()
    now = next((each for each in known if each.value == field.value), None)
    label = now.label if now else field.blank if field.value is None else str(field.value)
    label, picture = (tr("Various"), None) if field.mixed else (label, now and now.picture)
    widest = max(canvas.width(each, _SIZE) for each in (label, *(e.label for e in known)))
    width = widest + 38 + (picture(20).width + 6 if picture else 0)
    if width > form.room_beside(field.label):
        form.caption(field)
        rect = form.take(ROW)
    else:
        rect = form.row(field, max(width, form.control_width))

    def unfold() -> None:
        blank = [Choice(None, field.blank)] if field.blank else []
        chosen = [] if field.mixed else [field.value]
        form.desk.shell.open(Picker(form.desk.shell, rect, [*blank, *choices()], field.set, chosen))

    _well(canvas, rect, canvas.hit(field.id, rect, unfold))
    left = rect.left + 10
    if picture:
        left = canvas.sprite(picture(canvas.px(20)), (left - 3, rect.centery), "midleft").right + 6
    canvas.text(label, (left, rect.centery), _SIZE, _ink(field), fit=rect.right - 24 - left)
    canvas.icon("chevron_down", (rect.right - 14, rect.centery), 14, DIM)


def chips(
    form: Form, field: Field, name: Callable[[Any], Choice], choices: Choices, repeats: bool = False
) -> None:
    """A list of things. With `repeats`, one may be in it several times."""
    canvas, items = form.canvas, [] if field.mixed else list(field.value)
    form.caption(field)
    row = form.take(26, 4)
    x = row.left

    def place(width: float) -> FRect:
        nonlocal row, x
        width = min(width, form.width)
        if x + width > row.right + 0.5:
            row, x = form.take(26, 4), row.left
        x += width + 4
        return FRect(x - width - 4, row.top, width, 26)

    for index, item in enumerate(items):
        if item in items[index + 1 :]:
            continue
        each, times = name(item), items.count(item)
        label = each.label + (f" × {times}" if times > 1 else "")
        rect = place(canvas.width(label, 12.5) + 34)
        canvas.hit(f"{field.id}:{item}", rect, tip=each.note)
        canvas.box(rect, WINDOW if field.usual else RAISED, LINE, 13)
        canvas.text(label, (rect.left + 10, rect.centery), 12.5, _ink(field), fit=rect.width - 31)
        cross = FRect(rect.right - 24, rect.top, 24, 26)
        drop = partial(field.set, [*items[:index], *items[index + 1 :]])
        hot = canvas.hit(f"{field.id}:{item}:remove", cross, drop, tr("Remove"))
        canvas.icon("cross", cross.move(-1, 0).center, 12, HARM if hot else DIM)
    blank = tr("Various") if field.mixed else "" if items else field.blank
    if blank not in ("", "—"):  # beside the plus, a dash would look like a minus
        canvas.text(blank, place(canvas.width(blank, 12.5) + 6).midleft, 12.5, widgets.FAINT)
    add = place(34)

    def unfold() -> None:
        left = [each for each in choices() if repeats or each.value not in items]
        form.desk.shell.open(Picker(form.desk.shell, add, left, lambda e: field.set([*items, e])))

    widgets.button(canvas, field.id, add, "", unfold, icon="plus", tip=field.tip)
    form.take(0, 2)


def colour(form: Form, field: Field) -> None:
    """A few paints to click, and any other by its code."""

    def keep(typed: str) -> None:
        if typed and not re.fullmatch(r"#?[0-9a-fA-F]{6}", typed):
            form.desk.tell(tr("A colour’s code is six letters or digits, as in #aa3322."))
        else:
            field.set(f"#{typed.lstrip('#').lower()}" if typed else None)

    typed = Field(field.id, "", field.value, keep, field.tip, mixed=field.mixed, blank=field.blank)
    text(form, typed, 7, rect=form.row(field))
    for code, rect in zip(_PAINTS, widgets.columns(form.take(22), len(_PAINTS), 3), strict=True):
        value = f"#{code:06x}"
        hot = form.canvas.hit(f"{field.id}:{value}", rect, partial(field.set, value))
        if hot or (value == field.value and not field.mixed):
            form.canvas.box(rect, WINDOW, TEXT if hot else GOLD, 5)
        form.canvas.box(rect.inflate(-5, -5), rgb(code), radius=3)


def picture(form: Form, field: Field, choose: Action) -> None:
    name = tr("Various") if field.mixed else str(field.value or "")
    rect = form.row(field)
    label = name if len(name) < 15 else f"{name[:13]}…"
    widgets.button(
        form.canvas, field.id, rect, label or tr("Choose…"), choose, tip=field.tip, size=13
    )
