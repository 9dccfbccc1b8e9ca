"""FRM-1 and FRM-7: forming up, pivoting, changing front and falling back."""

import math
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.figures import FEWEST, lay_out, to_slot, to_table, usual_width
from wartime_sim.model.measures import Point, heading, off_course, snap, snap_angle, within
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group, Miniature, Table
from wartime_sim.rules.basics import board, engaged_with, feet, foes_of, on_grid, placed, without
from wartime_sim.rules.checks import attribute_check
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.formations import no_ranks_on_a_grid, take_places
from wartime_sim.rules.manoeuvres import best_hold
from wartime_sim.rules.marching import Ground, marched, require_mobile
from wartime_sim.rules.standing import Height, obstacle

FURTHEST_SHIFT_K = 3  # FRM-1


def facing_of(table: Table, unit: str) -> float:
    """A formation's, or the way that most of a squad looks."""
    if formation := table.formation(unit):
        return formation.facing
    angles = [math.radians(each.facing) for each in table.standing(unit)]
    return snap_angle(
        math.degrees(math.atan2(sum(map(math.sin, angles)), sum(map(math.cos, angles))))
    )


def figure_for(table: Table, order: orders.FormUp) -> tuple[Point, float, list[Point]]:
    """The centre, facing and slots that the order asks for, whether or not they can be taken."""
    members = table.standing(order.unit)
    if order.unit not in table.groups or len(members) < FEWEST:
        raise Refused("FRM-3", "A formation needs at least four members.")
    if on_grid(table):
        raise no_ranks_on_a_grid()
    if len({each.radius for each in members}) > 1:
        raise Refused("FRM-1", "A formation needs bases of one size.")
    width = usual_width(len(members)) if order.width is None else order.width
    if not 1 <= width <= len(members):
        raise Refused("FRM-1", "The width must be from 1 to {n}.", n=len(members))
    facing = facing_of(table, order.unit) if order.facing is None else snap_angle(order.facing)
    slots = lay_out(order.figure, len(members), width, members[0].profile.base_cm)
    return table.centre(order.unit), facing, slots


def plan_form_up(table: Table, order: orders.FormUp) -> Deed:
    at, facing, slots = figure_for(table, order)
    members = table.standing(order.unit)
    spots = [to_table(at, facing, slot) for slot in slots]
    apart = without(table, [each.id for each in members])
    near = {e.id: _near(table, e, spots) for e in members}
    if _match(near) is None:
        raise Refused("FRM-1", "Nobody may move more than 3 K, or through a wall, to form up.")
    fighting = {each.id for each in members if engaged_with(apart, each)}
    held = {
        e.id: [
            i
            for i in near[e.id]
            if e.id not in fighting or engaged_with(apart, placed(e, spots[i]))
        ]
        for e in members
    }
    places = _match(held)
    if places is None:
        raise Refused("FRM-1", "Forming up may take nobody out of a melee.")
    formation = replace(
        table.groups[order.unit], figure=order.figure, at=at, facing=facing,
        slots={places[index]: slot for index, slot in enumerate(slots)},
    )  # fmt: skip
    Ground(table, formation, FURTHEST_SHIFT_K * table.klik).require_halt(at, facing)
    return Deed(
        began=ev.ActionBegan(formation.id, "form_up"),
        energy=table.scenario.rules.form_energy,
        success=(ev.Regrouped("formed", formation.id, (formation,)), take_places(formation)),
    )


def _near(table: Table, member: Miniature, spots: Sequence[Point]) -> list[int]:
    """The spots that a member may step to, nearest first."""
    reach, level = FURTHEST_SHIFT_K * table.klik, feet(table, member)
    near = [i for i, spot in enumerate(spots) if within(math.dist(member.at, spot), reach)]
    near.sort(key=lambda index: math.dist(member.at, spots[index]))
    rays = board(table).firm.rays(member.at, [spots[index] for index in near])
    return [
        index
        for index, ray in zip(near, rays, strict=True)
        if all(obstacle(span.piece, member, level) < Height.TALL for span in ray)
    ]


