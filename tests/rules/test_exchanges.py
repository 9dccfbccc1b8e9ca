"""Melees that have a formation in them."""

import pytest

from tests.scenes import (
    SWORD,
    blue,
    checks,
    formation,
    of,
    orange,
    refused,
    scene,
    squad,
    tray,
    weapon,
)
from wartime_sim.model import events as ev
from wartime_sim.model.orders import (
    ActByCharacter,
    Attack,
    Charge,
    Coordinate,
    Decline,
    Divide,
    March,
    Move,
    SpendFortune,
)

FIGHT = Attack("p", "o")
AXE = weapon("axe", damage=3)
MISSES = (9, 9, 9, 9)


def pikes(count=4, width=2, x=20, y=50, *, id="p", **keys):
    return formation(id, blue, count, x, y, width=width, **{"kit": [SWORD], **keys})


def orcs(count=4, width=2, x=25, y=50, *, id="o", **keys):
    """Two ranks deep, it touches the front of `pikes`."""
    return formation(id, orange, count, x, y, width=width, **{"kit": [AXE], **keys})


def wounds(battle, *units):
    return [sum(battle.each(unit, "wounds")) for unit in units]


def hits(battle, events):
    """What each die was rolled against, by unit."""
    found = {}
    for unit, why, value in checks(events):
        if why == "hit":
            found.setdefault(battle.table.unit_of(unit), []).append(value)
    return found


@pytest.mark.rule("FRM-14", "COM-11")
def test_the_eight_steps_of_a_melee():
    battle = scene(pikes(6, 3, con=6), orcs(6, 3, con=6))
    ours, theirs = (1, 2, 2, 3, 7, 10), (1, 2, 4, 4, 5, 9)
    events = battle.do(FIGHT, *ours, *theirs, 8, *(7, 6), *(1, 5, 4, 3), 2)
    assert tray(events) == [
        ("roll", [*ours, *theirs]),
        ("drop", [7, 5, 9]),
        ("fumbles", [8]),
        ("criticals", [7, 6]),
        ("cancel", [2, 2]),
        ("hits", [1, 5, 4, 3]),
        ("ripostes", [2]),
        ("wounds", []),
    ]
    last_die = max(events.index(each) for each in of(ev.Checked, events))
    assert all(events.index(each) > last_die for each in of(ev.Wounded, events))
    # Pikes: a fumble, a critical axe, two axes and a riposte. Orcs: a critical sword and a sword.
    assert wounds(battle, "p", "o") == [1 + 4 + 3 + 3 + 1, 3 + 2]


@pytest.mark.rule("FRM-14", "FRM-11")
@pytest.mark.parametrize("setting", [True, False])
def test_a_critical_defence_strikes_back_in_melee_whatever_volley_ripostes_says(setting):
    battle = scene(pikes(), orcs(), rules={"volley_ripostes": setting})
    battle.do(FIGHT, 2, 9, 9, 9, *MISSES, 1, 9)
    assert wounds(battle, "p", "o") == [1, 0]


@pytest.mark.rule("FRM-14", "FRM-8")
@pytest.mark.parametrize(("losses", "taken", "dice"), [("dead", [8], 5), ("casualty", [4, 4], 4)])
def test_a_melees_wounds_pile_up_and_the_fallen_roll_no_more(losses, taken, dice):
    battle = scene(pikes(6, 3), orcs(6, 3), rules={"formation_losses": losses})
    battle.do(FIGHT, 2, 2, 2, 2, *[9] * 8, *MISSES)
    assert list(filter(None, battle.each("o", "wounds"))) == taken
    assert len(hits(battle, battle.do(FIGHT, *[9] * (6 + dice)))["o"]) == dice


@pytest.mark.rule("FRM-14")
def test_only_the_active_formation_pays_and_each_order_is_one_exchange():
    battle = scene(pikes(), orcs(energy=1))
    for left in (7, 4, 1):
        assert hits(battle, battle.do(FIGHT, *MISSES * 2)) == {"p": [4] * 4, "o": [4] * 4}
        assert (battle["p4"].energy, battle["o4"].energy) == (left, 1)
    with refused("RND-3"):
        battle.do(FIGHT)


@pytest.mark.rule("FRM-14")
def test_equal_faces_cancel_one_for_one_but_never_with_a_miss():
    battle = scene(pikes(agi=6), orcs())
    events = battle.do(FIGHT, 3, 3, 3, 5, *(3, 3, 5, 9), 9, 9)
    assert (dict(tray(events))["cancel"], wounds(battle, "p", "o")) == ([3] * 4, [0, 4])


