import pytest

from tests.scenes import (
    RIFLE,
    SWORD,
    blue,
    box,
    checks,
    green,
    modifiers,
    of,
    orange,
    piece,
    refused,
    scene,
    wall,
    weapon,
    woods,
)
from wartime_sim.model import events as ev
from wartime_sim.model.orders import Attack, Charge, Decline, FollowUp, GoOn, Move

BLOW = Attack("ana", "bruno")
CHARGE = Charge("ana", "bruno")
AXE = weapon("axe", 4)


def wounds(battle):
    return battle["ana"].wounds, battle["bruno"].wounds


@pytest.mark.rule("COM-4")
def test_both_roll_agility_whatever_the_weapon_and_only_the_attacker_pays():
    maul = weapon("maul", 3, attribute="con", energy=5)
    battle = scene(blue("ana", 20, con=9, agi=5, kit=[maul]), orange("bruno", 22.5, agi=3))
    events = battle.do(BLOW, 5, 4, 2)
    assert checks(events) == [("ana", "hit", 5), ("bruno", "hit", 3), ("bruno", "defense", 0)]
    assert (wounds(battle), battle["ana"].energy, battle["bruno"].energy) == ((0, 3), 5, 7)


@pytest.mark.rule("COM-4", "COM-11")
@pytest.mark.parametrize(("con", "face", "damage"), [(3, 2, 1), (5, 2, 1), (7, 2, 3), (7, 1, 4)])
def test_a_defender_who_wins_deals_constitution_less_four(con, face, damage):
    battle = scene(blue("ana", 20, con=9), orange("bruno", 22.5, con=con, kit=[AXE]))
    battle.do(BLOW, 9, face, 5)
    assert (wounds(battle), battle["bruno"].energy) == ((damage, 0), 10)


@pytest.mark.rule("COM-4")
@pytest.mark.parametrize(("con", "damage"), [(2, 1), (4, 1), (6, 3)])
def test_bare_hands_deal_constitution_less_three(con, damage):
    battle = scene(blue("ana", 20, con=con), orange("bruno", 22.5))
    battle.do(BLOW, 2, 9, 5)
    assert (battle["bruno"].wounds, battle["ana"].energy) == (damage, 7)


@pytest.mark.rule("COM-4")
def test_melee_needs_contact_and_the_engaged_cannot_shoot():
    battle = scene(
        blue("ana", 20, kit=[RIFLE, SWORD]), orange("bruno", 22.5), orange("cai", 20, 70)
    )
    for target, arm in (("cai", "sword"), ("cai", "rifle"), ("bruno", "rifle")):
        with refused("COM-4"):
            battle.do(Attack("ana", target, arm))


@pytest.mark.rule("COM-4", "COM-11")
def test_the_unconscious_do_not_roll_or_strike_back_but_still_defend():
    battle = scene(blue("ana", 20, kit=[AXE]), orange("bruno", 22.5), orange("far", 190))
    battle.do(BLOW, 2, 9, 5)
    assert checks(battle.do(BLOW, 2, 1)) == [("ana", "hit", 4), ("bruno", "defense", 0)]
    assert wounds(battle) == (0, 4)


@pytest.mark.rule("COM-4", "COM-14", "COM-15", "COM-16", "COM-17")
def test_armour_hinders_both_but_only_the_attacker_takes_speed_size_and_footing():
    marsh = piece("marsh", box(0, 60), unstable=True)
    battle = scene(orange("bruno", 40, base_cm=4, defense=6), blue("ana", 20, defense=5), marsh)
    battle.do(Move("bruno", ((23.25, 50),)))
    plan = battle.plan(Attack("bruno", "ana"))
    assert modifiers(plan.hit) == {"COM-14": -2, "COM-17": -1}
    assert modifiers(plan.counter) == {"COM-14": -1}
    plan = battle.turn_of("ana").plan(BLOW)
    assert modifiers(plan.hit) == {"COM-14": -1, "COM-15": -1, "COM-16": 1, "COM-17": -1}


@pytest.mark.rule("COM-11")
@pytest.mark.parametrize(("saving", "taken"), [(1, 0), (5, 1), (10, 1)])
def test_a_critical_defence_strikes_back_once(saving, taken):
    battle = scene(blue("ana", 20, kit=[SWORD]), orange("bruno", 22.5))
    battle.do(BLOW, 2, 9, 1, saving)
    assert wounds(battle) == (taken, 0)


@pytest.mark.rule("COM-11")
def test_both_may_fumble():
    battle = scene(blue("ana", 20, kit=[SWORD]), orange("bruno", 22.5, kit=[RIFLE, AXE]))
    battle.do(BLOW, 10, 10, 5, 5)
    assert wounds(battle) == (1, 1)
    assert [gear.quality for gear in (*battle["ana"].gear, *battle["bruno"].gear)] == [2, 3, 2]


@pytest.mark.rule("COM-11", "COM-4")
def test_one_felled_by_its_own_fumble_does_not_strike_back():
    battle = scene(blue("ana", 20, con=1), orange("bruno", 22.5), blue("bea", 5))
    events = battle.do(BLOW, 10, 2, 5, 1)
    assert [each.cause for each in of(ev.HitAutomatically, events)] == ["fumble"]


