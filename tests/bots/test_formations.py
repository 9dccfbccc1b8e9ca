"""What the tactician does with formations, in short scenes. Orange stands still unless told."""

import math

from tests.scenes import SWORD, VEST, blue, box, formation, orange, scenario, wall, weapon
from wartime_sim import bots
from wartime_sim.bots.errands import errand_of
from wartime_sim.bots.troops import Forces
from wartime_sim.engine.battle import Battle
from wartime_sim.model import orders
from wartime_sim.model.scenario import Scoring, Zone
from wartime_sim.rules import formations, scoring
from wartime_sim.rules.basics import foes_of

BOW = weapon("bow", damage=2, range_k=14, energy=5)
ARMED = {"kit": [SWORD, VEST]}


def ours(x, y=50, count=9, **keys):
    return formation("ours", blue, count, x, y, **{**ARMED, "rea": 5, **keys})


def theirs(x, y=50, count=9, **keys):
    return formation("theirs", orange, count, x, y, **{**ARMED, **keys})


def play(battle, until, rival=None):
    """Blue's orders, each with its round."""
    given = []
    while (decision := battle.pending) and not until(battle.table):
        bot = "tactician" if decision.side == "blue" else rival
        order = bots.choose(bot, decision) if bot else decision.options[0]
        given += [(battle.table.round, order)] * (decision.side == "blue")
        battle.apply(order)
    return given


def engaged(table):
    return bool(foes_of(table, "ours"))


def kinds(given):
    return [type(order) for _, order in given]


def test_it_goes_round_a_wall_to_an_enemy_who_stays_behind_it():
    house = wall(45, 3, width=6, top=36, bottom=64, climbable=False)
    battle = Battle(scenario(ours(34), theirs(75), house, rounds=5), 1)
    play(battle, engaged)
    assert engaged(battle.table)


def test_it_hunts_down_a_distant_enemy_and_arrives_with_a_charge_or_on_a_flank():
    battle = Battle(scenario(ours(15), theirs(105), rounds=5), 1)
    given = play(battle, engaged)
    assert engaged(battle.table)
    side = formations.side_struck(battle.table, "ours", "theirs")
    assert side != "front" or kinds(given)[-1] is orders.Charge


def test_it_gets_out_of_a_dead_end_in_which_it_cannot_turn():
    sides = (wall(40, 3, id=f"s{y}", width=12, top=y, bottom=y + 2) for y in (42.9, 55.1))
    end = wall(50, 3, top=43, bottom=57)
    battle = Battle(scenario(ours(46), theirs(10, 90, energy=0), *sides, end, rounds=4), 1)
    given = play(battle, lambda table: table.round > 1)
    assert kinds(given)[0] is orders.FormUp
    assert battle.table.centre("ours")[0] < 40


def test_it_takes_the_flank_or_rear_of_an_enemy_whom_a_friend_has_pinned():
    anvil = formation("anvil", blue, 8, 55, **ARMED, rea=3)
    battle = Battle(scenario(ours(48, 30, 6), anvil, theirs(60, count=8), rounds=4), 1)
    assert foes_of(battle.table, "anvil")
    while isinstance(
        order := bots.choose("tactician", battle.pending), orders.March | orders.Pivot
    ):
        battle.apply(order)
    assert order == orders.Charge("ours", "theirs", "sword")
    rolling = battle.preview(order).plan.attack.fighters
    assert next(each.foes for each in rolling if each.unit == "theirs") == ("anvil",)


def test_archers_close_to_range_and_shoot_a_ring_that_cannot_come_at_them():
    battle = Battle(scenario(ours(20, kit=[BOW]), theirs(80, figure="circle"), rounds=4), 1)
    given = kinds(play(battle, lambda table: table.round > 3))
    assert orders.Attack in given[given.index(orders.March) :]
    assert given.count(orders.Attack) >= 2
    assert not engaged(battle.table)


def test_archers_shoot_at_a_flyer():
    bat = orange("bat", 45, levels=(1, 2), level=2)
    battle = Battle(scenario(ours(20, kit=[BOW], agi=7), bat), 1)
    given = play(battle, lambda table: table.acting != "ours")
    assert orders.Attack("ours", "bat", "bow") in [order for _, order in given]


def test_it_marches_to_a_zone_and_holds_it_without_fidgeting():
    hill = Zone(id="hill", name="Hill", polygon=box(35, 55, 20, 40), points=3)
    battle = Battle(scenario(ours(20), theirs(190, energy=0), hill, rounds=3), 1)
    given = play(battle, lambda table: False)
    assert scoring.totals(battle.table)["blue"] == 9
    assert {type(order) for number, order in given if number == 3} == {orders.EndActivation}


