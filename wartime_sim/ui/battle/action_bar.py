"""The buttons under the table."""

from functools import partial

from pygame import FRect

from wartime_sim.model import orders
from wartime_sim.rules import driving, squads
from wartime_sim.rules.basics import contacts
from wartime_sim.rules.movement import step_price
from wartime_sim.rules.routing import walks
from wartime_sim.text import terms
from wartime_sim.text.language import local, signed, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.battle import group_bar, offers, strip
from wartime_sim.ui.battle.command import Command, cast_command, casts_in_bar
from wartime_sim.ui.battle.controls import Controls, lead
from wartime_sim.ui.battle.deed_names import headcount, kind_of
from wartime_sim.ui.battle.drafts import EndDraft, yet_to_act
from wartime_sim.ui.battle.intent import Mode
from wartime_sim.ui.battle.outlook import Queue
from wartime_sim.ui.canvas import Action, Canvas

HEIGHT = 56
_ICONS = {"pivot": "turn", "alight": "disembark"}


def hotkeys(controls: Controls, room: FRect) -> dict[str, Action | None]:
    every = (*strip.extras(controls), *commands(controls, room))
    return {"space" if each.id == "end" else each.key.lower(): each.action for each in every}


def commands(controls: Controls, room: FRect) -> list[Command]:
    """The buttons for the pending decision, ending with Undo and the main one."""
    decision, table = controls.decision, controls.table
    undo = undo_command(controls)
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
    pools = sorted(each.energy for each in members) or [0]
    alike = pools[0] == pools[-1] or table.formation(table.acting)  # which has only its least
    left = str(pools[0]) if alike else f"{pools[0]}–{pools[-1]}"
    kept = tr("Keeps {left} ENE", left=left)
    tip = tr("End this activation. The ENE that is left can pay for reactions.")
    end = partial(_end, controls)
    spent = not (any(each.energy for each in members) or table.free_steps)
    last = Command(
        "end", tr("End"), "end", tr("Space"), end, kept, tip, "main" if spent else "plain"
    )
    if queue := controls.queue:
        undo, last = _for_queue(controls, queue)
    row = [*_modes(controls, unit, room), _more(controls, unit, room), undo, last]
    if controls.acting:
        return row
    # The buttons stay put, greyed out, through an animation or a prompt.
    return [each if each is undo else each._replace(action=None, note="", tip="") for each in row]


def _for_queue(controls: Controls, queue: Queue) -> tuple[Command, Command]:
    """What take the places of Undo and End."""
    count, cost = len(queue.lined), sum(each.energy for each in queue.intents)
    back = partial(controls.trim_queue, count - 1) if count else controls.toggle_queue
    note = tr("{cost} ENE", cost=cost) if count else tr("Nothing yet")
    note += " · " + tr("checks {penalty}", penalty=signed(-count)) if count > 1 else ""
    give = controls.give_queue if count else None
    return (
        Command("undo", tr("Undo"), "undo", "Z", back, tr("In the queue")),
        Command("end", tr("Do them"), "check", tr("Space"), give, note, style="main"),
    )


def _end(controls: Controls) -> None:
    table = controls.table
    squad = table.squad(table.acting or "")
    if squad and (len(squads.parts(table, table.standing(squad.id))) > 1 or yet_to_act(table)):
        controls.start(EndDraft(controls, squad))
    else:
        controls.give(orders.EndActivation())


