"""Watching a saved battle."""

import math
import threading
from unittest.mock import patch

import pytest

from tests.play.logs import cut_short, rewritten
from tests.ui.watching import Watcher, bundled, skirmish
from wartime_sim.draw import backdrop
from wartime_sim.model import events as ev
from wartime_sim.model.fold import fold
from wartime_sim.model.table import set_out
from wartime_sim.play.loading import load_log
from wartime_sim.play.session import Session
from wartime_sim.ui.battle.marks import Marks


def table_after(session, step):
    steps = session.battle.steps[: step + 1]
    return fold(set_out(session.battle.scenario), [e for each in steps for e in each.events])


def steps_with(session, kind, test=lambda event: True):
    return [
        number
        for number, step in enumerate(session.battle.steps)
        if any(isinstance(event, kind) and test(event) for event in step.events)
    ]


def test_a_dropped_log_plays_to_its_end_and_is_left_as_it_was():
    session = skirmish()
    before = session.log_path.read_bytes()
    hands = Watcher(session, animation_speed=1.0)
    assert hands.step == 0 and "back:step" not in hands.buttons
    hands.click("play")
    for _ in range(500):
        if hands.controls.playing:
            hands.send(seconds=5)
    assert hands.controls.table == session.battle.table and not hands.controls.playing
    assert "branch" not in hands.buttons and "resume" not in hands.buttons
    assert session.log_path.read_bytes() == before


def test_pausing_holds_and_a_higher_speed_gets_further():
    session, reached = skirmish(), []
    for clicks in ([], ["speed:more"] * 2):
        hands = Watcher(session, animation_speed=1.0)
        for button in (*clicks, "play"):
            hands.click(button)
        for _ in range(20):
            hands.send(seconds=0.2)
        hands.click("play")
        reached.append(hands.step)
        hands.send(seconds=10)
        assert hands.controls.table == table_after(session, reached[-1])
    assert 0 < reached[0] < reached[1]


def test_stepping_both_ways_by_step_activation_and_round():
    session = skirmish()
    rounds, turns = steps_with(session, ev.RoundBegan), steps_with(session, ev.ActivationBegan)
    hands, last = Watcher(session), len(session.battle.steps) - 1
    turn = next(each for each in turns if each > rounds[1] + 1)
    for button, step in (
        ("on:round", rounds[1]), ("on:step", rounds[1] + 1), ("on:activation", turn),
        ("back:step", turn - 1), ("back:activation", max(e for e in turns if e < turn - 1)),
        ("end", last), ("back:round", rounds[-1]), ("start", 0),
    ):  # fmt: skip
        hands.click(button)
        assert hands.controls.table == table_after(session, step), button
        assert f"Step {step} of {last}" in hands.text
    for key, step in ("right", 1), ("end", last), ("left", last - 1), ("home", 0), ("left", 0):
        hands.key(key)
        assert hands.step == step


def test_the_table_follows_a_drag_on_the_timeline_even_beyond_its_ends():
    session = skirmish()
    hands = Watcher(session)
    hands.press(hands.on_timeline(3))
    hands.move((hands.on_timeline(9)[0], 200))
    assert hands.controls.table == table_after(session, 9)
    hands.move((5000, 200))
    assert hands.controls.table == session.battle.table
    hands.release()
    hands.move(hands.on_timeline(2))
    assert hands.controls.table == session.battle.table


def test_marks_tell_what_happened_and_a_click_near_one_goes_there():
    session = skirmish()
    hands = Watcher(session)
    last = len(session.battle.steps)
    fell = next(n for n in range(last) if any(e.casualty for e in table_after(session, n)))
    name = next(each.name for each in table_after(session, fell) if each.casualty)
    critical = steps_with(session, ev.Checked, lambda event: event.face == 1)[0]
    for step, lane, words in (fell, -1, f"{name} falls"), (critical, 1, "Critical: "):
        x, y = hands.on_timeline(step, lane)
        hands.press((x + 3, y))
        hands.release()
        assert hands.step == step and words in hands.text


