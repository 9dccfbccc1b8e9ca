"""Play on squares. Here a square is 3 cm, and `at(3, 10)` is the middle of column 3, row 10."""

import random

import pytest

from tests.scenes import (
    SWORD,
    blue,
    box,
    formation,
    of,
    orange,
    piece,
    refused,
    scenario,
    scene,
    side,
    squad,
)
from wartime_sim.engine.battle import Battle
from wartime_sim.model import events as ev
from wartime_sim.model.orders import (
    Attack,
    Charge,
    Climb,
    Deploy,
    EndActivation,
    Exit,
    FollowUp,
    FormUp,
    GoOn,
    LeaveMelee,
    Move,
    Together,
    WorkDoor,
)
from wartime_sim.rules.basics import in_contact
from wartime_sim.rules.deployment import setup_problems, spots
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.squad_routing import SquadNavigator
from wartime_sim.rules.squads import parts
from wartime_sim.rules.walking import walk

pytestmark = pytest.mark.rule("MOV-9")

GRID = {"grid": True}
DOOR = {"door": True, "climbable": False}


def at(column, row=10):
    return (3 * column + 1.5, 3 * row + 1.5)


def ana(column=3, row=10, **keys):
    return blue("ana", *at(column, row), **keys)


def bruno(column=60, row=30, **keys):
    return orange("bruno", *at(column, row), **keys)


def filled(id, left, right, top, bottom, height_k=2, **keys):
    """Those columns and rows, both ends included."""
    outline = box(3 * left, 3 * right + 3, 3 * top, 3 * bottom + 3)
    return piece(id, outline, height_k=height_k, **{"solid": True, "opaque": True, **keys})


def edge(id, column, top=0, bottom=32, height_k=2, **keys):
    """A wall 0.8 cm thick along the left side of a column."""
    outline = box(3 * column - 0.4, 3 * column + 0.4, 3 * top, 3 * bottom + 3)
    return piece(id, outline, height_k=height_k, solid=True, opaque=True, **keys)


def squares(*things, **keys):
    return scene(*things, rules=GRID, **keys)


def go(*places, unit="ana"):
    return Move(unit, tuple(at(*place) for place in places))


@pytest.mark.parametrize(("grid", "end", "cost"), [(True, (19.5, 40.5), 3), (False, (19, 40), 5)])
def test_points_snap_to_squares_and_a_corner_costs_what_a_side_does(grid, end, cost):
    battle = scene(ana(), bruno(), rules={"grid": grid})
    battle.do(Move("ana", ((19, 40),)))
    assert (battle["ana"].at, battle["ana"].energy) == (end, 10 - cost)


def test_a_move_within_its_own_square_or_off_the_table_is_refused():
    battle = squares(ana(), bruno())
    with refused("MOV-1"):
        battle.do(Move("ana", ((11, 32),)))
    with refused("BAS-1"):
        battle.do(Move("ana", ((1e12, 32),)))


def test_a_step_is_as_many_squares_as_the_base_covers_whatever_the_height():
    battle = squares(blue("ana", 12, 30, base_cm=5), bruno())
    assert battle.plan(Move("ana", ((27, 30),))).energy == 3  # five squares, two at a time
    assert squares(ana(height_k=3), bruno()).plan(go((8, 10))).energy == 5


def test_a_large_base_needs_all_its_squares():
    walls = edge("upper", 6, 0, 9), edge("lower", 6, 11, 32)
    assert squares(ana(), bruno(), *walls).plan(go((8, 10))).energy == 5
    with refused("MOV-8"):
        squares(blue("ana", 12, 30, base_cm=5), bruno(), *walls).do(Move("ana", ((24, 30),)))


@pytest.mark.parametrize(("place", "touch"), [((4, 10), True), ((4, 11), True), ((5, 10), False)])
def test_neighbouring_squares_are_contact(place, touch):
    battle = squares(ana(), bruno(*place))
    assert in_contact(battle.table, battle["ana"], battle["bruno"]) == touch


