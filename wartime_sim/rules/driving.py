"""MOV-2, MOV-5 and MOV-10: going straight ahead and turning, as transports and high flyers do."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import (
    CONTACT_CM,
    OVERLAP_CM,
    Outline,
    Point,
    heading,
    marks_along,
    round_half_up,
    snap_angle,
)
from wartime_sim.model.phrase import Refused, allows
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import walking
from wartime_sim.rules.basics import on_grid, placed, to_edge
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.paces import MOST_LEGS, MOST_TURN, Legs, Pace, legs_of
from wartime_sim.rules.sight import HIGH
from wartime_sim.rules.spots import settled
from wartime_sim.rules.squares import Lanes, along_squares
from wartime_sim.rules.standing import require_on_table


class DrivePlan(Struct, frozen=True, kw_only=True):
    unit: str  # who pays
    mover: str  # its transport, or itself
    path: Outline  # where the mover stands, and then each pace's end
    paces: tuple[Pace, ...]
    reaction: bool = False
    flies_off: bool = False  # MOV-5: the last pace ends off the table

    @property
    def price(self) -> int:
        return 2 if self.reaction else 1

    @property
    def energy(self) -> int:
        return sum(pace.difficulty for pace in self.paces) * self.price

    @property
    def facing(self) -> float:
        return self.paces[-1].facing


def steered(table: Table, unit: Miniature) -> Miniature | None:
    """What it moves by driving: its transport, or at level 3 itself."""
    if unit.aboard:
        return table[unit.aboard]
    return unit if unit.level == HIGH and not unit.transport else None


def require_steered(table: Table, unit: str) -> Miniature:
    if unit not in table.miniatures:
        raise Refused("SQD-4", "Name the member of the squad who does that.")
    mover = steered(table, table[unit])
    if mover is None:
        raise Refused("MOV-10", "{name} is not aboard a transport.", name=table[unit].name)
    if not mover.active:
        raise Refused("MOV-10", "Out of action: {name}.", name=mover.name)
    return mover


def steps_left(table: Table, transport: Miniature) -> int:
    return max(0, table.scenario.rules.transport_steps - transport.driven)


def require_steps(table: Table, mover: Miniature, count: int) -> None:
    if mover.transport and count > steps_left(table, mover):
        raise Refused(
            "MOV-10", "Steps left this round for {name}: {left}.",
            name=mover.name, left=steps_left(table, mover),
        )  # fmt: skip


def on_course(table: Table, facing: float) -> float:
    """MOV-9: on a grid it goes along a row or a diagonal."""
    return snap_angle(round_half_up(facing / 45) * 45 if on_grid(table) else facing)


def square_cm(table: Table, facing: float) -> float:
    """How far it goes in that direction for each K of a step: further across squares' corners."""
    slant = on_grid(table) and on_course(table, facing) % 90
    return table.klik * (math.sqrt(2) if slant else 1)


def full_step(table: Table, mover: Miniature, facing: float) -> float:
    return walking.step_cm(table, mover) / table.klik * square_cm(table, facing)


def ahead(table: Table, mover: Miniature, at: Point, facing: float, distance: float) -> Point:
    return settled(table, mover, heading(at, on_course(table, facing), distance))


def off_table(table: Table, mover: Miniature, at: Point) -> bool:
    return not allows(require_on_table, table, placed(mover, at))


def paces_of(table: Table, mover: Miniature, legs: Legs) -> list[Pace]:
    """The legs cut into steps, as if the table were bare."""
    if not 0 < len(legs) <= MOST_LEGS or not all(d > OVERLAP_CM for d, _ in legs):
        raise Refused("MOV-2", "It goes straight ahead, and turns only after a step.")
    if not all(abs(turn) <= MOST_TURN for _, turn in legs):
        raise Refused("MOV-2", "It turns 45° at most after a step.")
    if sum(distance for distance, _ in legs) > 4 * sum(table.scenario.size_cm):
        raise Refused("BAS-1", "The base must stay on the table.")
    at, facing, paces = mover.at, on_course(table, mover.facing), []
    for distance, turn in legs:
        step = full_step(table, mover, facing)
        if on_grid(table):
            square = square_cm(table, facing)
            distance = round_half_up(distance / square) * square
            if turn % 45 or not distance:
                raise Refused("MOV-9", "On a grid it goes whole squares, and turns by 45°.")
        count = max(1, math.ceil((distance - OVERLAP_CM) / step))
        if mover.level == HIGH and abs(count * step - distance) > CONTACT_CM:
            raise Refused("MOV-5", "At level 3 every step is a full one.")
        for index in range(1, count):
            paces.append(Pace(step, 0, ahead(table, mover, at, facing, index * step), facing, 1))
        at, facing = ahead(table, mover, at, facing, distance), snap_angle(facing + turn)
        paces.append(Pace(distance - step * (count - 1), turn, at, facing, 1))
    return paces


def _priced(table: Table, mover: Miniature, paces: Sequence[Pace]) -> tuple[Pace, ...]:
    """MOV-3 and MOV-8, if the way is clear. Each pace costs the worst that it meets."""
    path = (mover.at, *(pace.at for pace in paces))
    walking.walk(table, mover, path)
    costs = (_square_costs if on_grid(table) else _open_costs)(table, mover, path)
    return tuple(
        replace(pace, difficulty=int(cost)) for pace, cost in zip(paces, costs, strict=True)
    )


