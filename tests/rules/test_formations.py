"""A formation's figures, its values and its drill."""

import math

import pytest

from tests.scenes import (
    GRENADE,
    POTION,
    RIFLE,
    SWORD,
    Scene,
    abreast,
    blue,
    box,
    checks,
    formation,
    of,
    orange,
    piece,
    refused,
    scenario,
    scene,
    side,
    squad,
    wall,
    weapon,
)
from wartime_sim.model import events as ev
from wartime_sim.model.orders import (
    Attack,
    Dissolve,
    EndActivation,
    Exit,
    Face,
    FormUp,
    GoOn,
    Heal,
    LeaveMelee,
    March,
    Move,
    NameFront,
    Pivot,
    Split,
    UsePotion,
)
from wartime_sim.model.profiles import Trait
from wartime_sim.rules.basics import gap
from wartime_sim.rules.formations import side_towards

FAR = orange("far", 190, rea=1)
HEAVY = weapon("heavy", damage=4, range_k=30, energy=1)
SNIPER = orange("foe", 60, 48, rea=9, kit=[HEAVY])
KNOCKED_OUT = {"formation_losses": "casualty"}


def pikes(count=4, width=2, x=20, **keys):
    return formation("p", blue, count, x, width=width, **keys)


def ahead(distance, turn=0):
    return March("p", ((distance, turn),))


def places(battle, unit="p"):
    return sorted(each.at for each in battle.table.standing(unit))


def grid(xs, ys):
    return [(x, y) for x in xs for y in ys]


def huddle(count=4, **keys):
    """A loose squad. Four of them are centred on 20, 50."""
    spots = [(18, 48), (22, 48), (18, 52), (22, 52), (20, 45), (20, 55)]
    return squad("p", *(blue(f"p{n}", *spots[n], **keys) for n in range(count)))


@pytest.mark.rule("FRM-1")
@pytest.mark.parametrize(
    ("figure", "offset", "struck"),
    [
        # The rectangle is 5 cm deep and 10 wide, so its diagonals rise 2 across for 1 ahead.
        ("rectangle", (10, 19), "front"),
        ("rectangle", (10, 20), "front"),
        ("rectangle", (10, 21), "flank"),
        ("rectangle", (-10, -21), "flank"),
        ("rectangle", (-10, -19), "rear"),
        ("diamond", (1, 20), "front"),
        ("diamond", (1, -20), "front"),
        ("diamond", (-1, 20), "rear"),
        ("diamond", (-1, -20), "rear"),
        ("circle", (-20, 0), "front"),
        ("circle", (0, 20), "front"),
    ],
)
def test_the_side_attacked_is_the_one_that_faces_the_attackers_centre(figure, offset, struck):
    table = scene(pikes(9 if figure == "diamond" else 8, 4, 50, figure=figure), FAR).table
    assert side_towards(table, table.groups["p"], (50 + offset[0], 50 + offset[1])) == struck


@pytest.mark.rule("FRM-1", "ACT-5")
@pytest.mark.parametrize(("rules", "left"), [({}, 7), ({"form_energy": 5}, 5)])
def test_forming_up_lays_ranks_on_the_centroid_and_everyone_pays(rules, left):
    battle = scene(huddle(6), FAR, rules=rules)
    battle.do(FormUp("p", width=3))
    assert places(battle) == grid((18.75, 21.25), (47.5, 50, 52.5))
    assert battle.each("p", "energy") == [left] * 6
    battle.do(ahead(3))
    assert battle.table.centre("p") == (23, 50)


@pytest.mark.rule("FRM-1")
def test_a_diamond_is_a_turned_square_and_a_circle_one_ring_that_cannot_move():
    battle = scene(huddle(energy=20), FAR)
    battle.do(FormUp("p", "diamond"))
    assert places(battle) == [(18.232, 50), (20, 48.232), (20, 51.768), (21.768, 50)]
    battle = scene(huddle(6), FAR)
    battle.do(FormUp("p", "circle"))
    assert [math.dist(at, (20, 50)) for at in places(battle)] == pytest.approx([2.5] * 6, abs=0.01)
    for order in (ahead(3), Pivot("p", 90)):
        with refused("FRM-1"):
            battle.do(order)
    battle.do(FormUp("p", "rectangle"))
    battle.do(ahead(3))


