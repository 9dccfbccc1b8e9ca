"""The window says why: what dice mean, what is in the way, and what an action would do."""

import math

import pygame
import pytest

from tests.play.players import deployed
from tests.scenes import RIFLE, SWORD, blue, door, orange, scenario, wall
from tests.ui.hands import Hands, at_table
from tests.ui.test_casting import readied, spell
from tests.ui.test_driving import driving, lorry
from tests.ui.test_real_dice import free_roll, typed, with_real_dice
from tests.ui.watching import Watcher
from tests.wounded import gun
from wartime_sim.model import effects as fx
from wartime_sim.model import orders
from wartime_sim.model.profiles import Item
from wartime_sim.model.scenario import Objective
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.session import Session
from wartime_sim.text.lines import Line
from wartime_sim.ui.canvas import Canvas

FAR = orange("far", 190, facing=0)


def log(hands):
    return [line for entry in hands.controls.stage.story.entries for line in entry.lines]


@pytest.mark.rule("TAB-2")
def test_location_and_shock_dice_say_what_their_faces_mean():
    victim = orange("bruno", 50, facing=0, endurance=2)
    hands = at_table(blue("ana", 20, kit=[gun(5)]), victim, FAR, rules={"wounds": "detailed"})
    for button in ("tool:referee", "agree", "hand:dice", "hand:done", "bruno"):
        hands.click(button)
    typed(hands, "3")
    typed(hands, "9")
    assert "1: head, 2–5: torso, 6–7: arms, 8–10: legs." in hands.text
    typed(hands, "4")
    # Endurance +2, and three boxes marked are −1.
    assert "The first die minus the second, +1: on 0 or more" in hands.text
    typed(hands, "34")
    assert hands.unit("bruno").active


@pytest.mark.rule("RND-1")
def test_an_initiative_roll_after_a_tie_is_labelled():
    hands = with_real_dice(blue("ana", 20), FAR)
    for button in ("hand:done", "end", "end"):
        hands.click(button)
    for face, again in zip("4427", (False, False, True, True), strict=True):
        assert (hands.text.count("Again, after a tie") > (face == "7")) == again
        typed(hands, face)
    assert [(e.face, bool(e.detail)) for e in log(hands) if e.face][-4:] == [
        (4, False), (4, False), (2, True), (7, True),
    ]  # fmt: skip


def test_a_free_roll_takes_one_line():
    hands = free_roll(3, 6)
    typed(hands, "256")
    (line,) = (each for each in log(hands) if each.text == "Free roll")
    assert ([face for face, _ in line.faces], line.detail) == ([2, 5, 6], "3 D6, total 13")


@pytest.mark.rule("CHK-3")
@pytest.mark.parametrize(
    ("dice", "why"),
    [
        ((3, 2, 2), "Both pass, and the lower die wins: 2 against 3"),
        ((3, 3), "Both pass with the same die"),
        ((3, 9, 2), "The only one to pass"),
        ((9, 9), "Neither passes"),
    ],
)
def test_an_opposed_roll_says_why_it_is_won(dice, why):
    hands = at_table(blue("ana", 20, kit=[SWORD]), orange("bruno", 22.5, kit=[SWORD]))
    hands.load_dice(*dice)
    hands.click("bruno")
    assert why in [line.detail for line in log(hands)]


@pytest.mark.rule("COM-2")
def test_the_log_tells_of_the_ene_that_wounds_cost():
    hands = at_table(blue("ana", 20, kit=[gun(2)]), orange("bruno", 50, facing=0, con=6))
    hands.load_dice(3, 9)
    hands.click("bruno")
    assert Line("Wounds cost 2 ENE, 8 left", "dim", rule="COM-2") in log(hands)


