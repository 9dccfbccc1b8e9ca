"""What a bad scenario file is told."""

import pickle
import re
from pathlib import Path

import pytest

from wartime_sim.model.problems import BadFile
from wartime_sim.model.table import set_out
from wartime_sim.play.loading import load_scenario
from wartime_sim.storage.scenario_file import read_scenario

SAMPLES = Path(__file__).parent.parent / "samples"
DUEL = (SAMPLES / "across-the-wall.toml").read_text(encoding="utf-8")
FULL = (SAMPLES / "format-1" / "every-key.toml").read_text(encoding="utf-8")
ZONE = "polygon = [[55, 15], [70, 15], [70, 35], [55, 35]]"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("scenarios") / "bad.toml"


def refusal(path, content=None):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(BadFile) as caught:
        load_scenario(path)
    return caught.value


@pytest.mark.parametrize(
    ("good", "bad", "place", "cause", "meant"),
    [
        ("rounds = 4", "ronds = 4", "ronds", "no key", "rounds"),
        ("rounds = 4", "rounds = 2.5", "rounds", "whole", None),
        ("rounds = 4", "rounds = true", "rounds", "a number", None),
        ("rounds = 4", "rounds = 2024-01-01", "rounds", "a date", None),
        ("rounds = 4", "rounds = 0x" + "f" * 5000, "rounds", "1 to 100", None),
        ("rounds = 4", "mist = []", "mist", "no key", None),
        ("format = 1", "format = 2\nspells = 1", "format", "Update", None),
        ('["modern"]', '["modren"]', "catalogues[#1]", "not one of", "modern"),
        ('"limp", "muddled"', '"limp", "mudled"', "maluses[#2]", "Nothing", "muddled"),
        ("[90, 60.5]", "[2001, 60]", "table.size_cm", "2000", None),
        ("[90, 60.5]", "[90, 60,5]", "table.size_cm", "two numbers", None),
        ("klik_cm = 2.5", "klik_cm = nan", "rules.klik_cm", "from", None),
        ("klik_cm = 2.5", "klik_cm = 1,000", "rules.klik_cm", "thousands", None),
        ("damage = 5", "damge = 5", "weapons.mortar.damge", "no key", "damage"),
        ("range_k = 30", "range_k = inf", "weapons.mortar.range_k", "from", None),
        ("con = 4, int", "con = 11, int", "weapons.mortar.requires.con", "1 to 10", None),
        ('like = "mortar"', 'like = "morter"', "weapons.old-mortar.like", "Nothing", "mortar"),
        ('like = "mortar"', 'like = "old-mortar"', "weapons.old-mortar.like", "circle", None),
        ("[scoring]", "[weapons.Bare-Hands]\n[scoring]", "weapons.bare-hands", "kept", None),
        ("agi = 6", "agility = 6", "profiles.smuggler.agility", "no key", "agi"),
        ("int = 7", "int = 0", "profiles.smuggler.int", "1 to 10", None),
        ("base_cm = 3", "base_cm = -3", "profiles.smuggler.base_cm", "from", None),
        ("base_cm = 3", "base = 3", "profiles.smuggler.base", "no key", "base_cm"),
        ('["horror"]', '["horor"]', "profiles.smuggler.traits[#1]", "Nothing", "horror"),
        ('"The smugglers"', r'"a\u0000"', "sides[smugglers].name", "control", None),
        ('"The smugglers"', '" "', "sides[smugglers].name", "empty", None),
        ('id = "green"', 'team = "outlaws"\nid = "green"', "sides[green].team", "one team", None),
        ('id = "green"', 'colour = "violet"\nid = "green"', "sides[green].colour", "twice", None),
        ('id = "guide"', 'id = "Ibanez"', "miniatures[ibanez].id", "twice", None),
        ('side = "green"', 'side = "gren"', "miniatures[officer].side", "Nothing", "green"),
        ('"rifleman"', '"riflemen"', "miniatures[officer].profile", "Nothing", "rifleman"),
        ("[80, 30.25]", "[91, 30]", "miniatures[officer].at", "off the table", None),
        ("potion = true", 'potion = "ture"', "items.tonic.potion", "true or", "true"),
        ('kind = "woods"', 'kind = "wood"', "terrain[#3].kind", "not one of", "woods"),
        ('kind = "door"', 'kind = "dor"', "terrain[gate].kind", "not one of", "door"),
        ("locked = true", "solid = false", "terrain[gate].solid", "always solid", None),
        ("locked = true", "open = true", "terrain[gate].open", "start open", None),
        ("slope = true", "locked = true", "terrain[scaffold].locked", "a door", None),
        ("height_k = 2\n", "height_k = 0.2\n", "terrain[scaffold].height_k", "above", None),
        ("[50, 26]]", "[50, 26], [50, 20.5], [60, 21]]", "terrain[gate].line", "itself", None),
        ("[50, 26]]", "[50, 20]]", "terrain[gate].line", "no area", None),
        (ZONE, "polygon = [[0, 0], [9, 9], [9, 0], [0, 9]]", "zones[yard].polygon", "meets", None),
        (ZONE, "polygon = [[0, 0], [1, 1], [2, 2]]", "zones[yard].polygon", "no area", None),
        (ZONE, "rectangle = [[91, 1], [99, 9]]", "zones[yard].rectangle", "off the", None),
        (ZONE, "rectangle = [1, 1, 9, 9]", "zones[yard].rectangle", "opposite", None),
        (ZONE, "radius_cm = 2\n" + ZONE, "zones[yard].radius_cm", "only with", None),
        ('opens = "gate"', 'opens = "scaffold"', "markers[winch].opens", "not a door", None),
        ('opens = "gate"', 'opens = "gates"', "markers[winch].opens", "Nothing", "gate"),
        ("rounds = 4", "rounds = four", "", "not in quotes", None),
        ("rounds = 4", "rounds: 4", "", "key = value", None),
        ("rounds = 4", "Name = 4", "", "twice", None),
        ("rounds = 4", 'rounds = "4', "", "closing quote", None),
        ("rounds = 4", r'rounds = "C:\maps"', "", "backslash", None),
        ("rounds = 4", "rounds = [1 2]", "", "comma", None),
        ("rounds = 4", "rounds = " + "9" * 5000, "", "too long", None),
        ("rounds = 4", "rounds = " + "[" * 5000, "", "nested", None),
        ("rounds = 4", "a." * 5000 + "a = 1", "", "nested", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_one_mistake_is_one_problem_on_its_line(path, good, bad, place, cause, meant):
    (problem,) = refusal(path, FULL.replace(good, bad, 1)).problems
    assert (problem.place, problem.suggestion) == (place, meant)
    assert cause in str(problem.cause)
    assert problem.line == FULL[: FULL.index(good)].count("\n") + 1


@pytest.mark.parametrize(
    ("removed", "place", "cause"),
    [
        ("format = 1", "format", "missing"),
        ("size_cm = [90, 60.5]", "table.size_cm", "missing"),
        ("damage = 5", "weapons.mortar.damage", "missing"),
        ('id = "officer"', "miniatures[#3].id", "missing"),
        ("at = [80, 30.25]", "miniatures[officer].at", "deploy"),
        ('kind = "woods"', "terrain[#3].kind", "missing"),
        ("radius_cm = 8", "terrain[#3].radius_cm", "missing"),
        ("range_k = 30", "weapons.mortar.area", "range_k"),
        (ZONE, "zones[yard]", "one shape"),
    ],
)
def test_what_is_left_out_is_named(path, removed, place, cause):
    problem = refusal(path, FULL.replace(removed, "")).problems[0]
    assert problem.place == place
    assert cause in str(problem.cause)


def test_all_problems_come_at_once_in_the_files_order(path):
    text = DUEL.replace("cover = 2", "cuver = 2").replace("con = 4", "con = 40")
    error = refusal(path, text.replace("[59, 30],", "\n[59, 'x'],"))
    assert str(error).splitlines() == [
        f'{path}:16: terrain[low-wall].polygon[#2]: This must be a number, not the text "x".',
        f'{path}:18: terrain[low-wall].cuver: There is no key "cuver" here. Did you mean "cover"?',
        f"{path}:32: profiles.rifleman.con: This must be from 1 to 10.",
    ]
    assert pickle.loads(pickle.dumps(error)).problems == error.problems


def test_what_is_not_a_text_file_is_refused(path):
    assert "no such file" in str(refusal(path.with_name("absent.toml")))
    assert "folder" in str(refusal(path.parent))
    assert "not a text file" in str(refusal(path, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"))
    assert '"format" is missing' in str(refusal(path, b""))


def test_a_battle_has_two_to_four_sides_with_miniatures(path):
    assert "this has 1" in str(refusal(path, DUEL.replace('[[sides]]\nid = "orange"', "")))
    error = refusal(path, DUEL + "".join(f"[[sides]]\nid = '{each}'\n" for each in "abc"))
    assert "this has 5" in str(error)
    assert "sides[a]: This side has no miniatures" in str(error)


def test_each_limit_is_named(path, monkeypatch):
    assert "20 MB" in str(refusal(path, b"#" * (20 * 1024 * 1024 + 1)))
    assert "5000 entries" in str(refusal(path, DUEL + "[[miniatures]]\n" * 4999))
    zigzag = [[n / 10, n % 2] for n in range(600)]
    road = f"[[terrain]]\nkind = 'road'\nsmooth = true\nline = {zigzag}"
    assert "2000 for one shape" in str(refusal(path, DUEL + road))
    many = refusal(path, DUEL + "".join(f"key{n} = 1\n" for n in range(300)))
    assert len(many.problems) == 101 and "more problems" in str(many.problems[-1].cause)
    monkeypatch.setattr("wartime_sim.storage.scenario_lists.MAX_VERTICES", 40)
    monkeypatch.setattr("wartime_sim.storage.limits.MAX_VERTICES", 40)
    assert "40 corners" in str(refusal(path, FULL))


def test_a_file_far_over_a_limit_is_refused_before_it_is_parsed(path, monkeypatch):
    monkeypatch.setattr("wartime_sim.storage.limits.MAX_VERTICES", 10)
    for points in ("[1, 2]," * 15, "[ 1, 2 ]," * 15):
        terrain = f"[[terrain]]\npolygon = [{points}]\n" * 2
        assert "10 corners" in str(refusal(path, terrain + "not TOML"))
    assert "5000 entries" in str(refusal(path, "[[miniatures]]\n" * 10_002 + "not TOML"))


def loads_or_is_refused(path, content):
    path.write_bytes(content)
    try:
        scenario = read_scenario(path)
    except BadFile as error:
        return bool(error.problems) and str(error).startswith(str(path))
    return len(set_out(scenario).miniatures) >= 2


@pytest.mark.parametrize("value", ["[]", "{}", "[{ a = 1 }]", "[[1, 1]]", "''", "-1e400", "0"])
def test_no_value_under_any_key_escapes_as_another_error(path, value):
    for key in re.finditer(r"(?m)^.* = (.*)$", FULL):
        assert loads_or_is_refused(
            path, (FULL[: key.start(1)] + value + FULL[key.end(1) :]).encode()
        )
    for key in {*re.findall(r"(?m)^\[+(\w+)", FULL)}:
        assert loads_or_is_refused(path, f"{key} = {value}".encode())
