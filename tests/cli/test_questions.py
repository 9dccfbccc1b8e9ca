import pytest

from tests.play.fixtures import EXAMPLE
from wartime_sim.storage.settings import Settings, write_settings


def test_sight_across_the_wall(wartime):
    assert wartime("sight", EXAMPLE, "ana", "bruno", "--json").json == {
        "line_of_sight": True,
        "line_of_fire": True,
        "in_view": True,
        "cover": 2,
        "distance_k": 12.83,
        "crossed": ["low-wall"],
        "blocks_sight": None,
        "blocks_fire": None,
        "invisible": False,
    }


def test_odds_across_the_wall(wartime):
    odds = wartime("odds", EXAMPLE, "Ana", "bruno", "--weapon", "RIFLE", "--json").json
    assert (odds["legal"], odds["hit_on"], odds["modifiers"]) == (True, 5, [])
    assert odds["wounds"] == {"0": 0.73, "4": 0.16, "5": 0.1, "6": 0.01}
    assert (odds["defends_on"], odds["down"]) == (5, 0.27)
    assert "  +2 cover: Low wall (SEE-6)\n" in wartime("odds", EXAMPLE, "ana", "bruno").out


def test_the_viewer_is_turned_to_its_target(wartime, variant):
    path = variant("facing = 0", "facing = 180")
    assert wartime("sight", path, "ana", "bruno", "--json").json["in_view"]


def test_a_blocked_line_names_what_blocks_it(wartime, variant):
    path = variant("height_k = 0.5", "height_k = 2")
    assert "Line of sight: blocked by Low wall" in wartime("sight", path, "ana", "bruno").out
    assert "Not allowed (SEE-3)" in wartime("odds", path, "ana", "bruno").out


def test_modifiers_are_those_of_the_hit(wartime, variant):
    odds = wartime("odds", variant("range_k = 24", "range_k = 12"), "ana", "bruno", "--json").json
    assert (odds["hit_on"], odds["modifiers"]) == (4, [{"rule": "COM-8", "value": -1}])


def test_a_blast_takes_its_cover_from_where_it_bursts(wartime, variant):
    path = variant("range_k = 24", "range_k = 24\narea = 1")
    assert wartime("odds", path, "ana", "bruno", "--json").json["defends_on"] == 3


def test_a_melee_is_opposed(wartime, variant):
    odds = wartime("odds", variant("[20, 40]", "[63.5, 40]"), "ana", "bruno", "--json").json
    assert (odds["weapon"], odds["opposed_on"], odds["distance_k"]) == ("bare-hands", 5, 0)


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [("range_k = 24", "range_k = 5", "COM-8"), ("energy = 4", "energy = 11", "RND-3")],
)
def test_an_illegal_attack_is_an_answer(wartime, variant, old, new, rule):
    odds = wartime("odds", variant(old, new), "ana", "bruno", "--json").json
    assert (odds["legal"], odds["rule"]) == (False, rule)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("sight", EXAMPLE, "anna", "bruno"), 'Did you mean "ana"?'),
        (("odds", EXAMPLE, "ana", "zzz"), "Choose from: ana, bruno"),
        (("odds", EXAMPLE, "ana", "bruno", "--weapon", "rifel"), 'Did you mean "rifle"?'),
        (("sight", EXAMPLE, "ana", "ana"), "two different"),
        (("sight", "ford", "ines", "viktor"), "leaves “ines” to be deployed"),
        (("odds", "old.wartime", "ana", "bruno"), "not a battle log"),
        (("odds", EXAMPLE, "ana"), "TO"),
    ],
)
def test_wrong_calls(wartime, arguments, told):
    ran = wartime(*arguments, "--json")
    assert (ran.status, ran.out) == (2, "")
    assert told in ran.err


def test_the_saved_language_comes_before_the_systems(wartime, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es_ES")
    assert "De Ana a Bruno: 12,83 K" in wartime("sight", EXAMPLE, "ana", "bruno").out
    assert "Enumera los escenarios" in wartime("--help").out
    write_settings(Settings(language="en"))
    assert "From Ana to Bruno: 12.83 K" in wartime("sight", EXAMPLE, "ana", "bruno").out


def test_names_are_only_text(wartime, variant):
    path = variant('id = "ana"', 'id = "ana"\nname = "[/b]{x} <Boss> :smile:"')
    assert "From [/b]{x} <Boss> :smile: to Bruno" in wartime("odds", path, "ana", "bruno").out
