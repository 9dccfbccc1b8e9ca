"""PSY and SQD-8: when a will check is due, and what comes of it."""

from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check, Modifier, Purpose, Roll
from wartime_sim.model.table import Miniature, Table, WillCause
from wartime_sim.rules.basics import contacts, melee_of
from wartime_sim.rules.checks import attribute_check
from wartime_sim.rules.sight import sees
from wartime_sim.rules.squads import end_activation
from wartime_sim.rules.traits import attribute, has_trait, own_attribute

OVERWHELMING = 5  # PSY-3: to one
COMRADES = 5  # SQD-8: members for each +1


def bound(table: Table, unit: str) -> list[Miniature]:
    """Those who check as one with a miniature, and share the result."""
    return table.standing(table.unit_of(unit))


def owe(table: Table, unit: str, cause: WillCause) -> list[ev.Event]:
    """PSY-3: once per cause and round, for a whole group. A transport has no will."""
    if table[unit].transport:
        return []
    met = any(cause in each.will_causes for each in table.members(table.unit_of(unit)))
    return [ev.WillCheckOwed(unit, cause)] if table[unit].active and not met else []


def melee_causes(before: Table, table: Table, actor: str) -> list[tuple[str, WillCause]]:
    """What an action calls for, in its actor's melee and in any other that it has changed."""
    was, now = contacts(before), contacts(table)
    causes: list[tuple[str, WillCause]] = [
        (unit, "horror")
        for unit, foes in now.items()
        if any(
            foe not in was.get(unit, ()) and has_trait(table, table[foe], "horror") for foe in foes
        )
    ]
    stirred = [each.id for each in table.members(actor)] if table.knows(actor) else []
    stirred += [unit for unit in now if now[unit] != was.get(unit)]
    for gone in (unit for unit in was if unit not in now and not table[unit].active):
        stirred += [each.id for each in melee_of(before, before[gone])]
    seen: set[str] = set()
    for unit in stirred:
        melee = [] if unit in seen else melee_of(table, table[unit])
        seen.update(each.id for each in melee)
        melee = [each for each in melee if not each.transport]
        for each in melee:
            friends = sum(other.team == each.team for other in melee)
            if len(melee) - friends >= OVERWHELMING * friends:
                causes.append((each.id, "outnumbered"))
    return causes


def loss_causes(before: Table, table: Table) -> list[tuple[str, WillCause]]:
    """SQD-8: more than half lost to one action, or one left."""
    causes: list[tuple[str, WillCause]] = []
    for group in table.groups:
        left = table.standing(group)
        had = [each for each in table.members(group) if before[each.id].active]
        lost = sum(each.casualty for each in had)  # those who left the table are no loss
        if lost and len(left) == 1:
            causes.append((left[0].id, "last_survivor"))
        elif left and 2 * lost > len(had):
            causes.append((left[0].id, "heavy_losses"))
    return causes


def witnesses(table: Table, victim: Miniature) -> list[str]:
    """One of each friendly unit that sees it, asked just before COM-3 removes it."""
    found: dict[str, str] = {}
    for each in table:
        friend = each.team == victim.team and each.id != victim.id and not each.transport
        if friend and table.unit_of(each.id) not in found and sees(table, each, victim):
            found[table.unit_of(each.id)] = each.id
    return list(found.values())


def _nerve(table: Table, unit: str, purpose: Purpose, *modifiers: Modifier) -> Check:
    """A squad's best VOL; a formation's is its worst, as for every check (FRM-4)."""
    members = bound(table, unit)
    roller = max(members, key=lambda each: attribute(table, each, "vol"))
    if bonus := len(members) // COMRADES:
        modifiers = (*modifiers, Modifier("SQD-8", bonus, "comrades"))
    return attribute_check(table, roller, purpose, "vol", *modifiers)


def will_check(table: Table, unit: str, cause: WillCause) -> Check:
    alone = [Modifier("SQD-8", -2, "last_survivor")] * (cause == "last_survivor")
    return _nerve(table, unit, "will", *alone)


def will_result(table: Table, roll: Roll) -> list[ev.Event]:
    """PSY-1."""
    unit = roll.check.unit
    if not (roll.critical or roll.fumble):
        return []
    moods = [ev.MoodChanged(each.id, 1 if roll.critical else -1) for each in bound(table, unit)]
    return [*moods, *(collapse(table, unit, "PSY-1") if roll.fumble else ())]


def madness_check(table: Table, will: Roll) -> Check:
    modifiers = [Modifier("PSY-1", -2, "will_fumble")] * will.fumble
    return _nerve(table, will.check.unit, "madness", *modifiers)


def collapse(table: Table, unit: str, rule: str) -> list[ev.Event]:
    """Its ENE is lost, and its activation ends if this is it."""
    lost = [ev.EnergyLost(each.id, each.energy, rule) for each in bound(table, unit) if each.energy]
    return [*lost, *(end_activation(table) if table.acting == table.unit_of(unit) else ())]


def madden(miniature: Miniature, malus: str | None) -> ev.Maddened:
    """PSY-2."""
    return ev.Maddened(miniature.id, max(1, own_attribute(miniature, "vol") - 1), malus)
