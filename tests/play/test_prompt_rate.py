import random

import pytest
from msgspec.structs import replace

from tests.play.players import aggressive, deployed
from tests.scenes import of
from wartime_sim import load_scenario
from wartime_sim.model import events as ev


def count_prompts(name, seed, rounds=None):
    """For the waiting player: prompts, and the activations that they came in."""
    scenario = load_scenario(name)
    session = deployed(replace(scenario, rounds=rounds or scenario.rounds), seed)
    chooser, prompts = random.Random(seed), 0
    battle = session.battle
    while decision := battle.pending:
        if decision.kind in ("react", "fortune", "divide"):
            # Not `acting`: a failed will check may end the activation before its last reaction.
            prompts += decision.side != battle.table.previous[0]
        session.give(aggressive(battle, chooser))
    session.close()
    events = [event for step in battle.steps for event in step.events]
    assert len(of(ev.Wounded, events)) >= 5, "the players never came to blows"
    return prompts, len(of(ev.ActivationBegan, events))


@pytest.mark.parametrize(
    ("name", "seed", "rounds"),
    [("ford", 1, 3), ("mill", 1, 3), ("crossroads", 4, None), ("plain", 1, 2)],
)
def test_the_waiting_player_gets_at_most_one_prompt_an_activation(name, seed, rounds):
    prompts, activations = count_prompts(name, seed, rounds)
    assert 0 < prompts <= activations
