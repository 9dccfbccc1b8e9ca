"""The coach's card. It has a band of its own above the table, so it hides nothing."""

from collections.abc import Sequence

from pygame import FRect

from wartime_sim.draw.palette import GOLD, GOOD, LINE, PANEL, mix
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.hints import hint
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.tutorial.beacons import INK
from wartime_sim.ui.tutorial.coach import Coach

HEIGHT = 136
_PAD, _HEAD, _FOOT = 16, 38, 42
_SIZES = (16, 15, 14, 13, 12, 11, 10)


def draw_card(
    canvas: Canvas, coach: Coach, rect: FRect, tools: Sequence[Option], onward: Action
) -> None:
    widgets.panel(canvas, "coach", rect, mix(INK, PANEL, 0.4))
    inner = rect.inflate(-2 * _PAD, 0)
    _heading(canvas, coach, FRect(inner.topleft, (inner.width + 8, _HEAD)), tools)
    room = rect.height - _HEAD - _FOOT
    fitting = (size for size in _SIZES if canvas.height(coach.text, inner.width, size) <= room)
    size = next(fitting, _SIZES[-1])
    top = rect.top + _HEAD + (room - canvas.height(coach.text, inner.width, size)) / 2 - 2
    canvas.paragraph(coach.text, (inner.left, top), inner.width, size)
    _task(canvas, coach, FRect(rect.left + 8, rect.bottom - _FOOT, rect.width - 16, 34), onward)


def _heading(canvas: Canvas, coach: Coach, rect: FRect, tools: Sequence[Option]) -> None:
    right, y = rect.right, rect.centery + 2
    for each in reversed(tools):
        width = canvas.width(each.label, 12, "bold") + 48 if each.label else 30
        place = FRect(right - width, y - 14, width, 28)
        widgets.button(
            canvas, each.id, place, each.label, each.action, icon=each.icon, tip=each.tip,
            style="flat", size=12,
        )  # fmt: skip
        right = place.left - 2
    steps = len(coach.lesson.steps)
    count = tr("Lesson {n} of {all}", n=coach.number + 1, all=len(coach.lessons)).upper()
    left = canvas.text(count, (rect.left, y + 1), 11, INK, "bold").right + 12
    room = right - left - 20 * steps - 20
    left = canvas.text(coach.lesson.title, (left, y), 17, weight="bold", fit=room).right + 14
    for index in range(steps):
        passed = index < coach.index + coach.done or coach.step.task is None
        colour = GOOD if passed else INK if index == coach.index else LINE
        canvas.box(FRect(left + 20 * index, y - 2, 16, 6), colour, radius=3)


def _task(canvas: Canvas, coach: Coach, rect: FRect, onward: Action) -> None:
    finished, last = coach.step.task is None, coach.number + 1 == len(coach.lessons)
    button = FRect(0, 0, 200, rect.height).move_to(topright=rect.topright)
    strip = FRect(rect.topleft, (rect.width - button.width - 6, rect.height))
    if finished:  # they change places, so that a double click skips nothing
        button.left, strip.right = rect.left, rect.right
    ink = GOOD if finished or coach.done else GOLD if coach.corrected else INK
    canvas.box(strip, mix(PANEL, ink, 0.13))
    icon = "check" if finished or coach.done else "chevron_right"
    canvas.icon(icon, (strip.left + 18, strip.centery), 18, ink)
    fit = strip.width - 44
    canvas.text(request(coach), (strip.left + 36, strip.centery), 15, ink, "bold", fit=fit)
    if finished:
        label = tr("To battle") if last else tr("Next lesson")
        widgets.button(canvas, "coach:next", button, label, onward, style="main")
    else:
        action = None if coach.done else coach.do_it
        widgets.button(canvas, "coach:do", button, tr("Do it for me"), action, size=13)


def request(coach: Coach) -> str:
    """The one thing to do now."""
    if coach.step.task is None and coach.number + 1 == len(coach.lessons):
        return tr("That was the last lesson.")
    if coach.step.task is None:
        return tr("Lesson done. Next: {title}.", title=coach.lessons[coach.number + 1].title)
    if coach.mode == "measure":
        return hint(coach)
    ask = tr("The ghosts are well placed: press Go.") if coach.draft else coach.step.ask
    return tr("Not that, for now.") + " " + ask if coach.corrected and not coach.draft else ask
