"""The buttons under the table."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from wartime_sim.model import orders
from wartime_sim.rules import squads
from wartime_sim.rules.basics import contacts
from wartime_sim.rules.movement import step_price
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.battle import group_bar
from wartime_sim.ui.battle.controls import Controls, lead
from wartime_sim.ui.battle.deed_names import headcount, kind_of
from wartime_sim.ui.battle.drafts import EndDraft
from wartime_sim.ui.battle.intent import Mode
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Popup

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
    unit = controls.unit or table.acting
    members = table.standing(table.acting)
    kept = tr("Keeps {left} ENE", left=max((each.energy for each in members), default=0))
    tip = tr("End this activation. The ENE that is left can pay for reactions.")
    end = partial(_end, controls)
    spent = not (any(each.energy for each in members) or table.free_steps)
    last = Command(
        "end", tr("End"), "end", tr("Space"), end, kept, tip, "main" if spent else "plain"
    )
    row = [*_modes(controls, unit), _more(controls, unit, room), undo, last]
    if controls.acting:
        return row
    # The buttons stay put, greyed out, through an animation or a prompt.
    return [each if each is undo else each._replace(action=None, note="", tip="") for each in row]


def _end(controls: Controls) -> None:
    table = controls.table
    squad = table.squad(table.acting or "")
    if squad and len(squads.parts(table, table.standing(squad.id))) > 1:
        controls.start(EndDraft(controls, squad))
    else:
        controls.give(orders.EndActivation())


def _modes(controls: Controls, unit: str) -> list[Command]:
    table = controls.table
    members, in_ranks = table.standing(unit), table.formation(unit) is not None
    # A squad is free for as long as any of it is, and a formation only if all of it is.
    engaged = (any if in_ranks else all)(each.id in contacts(table) for each in members)
    energy = (min if in_ranks else max)([each.energy for each in members] or [0])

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
        engaging = id == "fight" and not engaged and energy > 0
        if min(each.energy for each in weapons) > energy and not engaging:
            return mode(id, label, key, tr("Needs {cost} ENE", cost=weapon.energy), tip, False)
        facts = tr("DAM {damage} · {cost} ENE", damage=weapon.damage, cost=weapon.energy)
        return mode(id, label, key, facts, f"{local(weapon.name, table.scenario)}\n{tip}")

    walking = (
        tr("Free step")
        if unit in table.free_steps
        else tr("Break away")
        if engaged
        else tr("Pick a spot")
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
            not (engaged or in_ranks) and energy >= price,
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


def _more(controls: Controls, unit: str, room: FRect) -> Command:
    choices = controls.deeds_at_hand()
    if controls.acting and not group_bar.wanted(controls.table):
        choices += group_bar.joins(controls, unit)
    ready = sum(each.action is not None for each in choices)
    at = (room.left + room.width * 0.66, room.top - 6)

    def offer() -> None:
        controls.shell.open(Popup(controls.shell, at, "midbottom", choices))

    tip = tr(
        "Heal, repair, use a potion, loot, climb, work a door, use a marker or leave a melee: "
        "each appears here when it is within reach."
    )
    note = trn("{n} possible", "{n} possible", ready) if ready else tr("None here")
    return Command("more", tr("Other"), "more", "A", offer if choices else None, note, tip)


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
    for unit, rect in zip(units, widgets.columns(room, len(units), 5), strict=True):
        action: Action = partial(controls.give, orders.Activate(unit))
        if decision.kind == "deploy":
            action = partial(controls.choose, unit)
        name, shown, group = terms.unit_name(unit, table), lead(table, unit), table.groups.get(unit)
        hot = canvas.hit(f"unit:{unit}", rect, action, name if rect.width < 150 else "")
        if hot:
            controls.inspected = shown.id
        ink, lesser = widgets.face(
            canvas, rect, "chosen" if unit == controls.unit else "plain", True, hot
        )
        if rect.width < (max(110, 0.85 * canvas.width(name, 12, "bold") + 12) if group else 90):
            widgets.emblem(canvas, table, shown, rect.center, 30)
            continue
        widgets.emblem(canvas, table, shown, (rect.left + 19, rect.top + 19), 24)
        beside, under = (rect.left + 35, rect.top + 19), (rect.left + 8, rect.top + 42)
        if group:  # its name cannot be shortened, so it gets the longer line
            kind = f"{kind_of(group)} ×{headcount(table, unit)}"
            canvas.text(kind, beside, 11, lesser, fit=rect.width - 39)
            canvas.text(name, under, 12, ink, "bold", fit=rect.width - 12)
        else:
            name = name if rect.width >= 150 else name.split(" ")[0]
            canvas.text(name, beside, 13, ink, "bold", fit=rect.width - 39)
            kind = local(shown.profile.name, table.scenario)
            canvas.text(kind, under, 11, lesser, fit=rect.width - 12)
