"""Where things are on the table, and what is under the pointer."""

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from wartime_sim.editor.shapes import (
    SHAPED,
    box_of,
    corners,
    form_of,
    nearest_on,
    outline_of,
    setting,
    shape_of,
)
from wartime_sim.editor.tree import (
    GROUPS,
    ON_TABLE,
    UNITS,
    Thing,
    Tree,
    entries,
    entry_of,
    number_of,
    point_of,
    things_in,
    words_of,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model import shapes
from wartime_sim.model.measures import Outline, Point, between, snap

TOKEN_CM = 1.5  # the radius of a marker, an objective, or a base of unknown size
_BUILT = {"wall", "ruin", "house", "window", "lintel", "door", "floor", "roof", "ladder"}
_JOINT_CM = 0.3
_EDGE_CM2 = 60  # a zone's edge is picked as if it were a piece of this area


def listed(tree: Tree, group: Thing) -> list[Thing]:
    """The [[miniatures]] that a group lists."""
    if group.section not in GROUPS or not (ids := words_of(entry_of(tree, group).get("members"))):
        return []
    places = {str(each.get("id")): n for n, each in enumerate(entries(tree, "miniatures"))}
    return [Thing("miniatures", places[each]) for each in dict.fromkeys(ids) if each in places]


def groups_by_member(tree: Tree) -> dict[Thing, Thing]:
    return {member: group for group in things_in(tree, *GROUPS) for member in listed(tree, group)}


def discs(tree: Tree, thing: Thing) -> list[tuple[Point, float]]:
    """The bases of a unit that is on the table, or the spot of a marker or an objective."""
    if thing.section in UNITS and (found := view_of(tree).bases(thing)):
        return found
    spots = (point_of(entry_of(tree, each).get("at")) for each in (thing, *listed(tree, thing)))
    return [(at, TOKEN_CM) for at in spots if at]


def outlines(tree: Tree, thing: Thing) -> list[Outline]:
    if thing.section not in SHAPED:
        return [shapes.circle(at, radius) for at, radius in discs(tree, thing)]
    outline = getattr(view_of(tree).built(thing), "polygon", None)
    outline = outline or outline_of(shape_of(tree, thing))
    return [outline] if outline else []


def bounds(tree: Tree, things: Iterable[Thing]) -> tuple[Point, Point] | None:
    points = [point for thing in things for outline in outlines(tree, thing) for point in outline]
    return box_of(points) if points else None


def centre(tree: Tree, things: Iterable[Thing]) -> Point | None:
    box = bounds(tree, things)
    return box and snap(between(*box, 0.5))


def everything(tree: Tree) -> list[Thing]:
    """All that is on the table, with a group standing for its members."""
    grouped = groups_by_member(tree)
    return [
        each for each in things_in(tree, *ON_TABLE) if each not in grouped and outlines(tree, each)
    ]


def things_at(
    tree: Tree, point: Point, reach_cm: float = 0.5, *, inside: bool = False
) -> list[Thing]:
    """Topmost first. A member gives its group, or with `inside` itself if it is listed."""
    grouped = groups_by_member(tree)
    ranked: list[tuple[tuple[float, ...], Thing]] = []
    for thing in things_in(tree, *UNITS, "objectives", "markers"):
        gaps = [math.dist(point, at) - radius for at, radius in discs(tree, thing)]
        if gaps and min(gaps) <= reach_cm and (inside or thing not in grouped):
            ranked.append(((0, max(0, min(gaps)), thing.section in GROUPS, -thing.position), thing))
    for thing in things_in(tree, *SHAPED):
        for outline in outlines(tree, thing):
            low, high = box_of(outline)
            if not all(low[n] - reach_cm <= point[n] <= high[n] + reach_cm for n in (0, 1)):
                continue
            within, on_edge = holds(outline, point), edge_distance(outline, point) <= reach_cm
            area = area_of(outline)
            if thing.section != "terrain" and (within or on_edge):
                ranked.append(((1, False, _EDGE_CM2, area) if on_edge else (2, area), thing))
            elif within or on_edge:
                # The smaller piece is the one that could not be picked elsewhere.
                overhead = number_of(setting(entry_of(tree, thing), "bottom_k")) > 0
                ranked.append(((1, overhead, round(area * (1 if within else 4)), -thing[1]), thing))
    return [thing for _, thing in sorted(ranked, key=lambda each: each[0])]


def things_within(tree: Tree, corner: Point, opposite: Point) -> list[Thing]:
    """Shapes that are wholly in the box, and bases whose centres are."""
    low, high = box_of([corner, opposite])

    def boxed(thing: Thing) -> bool:
        points = [at for at, _ in discs(tree, thing)] or outlines(tree, thing)[0]
        return all(low[0] <= x <= high[0] and low[1] <= y <= high[1] for x, y in points)

    return [each for each in everything(tree) if boxed(each)]


def lintels_over(tree: Tree, things: Collection[Thing]) -> list[Thing]:
    """A door or a window, and the lintel drawn on the same line, are handled as one."""
    pieces = [entry_of(tree, each) for each in things if each.section == "terrain"]
    lines = [each.get("line") for each in pieces if each.get("kind") in ("door", "window")]
    return [
        Thing("terrain", position)
        for position, piece in enumerate(entries(tree, "terrain") if lines else [])
        if piece.get("kind") == "lintel" and "line" in piece and piece["line"] in lines
    ]


def with_lintels(tree: Tree, things: Iterable[Thing]) -> list[Thing]:
    chosen = list(things)
    return list(dict.fromkeys([*chosen, *lintels_over(tree, chosen)]))


def whole_of(tree: Tree, thing: Thing) -> list[Thing]:
    """The pieces of one building, or of one kind, that are joined to this one."""

    def family(piece: Thing) -> str:
        look = str(setting(entry_of(tree, piece), "look", "wall"))
        return "built" if look in _BUILT else look

    if thing.section != "terrain":
        return [thing]
    rest = {
        each: found[0]
        for each in things_in(tree, "terrain")
        if family(each) == family(thing) and (found := outlines(tree, each))
    }
    whole = [(thing, rest.pop(thing, ()))]
    for _, outline in whole:
        joined = [each for each in rest if outline and _touch(outline, rest[each])]
        whole += [(each, rest.pop(each)) for each in joined]
    return sorted(each for each, _ in whole)


def _touch(a: Outline, b: Outline) -> bool:
    (low, high), (other_low, other_high) = box_of(a), box_of(b)
    if any(max(low[n] - other_high[n], other_low[n] - high[n]) > _JOINT_CM for n in (0, 1)):
        return False
    return any(
        holds(area, point) or edge_distance(area, point) <= _JOINT_CM
        for area, points in ((a, b), (b, a))
        for point in points
    )


def snapped(
    tree: Tree, point: Point, step_cm: float, reach_cm: float = 0, ignore: Collection[Thing] = ()
) -> Point:
    """To another shape's corner if one is within reach, or else to the nearest step."""
    skipped = set(with_lintels(tree, ignore))
    others = [shape_of(tree, each) for each in things_in(tree, *SHAPED) if each not in skipped]
    points = [
        at for each in others if reach_cm and form_of(each) != "circle" for at in corners(each)
    ]
    near = min(points, key=lambda each: math.dist(each, point), default=None)
    if near and math.dist(near, point) <= reach_cm:
        return near
    return snap([round(each / step_cm) * step_cm for each in point] if step_cm else point)


def holds(outline: Outline, point: Point) -> bool:
    """By counting crossings, which also serves a shape that crosses itself."""
    x, y = point
    crossings = sum(
        (a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        for a, b in pairwise((*outline, outline[0]))
    )
    return crossings % 2 == 1


def edge_distance(outline: Outline, point: Point) -> float:
    return min(
        math.dist(point, between(a, b, nearest_on(a, b, point)))
        for a, b in pairwise((*outline, outline[0]))
    )


def area_of(outline: Sequence[Point]) -> float:
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise((*outline, outline[0])))) / 2
