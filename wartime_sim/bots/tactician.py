"""The `tactician` bot: which of its judgements answers each kind of decision."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from wartime_sim.bots import (
    ambush,
    blocks,
    chores,
    errands,
    feints,
    luck,
    moves,
    reacting,
    strikes,
    support,
    weights,
    wheels,
)
from wartime_sim.bots.ground import distances, ground_for, lattice_of
from wartime_sim.bots.legal import first_legal, still_to_act
from wartime_sim.bots.options import Option, best_of
from wartime_sim.bots.outlook import Outlook
from wartime_sim.bots.places import Places
from wartime_sim.bots.troops import Forces
from wartime_sim.bots.urgency import urgency
from wartime_sim.engine.decision import Decision
from wartime_sim.geometry import raster
from wartime_sim.model import orders
from wartime_sim.model.measures import angle_between, bearing, centroid, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature
from wartime_sim.rules import deployment, sight

_MOST_PLACES = 12  # that are put to the rules when deploying


def choose(decision: Decision, seed: int) -> orders.Order:
    """It needs no seed: the same table gets the same answer."""
    if decision.kind == "continue":
        return orders.GoOn()
    forces = Forces(decision.table, decision.side)
    match decision.kind:
        case "deploy":
            return _deploy(decision, forces)
        case "activate":
            decoy = feints.decoy_of(forces, decision.side)  # it lets its pursuers move first
            units = [e for e in decision.units if not decoy or e != decoy.id] or decision.units
            return orders.Activate(max(units, key=lambda each: urgency(forces, each)))
        case "fortune":
            return luck.fortune(decision, forces)
        case "react":
            return reacting.react(decision, forces)
        case "divide":
            return blocks.divide(decision, forces)
    return _act(decision, forces) or orders.EndActivation()


def _act(decision: Decision, forces: Forces) -> orders.Order | None:
    table, unit = decision.table, decision.units[0]
    if formation := table.formation(unit):
        return blocks.act(decision, forces, formation)
    if table.squad(unit) and table.way == "energy":
        return orders.ActByCharacter(unit)
    for member in still_to_act(table, unit):
        if member.energy and (order := _best_order(Outlook(decision, forces, member))):
            return order
    return next(_turns(forces, table.standing(unit)), None)


def _best_order(outlook: Outlook) -> orders.Order | None:
    if outlook.body.level == sight.HIGH:
        return first_legal(outlook.decision, wheels.high_flight(outlook))
    return best_of(_options(outlook), outlook.idle)


def _options(outlook: Outlook) -> Iterator[Option]:
    unit = outlook.unit
    for order, cost, gain in strikes.attacks_from(outlook.forces, outlook.table, unit, unit.energy):
        yield from outlook.deed(order, cost, gain, again=True)
    yield from moves.to_spots(outlook)
    yield from moves.into_melee(outlook)
    yield from moves.out_of_melee(outlook)
    yield from chores.at_hand(outlook)
    yield from chores.through_gates(outlook)
    yield from support.care_options(outlook)
    yield from support.spells(outlook)
    yield from wheels.levels(outlook)
    if unit.aboard:
        yield from wheels.aboard(outlook)


def _turns(forces: Forces, members: list[Miniature]) -> Iterator[orders.Order]:
    """Whoever has the ENE left to react watches the nearest enemy."""
    for each in members:
        if (
            forces.enemies
            and each.energy >= reacting.LEAST_REACTION
            and each.level < sight.HIGH
            and not each.transport
        ):
            nearest = min(forces.enemies, key=lambda foe: math.dist(foe.at, each.at))
            if angle_between(each.facing, watch := bearing(each.at, nearest.at)) > 45:
                yield orders.Face(each.id, watch)


def _deploy(decision: Decision, forces: Forces) -> orders.Order:
    """Near each errand in turn, or else near the enemy; out of danger, and not in a heap."""
    table = decision.table
    unit, size = decision.units[0], table.scenario.size_cm
    lead, points = table.members(unit)[0], lattice_of(table).points
    room = round(lead.radius * math.sqrt(len(table.members(unit))) + 0.3, 1)
    points = points[raster.inside(table.scenario.side(decision.side).deploy, -room, size, points)]
    down = [each for each in forces.friends if each.side == decision.side]
    zones = [e.deploy for e in table.scenario.sides if e.team != forces.team and e.deploy]
    enemy = [centroid(each) for each in zones] or [each.at for each in forces.enemies] or [size]
    found = sorted(errands.open_errands(forces, decision.side), key=lambda each: -each.worth)
    goals = [each.at for each in found] or [centroid(enemy)]
    goal = goals[len({table.unit_of(each.id) for each in down}) % len(goals)]
    scores = -weights.HUNT * distances(points, goal) / table.klik
    if down and not found:  # with only a fight ahead, it keeps its force together
        middle = centroid([each.at for each in down])
        scores -= weights.HUNT * distances(points, middle) / table.klik
    blasts = any(each.area for each in table.scenario.weapons.values())
    elbow = table.klik if blasts or table.formation(unit) else 0.0
    own = forces.troop(lead)
    if (wings := feints.wings(table, lead, points, goal)) is not None:
        scores, elbow = wings, weights.CLOSE_K * table.klik
    elif ambush.fights_only(own) and not (found or lead.group) and len(points):
        # A line along the front, with room to fight.
        elbow = weights.LINE_K * table.klik
        depth = (points - points.mean(axis=0)) @ (np.array(goal) - points.mean(axis=0))
        scores += weights.AMBUSH * depth / max(1, math.dist(goal, points.mean(axis=0)))
    for friend in down:
        apart = distances(points, friend.at) - forces.troop(friend).radius - room
        scores -= weights.BODY * (apart < elbow)
    if len(points):
        scores -= forces.caution * Places(forces, own, ground_for(table, lead), points).danger(own)
    for _ in range(min(_MOST_PLACES, len(points))):
        order = orders.Deploy(unit, snap(points[scores.argmax()].tolist()))
        with suppress(Refused):
            deployment.deploy(table, order)
            return order
        scores[distances(points, order.at) < 2 * room] = -math.inf
    spots = ((each, at) for each in decision.units for at in deployment.spots(table, each))
    return orders.Deploy(*next(spots))
