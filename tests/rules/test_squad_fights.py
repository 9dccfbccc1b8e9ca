"""A squad's fire, blows, charges and coordinated attacks."""

import pytest

from tests.scenes import (
    RIFLE,
    SWORD,
    abreast,
    blue,
    checks,
    modifiers,
    of,
    orange,
    refused,
    scene,
    squad,
    weapon,
)
from wartime_sim.model import events as ev
from wartime_sim.model.orders import (
    Attack,
    Charge,
    Coordinate,
    EndActivation,
    FollowUp,
    Heal,
    Move,
    SpendFortune,
    Together,
)

FAR = orange("far", 190, rea=1)
BOTH = [RIFLE, SWORD]


def blues(count=3, **keys):
    return abreast("b", blue, count, 20, **keys)


def struck(events):
    return [(e.unit, e.wounds) for e in of(ev.Wounded, events)]


def rollers(events, purpose="hit"):
    return [unit for unit, why, _ in checks(events) if why == purpose]


@pytest.mark.rule("SQD-3")
def test_a_squadmate_on_the_middle_line_forbids_the_shot_and_another_friend_is_only_cover():
    shooter, between = blue("ana", 20, height_k=1.2), blue("bea", 46)
    foe = orange("foe", 52, height_k=1.5)  # its head shows over Bea
    with refused("SQD-3", "Bea"):
        scene(squad("b", shooter, between), foe).do(Attack("ana", "foe"))
    events = scene(shooter, between, foe).do(Attack("ana", "foe"), 2, 9)
    assert checks(events)[1] == ("foe", "defense", 1)


@pytest.mark.rule("SQD-3", "SEE-6")
def test_a_squadmate_on_an_outer_line_only_is_cover():
    battle = scene(squad("b", blue("ana", 20), blue("bea", 44, 51.5)), orange("foe", 50))
    assert checks(battle.do(Attack("ana", "foe"), 2, 9))[1] == ("foe", "defense", 1)


@pytest.mark.rule("SQD-3")
def test_a_squadmate_under_the_middle_line_is_not_in_it():
    band = squad("b", blue("ana", 20, height_k=2), blue("bea", 24))
    assert checks(scene(band, orange("foe", 50)).do(Attack("ana", "foe"), 9)) == [("ana", "hit", 4)]


@pytest.mark.rule("SQD-3", "SQD-4")
def test_those_who_cannot_fire_with_the_squad_pay_nothing():
    band = squad("b", blue("ana", 20), blue("bea", 24), blue("cid", 24, 54, kit=[SWORD]))
    battle = scene(band, orange("foe", 50))
    idle = battle.plan(Attack("b", "foe")).idle
    assert {each.unit: each.rule for each in idle} == {"ana": "SQD-3", "cid": "SQD-4"}
    battle.do(Attack("b", "foe"), 9)
    assert battle.each("b", "energy") == [10, 6, 10]


@pytest.mark.rule("SQD-4")
def test_a_member_who_cannot_fire_does_not_hold_the_others_up():
    battle = scene(blues(), orange("foe", 60))
    battle.do(Move("b1", ((20, 26),)))
    assert sorted(rollers(battle.do(Attack("b", "foe"), 9, 9))) == ["b2", "b3"]
    assert battle.each("b", "energy") == [2, 6, 6]


@pytest.mark.rule("SQD-4")
def test_a_member_whom_waiting_leaves_unable_to_pay_does_not_fire():
    gun = weapon("gun", damage=4, range_k=20)
    battle = scene(orange("foe", 60, rea=5, kit=[gun]), blues(con=10))
    battle.do(Attack("foe", "b3"), 2, 9)
    battle.turn_of("b").do(Move("b1", ((20, 41),)))
    assert sorted(rollers(battle.do(Attack("b", "foe"), 9, 9))) == ["b1", "b2"]
    assert battle.each("b", "energy") == [10 - 3 - 4, 10 - 3 - 4, 6 - 3]


