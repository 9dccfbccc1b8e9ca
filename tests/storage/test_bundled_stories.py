"""What the bundled spells, traits and story scenarios cover between them."""

from typing import get_args

import pytest

from wartime_sim.model import effects as fx
from wartime_sim.model.profiles import LEVELS, RULE_TRAITS
from wartime_sim.model.spells import energy_of
from wartime_sim.storage.catalogues import catalogue, catalogue_ids, combined
from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario

STORIES = ("convoy", "duel", "crypt", "street")


@pytest.fixture(scope="module")
def stories():
    return {name: read_scenario(bundled_scenarios()[name]) for name in STORIES}


def test_the_spells_cover_every_size_target_and_effect():
    found = catalogue("magic").definitions
    spells = found["spells"].values()
    assert len(spells) >= 12
    assert {each.size for each in spells if each.target != "enemy"} == {*get_args(fx.SpellSize)}
    assert {each.target for each in spells} == {"enemy", "friend", "self", "point", "door"}
    assert {type(e) for each in spells for e in each.effects} == {*get_args(fx.SpellEffect)}
    assert any(each.spell for each in found["items"].values())


def test_every_spell_is_known_and_only_by_those_who_can_pay_for_it():
    found = catalogue("magic").definitions
    known = [(each, spell) for each in found["profiles"].values() for spell in each.spells]
    assert {spell for _, spell in known} == found["spells"].keys()
    assert all(energy_of(found["spells"][spell]) <= mage.energy for mage, spell in known)


def test_the_traits_cover_every_effect_and_those_that_the_rules_name():
    traits = catalogue("traits").definitions["traits"]
    effects = [effect for each in traits.values() for effect in each.effects]
    assert {*RULE_TRAITS, "hard-to-kill"} <= traits.keys()
    assert {type(each) for each in effects} == {*get_args(fx.TraitEffect)}
    bonuses = [each for each in effects if isinstance(each, fx.Bonus)]
    assert {each.check for each in bonuses} == {*get_args(fx.CheckKind)}
    assert {each.by > 0 for each in bonuses} == {True, False}


def test_the_profiles_cover_every_level_and_kind_of_transport():
    profiles = combined(catalogue_ids()).definitions["profiles"].values()
    assert {level for each in profiles for level in each.levels} == {*LEVELS}
    assert {each.open for each in profiles if each.transport and each.weapons} == {True, False}


def test_each_story_shows_its_part_of_the_rules(stories):
    convoy, duel, crypt, street = stories.values()
    assert any(each.aboard for each in convoy.miniatures)
    assert any(each.level == 2 for each in convoy.miniatures)
    assert all(duel.profiles[each.profile].spells for each in duel.miniatures if each.leader)
    assert crypt.rules.grid and any(each.door for each in crypt.terrain)
    assert street.rules.wounds == "detailed"


@pytest.mark.parametrize("name", STORIES)
def test_the_sides_are_small_and_unlike(stories, name):
    scenario = stories[name]
    forces = [
        tuple(sorted(each.profile for each in scenario.miniatures if each.side == side.id))
        for side in scenario.sides
    ]
    assert len(set(forces)) == len(forces) and all(5 <= len(each) <= 10 for each in forces)
    assert all(0 < len(each.sides) < len(forces) for each in scenario.objectives)


def test_the_stories_use_every_feature_between_them(stories):
    def used(section):
        entries = [each for story in stories.values() for each in getattr(story, section)]
        return {key for each in entries for key in each.__struct_fields__ if getattr(each, key)}

    assert any(len({e.team for e in story.sides}) < len(story.sides) for story in stories.values())
    assert {"arrives", "reserve", "aboard", "level"} <= used("miniatures")
    assert {"at", "carrier", "goal", "ends_battle"} <= used("objectives")
    assert {"round", "entered", "downed", "used"} <= used("triggers")
    assert {"text", "points", "brings", "opens", "closes", "ends_battle"} <= used("triggers")
