"""A squad's links and a formation's sides, drawn on the table."""

import math
from itertools import pairwise

from wartime_sim.draw.palette import GOLD, HARM, SIDES, Rgb, lighter
from wartime_sim.model.figures import to_table
from wartime_sim.model.measures import Outline, Point, bearing, between, heading
from wartime_sim.model.table import Group, Table
from wartime_sim.rules import squads
from wartime_sim.rules.basics import carrier, foes_of
from wartime_sim.rules.formations import Side, extent
from wartime_sim.text import terms
from wartime_sim.ui.battle.marks import Marks

_MARGIN_CM = 0.35
Blow = tuple[Side, Point]  # the side that is struck, and from where


def sides(table: Table, formation: Group) -> list[tuple[Side, Outline]]:
    """Clockwise round the bases."""
    radius = table[formation.members[0]].radius + _MARGIN_CM
    slots = list(formation.slots.values())
    if formation.figure == "circle":
        reach = max(math.hypot(*slot) for slot in slots) + radius
        return [
            ("front", tuple(heading(formation.at, angle, reach) for angle in range(0, 361, 10)))
        ]
    names: tuple[Side, ...] = ("front", "flank", "rear", "flank")
    if formation.figure == "diamond":
        names, room = ("front", "front", "rear", "rear"), radius * math.sqrt(2)
        sums, differences = [x + y for x, y in slots], [x - y for x, y in slots]
        us, vs = ((min(each) - room, max(each) + room) for each in (sums, differences))
        box = [(us[0], vs[1]), (us[1], vs[1]), (us[1], vs[0]), (us[0], vs[0])]
        corners = [((u + v) / 2, (u - v) / 2) for u, v in box]
    else:
        (x, y), (depth, width) = extent(table, formation)
        signs = ((1, -1), (1, 1), (-1, 1), (-1, -1))
        corners = [(x + a * (depth + _MARGIN_CM), y + b * (width + _MARGIN_CM)) for a, b in signs]
    points = [to_table(formation.at, formation.facing, corner) for corner in (*corners, corners[0])]
    return list(zip(names, pairwise(points), strict=True))


def draw_formation(
    marks: Marks,
    table: Table,
    formation: Group,
    colour: Rgb,
    named: bool,
    struck: Blow | None = None,
) -> None:
    """The front is bold and barbed, the flanks thin and the rear dashed."""
    edges, hit = sides(table, formation), None
    named = named and not foes_of(table, formation.id)  # in a melee the names would hide it
    if struck:
        alike = (edge for side, edge in edges if side == struck[0])
        hit = min(alike, key=lambda e: math.dist(between(e[0], e[1], 0.5), struck[1]), default=None)
    for side, edge in edges:
        ink = HARM if edge == hit else colour
        width = {"front": 3.0, "flank": 1.3, "rear": 1.3}[side] + 2 * (edge == hit)
        marks.line(edge, ink, width, dash=4 if side == "rear" else 0)
        outwards = bearing(edge[0], edge[1]) - 90
        if side == "front" and len(edge) == 2:
            for share in (0.2, 0.5, 0.8):
                marks.barb(between(edge[0], edge[1], share), outwards, ink)
        if named or edge == hit:
            marks.beside(terms.side_struck(side), between(edge[0], edge[1], 0.5), outwards, ink)


def draw_links(marks: Marks, table: Table, squad: Group, colour: Rgb) -> None:
    """A gap too long to be a link is dashed, and marked."""
    for a, b, whole in squads.links(table, table.standing(squad.id)):
        if a.aboard and a.aboard == b.aboard:
            continue
        angle = bearing(a.at, b.at)
        ends = (heading(a.at, angle, a.radius), heading(b.at, angle, -b.radius))
        marks.line(ends, colour if whole else HARM, 1.8, dash=0 if whole else 4)
        if not whole:
            marks.badge("warning", between(*ends, 0.5), HARM)


def draw_group(
    marks: Marks,
    table: Table,
    group: Group,
    colour: Rgb | None = None,
    named: bool = False,
    struck: Blow | None = None,
) -> None:
    colour = colour or lighter(SIDES[table.scenario.side(group.side).colour].rim)
    if not table.standing(group.id):
        return
    if group.figure and group.slots:
        draw_formation(marks, table, group, colour, named, struck)
    elif not group.figure:
        draw_links(marks, table, group, colour)


def draw_ghosts(marks: Marks, before: Table, after: Table, group: Group, refused: bool) -> None:
    colour = HARM if refused else GOLD
    for member in after.standing(group.id):
        was = before[member.id]
        if (member.at, member.facing, member.status) != (was.at, was.facing, was.status):
            marks.ghost(member)
    draw_group(marks, after, group, colour)


def draw_name(marks: Marks, table: Table, group: Group) -> None:
    if members := table.standing(group.id):
        marks.name(terms.unit_name(group.id, table), [carrier(table, each) for each in members])
