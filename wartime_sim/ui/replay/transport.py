"""The bar under a replay: its timeline, the buttons that play and step, and its tools."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from wartime_sim.text.language import number, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.replay import track
from wartime_sim.ui.replay.playback import SPEEDS, Playback

HEIGHT = track.HEIGHT + 58
_GAP = 4


class Tool(NamedTuple):
    id: str
    label: str
    icon: str
    key: str
    action: Action | None
    tip: str
    style: widgets.Style = "plain"


def moves(playback: Playback) -> list[Tool]:
    """Their keys have the names that pygame gives them."""
    back, on = playback.backwards, playback.forwards
    start, end = partial(playback.seek, 0), partial(playback.seek, playback.last)
    earlier: list[tuple[str, str, str, Action, str]] = [
        ("start", "first", "home", start, tr("To the start (Home)")),
        ("back:round", "last_round", "page up", partial(back, "round"), tr("A round back (PgUp)")),
        ("back:activation", "last_turn", "up", partial(back, "activation"),
         tr("An activation back (↑)")),
        ("back:step", "chevron_left", "left", back, tr("A step back (←)")),
    ]  # fmt: skip
    later: list[tuple[str, str, str, Action, str]] = [
        ("on:step", "chevron_right", "right", on, tr("A step on (→)")),
        ("on:activation", "next_turn", "down", partial(on, "activation"),
         tr("An activation on (↓)")),
        ("on:round", "next_round", "page down", partial(on, "round"), tr("A round on (PgDn)")),
        ("end", "end", "end", end, tr("To the end (End)")),
    ]  # fmt: skip
    play = Tool(
        "play", "", "pause" if playback.playing else "play", "space",
        playback.toggle if playback.last else None, tr("Play or pause (Space)"), "main",
    )  # fmt: skip

    def tools(rows: list[tuple[str, str, str, Action, str]], allowed: bool) -> list[Tool]:
        return [
            Tool(id, "", i, key, act if allowed else None, tip) for id, i, key, act, tip in rows
        ]

    return [*tools(earlier, playback.step > 0), play, *tools(later, playback.step < playback.last)]


def draw_transport(
    canvas: Canvas, rect: FRect, playback: Playback, timeline: track.Track, tools: Sequence[Tool]
) -> None:
    widgets.panel(canvas, "transport", rect)
    timeline.draw(canvas, FRect(rect.left + 4, rect.top + 5, rect.width - 8, track.HEIGHT))
    x, top = rect.left + 12, rect.bottom - 49
    for each in moves(playback):
        x = _button(canvas, FRect(x, top, 58 if each.id == "play" else 33, 40), each)
    speed = FRect(x + 8, top, 116, 40)
    slower, faster = (
        None if playback.speed == limit else partial(playback.change_speed, notches)
        for limit, notches in ((SPEEDS[0], -1), (SPEEDS[-1], 1))
    )
    canvas.hit("speed", speed, tip=tr("Speed"))
    widgets.stepper(canvas, "speed", speed, number(playback.speed) + "×", slower, faster)

    room = rect.right - 12 - speed.right - 14 - _GAP * (len(tools) - 1)
    words = [canvas.width(each.label, 14, "bold") for each in tools]
    squeeze = min(1.0, (room - 46 * len(tools)) / sum(words))
    spare = min(16.0, (room - squeeze * sum(words)) / len(tools) - 46)
    widths = [46 + squeeze * each + spare for each in words]
    x = rect.right - 12 - sum(widths) - _GAP * (len(tools) - 1)
    for each, width in zip(tools, widths, strict=True):
        tip = f"{each.tip} ({each.key.upper()})" if each.key else each.tip
        x = _button(canvas, FRect(x, top, width, 40), each._replace(tip=tip))


def _button(canvas: Canvas, rect: FRect, tool: Tool) -> float:
    widgets.button(
        canvas, tool.id, rect, tool.label, tool.action, icon=tool.icon, tip=tool.tip,
        style=tool.style,
    )  # fmt: skip
    return rect.right + _GAP