@pytest.mark.rule("COM-5")
@pytest.mark.parametrize(
    ("others", "attacker", "defender"),
    [
        ([blue("bea", 25)], 1, 0),
        ([blue("bea", 25), blue("cloe", 22.5, 52.5)], 2, 0),
        ([blue("bea", 25), orange("cai", 27.5)], 0, 0),  # linked through Bea
        ([orange("cai", 17.5)], 0, 1),
        ([blue("bea", 17.5)], 0, 0),  # touches only a friend
        ([green("gil", 25)], 0, 0),
    ],
)
def test_numbers_count_the_two_teams_in_that_melee(others, attacker, defender):
    plan = scene(blue("ana", 20), orange("bruno", 22.5), *others).plan(BLOW)
    assert (plan.hit.target, plan.counter.target) == (4 + attacker, 4 + defender)


@pytest.mark.rule("COM-5", "MOV-6")
def test_downing_a_foe_earns_one_free_step_even_out_of_a_melee():
    battle = scene(blue("ana", 20, kit=[AXE]), orange("bruno", 22.5), orange("cai", 17.5))
    with refused("COM-5"):
        battle.do(FollowUp("ana", (20, 53)))
    battle.do(BLOW, 2, 9, 5)
    with refused("COM-5"):
        battle.do(FollowUp("ana", (20, 54)))
    battle.do(FollowUp("ana", (20, 53)))
    assert (battle["ana"].at, battle["ana"].energy) == ((20, 53), 7)
    with refused("COM-5"):
        battle.do(FollowUp("ana", (20, 56)))


@pytest.mark.rule("COM-5")
def test_the_free_step_may_engage_another_and_that_attack_is_paid_for():
    battle = scene(blue("ana", 20, kit=[AXE]), orange("bruno", 22.5), orange("cai", 20, 55.5))
    battle.do(BLOW, 2, 9, 5)
    battle.do(FollowUp("ana", (20, 53)))
    battle.do(Attack("ana", "cai"), 9, 9)
    assert battle["ana"].energy == 4


@pytest.mark.rule("COM-5")
def test_another_action_forfeits_the_free_step():
    battle = scene(blue("ana", 20, kit=[AXE]), orange("bruno", 22.5), orange("cai", 17.5))
    battle.do(BLOW, 2, 9, 5)
    battle.do(Attack("ana", "cai"), 9, 9)
    with refused("COM-5"):
        battle.do(FollowUp("ana", (20, 53)))


@pytest.mark.rule("COM-6")
def test_a_charge_adds_two_to_its_first_hit_and_damage_in_place_of_numbers():
    battle = scene(blue("ana", 20, kit=[SWORD]), orange("bruno", 34.5, con=9), blue("bea", 37))
    assert checks(battle.do(CHARGE, 6, 9, 5))[:2] == [("ana", "hit", 6), ("bruno", "hit", 4)]
    assert (battle["ana"].at, battle["ana"].energy, battle["bruno"].wounds) == ((32, 50), 3, 4)
    assert checks(battle.do(BLOW, 5, 9, 5))[0] == ("ana", "hit", 5)
    assert battle["bruno"].wounds == 6


@pytest.mark.rule("COM-6")
@pytest.mark.parametrize(("height", "distance"), [(1, 12), (2, 24)])
@pytest.mark.parametrize(("setting", "wrong"), [("minimum", -0.01), ("maximum", 0.01)])
def test_the_charge_distance_is_four_steps(height, distance, setting, wrong):
    def run(cm):
        ana, bruno = blue("ana", 20, height_k=height), orange("bruno", 22.5 + cm)
        return scene(ana, bruno, rules={"charge_distance": setting}).plan(CHARGE).path[-1][0] - 20

    assert run(distance) == distance
    assert run(distance - 300 * wrong) == pytest.approx(distance - 300 * wrong)
    with refused("COM-6"):
        run(distance + wrong)


@pytest.mark.rule("COM-6")
@pytest.mark.parametrize(
    ("x", "things", "rule"),
    [
        (35, [wall(27, 2, solid=False)], "COM-6"),
        (35, [wall(27, 2, opaque=False)], "MOV-8"),
        (35, [blue("bea", 27, 52)], "BAS-1"),
        (35, [orange("cai", 24, 55)], "MOV-6"),
        (44, [], "RND-3"),
        (40, [woods(25, 29)], "RND-3"),
    ],
)
def test_a_charge_needs_sight_a_straight_way_and_all_its_energy(x, things, rule):
    with refused(rule):
        scene(blue("ana", 20), orange("bruno", x), *things).do(CHARGE)


@pytest.mark.rule("COM-6")
def test_a_charge_needs_its_target_within_the_view():
    with refused("COM-6"):
        scene(blue("ana", 20, rea=1), orange("bruno", 38)).do(CHARGE)


@pytest.mark.rule("COM-6", "ACT-2")
def test_a_paused_charge_keeps_its_bonus_and_follows_its_target():
    battle = scene(blue("ana", 20), orange("bruno", 34.5), reactions=True)
    battle.do(CHARGE)
    battle.do(Move("bruno", ((34.5, 53),)))
    assert checks(battle.do(GoOn(), 9, 9))[0] == ("ana", "hit", 6)


@pytest.mark.rule("COM-6", "MOV-8")
def test_a_charge_that_trips_makes_no_attack():
    battle = scene(blue("ana", 20), orange("bruno", 34.5), wall(26, 0.7), reactions=True)
    battle.do(CHARGE)
    assert checks(battle.do(Decline(), 9)) == [("ana", "obstacle", 4)]
    assert battle["ana"].energy == 6
