"""What the log says of triggers, objectives, reserves, the referee and joint actions."""

import pytest

from tests.scenes import blue, orange, scenario
from wartime_sim.model import events as ev
from wartime_sim.model.injuries import Track
from wartime_sim.model.scenario import Objective, Placement, Trigger
from wartime_sim.model.table import Whereabouts, set_out
from wartime_sim.text.story import Story

SCENE = scenario(
    blue("ana", 20),
    orange("bruno", 50),
    Objective(id="map", name="Map", carrier="ana"),
    Trigger(id="dusk", round=2, text="Night falls."),
)
NEWCOMER = Placement(id="eva", name="Eva", side="blue", profile="ana", at=(9, 9))


@pytest.mark.parametrize(
    ("event", "said"),
    [
        (ev.CalledUp({"ana": 10}, {"ana": 4}), "Ana"),
        (ev.TriggerFired("dusk"), "Night falls."),
        (ev.ObjectiveMoved("map", "ana", "dropped", Whereabouts((20, 50))), "Ana drops: Map"),
        (ev.ObjectiveMoved("map", "ana", "home", Whereabouts()), "Ana brings home: Map"),
        (ev.Helping(("ana",), 3), "Helped by Ana, for 3 ENE each"),
        (ev.AtOnceBegan("ana", 2, 7), "7 ENE spent, 3 left"),
        (ev.AtOnceEnded("ana", 4), "4 ENE paid for what could not be done is lost"),
        (ev.Refereed("place", "ana"), "Moves Ana"),
        (ev.Refereed("real_dice"), "From now on the players roll real dice"),
        (ev.Added(NEWCOMER, 10, 4), "Adds Eva to Blue"),
        (ev.Adjusted("ana", "active", 2, 8, 0, False, Track()), "Ana: wounds 0 → 2, ENE 10 → 8"),
    ],
)
def test_each_is_told_in_a_line(event, said):
    story = Story(SCENE)
    story.tell(event, set_out(SCENE), 0)
    assert [line.text for entry in story.entries for line in entry.lines] == [said]