@pytest.mark.rule("FRM-14", "CHK-5")
def test_each_side_has_one_for_prompt_and_dice_cancel_as_they_then_stand():
    battle = scene(pikes(fortune=1), orcs(fortune=1))
    battle.do(FIGHT, *MISSES, 2, 9, 9, 9)
    assert (battle.pending.side, len(battle.pending.rolls)) == ("blue", 4)
    battle.do(SpendFortune((0,)), 2)
    assert (battle.pending.side, len(battle.pending.rolls)) == ("orange", 3)
    assert dict(tray(battle.do(Decline(), 2)))["cancel"] == [2, 2]


@pytest.mark.rule("FRM-13", "FRM-14")
@pytest.mark.parametrize(("facing", "damage"), [(90, 2 + 3 + 3), (0, 4 + 6 + 6)])
def test_a_flank_is_plus_two_the_rear_also_doubles_and_neither_strikes_back(facing, damage):
    battle = scene(pikes(), orcs(facing=facing, con=10))
    events = battle.do(FIGHT, 6, 1, 6, 7, *(9, 9, 10))  # a hit, a critical and a fumbled defence
    assert (hits(battle, events), wounds(battle, "o")) == ({"p": [6] * 4}, [damage])


@pytest.mark.rule("FRM-13", "FRM-1")
def test_a_circle_is_all_front():
    # The ring of six has a member 2.5 cm behind its centre.
    battle = scene(pikes(4, 1, x=15), orcs(6, x=23.75, figure="circle", facing=0))
    assert hits(battle, battle.do(FIGHT, *[9] * 10)) == {"p": [4] * 4, "o": [4] * 6}


@pytest.mark.rule("FRM-13")
def test_a_formation_attacks_only_with_its_front():
    with refused("FRM-13"):
        scene(pikes(facing=90), orcs()).do(FIGHT)
    with refused("COM-4"):
        scene(pikes(), orcs(x=30)).do(FIGHT)


@pytest.mark.rule("FRM-13", "FRM-14")
def test_an_enemy_that_its_front_rank_meets_is_on_its_front_however_wide():
    battle = scene(pikes(x=8), orcs(20, 10, y=57.5))
    events = battle.do(Charge("p", "o"), *[9] * 24, 2)  # and five to one tests the will
    # The wide one's centre is still off the flank, which is the side that it attacks (FRM-1).
    assert hits(battle, events) == {"p": [4 + 2] * 4, "o": [4 + 2 + 1] * 20}


@pytest.mark.rule("FRM-13", "MOV-6")
def test_it_marches_into_contact_as_a_block():
    battle = scene(pikes(x=14), orcs())
    with refused("MOV-6"):
        battle.do(March("p", ((5, 0),)))
    battle.do(March("p", ((6, 0),)))
    assert hits(battle, battle.do(FIGHT, *MISSES * 2)) == {"p": [4] * 4, "o": [4] * 4}


@pytest.mark.rule("FRM-13", "COM-6")
def test_a_charge_in_the_rear_doubles_after_every_addition_and_only_once():
    battle = scene(pikes(x=8), orcs(facing=0, con=10))
    events = battle.do(Charge("p", "o"), 1, 9, 9, 9, 9)
    assert (hits(battle, events), wounds(battle, "o")) == ({"p": [8] * 4}, [(2 + 2 + 1) * 2])
    assert battle.each("p", "energy") == [10 - 4 - 3] * 4
    assert hits(battle, battle.do(FIGHT, *MISSES)) == {"p": [6] * 4}


@pytest.mark.rule("FRM-13", "COM-6")
def test_a_formation_charges_straight_ahead_and_over_the_charge_distance():
    with refused("COM-6"):
        scene(pikes(x=8.1), orcs()).do(Charge("p", "o"))
    with refused("FRM-13"):
        scene(pikes(x=5, y=40), orcs()).do(Charge("p", "o"))
    battle = scene(pikes(x=14), orcs(), rules={"charge_distance": "maximum"})
    events = battle.do(Charge("p", "o"), *MISSES * 2)
    assert hits(battle, events) == {"p": [6] * 4, "o": [4] * 4}


@pytest.mark.rule("FRM-9", "COM-5")
@pytest.mark.parametrize(("count", "value"), [(8, 5), (7, 4)])
def test_numbers_count_only_at_two_to_one(count, value):
    battle = scene(orcs(), pikes(count, count, x=21.25, y=50 + 1.25 * (count % 2)))
    events = battle.do(Attack("o", "p"), *[9] * (count + 4))
    assert hits(battle, events) == {"o": [4] * 4, "p": [value] * count}


