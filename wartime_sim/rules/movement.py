"""MOV: the orders that walk a path."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.geometry.sweep import run_at
from wartime_sim.model import grid
from wartime_sim.model.checks import Check
from wartime_sim.model.events import ActionName
from wartime_sim.model.measures import (
    OVERLAP_CM,
    Outline,
    Point,
    bearing,
    heading,
    length,
    snap,
    snap_angle,
    stretch,
)
from wartime_sim.model.orders import Attack, Charge, FollowUp, Move
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.attacks import AttackPlan, first_allowed, plan_attack, targets_in
from wartime_sim.rules.basics import (
    across,
    board,
    body,
    engaged_with,
    in_contact,
    moved,
    neighbours,
    on_grid,
    placed,
    spacing,
    square_of,
    without,
)
from wartime_sim.rules.checks import OUT_OF_TURN, attribute_check
from wartime_sim.rules.melees import MeleePlan, plan_melee
from wartime_sim.rules.sight import facing, sees
from wartime_sim.rules.squares import along_squares
from wartime_sim.rules.standing import overlaps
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
    attack: AttackPlan | MeleePlan | None = None  # that ends a charge, as made on arriving
    charged: str | None = None  # the miniature that a charge runs at

    @property
    def energy(self) -> int:
        walking = sum(stride.difficulty for stride in self.strides) * self.price
        return walking + (self.attack.energy if self.attack else 0)

    @property
    def hurdles(self) -> int:
        return sum(len(stride.hurdles) for stride in self.strides)


def require_free(table: Table, mover: Miniature) -> None:
    """MOV-10: no melee holds a transport."""
    if not mover.transport and engaged_with(table, mover):
        raise Refused("MOV-6", "{name} is engaged and must leave the melee first.", name=mover.name)


def _path(table: Table, mover: Miniature, points: Outline) -> Outline:
    path = [mover.at]
    for point in map(snap, points):
        if point != path[-1]:
            path.append(point)
    found = along_squares(table, mover, tuple(path)) if on_grid(table) else tuple(path)
    if length(found) <= OVERLAP_CM:
        raise Refused("MOV-1", "That move goes nowhere.")
    return found


def step_price(table: Table, silent: bool, reaction: bool) -> int:
    return (table.scenario.rules.silent_move_factor if silent else 1) * (2 if reaction else 1)


def plan_move(table: Table, order: Move, reaction: bool = False) -> MovePlan:
    mover = table[order.unit]
    require_free(table, mover)
    path = _path(table, mover, order.path)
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
    if mover.id not in table.free_steps:
        raise Refused("COM-5", "The free step comes straight after downing an enemy in melee.")
    path = _path(table, mover, (order.to,))
    strides = walk(table, mover, path)
    if len(strides) > 1:
        raise Refused("COM-5", "Only one step is free.")
    return MovePlan(unit=mover.id, action="follow_up", path=path, strides=strides, price=0)


def plan_charge(table: Table, order: Charge, in_order: bool = False) -> MovePlan:
    """COM-6, at the nearest of a group that can be reached. `in_order`: its turn is already set."""
    mover = table[order.unit]
    require_free(table, mover)

    # SQD-6: squadmates are leapt over, and so hide nobody.
    mates = {each.id for each in table.standing(table.unit_of(mover.id))} - {mover.id}
    in_sight = without(table, mates)

    def charge(target: Miniature, aside: bool = False) -> MovePlan:
        if target.aboard or target.level != mover.level:
            raise Refused("MOV-7", "A charge needs a target on foot at the same level.")
        ends = _run_ends(table, mover, target)
        run = spacing(table, mover, target) if on_grid(table) else length((mover.at, ends[0]))
        require_run_up(in_sight, [facing(mover, target.at)], target, run)
        plan = _charge(table, mover, target, order.weapon) if on_grid(table) else None
        run = length(plan.path) if plan else run
        if (
            mover.group
            and not in_order
            and any(run < earlier - 0.002 for _, earlier in table.charges)
        ):
            raise Refused("SQD-6", "The nearest to the enemy must charge first.")
        return plan or _charge(table, mover, target, order.weapon, aside)

    targets = targets_in(table, [mover], order.target)
    try:
        return first_allowed(targets, charge)
    except Refused:
        if not (mates and table.formation(targets[0].id)):
            raise
    return first_allowed(targets, partial(charge, aside=True))


def _run_ends(table: Table, mover: Miniature, target: Miniature) -> list[Point]:
    """Where a straight run meets the target. On a grid several squares are as few steps away."""
    if not on_grid(table):
        return [run_at(board(table), mover.at, mover.radius, body(table, target))]
    size, here, (column, row) = (
        across(table, mover),
        square_of(table, mover),
        square_of(table, target),
    )
    span = across(table, target)
    places = grid.covered((column - size, row - size), size + span + 1)
    fewest = grid.squares_between(here, size, (column, row), span)
    ends = [
        grid.centre_of(e, size, table.klik) for e in places if len(grid.line(here, e)) == fewest
    ]
    return sorted(ends, key=lambda end: math.dist(mover.at, end)) or [mover.at]


def _ends_aside(table: Table, mover: Miniature, target: Miniature) -> Iterator[Point]:
    """SQD-6: other free places on a formation's member, if a squadmate has taken the nearest."""
    side, touching = bearing(target.at, mover.at), mover.radius + target.radius + 0.002
    longest = table.scenario.rules.charge_distance == "maximum"
    others = [each for each in neighbours(table, target, touching) if each.has_base]
    for turn in sorted(range(-80, 81, 5), key=abs):
        there = placed(mover, snap(heading(target.at, side + turn, touching)))
        too_far = longest and math.dist(mover.at, there.at) > CHARGE_STEPS * step_cm(table, mover)
        if not (too_far or any(overlaps(table, there, each) for each in others)):
            yield there.at


