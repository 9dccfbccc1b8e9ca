"""COM: what the dice of an attack lead to, and what a blow does to whoever takes it."""

from msgspec import Struct

from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check, Modifier, Roll
from wartime_sim.model.measures import round_half_up
from wartime_sim.model.profiles import Protection
from wartime_sim.model.table import Miniature, Status, Table
from wartime_sim.rules.attacks import AttackPlan, immune
from wartime_sim.rules.checks import defense_check, opposed_winner
from wartime_sim.rules.sight import lines_to
from wartime_sim.rules.traits import attribute, defense
from wartime_sim.rules.weapons import melee_weapon


class Blow(Struct, frozen=True, kw_only=True):
    """A hit that has landed and awaits its defence check."""

    victim: str
    by: str
    damage: int
    cover: Modifier | None = None
    half: bool = False  # only partly under an area
    magical: bool = False
    mortal: bool = False
    parryable: bool = False  # in melee: a critical defence strikes back
    automatic: ev.AutomaticCause | None = None


def weapon_blow(
    plan: AttackPlan, hit: Roll, victim: Miniature, cover: Modifier | None, half: bool = False
) -> Blow:
    """COM-11: a critical ignores cover and adds 1."""
    return Blow(
        victim=victim.id,
        by=plan.unit,
        damage=plan.damage + hit.critical,
        cover=None if hit.critical else cover,
        half=half,
        magical="magical" in plan.weapon.traits,
        mortal="mortal" in plan.weapon.traits,
        parryable=not plan.weapon.ranged,
    )


def shot_blow(table: Table, plan: AttackPlan, hit: Roll, victim_id: str) -> Blow:
    victim = table[victim_id]
    lines = plan.lines if victim_id == plan.target else None
    return weapon_blow(
        plan, hit, victim, (lines or lines_to(table, table[plan.unit], victim)).cover
    )


def fumble_blows(*rolls: Roll) -> list[Blow]:
    """COM-11: a fumbled hit strikes whoever rolled it."""
    units = [roll.check.unit for roll in rolls if roll.fumble]
    return [Blow(victim=unit, by=unit, damage=1, automatic="fumble") for unit in units]


def fumble_wear(table: Table, plan: AttackPlan, *rolls: Roll) -> list[ev.Event]:
    """COM-11: and it costs the weapon 1 quality."""
    wear: list[ev.Event] = []
    for unit in (table[roll.check.unit] for roll in rolls if roll.fumble):
        slot = plan.slot if unit.id == plan.unit else melee_weapon(table, unit)[1]
        if slot is not None:
            wear.append(ev.QualityChanged(unit.id, slot, unit.gear[slot].quality - 1))
    return wear


def melee_winner(rolls: tuple[Roll, ...]) -> Roll | None:
    """The attacker's roll comes first; the unconscious have none."""
    if len(rolls) == 1:
        return rolls[0] if rolls[0].passed else None
    return opposed_winner(*rolls)


def melee_blows(table: Table, plan: AttackPlan, rolls: tuple[Roll, ...]) -> list[Blow]:
    """COM-4."""
    assert plan.target is not None
    blows, winner, defender = fumble_blows(*rolls), melee_winner(rolls), table[plan.target]
    if winner and winner.check.unit == plan.unit:
        blows.append(weapon_blow(plan, winner, defender, None))
    elif winner:
        damage = max(1, attribute(table, defender, "con") - 4) + winner.critical
        magical = _fights_with_magic(table, defender)
        blows.append(
            Blow(victim=plan.unit, by=defender.id, damage=damage, magical=magical, parryable=True)
        )
    return blows


def _fights_with_magic(table: Table, miniature: Miniature) -> bool:
    return "magical" in melee_weapon(table, miniature)[0].traits


def defense_against(table: Table, blow: Blow) -> Check | None:
    """None if the blow can do nothing."""
    victim = table[blow.victim]
    if not victim.has_base or immune(victim, blow.magical):
        return None
    return defense_check(victim, blow.cover)


def wounds_from(blow: Blow, saving: Roll) -> int:
    """COM-1, COM-11 and COM-12."""
    if saving.passed:
        return 0
    damage = blow.damage + (saving.fumble and not blow.automatic)
    return round_half_up(damage / 2) if blow.half else damage


def riposte(table: Table, blow: Blow, saving: Roll) -> Blow | None:
    """COM-11."""
    if not (saving.critical and blow.parryable and table[blow.victim].active):
        return None
    magical = _fights_with_magic(table, table[blow.victim])
    return Blow(victim=blow.by, by=blow.victim, damage=1, magical=magical, automatic="riposte")


def status_at(table: Table, miniature: Miniature, wounds: int) -> Status:
    """COM-2 and COM-3."""
    con = attribute(table, miniature, "con")
    return "dead" if wounds >= 2 * con else "unconscious" if wounds >= con else "active"


def status_after(table: Table, victim: Miniature, wounds: int) -> Status:
    """After taking that many from one blow."""
    if wounds > 2 * attribute(table, victim, "con") and wounds > 2 * defense(victim):
        return "removed"
    return status_at(table, victim, victim.wounds + wounds)


def succumb(table: Table, miniature: Miniature) -> list[ev.Event]:
    """COM-2: a malus or a looted item may bring CON down to the wounds already taken."""
    status = status_at(table, miniature, miniature.wounds)
    if not miniature.has_base or status in ("active", miniature.status):
        return []
    return [ev.Wounded(miniature.id, 0, status, miniature.energy)]


def harm(table: Table, blow: Blow, saving: Roll) -> list[ev.Event]:
    victim, striker = table[blow.victim], table[blow.by]
    events: list[ev.Event] = []
    if wounds := wounds_from(blow, saving):
        status = status_after(table, victim, wounds)
        lost = min(victim.energy, wounds) if status == "active" else victim.energy
        enemy = striker.side if striker.team != victim.team else None
        events.append(ev.Wounded(victim.id, wounds, status, lost, enemy, blow.mortal))
    if saving.fumble and not blow.automatic:
        for slot, gear in enumerate(victim.gear):
            if isinstance(gear.kit, Protection) and not gear.broken:
                events.append(ev.QualityChanged(victim.id, slot, gear.quality - 1))
                break
    return events
