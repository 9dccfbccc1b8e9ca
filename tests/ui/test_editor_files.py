"""The editor's files: saving, opening, test play, and losing nothing."""

import json
from unittest.mock import patch

import pygame
import pytest

from tests.ui.editing import EditorHands
from tests.ui.hands import Hands
from wartime_sim.editor.recovery import left_behind
from wartime_sim.play.loading import load_scenario
from wartime_sim.storage.battle_log import saved_logs
from wartime_sim.storage.folders import battles_dir, scenarios_dir
from wartime_sim.storage.scenario_file import bundled_scenarios

QUIT = pygame.Event(pygame.QUIT)


@pytest.fixture
def hands():
    hands = EditorHands()
    hands.duel()
    yield hands
    hands.close()


def save_as_named(hands, name):
    hands.click("save")
    hands.type(name)
    hands.click("save")


def test_a_saved_scenario_is_listed_for_a_new_battle_and_opens_again(hands):
    save_as_named(hands, "El vado de Íñigo")
    tree, (file,) = hands.doc.tree, scenarios_dir().iterdir()
    hands.clicks("menu", "main-menu", "new")
    assert "El vado de Íñigo" in hands.text
    hands.click("edit")
    assert (hands.doc.tree, hands.doc.path) == (tree, file)
    hands.clicks("menu", "main-menu", "new", f"start:{file.stem}")
    assert len(hands.battle.table.miniatures) == 2


def test_a_bundled_scenario_saves_as_a_copy():
    hands, before = EditorHands(), bundled_scenarios()["ford"].read_bytes()
    hands.clicks("open", "bundled:ford", "tool:goal", (60, 10), "save")
    assert bundled_scenarios()["ford"].read_bytes() == before
    assert hands.doc.path.parent == scenarios_dir()
    assert load_scenario(hands.doc.path).objectives
    hands.close()


def test_the_menu_of_a_test_battle_promises_no_save(hands):
    hands.clicks("test", "menu")
    assert "A test battle is not among the saved ones" in hands.text
    assert "The battle is saved" not in hands.text and "Main menu" not in hands.text


@pytest.mark.parametrize("way_back", [["back-to-editor"], ["menu", "main-menu"]])
def test_a_test_battle_leads_back_to_the_same_work(hands, way_back):
    doc = hands.doc
    hands.click("test")
    hands.click(next((id for id in hands.buttons if id.startswith("unit:")), "end"))
    assert len(hands.battle.steps) > 1
    hands.clicks(*way_back)
    assert hands.doc is doc and doc.changed and "undo" in hands.buttons
    assert not saved_logs()


@pytest.mark.parametrize("testing", [False, True])
def test_closing_the_window_asks(hands, testing):
    if testing:
        hands.click("test")
    hands.send(QUIT)
    hands.click("cancel")
    assert len(hands.scenario.miniatures) == 2
    hands.send(QUIT, QUIT)
    hands.click("discard")
    assert not hands.shell.screens and not left_behind()


def test_a_failed_save_is_told_and_can_go_elsewhere(hands, documents):
    scenarios_dir().parent.mkdir(parents=True, exist_ok=True)
    scenarios_dir().write_text("a file where the folder should be")
    hands.send(QUIT)
    hands.click("save")
    assert "The scenario is not saved" in hands.text
    hands.clicks("save-as", "place:0", "save")
    (file,) = documents.glob("*.toml")
    assert len(load_scenario(file).miniatures) == 2 and not hands.doc.changed


def test_work_is_offered_again_after_a_crash(hands):
    hands.rest()
    tree = hands.doc.tree
    hands.doc._keeper._lock.release()  # as the end of its process would
    again = EditorHands()
    again.click("recover")
    assert again.doc.tree == tree and again.doc.changed
    again.close()


def test_an_export_carries_its_picture_and_opens_when_dropped(hands, documents, tmp_path):
    pygame.image.save(pygame.Surface((60, 40)), tmp_path / "cloth.png")
    hands.drop(tmp_path / "cloth.png")
    hands.clicks("save-more", "export", "save", "close")
    (file,) = (each for each in documents.iterdir() if each.is_file())
    friend = Hands()
    friend.drop(file)
    assert list(friend.battle.scenario.pictures) == ["cloth.png"]
    friend.close()


def test_a_dropped_map_opens_in_the_editor_and_a_bad_one_costs_nothing(hands, tmp_path):
    def at(x, y):
        return {"x": x, "y": y}

    resolution = {"map_origin": at(0, 0), "map_size": at(20, 10), "pixels_per_grid": 10}
    room = {"format": 0.3, "resolution": resolution, "line_of_sight": [[at(10, 0), at(10, 4)]]}
    (tmp_path / "room.dd2vtt").write_text(json.dumps(room))
    (tmp_path / "bad.dd2vtt").write_text("{")
    hands.drop(tmp_path / "bad.dd2vtt")
    hands.click("discard")
    assert "cannot be opened" in hands.text and len(hands.scenario.miniatures) == 2
    other = Hands()
    other.drop(tmp_path / "room.dd2vtt")
    scenario = other.screen.bench.doc.view.scenario
    assert (scenario.size_cm, len(scenario.terrain)) == ((60, 30), 1)
    other.close()


def test_a_translated_scenario_is_asked_about_and_filed_under_the_name_shown():
    hands = EditorHands(language="es")
    words = {"es": {"The mill": "El molino"}}
    hands.doc.apply(hands.doc.tree | {"name": "The mill", "translations": words})
    hands.click("new")
    assert "«El molino» tiene cambios" in hands.text
    hands.click("save")
    assert (scenarios_dir() / "el-molino.toml").exists()
    hands.close()


def test_a_dropped_spreadsheet_brings_its_profiles(documents):
    hands = EditorHands()
    (documents / "tropas.csv").write_text("Name,CON\nHunter,6\n")
    hands.drop(documents / "tropas.csv")
    assert hands.scenario.profiles["hunter"].con == 6
    hands.close()


def test_save_as_proposes_a_name_that_it_will_take(hands):
    save_as_named(hands, "Mill")
    hands.clicks("save-more", "save-as", "save")
    assert hands.doc.path == scenarios_dir() / "mill-2.toml"


def test_a_test_battles_report_is_not_put_where_the_next_test_deletes_it(hands):
    hands.clicks("test", "menu", "end-battle", "confirm", "replay")
    with patch("wartime_sim.ui.replay.sharing.Export.update"):
        hands.click("report")
        assert hands.screen._path.parent == battles_dir()
