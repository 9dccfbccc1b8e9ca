"""The buttons under the table."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from wartime_sim.engine.options import deeds_at_hand
from wartime_sim.model import orders
from wartime_sim.model.table import Miniature
from wartime_sim.rules.basics import engaged_with
from wartime_sim.rules.movement import step_price
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.intent import Mode
from wartime_sim.ui.canvas import Action, Canvas

HEIGHT = 56


class Command(NamedTuple):
    id: str
    label: str
    icon: str
    key: str
    action: Action | None
    note: str
    tip: str = ""
    style: widgets.Style = "plain"


def commands(controls: Controls, room: FRect) -> list[Command]:
    """The buttons for the pending decision, ending with Undo and the main one."""
    decision, table = controls.decision, controls.table
    undo = _undo(controls)
    if decision and decision.kind == "deploy":
        deploy = partial(controls.deploy_for, decision.side)
        side = terms.side_name(decision.side, table.scenario)
        return [
            undo,
            Command("deploy", tr("Deploy for me"), "flag", "D", deploy, side, style="main"),
        ]
    if table.acting is None:
        return [undo]
    unit = table[table.acting]
    end = partial(controls.give, orders.EndActivation())
    kept = tr("Keeps {left} ENE", left=unit.energy)
    tip = tr("End this activation. The ENE that is left can pay for reactions.")
    spent = not (unit.energy or table.free_step)
    last = Command(
        "end", tr("End"), "end", tr("Space"), end, kept, tip, "main" if spent else "plain"
    )
    row = [*_modes(controls, unit), _more(controls, unit, room), undo, last]
    if controls.acting:
        return row
    # The buttons stay put, greyed out, through an animation or a prompt.
    return [each if each is undo else each._replace(action=None, note="", tip="") for each in row]


def _modes(controls: Controls, unit: Miniature) -> list[Command]:
    table = controls.table
    engaged = bool(engaged_with(table, unit))

    def mode(id: Mode, label: str, key: str, note: str, tip: str, allowed: bool = True) -> Command:
        action = partial(controls.set_mode, id) if allowed else None
        return Command(
            id, label, id, key, action, note, tip, "main" if controls.mode == id else "plain"
        )

    def attack(id: Mode, label: str, key: str, tip: str) -> Command:
        weapons = controls.weapons(id)
        if not weapons:
            return mode(id, label, key, tr("No weapon"), tip, False)
        if engaged and id != "fight":
            return mode(id, label, key, tr("In melee"), tip, False)
        weapon = controls.weapon if controls.mode == id and controls.weapon else weapons[0]
        if min(each.energy for each in weapons) > unit.energy:
            return mode(id, label, key, tr("Needs {cost} ENE", cost=weapon.energy), tip, False)
        return mode(id, label, key, local(weapon.name, table.scenario), tip)

    walking = (
        tr("Free step") if table.free_step else tr("Break away") if engaged else tr("Pick a spot")
    )
    price = step_price(table, silent=True, reaction=False)
    run = tr("A straight run of 4 steps or more into contact: +2 to hit and +2 damage.")
    if table.scenario.rules.charge_distance == "maximum":
        run = tr("A straight run of up to 4 steps into contact: +2 to hit and +2 damage.")
    return [
        mode(
            "move",
            tr("Move"),
            "M",
            walking,
            tr("Click the ground to move, or an enemy to attack it."),
        ),
        mode(
            "sneak",
            tr("Sneak"),
            "N",
            tr("In melee") if engaged else tr("ENE ×{n}", n=price),
            tr(
                "Move silently: with an AGI check, enemies within 1 K do not detect it unless "
                "they see it."
            ),
            not engaged and unit.energy >= price,
        ),
        attack("shoot", tr("Shoot"), "S", tr("Click again for the next weapon.")),
        attack(
            "fight",
            tr("Fight"),
            "F",
            tr("Move into contact, then strike. Click again for the next weapon."),
        ),
        attack("charge", tr("Charge"), "C", run),
    ]


def _more(controls: Controls, unit: Miniature, room: FRect) -> Command:
    deeds = tuple(dict.fromkeys(deeds_at_hand(controls.table, unit))) if controls.acting else ()
    ready = sum(controls.appraise(deed).order is not None for deed in deeds)
    offer = partial(
        controls.offer, deeds, (room.left + room.width * 0.66, room.top - 6), "midbottom"
    )
    tip = tr(
        "Heal, repair, use a potion, loot, climb, work a door, use a marker or leave a melee: "
        "each appears here when it is within reach."
    )
    note = trn("{n} possible", "{n} possible", ready) if ready else tr("None here")
    return Command("more", tr("Other"), "more", "A", offer if deeds else None, note, tip)


def _undo(controls: Controls) -> Command:
    refusal = controls.undo_refusal()
    if len(controls.session.battle.steps) == 1:
        return Command("undo", tr("Undo"), "undo", "Z", None, tr("Nothing yet"))
    note, tip = (tr("By agreement"), controls.why(refusal)) if refusal else (tr("Last order"), "")
    return Command("undo", tr("Undo"), "undo", "Z", controls.undo, note, tip)


def draw_action_bar(canvas: Canvas, controls: Controls, room: FRect) -> None:
    row, decision = commands(controls, room), controls.decision
    unit = (room.width - 5 * 7) / 8.3
    widths = [unit] * 7 + [1.3 * unit] if controls.table.acting else [140.0, 200.0][: len(row)]
    # Undo never slides under a pointer that has just pressed the main button.
    end = room.right if len(row) > 1 else room.right - 205
    x = end - sum(widths) - 5 * (len(row) - 1)
    if decision and decision.kind in ("deploy", "activate"):
        _roster(canvas, controls, FRect(room.left, room.top, x - room.left - 12, room.height))
    for command, width in zip(row, widths, strict=True):
        widgets.button(
            canvas,
            command.id,
            FRect(x, room.top, width, room.height),
            command.label,
            command.action,
            icon=command.icon,
            note=command.note,
            key=command.key,
            tip=command.tip,
            style=command.style,
        )
        x += width + 5


def _roster(canvas: Canvas, controls: Controls, room: FRect) -> None:
    """The miniatures to choose among."""
    table, decision = controls.table, controls.decision
    assert decision is not None
    units = decision.units[: int(room.width // 48)]
    room.width = min(room.width, 190 * len(units))
    for unit, rect in zip(
        map(table.__getitem__, units), widgets.columns(room, len(units), 5), strict=True
    ):
        deploying = decision.kind == "deploy"
        action = (
            partial(controls.choose, unit.id)
            if deploying
            else partial(controls.give, orders.Activate(unit.id))
        )
        name = terms.miniature_name(unit.id, table)
        hot = canvas.hit(f"unit:{unit.id}", rect, action, name if rect.width < 150 else "")
        if hot:
            controls.inspected = unit.id
        ink, lesser = widgets.face(
            canvas, rect, "chosen" if unit is controls.commanded else "plain", True, hot
        )
        if rect.width < 90:
            widgets.emblem(canvas, table, unit, rect.center, 30)
            continue
        widgets.emblem(canvas, table, unit, (rect.left + 19, rect.top + 19), 24)
        canvas.text(
            name if rect.width >= 150 else name.split(" ")[0],
            (rect.left + 35, rect.top + 19),
            13,
            ink,
            "bold",
            fit=rect.width - 39,
        )
        profile = local(unit.profile.name, table.scenario)
        canvas.text(profile, (rect.left + 8, rect.top + 42), 11, lesser, fit=rect.width - 12)