def _match(allowed: Mapping[str, Sequence[int]]) -> dict[int, str] | None:
    """A different spot for everyone, if there is one. Each prefers those that it lists first."""
    holder: dict[int, str] = {}
    for member in allowed:
        came_by: dict[int, tuple[str, int | None]] = {}
        queue: list[tuple[str, int | None]] = [(member, None)]
        free = None
        for mover, vacating in queue:
            for spot in allowed[mover]:
                if spot not in came_by and free is None:
                    came_by[spot] = (mover, vacating)
                    if spot in holder:
                        queue.append((holder[spot], spot))
                    else:
                        free = spot
        if free is None:
            return None
        while free is not None:
            holder[free], free = came_by[free]
    return holder


def plan_pivot(table: Table, order: orders.Pivot) -> Deed:
    formation = require_mobile(table, order.unit)
    facing = snap_angle(order.facing)
    turn = off_course(formation.facing, facing)
    if abs(turn) < 0.01:
        raise Refused("MOV-1", "That move goes nowhere.")
    ground = Ground(table, formation, 0)
    try:
        ground.turn(formation.at, formation.facing, turn)
    except Refused:
        ground.turn(formation.at, formation.facing, turn - math.copysign(360, turn))
    ground.require_halt(formation.at, facing)
    return Deed(
        began=ev.ActionBegan(formation.id, "pivot"),
        energy=table.scenario.rules.pivot_energy,
        success=(marched(formation, (formation.at,), facing),),
    )


def _engaged(table: Table, unit: str) -> Group:
    formation = table.formation(unit)
    if formation is None or not foes_of(table, formation.id):
        raise Refused("FRM-7", "That is for a formation in a melee.")
    if formation.figure == "circle":
        raise Refused("FRM-1", "A circle cannot move. Reform it first.")
    return formation


def plan_name_front(table: Table, order: orders.NameFront) -> Deed:
    """Everyone turns on the spot."""
    formation = _engaged(table, order.unit)
    if order.quarters % 4 == 0:
        raise Refused("FRM-7", "That side is already its front.")
    turn = 90 * (order.quarters % 4)
    slots = {member: to_slot((0, 0), turn, slot) for member, slot in formation.slots.items()}
    slots = {member: (round(x, 5), round(y, 5)) for member, (x, y) in slots.items()}
    turned = replace(formation, facing=snap_angle(formation.facing + turn), slots=slots)
    return Deed(
        began=ev.ActionBegan(formation.id, "name_front"),
        energy=table.scenario.rules.form_energy,
        success=(ev.Regrouped("new_front", formation.id, (turned,)), take_places(turned)),
    )


def plan_fall_back(table: Table, order: orders.LeaveMelee) -> Deed:
    """Leaving a melee shifts it 1 K straight back."""
    formation = _engaged(table, order.unit)
    end = snap(heading(formation.at, formation.facing + 180, table.klik))
    ground = Ground(table, formation, table.klik)
    there = ground.stand(end, formation.facing)
    try:
        ground.straight(formation.at, formation.facing, end, table.klik, first=True, last=True)
        ground.require_halt(end, formation.facing)
        clear = not ground.engages(there)
    except Refused:
        clear = False
    if not clear:
        raise Refused("ACT-5", "There is nowhere to stand 1 K clear of the melee.")
    hold, first = best_hold(table, foes_of(table, formation.id)), table.standing(formation.id)[0]
    return Deed(
        began=ev.ActionBegan(formation.id, "leave_melee", at=end),
        energy=table.scenario.rules.leave_melee_energy,
        check=attribute_check(table, first, "leave_melee", "agi") if hold else None,
        against=hold,
        success=(marched(formation, (formation.at, end), formation.facing),),
    )
