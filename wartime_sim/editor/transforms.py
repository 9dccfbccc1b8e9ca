"""Moving, turning, scaling and mirroring things, and editing their corners."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from wartime_sim.editor import shapes
from wartime_sim.editor.picking import centre, discs, groups_by_member, listed, with_lintels
from wartime_sim.editor.shapes import SHAPED, Shape, form_of, shape_of, with_shape
from wartime_sim.editor.tree import (
    GROUPS,
    ON_TABLE,
    UNITS,
    Entry,
    Thing,
    Tree,
    entries,
    entry_of,
    get,
    number_of,
    point_of,
    points_of,
    put,
    size_of,
    things_in,
    updated,
    written,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model.grid import on_squares
from wartime_sim.model.measures import Point, centroid, snap_angle
from wartime_sim.model.phrase import Refused
from wartime_sim.storage.canonical import plain

_EXACT = 1e-9


class Motion(NamedTuple):
    """x goes to a·x + b·y + right, and y to c·x + d·y + down."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    right: float = 0
    down: float = 0

    def of(self, point: Point) -> Point:
        x, y = point
        return (self.a * x + self.b * y + self.right, self.c * x + self.d * y + self.down)

    def about(self, pivot: Point) -> "Motion":
        x, y = self.of(pivot)
        return self._replace(right=self.right + pivot[0] - x, down=self.down + pivot[1] - y)

    def facing(self, degrees: float) -> float:
        x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        angle = math.atan2(self.c * x + self.d * y, self.a * x + self.b * y)
        return snap_angle(math.degrees(angle))

    @property
    def stretch(self) -> Point:
        return math.hypot(self.a, self.c), math.hypot(self.b, self.d)

    @property
    def turns(self) -> bool:
        return min(self.a, self.d) < 0 or abs(self.b) > _EXACT


def turn(degrees: float) -> Motion:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return Motion(cos, -sin, sin, cos)


def flip(axis: Literal["x", "y"]) -> Motion:
    return Motion(a=-1) if axis == "x" else Motion(d=-1)


def moved(tree: Tree, things: Iterable[Thing], by: Point) -> Tree:
    return transformed(tree, things, Motion(right=by[0], down=by[1]))


def rotated(
    tree: Tree, things: Iterable[Thing], degrees: float, about: Point | None = None
) -> Tree:
    return _pivoted(tree, list(things), turn(degrees), about)


def scaled(
    tree: Tree, things: Iterable[Thing], factor: float | Point, about: Point | None = None
) -> Tree:
    """A line keeps its width, and a group its spacing."""
    x, y = factor if isinstance(factor, tuple) else (factor, factor)
    x, y = (math.copysign(max(abs(each), 0.01), each) for each in (x, y))
    return _pivoted(tree, list(things), Motion(a=x, d=y), about)


def mirrored(
    tree: Tree, things: Iterable[Thing], axis: Literal["x", "y"], about: Point | None = None
) -> Tree:
    return _pivoted(tree, list(things), flip(axis), about)


def _pivoted(tree: Tree, things: list[Thing], motion: Motion, about: Point | None) -> Tree:
    if about is None and len(things) == 1 and (spots := discs(tree, things[0])):
        about = centroid([at for at, _ in spots])  # so that a unit turns on the spot
    about = about or centre(tree, things) or (0, 0)
    return transformed(tree, things, motion.about(about))


def transformed(tree: Tree, things: Iterable[Thing], motion: Motion) -> Tree:
    grouped = groups_by_member(tree)
    motions: dict[Thing, Motion] = {}
    for thing in with_lintels(tree, things):
        if thing in grouped and "at" not in entry_of(tree, thing):
            thing = grouped[thing]  # it has no place but the one that its group gives it
        motions.setdefault(thing, motion)
        if members := listed(tree, thing):
            motions |= dict.fromkeys(members, _rigid(tree, members, motion))
    sections = {name: list(entries(tree, name)) for name in {each.section for each in motions}}
    for thing, own in motions.items():
        if thing.section in ON_TABLE and thing.position < len(sections[thing.section]):
            sections[thing.section][thing.position] = plain(_entry(tree, thing, own))
    return tree | {name: found for name, found in sections.items() if found}


def _rigid(tree: Tree, members: list[Thing], motion: Motion) -> Motion:
    points = points_of([entry_of(tree, each).get("at") for each in members])
    across, down = motion.stretch
    if not points or max(abs(across - 1), abs(down - 1)) < _EXACT:
        return motion
    pivot = centroid(points)
    bare = Motion(motion.a / across, motion.b / down, motion.c / across, motion.d / down)
    (x, y), (to_x, to_y) = bare.of(pivot), motion.of(pivot)
    return bare._replace(right=to_x - x, down=to_y - y)


