import math
import random

import pytest
import shapely
from msgspec.structs import replace

from tests.geometry.scatter import area, scattered, strewn
from tests.scenes import blue, orange, piece, platform, scenario, wall, woods
from wartime_sim.model.measures import heading
from wartime_sim.model.table import set_out
from wartime_sim.rules import sight
from wartime_sim.rules.basics import board, placed
from wartime_sim.rules.view_field import view_field

pytestmark = pytest.mark.rule("SEE-1", "SEE-3")


def shapes(table, viewer):
    field, seen = map(area, view_field(table, viewer))
    assert field.is_valid
    assert seen.is_valid
    assert field.buffer(1e-6).covers(seen) or seen.is_empty
    return field, seen


def head_in_sight(table, viewer, point):
    """By the lines that decide a shot, of which the third goes to the head."""
    human = replace(viewer, id="human", at=point, profile=replace(viewer.profile, height_k=1))
    line = sight.lines_to(table, viewer, human).lines[2]
    assert line.end_height == pytest.approx(board(table).surface(point) + 0.9)
    return sight.stops_sight(table, line.touches) is None


def compare(table, dice):
    answers = []
    for viewer in table:
        field, seen = shapes(table, viewer)
        for _ in range(40):
            point = heading(viewer.at, viewer.facing + dice.uniform(-90, 90), dice.uniform(2, 45))
            spot = shapely.Point(point)
            if field.contains(spot) and not shapely.dwithin(seen.boundary, spot, 0.3):
                answers.append(head_in_sight(table, viewer, point))
                assert seen.contains(spot) == answers[-1], (viewer.at, point)
    assert min(answers.count(True), answers.count(False)) > 10


def test_open_ground_is_all_seen():
    table = set_out(scenario(blue("ana", 20, rea=2)))
    field, seen = shapes(table, table["ana"])
    assert field.area == pytest.approx(math.pi * 31.25**2 / 2, rel=0.001)
    assert seen.area == pytest.approx(field.area, rel=0.001)


@pytest.mark.parametrize("at", [(1.25, 1.25), (8.75, 1.25), (12.25, 1.25)])
def test_beside_a_wall_on_the_tables_edge_the_view_is_valid_at_every_facing(at):
    table = set_out(scenario(blue("ana", *at), wall(10, 2)))
    beyond = shapely.box(10.1, 0, 200, 100) if at[0] < 10 else shapely.box(0, 0, 10.9, 100)
    for facing in range(0, 360, 3):
        _, seen = shapes(table, replace(table["ana"], facing=facing))
        assert not seen.is_empty
        assert not seen.intersects(beyond)


@pytest.mark.parametrize("name", ["ford", "mill"])
@pytest.mark.parametrize("seed", range(2))
def test_the_overlay_agrees_with_the_shot_on_the_bundled_tables(name, seed):
    compare(scattered(name, seed), random.Random(seed))


@pytest.mark.parametrize("seed", range(4))
def test_the_overlay_agrees_with_the_shot_at_every_height(seed):
    things = [
        *(blue(f"blue{n}", height_k=height) for n, height in enumerate((0.5, 1, 1, 2, 4))),
        *(orange(f"orange{n}") for n in range(4)),
        platform(30, 50, 0.5, id="hill", slope=True, top=30, bottom=50),
        platform(35, 45, 2.5, id="peak", slope=True, top=35, bottom=45),
        wall(55, 0.7, id="sill", top=40, bottom=60),
        wall(55, 2.2, id="lintel", bottom_k=1.5, top=40, bottom=60),
        woods(60, 64),
        replace(woods(66, 80, id="scrub", see_depth_k=1), height_k=1.3),
        piece("hedge", [(30, 55), (50, 55), (50, 68), (48, 57)], height_k=1.1, opaque=True),
    ]
    dice = random.Random(seed)
    compare(strewn(set_out(scenario(*things)), dice, (30, 30), (45, 35)), dice)


@pytest.mark.parametrize("name", ["ford", "mill"])
def test_the_view_is_valid_from_corners_edges_and_anywhere(name):
    table, dice = scattered(name, 0), random.Random(0)
    corners = [corner for each in table.terrain for corner in each.polygon[:2]]
    anywhere = [(dice.randrange(120), dice.randrange(80)) for _ in range(60)]
    for at in (*corners, *anywhere):
        shapes(table, replace(placed(next(iter(table)), at), facing=dice.randrange(0, 360, 45)))
