"""How spells change the table."""

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model.effects import Grant, Hide
from wartime_sim.model.fold.travel import carry
from wartime_sim.model.table import Table, new_miniature


def apply(table: Table, event: ev.Magic) -> Table:
    match event:
        case ev.ChargeUsed(unit, slot):
            gear = list(table[unit].gear)
            gear[slot] = replace(gear[slot], quality=gear[slot].quality - 1)
            return table.changing(unit, gear=tuple(gear))
        case ev.Enchanted(unit, enchantment):
            table = apply(table, ev.SpellEnded(unit, enchantment.spell))
            hides = any(each in (Hide(), Grant("invisible")) for each in enchantment.effects)
            return table.changing(
                unit,
                enchantments=(*table[unit].enchantments, enchantment),
                revealed=table[unit].revealed and not hides,
            )
        case ev.SpellEnded(unit, spell):
            kept = tuple(each for each in table[unit].enchantments if each.spell != spell)
            return table.changing(unit, enchantments=kept)
        case ev.Pushed(unit, to):
            return carry(table, unit, at=to)
        case ev.TerrainRaised(piece, last):
            conjured = table.conjured + (() if last is None else ((piece.id, last),))
            return replace(table, terrain=(*table.terrain, piece), conjured=conjured)
        case ev.TerrainFell(gone):
            terrain = tuple(each for each in table.terrain if each.id != gone)
            conjured = tuple(each for each in table.conjured if each[0] != gone)
            return replace(table, terrain=terrain, conjured=conjured)
        case ev.Summoned(placement, profile):
            made = new_miniature(table.scenario, placement, profile)
            return table.with_miniature(replace(made, energy=0))
