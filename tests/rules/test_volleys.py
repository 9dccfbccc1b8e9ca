"""A formation's fire, and fire at a formation."""

import pytest

from tests.scenes import (
    GRENADE,
    RIFLE,
    SWORD,
    VEST,
    abreast,
    blue,
    checks,
    formation,
    modifiers,
    of,
    orange,
    refused,
    scene,
    squad,
    tray,
    wall,
    weapon,
)
from wartime_sim.model import events as ev
from wartime_sim.model.orders import Attack, Decline, March, SpendFortune

FIRE = Attack("a", "o")
TARGET = orange("o", 60, con=10)


def archers(count=4, width=2, **keys):
    return formation("a", blue, count, 20, width=width, **keys)


def orcs(count=4, x=60, width=2, **keys):
    return formation("o", orange, count, x, width=width, **keys)


def wounds(battle, unit):
    return sum(battle.each(unit, "wounds"))


def values(events, purpose):
    return [value for _, why, value in checks(events) if why == purpose]


@pytest.mark.rule("FRM-11", "COM-11")
def test_the_seven_steps_of_a_volley():
    battle = scene(archers(6, 3), orcs(6, width=3, defense=3))
    events = battle.do(FIRE, 3, 7, 10, 1, 4, 5, *(9, 8, 1, 6), 7)
    assert tray(events) == [
        ("roll", [3, 7, 10, 1, 4, 5]),
        ("drop", [7, 5]),
        ("fumbles", [9]),
        ("criticals", [8]),
        ("hits", [1, 6]),
        ("ripostes", [7]),
        ("wounds", []),
    ]
    last_die = max(events.index(each) for each in of(ev.Checked, events))
    assert all(events.index(each) > last_die for each in of(ev.Wounded, events))
    assert sorted(battle.each("o", "wounds")) == [0, 0, 0, 0, 0, 3 + 2]
    # The fumbler wounds itself, and the riposte then piles on the one already wounded.
    assert battle.each("a", "wounds") == [0, 0, 2, 0, 0, 0]
    assert [gear[0].quality for gear in battle.each("a", "gear")] == [3, 3, 2, 3, 3, 3]
    assert battle.each("a", "energy") == [6, 6, 4, 6, 6, 6]


@pytest.mark.rule("FRM-11")
@pytest.mark.parametrize(("setting", "defences", "taken"), [(True, (1, 9), 1), (False, (1,), 0)])
def test_a_critical_defence_strikes_back_only_with_volley_ripostes(setting, defences, taken):
    battle = scene(archers(), orcs(), rules={"volley_ripostes": setting})
    battle.do(FIRE, 2, 9, 9, 9, *defences)
    assert (wounds(battle, "a"), wounds(battle, "o")) == (taken, 0)


@pytest.mark.rule("FRM-11", "COM-11")
def test_a_critical_ignores_cover_and_a_fumbled_defence_adds_one_and_wears_armour():
    battle = scene(archers(), orcs(con=10, kit=[VEST]), wall(54))
    events = battle.do(FIRE, 2, 1, 9, 9, 4, 10)
    assert (values(events, "defense"), wounds(battle, "o")) == ([3, 5], 3 + 3)
    assert sorted(gear[0].quality for gear in battle.each("o", "gear")) == [2, 3, 3, 3]


@pytest.mark.rule("FRM-11")
def test_hits_on_a_squad_are_dealt_round_its_visible_members_nearest_first():
    band = squad("o", orange("far", 64, 46), orange("near", 60), orange("hid", 62, 58))
    battle = scene(archers(), band, wall(56, 2, top=55))
    battle.do(Attack("a", "far"), 2, 9, 3, 4, 9, 9, 9)
    assert battle.each("o", "wounds") == [2, 4, 0]


@pytest.mark.rule("FRM-11", "COM-9")
def test_a_volley_needs_no_spotter_while_any_of_the_squad_is_visible():
    band = squad("o", orange("hid", 60, 58), orange("seen", 64))
    battle = scene(
        archers(), blue("spotter", 45, 30, facing=45), band, wall(58, 2, top=56.5, solid=False)
    )
    events = battle.do(FIRE, 2, 9, 9, 9, 9)
    assert (values(events, "hit"), battle.each("o", "wounds")) == ([4] * 4, [0, 2])