@pytest.mark.rule("FRM-1")
@pytest.mark.parametrize(("spread", "allowed"), [(12.75, True), (12.8, False)])
def test_forming_up_moves_nobody_more_than_3_k(spread, allowed):
    # The ends of a rank of four are 3.75 cm from its middle.
    ys = (50 - spread, 48, 52, 50 + spread)
    battle = scene(squad("p", *(blue(f"p{n}", 20, y) for n, y in enumerate(ys))), FAR)
    if allowed:
        battle.do(FormUp("p", width=4))
        assert places(battle) == grid([20], (46.25, 48.75, 51.25, 53.75))
    else:
        with refused("FRM-1", "3 K"):
            battle.do(FormUp("p", width=4))


@pytest.mark.rule("FRM-1")
def test_the_figure_must_fit_with_bases_of_one_size():
    with refused("BAS-1"):
        scene(huddle(), blue("other", 20, base_cm=2), FAR).do(FormUp("p", width=2))
    with refused("FRM-1", "one size"):
        scene(abreast("p", blue, 4, 20, odd={1: {"base_cm": 3}}), FAR).do(FormUp("p"))
    with refused("FRM-1", "width"):
        scene(huddle(), FAR).do(FormUp("p", width=5))


@pytest.mark.rule("FRM-1")
def test_forming_up_takes_nobody_out_of_a_melee():
    with refused("FRM-1", "melee"):
        scene(huddle(), orange("foe", 24.5, 48)).do(FormUp("p", width=2))


@pytest.mark.rule("FRM-1")
def test_a_rear_member_steps_into_a_casualtys_place_for_free():
    battle = scene(SNIPER, pikes(6, 3), rules=KNOCKED_OUT)
    battle.do(Attack("foe", "p"), 2, 9)
    assert battle["p1"].status == "unconscious"
    assert places(battle)[2:] == grid([21.25], (47.5, 50, 52.5))
    assert {each.energy for each in battle.table.standing("p")} == {10}
    assert not of(ev.WillCheckBegan, battle.do(EndActivation()))


@pytest.mark.rule("FRM-1")
def test_a_circle_does_not_close_ranks():
    battle = scene(SNIPER, pikes(6, figure="circle"), rules=KNOCKED_OUT)
    before = battle.each("p", "at")
    battle.do(Attack("foe", "p"), 2, 9)
    assert (battle.each("p", "at"), battle["p1"].active) == (before, False)


def blasted():
    """Two ranks of five, short enough to aim over, with the middle file blown away."""
    bomb = weapon("bomb", damage=8, range_k=20, area=0.3)
    battle = scene(orange("foe", 60, rea=9, kit=[bomb]), pikes(10, 5, height_k=0.4), FAR)
    battle.do(Attack("foe", at=(20, 50)), 2, 9, 9)
    return battle


@pytest.mark.rule("FRM-1", "FRM-10")
def test_an_area_leaves_gaps_and_a_formation_in_pieces_checks_until_it_reforms():
    battle = blasted()
    assert places(battle) == grid((18.75, 21.25), (45, 47.5, 52.5, 55))
    events = battle.do(EndActivation(), 5)
    assert [why[1:] for why in checks(events)] == [("will", 5)]  # eight members give +1
    battle.do(FormUp("p", width=4))
    assert places(battle) == grid((18.75, 21.25), (46.25, 48.75, 51.25, 53.75))
    assert not of(ev.WillCheckBegan, battle.again("foe").do(EndActivation()))


@pytest.mark.rule("FRM-10", "PSY-2")
def test_a_formation_in_pieces_may_lose_its_activation_before_acting():
    battle = blasted()
    battle.do(EndActivation(), 6, 6)
    assert (battle.table.acting, set(battle.each("p", "energy"))) == ("far", {0})


@pytest.mark.rule("FRM-3")
def test_a_formation_needs_four_and_cannot_divide():
    with refused("FRM-3"):
        scene(huddle(3), FAR).do(FormUp("p"))
    battle = scene(pikes(), FAR)
    for order in (Split("p", ("p1", "p2")), Dissolve("p")):
        with refused("FRM-3"):
            battle.do(order)


