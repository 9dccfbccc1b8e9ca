"""The row above the table: what the tool in hand offers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from wartime_sim.draw.palette import DIM, LINE
from wartime_sim.model.scenario import Colour
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas

HEIGHT = 46
_GAP, _SQUARE = 4, 34


class Command(NamedTuple):
    id: str
    label: str
    action: Action | None
    icon: str = ""
    style: widgets.Style = "plain"
    key: str = ""  # its hotkey, as the tip names it
    brief: bool = False  # only its icon shows
    colour: Colour | None = None  # a side's mark, in place of an icon


class Amount(NamedTuple):
    id: str
    label: str
    value: int
    allowed: range
    change: Callable[[int], object]


Item = Command | Amount | str | None  # words are a caption, and None parts one group from the next


def chosen_if(chosen: bool) -> widgets.Style:
    return "chosen" if chosen else "plain"


def draw_option_bar(canvas: Canvas, rect: FRect, items: Sequence[Item]) -> None:
    widgets.panel(canvas, "options", rect)
    room = rect.inflate(-12, -12)
    items = _fitted(canvas, items, room.width)
    # What is still too long is the author's own names, which then share the room.
    named = sum(_width(canvas, each) for each in items if _is_wordy(each))
    squeeze = 1 - max(0, _total(canvas, items) - room.width) / (named or 1)
    left = room.left
    for item in items:
        width = _width(canvas, item) * (squeeze if _is_wordy(item) else 1)
        cell = FRect(left, room.top, width, room.height)
        if isinstance(item, Command):
            _command(canvas, cell, item)
        elif isinstance(item, str):
            canvas.text(item, (cell.left + 4, cell.centery), 12, DIM)
        elif item:
            _amount(canvas, cell, item)
        else:
            canvas.box(FRect(cell.centerx, cell.top + 4, 1.2, cell.height - 8), LINE, radius=0)
        left = cell.right + _GAP


def _is_wordy(item: Item) -> bool:
    return isinstance(item, Command) and not (item.icon or item.colour)


def _fitted(canvas: Canvas, items: Sequence[Item], room: float) -> Sequence[Item]:
    """Short of room, labels give way to icons, one sort of button at a time."""
    sorts: tuple[Callable[[Command], object], ...] = (
        lambda each: each.colour and each.style == "plain",
        lambda each: each.icon and each.style == "plain" and ":" in each.id,  # a setting
        lambda each: each.colour,
        lambda each: each.icon and each.style == "plain",
        lambda each: each.icon,
    )
    for sort in sorts:
        if _total(canvas, items) > room:
            items = [
                each._replace(brief=True) if isinstance(each, Command) and sort(each) else each
                for each in items
            ]
    return items


def _total(canvas: Canvas, items: Sequence[Item]) -> float:
    return sum(_width(canvas, each) + _GAP for each in items) - _GAP


def _width(canvas: Canvas, item: Item) -> float:
    if item is None:
        return 7
    if isinstance(item, str):
        return canvas.width(item, 12) + 8
    if isinstance(item, Amount):
        return canvas.width(item.label, 12) + 112
    if item.brief:
        return _SQUARE
    return min(220, canvas.width(item.label, 13, "bold")) + (46 if item.icon or item.colour else 22)


def _command(canvas: Canvas, rect: FRect, command: Command) -> None:
    tip = f"{command.label} ({command.key})" if command.key else command.label * command.brief
    hot = canvas.hit(command.id, rect, command.action, tip)
    ink, _ = widgets.face(canvas, rect, command.style, command.action is not None, hot)
    at = rect.center if command.brief else (rect.left + 19, rect.centery)
    if command.colour:
        widgets.side_mark(canvas, command.colour, at, 18)
    elif command.icon:
        canvas.icon(command.icon, at, 19, ink)
    if not command.brief:
        left = rect.left + (35 if command.icon or command.colour else 11)
        canvas.text(command.label, (left, rect.centery), 13, ink, "bold", fit=rect.right - left - 6)


def _amount(canvas: Canvas, rect: FRect, amount: Amount) -> None:
    canvas.text(amount.label, (rect.left + 4, rect.centery), 12, DIM)
    less, more = (
        partial(amount.change, value) if value in amount.allowed else None
        for value in (amount.value - 1, amount.value + 1)
    )
    place = FRect(rect.right - 102, rect.top, 102, rect.height)
    widgets.stepper(canvas, amount.id, place, str(amount.value), less, more)
