import pytest

from tests.play.fixtures import EXAMPLE

GROUPS = EXAMPLE.with_name("groups-at-odds.toml")


def test_a_volley_is_exact_whichever_way_the_formation_was_facing(wartime):
    odds = wartime("odds", GROUPS, "archers", "levy", "--json").json
    assert (odds["exact"], odds["trials"], odds["dice"], odds["target"]) == (True, 0, 6, "levy")
    assert (odds["hit_on"], odds["defends_on"], odds["weapon"], odds["energy"]) == (4, 3, "bow", 3)
    # A critical meets DEF 1; a plain hit meets DEF 1 and cover 2.
    assert odds["wounds"]["0"] == pytest.approx((1 - 0.1 * 0.9 - 0.3 * 0.7) ** 6)
    assert sum(odds["wounds"].values()) == pytest.approx(1)
    told = wartime("odds", GROUPS, "archers", "levy").out
    assert "Bow, 3 ENE, 6 attack dice\nArchers: To hit on 4" in told
    assert "Levy loses at least one member" in told
    assert "sampled" not in told


def test_in_odds_a_formations_member_means_the_formation(wartime):
    by_member = wartime("odds", GROUPS, "archers-6", "levy-4", "--json").json
    by_group = wartime("odds", GROUPS, "archers", "levy", "--json").json
    assert by_member == by_group


def test_a_squad_tells_who_has_no_shot(wartime):
    odds = wartime("odds", GROUPS, "scouts", "bruno", "--json").json
    assert [each["id"] for each in odds["attacks"]] == ["ana", "alba"]
    assert [(each["id"], each["rule"]) for each in odds["idle"]] == [("abel", "SQD-3")]
    assert odds["wounds"]["0"] == pytest.approx((1 - 0.4 * 0.9) ** 2)
    assert "Abel takes no part (SQD-3)" in wartime("odds", GROUPS, "scouts", "bruno").out


def test_a_melee_is_sampled_and_says_so(wartime):
    odds = wartime("odds", GROUPS, "pikes", "mob", "--json").json
    assert (odds["exact"], odds["trials"], odds["dice"]) == (False, 1000, 4)
    assert (odds["modifiers"], odds["opposed_on"]) == ([{"rule": "FRM-13", "value": 2}], None)
    assert odds["wounds"]["0"] == pytest.approx((1 - 0.5 * 0.9) ** 4, abs=0.03)
    assert "sampled, from 1000 trials" in wartime("odds", GROUPS, "pikes", "mob").out
    assert wartime("odds", GROUPS, "mob", "pikes", "--json").json["rule"] == "FRM-13"


def test_one_shot_at_a_squad_counts_the_squads_wounds(wartime):
    odds = wartime("odds", GROUPS, "alba", "rabble", "--json").json
    assert (odds["target"], odds["dice"], odds["wounds"]["0"]) == ("rabble", 1, 0.64)


def test_sight_between_formations_agrees_with_the_volley(wartime):
    sight = wartime("sight", GROUPS, "archers", "levy", "--json").json
    (attack, *_) = wartime("odds", GROUPS, "archers", "levy", "--json").json["attacks"]
    assert (sight["line_of_fire"], sight["in_view"], sight["cover"]) == (True, True, 2)
    assert sight["distance_k"] == round((57.25 - 21.25 - 2.5) / 3, 2)
    assert sight["between"][1] == attack["target"]


@pytest.mark.parametrize(
    ("ends", "told"),
    [
        (("scouts", "ana"), "two different"),
        (("archers-1", "archers"), "two different"),
        (("archer", "levy"), 'Did you mean "archers"?'),
    ],
)
def test_wrong_calls(wartime, ends, told):
    ran = wartime("odds", GROUPS, *ends)
    assert (ran.status, ran.out) == (2, "")
    assert told in ran.err