def test_a_click_on_a_log_entry_goes_there_and_the_log_scrolls():
    session = skirmish()
    hands = Watcher(session)
    first = [id for id in hands.buttons if id.startswith("entry:")]
    hands.click(first[2])
    assert hands.step == steps_with(session, ev.ActionBegan)[0]
    hands.wheel(-500)
    hands.click([id for id in hands.buttons if id.startswith("entry:")][-1])
    assert hands.controls.table.result
    hands.wheel(500)
    assert [id for id in hands.buttons if id.startswith("entry:")] == first


def test_odds_sight_and_the_tape_answer_for_the_moment_shown():
    hands = Watcher(skirmish())
    hands.click("ana")
    hands.point("bruno")
    # AGI 4, with nothing in the way.
    assert "Hits on 4 or less" in hands.text and "standing" not in hands.buttons
    hands.click("weapon:1")
    hands.point("bruno")
    assert "Charge 9.2 K" in hands.text and "too little ENE" in hands.text  # 27.5 cm apart
    hands.click("sight")
    hands.point("bruno")
    assert "Ana sees it." in hands.text and "A clear shot" in hands.text
    hands.click("bea")
    hands.point((45, 10))
    assert "Bea does not see it." in hands.text and "Blocked by" in hands.text
    hands.click("tool:ruler")
    hands.drag((100, 20), (130, 20))
    ((ends, _),) = hands.calls(Marks, "tape")
    assert math.dist(*ends) == pytest.approx(30, abs=0.5)


def test_a_note_takes_accents_fires_no_hotkey_and_stays_with_its_step():
    session, words = skirmish(), "¡Ñu cayó! ptcsgl <b>{x}</b>"
    hands = Watcher(session)
    hands.go(4)
    settings = hands.shell.settings
    hands.click("note")
    hands.type(words + "zz")
    for key in ("backspace", "left", "delete"):
        hands.key(key)
    hands.move((3, 3))
    hands.press((3, 3))  # a stray click loses nothing
    hands.release()
    hands.click("save")
    assert (hands.screen, hands.step, hands.shell.settings) == (hands.viewer, 4, settings)
    assert load_log(session.log_path).notes == {4: words}
    hands = Watcher(session)
    assert "shown-note" not in hands.buttons
    hands.go(4)
    assert words in hands.text
    for button in ("shown-note", "erase"):
        hands.click(button)
    assert load_log(session.log_path).notes == {}


def test_a_note_that_cannot_be_kept_says_why_and_is_not_lost():
    session = skirmish(5)
    hands, elsewhere = Watcher(session), Session.resume(session.log_path)
    hands.click("note")
    hands.type("hm")
    hands.click("save")
    assert "open in another window" in hands.text
    elsewhere.close()
    hands.click("save")
    assert load_log(session.log_path).notes == {0: "hm"}


@pytest.mark.parametrize("dice", ["same-dice", "fresh-dice"])
def test_playing_from_here_leaves_the_original_alone(dice):
    session = skirmish()
    before, shot = session.log_path.read_bytes(), steps_with(session, ev.Checked)[0]
    hands = Watcher(session, warn_before_risk=False)
    hands.go(shot - 1)
    for button in ("branch", dice):
        hands.click(button)
    assert hands.battle.table == table_after(session, shot - 1)
    assert bool(hands.battle.reseeds) == (dice == "fresh-dice")
    hands.click(session.battle.steps[shot].order.target)
    if dice == "same-dice":
        assert hands.battle.steps[shot].events == session.battle.steps[shot].events
    assert len(load_log(hands.controls.session.log_path).steps) > shot
    assert session.log_path.read_bytes() == before


