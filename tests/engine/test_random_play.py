"""`play` checks the invariants after every order; see invariants.py."""

import pytest
from msgspec.structs import replace

from tests.engine.tables import crowded, crowded_with_groups, play
from tests.engine.whole_book import whole_book
from tests.scenes import of
from wartime_sim.model import events as ev
from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario

# The whole of these would take too long.
ROUNDS = {"convoy": 1, "crossroads": 1, "crypt": 2, "plain": 1, "street": 2}


@pytest.mark.parametrize("name", bundled_scenarios())
def test_random_play_on_a_bundled_scenario(name):
    scenario = read_scenario(bundled_scenarios()[name])
    scenario = replace(scenario, rounds=ROUNDS.get(name, scenario.rounds))
    assert play(scenario, seed=1, every_option=0.02).result


@pytest.mark.parametrize("seed", range(100, 103))
def test_random_play_on_a_crowded_table(seed):
    assert play(crowded(seed), seed, every_option=0.2).result


@pytest.mark.rule("SQD-1", "SQD-5", "FRM-1", "FRM-7")
def test_random_play_with_squads_and_formations():
    steps = [step for seed in range(8) for step in play(crowded_with_groups(seed), seed).steps]
    events = [event for step in steps for event in step.events]
    given = {type(step.order).__name__ for step in steps}
    assert given >= {"Together", "March", "Pivot", "FormUp", "Split", "Join", "Divide"}
    assert {each.action for each in of(ev.ActionBegan, events)} >= {"volley", "melee", "charge"}
    assert {each.cause for each in of(ev.Regrouped, events)} >= {"broke_up", "closed_ranks"}


def test_random_play_with_the_whole_rulebook():
    tables = {seed: whole_book(seed) for seed in (0, 2, 4, 6, 7, 12)}  # short, and varied
    tables[2] = replace(tables[2], rules=replace(tables[2].rules, real_dice=True))
    steps = [step for seed, each in tables.items() for step in play(each, seed).steps]
    given = {type(step.order).__name__ for step in steps}
    assert given >= {"Drive", "Embark", "Disembark", "ChangeLevel", "Cast", "PickUp", "AtOnce"}
    assert given >= {"Rolled", "RefereePlace", "RefereeAdd", "RefereeSet", "RefereeRoll"}
    happened = {type(event).__name__ for step in steps for event in step.events}
    assert happened >= {"Injured", "Enchanted", "TerrainRaised", "TriggerFired", "CalledUp"}
