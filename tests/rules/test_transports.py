import math

import pytest

from tests.scenes import (
    GRENADE,
    RIFLE,
    SWORD,
    blue,
    box,
    checks,
    formation,
    modifiers,
    of,
    orange,
    piece,
    refused,
    scene,
    side,
    squad,
    wall,
    weapon,
)  # fmt: skip
from wartime_sim.model import events as ev
from wartime_sim.model.orders import (
    Attack,
    Charge,
    Coordinate,
    Decline,
    Disembark,
    Drive,
    Embark,
    Exit,
    GoOn,
    Move,
    Pivot,
    RefereeSet,
    Together,
)  # fmt: skip
from wartime_sim.model.scenario import Scoring
from wartime_sim.rules import areas, piloting, sight
from wartime_sim.rules.weapons import usable

CANNON = weapon("cannon", damage=3, range_k=20, energy=4, arc=90)
GRID = {"grid": True}


def truck(x=20, y=50, make=blue, **keys):
    """MOV 4 is a step of 12 cm."""
    usual = {"mov": 4, "seats": 2, "base_cm": 6, "height_k": 1.5, "con": 6, "kit": ()}
    return make("truck", x, y, **usual | keys)


def rider(id="ana", make=blue, **keys):
    return make(id, aboard="truck", **keys)


def far():
    return orange("bruno", 190, 90)


def straight(cm):
    return Drive("ana", ((cm, 0),))


@pytest.mark.rule("MOV-1", "MOV-10")
def test_a_transport_steps_its_mov_on_its_drivers_energy_and_carries_its_riders():
    battle = scene(rider(), rider("eva"), truck(), far())
    battle.do(straight(30))  # two steps of 12 cm and a short one
    assert [battle[each].at for each in ("truck", "ana", "eva")] == [(50, 50)] * 3
    assert (battle["ana"].energy, battle["eva"].energy) == (7, 10)


@pytest.mark.rule("MOV-2")
def test_a_transport_turns_up_to_45_degrees_and_only_after_a_step():
    battle = scene(rider(), truck(), far())
    for legs in (((12, 46),), ((0, 10),), ()):
        with refused("MOV-2"):
            battle.do(Drive("ana", legs))
    battle.do(Drive("ana", ((12, 45), (10, 45))))
    assert battle["truck"].at == pytest.approx((32 + 7.071, 50 + 7.071))
    assert battle["truck"].facing == 90


@pytest.mark.rule("MOV-2", "ACT-5")
@pytest.mark.parametrize(("rules", "left"), [({}, 8), ({"pivot_energy": 5}, 5)])
def test_a_transport_pivots_as_an_action(rules, left):
    battle = scene(rider(), truck(), far(), rules=rules)
    battle.do(Pivot("ana", 180))
    assert (battle["truck"].facing, battle["ana"].energy) == (180, left)


@pytest.mark.rule("MOV-10")
@pytest.mark.parametrize(("rules", "most"), [({}, 10), ({"transport_steps": 4}, 4)])
def test_a_transports_steps_are_shared_by_all_who_drive_it_in_a_round(rules, most):
    battle = scene(rider(), rider("eva"), truck(), far(), rules=rules)
    battle.do(straight(12 * (most - 1)))
    battle.turn_of("eva")
    with refused("MOV-10", "Steps left"):
        battle.do(Drive("eva", ((24, 0),)))
    battle.do(Drive("eva", ((12, 0),)))
    battle.turn_of("ana").do(straight(12))
    assert battle["truck"].at == (20 + 12 * (most + 1), 50)


@pytest.mark.rule("MOV-10", "MOV-3", "MOV-8")
def test_rough_ground_and_low_walls_cost_more_and_chest_high_ones_stop_it():
    mud = piece("mud", box(36, 40), difficulty=3, height_k=0)
    battle = scene(rider(), truck(), far(), mud, wall(50, 0.75), wall(80, 1.1, id="high"))
    assert [pace.difficulty for pace in battle.plan(straight(48)).paces] == [1, 3, 2, 1]
    with refused("MOV-8", "High"):
        battle.do(straight(72))


@pytest.mark.rule("ACT-5", "MOV-10")
@pytest.mark.parametrize(("rules", "cost"), [({}, 2), ({"embark_energy": 1}, 1)])
def test_embarking_and_disembarking_in_contact(rules, cost):
    battle = scene(blue("ana", 24.25), truck(), far(), rules=rules)
    battle.do(Embark("ana", "truck"))
    assert (battle["ana"].aboard, battle["ana"].energy) == ("truck", 10 - cost)
    battle.do(Disembark("ana"))
    assert (battle["ana"].aboard, battle["ana"].energy) == (None, 10 - 2 * cost)
    assert battle["ana"].at == pytest.approx((15.75, 50), abs=0.01)


