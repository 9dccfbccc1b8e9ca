"""ACT: from an order to its plan, and who may react to it."""

from typing import NamedTuple

from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import deeds, manoeuvres, movement
from wartime_sim.rules.attacks import AttackPlan, plan_attack
from wartime_sim.rules.basics import engaged_with
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.movement import MovePlan
from wartime_sim.rules.sight import notices
from wartime_sim.rules.traits import hidden
from wartime_sim.rules.weapons import usable

Plan = MovePlan | AttackPlan | Deed


def plan_action(table: Table, order: orders.Action, reaction: bool = False) -> Plan:
    """What the order would do, whoever's turn it is and whatever ENE its unit has."""
    match order:
        case orders.Move():
            return movement.plan_move(table, order, reaction)
        case orders.Attack():
            return plan_attack(table, order, reaction)
        case _ if reaction:
            raise Refused("ACT-2", "A reaction is one attack or one step.")
        case orders.Charge():
            return movement.plan_charge(table, order)
        case orders.FollowUp():
            return movement.plan_follow_up(table, order)
        case orders.LeaveMelee():
            return manoeuvres.plan_leave_melee(table, order)
        case orders.Climb():
            return manoeuvres.plan_climb(table, order)
        case orders.Exit():
            return manoeuvres.plan_exit(table, order)
        case orders.Heal():
            return deeds.plan_heal(table, order)
        case orders.Repair():
            return deeds.plan_repair(table, order)
        case orders.UsePotion():
            return deeds.plan_potion(table, order)
        case orders.Loot():
            return deeds.plan_loot(table, order)
        case orders.WorkDoor():
            return deeds.plan_door(table, order)
        case orders.ForceDoor():
            return deeds.plan_force(table, order)
        case orders.UseMarker():
            return deeds.plan_marker(table, order)


def require_energy(table: Table, plan: Plan) -> None:
    """RND-3."""
    left = table[plan.unit].energy
    if plan.energy > left:
        raise Refused("RND-3", "Needs {cost} ENE, with {left} left.", cost=plan.energy, left=left)


class Reactor(NamedTuple):
    """A miniature that may react, and how."""

    miniature: Miniature
    attacks: tuple[AttackPlan, ...]
    may_step: bool


def reactors(table: Table, side: str, actor: Miniature, silent: bool = False) -> list[Reactor]:
    """ACT-2: those of a side who notice the actor and can afford to do something about it."""
    if not actor.active or hidden(actor):
        return []
    found = []
    for each in table:
        if each.side == side and each.active and notices(table, each, actor, silent):
            attacks = []
            for weapon, _ in usable(table, each):
                if 2 * weapon.energy <= each.energy:
                    try:
                        order = orders.Attack(each.id, actor.id, weapon.id)
                        attacks.append(plan_attack(table, order, reaction=True))
                    except Refused:
                        continue
            may_step = each.energy >= 2 and not engaged_with(table, each)
            if attacks or may_step:
                found.append(Reactor(each, tuple(attacks), may_step))
    return found


def enemy_sides(table: Table, actor: Miniature) -> tuple[str, ...]:
    """In initiative order."""
    return tuple(side for side in table.initiative if table.scenario.side(side).team != actor.team)
