"""Reading, checking and saving army files."""

import re
from pathlib import Path

import pytest

from tests.armies.armies import SAMPLE
from wartime_sim.armies.army import BUNDLED, SIDE, check_army, is_army, load_army
from wartime_sim.armies.document import ArmyDocument
from wartime_sim.armies.library import shelf
from wartime_sim.editor import forces
from wartime_sim.editor.tree import put
from wartime_sim.model.problems import BadFile
from wartime_sim.storage.folders import armies_dir
from wartime_sim.storage.scenario_file import bundled_scenarios

TEXT = SAMPLE.read_text(encoding="utf-8")


def written(folder, text, encoding="utf-8"):
    (folder / "army.toml").write_bytes(text.encode(encoding))
    return folder / "army.toml"


def test_the_frozen_sample_opens():
    army, warnings = check_army(SAMPLE)
    assert (army.name, army.strength, warnings) == ("Río Guard", 13, [])
    assert [(each.id, len(each.members), each.aboard) for each in army.units] == [
        ("witch", 1, None), ("lorry", 1, None), ("helicopter", 1, None),
        ("boat-crew", 2, None), ("riders", 2, "lorry"), ("pikes", 6, None),
    ]  # fmt: skip
    assert army.scenario.weapons["rifle"].range_k == 20


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_an_army_as_people_write_it_is_the_same_army(tmp_path, encoding):
    text = TEXT.replace("army =", " Army  =").replace("6.5", '"6,5"').replace("\n", "\r\n")
    path = written(tmp_path, text.replace('"pikeman"', '" Pikeman "'), encoding)
    assert is_army(path)
    assert load_army(path).scenario == load_army(SAMPLE).scenario


def test_every_problem_is_told_with_its_line(tmp_path):
    text = """format = 1
army = ""
catalogues = ["modern"]
[profiles.big-ox]
con = 40
[[miniatures]]
id = "a"
profile = "riflemen"
at = [1, 2]
"""
    with pytest.raises(BadFile) as bad:
        load_army(written(tmp_path, text))
    assert [(e.line, e.place, e.suggestion, e.warning) for e in bad.value.problems] == [
        (2, "army", None, False),
        (5, "profiles.big-ox.con", None, False),
        (8, "miniatures[a].profile", "rifleman", False),
        (9, "miniatures[#1].at", None, True),
    ]


def test_other_files_are_told_from_armies(tmp_path):
    scenario = next(iter(bundled_scenarios().values()))
    assert not is_army(scenario)
    assert not is_army(tmp_path / "absent.toml")
    assert is_army(written(tmp_path, 'army = "Unclosed\n'))
    with pytest.raises(BadFile, match="not an army"):
        ArmyDocument.open(scenario)
    with pytest.raises(BadFile, match="format 2"):
        ArmyDocument.open(written(tmp_path, 'format = 2\narmy = "Next"'))


def test_saving_keeps_comments_and_writes_nothing_of_the_stage(tmp_path):
    path = written(tmp_path, TEXT)
    document = ArmyDocument.open(path)
    assert document.save().read_text(encoding="utf-8") == TEXT
    document.apply(put(document.tree, ("name",), "Ferry Guard"))
    document.apply(forces.place_squad(document.tree, SIDE, ["archer"] * 3, None))
    saved = document.save().read_text(encoding="utf-8")
    assert re.findall("#.*", saved) == re.findall("#.*", TEXT)
    army, warnings = check_army(path)
    assert (army.name, army.strength, warnings) == ("Ferry Guard", 16, [])


def test_a_bundled_army_saves_as_a_copy_and_a_faulty_one_stays_on_the_shelf():
    copy = ArmyDocument.open(BUNDLED / "crown-levy.toml").save()
    assert copy == armies_dir() / "crown-levy.toml"
    written(armies_dir(), "army = 1 = 2")
    faulty, own, *bundled = shelf()
    assert (faulty.army, faulty.problem.line) == (None, 1)
    assert (own.name, own.bundled, len(bundled)) == ("Crown Levy", False, 6)


def test_the_manual_s_example_is_sound(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "armies.md").read_text(encoding="utf-8")
    army, warnings = check_army(written(tmp_path, re.search("```toml\n(.*?)```", page, re.S)[1]))
    assert (army.strength, warnings) == (13, [])
