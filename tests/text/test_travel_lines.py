import pytest

from tests.scenes import blue, orange, scene
from wartime_sim.model.fold import apply
from wartime_sim.model.orders import ChangeLevel, EndActivation, RefereeSet
from wartime_sim.text.story import Story


def told(battle, order):
    table, story = battle.table, Story(battle.table.scenario)
    for event in battle.do(order):
        story.tell(event, table, 1)
        table = apply(table, event)
    return [(line.text, line.rule) for entry in story.entries for line in entry.lines]


def flight(level):
    plane = blue("plane", 20, mov=4, seats=1, levels=(1, 2, 3), level=level)
    return scene(blue("ana", aboard="plane"), plane, blue("ines", 5, 5), orange("bruno", 190))


@pytest.mark.rule("MOV-4")
def test_a_change_of_level_is_told():
    assert ("Plane is now at level 2", "MOV-4") in told(flight(1), ChangeLevel("ana", 2))


@pytest.mark.rule("MOV-5")
def test_a_compulsory_step_is_told():
    assert ("Plane cannot hover, and flies on", "MOV-5") in told(flight(3), EndActivation())


@pytest.mark.rule("MOV-10")
def test_a_crash_is_told():
    assert told(flight(2), RefereeSet("plane", wounds=4))[-2:] == [
        ("Plane drops to the ground", "MOV-4"),
        ("Ana is set down beside the wreck", "MOV-10"),
    ]
