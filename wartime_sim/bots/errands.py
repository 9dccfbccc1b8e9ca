"""What there is to win on the table besides the fight, and which unit goes for what."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from wartime_sim.bots import weights
from wartime_sim.bots.ground import Ground, ground_for, unbars
from wartime_sim.bots.troops import Forces, is_prized, rounds_left
from wartime_sim.geometry.arrays import Floats
from wartime_sim.model.measures import Outline, Point, bearing, centroid, heading
from wartime_sim.model.scenario import Marker, Trigger
from wartime_sim.model.shapes import rectangle
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import objectives
from wartime_sim.rules.basics import carrier
from wartime_sim.rules.traits import worst
from wartime_sim.rules.walking import step_cm

_ROUNDABOUT = 1.3  # times the straight line, where no way is open yet


class Errand(NamedTuple):
    kind: Literal["hold", "enter", "marker", "fetch", "chase", "escort", "carry", "exit", "keep"]
    id: str
    at: Point
    worth: float
    area: Outline = ()  # if anywhere in it will do

    @property
    def on_foot(self) -> bool:
        return self.kind in ("marker", "fetch")

    @property
    def moving(self) -> bool:
        return self.kind in ("chase", "escort")


def _for(side: str, sides: tuple[str, ...]) -> bool:
    return not sides or side in sides


def _prize(table: Table, trigger: Trigger, side: str) -> float:
    """What it is worth to that side to set it off."""
    if trigger.id in table.fired or not _for(side, trigger.by):
        return 0.0

    def sign(scorer: str) -> int:
        return 1 if table.scenario.side(scorer).team == table.scenario.side(side).team else -1

    victory = weights.VICTORY * sign(trigger.winner) if trigger.winner else 0
    return trigger.points * sign(trigger.side or side) + victory


def open_errands(forces: Forces, side: str) -> list[Errand]:
    table, scenario = forces.table, forces.table.scenario
    found = list(_objectives(table, side))
    for zone in scenario.zones:
        middle, kept = centroid(zone.polygon), zone.points * (1 + rounds_left(table)) / 2
        prize = sum(_prize(table, e, side) for e in scenario.triggers if e.entered == zone.id)
        found.append(Errand("hold", zone.id, middle, kept, zone.polygon))
        found.append(Errand("enter", zone.id, middle, prize, zone.polygon))
    markers = [
        e for e in scenario.markers if e.id not in table.used_markers and _for(side, e.sides)
    ]
    prizes = [each.points for each in scenario.objectives if _for(side, each.sides)]
    prizes += [each.points for each in markers]
    keys = _wanted_keys(forces, side, markers, [e for e in found if e.kind == "fetch"])
    for marker in markers:
        triggers = [each for each in scenario.triggers if each.used == marker.id]
        worth = marker.points + sum(_prize(table, each, side) for each in triggers)
        if marker in keys:
            worth += weights.KEY * max(1, *prizes)
        if marker.ends_battle:
            worth = weights.VICTORY if forces.lead + worth > 0 else 0
        found.append(Errand("marker", marker.id, marker.at, worth))
    return [each for each in found if each.worth > 0]


def _wanted_keys(
    forces: Forces, side: str, markers: list[Marker], prizes: list[Errand]
) -> list[Marker]:
    """Markers that open a door. One way to an objective will do, so a party does not scatter."""
    table = forces.table
    keys = [e for e in markers if any(not table.piece(door).open for door in doors_of(table, e.id))]
    if homeward := [(e, way) for e in forces.friends if (way := _delivery(table, e))]:
        return [key for key in keys if any(_ahead(table, key, *each) for each in homeward)]
    walkers = [e for e in forces.friends if e.side == side and not (e.aboard or e.transport)]
    if not (keys and prizes and walkers) or any(_locked(table, walkers[0], e) for e in prizes):
        return keys
    if any(table.piece(door).open for each in table.used_markers for door in doors_of(table, each)):
        return []
    keys = [key for key in keys if any(_ahead(table, key, walkers[0], e) for e in prizes)]
    return sorted(keys, key=lambda key: -max(marker_chance(table, e, key) for e in walkers))[:1]


def _ahead(table: Table, key: Marker, walker: Miniature, way: Errand) -> bool:
    """A door that it opens lies between the walker and its goal."""
    doors = (centroid(table.piece(each).polygon) for each in doors_of(table, key.id))
    left = math.dist(walker.at, way.at)
    return any(max(math.dist(e, way.at), math.dist(e, walker.at)) < left for e in doors)


def _field(table: Table, body: Miniature, at: Point) -> tuple[Ground, Floats, int]:
    """Its ground, the ENE from each cell to within arm's length of the point, and its own cell."""
    ground, reach = ground_for(table, body), body.radius + table.klik / 2
    field = ground.field((at, reach), lambda: ground.lattice.near(at, reach))
    return ground, field, int(ground.lattice.cells(np.array(body.at)))


