"""ACT-5 and RND-4: actions that shift a miniature without walking it."""

import math
from collections.abc import Iterator

from wartime_sim.geometry.sweep import sweep
from wartime_sim.model import events as ev
from wartime_sim.model import grid, orders
from wartime_sim.model.checks import Check
from wartime_sim.model.measures import (
    Point,
    angle_between,
    bearing,
    heading,
    snap,
    within,
)
from wartime_sim.model.phrase import Refused, allows
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import (
    at_edge,
    board,
    bodies_round,
    body,
    engaged_with,
    feet,
    gap,
    on_grid,
    placed,
)
from wartime_sim.rules.checks import attribute_check
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.movement import require_free
from wartime_sim.rules.squares import Lanes
from wartime_sim.rules.standing import Height, obstacle, require_clear
from wartime_sim.rules.traits import has_trait


def plan_leave_melee(table: Table, order: orders.LeaveMelee) -> Deed:
    actor = table[order.unit]
    foes = engaged_with(table, actor)
    if not foes:
        raise Refused("ACT-5", "{name} is not in a melee.", name=actor.name)
    ways = _squares_out if on_grid(table) else _ways_out
    spot = next(ways(table, actor, foes, order.towards), None)
    if spot is None:
        raise Refused("ACT-5", "There is nowhere to stand 1 K clear of the melee.")
    hold = best_hold(table, foes)
    return Deed(
        began=ev.ActionBegan(actor.id, "leave_melee", at=spot),
        energy=table.scenario.rules.leave_melee_energy,
        check=attribute_check(table, actor, "leave_melee", "agi") if hold else None,
        against=hold,
        success=(ev.Moved(actor.id, (actor.at, spot), actor.facing),),
    )


def best_hold(table: Table, foes: list[Miniature]) -> Check | None:
    """MOV-10: a transport does not roll, so it holds nobody."""
    holds = [attribute_check(table, foe, "hold_melee", "agi") for foe in foes if not foe.transport]
    return max(holds, key=lambda check: check.target, default=None)


def _squares_out(
    table: Table, actor: Miniature, foes: list[Miniature], towards: Point | None
) -> Iterator[Point]:
    """MOV-9: a square or two in a straight line, to where no enemy is a neighbour. Best first."""
    away = bearing(foes[0].at, actor.at)
    wanted = away if towards is None or towards == actor.at else bearing(actor.at, towards)
    lanes, steps = Lanes(table, actor), []
    for right, down in grid.DIRECTIONS:
        square = lanes.square(actor.at)
        for count in (1, 2):
            start, square = square, (square[0] + right, square[1] + down)
            entry = lanes.entry(start, square)
            if not entry or entry.height >= Height.CHEST or lanes.engages(square):
                break
            spot = lanes.centre(square)
            if lanes.may_rest(square) and not engaged_with(table, placed(actor, spot)):
                turn = angle_between(bearing(actor.at, spot), wanted)
                steps.append(((count, turn) if towards is None else (turn, count), spot))
                break
    return (spot for _, spot in sorted(steps))


def _ways_out(
    table: Table, actor: Miniature, foes: list[Miniature], towards: Point | None
) -> Iterator[Point]:
    """Straight steps of at most 2 K that end just 1 K from every foe, best first."""
    away = bearing(foes[0].at, actor.at)
    wanted = away if towards is None or towards == actor.at else bearing(actor.at, towards)
    steps = []
    for angle in (wanted, *(away + turn for turn in range(0, 360, 10))):
        distance = max(_until_clear(table, actor, foe, angle) for foe in foes)
        if within(distance, 2 * table.klik):
            rank = distance if towards is None else angle_between(angle, wanted)
            steps.append((rank, snap(heading(actor.at, angle, distance + 0.001))))
    level, ghostly = feet(table, actor), has_trait(table, actor, "incorporeal")
    bodies = [body(table, each) for each in bodies_round(table, actor)]

    def stops(piece: Terrain) -> bool:
        return not ghostly and obstacle(piece, actor, level) >= Height.CHEST

    for _, spot in sorted(steps):
        there = placed(actor, spot)
        drop = (level - feet(table, there)) / actor.profile.height_k
        free = (
            drop < 0.7 and sweep(board(table), actor.at, spot, actor.radius, bodies, stops) == spot
        )
        if free and allows(require_clear, table, there):
            yield spot


def _until_clear(table: Table, actor: Miniature, foe: Miniature, angle: float) -> float:
    """How far the actor must go in that direction to leave a gap of 1 K."""
    apart = math.dist(actor.at, foe.at)
    wanted = apart - gap(actor, foe) + table.klik
    outward = apart * math.cos(math.radians(angle - bearing(foe.at, actor.at)))
    return math.sqrt(outward**2 + wanted**2 - apart**2) - outward


def plan_exit(table: Table, order: orders.Exit) -> Deed:
    """A formation leaves whole, once any member touches the edge."""
    side, leaving = table.unit(order.unit).side, table.standing(order.unit)
    edge = table.scenario.side(side).exit_edge
    if edge is None:
        raise Refused("RND-4", "This side has no edge to leave by.")
    for each in leaving:
        require_free(table, each)
    if not any(at_edge(table, each, edge) for each in leaving):
        raise Refused("RND-4", "The base must touch its side's exit edge.")
    points = table.scenario.scoring.exit
    scored = [ev.Scored(side, points, "exit", each.id) for each in leaving if points]
    return Deed(
        began=ev.ActionBegan(order.unit, "exit"),
        energy=1,
        success=(*(ev.LeftTable(each.id, "exit") for each in leaving), *scored),
    )
