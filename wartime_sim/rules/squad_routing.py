"""Ways for a whole squad: each member finds its own, and they end in structure if they can."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from wartime_sim.geometry.regions import Box
from wartime_sim.model import grid
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import Outline, Point, along, centroid, heading, length, snap
from wartime_sim.model.phrase import Refused, allows
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.basics import (
    carrier,
    engaged_with,
    gap,
    half_width,
    moved,
    nearest_first,
    on_grid,
    placed,
    without,
)
from wartime_sim.rules.routing import Navigator, walks
from wartime_sim.rules.spots import settled
from wartime_sim.rules.squads import linked, parts, waits
from wartime_sim.rules.standing import overlaps, require_clear
from wartime_sim.rules.walking import affordable, step_cm

Paths = dict[str, Outline]

_ELBOW_ROOM = 0.35  # of a step, between bases that have to gather
_TRIES = 4  # places for which a member's route is sought
_SHORTER = 4  # how many times the whole move is shortened for those who cannot keep up


def _going(paths: Paths) -> Paths:
    return {member: path for member, path in paths.items() if len(path) > 1}


def _yard(table: Table, member: Miniature, enemies: list[Miniature]) -> Box:
    """It holds every way to those enemies that the member's ENE could pay for."""
    xs, ys = zip(member.at, *(each.at for each in enemies), strict=True)
    widest = max(carrier(table, each).radius for each in enemies)
    margin = member.energy * step_cm(table, member) / 2 + member.radius + widest + table.klik
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _to_contact(near: Navigator, anywhere: Navigator, enemy: Miniature) -> Outline:
    try:
        return near.to_contact(enemy)
    except Refused:
        return anywhere.to_contact(enemy)