def _run(
    table: Table, mover: Miniature, target: Miniature, aside: bool
) -> tuple[Outline, tuple[Stride, ...]]:
    squadmates = [each.id for each in table.members(table.unit_of(mover.id))]
    refusals = []
    for end in chain(
        _run_ends(table, mover, target), _ends_aside(table, mover, target) if aside else ()
    ):
        try:
            path = _path(table, mover, (end,))
            return path, walk(table, mover, path, leaping=squadmates)  # SQD-6
        except Refused as refused:
            refusals.append(refused)
    raise refusals[0]


def _charge(
    table: Table, mover: Miniature, target: Miniature, weapon_id: str | None, aside: bool = False
) -> MovePlan:
    weapon, _ = melee_weapon(table, mover, weapon_id)
    path: Outline = (mover.at,)
    strides: tuple[Stride, ...] = ()
    if not in_contact(table, mover, target):
        require_free(table, mover)
        path, strides = _run(table, mover, target, aside)
    arrived = moved(table, mover.id, path[-1])
    strike = Attack(mover.id, target.id, weapon.id)
    attack: AttackPlan | MeleePlan = (
        plan_melee(arrived, strike, charging=(mover.id,))
        if table.formation(target.id)
        else plan_attack(arrived, strike, charging=True)
    )
    return MovePlan(
        unit=mover.id, action="charge", path=path, strides=strides, attack=attack, charged=target.id
    )


def plan_rest(
    table: Table, plan: MovePlan, reached: float, passing: Sequence[str] = ()
) -> MovePlan:
    """ACT-2: what is left of a paused move, on the table as the reaction left it."""
    mover = table[plan.unit]
    if plan.charged:
        if not table[plan.charged].active:
            raise Refused("COM-6", "{name} is already down.", name=table[plan.charged].name)
        weapon = plan.attack.weapon.id if plan.attack else None
        aside = bool(mover.group and table.formation(plan.charged))
        rest = _charge(table, mover, table[plan.charged], weapon, aside)
        return rest if plan.attack else replace(rest, attack=None)
    require_free(table, mover)
    path = stretch(plan.path, reached, length(plan.path))
    strides = walk(without(table, passing), mover, path)
    return replace(plan, path=path, strides=strides, stealth=None)


def require_run_up(
    table: Table, movers: Sequence[Miniature], target: Miniature, run: float
) -> None:
    if not target.active:
        raise Refused("COM-6", "{name} is already down.", name=target.name)
    limit = CHARGE_STEPS * min(step_cm(table, mover) for mover in movers)
    limit_k = limit / table.klik
    if not any(sees(table, mover, target) for mover in movers):
        raise Refused("COM-6", "A charge needs its target in view and in sight.")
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
