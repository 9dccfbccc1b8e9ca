"""RND-4: setting miniatures on the table, and what makes a set-up legal."""

import math

from msgspec.structs import replace

from wartime_sim.geometry import regions
from wartime_sim.geometry.discs import wholly_inside
from wartime_sim.model import events as ev
from wartime_sim.model.fold import apply
from wartime_sim.model.measures import Point, bearing, snap, snap_angle
from wartime_sim.model.orders import Deploy
from wartime_sim.model.phrase import Refused, phrase
from wartime_sim.model.problems import Problem
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Miniature, Table, set_out
from wartime_sim.rules.basics import board, engaged_with, placed
from wartime_sim.rules.rounds import next_in_turn
from wartime_sim.rules.standing import (
    crowding,
    forbids_rest,
    obstacles_for,
    require_clear,
    require_room,
    taken_ground,
    too_close,
)


def next_to_deploy(table: Table) -> list[Miniature]:
    sides = [side.id for side in table.scenario.sides]
    previous = table[table.previous].side if table.previous else None
    return next_in_turn(sides, previous, [each for each in table if each.status == "undeployed"])


def _middle(table: Table) -> Point:
    return (table.scenario.size_cm[0] / 2, table.scenario.size_cm[1] / 2)


def deploy(table: Table, order: Deploy) -> ev.Deployed:
    miniature = placed(table[order.unit], snap(order.at))
    zone = table.scenario.side(miniature.side).deploy
    if not zone or not wholly_inside(zone, miniature.at, miniature.radius):
        raise Refused("RND-4", "The whole base must be inside the deployment zone.")
    require_clear(table, miniature)
    facing = bearing(miniature.at, _middle(table)) if order.facing is None else order.facing
    return ev.Deployed(miniature.id, miniature.at, snap_angle(facing))


def spots(table: Table, miniature: Miniature) -> list[Point]:
    """Legal places to deploy. The first is at the zone's front, in its turn along the line."""
    zone = table.scenario.side(miniature.side).deploy
    if not zone:
        return []
    pieces = tuple(p for p, height in obstacles_for(table, miniature) if forbids_rest(p, height))
    taken = taken_ground(table, miniature, [each for each in table if each.has_base])
    room = regions.without(
        regions.common(
            regions.zone_region(zone, miniature.radius),
            regions.table_region(table.scenario.size_cm, miniature.radius),
        ),
        [regions.around(board(table), pieces, miniature.radius), *taken],
    )
    rough = [piece for piece in board(table).pieces if piece.difficulty > 1]
    easy = regions.without(room, [regions.uncovered(board(table), rough, [])])
    found = []
    for wish in _wishes(table, miniature):
        for region in (easy, room):
            if (spot := regions.nearest(region, wish)) and _may_deploy(table, miniature, spot):
                found.append(spot)
                break
    return list(dict.fromkeys(found))


def _wishes(table: Table, miniature: Miniature) -> list[Point]:
    """A line abreast across the zone's front, starting from this miniature's place in it."""
    zone = table.scenario.side(miniature.side).deploy
    centre = (sum(x for x, _ in zone) / len(zone), sum(y for _, y in zone) / len(zone))
    angle = math.radians(bearing(centre, _middle(table)))
    cos, sin = math.cos(angle), math.sin(angle)
    front = max(x * cos + y * sin for x, y in zone)
    across = [y * cos - x * sin for x, y in zone]
    force = [each.id for each in table.scenario.miniatures if each.side == miniature.side]
    place = force.index(miniature.id)
    wishes = []
    for index in (place, *range(0, len(force), max(1, len(force) // 4))):
        # From the middle outwards, so that those listed first stand in the centre.
        share = 0.5 + (index + 1) // 2 * (-1) ** index * 0.7 / len(force)
        offset = min(across) + share * (max(across) - min(across))
        wishes.append((front * cos - offset * sin, front * sin + offset * cos))
    return [*wishes, centre, *zone[:: max(1, len(zone) // 4)]]


def _may_deploy(table: Table, miniature: Miniature, spot: Point) -> bool:
    try:
        deploy(table, Deploy(miniature.id, spot))
    except Refused:
        return False
    return True


def setup_problems(scenario: Scenario) -> list[Problem]:
    table, problems = set_out(scenario), []
    for each in table:
        if each.active:
            place = f"miniatures[{each.id}].at"
            try:
                require_room(table, each)
            except Refused as refused:
                problems.append(Problem(place, refused.why))
                continue
            if not engaged_with(table, each):
                near = [e for e in crowding(table, each) if not engaged_with(table, e)]
                problems += [Problem(place, too_close(enemy).why) for enemy in near[:1]]
    while units := next_to_deploy(table):
        unit = units[0]
        if found := spots(table, unit):
            table = apply(table, deploy(table, Deploy(unit.id, found[0])))
        else:
            cause = phrase("The deployment zone has no room left for {name}.", name=unit.name)
            problems.append(Problem(f"sides[{unit.side}].deploy", cause))
            table = table.with_miniature(replace(unit, status="left"))
    return problems