class SquadNavigator:
    """For the members who are free to move and have the ENE, at `price` for each step's point."""

    def __init__(self, table: Table, squad: str, price: int = 1) -> None:
        self._table = table = fold(table, waits(table, [squad]))
        self._price, members = price, filter(walks, table.standing(squad))
        self.movers = [e for e in members if e.energy >= price and not engaged_with(table, e)]
        ids = {each.id for each in self.movers}
        self._tables = {each: without(table, ids - {each}) for each in ids}
        self._empty = without(table, ids)
        self.navigators = {each: Navigator(self._tables[each], table[each]) for each in ids}

    def _within_means(self, member: Miniature, path: Outline) -> Outline:
        return affordable(self._tables[member.id], member, path, self._price)

    def for_one(self, member: str, goal: Point) -> Outline:
        return self._within_means(self._table[member], self.navigators[member].to_point(goal))

    def to_point(self, goal: Point) -> Paths:
        """They keep their places round whoever is in the middle, wherever the ground allows."""
        if not self.movers:
            raise Refused("SQD-4", "Nobody in the squad can move.")
        middle = centroid([each.at for each in self.movers])
        guide = min(self.movers, key=lambda each: math.dist(each.at, middle))
        way, step = self.for_one(guide.id, goal), step_cm(self._table, guide)
        best: Paths = {}
        for shorter in range(_SHORTER):
            if length(way) > shorter * step:
                paths = self._gather(guide, along(way, length(way) - shorter * step))
                best = max(best, paths, key=len)
                if len(best) == len(self.movers):
                    return _going(best)
        # Stragglers come as far as they can.
        for member in (each for each in self.movers if each.id not in best):
            with suppress(Refused):
                path = self.for_one(member.id, goal)
                if not self._taken(placed(member, path[-1]), best):
                    best[member.id] = path
        return _going(self._clear_of_the_rest(best))

    def to_contact(self, enemies: list[Miniature]) -> Paths:
        """Each to the nearest enemy that it can reach, sparing those already engaged."""
        paths: Paths = {}
        table, refusal = self._table, Refused("SQD-4", "Nobody in the squad can move.")
        for member in nearest_first(self.movers, enemies):
            choices = sorted(enemies, key=lambda e: (len(engaged_with(table, e)), gap(member, e)))
            reach = member.energy * step_cm(table, member) * (1.5 if on_grid(table) else 1)
            near = Navigator(table, member, _yard(table, member, choices[:2]))
            anywhere = Navigator(table, member)
            for enemy in choices[:2]:
                if member.id in paths and gap(member, carrier(table, enemy)) > reach:
                    break  # it would fall short of this one too
                try:
                    path = _to_contact(near, anywhere, enemy)
                    paths[member.id] = affordable(table, member, path, self._price)
                except Refused as refused:
                    refusal = refused
                    continue
                if paths[member.id] == path:
                    break
            if member.id in paths:
                table = moved(table, member.id, paths[member.id][-1])
        if not paths:
            raise refusal
        return paths

    def _ends(self, paths: Paths) -> list[Miniature]:
        return [placed(self._table[each], path[-1]) for each, path in paths.items()]

    def _taken(self, there: Miniature, paths: Paths) -> bool:
        return any(overlaps(self._table, there, other) for other in self._ends(paths))

    def _clear_of_the_rest(self, paths: Paths) -> Paths:
        """One who stays behind keeps its ground, which may cost a squadmate its place."""
        while True:
            staying = [each for each in self.movers if each.id not in paths]
            ends = self._ends(paths)
            kept = [e.id for e in ends if not any(overlaps(self._table, e, s) for s in staying)]
            if len(kept) == len(paths):
                return paths
            paths = {each: paths[each] for each in kept}

    def _gather(self, guide: Miniature, spot: Point) -> Paths:
        paths: Paths = {}
        whole = len(parts(self._table, self.movers)) == 1
        waiting = list(self.movers)
        while waiting:
            # Outwards from the guide, so that each has a neighbour already placed.
            member = nearest_first(waiting, [guide, *(self._table[each] for each in paths)])[0]
            waiting.remove(member)
            shift = (member.at[0] - guide.at[0], member.at[1] - guide.at[1])
            wish = settled(self._table, member, (spot[0] + shift[0], spot[1] + shift[1]))
            fits = partial(self._fits, member, paths)
            places = self._places(
                member, wish if whole else settled(self._table, member, spot), paths, fits
            )
            for place in islice(places, _TRIES):
                if place == member.at and on_grid(self._table):
                    paths[member.id] = (place,)  # it keeps its square
                    break
                with suppress(Refused):
                    path = self.for_one(member.id, place)
                    if fits(path[-1]):
                        paths[member.id] = path
                        break
        return paths

    def _fits(self, member: Miniature, paths: Paths, spot: Point) -> bool:
        there, ends = placed(member, spot), self._ends(paths)
        in_touch = not ends or any(linked(self._table, there, each) for each in ends)
        return (
            in_touch and not self._taken(there, paths) and allows(require_clear, self._empty, there)
        )

    def _places(
        self, member: Miniature, wish: Point, paths: Paths, fits: Callable[[Point], bool]
    ) -> Iterator[Point]:
        if fits(wish):
            yield wish
        ends = self._ends(paths) or [placed(member, wish)]
        ring = [spot for other in ends for spot in self._round(member, other)]
        # Near its place in the squad, and on the side that it comes from.
        ring.sort(key=lambda spot: math.dist(spot, wish) + math.dist(spot, member.at))
        yield from filter(fits, dict.fromkeys(ring))

    def _round(self, member: Miniature, other: Miniature) -> list[Point]:
        table, (x, y) = self._table, other.at
        if on_grid(table):
            apart = half_width(table, member) + half_width(table, other)
            return [
                settled(table, member, (x + right * apart, y + down * apart))
                for right, down in grid.DIRECTIONS
            ]
        apart = other.radius + (_ELBOW_ROOM * step_cm(table, member) + member.radius)
        return [snap(heading(other.at, angle, apart)) for angle in range(0, 360, 30)]