def test_a_blow_is_struck_past_one_corner_but_not_through_a_wall():
    battle = squares(ana(kit=[SWORD]), bruno(4, 11), filled("rock", 4, 4, 10, 10))
    battle.do(Attack("ana", "bruno"), 2, 9, 9)
    assert battle["bruno"].wounds == 2
    battle = squares(ana(), bruno(4, 11), edge("wall", 4))
    assert not in_contact(battle.table, battle["ana"], battle["bruno"])


def test_one_empty_square_is_far_enough_and_contact_ends_a_move():
    assert squares(ana(), bruno(6, 12)).plan(go((9, 10))).energy == 6
    battle = squares(ana(), bruno(6, 11))
    with refused("MOV-6"):
        battle.do(go((9, 10)))
    battle.do(go((5, 10)))
    with refused("MOV-6", "engaged"):
        battle.do(go((4, 10)))


def test_no_slipping_between_two_blocked_corners():
    rock, other = filled("rock", 4, 4, 10, 10), filled("other", 3, 3, 11, 11)
    assert squares(ana(), bruno(), rock).plan(go((4, 11))).energy == 1
    for second in (other, blue("eva", *at(3, 11))):
        with refused("MOV-9"):
            squares(ana(), bruno(), rock, second).do(go((4, 11)))


def test_a_wall_along_an_edge_parts_two_squares_and_takes_neither():
    battle = squares(ana(), bruno(), edge("wall", 4))
    assert battle.plan(go((3, 14))).energy == 4
    for row in (10, 11):
        with refused("MOV-8"):
            battle.do(go((4, row)))


def test_difficulty_is_that_of_the_square_entered():
    marsh = filled("marsh", 4, 5, 0, 32, height_k=0, solid=False, opaque=False, difficulty=3)
    assert squares(ana(), bruno(), marsh).plan(go((6, 10))).energy == 3 + 3 + 1


def test_a_waist_high_obstacle_is_paid_for_once_and_is_no_place_to_stop():
    assert squares(ana(), bruno(), edge("low", 4, height_k=0.5)).plan(go((5, 10))).energy == 2 + 1
    battle = squares(ana(), bruno(), filled("hedge", 4, 5, 0, 32, height_k=0.5))
    assert battle.plan(go((6, 10))).energy == 2 + 1 + 1
    with refused("MOV-8"):
        battle.do(go((5, 10)))


@pytest.mark.parametrize(("die", "column", "left"), [(4, 7, 4), (5, 5, 5)])
def test_a_chest_high_obstacle_takes_a_check_and_a_failure_stops_before_it(die, column, left):
    battle = squares(ana(), bruno(), edge("wall", 6, height_k=0.8))
    battle.do(go((7, 10)), die)
    assert (battle["ana"].at, battle["ana"].energy) == (at(column), left)


CORRIDOR = filled("north", 2, 12, 0, 9), filled("south", 2, 12, 11, 32)


@pytest.mark.parametrize(
    "door", [edge("door", 7, 10, 10, **DOOR), filled("door", 7, 7, 10, 10, **DOOR)]
)
def test_a_door_in_a_corridor_is_reached_opened_passed_and_shut(door):
    battle = squares(ana(), bruno(), door, *CORRIDOR)
    with refused("ACT-5"):
        battle.do(WorkDoor("ana", "door"))
    with refused("SEE-7"):
        battle.do(go((8, 10)))
    path = Navigator(battle.table, battle["ana"]).to_piece(door)
    assert path == tuple(at(column) for column in (3, 4, 5, 6))
    battle.do(Move("ana", path))
    battle.do(WorkDoor("ana", "door"))
    battle.do(WorkDoor("ana", "door"))
    assert not battle.table.piece("door").open
    battle.do(WorkDoor("ana", "door"))
    battle.do(go((8, 10)))
    assert battle["ana"].energy == 10 - 3 - 3 - 2


def test_a_charge_counts_squares():
    battle = squares(ana(kit=[SWORD]), bruno(8, 15))
    plan = battle.plan(Charge("ana", "bruno"))
    assert (plan.path[-1], plan.energy) == (at(7, 14), 4 + SWORD.energy)
    with refused("COM-6", "Too close"):  # three squares, though they measure over 4 K
        squares(ana(kit=[SWORD]), bruno(7, 14)).do(Charge("ana", "bruno"))


