"""MAG-2, MAG-3 and MAG-5: what a miniature can cast, at what cost and against which number."""

from typing import NamedTuple

from wartime_sim.model.checks import Check, Modifier
from wartime_sim.model.effects import Spell
from wartime_sim.model.orders import Cast
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Item
from wartime_sim.model.spells import SIZES, damage_of, energy_of
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.checks import OUT_OF_TURN, attribute_check
from wartime_sim.rules.spell_reach import reach_cm
from wartime_sim.rules.spell_weapons import repertoire, requirements
from wartime_sim.rules.weapons import require_attributes


class Casting(NamedTuple):
    """One way to cast a spell: from memory, or from an item."""

    spell: Spell
    item: Item | None
    slot: int | None
    charges: int | None
    energy: int
    check: Check  # before anything that depends on the target
    first: Check | None  # MAG-5, where `check` is not on INT
    opposed: bool
    reach_cm: float
    barred: Refused | None  # whatever the target, and ENE apart

    @property
    def item_id(self) -> str | None:
        return self.item.id if self.item else None


def castings(table: Table, caster: Miniature, reaction: bool = False) -> list[Casting]:
    return [_casting(table, caster, *each, reaction) for each in repertoire(table, caster)]


def casting_for(table: Table, order: Cast, reaction: bool) -> Casting:
    """With no item named, from memory if it can be, and else from the first item that serves."""
    caster = table[order.unit]
    ways = [
        _casting(table, caster, spell, slot, reaction)
        for spell, slot in repertoire(table, caster)
        if spell.id == order.spell
    ]
    ways = [each for each in ways if order.item in (None, each.item_id)]
    if not ways and order.item:
        raise Refused("MAG-5", "{name} carries no such item with that spell.", name=caster.name)
    if not ways:
        raise Refused("MAG-1", "{name} knows no spell “{id}”.", name=caster.name, id=order.spell)
    way = min(ways, key=lambda each: each.barred is not None)
    if way.barred:
        raise way.barred
    return way


def _casting(
    table: Table, caster: Miniature, spell: Spell, slot: int | None, reaction: bool
) -> Casting:
    gear = None if slot is None else caster.gear[slot]
    late = [OUT_OF_TURN] * reaction
    first, opposed = None, False
    if damage_of(spell):
        check = attribute_check(table, caster, "hit", "int", *late, kind="cast")
    elif spell.target == "enemy":
        check, opposed = attribute_check(table, caster, "cast", "vol", *late), True
        first = attribute_check(table, caster, "read", "int", *late) if gear else None
    else:
        harder = SIZES[spell.size][1]
        size = [Modifier("MAG-3", harder, "spell_size")] * bool(harder)
        check = attribute_check(table, caster, "cast", "int", *size, *late)
    return Casting(
        spell=spell,
        item=gear.kit if gear and isinstance(gear.kit, Item) else None,
        slot=slot,
        charges=gear.quality if gear else None,
        energy=energy_of(spell) * (2 if reaction else 1),
        check=check,
        first=first,
        opposed=opposed,
        reach_cm=reach_cm(table, caster),
        barred=_bar(table, caster, spell, slot, reaction),
    )


def _bar(
    table: Table, caster: Miniature, spell: Spell, slot: int | None, reaction: bool
) -> Refused | None:
    name = spell.name if slot is None else caster.gear[slot].kit.name
    if slot is not None and caster.gear[slot].broken:
        return Refused("MAG-5", "No charges are left: {name}.", name=name)
    if reaction and spell.target != "enemy" and not damage_of(spell):
        return Refused("ACT-2", "A spell cast as a reaction must be on the enemy who acts.")
    try:
        require_attributes(table, caster, requirements(caster, spell, slot), name)
    except Refused as refused:
        return refused
    return None
