"""Each story's aim can be reached in its rounds, with time to spare for the enemy to use."""

import pytest

from tests.storage.errands import unopposed
from wartime_sim.model.orders import Cast, Disembark, PickUp, UseMarker, WorkDoor
from wartime_sim.play.loading import load_scenario


def square(column, row):
    return (3 * column + 1.5, 3 * row + 1.5)


ERRANDS = {
    "convoy": {
        "lucas": [(92, 40), Disembark("lucas"), (102, 40), UseMarker("lucas", "winch")],
        "paloma": [(70, 46), (104, 48), (150, 48)],
    },
    "duel": {
        "sloe": [
            (66, 23), Cast("sloe", "unbar", door="shrine-door"), (60, 9),
            PickUp("sloe", "grimoire"),
        ],
    },
    "crypt": {
        "mouse": [
            square(7, 2), WorkDoor("mouse", "door-1"), square(12, 1), UseMarker("mouse", "lever"),
        ],
        "urraca": [
            square(5, 9), WorkDoor("urraca", "door-4"), square(12, 7), square(20, 9),
            square(25, 9), PickUp("urraca", "crown"), square(20, 9), WorkDoor("urraca", "grille"),
            square(2, 9),
        ],
    },
    "street": {
        "fingers": [
            (22, 12), UseMarker("fingers", "lock"), (12, 12), PickUp("fingers", "gold"), (82, 66),
        ],
        "duke": [(22, 8), (12, 8), PickUp("duke", "notes"), (86, 66)],
        "anvil": [(30, 25.12), WorkDoor("anvil", "front-door"), (40, 20)],
    },
}  # fmt: skip


@pytest.mark.parametrize(("name", "winner"), [("convoy", "relief"), ("crypt", "blue")])
def test_bringing_the_objective_home_wins(name, winner):
    scenario = load_scenario(name)
    table = unopposed(scenario, ERRANDS[name])
    assert (table.result.winner, table.result.reason) == (winner, "condition")
    assert table.round <= scenario.rounds - 2


@pytest.mark.parametrize(("name", "winner"), [("duel", "violet"), ("street", "orange")])
def test_the_objective_outscores_an_idle_enemy(name, winner):
    table = unopposed(load_scenario(name), ERRANDS[name])
    assert table.result.winner == winner
    assert any(each.reason == "objective" for each in table.score)
