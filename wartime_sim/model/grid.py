"""MOV-9: the squares, which are 1 K across and start at the table's corner."""

import math

from wartime_sim.model.measures import Point, round_half_up, snap


def squares_across(base_cm: float, klik: float) -> int:
    return max(1, round_half_up(base_cm / klik))


def on_squares(point: Point, base_cm: float, klik: float) -> Point:
    """The nearest place where a base of that size sits on whole squares."""
    half = squares_across(base_cm, klik) / 2
    return snap([(math.floor(axis / klik - half + 0.5) + half) * klik for axis in point])
