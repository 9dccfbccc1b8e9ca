"""Finding a good path to a spot. `walking.walk` has the last word on whatever is found."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from wartime_sim.geometry import regions
from wartime_sim.geometry.regions import Patch, Region
from wartime_sim.geometry.routes import Routes
from wartime_sim.geometry.sweep import sweep
from wartime_sim.model.measures import Outline, Point, bearing, heading, length, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import board, body, feet, in_contact, placed
from wartime_sim.rules.standing import Height, forbids_rest, obstacle, obstacles_for, taken_ground
from wartime_sim.rules.traits import has_trait
from wartime_sim.rules.walking import may_pause, step_cm, walk

_HURDLE_WORTH = 1.5  # the ENE that a route would give to avoid an AGI check
_CREEP_CM = 0.5
_APPROACHES = (0, 40, -40, 80, -80, 120, -120, 180)


class Navigator:
    """Paths for one miniature on one table. Every path starts where it stands."""

    def __init__(self, table: Table, mover: Miniature) -> None:
        self._table, self._mover, self._board = table, mover, board(table)
        self._ghostly = has_trait(mover, "incorporeal")
        self._routes: dict[tuple[int, Point], Routes] = {}

    def to_point(self, goal: Point, via: Outline = ()) -> Outline:
        """The cheapest path found that carries on from `via` and stops at or beside the goal."""
        via = via or (self._mover.at,)
        goal = snap(goal)
        return self._cheapest(via, [(self._resting_place(goal),)], (*via, goal))

    def to_contact(self, target: Miniature, via: Outline = ()) -> Outline:
        via = via or (self._mover.at,)
        hostile = target.active and target.team != self._mover.team
        clear = self._mover.radius + target.radius + (self._table.klik if hostile else 0) + 0.1
        endings: list[Outline] = []
        for turn in _APPROACHES:
            gate = snap(heading(target.at, bearing(target.at, via[-1]) + turn, clear))
            touch = self._slide_to(gate, target)
            if in_contact(self._table, placed(self._mover, touch), target):
                endings.append((gate, touch))
        direct = (*via, self._slide_to(via[-1], target))
        if in_contact(self._table, placed(self._mover, direct[-1]), target):
            endings.insert(0, direct[-1:])
        if not endings:
            raise Refused("BAS-2", "There is no way into contact with {name}.", name=target.name)
        return self._cheapest(via, endings, None)

    def to_piece(self, piece: Terrain, via: Outline = ()) -> Outline:
        start = via[-1] if via else self._mover.at
        middle = self._board.inner_point(piece)
        edge = self._board.nearest_edge(start, piece)
        # A door's nearest point is a corner in the jamb, so it is approached by its middle.
        return self.to_point(middle if piece.door else edge, via)

    def reach(self, steps: int) -> list[Patch]:
        """Where that much ENE could take it by the best path, near enough to draw."""
        prices = {piece: piece.difficulty for piece in self._board.pieces}
        for piece, height in self._obstacles:
            if height < Height.TALL:
                prices[piece] = max(prices[piece], int(height))
        if self._ghostly:
            prices = {}
        open_at = {
            price: regions.without(
                self._open[0], [self._dear([p for p, dear in prices.items() if dear > price])]
            )
            for price in sorted({1, *prices.values()})
        }
        step = step_cm(self._table, self._mover)
        reached = regions.spread(self._mover.at, step, steps, open_at)
        return regions.patches(regions.without(reached, self._restless))

    def _slide_to(self, start: Point, target: Miniature) -> Point:
        return sweep(self._board, start, target.at, self._mover.radius, [body(self._table, target)])

    def _cheapest(self, via: Outline, endings: list[Outline], asked: Outline | None) -> Outline:
        found: list[tuple[float, float, Outline]] = []
        refusal = None
        for path in self._candidates(via, endings):
            try:
                strides = walk(self._table, self._mover, path)
            except Refused as refused:
                refusal = refusal or refused
                continue
            cost = sum(each.difficulty + _HURDLE_WORTH * len(each.hurdles) for each in strides)
            if cost == len(strides) and len(path) == len(via) + 1:
                return path  # straight over open ground
            found.append((cost, length(path), path))
        if found:
            return min(found)[2]
        if asked:
            walk(self._table, self._mover, asked)  # its refusal is about what was pointed at
        raise refusal or Refused("MOV-1", "There is no way to get there.")

    def _candidates(self, via: Outline, endings: list[Outline]) -> Iterator[Outline]:
        tried = set()
        for ending in endings:
            for middle in self._ways(via[-1], ending[0]):
                points = (*via, *middle, *ending)
                path = tuple(p for i, p in enumerate(points) if i == 0 or p != points[i - 1])
                if len(path) > 1 and path not in tried:
                    tried.add(path)
                    yield path

    def _ways(self, start: Point, goal: Point) -> Iterator[Outline]:
        yield ()
        for tier, region in enumerate(self._open):
            if (tier, start) not in self._routes:
                self._routes[tier, start] = Routes(region, start)
            routes = self._routes[tier, start]
            gate = regions.nearest(routes.region, goal)
            if gate and (way := routes.to(gate)):
                yield way

    def _resting_place(self, goal: Point) -> Point:
        """The goal, or else the closest that a base gets to it, touching what is in the way."""
        table, mover = self._table, self._mover
        beside = regions.nearest(self._restful, goal)
        near = beside is not None and math.dist(beside, goal) < _CREEP_CM
        if beside is None or (near and may_pause(table, mover, goal)):
            return goal
        if math.dist(beside, goal) > 2 * mover.radius + table.klik:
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
            if math.dist(touch, beside) < _CREEP_CM:
                walk(table, placed(mover, beside), (beside, touch))
                return touch
        return beside

    @cached_property
    def _others(self) -> list[Miniature]:
        return [each for each in self._table if each.has_base and each.id != self._mover.id]

    @cached_property
    def _obstacles(self) -> list[tuple[Terrain, Height]]:
        return obstacles_for(self._table, self._mover)

    def _around(self, height: Height) -> Region:
        pieces = tuple(piece for piece, each in self._obstacles if each == height)
        return regions.around(self._board, pieces, self._mover.radius)

    def _dear(self, pieces: list[Terrain]) -> Region:
        """The ground that those pieces make dearer, less bridges and the like over them."""
        decks = [p for p in self._board.pieces if p.standable and not p.slope and p not in pieces]
        return regions.uncovered(self._board, pieces, decks)

    @cached_property
    def _open(self) -> list[Region]:
        """Where the centre may pass: at any price, with no check, and on easy ground alone."""
        table, mover = self._table, self._mover
        active = [each for each in self._others if each.active]
        ground = regions.table_region(table.scenario.size_cm, mover.radius)
        ground = regions.without(ground, taken_ground(table, mover, active))
        if self._ghostly:
            return [ground]
        level = feet(table, mover)
        platforms = [p for p in self._board.under(mover.at) if p.standable and not p.slope]
        if any(obstacle(piece, mover, 0) == Height.TALL for piece in platforms):
            near_level = level - 0.9 * mover.profile.height_k
            tops = [p for p in self._board.pieces if p.standable and p.height_k > near_level]
            ground = regions.common(ground, regions.on_top_of(self._board, tops))
        passable = regions.without(ground, [self._around(Height.TALL)])
        unchecked = regions.without(passable, [self._around(Height.CHEST)])
        rough = self._dear([piece for piece in self._board.pieces if piece.difficulty > 1])
        return [
            passable,
            unchecked,
            regions.without(unchecked, [self._around(Height.WAIST), rough]),
        ]

    @cached_property
    def _restless(self) -> list[Region]:
        pieces = tuple(piece for piece, height in self._obstacles if forbids_rest(piece, height))
        lying = [each for each in self._others if not each.active]
        return [
            regions.around(self._board, pieces, self._mover.radius),
            *taken_ground(self._table, self._mover, lying),
        ]

    @cached_property
    def _restful(self) -> Region:
        return regions.without(regions.part_at(self._open[0], self._mover.at), self._restless)
