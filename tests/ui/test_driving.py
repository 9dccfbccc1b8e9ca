"""Transports and levels, with the mouse."""

import pytest

from tests.scenes import blue, orange, side, squad, weapon
from tests.ui.hands import RIGHT, at_table
from wartime_sim.model import orders

FAR = orange("far", 190, 90, facing=0)
CANNON = weapon("cannon", damage=4, range_k=30, energy=4)


def lorry(x=30, **keys):
    return blue("lorry", x, **{"mov": 2, "seats": 4, "base_cm": 8, "open": True, "kit": (), **keys})


def driving(*things, x=30, **keys):
    return at_table(blue("ana", aboard="lorry"), lorry(x), FAR, *things, **keys)


def test_a_drive_shows_its_cost_and_the_steps_left_before_it_is_given():
    hands = driving()
    hands.point((47, 50))  # three steps of 6 cm
    assert "3 ENE" in hands.text and "3 of the 10 steps" in hands.text
    hands.click((47, 50))
    assert hands.unit("lorry").at == pytest.approx((47, 50), abs=0.3)
    assert "7 steps left" in hands.text


def test_a_drag_sets_the_last_turn_up_to_45_degrees():
    hands = driving()
    hands.drag((47, 50), (47, 80))
    assert hands.unit("lorry").facing == pytest.approx(45, abs=1)


def test_a_transport_is_pivoted_by_its_button():
    hands = driving()
    hands.click("pivot")
    hands.click((30, 90))
    assert hands.unit("lorry").facing == pytest.approx(90, abs=1)
    assert hands.unit("ana").energy == 8


def test_a_rider_gets_off_at_the_side_pointed_at_and_on_by_clicking_the_transport():
    hands = driving()
    hands.click("alight")
    hands.click((30, 20))
    assert hands.unit("ana").at == pytest.approx((30, 44.75), abs=0.2)
    hands.click((30, 38))
    hands.click("lorry")
    assert hands.unit("ana").aboard is None
    hands.click("lorry")
    assert hands.unit("ana").aboard == "lorry"


def test_a_rider_is_activated_by_its_token():
    riders = [blue(name, aboard="lorry") for name in ("ana", "bea")]
    hands = at_table(orange("first", 190, facing=0, rea=6), *riders, lorry())
    hands.click("end")
    hands.click("bea")
    assert hands.battle.table.acting == "bea"


def test_a_squad_aboard_drives_and_gets_off_one_by_one():
    crew = squad("crew", blue("ana", aboard="lorry"), blue("bea", aboard="lorry"))
    hands = at_table(crew, lorry(), FAR)
    hands.click((41, 50))
    assert hands.unit("lorry").at == pytest.approx((41, 50), abs=0.3)
    hands.click("alight")
    hands.click((41, 30))
    hands.click((41, 30))
    assert [each.aboard for each in hands.battle.table.members("crew")] == [None, None]


def test_a_mounted_weapon_is_fired_by_clicking_an_enemy():
    hands = at_table(blue("ana", aboard="lorry"), lorry(kit=[CANNON]), orange("foe", 100, facing=0))
    hands.load_dice(9)
    hands.click("foe")
    assert hands.battle.steps[-1].order == orders.Attack("ana", "foe", "cannon")


def test_a_damaged_transport_is_repaired_from_its_seat():
    hands = driving()
    hands.controls.give(orders.RefereeSet("lorry", wounds=1))
    hands.click("more")
    assert "Repair: Lorry" in hands.text
    hands.load_dice(2)
    hands.deed("Heal")
    assert hands.unit("lorry").wounds == 0


def test_a_transport_leaves_by_a_click_past_its_exit_edge():
    hands = at_table(
        blue("ana", aboard="lorry"),
        blue("lorry", 30, 15, mov=2, seats=1, facing=270),
        FAR,
        side("blue", exit_edge="top"),
    )
    for _ in range(2):
        hands.click((30, -3))
    assert hands.unit("lorry").status == hands.unit("ana").status == "left"


def test_a_rider_reacts_with_one_step_of_its_transport():
    hands = at_table(orange("foe", 70, rea=6), blue("ana", aboard="lorry"), lorry())
    hands.click((67.2, 50))
    hands.click("step:ana")
    hands.click((60, 50))
    assert hands.unit("lorry").at == pytest.approx((36, 50), abs=0.3)
    assert hands.unit("ana").energy == 8


def test_a_flyer_goes_up_and_down_as_far_as_it_can():
    hands = at_table(blue("ana", 20, levels=(1, 2)), FAR)
    assert "down" not in hands.buttons
    hands.click("up")
    assert hands.unit("ana").level == 2 and "up" not in hands.buttons
    hands.click("down")
    assert hands.unit("ana").level == 1


def test_flying_off_the_table_is_always_asked_about():
    hands = at_table(blue("ana", 20, 8, facing=270, levels=(2, 3), level=3), blue("bea", 9), FAR)
    hands.click((20, -6))
    assert "Fly off the table?" in hands.text and hands.unit("ana").active
    hands.click("go")
    assert hands.unit("ana").status == "left"


def test_the_pointer_picks_the_top_base_among_the_levels_shown():
    above = orange("above", 60, facing=0, levels=(1, 2), level=2)
    hands = at_table(blue("ana", 20), orange("below", 60, facing=0), above)
    hands.click((60, 50), RIGHT)
    assert hands.controls.inspected == "above"
    hands.click("level:2")
    hands.click((60, 50), RIGHT)
    assert hands.controls.inspected == "below"
