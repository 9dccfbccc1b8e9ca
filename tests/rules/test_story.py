"""Triggers, reserves and objectives that are carried."""

import pytest

from tests.scenes import (
    blue,
    box,
    door,
    formation,
    green,
    of,
    orange,
    refused,
    scene,
    side,
    squad,
    wall,
    weapon,
)
from wartime_sim.model import events as ev
from wartime_sim.model.orders import (
    Attack,
    Deploy,
    EndBattle,
    Exit,
    Move,
    PickUp,
    PutDown,
    UseMarker,
)
from wartime_sim.model.scenario import Marker, Objective, Trigger, Zone
from wartime_sim.model.table import Result, Whereabouts
from wartime_sim.rules.scoring import totals

pytestmark = pytest.mark.rule("RND-4")

FAR = orange("zed", 190)
YARD = Zone(id="yard", name="Yard", polygon=box(30, 32), points=0)
CANNON = weapon("cannon", 4, range_k=60)


def test_a_trigger_fires_once_as_its_round_begins():
    dawn = Trigger(id="dawn", round=2, points=3, side="orange", opens=("door",))
    battle = scene(blue("ana", 20), FAR, door(100, locked=True), dawn)
    assert not battle.table.fired
    battle.next_round()
    assert battle.table.piece("door").open
    assert totals(battle.next_round().table) == {"blue": 0, "orange": 3}


def test_passing_through_a_zone_sets_its_trigger_off_once_the_move_is_over():
    battle = scene(blue("ana", 20), FAR, YARD, Trigger(id="wire", entered="yard", points=1))
    assert not of(ev.TriggerFired, battle.do(Move("ana", ((28.7, 50),))))
    events = battle.do(Move("ana", ((40, 50),)))
    assert events[-2:] == [ev.TriggerFired("wire"), ev.Scored("blue", 1, "trigger", "wire")]


def test_a_trigger_may_wait_for_certain_sides():
    wire = Trigger(id="wire", entered="yard", by=("orange",))
    assert not scene(blue("ana", 31), FAR, YARD, wire).table.fired


def test_a_group_is_downed_when_all_of_it_is():
    pair = squad("pair", orange("bruno", 50), orange("carla", 50, 54))
    rout = Trigger(id="rout", downed="pair", points=5)
    battle = scene(blue("ana", 20, kit=[CANNON]), pair, FAR, rout)
    battle.do(Attack("ana", "bruno"), 3, 7, 2)  # the survivor checks her will
    assert not battle.table.fired
    battle.do(Attack("ana", "carla"), 3, 7)
    assert totals(battle.table)["blue"] == 2 + 5


def test_a_marker_ends_the_battle_with_the_winner_that_its_trigger_names():
    alarm = Trigger(id="alarm", used="bell", ends_battle=True, winner="orange")
    bell = Marker(id="bell", name="Bell", at=(22, 50), points=9)
    battle = scene(blue("ana", 20), FAR, bell, alarm)
    battle.do(UseMarker("ana", "bell"))
    assert battle.result == Result("orange", "condition")


@pytest.mark.rule("SEE-7")
@pytest.mark.parametrize(("x", "stays_open"), [(20, False), (100, True)])
def test_a_trigger_closes_a_door_but_not_on_a_base(x, stays_open):
    trap = Trigger(id="trap", round=1, closes=("door",))
    battle = scene(blue("ana", x), FAR, door(100, open=True), trap)
    assert battle.table.piece("door").open == stays_open


def test_a_reserve_comes_on_at_its_place_in_its_round_and_acts_in_it():
    battle = scene(blue("ana", 20), FAR, orange("bruno", 100, arrives=2))
    assert (battle["bruno"].status, battle["bruno"].energy) == ("reserve", 0)
    battle.next_round().turn_of("bruno")
    assert (battle.table.round, battle["bruno"].at, battle["bruno"].energy) == (2, (100, 50), 10)


@pytest.mark.rule("MOV-6")
def test_a_reserve_whose_place_is_taken_comes_on_nearby():
    battle = scene(blue("ana", 100), FAR, orange("bruno", 100, arrives=2)).next_round()
    x, y = battle["bruno"].at
    assert 2.5 + 3 <= abs(complex(x - 100, y - 50)) < 6.5


def test_a_formation_in_reserve_comes_on_in_its_ranks():
    battle = scene(
        blue("ana", 100), FAR, formation("pikes", orange, 4, 100, arrives=2)
    ).next_round()
    assert battle.each("pikes", "status") == ["active"] * 4
    assert battle.table.groups["pikes"].at != (100, 50)


