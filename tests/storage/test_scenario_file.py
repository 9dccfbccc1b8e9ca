"""What a good scenario file means."""

import re
import tomllib
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from wartime_sim.model.effects import HardToKill, Spell, SpellEffect
from wartime_sim.model.phrase import phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.model.profiles import Item, Profile, Protection, Trait, Weapon
from wartime_sim.model.scenario import (
    HouseRules,
    Marker,
    Objective,
    Placement,
    Scenario,
    Scoring,
    Side,
    Trigger,
    Zone,
)
from wartime_sim.model.terrain import Terrain
from wartime_sim.storage.catalogues import catalogue
from wartime_sim.storage.group_keys import WrittenFormation
from wartime_sim.storage.reader import fields_of
from wartime_sim.storage.scenario_file import find_scenario, read_file, read_scenario
from wartime_sim.storage.shape_keys import Shape

SAMPLES = Path(__file__).parent.parent / "samples"
WALL = SAMPLES / "across-the-wall.toml"
TEXT = WALL.read_text(encoding="utf-8")
EVERY_KEY = SAMPLES / "format-1" / "every-key.toml"
PAGES = sorted((SAMPLES.parent.parent / "docs").glob("scenario-*.md"))
MANUAL = "".join(page.read_text(encoding="utf-8") for page in PAGES)
STRUCTS = (
    Scenario, HouseRules, Scoring, Side, Placement, Zone, Marker, Terrain, Shape,
    Weapon, Protection, Item, Trait, Profile, WrittenFormation, Objective, Trigger,
    Spell, HardToKill, *get_args(SpellEffect),
)  # fmt: skip


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "Íñigo Muñoz 戦.toml"
        path.write_bytes(text.encode(encoding))
        return read_scenario(path)

    return load


def test_the_duel_is_read_with_its_defaults():
    scenario = read_scenario(WALL)
    (wall,) = scenario.terrain
    assert (wall.name, wall.look, wall.height_k, wall.cover) == ("Low wall", "wall", 0.5, 2)
    assert scenario.sides[1] == Side(id="orange", name="Orange", team="orange", colour="orange")
    assert scenario.miniatures[0] == Placement(
        id="ana", name="Ana", side="blue", profile="rifleman", at=(20, 40)
    )
    assert scenario.scoring == Scoring(casualty=1)
    assert len(scenario.maluses) == 4
    assert all(min(scenario.traits[each].attributes.values()) < 0 for each in scenario.maluses)


def test_the_frozen_sample_of_format_1_keeps_its_meaning():
    scenario = read_scenario(EVERY_KEY)
    assert (scenario.size_cm, scenario.ground, scenario.rounds) == ((90, 60.5), "dry", 4)
    assert scenario.briefing.splitlines()[0] == "Señora Ibáñez wants her ledger back."
    assert msgspec.structs.astuple(scenario.rules)[:10] == (2.5, "maximum", 4, 1, 3, 5, 6, 3, 2, 7)
    assert scenario.scoring == Scoring(
        casualty=2, leader=3, exit=1, ends_at_points=12, ends_on_leader=True
    )
    assert scenario.weapons["old-mortar"] == Weapon(
        id="old-mortar", name="Old mortar", damage=5, attribute="int", range_k=30, energy=8,
        area=2.5, arc=60, quality=1, traits=("indirect", "blunt"),
        requires={"con": 4, "int": 3}, look="launcher",
    )  # fmt: skip
    assert scenario.profiles["smuggler"] == Profile(
        id="smuggler", name="Old smuggler", con=5, agi=6, intelligence=7, rea=3, vol=2, defense=1,
        fortune=2, energy=12, base_cm=3, height_k=1.1, role="scout", items=("tonic",),
        weapons=("old-mortar", "knife"), protections=("plate",), traits=("horror",),
    )  # fmt: skip
    assert scenario.protections["plate"].quality == 5
    assert scenario.items["tonic"].traits == ("keen", "communicator")
    assert scenario.traits["limp"] == Trait(
        id="limp", name="Limp", attributes={"agi": -2}, will_check=True
    )
    assert [(side.team, side.colour, side.exit_edge) for side in scenario.sides] == [
        ("outlaws", "violet", "left"),
        ("outlaws", "blue", None),
        ("green", "green", None),
    ]
    assert scenario.sides[0].deploy == ((0, 0), (10, 0), (10, 60), (0, 60))
    assert [each.at for each in scenario.miniatures] == [None, None, (80, 30.25)]
    gate, wicket, woods, scaffold = scenario.terrain
    assert set(gate.polygon) == {(49, 20), (51, 20), (51, 26), (49, 26)}
    assert gate.locked and gate.barred and gate.label
    assert wicket.open and wicket.solid and wicket.opaque and not wicket.climbable
    assert (woods.id, woods.name, woods.see_depth_k) == ("woods-1", "Woods", 1.5)
    assert woods.polygon[0] == (38, 15)
    assert len(scaffold.polygon) == 16 and (60, 40) not in scaffold.polygon
    assert scenario.zones[0].points == 2
    assert scenario.markers[0] == Marker(
        id="winch", name="Gate winch", at=(46, 18), energy=3, check="opposed", attribute="con",
        requires={"con": 5}, points=4, opens="gate", sides=("smugglers", "guides"),
        will_check=True, ends_battle=True,
    )  # fmt: skip
    assert scenario.translations["es"]["Iron gate"] == "Verja de hierro"
    assert msgspec.json.decode(msgspec.json.encode(scenario), type=Scenario) == scenario


