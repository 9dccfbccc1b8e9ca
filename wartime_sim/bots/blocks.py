"""A formation's activation: errands, exchanges, care, and the best course that the rules allow."""

import math
from collections.abc import Iterator
from itertools import chain, islice, product

import numpy as np
from msgspec.structs import replace

from wartime_sim.bots import chores, errands, strikes, weights
from wartime_sim.bots.clashes import SIDES, Clash, die_share
from wartime_sim.bots.courses import Course, Courses
from wartime_sim.bots.foresight import Future
from wartime_sim.bots.frays import MOST_EXCHANGES
from wartime_sim.bots.legal import first_legal, plan_of, regrouping
from wartime_sim.bots.troops import Forces, Troop, has_errands, rounds_left
from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import Point, angle_between, bearing
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group, Table
from wartime_sim.rules import formations, marching, melees
from wartime_sim.rules.actions import plan_action
from wartime_sim.rules.basics import fighter_of, foes_of, gap
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.traits import attribute

_MOST_COURSES = 14  # that are put to the rules
_MOST_VOLLEYS = 3
_MOST_REFORMS = 3  # that are followed up
_GAMBLE = 0.3  # what it stakes on an exchange, as against waiting, unless its team is ahead
_CLEAR_GAIN = 1.0  # an exchange that is worth this needs no more thought


def act(decision: Decision, forces: Forces, formation: Group) -> orders.Order | None:
    table, unit = decision.table, formation.id
    if dissolve := regrouping(table, orders.Dissolve(unit)):
        return dissolve
    own = forces.troop(table.standing(unit)[0])
    energy = min(each.energy for each in own.members)
    if not energy:
        return None
    if own.engaged:
        fights = _fights(decision, forces, own, formation)
        order = first_legal(decision, chain(_revivals(forces, own), fights))
    else:
        tied = forces.lead == 0 and not has_errands(table)
        revivals = _revivals(forces, own) if tied else ()
        order = first_legal(decision, chain(_chores(forces, own), revivals))
        order = order or _manoeuvre(decision, forces, own, formation, energy)
    return order or first_legal(decision, _care(forces, own))


def _manoeuvre(
    decision: Decision, forces: Forces, own: Troop, formation: Group, energy: int
) -> orders.Order | None:
    if formation.figure == "circle" and not own.guns:
        return None
    courses = Courses(forces, own, formation, energy)
    volleys = _other_volleys(decision, forces, own, courses.weighed)
    if courses.weighed == {own.id} and (order := next(volleys, None)):
        return order
    course = _best_allowed(decision.table, own, courses, energy)
    if course and (not courses.stuck or isinstance(course.orders[0], orders.Attack)):
        return first_legal(decision, course.orders[:1])
    ways_out = _ways_out(decision, formation, courses.watched) if courses.stuck else ()
    return first_legal(decision, chain(volleys, ways_out))


def _best_allowed(table: Table, own: Troop, courses: Courses, energy: int) -> Course | None:
    best = islice(courses.best(), _MOST_COURSES)
    return next((each for each in best if _allowed(table, own, each, energy)), None)


def _other_volleys(
    decision: Decision, forces: Forces, own: Troop, weighed: set[str]
) -> Iterator[orders.Order]:
    """At those whom its courses leave out, such as flyers and riders."""
    table = forces.table
    units = dict.fromkeys(table.unit_of(each.id) for each in forces.foes_near(own.at))
    for (gun, _), unit in product(own.guns, [e for e in units if e not in weighed][:_MOST_VOLLEYS]):
        order = orders.Attack(own.id, unit, gun.id)
        if strikes.value(forces, table, plan_of(decision, order)) > weights.LEAST_GAIN:
            yield order


def _ways_out(decision: Decision, formation: Group, goal: Point) -> Iterator[orders.Order]:
    """FRM-1: with no room to swing round, it can still reform to face another way.

    It does so only if it will then march on at once, so it never has a reason to turn back.
    """
    table, unit, direct = decision.table, formation.id, bearing(formation.at, goal)
    facings = [direct, *((formation.facing + turn) % 360 for turn in range(0, 360, 45))]
    facings.sort(key=lambda each: angle_between(each, direct))
    shapes = [
        (formation.figure or "rectangle", None),
        ("rectangle", math.isqrt(len(formation.slots))),
    ]
    tries = 0
    for facing, (figure, width) in product(facings, shapes):
        order = orders.FormUp(unit, figure, width, facing)
        if not isinstance(deed := plan_of(decision, order), Deed):
            continue
        after = _paid(fold(table, deed.success), unit, deed.energy)
        if not _has_room(after, unit):
            continue
        forces = Forces(after, decision.side)
        own = forces.troop(after.standing(unit)[0])
        energy = min(each.energy for each in own.members)
        course = _best_allowed(after, own, Courses(forces, own, after.groups[unit], energy), energy)
        if course and course.onward:
            yield order
        if (tries := tries + 1) == _MOST_REFORMS:
            return


def _paid(table: Table, unit: str, energy: int) -> Table:
    for each in table.standing(unit):
        left = max(0, each.energy - energy)
        table = table.with_miniature(replace(each, energy=left, spent=each.spent + energy))
    return table


