"""The sieves keep just those that a look at everyone would."""

import math
import random
from itertools import combinations

import shapely
from msgspec.structs import replace

from tests.geometry.scatter import scattered
from wartime_sim.rules.crowd import crowd


def test_the_sieves_follow_the_table_as_it_changes():
    table, dice, paired = scattered("ford", 0), random.Random(1), 0
    for _ in range(60):
        one, other = dice.sample(list(table), 2)
        point, reach = (dice.uniform(0, 60), dice.uniform(0, 60)), dice.choice([1, 10])
        wider = replace(one.profile, base_cm=dice.uniform(2, 12))
        table = table.changing(one.id, **dice.choice([{"at": point}, {"profile": wider}, {}]))
        everyone, line = crowd(table), shapely.LineString([point, other.at])
        near = [e for e in table if math.dist(e.at, other.at) <= reach + e.radius]
        assert everyone.near(other.at, reach) == near
        beside = [e for e in table if line.distance(shapely.Point(e.at)) <= reach + e.radius]
        assert everyone.beside(point, other.at, reach) == beside
        pairs = [
            (a, b)
            for a, b in combinations(table, 2)
            if math.dist(a.at, b.at) <= reach + a.radius + b.radius
        ]
        assert everyone.pairs(reach) == pairs
        paired += len(pairs)
    assert paired
