"""A line or two on what to do next."""

from wartime_sim.model.table import Miniature
from wartime_sim.rules.spell_weapons import repertoire
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.referee_tools import Tool
from wartime_sim.ui.battle.spell_pointing import what_to_click


def hint(controls: Controls) -> str:
    decision, unit = controls.decision, controls.commanded
    if controls.mode == "measure":
        return tr("Drag on the table to measure. Esc puts the tape away.")
    if controls.stage.busy:
        return tr("Click the table to skip ahead.")
    if controls.bot and controls.paused:
        return tr("Click any miniature to see its card. Play on lets the computer go on.")
    if controls.bot:
        return tr("The computer is playing. Pause it to look around.")
    if decision is None:
        return tr("The battle is over")
    if isinstance(controls.draft, Tool):
        return controls.draft.advice() + " " + tr("H goes back to play.")
    if decision.kind == "roll":
        return tr("Roll your own dice and say what they show, or press Roll for me.")
    if decision.kind == "activate":
        return tr("Click one of the units marked in gold to activate it.")
    if unit is None or controls.draft:
        return tr("Answer the question on the table.")
    name = terms.unit_name(controls.unit or unit.id, controls.table)
    if decision.kind == "deploy" and controls.table.round:
        return tr(
            "{name} comes out of reserve. Click in the zone to place it, and drag to set the "
            "facing.",
            name=name,
        )
    if decision.kind == "deploy":
        return tr("Click in the zone to place {name}. Drag to set the facing.", name=name)
    if decision.kind == "react":
        return step_request(controls, unit)
    return _with_a_choice(controls) or _to_act(controls, unit, name)


def step_request(controls: Controls, unit: Miniature) -> str:
    name = terms.unit_name(unit.id, controls.table)
    if unit.aboard:
        return tr("Click where {name} drives.", name=name)
    return tr("Click where {name} steps.", name=name)


def _with_a_choice(controls: Controls) -> str:
    if controls.readied:
        return what_to_click(controls.readied.way)
    if controls.mode == "pivot":
        return tr("Click the way that it should face.")
    if controls.mode == "alight":
        return tr("Click the side of the transport to get off at.")
    if controls.mode == "shoot" and controls.weapon and controls.weapon.area:
        return tr("Click an enemy or the ground to aim there. Esc cancels.")
    if controls.weapon:
        return tr("Point at an enemy for the odds, and click to attack. Esc cancels.")
    if controls.via:
        return tr("Right-click for another waypoint, or click to go. Esc clears them.")
    if controls.queue:
        return tr("Each click queues an action. Do them gives them all, and Esc drops them.")
    return ""


def _to_act(controls: Controls, unit: Miniature, name: str) -> str:
    table, group, pilot = controls.table, controls.group, controls.pilot
    if (group or pilot) and not any(e.energy for e in table.standing(controls.unit or unit.id)):
        return tr("There is no ENE left. End the activation.")
    if pilot and pilot.aboard:
        return tr("Click the ground to drive, or an enemy to shoot. Get off leaves the transport.")
    if pilot:
        return tr(
            "Click the ground to fly there. This high, it moves in full steps and cannot hover."
        )
    if group and group.figure:
        return tr(
            "Click the ground to march, and drag to turn at the end. Click an enemy to shoot, "
            "charge or fight."
        )
    if group:
        return tr(
            "Drag the squad, or click the ground, to move it. Click an enemy to attack, or a "
            "member to command it alone."
        )
    if not (unit.energy or unit.id in table.free_steps):
        return tr("{name} has no ENE left. Drag from it to turn, or end the activation.", name=name)
    if any(True for _ in repertoire(table, unit)):
        return tr("Press Cast for its spells. Click the ground to move, or an enemy to attack.")
    if len(unit.profile.levels) > 1:
        return tr("Up and Down change its level. Click the ground to move, or an enemy to attack.")
    return tr(
        "Click the ground to move, or an enemy to attack. Drag to set the facing; right-click "
        "adds a waypoint."
    )
