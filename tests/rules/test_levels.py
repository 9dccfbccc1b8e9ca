import math

import pytest

from tests.scenes import (
    GRENADE,
    SWORD,
    blue,
    box,
    formation,
    of,
    orange,
    piece,
    refused,
    scene,
    side,
    squad,
    wall,
    woods,
)  # fmt: skip
from wartime_sim.model import events as ev
from wartime_sim.model.orders import (
    Attack,
    ChangeLevel,
    Disembark,
    Drive,
    EndActivation,
    Face,
    FormUp,
    Move,
    Pivot,
    RefereeSet,
)  # fmt: skip
from wartime_sim.model.scenario import Scoring
from wartime_sim.rules import areas, piloting, sight

ALL = (-1, 1, 2, 3, 4)


def flyer(id="ana", x=20, y=50, make=blue, level=1, **keys):
    return make(id, x, y, levels=ALL, level=level, **keys)


def plane(level, x=20, **keys):
    """MOV 4 is a step of 12 cm."""
    return flyer("plane", x, level=level, mov=4, seats=2, base_cm=6, **keys)


def pilot(id="ana"):
    return blue(id, aboard="plane")


def others():
    """Those at level 3 do not keep a side in the battle."""
    return blue("ines", 5, 5), orange("bruno", 190, 90)


@pytest.mark.rule("MOV-4")
def test_the_next_level_that_the_profile_lists_is_one_step_away():
    battle = scene(blue("ana", 20, levels=(1, 2, 3)), *others())
    for level in (-1, 1, 3):
        with refused("MOV-4"):
            battle.do(ChangeLevel("ana", level))
    battle.do(ChangeLevel("ana", 2))
    assert (battle["ana"].level, battle["ana"].energy) == (2, 9)


@pytest.mark.rule("MOV-4", "MOV-10")
def test_a_transport_changes_level_with_its_riders_for_one_of_its_steps():
    battle = scene(pilot(), plane(1), *others(), rules={"transport_steps": 1})
    battle.do(ChangeLevel("ana", 2))
    assert (battle["plane"].level, battle["ana"].level, battle["ana"].energy) == (2, 2, 9)
    with refused("MOV-10", "Steps left"):
        battle.do(ChangeLevel("ana", 1))
    with refused("MOV-4"):
        battle.do(Disembark("ana"))


@pytest.mark.rule("MOV-4")
def test_nobody_changes_level_after_attacking_in_that_activation():
    battle = scene(flyer(), orange("bruno", 50))
    battle.do(Attack("ana", "bruno"), 9)
    with refused("MOV-4", "after attacking"):
        battle.do(ChangeLevel("ana", 2))
    battle.again("ana").do(ChangeLevel("ana", 2))
    assert battle["ana"].level == 2


@pytest.mark.rule("MOV-4", "BAS-1", "MOV-6")
def test_there_must_be_room_at_the_new_level():
    with refused("BAS-1"):
        scene(flyer(level=2), blue("eva", 21), *others()).do(ChangeLevel("ana", 1))
    with refused("MOV-6"):
        scene(flyer(level=2), orange("bruno", 24)).do(ChangeLevel("ana", 1))
    roof = piece("roof", box(10, 30), solid=True, bottom_k=2, height_k=2.5)
    with refused("MOV-4", "overhead"):
        scene(flyer(), roof, *others()).do(ChangeLevel("ana", 2))


@pytest.mark.rule("MOV-5")
def test_at_level_3_a_character_flies_straight_in_full_steps_and_never_turns_on_the_spot():
    battle = scene(flyer(level=3), *others())
    for order in (
        Move("ana", ((23, 50),)),
        Drive("ana", ((4, 0),)),
        Pivot("ana", 90),
        Face("ana", 90),
    ):
        with refused("MOV-5"):
            battle.do(order)
    battle.do(Drive("ana", ((6, 45),)))
    assert (battle["ana"].at, battle["ana"].facing, battle["ana"].energy) == ((26, 50), 45, 8)


@pytest.mark.rule("MOV-5")
def test_at_level_3_a_move_comes_between_two_attacks_and_nobody_turns_to_aim():
    foes = flyer("carla", 50, 60, orange, 3), flyer("dora", 5, 50, orange, 3)
    battle = scene(flyer(level=3), *foes, *others())
    with refused("SEE-5"):
        battle.do(Attack("ana", "dora"))
    battle.do(Attack("ana", "carla"), 9)
    with refused("MOV-5"):
        battle.do(Attack("ana", "carla"))
    battle.do(Drive("ana", ((3, 0),)))
    battle.do(Attack("ana", "carla"), 9)
    assert (battle["ana"].facing, battle["ana"].energy) == (0, 1)


@pytest.mark.rule("MOV-5")
def test_one_that_ends_its_activation_without_moving_makes_a_free_step():
    battle = scene(flyer(level=3), *others())
    battle.do(EndActivation())
    assert (battle["ana"].at, battle["ana"].energy) == ((23, 50), 10)
    battle.turn_of("ana").do(Drive("ana", ((3, 0),)))
    battle.do(EndActivation())
    assert battle["ana"].at == (26, 50)


@pytest.mark.rule("MOV-5")
def test_a_compulsory_step_goes_on_until_there_is_room():
    battle = scene(flyer(level=3), flyer("eva", 23, level=3), *others())
    battle.do(EndActivation())
    assert battle["ana"].at == (26, 50)


@pytest.mark.rule("MOV-5", "MOV-10")
def test_a_transport_flies_on_once_all_aboard_have_let_it_be():
    battle = scene(pilot(), pilot("eva"), plane(3), *others())
    assert battle.turn_of("eva")["plane"].at == (20, 50)
    battle.do(EndActivation())
    assert battle["plane"].at == (32, 50)
    assert battle.turn_of("ana")["plane"].at == (32, 50)


