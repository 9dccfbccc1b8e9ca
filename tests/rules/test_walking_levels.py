"""Walking, routes and set-up among flyers, transports and their riders."""

import pytest

from tests.scenes import (
    SWORD,
    blue,
    box,
    door,
    orange,
    refused,
    scenario,
    scene,
    side,
    squad,
    wall,
    woods,
)
from wartime_sim.engine.battle import Battle
from wartime_sim.model.orders import Charge, Climb, Deploy, Join, LeaveMelee, Move, WorkDoor
from wartime_sim.rules.deployment import setup_problems
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.squad_routing import SquadNavigator
from wartime_sim.rules.squads import parts

LEVELS = (-1, 1, 2, 3, 4)
Y = 49.5  # these places are on squares too
ACROSS = Move("ana", ((31.5, Y),))
GROUNDED = blue("ida", 1.5, 1.5)  # or the battle would be lost at once (RND-4)
either_way = pytest.mark.parametrize("rules", [{"grid": False}, {"grid": True}])


def ana(level, x=16.5, **keys):
    return blue("ana", x, Y, level=level, levels=LEVELS, **keys)


def far():
    return orange("zoe", 181.5, Y)


def cart(make=blue, x=43.5):
    return make("cart", x, Y, base_cm=9, mov=4, seats=4, kit=())


@pytest.mark.rule("MOV-4")
@either_way
@pytest.mark.parametrize("level", [-1, 2, 4])
def test_off_the_ground_nothing_on_it_is_in_the_way(level, rules):
    things = woods(10, 40), wall(21, 5), orange("bruno", 25.5, Y), GROUNDED
    battle = scene(ana(level), *things, rules=rules)
    assert battle.plan(ACROSS).energy == 5
    path = Navigator(battle.table, battle["ana"]).to_point((25.5, Y))
    assert (path[-1], battle.plan(Move("ana", path)).energy) == ((25.5, Y), 3)


@pytest.mark.rule("MOV-4")
@either_way
def test_terrain_over_5_k_stops_only_those_at_level_2(rules):
    tower = wall(21, 5.5, width=3, top=45, bottom=54)
    assert scene(ana(4), far(), GROUNDED, tower, rules=rules).plan(ACROSS).energy == 5
    battle = scene(ana(2), far(), tower, rules=rules)
    with refused("MOV-8"):
        battle.do(ACROSS)
    battle.do(Move("ana", Navigator(battle.table, battle["ana"]).to_point((31.5, Y))))
    assert battle["ana"].at == (31.5, Y)


@pytest.mark.rule("MOV-4")
@either_way
def test_those_at_one_level_are_in_each_others_way(rules):
    with refused("BAS-1"):
        scene(ana(2), blue("eva", 25.5, Y, level=2, levels=LEVELS), far(), rules=rules).do(ACROSS)


@pytest.mark.rule("MOV-4")
def test_doors_climbs_and_charges_do_not_cross_levels():
    battle = scene(ana(2, 18.75, kit=[SWORD]), orange("bruno", 40, Y), door(20), wall(16.5, 6))
    with refused("MOV-4"):
        battle.do(WorkDoor("ana", "door"))
    with refused("MOV-4"):
        battle.do(Climb("ana", "wall"))
    with refused("MOV-7"):
        battle.do(Charge("ana", "bruno"))


@pytest.mark.rule("MOV-4")
def test_one_overhead_does_not_bar_the_way_out_of_a_melee():
    flyer = blue("eva", 13.5, Y, level=2, levels=LEVELS)
    battle = scene(ana(1), orange("bruno", 19, Y), flyer)
    battle.do(LeaveMelee("ana"), 2, 9)
    assert battle["ana"].at == pytest.approx((13.5, Y), abs=0.01)


@pytest.mark.rule("MOV-10")
def test_a_transport_holds_nobody_in_a_melee():
    battle = scene(ana(1, 37.75), cart(orange), orange("bruno", aboard="cart"))
    battle.do(LeaveMelee("ana"))
    assert battle["ana"].at == pytest.approx((34.75, Y), abs=0.01)


@pytest.mark.rule("SQD-1")
@either_way
@pytest.mark.parametrize(("x", "level", "count"), [(37.5, 1, 1), (31.5, 1, 2), (37.5, 2, 2)])
def test_riders_are_linked_through_their_transport_at_one_level(x, level, count, rules):
    band = squad("band", ana(level, x), blue("eva", aboard="cart"), blue("ida", aboard="cart"))
    table = scene(band, cart(), far(), rules=rules).table
    assert len(parts(table, table.standing("band"))) == count
    assert [each.id for each in SquadNavigator(table, "band").movers] == ["ana"]


@pytest.mark.rule("SQD-9")
def test_a_transport_is_not_joined():
    with refused("SQD-9"):
        scene(ana(1, 37), cart(), far()).do(Join("ana", "cart"))


@pytest.mark.rule("RND-4")
@either_way
def test_riders_are_deployed_with_their_transport(rules):
    band = squad("band", blue("eva", aboard="cart"), blue("ana"))
    made = scenario(band, cart(x=None), far(), side("blue", deploy=box(0, 30)), rules=rules)
    assert setup_problems(made) == []
    battle = Battle(made, 1)
    battle.apply(Deploy("band", (22.5, Y)))
    assert battle.table["eva"].status == "undeployed"
    battle.apply(Deploy("cart", (13.5, Y)))
    assert [each.at for each in battle.table.standing("band")] == [(13.5, Y), (22.5, Y)]


@pytest.mark.rule("RND-4")
def test_a_reserve_needs_a_place_or_a_zone_but_no_room_yet():
    on_top, nowhere = blue("eva", 16.5, Y, arrives=2), blue("ida", arrives=2)
    problems = setup_problems(scenario(ana(1), on_top, nowhere, far()))
    assert [each.place for each in problems] == ["miniatures[ida].at"]
    assert setup_problems(scenario(ana(1), nowhere, far(), side("blue", deploy=box(0, 9)))) == []
