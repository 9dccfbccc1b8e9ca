"""PSY: when a will check is due, and what comes of it."""

from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check, Modifier, Roll
from wartime_sim.model.table import Miniature, Table, WillCause
from wartime_sim.rules.basics import engaged_with, melee_of
from wartime_sim.rules.checks import attribute_check
from wartime_sim.rules.sight import sees
from wartime_sim.rules.traits import has_trait, own_attribute

OVERWHELMING = 5  # PSY-3: to one


def owe(table: Table, unit: str, cause: WillCause) -> list[ev.Event]:
    """PSY-3: once per cause and round."""
    miniature = table[unit]
    due = miniature.active and cause not in miniature.will_causes
    return [ev.WillCheckOwed(unit, cause)] if due else []


def melee_causes(before: Table, table: Table, actor: str) -> list[tuple[str, WillCause]]:
    """What an action calls for, in its actor's melee and in any other that it has changed."""
    changed = [
        each
        for each in table
        if (each.at, each.active) != (before[each.id].at, before[each.id].active)
    ]
    causes: list[tuple[str, WillCause]] = []
    for each in changed:
        old_foes = [foe.id for foe in engaged_with(before, before[each.id])]
        for foe in engaged_with(table, each):
            if foe.id not in old_foes:
                pairs = ((each, foe), (foe, each))
                causes += [(one.id, "horror") for one, other in pairs if has_trait(other, "horror")]
    involved = [other.id for other in melee_of(table, table[actor])]
    for each in changed:
        involved += [e.id for e in (*melee_of(before, before[each.id]), *melee_of(table, each))]
    causes += [(unit, "outnumbered") for unit in involved if _overwhelmed(table, table[unit])]
    return list(dict.fromkeys(causes))


def _overwhelmed(table: Table, miniature: Miniature) -> bool:
    melee = melee_of(table, miniature)
    friends = sum(other.team == miniature.team for other in melee)
    return len(melee) - friends >= OVERWHELMING * friends


def witnesses(table: Table, victim: Miniature) -> list[str]:
    """The friends who see it, asked just before COM-3 removes it."""
    return [
        each.id
        for each in table
        if each.team == victim.team and each.id != victim.id and sees(table, each, victim)
    ]


def will_check(table: Table, unit: str) -> Check:
    return attribute_check(table, table[unit], "will", "vol")


def will_result(table: Table, roll: Roll) -> list[ev.Event]:
    """PSY-1."""
    unit = roll.check.unit
    if roll.critical:
        return [ev.MoodChanged(unit, 1)]
    return [ev.MoodChanged(unit, -1), *collapse(table, unit, "PSY-1")] if roll.fumble else []


def madness_check(table: Table, will: Roll) -> Check:
    modifiers = [Modifier("PSY-1", -2, "will_fumble")] * will.fumble
    return attribute_check(table, table[will.check.unit], "madness", "vol", *modifiers)


def collapse(table: Table, unit: str, rule: str) -> list[ev.Event]:
    """Its ENE is lost, and its activation ends if this is it."""
    energy = table[unit].energy
    lost = [ev.EnergyLost(unit, energy, rule)] if energy else []
    return [*lost, *[ev.ActivationEnded(unit)] * (table.acting == unit)]


def madden(table: Table, unit: str, malus: str | None) -> ev.Maddened:
    """PSY-2."""
    return ev.Maddened(unit, max(1, own_attribute(table[unit], "vol") - 1), malus)
