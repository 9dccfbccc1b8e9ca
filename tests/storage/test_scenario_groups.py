"""Squads and formations in a scenario file."""

import math
import re
from itertools import combinations
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wartime_sim.model.figures import to_table
from wartime_sim.model.phrase import phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.model.scenario import Grouping, Scenario
from wartime_sim.model.table import set_out
from wartime_sim.rules.squads import parts
from wartime_sim.storage.group_layout import cluster, missing_link
from wartime_sim.storage.scenario_file import locate, read_scenario

SAMPLE = Path(__file__).parent.parent / "samples" / "format-1" / "groups.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")
PAIR = 'members = ["eva", "fito"]'


@pytest.fixture
def edited(tmp_path):
    def edited(*changes):
        text = TEXT
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / "groups.toml").write_text(text, encoding="utf-8")
        return read_scenario(tmp_path / "groups.toml")

    return edited


def test_the_frozen_sample_keeps_its_meaning():
    scenario = read_scenario(SAMPLE)
    rules, table = scenario.rules, set_out(scenario)
    assert (rules.pivot_energy, rules.form_energy) == (1, 4)
    assert (rules.formation_losses, rules.volley_ripostes) == ("casualty", False)
    groups = {each.id: each for each in scenario.groups}
    assert groups["pair"] == Grouping(id="pair", name="Pair", members=("eva", "fito"))
    assert groups["pikes"] == Grouping(
        id="pikes", name="Pikes of Peñalba", members=tuple(f"pikes-{n}" for n in range(1, 7)),
        figure="rectangle", width=2, facing=90,
    )  # fmt: skip
    assert [(*each.at, each.facing) for each in table.members("pikes")] == [
        (x, y, 90) for y in (22.5, 20, 17.5) for x in (21.25, 18.75)
    ]
    assert [each.facing for each in table.members("ring")] == [0, 90, 180, 270]
    assert table["ring-1"].profile.id == "captain"
    assert {each.status for each in table.members("wedge")} == {"undeployed"}
    assert scenario.translations["es"]["Pikeman"] == "Piquero"
    assert msgspec.json.decode(msgspec.json.encode(scenario), type=Scenario) == scenario


def test_made_names_run_on_through_the_battle_and_avoid_the_authors():
    table = set_out(read_scenario(SAMPLE))
    assert [each.name for each in table.members("pikes")][:2] == ["Pikeman 1", "Pikeman 3"]
    assert [each.name for each in table.members("ring")][:2] == ["Captain 1", "Pikeman 8"]
    assert [each.name for each in table.members("wedge")][:2] == ["Pikeman 11", "Pikeman 12"]


@pytest.mark.rule("FRM-1")
def test_placed_members_close_up_into_their_nearest_slots():
    table = set_out(read_scenario(SAMPLE))
    watch = table.groups["watch"]
    assert (watch.members, watch.at) == (("ben", "dora", "ana", "cid"), (21.3, 61.3))
    assert table["ben"].at == (22.55, 60.05)
    assert all(table[m].at == to_table(watch.at, 0, slot) for m, slot in watch.slots.items())


def test_a_formation_takes_its_first_members_facing_and_the_usual_width(edited):
    scenario = edited(("width = 2\n", ""), ("at = [20, 60]", "at = [20, 60]\nfacing = 270"))
    groups = {each.id: each for each in scenario.groups}
    assert (groups["pikes"].width, groups["watch"].facing) == (3, 270)


@pytest.mark.rule("SQD-1")
def test_a_squad_is_set_down_in_structure_round_its_point(edited):
    table = set_out(
        edited(("at = [80, 40]", ""), ("at = [85.5, 40]", ""), (PAIR, PAIR + "\nat = [70, 9]"))
    )
    for squad, at, facing in (("hunters", (50, 10), 90), ("pair", (70, 9), 0)):
        assert table.centre(squad) == pytest.approx(at, abs=0.002)
        assert {each.facing for each in table.standing(squad)} == {facing}
        assert len(parts(table, table.standing(squad))) == 1


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([0.25, 1.25, 2, 9, 50]), min_size=2, max_size=25))
def test_a_cluster_of_any_bases_is_one_chain_without_overlaps(radii):
    spots = cluster(radii, 1)
    assert missing_link(spots, radii, [1] * len(radii)) is None
    for (a, r), (b, s) in combinations(zip(spots, radii, strict=True), 2):
        assert math.dist(a, b) - r - s > 0.99


@pytest.mark.rule("SQD-1")
def test_a_link_is_the_shorter_step_in_the_scenarios_kliks(edited):
    apart = ("[85.5, 40]", "[88.5, 40]")
    tall = "[profiles.{0}]\nlike = '{0}'\nheight_k = 1.5\n[rules]".format
    one, other = ("[rules]", tall("swordsman")), ("[rules]", tall("spearman"))
    assert edited(apart, one, other).groups
    assert edited(apart, ("[rules]", "[rules]\nklik_cm = 6")).groups
    with pytest.raises(BadFile, match="6 cm between them, and may have 3 at most"):
        edited(apart, one)


