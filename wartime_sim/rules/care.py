"""ACT-5: healing, repairs and potions."""

from collections.abc import Iterator

from msgspec.structs import replace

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
from wartime_sim.rules.wounds import care_check, cleared, restarted


def _friend(table: Table, actor: Miniature, target_id: str) -> Miniature:
    friend = miniature_named(table, target_id)
    if friend.team != actor.team:
        raise Refused("ACT-5", "{name} is an enemy.", name=friend.name)
    if not friend.has_base or friend.side in table.conceded:
        raise Refused("ACT-5", "{name} is past all help.", name=friend.name)
    return friend


def _on_track(patient: Miniature) -> bool:
    """Wounds from its time in a formation come first, unless it is down with shock."""
    return patient.track.shock != "none" or not patient.wounds


def _healable(patient: Miniature) -> bool:
    return bool(patient.wounds or patient.track.bruises or patient.track.shock != "none")


def _curable(patient: Miniature) -> bool:
    """By a potion or a spell, which restart no heart."""
    hurt = patient.wounds or patient.track.marked
    return bool(hurt or patient.track.shock == "out_cold") and not patient.transport


def _require_curable(patient: Miniature) -> None:
    if patient.transport:
        raise Refused("ACT-5", "{name} can only be repaired.", name=patient.name)
    if patient.track.shock == "arrest" and not patient.track.marked:
        raise Refused("WND-8", "Only medical care can restart {name}’s heart.", name=patient.name)
    if not _curable(patient):
        raise Refused("ACT-5", "{name} has no wounds.", name=patient.name)


def _require_room(table: Table, patient: Miniature) -> None:
    if not patient.active and any(e.active and overlaps(table, patient, e) for e in table):
        raise Refused("BAS-1", "Someone is standing over {name}.", name=patient.name)


def _cure(table: Table, patient: Miniature, most: int, mortal_too: bool) -> ev.Healed:
    """COM-18. Mortal wounds go first, since nothing else will heal them."""
    mortal = min(most, patient.mortal_wounds) if mortal_too else 0
    wounds = mortal + min(most - mortal, patient.wounds - patient.mortal_wounds)
    _require_room(table, patient)
    return ev.Healed(patient.id, wounds, mortal, status_at(table, patient, patient.wounds - wounds))


def _clear(table: Table, patient: Miniature, boxes: int) -> ev.Tended:
    """WND-8: it also wakes someone out cold."""
    track = cleared(patient.track, boxes)
    if track.shock != "out_cold":
        return ev.Tended(patient.id, track, patient.status)
    _require_room(table, patient)
    status = status_at(table, patient, patient.wounds)
    return ev.Tended(patient.id, replace(track, shock="none"), status)


def _treat(table: Table, patient: Miniature, critical: bool) -> ev.Event:
    """A heal does one thing and a critical two, but restarting a heart is all that either does."""
    if patient.track.shock == "arrest":
        return restarted(patient)
    if not _on_track(patient):
        return _cure(table, patient, 1 + critical, mortal_too=critical)
    bruises = 1 + critical - (patient.track.shock == "out_cold")
    return _clear(table, patient, min(bruises, patient.track.bruises))


def _dose(table: Table, patient: Miniature, most: int, mortal_too: bool) -> ev.Event:
    if _on_track(patient):
        return _clear(table, patient, most)
    return _cure(table, patient, most, mortal_too)


def worn(gear: Gear) -> bool:
    return not isinstance(gear.kit, Item) and gear.quality < gear.kit.quality


def is_potion(gear: Gear) -> bool:
    return isinstance(gear.kit, Item) and gear.kit.potion


def plan_heal(table: Table, order: orders.Heal) -> Deed:
    actor = table[order.unit]
    patient = _friend(table, actor, order.target)
    if not _healable(patient):
        if patient.track.wounds:
            raise Refused(
                "WND-8", "Only a potion or a spell clears {name}’s wound points.", name=patient.name
            )
        raise Refused("ACT-5", "{name} has no wounds.", name=patient.name)
    require_contact(table, actor, patient)
    if patient.transport:
        began = ev.ActionBegan(actor.id, "repair", patient.id, patient.name)
        check = attribute_check(table, actor, "repair", "int")
    else:
        arrest = patient.track.shock == "arrest"
        began = ev.ActionBegan(actor.id, "resuscitate" if arrest else "heal", patient.id)
        check = care_check(table, actor, patient)
    return Deed(
        began=began,
        energy=table.scenario.rules.heal_energy,
        check=check,
        success=(_treat(table, patient, critical=False),),
        critical=(_treat(table, patient, critical=True),),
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
    patient = _friend(table, actor, order.target)
    _require_curable(patient)
    require_contact(table, actor, patient)
    return Deed(
        began=ev.ActionBegan(actor.id, "potion", patient.id, potion.name),
        energy=table.scenario.rules.potion_energy,
        success=(ev.GearUsedUp(actor.id, slots[0]), _dose(table, patient, 2, mortal_too=True)),
    )


def care_for(table: Table, unit: Miniature, friend: Miniature) -> Iterator[orders.Action]:
    """What there is to do for a friend, once in contact."""
    if _healable(friend):
        yield orders.Heal(unit.id, friend.id)
    if _curable(friend):
        for gear in filter(is_potion, unit.gear):
            yield orders.UsePotion(unit.id, friend.id, gear.kit.id)
    for gear in filter(worn, friend.gear):
        yield orders.Repair(unit.id, friend.id, gear.kit.id)


def mend(table: Table, patient: Miniature, wounds: int) -> list[ev.Event]:
    """What a spell's healing does. It is refused if there is nothing to heal."""
    _require_curable(patient)
    return [_dose(table, patient, wounds, mortal_too=False)]
