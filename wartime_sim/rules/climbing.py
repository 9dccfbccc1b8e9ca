"""ACT-5 and MOV-8: climbing onto, down from and over tall terrain."""

import math
from collections.abc import Sequence
from itertools import chain, takewhile

from wartime_sim.model import events as ev
from wartime_sim.model import grid, orders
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
from wartime_sim.model.phrase import Refused, allows
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import (
    across,
    afoot,
    board,
    bodies_round,
    feet,
    half_width,
    on_grid,
    placed,
    square_of,
    touches_piece,
)
from wartime_sim.rules.blows import Blow
from wartime_sim.rules.checks import attribute_check
from wartime_sim.rules.deeds import Deed, piece_named
from wartime_sim.rules.movement import require_free
from wartime_sim.rules.standing import Height, in_the_way, obstacle, overlaps
from wartime_sim.rules.walking import may_pause

_SEARCH_CM = CONTACT_CM  # any coarser, and a climb could miss contact with an enemy
_THICKEST_K = 2  # that can be climbed over in one action


def plan_climb(table: Table, order: orders.Climb) -> Deed:
    actor, piece = table[order.unit], piece_named(table, order.terrain)
    if not afoot(actor):
        raise Refused("MOV-4", "Only one who is on foot at ground level can climb.")
    require_free(table, actor)
    spot, height = _climb_route(table, actor, piece)
    kliks = started(height * table.klik, table.klik)
    rate = table.scenario.rules.climb_energy
    ladder = any(_by_ladder(table, placed(actor, end)) for end in (actor.at, spot))
    return Deed(
        began=ev.ActionBegan(actor.id, "climb", using=piece.name, at=spot),
        energy=rate * kliks,
        refund=rate * (kliks - 1),
        check=None if ladder else attribute_check(table, actor, "climb", "agi"),
        success=(ev.Moved(actor.id, (actor.at, spot), bearing(actor.at, spot)),),
        failure=(ev.Unbalanced(actor.id),),
        fall=Blow(victim=actor.id, by=actor.id, damage=2 * kliks, automatic="fall"),
    )


def _by_ladder(table: Table, there: Miniature) -> bool:
    if on_grid(table):
        return any(each.ladder and touches_piece(table, there, each) for each in table.terrain)
    return any(each.ladder for each in board(table).near(there.at, there.radius + CONTACT_CM))


def _climb_route(table: Table, actor: Miniature, piece: Terrain) -> tuple[Point, float]:
    """The first place to stand straight across the piece's nearest edge, and the K climbed."""
    ground, level = board(table), feet(table, actor)
    edge = ground.nearest_edge(actor.at, piece)
    descending = piece.standable and piece in ground.under(actor.at)
    if descending:
        reach = half_width(table, actor) + (table.klik / 2 if on_grid(table) else CONTACT_CM)
        if not within(math.dist(actor.at, edge), reach):
            raise Refused("ACT-5", "The base must be at the edge to climb down.")
    elif obstacle(piece, actor, level) < Height.TALL:
        raise Refused("MOV-8", "Low enough to cross without climbing: {name}.", name=piece.name)
    elif not piece.climbable or piece.door:
        raise in_the_way(piece)
    elif not touches_piece(table, actor, piece):
        raise Refused("ACT-5", "The base must touch what it climbs.")
    onto = piece.standable and not descending
    if on_grid(table):
        return _across_squares(table, actor, piece, onto)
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
    bodies = bodies_round(table, actor, first + further * _SEARCH_CM)
    ahead = takewhile(
        lambda spot: not any(overlaps(table, placed(actor, spot), each) for each in bodies),
        spots[:further],
    )
    for spot in chain(ahead, spots[further:]):
        if (piece in ground.under(spot)) == onto and may_pause(table, actor, spot):
            return spot, _height_climbed(table, actor, spot)
    raise _nowhere()


def _nowhere() -> Refused:
    return Refused("ACT-5", "There is nowhere to stand at the end of that climb.")


def _across_squares(
    table: Table, actor: Miniature, piece: Terrain, onto: bool
) -> tuple[Point, float]:
    """MOV-9: across a side of its square, to the nearest place that will do."""
    ground, size, here = board(table), across(table, actor), square_of(table, actor)
    bodies, found = bodies_round(table, actor), []
    refusal = Refused("MOV-9", "Climb across the side of a square, not its corner.")
    descending = piece.standable and not onto
    for right, down in grid.DIRECTIONS[::2]:
        squares = [
            (here[0] + n * right, here[1] + n * down) for n in range(1, size + _THICKEST_K + 1)
        ]
        spots = [grid.centre_of(square, size, table.klik) for square in squares]
        if piece not in ground.in_box(*grid.span(here, squares[0], size, table.klik)) or (
            descending and piece in ground.under(spots[size // 2])
        ):
            continue
        refusal = _nowhere()
        for spot in spots:
            if any(overlaps(table, placed(actor, spot), each) for each in bodies):
                break
            if (piece in ground.under(spot)) == onto and may_pause(table, actor, spot):
                try:
                    height = _height_climbed(table, actor, spot)
                except Refused as refused:
                    refusal = refused
                else:
                    turn = angle_between(actor.facing, bearing(actor.at, spot))
                    found.append((math.dist(actor.at, spot), turn, spot, height))
                break
    if not found:
        raise refusal
    return min(found)[2:]


def _passed_over(table: Table, actor: Miniature, spot: Point) -> Sequence[Terrain]:
    if not on_grid(table):
        return [span.piece for span in board(table).along((actor.at, spot), actor.radius - 0.01)]
    start, end = square_of(table, actor), square_of(table, placed(actor, spot))
    return board(table).in_box(*grid.span(start, end, across(table, actor), table.klik))


def _height_climbed(table: Table, actor: Miniature, spot: Point) -> float:
    ground = board(table)
    ends = (feet(table, actor), ground.surface(spot))
    top = max(ends)
    for piece in _passed_over(table, actor, spot):
        if obstacle(piece, actor, min(ends)) == Height.TALL:
            if piece.door or not piece.climbable:
                raise in_the_way(piece)
            top = max(top, piece.height_k)
    if round((top - min(ends)) / actor.profile.height_k, 6) < 0.9:
        raise Refused("MOV-8", "That drop is low enough to walk down.")
    return top - min(ends)


def climbed_at(table: Table, mover: Miniature, piece: Terrain) -> Terrain | None:
    """What there is to climb at a piece: itself, or what a ladder leans on."""
    ground = board(table)
    nearby: tuple[Terrain, ...] = ()
    if piece.ladder:
        middle = ground.inner_point(piece)
        nearby = ground.near(middle, max(math.dist(middle, p) for p in piece.polygon))
    for each in (piece, *nearby) if afoot(mover) else ():
        if obstacle(each, mover, 0) == Height.TALL and each.climbable and not each.door:
            return each
    return None


def may_climb(table: Table, there: Miniature, piece: Terrain, by: Terrain) -> bool:
    """Whether one who stood there could climb the piece, touching `by`: itself, or a ladder."""
    climb = orders.Climb(there.id, piece.id)
    return touches_piece(table, there, by) and allows(
        plan_climb, table.with_miniature(there), climb
    )
