"""Adding terrain, and cutting doors and windows into walls."""

import math
from itertools import pairwise
from typing import Literal, NamedTuple

from wartime_sim.editor import shapes
from wartime_sim.editor.picking import bounds
from wartime_sim.editor.presets import DOOR_CM, WINDOW_CM, carried, piece, pieces_of
from wartime_sim.editor.references import pinned, redirected
from wartime_sim.editor.shapes import Shape, setting
from wartime_sim.editor.transforms import Motion
from wartime_sim.editor.tree import (
    Change,
    Entry,
    Thing,
    Tree,
    appended,
    entries,
    entry_of,
    number_of,
    put,
    things_in,
    updated,
    words_of,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model.measures import Outline, Point, along, between, length, snap, stretch
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import HouseRules, Scenario
from wartime_sim.model.shapes import distinct, rounded

Opening = Literal["door", "window", "gap"]

_SHORTEST_CM = 0.1


def scale_of(tree: Tree) -> float:
    """Presets are drawn for the usual Klik."""
    return view_of(tree).scenario.rules.klik_cm / HouseRules().klik_cm


def add_preset(tree: Tree, preset_id: str, at: Point, seed: int = 0) -> Change:
    """A door or a window that is set on a wall is cut into it."""
    if preset_id in ("door", "window") and _cut(tree, at, DOOR_CM, 2):
        return cut_opening(tree, at, "door" if preset_id == "door" else "window")
    scale = scale_of(tree)
    motion = Motion(a=scale, d=scale, right=at[0], down=at[1])
    return appended(tree, "terrain", carried(pieces_of(preset_id, seed=seed), motion))


def add_terrain(tree: Tree, kind: str, shape: Shape) -> Change:
    """A line that comes back to its start is made two, since no piece may meet itself."""
    new = piece(kind, shape)
    if shapes.form_of(shape) != "line":
        return appended(tree, "terrain", [new])
    if setting(new, "width_cm") is None:
        new["width_cm"] = 4
    path = distinct(shapes.corners(shape), closed=False)
    if len(path) < 4 or math.dist(path[0], path[-1]) > setting(new, "width_cm"):
        return appended(tree, "terrain", [new])
    # The joints are in mid-wall, so that every corner is mitred.
    ring, half = path[:-1], (len(path) - 1) // 2
    joints = between(ring[0], ring[1], 0.5), between(ring[half], (*ring, ring[0])[half + 1], 0.5)
    first = [joints[0], *ring[1 : half + 1], joints[1]]
    second = [joints[1], *ring[half + 1 :], ring[0], joints[0]]
    return appended(tree, "terrain", [new | shapes.line(each) for each in (first, second)])


def sample(preset_id: str) -> Scenario:
    """A little table with only that on it, for its picture."""
    tree: Tree = {"format": 1, "name": preset_id, "table": {"size_cm": [200, 200]}}
    trial = tree | {"terrain": pieces_of(preset_id, (100, 100))}
    low, high = bounds(trial, things_in(trial, "terrain")) or ((100, 100), (100, 100))
    depth = max(10, (high[1] - low[1]) * 1.2, (high[0] - low[0]) * 1.15 * 0.75)
    x, y = between(low, high, 0.5)
    pieces = pieces_of(preset_id, (depth / 1.5 + 100 - x, depth / 2 + 100 - y))
    return view_of(tree | {"table": {"size_cm": [depth / 0.75, depth]}, "terrain": pieces}).scenario


class _Cut(NamedTuple):
    wall: Thing
    path: Outline
    start: float
    end: float
    thickness: float


def _spine(wall: Entry) -> tuple[Outline, float]:
    """A wall's middle line and its thickness. A long rectangle is a wall too."""
    points = distinct(shapes.corners(wall), closed=False)
    if shapes.form_of(wall) == "line":
        smooth = wall.get("smooth") is True and len(points) > 1
        path = distinct(rounded(points, closed=False), closed=False) if smooth else points
        return path, number_of(setting(wall, "width_cm"), 1)
    if len(points) == 4 and not wall.get("smooth"):
        a, b, c, d = points
        if math.dist(a, b) < math.dist(b, c):
            a, b, c, d = b, c, d, a
        square = math.dist(between(a, c, 0.5), between(b, d, 0.5)) < _SHORTEST_CM
        if square and math.dist(a, b) > 3 * math.dist(b, c):
            return (between(a, d, 0.5), between(b, c, 0.5)), round(math.dist(b, c), 3)
    return (), 0


def _cut(tree: Tree, at: Point, width_cm: float, reach_cm: float) -> _Cut | None:
    """In the nearest straight stretch of wall."""
    best: tuple[float, _Cut] | None = None
    for thing in things_in(tree, "terrain"):
        wall = entry_of(tree, thing)
        stops = setting(wall, "solid") or setting(wall, "opaque")
        if not stops or is_opening(tree, thing) or setting(wall, "bottom_k"):
            continue
        (path, thickness), walked = _spine(wall), 0.0
        for a, b in pairwise(path):
            share, leg = shapes.nearest_on(a, b, at), math.dist(a, b)
            away = math.dist(at, between(a, b, share)) - thickness / 2
            if away <= reach_cm and (best is None or away < best[0]):
                # Clear of the corners if there is room; on a curve, wherever it was asked for.
                low = walked + (thickness if a != path[0] else 0)
                high = walked + leg - (thickness if b != path[-1] else 0)
                if high - low < width_cm:
                    low, high = 0, length(path)
                start = max(low, min(walked + share * leg - width_cm / 2, high - width_cm))
                best = away, _Cut(thing, path, start, min(high, start + width_cm), thickness)
            walked += leg
    return best[1] if best else None


def _width(tree: Tree, kind: Opening, width_cm: float | None) -> float:
    return width_cm or (WINDOW_CM if kind == "window" else DOOR_CM) * scale_of(tree)


def opening_at(
    tree: Tree,
    at: Point,
    kind: Opening = "door",
    width_cm: float | None = None,
    reach_cm: float = 2,
) -> tuple[Point, Point] | None:
    """The ends of what `cut_opening` would make."""
    cut = _cut(tree, at, _width(tree, kind, width_cm), reach_cm)
    return cut and (snap(along(cut.path, cut.start)), snap(along(cut.path, cut.end)))


def cut_opening(
    tree: Tree, at: Point, kind: Opening, width_cm: float | None = None, reach_cm: float = 2
) -> Change:
    cut = _cut(tree, at, _width(tree, kind, width_cm), reach_cm)
    if cut is None:
        raise Refused("", "Put it on a wall.")
    tree = pinned(tree)
    wall, old = entry_of(tree, cut.wall), entries(tree, "terrain")
    thickness = (
        None if cut.thickness == setting({"kind": wall.get("kind")}, "width_cm") else cut.thickness
    )
    stumps = [
        shapes.unshaped(wall) | shapes.line(stretch(cut.path, start, end), thickness)
        for start, end in ((0, cut.start), (cut.end, length(cut.path)))
        if end - start > _SHORTEST_CM
    ]
    stumps[1:] = [updated(each, {"id": None, "label": None}) for each in stumps[1:]]
    span = shapes.line([along(cut.path, cut.start), along(cut.path, cut.end)], cut.thickness)
    filling = _filling(kind, span, number_of(setting(wall, "height_k")))
    place = cut.wall.position
    pieces = [*old[:place], *stumps, *filling, *old[place + 1 :]]
    made = (Thing("terrain", place + len(stumps)),) if filling else ()
    return Change(put(tree, ("terrain",), pieces), made)


def _filling(kind: Opening, span: Shape, wall_k: float) -> list[Entry]:
    """A lintel closes the wall above, if it is tall enough to have one."""
    if kind == "gap":
        return []
    usual, lintel = shapes.kinds()[kind]["height_k"], shapes.kinds()["lintel"]
    pieces = [piece(kind, span, height_k=wall_k if 0 < wall_k < usual else None)]
    if wall_k > lintel["bottom_k"]:
        pieces.append(
            piece("lintel", span, height_k=wall_k if wall_k != lintel["height_k"] else None)
        )
    return pieces


def is_opening(tree: Tree, thing: Thing) -> Literal["door", "window"] | None:
    entry = entry_of(tree, thing) if thing.section == "terrain" else {}
    if setting(entry, "door"):
        return "door"
    return "window" if setting(entry, "look") == "window" else None


def switch_opening(tree: Tree, thing: Thing) -> Change:
    """A door becomes a window, which nothing can open, and a window a door."""
    was = is_opening(tree, thing)
    if was is None:
        raise Refused("", "This is not a door or a window.")
    tree = pinned(tree)
    entry = entry_of(tree, thing)
    shape = {key: value for key, value in entry.items() if key not in shapes.unshaped(entry)}
    if shapes.form_of(shape) == "line":
        shape["width_cm"] = setting(entry, "width_cm", 1)
    usual = shapes.kinds()[was]["name"]
    name = entry.get("name") if not str(entry.get("name")).startswith(usual) else None
    kept = {key: entry.get(key) for key in ("label", "painted")}
    new = piece("window" if was == "door" else "door", shape, name=name, **kept)
    tree = redirected(tree, "terrain", dict.fromkeys(words_of(entry.get("id"))))
    return Change(put(tree, thing, new), (thing,))
