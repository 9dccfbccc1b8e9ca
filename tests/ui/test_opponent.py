import multiprocessing
import time
from unittest.mock import patch

import pytest

from tests.scenes import blue, orange, scenario, squad
from tests.ui.hands import Hands, at_table
from wartime_sim.bots import BOTS
from wartime_sim.model import orders
from wartime_sim.model.standing import StandingOrder
from wartime_sim.play.session import Session
from wartime_sim.ui.balance.heat_map import density
from wartime_sim.ui.balance.screen import BalanceScreen
from wartime_sim.ui.battle.suggestion import Suggestion
from wartime_sim.ui.replay.screen import ReplayScreen

ANA, ORC = blue("ana", 20, rea=9, con=30), orange("orc", 50, con=30)
RUSHER = {"orange": "rusher"}


@pytest.fixture
def sit():
    opened = []

    def hands(*things, bots=RUSHER, settings=None, **keys):
        session = Session.start(scenario(*things, **keys), 3, bots=bots) if things else None
        opened.append(Hands(session, **{"warn_before_risk": False, **(settings or {})}))
        return opened[-1]

    yield hands
    for each in opened:
        each.close()
    assert multiprocessing.active_children() == []


def wait(hands, done, seconds=0.0):
    deadline = time.monotonic() + 90
    while not done():
        assert time.monotonic() < deadline, hands.text
        time.sleep(0.005)
        hands.app.frame([], seconds, hands.surface)
    hands.send()


def test_the_bot_plays_its_turn_asks_the_person_to_react_and_is_undone(sit, monkeypatch):
    # In the window's own process its thinking would freeze the window.
    monkeypatch.setitem(BOTS, "rusher", lambda *_: pytest.fail("it thought in the window"))
    hands = sit(ANA, ORC)
    hands.controls.session.set_standing(["ana"], StandingOrder(reaction="always", fortune="never"))
    hands.click("end")
    assert "Rusher" in hands.text
    assert "end" not in hands.buttons
    wait(hands, lambda: hands.controls.decision)
    assert "React to Orc?" in hands.text
    hands.click("undo")
    hands.click("agree")
    assert (hands.battle.table.acting, len(hands.battle.steps)) == ("ana", 1)


def test_the_weapon_stays_in_hand_while_the_bot_decides_whether_to_react(sit):
    hands = sit(ANA, ORC)
    hands.controls.session.set_standing(["ana"], StandingOrder(fortune="never"))
    hands.click("shoot")
    hands.click("orc")
    assert hands.controls.bot
    wait(hands, lambda: hands.controls.decision)
    assert hands.controls.mode == "shoot"


def test_a_seat_changes_hands_and_bots_can_be_paused_and_watched_to_the_end(sit):
    hands = sit(ANA, ORC, rounds=1, settings={"language": "es", "animation_speed": 4.0})
    for each in ("menu", "seats", "seat:blue:rusher", "seated", "pause"):
        hands.click(each)
    steps = len(hands.battle.steps)
    hands.send(seconds=9)
    assert len(hands.battle.steps) == steps
    assert "En pausa" in hands.text
    hands.click("pause")
    wait(hands, lambda: "rematch" in hands.buttons, seconds=0.5)
    assert hands.cut_short == set()


def test_the_camera_follows_a_bot(sit):
    hands = sit(ANA, orange("orc", 190), settings={"animation_speed": 1.0})
    hands.point("ana")
    hands.wheel(8)
    camera = hands.controls.camera

    def in_view():
        return camera.viewport.collidepoint(camera.view.to_screen(hands.controls.table["orc"].at))

    assert not in_view()
    hands.click("end")
    wait(hands, lambda: hands.controls.table["orc"].at[0] < 190, seconds=0.05)
    assert in_view()


def test_with_real_dice_only_the_person_is_asked_to_roll(sit):
    hands, asked = sit(ANA, ORC, rounds=1, rules={"real_dice": True}), set()
    while wait(hands, lambda: not hands.controls.bot) or hands.battle.pending:
        asked.add((hands.battle.pending.side, hands.battle.pending.kind))
        hands.click(next(e for e in ("roll-for-me", "decline", "end") if e in hands.buttons))
    assert ("blue", "roll") in asked
    assert {side for side, _ in asked} == {"blue"}


def test_if_the_worker_dies_the_battle_is_kept_and_goes_on(sit):
    hands = sit(ANA, ORC)
    hands.battle_screen.opponent.thinker.worker.close()
    hands.click("end")
    wait(hands, lambda: "try-again" in hands.buttons)
    assert "The battle is kept" in hands.text
    hands.click("try-again")
    wait(hands, lambda: len(hands.battle.steps) > 2)
    assert hands.battle.steps[2].order.unit == "orc"


def test_a_bot_waits_for_the_referee(sit):
    hands = sit(ANA, ORC)
    for each in ("end", "pause", "menu", "referee", "agree"):
        hands.click(each)
    hands.drag("orc", (70, 50))
    assert isinstance(hands.battle.steps[-1].order, orders.RefereePlace)


