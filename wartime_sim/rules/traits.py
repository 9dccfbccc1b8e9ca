"""What a miniature is worth right now, with its gear, traits, maluses and enchantments."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from wartime_sim.model.effects import (
    Bonus,
    Change,
    CheckKind,
    Enchantment,
    Grant,
    HardToKill,
    Hide,
    Stat,
)
from wartime_sim.model.memory import by_identity
from wartime_sim.model.profiles import Attribute, Item, Protection, Trait
from wartime_sim.model.table import Gear, Miniature, Table

MOST_ATTRIBUTE = 10


def block(table: Table, miniature: Miniature) -> list[Miniature]:
    """FRM-4: those whose worst value it acts with. Outside a formation, itself alone."""
    formation = table.formation(miniature.group) if miniature.group and miniature.active else None
    return (formation and table.standing(formation.id)) or [miniature]


class _Marks(NamedTuple):
    traits: tuple[str, ...] = ()
    enchantments: tuple[Enchantment, ...] = ()


_PLAIN = _Marks()


@by_identity(4096)
def _carried_traits(gear: tuple[Gear, ...]) -> tuple[str, ...]:
    return tuple(trait for each in gear if isinstance(each.kit, Item) for trait in each.kit.traits)


def _own_marks(table: Table, miniature: Miniature) -> _Marks:
    traits = miniature.profile.traits + _carried_traits(miniature.gear)
    spells = miniature.enchantments
    if not (traits or spells or miniature.maluses):
        return _PLAIN
    known = table.scenario.traits
    held = [known[each] for each in (*traits, *miniature.maluses) if each in known]
    sources: tuple[Trait | Enchantment, ...] = (*held, *spells)
    for source in sources:
        for effect in source.effects:
            if isinstance(effect, Grant | Hide):
                traits += (effect.trait if isinstance(effect, Grant) else "invisible",)
    # A malus drawn twice counts twice.
    return _Marks((*dict.fromkeys(traits), *miniature.maluses), spells)


@by_identity(8)
def _known_shared(table: Table) -> dict[str, tuple[set[str], set[str]]]:
    return {}


def _shared(table: Table, formation: str) -> tuple[set[str], set[str]]:
    """The traits and the spells that all its members have. Every member asks, so it is kept."""
    known = _known_shared(table)
    if formation not in known:
        marks = [_own_marks(table, each) for each in table.standing(formation)]
        known[formation] = (
            set.intersection(*(set(each.traits) for each in marks)),
            set.intersection(*({one.spell for one in each.enchantments} for each in marks)),
        )
    return known[formation]


def _marks(table: Table, miniature: Miniature) -> _Marks:
    """FRM-5: in a formation, only those that every member has."""
    own, group = _own_marks(table, miniature), miniature.group
    if own is _PLAIN or not (group and miniature.active and table.formation(group)):
        return own
    if not any(table[each].active for each in table.groups[group].members):
        return own  # it is being tried out in a place, before it is deployed
    traits, spells = _shared(table, group)
    return _Marks(
        tuple(each for each in own.traits if each in traits),
        tuple(each for each in own.enchantments if each.spell in spells),
    )


def trait_ids(table: Table, miniature: Miniature) -> tuple[str, ...]:
    """With those that its other traits and its enchantments grant."""
    return _marks(table, miniature).traits


def has_trait(table: Table, miniature: Miniature, trait: str) -> bool:
    return trait in _marks(table, miniature).traits


def has_own_trait(table: Table, miniature: Miniature, trait: str) -> bool:
    """Whether or not the rest of its formation has it."""
    return trait in _own_marks(table, miniature).traits


def defined_traits(table: Table, miniature: Miniature) -> list[Trait]:
    known = table.scenario.traits
    return [known[each] for each in trait_ids(table, miniature) if each in known]


def _sources(table: Table, miniature: Miniature) -> list[Trait | Enchantment]:
    marks, known = _marks(table, miniature), table.scenario.traits
    if marks is _PLAIN:
        return []
    return [*(known[each] for each in marks.traits if each in known), *marks.enchantments]


def _change(table: Table, miniature: Miniature, stat: Stat) -> int:
    change = 0
    for source in _sources(table, miniature):
        if isinstance(source, Trait) and stat != "def" and stat != "ene":
            change += source.attributes.get(stat, 0)
        for effect in source.effects:
            if isinstance(effect, Change) and effect.attribute == stat:
                change += effect.by
    return change


def bonuses(
    table: Table, miniature: Miniature, kind: CheckKind | None
) -> list[tuple[Trait | Enchantment, int]]:
    """On that kind of check, each with where it comes from."""
    return [
        (source, effect.by)
        for source in _sources(table, miniature)
        for effect in source.effects
        if isinstance(effect, Bonus) and effect.check == kind
    ]


def own_attribute(miniature: Miniature, name: Attribute) -> int:
    """Before traits."""
    return miniature.attributes.get(name, miniature.profile.attribute(name))


def attribute(table: Table, miniature: Miniature, name: Attribute) -> int:
    value = own_attribute(miniature, name) + _change(table, miniature, name)
    return min(MOST_ATTRIBUTE, max(1, value))


def worst(table: Table, miniature: Miniature, name: Attribute) -> int:
    """FRM-4."""
    if not (miniature.group and miniature.active and table.formation(miniature.group)):
        return attribute(table, miniature, name)
    return _worst_on(table)(miniature.group, name) or attribute(table, miniature, name)


@by_identity(8)
def _worst_on(table: Table) -> Callable[[str, Attribute], int]:
    """Of a formation's standing members, or 0 with none. Every member asks, so it is kept."""
    return cache(
        lambda unit, name: min((attribute(table, e, name) for e in table.standing(unit)), default=0)
    )


def defense(table: Table, miniature: Miniature) -> int:
    """CHK-4."""
    worn = sum(
        gear.kit.defense
        for gear in miniature.gear
        if isinstance(gear.kit, Protection) and not gear.broken
    )
    return max(0, miniature.profile.defense + worn + _change(table, miniature, "def"))


def full_energy(table: Table, miniature: Miniature) -> int:
    """RND-1, before wounds."""
    return max(0, miniature.profile.energy + _change(table, miniature, "ene"))


def hard_to_kill(table: Table, miniature: Miniature) -> int:
    """WND-6: its level."""
    effects = [effect for trait in defined_traits(table, miniature) for effect in trait.effects]
    return sum(each.level for each in effects if isinstance(each, HardToKill))


def hidden(table: Table, miniature: Miniature) -> bool:
    """SEE-2: invisible, and not given away."""
    return not miniature.revealed and has_trait(table, miniature, "invisible")
