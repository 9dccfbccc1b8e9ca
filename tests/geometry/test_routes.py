import math
import random
from itertools import combinations

import numpy as np
import pytest
import shapely

from wartime_sim.geometry.routes import Routes
from wartime_sim.geometry.spread import Spread
from wartime_sim.model.measures import length

YARD = shapely.box(0, 0, 40, 40)


def test_a_route_is_a_taut_string():
    routes = Routes(YARD - shapely.box(10, 10, 20, 35), (5, 15))
    assert routes.to((25, 15)) == ((5, 15), (10, 10), (20, 10), (25, 15))


def test_there_is_no_route_to_another_part_or_through_nothing():
    assert Routes(YARD - shapely.box(10, 0, 11, 40), (5, 15)).to((25, 15)) is None
    assert Routes(shapely.Polygon(), (5, 15)).to((25, 15)) is None


def shortest_between(region, points):
    """By trying every line between two corners."""
    places = [*points, *map(tuple, shapely.get_coordinates(region))]
    apart, roomy = np.full((len(places),) * 2, np.inf), region.buffer(1e-6)
    shapely.prepare(roomy)
    pairs = np.array(list(combinations(range(len(places)), 2)))
    lines = shapely.linestrings(np.array(places)[pairs])
    clear = shapely.covers(roomy, lines)
    apart[tuple(pairs[clear].T)] = shapely.length(lines[clear])
    apart = np.minimum(apart, apart.T)
    for via in range(len(places)):
        apart = np.minimum(apart, apart[:, via, None] + apart[via])
    return apart


@pytest.mark.parametrize("seed", range(12))
def test_no_way_is_shorter_than_a_route_whatever_was_asked_before(seed):
    """Whole coordinates put many corners in line with each other, and with the ends."""
    dice = random.Random(seed)
    spots = [(dice.randrange(37), dice.randrange(37)) for _ in range(14)]
    boxes = [shapely.box(x, y, x + dice.randint(1, 12), y + dice.randint(1, 9)) for x, y in spots]
    style = ("mitre", "bevel")[seed % 2]
    region = YARD - shapely.union_all(boxes).buffer(0.25, join_style=style)
    places = [(dice.randrange(41), dice.randrange(41)) for _ in range(30)]
    start, *goals = [at for at in dict.fromkeys(places) if region.covers(shapely.Point(at))]
    routes, shortest = Routes(region, start), shortest_between(region, [start, *goals])[0]
    for goal, least in zip(goals, shortest[1:], strict=False):
        path = routes.to(goal)
        assert (length(path) if path else math.inf) == pytest.approx(least, abs=0.01)


def test_rough_ground_is_paid_for_in_each_step_and_a_hurdle_once():
    band = {2: shapely.box(4, 0, 40, 40)}
    rough = Spread((2, 20), 3, 6, YARD, band, {}).within(6)
    hurdle = Spread((2, 20), 3, 6, YARD, {}, band).within(6)
    assert rough.bounds[2] == pytest.approx(2 + 3 * 3, abs=2.2)
    assert hurdle.bounds[2] == pytest.approx(2 + 5 * 3, abs=0.6)


def test_steps_go_round_a_wall_and_never_through_it():
    wall = shapely.box(10, 15, 11, 25)
    spread = Spread((5, 20), 3, 8, YARD - wall, {}, {})
    way = next(spread.ways((16, 20), math.inf))
    assert (way[0], way[-1]) == ((5, 20), (16, 20))
    assert not shapely.LineString(way).intersects(wall.buffer(-0.3))
    assert length(way) <= 18
    assert not spread.within(4).contains(shapely.Point(13, 20))
