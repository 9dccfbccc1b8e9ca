"""The army builder, by mouse and keys."""

import pygame

from tests.ui.filling import ArmyHands
from wartime_sim.armies.army import BUNDLED, load_army
from wartime_sim.storage.folders import armies_dir
from wartime_sim.ui.armies.library import ArmyLibrary


def test_an_army_is_built_saved_and_opened_again():
    hands = ArmyHands()
    hands.fill("army:army.name", "Los míos")
    hands.press("shelf:modern", "recruits:rifleman")
    one = hands.doc.army.points
    hands.press("way:squads", "recruits:rifleman", "unit:squads.count:plus")
    assert f"{6 * one} points · 6 miniatures" in hands.text
    hands.press("shelf:vehicles", "recruits:lorry", "army:squads0")
    hands.pick("unit:squads.aboard", "lorry")
    hands.press("way:formations", "shelf:fantasy", "recruits:pikeman")
    hands.pick("unit:formations.figure", "diamond")
    hands.press("save", "back", "own:los-mios")
    army = load_army(armies_dir() / "los-mios.toml")
    assert army.name == hands.screen.doc.name == "Los míos"
    units = [(len(each.members), each.aboard) for each in army.units]
    assert units == [(1, None), (1, None), (5, "lorry"), (12, None)]
    assert army.scenario.groups[1].figure == "diamond"


def test_a_bundled_army_saves_as_a_copy_and_closing_asks():
    before = (BUNDLED / "rifle-platoon.toml").read_bytes()
    hands = ArmyHands("bundled:rifle-platoon")
    strength = hands.doc.army.strength
    hands.press("recruits:rifleman", "recruits:rifleman", "undo", "back", "cancel")
    hands.send(pygame.Event(pygame.QUIT))
    hands.press("cancel", "back", "save")
    assert isinstance(hands.screen, ArmyLibrary)
    assert load_army(next(armies_dir().iterdir())).strength == strength + 1
    assert (BUNDLED / "rifle-platoon.toml").read_bytes() == before


def test_changes_can_be_given_up():
    hands = ArmyHands()
    hands.press("recruits:captain", "back", "discard")
    assert isinstance(hands.screen, ArmyLibrary)
    assert not armies_dir().exists()


def test_a_changed_profile_changes_the_points():
    hands = ArmyHands()
    hands.press("shelf:modern", "recruits:rifleman")
    before = hands.doc.army.points
    hands.press("card:edit:rifleman", "kit:adjust")
    hands.fill("kit:profiles.agi", "9")
    assert hands.doc.army.points > before
    hands.press("preview:delete")
    assert hands.doc.army.points == before


def test_profiles_go_to_a_spreadsheet_and_come_back(documents):
    hands = ArmyHands()
    hands.press("tab:profiles", "stock:new")
    hands.fill("kit:profiles.name", "=Trasgo")
    hands.fill("kit:profiles.agi", "7")
    hands.press("stock:export", "save", "close")
    (sheet,) = documents.glob("*.csv")
    other = ArmyHands()
    other.press("save-more", "csv-import", f"file:{sheet.name}")
    assert "1 profile and 0 weapons were read" in other.text
    (profile,) = other.doc.army.scenario.profiles.values()
    assert (profile.name, profile.agi) == ("=Trasgo", 7)


def test_a_faulty_spreadsheet_says_where_and_changes_nothing(documents):
    (documents / "malo.csv").write_text("Nombre;CON;AGI\nTrasgo;3;mucha\n")
    hands = ArmyHands()
    hands.drop(documents / "malo.csv")
    assert "Nothing was imported" in hands.text
    assert "malo.csv:2" in hands.text
    assert not hands.doc.changed


def test_every_bundled_army_fits_in_spanish():
    hands = ArmyHands(language="es")
    for path in sorted(BUNDLED.glob("*.toml")):
        hands.press("back", f"bundled:{path.stem}")
        for id in [
            each for each in hands.buttons if each.startswith(("army:squads0", "army:form"))
        ]:
            hands.press(id)
    assert hands.cut_short == set()
