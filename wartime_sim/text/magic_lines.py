"""What the battle log panel says of spells, and what a card says of spells and traits."""

import math
from collections.abc import Iterable

from wartime_sim.model import effects as fx
from wartime_sim.model import events as ev
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.spells import SIZES, damage_of, energy_of
from wartime_sim.model.table import Table
from wartime_sim.text import terms
from wartime_sim.text.language import local, signed, tr, trn
from wartime_sim.text.lines import Line


def lines(event: ev.Magic, table: Table) -> list[Line]:
    """`table` is the one before the event."""
    scenario = table.scenario
    match event:
        case ev.ChargeUsed(unit, slot):
            gear = table[unit].gear[slot]
            text = trn(
                "{item}: {n} charge left", "{item}: {n} charges left", gear.quality - 1,
                item=local(gear.kit.name, scenario),
            )  # fmt: skip
            return [Line(text, "dim", rule="MAG-5", origin="ours")]
        case ev.Enchanted(unit, enchantment):
            if not (name := _bearer(unit, table)):
                return []
            hostile = scenario.spells[enchantment.spell].target == "enemy"
            text = f"{name}: {_lasting(enchantment, scenario)}"
            return [Line(text, "harm" if hostile else "good", rule="MAG-1")]
        case ev.SpellEnded(unit, spell):
            if not (table[unit].has_base and (name := _bearer(unit, table))):
                return []
            what = terms.spell_name(spell, scenario)
            return [
                Line(tr("{name}: {spell} wears off", name=name, spell=what), "dim", rule="MAG-1")
            ]
        case ev.Pushed(unit, to):
            name, far = terms.unit_name(unit, table), math.dist(table[unit].at, to) / table.klik
            return [Line(tr("{name} is pushed {far} K", name=name, far=far), rule="MAG-1")]
        case ev.TerrainRaised(piece, last):
            what = local(piece.name, scenario)
            return [Line(tr("Rises: {what}, {until}", what=what, until=_until(last)), rule="MAG-1")]
        case ev.TerrainFell(gone):
            what = local(table.piece(gone).name, scenario)
            return [Line(tr("Vanishes: {what}", what=what), "dim", rule="MAG-1")]
        case ev.Summoned(placement):
            name = local(placement.name, scenario)
            text = tr("{name} appears, and acts from the next round", name=name)
            return [Line(text, "good", rule="MAG-4", origin="ours")]


def _bearer(unit: str, table: Table) -> str:
    """A formation is told of once, with its first member."""
    formation = table.formation(unit) if table[unit].active else None
    if formation and table.standing(formation.id)[0].id != unit:
        return ""
    return terms.unit_name(formation.id if formation else unit, table)


def _until(last_round: int | None) -> str:
    if last_round is None:
        return tr("for the rest of the battle")
    return tr("until the end of round {round}", round=last_round)


def _lasting(enchantment: fx.Enchantment, scenario: Scenario) -> str:
    return f"{_listed(enchantment.effects, scenario)}, {_until(enchantment.last_round)}"


def enchantment_text(enchantment: fx.Enchantment, scenario: Scenario) -> str:
    return f"{terms.spell_name(enchantment.spell, scenario)}: {_lasting(enchantment, scenario)}"


def _listed(effects: Iterable[fx.SpellEffect | fx.TraitEffect], scenario: Scenario) -> str:
    return ", ".join(effect_text(each, scenario) for each in effects)


def effect_text(effect: fx.SpellEffect | fx.TraitEffect, scenario: Scenario) -> str:
    """In lower case, to go inside a line."""
    match effect:
        case fx.Damage(damage, _, area, traits):
            parts = [tr("magical damage {damage}", damage=damage)]
            parts += [tr("radius {radius} K", radius=float(area))] * bool(area)
            parts += [terms.trait_name(e, None).lower() for e in traits if e != "magical"]
            return ", ".join(parts)
        case fx.Change(stat, by):
            return f"{stat.upper()} {signed(by)}"
        case fx.Bonus(check, by):
            return f"{signed(by)} {_check_kind(check)}"
        case fx.Grant(trait):
            return terms.trait_name(trait, scenario).lower()
        case fx.Hide():
            return terms.trait_name("invisible", scenario).lower()
        case fx.HardToKill(level):
            return tr("{bonus} to shock checks", bonus=signed(2 * level))
        case fx.Drain(energy):
            return tr("drains {energy} ENE", energy=energy)
        case fx.Push(distance_k):
            return tr("pushes {far} K away", far=float(distance_k))
        case fx.Heal(wounds):
            return trn("heals {n} wound", "heals {n} wounds", wounds)
        case fx.Door():
            return tr("opens it, even if locked, or closes it")
        case fx.Raise():
            return tr(
                "raises terrain {length} K long and {height} K tall",
                length=float(effect.length_k), height=float(effect.height_k),
            )  # fmt: skip
        case fx.Summon(profile):
            name = local(scenario.profiles[profile].name, scenario)
            return tr("summons {name}, with half the caster’s attributes", name=name)


def _check_kind(kind: fx.CheckKind) -> str:
    names: dict[fx.CheckKind, str] = {
        "shoot": tr("to shooting"),
        "melee": tr("to fighting in melee"),
        "move": tr("to obstacles, climbing and breaking away"),
        "silent": tr("to moving silently"),
        "heal": tr("to healing and repairs"),
        "cast": tr("to casting"),
        "will": tr("to will, madness and resisting spells"),
        "task": tr("to forcing and scenario actions"),
    }
    return names[kind]


def spell_cost(spell: fx.Spell) -> str:
    """Its ENE and its check."""
    if spell.target == "enemy" and not damage_of(spell):
        check = tr("opposed VOL")
    else:
        harder = 0 if damage_of(spell) else SIZES[spell.size][1]
        check = f"INT {signed(harder)}" if harder else "INT"
    return f"{energy_of(spell)} ENE, {check}"


def spell_summary(spell: fx.Spell, scenario: Scenario) -> str:
    """On what, with which effects, and for how long."""
    targets = {
        "enemy": tr("On an enemy"),
        "friend": tr("On a friend"),
        "self": tr("On the caster"),
        "point": tr("At a point"),
        "door": tr("On a door"),
    }
    text = _listed(spell.effects, scenario) or tr("no effect on play")
    if any(isinstance(each, fx.Lasting | fx.Raise) for each in spell.effects):
        rounds = trn("this round and the next", "this round and {n} more", spell.rounds)
        text += f", {rounds if spell.rounds else _until(None)}"
    return f"{targets[spell.target]}: {text}"


def trait_summary(trait_id: str, scenario: Scenario) -> str:
    """What it does, without its name. It is empty for one that does nothing."""
    ruled = {
        "communicator": tr("spots for any friend who has one too"),
        "horror": tr("enemies that it engages make a will check"),
        "incorporeal": tr("passes through terrain, and only magic hurts it"),
        "invisible": tr("cannot be targeted until it gives itself away"),
    }
    parts = [ruled[trait_id]] if trait_id in ruled else []
    if trait := scenario.traits.get(trait_id):
        changes = [fx.Change(name, by) for name, by in trait.attributes.items()]
        effects: list[fx.TraitEffect] = [*changes, *trait.effects]
        parts += [effect_text(each, scenario) for each in effects]
        parts += [tr("a will check whenever it activates")] * trait.will_check
    return ", ".join(parts)
