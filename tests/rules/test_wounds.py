"""WND-1 to WND-6 and WND-9: from a failed defence to the track, and shock."""

import pytest

from tests.engine.endings import calm
from tests.scenes import SWORD, abreast, blue, formation, of, orange, platform, scene, weapon
from tests.wounded import DETAILED, OUT_COLD, PASS, gun, hanks, shot, with_track
from wartime_sim.model import events as ev
from wartime_sim.model.injuries import Injury, Track
from wartime_sim.model.orders import Attack, Climb, EndActivation
from wartime_sim.model.wound_model import detailed
from wartime_sim.rules.checks import attribute_check, defense_check

SHOT = Attack("ana", "bruno")


def duel(kit, **bruno):
    return calm(blue("ana", 20, agi=6, kit=[kit]), orange("bruno", 50, **bruno), rules=DETAILED)


def hurt_by(battle, *faces, order=SHOT):
    return of(ev.Injured, battle.do(order, *faces))[0].hurt


@pytest.mark.rule("WND-1", "WND-2", "WND-3", "WND-4", "WND-5", "WND-6", "WND-9")
def test_the_worked_example_of_the_source():
    battle = hanks()
    events = battle.do(Attack("ana", "hanks"), 3, 7, 4, 3, 3, 5)
    (injured,), (shocked,) = of(ev.Injured, events), of(ev.Shocked, events)
    assert (injured.hurt.success, injured.hurt.damage, injured.hurt.levels) == (1, 4, 2)
    track = battle["hanks"].track
    assert track.boxes[:4] == ("wound", "wound", "bruise", "clear")
    assert track.injuries == (Injury(2, False, "body"),)
    assert (track.injuries[0].severity, track.penalty) == ("serious", -1)
    assert (shocked.total, shocked.result) == (0, "none")
    assert (battle["hanks"].status, battle["hanks"].energy) == ("active", 0)


@pytest.mark.rule("WND-1", "WND-9")
@pytest.mark.parametrize(
    ("bruno", "traits", "damage"),
    [
        ({}, (), 2), ({"con": 5}, (), 1), ({"con": 6}, (), 1), ({"con": 3}, (), 2),
        ({"con": 2}, (), 3), ({"con": 9, "endurance": 0}, (), 2), ({"con": 3}, ("blunt",), 3),
        ({"con": 5}, ("blunt",), 1),
    ],
)  # fmt: skip
def test_lethal_damage_meets_half_of_endurance_and_blunt_all(bruno, traits, damage):
    location = [] if traits else [2]
    assert hurt_by(duel(gun(1, *traits), **bruno), 5, 7, *location).damage == damage


@pytest.mark.rule("WND-2", "WND-3")
@pytest.mark.parametrize(
    ("damage", "lethal", "blunt"),
    [(1, (1, 0), (0, 1)), (3, (1, 0), (0, 1)), (4, (2, 1), (1, 1)), (7, (3, 1), (1, 2)),
     (12, (4, 2), (2, 2)), (13, (5, 2), (2, 3))],
)  # fmt: skip
def test_levels_become_wound_points_and_bruises(damage, lethal, blunt):
    for traits, (points, bruises) in (((), lethal), (("blunt",), blunt)):
        battle = duel(gun(damage, *traits))
        battle.do(SHOT, 6, 7, *[2] * (points > 0), *PASS * (points in (2, 3)))
        bruno = battle["bruno"]
        assert (bruno.track.wounds, bruno.track.bruises, bruno.wounds) == (points, bruises, 0)
        assert bruno.status == ("dead" if points >= 4 else "active")


@pytest.mark.rule("WND-2", "WND-9")
def test_no_damage_or_a_passed_defence_marks_nothing():
    battle = duel(gun(2), con=8, defense=3)
    assert hurt_by(battle, 6, 7).damage == 0
    assert not of(ev.Injured, battle.do(SHOT, 2, 3))
    assert (battle["bruno"].track, battle["bruno"].wounded_by) == (Track(), None)