@pytest.mark.parametrize("grid", [False, True])
def test_a_walk_to_an_objective_stops_once_it_is_within_reach(grid):
    bag = Objective(id="bag", name="Bag", at=(31.5, 49.5))
    hands = at_table(blue("ana", 19.5, 49.5), FAR, bag, rules={"grid": grid})
    hands.click(bag.at)
    # 12 cm, less 1 K and its radius, is 3 steps and not 4.
    assert hands.unit("ana").energy == 7 and math.dist(hands.unit("ana").at, bag.at) >= 3
    hands.click(bag.at)
    assert hands.battle.table.objectives["bag"].carrier == "ana"


@pytest.mark.parametrize("grid", [False, True])
def test_a_floor_behind_a_shut_door_blames_the_door(grid):
    walls = wall(30, 3, bottom=60, climbable=False), door(30, top=60, bottom=100)
    hands = at_table(blue("ana", 19.5, 19.5), FAR, *walls, rules={"grid": grid})
    hands.point((46.5, 19.5))
    assert "The way is shut" in hands.text


@pytest.mark.parametrize("spot", [(40, 46.5), (78, 30)])
def test_in_the_crypt_a_door_that_is_met_at_a_corner_is_blamed(spot):
    hands = Hands(deployed(load_scenario("crypt"), 3))
    hands.point(spot)
    assert hands.intent.refusal.rule == "SEE-7"


@pytest.mark.rule("MOV-9")
def test_a_diagonal_square_is_logged_as_it_was_previewed():
    hands = at_table(blue("ana", 19.5, 49.5), FAR, rules={"grid": True})
    hands.point((25.5, 55.5))
    assert "Move 2 K" in hands.text
    hands.click((25.5, 55.5))
    assert "moves 2 K" in hands.text


def test_a_refused_wall_still_shows_its_outline():
    hands = readied(spell("wall", "point", fx.Raise(length_k=4, height_k=1)), blue("bea", 30, 53))
    hands.point((30, 50))
    assert "cannot rise under" in hands.text and len(hands.intent.pieces) == 1


def test_a_potion_says_what_it_would_do():
    kit = Item(id="kit", name="Medkit", potion=True)
    hands = at_table(blue("ana", 20, kit=[RIFLE, kit], con=5), FAR)
    hands.controls.give(orders.RefereeSet("ana", wounds=3))
    hands.send()
    hands.click("more")
    assert "2 ENE · heals 2 wounds" in hands.text


def test_the_referee_sets_no_ene_or_for_on_a_transport():
    hands = driving()
    for button in ("tool:referee", "agree"):
        hands.click(button)
    hands.battle_screen.referee.set_state("lorry")
    hands.send()
    ids = {hit.id for hit in hands.shell.canvas.hits}
    assert ids & {"wounds", "energy", "fortune"} == {"wounds"}


@pytest.mark.parametrize(("status", "mark"), [("unconscious", "asleep"), ("dead", "skull")])
def test_the_timeline_keeps_skulls_for_the_dead(status, mark):
    session = Session.start(scenario(blue("ana", 20), orange("bruno", 50), FAR), seed=5)
    session.give(orders.RefereeSet("bruno", status=status))
    session.close()
    watcher = Watcher(session)
    watcher.surface = pygame.Surface((1400, 800))  # so that the timeline is painted afresh
    assert {name for name, *_ in watcher.calls(Canvas, "icon")} & {"asleep", "skull"} == {mark}


def test_after_the_referee_the_card_goes_back_to_who_acts():
    hands = at_table(blue("ana", 20), blue("bea", 40, rea=2), FAR)
    for button in ("tool:referee", "agree"):
        hands.click(button)
    hands.drag("bea", (60, 60))
    assert hands.controls.inspected == "bea"
    hands.click("hand:done")
    assert hands.controls.inspected == "ana"


def test_fight_and_other_say_how_little_they_can_do():
    bag = Objective(id="bag", name="Bag", at=(23, 50))
    hands = at_table(blue("ana", 20, kit=[SWORD], energy=1), FAR, bag)
    assert "Engage only" in hands.text and "See why not" in hands.text
    rider = at_table(blue("ana", aboard="lorry", kit=[SWORD], energy=1), lorry(), FAR)
    assert "fight" not in rider.buttons
