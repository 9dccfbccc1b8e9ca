"""Recovery copies, and files that change while they are open."""

from tests.ui.filling import ArmyHands, FormHands
from tests.ui.hands import Hands
from wartime_sim.armies.army import load_army
from wartime_sim.editor.recovery import left_behind


def scribble(path):
    path.write_text(path.read_text("utf-8") + "# mine\n", "utf-8")


def test_the_menu_offers_an_army_after_a_crash_and_its_file_is_still_watched():
    hands = ArmyHands()
    hands.press("recruits:captain", "save", "recruits:captain")
    hands.doc._keeper._lock.release()  # as the end of its process would
    scribble(hands.doc.path)
    again = Hands()
    for button in ("unsaved-work", "recover", "save"):
        again.click(button)
    assert "The file has changed" in again.text and load_army(hands.doc.path).strength == 1
    for button in ("overwrite", "back", "back"):
        again.click(button)
    assert load_army(hands.doc.path).strength == 2
    assert "unsaved-work" not in again.buttons


def test_an_army_that_is_given_up_leaves_no_copy():
    hands = ArmyHands()
    hands.press("recruits:captain", "back", "discard")
    assert not left_behind() and not hands.doc._keeper.folder.exists()


def test_a_scenario_is_not_saved_over_changes_made_elsewhere():
    hands = FormHands()
    hands.fill("props:scenario.name", "Mill")
    hands.clicks("save", "save")
    assert hands.screen is hands.editor  # its own saving is no change
    scribble(hands.doc.path)
    hands.clicks("save", "cancel")
    assert "# mine" in hands.doc.path.read_text("utf-8")
    hands.close()
