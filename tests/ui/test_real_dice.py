"""TAB-2 with the mouse and the digits."""

import pytest

from tests.scenes import blue, formation, orange
from tests.ui.hands import Hands, at_table
from wartime_sim.model import orders

pytestmark = pytest.mark.rule("TAB-2")
ANA, BRUNO = blue("ana", 20), orange("bruno", 50, facing=0)


def with_real_dice(*things):
    hands = at_table(*things)
    for button in ("tool:referee", "agree", "hand:dice"):
        hands.click(button)
    return hands


def free_roll(count, sides):
    hands = with_real_dice(ANA, BRUNO)
    for button in ("hand:roll", f"sides:{sides}", "count"):
        hands.click(button)
    hands.wheel(count - 1)
    hands.click("go")
    return hands


def typed(hands, keys):
    for key in keys:
        hands.key({" ": "space", "<": "backspace"}.get(key, key))
    hands.key("return")
    return hands.battle.steps[-1].order


def test_a_new_battle_asks_for_initiative_resumes_in_mid_roll_and_keeps_its_dice_for_a_rematch():
    hands = Hands()
    for button in ("new", "real-dice", "start:ford", "deploy", "deploy", "face:7", "rolled"):
        hands.click(button)
    first, second = (side.id for side in hands.battle.scenario.sides)
    hands.close()
    hands = Hands()
    hands.click("continue")
    assert "roll 1 D10" in hands.text and "The lowest roll goes first" in hands.text
    hands.click("face:2")
    hands.click("face:2")
    assert hands.battle.table.initiative == (second, first)
    for button in ("menu", "end-battle", "confirm", "rematch"):
        hands.click(button)
    assert hands.battle.table.round == 0 and hands.battle.table.real_dice


def test_a_battle_with_nobody_to_deploy_opens_on_the_initiative_roll():
    hands = Hands()
    for button in ("new", "scenario:plain", "real-dice", "start:plain"):
        hands.click(button)
    assert hands.battle.pending.throw.purpose == "initiative"
    hands.click("roll-for-me")
    assert hands.battle.steps[-1].order == orders.Rolled()


def test_a_shot_asks_who_rolls_for_what_and_the_faces_decide_it():
    hands = with_real_dice(ANA, BRUNO)
    hands.click("hand:done")
    hands.click("bruno")
    needed = hands.battle.pending.throw.checks[0].passing_faces
    assert "Ana: roll 1 D10" in hands.text and f": {needed} or less" in hands.text
    assert "rolled" not in hands.buttons
    for button in ("face:9", "face:2", "rolled"):
        hands.click(button)
    assert "Bruno: roll 1 D10" in hands.text
    typed(hands, "9")
    assert hands.unit("bruno").wounds == 2


@pytest.mark.parametrize(
    ("sides", "keys", "faces"),
    [
        (10, "0", (10,)), (10, "10", (10,)), (10, "35", (5,)), (10, "1040", (10, 4, 10)),
        (10, "1 0", (1, 10)), (10, "119<2", (1, 1, 2)), (6, "70612", (6, 2)),
        (20, "17 1 5", (17, 1, 5)), (100, "100", (100,)),
    ],
)  # fmt: skip
def test_typed_faces(sides, keys, faces):
    assert typed(free_roll(len(faces), sides), keys) == orders.Rolled(faces)


def test_digits_are_no_hotkeys_and_too_few_faces_are_not_given():
    hands = free_roll(3, 10)
    hands.click("tool:plus")
    view = hands.controls.camera.view
    assert typed(hands, "02") == orders.RefereeRoll(3, 10)
    assert (hands.controls.camera.view, len(hands.controls.levels)) == (view, 5)


def test_forty_dice_are_all_in_view_and_any_can_be_corrected():
    hands = free_roll(40, 10)
    for key in "2345" * 10:
        hands.key(key)
    assert {f"die:{n}" for n in range(40)} <= set(hands.buttons)
    for button in ("die:1", "face:9", "rolled"):
        hands.click(button)
    assert hands.battle.steps[-1].order.faces == (2, 9, 4, 5, *(2, 3, 4, 5) * 9)
    assert "Total 146" in hands.text


def test_a_volley_is_asked_for_by_the_handful():
    pikes = formation("pikes", blue, 8, 30, width=4)
    hands = with_real_dice(pikes, formation("foes", orange, 8, 70, width=4))
    hands.click("hand:done")
    hands.click("foes")
    assert "Pikes: roll 8 D10" in hands.text and hands.text.count("≤4") == 8
    typed(hands, "23999999")
    assert "Foes: roll 2 D10" in hands.text
