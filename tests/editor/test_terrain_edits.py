import pytest

from wartime_sim.editor import clipboard, picking, sections, shapes, terrain, transforms
from wartime_sim.editor.presets import presets
from wartime_sim.editor.tree import Thing, put, things_in
from wartime_sim.editor.view import view_of
from wartime_sim.model.phrase import Refused

FIRST = Thing("terrain", 0)


def errors(tree):
    return [str(e.problem.cause) for e in view_of(tree).problems if not e.problem.warning]


def drawn(tree, kind, shape):
    return terrain.add_terrain(tree, kind, shape).tree


def lines(tree):
    return [(each["kind"], each["line"]) for each in tree["terrain"]]


@pytest.mark.parametrize("preset", [each.id for each in presets()])
def test_every_preset_is_sound_and_lands_where_it_is_put(blank, preset):
    for seed in range(3):
        tree, made = terrain.add_preset(blank, preset, (60, 40), seed)
        assert errors(tree) == []
        assert picking.centre(tree, made) == pytest.approx((60, 40), abs=3)
    assert len(terrain.sample(preset).terrain) == len(made)


def test_a_door_is_cut_into_a_wall_under_a_lintel_and_moves_with_it(blank):
    tree = drawn(blank, "house_wall", shapes.line([(10, 10), (40, 10), (40, 30)]))
    tree, door = terrain.add_preset(tree, "door", (20, 11))
    gap = [[17.5, 10], [22.5, 10]]
    assert lines(tree) == [
        ("house_wall", [[10, 10], [17.5, 10]]),
        ("house_wall", [[22.5, 10], [40, 10], [40, 30]]),
        ("door", gap),
        ("lintel", gap),
    ]
    assert picking.things_at(tree, (20, 10))[0] == door[0] and errors(tree) == []
    assert len(picking.whole_of(tree, FIRST)) == 4
    assert lines(transforms.moved(tree, door, (0, 5)))[3] == ("lintel", [[17.5, 15], [22.5, 15]])
    assert len(sections.deleted(tree, door).tree["terrain"]) == 2


def test_an_opening_keeps_clear_of_a_corner_and_needs_a_wall(blank):
    tree = drawn(blank, "wall", shapes.line([(10, 10), (40, 10), (40, 30)]))
    assert terrain.opening_at(tree, (39, 9.5), "window") == ((35, 10), (39, 10))
    with pytest.raises(Refused):
        terrain.cut_opening(tree, (20, 30), "door")


def test_a_door_switched_to_a_window_is_no_longer_opened_by_a_marker(blank):
    tree, (door,) = terrain.add_preset(blank, "door", (20, 20))
    tree = sections.set_key(sections.with_id(tree, door)[0], [door], "locked", True)
    tree = sections.added(tree, "markers", {"opens": "door-1"}).tree
    window = terrain.switch_opening(tree, door).tree
    assert terrain.is_opening(window, door) == "window" and errors(window) == []
    assert view_of(terrain.switch_opening(window, door).tree).built(door).door


def test_a_marker_keeps_its_door_when_an_earlier_one_is_deleted(blank):
    tree = terrain.add_preset(blank, "door", (20, 20)).tree
    tree = terrain.add_preset(tree, "door", (50, 50)).tree
    tree = sections.added(tree, "markers", {"opens": "door-2"}).tree
    scenario = view_of(sections.deleted(tree, [FIRST]).tree).scenario
    assert [each.id for each in scenario.terrain] == [scenario.markers[0].opens] == ["door-2"]


def test_a_wall_drawn_in_a_ring_is_sound(blank):
    tree = drawn(blank, "wall", shapes.line([(30, 10), (50, 10), (50, 30), (30, 30), (30, 10)]))
    assert len(tree["terrain"]) == 2 and errors(tree) == []
    assert picking.bounds(tree, things_in(tree, "terrain")) == ((29.5, 9.5), (50.5, 30.5))


