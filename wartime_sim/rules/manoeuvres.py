"""ACT-5 and RND-4: actions that shift a miniature without walking it."""

import math
from collections.abc import Iterator
from itertools import chain, takewhile

from wartime_sim.geometry.sweep import sweep
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.measures import (
    CONTACT_CM,
    Point,
    angle_between,
    bearing,
    heading,
    snap,
    started,
    within,
)
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import board, body, engaged_with, feet, gap, placed, touches_piece
from wartime_sim.rules.blows import Blow
from wartime_sim.rules.checks import attribute_check
from wartime_sim.rules.deeds import Deed, piece_named
from wartime_sim.rules.movement import require_free
from wartime_sim.rules.standing import Height, obstacle, overlaps, require_clear
from wartime_sim.rules.traits import has_trait
from wartime_sim.rules.walking import in_the_way, may_pause

_SEARCH_CM = CONTACT_CM  # any coarser, and a climb could miss contact with an enemy
_THICKEST_K = 2  # that can be climbed over in one action


def plan_leave_melee(table: Table, order: orders.LeaveMelee) -> Deed:
    actor = table[order.unit]
    foes = engaged_with(table, actor)
    if not foes:
        raise Refused("ACT-5", "{name} is not in a melee.", name=actor.name)
    spot = next(_ways_out(table, actor, foes, order.towards), None)
    if spot is None:
        raise Refused("ACT-5", "There is nowhere to stand 1 K clear of the melee.")
    holds = [attribute_check(table, foe, "hold_melee", "agi") for foe in foes]
    return Deed(
        began=ev.ActionBegan(actor.id, "leave_melee", at=spot),
        energy=table.scenario.rules.leave_melee_energy,
        check=attribute_check(table, actor, "leave_melee", "agi"),
        against=max(holds, key=lambda check: check.target),
        success=(ev.Moved(actor.id, (actor.at, spot), actor.facing),),
    )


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
    bodies = [body(table, each) for each in table if each.active and each.id != actor.id]

    def stops(piece: Terrain) -> bool:
        return not ghostly and obstacle(piece, actor, level) >= Height.CHEST

    for _, spot in sorted(steps):
        there = placed(actor, spot)
        drop = (level - feet(table, there)) / actor.profile.height_k
        if drop < 0.7 and sweep(board(table), actor.at, spot, actor.radius, bodies, stops) == spot:
            try:
                require_clear(table, there)
            except Refused:
                continue
            yield spot


def _until_clear(table: Table, actor: Miniature, foe: Miniature, angle: float) -> float:
    """How far the actor must go in that direction to leave a gap of 1 K."""
    apart = math.dist(actor.at, foe.at)
    wanted = apart - gap(actor, foe) + table.klik
    outward = apart * math.cos(math.radians(angle - bearing(foe.at, actor.at)))
    return math.sqrt(outward**2 + wanted**2 - apart**2) - outward


def plan_climb(table: Table, order: orders.Climb) -> Deed:
    actor, piece = table[order.unit], piece_named(table, order.terrain)
    require_free(table, actor)
    spot, height = _climb_route(table, actor, piece)
    kliks = started(height * table.klik, table.klik)
    rate = table.scenario.rules.climb_energy
    ladder = any(
        each.ladder
        for end in (actor.at, spot)
        for each in board(table).near(end, actor.radius + CONTACT_CM)
    )
    return Deed(
        began=ev.ActionBegan(actor.id, "climb", using=piece.name, at=spot),
        energy=rate * kliks,
        refund=rate * (kliks - 1),
        check=None if ladder else attribute_check(table, actor, "climb", "agi"),
        success=(ev.Moved(actor.id, (actor.at, spot), bearing(actor.at, spot)),),
        failure=(ev.Unbalanced(actor.id),),
        fall=Blow(victim=actor.id, by=actor.id, damage=2 * kliks, automatic="fall"),
    )


def _climb_route(table: Table, actor: Miniature, piece: Terrain) -> tuple[Point, float]:
    """The first place to stand straight across the piece's nearest edge, and the K climbed."""
    ground, level = board(table), feet(table, actor)
    edge = ground.nearest_edge(actor.at, piece)
    descending = piece.standable and piece in ground.under(actor.at)
    if descending:
        if not within(math.dist(actor.at, edge), actor.radius + CONTACT_CM):
            raise Refused("ACT-5", "The base must be at the edge to climb down.")
    elif obstacle(piece, actor, level) < Height.TALL:
        raise Refused("MOV-8", "Low enough to cross without climbing: {name}.", name=piece.name)
    elif not piece.climbable or piece.door:
        raise in_the_way(piece)
    elif not touches_piece(table, actor, piece):
        raise Refused("ACT-5", "The base must touch what it climbs.")
    to_edge = math.dist(actor.at, edge)
    angle = bearing(actor.at, edge) if to_edge > 0.002 else bearing(ground.inner_point(piece), edge)
    # On top it stands with its whole base in from the edge, where there is room for that.
    first = to_edge + (actor.radius if piece.standable else _SEARCH_CM)
    further = round((2 * actor.radius + _THICKEST_K * table.klik) / _SEARCH_CM)
    nearer = round(actor.radius / _SEARCH_CM) if piece.standable and not descending else 0
    spots = [
        snap(heading(actor.at, angle, first + index * _SEARCH_CM))
        for index in (*range(further), *range(-1, -nearer, -1))
    ]
    # Anyone standing in the way ends the search: a climb is no way past them.
    bodies = [each for each in table if each.active and each.id != actor.id]
    ahead = takewhile(
        lambda spot: not any(overlaps(table, placed(actor, spot), each) for each in bodies),
        spots[:further],
    )
    onto = piece.standable and not descending
    for spot in chain(ahead, spots[further:]):
        if (piece in ground.under(spot)) == onto and may_pause(table, actor, spot):
            return spot, _height_climbed(table, actor, spot)
    raise Refused("ACT-5", "There is nowhere to stand at the end of that climb.")


def _height_climbed(table: Table, actor: Miniature, spot: Point) -> float:
    ground = board(table)
    ends = (feet(table, actor), ground.surface(spot))
    top = max(ends)
    for piece, _, _ in ground.along((actor.at, spot), actor.radius - 0.01):
        if obstacle(piece, actor, min(ends)) == Height.TALL:
            if piece.door or not piece.climbable:
                raise in_the_way(piece)
            top = max(top, piece.height_k)
    if round((top - min(ends)) / actor.profile.height_k, 6) < 0.9:
        raise Refused("MOV-8", "That drop is low enough to walk down.")
    return top - min(ends)


def plan_exit(table: Table, order: orders.Exit) -> Deed:
    """A formation leaves whole, once any member touches the edge."""
    side, leaving = table.unit(order.unit).side, table.standing(order.unit)
    edge = table.scenario.side(side).exit_edge
    if edge is None:
        raise Refused("RND-4", "This side has no edge to leave by.")
    gaps, (width, depth) = [], table.scenario.size_cm
    for each in leaving:
        require_free(table, each)
        x, y = each.at
        gaps.append(
            {"left": x, "right": width - x, "top": y, "bottom": depth - y}[edge] - each.radius
        )
    if not within(min(gaps), CONTACT_CM):
        raise Refused("RND-4", "The base must touch its side's exit edge.")
    points = table.scenario.scoring.exit
    scored = [ev.Scored(side, points, "exit", each.id) for each in leaving if points]
    return Deed(
        began=ev.ActionBegan(order.unit, "exit"),
        energy=1,
        success=(*(ev.LeftTable(each.id, "exit") for each in leaving), *scored),
    )