@pytest.mark.rule("FRM-11", "SEE-5", "COM-4")
def test_a_volley_is_at_one_target_ahead_with_no_area_and_not_from_a_melee():
    with refused("SEE-5"):
        scene(archers(), orange("o", 5)).do(FIRE)
    with refused("FRM-11"):
        scene(archers(kit=[GRENADE]), TARGET).do(Attack("a", "o", "grenade"))
    with refused("COM-4"):
        scene(archers(), TARGET, orange("foe", 16.25, 48.75)).do(Attack("a", "o", "rifle"))


@pytest.mark.rule("FRM-11", "FRM-1")
def test_a_circle_fires_every_die_in_any_direction():
    battle = scene(archers(6, figure="circle"), orange("o", 5))
    assert values(battle.do(FIRE, *[9] * 6), "hit") == [4] * 6


@pytest.mark.rule("FRM-2")
def test_the_rear_ranks_fire_through_the_front_and_a_formation_is_not_its_own_cover():
    events = scene(archers(4, 1), orcs(4, width=1)).do(FIRE, 2, 2, 9, 9, 9, 9)
    assert (values(events, "hit"), values(events, "defense")) == ([4] * 4, [0, 0])


@pytest.mark.rule("FRM-2", "COM-8")
@pytest.mark.parametrize(("gap_cm", "value"), [(60, 4), (60.1, 3)])
def test_range_is_measured_from_the_nearest_member(gap_cm, value):
    battle = scene(archers(4, 1, rea=6), orange("o", 26.25 + gap_cm))
    assert values(battle.do(FIRE, 9, 9, 9, 9), "hit") == [value] * 4


@pytest.mark.rule("FRM-2", "SEE-6")
@pytest.mark.parametrize("height_k", [0.8, 2])
def test_it_sees_what_any_member_sees_and_the_clearest_lines_decide_cover(height_k):
    battle = scene(archers(6, 6), TARGET, wall(24, height_k, bottom=54))
    assert values(battle.do(FIRE, 2, *[9] * 6), "defense") == [0]


@pytest.mark.rule("FRM-2", "SEE-3")
def test_a_formation_that_no_member_can_see_from_does_not_fire():
    with refused("SEE-3"):
        scene(archers(), TARGET, wall(30, 2)).do(FIRE)


@pytest.mark.rule("FRM-4")
def test_it_fires_with_the_worst_of_every_value_and_defends_with_the_lowest_def():
    slow = weapon("slow", damage=3, range_k=20, energy=6)
    feeble = weapon("feeble", damage=1, range_k=20, energy=2)
    odd = {1: {"kit": [slow]}, 2: {"kit": [feeble]}, 4: {"agi": 3}}
    battle = scene(archers(agi=7, odd=odd), orcs(defense=4, odd={4: {"defense": 2}}))
    events = battle.do(FIRE, 3, 4, 4, 4, 3)
    assert (values(events, "hit"), values(events, "defense")) == ([3] * 4, [2])
    assert (wounds(battle, "o"), battle.each("a", "energy")) == (1, [4] * 4)


@pytest.mark.rule("FRM-4")
def test_only_the_active_members_values_count():
    sniper = orange("o", 60, 47, rea=9)
    battle = scene(sniper, archers(6, 3, odd={1: {"agi": 2, "con": 2}}))
    battle.do(Attack("o", "a"), 2, 9)
    assert values(battle.turn_of("a").do(FIRE, *[9] * 5), "hit") == [4] * 5


@pytest.mark.rule("FRM-4", "COM-11")
def test_a_member_whose_weapon_is_broken_or_missing_rolls_no_die():
    brittle = weapon("brittle", range_k=20, quality=1)
    battle = scene(archers(6, 3, kit=[brittle], odd={6: {"kit": [SWORD]}}), TARGET)
    battle.do(FIRE, 9, 10, 9, 9, 9, 1)
    assert [each[0] for each in checks(battle.do(FIRE, 9, 9, 9, 9))] == ["a1", "a3", "a4", "a5"]


