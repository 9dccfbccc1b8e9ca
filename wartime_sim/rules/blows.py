"""COM: what the dice of an attack lead to, and what a blow does to whoever takes it."""

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check, Modifier, Roll
from wartime_sim.model.fold import apply, fold
from wartime_sim.model.injuries import Hurt
from wartime_sim.model.measures import round_half_up, within
from wartime_sim.model.profiles import Protection, Weapon
from wartime_sim.model.table import Group, Miniature, Status, Table
from wartime_sim.model.wound_model import detailed
from wartime_sim.rules.attacks import AttackPlan, immune
from wartime_sim.rules.basics import gap
from wartime_sim.rules.checks import defense_check, opposed_winner
from wartime_sim.rules.sight import lines_to
from wartime_sim.rules.traits import attribute, defense
from wartime_sim.rules.weapons import melee_weapon
from wartime_sim.rules.wounds import Pair, endurance, reckon


class Blow(Struct, frozen=True, kw_only=True):
    """A hit that has landed and awaits its defence check."""

    victim: str
    by: str
    damage: int
    cover: Modifier | None = None
    softened: Modifier | None = None
    doubled: bool = False
    alone: bool = False  # a formation's member takes it by itself, with no carry-over
    half: bool = False  # only partly under an area
    magical: bool = False
    mortal: bool = False
    parryable: bool = False  # in melee: a critical defence strikes back
    automatic: ev.AutomaticCause | None = None
    # These matter only to detailed wounds.
    hit: Pair | None = None  # the value of the hit check, and its face
    blunt: bool = False
    area: bool = False
    explosive: bool = False


def weapon_blow(
    plan: AttackPlan, hit: Roll, victim: Miniature, cover: Modifier | None, half: bool = False
) -> Blow:
    """COM-11: a critical ignores cover and adds 1."""
    return Blow(
        victim=victim.id,
        by=plan.unit,
        damage=plan.damage + hit.critical,
        cover=None if hit.critical else cover,
        softened=plan.softened if victim.id == plan.target else None,
        doubled=plan.doubled,
        alone=bool(plan.weapon.area) or not victim.active,
        half=half,
        magical="magical" in plan.weapon.traits,
        mortal="mortal" in plan.weapon.traits,
        parryable=not plan.weapon.ranged,
        hit=(hit.check.target, hit.face),
        blunt="blunt" in plan.weapon.traits,
        area=plan.weapon.ranged and bool(plan.weapon.area),
        explosive=plan.weapon.ranged
        and bool(plan.weapon.area)
        and "dispersion" not in plan.weapon.traits,
    )


def shot_blow(table: Table, plan: AttackPlan, hit: Roll, victim_id: str) -> Blow:
    victim = table[victim_id]
    lines = plan.lines if victim_id == plan.target else None
    return weapon_blow(
        plan, hit, victim, (lines or lines_to(table, table[plan.unit], victim)).cover
    )


def fumble_blows(table: Table, plan: AttackPlan, *rolls: Roll) -> list[Blow]:
    """COM-11: a fumbled hit strikes whoever rolled it."""
    struck = []
    for unit in (roll.check.unit for roll in rolls if roll.fumble):
        weapon = plan.weapon if unit == plan.unit else melee_weapon(table, table[unit])[0]
        blunt = "blunt" in weapon.traits
        struck.append(
            Blow(victim=unit, by=unit, damage=1, alone=True, automatic="fumble", blunt=blunt)
        )
    return struck


def fumble_wear(table: Table, plan: AttackPlan, *rolls: Roll) -> list[ev.Event]:
    """COM-11: and it costs the weapon 1 quality."""
    wear: list[ev.Event] = []
    for unit in (table[roll.check.unit] for roll in rolls if roll.fumble):
        slot = plan.slot if unit.id == plan.unit else melee_weapon(table, unit)[1]
        unit = table[plan.mounted_on] if plan.mounted_on and unit.id == plan.unit else unit
        if slot is not None and isinstance(unit.gear[slot].kit, Weapon):  # and not a scroll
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
    blows = fumble_blows(table, plan, *rolls)
    winner, defender = melee_winner(rolls), table[plan.target]
    if winner and winner.check.unit == plan.unit:
        blows.append(weapon_blow(plan, winner, defender, None))
    elif winner:
        damage = max(1, attribute(table, defender, "con") - 4) + winner.critical
        back = _blow_back(table, defender, plan.unit, damage)
        blows.append(replace(back, parryable=True, hit=(winner.check.target, winner.face)))
    return blows


def _blow_back(table: Table, defender: Miniature, attacker: str, damage: int) -> Blow:
    traits = melee_weapon(table, defender)[0].traits
    magical, blunt = "magical" in traits, "blunt" in traits
    return Blow(victim=attacker, by=defender.id, damage=damage, magical=magical, blunt=blunt)


def defense_against(table: Table, blow: Blow) -> Check | None:
    """None if the blow can do nothing."""
    victim = table[blow.victim]
    if not victim.has_base or immune(table, victim, blow.magical):
        return None
    return defense_check(table, victim, blow.cover, blow.softened, alone=blow.alone)