def test_a_charge_takes_another_square_when_the_nearest_is_taken():
    battle = squares(ana(kit=[SWORD], height_k=2), bruno(9, 10, height_k=2), blue("eva", *at(8)))
    assert battle.plan(Charge("ana", "bruno")).path[-1] in (at(8, 9), at(8, 11))


def test_the_free_step_is_one_square():
    battle = squares(ana(kit=[SWORD]), bruno(4, 10, con=2), orange("carla", *at(40)))
    battle.do(Attack("ana", "bruno"), 2, 9, 9)
    with refused("COM-5"):
        battle.do(FollowUp("ana", at(1)))
    battle.do(FollowUp("ana", at(2, 9)))
    assert (battle["ana"].at, battle["ana"].energy) == (at(2, 9), 10 - SWORD.energy)


def test_leaving_a_melee_leaves_one_empty_square():
    battle = squares(ana(), bruno(4, 10), *CORRIDOR)
    battle.do(LeaveMelee("ana"), 2, 9)
    assert battle["ana"].at == at(2)
    with refused("ACT-5", "nowhere"):
        squares(ana(), bruno(4, 10), edge("back", 3), *CORRIDOR).do(LeaveMelee("ana"))


def test_climbing_over_onto_and_down():
    battle = squares(ana(), bruno(), edge("wall", 4, height_k=1))
    battle.do(Climb("ana", "wall"), 3)
    assert (battle["ana"].at, battle["ana"].energy) == (at(4), 8)
    battle = squares(ana(), bruno(), filled("roof", 4, 8, 5, 15, standable=True))
    battle.do(Climb("ana", "roof"), 3)
    assert (battle["ana"].at, battle["ana"].energy) == (at(4), 6)
    with refused("MOV-8"):
        battle.do(go((3, 10)))
    battle.do(Climb("ana", "roof"), 3)
    assert battle["ana"].at == at(3)


def test_the_way_to_a_ladder_ends_where_the_climb_needs_no_check():
    ladder = piece("ladder", box(11, 12, 43, 44), ladder=True)
    battle = squares(ana(), bruno(), filled("roof", 4, 8, 5, 15, standable=True), ladder)
    battle.do(Move("ana", Navigator(battle.table, battle["ana"]).to_piece(ladder)))
    battle.do(Climb("ana", "roof"))
    assert battle["ana"].at == at(4, 13)


def test_a_reaction_pauses_a_move_on_a_square():
    battle = squares(ana(), bruno(15, 10), reactions=True)
    battle.do(go((6, 13)))
    assert (battle.pending.kind, battle["ana"].at) == ("react", at(4, 11))
    battle.do(go((16, 10), unit="bruno"))
    battle.do(GoOn())
    assert (battle["ana"].at, battle["ana"].energy) == (at(6, 13), 7)


def test_the_last_whole_square_touches_the_edge():
    leaving = side("blue", exit_edge="right")
    assert of(ev.LeftTable, squares(ana(65), bruno(), leaving).do(Exit("ana")))
    with refused("RND-4"):
        squares(ana(64), bruno(), leaving).do(Exit("ana"))


def test_a_transport_goes_its_mov_in_squares():
    battle = squares(ana(), bruno(), blue("cart", 30, 30, base_cm=6, mov=4, kit=()))
    path = ((30, 30), (48, 48))
    strides = walk(battle.table, battle["cart"], path)
    assert [stride.path[-1] for stride in strides] == [(42, 42), (48, 48)]


def test_the_reachable_squares_and_their_costs():
    battle = squares(ana(30), bruno())
    reached = Navigator(battle.table, battle["ana"]).squares(2)
    assert len(reached) == 5 * 5 - 1
    assert (reached[at(31, 11)], reached[at(28, 9)]) == (1, 2)
    battle = scene(ana(30), bruno())
    assert Navigator(battle.table, battle["ana"]).squares(2) == {}


@pytest.mark.parametrize("place", [{"base_cm": 2.5}, {"base_cm": 6}])
def test_every_route_costs_what_was_shown(place):
    start = at(3) if place["base_cm"] < 3 else (9, 30)
    marsh = filled("marsh", 0, 4, 12, 13, height_k=0, solid=False, difficulty=3)
    things = edge("wall", 5, 7, 11), edge("low", 5, 12, 16, height_k=0.5), marsh, bruno(7, 7)
    battle = squares(blue("ana", *start, **place), *things)
    navigator = Navigator(battle.table, battle["ana"])
    reached = navigator.squares(5)
    assert len(reached) > 40
    assert {
        to: battle.plan(Move("ana", navigator.to_point(to))).energy for to in reached
    } == reached


