"""Finding a good path where there is no grid. `walking.walk` has the last word on it."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import groupby, islice

from wartime_sim.geometry import going, regions
from wartime_sim.geometry.regions import Patch, Region
from wartime_sim.geometry.routes import Routes
from wartime_sim.geometry.spread import Spread
from wartime_sim.geometry.sweep import sweep
from wartime_sim.model.measures import (
    CONTACT_CM,
    OVERLAP_CM,
    Outline,
    Point,
    bearing,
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
from wartime_sim.rules.standing import Height, forbids_rest, obstacle, taken_ground
from wartime_sim.rules.traits import has_trait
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

    def __init__(self, table: Table, mover: Miniature) -> None:
        self._table, self._mover, self._board = table, mover, board(table)
        self._ghostly = has_trait(table, mover, "incorporeal")
        self._routes: dict[tuple[int, Point], Routes] = {}
        self._spread: Spread | None = None

    def to_point(self, goal: Point, via: Outline = ()) -> Outline:
        radius, (width, depth) = self._mover.radius, self._table.scenario.size_cm
        x, y = goal
        goal = snap((min(max(x, radius), width - radius), min(max(y, radius), depth - radius)))
        for other in self._others:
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
        return regions.patches(regions.common(self._steps(steps).within(steps), self._restful))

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
        for tier, given_up in enumerate(self._given_up if choice.could_gain(way) else ()):
            if tier == 0 or any(regions.crosses(way, region) for region in given_up):
                way = self._way(tier, start, goal) or way
                shortest = shortest if tier else way
                found |= choice.could_gain(way) and choice.offer(way)
                if not choice.could_gain(shortest):
                    return True
        near = math.dist(start, goal) <= self._mover.energy * step_cm(self._table, self._mover)
        if found and near and len(choice.via) == 1 and choice.could_gain(shortest):
            ways = self._steps(self._mover.energy).ways(goal, choice.cost - 0.5)
            any(choice.offer(way) for way in islice(ways, _TRIES))
        return found

    def _way(self, tier: int, start: Point, goal: Point) -> Outline | None:
        if (tier, start) not in self._routes:
            avoided = [region for each in self._given_up[: tier + 1] for region in each]
            ground = regions.without(self._passable, avoided)
            self._routes[tier, start] = Routes(ground, start)
        routes = self._routes[tier, start]
        gate = regions.nearest(routes.region, goal)
        way = gate and routes.to(gate)
        return (*way, goal) if way else None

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
            if choice.offer((spot,)) or regions.distance(self._room, spot) < _CREEP_CM:
                found = self._seek(choice, spot) or bool(reached) or self._thread(choice, spot)
                (reached if found else failed).append(spot)
            else:
                stranded = stranded or spot
        if stranded and choice.cost == math.inf and (way := self._way(0, start, stranded)):
            choice.offer(way)  # for its refusal

    def _thread(self, choice: _Choice, spot: Point) -> bool:
        """MOV-6: the last 2 K may wind through enemies' zones, so work back from the contact."""
        start, dash = choice.via[-1], ENGAGING_K * self._table.klik
        back = Routes(self._room, spot)
        if (way := back.to(regions.nearest(back.region, start) or start)) and choice.offer(
            way[::-1]
        ):
            return True
        if regions.distance(self._passable, spot) > dash:
            return False
        for near in (spot, *(heading(spot, angle, dash / 2) for angle in range(0, 360, 45))):
            gate = regions.nearest(self._passable, near)
            if gate and (inward := back.to(gate)) and length(inward) <= dash + _CREEP_CM:
                way = self._way(0, start, gate)
                if way and choice.offer((*way, *inward[::-1])):
                    return True
        return False

    def _resting_place(self, goal: Point) -> Point:
        """The goal, or else the closest that a base gets to it, touching what is in the way."""
        table, mover = self._table, self._mover
        beside = regions.nearest(self._restful, goal)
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
        level = feet(table, placed(mover, beside))
        touch = sweep(
            self._board,
            beside,
            goal,
            mover.radius,
            [body(table, each) for each in self._others],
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
            step, budget = step_cm(self._table, mover), max(budget, mover.energy)
            prices = self._rough, self._hurdles
            self._spread = Spread(mover.at, step, budget, self._passable, *prices)
        return self._spread

    @cached_property
    def _others(self) -> list[Miniature]:
        """Those with a base, less any that a roof puts wholly above or below the mover."""
        table, mover = self._table, self._mover

        def parted(other: Miniature) -> bool:
            lower, upper = sorted((mover, other), key=lambda each: feet(table, each))
            level = feet(table, lower)
            return any(
                obstacle(piece, mover, level) == Height.TALL
                and piece.height_k >= level + lower.profile.height_k
                for piece in self._board.under(upper.at)
                if piece.standable
            )

        return [
            each
            for each in table
            if each.has_base
            and each.id != mover.id
            and each.level == mover.level
            and not each.aboard
            and not (mover.level == 1 and parted(each))
        ]

    @cached_property
    def _heights(self) -> dict[float, list[tuple[Terrain, Height]]]:
        """Each piece as the mover would meet it from each level."""
        return {
            level: [(piece, obstacle(piece, self._mover, level)) for piece in self._board.pieces]
            for level in going.levels(self._board)
        }

    def _against(self, counts: Callable[[Terrain, Height], bool]) -> Region:
        by_level = tuple(
            (level, tuple(piece for piece, height in met if counts(piece, height)))
            for level, met in self._heights.items()
        )
        return going.against(self._board, by_level, self._mover.radius)

    def _obstacles(self, height: Height) -> Region:
        return self._against(lambda _, each: each == height and not self._ghostly)

    @cached_property
    def _hurdles(self) -> dict[int, Region]:
        return {int(height): self._obstacles(height) for height in (Height.WAIST, Height.CHEST)}

    @cached_property
    def _rough(self) -> dict[int, Region]:
        """The ground of each difficulty, less bridges and the like over it."""
        pieces = () if self._ghostly or self._mover.level != 1 else self._board.pieces
        decks = [piece for piece in pieces if piece.standable and not piece.slope]
        return {
            price: regions.uncovered(
                self._board, [p for p in pieces if p.difficulty == price], decks
            )
            for price in sorted({piece.difficulty for piece in pieces} - {1})
        }

    @cached_property
    def _room(self) -> Region:
        """Where the centre could pass if enemies kept nobody at a distance."""
        table, mover = self._table, self._mover
        bases = [regions.circle(e.at, mover.radius + e.radius) for e in self._others if e.active]
        ground = regions.table_region(table.scenario.size_cm, mover.radius)
        ground = regions.without(ground, [self._obstacles(Height.TALL), *bases])
        return regions.part_at(ground, mover.at)

    @cached_property
    def _passable(self) -> Region:
        foes = [each for each in self._others if each.active and each.team != self._mover.team]
        ground = regions.without(self._room, taken_ground(self._table, self._mover, foes))
        return regions.part_at(ground, self._mover.at)

    @cached_property
    def _given_up(self) -> list[list[Region]]:
        """What each tier of routes avoids beyond the last: nothing, checks, then dear ground."""
        dearest = [region for price, region in self._rough.items() if price > 2]
        dear = [region for price, region in self._rough.items() if price == 2]
        return [[], [self._hurdles[Height.CHEST]], dearest, [self._hurdles[Height.WAIST], *dear]]

    @cached_property
    def _restful(self) -> Region:
        lying = taken_ground(self._table, self._mover, [e for e in self._others if not e.active])
        return regions.without(self._passable, [self._against(forbids_rest), *lying])
