"""The small labels on a miniature's card: its state, gear, traits and enchantments."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from wartime_sim.draw.palette import ARCANE, DIM, GLOW, GOLD, HARM, PANEL, TEXT, Rgb, mix
from wartime_sim.model.profiles import Item, Protection
from wartime_sim.model.table import Gear, Miniature, Table
from wartime_sim.model.wound_model import detailed
from wartime_sim.rules import objectives, traits, triggers
from wartime_sim.rules.basics import engaged_with, feet
from wartime_sim.text import magic_lines, terms
from wartime_sim.text.citations import Citation, Citations, Origin
from wartime_sim.text.language import local, signed, tr
from wartime_sim.ui.battle.odds_blocks import Block
from wartime_sim.ui.canvas import Action, Canvas

_ROW, _GAP = 20, 3
# By the start of a chip's id.
_RULES: dict[str, tuple[str, Origin]] = {
    "state:leader": ("RND-4", "ours"),
    "state:arrival": ("RND-4", "ours"),
    "state:level": ("MOV-4", "book"),
    "state:height": ("MOV-8", "ours"),
    "state:melee": ("COM-4", "book"),
    "state:unbalanced": ("COM-17", "book"),
    "state:mood": ("PSY-1", "book"),
    "state:mortal": ("COM-18", "book"),
    "objective:": ("RND-4", "ours"),
    "enchanted:": ("MAG-1", "ours"),
    "trait:communicator": ("COM-9", "book"),
    "trait:horror": ("PSY-3", "ours"),
    "trait:incorporeal": ("SEE-2", "ours"),
    "trait:invisible": ("SEE-2", "ours"),
}


def wear(gear: Gear, quality: int) -> str:
    """What follows the name of gear that has lost some of its quality."""
    return f" ({gear.quality}/{quality})" * (gear.quality < quality)


class Chip(NamedTuple):
    id: str
    words: str
    ink: Rgb
    tip: str = ""
    icon: str = ""
    action: Action | None = None


def chip_block(canvas: Canvas, chips: Sequence[Chip], width: float) -> Block:
    """Each goes in the first row that has room for it."""
    filled: list[float] = []
    places = []
    for chip in chips:
        wide = min(width, canvas.width(chip.words, 12) + 12 + 16 * bool(chip.icon))
        row = next((row for row, x in enumerate(filled) if x + wide <= width), len(filled))
        filled += [0] * (row == len(filled))
        places.append(FRect(filled[row], row * (_ROW + _GAP), wide, _ROW))
        filled[row] += wide + _GAP
    return len(filled) * (_ROW + _GAP) - _GAP, partial(_draw, canvas, chips, places)


def _draw(canvas: Canvas, chips: Sequence[Chip], places: Sequence[FRect], rect: FRect) -> None:
    for chip, place in zip(chips, (each.move(rect.topleft) for each in places), strict=True):
        hot = canvas.hit(chip.id, place, chip.action, chip.tip, cites=partial(_citations, chip))
        lit = hot and bool(chip.tip or chip.action or _citations(chip))
        canvas.box(place, mix(PANEL, chip.ink, 0.24 if lit else 0.13), radius=5)
        left = place.left + 6
        if chip.icon:
            canvas.icon(chip.icon, (left + 6, place.centery), 13, chip.ink)
            left += 16
        canvas.text(chip.words, (left, place.centery), 12, chip.ink, fit=place.right - left - 4)


def _citations(chip: Chip) -> Citations:
    return [Citation(*rule, chip.words) for id, rule in _RULES.items() if chip.id.startswith(id)]


def arrival(table: Table, reserve: Miniature) -> str:
    """When it comes. A trigger's cause is not given away."""
    party = {each.id for each in table.members(table.unit_of(reserve.aboard or reserve.id))}
    due = [e.arrives for e in table.scenario.miniatures if e.id in party and e.arrives]
    if due and min(due) <= table.scenario.rounds:
        return tr("Arrives in round {round}", round=min(due))
    if any(each.id in party for each in triggers.expected(table)):
        return tr("In reserve, biding its time")
    return tr("Will not arrive")