@pytest.mark.rule("FRM-3")
def test_three_cannot_fight_but_may_dissolve_into_a_squad_when_they_activate():
    battle = scene(SNIPER, pikes(), rules=KNOCKED_OUT)
    battle.do(Attack("foe", "p"), 2, 9)
    with refused("FRM-3"):
        battle.turn_of("p").do(Attack("p", "foe"))
    battle.do(ahead(6))
    with refused("FRM-3"):
        battle.do(Dissolve("p"))
    battle.again("p").do(Dissolve("p"))
    assert battle.table.squad("p")
    battle.do(Attack("p2", "foe"), 9)


@pytest.mark.rule("FRM-4", "SQD-2")
def test_it_has_its_lowest_rea_and_pool_and_goes_at_its_slowest_step():
    odd = {1: {"rea": 2}, 2: {"energy": 7}, 3: {"height_k": 1}}
    battle = Scene(scenario(pikes(height_k=2, odd=odd), FAR))
    assert (battle.each("p", "phase"), battle.each("p", "energy")) == ([2] * 4, [7] * 4)
    battle.do(ahead(6))
    assert battle.each("p", "energy") == [5] * 4


@pytest.mark.rule("FRM-4", "COM-2")
def test_one_members_wounds_shorten_the_pool_of_all():
    battle = scene(orange("foe", 60, rea=9), pikes())
    battle.do(Attack("foe", "p"), 2, 9)
    with refused("RND-3"):
        battle.turn_of("p").do(ahead(27))
    assert battle.next_round().each("p", "energy") == [8] * 4


@pytest.mark.rule("FRM-4", "ACT-5")
def test_a_member_does_a_deed_with_the_worst_value_and_the_formation_pays():
    battle = scene(
        orange("foe", 60, 48, rea=9), pikes(intelligence=7, odd={4: {"intelligence": 3}})
    )
    battle.do(Attack("foe", "p"), 2, 9)
    assert checks(battle.turn_of("p").do(Heal("p2", "p1"), 3)) == [("p2", "heal", 3)]
    assert (battle["p1"].wounds, battle.each("p", "energy")) == (1, [5, 7, 7, 7])


@pytest.mark.rule("FRM-4", "SQD-8", "PSY-3")
def test_its_will_is_its_worst_vol_with_the_bonus_for_numbers():
    wary = Trait(id="wary", name="Wary", will_check=True)
    battle = scene(SNIPER, pikes(10, 5, vol=8, kit=[wary], odd={7: {"vol": 3}}))
    assert [each[1:] for each in checks(battle.do(EndActivation(), 2))] == [("will", 5)]


@pytest.mark.rule("FRM-5")
@pytest.mark.parametrize(("odd", "value"), [({}, 6), ({3: {"kit": [RIFLE], "agi": 9}}, 4)])
def test_a_trait_counts_only_if_every_member_has_it(odd, value):
    deft = Trait(id="deft", name="Deft", attributes={"agi": 2})
    battle = scene(pikes(kit=[RIFLE, deft], odd=odd), orange("foe", 60))
    assert {each[2] for each in checks(battle.do(Attack("p", "foe"), 9, 9, 9, 9))} == {value}


@pytest.mark.rule("FRM-6", "ACT-2")
def test_a_formation_never_reacts():
    battle = scene(SNIPER, pikes(), reactions=True)
    battle.do(Attack("foe", "p"), 9)
    assert battle.pending.kind == "act"
    battle = scene(SNIPER, pikes(), blue("lone", 20, 60), reactions=True)
    battle.do(Attack("foe", "p"), 9)
    assert battle.pending.units == ("lone",)
    with refused("FRM-6"):
        battle.do(Attack("p1", "foe"))


@pytest.mark.rule("FRM-7")
def test_it_goes_straight_and_turns_about_its_centre_by_45_at_most():
    battle = scene(pikes(), FAR)
    for order in (ahead(3, 45.1), ahead(-3), ahead(0, 30), Move("p1", ((30, 50),)), Face("p", 90)):
        with refused("FRM-7"):
            battle.do(order)
    battle.do(ahead(7, 45))
    assert places(battle) == [(25.232, 50), (27, 48.232), (27, 51.768), (28.768, 50)]
    assert (battle.each("p", "energy"), battle.each("p", "facing")) == ([7] * 4, [45] * 4)


