"""What a miniature is worth right now, with its gear, traits and maluses."""

from wartime_sim.model.profiles import Attribute, Item, Protection, Trait
from wartime_sim.model.table import Miniature, Table


def trait_ids(miniature: Miniature) -> tuple[str, ...]:
    lent = [t for gear in miniature.gear if isinstance(gear.kit, Item) for t in gear.kit.traits]
    return (*dict.fromkeys((*miniature.profile.traits, *lent)), *miniature.maluses)


def has_trait(miniature: Miniature, trait: str) -> bool:
    return trait in trait_ids(miniature)


def defined_traits(table: Table, miniature: Miniature) -> list[Trait]:
    known = table.scenario.traits
    return [known[each] for each in trait_ids(miniature) if each in known]


def own_attribute(miniature: Miniature, name: Attribute) -> int:
    """Before traits."""
    return miniature.attributes.get(name, miniature.profile.attribute(name))


def attribute(table: Table, miniature: Miniature, name: Attribute) -> int:
    change = sum(trait.attributes.get(name, 0) for trait in defined_traits(table, miniature))
    return min(10, max(1, own_attribute(miniature, name) + change))


def defense(miniature: Miniature) -> int:
    """CHK-4."""
    return miniature.profile.defense + sum(
        gear.kit.defense
        for gear in miniature.gear
        if isinstance(gear.kit, Protection) and not gear.broken
    )


def hidden(miniature: Miniature) -> bool:
    """SEE-2: invisible, and not given away."""
    return not miniature.revealed and has_trait(miniature, "invisible")