@pytest.mark.rule("FRM-5", "CHK-5")
def test_one_prompt_covers_a_volleys_dice_and_for_is_pooled():
    battle = scene(archers(odd={1: {"fortune": 1}, 4: {"fortune": 1}}), TARGET)
    battle.do(FIRE, 2, 7, 8, 10)
    assert [roll.face for roll in battle.pending.rolls] == [7, 8, 10]
    for dice in ((0, 1, 2), (1, 1), (3,)):
        with refused("CHK-5"):
            battle.do(SpendFortune(dice))
    events = battle.do(SpendFortune((0, 2)), 3, 9, 9, 9, 2)
    assert tray(events)[0] == ("roll", [2, 3, 8, 9])
    assert len(of(ev.WillCheckBegan, events)) == 1
    assert (battle.each("a", "fortune"), wounds(battle, "o")) == ([0] * 4, 4)


@pytest.mark.rule("FRM-5", "CHK-5")
def test_one_prompt_covers_all_the_defences_against_a_volley():
    battle = scene(archers(), orcs(odd={4: {"fortune": 3}}))
    battle.do(FIRE, 1, 2, 3, 9, 7, 8, 9)
    assert (battle.pending.side, len(battle.pending.rolls)) == ("orange", 3)
    battle.do(Decline())
    assert (battle.pending.kind, wounds(battle, "o")) == ("act", 3 + 2 + 2)


@pytest.mark.rule("FRM-9")
@pytest.mark.parametrize(
    ("count", "target", "bonus"),
    [
        (8, orcs(), {"FRM-9": 1}),
        (7, orcs(), {}),
        (8, TARGET, {}),
        (8, abreast("o", orange, 2, 60), {}),
    ],
)
def test_two_to_one_against_a_formation_is_plus_one(count, target, bonus):
    assert modifiers(scene(archers(count, 4), target).plan(FIRE).dice[0].hit) == bonus


@pytest.mark.rule("FRM-12")
def test_each_hit_on_a_melee_is_drawn_among_its_formations_and_miniatures():
    friends = formation("f", blue, 4, 65, width=2, facing=180, rea=1)
    battle = scene(archers(), orcs(facing=0), friends, orange("lone", 68.75, 48.75))
    events = battle.do(FIRE, 2, 2, 2, 2, *(1, 2, 3, 2), 9, 9, 9, 9)
    assert [e.sides for e in of(ev.DiceRolled, events)] == [3] * 4
    assert [wounds(battle, each) for each in ("o", "f", "lone")] == [2, 4, 2]


@pytest.mark.rule("FRM-11", "FRM-12")
@pytest.mark.parametrize("engaged", ["near", "far"])
def test_of_the_hits_dealt_round_a_squad_those_on_the_engaged_are_drawn(engaged):
    spots = {"near": (60, 50), "far": (62, 57)}
    band = squad("o", *(orange(name, *at) for name, at in spots.items()))
    friend = blue("friend", spots[engaged][0] + 2.5, spots[engaged][1], rea=1)
    battle = scene(archers(), band, friend)
    battle.do(FIRE, 2, 2, 9, 9, 2, 9, 9)
    hurt = {each.id: each.wounds for each in battle.table if each.wounds}
    assert hurt == dict.fromkeys({"near", "far", "friend"} - {engaged}, 2)


@pytest.mark.rule("FRM-8", "COM-9")
def test_a_shot_at_a_formation_goes_for_a_member_in_plain_sight():
    own = (blue("ana", 20, 44, kit=[RIFLE]), blue("spotter", 58.75, 35, facing=90, rea=3))
    battle = scene(*own, orcs(6, width=6), wall(57, 2, bottom=49, solid=False))
    assert values(battle.do(Attack("ana", "o"), 9), "hit") == [4]


@pytest.mark.rule("FRM-7", "COM-15")
def test_a_formation_that_has_marched_5_k_is_harder_to_hit():
    battle = scene(orcs(x=75, rea=5), archers())
    battle.do(March("o", ((15, 0),)))
    assert values(battle.turn_of("a").do(FIRE, 9, 9, 9, 9), "hit") == [3] * 4


@pytest.mark.rule("SQD-8", "FRM-11")
def test_a_volley_is_one_action_for_a_squads_losses():
    battle = scene(archers(), abreast("o", orange, 5, 60, 42, con=2))
    events = battle.do(FIRE, 2, 2, 2, 9, 9, 9, 9, 2)
    assert [e.cause for e in of(ev.WillCheckBegan, events)] == ["heavy_losses"]
