"""`sight` and `odds` about riders, spells, levels and detailed wounds."""

import pytest

from tests.storage.test_scenario_story import STORY, TEXT


@pytest.fixture
def changed(tmp_path):
    def write(*pairs):
        text = TEXT
        for old, new in pairs:
            text = text.replace(old, new)
        (tmp_path / "story.toml").write_text(text, encoding="utf-8")
        return tmp_path / "story.toml"

    return write


def test_a_rider_is_measured_from_its_transport_and_has_its_cover(wartime):
    sight = wartime("sight", STORY, "keeper", "nuria", "--json").json
    assert (sight["distance_k"], sight["cover"]) == (round((20 - 4 - 1.25) / 3, 2), 2)


def test_a_closed_transport_shelters_its_riders(wartime, changed):
    path = changed(("open = true\nlevels", "levels"))
    assert wartime("sight", path, "keeper", "nuria", "--json").json["enclosed"]
    assert "inside a closed transport" in wartime("sight", path, "keeper", "nuria").out
    assert wartime("odds", path, "keeper", "nuria", "--json").json["rule"] == "MOV-10"


def test_levels_too_far_apart_are_told(wartime):
    assert wartime("sight", STORY, "crew-1", "mole", "--json").json["levels_apart"]
    assert wartime("odds", STORY, "crew-1", "mole", "--json").json["rule"] == "MOV-7"


def test_a_mounted_weapon_fires_within_its_own_arc(wartime, changed):
    call = ("crew-1", "keeper", "--weapon", "stern-gun", "--json")
    odds = wartime("odds", STORY, *call).json
    assert (odds["weapon"], odds["hit_on"]) == ("stern-gun", 5)
    assert wartime("odds", changed(("mount = 180", "mount = 0")), *call).json["rule"] == "SEE-5"


@pytest.mark.parametrize("weapon", ["fire-dart", "fire-scroll"])
def test_a_damaging_spell_is_a_weapon_that_uses_int(wartime, changed, weapon):
    path = changed((', "sharpshooter"', ""), ('wounds = "detailed"', ""))
    odds = wartime("odds", path, "nuria", "keeper", "--weapon", weapon, "--json").json
    assert (odds["hit_on"], odds["energy"], odds["defends_on"]) == (7, 4, 4)
    assert odds["wounds"]["0"] == pytest.approx(1 - 0.7 * 0.6) and "severity" not in odds


def test_detailed_wounds_give_severities(wartime):
    call = ("odds", STORY, "nuria", "keeper", "--weapon", "ember")
    severity = wartime(*call, "--json").json["severity"]
    assert list(severity) == ["none", "bruises", "light", "serious", "grave", "mortal"]
    assert sum(severity.values()) == pytest.approx(1) and severity["light"] > 0
    assert "Light injury: " in wartime(*call).out


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (("nuria", "keeper", "--weapon", "hex"), "“hex” does no damage"),
        (("nuria", "keeper", "--weapon", "embr"), 'Did you mean "ember"?'),
        (("nuria", "pikes"), "“pikes” starts in reserve"),
    ],
)
def test_wrong_calls(wartime, call, told):
    ran = wartime("odds", STORY, *call)
    assert ran.status == 2 and told in ran.err
