"""ACT: from an order to its plan, and what it costs."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.rules import (
    at_once,
    care,
    climbing,
    deeds,
    drill,
    driving,
    flight,
    helping,
    magic,
    manoeuvres,
    marching,
    movement,
    objectives,
    riding,
    squads,
    together,
    weapons,
)
from wartime_sim.rules.at_once import AtOncePlan
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.basics import fighter_of, foes_of
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.driving import DrivePlan
from wartime_sim.rules.marching import MarchPlan
from wartime_sim.rules.melees import MeleePlan, plan_melee
from wartime_sim.rules.movement import MovePlan
from wartime_sim.rules.together import CoordinatedPlan, SquadFight, SquadMove
from wartime_sim.rules.volleys import VolleyPlan, plan_volley

Plan = (
    MovePlan | AttackPlan | Deed | SquadMove | SquadFight | CoordinatedPlan | VolleyPlan
    | MeleePlan | MarchPlan | DrivePlan | AtOncePlan
)  # fmt: skip
_GroupOrder = (
    orders.Together | orders.Coordinate | orders.FormUp | orders.March | orders.Pivot
    | orders.NameFront
)  # fmt: skip


def plan_action(table: Table, order: orders.Action, reaction: bool = False) -> Plan:
    """What the order would do, whoever's turn it is and whatever ENE its unit has."""
    riding.require_possible(table, order)
    flight.require_possible(table, order)
    if reaction:
        if isinstance(order, orders.Cast):
            return magic.plan_cast(table, order, reaction)
        if isinstance(order, orders.Drive):
            return driving.plan_drive(table, order, reaction)
        if isinstance(order, orders.Move):
            return movement.plan_move(table, order, reaction)
        if isinstance(order, orders.Attack):
            return together.attack_on(table, order, reaction)
        raise Refused("ACT-2", "A reaction is one attack, one spell or one step.")
    if isinstance(order, _GroupOrder):
        return _plan_group_order(table, order)
    if formation := table.formation(order.unit):
        return _plan_for_formation(table, order, formation.id)
    if order.unit not in table.groups:
        return _plan_for_one(table, order)
    if not isinstance(order, orders.Attack | orders.Charge):
        raise Refused("SQD-4", "Name the member of the squad who does that.")
    shared, idle = together.all_who_can(table, order)
    plan = together.plan_together(table, shared)
    return replace(plan, idle=idle) if isinstance(plan, VolleyPlan | SquadFight) else plan


def _plan_group_order(table: Table, order: _GroupOrder) -> Plan:
    match order:
        case orders.Together():
            return together.plan_together(table, order)
        case orders.Coordinate():
            return together.plan_coordinated(table, order)
        case orders.FormUp():
            return drill.plan_form_up(table, order)
        case orders.March():
            return marching.plan_march(table, order)
        case orders.Pivot() if any(each.aboard for each in table.standing(order.unit)):
            return driving.plan_pivot(table, order)
        case orders.Pivot():
            return drill.plan_pivot(table, order)
        case orders.NameFront():
            return drill.plan_name_front(table, order)


def _plan_for_formation(table: Table, order: orders.Action, formation: str) -> Plan:
    """FRM-4: whichever member is named, the formation acts."""
    match order:
        case orders.Attack():
            named = weapons.named(table, table.standing(formation), order.weapon)
            if order.weapon and not named:
                name = table.unit(formation).name
                raise Refused("COM-1", "{name} has no weapon “{id}”.", name=name, id=order.weapon)
            can_shoot = not foes_of(table, formation) and weapons.arms_of(table, formation, True)
            shoots = named.ranged if named else can_shoot and not order.weapon
            return (plan_volley if shoots else plan_melee)(table, replace(order, unit=formation))
        case orders.Charge():
            return marching.plan_block_charge(table, replace(order, unit=formation))
        case orders.LeaveMelee():
            return drill.plan_fall_back(table, order)
        case orders.AtOnce():
            raise Refused("FRM-4", "A formation does one thing at a time.")
        case (
            orders.Move()
            | orders.FollowUp()
            | orders.Climb()
            | orders.Drive()
            | orders.Embark()
            | orders.ChangeLevel()
        ):
            raise Refused("FRM-7", "A formation moves only as a block.")
        case orders.Exit():
            return manoeuvres.plan_exit(table, replace(order, unit=formation))
    if order.unit == formation:
        raise Refused("FRM-4", "Name the member of the formation who does that.")
    if isinstance(order, orders.WorkDoor | orders.ForceDoor | orders.UseMarker) and foes_of(
        table, formation
    ):
        raise Refused("FRM-7", "An engaged formation has its hands full.")
    return _plan_for_one(table, order)


