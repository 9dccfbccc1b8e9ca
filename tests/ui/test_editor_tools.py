"""What holds for every tool of the editor."""

import pytest

from tests.ui.editing import EditorHands
from wartime_sim.editor import sections, shapes, terrain
from wartime_sim.editor.tree import put
from wartime_sim.ui.editor import workbench
from wartime_sim.ui.editor.tools import TOOLS, commands
from wartime_sim.ui.editor.tools.base import Tool

# A list is a drag. A wall runs from (30, 60) to (60, 60).
USES = {
    "select": [[(39, 60), (39, 30)]],
    "unit": ["tool:unit", "profile:captain", (45, 30)],
    "shape": ["tool:shape", [(30, 30), (45, 42)]],
    "wall": ["tool:wall", [(30, 30), (45, 30)]],
    "door": ["tool:door", (45, 60)],
    "zone": ["tool:zone", [(30, 30), (45, 42)]],
    "goal": ["tool:goal", (45, 30)],
    "erase": ["tool:erase", (45, 60)],
    "stamp": ["preset:woods", (45, 30)],
    "generate": ["generate", "another"],
}
LOOK_ONLY = {"ruler", "sight"}


@pytest.fixture
def hands():
    hands = EditorHands()
    yield hands
    hands.close()


def test_every_tool_marks_the_scenario_as_changed_and_is_one_step_to_undo(hands):
    assert {each.id for each in TOOLS} == {*USES, *LOOK_ONLY}
    tree = put(hands.doc.tree, ("name",), "Muro")
    hands.doc.apply(terrain.add_terrain(tree, "wall", shapes.line([(30, 60), (60, 60)])))
    path = hands.doc.save()
    saved = hands.doc.tree
    for tool, steps in USES.items():
        hands.key("v")
        for step in steps:
            hands.drag(*step) if isinstance(step, list) else hands.click(step)
        assert hands.doc.changed, tool
        hands.chord("z")
        assert hands.doc.tree == saved and not hands.doc.changed, tool
    assert "Íñigo Muñoz 戦" in path.parts


def test_no_tools_hotkey_is_taken(hands):
    keys = [each.key for each in TOOLS if each.key]
    taken = {*commands.hotkeys(hands.editor.bench), "G", "N", "L"}
    assert len(set(keys) - taken) == len(keys)


def test_a_new_tool_needs_only_its_class_and_its_place_in_the_list(monkeypatch):
    class Pin(Tool):
        id, icon, key = "pin", "flag", "K"

        def label(self):
            return "Pin"

        def hint(self):
            return "Click to pin."

        def click(self, at):
            self.bench.edit(lambda tree: sections.add_marker(tree, at))

    monkeypatch.setattr(workbench, "TOOLS", (*TOOLS, Pin))
    hands = EditorHands()
    hands.key("k")
    assert "tool:pin" in hands.buttons and "Click to pin." in hands.text
    hands.click((60, 40))
    assert len(hands.scenario.markers) == 1
    hands.click("undo")
    assert not hands.doc.changed
    hands.close()


def test_backspace_removes_the_chosen_corner_and_not_its_piece(hands):
    square = shapes.polygon([(30, 30), (60, 30), (60, 60), (30, 60)])
    hands.doc.apply(terrain.add_terrain(hands.doc.tree, "woods", square))
    hands.click((60, 60))
    hands.key("backspace")
    assert hands.doc.tree["terrain"][0]["polygon"] == [[30, 30], [60, 30], [30, 60]]


def test_a_profile_that_is_gone_is_no_longer_in_hand(hands):
    hands.clicks("tab:profiles", "stock:new", "preview:use", "undo")
    assert "Choose a profile on the left" in hands.text


def test_long_names_keep_the_options_inside_their_bar(hands):
    weapons = {f"w{n}": {"name": f"{n} very long name " * 3, "damage": 2} for n in range(4)}
    unit = {"id": "a", "side": "blue", "profile": "p", "at": [30, 30]}
    profiles = {"p": {"weapons": list(weapons)}}
    hands.doc.apply(
        hands.doc.tree | {"weapons": weapons, "profiles": profiles, "miniatures": [unit]}
    )
    hands.clicks("tool:sight", (30, 30))
    places = {each.id: each.rect for each in hands.shell.canvas.hits}
    assert places["options"].contains(places["weapon:w3"])


def test_a_side_with_nobody_leads_from_test_play_to_the_unit_tool(hands):
    hands.clicks("test", "place", "profile:captain", (10, 40), "test", "place", (110, 40))
    assert [each.side for each in hands.scenario.miniatures] == ["blue", "orange"]
