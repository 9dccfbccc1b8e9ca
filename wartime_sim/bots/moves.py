"""Options that take a miniature somewhere: to a better spot, or into a melee."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np
from msgspec.structs import replace

from wartime_sim.bots import chores, harm, strikes, weights, wheels
from wartime_sim.bots.ground import distances
from wartime_sim.bots.legal import plan_of
from wartime_sim.bots.options import Choice, Option
from wartime_sim.bots.outlook import Outlook
from wartime_sim.bots.threats import may_charge
from wartime_sim.bots.troops import Troop
from wartime_sim.model import orders
from wartime_sim.model.measures import Point, bearing
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import driving
from wartime_sim.rules.attacks import CHARGE_BONUS, situation
from wartime_sim.rules.basics import gap
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.driving import DrivePlan
from wartime_sim.rules.formations import side_towards
from wartime_sim.rules.movement import MovePlan
from wartime_sim.rules.walking import affordable

_SPOTS = 3  # well apart, for each reason to move


def watch_from(outlook: Outlook, at: Point) -> float | None:
    """The way to face there: towards the nearest enemy."""
    foes = outlook.places.foes
    nearest = min(foes, key=lambda each: math.dist(each.at, at), default=None)
    return bearing(at, nearest.at) if nearest else None


def to_spots(outlook: Outlook) -> Iterator[Option]:
    """The best spots to shoot from, to do its errand at, and just to be on."""
    for gain, shoots in ((outlook.fire(), True), (chores.gain_at_spots(outlook), False)):
        if shoots and not gain.any():
            continue
        scores = (
            np.where(gain > 0, outlook.worth + gain, -np.inf) if shoots else outlook.worth + gain
        )
        scores[0] = -np.inf
        for _ in range(_SPOTS):
            index = int(scores.argmax())
            if scores[index] > outlook.idle:
                check = partial(_go, outlook, index, None if shoots else float(gain[index]))
                yield Option(float(scores[index]), check)
            near = distances(outlook.reach.points, outlook.reach.spot(index))
            scores[near < outlook.table.klik] = -np.inf


def _walks(outlook: Outlook, index: int, facing: float | None) -> Iterator[orders.Order]:
    """Where the rough map is wrong, it takes the rules' own way, as far as its ENE goes."""
    unit, reach = outlook.unit, outlook.reach
    yield from (orders.Move(unit.id, path[1:], facing) for path in reach.paths(index))
    with suppress(Refused):
        path = reach.navigator.to_point(reach.spot(index))
        yield orders.Move(unit.id, affordable(outlook.table, unit, path, 1)[1:], facing)


def _arrivals(outlook: Outlook, index: int) -> Iterator[tuple[orders.Order, int, Table]]:
    """Legal orders that go there, each with its ENE and the table that it leaves."""
    table, unit = outlook.table, outlook.unit
    facing = watch_from(outlook, outlook.reach.spot(index))
    candidates: Iterator[orders.Order] = (
        wheels.drives(outlook, index, facing) if unit.aboard else _walks(outlook, index, facing)
    )
    for order in candidates:
        plan = plan_of(outlook.decision, order)
        if isinstance(plan, MovePlan):
            yield order, plan.energy, table.with_miniature(replace(unit, at=plan.path[-1]))
        elif isinstance(plan, DrivePlan) and not plan.flies_off:
            yield order, plan.energy, driving.arrived(table, plan)
        elif plan:  # a pivot, before the drive
            there = outlook.reach.spot(index)
            moved = [replace(e, at=there, facing=facing or 0) for e in (unit, outlook.body)]
            yield order, int(outlook.costs[index]), table.with_miniatures(moved)


