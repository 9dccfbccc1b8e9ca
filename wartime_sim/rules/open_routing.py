"""Finding a good path where there is no grid. `walking.walk` has the last word on it."""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby, islice

from wartime_sim.geometry import regions
from wartime_sim.geometry.regions import Box, Patch
from wartime_sim.geometry.routes import Routes
from wartime_sim.geometry.spread import Spread
from wartime_sim.geometry.sweep import sweep
from wartime_sim.model.measures import (
    CONTACT_CM,
    OVERLAP_CM,
    Outline,
    Point,
    bearing,
    between,
    heading,
    length,
    snap,
)
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import (
    board,
    body,
    feet,
    in_contact,
    placed,
)
from wartime_sim.rules.climbing import climbed_at, may_climb
from wartime_sim.rules.footing import BOLD, Footing, Lie
from wartime_sim.rules.standing import crowding, forbids_rest, obstacle
from wartime_sim.rules.walking import ENGAGING_K, may_pause, step_cm, walk

HURDLE_WORTH = 1.5  # the ENE that a route would give to avoid an AGI check
_CREEP_CM = 0.5  # regions keep a little clear of things, and this much is closed by a sweep
_SPACING_CM = 0.25  # between the places that are tried for touching something
_TOUCH_CM = 0.002  # left between things that touch, for rounding
_SIDES = 4  # how many well separated places are compared
_CLOSE_LOOKS = 12  # places that may prove unfit before the rest are tried a base apart
_TRIES = 3  # how many of the spread's paths are put to `walk`


def no_contact(name: str) -> Refused:
    return Refused("BAS-2", "There is no way into contact with {name}.", name=name)


def _beside(spot: Point, others: list[Point], distance: float) -> bool:
    return any(math.dist(spot, other) < distance for other in others)


class _Choice:
    """The best of the paths offered, each of which carries on from `via`."""

    def __init__(self, table: Table, mover: Miniature, via: Outline) -> None:
        self._table, self._mover, self.via = table, mover, via or (mover.at,)
        self._step = step_cm(table, mover)
        self._tried: dict[Outline, bool] = {}
        self._path: Outline | None = None
        self.cost = math.inf
        self.refusal: Refused | None = None  # the latest

    def could_gain(self, onward: Outline) -> bool:
        """Whether it would be cheaper than the best so far, were it all open ground."""
        return math.ceil((length((*self.via, *onward)) - OVERLAP_CM) / self._step) < self.cost

    def offer(self, onward: Outline) -> bool:
        """Whether the path may be walked."""
        path = tuple(point for point, _ in groupby((*self.via, *onward)))
        if path not in self._tried:
            try:
                strides = walk(self._table, self._mover, path)
            except Refused as refused:
                self.refusal, strides = refused, ()
            self._tried[path] = bool(strides)
            cost = sum(each.difficulty + HURDLE_WORTH * len(each.hurdles) for each in strides)
            if strides and cost < self.cost:
                self._path, self.cost = path, cost
        return self._tried[path]

    def best(self, otherwise: Refused) -> Outline:
        if self._path is None:
            raise self.refusal or otherwise
        if length(self._path) <= OVERLAP_CM:
            raise Refused("MOV-1", "That move goes nowhere.")
        return self._path


