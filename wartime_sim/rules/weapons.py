"""Which weapon a miniature can use."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import BARE_HANDS, BARE_HANDS_NAME, Attribute, Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.sight import enclosed
from wartime_sim.rules.spell_weapons import spell_weapons
from wartime_sim.rules.traits import attribute, worst

# A weapon and its slot in the gear (the transport's, if it is mounted). Bare hands have none.
Held = tuple[Weapon, int | None]


def bare_hands(table: Table, miniature: Miniature) -> Weapon:
    """COM-4."""
    damage = max(1, attribute(table, miniature, "con") - 3)
    return Weapon(
        id=BARE_HANDS, name=BARE_HANDS_NAME, damage=damage, energy=3, traits=("blunt",), look="fist"
    )


def require_attributes(
    table: Table, miniature: Miniature, requires: Mapping[Attribute, int], name: str
) -> None:
    """ACT-5."""
    for needed, least in requires.items():
        if worst(table, miniature, needed) < least:
            raise Refused(
                "ACT-5", "{name} needs {attribute} {least}.",
                name=name, attribute=needed.upper(), least=least,
            )  # fmt: skip


def mounted(table: Table, miniature: Miniature) -> list[Weapon]:
    """MOV-10: what it can fire from its transport."""
    return [e for e in table[miniature.aboard].weapons if e.ranged] if miniature.aboard else []


def mount_of(table: Table, miniature: Miniature, weapon_id: str) -> Miniature | None:
    """The transport, if that is one of its weapons."""
    on_it = any(each.id == weapon_id for each in mounted(table, miniature))
    return table[miniature.aboard] if miniature.aboard and on_it else None


def within_reach(table: Table, miniature: Miniature) -> list[Weapon]:
    """Mounted, carried and cast, whether or not it can use them now."""
    spells = [spell for spell, _ in spell_weapons(table, miniature)]
    return [*mounted(table, miniature), *miniature.weapons, *spells]


def named(table: Table, members: Sequence[Miniature], weapon_id: str | None) -> Weapon | None:
    """The weapon or spell of that id, if any of them has it."""
    found = (w for e in members for w in (*within_reach(table, e), bare_hands(table, e)))
    return next((each for each in found if each.id == weapon_id), None) if weapon_id else None


def held(table: Table, miniature: Miniature, weapon_id: str) -> Held:
    if weapon_id == BARE_HANDS:
        return bare_hands(table, miniature), None
    transport = mount_of(table, miniature, weapon_id)
    if not transport and enclosed(table, miniature):
        raise Refused("MOV-10", "From a closed transport only its mounted weapons fire.")
    carried = [
        (gear.broken, slot, gear.kit)
        for slot, gear in enumerate((transport or miniature).gear)
        if isinstance(gear.kit, Weapon) and gear.kit.id == weapon_id
    ]
    if not carried:
        for spell in spell_weapons(table, miniature):
            if spell[0].id == weapon_id:
                return spell
        raise Refused("COM-1", "{name} has no weapon “{id}”.", name=miniature.name, id=weapon_id)
    broken, slot, weapon = min(carried)
    if broken:
        raise Refused("COM-11", "Broken until repaired: {name}.", name=weapon.name)
    require_attributes(table, miniature, weapon.requires, weapon.name)
    return weapon, slot


def usable(table: Table, miniature: Miniature) -> list[Held]:
    """Mounted ones, then in the order carried, with bare hands last."""
    found = []
    weapons = [e for e in within_reach(table, miniature) if e.ranged or not miniature.aboard]
    for weapon_id in dict.fromkeys((*(weapon.id for weapon in weapons), BARE_HANDS)):
        try:
            found.append(held(table, miniature, weapon_id))
        except Refused:
            continue
    return found


def melee_weapon(table: Table, miniature: Miniature, weapon_id: str | None = None) -> Held:
    if weapon_id is None:
        return next(each for each in usable(table, miniature) if not each[0].ranged)
    weapon, slot = held(table, miniature, weapon_id)
    if weapon.ranged:
        raise Refused("COM-4", "Not a melee weapon: {name}.", name=weapon.name)
    return weapon, slot


def ranged_weapon(table: Table, miniature: Miniature) -> Held:
    for each in usable(table, miniature):
        if each[0].ranged:
            return each
    for weapon in within_reach(table, miniature):
        if weapon.ranged:
            held(table, miniature, weapon.id)  # says why it is of no use
    raise Refused(
        "COM-4",
        "{name} has nothing to shoot with, and must be in contact to fight.",
        name=miniature.name,
    )


class Arms(NamedTuple):
    """FRM-4: what a formation attacks with."""

    weapon: Weapon  # the worst of every value
    bearers: tuple[tuple[str, int | None], ...]  # who rolls a die, and its weapon's slot


def arms_of(table: Table, unit: str, ranged: bool, weapon_id: str | None = None) -> Arms | None:
    """Each member takes the weapon named, or else its first of that kind."""
    chosen: list[tuple[str, Weapon, int | None]] = []
    members = table.standing(unit)
    spells = {
        each.id: [spell for spell, _ in spell_weapons(table, each) if spell.id == weapon_id]
        for each in members
    }
    casting = ranged and any(spells.values())  # a spell has only the dice of those who know it
    for member in members:
        own = spells[member.id] if casting else member.weapons
        carried = [w.id for w in own if w.ranged == ranged and not w.area]
        if not ranged and (weapon_id == BARE_HANDS or not carried):
            carried = [BARE_HANDS]
        for each in [weapon_id] if weapon_id in carried else carried:
            try:
                chosen.append((member.id, *held(table, member, each)))
                break
            except Refused:
                continue
    if not chosen:
        return None
    weapons = [weapon for _, weapon, _ in chosen]
    roller = table[chosen[0][0]]
    weapon = replace(
        next((each for each in weapons if each.id == weapon_id), weapons[0]),
        damage=min(each.damage for each in weapons),
        energy=max(each.energy for each in weapons),
        range_k=min(each.range_k for each in weapons),
        arc=min(each.arc for each in weapons),
        attribute=min((w.attribute for w in weapons), key=lambda name: worst(table, roller, name)),
        traits=tuple(t for t in weapons[0].traits if all(t in each.traits for each in weapons)),
    )
    return Arms(weapon, tuple((member, slot) for member, _, slot in chosen))