@pytest.mark.rule("SQD-4")
def test_by_ene_the_squad_fires_together_once_all_are_level():
    battle = scene(blues(), orange("foe", 60))
    battle.do(Move("b1", ((20, 44),)))
    battle.do(Attack("b", "foe"), 9, 9, 9)
    assert battle.each("b", "energy") == [4, 4, 4]


@pytest.mark.rule("SQD-4")
def test_every_target_is_named_before_any_die_and_wounds_come_last():
    battle = scene(blues(), orange("weak", 60, con=2), orange("other", 60, 60))
    shots = (Attack("b1", "weak"), Attack("b2", "weak"), Attack("b3", "other"))
    events = battle.do(Together("b", shots), 2, 3, 4, 9, 9, 9)
    assert [why for _, why, _ in checks(events)] == ["hit"] * 3 + ["defense"] * 3
    assert struck(events) == [("weak", 2), ("weak", 2), ("other", 2)]
    assert (battle["weak"].status, battle.each("b", "energy")) == ("dead", [6, 6, 6])


@pytest.mark.rule("SQD-4")
def test_fire_in_the_squads_name_is_shared_round_the_enemy_squad():
    battle = scene(blues(), abreast("o", orange, 3, 60))
    battle.do(Attack("b", "o"), 2, 2, 2, 9, 9, 9)
    assert battle.each("o", "wounds") == [2, 2, 2]


@pytest.mark.rule("SQD-4", "CHK-5")
def test_one_prompt_covers_the_squads_dice_and_each_pays_with_its_own_for():
    battle = scene(blues(odd={1: {"fortune": 2}, 3: {"fortune": 1}}), orange("foe", 60))
    battle.do(Attack("b", "foe"), 9, 9, 9)
    assert [roll.check.unit for roll in battle.pending.rolls] == ["b1", "b3"]
    battle.do(SpendFortune(), 9, 9, 2)
    assert (battle.pending.kind, battle.each("b", "fortune")) == ("act", [1, 0, 0])


@pytest.mark.rule("SQD-4", "COM-7")
def test_each_of_a_squads_hits_on_a_melee_needs_its_agi_check():
    battle = scene(blues(2), orange("foe", 60), blue("friend", 62.5, rea=1))
    events = battle.do(Attack("b", "foe"), 2, 2, 3, 9, 9, 9)
    assert struck(events) == [("foe", 2), ("friend", 2)]


def pincer(**foe):
    band = squad("b", blue("ana", 47.5, kit=[SWORD]), blue("bea", 52.5, kit=[SWORD]))
    return scene(band, orange("foe", 50, **foe), FAR)


@pytest.mark.rule("SQD-4", "COM-5")
def test_a_squads_blows_go_one_by_one_with_the_bonus_for_numbers():
    battle = pincer(con=6)
    events = battle.do(Attack("b", "foe"), 5, 9, 9, 5, 9, 9)
    assert [each for each in checks(events) if each[0] != "foe"] == [
        ("ana", "hit", 5),
        ("bea", "hit", 5),
    ]
    assert (battle["foe"].wounds, battle.each("b", "energy")) == (4, [7, 7])


@pytest.mark.rule("SQD-4", "COM-5")
def test_a_blow_whose_target_has_fallen_lapses_unpaid_and_the_victor_keeps_its_free_step():
    battle = pincer(con=2)
    battle.do(Attack("b", "foe"), 5, 9, 9)
    battle.do(Move("bea", ((55, 50),)))
    battle.do(FollowUp("ana", (45, 50)))
    assert battle.each("b", "energy") == [7, 9]


@pytest.mark.rule("SQD-4", "COM-4")
def test_a_squad_may_be_ordered_to_strike_one_who_is_already_down():
    battle = pincer(con=2)
    battle.do(Attack("ana", "foe"), 5, 9, 9)
    battle.do(Together("b", (Attack("ana", "foe"), Attack("bea", "foe"))), 2, 9)
    assert (battle["foe"].status, battle.each("b", "energy")) == ("dead", [4, 7])