def _has_room(table: Table, unit: str) -> bool:
    """To go straight on for two steps, or into an enemy."""
    formation = table.groups[unit]
    reach = 2 * marching.step_cm(table, formation)
    ground = marching.Ground(table, formation, reach)
    run = ground.run_to_contact(formation.at, formation.facing, reach)
    try:
        plan = marching.plan_march(table, orders.March(unit, ((run, 0.0),)))
    except Refused:
        return False
    return run >= reach or bool(foes_of(marching.arrived(table, plan), unit))


def _allowed(table: Table, own: Troop, course: Course, energy: int) -> bool:
    """The rules allow all of it, and it ends as it was meant to."""
    if not course.orders:
        return False
    for order in course.orders:
        try:
            plan = plan_action(table, order)
        except Refused:
            return False
        if (energy := energy - plan.energy) < 0:
            return False
        if isinstance(plan, marching.MarchPlan):
            table = marching.arrived(table, plan)
        elif isinstance(plan, Deed):
            table = fold(table, plan.success)
    touched = {fighter_of(table, each) for each in foes_of(table, own.id)}
    if not course.foe:
        return not touched
    if not (course.foe in touched and formations.on_front(table, table.groups[own.id], course.foe)):
        return False
    return not (course.unanswered and formations.on_front(table, table.groups[course.foe], own.id))


def _chores(forces: Forces, own: Troop) -> Iterator[orders.Order]:
    table = forces.table
    for errand in errands.open_errands(forces, own.lead.side):
        nearest = min(own.members, key=lambda each: math.dist(each.at, errand.at))
        if errand.on_foot and math.dist(nearest.at, errand.at) < 2 * table.klik:
            yield chores.order_for(nearest.id, errand)
    if table.scenario.scoring.exit and errands.may_leave(forces, own.lead):
        yield orders.Exit(own.id)


def _fights(
    decision: Decision, forces: Forces, own: Troop, formation: Group
) -> Iterator[orders.Order]:
    """Both sides roll in an exchange, so it starts only those that better its chances."""
    table, unit = decision.table, formation.id
    foes = list(dict.fromkeys(fighter_of(table, table[each]) for each in own.engaged))
    fronted = [each for each in foes if formations.on_front(table, formation, each)]
    for foe in fronted:
        order = orders.Attack(unit, foe, own.blade.id if own.blade else None)
        plan = plan_of(decision, order)
        if plan and _worth_an_exchange(forces, own, strikes.value(forces, table, plan)):
            yield order
    if not fronted:
        towards = bearing(formation.at, formations.middle_of(table, foes[0]))
        for quarters in sorted(
            (1, 2, 3), key=lambda each: angle_between(formation.facing + 90 * each, towards)
        ):
            turn = orders.NameFront(unit, quarters)
            if isinstance(deed := plan_of(decision, turn), Deed):
                after = fold(table, deed.success)
                if formations.on_front(after, after.groups[unit], foes[0]):
                    yield turn


def _worth_an_exchange(forces: Forces, own: Troop, gain: float) -> bool:
    clash = Clash(forces, own)
    # Only where this fight decides the battle may a block that is ahead do better to sit still.
    if gain > _CLEAR_GAIN * clash.whole and (rounds_left(forces.table) > 1 or not clash.whole):
        return True
    counts = np.arange(1.0 + min(MOST_EXCHANGES, clash.parties[0].energy // clash.parties[0].price))
    future = Future(clash, len(counts))
    future.fight(0, counts, 0 * counts, bound=MOST_EXCHANGES)
    without, *with_some = future.worth(2).tolist()
    return bool(max(with_some, default=without) + _GAMBLE * (forces.lead <= 0) >= without)


def _revivals(forces: Forces, own: Troop) -> Iterator[orders.Order]:
    """In a close last round, a point won back is surer than an even exchange."""
    table = forces.table
    if rounds_left(table) == 1 and forces.lead in (-1, 0):
        for order in _care(forces, own):
            if (patient := table[order.target]).wounds == attribute(table, patient, "con"):
                yield order


def _care(forces: Forces, own: Troop) -> Iterator[orders.Heal]:
    """With ENE left over. One wound costs the whole block a point of ENE in each round."""
    table = forces.table
    for patient in sorted(table.members(own.id), key=lambda each: -each.wounds):
        if patient.wounds and (patient.active or patient.status == "unconscious"):
            healer = min(own.members, key=lambda each: gap(each, patient))
            yield orders.Heal(healer.id, patient.id)


def divide(decision: Decision, forces: Forces) -> orders.Order:
    """FRM-15: as many dice as the rules allow go where each is worth most."""
    table, fighter = decision.table, decision.fighter
    assert fighter
    _, least, most = melees.limits(table, fighter)
    dice = sum(count for _, count in melees.usual_shares(table, fighter))
    own, shares = forces.troop(table.standing(fighter.unit)[0]), dict.fromkeys(fighter.foes, least)

    def per_die(name: str) -> float:
        foe = forces.troop(table.standing(name)[0])
        side = formations.side_struck(table, fighter.unit, name)
        return die_share(own, foe, SIDES.index(side), False) * foe.worth

    for foe in sorted(fighter.foes, key=per_die, reverse=True):
        shares[foe] += min(most[foe] - least, dice - sum(shares.values()))
    return orders.Divide(tuple(shares.items()))