@pytest.mark.rule("ACT-5", "MOV-10")
def test_embarking_needs_contact_a_seat_and_a_friendly_transport():
    with refused("ACT-5", "contact"):
        scene(blue("ana", 26), truck(), far()).do(Embark("ana", "truck"))
    with refused("MOV-10", "seat"):
        scene(blue("ana", 24.25), rider("eva"), truck(seats=1), far()).do(Embark("ana", "truck"))
    with refused("MOV-10", "friendly"):
        scene(blue("ana", 24.25), truck(make=orange), far()).do(Embark("ana", "truck"))


@pytest.mark.rule("MOV-10")
def test_a_rider_does_not_walk_and_nobody_on_foot_drives():
    battle = scene(squad("crew", rider(), blue("eva", 24.25)), truck(), far())
    walk = Move("ana", ((10, 50),))
    for order in (walk, Together("crew", (walk,)), Charge("ana", "bruno"), Drive("eva", ((3, 0),))):
        with refused("MOV-10"):
            battle.do(order)


@pytest.mark.rule("MOV-10", "SEE-5")
def test_a_mounted_weapon_fires_in_its_own_arc_with_the_gunners_attribute_and_energy():
    broadside = weapon("cannon", range_k=20, energy=4, arc=90, mount=90)
    foes = orange("bruno", 50), orange("carla", 20, 80)
    battle = scene(rider(agi=6), truck(kit=[broadside]), *foes)
    with refused("SEE-5"):
        battle.do(Attack("ana", "bruno", "cannon"))
    events = battle.do(Attack("ana", "carla", "cannon"), 6, 5)
    assert checks(events)[0] == ("ana", "hit", 6)
    assert (battle["carla"].wounds, battle["ana"].energy, battle["truck"].facing) == (2, 6, 0)


@pytest.mark.rule("MOV-10", "COM-11")
def test_a_fumble_wears_the_mounted_weapon():
    battle = scene(rider(), truck(kit=[CANNON]), orange("bruno", 50))
    battle.do(Attack("ana", "bruno"), 10, 5)
    assert (battle["truck"].gear[0].quality, battle["ana"].gear[0].quality) == (2, 3)


@pytest.mark.rule("SEE-4")
def test_a_mounted_weapon_fires_from_its_barrel():
    def shot(barrel_k):
        gun = weapon("cannon", range_k=20, barrel_k=barrel_k)
        battle = scene(rider(), truck(kit=[gun]), orange("bruno", 60), wall(25, 0.8))
        return battle.plan(Attack("ana", "bruno"))

    assert shot(1.4).lines.cover is None
    with refused("SEE-4"):
        shot(0.4)


@pytest.mark.rule("MOV-10")
def test_only_in_an_open_transport_do_riders_fire_their_own_weapons():
    def battle(open):
        return scene(rider(kit=[SWORD, RIFLE]), truck(kit=[CANNON], open=open), orange("bruno", 50))

    def ids(table):
        return [each.id for each, _ in usable(table, table["ana"])]

    assert ids(battle(True).table) == ["cannon", "rifle", "bare-hands"]
    assert ids(battle(False).table) == ["cannon", "bare-hands"]
    assert battle(True).plan(Attack("ana", "bruno", "rifle")).mounted_on is None
    with refused("MOV-10", "closed"):
        battle(False).do(Attack("ana", "bruno", "rifle"))


@pytest.mark.rule("MOV-10")
def test_only_in_an_open_transport_are_riders_targeted_and_then_with_cover_2():
    battle = scene(orange("bruno", 50), rider(), truck(open=True))
    assert checks(battle.do(Attack("bruno", "ana"), 3, 2))[1] == ("ana", "defense", 2)
    battle = scene(orange("bruno", 50), rider(), truck())
    assert not sight.notices(battle.table, battle["bruno"], battle["ana"])
    assert sight.sees(battle.table, battle["ana"], battle["bruno"])
    with refused("MOV-10", "closed"):
        battle.do(Attack("bruno", "ana"))


@pytest.mark.rule("MOV-10", "COM-12")
@pytest.mark.parametrize(("open", "caught"), [(False, {}), (True, {"ana": 2})])
def test_an_area_reaches_the_riders_of_an_open_transport_only(open, caught):
    battle = scene(orange("bruno", 50, kit=[GRENADE]), rider(), truck(open=open))
    under = areas.under(battle.table, battle.plan(Attack("bruno", "truck")))
    assert {e.miniature.id: e.cover and e.cover.value for e in under} == {"truck": None, **caught}


