"""MAG-1: a spell that does damage is a magical weapon."""

from collections.abc import Iterator

from wartime_sim.model import events as ev
from wartime_sim.model.effects import Spell
from wartime_sim.model.profiles import Attribute, Item, Weapon
from wartime_sim.model.spells import damage_of
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.traits import worst


class SpellWeapon(Weapon, frozen=True, kw_only=True):
    """It has its spell's id, or its item's if the caster has that spell some other way too."""

    spell: str


def repertoire(table: Table, miniature: Miniature) -> Iterator[tuple[Spell, int | None]]:
    """Those that it knows, and then those in its items, each with the item's slot."""
    spells = table.scenario.spells
    if spells:
        yield from ((spells[each], None) for each in dict.fromkeys(miniature.profile.spells))
        for slot, gear in enumerate(miniature.gear):
            if isinstance(gear.kit, Item) and gear.kit.spell:
                yield spells[gear.kit.spell], slot


def requirements(miniature: Miniature, spell: Spell, slot: int | None) -> dict[Attribute, int]:
    """MAG-5: anyone may try an item's spell, so only what the item asks counts."""
    kit = None if slot is None else miniature.gear[slot].kit
    return kit.requires if isinstance(kit, Item) else spell.requires


def spell_weapons(table: Table, miniature: Miniature) -> list[tuple[Weapon, int | None]]:
    """Those that it can cast now, each with the slot of the item that holds it, if one does."""
    found: list[tuple[Weapon, int | None]] = []
    for spell, slot in repertoire(table, miniature):
        damage, requires = damage_of(spell), requirements(miniature, spell, slot)
        gear = None if slot is None else miniature.gear[slot]
        able = all(worst(table, miniature, name) >= least for name, least in requires.items())
        if damage and able and not (gear and gear.broken):
            taken = any(weapon.id == spell.id for weapon, _ in found)
            weapon = SpellWeapon(
                id=gear.kit.id if gear and taken else spell.id,
                name=spell.name,
                spell=spell.id,
                damage=damage.damage,
                attribute="int",
                range_k=worst(table, miniature, "int"),
                energy=damage.energy,
                area=damage.area,
                traits=tuple(dict.fromkeys(("magical", *damage.traits))),
                look="spell",
            )
            found.append((weapon, slot))
    return found


def charge_used(table: Table, unit: str, weapon: Weapon, slot: int | None) -> list[ev.Event]:
    """MAG-5."""
    if slot is None or not isinstance(weapon, SpellWeapon) or table[unit].gear[slot].broken:
        return []
    return [ev.ChargeUsed(unit, slot)]
