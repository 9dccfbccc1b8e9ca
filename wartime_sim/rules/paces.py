"""MOV-2 and FRM-7: straight ahead and then a turn, as formations, transports and flyers go."""

from collections.abc import Sequence

from msgspec import Struct

from wartime_sim.model.measures import Point

MOST_TURN = 45
MOST_LEGS = 100

Legs = tuple[tuple[float, float], ...]  # each a distance, and the turn after it


class Pace(Struct, frozen=True):
    """One step, and the turn after it."""

    distance: float
    turn: float
    at: Point
    facing: float
    difficulty: int


def legs_of(paces: Sequence[Pace]) -> Legs:
    legs: list[tuple[float, float]] = []
    for pace in paces:
        straight_on = legs.pop()[0] if legs and legs[-1][1] == 0 else 0.0
        legs.append((straight_on + pace.distance, pace.turn))
    return tuple(legs)
