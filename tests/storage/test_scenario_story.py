"""Spells, transports, reserves, objectives, triggers and grids in a scenario file."""

import re

import msgspec
import pytest

from tests.storage.test_scenario_problems import SAMPLES, loads_or_is_refused, refusal
from wartime_sim.model import effects as fx
from wartime_sim.model.scenario import Objective, Scenario, Scoring, Trigger
from wartime_sim.model.table import set_out
from wartime_sim.play.loading import load_scenario
from wartime_sim.storage.scenario_file import read_scenario

STORY = SAMPLES / "format-1" / "story.toml"
GRID = SAMPLES / "format-1" / "grid.toml"
TEXT = STORY.read_text(encoding="utf-8")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "story.toml"


def test_the_frozen_sample_keeps_its_spells_and_traits():
    scenario = load_scenario(STORY)
    spells = scenario.spells
    assert spells["ember"] == fx.Spell(
        id="ember", name="Ember", target="point", requires={"int": 5},
        effects=(fx.Damage(3, 5, 1.5, ("mortal",)),),
    )  # fmt: skip
    assert spells["hex"].effects == (
        fx.Change("agi", -2), fx.Bonus("shoot", -1), fx.Drain(3), fx.Push(2.5),
    )  # fmt: skip
    assert spells["blessing"].effects == (fx.Heal(2), fx.Grant("horror"), fx.Hide())
    assert (spells["hex"].rounds, spells["blessing"].rounds) == (2, 0)
    assert (spells["knock"].size, spells["knock"].effects) == ("adult", (fx.Door(),))
    assert spells["thicket"].effects == (fx.Raise(5, 1, 2, "hedge", False, True, 1, 3),)
    assert scenario.traits["tough"].effects == (fx.HardToKill(2), fx.Change("def", 1))
    assert (scenario.items["wand"].spell, scenario.items["wand"].charges) == ("gust", 4)
    assert msgspec.json.decode(msgspec.json.encode(scenario), type=Scenario) == scenario


def test_all_that_is_referred_to_is_copied_in_with_its_spanish():
    scenario = read_scenario(STORY)
    assert {"gust", "fire-dart"} <= scenario.spells.keys() and "veil" not in scenario.spells
    assert scenario.profiles["golem"].weapons == ("stone-fists",)
    assert "stone-fists" in scenario.weapons and "brawler" in scenario.traits
    spanish = scenario.translations["es"]
    assert (spanish["Fire dart"], spanish["Golem"]) == ("Dardo de fuego", "Gólem")
    assert spanish["Dawn breaks."] == "Amanece." and "Veil" not in spanish


def test_the_frozen_sample_keeps_its_forces():
    scenario = read_scenario(STORY)
    rules, barge, gun = scenario.rules, scenario.profiles["barge"], scenario.weapons["stern-gun"]
    assert (rules.embark_energy, rules.transport_steps, rules.round_seconds) == (1, 6, 6)
    assert (rules.wounds, rules.real_dice, scenario.ground) == ("detailed", True, "paved")
    assert (barge.mov, barge.seats, barge.open, barge.levels) == (2, 3, True, (1, 2))
    assert (gun.mount, gun.barrel_k) == (180, 1.25)
    assert (scenario.profiles["seer"].wounds, scenario.profiles["mole"].endurance) == (
        "classic",
        -1,
    )
    table = set_out(scenario)
    assert [(e.id, e.at, e.level) for e in table.riders("barge")] == [
        (rider, (20, 20), 2) for rider in ("nuria", "crew-1", "crew-2")
    ]
    assert table["mole"].level == -1 and table["flock-3"].level == 2
    waiting = {table.unit_of(each.id) for each in table if each.status == "reserve"}
    assert waiting == {"lorry", "driver", "flock", "pikes"}
    assert [each.id for each in scenario.miniatures if each.arrives == 2] == [
        "flock-1", "flock-2", "flock-3",
    ]  # fmt: skip


def test_the_frozen_sample_keeps_its_story():
    scenario = read_scenario(STORY)
    assert scenario.objectives == (
        Objective(id="toll", name="The toll", at=(75, 35)),
        Objective(
            id="letter", name="Letter", carrier="nuria", points=4, sides=("blue",), goal="bank",
            ends_battle=True,
        ),
    )  # fmt: skip
    assert scenario.triggers == (
        Trigger(id="dawn", round=3, text="Dawn breaks.", points=2, side="orange"),
        Trigger(id="crossing", entered="bank", by=("blue",), brings=("lorry", "pikes")),
        Trigger(id="ringing", used="bell", opens=("bar",), closes=("hatch",)),
        Trigger(id="rout", downed="crew", ends_battle=True, winner="orange"),
    )
    assert scenario.scoring == Scoring()


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ('[{ effect = "door" }]', '"Door"'),
        ('[{ effect = "door" }]', '{ EFFECT = "door" }'),
        ('"hard_to_kill"', '"Hard to Kill"'),
        ("level = -1", 'level = "−1"'),
        ("level = -1", "level = -1.0"),
        ("levels = [1, 2]", 'levels = ["1", "2"]'),
        ("distance_k = 2.5", 'distance_k = "2,5"'),
        ('brings = ["lorry", "pikes"]', 'brings = ["Lorry", "PIKES"]'),
        ('opens = ["bar"]', 'opens = "bar"'),
    ],
)
def test_other_spellings_mean_the_same(path, usual, other):
    assert usual in TEXT
    path.write_text(TEXT.replace(usual, other), encoding="utf-8")
    assert read_scenario(path) == read_scenario(STORY)