def _go(outlook: Outlook, index: int, gain: float | None) -> Choice | None:
    """With no `gain` given, it is that of the shots that the rules allow from there."""
    for order, energy, table in _arrivals(outlook, index):
        unit, left = table[outlook.unit.id], outlook.unit.energy - energy
        if gain is None:
            found = strikes.attacks_from(outlook.forces, table, unit, left)
            runs = (worth * float(harm.repeated(left // max(1, cost))) for _, cost, worth in found)
            gain = max(runs, default=0.0)
        return Choice(outlook.worth_near(unit.at)[0] + gain, order)
    return None


def _blow(outlook: Outlook, foe: Troop, blade: Weapon, charging: bool) -> float:
    table, own = outlook.table, outlook.own
    hit = own.skill + sum(each.value for each in situation(table, own.lead, foe.lead, False))
    hit += CHARGE_BONUS if charging else len(foe.engaged) * (not foe.formation)
    damage = blade.damage + CHARGE_BONUS * charging
    if not (foe.formation or foe.lead.transport):
        return strikes.duel(outlook.forces, own, foe, damage, hit, foe.skill)
    dealt = harm.shot(foe.frame, damage, hit) * foe.worth
    if foe.formation and foe.blade and side_towards(table, foe.formation, own.at) == "front":
        dealt -= min(3, foe.dice) * harm.shot(own.frame, foe.blade.damage, foe.skill) * own.worth
    return dealt


def into_melee(outlook: Outlook) -> Iterator[Option]:
    table, unit, blade = outlook.table, outlook.unit, outlook.own.blade
    for target, cost, worth in outlook.touches if blade else ():
        foe = outlook.forces.troop(target)
        assert blade
        if target.team == unit.team or not (target.active and foe.exposed and foe.hurt_by(blade)):
            continue
        plain, price = _blow(outlook, foe, blade, False), max(1, blade.energy)
        if (count := (unit.energy - cost) // price) and plain > 0:
            estimate = worth + plain * float(harm.repeated(count))
            yield Option(estimate, partial(_close, outlook, target, worth, plain, price))
        run = gap(unit, target) / outlook.ground.step
        count = (unit.energy - math.ceil(run - 0.01)) // price
        if count > 0 and may_charge(table.scenario.rules.charge_distance, np.array(run)):
            rest = max(0.0, plain) * (float(harm.repeated(count)) - 1)
            score = worth + _blow(outlook, foe, blade, True) + rest
            yield outlook.any_of([orders.Charge(unit.id, target.id, blade.id)], score)


def _close(
    outlook: Outlook, target: Miniature, worth: float, blow: float, price: int
) -> Choice | None:
    unit = outlook.unit
    for path in outlook.reach.paths_to_touch(target):
        ways: list[orders.Order] = [orders.Move(unit.id, path[1:], bearing(path[-1], target.at))]
        if unit.id in outlook.table.free_steps:
            ways.insert(0, orders.FollowUp(unit.id, path[-1]))
        for order in ways:
            if plan := plan_of(outlook.decision, order):
                count = (unit.energy - plan.energy) // price
                return Choice(worth + blow * float(harm.repeated(count)), order)
    return None


def out_of_melee(outlook: Outlook) -> Iterator[Option]:
    """To shoot instead, to get on with an errand, or from an enemy that it cannot hurt."""
    own, heading = outlook.own, outlook.bearing
    order = orders.LeaveMelee(own.id, heading.goal if heading.errand else None)
    if not own.engaged or own.lead.moved_cm:  # it does not leave what it has just walked into
        return
    if not isinstance(plan := plan_of(outlook.decision, order), Deed):
        return
    foe, left = outlook.forces.troop(outlook.table[own.engaged[0]]), own.lead.energy - plan.energy
    gains = [
        harm.shot(foe.frame, gun.damage, aim) * foe.worth * float(harm.repeated(left // gun.energy))
        for gun, aim in own.guns
        if gun.energy and not gun.area and foe.hurt_by(gun) and len(foe.engaged) == 1
    ]
    if heading.errand and heading.errand.kind not in ("hold", "chase", "escort"):
        gains.append(heading.pull * left)
    if left and own.blade and not foe.hurt_by(own.blade):
        gains.append(weights.SECOND_THOUGHTS)
    tries = 1 - (1 - plan.chance) ** 2
    yield outlook.any_of([order], outlook.idle + tries * max(gains, default=0.0))