def _entry(tree: Tree, thing: Thing, motion: Motion) -> Entry:
    entry = entry_of(tree, thing)
    if thing.section in SHAPED:
        shape = reshaped(shape_of(tree, thing), motion)
        return updated(entry, {"deploy": shape or None}) if thing.section == "sides" else shape
    if at := point_of(entry.get("at")):
        at = motion.of(at)
        entry = entry | {"at": written(_on_grid(tree, thing, at))}
    # A group that lists its members and gives no facing takes theirs.
    borrows = thing.section in GROUPS and "members" in entry and not {"facing", "at"} & entry.keys()
    if thing.section in UNITS and motion.turns and not borrows:
        usual = getattr(view_of(tree).built(thing), "facing", 0) if "facing" not in entry else 0
        entry = entry | {"facing": motion.facing(number_of(entry.get("facing"), usual))}
    return entry


def _on_grid(tree: Tree, thing: Thing, at: Point) -> Point:
    if thing.section != "miniatures" or "rules" not in tree:
        return at
    rules = view_of(tree).scenario.rules
    return on_squares(at, 2 * discs(tree, thing)[0][1], rules.klik_cm) if rules.grid else at


def reshaped(shape: Shape, motion: Motion) -> Shape:
    """A rectangle that is turned, or a circle that is stretched, becomes a polygon."""
    form, points = form_of(shape), shapes.corners(shape)
    if form is None or not points:
        return shape
    across, down = motion.stretch
    if form == "circle" and (at := point_of(shape[form])):
        radius = math.dist(at, points[0])
        if abs(across - down) < 1e-6:
            return shape | shapes.circle(motion.of(at), radius * across)
        points = list(shapes.outline_of(shape))
    points = [motion.of(each) for each in points]
    if form == "rectangle" and len(points) == 4 and abs(motion.a * motion.b) < _EXACT:
        return shape | shapes.rectangle(points[0], points[2])
    return _with_points(shape, points)


def _with_points(shape: Shape, points: list[Point]) -> Shape:
    form = "line" if form_of(shape) == "line" else "polygon"
    gone = dict.fromkeys(("rectangle", "circle", "radius_cm"))
    return updated(shape, gone | {form: [written(each) for each in points]})


def vertices(tree: Tree, thing: Thing) -> list[Point]:
    return shapes.corners(shape_of(tree, thing))


def is_closed(tree: Tree, thing: Thing) -> bool:
    return form_of(shape_of(tree, thing)) in ("polygon", "rectangle")


def vertex_moved(tree: Tree, thing: Thing, index: int, to: Point) -> Tree:
    """A rectangle stays one, and a circle's handle sets its radius."""
    shape, points = shape_of(tree, thing), vertices(tree, thing)
    if not 0 <= index < len(points):
        return tree
    if form_of(shape) == "circle" and (at := point_of(shape["circle"])):
        return with_shape(tree, thing, shape | shapes.circle(at, math.dist(at, to)))
    if form_of(shape) == "rectangle" and len(points) == 4:
        return with_shape(tree, thing, shape | shapes.rectangle(to, points[index - 2]))
    return _with_vertices(tree, thing, [*points[:index], to, *points[index + 1 :]])


def vertex_added(tree: Tree, thing: Thing, after_index: int, at: Point) -> Tree:
    """It becomes vertex `after_index` + 1."""
    points = vertices(tree, thing)
    if not points or form_of(shape_of(tree, thing)) == "circle":
        return tree
    points.insert(after_index + 1, at)
    return _with_vertices(tree, thing, points)


def vertex_deleted(tree: Tree, thing: Thing, index: int) -> Tree:
    points = vertices(tree, thing)
    if len(points) <= (3 if is_closed(tree, thing) else 2):
        raise Refused("", "This shape cannot do with fewer corners.")
    return _with_vertices(tree, thing, [at for n, at in enumerate(points) if n != index])


def _with_vertices(tree: Tree, thing: Thing, points: list[Point]) -> Tree:
    for each in with_lintels(tree, [thing]):
        tree = with_shape(tree, each, _with_points(shape_of(tree, each), points))
    return tree


def table_resized(tree: Tree, size_cm: Point, stretch: bool = False) -> Tree:
    """The deployment zones keep their share of the table, and with `stretch` so does the rest."""
    width, depth = size_of(tree)
    motion = Motion(a=max(size_cm[0], 1) / width, d=max(size_cm[1], 1) / depth)
    tree = transformed(tree, things_in(tree, *(ON_TABLE if stretch else ["sides"])), motion)
    for key in ("picture_at", "picture_size_cm") if stretch else ():
        if value := point_of(get(tree, ("table", key))):
            tree = put(tree, ("table", key), written(motion.of(value)))
    if not stretch and get(tree, ("table", "picture")):  # so that it stays under its walls
        size = get(tree, ("table", "picture_size_cm"), (width, depth))
        tree = put(tree, ("table", "picture_size_cm"), size)
    return put(tree, ("table", "size_cm"), written(size_cm))
