"""The strip over the action bar: spells, levels, actions at once and what groups can do."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM
from wartime_sim.model import orders
from wartime_sim.model.profiles import LEVELS
from wartime_sim.rules.basics import carrier
from wartime_sim.text import terms
from wartime_sim.text.citations import ruled
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle import group_bar, offers
from wartime_sim.ui.battle.command import Command, cast_command, casts_in_bar
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.odds_blocks import percent, single_attacks
from wartime_sim.ui.battle.outlook import Queue
from wartime_sim.ui.canvas import Canvas

HEIGHT = 34
_WIDE, _NARROW = 124, 38


def extras(controls: Controls) -> list[Command]:
    """The buttons at its right end."""
    if not (controls.acting and controls.unit):
        return []
    cast = None if casts_in_bar(controls) else cast_command(controls, controls.unit, None)
    return [*([cast] if cast else []), *_levels(controls, controls.unit), _at_once(controls)]


def _levels(controls: Controls, unit: str) -> list[Command]:
    table = controls.foreseen
    able = [e for e in table.standing(unit) if carrier(table, e).profile.levels != (e.level,)]
    if not able:
        return []
    found = []
    for id, label, key, way in (("up", tr("Up"), "U", 1), ("down", tr("Down"), "J", -1)):
        # Of a squad, whoever has furthest to go comes first.
        _, _, member = min((way * each.level, -each.energy, each.id) for each in able)
        mover = carrier(table, table[member])
        index = LEVELS.index(mover.level) + way
        action, tip = None, ruled(tr("It can go no further that way."), "MOV-4")
        if 0 <= index < len(LEVELS) and LEVELS[index] in mover.profile.levels:
            step = offers.option(controls, orders.ChangeLevel(member, LEVELS[index]))
            action, tip = step.action, f"{step.label}\n{step.note}"
        now = tr("Now at level {n}: {name}", n=mover.level, name=terms.level_name(mover.level))
        found.append(Command(id, label, f"level_{id}", key, action, "", f"{tip}\n{now}"))
    return found


def _at_once(controls: Controls) -> Command:
    tip = tr(
        "Queue several actions and do them as one order, which draws one reaction. Every check "
        "takes a penalty of 1 for each action."
    )
    table, unit = controls.table, controls.unit or ""
    alone = unit in table.miniatures and not table.formation(unit)
    if not alone:
        tip += "\n" + ruled(tr("It is for one miniature, outside any formation."), "ACT-4")
    elif not table[unit].energy:
        tip += "\n" + ruled(tr("There is no ENE left. End the activation."), "RND-3")
    action = controls.toggle_queue if alone and table[unit].energy else None
    style: widgets.Style = "chosen" if controls.queue else "plain"
    return Command("at-once", tr("At once"), "at_once", "Q", action, "", tip, style)


def draw_strip(canvas: Canvas, controls: Controls, room: FRect) -> None:
    row, table = extras(controls), controls.table
    if not row:
        return
    crowded = len(controls.queue.lined) > 2 if controls.queue else table.acting in table.groups
    width = _NARROW if crowded else _WIDE
    left = room.right - len(row) * (width + 4) + 4
    for index, each in enumerate(row):
        place = FRect(left + index * (width + 4), room.top, width, room.height)
        widgets.button(
            canvas, each.id, place, "" if crowded else each.label, each.action, icon=each.icon,
            tip=f"{each.label} ({each.key})\n{each.tip}", style=each.style, size=13,
        )  # fmt: skip
    rest = FRect(room.topleft, (left - room.left - 10, room.height))
    if controls.queue:
        _queue(canvas, controls, controls.queue, rest)
    elif table.scenario.groups or table.groups:
        group_bar.draw_group_buttons(canvas, controls, rest)


def _queue(canvas: Canvas, controls: Controls, queue: Queue, room: FRect) -> None:
    if not queue.lined:
        words = tr("Click as usual: each action joins the queue.")
        canvas.text(words, (room.left + 4, room.centery), 13, DIM, fit=room.width - 4)
        return
    room.width = min(room.width, 210 * len(queue.lined))
    places = widgets.columns(room, len(queue.lined), 4)
    for index, (intent, place) in enumerate(zip(queue.intents, places, strict=True)):
        tip = [intent.title, offers.facts(controls, intent), *_odds(intent)]
        tip.append(tr("Click to drop it, and those after it."))
        label = f"{index + 1}. " + " ".join([intent.title.split(" · ")[0], *_odds(intent, True)])
        widgets.button(
            canvas, f"queued:{index}", place, label, partial(controls.trim_queue, index),
            tip="\n".join(tip), style="chosen", size=12,
        )  # fmt: skip


def _odds(intent: Intent, short: bool = False) -> list[str]:
    hits = [each.hit for each in single_attacks(intent.forecast)] if intent.forecast else []
    chance = hits[0].chance if hits else intent.chance if intent.checks else None
    if chance is None:
        return []
    if short:
        return [percent(chance)]
    if hits:
        return [tr("Hits on {n} or less", n=hits[0].passing_faces)]
    return [tr("{percent}% to succeed", percent=round(100 * chance))]
