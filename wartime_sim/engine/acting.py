"""Carrying out an action, and what follows every one."""

from contextlib import suppress

from msgspec.structs import replace

from wartime_sim.engine import combat, drives, shock, trays, walks
from wartime_sim.engine.nerves import CheckNerves
from wartime_sim.engine.reacting import Reactions
from wartime_sim.engine.rolling import AfterRolls, roll_checks
from wartime_sim.engine.turn import Task, Turn
from wartime_sim.model import events as ev
from wartime_sim.model.measures import length
from wartime_sim.model.orders import Attack, Charge, Single
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.rules import (
    actions,
    blows,
    formations,
    psychology,
    riding,
    spares,
    spell_weapons,
    together,
    wrecks,
)
from wartime_sim.rules.actions import Plan
from wartime_sim.rules.at_once import AtOncePlan, Part
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.checks import opposed_winner
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.driving import DrivePlan
from wartime_sim.rules.marching import MarchPlan
from wartime_sim.rules.melees import MeleePlan, plan_melee
from wartime_sim.rules.movement import MovePlan, plan_charge
from wartime_sim.rules.reactions import enemy_sides
from wartime_sim.rules.together import CoordinatedPlan, SquadFight, SquadMove
from wartime_sim.rules.volleys import VolleyPlan


def begin(turn: Turn, plan: Plan, reaction: bool = False) -> None:
    turn.emit(*actions.waiting_for(turn.table, plan))
    table = turn.table
    sides = () if reaction else enemy_sides(table, table.unit(plan.unit).team)
    turn.then(
        Recover(plan.unit, table),
        CloseRanks(any(each.weapon.area for each in actions.attacks_in(plan)), table),
        CheckNerves(plan.unit, table, table.will_owed if reaction else ()),
        Reactions(actions.actors(table, plan), sides),
    )
    carry_out(turn, plan)


def carry_out(turn: Turn, plan: Plan) -> None:
    match plan:
        case AttackPlan():
            combat.announce(turn, plan)
            combat.attack(turn, plan)
        case Deed():
            payer = actions.payer(turn.table, plan.unit)
            turn.emit(plan.began, ev.EnergySpent(payer, plan.energy - plan.refund))
            turn.emit(*[ev.Helping(plan.helpers, plan.energy)] * bool(plan.helpers), *plan.always)
            if plan.reveals:
                combat.reveal(turn, plan.unit)
            if plan.first:
                roll_checks(turn, [plan.first], Prepared(plan))
            else:
                roll_checks(turn, plan.checks, Attempted(plan))
        case DrivePlan():
            drives.drive(turn, plan)
        case AtOncePlan():
            turn.emit(ev.AtOnceBegan(plan.unit, len(plan.orders), plan.energy))
            parts = (NextAtOnce(each, plan.plans[:n]) for n, each in enumerate(plan.orders))
            turn.then(*parts, DoneAtOnce(plan.unit))
        case MovePlan():
            using = plan.attack.weapon.name if plan.attack else ""
            target = plan.attack.target if plan.attack else plan.charged
            turn.emit(ev.ActionBegan(plan.unit, plan.action, target, using, reaction=plan.reaction))
            turn.emit(*[ev.Charged(plan.unit, round(length(plan.path), 3))] * bool(plan.charged))
            walks.set_off(turn, plan)
        case SquadMove():
            turn.emit(ev.ActionBegan(plan.unit, plan.moves[0].action))
            walks.set_off(turn, plan)
        case MarchPlan(attack=None):
            turn.emit(ev.ActionBegan(plan.unit, "march"))
            walks.set_off(turn, plan)
        case MarchPlan(attack=MeleePlan() as attack):
            turn.emit(ev.ActionBegan(plan.unit, "charge", attack.target, attack.weapon.name))
            turn.emit(ev.Charged(plan.unit, round(length(plan.path), 3)))
            walks.set_off(turn, plan)
        case VolleyPlan():
            alike = all(die.weapon.name == plan.weapon.name for die in plan.dice)
            turn.emit(ev.ActionBegan(plan.unit, "volley", plan.target, plan.weapon.name * alike))
            trays.volley(turn, plan)
        case MeleePlan():
            turn.emit(ev.ActionBegan(plan.unit, "melee", plan.target, plan.weapon.name))
            trays.melee(turn, plan)
        case SquadFight():
            exchange = [FallOn(plan, plan.formation)] if plan.formation else []
            down = {each.id for each in turn.table if not each.active}
            fights = [NextToFight(each, not exchange, each.target in down) for each in plan.orders]
            turn.then(*fights, *exchange)
        case CoordinatedPlan():
            turn.emit(ev.ActionBegan(plan.unit, "coordinate", plan.finish.target))
            turn.emit(*(ev.EnergySpent(unit, cost) for unit, cost in plan.costs[1:]))
            for support in plan.support:
                used = spell_weapons.charge_used(
                    turn.table, support.unit, support.weapon, support.slot
                )
                turn.emit(*used)
                combat.take_aim(turn, support)
            roll_checks(turn, [each.hit for each in plan.support], Supported(plan.finish))


