import math
import random
from contextlib import suppress

import pytest
import shapely
from msgspec.structs import replace

from tests.geometry.scatter import area, scattered, strewn
from tests.scenes import (
    blue,
    box,
    door,
    orange,
    piece,
    platform,
    refused,
    scenario,
    wall,
    woods,
)
from wartime_sim.model.events import DoorWorked
from wartime_sim.model.fold import apply
from wartime_sim.model.measures import CONTACT_CM, heading, length, snap
from wartime_sim.model.orders import Climb, WorkDoor
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import set_out
from wartime_sim.rules.basics import board, feet, gap, in_contact, placed, touches_piece
from wartime_sim.rules.climbing import plan_climb
from wartime_sim.rules.deeds import plan_door
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.walking import walk


class Trip:
    """The first miniature of a table, with its navigator."""

    def __init__(self, table, mover=None):
        self.table, self.mover = table, mover or next(iter(table))
        self.navigator = Navigator(table, self.mover)

    def cost(self, path):
        assert path[0] == self.mover.at
        return sum(stride.difficulty for stride in walk(self.table, self.mover, path))

    def to(self, x, y):
        path = self.navigator.to_point((x, y))
        self.cost(path)
        return path

    def after(self, path):
        self.cost(path)
        return placed(self.mover, path[-1])

    def table_after(self, path):
        return self.table.with_miniature(self.after(path))

    def crossed(self, path):
        return {span.piece.id for span in board(self.table).along(path)}


def trip(*things):
    return Trip(set_out(scenario(*things)))


def alone(name, at):
    """A human on a bundled table."""
    table = scattered(name, 0)
    mover = placed(next(iter(table)), at)
    return Trip(replace(table, miniatures={mover.id: mover}))


def room(**keys):
    """A wall across the table at x = 40, with a door in it."""
    north, south = wall(40, 2, id="north", bottom=48), wall(40, 2, id="south", top=52)
    return north, south, door(40, top=48, bottom=52, **keys)


def test_open_ground_is_crossed_in_a_straight_line():
    assert trip(blue("ana", 20)).to(40, 60) == ((20, 50), (40, 60))


@pytest.mark.rule("MOV-6", "MOV-8")
@pytest.mark.parametrize(
    "thing", [wall(30, 2, top=45, bottom=55), blue("bea", 30), orange("bruno", 30)]
)
def test_a_route_goes_closely_round_what_is_in_the_way(thing):
    path = trip(blue("ana", 20), thing).to(40, 50)
    assert path[-1] == (40, 50)
    assert 20 < length(path) < 25


@pytest.mark.rule("SEE-7")
def test_a_doorway_is_used_only_when_open():
    assert trip(blue("ana", 30, 30), *room(open=True)).to(50, 30)[-1] == (50, 30)
    with refused("SEE-7", "shut"):
        trip(blue("ana", 30), *room()).to(50, 50)


@pytest.mark.rule("MOV-8")
@pytest.mark.parametrize("height", [0.5, 0.7])
def test_a_low_wall_is_crossed_only_when_that_is_cheaper(height):
    long = trip(blue("ana", 20), wall(30, height, top=20, bottom=80))
    assert long.crossed(long.to(40, 50)) == {"wall"}
    short = trip(blue("ana", 20), wall(30, height, top=49, bottom=51))
    assert short.cost(short.to(40, 50)) == 7


@pytest.mark.rule("MOV-3")
def test_a_river_is_crossed_squarely_when_that_saves_energy():
    going = trip(blue("ana", 27, 40), piece("river", box(30, 35), difficulty=3))
    assert going.cost(going.to(37, 53)) < going.cost(((27, 40), (37, 53)))


@pytest.mark.rule("MOV-3")
@pytest.mark.parametrize(
    ("start", "goal", "deck"), [((54, 20), (70, 23), "ford"), ((50, 60), (70, 59), "bridge")]
)
def test_the_ford_and_the_bridge_cost_what_open_ground_does(start, goal, deck):
    going = alone("ford", start)
    path = going.to(*goal)
    assert deck in going.crossed(path)
    assert going.cost(path) == math.ceil(length(path) / 3)


def test_a_detour_is_made_to_the_bridge():
    going = alone("mill", (55, 65))
    assert "bridge-1" in going.crossed(going.to(60, 78))


def test_the_mill_is_entered_by_a_window():
    going = alone("mill", (42, 38))
    assert going.crossed(going.to(55, 38)) & {"window-1", "window-2"}


def test_the_stepped_hill_is_walked_up_and_down():
    up = alone("ford", (27, 57))
    assert feet(up.table, up.after(up.to(27, 71))) == 1.5
    assert len(alone("ford", (27, 71)).to(27, 57)) == 2