@pytest.mark.rule("MOV-5", "RND-4")
@pytest.mark.parametrize(("edge", "cause", "points"), [("left", "flown", 0), ("right", "exit", 2)])
def test_flying_off_the_table_removes_it_and_scores_only_over_the_exit_edge(edge, cause, points):
    things = pilot(), plane(3, 180), *others(), side("blue", exit_edge=edge)
    battle = scene(*things, scoring=Scoring(exit=1))
    events = battle.do(Drive("ana", ((48, 0),)))
    assert of(ev.LeftTable, events) == [ev.LeftTable("plane", cause), ev.LeftTable("ana", cause)]
    assert sum(each.energy for each in of(ev.EnergySpent, events)) == 2
    assert sum(each.points for each in battle.table.score) == points


@pytest.mark.rule("MOV-5")
def test_a_compulsory_step_may_leave_the_table():
    battle = scene(flyer(x=198, level=3), *others())
    battle.do(EndActivation())
    assert battle["ana"].status == "left"


@pytest.mark.rule("MOV-5")
def test_pointing_near_the_edge_does_not_fly_off_by_accident():
    battle = scene(pilot(), plane(3, 176), *others())
    battle.do(piloting.towards(battle.table, "ana", (196, 50)))
    assert battle["plane"].at == (188, 50)


@pytest.mark.rule("MOV-5", "FRM-1")
def test_a_squad_at_two_levels_cannot_form_up():
    members = [flyer(f"f{n}", 20, 44 + 3 * n, level=1 + n % 2) for n in range(4)]
    with refused("MOV-5"):
        scene(squad("flock", *members), *others()).do(FormUp("flock"))


@pytest.mark.rule("MOV-7")
@pytest.mark.parametrize("own", ALL)
@pytest.mark.parametrize("theirs", ALL)
def test_sight_and_shots_cross_levels_only_between_1_and_2(own, theirs):
    battle = scene(flyer(level=own), flyer("carla", 50, 50, orange, theirs), *others())
    meet = own == theirs or (own, theirs) in ((1, 2), (2, 1))
    assert sight.notices(battle.table, battle["ana"], battle["carla"]) == meet
    if meet:
        battle.do(Attack("ana", "carla"), 4, 5)
        assert battle["carla"].wounds == 2
    else:
        with refused("MOV-7"):
            battle.do(Attack("ana", "carla"))


@pytest.mark.rule("MOV-7")
def test_one_straight_overhead_can_be_shot_but_not_fought():
    battle = scene(blue("ana", 20, kit=[SWORD, GRENADE]), flyer("carla", 20, 50, orange, 2))
    with refused("MOV-7"):
        battle.do(Attack("ana", "carla", "sword"))
    assert battle.plan(Attack("ana", "carla")).distance_cm == 0


@pytest.mark.rule("MOV-7", "FRM-11")
def test_a_volley_reaches_level_2_and_no_higher():
    foes = flyer("carla", 50, 50, orange, 2), flyer("dora", 50, 60, orange, 3)
    battle = scene(formation("line", blue, 4, 20), *foes)
    assert len(battle.plan(Attack("line", "carla")).dice) == 4
    with refused("MOV-7"):
        battle.do(Attack("line", "dora"))


@pytest.mark.rule("MOV-7", "SEE-3", "SEE-6")
def test_a_low_flyer_sees_over_walls_and_is_not_in_the_woods_beneath_it():
    def lines(level, *terrain):
        battle = scene(flyer(level=level), orange("bruno", 50), *terrain)
        return sight.lines_to(battle.table, battle["ana"], battle["bruno"])

    assert (lines(1, wall(30, 2)).sight, lines(2, wall(30, 2)).sight) == (False, True)
    assert lines(1, woods(10, 60)).cover is None
    assert lines(2, woods(10, 60)).cover.value == 1


@pytest.mark.rule("MOV-7", "COM-12")
def test_a_burst_catches_only_its_own_level():
    foes = orange("bruno", 50), flyer("carla", 50, 50, orange, 2), flyer("dora", 50, 53, orange, 2)
    battle = scene(blue("ana", 20, kit=[GRENADE]), *foes)

    def caught(order):
        return [each.miniature.id for each in areas.under(battle.table, battle.plan(order))]

    assert caught(Attack("ana", at=(47, 50))) == ["bruno"]
    assert caught(Attack("ana", "carla")) == ["carla", "dora"]
    battle.do(Attack("ana", "carla"), 4, 5, 5)
    assert [battle[each].wounds for each in ("bruno", "carla", "dora")] == [0, 3, 3]


@pytest.mark.rule("MOV-4", "COM-2")
def test_a_flyer_who_is_downed_drops_to_the_nearest_free_ground():
    battle = scene(blue("ana", 20), flyer("carla", 50, 50, orange, 2, con=2), orange("bruno", 50))
    battle.do(Attack("ana", "carla"), 4, 5)
    assert (battle["carla"].level, battle["carla"].wounds) == (1, 2)
    assert 2.49 <= math.dist(battle["carla"].at, (50, 50)) <= 3


@pytest.mark.rule("MOV-4", "MOV-10")
def test_the_riders_of_a_downed_aircraft_are_set_down_on_the_ground():
    battle = scene(pilot(), plane(2), *others())
    battle.do(RefereeSet("plane", wounds=4))
    assert (battle["plane"].level, battle["ana"].level, battle["ana"].aboard) == (1, 1, None)
    assert 4.24 <= math.dist(battle["ana"].at, battle["plane"].at) <= 5
