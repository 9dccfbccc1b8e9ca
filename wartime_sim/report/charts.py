"""A battle's graphs, and where their lines and ticks go on the page."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wartime_sim.model.scenario import Colour
from wartime_sim.replay.recording import Recording
from wartime_sim.text import terms
from wartime_sim.text.language import number

WIDTH, HEIGHT = 480, 230
LEFT, RIGHT, TOP, BOTTOM = 40, WIDTH - 18, 14, HEIGHT - 28
_MOST_X_TICKS, _MOST_Y_STEPS = 12, 5


class Series(NamedTuple):
    name: str
    colour: Colour
    values: Sequence[int]  # at the start, and at the end of each round


class Chart(NamedTuple):
    title: str
    lines: list[tuple[Series, list[tuple[float, float]]]]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def score(log: Recording) -> list[Series]:
    return [
        Series(terms.team_name(team, log.scenario), log.scenario.team_colour(team), values)
        for team, values in log.statistics.score.items()
    ]


def strength(log: Recording) -> list[Series]:
    return [
        Series(terms.side_name(side, log.scenario), log.scenario.side(side).colour, values)
        for side, values in log.statistics.strength.items()
    ]


def axis(series: Sequence[Series]) -> range:
    """Round figures that take in 0 and every value."""
    values = [0, *(value for each in series for value in each.values)]
    step = _round_step(max(values) - min(values))
    low = min(values) // step * step
    return range(low, max(low + step, math.ceil(max(values) / step) * step) + 1, step)


def by_round(title: str, series: Sequence[Series], start: str) -> Chart:
    rounds = max((len(each.values) for each in series), default=1) - 1
    ticks = axis(series)
    low, high = ticks[0], ticks[-1]

    def x(index: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * index / max(1, rounds), 1)

    def y(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    every = max(1, math.ceil(rounds / _MOST_X_TICKS))
    return Chart(
        title,
        [(each, [(x(i), y(value)) for i, value in enumerate(each.values)]) for each in series],
        [(x(i), str(i) if i else start) for i in range(0, rounds + 1, every)],
        [(y(value), number(value)) for value in ticks],
    )


def _round_step(span: int) -> int:
    power = 1
    while span > 5 * power * _MOST_Y_STEPS:
        power *= 10
    return next(each * power for each in (1, 2, 5) if span <= each * power * _MOST_Y_STEPS)