PUSH = '"push", distance_k = 2.5'
RIDES = 'profile = "seer"\naboard = "barge"'
CREW = 'count = 2\naboard = "barge"'
# What is replaced, by what; then the place, some of the cause, and the suggestion.
MISTAKES = [
    ('"push"', '"psuh"', "spells.hex.effects[#4].effect", '"psuh" is not one of', "push"),
    ('"hard_to_kill"', '"fly"', "traits.tough.effects[#1].effect", '"fly" is not one of', None),
    ('"hard_to_kill"', '"heal"', "traits.tough.effects[#1].effect", '"heal" is not', None),
    ('effect = "push", ', "", "spells.hex.effects[#4].effect", "missing", None),
    (PUSH, '"push"', "spells.hex.effects[#4].distance_k", "missing", None),
    (PUSH, '"push", distance = 2', "spells.hex.effects[#4].distance", "no key", "distance_k"),
    (PUSH, '"push", distance_k = 0', "spells.hex.effects[#4].distance_k", "from 0.1", None),
    ("by = -2", "by = -200", "spells.hex.effects[#1].by", "from -20 to 20", None),
    ('"golem"', '"golen"', "spells.servant.effects[#1].profile", '"golen"', "golem"),
    ('"golem"', '"barge"', "spells.servant.effects", "“barge” is a transport", None),
    ('target = "door"', 'target = "self"', "spells.knock.effects", "target “self”", None),
    ('size = "child"', 'size = "finger"', "spells.blessing.effects", "no effect on play", None),
    ("[items.wand]", "[weapons.hex]\ndamage = 1\n[items.wand]", "spells.hex", "share", None),
    ('spell = "gust"', 'spell = "gusts"', "items.wand.spell", '"gusts"', "gust"),
    ('spell = "gust"', "", "items.wand.charges", 'only with "spell"', None),
    ("charges = 4", "potion = true", "items.wand.spell", "not both", None),
    ('["ember", ', '["embr", ', "profiles.seer.spells[#1]", '"embr"', "ember"),
    ("[-1, 1]", "[0, 1]", "profiles.mole.levels[#1]", "-1, 1, 2, 3, 4", None),
    ("[-1, 1]", "[]", "profiles.mole.levels", "empty", None),
    ("endurance = -1", "seats = 2", "profiles.mole.seats", 'only with "mov"', None),
    ("seats = 3", "", "profiles.barge.seats", "its driver", None),
    ("mov = 2", "mov = 2\nspells = 'hex'", "profiles.barge.spells", "cannot have", None),
    ("mov = 2", "mov = 900", "profiles.barge.mov", "0 to 100", None),
    ("round_seconds = 6", "round_seconds = 0", "rules.round_seconds", "1 to 60", None),
    ("seats = 3", "seats = 2", "squads[crew].aboard", 'no seat for "crew-2": "barge" has 2', None),
    ('aboard = "lorry"', 'aboard = "lory"', "miniatures[driver].aboard", '"lory"', "lorry"),
    ('aboard = "lorry"', 'aboard = "mole"', "miniatures[driver].aboard", "not a transport", None),
    ('aboard = "lorry"', 'aboard = "barge"', "miniatures[driver].aboard", "an enemy", None),
    ('profile = "driver"', 'profile = "wagon"', "miniatures[driver].aboard", "ride one", None),
    (RIDES, RIDES + "\nat = [5, 5]", "miniatures[nuria].at", "its transport", None),
    (CREW, CREW + "\narrives = 2", "squads[crew].arrives", "its transport", None),
    ("level = -1", "level = 3", "miniatures[mole].level", '"mole" has only -1, 1', None),
    ('"harpy"', '"archer"', "squads[flock].level", "cannot be at level 2", None),
    ('"harpy"', '"wagon"', "squads[flock].profile", '"wagon" is a transport', None),
    ("at = [100, 60]", 'aboard = "lorry"', "formations[pikes].aboard", "cannot ride", None),
    ("arrives = 2", "arrives = 6", "squads[flock].arrives", "the last is 5", None),
    ('"lorry", "pikes"', '"lorry"', "formations[pikes].reserve", 'Nothing brings "pikes"', None),
    ('"lorry", "pikes"', '"pikes"', "miniatures[lorry].reserve", 'Nothing brings "lorry"', None),
    ('"pikes"]', '"pikes", "mole"]', "triggers[crossing].brings[#3]", "not in reserve", None),
    ('"pikes"]', '"pike"]', "triggers[crossing].brings[#2]", '"pike"', "pikes"),
    ("at = [75, 35]", "", "objectives[toll]", "one place", None),
    ("at = [75, 35]", "at = [175, 35]", "objectives[toll].at", "off the table", None),
    ("at = [75, 35]", 'carrier = "nuria"', "objectives[letter].carrier", "already", None),
    ('carrier = "nuria"', 'carrier = "nura"', "objectives[letter].carrier", '"nura"', "nuria"),
    ('carrier = "nuria"', 'carrier = "barge"', "objectives[letter].carrier", "a rider", None),
    ('carrier = "nuria"', 'carrier = "mole"', "objectives[letter].carrier", '"sides"', None),
    ('goal = "bank"', 'goal = "bnak"', "objectives[letter].goal", '"bnak"', "bank"),
    (
        "at = [75, 35]", 'at = [75, 35]\nsides = "orange"\nends_battle = true',
        "objectives[toll].ends_battle", "never be brought home", None,
    ),
    ("round = 3\n", "", "triggers[dawn]", "exactly one cause", None),
    ("round = 3\n", "rond = 3\n", "triggers[dawn].rond", "no key", "round"),
    ("round = 3\n", 'round = 3\nused = "bell"\n', "triggers[dawn].used", "exactly one cause", None),
    ("round = 3\n", "round = 9\n", "triggers[dawn].round", "never comes", None),
    ("round = 3\n", 'round = 3\nby = "blue"\n', "triggers[dawn].by", "only with", None),
    ('points = 2\nside = "orange"', "points = 2", "triggers[dawn].points", '"side"', None),
    ('entered = "bank"', 'entered = "bell"', "triggers[crossing].entered", '"bell"', None),
    ('used = "bell"', 'used = "bel"', "triggers[ringing].used", '"bel"', "bell"),
    ('["hatch"]', '["hach"]', "triggers[ringing].closes[#1]", '"hach"', "hatch"),
    ('["hatch"]', '["bar"]', "triggers[ringing].closes[#1]", "twice", None),
    (
        'kind = "door"\nopen = true', 'kind = "wall"',
        "triggers[ringing].closes[#1]", '"hatch" is not a door', None,
    ),
    ('opens = ["bar"]\ncloses = ["hatch"]', "", "triggers[ringing]", "does nothing", None),
    ('downed = "crew"', 'downed = "crow"', "triggers[rout].downed", '"crow"', "crew"),
    ("ends_battle = true\nwinner", "points = 1\nwinner", "triggers[rout].winner", "only", None),
]  # fmt: skip