def _locked(table: Table, body: Miniature, errand: Errand) -> bool:
    ground, field, cell = _field(table, body, errand.at)
    gates = (ground.gate_between(table, *link) for link in pairwise(ground.downhill(field, cell)))
    return any(each and each.locked for each in gates)


def _steps(table: Table, body: Miniature, errand: Errand) -> float:
    """Among doors, by the way that it would walk: that way then never leads to another errand."""
    direct = math.dist(body.at, errand.at) / step_cm(table, body)
    if errand.on_foot and not body.transport and any(each.door for each in table.terrain):
        _, field, cell = _field(table, body, errand.at)
        if field[cell] < weights.LOCKED_ENE:
            return float(field[cell])
        return direct * _ROUNDABOUT
    return direct


def doors_of(table: Table, marker: str) -> list[str]:
    """Those that it opens, by itself or by a trigger."""
    opened = [door for e in table.scenario.triggers if e.used == marker for door in e.opens]
    return [*filter(None, [table.scenario.marker(marker).opens]), *opened]


def _objectives(table: Table, side: str) -> Iterator[Errand]:
    team = table.scenario.side(side).team
    for objective in table.scenario.objectives:
        now, worth = table.objectives[objective.id], objective.points + objective.ends_battle
        if now.at and _for(side, objective.sides):
            yield Errand("fetch", objective.id, now.at, worth)
        elif now.carrier and (bearer := table[now.carrier]).active and bearer.team != team:
            yield Errand("chase", bearer.id, bearer.at, worth * weights.CARGO)
        elif now.carrier and table[now.carrier].active and objective.goal:
            body, home = carrier(table, table[now.carrier]), table.scenario.zone(objective.goal)
            ahead = heading(body.at, bearing(body.at, centroid(home.polygon)), table.klik)
            yield Errand("escort", body.id, ahead, worth * weights.ESCORT)


def _exit(table: Table, unit: Miniature, worth: float) -> Errand | None:
    edge, (width, depth) = table.scenario.side(unit.side).exit_edge, table.scenario.size_cm
    if edge is None:
        return None
    (x, y), strip = unit.at, table.klik
    at, corners = {
        "left": ((0.0, y), ((0, 0), (strip, depth))),
        "right": ((width, y), ((width - strip, 0), (width, depth))),
        "top": ((x, 0.0), ((0, 0), (width, strip))),
        "bottom": ((x, depth), ((0, depth - strip), (width, depth))),
    }[edge]
    return Errand("exit", edge, at, worth, rectangle(*corners))


def _delivery(table: Table, body: Miniature) -> Errand | None:
    """For whoever carries an objective, or carries its carrier."""
    for each in (body, *table.riders(body.id)):
        for objective in objectives.carried_by(table, each.id):
            worth = 2.0 * (objective.points + objective.ends_battle)
            if objective.goal:
                area = table.scenario.zone(objective.goal).polygon
                return Errand("carry", objective.goal, centroid(area), worth, area)
            return _exit(table, body, worth) or Errand("keep", objective.id, body.at, 0)
    return None


def marker_chance(table: Table, unit: Miniature, marker: Marker) -> float:
    """Roughly, for choosing who goes."""
    if any(worst(table, unit, name) < least for name, least in marker.requires.items()):
        return 0.0
    value = worst(table, unit, "con" if marker.check == "force" else marker.attribute)
    harder = 0 if marker.check == "complex" else 2
    return 1.0 if marker.check == "simple" else max(1, min(9, value - harder)) / 10


