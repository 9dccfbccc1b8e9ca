"""What stands in for the action bar while a bot plays, and the button that asks one's advice."""

import time
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, LINE, mix
from wartime_sim.play.telling import bot_name
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.action_bar import undo_command
from wartime_sim.ui.battle.command import Command
from wartime_sim.ui.battle.opponent import Opponent
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.menus.settings import speeds

_BUTTON, _GAP = 146, 5


def commands(opponent: Opponent) -> list[Command]:
    paused, shell = opponent.controls.paused, opponent.controls.shell
    paces = speeds()
    now = min(range(len(paces)), key=lambda n: abs(paces[n][0] - shell.settings.animation_speed))
    faster = partial(shell.change, animation_speed=paces[(now + 1) % len(paces)][0])
    return [
        Command(
            "pause", tr("Play on") if paused else tr("Pause"), "play" if paused else "pause", "P",
            opponent.toggle_pause, "", style="main" if paused else "plain",
        ),
        Command("seats", tr("Who plays"), "helpers", "", opponent.change_seats, ""),
        Command("pace", tr("Animation"), "hourglass", "", faster, paces[now][1]),
        undo_command(opponent.controls),
    ]  # fmt: skip


def draw_bot_bar(canvas: Canvas, opponent: Opponent, room: FRect) -> None:
    """No button is where End was, so a second click on that does nothing."""
    left = room.left
    for each in commands(opponent):
        each.draw(canvas, FRect(left, room.top, _BUTTON, room.height))
        left += _BUTTON + _GAP
    _status(canvas, opponent, FRect(left, room.top, room.right - left, room.height))


def _status(canvas: Canvas, opponent: Opponent, rect: FRect) -> None:
    controls, side = opponent.controls, opponent.side
    assert side is not None
    scenario, left = controls.table.scenario, rect.left + 50
    widgets.panel(canvas, "bot", rect)
    widgets.side_mark(canvas, scenario.side(side).colour, (rect.left + 26, rect.centery), 28)
    who = f"{bot_name(controls.session.bots[side])} · {terms.side_name(side, scenario)}"
    canvas.text(who, (left, rect.top + 18), 14, weight="bold", fit=rect.right - left - 8)
    doing = tr("Thinking") if opponent.thinking else tr("Playing")
    doing = tr("Waiting for your answer") if controls.decision else doing
    doing = tr("Paused") if opponent.controls.paused else doing
    colour = GOLD if opponent.controls.paused or opponent.thinking else DIM
    words = canvas.text(doing, (left, rect.top + 38), 13, colour, fit=rect.right - left - 8)
    for dot in range(3 * opponent.thinking):
        glow = 1 - (1.2 * time.monotonic() - dot / 4) % 1
        place = FRect(words.right + 7 + 10 * dot, words.centery - 2, 6, 6)
        canvas.box(place, mix(LINE, GOLD, round(glow, 1)), radius=3)


def draw_suggest(canvas: Canvas, opponent: Opponent, room: FRect) -> FRect:
    """At the left of the strip. Returns the room that remains."""
    controls, table = opponent.controls, opponent.controls.table
    if controls.decision is None or controls.queue:
        return room
    crowded = controls.acting and table.acting in table.groups
    label, width = tr("Suggest a move"), 38 if crowded else 176
    tip = f"{label} (I)\n" + tr("Shows what the tactician would do. You decide whether to do it.")
    tip = "" if controls.draft else tip  # it would cover the answer
    widgets.button(
        canvas, "suggest", FRect(room.topleft, (width, room.height)),
        "" if crowded else tr("Thinking") + "…" if opponent.advising else label,
        opponent.suggest if opponent.can_suggest else None,
        icon="hourglass" if opponent.advising else "bulb", tip=tip, size=13,
        style="chosen" if opponent.advising else "plain",
    )  # fmt: skip
    return FRect(room.left + width + 4, room.top, room.width - width - 4, room.height)