def wounds_from(blow: Blow, saving: Roll) -> int:
    """COM-1, COM-11, COM-12 and FRM-13."""
    if saving.passed:
        return 0
    damage = (blow.damage + (saving.fumble and not blow.automatic)) * (1 + blow.doubled)
    return round_half_up(damage / 2) if blow.half else damage


def riposte(table: Table, blow: Blow, saving: Roll) -> Blow | None:
    """COM-11."""
    victim = table[blow.victim]
    if not (saving.critical and blow.parryable and victim.active) or victim.transport:
        return None
    return replace(_blow_back(table, victim, blow.by, 1), automatic="riposte")


def injures(table: Table, blow: Blow, saving: Roll) -> bool:
    """WND-9: it goes on the victim's track, by `hurt_from`, and `harm` deals no wounds."""
    victim = table[blow.victim]
    return not saving.passed and victim.has_base and detailed(table, victim)


def hurt_from(table: Table, blow: Blow, saving: Roll, dice: Pair | None) -> Hurt:
    """WND-1. `dice` are an explosive's."""
    blunt = blow.blunt or blow.automatic == "fall"
    stamina = endurance(table, table[blow.victim])
    return reckon(stamina, wounds_from(blow, saving), blunt, blow.hit, dice)


def enemy_behind(table: Table, blow: Blow, victim: Miniature) -> str | None:
    striker = table[blow.by]
    return striker.side if striker.team != victim.team else None


def status_at(table: Table, miniature: Miniature, wounds: int) -> Status:
    """COM-2 and COM-3."""
    con = attribute(table, miniature, "con")
    return "dead" if wounds >= 2 * con else "unconscious" if wounds >= con else "active"


def removes(table: Table, blow: Blow, victim: Miniature, wounds: int) -> bool:
    """COM-3."""
    armour = defense(table, victim) + (blow.softened.value if blow.softened else 0)
    return wounds > 2 * attribute(table, victim, "con") and wounds > 2 * armour


def succumb(table: Table, miniature: Miniature) -> list[ev.Event]:
    """COM-2: a malus or a looted item may bring CON down to the wounds already taken."""
    status = status_at(table, miniature, miniature.wounds)
    if not miniature.has_base or status in ("active", miniature.status):
        return []
    return [ev.Wounded(miniature.id, 0, status, miniature.energy)]


def succumbing(table: Table) -> list[ev.Event]:
    """COM-2 and FRM-5: a formation's traits, and so its CON, change with who stands in it."""
    for each in table:
        if each.wounds and each.active and (fall := succumb(table, each)):
            return fall + succumbing(fold(table, fall))
    return []


def harm(table: Table, blow: Blow, saving: Roll) -> list[ev.Event]:
    formation = None if blow.alone else table.formation(blow.victim)
    victim = next_to_suffer(table, formation, table[blow.by]) if formation else table[blow.victim]
    if victim is None or not victim.has_base:
        return []
    events: list[ev.Event] = []
    wounds = 0 if detailed(table, victim) else wounds_from(blow, saving)
    if removes(table, blow, victim, wounds):
        events.append(_wound(table, blow, victim, wounds, "removed"))
    elif formation:
        events += pile(table, blow, formation, wounds)
    elif wounds:
        events.append(_wound(table, blow, victim, wounds))
    if saving.fumble and not blow.automatic:
        for slot, gear in enumerate(victim.gear):
            if isinstance(gear.kit, Protection) and not gear.broken:
                events.append(ev.QualityChanged(victim.id, slot, gear.quality - 1))
                break
    return events


def _wound(
    table: Table, blow: Blow, victim: Miniature, wounds: int, status: Status | None = None
) -> ev.Wounded:
    status = status or status_at(table, victim, victim.wounds + wounds)
    lost = min(victim.energy, wounds) if status == "active" else victim.energy
    enemy = enemy_behind(table, blow, victim)
    return ev.Wounded(victim.id, wounds, status, lost, enemy, blow.mortal)


def next_to_suffer(table: Table, formation: Group, striker: Miniature) -> Miniature | None:
    """FRM-8: the one already wounded, or else the nearest."""
    able = standing = table.standing(formation.id)
    if table.scenario.rules.formation_losses == "dead":
        # One who has been left lying more than 1 K behind is out of it.
        able = standing + [
            each
            for each in table.members(formation.id)
            if each.status == "unconscious"
            and not detailed(table, each)
            and (
                each.id in formation.slots
                or any(within(gap(each, e), table.klik) for e in standing)
            )
        ]
    return min(able, key=lambda each: (-each.wounds, round(gap(each, striker), 2)), default=None)


def pile(table: Table, blow: Blow, formation: Group, wounds: int) -> list[ev.Wounded]:
    """FRM-8: on one member up to its limit, and the surplus on the next."""
    times = 2 if table.scenario.rules.formation_losses == "dead" else 1
    events = []
    while wounds and (victim := next_to_suffer(table, formation, table[blow.by])):
        taken = min(wounds, max(1, times * attribute(table, victim, "con") - victim.wounds))
        events.append(_wound(table, blow, victim, taken))
        table, wounds = apply(table, events[-1]), wounds - taken
    return events
