"""Looking, measuring, moving and aiming."""

import math

import pygame
import pytest

from tests.scenes import GRENADE, blue, orange, wall
from tests.ui.hands import LEFT, RIGHT, at_table
from wartime_sim.draw import fixtures
from wartime_sim.ui.battle.marks import Marks

ANA, FAR = blue("ana", 20), orange("bruno", 190, facing=0)


def test_the_wheel_zooms_at_the_cursor_and_zero_shows_the_whole_table():
    hands = at_table(ANA, FAR)
    whole, pixel = hands.controls.camera.view, hands.pixel((80, 45))
    hands.move(pixel)
    hands.wheel(6)
    assert hands.controls.camera.view.scale > 2 * whole.scale
    assert math.dist(hands.pixel((80, 45)), pixel) <= 3
    hands.key("0")
    assert hands.controls.camera.view == whole


def test_a_right_drag_pans_and_gives_no_order():
    hands = at_table(ANA, FAR)
    hands.point((100, 50))
    hands.wheel(6)
    goal = hands.pixel((110, 55))
    hands.drag((100, 50), (110, 55), RIGHT)
    assert math.dist(hands.pixel((100, 50)), goal) <= 2
    assert hands.unit("ana").at == (20, 50) and not hands.controls.via


def test_the_tape_measures_without_moving_anyone():
    hands = at_table(ANA, FAR)
    hands.click("tool:ruler")
    hands.drag((40, 20), (70, 20))
    assert math.dist(*hands.controls.tape) == pytest.approx(30, abs=0.3)
    assert hands.calls(Marks, "tape") and hands.unit("ana").at == (20, 50)
    hands.key("escape")
    assert not hands.calls(Marks, "tape")


def test_a_route_goes_round_a_wall_at_the_cost_shown():
    hands = at_table(ANA, FAR, wall(26, 3, top=45, bottom=55, climbable=False))
    hands.point((34, 50))
    cost = hands.intent.energy
    assert len(hands.intent.path) > 2 and cost > 5 and f"{cost} ENE" in hands.text
    hands.click((34, 50))
    assert math.dist(hands.unit("ana").at, (34, 50)) < 0.3
    assert hands.unit("ana").energy == 10 - cost


def test_a_move_just_over_a_whole_step_does_not_read_as_that_step():
    hands = at_table(ANA, FAR)
    hands.point((32, 50))
    hands.wheel(9)
    hands.point((32.1, 50))
    assert "5 ENE Move 4.1 K" in hands.text


def test_a_spot_names_the_enemies_who_would_see_it():
    hands = at_table(ANA, orange("bruno", 88))
    hands.point((12, 50))
    assert "No enemy sees that spot." in hands.text
    hands.point((35, 50))
    assert "Seen there by: Bruno" in hands.text


def test_a_move_passes_through_its_waypoints():
    hands = at_table(ANA, FAR)
    hands.click((20, 60), RIGHT)
    hands.click((30, 60))
    assert hands.unit("ana").moved_cm == pytest.approx(20, abs=0.5)


def test_a_drag_sets_the_facing_after_a_move_or_on_the_spot():
    hands = at_table(ANA, FAR)
    hands.drag((28, 50), (28, 70))
    moved = hands.unit("ana")
    assert math.dist(moved.at, (28, 50)) < 0.3 and moved.facing == pytest.approx(90, abs=2)
    hands.drag("ana", (8, 50))
    assert hands.unit("ana").facing == pytest.approx(180, abs=2)
    assert hands.unit("ana").energy == moved.energy


def test_the_reach_is_outlined_and_a_far_click_goes_as_far_as_the_energy():
    hands = at_table(ANA, FAR)

    def colours():
        return [hands.surface.get_at((x, y)) for x in range(left, right)]

    (left, y), (right, _) = hands.pixel((25, 50)), hands.pixel((70, 50))
    outlined = colours()
    hands.key("e")
    edge = [x for x, (a, b) in enumerate(zip(outlined, colours(), strict=True), left) if a != b]
    assert edge and all(abs(x - hands.pixel((50, 50))[0]) < 8 for x in edge)
    hands.click((90, 50))
    assert hands.unit("ana").at[0] == pytest.approx(50, abs=0.2) and not hands.unit("ana").energy