def _modes(controls: Controls, unit: str, room: FRect) -> list[Command]:
    table = controls.foreseen
    members, in_ranks = table.standing(unit), table.formation(unit) is not None
    # A squad is free for as long as any of it is, and a formation only if all of it is.
    engaged = (any if in_ranks else all)(each.id in contacts(table) for each in members)
    energy = (min if in_ranks else max)([each.energy for each in members] or [0])

    def mode(id: Mode, label: str, key: str, note: str, tip: str, allowed: bool = True) -> Command:
        action = partial(controls.set_mode, id) if allowed else None
        return Command(
            id,
            label,
            _ICONS.get(id, id),
            key,
            action,
            note,
            tip,
            "main" if controls.mode == id else "plain",
        )

    def attack(id: Mode, label: str, key: str, tip: str) -> Command:
        weapons = controls.weapons(id)
        if not weapons:
            return mode(id, label, key, tr("No weapon"), tip, False)
        if engaged and id != "fight":
            return mode(id, label, key, tr("In melee"), tip, False)
        weapon = controls.weapon if controls.mode == id and controls.weapon else weapons[0]
        if min(each.energy for each in weapons) > energy:
            if id == "fight" and energy and not engaged and any(map(walks, members)):
                return mode(id, label, key, tr("Engage only"), tip)
            return mode(id, label, key, tr("Needs {cost} ENE", cost=weapon.energy), tip, False)
        facts = tr("DAM {damage} · {cost} ENE", damage=weapon.damage, cost=weapon.energy)
        facts = facts.replace(" · ", "·") if weapon.damage > 9 else facts  # to fit its button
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
    row = [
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
    riders, rules = [each for each in members if each.aboard], table.scenario.rules

    def paid(id: Mode, label: str, key: str, cost: int, tip: str) -> Command:
        note = tr("{cost} ENE", cost=cost) if cost <= energy else tr("Needs {cost} ENE", cost=cost)
        return mode(id, label, key, note, tip, cost <= energy)

    movers = [driving.steered(table, each) for each in members]
    if all(movers) and (mover := next(iter(movers), None)):
        tip = tr("Click the ground to go there, and drag to set the last turn.")
        left = trn("{n} step left", "{n} steps left", driving.steps_left(table, mover))
        label, note = (tr("Drive"), left) if mover.transport else (tr("Fly"), tr("Full steps"))
        row[0] = mode("move", label, "M", note, tip)._replace(
            icon="drive" if mover.transport else "move"
        )
        tip = tr("Turn the transport on the spot: click the way that it should face.")
        pivot = paid("pivot", tr("Pivot"), "P", rules.pivot_energy, tip)
        row[1] = pivot if mover.transport else row[1]._replace(action=None)
        row[4] = row[4]._replace(action=None)
    if riders:
        tip = tr("Click the side of the transport to get off at.")
        row[4] = paid("alight", tr("Get off"), "O", rules.embark_energy, tip)
    at = (room.left + room.width * 0.35, room.top - 6)
    if casts_in_bar(controls) and (cast := cast_command(controls, unit, at)):
        row[2] = cast
    return row


def _more(controls: Controls, unit: str, room: FRect) -> Command:
    choices, table = offers.at_hand(controls), controls.table
    # Where there are groups, the strip has a button for it.
    if controls.acting and not (table.scenario.groups or table.groups or controls.queue):
        choices += group_bar.joins(controls, unit)
    ready = sum(each.action is not None for each in choices)
    at = (room.left + room.width * 0.66, room.top - 6)

    offer = partial(offers.show, controls, choices, at, "midbottom")
    tip = tr(
        "Heal, repair, use a potion, loot, climb, work a door, use a marker, handle an objective, "
        "get on a transport or leave a melee: each appears here when it is within reach."
    )
    note = tr("See why not") if choices else tr("None here")
    note = trn("{n} possible", "{n} possible", ready) if ready else note
    return Command("more", tr("Other"), "more", "A", offer if choices else None, note, tip)


def undo_command(controls: Controls) -> Command:
    refusal = controls.undo_refusal()
    if refusal and controls.session.undo_refusal(agreed=True):
        return Command("undo", tr("Undo"), "undo", "Z", None, tr("Nothing yet"))
    note, tip = (tr("By agreement"), controls.why(refusal)) if refusal else (tr("Last order"), "")
    if controls.session.bots and not refusal:
        tip = tr("Goes back to your last decision, past what the computer has done since.")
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
