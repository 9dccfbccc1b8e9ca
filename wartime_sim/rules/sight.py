"""SEE: who sees whom, who can shoot whom, and through what."""

import math
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.geometry.board import Body
from wartime_sim.geometry.discs import in_arc
from wartime_sim.geometry.lines import Line, Touch, screened, trace, walled_off
from wartime_sim.model.checks import Modifier
from wartime_sim.model.measures import CONTACT_CM, Point, bearing, heading, within
from wartime_sim.model.profiles import Level
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import LEVEL_K, board, body, feet, gap, gap_to_point, spacing
from wartime_sim.rules.crowd import crowd
from wartime_sim.rules.traits import MOST_ATTRIBUTE, block, has_trait, hidden, worst

EYES = 0.9
TARGET_HEIGHTS = (0.2, 0.55, 0.9)
TARGET_SPREAD = 0.8
VIEW_ARC = 180
VIEW_K = 5  # for each point of REA
GROUND_BURST_K = 0.5  # COM-12
RIDER_COVER = 2  # MOV-10
HIGH = 3  # MOV-5's level


class Lines(Struct, frozen=True):
    """What the lines from an eye, or from the centre of a blast, found."""

    start: Point
    start_height: float
    lines: tuple[Line, ...]  # those to the target's centre come first, lowest first
    sight: bool
    fire: bool
    cover: Modifier | None
    crossed: tuple[str, ...]  # ids of all that any line touches, nearest first
    blocks_sight: str  # a name, when there is no sight
    blocks_fire: str


def view_range(table: Table, viewer: Miniature) -> float:
    return worst(table, viewer, "rea") * VIEW_K * table.klik


def could_notice(table: Table, target: Miniature) -> list[Miniature]:
    """A quick sieve: all who are near enough, were their REA the highest there is."""
    everyone = crowd(table)
    return everyone.near(
        target.at, (MOST_ATTRIBUTE * VIEW_K + 1) * table.klik + 2 * everyone.widest
    )


def facing(viewer: Miniature, point: Point) -> Miniature:
    """The viewer turned to a point (MOV-2), unless it flies high and cannot (MOV-5)."""
    if viewer.at == point or (viewer.level == HIGH and not viewer.aboard):
        return viewer
    return replace(viewer, facing=bearing(viewer.at, point))


def levels_meet(a: Miniature, b: Miniature) -> bool:
    """MOV-7: whether they can see and shoot each other."""
    return a.level == b.level or {a.level, b.level} == {1, 2}


def enclosed(table: Table, miniature: Miniature) -> bool:
    """MOV-10: it rides in a closed transport."""
    return miniature.aboard is not None and not table[miniature.aboard].profile.open


def outline(table: Table, miniature: Miniature) -> Miniature:
    """As it is measured and traced: a rider has its transport's base, and at least its height."""
    if not miniature.aboard:
        return miniature
    own, hull = miniature.profile, table[miniature.aboard].profile
    height = max(own.height_k, hull.height_k)
    return replace(miniature, profile=replace(own, base_cm=hull.base_cm, height_k=height))


def apart(table: Table, a: Miniature, b: Miniature) -> float:
    """BAS-2, for riders and across levels too."""
    return max(0.0, gap(outline(table, a), outline(table, b)))


def _exposed(table: Table, viewer: Miniature, target: Miniature) -> bool:
    return viewer.aboard == target.aboard or not enclosed(table, target)


def detects(table: Table, viewer: Miniature, target: Miniature, silent: bool = False) -> bool:
    """SEE-2."""
    near = within(spacing(table, outline(table, viewer), outline(table, target)), table.klik)
    if not (near and viewer.level == target.level and _exposed(table, viewer, target)):
        return False
    return not (silent or hidden(table, target) or has_trait(table, target, "incorporeal"))


def in_view(table: Table, viewer: Miniature, target: Miniature, silent: bool = False) -> bool:
    """SEE-1, and SEE-2: what is detected counts as in view."""
    return detects(table, viewer, target, silent) or _in_field(table, viewer, target)


def _in_field(table: Table, viewer: Miniature, target: Miniature) -> bool:
    return (
        in_arc(viewer.at, viewer.facing, VIEW_ARC, target.at, outline(table, target).radius)
        and levels_meet(viewer, target)
        and _exposed(table, viewer, target)
        and within(apart(table, viewer, target), view_range(table, viewer))
    )


