"""The cards that tell of triggers and reserves."""

import pytest

from tests.scenes import blue, orange, scenario
from tests.ui.hands import Hands, at_table
from wartime_sim.model.scenario import Trigger, Zone
from wartime_sim.play.session import Session

pytestmark = pytest.mark.rule("RND-4")
ANA, FAR = blue("ana", 20), orange("bruno", 190, facing=0)
YARD = Zone(id="yard", name="Yard", polygon=((35, 40), (50, 40), (50, 60), (35, 60)), points=0)
TRAP = Trigger(id="trap", entered="yard", text="It is a trap!", brings=("wolf",))
WOLF = orange("wolf", 150, facing=0, reserve=True)


def test_the_card_waits_for_the_walk_names_who_comes_and_is_not_shown_again_on_resuming():
    hands = at_table(ANA, FAR, WOLF, YARD, triggers=(TRAP,), settings={"animation_speed": 1.0})
    hands.click((40, 50))
    assert hands.controls.stage.busy and "read-on" not in hands.buttons
    while "read-on" not in hands.buttons:
        assert hands.controls.stage.busy
        hands.send(seconds=0.2)
    assert hands.controls.table["ana"].at == pytest.approx((40, 50), abs=0.4)
    assert hands.text.endswith("It is a trap! Reserves arrive for Orange Wolf Round 1 Carry on")
    hands.click("outside")
    hands.click("read-on")
    hands.send(seconds=9)
    assert "read-on" not in hands.buttons
    hands.close()
    hands = Hands()
    hands.click("continue")
    assert "end" in hands.buttons


def test_a_story_that_opens_the_battle_is_read_first():
    dawn = Trigger(id="dawn", round=1, text="Dawn breaks.")
    hands = Hands(Session.start(scenario(ANA, FAR, triggers=(dawn,)), seed=1))
    assert "read-on" in hands.buttons
    hands.key("return")
    assert "end" in hands.buttons


def test_the_last_words_come_before_the_result():
    home = Trigger(id="home", entered="yard", text="Home at last.", ends_battle=True)
    hands = at_table(ANA, FAR, YARD, triggers=(home,))
    hands.click((40, 50))
    hands.click("read-on")
    assert "rematch" in hands.buttons


def test_reserves_that_come_by_the_clock_are_announced():
    hands = at_table(ANA, FAR, orange("wolf", 150, facing=0, arrives=2))
    hands.load_dice(1, 2)
    while hands.battle.table.round == 1:
        hands.click("end")
    assert "Reserves arrive for Orange Wolf" in hands.text
