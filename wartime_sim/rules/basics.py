"""BAS: distances and contact between bases."""

import math

from msgspec.structs import replace

from wartime_sim.geometry.board import Board, Body, board_of
from wartime_sim.model.measures import CONTACT_CM, Point, within
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain


def board(table: Table) -> Board:
    return board_of(table.terrain)


def feet(table: Table, miniature: Miniature) -> float:
    return board(table).surface(miniature.at)


def body(table: Table, miniature: Miniature) -> Body:
    """One who is down has no height."""
    height = miniature.profile.height_k if miniature.active else 0.0
    return Body(miniature.id, miniature.at, miniature.radius, feet(table, miniature), height)


def placed(miniature: Miniature, at: Point) -> Miniature:
    """The miniature as if it stood there."""
    return replace(miniature, at=at)


def gap(a: Miniature, b: Miniature) -> float:
    """BAS-2: in cm between base edges, on the flat."""
    return math.dist(a.at, b.at) - a.radius - b.radius


def gap_to_point(miniature: Miniature, point: Point) -> float:
    return max(0.0, math.dist(miniature.at, point) - miniature.radius)


def screens(piece: Terrain, low: float, high: float) -> bool:
    """Whether a piece parts two miniatures, the higher's feet at `low` and head at `high`."""
    return piece.solid and piece.height_k > low and piece.bottom_k < high


def unparted(table: Table, a: Miniature, b: Miniature) -> bool:
    """BAS-2: neither height nor solid terrain keeps the two from touching."""
    lower, upper = sorted((a, b), key=lambda each: feet(table, each))
    low, high = feet(table, upper), feet(table, lower) + lower.profile.height_k
    if low >= high:
        return False
    ground = board(table)
    # Something low that one of them stands astride is not between them.
    astride = (*ground.under(a.at), *ground.under(b.at))
    return not any(
        screens(piece, low, high) and piece not in astride
        for piece, _, _ in ground.rays(a.at, [b.at])[0]
    )


def in_contact(table: Table, a: Miniature, b: Miniature) -> bool:
    return within(gap(a, b), CONTACT_CM) and unparted(table, a, b)


def touches_piece(table: Table, miniature: Miniature, piece: Terrain) -> bool:
    return within(board(table).distance(miniature.at, piece) - miniature.radius, CONTACT_CM)


def enemies(table: Table, miniature: Miniature) -> list[Miniature]:
    return [other for other in table if other.active and other.team != miniature.team]


def engaged_with(table: Table, miniature: Miniature) -> list[Miniature]:
    """COM-4: the active enemies in contact."""
    if not miniature.active:
        return []
    return [enemy for enemy in enemies(table, miniature) if in_contact(table, miniature, enemy)]


def melee_of(table: Table, miniature: Miniature) -> list[Miniature]:
    """COM-5: everyone linked to it by enemy contact, itself included, in the table's order."""
    linked, waiting = {miniature.id}, [miniature]
    while waiting:
        found = [each for each in engaged_with(table, waiting.pop()) if each.id not in linked]
        linked.update(each.id for each in found)
        waiting += found
    return [each for each in table if each.id in linked]