def test_every_key_is_in_a_frozen_sample_and_in_the_manual():
    frozen = "".join(path.read_text(encoding="utf-8") for path in SAMPLES.glob("format-*/*.toml"))
    keys = {key for struct in STRUCTS for key in fields_of(struct)}
    for key in keys - {"groups", "pictures"} | {"squads", "formations", "embedded"}:
        assert re.search(rf"^(\[+{key}\b|{key} =)|[{{,] {key} =", frozen, re.MULTILINE), key
        assert re.search(rf"`\[*{key}\b", MANUAL), key


def test_the_manuals_example_loads(load):
    scenario = load(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    assert scenario.profiles["veteran"].agi == 6
    assert scenario.scoring == Scoring()


def test_the_manuals_other_examples_load_with_its_first(load):
    scenario = load("".join(re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)))
    assert [len(each.members) for each in scenario.groups] == [3, 12]
    assert len(scenario.spells) == 2 and scenario.triggers[0].brings == ("warden",)


def test_the_manual_gives_each_presets_height_and_cover():
    for kind, preset in catalogue("terrain").kinds.items():
        assert f"| `{kind}` | {preset.get('height_k', 0):g} | {preset.get('cover', 0)} |" in MANUAL


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_do_not_matter(load, encoding, line_end):
    text = EVERY_KEY.read_text(encoding="utf-8").replace("\n", line_end)
    assert load(text, encoding) == read_scenario(EVERY_KEY)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("height_k = 0.5", "height_k = 0,5"),
        ("height_k = 0.5", 'Height-K = " 0,5 "'),
        ("cover = 2", "cover = 2.0"),
        ("cover = 2", "\u00a0cover\u00a0=\t'2'  "),
        ("solid = true", "solid = True"),
        ("solid = true", 'solid = "Sí"'),
        ('kind = "wall"', "kind = “WALL”"),
        ('id = "ana"', '" ID " = " Ana "'),
        ('[[sides]]\nid = "orange"', '[[ Sides ]]\nid = "ORANGE"'),
        ("[profiles.rifleman]", "[Profiles.Rifleman]"),
        ('weapons = ["rifle"]', 'weapons = "Rifle"'),
        ("[[terrain]]", "[terrain]"),
        ("[59, 50], [58, 50]]", "[59, 50], [59, 50], [58, 50], [58, 30]]"),
        ("at = [20, 40]", 'at = ["20,0", "40"]'),
        ("format = 1", "```toml\nformat = 1"),
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(load, clean, typed):
    assert clean in TEXT
    assert load(TEXT.replace(clean, typed)) == read_scenario(WALL)


def test_text_is_left_as_written(load):
    name = "True = 0,5 # “<b>{x}</b>” [[sides]] ```"
    text = TEXT.replace("Across the wall", name) + '[translations.ES]\nAna = "Anita"'
    scenario = load(text)
    assert scenario.name == name
    assert scenario.translations["es"]["Ana"] == "Anita"


