import os

import pytest

from tests.play.fixtures import EXAMPLE
from tests.play.logs import cut_short, rewritten, saved_duel, with_step
from wartime_sim import BadFile, load_log, load_scenario
from wartime_sim.model.orders import EndActivation, EndBattle, GoOn
from wartime_sim.play.library import summaries
from wartime_sim.play.session import Session
from wartime_sim.play.verify import verify


def test_an_illegal_set_up_is_reported_with_its_line(tmp_path):
    text = EXAMPLE.read_text(encoding="utf-8").replace("[61, 40]", "[58.5, 40]")
    path = tmp_path / "in the wall.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(BadFile) as caught:
        load_scenario(path)
    (problem,) = caught.value.problems
    assert problem.place == "miniatures[bruno].at"
    assert text.splitlines()[problem.line - 1] == "at = [58.5, 40]"


def test_a_log_seeks_and_resumes_without_being_written_to():
    session = saved_duel()
    content, log = session.log_path.read_bytes(), load_log(session.log_path)
    assert (log.seed, log.damage, log.scenario.name) == (7, None, "Across the wall")
    assert log.table == log.table_at(len(log.steps) - 1) == session.battle.table
    assert log.table_at(0)["ana"].at == (20, 40)
    battle = log.resume()
    assert battle.apply(EndBattle()) == session.battle.apply(EndBattle())
    assert session.log_path.read_bytes() == content
    assert log.table.result is None


def test_summaries_are_newest_first_and_include_the_unreadable():
    assert summaries() == []
    unfinished = saved_duel(orders=1).log_path
    ended = Session.resume(saved_duel(orders=1).log_path)
    ended.give(EndBattle())
    ruined = unfinished.with_name("ruined.wartime")
    ruined.write_bytes(b"\xff\xfe")
    for day, path in enumerate((ended.log_path, ruined, unfinished), 10):
        os.utime(path, (day * 86400, day * 86400))

    found = summaries()
    assert [(each.path, each.name, each.round, each.finished) for each in found] == [
        (unfinished, "Across the wall", 1, False),
        (ruined, "ruined", 0, False),
        (ended.log_path, "Across the wall", 1, True),
    ]
    assert (found[1].scenario, str(found[1].problem.cause)) == (None, "This is not a battle log.")
    assert (found[0].modified - found[2].modified).days == 2


def test_a_log_with_undos_verifies():
    session = Session.resume(saved_duel(orders=3).log_path)
    session.undo(agreed=True)
    session.give(EndActivation())
    assert verify(load_log(session.log_path)) == []


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (with_step(0, events=()), "Step 0 comes out differently, from its event 1 (RoundBegan)."),
        (with_step(1, order=GoOn()), "The order of step 1 is refused by RND-3"),
        (with_step(2, order=None), "Step 2 has no order."),
        (with_step(0, settled=False), "Step 0 comes out differently."),
    ],
)
def test_verifying_names_the_first_step_that_differs(change, told):
    (problem,) = verify(load_log(rewritten(saved_duel().log_path, change)))
    assert str(problem.cause).startswith(told)
    assert not problem.warning


def test_verifying_reports_damage():
    (problem,) = verify(load_log(cut_short(saved_duel().log_path)))
    assert "cut off" in str(problem.cause)