@pytest.mark.rule("SQD-5")
@pytest.mark.parametrize("closes_up", [True, False])
def test_after_a_melee_the_squad_closes_up_or_splits(closes_up):
    band = squad("b", blue("ana", 47.5, kit=[SWORD]), blue("bea", 40), blue("cid", 36))
    battle = scene(band, orange("foe", 50, con=2), FAR)
    battle.do(Attack("ana", "foe"), 2, 9, 9)
    if closes_up:
        battle.do(Move("ana", ((45, 50),)))
    battle.do(EndActivation())
    assert battle["ana"].group == ("b" if closes_up else None)
    assert battle["bea"].group == battle["cid"].group == "b"


def chargers(**foes):
    """Ana has 5 steps to run, and Bea, who is listed first, has 6."""
    band = squad("b", blue("bea", 17, 54, kit=BOTH), blue("ana", 20, kit=BOTH))
    return scene(band, abreast("o", orange, 2, 37.5, **foes), FAR)


@pytest.mark.rule("SQD-6", "COM-6")
def test_a_squad_charges_one_by_one_nearest_first():
    battle = chargers(con=6)
    events = battle.do(Charge("b", "o"), 6, 9, 9, 6, 9, 9)
    assert checks(events)[::3] == [("ana", "hit", 6), ("bea", "hit", 6)]
    assert struck(events) == [("o1", 4), ("o2", 4)]
    assert (battle.each("b", "energy"), battle.table.way) == ([1, 2], "energy")


@pytest.mark.rule("SQD-6")
def test_the_nearer_cannot_charge_after_the_further():
    battle = chargers()
    battle.do(Charge("bea", "o2"), 9, 9)
    with refused("SQD-6"):
        battle.do(Charge("ana", "o1"))


@pytest.mark.rule("SQD-6", "COM-6")
def test_a_charger_has_no_bonus_for_numbers_and_only_its_first_attack_is_a_charge():
    band = squad("b", blue("ana", 35.5, kit=[SWORD]), blue("bea", 52.5, kit=[SWORD]))
    battle = scene(band, orange("foe", 50))
    assert modifiers(battle.plan(Charge("ana", "foe")).attack.hit) == {"COM-6": 2}
    battle.do(Charge("ana", "foe"), 9, 9)
    again = battle.plan(Attack("ana", "foe"))
    assert (modifiers(again.hit), again.damage) == ({"COM-5": 1}, 2)


@pytest.mark.rule("SQD-6")
def test_a_charger_leaps_squadmates_and_no_other_friend():
    ana, bea, foe = blue("ana", 20, kit=[SWORD]), blue("bea", 28, 51.5), orange("foe", 37.5)
    with refused("BAS-1"):
        scene(ana, bea, foe).do(Charge("ana", "foe"))
    battle = scene(squad("b", ana, bea), foe)
    battle.do(Charge("ana", "foe"), 9, 9)
    assert battle["ana"].at == pytest.approx((35, 50), abs=0.02)


@pytest.mark.rule("SQD-6")
@pytest.mark.parametrize("in_a_squad", [True, False])
def test_after_a_charge_one_may_only_fight_or_move(in_a_squad):
    ana, bea = blue("ana", 20, kit=BOTH, energy=20), blue("bea", 20, 54, energy=20)
    own = [squad("b", ana, bea)] if in_a_squad else [ana]
    battle = scene(*own, orange("foe", 37.5), orange("other", 60))
    battle.do(Charge("ana", "foe"), 2, 10, 9, 9)
    battle.do(Attack("ana", "foe", "sword"), 10, 9)
    for order in (Attack("ana", "other"), Heal("ana", "ana")):
        with refused("SQD-6"):
            battle.do(order)
    battle.do(Move("ana", ((32, 50),)))
    battle.do(Move("ana", ((20, 50),)))
    battle.again("b" if in_a_squad else "ana").do(Attack("ana", "other"), 9)