def _plan_for_one(table: Table, order: orders.Action) -> Plan:
    match order:
        case orders.Move():
            return movement.plan_move(table, order)
        case orders.Attack():
            plan = together.attack_on(table, order)
            struck = table[plan.target] if plan.target else None
            if struck and not plan.weapon.ranged and fighter_of(table, struck) != struck.id:
                return plan_melee(table, orders.Attack(order.unit, struck.id, plan.weapon.id))
            return plan
        case orders.Charge():
            return movement.plan_charge(table, order)
        case orders.FollowUp():
            return movement.plan_follow_up(table, order)
        case orders.LeaveMelee():
            return manoeuvres.plan_leave_melee(table, order)
        case orders.Climb():
            return climbing.plan_climb(table, order)
        case orders.Exit() if table[order.unit].aboard:
            return riding.plan_exit(table, order)
        case orders.Exit():
            return manoeuvres.plan_exit(table, order)
        case orders.Heal():
            return care.plan_heal(table, order)
        case orders.Repair():
            return care.plan_repair(table, order)
        case orders.UsePotion():
            return care.plan_potion(table, order)
        case orders.Loot():
            return deeds.plan_loot(table, order)
        case orders.WorkDoor():
            return deeds.plan_door(table, order)
        case orders.ForceDoor():
            return deeds.plan_force(table, order)
        case orders.UseMarker():
            return deeds.plan_marker(table, order)
        case orders.Drive():
            return driving.plan_drive(table, order)
        case orders.Embark():
            return riding.plan_embark(table, order)
        case orders.Disembark():
            return riding.plan_disembark(table, order)
        case orders.ChangeLevel():
            return flight.plan_level(table, order)
        case orders.Cast():
            return magic.plan_cast(table, order)
        case orders.PickUp():
            return objectives.plan_pick_up(table, order)
        case orders.PutDown():
            return objectives.plan_put_down(table, order)
        case orders.Helped():
            return helping.plan_helped(table, order, plan_action)
        case orders.AtOnce():
            return at_once.plan_at_once(table, order, plan_action)
    return _plan_group_order(table, order)


def costs(table: Table, plan: Plan) -> dict[str, int]:
    """What each miniature or group pays in all. A formation pays for any of its members."""
    if isinstance(plan, SquadMove | SquadFight | CoordinatedPlan | VolleyPlan | MeleePlan):
        return dict(plan.costs)
    return {payer(table, plan.unit): plan.energy}


def attacks_in(plan: Plan) -> Sequence[AttackPlan]:
    """The shots and single blows that it makes from where everyone stands."""
    if isinstance(plan, VolleyPlan):
        return plan.dice
    if isinstance(plan, CoordinatedPlan):
        return (plan.finish, *plan.support)
    if isinstance(plan, AtOncePlan):
        return [each for each in plan.plans if isinstance(each, AttackPlan)]
    return (plan,) if isinstance(plan, AttackPlan) else ()


def payer(table: Table, unit: str) -> str:
    return unit if unit in table.groups else fighter_of(table, table[unit])


def actors(table: Table, plan: Plan) -> tuple[str, ...]:
    """ACT-2: a transport is seen to act when its riders do."""
    acting = [each for unit in costs(table, plan) for each in table.standing(unit)]
    return tuple(dict.fromkeys(id for each in acting for id in (each.id, each.aboard) if id))


def waiting_for(table: Table, plan: Plan) -> list[ev.Waited]:
    """SQD-4. Nobody waits for what is free, or for a reaction."""
    in_turn = table.unit_of(plan.unit) == table.acting
    return squads.waits(table, list(costs(table, plan))) if in_turn and plan.energy else []


def require_energy(table: Table, plan: Plan) -> None:
    level = fold(table, waiting_for(table, plan))
    for unit, cost in costs(table, plan).items():
        together.require_pool(min(level.standing(unit), key=lambda each: each.energy), cost)


def require_open_to(table: Table, plan: Plan) -> None:
    """What this activation has already ruled out."""
    squads.require_turn(table, plan.unit)
    for part in plan.plans if isinstance(plan, AtOncePlan) else ():
        require_open_to(table, part)
    moves = ("leave_melee", "climb", "exit", "pivot", "name_front", "embark", "change_level")
    barred = [each.unit for each in attacks_in(plan) if each.weapon.ranged]
    if isinstance(plan, Deed) and plan.began.action not in moves:
        barred = list(actors(table, plan))
    squads.require_no_charge(table, barred)
