"""Spots to keep off: a carrier's way home, and places where a burrower could not come up."""

import numpy as np
from msgspec.structs import replace

from wartime_sim.bots import weights
from wartime_sim.bots.bearing import Bearing
from wartime_sim.bots.ground import distances, ground_for
from wartime_sim.bots.troops import Forces
from wartime_sim.geometry.arrays import Floats
from wartime_sim.model.table import Miniature
from wartime_sim.rules.basics import carrier
from wartime_sim.rules.objectives import carried_by

_BERTH_CM = 0.4


def in_a_carriers_way(forces: Forces, body: Miniature, points: Floats) -> Floats:
    """Friends who crowd round a doorway would shut the prize in."""
    table, blocked = forces.table, np.zeros(len(points), dtype=bool)
    if not table.scenario.objectives or carried_by(table, body.id):
        return np.zeros(len(points))
    for friend in forces.friends:
        bearer = carrier(table, friend)
        if carried_by(table, friend.id) and bearer.id != body.id and bearer.level == body.level:
            for at in Bearing(forces, forces.troop(friend), ground_for(table, bearer)).way():
                blocked |= distances(points, at) < body.radius + bearer.radius + _BERTH_CM
    return np.asarray(weights.MAKE_WAY * blocked)


def roofed_in(forces: Forces, body: Miniature, points: Floats) -> Floats:
    if body.level != -1:
        return np.zeros(len(points))
    blocked = ~ground_for(forces.table, replace(body, level=1)).restful_at(points)
    for each in forces.table:
        if each.has_base and each.level == 1 and not each.aboard:
            blocked |= distances(points, each.at) < body.radius + each.radius
    return np.asarray(weights.BLOCKING * blocked)
