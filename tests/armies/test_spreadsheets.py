"""Profiles to and from CSV."""

import csv
import json
import re

import pytest
from msgspec.structs import replace

from tests.armies.armies import SAMPLE, SAMPLES, army_of
from wartime_sim.armies.army import BUNDLED, load_army
from wartime_sim.armies.spreadsheet import export_csv, imported
from wartime_sim.editor.view import View
from wartime_sim.model.problems import BadFile
from wartime_sim.text.language import set_language

EMPTY = army_of("").tree
CLEAN = (SAMPLES / "profiles.csv").read_text(encoding="utf-8")


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", tree=EMPTY):
        (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
        return imported(tree, tmp_path / "sheet.csv")

    return read


def arms(tree, profile):
    scenario = View(tree).scenario
    weapons = (scenario.weapons[each] for each in scenario.profiles[profile].weapons)
    return [(each.name, each.damage, each.range_k) for each in weapons]


def test_a_player_s_sheet(read):
    tree, profiles, weapons, warnings = read(CLEAN)
    hunter = View(tree).scenario.profiles["cazador"]
    assert (len(profiles), len(weapons), warnings) == (3, 3, [])
    assert (hunter.con, hunter.agi, hunter.rea, hunter.defense) == (4, 6, 5, 2)
    assert arms(tree, "cazador") == [("Arcabuz", 4, 12.5)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", ";").replace(".", ","), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        ("sep=,\nMi banda, 2.ª edición\n\n" + CLEAN.replace("\n", "\n,,,\n\n"), "utf-8"),
        (CLEAN.replace(",", " , ").replace("Nombre", " NAME").replace("DAÑ", "damage"), "utf-8"),
        (CLEAN.replace("12.5", '"12,5 K"').replace("3,0", "3,CaC").replace("DAÑ", "dan"), "utf-8"),
    ],
)
def test_untidy_sheets_give_the_same(read, text, encoding):
    assert read(text, encoding) == read(CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Weapon,DAÑ,ALC,Weapon,DAÑ,ALC\nAna,Sling,2,8,Knife,,",
        "Name,Weapon 1,Weapon 2,DAÑ 1,ALC 1\nAna,Sling,cuchillo,2,8",
        "Name,CON,Weapon,DAÑ,ALC\nAna,4,Sling,2,8\n,,Knife",
    ],
)
def test_ways_to_give_several_weapons(read, text):
    assert arms(read(text).tree, "ana") == [("Sling", 2, 8), ("Knife", 2, 0)]


def test_every_problem_is_told_with_its_line_and_column(read):
    text = """Warband

Name,CON,Weapon,DAÑ,ALC,Colour of eyes
Ana,eleven,Sling,2,"1,250"
Bea,4,Rifel,,
ana,nan,Axe,-1,
Cris,4,Bow,2,12,5,x
,4
"""
    with pytest.raises(BadFile) as bad:
        read(text)
    assert [(each.line, each.place) for each in bad.value.problems] == [
        (3, "column F (Colour of eyes)"), (4, "column B (CON)"), (4, "column E (ALC)"),
        (5, "column C (Weapon)"), (6, "column A (Name)"), (6, "column B (CON)"),
        (6, "column D (DAÑ)"), (7, "column G"), (8, "column A (Name)"),
    ]  # fmt: skip
    assert "thousands" in str(bad.value)
    assert 'Did you mean "rifle"' in str(bad.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No row has headings"),
        ("Name,CON\n", "no profiles"),
        ("CON,AGI\n4,4", "headed Name"),
        ("Name,CON,con\nAna,4,5", "twice"),
        ('Name,CON\n"Ana,4\nBea,4\n', ":2: A quote"),
        ("PK\x03\x04", "workbook"),
        ("Name,DEF,Protections\nAna,1,Mail shirt", "those of Ana give 3"),
        ("Name,MOV,Seats,Spells\nCart,2,2,Gust", r"\(Spells\): A transport cannot"),
    ],
)
def test_what_cannot_be_read_names_its_cause(read, text, cause):
    with pytest.raises(BadFile, match=cause):
        read(text)


def test_a_known_name_is_updated_and_other_bearers_keep_their_weapon(read):
    army = load_army("rifle-platoon")
    tree = read("Nombre;AGI;Arma;DAÑ\nfusilero;7;Cuchillo;5", tree=army.tree).tree
    assert View(tree).table["first-squad-1"].profile.agi == 7
    assert arms(tree, "rifleman") == [("Cuchillo", 5, 0)]
    assert arms(tree, "sergeant")[1] == ("Knife", 2, 0)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("path", [SAMPLE, *BUNDLED.glob("*.toml")], ids=lambda path: path.stem)
def test_an_export_comes_back_unchanged(tmp_path, path, language):
    set_language(language)
    army, sheet = load_army(path), tmp_path / "sheet.csv"
    assert export_csv(army.tree, sheet) == len(army.scenario.profiles)
    back = imported(army.tree, sheet)
    assert (back.tree, back.warnings) == (army.tree, [])


def test_one_weapon_with_two_sets_of_figures_is_pointed_out(read):
    *_, warnings = read("Name,Weapon,Damage\nAna,Eel gun,2\nBea,Eel gun,4\n")
    assert [(each.line, each.cause.values["name"]) for each in warnings] == [(3, "Eel gun")]


def test_an_export_carries_figures_weapons_and_protections_to_another_army(tmp_path):
    army = load_army(SAMPLE)
    export_csv(army.tree, tmp_path / "sheet.csv")
    tree, _, _, warnings = imported(EMPTY, tmp_path / "sheet.csv")
    ferryman = View(tree).scenario.profiles["ferryman"]
    assert ferryman == replace(army.scenario.profiles["ferryman"], items=(), traits=())
    assert arms(tree, "ferryman") == [("Harpoon", 3, 6.5)]
    assert sorted(e.cause.values["name"] for e in warnings) == [
        "Call an otter",
        "Sea legs",
        "Tonic",
    ]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-2", "@SUM(A1)", "'=1", "a;=1", 'a,"=1', "'tis", 'Ana "la Roja", 2']
)
def test_a_name_never_runs_as_a_formula_and_comes_back_the_same(tmp_path, name, language):
    set_language(language)
    quoted, sheet = json.dumps(name), tmp_path / "sheet.csv"
    text = f'[weapons.w]\nname = {quoted}\ndamage = 2\n[profiles.p]\nname = {quoted}\nweapons = "w"'
    export_csv(army_of(text).tree, sheet)
    lines = sheet.read_text(encoding="utf-8-sig").splitlines()
    for separator in ",;":
        cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
        assert not [each for each in cells if re.match(r"\s*[=+\-@]", each)]
    tree, (profile,), _, _ = imported(EMPTY, sheet)
    assert View(tree).scenario.profiles[profile].name == name
    assert arms(tree, profile) == [(name, 2, 0)]
