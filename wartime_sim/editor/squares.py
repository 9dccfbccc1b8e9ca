"""Keeping miniatures on whole squares when a scenario is played on them (MOV-9)."""

import math
from contextlib import suppress
from itertools import product

from msgspec.structs import replace

from wartime_sim.editor.tree import Tree, entry_of, point_of, put_keys, things_in, written
from wartime_sim.editor.view import view_of
from wartime_sim.model.grid import on_squares
from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.basics import placed
from wartime_sim.rules.standing import require_room

_FURTHEST = 3  # squares that a base is moved to find room


def squared(tree: Tree) -> Tree:
    """Each takes the nearest free squares. A group placed as a whole is laid out by the reader."""
    view = view_of(tree)
    table = view.table
    if not view.scenario.rules.grid:
        return tree
    loose = {
        thing: placed(member, at)
        for thing in things_in(tree, "miniatures")
        for member in view.members(thing)
        if (at := point_of(entry_of(tree, thing).get("at")))
    }
    waiting = {each.id for each in loose.values()}
    settled = {each.id: each for each in table if each.id not in waiting}

    def astray(each: Miniature) -> float:
        return math.dist(each.at, on_squares(each.at, each.profile.base_cm, table.klik))

    for thing, member in sorted(loose.items(), key=lambda each: astray(each[1])):
        at = _room_for(replace(table, miniatures=settled | {member.id: member}), member)
        settled[member.id] = placed(member, at)
        tree = put_keys(tree, thing, at=written(at))
    return tree


def _room_for(table: Table, member: Miniature) -> Point:
    x, y = nearest = on_squares(member.at, member.profile.base_cm, table.klik)
    steps = [table.klik * each for each in range(-_FURTHEST, _FURTHEST + 1)]
    spots = [(x + across, y + down) for across, down in product(steps, steps)]
    for spot in sorted(spots, key=lambda e: math.dist(e, member.at)) if member.in_the_way else ():
        with suppress(Refused):
            require_room(table, placed(member, spot))
            return spot
    return nearest
