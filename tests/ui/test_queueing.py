"""Team actions and several actions at once, with the mouse."""

import pytest

from tests.scenes import RIFLE, blue, door, orange, weapon
from tests.ui.hands import at_table
from wartime_sim.model import orders

PISTOL = weapon("pistol", range_k=8, energy=3)


def test_a_friend_is_chosen_to_help_and_the_chance_rises():
    friends = [blue("bea", 27, 54), blue("cruz", 27, 46), blue("distant", 10)]
    hands = at_table(
        blue("ana", 28.75), *friends, orange("far", 190, facing=0), door(30, barred=True)
    )
    hands.click((30.9, 50))
    assert [id for id in hands.buttons if id.startswith("helper:")] == ["helper:bea", "helper:cruz"]
    alone = hands.intent.chance
    hands.click("helper:bea")
    assert hands.intent.chance == pytest.approx(alone + 0.1)
    hands.load_dice(1, 9)
    hands.click("go")
    assert hands.battle.table.piece("door").open
    assert [hands.unit(each).energy for each in ("ana", "bea", "cruz")] == [7, 7, 10]


def queueing(*kit):
    hands = at_table(blue("ana", 20, kit=kit), orange("foe", 52, facing=0))
    hands.click("at-once")
    return hands


def test_a_queued_shot_is_judged_from_where_the_queued_move_ends():
    hands = queueing(PISTOL)
    hands.click((31, 50))
    hands.point("foe")
    assert hands.intent.forecast.table["ana"].at == pytest.approx((31, 50), abs=0.3)
    assert -2 in [each.value for each in hands.intent.forecast.plan.hit.modifiers]
    hands.click("foe")
    assert hands.unit("ana").at == (20, 50) and "7 ENE · checks −2" in hands.text
    hands.load_dice(9)
    hands.click("end")
    given = hands.battle.steps[-1].order
    assert [type(each) for each in given.orders] == [orders.Move, orders.Attack]
    assert hands.unit("ana").energy == 3 and hands.controls.queue is None


def test_the_queue_refuses_what_cannot_join_it():
    hands = queueing(RIFLE)
    hands.click("foe")
    hands.click("foe")
    assert "Each weapon is used once" in hands.text and len(hands.controls.queue.lined) == 1


def test_a_queue_is_trimmed_and_called_off_at_no_cost():
    hands = queueing(RIFLE)
    before = hands.battle.table
    for where in ((26, 50), "foe", "undo"):
        hands.click(where)
    assert [type(each) for each in hands.controls.queue.lined] == [orders.Move]
    hands.click("at-once")
    assert hands.controls.queue is None and hands.battle.table == before