@pytest.mark.rule("WND-4")
def test_a_die_says_where_it_strikes():
    places = []
    for face in range(1, 11):
        battle = duel(gun(1))
        battle.do(SHOT, 6, 7, face)
        places.append(battle["bruno"].track.injuries[0].location)
    assert places == ["head", *["torso"] * 4, *["arms"] * 2, *["legs"] * 3]


@pytest.mark.rule("WND-5")
def test_wounds_push_bruises_along_and_off_the_end():
    battle = with_track(duel(gun(1)), "bruno", wounds=2, bruises=2)
    battle.do(SHOT, 6, 7, 2)
    assert battle["bruno"].track.boxes[:6] == (*["wound"] * 3, "bruise", "bruise", "clear")
    with_track(battle, "bruno", wounds=9, bruises=3).do(SHOT, 6, 7, 2, *PASS)
    assert (battle["bruno"].track.wounds, battle["bruno"].track.bruises) == (10, 2)


@pytest.mark.rule("WND-5")
def test_the_last_box_marked_weighs_on_every_check_but_defence():
    penalties = [Track(bruises=n).penalty for n in range(13)]
    assert penalties == [0, 0, 0, -1, -1, -2, -2, -3, -3, -4, -4, -5, -5]
    table = with_track(duel(gun(1), defense=3), "bruno", wounds=5).table
    assert attribute_check(table, table["bruno"], "heal", "int").target == 2
    assert defense_check(table, table["bruno"]).target == 3


@pytest.mark.rule("WND-6", "WND-9")
@pytest.mark.parametrize(
    ("dice", "shock"),
    [((4, 3), "none"), ((3, 3), "out_cold"), ((2, 3), "out_cold"), ((1, 3), "arrest")],
)
def test_shock_by_how_much_it_fails(dice, shock):
    battle = duel(gun(4))
    battle.do(SHOT, 6, 7, 2, *dice)  # three boxes: −1
    assert battle["bruno"].track.shock == shock
    assert (battle["bruno"].casualty, battle["bruno"].energy) == (shock != "none", 0)


@pytest.mark.rule("WND-6")
@pytest.mark.parametrize(("rea", "next_round"), [(3, 10), (5, 0)])
def test_a_pass_costs_the_next_round_too_once_the_activation_is_over(rea, next_round):
    battle = scene(blue("ana", 20, kit=[gun(4)]), orange("bruno", 50, rea=rea), rules=DETAILED)
    battle.do(SHOT, 4, 7, 2, *PASS)
    assert battle["bruno"].energy == 0
    assert battle.next_round()["bruno"].energy == next_round
    assert battle.next_round()["bruno"].energy == 10


@pytest.mark.rule("WND-6")
def test_a_pass_wakes_nobody_and_the_fallen_can_get_worse():
    battle = duel(gun(4))
    for dice, shock in ((OUT_COLD, "out_cold"), (PASS, "out_cold"), ((1, 6), "arrest")):
        battle.do(SHOT, 6, 7, 2, *dice)
        assert (battle["bruno"].track.shock, battle["bruno"].status) == (shock, "unconscious")


@pytest.mark.rule("WND-9")
def test_the_setting_of_a_scenario_or_of_one_profile():
    for rules, own, on_track in (
        ({}, None, False), (DETAILED, None, True), ({}, "detailed", True),
        (DETAILED, "classic", False),
    ):  # fmt: skip
        battle = shot(gun(2, "mortal"), rules, wounds=own)
        battle.do(SHOT, 4, 7, *[2] * on_track)
        bruno = battle["bruno"]
        found = (bruno.wounds, bruno.mortal_wounds, bruno.energy, bruno.track.wounds)
        assert found == ((0, 0, 10, 1) if on_track else (2, 2, 8, 0))


@pytest.mark.rule("WND-9", "COM-11")
def test_criticals_and_fumbled_defences_add_to_the_attack():
    hurt = hurt_by(duel(gun(1)), 1, 10, 2, *PASS)
    assert (hurt.success, hurt.weapon, hurt.damage) == (5, 3, 8)