def _open_costs(table: Table, mover: Miniature, path: Outline) -> Iterator[int]:
    ground = walking.survey(table, mover, path)
    met = walking.crossings(mover, ground)
    for start, end in pairwise(marks_along(path)):
        yield walking.going_between(start, end, ground, met)[0]


def _square_costs(table: Table, mover: Miniature, path: Outline) -> Iterator[int]:
    lanes = Lanes(table, mover)
    for pace in pairwise(path):
        squares = map(lanes.square, along_squares(table, placed(mover, pace[0]), pace))
        yield max(entry.difficulty for entry in starmap(lanes.entry, pairwise(squares)) if entry)


def plan_drive(table: Table, order: orders.Drive, reaction: bool = False) -> DrivePlan:
    mover = require_steered(table, order.unit)
    paces = paces_of(table, mover, order.legs)
    if reaction and len(paces) > 1:
        raise Refused("ACT-2", "A reaction moves one plain step at most.")
    last: list[Pace] = []
    if mover.level == HIGH:
        over = [index for index, pace in enumerate(paces) if off_table(table, mover, pace.at)]
        if over:
            paces, last = paces[: over[0]], [paces[over[0]]]
    require_steps(table, mover, len(paces) + len(last))
    priced = (*(_priced(table, mover, paces) if paces else ()), *last)
    return DrivePlan(
        unit=order.unit,
        mover=mover.id,
        path=(mover.at, *(pace.at for pace in priced)),
        paces=priced,
        reaction=reaction,
        flies_off=bool(last),
    )


def plan_rest(table: Table, plan: DrivePlan, done: int) -> DrivePlan:
    """ACT-2: what is left after so many paces, on the table as the reaction left it."""
    if table[plan.mover].at != plan.path[done]:  # a spell has pushed it off its course
        raise Refused("MAG-1", "That move goes nowhere.")
    return plan_drive(table, orders.Drive(plan.unit, legs_of(plan.paces[done:])))


def driven(table: Table, plan: DrivePlan, start: int, end: int) -> list[ev.Event]:
    """What the paces from `start` up to `end` do, apart from their cost."""
    mover, events = table[plan.mover], list[ev.Event]()
    if mover.transport:
        events.append(ev.Driven(mover.id, plan.unit, end - start))
    events.append(ev.Moved(mover.id, plan.path[start : end + 1], plan.paces[end - 1].facing))
    if plan.flies_off and end == len(plan.paces):
        events += flown_off(table, placed(mover, plan.path[-1]))
    return events


def arrived(table: Table, plan: DrivePlan) -> Table:
    """The table as it will be at the end of the drive."""
    return fold(table, driven(table, plan, 0, len(plan.paces)))


def flown_off(table: Table, mover: Miniature) -> list[ev.Event]:
    """MOV-5. Over its side's exit edge, that is leaving by it."""
    edge = table.scenario.side(mover.side).exit_edge
    return leaving(
        table, mover, exits=edge is not None and to_edge(table, mover.at, edge) < mover.radius
    )


def leaving(table: Table, mover: Miniature, exits: bool) -> list[ev.Event]:
    """It goes off the table with its riders. The dead stay as markers where it was."""
    riders = table.riders(mover.id)
    gone = [mover, *(each for each in riders if each.has_base)]
    points = table.scenario.scoring.exit if exits else 0
    return [
        *(ev.Disembarked(e.id, e.at) for e in riders if e.status == "dead"),
        *(ev.LeftTable(each.id, "exit" if exits else "flown") for each in gone),
        *(ev.Scored(each.side, points, "exit", each.id) for each in gone if points and each.active),
    ]


def plan_pivot(table: Table, order: orders.Pivot) -> Deed:
    mover = require_steered(table, order.unit)
    facing = on_course(table, order.facing)
    if facing == mover.facing:
        raise Refused("MOV-2", "It already faces that way.")
    return Deed(
        began=ev.ActionBegan(order.unit, "pivot", mover.id),
        energy=table.scenario.rules.pivot_energy,
        success=(ev.Turned(mover.id, facing),),
    )


def drives(table: Table, unit: Miniature) -> Iterator[orders.Action]:
    """A sample of drives and pivots, allowed or not."""
    if mover := steered(table, unit):
        step = round(full_step(table, mover, mover.facing), 3)
        for turn in (0, -MOST_TURN, MOST_TURN):
            yield orders.Drive(unit.id, ((step, turn),))
        yield orders.Drive(unit.id, ((3 * step, 0),))
        for turn in (90, 180, 270) if unit.aboard else ():
            yield orders.Pivot(unit.id, snap_angle(mover.facing + turn))


def steps(table: Table, unit: Miniature) -> Iterator[orders.Drive]:
    """ACT-2: those of the sample that it can make, and pay for, out of turn."""
    for order in drives(table, unit):
        try:
            if isinstance(order, orders.Drive) and (
                plan_drive(table, order, reaction=True).energy <= unit.energy
            ):
                yield order
        except Refused:
            continue