@pytest.mark.parametrize(("good", "bad", "place", "cause", "meant"), MISTAKES)
def test_one_mistake_is_one_problem_that_names_it(path, good, bad, place, cause, meant):
    assert TEXT.count(good) == 1
    (problem,) = refusal(path, TEXT.replace(good, bad)).problems
    assert (problem.place, problem.suggestion) == (place, meant)
    assert cause in str(problem.cause) and problem.line


def test_a_group_is_in_reserve_whole_or_not_at_all(path):
    pair = '[[squads]]\nid = "pair"\nmembers = ["mole", "keeper"]\n'
    text = TEXT.replace("level = -1", "arrives = 2") + pair
    (problem,) = refusal(path, text).problems
    assert 'agree on "arrives", and "keeper" does not' in str(problem.cause)


def test_on_a_grid_a_squad_takes_neighbouring_squares():
    table = set_out(load_scenario(GRID))
    assert table.scenario.ground == "stone"
    assert [each.at for each in table.members("watch")] == [(10.5, 19.5), (7.5, 19.5), (10.5, 16.5)]


@pytest.mark.parametrize(
    ("good", "bad", "meant"),
    [("[4.5, 4.5]", "[5, 7]", "[4.5, 7.5]"), ("[39, 15]", "[40, 16]", "[39, 15]")],
)
def test_on_a_grid_the_nearest_square_is_named(path, good, bad, meant):
    (problem,) = refusal(path, GRID.read_text(encoding="utf-8").replace(good, bad)).problems
    assert problem.place.endswith("].at") and problem.suggestion == meant


@pytest.mark.parametrize("value", ["[{ a = 1 }]", "0"])
def test_no_value_under_any_key_escapes_as_another_error(path, value):
    for key in re.finditer(r"(?m)^\w+ = (.*)$", TEXT):
        text = TEXT[: key.start(1)] + value + TEXT[key.end(1) :]
        assert loads_or_is_refused(path, text.encode())


def test_no_missing_key_escapes_as_another_error(path):
    for line in re.finditer(r"(?m)^\w+ = .*\n", TEXT):
        assert loads_or_is_refused(path, (TEXT[: line.start()] + TEXT[line.end() :]).encode())
