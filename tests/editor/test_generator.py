from itertools import product

import pytest
import shapely
from shapely.affinity import rotate

from wartime_sim.editor import forces, sections, shapes
from wartime_sim.editor.document import Document
from wartime_sim.editor.generator import generate_terrain, generated
from wartime_sim.editor.view import view_of

SETTINGS = ("modern", "fantasy")


def ground(scenario, wanted):
    return shapely.union_all([shapely.Polygon(e.polygon) for e in scenario.terrain if wanted(e)])


@pytest.mark.parametrize(("setting", "seed"), list(product(SETTINGS, range(4))))
def test_a_table_is_fair_open_to_deploy_on_and_gives_cover(blank, setting, seed):
    view = view_of(generated(blank, setting, seed).tree)
    scenario = view.scenario
    assert all(each.problem.warning for each in view.problems)
    for kind in {(each.look, each.height_k) for each in scenario.terrain}:
        area = ground(scenario, lambda each, kind=kind: (each.look, each.height_k) == kind)
        assert area.symmetric_difference(rotate(area, 180, (60, 40))).area < 0.2

    obstacles = ground(scenario, lambda each: each.solid and not each.slope and not each.bottom_k)
    for side in scenario.sides:
        assert obstacles.intersection(shapely.Polygon(side.deploy)).area < 2
    lanes = shapely.box(2, 2, 118, 78).difference(obstacles.buffer(2))
    assert any(e.bounds[0] < 10 and e.bounds[2] > 110 for e in shapely.get_parts(lanes))

    screens = ground(scenario, lambda each: each.opaque and each.height_k >= 1)
    rows = range(4, 80, 8)
    sights = [shapely.LineString([(10, a), (110, b)]) for a, b in product(rows, rows)]
    assert shapely.intersects(screens, sights).mean() > 0.75
    cover = ground(scenario, lambda each: each.cover)
    spots = shapely.points(list(product(range(25, 100, 10), rows)))
    assert shapely.distance(cover, spots).max() < 18


def test_the_seed_decides_the_table():
    first, again, other = (generate_terrain((90, 60), "modern", seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("size", [(10, 10), (60, 40), (50, 200), (240, 160)])
def test_any_size_gives_a_sound_table(size):
    view = view_of(generated(Document.new(size_cm=size).tree, "fantasy", 1).tree)
    assert all(each.problem.warning for each in view.problems)
    assert len(view.scenario.terrain) >= size[0] * size[1] // 500


@pytest.mark.parametrize("setting", SETTINGS)
def test_what_is_on_the_table_keeps_its_room(blank, setting):
    tree = sections.set_deployment(blank, "blue", shapes.rectangle((0, 0), (120, 15))).tree
    tree = sections.set_deployment(tree, "orange", shapes.rectangle((0, 65), (120, 80))).tree
    tree = forces.place_formation(tree, "blue", "rifleman", 12, (35, 30)).tree
    tree = forces.place_squad(tree, "orange", ["rifleman"] * 5, None).tree
    view = view_of(generated(tree, setting, 3).tree)
    assert len(view.scenario.terrain) > 15 and view.playable()