@pytest.mark.rule("FRM-3", "FRM-14")
def test_three_roll_no_dice_but_one_who_falls_in_an_exchange_has_already_struck():
    battle = scene(pikes(), orcs(con=2))
    battle.do(FIGHT, 2, 9, 9, 9, *(3, 3, 3, 3), 9, *(1, 1, 1, 9), 9, 9, 9)
    assert wounds(battle, "p", "o") == [3, 2 + 3]
    assert hits(battle, battle.do(FIGHT, *MISSES)) == {"p": [4] * 4}


def two_fronts(count=8):
    """A line four wide, with two formations on its front."""
    return scene(pikes(count, 4, con=10), orcs(y=47.5, con=10), orcs(y=52.5, id="g", con=10))


@pytest.mark.rule("FRM-15", "FRM-14")
def test_a_melee_of_three_formations():
    battle = two_fronts()
    battle.do(FIGHT)
    assert (battle.pending.kind, battle.pending.side) == ("divide", "blue")
    assert battle.pending.options[0] == Divide((("o", 4), ("g", 4)))
    at_o, at_g, by_o, by_g = (2, 3, 5, 9, 9, 9), (2, 4), (4, 9, 9, 9), (2, 9, 9, 9)
    events = battle.do(Divide((("o", 6), ("g", 2))), *at_o, *at_g, *by_o, *by_g, 9, 9, 9)
    assert hits(battle, events) == {"p": [5] * 8, "o": [4] * 4, "g": [4] * 4}
    # The 2s that cross cancel each other, and then the 4 that was aimed at the other enemy.
    assert sorted(dict(tray(events))["cancel"]) == [2, 2, 4, 4]
    assert wounds(battle, "p", "o", "g") == [0, 6, 0]


@pytest.mark.rule("FRM-15")
@pytest.mark.parametrize(
    "dice",
    [{"o": 8}, {"o": 8, "g": 0}, {"o": 4, "g": 3}, {"o": 9, "g": -1}, {"o": 4, "g": 3, "p": 1}],
)
def test_every_die_is_given_and_each_enemy_has_at_least_one(dice):
    battle = two_fronts()
    battle.do(FIGHT)
    with refused("FRM-15"):
        battle.do(Divide(tuple(dice.items())))


@pytest.mark.rule("FRM-15")
def test_the_defending_formations_player_divides_its_dice():
    battle = two_fronts().turn_of("o")
    battle.do(Attack("o", "p"))
    assert (battle.pending.side, battle.pending.units) == ("blue", ("p",))
    battle.do(Divide((("o", 1), ("g", 7))), *[9] * 16)
    assert [battle[each].energy for each in ("p1", "o1", "g1")] == [10, 7, 10]


@pytest.mark.rule("FRM-15", "FRM-13")
def test_no_dice_go_to_an_enemy_on_the_flank_who_still_strikes():
    battle = scene(pikes(), orcs(), orcs(x=20, y=45, id="g", facing=90))
    events = battle.do(FIGHT, *MISSES * 3)
    assert hits(battle, events) == {"p": [4] * 4, "o": [4] * 4, "g": [6] * 4}
    assert dict(of(ev.DiceDivided, events)[0].dice) == {"o": 4}


@pytest.mark.rule("FRM-15")
def test_when_dice_run_short_the_player_chooses_who_gets_none():
    ys = (45, 47.5, 50, 52.5, 55)
    foes = [orange(f"o{n}", 22.165, y) for n, y in enumerate(ys)]
    battle = scene(pikes(4, 4), *foes)
    battle.do(Attack("p", "o2"))
    with refused("FRM-14"):
        battle.do(Divide((("o0", 2), ("o1", 1), ("o2", 1))))
    battle.do(Divide(tuple((f"o{n}", 1) for n in (0, 1, 3, 4))), 2, 2, 2, 2, *[9] * 9)
    assert wounds(battle, *(f"o{n}" for n in range(5))) == [2, 2, 0, 2, 2]


@pytest.mark.rule("FRM-14")
def test_a_lone_miniature_rolls_one_die_and_faces_at_most_three():
    battle = scene(pikes(), orange("o", 23.75, 48.75, facing=0, kit=[AXE]))
    events = battle.do(FIGHT, 2, 3, 9, 4, 9, 9, 9)
    assert hits(battle, events) == {"p": [4] * 3, "o": [4]}
    assert wounds(battle, "p", "o") == [3, 4]


@pytest.mark.rule("FRM-14", "FRM-13")
def test_a_lone_miniature_in_the_rear_has_no_bonus_and_is_not_struck_back():
    battle = scene(orange("o", 16.25, 48.75, kit=[AXE]), pikes())
    events = battle.do(Attack("o", "p"), 4, 9)
    assert (hits(battle, events), wounds(battle, "p")) == ({"o": [4]}, [3])