def test_a_squad_in_reserve_comes_on_together():
    pair = squad("pair", orange("bruno", 100, arrives=2), orange("carla", 104, arrives=2))
    battle = scene(blue("ana", 20), FAR, pair).next_round()
    assert battle.each("pair", "at") == [(100, 50), (104, 50)]


def test_a_reserve_without_a_place_is_deployed_by_its_player():
    zone = side("orange", deploy=box(150, 200))
    battle = scene(blue("ana", 20), FAR, orange("bruno", arrives=2), zone).next_round()
    assert (battle.pending.kind, battle.pending.units) == ("deploy", ("bruno",))
    battle.do(Deploy("bruno", (160, 20)))
    assert battle.turn_of("bruno").table.round == 2


def test_a_trigger_brings_on_a_reserve():
    wire = Trigger(id="wire", entered="yard", brings=("bruno",))
    battle = scene(blue("ana", 20), FAR, orange("bruno", 100, reserve=True), YARD, wire)
    battle.do(Move("ana", ((31, 50),)))
    assert (battle["bruno"].status, battle.table.acting) == ("active", "ana")


@pytest.mark.parametrize(("arrives", "over"), [(6, False), (7, True)])
def test_a_team_with_reserves_still_to_come_is_not_beaten(arrives, over):
    battle = scene(blue("ana", 20, kit=[CANNON]), FAR, orange("bruno", 100, arrives=arrives))
    battle.do(Attack("ana", "zed"), 1, 7)
    assert (battle.result == Result("blue", "last_standing")) == over


def case(**keys):
    return Objective(**{"id": "case", "name": "Case", "at": (22, 50), "points": 4, **keys})


def test_an_objective_scores_on_reaching_its_goal():
    battle = scene(blue("ana", 20), FAR, YARD, case(goal="yard"))
    battle.do(PickUp("ana", "case"))
    assert (battle["ana"].energy, totals(battle.table)["blue"]) == (8, 0)
    battle.do(Move("ana", ((29, 50),)))
    assert (battle.table.objectives["case"], totals(battle.table)["blue"]) == (Whereabouts(), 4)
    with refused("RND-4", "Already"):
        battle.do(PickUp("ana", "case"))


def test_one_without_a_goal_scores_for_whoever_has_it_at_the_end():
    battle = scene(blue("ana", 20), FAR, case(at=None, carrier="zed"))
    battle.do(EndBattle())
    assert (battle.result.winner, totals(battle.table)) == ("orange", {"blue": 0, "orange": 4})


def test_the_last_miniature_may_win_by_carrying_it_off_the_table():
    prize = case(at=None, carrier="ana", ends_battle=True)
    battle = scene(blue("ana", 1.25), FAR, side("blue", exit_edge="left"), prize)
    battle.do(Exit("ana"))
    assert battle.result == Result("blue", "condition")


def test_a_carrier_who_falls_drops_it():
    battle = scene(
        blue("ana", 20, kit=[CANNON]), orange("bruno", 40), FAR, case(at=None, carrier="bruno")
    )
    with refused("RND-4", "must be downed"):
        battle.do(PickUp("ana", "case"))
    battle.do(Attack("ana", "bruno"), 3, 7)
    assert battle.table.objectives["case"] == Whereabouts((40, 50))


def test_it_is_taken_from_a_friend_in_contact_and_put_down():
    battle = scene(blue("ana", 20), blue("bea", 22.5), FAR, case(at=None, carrier="bea"))
    battle.do(PickUp("ana", "case"))
    battle.do(PutDown("ana", "case"))
    assert (battle.table.objectives["case"], battle["ana"].energy) == (Whereabouts((20, 50)), 7)


@pytest.mark.parametrize(
    ("things", "why"),
    [
        ([case(at=(24.3, 50))], "within 1 K"),
        ([case(at=(24, 50)), wall(22, 2)], "no wall"),
        ([case(sides=("orange",))], "another side"),
        ([case(), case(id="map", at=None, carrier="ana")], "already carries"),
        ([case(), orange("bruno", 17.5)], "engaged"),
    ],
)
def test_what_cannot_be_picked_up(things, why):
    with refused("RND-4", why):
        scene(blue("ana", 20), FAR, *things).do(PickUp("ana", "case"))


def test_allies_share_their_points():
    allies = [side("blue", team="west"), side("green", team="west")]
    gift = Trigger(id="gift", round=1, points=2, side="green")
    battle = scene(blue("ana", 20), green("gil", 30), FAR, *allies, gift)
    battle.do(EndBattle())
    assert battle.result.winner == "west"
