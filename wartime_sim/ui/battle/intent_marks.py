"""What a click would do, drawn on the table."""

import math

from msgspec.structs import replace

from wartime_sim.draw.palette import GOLD, HARM, TEXT, Rgb
from wartime_sim.draw.seating import place_of
from wartime_sim.model.measures import Point, bearing, heading
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import areas
from wartime_sim.rules.basics import foes_of, nearest_first
from wartime_sim.rules.formations import side_struck
from wartime_sim.rules.sight import outline
from wartime_sim.text import terms
from wartime_sim.ui.battle import group_marks
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.battle.odds_blocks import caught, single_attacks

_FEW = 8  # watchers; the lines from more have longer dashes, which are quicker to draw


def draw_pending(marks: Marks, controls: Controls) -> None:
    """What has been chosen but not yet given: queued actions, and a spell's reach."""
    queued = controls.queue.intents if controls.queue else []
    for intent in queued:
        if intent.ghost and intent.unit:
            marks.keep_clear(replace(controls.table[intent.mover or intent.unit], at=intent.ghost))
    for intent in queued:
        draw_intent(marks, controls.table, intent)
    if readied := controls.readied:
        table = controls.foreseen
        caster, reach = table[readied.caster], readied.way.reach_cm
        name = terms.spell_name(readied.way.spell.id, table.scenario)
        marks.reach(caster.at, caster.radius + reach, 0, 360, name, round(reach / table.klik))


def draw_intent(marks: Marks, table: Table, intent: Intent) -> None:
    table = intent.before or table
    colour, dash = (HARM, 6) if intent.refusal else (GOLD, 0)
    marks.line(intent.beyond, HARM, 1.6, dash=5)
    marks.line(intent.path, colour, dash=dash)
    for path in intent.paths:
        marks.line(path, colour, 1.3, dash)
    for at, cost in intent.steps:
        marks.step(at, cost, colour)
    if intent.after and intent.unit:
        group = intent.after.groups[intent.after.unit_of(intent.unit)]
        group_marks.draw_ghosts(marks, table, intent.after, group, intent.refusal is not None)
    if intent.about:
        _pointed_at(marks, table, intent, intent.about)
    for piece in intent.pieces:
        marks.piece(piece, colour)
    for made in intent.ghosts:
        if table.knows(made.id) and table[made.id].on_table and table[made.id].at != made.at:
            marks.arrow(table[made.id].at, made.at, colour, 4, 1.4)
        marks.ghost(made)
        marks.ring(made.at, made.radius, colour, dash=dash)
    if intent.unit is None:
        return
    if intent.ghost:
        unit = table[intent.mover or intent.unit]
        ghost = replace(unit, at=intent.ghost, facing=intent.facing or 0, aboard=None)
        marks.ring(ghost.at, ghost.radius, colour, dash=dash)
        marks.ghost(ghost, faint=ghost.at != unit.at)
        if intent.facing is not None:
            marks.pointer(ghost, colour)
    elif intent.aim and intent.about != intent.unit and not (intent.path or intent.paths):
        _lines_of_fire(marks, table, intent, intent.aim, colour, dash)
    for watcher in (table[each] for each in intent.watchers):
        seen = intent.ghost or (intent.after or table).centre(intent.unit)
        marks.hairline(watcher.at, seen, HARM, 3 if len(intent.watchers) <= _FEW else 9)
        watching = table.unit_of(watcher.id)
        if not (watching == intent.about and table.formation(watching)):  # its sides are named
            marks.flag("eye", table.standing(watching), HARM)
    for idle in intent.idle:
        marks.flag("cross", [table[idle.unit]], HARM)
    for attack in single_attacks(intent.forecast) if intent.forecast else ():
        if attack.weapon.area:
            marks.ring(attack.aim, areas.radius_cm(table, attack), HARM, gap=0)
            for each in (each for each in caught(table, attack) if not each.sheltered):
                marks.ring(
                    each.miniature.at, each.miniature.radius, HARM, 0 if each.wholly else 4, 2
                )


def _pointed_at(marks: Marks, table: Table, intent: Intent, about: str) -> None:
    colour, formation = HARM if intent.refusal else TEXT, table.groups.get(about)
    if formation and formation.figure:
        after, unit = intent.after or table, intent.unit
        meets = (
            unit and after.formation(unit) and any(e.group == about for e in foes_of(after, unit))
        )
        struck = (side_struck(after, unit, about), after.centre(unit)) if unit and meets else None
        group_marks.draw_group(marks, table, formation, colour, named=True, struck=struck)
        return
    for each in table.standing(about) or table.members(about):
        gap = 6 if each.id == about and not each.aboard else 3
        marks.ring(*place_of(table, each), colour, dash=7, gap=gap)


def _lines_of_fire(
    marks: Marks, table: Table, intent: Intent, aim: Point, colour: Rgb, dash: float
) -> None:
    unit = intent.unit or ""
    attacks = single_attacks(intent.forecast) if intent.forecast else ()
    if table.squad(unit) and unit in table.groups and attacks:
        for member, target, at in dict.fromkeys((e.unit, e.target, e.aim) for e in attacks):
            if ends := _between(table[member], table[target] if target else None, at):
                marks.arrow(*ends, colour, dash, 1.4)
        return
    shooters, targets = table.standing(unit), table.members(intent.about) if intent.about else []
    named = [table[each.target] for each in attacks[:1] if each.target]
    struck = next(
        iter(named or nearest_first([e for e in targets if e.active] or targets, shooters)), None
    )
    shooter = nearest_first(shooters, [struck])[0] if struck else shooters[0]
    if ends := _between(
        outline(table, shooter), struck and outline(table, struck), struck.at if struck else aim
    ):
        marks.arrow(*ends, colour, dash)
        marks.distance(*ends, math.dist(*ends), colour)


def _between(
    shooter: Miniature, target: Miniature | None, aim: Point
) -> tuple[Point, Point] | None:
    """From edge to edge, unless they are in contact."""
    angle, short = bearing(shooter.at, aim), target.radius if target else 0.0
    if math.dist(shooter.at, aim) - shooter.radius - short < 0.3:
        return None
    return heading(shooter.at, angle, shooter.radius), heading(aim, angle, -short)
