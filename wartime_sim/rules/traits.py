"""What a miniature is worth right now, with its gear, traits and maluses."""

from wartime_sim.model.effects import HardToKill
from wartime_sim.model.profiles import Attribute, Item, Protection, Trait
from wartime_sim.model.table import Miniature, Table


def block(table: Table, miniature: Miniature) -> list[Miniature]:
    """FRM-4: those whose worst value it acts with. Outside a formation, itself alone."""
    formation = table.formation(miniature.group) if miniature.group and miniature.active else None
    return (formation and table.standing(formation.id)) or [miniature]


def _own_traits(miniature: Miniature) -> tuple[str, ...]:
    lent = [t for gear in miniature.gear if isinstance(gear.kit, Item) for t in gear.kit.traits]
    return (*dict.fromkeys((*miniature.profile.traits, *lent)), *miniature.maluses)


def trait_ids(table: Table, miniature: Miniature) -> tuple[str, ...]:
    """FRM-5: in a formation, only those that every member has."""
    traits = _own_traits(miniature)
    for mate in block(table, miniature) if traits and miniature.group else ():
        shared = _own_traits(mate)
        traits = tuple(trait for trait in traits if trait in shared)
    return traits


def has_trait(table: Table, miniature: Miniature, trait: str) -> bool:
    return trait in trait_ids(table, miniature)


def defined_traits(table: Table, miniature: Miniature) -> list[Trait]:
    known = table.scenario.traits
    return [known[each] for each in trait_ids(table, miniature) if each in known]


def own_attribute(miniature: Miniature, name: Attribute) -> int:
    """Before traits."""
    return miniature.attributes.get(name, miniature.profile.attribute(name))


def attribute(table: Table, miniature: Miniature, name: Attribute) -> int:
    change = sum(trait.attributes.get(name, 0) for trait in defined_traits(table, miniature))
    return min(10, max(1, own_attribute(miniature, name) + change))


def worst(table: Table, miniature: Miniature, name: Attribute) -> int:
    """FRM-4."""
    return min(attribute(table, each, name) for each in block(table, miniature))


def defense(table: Table, miniature: Miniature) -> int:
    """CHK-4."""
    return miniature.profile.defense + sum(
        gear.kit.defense
        for gear in miniature.gear
        if isinstance(gear.kit, Protection) and not gear.broken
    )


def full_energy(table: Table, miniature: Miniature) -> int:
    """RND-1, before wounds."""
    return miniature.profile.energy


def hard_to_kill(table: Table, miniature: Miniature) -> int:
    """WND-6: its level."""
    effects = [effect for trait in defined_traits(table, miniature) for effect in trait.effects]
    return sum(each.level for each in effects if isinstance(each, HardToKill))


def hidden(table: Table, miniature: Miniature) -> bool:
    """SEE-2: invisible, and not given away."""
    return not miniature.revealed and has_trait(table, miniature, "invisible")
