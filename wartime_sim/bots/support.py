"""Options that help a friend or hinder an enemy without an attack: care and spells."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from wartime_sim.bots import weights
from wartime_sim.bots.legal import plan_of
from wartime_sim.bots.options import Choice, Option
from wartime_sim.bots.outlook import Outlook
from wartime_sim.bots.troops import Forces, rounds_left
from wartime_sim.geometry.discs import reaches_into
from wartime_sim.model import effects, orders
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import care, magic
from wartime_sim.rules.basics import gap
from wartime_sim.rules.checks import attribute_check
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.traits import attribute

_POTION_WOUNDS = 2
_FIGHTING_K = 10  # from an enemy, within which a lasting spell will count
_MOST_CASTS = 8
_HOPELESS = 0.25  # below this chance, first aid and repairs would take it out of the battle


def _relief(forces: Forces, patient: Miniature, healed: int, mortal_too: bool = False) -> float:
    """The worth of taking off so many wounds."""
    table, worth = forces.table, forces.troop(patient).worth
    if patient.track.shock != "none":
        return weights.REVIVAL * worth * (healed > (patient.track.shock == "arrest"))
    con = attribute(table, patient, "con")
    healed = min(healed, patient.wounds - (0 if mortal_too else patient.mortal_wounds))
    if not patient.active:
        worth /= min(1, forces.prudence)  # to a team that is behind, it scores as a kill does
        needed = max(1, patient.wounds - con + 1)
        begun = weights.HALF_REVIVED * (needed <= 3) * min(2, rounds_left(table)) / 2
        return weights.REVIVAL * worth * (1 if healed >= needed else begun * healed / needed)
    return weights.WOUND / 2 * worth * healed / con * (rounds_left(table) > 1)


def _skill(table: Table, unit: Miniature) -> float:
    return attribute_check(table, unit, "heal", "int").chance


def _treatment(outlook: Outlook, patient: Miniature, energy: int) -> tuple[float, orders.Order]:
    """The better of a potion and first aid, with that much ENE."""
    table, unit, forces = outlook.table, outlook.unit, outlook.forces
    rules, chance = table.scenario.rules, _skill(table, unit)
    tries = min(5, energy // max(1, rules.heal_energy)) * (chance >= _HOPELESS)
    odds = np.ones(1)  # by the wounds healed, of which a critical heals two
    for _ in range(tries):
        odds = np.convolve(odds, (1 - chance, chance - 0.1, 0.1))
    aid = sum(each * _relief(forces, patient, n) for n, each in enumerate(odds.tolist()) if n)
    doses = sum(care.is_potion(each) and not each.broken for each in unit.gear)
    doses = min(doses, energy // max(1, rules.potion_energy))
    potion = _relief(forces, patient, doses * _POTION_WOUNDS, True) if doses else 0.0
    wasted = patient.active and patient.wounds < _POTION_WOUNDS
    if potion > aid and not (wasted or patient.transport or patient.track.shock == "arrest"):
        return potion, orders.UsePotion(unit.id, patient.id)
    return aid, orders.Heal(unit.id, patient.id)


def care_options(outlook: Outlook) -> Iterator[Option]:
    table, unit = outlook.table, outlook.unit
    for patient in table:
        hurt = patient.has_base and (patient.wounds or not patient.active)
        if hurt and patient.team == unit.team and gap(unit, patient) < table.klik:
            for energy in {unit.energy, min(unit.energy, table.scenario.rules.heal_energy)}:
                gain, order = _treatment(outlook, patient, energy)
                if gain > weights.LEAST_GAIN and plan_of(outlook.decision, order):
                    yield from outlook.deed(order, energy, gain)
    for patient, cost, worth in outlook.touches:
        if patient.team == unit.team and gap(unit, patient) > 0.05:
            gain, _ = _treatment(outlook, patient, unit.energy - cost)
            if gain > weights.SECOND_THOUGHTS:
                yield Option(worth + gain, partial(_go_to, outlook, patient, worth))
    for gear in unit.gear:
        if gear.broken and care.worn(gear) and _skill(table, unit) >= _HOPELESS:
            repair = orders.Repair(unit.id, unit.id, gear.kit.id)
            yield from outlook.deed(repair, table.scenario.rules.heal_energy, weights.BODY / 4)


def _go_to(outlook: Outlook, patient: Miniature, worth: float) -> Choice | None:
    for path in outlook.reach.paths_to_touch(patient):
        order = orders.Move(outlook.unit.id, path[1:])
        if plan := plan_of(outlook.decision, order):
            gain, _ = _treatment(outlook, patient, outlook.unit.energy - plan.energy)
            return Choice(worth + gain, order)
    return None


def _in_zone(table: Table, miniature: Miniature) -> bool:
    zones = (each for each in table.scenario.zones if each.points)
    return any(reaches_into(each.polygon, miniature.at, miniature.radius) for each in zones)


def _effect(forces: Forces, effect: effects.SpellEffect, target: Miniature) -> float:
    table, troop = forces.table, forces.troop(target)
    hostile = target.team != forces.team
    others = forces.friends if hostile else forces.enemies
    fighting = target.active and any(gap(target, e) < _FIGHTING_K * table.klik for e in others)
    stake = troop.worth * len(troop.members)
    match effect:
        case effects.Heal(wounds=wounds):
            return _relief(forces, target, wounds)
        case effects.Summon():
            return weights.SUMMONING * min(3, rounds_left(table) - 1)
        case effects.Change(by=by) | effects.Bonus(by=by):
            return weights.HEX * (-by if hostile else by) * stake * fighting
        case effects.Grant():
            return weights.HEX * stake * (fighting and not hostile)
        case effects.Hide():
            return weights.VEIL * stake * (fighting and not hostile and not troop.engaged)
        case effects.Drain(energy=energy):
            return weights.DRAIN * min(energy, target.energy) * stake * (not target.activated)
        case effects.Push() if hostile:
            pinned = any(forces.troop(table[each]).guns for each in troop.engaged)
            return (
                weights.SHOVE * stake * (pinned or (target.activated and _in_zone(table, target)))
            )
    return 0.0


def spell_gain(forces: Forces, order: orders.Cast) -> float:
    """If it works. Damage is weighed with the weapons, and doors with the way."""
    target = forces.table[order.target or order.unit]
    if any(each.spell == order.spell for each in target.enchantments):
        return 0.0
    spell = forces.table.scenario.spells[order.spell]
    return sum(_effect(forces, each, target) for each in spell.effects)


def spells(outlook: Outlook) -> Iterator[Option]:
    casts = [e for e in magic.casts(outlook.table, outlook.unit) if isinstance(e, orders.Cast)]
    gains = sorted(((spell_gain(outlook.forces, e), e) for e in casts), key=lambda e: -e[0])
    for gain, order in gains[:_MOST_CASTS]:
        if gain > 0 and isinstance(plan := plan_of(outlook.decision, order), Deed):
            yield from outlook.deed(order, plan.energy, gain * plan.chance)