def test_it_tends_a_wound_with_the_ene_that_is_left():
    battle = Battle(scenario(ours(20, figure="circle"), theirs(190)), 1)
    battle.apply(orders.RefereeSet("ours2", wounds=1))
    assert bots.choose("tactician", battle.pending).target == "ours2"


def test_it_starts_an_even_exchange_in_the_last_round_only_if_it_is_not_ahead():
    def first_order(fallen):
        spare = orange("spare", 190, 90, con=1, rea=1, energy=0)
        killer = blue("ana", 180, 90, agi=10, rea=6)
        scene = scenario(ours(55, count=8), theirs(60, count=8, energy=0), spare, killer, rounds=1)
        battle = Battle(scene, 1)
        while fallen and battle.table["spare"].active:
            battle.apply(orders.Attack("ana", "spare"))
        battle.apply(orders.EndActivation())
        return type(bots.choose("tactician", battle.pending))

    assert first_order(False) is orders.Attack
    assert first_order(True) is orders.EndActivation


def test_it_does_not_back_into_the_edge_before_an_enemy_who_comes_on():
    battle = Battle(scenario(ours(25, rea=3), theirs(115), rounds=6), 1)
    play(battle, engaged, "rusher")
    x, y = battle.table.centre("ours")
    assert engaged(battle.table)
    assert min(x, y, 100 - y) > 10


def test_two_tacticians_come_to_grips():
    battle = Battle(scenario(ours(30, rea=4), theirs(110), rounds=5), 1)
    play(battle, engaged, "tactician")
    assert engaged(battle.table)
    assert math.dist(battle.table.centre("ours"), (70, 50)) < 35


def test_it_marches_off_from_beside_an_enemy_who_is_too_near_to_turn():
    hill = Zone(id="hill", name="Hill", polygon=box(60, 80, 40, 60), points=3)
    beside = formation("theirs", orange, 4, 38.5, 58, **ARMED, facing=90, energy=0)
    battle = Battle(scenario(ours(40, count=6), beside, hill, rounds=1), 1)
    assert not engaged(battle.table)
    given = play(battle, lambda table: False)
    assert orders.FormUp not in kinds(given)
    assert battle.table.centre("ours")[0] > 55


def test_it_does_not_reform_in_a_pen_that_has_no_way_out():
    sides = (wall(40, 3, id=f"s{y}", width=12, top=y, bottom=y + 2) for y in (42.9, 55.1))
    ends = (wall(x, 3, id=f"e{x}", width=1, top=43, bottom=57) for x in (39, 51))
    battle = Battle(scenario(ours(46), theirs(10, 90, energy=0), *sides, *ends, rounds=3), 1)
    assert orders.FormUp not in kinds(play(battle, lambda table: False))


def test_archers_leave_a_zone_to_the_fighters():
    hill = Zone(id="hill", name="Hill", polygon=box(35, 55, 20, 40), points=3)
    bows = formation("bows", blue, 6, 28, 30, kit=[BOW])
    table = Battle(scenario(ours(20, 70), bows, theirs(190), hill, rounds=3), 1).table
    forces = Forces(table, "blue")
    assert errand_of(forces, table.standing("bows")[0]) is None
    assert errand_of(forces, table.standing("ours")[0]).id == "hill"


def test_with_time_in_hand_it_strikes_an_idle_enemy_where_it_cannot_strike_back():
    battle = Battle(scenario(ours(15), theirs(105, facing=180), rounds=7), 1)
    play(battle, engaged)
    assert engaged(battle.table)
    assert not formations.on_front(battle.table, battle.table.groups["theirs"], "ours")


def test_it_reforms_to_face_an_enemy_whom_it_can_neither_pass_nor_wheel_to():
    beside = formation("theirs", orange, 4, 39, 58, **ARMED, facing=90, energy=0)
    battle = Battle(scenario(ours(40, count=6), beside, rounds=1), 1)
    given = kinds(play(battle, lambda table: False))
    assert given[:3] == [orders.FormUp, orders.March, orders.Attack]


def test_in_a_tied_last_round_it_revives_a_casualty_before_it_marches():
    scene = scenario(ours(20, con=3), theirs(150, con=3), rounds=1, scoring=Scoring(casualty=1))
    battle = Battle(scene, 1)
    for name in ("ours9", "theirs9"):
        battle.apply(orders.RefereeSet(name, wounds=3))
    assert Forces(battle.table, "blue").lead == 0
    order = bots.choose("tactician", battle.pending)
    assert (type(order), order.target) == (orders.Heal, "ours9")
