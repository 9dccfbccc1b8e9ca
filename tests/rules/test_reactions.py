import pytest

from tests.scenes import (
    RIFLE,
    SWORD,
    Scene,
    blue,
    checks,
    figure,
    green,
    orange,
    refused,
    scenario,
    scene,
    side,
    wall,
    weapon,
)
from wartime_sim.model.orders import Attack, Decline, GoOn, Heal, Move

pytestmark = pytest.mark.rule("ACT-2")

WALK = Move("ana", ((32, 50),))
FIRE = Attack("bruno", "ana")


def walking(*things, order=WALK):
    battle = scene(blue("ana", 20), *things, reactions=True)
    battle.do(order)
    return battle


def state(battle):
    return battle.pending.kind, battle["ana"].at[0], battle["ana"].energy


def test_a_reaction_costs_double_and_is_at_minus_two():
    battle = walking(orange("bruno", 60))
    assert state(battle) == ("react", 23, 9)
    assert checks(battle.do(FIRE, 2, 5)) == [("bruno", "hit", 2), ("ana", "defense", 0)]
    assert battle["bruno"].energy == 2
    assert battle.turn_of("bruno")["bruno"].energy == 2


@pytest.mark.parametrize(("answer", "after"), [(GoOn(), (32, 6)), (Decline(), (23, 9))])
def test_the_mover_goes_on_or_cancels_having_paid_step_by_step(answer, after):
    battle = walking(orange("bruno", 60), orange("cai", 60, 60))
    battle.do(FIRE, 9)
    assert (battle.pending.kind, battle.pending.side) == ("continue", "blue")
    with refused("ACT-2"):
        battle.do(WALK)
    battle.do(answer)
    assert state(battle) == ("act", *after)


def test_declining_uses_up_the_sides_reaction_to_that_order_only():
    battle = walking(orange("bruno", 60))
    battle.do(Decline())
    assert state(battle) == ("act", 32, 6)
    battle.do(Move("ana", ((35, 50),)))
    assert state(battle) == ("react", 35, 5)


@pytest.mark.parametrize(
    ("things", "expected"),
    [
        ([orange("bruno", 91.5)], ("react", 29, 7)),
        ([orange("bruno", 94.5)], ("react", 32, 6)),
        ([orange("bruno", 95)], ("act", 32, 6)),
        ([orange("bruno", 60), wall(22.5)], ("react", 26, 7)),  # the first step ends on the wall
        ([orange("bruno", 60, facing=0)], ("act", 32, 6)),
        ([orange("bruno", 60), wall(50, 2)], ("act", 32, 6)),
        ([orange("bruno", 60, energy=1)], ("act", 32, 6)),
        ([orange("bruno", 29, 55.5, facing=90)], ("react", 29, 7)),  # detected
    ],
)
def test_the_pause_is_at_the_first_legal_spot_where_the_mover_is_noticed(things, expected):
    assert state(walking(*things)) == expected


def test_any_other_order_is_reacted_to_afterwards_and_reactions_are_not():
    battle = scene(blue("ana", 20), orange("bruno", 60), reactions=True)
    battle.do(Attack("ana", "bruno"), 2, 5)
    assert (battle.pending.kind, battle["bruno"].wounds) == ("react", 2)
    battle.do(FIRE, 9)
    assert (battle.pending.kind, battle.pending.side) == ("act", "blue")


def test_each_enemy_side_reacts_in_initiative_order():
    things = (blue("ana", 20, rea=5), orange("bruno", 60), green("gil", 60, 60))
    battle = Scene(scenario(*things), initiative=(5, 9, 2), reactions=True)
    battle.do(WALK)
    assert battle.pending.side == "green"
    battle.do(Attack("gil", "ana"), 9)
    assert battle.pending.side == "orange"
    battle.do(Decline())
    assert battle.pending.kind == "continue"


def test_a_side_that_sees_the_mover_later_pauses_it_later_and_allies_never():
    ally = (side("violet", team="blue"), figure("violet", "vera", 60, 40, facing=180))
    battle = walking(orange("bruno", 91.5), green("gil", 60, 60), *ally)
    assert (battle.pending.side, battle["ana"].at[0]) == ("green", 23)
    battle.do(Decline())
    assert (battle.pending.side, battle["ana"].at[0]) == ("orange", 29)
    battle.do(Decline())
    assert state(battle) == ("act", 32, 6)


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        (Attack("bruno", "bea"), "ACT-2"),
        (Attack("cai", "ana"), "ACT-2"),
        (Move("bruno", ((60, 54),)), "ACT-2"),
        (Heal("bruno", "bruno"), "ACT-2"),
        (WALK, "ACT-2"),
        (FIRE, "RND-3"),
    ],
)
def test_a_reaction_is_one_affordable_attack_on_the_actor_or_one_step(order, rule):
    battle = walking(orange("bruno", 60, energy=7), orange("cai", 60, 70, facing=0), blue("bea", 9))
    with refused(rule):
        battle.do(order)


def test_a_step_costs_double_and_its_check_is_at_minus_two():
    battle = walking(orange("bruno", 60), wall(61.25, 0.8, width=0.4))
    assert checks(battle.do(Move("bruno", ((63, 50),)), 2)) == [("bruno", "obstacle", 2)]
    assert (battle["bruno"].at, battle["bruno"].energy) == ((63, 50), 4)


def test_in_melee_only_the_one_who_reacts_is_at_minus_two():
    battle = scene(blue("ana", 20), orange("bruno", 22.5, kit=[RIFLE, SWORD]), reactions=True)
    battle.do(Attack("ana", "bruno"), 9, 9)
    assert checks(battle.do(FIRE, 9, 9)) == [("bruno", "hit", 2), ("ana", "hit", 4)]
    assert battle["bruno"].energy == 4


def test_a_mover_who_is_shot_down_lies_where_it_was_paused():
    battle = walking(orange("bruno", 60, kit=[weapon("gun", 4, range_k=20)]), blue("bea", 9))
    battle.do(FIRE, 2, 5)
    assert (battle["ana"].at[0], battle.table.acting) == (23, "bruno")


def test_a_move_whose_rest_can_no_longer_be_paid_for_stops():
    battle = walking(orange("bruno", 70), order=Move("ana", ((50, 50),)))
    battle.do(FIRE, 2, 5)
    assert state(battle) == ("act", 23, 7)


def test_a_move_whose_way_is_now_barred_stops():
    battle = walking(orange("bruno", 30, 56))
    battle.do(Move("bruno", ((30, 53),)))
    assert state(battle) == ("act", 23, 9)
