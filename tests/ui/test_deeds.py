"""Every kind of action, with the mouse."""

import math

from msgspec.structs import replace

from tests.scenes import POTION, RIFLE, SWORD, blue, door, orange, platform, side, weapon
from tests.ui.hands import RIGHT, at_table
from wartime_sim.model.orders import UsePotion
from wartime_sim.model.scenario import Marker
from wartime_sim.ui.battle.suggestion import Suggestion

ANA, FAR = blue("ana", 20), orange("far", 190, facing=0)
AXE = weapon("axe", damage=4)


def test_a_door_is_reached_opened_and_closed():
    hands = at_table(ANA, FAR, door(30))
    hands.click((30.5, 50))
    hands.click((30.5, 50))
    assert hands.battle.table.piece("door").open
    hands.click("more")
    hands.deed("WorkDoor")
    assert not hands.battle.table.piece("door").open


def test_a_barred_door_is_forced():
    hands = at_table(ANA, FAR, door(30, barred=True))
    hands.click((30.5, 50))
    assert "Force the door" in hands.text
    hands.load_dice(1, 9)
    hands.click((30.5, 50))
    assert hands.battle.table.piece("door").open


def test_a_roof_is_climbed_up_and_down():
    hands = at_table(ANA, FAR, platform(24, 44, 2))
    hands.load_dice(2, 2)
    hands.click((30, 50))
    hands.click((30, 50))
    assert "2 K up" in hands.text
    hands.click((21, 50))
    assert hands.unit("ana").at[0] < 24 and "2 K up" not in hands.text


def test_a_marker_is_reached_and_used():
    hands = at_table(ANA, FAR, Marker(id="radio", name="Radio", at=(32, 50), points=2))
    hands.click((32, 50))
    assert hands.unit("ana").at[0] < 28.5
    hands.drag("ana", (hands.unit("ana").at[0], 70))
    assert round(hands.unit("ana").facing, -1) == 90 and not hands.battle.table.used_markers
    hands.click((32, 50))
    assert "radio" in hands.battle.table.used_markers
    hands.point("score:blue")
    assert "+2  Radio" in hands.text


def shot_at(*kit):
    """Bruno has shot Bea, and now it is the activation of Ana, who stands near her."""
    hands = at_table(
        orange("bruno", 60, rea=5), blue("ana", 20, 58, kit=kit), blue("bea", 20, con=3)
    )
    for unit in ("bea", "bruno"):
        hands.click(unit, RIGHT)
        for button in ("standing", "reaction:hold", "side"):
            hands.click(button)
    hands.load_dice(3, 7)
    for where in ("bea", "end", "ana"):
        hands.click(where)
    assert hands.unit("bea").wounds == 2 and hands.controls.acting.id == "ana"
    return hands


def test_a_friend_is_reached_and_healed():
    hands = shot_at(RIFLE)
    hands.click("bea")
    hands.load_dice(2)
    hands.click("bea")
    hands.click("go")  # without her help
    assert hands.unit("bea").wounds < 2


def test_a_suggested_potion_need_not_be_named():
    hands = shot_at(POTION)
    unit = hands.controls.unit
    hands.controls.start(Suggestion(hands.controls, UsePotion(unit, unit), lambda: None))
    assert "Potion for Ana" in hands.text


def test_a_potion_is_chosen_from_what_could_help():
    hands = shot_at(POTION)
    hands.click("bea")
    hands.click("bea")
    hands.load_dice(2)
    hands.deed("UsePotion")
    assert hands.unit("bea").wounds < 2 and not hands.unit("ana").gear


def test_a_long_name_does_not_push_a_weapons_wear_off_its_card():
    scoped = replace(RIFLE, id="scoped", name="Fusil de precisión")
    hands = at_table(blue("ana", 20, kit=[scoped]), orange("bruno", 50, facing=0))
    hands.load_dice(10, 9)
    hands.click("bruno")
    hands.click("ana")
    assert "Fusil de precisión (2/3)" in hands.text and not hands.cut_short


def test_a_worn_weapon_is_repaired():
    hands = at_table(ANA, orange("bruno", 50, facing=0))
    hands.load_dice(10, 9)
    hands.click("bruno")
    worn = hands.unit("ana").gear[0].quality
    hands.click("ana")
    assert "Rifle (2/3)" in hands.text
    hands.load_dice(2)
    hands.deed("Repair")
    assert hands.unit("ana").gear[0].quality > worn


def duel():
    return at_table(blue("ana", 20, kit=[AXE]), orange("bruno", 22.5, kit=[SWORD], energy=1), FAR)


def test_a_fallen_enemy_is_looted():
    hands = duel()
    hands.load_dice(2, 9, 9)
    hands.click("bruno")
    hands.click("bruno")
    assert SWORD in hands.unit("ana").weapons


def test_downing_an_enemy_earns_a_free_step():
    hands = duel()
    hands.load_dice(2, 9, 9)
    hands.click("bruno")
    energy = hands.unit("ana").energy
    hands.click((20, 52.5))
    assert math.dist(hands.unit("ana").at, (20, 52.5)) < 0.3 and hands.unit("ana").energy == energy


def test_a_click_on_the_ground_leaves_a_melee():
    hands = duel()
    hands.load_dice(2, 9)
    hands.click((10, 50))
    assert hands.unit("ana").at[0] < 17.1


def test_a_charge_runs_in_and_strikes():
    hands = at_table(blue("ana", 20, kit=[RIFLE, SWORD]), orange("bruno", 37, energy=1), FAR)
    hands.click("charge")
    hands.load_dice(2, 9, 9)
    hands.click("bruno")
    assert hands.unit("ana").at[0] > 34 and hands.unit("bruno").wounds == 4


def test_sneaking_costs_double():
    hands = at_table(ANA, FAR)
    hands.click("sneak")
    hands.load_dice(2)
    hands.click((28, 50))
    assert hands.unit("ana").energy == 4 and "Ana sneaks" in hands.text


def test_a_miniature_leaves_by_its_exit_edge():
    hands = at_table(blue("ana", 9), blue("bea", 30), FAR, side("blue", exit_edge="left"))
    hands.click((0.5, 50))
    hands.click("more")
    hands.deed("Exit")
    assert hands.unit("ana").status == "left"
