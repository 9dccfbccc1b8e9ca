"""ACT-4: several actions at once."""

from collections.abc import Callable

from msgspec import Struct

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.rules import driving, spares
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.driving import DrivePlan
from wartime_sim.rules.movement import MovePlan, facing_after

MOST = 5  # any more could pass only on a 1
Part = MovePlan | AttackPlan | Deed | DrivePlan
_Moves = orders.Move | orders.Drive | orders.Climb | orders.LeaveMelee | orders.ChangeLevel


class AtOncePlan(Struct, frozen=True, kw_only=True):
    unit: str
    orders: tuple[orders.Single, ...]
    plans: tuple[Part, ...]  # each as it will be if those before it go well
    tables: tuple[Table, ...]  # that each was made on

    @property
    def energy(self) -> int:
        return sum(each.energy for each in self.plans)


def plan_at_once(
    table: Table, order: orders.AtOnce, plan: Callable[[Table, orders.Action], object]
) -> AtOncePlan:
    count = len(order.orders)
    if not 2 <= count <= MOST or any(each.unit != order.unit for each in order.orders):
        raise Refused("ACT-4", "Name two to {most} actions of one miniature.", most=MOST)
    if sum(isinstance(each, _Moves) for each in order.orders) > 1:
        raise Refused("ACT-4", "Only one of the actions may be a move.")
    table = table.changing(order.unit, at_once=count)
    plans: list[Part] = []
    tables = []
    for each in order.orders:
        part = plan(table, each)
        if not isinstance(part, Part):
            raise Refused("ACT-4", "A melee with a formation is an action by itself.")
        if isinstance(part, AttackPlan):
            if spares.all_in_use(table[part.mounted_on or part.unit], part.weapon, plans):
                raise Refused("ACT-4", "Each weapon is used once: {name}.", name=part.weapon.name)
            part = spares.with_next(table, part, plans)
        plans.append(part)
        tables.append(table)
        table = gone_well(table, part)
    return AtOncePlan(
        unit=order.unit, orders=order.orders, plans=tuple(plans), tables=tuple(tables)
    )


def gone_well(table: Table, part: Part) -> Table:
    match part:
        case MovePlan():
            facing = facing_after(table, part, part.path)
            moved = ev.Moved(part.unit, part.path, facing)
            return fold(table, [ev.ActionBegan(part.unit, part.action), moved])
        case DrivePlan():
            return driving.arrived(fold(table, [ev.ActionBegan(part.unit, "drive")]), part)
        case Deed():
            return fold(table, [part.began, *part.always, *part.success])
        case AttackPlan():
            return fold(table, [ev.ActionBegan(part.unit, "shoot")])
