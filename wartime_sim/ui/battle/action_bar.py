"""The buttons under the table."""

from functools import partial

from pygame import FRect

from wartime_sim.model import orders
from wartime_sim.rules import squads
from wartime_sim.text import terms
from wartime_sim.text.citations import ruled
from wartime_sim.text.language import signed, tr, trn
from wartime_sim.ui.battle import group_bar, offers, strip
from wartime_sim.ui.battle.command import Command
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.modes import Modes
from wartime_sim.ui.battle.outlook import Queue
from wartime_sim.ui.battle.roster import draw_roster
from wartime_sim.ui.battle.squad_drafts import EndDraft, yet_to_act
from wartime_sim.ui.battle.undoing import undoes_at_will
from wartime_sim.ui.canvas import Action, Canvas

HEIGHT = 56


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
    end = None if controls.draft else partial(_end, controls)  # which would throw the draft away
    spent = not (any(each.energy for each in members) or table.free_steps)
    last = Command(
        "end", tr("End"), "end", tr("Space"), end, kept, tip, "main" if spent else "plain"
    )
    if queue := controls.queue:
        undo, last = _for_queue(controls, queue)
    modes = Modes(controls, unit).commands((room.left + room.width * 0.35, room.top - 6))
    row = [*modes, _more(controls, unit, room), undo, last]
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
    tip = tip if choices else ruled(tip, "ACT-5")
    note = tr("See why not") if choices else tr("None here")
    note = trn("{n} possible", "{n} possible", ready) if ready else note
    return Command("more", tr("Other"), "more", "A", offer if choices else None, note, tip)


def undo_command(controls: Controls) -> Command:
    refusal = controls.undo_refusal()
    if refusal and controls.session.undo_refusal(agreed=True):
        return Command("undo", tr("Undo"), "undo", "Z", None, tr("Nothing yet"))
    note, tip = tr("Last order"), ""
    if refusal:
        note = tr("Asks first") if undoes_at_will(controls.session) else tr("By agreement")
        tip = controls.why(refusal)
    elif controls.session.bots:
        tip = tr("Goes back to your last decision, past what the computer has done since.")
    return Command("undo", tr("Undo"), "undo", "Z", controls.undo, note, tip)


def draw_action_bar(canvas: Canvas, controls: Controls, room: FRect, show_result: Action) -> None:
    row, decision = commands(controls, room), controls.decision
    if controls.table.result:
        row = [
            undo_command(controls),
            Command("show-result", tr("Result"), "crown", "", show_result, "", style="main"),
        ]
    unit = (room.width - 5 * 7) / 8.3
    widths = [unit] * 7 + [1.3 * unit] if len(row) > 2 else [140.0, 200.0][: len(row)]
    # Undo never slides under a pointer that has just pressed the main button.
    end = room.right if len(row) > 1 else room.right - 205
    x = end - sum(widths) - 5 * (len(row) - 1)
    if decision and decision.kind in ("deploy", "activate"):
        draw_roster(canvas, controls, FRect(room.left, room.top, x - room.left - 12, room.height))
    for command, width in zip(row, widths, strict=True):
        command.draw(canvas, FRect(x, room.top, width, room.height))
        x += width + 5