def test_a_suggestion_is_shown_and_changes_nothing_until_it_is_taken(sit):
    pair = squad("pair", blue("ana", 20, rea=9), blue("bea", 20, 53, rea=9))
    hands = sit(pair, ORC, bots={})
    hands.click("suggest")
    for steps in (1, 2):  # the second comes unasked
        wait(hands, lambda: "take-advice" in hands.buttons)
        order = hands.controls.draft.order
        assert len(hands.battle.steps) == steps
        assert (hands.intent and hands.intent.order) == (order if steps == 2 else None)
        hands.click("take-advice")
        assert hands.battle.steps[steps].order == order


def test_advice_to_shoot_the_fallen_says_why():
    hands = at_table(ANA, orange("cai", 50, 60, facing=0, con=2), ORC)
    hands.controls.session.set_standing(["orc", "cai"], StandingOrder(reaction="hold"))
    hands.load_dice(3, 7)
    hands.click("cai")
    assert hands.unit("cai").status == "unconscious"
    hands.controls.start(Suggestion(hands.controls, orders.Attack("ana", "cai"), lambda: None))
    hands.send()
    assert "a friend could revive it" in hands.text


def test_space_takes_the_advice_to_end_and_no_other():
    hands = at_table(ANA, ORC)
    for order, taken in ((orders.Attack("ana", "orc"), False), (orders.EndActivation(), True)):
        hands.controls.start(Suggestion(hands.controls, order, lambda: None))
        hands.send()
        hands.key("space")
        assert (order in [each.order for each in hands.battle.steps]) == taken


def test_advice_stops_when_it_is_turned_down(sit):
    hands = sit(ANA, ORC, bots={})
    hands.click("suggest")
    wait(hands, lambda: "take-advice" in hands.buttons)
    assert "end" not in hands.buttons
    hands.click("cancel")
    hands.send()
    assert not hands.battle_screen.opponent.advising and "end" in hands.buttons


def test_the_pace_of_a_bot_changes_with_a_click(sit):
    hands = sit(ANA, ORC, bots={"blue": "rusher"}, settings={"animation_speed": 1.0})
    hands.click("pause")
    hands.click("pace")
    assert hands.shell.settings.animation_speed == 2.5 and "Fast" in hands.text


@pytest.mark.parametrize(("last", "seated"), [("rusher", ["rusher"]), ("nobody", []), (None, [])])
def test_a_new_battle_has_the_opponent_of_the_last(sit, last, seated):
    hands = sit(settings={"opponent": last})
    for each in ("new", "scenario:duel", "start:duel"):
        hands.click(each)
    assert list(hands.battle_screen.controls.session.bots.values()) == seated


def test_a_bot_is_chosen_for_a_new_battle(sit):
    hands = sit()
    hands.click("new")
    hands.click("scenario:duel")
    seat = [each for each in hands.buttons if each.startswith("seat:")][1]
    for each in (seat, f"{seat}:random", "start:duel"):
        hands.click(each)
    assert hands.battle_screen.controls.session.bots == {seat.removeprefix("seat:"): "random"}
    assert hands.shell.settings.opponent == "random"


def blank_report(log, path):
    path.touch()
    yield 1


def test_the_balance_check_stops_goes_on_and_opens_a_battle(sit):
    hands = sit(settings={"language": "es"})
    field = scenario(blue("ana", 20, con=1), orange("orc", 50, con=1), rounds=2)
    hands.shell.open(check := BalanceScreen(hands.shell, field, games=3, bot="rusher"))
    hands.send()
    hands.click("stop")
    assert not check.batch.running
    hands.click("go-on")
    wait(hands, lambda: "afresh" in hands.buttons and "battle:3" in hands.buttons)
    assert "3 de 3 batallas" in hands.text
    hands.click("falls:orange")
    hands.click("battle:2")
    assert isinstance(hands.screen, ReplayScreen)
    watched = hands.screen.log
    assert watched.table.result == check.balance.trials[1].result
    with patch("wartime_sim.ui.replay.sharing.html_job", blank_report):
        hands.click("report")
        wait(hands, lambda: "open-file" in hands.buttons)
    report = hands.screen.path
    hands.click("close")
    hands.click("back-to-balance")
    assert hands.screen is check
    hands.click("seat:blue")
    hands.click("seat:blue:random")
    assert (check.batch.seats["blue"], check.balance.games) == ("random", 0)
    hands.click("back")
    assert report.exists() and not watched.path.exists()
    assert hands.cut_short == set()


def test_the_heat_is_where_miniatures_fell():
    heat = density((160, 80), [(40.5, 60.5), (40.5, 60.5), (120.5, 20.5), (500, -3)])
    assert (heat[40, 60], heat[120, 20], heat[80, 40]) == pytest.approx((1, 0.5, 0))
    assert not density((160, 80), []).any()


def test_alone_against_the_computer_a_risky_move_needs_no_second_click(sit):
    hands = sit(ANA, ORC, settings={"warn_before_risk": True})
    assert "Your turn: act" in hands.text
    hands.point((26, 50))
    assert "May react: Orc" in hands.text and "cannot be undone" not in hands.text
    hands.click((26, 50))
    assert hands.unit("ana").at != (20, 50)
