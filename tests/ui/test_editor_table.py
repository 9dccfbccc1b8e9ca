"""Building on the editor's table, with the mouse."""

import pygame
import pytest

from tests.ui.editing import EditorHands
from tests.ui.hands import RIGHT
from wartime_sim.armies.library import shelf
from wartime_sim.editor.shapes import box_of
from wartime_sim.ui.battle.marks import Marks


@pytest.fixture
def hands():
    hands = EditorHands()
    yield hands
    hands.close()


def pieces(hands):
    return hands.doc.tree.get("terrain", [])


def draw_wood(hands):
    hands.clicks("tool:shape", "form:rectangle")
    hands.drag((30, 30), (48, 42))
    hands.click("tool:select")


def test_a_preset_is_dragged_or_clicked_onto_the_table(hands):
    hands.drag("preset:woods", (60, 30))
    hands.clicks("preset:low_wall", (60, 60))
    assert [each["kind"] for each in pieces(hands)] == ["woods", "low_wall"]
    assert pieces(hands)[1]["line"] == [[53, 60], [67, 60]]
    hands.clicks("undo", "undo")
    assert not hands.doc.changed
    hands.click("redo")
    assert "Unsaved changes" in hands.text


def test_each_shape_is_drawn(hands):
    hands.clicks("tool:shape", (30, 30), (45, 30), (45, 45), (30, 30), "form:circle")
    hands.drag((60, 30), (66, 30))
    hands.clicks("form:rectangle", (75, 15), (90, 24), "tool:wall", (30, 60), (60, 60))
    hands.double_click((60, 75))
    assert pieces(hands) == [
        {"kind": "woods", "polygon": [[30, 30], [45, 30], [45, 45]]},
        {"kind": "woods", "circle": [60, 30], "radius_cm": 6},
        {"kind": "woods", "rectangle": [[75, 15], [90, 24]]},
        {"kind": "wall", "line": [[30, 60], [60, 60], [60, 75]]},
    ]


def test_a_door_is_cut_in_a_wall_and_becomes_a_window(hands):
    hands.click("tool:wall")
    hands.drag((30, 30), (60, 30))
    hands.clicks("tool:door", (45, 60))
    assert "Put it on a wall." in hands.text
    hands.clicks((45, 30), "tool:select")
    assert sum(each.door for each in hands.scenario.terrain) == 1
    hands.click("switch")
    assert [each.look for each in hands.scenario.terrain if each.look in ("door", "window")] == [
        "window"
    ]


def test_a_drag_is_one_step_and_escape_calls_it_off(hands):
    draw_wood(hands)
    hands.point((35, 34))
    hands.button(pygame.MOUSEBUTTONDOWN, 1)
    for at in ((40, 40), (50, 49)):
        hands.point(at)
    hands.button(pygame.MOUSEBUTTONUP, 1)
    assert pieces(hands)[0]["rectangle"] == [[45, 45], [63, 57]]
    hands.click("undo")
    hands.point((35, 34))
    hands.button(pygame.MOUSEBUTTONDOWN, 1)
    hands.point((80, 60))
    hands.key("escape")
    hands.button(pygame.MOUSEBUTTONUP, 1)
    assert pieces(hands)[0]["rectangle"] == [[30, 30], [48, 42]]
    assert "redo" in hands.buttons


def test_corners_are_added_moved_and_removed(hands):
    draw_wood(hands)
    hands.drag((39, 42), (39, 51))
    hands.drag((30, 30), (27, 24))
    assert pieces(hands)[0]["polygon"] == [[27, 24], [48, 30], [48, 42], [39, 51], [30, 42]]
    hands.clicks((48, 42), "remove-corner")
    assert pieces(hands)[0]["polygon"] == [[27, 24], [48, 30], [39, 51], [30, 42]]


def test_the_knobs_turn_and_resize(hands):
    draw_wood(hands)
    away = 22 / hands.editor.bench.camera.view.scale
    hands.drag((39, 30 - away), (60, 36))
    assert box_of(hands.scenario.terrain[0].polygon) == ((33, 27), (45, 45))
    x, y = 6 + 0.8 * away, 9 + 0.8 * away
    hands.drag((39 + x, 36 + y), (39 + 2 * x, 36 + 2 * y))
    low, high = box_of(hands.scenario.terrain[0].polygon)
    assert (*low, *high) == pytest.approx((27, 18, 51, 54), abs=0.5)


def test_copies_mirrors_and_deletions(hands):
    draw_wood(hands)
    hands.clicks("across", "copy", "delete")
    assert len(pieces(hands)) == 1
    hands.point((60, 60))
    hands.chord("v")
    assert pieces(hands)[1]["rectangle"] == [[51, 54], [69, 66]]
    hands.click((35, 35), RIGHT)
    hands.clicks("duplicate", "tool:erase", (60, 60))
    assert [each["rectangle"][0] for each in pieces(hands)] == [[30, 30], [34, 34]]


def test_a_house_moves_whole_and_a_double_click_takes_a_piece(hands):
    hands.drag("preset:house", (60, 39))
    hands.click((90, 70))
    before = [box_of(each.polygon)[0][0] for each in hands.scenario.terrain]
    hands.drag((60, 39), (75, 39))
    after = [box_of(each.polygon)[0][0] for each in hands.scenario.terrain]
    assert after == pytest.approx([x + 15 for x in before])
    hands.double_click((75, 39))
    assert len(hands.doc.selection) == 1


