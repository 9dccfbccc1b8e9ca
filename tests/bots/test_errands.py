"""Whom and what the tactician goes for, when there is more to a battle than the nearest enemy."""

import math

from tests.bots.test_tactician import FIRST, HARMLESS, activation, unopposed
from tests.scenes import SWORD, blue, box, door, orange, scenario, wall
from wartime_sim.bots import errands
from wartime_sim.bots.troops import Forces
from wartime_sim.engine.battle import Battle
from wartime_sim.model import orders
from wartime_sim.model.scenario import Marker, Objective, Zone

HOME = Zone(id="home", name="Home", polygon=box(0, 10, 45, 55), points=0)
CROWN = Objective(id="crown", name="Crown", carrier="ana", points=5, goal="home")


def test_a_dullard_gets_on_with_the_battle_instead_of_trying_first_aid():
    ana = blue("ana", 20, intelligence=1, **FIRST)
    battle = Battle(scenario(ana, blue("ben", 20, 53), orange("bruno", 190)), 1)
    battle.apply(orders.RefereeSet("ben", wounds=4))
    given = {type(each) for each in activation(battle)}
    assert orders.Move in given and orders.Heal not in given


def test_a_gate_is_worth_opening_only_while_the_carrier_has_yet_to_pass_it():
    def wanted(carrier_x):
        gate = door(60, id="gate", top=45, bottom=54, locked=True)
        winch = Marker(id="winch", name="Winch", at=(70, 30), opens="gate")
        forces = (blue("ana", carrier_x), blue("ben", 80), orange("bruno", 190))
        table = Battle(scenario(*forces, gate, winch, HOME, CROWN), 1).table
        return "winch" in [each.id for each in errands.open_errands(Forces(table, "blue"), "blue")]

    assert wanted(100)
    assert not wanted(40)


def test_an_escort_goes_for_the_enemy_who_threatens_the_carrier():
    ana, ben = blue("ana", 80, rea=3), blue("ben", 84, kit=[SWORD], **FIRST)
    battle = Battle(scenario(ana, ben, orange("bruno", 80, 95, **HARMLESS), HOME, CROWN), 1)
    activation(battle)
    assert math.dist(battle.table["ben"].at, (80, 95)) < 25


def test_a_shooter_leaves_an_enemy_in_a_melee_and_hunts_one_that_it_may_shoot():
    busy = (orange("busy", 30, **HARMLESS), blue("ben", 27.5, rea=3))
    far = orange("far", 190, **HARMLESS)
    battle = Battle(scenario(blue("ana", 75, **FIRST), *busy, far), 1)
    activation(battle)
    assert battle.table["ana"].at[0] > 95


def test_a_friend_steps_out_of_the_doorway_that_the_carrier_needs():
    walls = [
        wall(40, 3, id=f"wall{a}", top=a, bottom=b, climbable=False)
        for a, b in ((0, 48), (52, 100))
    ]
    ana, ben = blue("ana", 46, rea=3), blue("ben", 41.5, kit=(), **FIRST)
    battle = unopposed(ana, ben, orange("bruno", 190, **HARMLESS), *walls, HOME, CROWN, rounds=1)
    assert battle.table["ana"].at[0] < 30


def test_on_squares_it_goes_round_a_melee_that_shuts_the_short_way():
    walls = [
        wall(39, 3, id=f"wall{a}", top=a, bottom=b, climbable=False)
        for a, b in ((0, 48), (51, 69), (72, 100))
    ]
    jam = (blue("ben", 40.5, 49.5, rea=3), orange("bruno", 37.5, 49.5, **HARMLESS))
    ana = blue("ana", 46.5, 49.5, kit=(), **FIRST)
    battle = Battle(scenario(ana, *jam, *walls, HOME, CROWN, rules={"grid": True}), 1)
    activation(battle)
    assert battle.table["ana"].at[0] < 39