@pytest.mark.rule("MOV-8")
def test_a_route_keeps_to_the_roof():
    arms = platform(20, 26, 2, top=20, bottom=60), platform(20, 60, 2, id="arm", top=54, bottom=60)
    going = trip(blue("ana", 23, 23), orange("below", 27.5, 40), *arms)
    assert going.to(57, 57)[-1] == (57, 57)
    with refused("MOV-8", "climbing"):
        going.to(50, 30)


def test_a_roof_is_reached_by_the_slope_beside_it():
    slope = platform(30, 40, 1.5, id="slope", top=60, bottom=70, slope=True)
    going = trip(blue("ana", 25, 45), platform(30, 40, 1.5, top=40, bottom=60), slope)
    assert "slope" in going.crossed(going.to(35, 45))


@pytest.mark.parametrize(
    "things",
    [
        [wall(21.25, 2, top=45, bottom=55)],
        [blue("bea", 22.5)],
        [orange("bruno", 24)],
        [wall(21.25, 2, top=45, bottom=55), blue("bea", 20, 52.5)],
        [blue("bea", 20, 47.5), blue("cal", 20, 52.5), blue("dan", 22.5)],
        [orange("bruno", 24), orange("boris", 20, 54)],
        [orange("bruno", 20, 54), wall(21.25, 2, top=40, bottom=60)],
    ],
)
def test_a_route_starts_from_contact_or_inside_a_zone(things):
    going = trip(blue("ana", 20), *things)
    for angle in range(0, 360, 30):
        goal = snap(heading((20, 50), angle, 14))
        assert going.to(*goal)[-1] == goal


@pytest.mark.parametrize("height", [0.5, 2])
@pytest.mark.parametrize(("x", "stop"), [(29.5, 28.75), (30.2, 28.75), (30.9, 32.25)])
def test_pointing_at_a_wall_stops_against_that_side(height, x, stop):
    going = trip(blue("ana", 20), wall(30, height, top=40, bottom=60))
    assert going.to(x, 52)[-1] == pytest.approx((stop, 52), abs=CONTACT_CM)


def test_pointing_at_a_door_a_rock_a_body_or_the_edge_stops_in_contact():
    rock = wall(5, 2, id="rock", width=20, top=5, bottom=25)
    going = trip(blue("ana", 20), blue("bea", 20, 70), orange("bruno", 30, 80), rock, *room())
    for goal, name in [((40.9, 50), "door"), ((15, 16), "rock")]:
        assert touches_piece(going.table, going.after(going.to(*goal)), going.table.piece(name))
    for other in (going.table["bea"], going.table["bruno"]):
        for aside in (0, 1):
            there = going.after(going.to(other.at[0] - aside, other.at[1]))
            assert in_contact(going.table, there, other)
    assert going.to(-30, 50)[-1] == (1.25, 50)


@pytest.mark.rule("MOV-6")
def test_pointing_into_a_zone_stops_at_its_edge():
    going = trip(blue("ana", 20), orange("bruno", 40))
    assert gap(going.after(going.to(36, 50)), going.table["bruno"]) == pytest.approx(3, abs=0.06)


def test_a_far_route_heeds_the_far_side_of_a_crowd():
    behind = [blue(f"rear{x}{y}", 2 + 2.6 * x, 38 + 2.6 * y) for x in range(7) for y in range(10)]
    going = trip(blue("ana", 22), *behind, blue("bea", 80), orange("bruno", 88))
    assert len(going.to(30, 50)) == 2
    assert going.to(96, 50)[-1] == (96, 50)
    assert in_contact(going.table, going.after(going.to(88, 50)), going.table["bruno"])


def test_a_door_that_opens_lets_routes_through_and_one_that_shuts_stops_them():
    table = set_out(scenario(blue("ana", 30, 30), *room()))
    opened = apply(table, DoorWorked("door", True))
    for each in (table, apply(opened, DoorWorked("door", False))):
        assert not area(Trip(each).navigator.reach(12)).contains(shapely.Point(44, 50))
        assert area(Trip(opened).navigator.reach(12)).contains(shapely.Point(44, 50))


def test_waypoints_are_kept():
    going = trip(blue("ana", 20), wall(30, 2, top=45, bottom=75))
    via = going.to(20, 70)
    path = going.navigator.to_point((40, 70), via)
    assert path[:2] == via
    assert going.after(path).at == (40, 70)


def test_a_goal_that_is_no_move_is_refused():
    going = trip(blue("ana", 20))
    with refused("MOV-1", "nowhere"):
        going.to(20, 50)
    with refused("BAS-2", "finite"):
        going.to(math.nan, 50)


