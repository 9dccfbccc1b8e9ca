"""Simple players, to take a session through whole battles."""

import math
import random

from wartime_sim.model.measures import stretch
from wartime_sim.model.orders import Attack, Charge, Decline, EndActivation, Move
from wartime_sim.model.phrase import Refused
from wartime_sim.play.session import Session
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
    return max(attacks, key=lambda order: battle.preview(order).odds.to_wound, default=None)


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
