"""Reactions, FOR, standing orders, warnings and undo."""

import math

import pytest

from tests.scenes import RIFLE, SWORD, blue, box, orange, piece
from tests.ui.hands import RIGHT, at_table

ANA, BRUNO = blue("ana", 20), orange("bruno", 70)
GOAL = (38, 50)


@pytest.fixture
def watched():
    """Ana has set off in view of Bruno and Cai."""
    hands = at_table(ANA, BRUNO, orange("cai", 70, 60))
    hands.click(GOAL)
    return hands


def test_one_prompt_lists_all_who_could_react_and_a_no_lets_the_move_finish(watched):
    assert {"react:bruno:rifle", "react:cai:rifle"} <= set(watched.buttons)
    assert "React to Ana?" in watched.text and "Player 2: react?" in watched.text
    watched.click("decline")
    assert math.dist(watched.unit("ana").at, GOAL) < 0.3


@pytest.mark.parametrize(("answer", "arrives"), [("go", True), ("decline", False)])
def test_after_a_reaction_the_mover_goes_on_or_stops(answer, arrives):
    hands = at_table(ANA, BRUNO)
    hands.click(GOAL)
    hands.point("react:bruno:rifle")
    assert "out of turn" in hands.text
    hands.load_dice(9)
    hands.click("react:bruno:rifle")
    assert hands.unit("bruno").energy == 2 and "Does Ana go on?" in hands.text
    hands.click(answer)
    assert (math.dist(hands.unit("ana").at, GOAL) < 0.3) == arrives


def test_a_reaction_can_be_one_step(watched):
    watched.click("step:bruno")
    watched.click("back")
    watched.click("step:bruno")
    watched.click((70, 40))
    assert math.dist(watched.unit("bruno").at, (70, 47)) < 0.2


@pytest.mark.parametrize(("answer", "dice", "left"), [("spend", (8, 3), 0), ("decline", (), 1)])
def test_fortune_is_offered_after_a_failed_roll(answer, dice, left):
    hands = at_table(blue("ana", 20, fortune=1), orange("bruno", 50, facing=0))
    hands.load_dice(9, *dice)
    hands.click("bruno")
    assert "rolled 9, and needed 4 or less" in hands.text
    hands.click(answer)
    assert hands.unit("ana").fortune == left and hands.battle.pending.kind == "act"


@pytest.mark.parametrize(("con", "falls"), [(2, True), (30, False)])
def test_the_offer_of_fortune_says_what_a_failed_defence_would_cost(con, falls):
    hands = at_table(ANA, orange("bruno", 50, facing=0, fortune=1, con=con))
    hands.load_dice(3, 7)
    hands.click("bruno")
    assert f"If it stands: {RIFLE.damage} wounds." in hands.text
    assert ("Bruno would be down." in hands.text) == falls


def test_the_reaction_with_the_best_odds_is_listed_first():
    hands = at_table(ANA, BRUNO, orange("cai", 70, 60, agi=8))
    hands.click(GOAL)
    assert hands.pixel("react:cai:rifle")[1] < hands.pixel("react:bruno:rifle")[1]


def test_a_standing_order_to_hold_answers_for_the_whole_side(watched):
    for button in ("orders", "reaction:hold", "fortune:never", "side"):
        watched.click(button)
    assert math.dist(watched.unit("ana").at, GOAL) < 0.3
    assert watched.controls.session.standing("cai").fortune == "never"


def test_a_standing_order_to_fire_shoots_without_asking():
    hands = at_table(ANA, BRUNO)
    hands.click("bruno", RIGHT)
    for button in ("standing", "reaction:fire", "odds:less", "odds:less", "one"):
        hands.click(button)
    assert "Fire 10%" in hands.text
    hands.load_dice(9)
    hands.click(GOAL)
    assert hands.unit("bruno").energy == 2


def test_a_risky_move_waits_for_a_second_click():
    hands = at_table(ANA, BRUNO, settings={"warn_before_risk": True})
    hands.click(GOAL)
    assert "This move may not be undone" in hands.text and "May react: Bruno" in hands.text
    hands.click("cancel")
    hands.click(GOAL)
    assert hands.unit("ana").at == (20, 50)
    hands.click(GOAL)
    assert hands.battle.pending.kind == "react"


def test_undo_goes_back_over_a_declined_reaction(watched):
    watched.click("decline")
    watched.click("undo")
    assert watched.unit("ana").at == (20, 50) and watched.unit("ana").energy == 10
    assert "Ana moves" not in watched.text


def test_a_roll_is_taken_back_only_by_agreement_which_the_log_shows():
    hands = at_table(ANA, orange("bruno", 50, facing=0))
    hands.load_dice(3, 7)
    hands.click("bruno")
    hands.key("z")
    assert hands.unit("bruno").wounds == 2 and "Dice have been rolled since." in hands.text
    hands.click("agree")
    assert not hands.unit("bruno").wounds and "taken back by agreement" in hands.text


def test_a_pointer_left_where_it_spent_the_ene_is_refused_nothing_until_it_moves():
    hands = at_table(ANA, orange("bruno", 50, facing=0))
    hands.load_dice(9, 9)
    hands.click("bruno")
    assert hands.intent.order  # there is ENE for another
    hands.click("bruno")
    assert hands.intent is None
    hands.point("bruno")
    assert hands.intent.refusal.rule == "RND-3"


def test_one_with_nowhere_to_step_is_left_off_the_prompt():
    bog = piece("bog", box(60, 80, 55, 65), difficulty=6)
    hands = at_table(ANA, BRUNO, orange("cai", 70, 60, kit=[SWORD]), bog)
    hands.click(GOAL)
    assert "step:bruno" in hands.buttons and "step:cai" not in hands.buttons


def test_once_the_result_is_closed_a_button_brings_it_back(watched):
    for button in ("decline", "menu", "end-battle", "confirm", "look", "show-result"):
        watched.click(button)
    assert "rematch" in watched.buttons
