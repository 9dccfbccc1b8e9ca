"""BAS: distances and contact between bases."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise, product

from msgspec.structs import replace

from wartime_sim.geometry.board import Board, Body, board_of
from wartime_sim.model import grid
from wartime_sim.model.measures import CONTACT_CM, LIMIT_CM, OVERLAP_CM, Point, within
from wartime_sim.model.memory import by_identity
from wartime_sim.model.scenario import Edge
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.crowd import crowd
from wartime_sim.rules.traits import block

# MOV-4: how far up each level is. Only the second is ever measured against anything.
LEVEL_K = {-1: -100.0, 2: 5.0, 3: 100.0, 4: 1000.0}


def board(table: Table) -> Board:
    return board_of(table.terrain)


def feet(table: Table, miniature: Miniature) -> float:
    if miniature.level != 1:
        return LEVEL_K[miniature.level]
    return board(table).surface(miniature.at)


def body(table: Table, miniature: Miniature) -> Body:
    """One who is down, or riding, has no height."""
    height = miniature.profile.height_k if miniature.in_the_way else 0.0
    return Body(miniature.id, miniature.at, miniature.radius, feet(table, miniature), height)


def placed(miniature: Miniature, at: Point) -> Miniature:
    """The miniature as if it stood there."""
    return replace(miniature, at=at)


def moved(table: Table, miniature: str, at: Point) -> Table:
    """The table as if it stood there."""
    return table.changing(miniature, at=at)


def without(table: Table, absent: Collection[str]) -> Table:
    """The table as if those miniatures were not in the way. It is for measuring only."""
    gone = {each: replace(table[each], status="left") for each in absent}
    return replace(table, miniatures=table.miniatures | gone) if gone else table


def gap(a: Miniature, b: Miniature) -> float:
    """BAS-2: in cm between base edges, on the flat."""
    return math.dist(a.at, b.at) - a.radius - b.radius


def carrier(table: Table, miniature: Miniature) -> Miniature:
    """The base that it is measured from: its transport's, or its own."""
    return table[miniature.aboard] if miniature.aboard else miniature


def on_grid(table: Table) -> bool:
    return table.scenario.rules.grid


def across(table: Table, miniature: Miniature) -> int:
    """MOV-9: the side of its base, in squares."""
    return grid.squares_across(miniature.profile.base_cm, table.klik)


def square_of(table: Table, miniature: Miniature) -> grid.Square:
    """The top left one of those that it covers."""
    return grid.first_square(miniature.at, across(table, miniature), table.klik)


def half_width(table: Table, miniature: Miniature) -> float:
    """From its centre to the side of the ground that it takes up."""
    return across(table, miniature) * table.klik / 2 if on_grid(table) else miniature.radius


def spacing(table: Table, a: Miniature, b: Miniature) -> float:
    """The gap as contact and closeness count it: on a grid, 1 K for each empty square."""
    if not on_grid(table):
        return gap(a, b)
    return table.klik * grid.squares_between(
        square_of(table, a), across(table, a), square_of(table, b), across(table, b)
    )


def gap_to_point(miniature: Miniature, point: Point) -> float:
    return max(0.0, math.dist(miniature.at, point) - miniature.radius)


def screens(piece: Terrain, low: float, high: float) -> bool:
    """Whether a piece parts two miniatures, the higher's feet at `low` and head at `high`."""
    return piece.solid and piece.height_k > low and piece.bottom_k < high


def unparted(table: Table, a: Miniature, b: Miniature) -> bool:
    """BAS-2: neither height nor solid terrain keeps the two from touching."""
    if a.level != b.level or a.aboard or b.aboard:
        return False
    lower, upper = sorted((a, b), key=lambda each: feet(table, each))
    low, high = feet(table, upper), feet(table, lower) + lower.profile.height_k
    if low >= high:
        return False
    ground = board(table).firm
    # Something low that one of them stands astride is not between them.
    astride = (*ground.under(a.at), *ground.under(b.at))
    return any(
        not any(screens(piece, low, high) and piece not in astride for piece in between)
        for between in _ways_between(table, a, b)
    )


def _ways_between(table: Table, a: Miniature, b: Miniature) -> Iterable[list[Terrain]]:
    """What is firm on each way from one to the other. Neighbours on a grid may have several."""
    ground = board(table).firm
    if not on_grid(table) or spacing(table, a, b) > 0:
        return [[span.piece for span in ground.rays(a.at, [b.at])[0]]]
    own, others = (grid.covered(square_of(table, each), across(table, each)) for each in (a, b))
    return (
        [piece for leg in pairwise(way) for piece in ground.in_box(*grid.span(*leg, 1, table.klik))]
        for start, end in product(own, others)
        if grid.squares_between(start, 1, end, 1) <= 0
        for way in grid.ways_round(start, end)
    )


def in_contact(table: Table, a: Miniature, b: Miniature) -> bool:
    return within(spacing(table, a, b), CONTACT_CM) and unparted(table, a, b)


def afoot(miniature: Miniature) -> bool:
    """MOV-4: doors, ladders and walls are within reach only from the ground."""
    return miniature.level == 1 and not miniature.aboard


def touches_piece(table: Table, miniature: Miniature, piece: Terrain) -> bool:
    if not afoot(miniature):
        return False
    ground = board(table)
    if not on_grid(table):
        return within(ground.distance(miniature.at, piece) - miniature.radius, CONTACT_CM)
    here, size, low = square_of(table, miniature), across(table, miniature), feet(table, miniature)
    head = low + miniature.profile.height_k
    for way in (way for end in grid.neighbours(here) for way in grid.ways_round(here, end)):
        for leg in pairwise(way):
            box = grid.span(*leg, size, table.klik)
            if ground.reaches_box(piece, *box):
                return True
            if any(screens(other, low, head) for other in ground.in_box(*box)):
                break
    return False