@pytest.mark.rule("FRM-7")
def test_it_may_turn_after_each_step():
    battle = scene(pikes(), FAR)
    battle.do(March("p", ((3, 45), (3, 45), (3, 0))))
    assert battle.table.centre("p") == pytest.approx((25.121, 55.121), abs=0.002)
    assert (battle["p1"].facing, battle["p1"].energy) == (90, 7)


@pytest.mark.rule("FRM-7", "MOV-6")
def test_the_block_must_fit_all_the_way():
    with refused("BAS-1"):
        scene(pikes(), blue("other", 30, 53), FAR).do(ahead(21))
    with refused("MOV-6"):
        scene(pikes(), orange("foe", 30, 56)).do(ahead(21))
    with refused("FRM-7", "Wall"):
        scene(pikes(), wall(30, 0.8, top=52), FAR).do(ahead(21))
    with refused("FRM-7", "Other"):
        scene(pikes(8, 8), blue("other", 28, 45), FAR).do(ahead(3, 45))


@pytest.mark.rule("FRM-7", "MOV-3")
def test_a_step_costs_the_worst_ground_under_any_member():
    mud = piece("mud", box(0, 100, 51, 100), height_k=0, difficulty=3)
    battle = scene(pikes(), mud, FAR)
    battle.do(ahead(6))
    assert battle.each("p", "energy") == [4] * 4


@pytest.mark.rule("FRM-7", "ACT-5")
@pytest.mark.parametrize(("rules", "left"), [({}, 8), ({"pivot_energy": 4}, 6)])
def test_a_pivot_is_an_action(rules, left):
    battle = scene(pikes(6, 3), FAR, rules=rules)
    battle.do(Pivot("p", 90))
    assert places(battle) == grid((17.5, 20, 22.5), (48.75, 51.25))
    assert battle.each("p", "energy") == [left] * 6


@pytest.mark.rule("FRM-7")
def test_engaged_it_cannot_move_or_pivot_but_may_name_another_front():
    battle = scene(pikes(kit=[SWORD]), orange("foe", 16.25, 48.75))
    before = places(battle)
    for order in (ahead(3), Pivot("p", 180)):
        with refused("FRM-7"):
            battle.do(order)
    with refused("FRM-13"):
        battle.do(Attack("p", "foe"))
    battle.do(NameFront("p", 2))
    assert (places(battle), battle.each("p", "energy")) == (before, [7] * 4)
    assert battle.plan(Attack("p", "foe")).target == "foe"


@pytest.mark.rule("FRM-7", "ACT-5")
@pytest.mark.parametrize(("dice", "x"), [((2, 3), 17), ((3, 2), 20)])
def test_leaving_a_melee_shifts_it_1_k_straight_back(dice, x):
    foes = formation("o", orange, 4, 25, width=2, agi=6, odd={4: {"agi": 5}})
    battle = scene(pikes(odd={3: {"agi": 3}}), foes)
    assert [each[2] for each in checks(battle.do(LeaveMelee("p"), *dice))] == [3, 5]
    assert (battle.table.centre("p"), battle.each("p", "energy")) == ((x, 50), [8] * 4)


@pytest.mark.rule("FRM-7", "ACT-5")
def test_it_cannot_fall_back_through_an_enemy():
    with refused("ACT-5"):
        scene(pikes(), orange("foe", 16.25, 48.75)).do(LeaveMelee("p"))


@pytest.mark.rule("FRM-7", "ACT-2")
def test_a_reaction_pauses_a_march_which_goes_on_with_closed_ranks():
    battle = scene(pikes(6, 3), orange("foe", 60, kit=[HEAVY]), reactions=True)
    battle.do(ahead(9))
    assert (battle.pending.kind, battle.table.centre("p")) == ("react", (23, 50))
    battle.do(Attack("foe", "p"), 2, 9)
    battle.do(GoOn())
    assert places(battle)[2:] == grid([30.25], (47.5, 50, 52.5))
    assert {each.energy for each in battle.table.standing("p")} == {7}


