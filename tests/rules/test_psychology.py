import pytest

from tests.scenes import (
    RIFLE,
    blue,
    checks,
    modifiers,
    of,
    orange,
    scene,
    wall,
    weapon,
)
from wartime_sim.model import events as ev
from wartime_sim.model.measures import heading
from wartime_sim.model.orders import (
    Attack,
    Decline,
    EndActivation,
    Move,
    SpendFortune,
    UseMarker,
)
from wartime_sim.model.profiles import Trait
from wartime_sim.model.scenario import Marker
from wartime_sim.rules.traits import attribute

SHOT = Attack("ana", "bruno")
ALTAR = Marker(id="altar", name="Altar", at=(20, 52), will_check=True)
PRAY = UseMarker("ana", "altar")
FRAIL = Trait(id="frail", name="Frail", attributes={"con": -1})
SLOW = Trait(id="slow", name="Slow", attributes={"agi": -1})


def shrine(**profile):
    things = (blue("ana", 20, **profile), orange("bruno", 50), blue("bea", 5, 5, rea=1))
    return scene(*things, ALTAR, FRAIL, SLOW, maluses=("frail", "slow"))


def mood(battle):
    return modifiers(battle.plan(SHOT).hit).get("PSY-1", 0)


def causes(events):
    return [(each.unit, each.cause) for each in of(ev.WillCheckBegan, events)]


def ring(count):
    """Small blue miniatures round Bruno's base, which is 6 cm across at x = 50."""
    return [blue(f"b{n}", *heading((50, 50), 270 + 36 * n, 4), base_cm=2) for n in range(count)]


@pytest.mark.rule("PSY-1")
def test_a_critical_is_plus_one_until_the_end_of_the_next_activation():
    battle = shrine()
    battle.do(PRAY, 1)
    assert [mood(battle), mood(battle.again("ana")), mood(battle.again("ana"))] == [1, 1, 0]


@pytest.mark.rule("PSY-1", "PSY-2", "CHK-4")
@pytest.mark.parametrize(
    ("dice", "energy", "acting"), [([6], 8, "ana"), ([7, 6], 8, "ana"), ([7, 7], 0, "bruno")]
)
def test_failed_will_calls_for_madness_and_failed_madness_ends_the_activation(dice, energy, acting):
    battle = shrine(vol=6)
    expected = [("ana", "will", 6), ("ana", "madness", 6)]
    assert checks(battle.do(PRAY, *dice)) == expected[: len(dice)]
    assert (battle["ana"].energy, battle.table.acting, battle["ana"].moods) == (energy, acting, ())


@pytest.mark.rule("PSY-1")
def test_a_fumble_ends_the_activation_shakes_and_makes_madness_likelier():
    battle = shrine(vol=6)
    assert checks(battle.do(PRAY, 10, 3))[1] == ("ana", "madness", 3)  # −2, and −1 for being shaken
    assert (battle["ana"].energy, battle.table.acting) == (0, "bruno")
    assert [mood(battle.turn_of("ana")), mood(battle.again("ana"))] == [-1, 0]


@pytest.mark.rule("PSY-1")
def test_will_modifiers_add_up():
    battle = shrine(fortune=1)
    battle.do(PRAY, 1)
    battle.do(SHOT, 9)
    battle.do(SpendFortune(), 9, 1)
    assert modifiers(battle.again("ana").plan(SHOT).hit) == {"PSY-1": 2}


@pytest.mark.rule("PSY-1")
def test_out_of_turn_the_rounds_energy_is_lost_and_the_actor_plays_on():
    battle = scene(blue("ana", 20), orange("bruno", 50, fortune=1))
    battle.do(SHOT, 2, 9)
    battle.do(SpendFortune(), 1, 10, 1)
    assert (battle["bruno"].energy, battle.table.acting) == (0, "ana")
    assert battle.turn_of("bruno")["bruno"].moods
    assert not battle.turn_of("ana")["bruno"].moods


@pytest.mark.rule("PSY-1")
def test_a_marker_that_merely_uses_will_has_none_of_these_results():
    test = Marker(id="altar", name="Altar", at=(20, 52), check="complex", attribute="vol")
    battle = scene(blue("ana", 20), orange("bruno", 50), test)
    battle.do(PRAY, 10)
    assert (battle["ana"].energy, mood(battle)) == (8, 0)


@pytest.mark.rule("PSY-2")
@pytest.mark.parametrize(("vol", "left"), [(4, 3), (1, 1)])
def test_fumbled_madness_costs_a_point_of_will_and_draws_a_malus(vol, left):
    battle = shrine(vol=vol)
    battle.do(PRAY, 9, 10, 2)
    ana = battle["ana"]
    assert [attribute(battle.table, ana, name) for name in ("vol", "agi", "con")] == [left, 3, 4]
    assert (ana.energy, battle.table.acting) == (0, "bruno")


