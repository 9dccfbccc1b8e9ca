"""A formation's activation: volleys, exchanges, and the choice among many marches."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from wartime_sim.bots import chores, errands, strikes, weights
from wartime_sim.bots.clashes import SIDES, die_share
from wartime_sim.bots.courses import Course, Courses, gamble
from wartime_sim.bots.legal import first_legal, plan_of, regrouping
from wartime_sim.bots.options import Choice, Option, best_of
from wartime_sim.bots.troops import Forces, Troop
from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import bearing
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group, Table
from wartime_sim.rules import formations, marching, melees
from wartime_sim.rules.actions import plan_action
from wartime_sim.rules.attacks import LONGEST_SHOT
from wartime_sim.rules.basics import fighter_of
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.steering import off_course

_MOST_VOLLEYS = 3


def act(decision: Decision, forces: Forces, formation: Group) -> orders.Order | None:
    table, unit = decision.table, formation.id
    if dissolve := regrouping(table, orders.Dissolve(unit)):
        return dissolve
    own = forces.troop(table.standing(unit)[0])
    energy = min(each.energy for each in own.members)
    if not energy:
        return None
    if own.engaged:
        return first_legal(decision, _fights(decision, forces, own, formation))
    if chore := first_legal(decision, _chores(forces, own)):
        return chore
    courses = Courses(forces, own, formation, energy)
    options = [
        Option(each.score, partial(_first_step, decision, forces, own, each))
        for each in courses.best()
    ]
    for gain, order in _volleys(forces, table, own, energy):
        options.append(Option(courses.idle + gain, partial(Choice, courses.idle + gain, order)))
    return best_of(options, courses.idle, weights.MOST_COURSES)


def _volleys(
    forces: Forces, table: Table, own: Troop, energy: int
) -> Iterator[tuple[float, orders.Attack]]:
    """Each with the worth of as many as that ENE pays for. `table` may have it somewhere else."""
    at, foes = table.centre(own.id), [each for each in forces.foes_near(own.at) if each.exposed]
    for gun, _ in own.guns:
        furthest = gun.range_k * LONGEST_SHOT * table.klik + own.radius
        near = [each for each in foes if math.dist(at, each.at) - each.radius < furthest]
        units = dict.fromkeys(
            table.unit_of(e.id) for e in sorted(near, key=lambda e: bool(e.engaged))
        )
        for target in list(units)[:_MOST_VOLLEYS] if gun.energy <= energy else ():
            with suppress(Refused):
                order = orders.Attack(own.id, target, gun.id)
                gain = strikes.value(forces, table, plan_action(table, order))
                yield gain * (energy // max(1, gun.energy)), order


def _first_step(decision: Decision, forces: Forces, own: Troop, course: Course) -> Choice | None:
    """A manoeuvre's first order, if the rules allow all of it, with its volleys checked too."""
    table, energy = decision.table, min(each.energy for each in own.members)
    for order in course.orders:
        try:
            plan = plan_action(table, order)
        except Refused:
            return None
        if (energy := energy - plan.energy) < 0:
            return None
        if isinstance(plan, marching.MarchPlan):
            table = marching.arrived(table, plan)
        elif isinstance(plan, Deed):
            table = fold(table, plan.success)
    volleys = _volleys(forces, table, own, energy) if course.fire else ()
    score = course.score - course.fire + max([0.0, *(gain for gain, _ in volleys)])
    if course.foe:
        if not formations.on_front(table, table.groups[own.id], course.foe):
            return None
        if course.foe in table.groups and formations.on_front(
            table, table.groups[course.foe], own.id
        ):
            score -= course.flanking
    return Choice(score, course.orders[0]) if plan_of(decision, course.orders[0]) else None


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
    """Both sides roll in an exchange, so it starts only those that it does not expect to lose."""
    table, unit = decision.table, formation.id
    foes = list(dict.fromkeys(fighter_of(table, table[each]) for each in own.engaged))
    fronted = [each for each in foes if formations.on_front(table, formation, each)]
    for foe in fronted:
        order = orders.Attack(unit, foe, own.blade.id if own.blade else None)
        gain = strikes.value(forces, table, plan_of(decision, order))
        if gain + gamble(forces) > -weights.LEAST_GAIN:
            yield order
    if not fronted:
        towards = bearing(formation.at, formations.middle_of(table, foes[0]))
        if quarters := round(off_course(formation.facing, towards) / 90) % 4:
            yield orders.NameFront(unit, quarters)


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
