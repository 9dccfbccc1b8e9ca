"""Makes a scenario of a map from another program. docs/commands.md says what becomes of what."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from wartime_sim.model import shapes
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.phrase import phrase
from wartime_sim.storage.canonical import Tree, plain
from wartime_sim.storage.file_names import unreserved
from wartime_sim.storage.files import bad_file
from wartime_sim.storage.limits import (
    MAX_POINTS_IN_SHAPE,
    MAX_TABLE_CM,
    MAX_VERTICES,
    too_many_corners,
)
from wartime_sim.storage.map_file import MAP_SUFFIXES as MAP_SUFFIXES
from wartime_sim.storage.map_file import Map, read_map
from wartime_sim.storage.map_file import is_map as is_map
from wartime_sim.storage.map_walls import Leg, Walls, clipped, stretched
from wartime_sim.storage.pictures import TABLE_PIXELS, BadPicture, fitted, opened
from wartime_sim.storage.scenario_file import FORMAT
from wartime_sim.storage.spelling import readable, shown

SQUARE_CM = 3.0
_SMALLEST_TABLE_CM = 10
_DOORWAY_CM = 2.7  # a human's base, and a little more
_MOST_WIDENING = 1.7  # anything narrower is a slit
_LARGEST_OBJECT = 4  # squares; a larger outline may be a room's, and is left hollow
_SPANISH = {"Blue": "Azul", "Orange": "Naranja", "Obstacle": "Obstáculo"}


def import_map(
    path: Path, folder: Path, square_cm: float = SQUARE_CM, stem: str | None = None
) -> Tree:
    """The scenario's data. The map's picture is written into the folder, under a free name.

    Raises BadFile, or OSError if the picture cannot be written.
    """
    found = read_map(path)
    width, depth = (round(side * square_cm, 3) for side in found.size)
    if not 1 <= min(width, depth) <= max(width, depth) <= MAX_TABLE_CM:
        cause = phrase(
            "This makes a table of {width} by {depth} cm, and a side may be from 1 to {limit}. "
            "Choose another size of square.",
            width=width,
            depth=depth,
            limit=MAX_TABLE_CM,
        )
        raise bad_file(path, cause)
    size = (max(width, _SMALLEST_TABLE_CM), max(depth, _SMALLEST_TABLE_CM))
    terrain, corners = [], 0
    for piece in _terrain(found, square_cm, (width, depth)):
        terrain.append(piece | {"painted": False} if found.picture else piece)
        corners += 2 * len(piece.get("line", ())) + len(piece.get("polygon", ()))
        if corners > MAX_VERTICES:
            cause = too_many_corners()
            raise bad_file(path, cause)
    table: Tree = {"size_cm": size, "ground": "stone" if found.picture else "dry"}
    if found.picture:
        try:
            fitted(found.picture, TABLE_PIXELS)  # only to learn that it is whole
        except BadPicture as bad:
            raise bad_file(path, bad.cause, place="image") from None
        table["picture"] = _keep(found.picture, folder, stem or path.stem)
        table["picture_size_cm"] = (width, depth)
    tree: Tree = plain(
        {
            "format": FORMAT,
            "name": readable(shown(path.stem)).strip() or "Map",
            "table": table,
            "sides": _sides(size),
            "terrain": terrain or None,
            "translations": {"es": dict(_SPANISH)},
        }
    )
    return tree


def _sides(size: Point) -> list[Tree]:
    """Each deploys in a quarter of the table, at one end."""
    width, depth = size
    across, down = (width / 4, depth) if width >= depth else (width, depth / 4)
    zones = {"blue": ((0, 0), (across, down)), "orange": ((width - across, depth - down), size)}
    return [
        {"id": side, "deploy": {"rectangle": shapes.distinct(corners, closed=False)}}
        for side, corners in zones.items()
    ]


def _terrain(found: Map, square_cm: float, size: Point) -> Iterator[Tree]:
    def in_cm(points: Sequence[Point]) -> list[Point]:
        return [(x * square_cm, y * square_cm) for x, y in points]

    # Thin, so that a base still fits a corridor one square wide.
    width = round(max(0.05, square_cm / 10), 3)
    doors: dict[Leg, bool] = {}
    for portal in found.portals:
        start, end = in_cm(portal.ends)
        if door := clipped((start, end), size):
            doors[_passable(door, width)] = portal.closed
    walls = Walls(size, list(doors), width)
    for line in found.walls:
        for strip in walls.strips(in_cm(line)):
            yield {"kind": "dungeon_wall", "line": strip, "width_cm": width}
    for line in found.objects:
        obstacle = {"kind": "pillar", "name": "Obstacle"}
        if block := _block(in_cm(line), square_cm, size):
            yield obstacle | {"polygon": block}
        else:
            for strip in walls.strips(in_cm(line)):
                yield obstacle | {"line": strip, "width_cm": width}
    for door, closed in doors.items():
        leaf = shapes.distinct(stretched(door, width / 2), closed=False)
        yield {"kind": "door", "line": leaf, "width_cm": width, "open": None if closed else True}


def _passable(door: Leg, wall_cm: float) -> Leg:
    """Maps are drawn for tokens that pass any door, so a narrow one is widened to fit a base."""
    length, needed = math.dist(*door), _DOORWAY_CM + wall_cm
    narrow = length < needed <= length * _MOST_WIDENING
    return stretched(door, (needed - length) / 2) if narrow else door


def _block(line: list[Point], square_cm: float, size: Point) -> Outline | None:
    """The object as one solid piece, if it is small, closed and wholly on the table."""
    if not 3 < len(line) <= MAX_POINTS_IN_SHAPE or math.dist(line[0], line[-1]) > square_cm / 10:
        return None
    outline = shapes.distinct(line, closed=True)
    for along, side in zip(zip(*outline, strict=True), size, strict=True):
        if min(along) < 0 or max(along) > side:
            return None
        if max(along) - min(along) > _LARGEST_OBJECT * square_cm:
            return None
    return None if shapes.is_flat(outline) or shapes.crossing(outline) else outline


def _keep(picture: bytes, folder: Path, stem: str) -> str:
    """A file of the same name is used again if it is this same picture, and never written over."""
    suffix = str(opened(picture).format).lower().replace("jpeg", "jpg")
    stem = "".join(each if each.isalnum() else "-" for each in stem[:60]).strip("-") or "map"
    stem = unreserved(stem)
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / (f"{stem}.{suffix}" if number == 1 else f"{stem}-{number}.{suffix}")
        try:
            with path.open("xb") as file:
                file.write(picture)
            break
        except FileExistsError:
            if path.is_file() and not path.is_symlink() and path.read_bytes() == picture:
                break
    return path.name
