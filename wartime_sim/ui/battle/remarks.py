"""The few words that float over the table as an event is played out."""

from typing import NamedTuple

from wartime_sim.draw.palette import ARCANE, BRUISE, DIM, FLAME, GLOW, GOLD, GOOD, HARM, Rgb
from wartime_sim.model import events as ev
from wartime_sim.model.fold import apply
from wartime_sim.model.table import Table
from wartime_sim.rules.basics import fighter_of
from wartime_sim.text import terms, wound_lines
from wartime_sim.text.language import local, signed, tr, trn
from wartime_sim.ui.battle.card_chips import state_name
from wartime_sim.ui.battle.card_wounds import condition_ink, injury_ink


class Remark(NamedTuple):
    unit: str
    words: str
    colour: Rgb
    flinch: bool = True


def remark_on(event: ev.Event, table: Table) -> Remark | None:
    """`table` is the one before the event."""
    match event:
        case ev.Wounded(unit, wounds, status):
            parts = [signed(-wounds)] * bool(wounds)
            if status != "active":
                parts.append(state_name(table.changing(unit, status=status)[unit]))
            return Remark(unit, " ".join(parts), HARM)
        case ev.Healed(unit, wounds):
            return Remark(unit, signed(wounds), GOOD)
        case ev.Softened(unit, points):
            return Remark(unit, f"{terms.attribute_name('def')} −{points}", GOLD)
        case ev.EnergyLost(unit, energy):
            return Remark(unit, f"ENE −{energy}", ARCANE)
        case ev.Injured():
            return _injury(event)
        case ev.Shocked(unit) | ev.Tended(unit) | ev.Worsened(unit):
            now = apply(table, event)[unit]
            if (
                isinstance(event, ev.Tended)
                and (eased := table[unit].track.marked - now.track.marked) > 0
            ):
                return Remark(unit, signed(eased), GOOD)
            return Remark(unit, wound_lines.condition(now), condition_ink(now))
        case ev.HarmSettled(unit, lasting=True):
            return Remark(unit, tr("Lasting harm"), HARM)
        case ev.BlewUp(unit):
            return Remark(unit, tr("It blows up!"), FLAME)
        case ev.LevelChanged(unit, level, None):
            return Remark(unit, terms.level_name(level), GLOW, flinch=False)
        case ev.LevelChanged(unit):
            return Remark(unit, tr("It falls!"), HARM, flinch=False)
        case ev.Enchanted(unit, enchantment):
            name = terms.spell_name(enchantment.spell, table.scenario)
            return Remark(fighter_of(table, table[unit]), name, ARCANE, flinch=False)
        case ev.SpellEnded(unit, spell) if table[unit].has_base:
            words = tr("Wears off: {spell}", spell=terms.spell_name(spell, table.scenario))
            return Remark(fighter_of(table, table[unit]), words, DIM, flinch=False)
        case ev.ObjectiveMoved(objective, unit, how):
            name = local(table.scenario.objective(objective).name, table.scenario)
            return Remark(unit, name, {"dropped": HARM, "home": GOOD}.get(how, GOLD))
    return None


def _injury(event: ev.Injured) -> Remark:
    if event.hurt.wounds:
        injury = event.track.injuries[-1]
        where = wound_lines.location_name(injury.location)
        words = f"{wound_lines.severity_name(injury.severity)}: {where}"
        return Remark(event.unit, words, injury_ink(injury))
    if event.hurt.bruises:
        return Remark(event.unit, trn("{n} bruise", "{n} bruises", event.hurt.bruises), BRUISE)
    return Remark(event.unit, wound_lines.severity_name("none"), DIM, flinch=False)