@pytest.mark.rule("PSY-2", "COM-2")
def test_a_malus_that_brings_constitution_down_to_the_wounds_fells():
    battle = shrine(con=2)
    battle.do(SHOT, 10, 5)
    battle.do(PRAY, 9, 10, 1)
    assert battle["ana"].status == "unconscious"


@pytest.mark.rule("PSY-3")
def test_a_cause_calls_for_one_check_a_round_after_its_action():
    battle = scene(blue("ana", 20, fortune=3), orange("bruno", 50, con=9))
    battle.do(SHOT, 9)
    purposes = [purpose for _, purpose, _ in checks(battle.do(SpendFortune(), 2, 5, 2))]
    assert purposes == ["hit", "defense", "will"]
    battle.do(SHOT, 9)
    assert causes(battle.do(SpendFortune(), 9)) == []
    battle.again("ana").do(SHOT, 9)
    assert causes(battle.do(SpendFortune(), 9, 2)) == [("ana", "fortune")]


@pytest.mark.rule("PSY-3", "ACT-2")
def test_a_check_owed_by_a_move_waits_out_the_reaction_that_pauses_it():
    battle = scene(blue("ana", 20, fortune=1), orange("bruno", 60), reactions=True)
    battle.do(Move("ana", ((26, 50),), silent=True), 9)
    battle.do(SpendFortune(), 9)
    assert causes(battle.do(Attack("bruno", "ana"), 9)) == []
    assert causes(battle.do(Decline(), 2)) == [("ana", "fortune")]


@pytest.mark.rule("PSY-3")
def test_a_check_does_not_wait_for_the_fallen_to_wake():
    battle = scene(blue("ana", 20), orange("bruno", 50, con=2, fortune=1), orange("far", 190))
    battle.do(SHOT, 2, 9)
    battle.do(SpendFortune(), 9)
    assert (battle["bruno"].status, battle.table.will_owed) == ("unconscious", ())


@pytest.mark.rule("PSY-3")
def test_a_trait_may_ask_at_each_activation():
    jumpy = Trait(id="jumpy", name="Jumpy", will_check=True)
    battle = scene(blue("ana", 20), orange("bruno", 50, kit=[jumpy]))
    assert causes(battle.do(EndActivation(), 2)) == [("bruno", "trait")]


@pytest.mark.rule("PSY-3")
@pytest.mark.parametrize(("others", "expected"), [(3, []), (4, [("bruno", "outnumbered")])])
def test_being_outnumbered_five_to_one(others, expected):
    battle = scene(blue("ana", 40), orange("bruno", 50, base_cm=6), *ring(others))
    assert causes(battle.do(Move("ana", ((45.75, 50),)), *[2] * len(expected))) == expected


@pytest.mark.rule("PSY-3")
def test_a_shot_from_outside_may_leave_one_outnumbered():
    cai = orange("cai", 50, 43.75, con=2)  # in the melee by touching the first of the ring
    battle = scene(blue("ana", 20, 43.75), orange("bruno", 50, base_cm=6), cai, *ring(5))
    assert causes(battle.do(Attack("ana", "cai"), 2, 2, 5, 2)) == [("bruno", "outnumbered")]


@pytest.mark.rule("PSY-3", "COM-3")
@pytest.mark.parametrize(("damage", "expected"), [(8, []), (9, [("cai", "friend_removed")])])
def test_seeing_a_friend_removed_is_a_trauma(damage, expected):
    friends = (orange("cai", 60, 60), orange("dan", 60, 40, facing=0), orange("eva", 80))
    ana = blue("ana", 20, kit=[weapon("cannon", damage, range_k=20), RIFLE])
    battle = scene(ana, orange("bruno", 50), *friends, wall(70, 2))
    assert causes(battle.do(SHOT, 2, 5, *[2] * len(expected))) == expected


@pytest.mark.rule("PSY-3")
@pytest.mark.parametrize(("horror", "afraid"), [("ana", "bruno"), ("bruno", "ana")])
def test_coming_into_contact_with_a_horror_is_a_trauma_but_staying_is_not(horror, afraid):
    traits = {horror: ["horror"], afraid: []}
    battle = scene(
        blue("ana", 20, traits=traits["ana"]), orange("bruno", 30, traits=traits["bruno"])
    )
    assert causes(battle.do(Move("ana", ((27.5, 50),)), 2)) == [(afraid, "horror")]
    assert causes(battle.again("ana").do(SHOT, 9, 9)) == []