@pytest.mark.parametrize(
    ("good", "bad", "place", "cause", "meant"),
    [
        ("count = 6", "count = 3", "formations[pikes].count", "four members", None),
        (', "dora"]', "]", "formations[watch].members", "this has 3", None),
        (', "fito"]', "]", "squads[pair].members", "two members", None),
        (PAIR, "members = []", "squads[pair].members", "this has 0", None),
        ("[85.5, 40]", "[85.51, 40]", "squads[pair].members", '"eva" and "fito" have 3.01', None),
        ("[22.6, 62.6]", "[23, 63]", "formations[watch].members", "0.3 at most", None),
        ('"dora"]', '"dora", "eva"]', "formations[watch].members[#5]", 'in "pair"', None),
        ('"dora"]', '"dora", "ring-2"]', "formations[watch].members[#5]", 'in "ring"', None),
        ('"dora"]', '"dora", "Ana"]', "formations[watch].members[#5]", "twice", None),
        ('"fito"]', '"fitto"]', "squads[pair].members[#2]", "Nothing", "fito"),
        ('"fito"\nside = "orange"', '"fito"\nside = "blue"', "squads[pair].members", "one side",
         None),
        (PAIR, PAIR + '\nside = "blue"', "squads[pair].members", "one side", None),
        ("at = [85.5, 40]", "", "squads[pair].members", '"fito" does not', None),
        (PAIR, PAIR + "\nat = [9, 9]", "squads[pair].at", "not both", None),
        ('["captain"', '["ogre"', "formations[ring].profiles", "4 and 2.5 cm", None),
        ("width = 2", "width = 7", "formations[pikes].width", "1 to 6", None),
        ("width = 2", "width = 0", "formations[pikes].width", "from 1", None),
        ("count = 9", "count = 9\nwidth = 3", "formations[wedge].width", "rectangle", None),
        (PAIR, PAIR + "\nwidth = 2", "squads[pair].width", "no key", None),
        ('"diamond"', '"diamand"', "formations[wedge].figure", "not one of", "diamond"),
        ('id = "pair"', 'id = "ana"', "squads[ana].id", "taken", None),
        ('id = "ring"', 'id = "pair"', "formations[pair].id", "taken", None),
        ('id = "ring"', 'id = "pikes"', "formations[pikes].id", "twice", None),
        ('id = "pair"', 'id = "ring-4"', "formations[ring].id", '"ring-4"', None),
        ("count = 6", "count = 4999", "formations[pikes].count", "5000 miniatures", None),
        ("count = 6", "count = 10_000_000_000", "formations[pikes].count", "5000", None),
        ("count = 6", "", "formations[pikes].count", "missing", None),
        ('side = "blue"', "", "formations[pikes].side", "missing", None),
        ('profile = "pikeman"', 'profile = "pikemen"', "formations[pikes].profile", "Nothing",
         "pikeman"),
        ('"ogre"', '"oger"', "squads[hunters].profiles[#2]", "Nothing", "ogre"),
        (PAIR, "", "squads[pair]", "exactly one", None),
        (PAIR, PAIR + '\nprofile = "ogre"', "squads[pair].profile", "exactly one", None),
        (PAIR, PAIR + "\ncount = 2", "squads[pair].count", "only with", None),
        (PAIR, 'membres = ["eva", "fito"]', "squads[pair].membres", "no key", "members"),
        ("at = [20, 20]", "", "formations[pikes].at", "deploy", None),
        ("at = [20, 20]", "at = [200, 20]", "formations[pikes].at", "off the table", None),
        ('profile = "guard"', 'profile = "gard"', "miniatures[ana].profile", "Nothing", "guard"),
        ("form_energy = 4", "klik_cm = 0", "rules.klik_cm", "from", None),
        ("[table]", "groups = []\n[table]", "groups", "no key", "rounds"),
    ],
    ids=lambda value: str(value)[:30],
)  # fmt: skip
def test_one_mistake_is_one_problem_that_names_the_group(edited, good, bad, place, cause, meant):
    with pytest.raises(BadFile) as caught:
        edited((good, bad))
    (problem,) = caught.value.problems
    assert (problem.place, problem.suggestion) == (place, meant)
    assert cause in str(problem.cause) and problem.line


@pytest.mark.parametrize("value", ["[]", "{}", "[[1, 1]]", "''", "0", "'ana'", None])
def test_no_value_or_lack_of_one_escapes_as_another_error(edited, value):
    for line in re.finditer(r"(?m)^(\w+) = .*$", TEXT):
        before = TEXT[: line.start()]
        try:
            scenario = edited(
                (before + line[0], before + (f"{line[1]} = {value}" if value else ""))
            )
        except BadFile as error:
            assert error.problems
        else:
            assert len(set_out(scenario).groups) == 6


def test_problems_found_later_are_given_the_groups_line():
    places = ["miniatures[pikes-3].at", "miniatures[hunters-1].at", "squads[pair].members"]
    places += ["formations[wedge]", "miniatures[ana].at", "miniatures[nobody-1].at"]
    found = locate(SAMPLE, [Problem(place, phrase("No.")) for place in places])
    assert [each.line and TEXT.splitlines()[each.line - 1] for each in found] == [
        "at = [20, 20]",
        "at = [50, 10]",
        PAIR,
        "[[formations]]",
        "at = [20, 60]",
        None,
    ]
