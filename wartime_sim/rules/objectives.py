"""RND-4: objectives that are carried."""

import math
from collections.abc import Iterator

from wartime_sim.geometry.discs import reaches_into
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.measures import Point, heading, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import Objective
from wartime_sim.model.table import Miniature, Table, Whereabouts
from wartime_sim.rules.basics import engaged_with
from wartime_sim.rules.deeds import Deed, at_arms_length, require_contact


def carried_by(table: Table, unit: str) -> list[Objective]:
    return [each for each in table.scenario.objectives if table.objectives[each.id].carrier == unit]


def _objective(table: Table, objective_id: str) -> Objective:
    if objective_id not in table.objectives:
        raise Refused("RND-4", "There is no objective “{id}”.", id=objective_id)
    return table.scenario.objective(objective_id)


def plan_pick_up(table: Table, order: orders.PickUp) -> Deed:
    actor, objective = table[order.unit], _objective(table, order.objective)
    now = table.objectives[objective.id]
    if objective.sides and actor.side not in objective.sides:
        raise Refused("RND-4", "That objective is for another side.")
    if carried_by(table, actor.id):
        raise Refused("RND-4", "{name} already carries an objective.", name=actor.name)
    if engaged_with(table, actor):
        raise Refused("RND-4", "The engaged cannot pick anything up.")
    if now.carrier:
        carrier = table[now.carrier]
        if carrier.team != actor.team:
            raise Refused("RND-4", "{name} must be downed to let go of it.", name=carrier.name)
        require_contact(table, actor, carrier)
    elif now.at is None:
        raise Refused("RND-4", "Already brought home: {name}.", name=objective.name)
    elif not at_arms_length(table, actor, now.at):
        raise Refused("RND-4", "Get within 1 K of the objective, with no wall between.")
    return Deed(
        began=ev.ActionBegan(actor.id, "pick_up", using=objective.name, at=now.at),
        energy=table.scenario.rules.loot_energy,
        success=(ev.ObjectiveMoved(objective.id, actor.id, "taken", Whereabouts(None, actor.id)),),
        reveals=True,
    )


def plan_put_down(table: Table, order: orders.PutDown) -> Deed:
    actor, objective = table[order.unit], _objective(table, order.objective)
    if objective not in carried_by(table, actor.id):
        raise Refused("RND-4", "{name} carries no such thing.", name=actor.name)
    if actor.aboard or actor.level != 1:
        raise Refused("RND-4", "An objective is put down on foot, on the ground.")
    return Deed(
        began=ev.ActionBegan(actor.id, "put_down", using=objective.name),
        energy=1,
        success=(ev.ObjectiveMoved(objective.id, actor.id, "put_down", Whereabouts(actor.at)),),
    )


def at_hand(table: Table, unit: Miniature) -> Iterator[orders.Action]:
    for objective, now in table.objectives.items():
        if now.carrier == unit.id:
            yield orders.PutDown(unit.id, objective)
            continue
        at = table[now.carrier].at if now.carrier else now.at
        if at and math.dist(at, unit.at) <= 2 * (unit.radius + table.klik):
            yield orders.PickUp(unit.id, objective)


def settle(table: Table, exited: frozenset[str]) -> list[ev.Event]:
    """Those that have reached their goal or left by an exit edge, and those whose carrier fell."""
    events: list[ev.Event] = []
    for objective in table.scenario.objectives:
        if (carrier_id := table.objectives[objective.id].carrier) is None:
            continue
        carrier = table[carrier_id]
        if carrier_id in exited or _at_goal(table, objective, carrier):
            events.append(ev.ObjectiveMoved(objective.id, carrier_id, "home", Whereabouts()))
            events += _scored(objective, carrier)
        elif carrier.status == "left" or carrier.casualty:
            lying = Whereabouts(_where_dropped(table, carrier))
            events.append(ev.ObjectiveMoved(objective.id, carrier_id, "dropped", lying))
    return events


def _where_dropped(table: Table, carrier: Miniature) -> Point:
    """From a transport it falls at the rear, where it can be reached."""
    x, y = carrier.at
    if carrier.aboard:
        transport = table[carrier.aboard]
        x, y = heading(transport.at, transport.facing + 180, transport.radius)
    width, depth = table.scenario.size_cm
    return snap((min(max(x, 0.0), width), min(max(y, 0.0), depth)))


def _at_goal(table: Table, objective: Objective, carrier: Miniature) -> bool:
    if not (objective.goal and carrier.active and carrier.level == 1):
        return False
    base = table[carrier.aboard] if carrier.aboard else carrier
    return reaches_into(table.scenario.zone(objective.goal).polygon, base.at, base.radius)


def _scored(objective: Objective, carrier: Miniature) -> list[ev.Scored]:
    points = objective.points
    return [ev.Scored(carrier.side, points, "objective", objective.id)] if points else []


def kept_points(table: Table) -> list[ev.Scored]:
    """At the end, those without a goal score for whoever has them."""
    return [
        scored
        for objective in table.scenario.objectives
        if not objective.goal and (carrier := table.objectives[objective.id].carrier)
        if table[carrier].active
        for scored in _scored(objective, table[carrier])
    ]


def one_ends_battle(table: Table) -> bool:
    return any(
        each.ends_battle and table.objectives[each.id] == Whereabouts()
        for each in table.scenario.objectives
    )
