"""Simple players, to take a session through whole battles."""

import math
import random

from wartime_sim.engine.forecast import Forecast
from wartime_sim.model.measures import angle_between, bearing, centroid, stretch
from wartime_sim.model.orders import (
    Attack,
    Charge,
    Decline,
    EndActivation,
    March,
    Move,
    NameFront,
    Pivot,
    Together,
)
from wartime_sim.model.phrase import Refused
from wartime_sim.play.session import Session
from wartime_sim.rules.marching import arrived
from wartime_sim.rules.routing import Navigator


def deployed(scenario, seed):
    session = Session.start(scenario, seed)
    for side in scenario.sides:
        session.deploy_for(side.id)
    return session


def play_at_random(session, seed, orders):
    chooser = random.Random(seed)
    for _ in range(orders):
        if session.battle.pending:
            session.give(chooser.choice(session.battle.pending.options))


def aggressive(battle, chooser):
    """Closes in, attacks at the best odds, and takes half of its reactions and FOR."""
    decision = battle.pending
    if decision.kind == "act" and battle.table.acting in battle.table.groups:
        return _all_attack(battle) or _all_close_in(battle) or EndActivation()
    if decision.kind == "act":
        return _best_attack(battle) or _close_in(battle) or EndActivation()
    if decision.kind == "react":
        return (chooser.random() < 0.5 and _best_attack(battle)) or Decline()
    if decision.kind == "continue":
        return decision.options[-1]
    return chooser.choice(decision.options)


def _best_attack(battle):
    attacks = [
        order
        for order in battle.pending.options
        if isinstance(order, Attack | Charge) and battle.table[order.target].active
    ]

    def to_wound(order):
        forecast = Forecast.of(battle.table, battle.pending.plan(order))
        return forecast.so_far(forecast.target).to_wound

    return max(attacks, key=to_wound, default=None)


def _all_attack(battle):
    """With the whole group, at the nearest enemy that it can."""
    orders = (each for each in battle.pending.options if isinstance(each, Attack | Charge))
    return next((order for order in orders if order.unit == battle.table.acting), None)


def _all_close_in(battle):
    table, decision = battle.table, battle.pending
    unit, team = table.acting, table.unit(table.acting).team
    centre = table.centre(unit)
    foes = (each.at for each in table if each.active and each.team != team)
    foe = min(foes, key=lambda at: math.dist(at, centre))

    def distance_after(order):
        if isinstance(order, March):
            return math.dist(arrived(table, decision.plan(order)).centre(unit), foe)
        return math.dist(centroid([move.path[-1] for move in order.orders]), foe)

    for order in decision.options:
        if isinstance(order, Pivot | NameFront):
            facing = table.groups[unit].facing
            turned = order.facing if isinstance(order, Pivot) else facing + 90 * order.quarters
            if angle_between(turned, bearing(centre, foe)) < 45 < angle_between(turned, facing):
                return order
    moves = [order for order in decision.options if isinstance(order, March | Together)]
    best = min(moves, key=distance_after, default=None)
    return best if best and distance_after(best) < math.dist(centre, foe) + table.klik else None


def _close_in(battle):
    """In hops of at most 3 K, each of which is a new chance to react."""
    table = battle.table
    unit = table[table.acting]
    foes = [each for each in table if each.active and each.team != unit.team]
    if not unit.energy:
        return None
    try:
        path = Navigator(table, unit).to_contact(min(foes, key=lambda f: math.dist(f.at, unit.at)))
    except Refused:
        return None
    for kliks in (3, 2, 1, 4):
        order = Move(unit.id, stretch(path, 0, kliks * table.klik - 0.01)[1:])
        try:
            battle.preview(order)
        except Refused:
            continue
        return order
    return None
