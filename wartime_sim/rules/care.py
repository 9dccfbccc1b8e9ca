"""ACT-5: healing, repairs and potions."""

from collections.abc import Iterator

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Item
from wartime_sim.model.table import Gear, Miniature, Table
from wartime_sim.rules.blows import status_at
from wartime_sim.rules.checks import attribute_check
from wartime_sim.rules.deeds import Deed, miniature_named, require_contact, slots_of
from wartime_sim.rules.standing import overlaps
from wartime_sim.rules.weapons import require_attributes


def _friend(table: Table, actor: Miniature, target_id: str) -> Miniature:
    friend = miniature_named(table, target_id)
    if friend.team != actor.team:
        raise Refused("ACT-5", "{name} is an enemy.", name=friend.name)
    if not friend.has_base or friend.side in table.conceded:
        raise Refused("ACT-5", "{name} is past all help.", name=friend.name)
    return friend


def _patient(table: Table, actor: Miniature, target_id: str) -> Miniature:
    patient = _friend(table, actor, target_id)
    if not patient.wounds:
        raise Refused("ACT-5", "{name} has no wounds.", name=patient.name)
    require_contact(table, actor, patient)
    return patient


def _cure(table: Table, patient: Miniature, most: int, mortal_too: bool) -> ev.Healed:
    """COM-18. Mortal wounds go first, since nothing else will heal them."""
    mortal = min(most, patient.mortal_wounds) if mortal_too else 0
    wounds = mortal + min(most - mortal, patient.wounds - patient.mortal_wounds)
    if not patient.active and any(e.active and overlaps(table, patient, e) for e in table):
        raise Refused("BAS-1", "Someone is standing over {name}.", name=patient.name)
    return ev.Healed(patient.id, wounds, mortal, status_at(table, patient, patient.wounds - wounds))


def worn(gear: Gear) -> bool:
    return not isinstance(gear.kit, Item) and gear.quality < gear.kit.quality


def is_potion(gear: Gear) -> bool:
    return isinstance(gear.kit, Item) and gear.kit.potion


def plan_heal(table: Table, order: orders.Heal) -> Deed:
    actor = table[order.unit]
    patient = _patient(table, actor, order.target)
    return Deed(
        began=ev.ActionBegan(actor.id, "heal", patient.id),
        energy=table.scenario.rules.heal_energy,
        check=attribute_check(table, actor, "heal", "int"),
        success=(_cure(table, patient, 1, mortal_too=False),),
        critical=(_cure(table, patient, 2, mortal_too=True),),
    )


def plan_repair(table: Table, order: orders.Repair) -> Deed:
    actor = table[order.unit]
    owner = _friend(table, actor, order.target)
    slots = slots_of(owner, lambda gear: gear.kit.id == order.gear and worn(gear))
    if not slots:
        raise Refused("ACT-5", "{name} has no such thing to repair.", name=owner.name)
    require_contact(table, actor, owner)
    gear = owner.gear[slots[0]]
    return Deed(
        began=ev.ActionBegan(actor.id, "repair", owner.id, gear.kit.name),
        energy=table.scenario.rules.heal_energy,
        check=attribute_check(table, actor, "repair", "int"),
        success=(ev.QualityChanged(owner.id, slots[0], gear.quality + 1),),
    )


def plan_potion(table: Table, order: orders.UsePotion) -> Deed:
    actor = table[order.unit]
    slots = slots_of(actor, lambda gear: is_potion(gear) and order.item in (None, gear.kit.id))
    if not slots:
        raise Refused("ACT-5", "{name} carries no potion.", name=actor.name)
    potion = actor.gear[slots[0]].kit
    assert isinstance(potion, Item)
    require_attributes(table, actor, potion.requires, potion.name)
    patient = _patient(table, actor, order.target)
    return Deed(
        began=ev.ActionBegan(actor.id, "potion", patient.id, potion.name),
        energy=table.scenario.rules.potion_energy,
        success=(ev.GearUsedUp(actor.id, slots[0]), _cure(table, patient, 2, mortal_too=True)),
    )


def care_for(table: Table, unit: Miniature, friend: Miniature) -> Iterator[orders.Action]:
    """What there is to do for a friend, once in contact."""
    if friend.wounds:
        yield orders.Heal(unit.id, friend.id)
        for gear in filter(is_potion, unit.gear):
            yield orders.UsePotion(unit.id, friend.id, gear.kit.id)
    for gear in filter(worn, friend.gear):
        yield orders.Repair(unit.id, friend.id, gear.kit.id)


def mend(table: Table, patient: Miniature, wounds: int) -> list[ev.Event]:
    """What a spell's healing does. It is refused if there is nothing to heal."""
    if not patient.wounds:
        raise Refused("ACT-5", "{name} has no wounds.", name=patient.name)
    return [_cure(table, patient, wounds, mortal_too=False)]
