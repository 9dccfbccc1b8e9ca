"""The catalogues and scenarios that ship with the program."""

import math
from itertools import combinations, product
from typing import get_args

import pytest
from msgspec.structs import replace

from wartime_sim.model.orders import March
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import set_out
from wartime_sim.model.terrain import TerrainLook
from wartime_sim.rules.deployment import setup_problems
from wartime_sim.rules.marching import plan_march
from wartime_sim.rules.sight import lines_to
from wartime_sim.rules.walking import walk
from wartime_sim.storage.catalogues import FOLDER, catalogue, catalogue_ids, combined
from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario


@pytest.fixture(params=bundled_scenarios())
def scenario(request):
    return read_scenario(bundled_scenarios()[request.param])


def test_every_look_has_a_preset():
    looks = {preset["look"] for preset in catalogue("terrain").kinds.values()}
    assert looks == set(get_args(TerrainLook))


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.toml")))
def test_every_name_in_a_catalogue_has_spanish(name):
    found = catalogue(name)
    names = {entry.name for entries in found.definitions.values() for entry in entries.values()}
    names |= {preset["name"] for preset in found.kinds.values()}
    assert names and names <= set(found.translations["es"])


@pytest.mark.parametrize("name", catalogue_ids())
def test_catalogue_profiles_can_use_their_kit_without_a_penalty(name):
    found = combined([name]).definitions
    for profile in found["profiles"].values():
        worn = sum(found["protections"][each].defense for each in profile.protections)
        assert profile.defense + worn <= profile.con, profile.id
        kit = [found["weapons"][each] for each in profile.weapons]
        for thing in kit + [found["items"][each] for each in profile.items]:
            assert all(profile.attribute(key) >= least for key, least in thing.requires.items())


def test_the_catalogues_can_be_mixed():
    everything = [catalogue(path.stem).definitions for path in FOLDER.glob("*.toml")]
    for one, other in combinations(everything, 2):
        assert not any(one[section].keys() & other[section].keys() for section in one)


def test_every_name_in_a_scenario_has_spanish(scenario):
    named = [
        *scenario.sides, *scenario.groups, *scenario.terrain, *scenario.zones,
        *scenario.markers, *scenario.profiles.values(), *scenario.weapons.values(),
        *scenario.protections.values(), *scenario.items.values(), *scenario.traits.values(),
        *scenario.spells.values(), *scenario.objectives,
    ]  # fmt: skip
    texts = {scenario.name, scenario.briefing, *(each.name for each in named)}
    texts |= {each.name.rstrip(" 0123456789") for each in scenario.miniatures}
    texts |= {each.text for each in scenario.triggers if each.text}
    assert texts == set(scenario.translations["es"])


@pytest.mark.parametrize("name", ["ford", "mill", "crossroads", "plain"])
def test_both_sides_have_the_same_forces(name):
    scenario = read_scenario(bundled_scenarios()[name])
    blue, orange = (
        [(each.profile, each.leader) for each in scenario.miniatures if each.side == side]
        for side in ("blue", "orange")
    )
    assert blue and blue == orange


def test_the_smallest_come_first():
    sizes = [len(read_scenario(path).miniatures) for path in bundled_scenarios().values()]
    assert sizes == sorted(sizes)
    assert list(bundled_scenarios())[:2] == ["ford", "mill"]


def test_the_set_up_is_legal(scenario):
    assert setup_problems(scenario) == []


@pytest.mark.parametrize("name", ["crossroads", "plain"])
def test_the_table_is_the_same_turned_half_round(name):
    scenario = read_scenario(bundled_scenarios()[name])
    width, depth = scenario.size_cm
    for points in (
        [corner for piece in scenario.terrain if piece.cover for corner in piece.polygon],
        [corner for zone in scenario.zones for corner in zone.polygon]
        + [corner for side in scenario.sides for corner in side.deploy]
        + [each.at for each in (*scenario.miniatures, *scenario.markers) if each.at],
    ):
        for x, y in points:
            assert any(math.dist((width - x, depth - y), other) < 0.01 for other in points)


def test_the_plain_has_every_figure_with_room_to_turn():
    table = set_out(read_scenario(bundled_scenarios()["plain"]))
    assert 120 <= len(table.miniatures) <= 140
    assert {each.figure for each in table.groups.values()} == {
        "rectangle", "diamond", "circle", None,
    }  # fmt: skip
    for a, b in combinations(table, 2):
        assert table.unit_of(a.id) == table.unit_of(b.id) or math.dist(a.at, b.at) > 2.5 + 4
    for group in table.groups.values():
        if group.figure in ("rectangle", "diamond"):
            for turn in (-45, 45):
                assert plan_march(table, March(group.id, ((3, turn),))).energy == 1
            assert plan_march(table, March(group.id, ((30, 0),))).energy == 10


@pytest.mark.parametrize("name", ["ford", "mill"])
def test_nobody_can_be_deployed_in_sight_of_the_enemy(name):
    scenario = read_scenario(bundled_scenarios()[name])
    table = set_out(scenario)

    def front_rank(side):
        (left, top), _, (right, bottom), _ = scenario.side(side).deploy
        own = [each for each in table if each.side == side]
        miniature = max(own, key=lambda each: each.profile.height_k)
        x = right - 1.25 if side == "blue" else left + 1.25
        rows = [top + 1.25 + (bottom - top - 2.5) * n / 14 for n in range(15)]
        return [replace(miniature, at=(x, y), status="active") for y in rows]

    pairs = product(front_rank("blue"), front_rank("orange"))
    assert [(a.at, b.at) for a, b in pairs if lines_to(table, a, b).sight] == []


def cost_of_walk(table, miniature_id, *path):
    mover = replace(table[miniature_id], at=path[0], status="active")
    return sum(stride.difficulty for stride in walk(table, mover, path))


def test_the_ford_and_the_bridge_are_quicker_than_wading():
    table = set_out(read_scenario(bundled_scenarios()["ford"]))
    ford, bridge, river = (cost_of_walk(table, "tom", (54, y), (66, y)) for y in (21, 59, 40))
    assert ford == bridge == 4 < river


def test_an_ogre_fits_through_the_mill_once_its_doors_are_open():
    table = set_out(read_scenario(bundled_scenarios()["mill"]))
    with pytest.raises(Refused, match="Front door"):
        cost_of_walk(table, "grum", (60, 25), (60, 55))
    opened = tuple(replace(piece, open=piece.door) for piece in table.terrain)
    assert cost_of_walk(replace(table, terrain=opened), "grum", (60, 25), (60, 55)) == 10
