"""What the editor and the quick battle put right, ask about or warn of."""

import pytest

from tests.ui.filling import FormHands
from tests.ui.hands import Hands
from wartime_sim.editor import forces, sections
from wartime_sim.editor.document import Document
from wartime_sim.editor.tree import Thing, put
from wartime_sim.editor.view import View
from wartime_sim.ui.forms.wording import plainly


def manned():
    tree = Document.new().tree
    for side, at in (("blue", (30.2, 30.2)), ("blue", (32.8, 31)), ("orange", (90, 40))):
        tree = forces.place(tree, side, "rifleman", at).tree
    return tree


@pytest.fixture
def hands():
    hands = FormHands()
    hands.doc.apply(manned())
    hands.click("tab:rules")
    yield hands
    hands.close()


def test_miniatures_go_onto_free_squares_and_stay_on_them_at_another_scale(hands):
    hands.press("ways:rules.grid")
    # The first two were on one square of 3 cm.
    assert [each.at for each in hands.scenario.miniatures[:2]] == [(28.5, 31.5), (31.5, 31.5)]
    hands.fill("ways:rules.klik_cm", "4")
    assert hands.scenario.rules.klik_cm == 4 and not hands.doc.view.problems


def test_removing_a_catalogue_in_use_asks(hands):
    chip = next(e for e in hands.buttons if "catalogues" in e and not e.endswith("add"))
    hands.click(chip)
    assert "Rifleman 1" in hands.text and not hands.errors
    hands.click("remove-anyway")
    view = hands.doc.view
    assert plainly(view.problems[0].problem, view).startswith("It uses “Rifleman”")


def test_a_formation_on_squares_is_named():
    tree = forces.place_formation(manned(), "blue", "pikeman", 4, (15, 60)).tree
    faults = View(put(tree, ("rules", "grid"), True)).problems
    assert (Thing("formations", 0), "Formation 1") in [(e.thing, e.name) for e in faults]


def test_an_objective_or_a_marker_in_a_wall_is_warned_of():
    tree = sections.added(manned(), "terrain", {"kind": "wall", "line": [[60, 9], [60, 30]]}).tree
    tree = sections.add_marker(sections.add_objective(tree, (60, 20)).tree, (60, 25)).tree
    faults = View(sections.add_marker(tree, (63, 25)).tree).problems
    assert [(e.name, e.problem.warning) for e in faults] == [
        ("Objective 1", True),
        ("Marker 1", True),
    ]


def test_a_quick_battle_warns_of_uneven_sides_and_no_leader():
    hands = Hands()
    hands.click("quick")
    assert "Uneven" not in hands.text and "No leader" not in hands.text
    for unit in hands.screen._cards[0].force.army.units[:4]:
        hands.click(f"blue:unit:{unit.id}")
    assert "Uneven" in hands.text and "No leader" in hands.text and "start" in hands.buttons
