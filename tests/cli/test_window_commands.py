import sys
from types import SimpleNamespace

import pytest

from tests.play.fixtures import EXAMPLE
from tests.play.logs import cut_short, saved_duel
from wartime_sim.play.session import Session
from wartime_sim.storage.battle_log import saved_logs


@pytest.fixture
def window(monkeypatch):
    """Stands in for the display and the window, and keeps the sessions that it is handed."""
    fake = SimpleNamespace(opened=[], open_display=lambda: True)
    fake.run = fake.opened.append
    for module in ("app", "display"):
        monkeypatch.setitem(sys.modules, f"wartime_sim.ui.{module}", fake)
    return fake


def test_the_menu_a_new_battle_and_a_saved_one(wartime, window):
    saved = saved_duel()
    for arguments in ((), ("play", EXAMPLE, "--seed", 5), ("play", saved.log_path)):
        assert wartime(*arguments) == (0, "", "")
    menu, new, resumed = window.opened
    assert (menu, new.battle.seed) == (None, 5)
    assert resumed.battle.table == saved.battle.table
    assert Session.resume(saved.log_path).notices == [], "the log was left locked"


def test_replay_hands_the_viewer_a_log_and_leaves_its_file_alone(wartime, window):
    window.run = lambda replay: window.opened.append(replay)
    damaged = cut_short(saved_duel().log_path)
    before = damaged.read_bytes()
    assert wartime("replay", damaged).status == 0
    assert [log.path for log in window.opened] == saved_logs() == [damaged]
    assert damaged.read_bytes() == before


def test_a_saved_battle_takes_no_seed(wartime, window):
    assert wartime("play", saved_duel().log_path, "--seed", 1).status == 2
    assert window.opened == []


def test_without_a_display_nothing_is_written(wartime, window):
    window.open_display = lambda: False
    damaged = cut_short(saved_duel().log_path)
    for arguments in ((), ("play", "ford"), ("play", damaged)):
        ran = wartime(*arguments)
        assert ran.status == 1
        assert "no display" in ran.err
        assert "scenarios, check, sight, odds, report, render" in ran.err
    assert (window.opened, saved_logs()) == ([], [damaged])


@pytest.mark.parametrize("name", ["frod", "gone.wartime"])
def test_a_bad_file_is_reported_before_a_missing_display(wartime, window, name):
    window.open_display = lambda: False
    ran = wartime("play", name)
    assert ran.status == 1
    assert ran.err.startswith(f"{name}: There is no such")


def test_a_fault_of_ours_gives_no_traceback(wartime, window, monkeypatch):
    monkeypatch.delenv("WARTIME_DEBUG")
    window.run = lambda session: 1 / 0
    ran = wartime()
    assert ran.status == 1
    assert ran.err.startswith("The program has failed: ZeroDivisionError")


def test_the_editor_opens_on_nothing_or_on_unfinished_work(wartime, window, variant):
    window.edit = window.opened.append
    unfinished = variant("rifleman", "")
    assert wartime("edit", unfinished).status == 1  # no longer TOML
    unfinished = variant("cover", "cuver")
    assert wartime("edit").status == wartime("edit", unfinished).status == 0
    assert window.opened == [None, unfinished]


def test_the_editor_does_not_take_an_army_for_a_scenario(wartime, window, tmp_path):
    army = tmp_path / "guard.toml"
    army.write_text('format = 1\narmy = "Guard"\n')
    ran = wartime("edit", army)
    assert ran.status == 1 and "This is an army" in ran.err


def test_the_tutorial_opens_where_it_was_left_or_at_a_lesson_that_exists(wartime, window):
    window.learn = window.opened.append
    assert wartime("tutorial").status == wartime("tutorial", 7).status == 0
    for wrong in (0, 8):
        assert wartime("tutorial", wrong) == (2, "", "There are lessons 1 to 7.\n")
    assert window.opened == [None, 6]