def test_the_graphs_show_the_figures_and_lead_to_a_round():
    session = skirmish()
    hands = Watcher(session)
    hands.click("graphs")
    standing = sum(each.active for each in session.battle.table if each.side == "blue")
    events = [event for step in session.battle.steps for event in step.events]
    checks = [e for e in events if isinstance(e, ev.Checked) and e.check.unit in ("ana", "bea")]
    assert f"Blue: {standing}" in hands.text and f"Checks: {len(checks)} " in hands.text
    hands.click("strength:1")
    assert hands.screen is hands.viewer and hands.step == steps_with(session, ev.RoundBegan)[1]


@pytest.mark.parametrize(
    ("button", "suffix", "start"), [("report", ".html", b"<!doc"), ("gif", ".gif", b"gif89")]
)
def test_an_export_can_be_cancelled_and_says_where_it_went(button, suffix, start):
    session = skirmish(3)
    hands, made = Watcher(session), session.log_path.with_suffix(suffix)
    hands.click(button)
    hands.wait_for("open-file")
    assert made.read_bytes()[:5].lower() == start and made.name in hands.text.replace(" ", "")
    hands.click("close")
    files = sorted(made.parent.iterdir())
    painted, paint = threading.Event(), backdrop.paint_fine
    with patch.object(backdrop, "paint_fine", lambda *args: painted.wait(60) and paint(*args)):
        hands.click(button)
        assert "0%" in hands.text  # the window answers while the job is held up
        hands.click("cancel")
        assert hands.screen is hands.viewer
        painted.set()
        for each in threading.enumerate():
            if each.name.startswith("export"):
                each.join()
    assert sorted(made.parent.iterdir()) == files


def test_a_cut_log_says_so_and_plays_up_to_the_cut():
    session = skirmish()
    before = cut_short(session.log_path).read_bytes()
    hands = Watcher(session)
    assert "The log is cut off here" in hands.text
    for button in ("cancel", "end"):
        hands.click(button)
    assert hands.controls.table == table_after(session, len(session.battle.steps) - 2)
    assert "The log breaks off here" in hands.text and session.log_path.read_bytes() == before


def test_a_log_with_no_steps_opens_and_every_button_is_safe():
    hands = Watcher()
    hands.drop(rewritten(skirmish(2).log_path, lambda steps: []))
    for key in ("space", "right", "left", "end", "n", "p", "c", "escape"):
        hands.key(key)
    hands.go(0)
    assert "Step 0 of 0" in hands.text
    hands.click("resume")
    assert hands.battle.pending


def test_a_newer_log_is_refused_and_says_so():
    hands = Watcher()
    hands.drop(rewritten(skirmish(2).log_path, list, format=99))
    assert "needs a newer version" in hands.text and not hands.watching


def test_the_result_screen_leads_to_the_replay_which_takes_notes():
    hands = Watcher()
    for button in ("new", "start:ford", "deploy", "menu", "end-battle", "confirm"):
        hands.click(button)
    session = hands.controls.session
    for button in ("replay", "end", "note"):
        hands.click(button)
    hands.type("a")
    hands.click("save")
    assert hands.controls.table == session.battle.table
    assert list(load_log(session.log_path).notes.values()) == ["a"]


def test_a_volley_sought_out_shows_its_tray():
    session = bundled("plain", 60)
    hands = Watcher(session)
    hands.go(steps_with(session, ev.TrayShown)[0])
    assert "tray:close" in hands.buttons
    hands.click("start")
    assert "tray:close" not in hands.buttons


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_no_text_is_cut_short(size, language):
    hands = Watcher(bundled("ford", 12), size=size, language=language)
    for button in (
        "end", "graphs", "close", "note", "cancel", "branch", "cancel", "tool:help", "close",
        "menu", "send", "save-copy", "cancel", "close", "menu", "leave", "load", "rename:0",
        "cancel", "delete:0", "cancel", "resume:0", "menu",
    ):  # fmt: skip
        hands.click(button)
        assert not hands.cut_short, button
