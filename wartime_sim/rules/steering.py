"""Legs for a formation's march. `marching.plan_march` has the last word on whatever is found."""

import math

from wartime_sim.model.measures import Point, bearing, heading
from wartime_sim.model.measures import off_course as off_course
from wartime_sim.model.orders import March
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group, Table
from wartime_sim.rules import marching
from wartime_sim.rules.basics import engaged_with
from wartime_sim.rules.formations import middle_of
from wartime_sim.rules.paces import MOST_TURN, legs_of
from wartime_sim.rules.paces import Legs as Legs

_STRAIGHT_ON = 4  # degrees off its line that are not worth a turn
_SHORTEST_CM = 0.3


def wheel(facing: float, wanted: float) -> float:
    return round(max(-MOST_TURN, min(MOST_TURN, off_course(facing, wanted))), 2)


def pose_after(formation: Group, legs: Legs) -> tuple[Point, float]:
    at, facing = formation.at, formation.facing
    for distance, turn in legs:
        at, facing = heading(at, facing, distance), facing + turn
    return at, facing


def towards(table: Table, formation: Group, goal: Point) -> Legs:
    """A step and a turn, until it faces the goal, and then straight there."""
    step, legs = marching.step_cm(table, formation), list[tuple[float, float]]()
    while len(legs) < 8:
        at, facing = pose_after(formation, tuple(legs))
        off, distance = off_course(facing, bearing(at, goal)), math.dist(at, goal)
        ahead = distance * math.cos(math.radians(off))
        if abs(off) < _STRAIGHT_ON or distance < 1.5 * step:
            legs += [(round(ahead, 3), 0.0)] * (ahead > _SHORTEST_CM)
            break
        legs.append((step, wheel(facing, bearing(heading(at, facing, step), goal))))
    return tuple(legs)


def into_contact(table: Table, formation: Group, enemy: str) -> Legs:
    """Straight ahead if that strikes the enemy, and otherwise after as few turns as will do."""
    goal, foes = middle_of(table, enemy), table.standing(enemy)
    reach = 2 * math.dist(formation.at, goal) + 4 * table.klik
    ground, turns = marching.Ground(table, formation, reach), towards(table, formation, goal)
    for count in range(len(turns) + 1):
        at, facing = pose_after(formation, turns[:count])
        run = round(ground.run_to_contact(at, facing, reach), 3)
        there = ground.stand(heading(at, facing, run), facing)
        if any(foe in foes for each in there for foe in engaged_with(ground.table, each)):
            return (*turns[:count], (run, 0.0))
    return turns


def within_means(table: Table, formation: Group, legs: Legs) -> Legs:
    """As much of a march as its ENE pays for, ending where the block can halt."""
    energy = min(each.energy for each in table.standing(formation.id))
    step, kept, left = marching.step_cm(table, formation), [], energy
    for distance, turn in legs:  # what is out of reach on open ground need not be walked at all
        if left > 0:
            kept.append((distance, turn) if distance <= left * step else (left * step, 0.0))
            left -= math.ceil(distance / step)
    if not kept:
        return legs
    try:
        paces = list(marching.plan_march(table, March(formation.id, tuple(kept))).paces)
    except Refused:
        return tuple(kept)
    ground = marching.Ground(table, formation, energy * step)
    while len(paces) > 1 and (
        sum(pace.difficulty for pace in paces) > energy
        or not ground.may_halt(paces[-1].at, paces[-1].facing)
    ):
        paces.pop()
    return legs_of(paces)
