import random

import pytest

from tests.text.scene import SCENE
from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check
from wartime_sim.model.fold import fold
from wartime_sim.model.table import set_out
from wartime_sim.replay import timeline
from wartime_sim.replay.timeline import Mark, Timeline

STEPS = [ev.Step(None, (ev.Moved("ana", ((0, 0), (n / 10, 1)), 0),) * (n % 4)) for n in range(1000)]


def test_seeking_in_any_order_gives_the_tables_of_playing_straight_through():
    table, straight = set_out(SCENE), []
    for step in STEPS:
        table = fold(table, step.events)
        straight.append(table)
    line = Timeline(SCENE, STEPS)
    assert (len(line), line.final) == (1000, table)
    for step in random.Random(1).sample(range(1000), 1000):
        assert line.table_at(step) == straight[step]


def test_a_seek_folds_a_small_part_of_the_battle(monkeypatch):
    line, folded = Timeline(SCENE, STEPS), []
    monkeypatch.setattr(timeline, "fold", lambda table, events: folded.append(events) or table)
    for step in range(1000):
        folded.clear()
        line.table_at(step)
        assert len(folded) < 10


@pytest.mark.parametrize("step", [-1, 3])
def test_a_step_that_is_not_there(step):
    with pytest.raises(IndexError, match="steps 0 to 2"):
        Timeline(SCENE, STEPS[:3]).table_at(step)


def test_a_battle_without_steps_is_the_table_as_set_out():
    assert Timeline(SCENE, []).final == set_out(SCENE)


def rolled(unit, face):
    return ev.Checked(Check(unit, "hit", "agi", 5), face, 5, 0.5, face <= 5)


EVENTFUL = [
    ev.Step(None, events)
    for events in (
        (),
        (ev.RoundBegan(1, {}, {}),),
        (ev.ActivationBegan("ana"),),
        (rolled("ana", 1), rolled("bruno", 5), ev.Wounded("bruno", 1, "active", 0)),
        (ev.ActivationBegan("boss"),),
        (rolled("boss", 10), ev.Wounded("bruno", 4, "unconscious", 0)),
        (ev.RoundBegan(2, {}, {}), ev.ActivationBegan("ana")),
        (ev.Wounded("bruno", 5, "dead", 0),),
    )
]


@pytest.mark.parametrize(
    ("stride", "forwards", "backwards"),
    [
        ("step", [1, 2, 3, 4, 5, 6, 7, 7], [0, 0, 1, 2, 3, 4, 5, 6]),
        ("activation", [2, 2, 4, 4, 6, 6, 7, 7], [0, 0, 0, 2, 2, 4, 4, 6]),
        ("round", [1, 6, 6, 6, 6, 6, 7, 7], [0, 0, 1, 1, 1, 1, 1, 6]),
    ],
)
def test_stepping(stride, forwards, backwards):
    line = Timeline(SCENE, EVENTFUL)
    assert [line.after(step, stride) for step in range(8)] == forwards
    assert [line.before(step, stride) for step in range(8)] == backwards
    assert all(line.round_at(step) == line.table_at(step).round for step in range(8))


def test_marks_count_a_miniatures_fall_once():
    assert Timeline(SCENE, EVENTFUL).marks == [
        Mark(1, "round", 1),
        Mark(3, "critical", 1, "blue", "ana"),
        Mark(5, "fumble", 1, "green", "boss"),
        Mark(5, "casualty", 1, "orange", "bruno"),
        Mark(6, "round", 2),
    ]
