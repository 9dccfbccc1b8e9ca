import pytest

from tests.scenes import (
    blue,
    box,
    checks,
    door,
    modifiers,
    of,
    orange,
    piece,
    platform,
    refused,
    scene,
    wall,
    woods,
)
from wartime_sim.model import events as ev
from wartime_sim.model.orders import Attack, Face, Move
from wartime_sim.rules.basics import engaged_with, feet

FAR = orange("far", 190, 5)


def to(*xs):
    return Move("ana", tuple((x, 50) for x in xs))


def costs(order, *things, x=20, **profile):
    plan = scene(blue("ana", x, **profile), FAR, *things).plan(order)
    return [stride.difficulty for stride in plan.strides], plan.hurdles


@pytest.mark.rule("MOV-1", "BAS-4")
@pytest.mark.parametrize(("height", "step"), [(0.3, 3), (1, 3), (1.49, 3), (1.5, 6), (2.5, 9)])
def test_a_step_is_the_miniatures_height_rounded(height, step):
    assert costs(to(20 + 2 * step), height_k=height) == ([1, 1], 0)
    assert costs(to(20.02 + 2 * step), height_k=height) == ([1, 1, 1], 0)


@pytest.mark.rule("MOV-1")
def test_a_path_is_cut_into_steps_from_its_start_round_its_corners():
    battle = scene(blue("ana", 20), FAR)
    moves = of(ev.Moved, battle.do(Move("ana", ((24, 50), (24, 53)))))
    assert [each.path[-1] for each in moves] == [(23, 50), (24, 52), (24, 53)]
    assert battle["ana"].energy == 7
    with refused("MOV-1"):
        battle.do(Move("ana", ((24, 53),)))


@pytest.mark.rule("MOV-2", "ACT-2")
def test_turning_is_free_draws_no_reaction_and_is_for_ones_own_activation():
    battle = scene(blue("ana", 20), orange("bruno", 50), reactions=True)
    battle.do(Face("ana", -90))
    assert (battle["ana"].facing, battle["ana"].energy, battle.pending.kind) == (270, 10, "act")
    with refused("MOV-2"):
        battle.do(Face("bruno", 0))
    battle.do(Attack("ana", "bruno"), 9)
    assert battle["ana"].facing == 0
    with refused("MOV-2"):
        battle.do(Move("bruno", ((50, 53),), facing=0))
    battle.do(Move("bruno", ((50, 53),)))
    assert battle["bruno"].facing == 180


@pytest.mark.rule("MOV-2")
@pytest.mark.parametrize(("facing", "expected"), [(None, 90), (200, 200)])
def test_a_move_ends_facing_as_told_or_the_way_it_went(facing, expected):
    battle = scene(blue("ana", 20), FAR)
    battle.do(Move("ana", ((20, 58),), facing))
    assert battle["ana"].facing == expected


@pytest.mark.rule("MOV-3")
@pytest.mark.parametrize(
    ("things", "expected"),
    [
        ([woods(24, 25)], [1, 2, 1]),
        ([woods(23, 26)], [1, 2, 1]),
        ([woods(22, 28), piece("river", box(27, 28), difficulty=3)], [2, 2, 3]),
        ([piece("river", box(0, 40, 50.1), difficulty=3)], [1, 1, 1]),  # only the rim is wet
        ([piece("river", box(22, 28), difficulty=3), platform(21, 29, 0.2)], [1, 1, 1]),
    ],
)
def test_a_step_costs_the_worst_ground_under_the_centre(things, expected):
    assert costs(to(29), *things) == (expected, 0)


@pytest.mark.rule("MOV-6", "BAS-2")
@pytest.mark.parametrize(("own", "other"), [(2.5, 2.5), (2, 5), (6, 2)])
@pytest.mark.parametrize("passing", [False, True])
def test_enemies_keep_a_klik_apart(own, other, passing):
    def approach(gap):
        apart = (own + other) / 2 + gap
        bruno = orange("bruno", *((32, 50 + apart) if passing else (44 + apart, 50)), base_cm=other)
        return costs(to(44), bruno, base_cm=own)

    assert approach(3.002) == approach(3) == ([1] * 8, 0)
    with refused("MOV-6", "Bruno"):
        approach(2.998)


@pytest.mark.rule("MOV-6")
def test_a_move_into_contact_may_enter_any_zone_in_its_last_two_kliks():
    bruno = orange("bruno", 40.5)
    battle = scene(blue("ana", 20), bruno, orange("cai", 36, 54))
    battle.do(to(38))
    assert engaged_with(battle.table, battle["ana"]) == [battle["bruno"]]
    with refused("MOV-6", "Cai"):
        costs(to(38), bruno, orange("cai", 35, 54))


