"""BAS: distances and contact between bases."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec.structs import replace

from wartime_sim.geometry.board import Board, Body, board_of
from wartime_sim.geometry.discs import touching
from wartime_sim.model.measures import CONTACT_CM, Point, within
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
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


def without(table: Table, absent: Collection[str]) -> Table:
    """The table as if those miniatures were not in the way. It is for measuring only."""
    gone = {each: replace(table[each], status="left") for each in absent}
    return replace(table, miniatures=table.miniatures | gone) if gone else table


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
    if a.level != b.level or a.aboard or b.aboard:
        return False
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


def foes_of(table: Table, unit: str) -> list[Miniature]:
    """The active enemies in contact with any of a unit."""
    pairs = contacts(table)
    near = {foe for each in table.standing(unit) for foe in pairs.get(each.id, ())}
    return [each for each in table if each.id in near]


_known_contacts: list[tuple[Table, dict[str, list[str]]]] = []


def contacts(table: Table) -> dict[str, list[str]]:
    """Each engaged miniature's enemies. The latest answers are kept, as most rules ask again."""
    for known, pairs in _known_contacts:
        if known is table:
            return pairs
    active = [each for each in table if each.active]
    pairs = {}
    for first, second in touching([(each.at, each.radius) for each in active], 2 * CONTACT_CM):
        a, b = active[first], active[second]
        if a.team != b.team and in_contact(table, a, b):
            pairs.setdefault(a.id, []).append(b.id)
            pairs.setdefault(b.id, []).append(a.id)
    _known_contacts[:] = [(table, pairs), *_known_contacts[:3]]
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