def sees(table: Table, viewer: Miniature, target: Miniature, silent: bool = False) -> bool:
    """In view and in sight."""
    return (
        viewer.active
        and not hidden(table, target)
        and in_view(table, viewer, target, silent)
        and in_sight(table, viewer, target)
    )


def in_sight(table: Table, viewer: Miniature, target: Miniature) -> bool:
    """SEE-3 alone. Most who are asked about are behind a wall or a rank, and need no tracing."""
    ignoring = (*own_bodies(table, viewer), *own_bodies(table, target))
    ends, heights, ignoring = _aim(table, viewer.at, target, ignoring)
    up = eye_height(table, viewer)
    if walled_off(board(table), viewer.at, ends, (up, *heights)):
        return False
    bodies = _bodies_by(table, viewer.at, ends, ignoring)
    if screened(bodies, viewer.at, ends, (up, *heights)):
        return False
    lines = trace(board(table), viewer.at, up, ends, heights, bodies)
    return not all(stops_sight(table, line.touches) for line in lines)


def sees_point(table: Table, viewer: Miniature, point: Point) -> bool:
    return (
        within(gap_to_point(outline(table, viewer), point), view_range(table, viewer))
        and in_arc(viewer.at, viewer.facing, VIEW_ARC, point, 0)
        and lines_to_point(table, viewer, point).sight
    )


def notices(table: Table, viewer: Miniature, target: Miniature, silent: bool = False) -> bool:
    """Sees or detects."""
    return detects(table, viewer, target, silent) or (
        viewer.active
        and _in_field(table, viewer, target)
        and not hidden(table, target)
        and in_sight(table, viewer, target)
    )


def eye_height(table: Table, viewer: Miniature) -> float:
    return feet(table, viewer) + EYES * outline(table, viewer).profile.height_k


def own_bodies(table: Table, miniature: Miniature) -> list[str]:
    """What is never in its way: its formation (FRM-2), or its transport."""
    aboard = [miniature.aboard] if miniature.aboard else []
    return [*(each.id for each in block(table, miniature)), *aboard]


def lines_to(
    table: Table, viewer: Miniature, target: Miniature, barrel_k: float | None = None
) -> Lines:
    """SEE-3, SEE-4 and SEE-6."""
    ignoring = [*own_bodies(table, viewer), *own_bodies(table, target)]
    return _from_muzzle(
        table, viewer, barrel_k, lambda up: nine_lines(table, viewer.at, up, target, ignoring)
    )


def lines_to_point(
    table: Table,
    viewer: Miniature,
    point: Point,
    barrel_k: float | None = None,
    level: Level | None = None,
) -> Lines:
    """A spot is aimed at along one line, to where a blast would start.

    Whoever stands on it does not hide it.
    """
    heights = [burst_height(table, point, level or level_aimed_at(viewer))]
    ignoring = (viewer.id, viewer.aboard or viewer.id, *standing_on(table, point))
    return _from_muzzle(
        table, viewer, barrel_k, lambda up: _lines(table, viewer.at, up, [point], heights, ignoring)
    )


def standing_on(table: Table, point: Point) -> list[str]:
    return [each.id for each in table if math.dist(each.at, point) <= each.radius]


def _from_muzzle(
    table: Table, viewer: Miniature, barrel_k: float | None, traced: Callable[[float], Lines]
) -> Lines:
    """SEE-4: sight is from the eyes, and a mounted weapon's fire and cover from its barrel."""
    seen = traced(eye_height(table, viewer))
    if barrel_k is None:
        return seen
    fired = traced(feet(table, viewer) + barrel_k)
    return replace(fired, sight=seen.sight, blocks_sight=seen.blocks_sight)


def level_aimed_at(viewer: Miniature) -> Level:
    """MOV-7: a point is on the ground, for those who can reach the ground."""
    return 1 if viewer.level == 2 else viewer.level


def burst_height(table: Table, point: Point, level: Level = 1) -> float:
    return (board(table).surface(point) if level == 1 else LEVEL_K[level]) + GROUND_BURST_K


def aimed_heights(table: Table, target: Miniature) -> list[float]:
    # One who lies flat is only as high as the lowest of the three lines.
    shares = TARGET_HEIGHTS if target.active else TARGET_HEIGHTS[:1] * 3
    return [feet(table, target) + share * target.profile.height_k for share in shares]


