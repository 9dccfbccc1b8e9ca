"""`play` checks the invariants after every order; see tables.py."""

import pytest

from tests.engine.tables import crowded, play
from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario


@pytest.mark.parametrize("name", bundled_scenarios())
def test_random_play_on_a_bundled_scenario(name):
    assert play(read_scenario(bundled_scenarios()[name]), seed=1, every_option=0.02).result


@pytest.mark.parametrize("seed", range(100, 109))
def test_random_play_on_a_crowded_table(seed):
    assert play(crowded(seed), seed, every_option=0.2).result