@pytest.mark.rule("FRM-7", "BAS-1")
def test_it_treads_on_its_fallen_who_wake_only_when_clear_and_as_lone_miniatures():
    medic = blue("medic", 21.25, 45, rea=1, kit=[POTION, POTION])
    battle = scene(SNIPER, pikes(6, 3), medic)
    battle.do(Attack("foe", "p"), 2, 9)
    with refused("BAS-1", "standing over"):
        battle.turn_of("medic").do(UsePotion("medic", "p1"))
    battle.turn_of("p").do(ahead(9))
    battle.turn_of("medic").do(UsePotion("medic", "p1"))
    assert (battle["p1"].active, battle["p1"].group) == (True, None)
    assert min(gap(battle["p1"], each) for each in battle.table.standing("p")) > 0


@pytest.mark.rule("FRM-7", "RND-4")
def test_it_leaves_the_table_whole():
    own = (pikes(x=2.5), blue("lone", 50, rea=1), side("blue", exit_edge="left"))
    battle = scene(*own, FAR)
    battle.do(Exit("p"))
    assert battle.each("p", "status") == ["left"] * 4


@pytest.mark.rule("FRM-8")
def test_wounds_go_to_the_nearest_and_then_stay_with_the_wounded():
    battle = scene(orange("foe", 60, 55, rea=9), orange("behind", 5, 45, rea=8), pikes())
    battle.do(Attack("foe", "p1"), 2, 9)
    assert battle.each("p", "wounds") == [0, 2, 0, 0]
    battle.turn_of("behind").do(Attack("behind", "p3"), 2, 9)
    assert battle.each("p", "wounds") == [0, 4, 0, 0]


@pytest.mark.rule("FRM-8")
@pytest.mark.parametrize(
    ("rules", "wounds", "standing"), [({}, [8, 1], 7), (KNOCKED_OUT, [4, 4, 1], 6)]
)
def test_the_surplus_carries_over_at_death_or_at_con(rules, wounds, standing):
    gun = weapon("gun", damage=3, range_k=20)
    battle = scene(orange("foe", 60, rea=9, kit=[gun]), pikes(8, 4), rules=rules)
    for _ in range(3):
        battle.do(Attack("foe", "p"), 2, 9)
    assert sorted(filter(None, battle.each("p", "wounds")), reverse=True) == wounds
    assert len(battle.table.standing("p")) == standing


@pytest.mark.rule("FRM-8")
@pytest.mark.parametrize(("distance", "on_the_fallen"), [(6, 8), (9, 4)])
def test_a_fallen_member_takes_wounds_only_within_1_k(distance, on_the_fallen):
    battle = scene(SNIPER, pikes(6, 3))
    battle.do(Attack("foe", "p"), 2, 9)
    battle.turn_of("p").do(ahead(distance))
    battle.turn_of("foe").do(Attack("foe", "p"), 2, 9)
    assert (battle["p1"].wounds, sum(battle.each("p", "wounds"))) == (on_the_fallen, 8)


@pytest.mark.rule("FRM-8", "COM-3")
def test_nothing_carries_over_from_a_removal():
    cannon = weapon("cannon", damage=12, range_k=20)
    battle = scene(orange("foe", 60, 48, rea=9, kit=[cannon]), pikes(6, 3))
    battle.do(Attack("foe", "p"), 2, 9, 2)  # the others see it, and check their will once
    assert (battle["p1"].status, battle.each("p", "wounds")[1:]) == ("removed", [0] * 5)


@pytest.mark.rule("FRM-8", "COM-12")
def test_under_an_area_each_member_defends_alone_with_no_carry_over():
    band = pikes(con=5, height_k=0.4, odd={1: {"defense": 4}, 2: {"con": 1, "defense": 2}})
    battle = scene(orange("foe", 60, rea=9, kit=[GRENADE]), band)
    events = battle.do(Attack("foe", at=(20, 50)), 2, 4, 9, 9, 9)
    assert [e.check.base for e in of(ev.Checked, events)][1:] == [4, 2, 0, 0]
    assert battle.each("p", "wounds") == [0, 3, 3, 3]