def test_ids_may_have_accents_without_quotes(load):
    assert load(TEXT.replace("rifleman", "Capitán")).profiles["capitán"].name == "Capitán"


def with_modern(text):
    return text.replace("rounds = 6", 'catalogues = ["modern"]')


def test_only_what_is_used_comes_in_from_a_catalogue(load):
    scenario = load(with_modern(TEXT).replace('"rifleman"\nat = [20', '"gunner"\nat = [20'))
    assert set(scenario.profiles) == {"rifleman", "gunner"}
    assert set(scenario.weapons) == {"rifle", "machine-gun", "knife"}
    assert scenario.weapons["rifle"].range_k == 24
    assert scenario.protections["vest"].name == "Vest"
    assert "Machine gun" in scenario.translations["es"]
    assert "Shotgun" not in scenario.translations["es"]


def test_like_follows_a_chain_in_any_order_and_can_adjust_a_catalogue_entry(load):
    more = """
        [weapons.heirloom]
        like = "scoped-rifle"
        quality = 1
        [weapons.scoped-rifle]
        like = "scoped-rifle"
        damage = 9
    """
    weapons = load(with_modern(TEXT) + more).weapons
    assert (weapons["heirloom"].name, weapons["heirloom"].damage) == ("Heirloom", 9)
    assert (weapons["scoped-rifle"].look, weapons["scoped-rifle"].quality) == ("sniper", 3)


@pytest.mark.parametrize(
    ("entry", "look"),
    [
        ("a]", "sword"),
        ("a]\ntraits = ['blunt']", "club"),
        ("a]\nrange_k = 5", "rifle"),
        ("a]\nrange_k = 5\narea = 1", "grenade"),
        ("machine-gun]\nrange_k = 5", "machine_gun"),
    ],
)
def test_a_weapons_look_suits_it(load, entry, look):
    weapons = load(f"{TEXT}[weapons.{entry}\ndamage = 1").weapons
    assert list(weapons.values())[-1].look == look


@pytest.mark.rule("RND-4")
@pytest.mark.parametrize(
    ("more", "scoring"),
    [
        ("[[markers]]\nid = 'm'\nat = [5, 5]", Scoring(casualty=1)),
        ("[[markers]]\nid = 'm'\nat = [5, 5]\npoints = 1", Scoring()),
        ("[[zones]]\nid = 'z'\ncircle = [5, 5]\nradius_cm = 3", Scoring()),
        ("[scoring]\nleader = 2", Scoring(leader=2)),
    ],
)
def test_casualties_score_by_default_only_when_nothing_else_does(load, more, scoring):
    assert load(TEXT + more).scoring == scoring


def test_made_up_terrain_ids_avoid_the_authors(load):
    piece = "[[terrain]]\nkind = 'Low wall'\nline = [[1, 1], [9, 1]]\n"
    scenario = load(TEXT + piece + piece + "id = 'low-wall-1'")
    assert [each.id for each in scenario.terrain] == ["low-wall", "low-wall-2", "low-wall-1"]


def test_a_scenario_is_found_by_path_or_by_id(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ford").mkdir()
    assert find_scenario(str(WALL)) == WALL
    assert tomllib.loads(find_scenario("Ford").read_text(encoding="utf-8"))["rounds"] == 5


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("frod", "ford"),
        (SAMPLES / "across-the-wall", str(WALL)),
        ("x" * 9000, None),
        ("\0/a", None),
    ],
    ids=["id", "path", "long", "nul"],
)
def test_a_scenario_that_is_not_found_gets_a_suggestion(name, meant):
    with pytest.raises(BadFile) as caught:
        find_scenario(name)
    assert caught.value.problems[0].suggestion == meant


def test_problems_found_later_are_given_their_lines():
    places = ["miniatures[officer].at", "sides[guides].deploy", "markers[winch].at"]
    places += ["miniatures[guide].at", "miniatures[nobody].at"]
    found = read_file(EVERY_KEY).placed([Problem(place, phrase("No.")) for place in places])
    lines = EVERY_KEY.read_text(encoding="utf-8").splitlines()
    assert [problem.line and lines[problem.line - 1][:14] for problem in found] == [
        "at = [80, 30.2",
        "deploy = [[20,",
        "at = [46, 18]",
        "[[miniatures]]",
        None,
    ]