class OpenRoutes:
    """What a `Navigator` asks where there is no grid."""

    def __init__(self, table: Table, mover: Miniature, yard: Box | None = None) -> None:
        self._table, self._mover, self._board = table, mover, board(table)
        self._lie = Lie(table, mover, yard)
        self._footing: Footing | None = None
        self._spread: Spread | None = None

    def to_point(self, goal: Point, via: Outline = ()) -> Outline:
        radius, (width, depth) = self._mover.radius, self._table.scenario.size_cm
        x, y = goal
        goal = snap((min(max(x, radius), width - radius), min(max(y, radius), depth - radius)))
        for other in self._ground(goal).others:
            pointed_at = math.dist(goal, other.at) <= other.radius + radius
            if pointed_at and other.active and other.team != self._mover.team:
                with suppress(Refused):
                    return self.to_contact(other, via)
        choice = _Choice(self._table, self._mover, via)
        # A clear straight line spares working out the ground that it could rest on.
        self._seek(choice, goal if choice.offer((goal,)) else self._resting_place(goal))
        return choice.best(Refused("MOV-1", "There is no way to get there."))

    def to_contact(self, target: Miniature, via: Outline = ()) -> Outline:
        choice = _Choice(self._table, self._mover, via)
        apart = self._mover.radius + target.radius + _TOUCH_CM
        count, first = math.ceil(math.tau * apart / _SPACING_CM), bearing(target.at, choice.via[-1])
        spots = [snap(heading(target.at, first + 360 * n / count, apart)) for n in range(count)]
        self._touch(choice, spots, lambda there: in_contact(self._table, there, target))
        return choice.best(no_contact(target.name))

    def to_piece(self, piece: Terrain, via: Outline = ()) -> Outline:
        table, choice = self._table, _Choice(self._table, self._mover, via)
        if climbed := climbed_at(table, self._mover, piece):
            rim = self._rim(climbed, choice.via[-1])
            self._touch(choice, rim, lambda there: may_climb(table, there, climbed, piece))
        if choice.cost == math.inf:
            self._touch(choice, self._rim(piece, choice.via[-1]), lambda there: True)
        return choice.best(no_contact(piece.name))

    def reach(self, steps: int) -> list[Patch]:
        return regions.patches(
            regions.common(self._steps(steps).within(steps), self._ground().restful)
        )

    def _rim(self, piece: Terrain, start: Point) -> list[Point]:
        """Where a base touches the piece's edge, from on top if it starts there."""
        radius = self._mover.radius
        offsets, spots = [radius + _TOUCH_CM], []
        if piece.standable and piece in self._board.under(start):
            offsets = [-radius, -_SPACING_CM]  # a narrow top has no room for the whole base
        if abs(math.dist(start, self._board.nearest_edge(start, piece)) - radius) <= CONTACT_CM:
            spots.append(start)
        for offset in offsets:
            spots += regions.rim(self._board, piece, offset, start, _SPACING_CM)
        return spots

    def _seek(self, choice: _Choice, goal: Point) -> bool:
        """Offer the straight line, the shortest way over each kind of ground, and the spread's."""
        start = choice.via[-1]
        found = choice.offer((goal,))
        shortest: Outline = (start, goal)
        way = shortest
        for tier, given_up in enumerate(self._lie.given_up if choice.could_gain(way) else ()):
            if tier == 0 or any(regions.crosses(way, region) for region in given_up):
                way = self._way(tier, start, goal) or way
                shortest = shortest if tier else way
                found |= choice.could_gain(way) and choice.offer(way)
                if not choice.could_gain(shortest):
                    return True
        near = math.dist(start, goal) <= self._mover.energy * step_cm(self._table, self._mover)
        if found and near and len(choice.via) == 1 and choice.could_gain(shortest):
            budget = min(self._mover.energy, math.ceil(choice.cost - 1.5))
            ways = self._steps(budget).ways(goal, choice.cost - 0.5)
            any(choice.offer(way) for way in islice(ways, _TRIES))
        return found

    def _way(self, tier: int, start: Point, goal: Point) -> Outline | None:
        while True:
            ground = self._ground(start, goal)
            way = ground.way(tier, start, goal)
            if self._ground(*way or ()) is ground:
                return way

    def _ground(self, *points: Point, reach: float = 0) -> Footing:
        """With all the miniatures that matter as far off as those points."""
        mover = self._mover
        reach = max([reach, *(math.dist(mover.at, point) for point in points)])
        if self._footing is None or self._footing.true_for < reach:
            reach = max(reach, mover.energy * step_cm(self._table, mover))
            self._footing = Footing(self._table, mover, self._lie, reach)
        return self._footing

    def _touch(
        self, choice: _Choice, spots: list[Point], suits: Callable[[Miniature], bool]
    ) -> None:
        """Offer ways to those of the spots that suit, comparing a few that are well apart."""
        table, mover, start = self._table, self._mover, choice.via[-1]
        reached: list[Point] = []
        failed: list[Point] = []
        unfit: list[Point] = []
        stranded = None
        for spot in sorted(spots, key=lambda spot: math.dist(start, spot)):
            if _beside(spot, reached, 2.5 * mover.radius) or _beside(spot, failed, _CREEP_CM):
                continue
            # Another side is not worth looking for when this one is far beyond the mover's ENE.
            if reached and (len(reached) == _SIDES or choice.cost > 1.5 * mover.energy):
                break
            if not choice.could_gain((spot,)):
                break
            if len(unfit) >= _CLOSE_LOOKS and _beside(spot, unfit, 2 * mover.radius):
                continue
            if not may_pause(table, mover, spot):
                continue
            if not suits(placed(mover, spot)):
                unfit.append(spot)
                continue
            if choice.offer((spot,)) or regions.distance(self._ground(spot).room, spot) < _CREEP_CM:
                found = self._seek(choice, spot) or bool(reached) or self._thread(choice, spot)
                (reached if found else failed).append(spot)
            else:
                stranded = stranded or spot
        if stranded and choice.cost == math.inf and (way := self._way(0, start, stranded)):
            choice.offer(way)  # for its refusal

    def _thread(self, choice: _Choice, spot: Point) -> bool:
        """MOV-6: the last 2 K may wind through enemies' zones, so work back from the contact."""
        start, dash = choice.via[-1], ENGAGING_K * self._table.klik
        ground = self._ground(start, spot)
        beyond = regions.distance(ground.passable, spot) > dash
        if beyond and not crowding(self._table, self._mover):
            return False
        if (way := self._way(BOLD, start, spot)) and choice.offer(way):
            return True
        if beyond:
            return False
        back = Routes(regions.common(ground.room, regions.circle(spot, dash + _CREEP_CM)), spot)
        for near in (spot, *(heading(spot, angle, dash / 2) for angle in range(0, 360, 45))):
            gate = regions.nearest(ground.passable, near)
            if gate and (inward := back.to(gate)) and length(inward) <= dash + _CREEP_CM:
                way = self._way(0, start, gate)
                if way and choice.offer((*way, *inward[::-1])):
                    return True
        return False

    def _resting_place(self, goal: Point) -> Point:
        """The goal, or else the closest that a base gets to it, touching what is in the way."""
        table, mover, ground = self._table, self._mover, self._ground(goal)
        beside = regions.nearest(ground.restful, goal)
        if beside is None or beside == goal:
            return goal
        away = math.dist(beside, goal)
        if may_pause(table, mover, goal):
            # Just over the edge of a platform means the edge; further off means out of reach.
            if not _CREEP_CM < away < 2 * mover.radius:
                return goal
        elif away > 2 * mover.radius + table.klik and not any(
            piece.solid and not piece.standable for piece in self._board.under(goal)
        ):
            return goal
        level, near = feet(table, placed(mover, beside)), mover.radius + _CREEP_CM
        touch = sweep(
            self._board,
            beside,
            between(beside, goal, min(1, 2 * _CREEP_CM / away)),
            mover.radius,
            [
                body(table, each)
                for each in ground.others
                if math.dist(each.at, beside) < near + each.radius
            ],
            lambda piece: forbids_rest(piece, obstacle(piece, mover, level)),
        )
        with suppress(Refused):
            if 0 < math.dist(touch, beside) < _CREEP_CM:
                walk(table, placed(mover, beside), (beside, touch))
                return touch
        return beside

    def _steps(self, budget: int) -> Spread:
        mover = self._mover
        if self._spread is None or self._spread.budget < budget:
            # A navigator that is asked twice is likely to be asked for all of it.
            budget = max(budget, mover.energy) if self._spread else budget
            step = step_cm(self._table, mover)
            passable = self._ground(reach=step * budget).passable
            self._spread = Spread(
                mover.at, step, budget, passable, self._lie.rough, self._lie.hurdles
            )
        return self._spread