def _chance(table: Table, body: Miniature, errand: Errand) -> float:
    crew = [each for each in table.riders(body.id) if each.active] if body.transport else []
    return max(marker_chance(table, e, table.scenario.marker(errand.id)) for e in crew or [body])


def _fitness(table: Table, body: Miniature, errand: Errand) -> float:
    """What the errand is worth in that unit's hands, allowing for the way there."""
    rounds = _steps(table, body, errand) / weights.ROUND_K
    formation = table.formation(body.id)
    if rounds > rounds_left(table) + 0.5 or (formation and formation.figure == "circle"):
        return 0.0
    if not errand.moving and 1 not in body.profile.levels:
        return 0.0
    able = 0.6 if errand.on_foot and (body.transport or body.level != 1) else 1.0
    if errand.kind == "hold" and is_prized(table, body):
        able *= weights.LEADER_HOLDS
    if errand.kind == "marker":
        able *= _chance(table, body, errand)
    if errand.on_foot and unbars(table, body):
        able *= weights.LOCKSMITH if any(e.locked and not e.open for e in table.terrain) else 1
    return errand.worth * able / (1 + rounds)


def one_prize(table: Table) -> bool:
    """The battle hangs on an objective, so a side goes for it together."""
    return any(each.ends_battle for each in table.scenario.objectives)


def supports(forces: Forces, unit: Miniature) -> bool:
    """A block of archers leaves errands and the melee to any blocks of fighters on its side."""
    own = forces.troop(unit)
    if not (own.formation and own.guns):
        return False
    troops = (forces.troop(each) for each in forces.friends if each.side == unit.side)
    return any(e.formation and e.formation.figure != "circle" and not e.guns for e in troops)


def errand_of(forces: Forces, unit: Miniature) -> Errand | None:
    """The best pairs of unit and errand are matched first. With none, it hunts."""
    table = forces.table
    own = carrier(table, unit)
    if table.scenario.objectives and (delivery := _delivery(table, own)):
        return delivery
    leaving = _exit(table, own, table.scenario.scoring.exit) if may_leave(forces, own) else None
    errands = open_errands(forces, unit.side)
    bodies = {table.unit_of(own.id): own}
    for each in forces.friends if errands else ():
        body = carrier(table, each)
        if each.side == unit.side and not each.transport and not _delivery(table, body):
            first = next(e for e in table.standing(table.unit_of(body.id)) if not e.aboard)
            bodies[table.unit_of(body.id)] = first
    fits = {
        (name, index): _fitness(table, body, errand)
        for name, body in sorted(bodies.items())
        if errands and not supports(forces, body)
        for index, errand in enumerate(errands)
    }
    least = max(weights.LEAST_ERRAND, leaving.worth / 2 if leaving else 0)
    while fits:
        name, index = max(fits, key=fits.__getitem__)
        if fits[name, index] < least:
            break
        if name == table.unit_of(own.id):
            return errands[index]
        left = weights.COMPANY
        if errands[index].kind in ("fetch", "escort") and one_prize(table):
            left = weights.PARTY
        elif errands[index].kind == "fetch":
            left = weights.SPARE_FETCHER
        if errands[index].kind == "marker":  # it works once, so a second is only a spare
            left *= 1.1 - _chance(table, bodies[name], errands[index])
        fits = {k: v * (left if k[1] == index else 1) for k, v in fits.items() if k[0] != name}
    return leaving if leaving and leaving.worth else None


def may_leave(forces: Forces, body: Miniature) -> bool:
    """RND-4: a team whose last miniature leaves has lost, unless that ends the battle."""
    table = forces.table
    going = [body, *table.riders(body.id)]
    if any(not each.transport and all(each is not e for e in going) for each in forces.friends):
        return True
    cargo = [e for each in going for e in objectives.carried_by(table, each.id)]
    return any(e.ends_battle for e in cargo) or table.scenario.scoring.ends_at_points is not None
