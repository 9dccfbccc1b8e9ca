"""MOV: the orders that walk a path."""

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.geometry.sweep import sweep
from wartime_sim.model.checks import Check
from wartime_sim.model.events import ActionName
from wartime_sim.model.measures import (
    OVERLAP_CM,
    Outline,
    bearing,
    length,
    snap,
    snap_angle,
    stretch,
)
from wartime_sim.model.orders import Attack, Charge, FollowUp, Move
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.attacks import AttackPlan, plan_attack, require_target
from wartime_sim.rules.basics import board, body, engaged_with, in_contact, placed
from wartime_sim.rules.checks import OUT_OF_TURN, attribute_check
from wartime_sim.rules.sight import facing, sees
from wartime_sim.rules.walking import Stride, step_cm, walk
from wartime_sim.rules.weapons import melee_weapon

CHARGE_STEPS = 4  # COM-6


class MovePlan(Struct, frozen=True, kw_only=True):
    unit: str
    action: ActionName
    path: Outline  # from where the unit stands
    strides: tuple[Stride, ...]
    facing: float | None = None  # at the end; None for the way that it walked
    price: int = 1  # ENE for each point of difficulty
    reaction: bool = False
    stealth: Check | None = None
    attack: AttackPlan | None = None  # that ends a charge, as it would be made on arriving

    @property
    def energy(self) -> int:
        walking = sum(stride.difficulty for stride in self.strides) * self.price
        return walking + (self.attack.energy if self.attack else 0)

    @property
    def hurdles(self) -> int:
        return sum(len(stride.hurdles) for stride in self.strides)


def require_free(table: Table, mover: Miniature) -> None:
    if engaged_with(table, mover):
        raise Refused("MOV-6", "{name} is engaged and must leave the melee first.", name=mover.name)


def _path(mover: Miniature, points: Outline) -> Outline:
    path = [mover.at]
    for point in map(snap, points):
        if point != path[-1]:
            path.append(point)
    if length(path) <= OVERLAP_CM:
        raise Refused("MOV-1", "That move goes nowhere.")
    return tuple(path)


def step_price(table: Table, silent: bool, reaction: bool) -> int:
    return (table.scenario.rules.silent_move_factor if silent else 1) * (2 if reaction else 1)


def plan_move(table: Table, order: Move, reaction: bool = False) -> MovePlan:
    mover = table[order.unit]
    require_free(table, mover)
    path = _path(mover, order.path)
    strides = walk(table, mover, path)
    if reaction and (len(strides) > 1 or order.silent):
        raise Refused("ACT-2", "A reaction moves one plain step at most.")
    turned = None if order.facing is None else snap_angle(order.facing)
    if reaction and turned not in (None, mover.facing):
        raise Refused("MOV-2", "A character turns only in its own activation.")
    return MovePlan(
        unit=mover.id,
        action="sneak" if order.silent else "move",
        path=path,
        strides=strides,
        facing=turned,
        price=step_price(table, order.silent, reaction),
        reaction=reaction,
        stealth=attribute_check(table, mover, "silent", "agi") if order.silent else None,
    )


def plan_follow_up(table: Table, order: FollowUp) -> MovePlan:
    mover = table[order.unit]
    if not table.free_step:
        raise Refused("COM-5", "The free step comes straight after downing an enemy in melee.")
    path = _path(mover, (order.to,))
    strides = walk(table, mover, path)
    if len(strides) > 1:
        raise Refused("COM-5", "Only one step is free.")
    return MovePlan(unit=mover.id, action="follow_up", path=path, strides=strides, price=0)


def plan_charge(table: Table, order: Charge, under_way: bool = False) -> MovePlan:
    """COM-6. One that is `under_way` has already had its view and its distance checked."""
    mover = table[order.unit]
    target = require_target(table, mover, order.target)
    weapon, _ = melee_weapon(table, mover, order.weapon)
    run = sweep(board(table), mover.at, target.at, mover.radius, [body(table, target)])
    path: Outline = (mover.at,)
    strides: tuple[Stride, ...] = ()
    if not (under_way and in_contact(table, mover, target)):
        require_free(table, mover)
        if not under_way:
            _require_run_up(table, mover, target, length((mover.at, run)))
        path = _path(mover, (run,))
        strides = walk(table, mover, path)
    arrived = table.with_miniature(placed(mover, path[-1]))
    attack = plan_attack(arrived, Attack(mover.id, target.id, weapon.id), charging=True)
    return MovePlan(unit=mover.id, action="charge", path=path, strides=strides, attack=attack)


def plan_rest(table: Table, plan: MovePlan, reached: float) -> MovePlan:
    """ACT-2: what is left of a paused move, on the table as the reaction left it."""
    if plan.attack and plan.attack.target:
        charge = Charge(plan.unit, plan.attack.target, plan.attack.weapon.id)
        return plan_charge(table, charge, under_way=True)
    require_free(table, table[plan.unit])
    path = stretch(plan.path, reached, length(plan.path))
    return replace(plan, path=path, strides=walk(table, table[plan.unit], path), stealth=None)


def _require_run_up(table: Table, mover: Miniature, target: Miniature, run: float) -> None:
    if not target.active:
        raise Refused("COM-6", "{name} is already down.", name=target.name)
    if not sees(table, facing(mover, target.at), target):
        raise Refused("COM-6", "A charge needs its target in view and in sight.")
    limit = CHARGE_STEPS * step_cm(table, mover)
    limit_k = limit / table.klik
    if table.scenario.rules.charge_distance == "minimum":
        if run < limit - 0.002:
            raise Refused("COM-6", "Too close: a charge needs a run of {k} K.", k=limit_k)
    elif run > limit + 0.002:
        raise Refused("COM-6", "Too far: a charge runs {k} K at most.", k=limit_k)


def hurdle_check(table: Table, plan: MovePlan) -> Check:
    """MOV-8."""
    modifiers = [OUT_OF_TURN] if plan.reaction else []
    return attribute_check(table, table[plan.unit], "obstacle", "agi", *modifiers)


def facing_after(table: Table, plan: MovePlan, walked: Outline) -> float:
    """MOV-2: a mover looks where it goes, except out of turn."""
    if plan.reaction or walked[-2] == walked[-1]:
        return table[plan.unit].facing
    if plan.facing is not None and walked[-1] == plan.path[-1]:
        return plan.facing
    return bearing(walked[-2], walked[-1])