def test_a_route_goes_round_a_wall_and_into_contact():
    battle = squares(ana(), bruno(6, 10), edge("wall", 4, 0, 11))
    path = Navigator(battle.table, battle["ana"]).to_point(at(6))
    assert (path[-1], len(path)) == (at(5, 11), 4)


def trio(*columns):
    return squad("band", *(blue(f"b{n}", *at(column)) for n, column in enumerate(columns)))


@pytest.mark.parametrize(("column", "count"), [(6, 1), (7, 2)])
def test_a_squad_holds_across_one_empty_square(column, count):
    battle = squares(trio(3, 4, column), bruno())
    assert len(parts(battle.table, battle.table.standing("band"))) == count


def test_a_squad_files_down_a_corridor():
    battle = squares(trio(3, 4, 5), bruno(), *CORRIDOR)
    paths = SquadNavigator(battle.table, "band").to_point(at(9))
    battle.do(Together("band", tuple(Move(member, path) for member, path in paths.items())))
    assert battle.each("band", "at") == [at(8), at(9), at(10)]
    assert not of(ev.Regrouped, battle.do(EndActivation()))


def test_a_squad_is_deployed_on_squares_even_in_a_corridor():
    band = squad("band", *(blue(f"b{n}") for n in range(4)))
    made = scenario(band, bruno(), side("blue", deploy=box(6, 21, 30, 33)), *CORRIDOR, rules=GRID)
    assert setup_problems(made) == []
    battle = Battle(made, 1)
    assert spots(battle.table, "band") == [at(6)]
    battle.apply(Deploy("band", (20, 32)))
    assert {each.at for each in battle.table.members("band")} == {at(n) for n in (3, 4, 5, 6)}


def test_set_up_problems():
    def causes(*things):
        return [str(each.cause) for each in setup_problems(scenario(*things, bruno(), rules=GRID))]

    assert causes(ana(), edge("wall", 4)) == []
    assert "Rock" in causes(ana(), filled("rock", 3, 3, 10, 10))[0]
    assert "overlap" in causes(ana(), blue("eva", *at(3)))[0]
    assert "Formations" in causes(formation("pikes", blue, 4, 20))[0]


def test_nobody_forms_up():
    with refused("MOV-9"):
        squares(trio(3, 4, 5, 6), bruno()).do(FormUp("band", "rectangle"))


@pytest.mark.parametrize("seed", range(3))
def test_random_play_keeps_every_base_on_squares_of_its_own(seed):
    made = scenario(
        squad("band", *(blue(f"b{n}", kit=[SWORD]) for n in range(3))),
        blue("ogre", base_cm=6, height_k=2, kit=[SWORD]),
        *(orange(f"o{n}", kit=[SWORD]) for n in range(3)),
        side("blue", deploy=box(0, 12, 0, 30)),
        side("orange", deploy=box(27, 39, 0, 30)),
        edge("wall", 6, 0, 2, height_k=1),
        edge("door", 6, 3, 3, **DOOR),
        edge("chest", 7, 7, 9, height_k=0.8),
        filled("roof", 4, 5, 8, 9, height_k=1, standable=True),
        rules=GRID,
        size_cm=(39, 30),
        rounds=3,
    )
    battle, rng = Battle(made, seed), random.Random(seed)
    while battle.pending:
        battle.apply(rng.choice(list(battle.pending.options)))
        taken = [
            ((each.at[0] + right) / 3 - 0.5, (each.at[1] + down) / 3 - 0.5)
            for each in battle.table
            if each.has_base
            for right in ((-1.5, 1.5) if each.id == "ogre" else (0,))
            for down in ((-1.5, 1.5) if each.id == "ogre" else (0,))
        ]
        assert len(set(taken)) == len(taken)
        assert all(column in range(13) and row in range(10) for column, row in taken)
    assert battle.table.result
