"""Finding a good path to a spot, on a grid or off it."""

import math

from wartime_sim.geometry.regions import Box, Patch
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import afoot, carrier, engaged_with, on_grid
from wartime_sim.rules.open_routing import OpenRoutes, no_contact
from wartime_sim.rules.sight import HIGH
from wartime_sim.rules.square_routing import SquareRoutes


def walks(miniature: Miniature) -> bool:
    """It chooses its own way, unlike a rider, a transport or one at high altitude."""
    return not (miniature.aboard or miniature.transport or miniature.level == HIGH)


class Navigator:
    """Paths for one miniature on one table. Every path starts where it stands.

    `via` is such a path, to be carried on. Keep the navigator while the table stays the same:
    it remembers what it has worked out. With a `yard` it need look no further, and starts sooner.
    """

    def __init__(self, table: Table, mover: Miniature, yard: Box | None = None) -> None:
        self._table, self._mover = table, mover
        self._routes = (
            SquareRoutes(table, mover) if on_grid(table) else OpenRoutes(table, mover, yard)
        )

    def to_point(self, goal: Point, via: Outline = ()) -> Outline:
        """The cheapest path found that stops at the goal, or touching what is there."""
        if not all(map(math.isfinite, goal)):
            raise Refused("BAS-2", "Positions and angles must be finite numbers.")
        if not walks(self._mover):
            raise Refused("MOV-1", "There is no way to get there.")
        return self._routes.to_point(goal, via)

    def to_contact(self, target: Miniature, via: Outline = ()) -> Outline:
        """A rider is reached by touching its transport."""
        if not walks(self._mover) or target.level != self._mover.level:
            raise no_contact(target.name)
        return self._routes.to_contact(carrier(self._table, target), via)

    def to_piece(self, piece: Terrain, via: Outline = ()) -> Outline:
        """To where a door can be worked or a piece climbed, or else just to touch it."""
        if not (walks(self._mover) and afoot(self._mover)):
            raise no_contact(piece.name)
        return self._routes.to_piece(piece, via)

    def reach(self, steps: int) -> list[Patch]:
        """Where that much ENE could take it by the best path, near enough to draw."""
        return self._routes.reach(steps) if self._may_go(steps) else []

    def squares(self, steps: int) -> dict[Point, int]:
        """MOV-9: each place where that much ENE could set its centre, and what that costs."""
        if isinstance(self._routes, SquareRoutes) and self._may_go(steps):
            return self._routes.squares(steps)
        return {}

    def _may_go(self, steps: int) -> bool:
        return steps > 0 and walks(self._mover) and not engaged_with(self._table, self._mover)
