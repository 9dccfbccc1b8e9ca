"""Where a miniature may stand, and how tall an obstacle is to it (BAS-1, MOV-6, MOV-8)."""

import math
from collections.abc import Iterable, Sequence
from enum import IntEnum

from wartime_sim.geometry import regions
from wartime_sim.model.grid import on_squares
from wartime_sim.model.measures import LIMIT_CM, OVERLAP_CM, within
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import (
    LEVEL_K,
    board,
    enemies_near,
    feet,
    gap,
    half_width,
    neighbours,
    on_grid,
    screens,
    spacing,
    under_base,
    unparted,
)


class Height(IntEnum):
    """MOV-8. The value of the middle two is their difficulty."""

    NOTHING = 1
    WAIST = 2
    CHEST = 3
    TALL = 4


def obstacle(piece: Terrain, miniature: Miniature, feet_k: float) -> Height:
    if miniature.level != 1:  # MOV-4
        towers = miniature.level == 2 and piece.height_k > LEVEL_K[2] and not piece.open
        return Height.TALL if towers and (piece.solid or piece.standable) else Height.NOTHING
    if piece.slope or piece.open or not (piece.solid or piece.standable):
        return Height.NOTHING
    tall = miniature.profile.height_k
    # Whoever is over a standable piece is on it, so nobody walks beneath one.
    if piece.bottom_k >= feet_k + tall and not piece.standable:
        return Height.NOTHING
    share = round((piece.height_k - feet_k) / tall, 6)
    if share >= (0.7 if miniature.transport else 0.9) or (piece.door and share > 0):
        return Height.TALL
    return Height.CHEST if share >= 0.7 else Height.WAIST if share >= 0.4 else Height.NOTHING


def forbids_rest(piece: Terrain, height: Height) -> bool:
    return height > (Height.CHEST if piece.standable else Height.NOTHING)


def in_the_way(piece: Terrain) -> Refused:
    if piece.door:
        return Refused("SEE-7", "The way is shut: {name}.", name=piece.name)
    if not piece.climbable:
        return Refused("MOV-8", "Too tall to cross or climb: {name}.", name=piece.name)
    return Refused("MOV-8", "Too tall to cross without climbing: {name}.", name=piece.name)


def underfoot(beneath: Sequence[Terrain]) -> list[Terrain]:
    """Of the pieces under a point, those that are trodden: a bridge spares one the river."""
    deck = max((p.height_k for p in beneath if p.standable and not p.slope), default=0.0)
    return [piece for piece in beneath if piece.height_k >= deck]


def require_on_table(table: Table, miniature: Miniature) -> None:
    edge = half_width(table, miniature) - OVERLAP_CM
    if not all(
        edge <= at <= size - edge
        for at, size in zip(miniature.at, table.scenario.size_cm, strict=True)
    ):
        raise Refused("BAS-1", "The base must stay on the table.")


def require_room(table: Table, miniature: Miniature) -> None:
    """The base is on the table, off obstacles and clear of other bases."""
    require_on_table(table, miniature)
    at, level = miniature.at, feet(table, miniature)
    if (
        on_grid(table)
        and math.dist(at, on_squares(at, miniature.profile.base_cm, table.klik)) > OVERLAP_CM
    ):
        raise Refused("MOV-9", "On a grid the base must sit on whole squares.")
    for piece in under_base(table, miniature):
        if forbids_rest(piece, obstacle(piece, miniature, level)):
            raise Refused("MOV-8", "A base cannot stop on this: {name}.", name=piece.name)
    for other in neighbours(table, miniature):
        if other.has_base and overlaps(table, miniature, other):
            raise Refused("BAS-1", "The base would overlap that of {name}.", name=other.name)


def overlaps(table: Table, a: Miniature, b: Miniature) -> bool:
    return spacing(table, a, b) < -OVERLAP_CM and unparted(table, a, b)


def crowding(table: Table, miniature: Miniature) -> list[Miniature]:
    """MOV-6: the enemies that it is less than 1 K from."""
    return [
        enemy
        for enemy in enemies_near(table, miniature)
        if not within(table.klik, spacing(table, miniature, enemy))
        and unparted(table, miniature, enemy)
    ]


def too_close(enemy: Miniature) -> Refused:
    return Refused("MOV-6", "Keep 1 K from {name}, or move into contact.", name=enemy.name)


def require_clear(table: Table, miniature: Miniature) -> None:
    """There is room, and no enemy within 1 K."""
    require_room(table, miniature)
    for enemy in crowding(table, miniature):
        raise too_close(enemy)


def taken_ground(
    table: Table, miniature: Miniature, others: Iterable[Miniature]
) -> list[regions.Region]:
    """Where other bases, and the 1 K round active enemies, keep this base's centre out."""
    taken, near = [], crowding(table, miniature) if miniature.active else []
    for other in others:
        if other.level != miniature.level or other.aboard:
            continue
        touching = miniature.radius + other.radius
        taken.append(regions.circle(other.at, touching))
        if other.active and other.team != miniature.team:
            limit = table.klik
            if other in near:
                limit = gap(miniature, other) + LIMIT_CM
            low = feet(table, other)
            walls = tuple(
                piece
                for piece in board(table).near(other.at, touching + limit)
                if screens(piece, low, low + other.profile.height_k) and not piece.standable
            )
            taken.append(regions.screened_circle(other.at, touching + limit, walls))
    return taken


def obstacles_for(table: Table, miniature: Miniature) -> list[tuple[Terrain, Height]]:
    """Each piece's height as it will probably be met. Only a walk along a path can be sure."""
    ground = board(table)
    raised = [p.height_k for p in ground.under(miniature.at) if p.standable and not p.slope]
    platform = max(raised, default=0.0) if miniature.active else 0.0
    found = []
    for piece in ground.pieces:
        if (piece.solid or piece.standable) and not piece.slope:
            beneath = [
                other.height_k
                for other in ground.under(ground.inner_point(piece))
                if other.standable and other.height_k < piece.height_k
            ]
            level = max(beneath, default=0.0)
            if piece.standable:
                level = max(level, platform)
            found.append((piece, obstacle(piece, miniature, level)))
    return found