@pytest.mark.rule("COM-15")
def test_shooting_from_a_transport_that_moved_5_k_is_at_minus_1_until_its_next_activation():
    battle = scene(rider(), truck(kit=[CANNON]), orange("bruno", 70))

    def penalty():
        return modifiers(battle.plan(Attack("ana", "bruno")).hit).get("COM-15")

    battle.do(straight(12))
    assert penalty() is None
    battle.do(straight(3))
    assert penalty() == -1
    battle.turn_of("bruno").do(Move("bruno", ((55, 50),)))
    assert modifiers(battle.plan(Attack("bruno", "truck")).hit)["COM-15"] == -1
    battle.turn_of("ana").do(straight(1))
    assert [e.reason for e in battle.plan(Attack("ana", "bruno")).hit.modifiers] == ["fast_target"]


@pytest.mark.rule("COM-15")
def test_speed_counts_once_when_both_have_moved():
    battle = scene(orange("bruno", 85), rider(), truck(kit=[CANNON]))
    battle.do(Move("bruno", ((70, 50),)))
    battle.turn_of("ana").do(straight(15))
    assert modifiers(battle.plan(Attack("ana", "bruno")).hit)["COM-15"] == -1


@pytest.mark.rule("MOV-10", "COM-4")
def test_a_transport_does_not_roll_in_melee_and_is_not_held():
    battle = scene(orange("bruno", 15.75, kit=[SWORD]), rider(), truck(open=True))
    with refused("MOV-10", "melee"):
        battle.do(Attack("bruno", "ana", "sword"))
    events = battle.do(Attack("bruno", "truck"), 4, 5)
    assert checks(events) == [("bruno", "hit", 5), ("truck", "defense", 0)]
    battle.turn_of("ana").do(straight(12))
    assert (battle["truck"].at, battle["truck"].wounds) == ((32, 50), 2)


@pytest.mark.rule("MOV-10", "FRM-14")
def test_a_transport_rolls_no_die_against_a_formation():
    pikes = formation("pikes", blue, 6, 20, width=3, kit=[SWORD])
    battle = scene(pikes, truck(25.5, make=orange), rider(make=orange))
    assert [each.unit for each in battle.plan(Attack("pikes", "truck")).fighters] == ["pikes"]


@pytest.mark.rule("MOV-10", "SQD-4", "SQD-7")
def test_riders_do_not_share_a_mounted_weapon_in_one_order():
    crew = squad("crew", rider(), rider("eva"))
    battle = scene(crew, truck(kit=[CANNON], open=True), orange("bruno", 50))
    assert [e.weapon.id for e in battle.plan(Attack("crew", "bruno")).dice] == ["cannon", "rifle"]
    assert battle.plan(Coordinate("crew", "bruno", "ana", ("eva",))).support[0].weapon == RIFLE
    with refused("MOV-10", "One gunner"):
        battle.do(Together("crew", (Attack("ana", "bruno"), Attack("eva", "bruno"))))


@pytest.mark.rule("MOV-10", "FRM-11")
def test_a_volley_at_a_squad_passes_over_those_in_a_closed_transport():
    reds = squad("reds", rider(make=orange), orange("eva", 50, 54.25))
    battle = scene(formation("line", blue, 4, 20), truck(50, make=orange), reds)
    assert [each.victim for each in battle.plan(Attack("line", "reds")).marks] == ["eva"]


def paused():
    """Bruno sees 60 cm, and so first sees the truck after its second step."""
    battle = scene(rider(), truck(), orange("bruno", 100), reactions=True)
    battle.do(straight(48))
    assert (battle.pending.kind, battle["truck"].at, battle["ana"].energy) == ("react", (44, 50), 8)
    return battle


@pytest.mark.rule("ACT-2", "MOV-10")
@pytest.mark.parametrize(("answer", "x", "energy"), [(GoOn(), 68, 6), (Decline(), 44, 8)])
def test_a_reaction_pauses_a_drive_which_may_then_go_on(answer, x, energy):
    battle = paused()
    battle.do(Attack("bruno", "truck"), 9)
    battle.do(answer)
    assert (battle.pending.kind, battle["truck"].at, battle["ana"].energy) == (
        "act",
        (x, 50),
        energy,
    )


@pytest.mark.rule("ACT-2", "MOV-10")
def test_a_drive_goes_on_by_itself_when_nobody_reacts():
    battle = paused()
    battle.do(Decline())
    assert (battle.pending.kind, battle["truck"].at) == ("act", (68, 50))


@pytest.mark.rule("ACT-2", "MOV-10")
def test_a_rider_reacts_with_a_mounted_weapon_or_one_step_at_double_cost():
    battle = scene(orange("bruno", 70), rider(), truck(kit=[CANNON]), reactions=True)
    battle.do(Move("bruno", ((67, 50),)))
    assert Attack("ana", "bruno", "cannon") in battle.pending.options
    with refused("ACT-2"):
        battle.do(straight(24))
    battle.do(straight(12))
    assert (battle["truck"].at, battle["ana"].energy) == ((32, 50), 8)


