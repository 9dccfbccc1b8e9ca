"""Options for a rider or a flyer: driving a path, turning to fire, getting off, changing level."""

import math
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from wartime_sim.bots import strikes, weights
from wartime_sim.bots.errands import marker_chance
from wartime_sim.bots.options import Option
from wartime_sim.bots.outlook import Outlook
from wartime_sim.model import orders
from wartime_sim.model.measures import bearing, heading
from wartime_sim.model.profiles import Level
from wartime_sim.rules import piloting, sight, weapons
from wartime_sim.rules.basics import on_grid
from wartime_sim.rules.marching import MOST_TURN
from wartime_sim.rules.steering import off_course, wheel

_NUDGE_CM = 0.05  # the step that buys a turn
_ON_COURSE = 1.0  # degrees
_ALIGHT_K = 5  # from an errand that needs feet on the ground
_SURFACE_K = 5  # from the enemy, for one underground
_WORTH_FLYING_K = 12


def drives(outlook: Outlook, index: int, facing: float | None) -> Iterator[orders.Order]:
    """Along the path to a spot, as far as its first sharp bend and the ENE allow."""
    unit, hull, path = outlook.unit, outlook.body, next(outlook.reach.paths(index))
    if not on_grid(outlook.table):
        courses = [bearing(*leg) for leg in pairwise(path)]
        off = off_course(hull.facing, courses[0])
        if abs(off) > MOST_TURN:
            yield orders.Pivot(unit.id, courses[0])
            return
        legs = [(_NUDGE_CM, round(off, 2))] * (abs(off) > _ON_COURSE)
        onward = [*courses[1:], None if outlook.bearing.errand else facing]
        for leg, course, after in zip(pairwise(path), courses, onward, strict=True):
            legs.append((round(math.dist(*leg), 3), 0.0 if after is None else wheel(course, after)))
            if after is not None and abs(off_course(course, after)) > MOST_TURN:
                break
        while legs and legs[-1][0] > _NUDGE_CM:
            yield orders.Drive(unit.id, tuple(legs))
            distance, _ = legs.pop()
            if distance > outlook.ground.step:
                legs.append((distance - outlook.ground.step, 0.0))
    yield piloting.towards(outlook.table, unit.id, path[-1 if on_grid(outlook.table) else 1])


def aboard(outlook: Outlook) -> Iterator[Option]:
    table, unit, hull = outlook.table, outlook.unit, outlook.body
    foes, errand = outlook.places.foes, outlook.bearing.errand
    price = table.scenario.rules.pivot_energy
    for gun in weapons.mounted(table, unit) if foes else ():
        facing = (bearing(hull.at, foes[0].at) - gun.mount) % 360
        if abs(off_course(hull.facing, facing)) > gun.arc / 2:
            turned = table.with_miniature(replace(hull, facing=facing))
            for _, cost, gain in strikes.attacks_from(
                outlook.forces, turned, unit, unit.energy - price
            ):
                yield from outlook.deed(
                    orders.Pivot(unit.id, facing), price + cost, gain * weights.REPEAT
                )
    crew = [each for each in table.riders(hull.id) if each.active]
    if errand and errand.on_foot:
        if errand.kind == "marker":
            marker = table.scenario.marker(errand.id)
            crew = [each for each in crew if marker_chance(table, each, marker)]
        if unit in crew and _near(outlook, errand.at, _ALIGHT_K):
            off = orders.Disembark(unit.id, errand.at)
            yield outlook.any_of([off], outlook.afterwards(0) + errand.worth / 4)
    elif not (outlook.own.guns or (errand and errand.kind in ("carry", "exit"))) and foes:
        # It can do nothing from inside, so it gets off where its own weapons reach.
        range_k = max((each.range_k for each in unit.weapons), default=0) + weights.ROUND_K / 2
        if _near(outlook, foes[0].at, range_k):
            off = orders.Disembark(unit.id, heading(hull.at, bearing(foes[0].at, hull.at), 20))
            yield outlook.any_of([off], outlook.afterwards(0) + weights.SECOND_THOUGHTS)


def _near(outlook: Outlook, point: tuple[float, float], kliks: float) -> bool:
    return math.dist(outlook.body.at, point) - outlook.body.radius <= kliks * outlook.table.klik


def _level_wanted(outlook: Outlook) -> Level:
    body, errand, goal = outlook.body, outlook.bearing.errand, outlook.bearing.goal
    if body.level >= sight.HIGH:
        return 2 if body.level == sight.HIGH else 3
    if errand and errand.kind not in ("chase", "keep"):
        if _near(outlook, goal, 2 + body.transport * _ALIGHT_K / 2):
            return 1
    elif body.level == -1:
        return 1 if _near(outlook, goal, _SURFACE_K) else -1
    elif not outlook.own.guns and _near(outlook, goal, _SURFACE_K):
        return 1
    far = not _near(outlook, goal, _WORTH_FLYING_K)
    return 2 if body.level == 1 and far and 2 in body.profile.levels else body.level


def levels(outlook: Outlook) -> Iterator[Option]:
    """It flies to travel and to shoot, and comes to the ground to fight and for errands."""
    body = outlook.body
    level = _level_wanted(outlook) if len(body.profile.levels) > 1 else body.level
    just_landed = body.level == 1 and "change_level" in body.done
    if level != body.level and level in body.profile.levels and not just_landed:
        order = orders.ChangeLevel(outlook.unit.id, level)
        yield outlook.any_of([order], outlook.afterwards(0) + weights.BODY / 2)


def high_flight(outlook: Outlook) -> list[orders.Order]:
    """MOV-5: down if it can, and otherwise on towards its quarry without leaving the table."""
    table, unit = outlook.table, outlook.unit
    middle = (table.scenario.size_cm[0] / 2, table.scenario.size_cm[1] / 2)
    shots = [order for order, *_ in strikes.attacks_from(outlook.forces, table, unit, unit.energy)]
    onward = [] if outlook.body.moved_cm else [piloting.towards(table, unit.id, middle)]
    return [*shots, orders.ChangeLevel(unit.id, 2), *onward]