class Prepared(AfterRolls, frozen=True):
    deed: Deed

    def run(self, turn: Turn) -> None:
        if self.rolls[0].passed:
            roll_checks(turn, self.deed.checks, Attempted(self.deed))


class Attempted(AfterRolls, frozen=True):
    deed: Deed

    def run(self, turn: Turn) -> None:
        deed, rolls = self.deed, self.rolls
        if deed.against:
            winner = opposed_winner(*rolls)
            turn.emit(ev.OpposedSettled(winner.check.unit if winner else None))
        if deed.succeeds(rolls):
            if deed.refund:
                turn.emit(ev.EnergySpent(deed.unit, deed.refund))
            turn.emit(*(deed.critical if deed.critical and rolls[0].critical else deed.success))
            for unit in (deed.unit, deed.began.target or deed.unit):
                for each in turn.table.members(unit):
                    turn.emit(*blows.succumb(turn.table, each))
            combat.expose(turn)
        else:
            turn.emit(*deed.failure)
            if deed.fall and rolls[0].fumble:
                turn.then(combat.Land(deed.fall))
        if deed.tests_will:
            turn.emit(*psychology.owe(turn.table, deed.unit, "action"))


class NextAtOnce(Task, frozen=True):
    """ACT-4: it lapses if it has become impossible, or dearer than what was paid."""

    order: Single
    earlier: tuple[Part, ...]

    def run(self, turn: Turn) -> None:
        table, unit = turn.table, self.order.unit
        if table[unit].active and table.acting == table.unit_of(unit):
            try:
                plan = actions.plan_action(table, self.order)
                together.require_pool(table[unit], plan.energy)
            except Refused:
                return
            if isinstance(plan, AttackPlan):
                plan = spares.with_next(table, plan, self.earlier)
            carry_out(turn, plan)


class DoneAtOnce(Task, frozen=True):
    unit: str

    def run(self, turn: Turn) -> None:
        turn.emit(ev.AtOnceEnded(self.unit, turn.table[self.unit].prepaid))


class Recover(Task, frozen=True):
    """What an action leaves to clear up: riders of wrecks, and those whom the effort shocks."""

    actor: str
    before: Table

    def run(self, turn: Turn) -> None:
        turn.emit(*riding.set_down(turn.table))
        shock.after_action(turn, self.before, self.actor)


class NextToFight(Task, frozen=True):
    """One member's part in a squad's order. It lapses, unpaid, if its target has since fallen."""

    order: Attack | Charge
    strikes: bool  # a charge at a formation only runs
    finishing: bool = False  # its target was already down when the order was given

    def run(self, turn: Turn) -> None:
        order, table = self.order, turn.table
        able = table[order.unit].active and table.acting == table.unit_of(order.unit)
        if able and (self.finishing or table.standing(order.target or "")):
            with suppress(Refused):
                plan: AttackPlan | MovePlan
                if isinstance(order, Charge):
                    plan = plan_charge(table, order, in_order=True)
                else:
                    plan = together.attack_on(table, order)
                together.require_pool(table[order.unit], plan.energy)
                carry_out(turn, plan if self.strikes else replace(plan, attack=None))


class FallOn(Task, frozen=True):
    """SQD-6 and FRM-14: those of a squad's chargers who arrived fight one exchange."""

    charge: SquadFight
    formation: str

    def run(self, turn: Turn) -> None:
        table, squad = turn.table, self.charge.unit
        if table.acting == squad and table.standing(squad) and table.standing(self.formation):
            charged = [unit for unit, _ in table.charges if unit in dict(self.charge.costs)]
            with suppress(Refused):
                strike = Attack(squad, self.formation, self.charge.orders[0].weapon)
                plan = plan_melee(table, strike, charged)
                for unit, cost in plan.costs:
                    together.require_pool(table[unit], cost)
                carry_out(turn, plan)


class Supported(AfterRolls, frozen=True):
    """SQD-7."""

    finish: AttackPlan

    def run(self, turn: Turn) -> None:
        criticals = sum(roll.critical for roll in self.rolls)
        plan = together.softened(
            turn.table, self.finish, criticals, sum(e.fumble for e in self.rolls)
        )
        turn.emit(ev.Softened(plan.target or "", -plan.softened.value if plan.softened else 0))
        carry_out(turn, plan)


class CloseRanks(Task, frozen=True):
    area: bool = False
    before: Table | None = None  # as the action found it

    def run(self, turn: Turn) -> None:
        area = self.area or bool(self.before and wrecks.blew_up(self.before, turn.table))
        for group in turn.table.groups.values():
            if turn.table[group.members[0]].status not in ("reserve", "undeployed"):
                turn.emit(*formations.close_ranks(turn.table, group, area))