@pytest.mark.rule("MOV-10", "ACT-2")
def test_a_transport_wrecked_on_its_way_stops_and_sets_its_riders_down():
    things = rider(), rider("eva"), truck(con=2), orange("bruno", 100)
    battle = scene(*things, reactions=True)
    battle.do(straight(48))
    events = battle.do(Attack("bruno", "truck"), 2, 5)
    assert (battle["truck"].status, battle["truck"].at) == ("unconscious", (44, 50))
    assert [each.unit for each in of(ev.Disembarked, events)] == ["ana", "eva"]
    for each in ("ana", "eva"):
        assert battle[each].active
        assert 4.24 <= math.dist(battle[each].at, (44, 50)) <= 5
    assert math.dist(battle["ana"].at, battle["eva"].at) >= 2.49
    assert battle.pending.kind == "act"


@pytest.mark.rule("MOV-10", "RND-4")
def test_a_transport_leaves_by_the_exit_edge_with_all_aboard():
    things = rider(), rider("eva"), truck(185), blue("ines", 20), orange("bruno", 50, 10)
    battle = scene(*things, side("blue", exit_edge="right"), scoring=Scoring(exit=2))
    with refused("RND-4"):
        battle.do(Exit("ana"))
    battle.do(RefereeSet("eva", status="unconscious"))
    battle.do(straight(12))
    events = battle.do(Exit("ana"))
    assert [battle[each].status for each in ("truck", "ana", "eva")] == ["left"] * 3
    assert [(e.about, e.points) for e in of(ev.Scored, events)] == [("truck", 2), ("ana", 2)]


@pytest.mark.rule("MOV-9", "MOV-10")
def test_on_a_grid_a_step_is_mov_squares_along_a_row_or_a_diagonal():
    battle = scene(rider(), truck(21, 51), orange("bruno", 187.5, 1.5), rules=GRID)
    with refused("MOV-9"):
        battle.do(Drive("ana", ((12, 30),)))
    battle.do(Drive("ana", ((12, 45), (12 * math.sqrt(2), 0))))
    assert (battle["truck"].at, battle["ana"].energy) == ((45, 63), 8)
    battle.do(Disembark("ana", (60, 64)))
    assert battle["ana"].at == (49.5, 64.5)


@pytest.mark.rule("MOV-2")
@pytest.mark.parametrize("goal", [(80, 50), (60, 75), (30, 20), (24, 51), (8, 80)])
def test_pointing_at_a_spot_drives_there(goal):
    battle = scene(rider(), truck(), far())
    battle.do(piloting.towards(battle.table, "ana", goal))
    assert math.dist(battle["truck"].at, goal) < 1.5


@pytest.mark.rule("MOV-2", "MOV-9")
@pytest.mark.parametrize("goal", [(81, 51), (60, 72), (45, 15)])
def test_pointing_at_a_square_drives_there(goal):
    battle = scene(rider(), truck(21, 51), orange("bruno", 187.5, 1.5), rules=GRID)
    battle.do(piloting.towards(battle.table, "ana", goal))
    assert battle["truck"].at == goal


@pytest.mark.rule("MOV-10")
@pytest.mark.parametrize(("thing", "x"), [(wall(60, 2), 57), (blue("eva", 5, 5), 140)])
def test_a_pointed_drive_stops_at_what_is_in_the_way_or_when_energy_runs_out(thing, x):
    battle = scene(rider(), truck(), far(), thing)
    battle.do(piloting.towards(battle.table, "ana", (190, 50)))
    assert battle["truck"].at == pytest.approx((x, 50), abs=0.02)


@pytest.mark.rule("MOV-9", "MOV-3")
def test_on_a_grid_each_step_costs_the_worst_square_that_it_enters():
    mud = piece("mud", box(42, 45), difficulty=3, height_k=0)
    battle = scene(rider(), truck(21, 51), orange("bruno", 187.5, 1.5), mud, rules=GRID)
    plan = battle.plan(Drive("ana", ((3, 0), (12, 0), (15, 0), (12, 0))))
    assert [pace.difficulty for pace in plan.paces] == [1, 1, 3, 1, 1]


@pytest.mark.rule("COM-14")
def test_a_transports_armour_does_not_hinder_its_gunner():
    battle = scene(rider(), truck(kit=[CANNON], defense=9), orange("bruno", 50))
    assert battle.plan(Attack("ana", "bruno")).hit.target == 4


@pytest.mark.rule("MOV-10", "RND-4")
@pytest.mark.parametrize(("goal", "x"), [((60, 50), 55.75), ((-20, 50), 3)])
def test_a_pointed_drive_ends_touching_an_enemy_or_an_edge(goal, x):
    battle = scene(rider(), truck(facing=0 if x > 20 else 180), far(), orange("carla", 60))
    battle.do(piloting.towards(battle.table, "ana", goal))
    assert battle["truck"].at == pytest.approx((x, 50), abs=0.02)
