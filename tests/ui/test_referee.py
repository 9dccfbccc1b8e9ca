"""TAB-1 with the mouse."""

import pytest

from tests.scenes import blue, orange, wall
from tests.ui.hands import RIGHT, Hands, at_table
from wartime_sim.model import orders
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.session import Session

pytestmark = pytest.mark.rule("TAB-1")
ANA, BRUNO = blue("ana", 20), orange("bruno", 100, facing=0)


def refereeing(hands):
    hands.click("tool:referee")
    hands.click("agree")
    return hands


def near(point):
    return pytest.approx(point, abs=0.4)


def test_the_players_agree_once_and_the_menu_the_button_and_the_key_all_lead_there():
    hands = at_table(ANA, BRUNO)
    hands.key("h")
    hands.click("cancel")
    assert "hand:done" not in hands.buttons
    for button in ("menu", "referee", "agree"):
        hands.click(button)
    assert "end" not in hands.buttons
    hands.key("space")
    assert hands.battle.table.acting == "ana"
    hands.click("hand:done")
    assert "end" in hands.buttons
    hands.key("h")
    assert "hand:done" in hands.buttons
    hands.key("escape")
    assert "end" in hands.buttons


def test_an_enemy_is_picked_up_turned_and_set_down_for_free_and_undo_puts_it_back():
    hands = refereeing(at_table(ANA, BRUNO))
    hands.click("bruno")
    hands.drag((60, 30), (60, 60))
    assert hands.unit("bruno").at == near((60, 30))
    assert hands.unit("bruno").facing == pytest.approx(90, abs=1)
    assert (hands.unit("ana").energy, hands.unit("bruno").energy) == (10, 10)
    assert "Moves Bruno" in hands.text
    hands.click("undo")
    assert hands.unit("bruno").at == (100, 50)
    hands.drag("bruno", (70, 70))
    assert (hands.unit("bruno").at, hands.unit("bruno").facing) == (near((70, 70)), 0)


def test_a_place_without_room_is_refused_before_the_click_and_a_right_click_lets_go():
    hands = refereeing(at_table(ANA, BRUNO, wall(66)))
    before = hands.battle.table
    hands.click("bruno")
    hands.point("ana")
    assert hands.intent.refusal and hands.intent.ghosts
    hands.click("ana")
    hands.click((40, 20), RIGHT)
    hands.click((40, 20))
    assert hands.battle.table == before
    assert "hand:done" in hands.buttons


def test_a_flyer_is_set_down_at_another_level_and_turned_by_the_buttons():
    hands = refereeing(at_table(ANA, orange("harpy", 100, facing=0, levels=(1, 2))))
    for where in ("harpy", "hand-level:2", "turn:left", (60, 30)):
        hands.click(where)
    assert (hands.unit("harpy").level, hands.unit("harpy").facing) == (2, 315)


def test_a_formation_moves_whole():
    hands = refereeing(Hands(Session.start(load_scenario("plain"), seed=1)))
    block = next(each for each in hands.battle.table.groups.values() if each.figure)
    member = hands.unit(block.members[0])
    middle = tuple(side / 2 for side in hands.battle.scenario.size_cm)
    hands.click(member.at)
    hands.click(middle)
    moved = hands.battle.table.groups[block.id]
    assert (moved.at, moved.slots) == (near(middle), block.slots)
    assert hands.unit(member.id).at != member.at


def test_miniatures_are_added_to_any_side_and_one_whose_card_is_up_can_be_undone():
    hands = refereeing(at_table(ANA, BRUNO))
    for where in ("hand:add", "side:orange", "profile:ana", (60, 30), (60, 70)):
        hands.click(where)
    assert [hands.unit(id).side for id in ("ana+1", "ana+2")] == ["orange", "orange"]
    assert hands.unit("ana+2").at == near((60, 70))
    hands.click("ana+2", RIGHT)
    hands.click("undo")
    assert list(hands.battle.table.miniatures) == ["ana", "bruno", "ana+1"]


def test_figures_are_set_together_as_one_order():
    hands = refereeing(at_table(ANA, BRUNO))
    steps = ("wounds:more", "energy:less", "energy:less", "fortune:more", "unbalanced", "go")
    for where in ("hand:set", "bruno", *steps):
        hands.click(where)
    assert hands.battle.steps[-1].order == orders.RefereeSet("bruno", 1, 8, 1, None, True)
    assert "wounds 0 → 1" in hands.text


def test_wounds_and_status_follow_each_other_and_one_who_left_can_be_brought_back():
    hands = refereeing(at_table(ANA, orange("bruno", 100, con=3), orange("cai", 100, 70)))
    for where in ("hand:set", "bruno", "energy:more", "status:unconscious", "go"):
        hands.click(where)
    assert (hands.unit("bruno").status, hands.unit("bruno").wounds) == ("unconscious", 3)
    for where in ("bruno", "wounds:less", "go", "bruno", "status:left", "go"):
        hands.click(where)
    assert (hands.unit("bruno").status, hands.unit("bruno").wounds) == ("left", 2)
    for where in ("gone", "gone:bruno", "status:active", "go"):
        hands.click(where)
    assert hands.unit("bruno").active


def test_free_dice_are_rolled_and_added_up():
    hands = refereeing(at_table(ANA, BRUNO))
    hands.load_dice(6, 5)
    for button in ("hand:roll", "count:more", "sides:6", "go"):
        hands.click(button)
    assert hands.battle.steps[-1].order == orders.RefereeRoll(2, 6)
    assert "Total 11" in hands.text


def test_the_referee_waits_for_a_question_to_be_answered():
    hands = at_table(ANA, orange("bruno", 50))
    hands.click((26, 50))
    assert hands.battle.pending.kind == "react"
    hands.key("h")
    assert "waits until the action is over" in hands.text
    assert "agree" not in hands.buttons