def test_a_rectangle_stays_one_until_it_is_turned_askew(blank):
    tree = drawn(blank, "field", shapes.rectangle((30, 10), (50, 20)))
    assert transforms.rotated(tree, [FIRST], 90)["terrain"][0]["rectangle"] == [[35, 5], [45, 25]]
    assert transforms.scaled(tree, [FIRST], 2)["terrain"][0]["rectangle"] == [[20, 5], [60, 25]]
    pulled = transforms.vertex_moved(tree, FIRST, 1, (60, 5))
    assert pulled["terrain"][0]["rectangle"] == [[30, 5], [60, 20]]
    askew = transforms.rotated(tree, [FIRST], 30)["terrain"][0]
    assert "rectangle" not in askew and picking.area_of(askew["polygon"]) == pytest.approx(
        200, 1e-3
    )


def test_a_shape_that_crosses_itself_is_a_problem_that_can_be_reached_and_mended(blank):
    tree = drawn(blank, "woods", shapes.polygon([(30, 10), (50, 10), (50, 30)]))
    tree = transforms.vertex_added(tree, FIRST, 0, (40, 40))
    fault = view_of(tree).problems[0]
    assert fault.thing == FIRST and fault.spot in transforms.vertices(tree, FIRST)
    assert FIRST in picking.things_at(tree, (48, 20))
    mended = transforms.vertex_deleted(tree, FIRST, 1)
    assert errors(mended) == []
    with pytest.raises(Refused):
        transforms.vertex_deleted(mended, FIRST, 0)


def test_picking_prefers_tokens_then_small_pieces_then_zones(blank):
    tree = drawn(blank, "rocks", shapes.circle((10, 40), 2))
    tree = drawn(tree, "hill", shapes.circle((10, 40), 8))
    tree = sections.add_marker(tree, (10, 40)).tree
    order = [("markers", 0), ("terrain", 0), ("terrain", 1), ("sides", 0)]
    assert picking.things_at(tree, (10, 40)) == order
    assert set(picking.things_within(tree, (5, 35), (15, 45))) == set(order[:2])


def test_snapping_prefers_a_corner_to_the_step(blank):
    tree = drawn(blank, "wall", shapes.line([(30.2, 10.2), (50, 10)]))
    assert picking.snapped(tree, (30.6, 10.6), 1.5, 1) == (30.2, 10.2)
    assert picking.snapped(tree, (30.6, 10.6), 1.5, 1, ignore=[FIRST]) == (30, 10.5)


def test_mirroring_across_copies_terrain_and_gives_the_enemy_the_same_zone(blank):
    tree = drawn(blank, "wall", shapes.line([(30, 10), (50, 20)]))
    tree = sections.set_deployment(tree, "blue", shapes.circle((15, 15), 10)).tree
    tree, _ = clipboard.mirrored_across(tree, [FIRST, Thing("sides", 0)])
    assert lines(tree) == [("wall", [[30, 10], [50, 20]]), ("wall", [[90, 70], [70, 60]])]
    assert tree["sides"][1]["deploy"] == {"circle": [105, 65], "radius_cm": 10}


def test_a_new_kind_drops_what_was_set_for_the_old_one(blank):
    tree = put(terrain.add_preset(blank, "door", (30, 30)).tree, (*FIRST, "locked"), True)
    tree = sections.set_key(tree, [FIRST], "kind", "woods")
    assert errors(tree) == [] and view_of(tree).built(FIRST).height_k == 3


@pytest.mark.parametrize("section", ["sides", "zones", "markers", "objectives", "triggers"])
def test_new_entries_are_sound(blank, section):
    tree = sections.added(sections.added(blank, section).tree, section).tree
    assert errors(tree) == []
    assert len(getattr(view_of(tree).scenario, section)) == len(blank.get(section, [])) + 2


def test_a_flat_piece_that_is_made_a_door_is_raised_to_stop_something(blank):
    tree = drawn(blank, "road", shapes.line([(30, 30), (36, 30)]))
    (door,) = view_of(sections.set_key(tree, [FIRST], "door", True)).scenario.terrain
    assert (door.door, door.height_k) == (True, 1)