@pytest.mark.rule("SEE-7")
@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("start", [(30, 30), (38.75, 60), (50, 70), (39.9, 50)])
def test_the_way_to_a_door_lets_it_be_worked(is_open, start):
    if start == (39.9, 50) and not is_open:
        start = (38, 50)
    going = trip(blue("ana", *start), *room(open=is_open))
    table = going.table_after(going.navigator.to_piece(going.table.piece("door")))
    assert plan_door(table, WorkDoor("ana", "door")).success[0].open != is_open


@pytest.mark.parametrize("start", [(45, 20), (70, 2), (60, 9)])
@pytest.mark.parametrize("name", ["tower", "ladder-1"])
def test_the_way_to_the_tower_or_its_edge_lets_it_be_climbed(name, start):
    going = alone("mill", start)
    table = going.table_after(going.navigator.to_piece(going.table.piece(name)))
    climb = plan_climb(table, Climb(going.mover.id, "tower"))
    assert name == "tower" or climb.check is None


@pytest.mark.rule("MOV-6")
def test_contact_is_made_on_the_only_free_side():
    friends = [blue(f"friend{a}", *heading((40, 50), a, 2.51)) for a in (70, 140, 215, 290)]
    going = trip(blue("ana", 20), orange("bruno", 40), *friends)
    there = going.after(going.navigator.to_contact(going.table["bruno"]))
    assert in_contact(going.table, there, going.table["bruno"])
    assert there.at[0] > 42


def test_contact_is_refused_with_the_reason():
    going = trip(blue("ana", 20), orange("bruno", 50), *room())
    with refused("SEE-7", "shut"):
        going.navigator.to_contact(going.table["bruno"])
    ring = [orange(f"guard{a}", *heading((40, 50), a, 2.51)) for a in range(0, 360, 72)]
    going = trip(blue("ana", 20), orange("bruno", 40), *ring)
    with refused("BAS-2", "Bruno"):
        going.navigator.to_contact(going.table["bruno"])


@pytest.mark.parametrize("seed", range(12))
def test_contact_is_found_in_a_crowd_whenever_a_guessed_path_makes_it(seed):
    dice = random.Random(seed)
    figures = [orange(f"foe{n}") if n % 2 else blue(f"friend{n}") for n in range(8)]
    walls = wall(36, 2, top=44, bottom=52), wall(44, 0.5, id="low", top=48, bottom=58)
    table = strewn(set_out(scenario(*figures, *walls)), dice, (30, 42), (20, 16))
    going = Trip(table)
    for target in tuple(table)[1:]:
        try:
            assert in_contact(table, going.after(going.navigator.to_contact(target)), target)
        except Refused:
            for _ in range(150):
                end = snap(heading(target.at, dice.uniform(0, 360), 2.502))
                bends = [
                    heading(end, dice.uniform(0, 360), dice.uniform(0, far)) for far in (15, 6)
                ]
                with suppress(Refused):
                    there = going.after((going.mover.at, *map(snap, bends), end))
                    assert not in_contact(table, there, target)


@pytest.mark.rule("SEE-2")
def test_the_incorporeal_pass_through_terrain():
    going = trip(blue("ana", 20, traits=("incorporeal",)), wall(30, 2), woods(32, 38))
    assert going.cost(going.to(41, 50)) == 7
    assert area(going.navigator.reach(8)).contains(shapely.Point(41, 50))


@pytest.mark.rule("MOV-1")
def test_reach_is_a_disc_on_open_ground_and_nothing_without_a_move():
    navigator = trip(blue("ana", 50)).navigator
    for steps in (1, 4, 10, 14):
        radius = math.sqrt(area(navigator.reach(steps)).area / math.pi)
        assert radius == pytest.approx(3 * steps, abs=0.5)
    assert navigator.reach(0) == []
    assert trip(blue("ana", 20), orange("bruno", 22.5)).navigator.reach(5) == []


@pytest.mark.parametrize("name", ["ford", "mill"])
def test_routes_beat_the_straight_line_and_agree_with_reach(name):
    table, dice = scattered(name, 1), random.Random(1)
    disagreements = []
    for mover in table:
        going = Trip(table, mover)
        reach = area(going.navigator.reach(8))
        for _ in range(20):
            goal = snap(heading(mover.at, dice.uniform(0, 360), dice.uniform(1, 27)))
            straight = math.inf
            with suppress(Refused):
                straight = going.cost((mover.at, goal))
            try:
                path = going.navigator.to_point(goal)
            except Refused:
                assert straight == math.inf
                continue
            cost = going.cost(path)
            if path[-1] == goal:
                assert cost <= straight
                disagreements.append(cost > 9 if reach.contains(shapely.Point(goal)) else cost < 8)
    assert len(disagreements) > 100
    assert sum(disagreements) <= 0.02 * len(disagreements)
