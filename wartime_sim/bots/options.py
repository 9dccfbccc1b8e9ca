"""Choosing among estimates, with the rules asked about only the best few."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from wartime_sim.bots import weights
from wartime_sim.model.orders import Order

_NEAR_ENOUGH = 0.02  # of the best estimate, which is then not worth checking


class Choice(NamedTuple):
    score: float
    order: Order


class Option(NamedTuple):
    estimate: float
    check: Callable[[], Choice | None]  # None: the rules do not allow it


def best_of(
    options: Iterable[Option], idle: float, most: int = weights.MOST_CHECKED
) -> Order | None:
    """None if nothing beats the score for doing nothing."""
    best, order = idle + weights.LEAST_GAIN, None
    for option in sorted(options, key=lambda each: -each.estimate)[:most]:
        if option.estimate <= best + _NEAR_ENOUGH * (order is not None):
            break
        if (choice := option.check()) and choice.score > best:
            best, order = choice
    return order
