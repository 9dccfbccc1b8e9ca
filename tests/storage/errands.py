"""Walks miniatures through lists of errands in a real battle, while everyone else stands still."""

import math

from wartime_sim.engine.battle import Battle
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.rules import piloting
from wartime_sim.rules.routing import Navigator


def attempt(battle, order):
    try:
        battle.apply(order)
    except Refused:
        return False
    return True


def go(battle, unit, goal):
    """As far as its ENE takes it."""
    table = battle.table
    try:
        if table[unit].aboard:
            return attempt(battle, piloting.towards(table, unit, goal))
        path = Navigator(table, table[unit]).to_point(goal)
    except Refused:
        return False
    points = [path[0]]
    for end in path[1:]:
        start, parts = points[-1], 1 if table.scenario.rules.grid else 12
        points += [
            tuple(a + (b - a) * n / parts for a, b in zip(start, end, strict=True))
            for n in range(1, parts + 1)
        ]
    ends = range(len(points), 1, -1)
    return any(attempt(battle, orders.Move(unit, tuple(points[1:end]))) for end in ends)


def achieved(table, unit, errand):
    match errand:
        case orders.UseMarker():
            return errand.marker in table.used_markers
        case orders.WorkDoor() | orders.Cast():
            return table.piece(errand.door).open
        case orders.PickUp():
            return table.objectives[errand.objective].carrier == unit
        case orders.Disembark():
            return table[unit].aboard is None
    return math.dist(table[unit].at, errand) < (4 if table[unit].aboard else 0.5)


def run_errand(battle, unit, errands):
    """One order towards the first that is still to do. False if there was none to give."""
    while errands and achieved(battle.table, unit, errands[0]):
        errands.pop(0)
    if not errands:
        return False
    if isinstance(errands[0], tuple):
        return go(battle, unit, errands[0])
    return attempt(battle, errands[0])


def unopposed(scenario, errands, seed=1):
    battle, left = Battle(scenario, seed), {unit: list(each) for unit, each in errands.items()}
    while pending := battle.pending:
        unit = battle.table.acting
        if pending.kind != "act":
            battle.apply(pending.options[0])
        elif not run_errand(battle, unit, left.get(unit, [])):
            battle.apply(orders.EndActivation())
    return battle.table