def _aim(
    table: Table, start: Point, target: Miniature, ignoring: Sequence[str]
) -> tuple[tuple[Point, ...], tuple[float, ...], tuple[str, ...]]:
    """The three ends and three heights of the nine lines, and whose bodies do not count."""
    target, direction = outline(table, target), bearing(start, target.at)
    aside = TARGET_SPREAD * target.radius
    ends = (target.at, *(heading(target.at, direction + turn, aside) for turn in (-90, 90)))
    heights = tuple(aimed_heights(table, target))
    return ends, heights, (*ignoring, target.id, target.aboard or target.id)


def nine_lines(
    table: Table, start: Point, height: float, target: Miniature, ignoring: Sequence[str]
) -> Lines:
    lines = _lines(table, start, height, *_aim(table, start, target, ignoring))
    if target.aboard and not (lines.cover and lines.cover.value >= RIDER_COVER):
        hull = Modifier("MOV-10", RIDER_COVER, "cover", table[target.aboard].name)
        return replace(lines, cover=hull)
    return lines


def opaque_bodies(
    table: Table, ignoring: Sequence[str], among: Sequence[Miniature] | None = None
) -> list[Body]:
    return [
        body(table, each)
        for each in (table if among is None else among)
        if each.in_the_way and each.id not in ignoring and not hidden(table, each)
    ]


def _bodies_by(
    table: Table, start: Point, ends: Sequence[Point], ignoring: Sequence[str]
) -> tuple[Body, ...]:
    spread = math.dist(ends[0], ends[-1]) + CONTACT_CM
    return tuple(opaque_bodies(table, ignoring, crowd(table).beside(start, ends[0], spread)))


def _lines(
    table: Table,
    start: Point,
    height: float,
    ends: Sequence[Point],
    heights: Sequence[float],
    ignoring: Sequence[str],
) -> Lines:
    bodies = _bodies_by(table, start, ends, ignoring)
    lines = trace(board(table), start, height, tuple(ends), tuple(heights), bodies)
    sight_stops = [stops_sight(table, line.touches) for line in lines]
    fire_stops = [stops_fire(line) for line in lines]
    touches = sorted((touch for line in lines for touch in line.touches), key=lambda t: t.start)
    things = list(dict.fromkeys(touch.thing for touch in touches))
    # The highest line to the centre is the likeliest to be clear, so what stops it is named.
    telling = len(heights) - 1
    blind, walled = sight_stops[telling], fire_stops[telling]
    return Lines(
        start=start,
        start_height=height,
        lines=lines,
        sight=not all(sight_stops),
        fire=not all(fire_stops),
        cover=_cover(table, start, height, things),
        crossed=tuple(dict.fromkeys(thing.id for thing in things)),
        blocks_sight=_name(table, blind) if blind and all(sight_stops) else "",
        blocks_fire=walled[0].name if walled and all(fire_stops) else "",
    )


def _name(table: Table, thing: Terrain | Body) -> str:
    return thing.name if isinstance(thing, Terrain) else table[thing.id].name


def stops_sight(table: Table, touches: Iterable[Touch]) -> Terrain | Body | None:
    depth_used = 0.0  # woods share one allowance, so that two side by side hide as one
    counted_to = 0.0  # and where two overlap, that stretch counts once
    for thing, start, end in touches:
        if isinstance(thing, Body):
            return thing
        if thing.opaque:
            if not thing.see_depth_k:
                return thing
            carries = thing.see_depth_k * table.klik
            depth_used += max(0.0, end - max(start, counted_to)) / carries
            counted_to = max(counted_to, end)
            if not within(depth_used * carries, carries):
                return thing
    return None


def stops_fire(line: Line) -> tuple[Terrain, float] | None:
    """The first solid terrain on a line, and how far along it is."""
    for thing, start, _ in line.touches:
        if isinstance(thing, Terrain) and thing.solid:
            return thing, start
    return None


def _cover(
    table: Table, start: Point, height: float, things: Sequence[Terrain | Body]
) -> Modifier | None:
    values = cover_values(table, start, height, things)
    if not any(values):
        return None
    best = max(filter(None, values))
    return Modifier("SEE-6", best, "cover", _name(table, things[values.index(best)]))


def cover_values(
    table: Table, start: Point, height: float, things: Sequence[Terrain | Body]
) -> list[int]:
    """SEE-6: what each would give against a shot from there."""
    standing_in = [
        piece
        for piece in board(table).under(start)
        if not piece.solid and height <= max(piece.height_k, LEVEL_K[2])  # and not flying over
    ]
    return [
        1 if isinstance(each, Body) else 0 if each in standing_in else each.cover for each in things
    ]