def covers(table: Table, miniature: Miniature, piece: Terrain) -> bool:
    """Its base lies on the piece, which may be an open door."""
    if not afoot(miniature):
        return False
    if on_grid(table):
        return board(table).reaches_box(piece, *_own_span(table, miniature))
    return board(table).distance(miniature.at, piece) < miniature.radius - OVERLAP_CM


def in_doorway(table: Table, door: Terrain) -> Miniature | None:
    """SEE-7: the first whose base keeps an open door from closing."""
    return next((each for each in table if each.has_base and covers(table, each, door)), None)


def under_base(table: Table, miniature: Miniature) -> tuple[Terrain, ...]:
    """What is solid or can be stood on."""
    if on_grid(table):
        return board(table).firm.in_box(*_own_span(table, miniature))
    return board(table).firm.overlapped(miniature.at, miniature.radius)


def _own_span(table: Table, miniature: Miniature) -> tuple[Point, Point]:
    here = square_of(table, miniature)
    return grid.span(here, here, across(table, miniature), table.klik)


def holds(table: Table, point: Point) -> bool:
    return all(0 <= at <= size for at, size in zip(point, table.scenario.size_cm, strict=True))


def to_edge(table: Table, point: Point, edge: Edge) -> float:
    (x, y), (width, depth) = point, table.scenario.size_cm
    return {"left": x, "right": width - x, "top": y, "bottom": depth - y}[edge]


def at_edge(table: Table, miniature: Miniature, edge: Edge) -> bool:
    """It touches that edge of the table. On a grid, no whole square lies between."""
    room = to_edge(table, miniature.at, edge) - half_width(table, miniature)
    return room < table.klik - LIMIT_CM if on_grid(table) else within(room, CONTACT_CM)


def enemies(table: Table, miniature: Miniature) -> list[Miniature]:
    return [other for other in table if other.active and other.team != miniature.team]


def enemies_near(table: Table, miniature: Miniature) -> list[Miniature]:
    return [e for e in neighbours(table, miniature) if e.active and e.team != miniature.team]


def neighbours(table: Table, miniature: Miniature, further_cm: float = 0) -> list[Miniature]:
    """A quick sieve: all the others who could be within 1 K of it, even across squares' corners."""
    at, reach = miniature.at, 0.75 * miniature.profile.base_cm + 1.5 * table.klik + further_cm
    return [other for other in crowd(table).near(at, reach, 1.5) if other.id != miniature.id]


def bodies_round(table: Table, miniature: Miniature, going_cm: float = math.inf) -> list[Miniature]:
    """BAS-1: the others who stand at its level, and so could be in its way if it went so far."""
    others = neighbours(table, miniature, going_cm)
    return [other for other in others if other.in_the_way and other.level == miniature.level]


def engaged_with(table: Table, miniature: Miniature) -> list[Miniature]:
    """COM-4: the active enemies in contact."""
    if not miniature.active:
        return []
    return [
        enemy for enemy in enemies_near(table, miniature) if in_contact(table, miniature, enemy)
    ]


def foes_of(table: Table, unit: str) -> list[Miniature]:
    """The active enemies in contact with any of a unit."""
    pairs = contacts(table)
    near = {foe for each in table.standing(unit) for foe in pairs.get(each.id, ())}
    return [each for each in table if each.id in near]


@by_identity(8)
def contacts(table: Table) -> dict[str, list[str]]:
    """Each engaged miniature's enemies."""
    # On a grid a base takes up whole squares, which touch across their corners too.
    reach, radii = (3 * table.klik, 1.5) if on_grid(table) else (2 * CONTACT_CM, 1)
    pairs: dict[str, list[str]] = {}
    for a, b in crowd(table).pairs(reach, radii):
        if a.team != b.team and a.in_the_way and b.in_the_way and in_contact(table, a, b):
            pairs.setdefault(a.id, []).append(b.id)
            pairs.setdefault(b.id, []).append(a.id)
    return pairs


def melee_of(table: Table, miniature: Miniature) -> list[Miniature]:
    """COM-5: everyone linked to it by enemy contact, itself included, in the table's order.

    A formation is in a melee as a whole.
    """
    pairs = contacts(table)
    linked, waiting = {miniature.id}, [miniature]
    while waiting:
        each = waiting.pop()
        found = {*pairs.get(each.id, ()), *(mate.id for mate in block(table, each))} - linked
        linked |= found
        waiting += [table[other] for other in found]
    if not linked & pairs.keys():
        return [miniature]
    return [each for each in table if each.id in linked]


def fighter_of(table: Table, miniature: Miniature) -> str:
    """What it pays, fights and is struck as: its formation, or else itself."""
    formation = table.formation(miniature.id) if miniature.active else None
    return formation.id if formation else miniature.id


def nearest_first(miniatures: Iterable[Miniature], to: Sequence[Miniature]) -> list[Miniature]:
    return sorted(miniatures, key=lambda each: round(min(gap(each, other) for other in to), 2))


def chains(
    miniatures: Sequence[Miniature], linked: Callable[[Miniature, Miniature], bool]
) -> list[list[Miniature]]:
    """The connected parts, largest first, each in the order given."""
    left, parts = list(miniatures), []
    while left:
        part = [left.pop(0)]
        for each in part:
            part += [other for other in left if linked(each, other)]
            left = [other for other in left if all(other is not taken for taken in part)]
        parts.append([each for each in miniatures if any(each is taken for taken in part)])
    return sorted(parts, key=len, reverse=True)