def test_zones_markers_and_objectives(hands):
    hands.click("tool:zone")
    hands.drag((51, 30), (69, 48))
    hands.click("side:blue")
    hands.drag((3, 3), (30, 30))
    hands.clicks("tool:goal", (60, 15), "tool:goal", "goal:marker", (60, 60))
    scenario = hands.scenario
    assert box_of(scenario.zones[0].polygon) == ((51, 30), (69, 48))
    assert box_of(scenario.side("blue").deploy) == ((3, 3), (30, 30))
    assert (scenario.objectives[0].at, scenario.markers[0].at) == ((60, 15), (60, 60))


def test_miniatures_are_boxed_grouped_and_ungrouped(hands):
    hands.click("tool:unit")
    hands.clicks("profile:spearman", (6, 30), (9, 30), (6, 33), (9, 33), "tool:select")
    hands.drag((16, 20), (3, 40))
    hands.click("squad")
    assert [(len(each.members), each.figure) for each in hands.scenario.groups] == [(4, None)]
    hands.click("formation")
    assert [each.figure for each in hands.scenario.groups] == ["rectangle"]
    hands.click("ungroup")
    assert (len(hands.scenario.miniatures), hands.scenario.groups) == (4, ())


def test_a_squad_dropped_on_a_transport_rides_and_is_put_down_again(hands):
    hands.click("tool:unit")
    hands.profile("vehicles", "lorry")
    hands.clicks((45, 60), "grouping:squad")
    hands.point((45, 30))
    assert not hands.scenario.groups
    hands.profile("modern", "rifleman")
    hands.clicks("squad_size:less", (45, 30), "tool:select")
    hands.drag(hands.scenario.miniatures[-1].at, (45, 60))
    assert [each.aboard for each in hands.scenario.miniatures].count("lorry") == 4
    hands.clicks((90, 10), "unit:squads:0", "set-down")
    assert not any(each.aboard for each in hands.scenario.miniatures)


def test_a_whole_army_joins_a_side(hands):
    hands.drop(shelf()[0].path)
    hands.click("join:orange")
    assert [e.side for e in hands.scenario.miniatures] == ["orange"] * shelf()[0].army.strength
    assert f" {shelf()[0].army.points} " in hands.text


def test_a_formation_is_laid_out_by_figure_and_width(hands):
    hands.clicks("tool:unit", "profile:spearman", "grouping:formation", "width:more", (45, 20))
    hands.clicks("figure:diamond", (45, 60))
    rectangle, diamond = hands.scenario.groups
    assert (len(rectangle.members), rectangle.width, diamond.figure) == (12, 6, "diamond")


def test_a_problem_is_listed_and_leads_to_its_cause(hands):
    hands.clicks("problem:1")
    assert (hands.editor.bench.tool.id, hands.editor.bench.side) == ("unit", "orange")
    hands.click("side:blue")
    hands.duel()
    assert "ready to play" in hands.text
    hands.drag((45, 39), (75, 39))
    hands.clicks((60, 10), "test")
    assert "It cannot be played yet" in hands.text
    hands.clicks("cancel", "problem:0")
    assert [each.section for each in hands.doc.selection] == ["miniatures"]


def test_the_ruler_and_the_odds_follow_the_edits(hands):
    hands.duel()
    hands.click("tool:ruler")
    hands.drag((45, 39), (75, 39))
    assert [cm for _, _, cm, _ in hands.calls(Marks, "distance")] == [30 - 2.5]
    hands.clicks("tool:sight", (45, 39))
    hands.point((75, 39))
    assert "%" in hands.text
    hands.click("sighting:True")
    hands.point((75, 39))
    assert "sees it" in hands.text
    hands.click("tool:wall")
    hands.drag((60, 21), (60, 60))
    hands.clicks("tool:sight", (45, 39))
    hands.point((75, 39))
    assert "does not see it" in hands.text


def test_generated_terrain_can_be_drawn_again_and_undone(hands):
    hands.click("generate")
    first = pieces(hands)
    hands.click("another")
    assert first and pieces(hands) and pieces(hands) != first
    hands.click("undo")
    assert pieces(hands) == first


def test_a_form_has_something_pointed_out_and_gets_its_tab_back(hands):
    hands.duel()
    bench, got = hands.editor.bench, []
    hands.click("tab:victory")
    bench.pick_thing("Who?", got.append, lambda thing: thing.section == "miniatures")
    hands.send()
    hands.clicks((10, 10), (45, 39))
    bench.pick_area("Where?", got.append)
    hands.send()
    hands.drag((30, 30), (45, 45))
    assert got == [("miniatures", 0), {"rectangle": [[30, 30], [45, 45]]}]
    assert bench.tab == "victory"


def test_an_idle_editor_draws_nothing(hands):
    hands.duel()
    while hands.app.frame([], 1, hands.surface) or hands.app.frame([], 1, hands.surface):
        pass
    assert not any(hands.app.frame([], 1, hands.surface) for _ in range(5))


def test_nothing_is_cut_short_in_spanish():
    hands = EditorHands(language="es")
    hands.duel()
    for tool in [each for each in hands.buttons if each.startswith("tool:")]:
        hands.click(tool)
    hands.clicks("generate", "tool:unit", "grouping:formation", (60, 10), "tool:select")
    assert not hands.cut_short
    hands.close()
