"""From a spot on the table to a drive. `driving.plan_drive` has the last word on what is found."""

import math
from collections.abc import Iterator
from functools import partial

from wartime_sim.geometry.sweep import sweep
from wartime_sim.model.measures import LIMIT_CM, Point, bearing, heading
from wartime_sim.model.orders import Drive
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import driving
from wartime_sim.rules.basics import board, bodies_round, body, feet, on_grid
from wartime_sim.rules.driving import DrivePlan
from wartime_sim.rules.paces import MOST_TURN, Legs, legs_of
from wartime_sim.rules.sight import HIGH
from wartime_sim.rules.standing import Height, obstacle
from wartime_sim.rules.steering import off_course, wheel

_STRAIGHT_ON = 0.5  # degrees off its line that are not worth a turn
_THERE_CM = 0.3
_MOST_STEPS = 40
_DETOURS = (2, 3, 4.5, 6.5)  # how far aside they go, in radii of its base
_ENE_WORTH_CM = 0.5  # how much nearer a drive must end to be worth a point more


def towards(
    table: Table, unit: str, goal: Point, facing: float | None = None, reaction: bool = False
) -> Drive:
    """The legal drive that ends nearest to the goal, or else a step whose refusal says why."""
    mover, energy = driving.require_steered(table, unit), table[unit].energy
    most = min(energy, driving.steps_left(table, mover) if mover.transport else _MOST_STEPS)
    most = 1 if reaction else max(1, min(most, _MOST_STEPS))
    courses = dict.fromkeys(_course(table, mover, goal, most, tight) for tight in (False, True))
    leaves = driving.off_table(table, mover, goal)

    def rank(plan: DrivePlan) -> tuple[bool, float]:
        missed = math.dist(plan.path[-1], goal) + plan.energy * _ENE_WORTH_CM
        return plan.flies_off != leaves, missed

    found = [plan for legs in courses for plan in _furthest(table, unit, legs, reaction)]
    whole = max(map(len, courses))
    stop = min(found, key=rank).path if found else (mover.at,)
    if not reaction and len(stop) <= whole and math.dist(stop[-1], goal) > 2 * mover.radius:
        detours = (
            _course(table, mover, goal, most, True, via)
            for via in _ways_round(mover, stop[-1], goal)
        )
        found += filter(None, (_attempt(table, unit, legs, False) for legs in detours))
    if not found:
        return Drive(unit, next(iter(courses))[:1])
    best = min(found, key=rank)
    *before, (distance, turn) = legs_of(best.paces)
    if facing is not None:
        turn = _turn(table, best.facing - turn, facing, MOST_TURN / 2)
    return Drive(unit, tuple((round(d, 3), t) for d, t in (*before, (distance, turn))))


def _ways_round(mover: Miniature, stopped: Point, goal: Point) -> Iterator[Point]:
    """Spots to either side of whatever has stopped it."""
    onward = bearing(stopped, goal)
    level_with = heading(stopped, onward, 1.5 * mover.radius)
    for radii in _DETOURS:
        yield from (heading(level_with, onward + side, radii * mover.radius) for side in (-90, 90))


def _turn(table: Table, facing: float, wanted: float, least_on_grid: float) -> float:
    off = off_course(facing, wanted)
    if on_grid(table):
        return math.copysign(MOST_TURN, off) if abs(off) >= least_on_grid else 0.0
    return wheel(facing, wanted) if abs(off) > _STRAIGHT_ON else 0.0


def _course(
    table: Table, mover: Miniature, goal: Point, most: int, tight: bool, via: Point | None = None
) -> Legs:
    """A leg for each step, over a bare table. A `tight` course turns on short steps."""
    grid, legs = on_grid(table), list[tuple[float, float]]()
    at, facing = mover.at, driving.on_course(table, mover.facing)
    while len(legs) < most:
        step, square = driving.full_step(table, mover, facing), driving.square_cm(table, facing)
        off, distance = (
            math.radians(off_course(facing, bearing(at, via or goal))),
            math.dist(at, via or goal),
        )
        # Any further than this, and one turn would no longer point it at the goal.
        run = distance * (math.cos(off) - abs(math.sin(off)))
        if mover.level == HIGH or (run <= _THERE_CM and not tight):
            run = step
        elif run <= _THERE_CM or (tight and not grid and abs(math.degrees(off)) > _STRAIGHT_ON):
            run = min(square, run) if run > _THERE_CM else square
        run = min(step, max(1, round(run / square)) * square if grid else run)
        at = driving.ahead(table, mover, at, facing, run)
        near = driving.full_step(table, mover, facing) if mover.level == HIGH else square * grid
        if via and math.dist(at, via) <= max(square / 2, 0.71 * near):
            via = None
        there = math.dist(at, goal) <= max(_THERE_CM, 0.71 * near)
        turn = 0.0 if there else _turn(table, facing, bearing(at, via or goal), MOST_TURN - 10)
        legs.append((run, turn))
        facing += turn
        if there:
            break
    return tuple(legs)


def _attempt(table: Table, unit: str, legs: Legs, reaction: bool) -> DrivePlan | None:
    try:
        plan = driving.plan_drive(table, Drive(unit, legs), reaction)
    except Refused:
        return None
    return plan if plan.energy <= table[unit].energy else None


def _furthest(table: Table, unit: str, legs: Legs, reaction: bool) -> Iterator[DrivePlan]:
    """Each beginning of a course that can be driven and paid for, and one cut short."""

    attempt = partial(_attempt, table, unit, reaction=reaction)
    failures = 0
    for count in range(1, len(legs) + 1):
        if plan := attempt(legs[:count]):
            yield plan
            continue
        shorter = _short_of(table, driving.require_steered(table, unit), legs[:count])
        tried = (attempt((*legs[: count - 1], (run, 0.0))) for run in shorter)
        if plan := next(filter(None, tried), None):
            yield plan
        failures += 1
        if failures == 2:  # one step may end on a low wall that the next clears
            return


def _short_of(table: Table, mover: Miniature, legs: Legs) -> list[float]:
    """Lengths to try for a last step that does not fit: up to what it strikes, and then less."""
    if mover.level == HIGH:
        return []
    at, facing = mover.at, driving.on_course(table, mover.facing)
    for run, turn in legs[:-1]:
        at, facing = driving.ahead(table, mover, at, facing, run), facing + turn
    run, square = legs[-1][0], driving.square_cm(table, facing)
    if on_grid(table):
        return [count * square for count in range(round(run / square) - 1, 0, -1)]
    others = bodies_round(table, mover)
    end = sweep(
        board(table),
        at,
        driving.ahead(table, mover, at, facing, run),
        mover.radius,
        [body(table, each) for each in others],
        lambda piece: obstacle(piece, mover, feet(table, mover)) == Height.TALL,
    )
    free = min(math.dist(at, end), _to_edge(table, mover, at, facing))
    return [free * share / 8 for share in range(8, 0, -1)]


def _to_edge(table: Table, mover: Miniature, at: Point, facing: float) -> float:
    """How far it can go before its base touches an edge of the table."""
    ways = zip(at, heading((0, 0), facing, 1), table.scenario.size_cm, strict=True)
    return min(
        ((size - mover.radius if way > 0 else mover.radius) - start) / way - LIMIT_CM
        for start, way, size in ways
        if abs(way) > 1e-6
    )