@pytest.mark.rule("SQD-6", "SQD-4")
def test_those_who_did_not_charge_may_still_fire_as_a_squad():
    band = squad("b", blue("ana", 20, kit=BOTH, energy=20), blue("bea", 20, 54, energy=20))
    battle = scene(band, orange("foe", 37.5), orange("other", 60, 60))
    battle.do(Charge("ana", "foe"), 2, 9, 9)
    assert rollers(battle.do(Attack("b", "other"), 9)) == ["bea"]


@pytest.mark.rule("SQD-6", "ACT-2")
def test_a_squads_charge_draws_one_reaction():
    band = squad("b", blue("bea", 17, 54, kit=BOTH), blue("ana", 20, kit=BOTH))
    events = scene(band, abreast("o", orange, 2, 37.5)).do(Charge("b", "o"), 9, 9, 9, 9)
    assert len(of(ev.ReactionDeclined, events)) == 1


GANG_UP = Coordinate("b", "foe", "b1", ("b2", "b3"))


@pytest.mark.rule("SQD-7")
@pytest.mark.parametrize(
    ("support", "defense", "left"),
    [
        ((1, 1, 1, 5), 4, 1),
        ((1, 10, 1, 2), 4, 3),
        ((1, 10, 10, 2), 4, 4),
        ((2, 3, 4, 5), 4, 4),
        ((1, 1, 1, 1), 2, 0),
    ],
)
def test_supporters_criticals_lower_def_and_their_fumbles_cancel_them(support, defense, left):
    battle = scene(blues(), orange("foe", 60, defense=defense))
    events = battle.do(GANG_UP, *support, 2, 9)
    assert rollers(events) == ["b2", "b2", "b3", "b3", "b1"]
    assert checks(events)[-1] == ("foe", "defense", left)
    assert (struck(events), of(ev.QualityChanged, events)) == ([("foe", 2)], [])
    assert battle.each("b", "energy") == [6, 2, 2]


@pytest.mark.rule("SQD-7")
def test_the_reduction_lasts_for_one_attack():
    battle = scene(blues(), orange("foe", 60, defense=4))
    battle.do(GANG_UP, 1, 1, 1, 1, 9)
    assert checks(battle.do(Attack("b1", "foe"), 2, 4))[1] == ("foe", "defense", 4)


@pytest.mark.rule("SQD-7", "COM-3")
def test_the_lowered_def_is_what_a_removal_must_double():
    cannon = weapon("cannon", damage=5, range_k=20)
    battle = scene(blues(odd={1: {"kit": [cannon]}}), orange("foe", 60, con=2, defense=3), FAR)
    battle.do(GANG_UP, 1, 5, 5, 5, 2, 9)
    assert battle["foe"].status == "removed"


@pytest.mark.rule("SQD-7")
def test_a_coordinated_attack_in_melee_is_opposed_only_for_the_finisher():
    battle = pincer(defense=3)
    events = battle.do(Coordinate("b", "foe", "ana", ("bea",)), 1, 9, 1, 2, 9, 2)
    assert rollers(events) == ["bea", "bea", "bea", "ana", "foe"]
    assert (checks(events)[-1], battle["foe"].wounds) == (("foe", "defense", 1), 2)


@pytest.mark.rule("SQD-7")
def test_a_coordinated_attack_needs_a_supporter_who_can_attack_and_pay():
    battle = scene(blues(odd={3: {"kit": [SWORD]}}), orange("foe", 60))
    with refused("SQD-7"):
        battle.do(Coordinate("b", "foe", "b1", ()))
    with refused("COM-4"):
        battle.do(GANG_UP)
    battle.do(Coordinate("b", "foe", "b1", ("b2",)), 9, 9, 9)
    with refused("RND-3"):
        battle.do(Coordinate("b", "foe", "b1", ("b2",)))