def state_name(unit: Miniature) -> str:
    if unit.transport and unit.casualty:
        return tr("Out of action") if unit.status == "unconscious" else tr("Wrecked")
    return terms.status_name(unit.status)


def states(table: Table, unit: Miniature) -> Iterator[Chip]:
    if unit.leader:
        yield Chip("state:leader", tr("Leader"), GOLD, icon="leader")
    if unit.status == "reserve":
        yield Chip("state:arrival", arrival(table, unit), GOLD, state_name(unit), "reserve")
    elif not unit.active and not (unit.casualty and detailed(table, unit)):
        yield Chip("state:status", state_name(unit), HARM if unit.casualty else GOLD)
    if unit.level != 1 or unit.profile.levels != (1,):
        reached = ", ".join(str(each).replace("-", "−") for each in unit.profile.levels)
        tip = tr("Level {n}: {where}", n=unit.level, where=terms.level_name(unit.level))
        tip += "\n" + tr("Its levels: {levels}", levels=reached)
        icon = "level_down" if unit.level < 1 else "level_up"
        yield Chip("state:level", terms.level_name(unit.level), GLOW, tip, icon)
    if unit.on_table and unit.level == 1 and (height := feet(table, unit)) >= 0.25:
        yield Chip("state:height", tr("{k} K up", k=height), GOLD)
    if engaged_with(table, unit):
        yield Chip("state:melee", tr("In melee"), GOLD)
    if unit.unbalanced:
        yield Chip("state:unbalanced", tr("Off balance"), GOLD)
    for index, mood in enumerate(unit.moods):
        yield Chip(f"state:mood:{index}", tr("Checks {value}", value=signed(mood.value)), GOLD)
    if unit.mortal_wounds:
        yield Chip("state:mortal", tr("Mortal wounds: {n}", n=unit.mortal_wounds), HARM)
    for objective in objectives.carried_by(table, unit.id):
        name = local(objective.name, table.scenario)
        tip = tr("It carries this objective. Points: {n}", n=objective.points)
        if objective.goal:
            goal = local(table.scenario.zone(objective.goal).name, table.scenario)
            tip += "\n" + tr("To be brought to: {goal}", goal=goal)
        yield Chip(f"objective:{objective.id}", name, GOLD, tip, "objective")


def belongings(table: Table, unit: Miniature) -> Iterator[Chip]:
    """Weapons, and items that hold a spell, have rows of their own."""
    scenario = table.scenario
    for each in unit.enchantments:
        ink = HARM if scenario.spells[each.spell].target == "enemy" else ARCANE
        tip = magic_lines.enchantment_text(each, scenario)
        yield Chip(
            f"enchanted:{each.spell}", terms.spell_name(each.spell, scenario), ink, tip, "cast"
        )
    for slot, gear in enumerate(unit.gear):
        name, kit = terms.gear_name(gear, scenario), gear.kit
        if isinstance(kit, Protection):
            words = f"{name} {signed(0 if gear.broken else kit.defense)}{wear(gear, kit.quality)}"
            tip = tr("Quality {left} of {most}", left=gear.quality, most=kit.quality)
            yield Chip(f"gear:{slot}", words, DIM, tip, "shield")
        elif isinstance(kit, Item) and not kit.spell and gear not in unit.gear[:slot]:
            name += f" ×{count}" if (count := unit.gear.count(gear)) > 1 else ""
            lent = [_explained(table, each) for each in kit.traits]
            yield Chip(f"gear:{slot}", name, DIM, "\n".join(lent))
    for trait in traits.trait_ids(table, unit):
        ink = HARM if trait in unit.maluses else TEXT
        yield Chip(
            f"trait:{trait}", terms.trait_name(trait, scenario), ink, _explained(table, trait)
        )


def _explained(table: Table, trait: str) -> str:
    parts = (terms.trait_name, magic_lines.trait_summary)
    return ": ".join(filter(None, (each(trait, table.scenario) for each in parts)))
