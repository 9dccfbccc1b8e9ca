"""A bot's thinking is bounded."""

import cProfile

import pytest

from tests.scenes import blue, orange, scene
from wartime_sim import bots
from wartime_sim.rules.actions import plan_action


def plans_weighed(name, enemies):
    foes = (orange(f"foe{n}", 45 + 4 * (n // 10), 32 + 4 * (n % 10)) for n in range(enemies))
    decision = scene(blue("ana", 20), *foes).pending
    with cProfile.Profile() as profile:
        bots.choose(name, decision)
    return sum(e.callcount for e in profile.getstats() if e.code is plan_action.__code__)


@pytest.mark.parametrize("name", ["tactician", "rusher"])
def test_five_times_the_enemies_do_not_double_the_orders_that_are_tried(name):
    assert 0 < plans_weighed(name, 50) < 2 * plans_weighed(name, 10)