def raiders(**keys):
    spots = {"ana": (23.75, 48.75), "bea": (23.75, 51.25), "cid": (27, 54)}
    return squad("o", *(orange(name, *at, kit=[AXE], **keys) for name, at in spots.items()))


@pytest.mark.rule("FRM-14", "COM-5")
def test_a_squads_engaged_members_roll_together_and_each_pays():
    battle = scene(raiders(), pikes())
    battle.do(Attack("ana", "p"))
    events = battle.do(Divide((("ana", 1), ("bea", 3))), 2, 9, *(9, 2, 9, 9))
    assert hits(battle, events) == {"o": [4, 4], "p": [4] * 4}
    assert dict(tray(events))["cancel"] == [2, 2]
    assert battle.each("o", "energy") == [7, 7, 10]


@pytest.mark.rule("FRM-14", "SQD-4")
def test_a_member_who_cannot_pay_still_rolls_in_its_squads_exchange():
    battle = scene(raiders(energy=6, con=10), pikes())
    battle.do(Attack("o", "p"))
    battle.do(Divide((("ana", 3), ("bea", 1))), 9, 9, *(2, 9, 9, 9), 9)
    assert battle.each("o", "energy") == [1, 3, 6]
    battle.do(Attack("o", "p"))
    events = battle.do(battle.pending.options[0], *[9] * 6)
    assert (hits(battle, events)["o"], battle.each("o", "energy")) == ([4, 4], [1, 0, 3])


@pytest.mark.rule("FRM-14", "SQD-4")
def test_a_member_whom_waiting_leaves_unable_to_pay_does_not_stop_the_exchange():
    band = squad("o", orange("ana", 32.75, 48.75), orange("bea", 23.75, 51.25, con=10))
    sniper = blue("sniper", 60, 51.25, rea=9, kit=[weapon("gun", damage=5, range_k=20)])
    battle = scene(sniper, band, pikes(facing=180))
    battle.do(Attack("sniper", "bea"), 2, 2, 9)
    battle.turn_of("o").do(Move("ana", ((23.75, 48.75),)))
    assert battle.each("o", "energy") == [7, 5]
    battle.do(Attack("ana", "p"), 9, 9)
    assert battle.each("o", "energy") == [7 - 3, 5 - 3]  # Ana strikes, and Bea only waits


@pytest.mark.rule("FRM-14", "SQD-6")
def test_a_squad_that_charges_a_formation_arrives_first_and_fights_one_exchange():
    band = squad(
        "o", *(orange(n, 35.75, y, kit=[AXE]) for n, y in (("ana", 48.75), ("bea", 51.25)))
    )
    battle = scene(band, pikes(con=10))
    battle.do(Charge("o", "p"))
    events = battle.do(battle.pending.options[0], 6, 6, *MISSES, 9, 9)
    assert (hits(battle, events), wounds(battle, "p")) == ({"o": [6, 6], "p": [4] * 4}, [10])
    assert battle.each("o", "energy") == [3, 3]


@pytest.mark.rule("FRM-14", "SQD-7", "SQD-4")
def test_a_formation_is_fought_only_in_exchanges_whatever_the_way_of_acting():
    battle = scene(raiders(), pikes())
    with refused("SQD-7"):
        battle.do(Coordinate("o", "p", "ana", ("bea",)))
    battle.do(ActByCharacter("o"))
    battle.do(Attack("bea", "p"))
    assert battle.pending.kind == "divide"


@pytest.mark.rule("COM-5", "FRM-14")
def test_two_miniatures_in_a_melee_with_a_formation_fight_with_no_bonus_for_numbers():
    battle = scene(blue("ana", 26.25, 48.75, kit=[SWORD]), pikes(), orange("o", 23.75, 48.75))
    events = battle.do(Attack("ana", "o"), 9, 9, 2)  # the foe is also one against five
    assert checks(events) == [("ana", "hit", 4), ("o", "hit", 4), ("o", "will", 4)]


@pytest.mark.rule("ACT-2", "FRM-14")
def test_a_reactions_blow_on_a_formation_is_an_opposed_check():
    foe = orange("o", 23.75, 48.75, kit=[AXE])
    battle = scene(pikes(odd={4: {"agi": 3}}), foe, reactions=True)
    battle.do(FIGHT, *MISSES)
    events = battle.do(Attack("o", "p"), 2, 3, 9)
    assert checks(events)[:2] == [("o", "hit", 2), ("p1", "hit", 3)]
    assert (wounds(battle, "p"), battle["o"].energy) == ([3], 4)