@pytest.mark.rule("WND-9", "COM-12")
def test_explosives_roll_dice_and_other_areas_use_the_hit():
    flame = weapon("flame", 1, range_k=20, area=2, traits=("dispersion",))
    battle = duel(flame)
    assert hurt_by(battle, 4, 7).damage == 3
    assert battle["bruno"].track.injuries == (Injury(1, False, "body"),)
    assert hurt_by(duel(weapon("bomb", 4, range_k=20, area=2)), 4, 7, 1, 6).damage == -1


@pytest.mark.rule("WND-9", "COM-4")
def test_melee_uses_the_winners_own_roll_and_weapon():
    def fight():
        return calm(blue("ana", 20, kit=[SWORD]), orange("bruno", 22.5, agi=7), rules=DETAILED)

    assert hurt_by(fight(), 3, 9, 7, 2).damage == 3
    battle = fight()
    hurt = hurt_by(battle, 9, 3, 7, 6)  # his bare hands: 7 − 3, and 1
    assert (hurt.blunt, hurt.damage) == (True, 5)
    assert battle["ana"].track.injuries == (Injury(1, True, "arms"),)


@pytest.mark.rule("WND-9", "COM-11")
def test_automatic_hits_have_no_success_level_and_falls_are_blunt():
    battle = duel(gun(5))
    hurt = hurt_by(battle, 10, 7, 8)
    assert (hurt.success, hurt.damage, battle["ana"].track.wounds) == (0, 1, 1)
    cliff = calm(blue("ana", 38.75), platform(40, 60, 2), rules=DETAILED)
    hurt = hurt_by(cliff, 10, 7, 8, order=Climb("ana", "platform"))
    assert (hurt.blunt, hurt.damage, hurt.wounds, hurt.bruises) == (True, 4, 1, 1)


@pytest.mark.rule("WND-9", "SQD-5")
def test_each_hit_of_a_volley_is_its_own_injury():
    battle = calm(abreast("reds", blue, 2, 20), orange("bruno", 50), rules=DETAILED)
    battle.do(Attack("reds", "bruno"), 4, 2, 7, 7, 1, 9, *PASS)
    assert battle["bruno"].track.injuries == (Injury(1, False, "head"), Injury(2, False, "legs"))


@pytest.mark.rule("WND-9", "FRM-14")
def test_in_an_exchange_the_formation_takes_wounds_and_the_character_injuries():
    ranks = formation("pikes", orange, 4, 23.75, width=2, kit=[SWORD])
    battle = calm(blue("ana", 20, 51.25, kit=[SWORD], agi=8), ranks, rules=DETAILED)
    assert not detailed(battle.table, battle["pikes1"])
    battle.dice.faces += [2, *[9] * 20]
    battle.apply(Attack("ana", "pikes"))
    assert sum(battle.each("pikes", "wounds")) == 2
    assert not any(track.touched for track in battle.each("pikes", "track"))
    battle = calm(ranks, blue("ana", 20, 51.25, con=8), rules=DETAILED)
    battle.dice.faces += [2, *[9] * 20]
    battle.apply(Attack("pikes", "ana"))
    assert (battle["ana"].wounds, battle["ana"].track.wounds) == (0, 1)


@pytest.mark.rule("WND-9")
def test_one_in_a_formation_keeps_its_track_and_one_out_of_it_its_wounds():
    ranks = formation("pikes", orange, 4, 50, width=2)
    battle = with_track(calm(blue("ana", 20), ranks, rules=DETAILED), "pikes1", wounds=3)
    battle.do(Attack("ana", "pikes1"), 4, 7)
    assert (sum(battle.each("pikes", "wounds")), battle["pikes1"].track) == (2, Track(wounds=3))
    battle = with_track(shot(gun(1), DETAILED), "bruno", classic=2)
    battle.do(SHOT, 4, 7, 2)
    battle.do(EndActivation())
    bruno = battle.next_round()["bruno"]
    assert (bruno.wounds, bruno.track.wounds, bruno.energy) == (2, 1, 8)
