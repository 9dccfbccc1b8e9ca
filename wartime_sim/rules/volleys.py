"""FRM-11, FRM-12 and SQD-4: many shots, rolled together."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from wartime_sim.geometry.discs import in_arc
from wartime_sim.model.checks import Modifier
from wartime_sim.model.orders import Attack
from wartime_sim.model.phrase import Phrase, Refused
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import sight, spares
from wartime_sim.rules.attacks import (
    AttackPlan,
    first_allowed,
    immune,
    require_level,
    situation,
    targets_in,
    unspotted,
)
from wartime_sim.rules.basics import fighter_of, foes_of, melee_of, nearest_first
from wartime_sim.rules.checks import shot_check
from wartime_sim.rules.formations import require_strength
from wartime_sim.rules.melees import handed_to, size_bonus
from wartime_sim.rules.shooting import long_range, sighting
from wartime_sim.rules.spell_reach import require_reach
from wartime_sim.rules.spell_weapons import SpellWeapon
from wartime_sim.rules.weapons import arms_of


class Idle(Struct, frozen=True):
    """A squad's member who takes no part in its order, and why."""

    unit: str
    rule: str
    why: Phrase


class Mark(Struct, frozen=True):
    """Whom a formation's hit falls on."""

    victim: str
    cover: Modifier | None
    melee: tuple["Mark", ...] = ()  # FRM-12: if it is engaged, the hit is drawn among these


class VolleyPlan(Struct, frozen=True, kw_only=True):
    unit: str
    target: str | None  # a unit; None if a squad has several
    dice: tuple[AttackPlan, ...]
    costs: tuple[tuple[str, int], ...]
    idle: tuple[Idle, ...] = ()
    marks: tuple[Mark, ...] = ()  # a formation's alone: its hits are dealt round these
    ripostes: bool = False

    @property
    def drawn(self) -> bool:
        return any(mark.melee for mark in self.marks)

    @property
    def energy(self) -> int:
        return max(cost for _, cost in self.costs)

    @property
    def weapon(self) -> Weapon:
        return self.dice[0].weapon


def plan_volley(table: Table, order: Attack) -> VolleyPlan:
    formation = table.groups[order.unit]
    require_strength(table, formation)
    if foes_of(table, formation.id):
        raise Refused("COM-4", "{name} is engaged and cannot shoot.", name=formation.name)
    arms = arms_of(table, formation.id, True, order.weapon)
    if arms is None or order.weapon not in (None, arms.weapon.id) or order.target is None:
        raise Refused(
            "FRM-11", "A volley needs one target, and weapons that shoot and have no area."
        )
    members, weapon = table.standing(formation.id), arms.weapon
    # FRM-11: a squad is one target, whichever of it is named.
    whole = table.unit_of(order.target) if table.knows(order.target) else order.target
    fallen = order.target in table.miniatures and not table[order.target].active
    targets = targets_in(table, members, order.target if fallen else whole)

    def aim(target: Miniature) -> AttackPlan:
        return _aim(table, members, weapon, target)

    die = first_allowed(targets, aim, unspotted)
    struck = table[die.target or ""]
    marks = [_mark(table, members, struck, die)]
    for other in targets[targets.index(struck) + 1 :] if table.squad(whole) else ():
        with suppress(Refused):
            if unspotted(shot := aim(other)):
                marks.append(_mark(table, members, other, shot))
    return VolleyPlan(
        unit=formation.id,
        target=order.target if fallen else whole,
        dice=tuple(handed_to(die, *bearer) for bearer in arms.bearers),
        costs=((formation.id, weapon.energy),),
        marks=tuple(marks),
        ripostes=table.scenario.rules.volley_ripostes,
    )


def _mark(table: Table, members: Sequence[Miniature], victim: Miniature, shot: AttackPlan) -> Mark:
    fighters = dict.fromkeys(fighter_of(table, each) for each in melee_of(table, victim))
    engaged = fighters if len(fighters) > 1 else ()
    nearest = [nearest_first(table.standing(each), members)[0] for each in engaged]
    melee = tuple(Mark(each.id, _clearest(table, members, each).cover) for each in nearest)
    return Mark(victim.id, shot.lines.cover if shot.lines else None, melee)


def _clearest(table: Table, members: Sequence[Miniature], target: Miniature) -> sight.Lines:
    """FRM-2: a formation sees what any member sees, through the least cover."""
    found = []
    for member in nearest_first(members, [target]):
        lines = sight.lines_to(table, member, target)
        if lines.sight and lines.fire and not lines.cover:
            return lines
        found.append(lines)
    return min(found, key=lambda e: (not e.fire, not e.sight, e.cover.value if e.cover else 0))


def _aim(table: Table, members: list[Miniature], weapon: Weapon, target: Miniature) -> AttackPlan:
    if immune(table, target, "magical" in weapon.traits):
        raise Refused("SEE-2", "Only magic hurts {name}.", name=target.name)
    nearest = nearest_first(members, [target])[0]
    require_level(nearest, target, True)
    distance, breadth = sight.apart(table, nearest, target), sight.outline(table, target).radius
    if isinstance(weapon, SpellWeapon):
        require_reach(table, members, target)
    modifiers = long_range(table, weapon, distance)
    bearing_on = [e for e in members if in_arc(e.at, e.facing, weapon.arc, target.at, breadth)]
    if not bearing_on:
        raise Refused("SEE-5", "The target is outside the field of fire.")
    lines = _clearest(table, bearing_on, target)

    def spots(ally: Miniature) -> bool:
        return ally not in members and sight.sees(table, ally, target)

    modifiers += sighting(table, nearest, weapon, lines, distance, spots)
    modifiers += size_bonus(table, fighter_of(table, nearest), fighter_of(table, target))
    modifiers += situation(table, nearest, target, False)
    return AttackPlan(
        unit=nearest.id,
        target=target.id,
        aim=target.at,
        weapon=weapon,
        slot=None,
        energy=weapon.energy,
        damage=weapon.damage,
        hit=shot_check(table, nearest, weapon, *modifiers),
        facing=nearest.facing,
        distance_cm=distance,
        lines=lines,
        level=target.level,
    )


def squad_fire(table: Table, squad: str, shots: Sequence[AttackPlan]) -> VolleyPlan:
    targets = {table.unit_of(shot.target) if shot.target else None for shot in shots}
    return VolleyPlan(
        unit=squad,
        target=targets.pop() if len(targets) == 1 else None,
        dice=spares.manned(table, shots),
        costs=tuple((shot.unit, shot.energy) for shot in shots),
    )
