"""What an attack that the rules have planned is worth, and the best to make from a spot."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from wartime_sim.bots import harm, weights
from wartime_sim.bots.ground import lattice_of
from wartime_sim.bots.troops import Forces, Troop
from wartime_sim.bots.vision import MOST_COVER, view_from
from wartime_sim.model.checks import Modifier
from wartime_sim.model.measures import round_half_up
from wartime_sim.model.orders import Attack
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import areas, melees, sight
from wartime_sim.rules.actions import Plan, plan_action
from wartime_sim.rules.attacks import LONGEST_SHOT, AttackPlan, situation
from wartime_sim.rules.basics import carrier, gap, gap_to_point
from wartime_sim.rules.melees import MeleePlan
from wartime_sim.rules.volleys import VolleyPlan

_MOST_FOUND, _MOST_TRIED = 2, 4  # targets for each weapon
_SCATTER_K = 10  # BAS-3
_RESCUE_K = 7  # how near a casualty's friend must be to revive it next round
_GOOD_ENOUGH = 0.8  # of the guess at the next target, which is then not tried
_HIDDEN = 0.2  # the chance of a line that the rough map does not show


def _stake(forces: Forces, victim: Miniature) -> float:
    """Its worth as a target, which is negative for a friend."""
    troop = forces.troop(victim)
    if victim.team == forces.team:
        return -weights.FRIENDLY_FIRE * troop.worth * (1 if victim.active else weights.FINISH)
    if victim.active:
        return troop.worth
    near = any(gap(victim, each) < _RESCUE_K * forces.table.klik for each in forces.enemies)
    revivable = troop.frame.endurance is None and troop.frame.left >= victim.profile.con - 1
    return weights.FINISH * troop.worth * (near and revivable and not victim.group)


def _hit(
    forces: Forces, plan: AttackPlan, victim: Miniature, cover: Modifier | None, half: bool = False
) -> float:
    troop, damage = forces.troop(victim), plan.damage * (1 + plan.doubled)
    if not troop.hurt_by(plan.weapon):
        return 0.0
    damage = round_half_up(damage / 2) if half else damage
    share = harm.shot(troop.frame, damage, plan.hit.target, cover.value if cover else 0)
    return share * _stake(forces, victim)


def value(forces: Forces, table: Table, plan: Plan | None) -> float:
    """`table` may have the attacker somewhere else than `forces` has."""
    if isinstance(plan, VolleyPlan):
        marks = plan.marks or [None]
        total = 0.0
        for index, die in enumerate(plan.dice):
            mark = marks[index % len(marks)]
            drawn = (mark.melee or (mark,)) if mark else ()
            total += sum(_hit(forces, die, table[e.victim], e.cover) / len(drawn) for e in drawn)
        own = forces.troop(forces.table[plan.dice[0].unit])
        # A fumble strikes the shooters, and so may a critical defence (FRM-11).
        backfires = len(plan.dice) * (1 + plan.ripostes * plan.dice[0].hit.chance)
        return total - backfires * harm.fumble(own.frame) * own.worth
    if isinstance(plan, MeleePlan):
        return _exchange(forces, table, plan)
    if not isinstance(plan, AttackPlan):
        return 0.0
    own = forces.troop(forces.table[plan.unit])
    risk = harm.fumble(own.frame) * own.worth
    if plan.weapon.area:
        return _burst(forces, table, plan) - risk
    target = table[plan.target or ""]
    if plan.counter:
        foe = forces.troop(target)
        return duel(forces, own, foe, plan.damage, plan.hit.target, plan.counter.target)
    true, cover = (
        plan.steady.chance if plan.steady else 1.0,
        plan.lines.cover if plan.lines else None,
    )
    strays = [_hit(forces, plan, table[each], cover) for each in plan.bystanders]
    astray = sum(strays) / len(strays) if strays else 0.0
    return true * _hit(forces, plan, target, cover) + (1 - true) * astray - risk


def duel(forces: Forces, own: Troop, foe: Troop, damage: int, hit: int, counter: int) -> float:
    dealt, suffered = harm.bout(own.frame, foe.frame, damage, foe.back_blow, hit, counter).tolist()
    return float(dealt * foe.worth - suffered * own.worth * forces.back_blow)


def _exchange(forces: Forces, table: Table, plan: MeleePlan) -> float:
    total = 0.0
    for fighter in plan.fighters:
        for foe, count in melees.usual_shares(table, fighter):
            die = melees.die_against(table, plan, fighter, foe)
            dealt = count * _hit(forces, die, table[die.target or ""], None)
            total += dealt if dealt > 0 else dealt / weights.FRIENDLY_FIRE
    return total


def _burst(forces: Forces, table: Table, plan: AttackPlan) -> float:
    """It never fires with a friend under the burst, and counts those that a miss could reach."""
    caught = areas.under(table, plan)
    if any(each.miniature.team == forces.team for each in caught):
        return 0.0
    reached = [each for each in caught if not each.sheltered]
    total = sum(_hit(forces, plan, each.miniature, each.cover, not each.wholly) for each in reached)
    if areas.scatter_dice(table, plan):
        width = 2 * plan.weapon.area + 1
        for friend in (each for each in table if each.active and each.team == forces.team):
            away = gap_to_point(friend, plan.aim) / table.klik
            if away < _SCATTER_K + plan.weapon.area:
                chance = width / _SCATTER_K * min(1, width / (math.tau * max(away, 0.1)))
                struck = harm.landed(forces.troop(friend).frame, plan.damage)
                total += (1 - plan.hit.chance) * chance * struck * _stake(forces, friend)
    return total


def _likely_targets(
    forces: Forces, table: Table, unit: Miniature, gun: Weapon, aim: int
) -> list[tuple[Miniature, float]]:
    """By a rough guess at each shot, the best first."""
    cell, guesses = int(lattice_of(table).cells(np.array(unit.at))), {}
    fallen = [e for e in table if e.status == "unconscious" and e.team != unit.team]
    for each in (*(foe.lead for foe in forces.foes_near(unit.at)), *fallen):
        foe = forces.troop(each)
        away = min(sight.apart(table, unit, e) for e in foe.members) / table.klik
        if away > gun.range_k * LONGEST_SHOT or not (foe.exposed and foe.hurt_by(gun)):
            continue
        if not sight.levels_meet(unit, each) or (stake := _stake(forces, each)) <= 0:
            continue
        view = view_from(table, carrier(table, each))
        hit = aim + sum(e.value for e in situation(table, unit, each, False))
        hit -= math.ceil(max(0, away / gun.range_k - 1) * 10)
        guess = stake * harm.shot(
            foe.frame, gun.damage, hit, min(MOST_COVER, int(view.screen[cell]))
        )
        guess *= 1 if view.seen[cell] else _HIDDEN
        guesses[each.id] = guess * (weights.BUSY if foe.engaged else 1)
    return [
        (table[each], guesses[each]) for each in sorted(guesses, key=lambda each: -guesses[each])
    ]


def attacks_from(
    forces: Forces, table: Table, unit: Miniature, energy: int
) -> Iterator[tuple[Attack, int, float]]:
    """The best for each weapon, with its ENE and its worth."""
    own = forces.troop(forces.table[unit.id])
    if own.engaged and not unit.aboard:
        arms = [own.blade, *(w for w in unit.weapons if not w.ranged)] if own.blade else []
        choices = [(each, [(table[foe], math.inf) for foe in own.engaged]) for each in arms]
    else:
        guns = [(gun, aim) for gun, aim in own.guns if gun.energy <= energy]
        choices = [(gun, _likely_targets(forces, table, unit, gun, aim)) for gun, aim in guns]
    for weapon, targets in {weapon.id: (weapon, some) for weapon, some in choices}.values():
        found: list[tuple[Attack, int, float]] = []
        for target, guess in targets[:_MOST_TRIED] if weapon.energy <= energy else ():
            if not weapon.area and any(worth > _GOOD_ENOUGH * guess for *_, worth in found):
                break
            order = Attack(unit.id, target.id, weapon.id)
            with suppress(Refused):
                plan = plan_action(table, order)
                found.append((order, plan.energy, value(forces, table, plan)))
            if weapon.ranged and sum(worth > 0 for *_, worth in found) == _MOST_FOUND:
                break
        if found and (best := max(found, key=lambda each: each[2]))[2] > weights.LEAST_GAIN:
            yield best