def test_a_right_click_shows_a_card_with_its_view_and_field_of_fire():
    hands = at_table(ANA, orange("bruno", 150))
    ahead = hands.surface.get_at(hands.pixel((130, 60)))
    fields = hands.calls(Marks, "field_of_fire", lambda: hands.click("bruno", RIGHT))
    hands.move((0, 0))
    assert "Bruno Orange CON" in hands.text
    assert hands.surface.get_at(hands.pixel((130, 60))) != ahead
    assert fields[-1][0].id == "bruno"


def test_the_odds_card_itemises_the_shot_and_the_log_its_rolls():
    hands = at_table(ANA, orange("bruno", 50, facing=0), wall(46))
    hands.point("bruno")
    card = hands.text
    for words in ("Hits on 4 or less", "+2", "cover: Wall", "Defends on 2 or less", "Side view"):
        assert words in card
    assert f"{hands.intent.forecast.so_far('bruno').to_wound:.0%} to wound" in card
    hands.load_dice(3, 7)
    hands.click("bruno")
    hands.move((0, 0))
    assert hands.unit("bruno").wounds == 2
    assert "cover: Wall" in hands.text and "Bruno takes 2 wounds" in hands.text


def test_an_area_weapon_says_who_is_under_its_template():
    hands = at_table(blue("ana", 20, kit=[GRENADE]), orange("bruno", 50), orange("cai", 50, 56))
    hands.click("shoot")
    hands.point((52, 50))
    assert "Bruno: wholly under it" in hands.text and "Cai: partly under it" in hands.text


def test_a_refusal_is_explained_before_the_click_which_does_nothing():
    hands = at_table(ANA, orange("bruno", 50), wall(40, 3))
    before = hands.battle.table
    hands.point("bruno")
    assert "No line of sight. In the way: Wall. (SEE-3, book)" in hands.text
    hands.click("bruno")
    assert hands.battle.table == before


def test_an_animation_trails_the_battle_and_ends_at_the_live_table():
    hands = at_table(ANA, FAR, settings={"animation_speed": 1.0})
    hands.click((44, 50))
    hands.send(seconds=0.3)
    assert 20 < hands.controls.stage.poses()["ana"][0][0] < 44
    hands.send(seconds=1)
    assert hands.controls.table == hands.battle.table


def test_a_click_skips_an_animation_and_gives_no_order():
    hands = at_table(ANA, FAR, settings={"animation_speed": 1.0})
    hands.click((35, 50))
    live = hands.battle.table
    assert hands.controls.table != live
    hands.click((35, 60))
    assert hands.controls.table == hands.battle.table == live


def test_a_press_that_a_dialog_interrupts_is_forgotten(tmp_path):
    hands = at_table(ANA, FAR)
    hands.point((30, 50))
    hands.button(pygame.MOUSEBUTTONDOWN, LEFT)
    hands.drop(tmp_path / "missing.toml")
    hands.button(pygame.MOUSEBUTTONUP, LEFT)
    hands.click("cancel")
    hands.click((20, 60))
    assert math.dist(hands.unit("ana").at, (20, 60)) < 0.3


@pytest.mark.parametrize(("language", "label"), [("en", "Wall · 0.4 K"), ("es", "Wall · 0,4 K")])
def test_a_label_has_the_decimal_mark_of_the_language(language, label, monkeypatch):
    shown, plate = [], fixtures.plate
    monkeypatch.setattr(fixtures, "plate", lambda *args: shown.append(args[0]) or plate(*args))
    at_table(ANA, FAR, wall(40, 0.4, label=True), settings={"language": language})
    assert label in shown
