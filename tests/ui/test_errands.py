"""Objectives, the grid, reserves and care for detailed wounds, with the mouse."""

from msgspec.structs import replace

from tests.scenes import abreast, blue, box, orange, side, wall
from tests.ui.hands import at_table
from wartime_sim.model.injuries import Track
from wartime_sim.model.scenario import Objective

FAR = orange("far", 190, facing=0)
GRID = {"grid": True}


def test_an_objective_is_walked_to_picked_up_and_put_down():
    hands = at_table(blue("ana", 20), FAR, Objective(id="bag", name="Bag", at=(32, 50)))
    hands.point((32, 50))
    assert "Then click again: Pick up: Bag" in hands.text
    hands.click((32, 50))
    hands.click((32, 50))
    assert hands.battle.table.objectives["bag"].carrier == "ana"
    hands.click("more")
    hands.deed("PutDown")
    assert hands.battle.table.objectives["bag"].at == hands.unit("ana").at


def test_another_sides_objective_says_so_before_the_walk():
    bag = Objective(id="bag", name="Bag", at=(32, 50), sides=("orange",))
    hands = at_table(blue("ana", 20), FAR, bag)
    hands.point((32, 50))
    assert "for another side" in hands.text


def test_an_objective_is_taken_from_a_friend():
    bag = Objective(id="bag", name="Bag", carrier="bea")
    hands = at_table(blue("ana", 20), blue("bea", 22.5), FAR, bag)
    hands.click("more")
    hands.deed("PickUp")
    assert hands.battle.table.objectives["bag"].carrier == "ana"


def test_a_move_on_a_grid_goes_by_squares_round_a_wall():
    block = wall(24, 3, width=3, top=48, bottom=51, climbable=False)
    hands = at_table(blue("ana", 19.5, 49.5), FAR, block, rules=GRID)
    hands.point((32.4, 50.2))
    assert all(at % 3 == 1.5 for point in hands.intent.path for at in point)
    assert (25.5, 49.5) not in hands.intent.path and hands.controls.pointing.reach
    assert "as far as it gets" not in hands.text
    hands.click((32.4, 50.2))
    assert hands.unit("ana").at == (31.5, 49.5) and hands.unit("ana").energy == 6


def test_a_squad_on_a_grid_ends_on_squares_and_cannot_form_up():
    hands = at_table(abreast("band", blue, 4, 19.5, 43.5), FAR, rules=GRID)
    assert "form" not in hands.buttons
    hands.click((32, 50))
    hands.click("go")
    members = hands.battle.table.members("band")
    assert all(e.at[0] > 25 and e.at[0] % 3 == e.at[1] % 3 == 1.5 for e in members)


def test_reserves_are_deployed_in_mid_battle():
    late = abreast("late", lambda id, x, y, **keys: blue(id, **keys), 2, 0, arrives=2)
    zone = side("blue", deploy=box(0, 15))
    hands = at_table(blue("ana", 20, rea=5), FAR, blue("bea", arrives=2), late, zone)
    hands.load_dice(1, 2)
    hands.click("end")
    hands.click("end")
    hands.click("read-on")
    hands.click("unit:late")
    hands.click((8, 20))
    hands.click((8, 80))
    assert all(hands.unit(each).active for each in ("late1", "late2", "bea"))
    assert hands.unit("bea").at[1] > 70


def tending(**changes):
    hands = at_table(blue("ana", 20), blue("bea", 22.5), FAR, rules={"wounds": "detailed"})
    battle = hands.battle
    state = replace(battle._states[-1], table=battle.table.changing("bea", **changes))
    battle._states[-1], battle._pending = state, None
    hands.controls.restage()
    hands.controls.stage.table = battle.table
    hands.send()
    hands.point("bea")
    return hands


def test_a_stopped_heart_is_restarted():
    hands = tending(status="unconscious", track=Track(wounds=6, shock="arrest", stopped=1))
    assert "Resuscitate Bea" in hands.text
    hands.load_dice(1)
    hands.click("bea")
    hands.deed("Heal")
    assert hands.unit("bea").track.revived


def test_wound_points_are_said_to_be_past_plain_healing():
    assert "Only a potion or a spell" in tending(track=Track(wounds=2)).text
