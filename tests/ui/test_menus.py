"""Starting, leaving, resuming and ending a battle."""

import math
import random

import pytest

from tests.scenes import blue, box, figure, orange, scenario, side
from tests.ui.hands import Hands, at_table, decide
from wartime_sim.play.session import Session
from wartime_sim.ui.app import App

ANA, FAR = blue("ana", 20), orange("bruno", 190, facing=0)


def test_a_new_battle_starts_from_the_menu_and_continues_after_closing():
    hands = Hands()
    assert "continue" not in hands.buttons
    for button in ("new", "start:ford", "deploy", "deploy"):
        hands.click(button)
    left = hands.battle.table
    assert left.round == 1
    hands.close()
    hands = Hands()
    hands.click("continue")
    assert hands.battle.table == left


def test_a_battle_left_for_the_menu_is_in_the_load_list():
    hands = at_table(ANA, FAR)
    hands.click((30, 50))
    left = hands.battle.table
    for button in ("menu", "main-menu", "load"):
        hands.click(button)
    assert "Round 1 of 6" in hands.text
    hands.click("resume:0")
    assert hands.battle.table == left


def test_settings_are_remembered():
    hands = Hands()
    for button in ("settings", "language:es", "speed:2.5", "warn_before_risk"):
        hands.click(button)
    assert "Ajustes" in hands.text
    kept = App().shell.settings
    assert (kept.language, kept.animation_speed, kept.warn_before_risk) == ("es", 2.5, False)


@pytest.mark.parametrize("content", [b"name = ", b"\x89PNG\x00\xff", b""])
def test_a_bad_file_dropped_on_a_battle_is_explained_and_costs_nothing(content, tmp_path):
    hands = at_table(ANA, FAR)
    (tmp_path / "bad.toml").write_bytes(content)
    hands.drop(tmp_path / "bad.toml")
    assert "This file cannot be opened" in hands.text and "bad.toml" in hands.text.replace(" ", "")
    hands.key("return")
    hands.click((30, 50))
    assert hands.unit("ana").energy < 10


def test_deploying_by_hand_and_for_me():
    zones = side("blue", deploy=box(0, 30)), side("orange", deploy=box(170, 200))
    forces = blue("ana"), blue("bea"), orange("bruno"), orange("cai")
    hands = Hands(Session.start(scenario(*zones, *forces), seed=1))
    if hands.battle.pending.side == "orange":
        hands.click("deploy")
    hands.click("unit:bea")
    hands.click((60, 50))
    assert "inside the deployment zone" in hands.text and not hands.unit("bea").on_table
    hands.drag((15, 30), (15, 60))
    assert math.dist(hands.unit("bea").at, (15, 30)) < 0.3
    assert hands.unit("bea").facing == pytest.approx(90, abs=2)
    while "deploy" in hands.buttons:
        hands.click("deploy")
    assert hands.battle.table.round == 1


def test_conceding_asks_first_and_a_rematch_swaps_the_players():
    hands = at_table(ANA, FAR)
    for button in ("menu", "concede:blue", "cancel"):
        hands.click(button)
    assert hands.battle.table.result is None
    for button in ("menu", "concede:blue", "confirm"):
        hands.click(button)
    assert "Victory for Orange" in hands.text
    hands.click("rematch")
    assert hands.controls.session.players == {"blue": 2, "orange": 1}
    assert hands.battle.table.result is None


def test_ending_now_itemises_the_score():
    hands = at_table(ANA, FAR, orange("cai", 50, facing=0, con=2))
    hands.load_dice(3, 7)
    for where in ("cai", "menu", "end-battle", "confirm"):
        hands.click(where)
    assert "Own losses: 1 of 2" in hands.text and "+1 Enemy down: Cai" in hands.text
    assert hands.battle.table.result.winner == "blue"


def test_f1_opens_the_help_and_escape_closes_it():
    hands = at_table(ANA, FAR)
    hands.key("f1")
    assert "Add a waypoint" in hands.text
    hands.key("escape")
    assert hands.screen is hands.battle_screen


@pytest.mark.parametrize("count", [3, 4])
def test_more_than_two_sides_play_to_a_result(count):
    corners = [("blue", 80, 35, 0), ("orange", 120, 35, 180), ("green", 80, 65, 0)]
    corners.append(("violet", 120, 65, 180))
    forces = [figure(id, f"{id}-1", x, y, facing=to) for id, x, y, to in corners[:count]]
    hands = Hands(Session.start(scenario(*forces, rounds=1), seed=3), warn_before_risk=False)
    luck = random.Random(1)
    for _ in range(80):
        if hands.battle.pending:
            decide(hands, luck)
    assert hands.text.count("Own losses:") == count and not hands.cut_short
    hands.click("rematch")
    assert hands.controls.session.players["blue"] == count
