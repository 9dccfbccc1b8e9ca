"""COM: whether an attack is allowed, and what it is rolled against."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct

from wartime_sim.model.checks import Check, Modifier
from wartime_sim.model.measures import Point, snap, within
from wartime_sim.model.orders import Attack
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Level, Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import sight
from wartime_sim.rules.basics import (
    board,
    carrier,
    fighter_of,
    gap_to_point,
    in_contact,
    melee_of,
    nearest_first,
)
from wartime_sim.rules.checks import OUT_OF_TURN, attribute_check, shot_check
from wartime_sim.rules.shooting import LONGEST_SHOT as LONGEST_SHOT
from wartime_sim.rules.shooting import take_sights
from wartime_sim.rules.spell_reach import require_reach
from wartime_sim.rules.spell_weapons import SpellWeapon
from wartime_sim.rules.standing import underfoot
from wartime_sim.rules.traits import block, has_trait, hidden
from wartime_sim.rules.weapons import Held, held, melee_weapon, mount_of, ranged_weapon, usable

T = TypeVar("T")

CHARGE_BONUS = 2  # COM-6, to hit and to damage
FAST_K = 5  # COM-15


class AttackPlan(Struct, frozen=True, kw_only=True):
    unit: str
    target: str | None
    aim: Point
    weapon: Weapon
    slot: int | None
    energy: int
    damage: int
    hit: Check
    facing: float
    distance_cm: float
    reaction: bool = False
    counter: Check | None = None  # the defender's roll in a melee
    lines: sight.Lines | None = None
    steady: Check | None = None  # COM-7's AGI check for a shot into a melee
    bystanders: tuple[str, ...] = ()  # who is struck if that fails
    doubled: bool = False  # FRM-13
    softened: Modifier | None = None  # SQD-7, on the target's defence
    mounted_on: str | None = None  # the transport in whose gear `slot` is
    level: Level = 1  # at which an area bursts


def require_target(table: Table, attacker: Miniature, target_id: str) -> Miniature:
    if target_id not in table.miniatures:
        raise Refused("COM-1", "There is no miniature “{id}”.", id=target_id)
    target = table[target_id]
    if target.team == attacker.team:
        raise Refused("COM-1", "{name} is not an enemy.", name=target.name)
    if not target.has_base:
        raise Refused("COM-3", "{name} is out of the battle.", name=target.name)
    if target.active and hidden(table, target):
        raise Refused("SEE-2", "{name} is invisible and cannot be targeted.", name=target.name)
    if sight.enclosed(table, target):
        raise Refused("MOV-10", "{name} is inside a closed transport.", name=target.name)
    return target


def require_level(attacker: Miniature, target: Miniature, ranged: bool) -> None:
    """MOV-7."""
    if not ranged and attacker.level != target.level:
        raise Refused("MOV-7", "There is no melee across levels.")
    if not sight.levels_meet(attacker, target):
        raise Refused("MOV-7", "Shots cross levels only between 1 and 2.")


def targets_in(table: Table, attackers: Sequence[Miniature], target_id: str) -> list[Miniature]:
    """The miniatures that naming a target can mean, nearest first. One of a formation means all."""
    if target_id in table.miniatures:
        target_id = fighter_of(table, table[target_id])
    if target_id not in table.groups:
        return [require_target(table, attackers[0], target_id)]
    standing = table.standing(target_id) or table.members(target_id)
    exposed = [
        e for e in standing if not (hidden(table, e) or sight.enclosed(table, e))
    ] or standing
    require_target(table, attackers[0], exposed[0].id)
    return nearest_first(exposed, attackers)


def first_allowed(
    targets: Sequence[Miniature],
    plan: Callable[[Miniature], T],
    preferred: Callable[[T], bool] = lambda _: True,
) -> T:
    """The first preferred plan, or else the first that is allowed, or else the first refusal."""
    allowed, refusals = [], []
    for target in targets:
        try:
            allowed.append(plan(target))
        except Refused as refused:
            refusals.append(refused)
        else:
            if preferred(allowed[-1]):
                return allowed[-1]
    if allowed:
        return allowed[0]
    raise refusals[0]


def unspotted(plan: object) -> bool:
    """COM-9: it borrows nobody's line of sight."""
    return not isinstance(plan, AttackPlan) or plan.lines is None or plan.lines.sight


