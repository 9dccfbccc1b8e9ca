"""Options that serve an errand: markers, objectives, exits, and doors or walls in the way."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from wartime_sim.bots import errands, weights
from wartime_sim.bots.errands import Errand
from wartime_sim.bots.ground import distances
from wartime_sim.bots.legal import plan_of
from wartime_sim.bots.options import Option
from wartime_sim.bots.outlook import Outlook
from wartime_sim.geometry.arrays import Floats
from wartime_sim.model import effects, orders
from wartime_sim.model.measures import angle_between, bearing, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import at_edge, board, touches_piece
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.spellbook import castings


def order_for(unit: str, errand: Errand) -> orders.Order:
    return (orders.UseMarker if errand.kind == "marker" else orders.PickUp)(unit, errand.id)


def _price(table: Table, errand: Errand) -> int:
    if errand.kind == "marker":
        return max(1, table.scenario.marker(errand.id).energy)
    return max(1, table.scenario.rules.loot_energy)


def gain_at_spots(outlook: Outlook) -> Floats:
    """Of doing its errand from each, with the ENE left on getting there."""
    table, unit, errand = outlook.table, outlook.unit, outlook.bearing.errand
    if not (errand and errand.on_foot) or unit.aboard or unit.level != 1:
        return np.zeros(len(outlook.costs))
    chance = 1.0
    if errand.kind == "marker":
        chance = errands.marker_chance(table, unit, table.scenario.marker(errand.id))
    tries = np.maximum(0, unit.energy - outlook.costs) // _price(table, errand)
    there = outlook.bearing.left(outlook.reach.points) == 0
    there &= distances(outlook.reach.points, errand.at) <= unit.radius + table.klik
    return np.asarray(there * errand.worth * (1 - (1 - chance) ** tries) * weights.REPEAT)


def at_hand(outlook: Outlook) -> Iterator[Option]:
    """Whoever is there does it, even if the errand is another's."""
    unit = outlook.unit
    for errand in errands.open_errands(outlook.forces, unit.side):
        if errand.on_foot and distances(np.array(unit.at), errand.at) < 3 * outlook.table.klik:
            order = order_for(unit.id, errand)
            if isinstance(plan := plan_of(outlook.decision, order), Deed):
                tries = unit.energy // max(1, plan.energy)
                chance = max(0.5, 1 - (1 - plan.chance) ** tries)
                yield from outlook.deed(order, plan.energy, errand.worth * chance)
    mine = outlook.bearing.errand
    if mine and mine.kind == "exit" and errands.may_leave(outlook.forces, outlook.body):
        yield outlook.any_of(_ways_out(outlook, mine), outlook.afterwards(0) + mine.worth)


def _ways_out(outlook: Outlook, errand: Errand) -> Iterator[orders.Order]:
    table, body, unit = outlook.table, outlook.body, outlook.unit
    edge = table.scenario.side(unit.side).exit_edge
    if edge and at_edge(table, body, edge):
        yield orders.Exit(unit.id)
    elif distances(np.array(body.at), errand.at) < body.radius + 2 * table.klik:
        with suppress(Refused):
            if unit.aboard:
                yield from _drives_to_edge(outlook, errand)
            else:
                yield orders.Move(unit.id, outlook.reach.navigator.to_point(errand.at)[1:])


def _drives_to_edge(outlook: Outlook, errand: Errand) -> Iterator[orders.Order]:
    hull = outlook.body
    if angle_between(hull.facing, square := bearing(hull.at, errand.at)) > 0.5:
        yield orders.Pivot(outlook.unit.id, square)
    else:
        run = float(distances(np.array(hull.at), errand.at)) - hull.radius
        yield orders.Drive(outlook.unit.id, ((round(run, 3), 0.0),))


def through_gates(outlook: Outlook) -> Iterator[Option]:
    table, unit, ground = outlook.table, outlook.unit, outlook.ground
    if unit.aboard or outlook.own.engaged:
        return
    first = int(outlook.reach.costs[1:].argmin()) + 1 if len(outlook.costs) > 1 else 0
    here = int(ground.lattice.cells(outlook.reach.points[0]))
    if not ground.restful[here]:
        here = int(ground.lattice.cells(outlook.reach.points[first]))
    if found := outlook.bearing.gate(here):
        piece, before, toll = found
        spot = snap(ground.lattice.points[before].tolist())
        worth, cost = outlook.worth_near(spot)
        if distances(outlook.reach.points, spot).min() < table.klik:
            gain = outlook.bearing.pull * (min(toll, weights.ROUND_K) + unit.energy - cost)
            yield outlook.any_of(_ways_past(outlook, piece), worth + gain + weights.SECOND_THOUGHTS)
        for way in castings(table, unit) if piece.locked or piece.barred else ():
            if effects.Door() in way.spell.effects:
                cast = orders.Cast(unit.id, way.spell.id, door=piece.id, item=way.item_id)
                gain = outlook.bearing.pull * (toll + weights.ROUND_K)
                yield from outlook.deed(cast, way.energy, gain)
    for roof in board(table).under(unit.at) if unit.level == 1 else ():
        if roof.standable and not roof.slope and roof.height_k >= 0.9 * unit.profile.height_k:
            yield outlook.any_of(_ways_past(outlook, roof), outlook.idle + 2 * weights.LEAST_GAIN)


def _ways_past(outlook: Outlook, piece: Terrain) -> Iterator[orders.Order]:
    unit = outlook.unit
    if piece.locked:
        return
    act = orders.ForceDoor if piece.barred else orders.WorkDoor
    yield act(unit.id, piece.id) if piece.door else orders.Climb(unit.id, piece.id)
    if piece.standable or not touches_piece(outlook.table, unit, piece):
        with suppress(Refused):
            yield orders.Move(unit.id, outlook.reach.navigator.to_piece(piece)[1:])