@pytest.mark.rule("MOV-6")
def test_one_already_too_near_may_go_no_closer_unless_it_engages():
    bruno = orange("bruno", 24)
    assert costs(to(19.5), bruno) == costs(to(21.5), bruno) == ([1], 0)
    with refused("MOV-6"):
        costs(to(20.5), bruno)


@pytest.mark.rule("MOV-6", "BAS-2")
def test_a_wall_or_a_height_between_lifts_the_klik():
    assert costs(to(26), orange("bruno", 30), wall(27.5)) == ([1, 1], 0)
    assert costs(to(26), orange("bruno", 30), platform(29, 40, 1)) == ([1, 1], 0)


@pytest.mark.rule("MOV-6")
def test_the_engaged_cannot_walk_away():
    with refused("MOV-6"):
        costs(to(10), orange("bruno", 22.5))


@pytest.mark.rule("MOV-8")
@pytest.mark.parametrize("tall", [1, 1.3])
@pytest.mark.parametrize(
    ("share", "cost", "hurdles"),
    [(0.39, 1, 0), (0.4, 2, 0), (0.69, 2, 0), (0.7, 3, 1), (0.89, 3, 1)],
)
def test_an_obstacle_counts_once_where_the_base_first_touches_it(tall, share, cost, hurdles):
    assert costs(to(29), wall(24, share * tall), height_k=tall) == ([cost, 1, 1], hurdles)


@pytest.mark.rule("MOV-8", "SEE-7")
@pytest.mark.parametrize(
    ("thing", "x", "rule"),
    [(wall(24, 0.9), 29, "MOV-8"), (wall(24), 23, "MOV-8"), (door(24), 29, "SEE-7")],
)
def test_no_move_crosses_what_is_tall_or_ends_on_an_obstacle(thing, x, rule):
    with refused(rule):
        costs(to(x), thing)


@pytest.mark.rule("MOV-8")
def test_there_and_back_is_two_crossings_and_touching_obstacles_are_one():
    assert costs(to(29, 20), wall(24)) == ([2, 1, 1, 2, 1, 1], 0)
    assert costs(to(29), wall(24), wall(25, id="next")) == ([2, 1, 1], 0)


@pytest.mark.rule("MOV-8")
def test_height_is_taken_from_the_movers_feet():
    assert costs(to(29), platform(10, 40, 1), wall(24, 1.5)) == ([2, 1, 1], 0)


@pytest.mark.rule("MOV-8", "SEE-7")
def test_a_lintel_is_walked_under_by_those_who_fit_and_a_deck_by_nobody():
    lintel = wall(24, 2.2, bottom_k=1.5)
    assert costs(to(29), lintel) == ([1, 1, 1], 0)
    with refused("MOV-8"):
        costs(to(29), lintel, height_k=1.6)
    with refused("MOV-8"):
        costs(to(29), platform(24, 25, 2.2, bottom_k=1.5))


@pytest.mark.rule("MOV-8")
def test_a_passed_check_carries_the_mover_over():
    battle = scene(blue("ana", 20), FAR, wall(26, 0.8))
    assert checks(battle.do(to(32), 4)) == [("ana", "obstacle", 4)]
    assert (battle["ana"].at, battle["ana"].energy) == ((32, 50), 4)


@pytest.mark.rule("MOV-8", "COM-17")
def test_a_failed_check_spends_the_step_stops_and_unbalances_for_the_activation():
    battle = scene(blue("ana", 20), orange("bruno", 20, 80), wall(26, 0.8))
    battle.do(to(32), 5)
    assert (battle["ana"].at[0], battle["ana"].energy) == (pytest.approx(24.75, abs=0.02), 6)
    assert modifiers(battle.plan(Attack("ana", "bruno")).hit) == {"COM-17": -1}
    assert modifiers(battle.again("ana").plan(Attack("ana", "bruno")).hit) == {}


@pytest.mark.rule("MOV-8")
def test_whoever_has_its_centre_on_a_standable_piece_stands_at_its_height():
    battle = scene(blue("ana", 20), FAR, platform(24, 40, 0.5))
    battle.do(to(24.1))
    assert (feet(battle.table, battle["ana"]), battle["ana"].energy) == (0.5, 7)


@pytest.mark.rule("MOV-8")
def test_a_drop_is_an_obstacle_of_its_height_but_a_slope_is_only_ground():
    assert costs(to(29), platform(10, 24, 0.5)) == ([1, 2, 1], 0)
    assert costs(to(29), platform(10, 24, 0.8)) == ([1, 3, 1], 1)
    with refused("MOV-8"):
        costs(to(29), platform(10, 24, 1))
    assert costs(to(32), platform(24, 28, 2, slope=True, difficulty=2)) == ([1, 2, 2, 1], 0)