def plan_attack(
    table: Table, order: Attack, reaction: bool = False, charging: bool = False
) -> AttackPlan:
    attacker = table[order.unit]
    if attacker.transport:
        raise Refused("MOV-10", "A transport acts only through its riders.")
    if (order.target is None) == (order.at is None):
        raise Refused("COM-1", "An attack needs one target, or one point.")
    target = None if order.target is None else require_target(table, attacker, order.target)
    weapon, slot = _weapon_for(table, attacker, target, order.weapon)
    aim = target.at if target else snap(order.at or attacker.at)
    if target is None and not (weapon.area and weapon.ranged):
        raise Refused("COM-12", "Only an area weapon can aim at a point.")
    if target and not weapon.area and immune(table, target, "magical" in weapon.traits):
        raise Refused("SEE-2", "Only magic hurts {name}.", name=target.name)
    if target:
        require_level(attacker, target, weapon.ranged)
    if target and not weapon.ranged and (attacker.aboard or target.aboard):
        raise Refused("MOV-10", "Riders neither strike nor are struck in melee.")
    if not reaction:
        attacker = sight.facing(attacker, aim)
    if isinstance(weapon, SpellWeapon):
        require_reach(table, [attacker], target or aim)
    modifiers = situation(table, attacker, target, reaction)
    hull = sight.outline(table, attacker)
    distance = sight.apart(table, attacker, target) if target else gap_to_point(hull, aim)
    counter = lines = steady = None
    bystanders: tuple[str, ...] = ()
    if weapon.ranged:
        lines, aiming = take_sights(table, attacker, weapon, target, aim, distance)
        hit = shot_check(table, attacker, weapon, *aiming, *modifiers)
        if target and not weapon.area:
            spared = [*sight.own_bodies(table, target), attacker.aboard]
            bystanders = tuple(each.id for each in melee_of(table, target) if each.id not in spared)
            if bystanders:
                steady = attribute_check(table, attacker, "aim", "agi", *[OUT_OF_TURN] * reaction)
    else:
        assert target is not None
        hit, counter = _cross_swords(table, attacker, target, modifiers, charging)
    return AttackPlan(
        unit=attacker.id,
        target=order.target,
        aim=aim,
        weapon=weapon,
        slot=slot,
        energy=weapon.energy * (2 if reaction else 1),
        damage=weapon.damage + (CHARGE_BONUS if charging else 0),
        hit=hit,
        facing=attacker.facing,
        distance_cm=distance,
        reaction=reaction,
        counter=counter,
        lines=lines,
        steady=steady,
        bystanders=bystanders,
        mounted_on=attacker.aboard if mount_of(table, attacker, weapon.id) else None,
        level=target.level if target else sight.level_aimed_at(attacker),
    )


def immune(table: Table, victim: Miniature, magical: bool) -> bool:
    """SEE-2."""
    return not magical and has_trait(table, victim, "incorporeal")


def _weapon_for(
    table: Table, attacker: Miniature, target: Miniature | None, weapon_id: str | None
) -> Held:
    if weapon_id is not None:
        return held(table, attacker, weapon_id)
    if target is None:
        ready = [weapon for weapon, _ in usable(table, attacker)]
        areas = [weapon for weapon in (*ready, *attacker.weapons) if weapon.area]
        if areas:
            return held(table, attacker, areas[0].id)
    elif in_contact(table, attacker, target):
        return melee_weapon(table, attacker)
    return ranged_weapon(table, attacker)


def situation(
    table: Table, attacker: Miniature, target: Miniature | None, reaction: bool
) -> list[Modifier]:
    """What the attacker takes in melee and at range alike."""
    modifiers = [OUT_OF_TURN] if reaction else []
    if target and _fast(table, target):
        modifiers.append(Modifier("COM-15", -1, "fast_target"))
    elif attacker.aboard and _fast(table, attacker):
        modifiers.append(Modifier("COM-15", -1, "fast_transport"))
    if target and target.radius > attacker.radius:
        modifiers.append(Modifier("COM-16", 1, "larger_base"))
    footing = [p for each in block(table, attacker) for p in underfoot(board(table).under(each.at))]
    if attacker.unbalanced or (attacker.level == 1 and any(piece.unstable for piece in footing)):
        modifiers.append(Modifier("COM-17", -1, "unbalanced"))
    return modifiers


def _fast(table: Table, miniature: Miniature) -> bool:
    """COM-15. A rider is as fast as its transport."""
    mover = carrier(table, miniature)
    return mover.active and within(FAST_K * table.klik, mover.moved_cm + 0.002)


def _cross_swords(
    table: Table, attacker: Miniature, target: Miniature, modifiers: list[Modifier], charging: bool
) -> tuple[Check, Check | None]:
    """COM-4 and COM-5: the attacker's check, and the defender's if it can roll."""
    if not in_contact(table, attacker, target):
        raise Refused("COM-4", "Melee needs base contact with {name}.", name=target.name)
    melee = [e for e in melee_of(table, target) if not e.transport] if target.active else []
    # Numbers count for nothing in a melee with a formation.
    teams = [] if any(table.formation(each.id) for each in melee) else [each.team for each in melee]
    ahead = 0 if target.transport else teams.count(attacker.team) - teams.count(target.team)
    numbers = Modifier("COM-5", abs(ahead), "numbers")
    edge = [Modifier("COM-6", CHARGE_BONUS, "charge")] if charging else [numbers] * (ahead > 0)
    hit = attribute_check(table, attacker, "hit", "agi", *edge, *modifiers)
    if not target.active or target.transport:  # MOV-10
        return hit, None
    return hit, attribute_check(table, target, "hit", "agi", *[numbers] * (ahead < 0))
