"""A squad's structure, its ways of acting, its nerve, and joining and splitting."""

import pytest

from tests.scenes import (
    GRENADE,
    POTION,
    RIFLE,
    Scene,
    abreast,
    blue,
    box,
    checks,
    formation,
    green,
    of,
    orange,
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
    ActByCharacter,
    Activate,
    Attack,
    Decline,
    Deploy,
    EndActivation,
    GoOn,
    Join,
    Move,
    SpendFortune,
    Split,
    Together,
    UsePotion,
)
from wartime_sim.model.profiles import Trait
from wartime_sim.rules.basics import gap

FOE = orange("foe", 60, rea=1, con=10)
HEAVY = weapon("heavy", damage=4, range_k=20, energy=2)


def blues(count=3, **keys):
    return abreast("b", blue, count, 20, **keys)


def walk(battle, unit, dx, dy=0):
    x, y = battle[unit].at
    return Move(unit, ((x + dx, y + dy),))


def advance(battle, dx, *units):
    return Together("b", tuple(walk(battle, unit, dx) for unit in units))


def units(battle, team="blue"):
    own = [each.id for each in battle.table if each.team == team and each.active]
    found = dict.fromkeys(map(battle.table.unit_of, own))
    return {unit: [each.id for each in battle.table.standing(unit)] for unit in found}


@pytest.mark.rule("SQD-1")
@pytest.mark.parametrize(
    ("gap_cm", "heights", "together"),
    [(3, (1, 1), True), (3.01, (1, 1), False), (6, (2, 2), True), (3.01, (2, 1), False)],
)
def test_a_link_is_within_the_movement_of_both(gap_cm, heights, together):
    ana = blue("ana", 20, height_k=heights[0])
    battle = scene(squad("b", ana, blue("bea", 22.5 + gap_cm, height_k=heights[1])), FOE)
    battle.do(EndActivation())
    apart = {"ana": ["ana"], "bea": ["bea"]}
    assert units(battle) == ({"b": ["ana", "bea"]} if together else apart)


@pytest.mark.rule("SQD-1")
def test_structure_is_one_chain_and_is_tested_only_at_the_end():
    battle = scene(blues(5), FOE)
    battle.do(walk(battle, "b3", 9))
    assert list(units(battle)) == ["b"]
    battle.do(walk(battle, "b3", -9))
    battle.do(EndActivation())
    assert units(battle) == {"b": ["b1", "b2", "b3", "b4", "b5"]}


@pytest.mark.rule("SQD-1")
def test_each_connected_part_becomes_a_unit_and_the_largest_keeps_the_name():
    battle = scene(blues(6), FOE)
    battle.do(walk(battle, "b3", 9))
    battle.do(EndActivation())
    parts = units(battle)
    assert parts.pop("b") == ["b4", "b5", "b6"]
    assert parts.pop("b3") == ["b3"]
    assert list(parts.values()) == [["b1", "b2"]]
    assert battle.table.acting == "foe"  # no part acts again this round
    assert len(battle.next_round().pending.units) == 3


@pytest.mark.rule("SQD-1")
def test_the_fallen_are_no_link_but_the_squad_holds_until_its_own_activation_ends():
    battle = scene(orange("foe", 60, 58, rea=5, kit=[HEAVY]), blues(5), green("far", 190, rea=1))
    battle.do(Attack("foe", "b3"), 2, 9)
    battle.turn_of("b")
    assert list(units(battle)) == ["b"]
    battle.do(EndActivation())
    assert sorted(units(battle).values()) == [["b1", "b2"], ["b4", "b5"]]


@pytest.mark.rule("SQD-1", "PSY-2", "SQD-8")
def test_structure_is_tested_when_madness_ends_the_activation():
    battle = scene(blues(fortune=1), FOE)
    battle.do(walk(battle, "b1", 9))
    battle.do(Attack("b1", "foe"), 9)
    battle.do(SpendFortune(), 9, 5, 5)
    assert [battle[each].energy for each in ("b1", "b2", "b3")] == [0, 0, 0]
    assert units(battle) == {"b1": ["b1"], "b": ["b2", "b3"]}


@pytest.mark.rule("SQD-2", "RND-2")
def test_a_squad_has_its_lowest_rea_and_its_lowest_ene():
    odd = {1: {"rea": 7, "energy": 12}, 2: {"rea": 3}, 3: {"energy": 8}}
    battle = Scene(scenario(blues(odd=odd), orange("foe", 60)))
    assert battle.table.acting == "foe"
    assert (battle.each("b", "phase"), battle.each("b", "energy")) == ([3, 3, 3], [8, 8, 8])


@pytest.mark.rule("SQD-2", "COM-2")
def test_a_wound_costs_one_member_now_and_all_at_the_refill_but_the_fallen_do_not_count():
    band = blues(4, odd={4: {"rea": 2, "energy": 9, "con": 2}})
    battle = scene(orange("foe", 60, 56, rea=5), band)
    battle.do(Attack("foe", "b1"), 2, 9)
    assert battle.each("b", "energy") == [7, 9, 9, 9]
    battle.do(Attack("foe", "b4"), 2, 9)
    battle.next_round()
    assert (battle.each("b", "phase"), battle.each("b", "energy")) == ([4, 4, 4, 0], [8, 8, 8, 0])


@pytest.mark.rule("SQD-4")
def test_by_ene_those_behind_wait_when_one_who_is_ahead_acts():
    battle = scene(blues(), FOE)
    battle.do(walk(battle, "b1", 9))
    battle.do(walk(battle, "b2", 3))
    assert battle.each("b", "energy") == [7, 9, 10]
    battle.do(walk(battle, "b1", 3))
    assert battle.each("b", "energy") == [6, 7, 7]


@pytest.mark.rule("SQD-4")
def test_by_ene_members_who_take_turns_lose_nothing():
    battle = scene(blues(), FOE)
    for unit in ("b1", "b2", "b3", "b3", "b1", "b2"):
        battle.do(Attack(unit, "foe"), 9)
    assert battle.each("b", "energy") == [2, 2, 2]


@pytest.mark.rule("SQD-4")
def test_by_character_each_spends_its_own_and_a_turn_does_not_come_back():
    battle = scene(blues(), FOE)
    battle.do(ActByCharacter("b"))
    battle.do(Attack("b1", "foe"), 9)
    battle.do(Attack("b1", "foe"), 9)
    battle.do(Attack("b2", "foe"), 9)
    assert (battle.table.way, battle.each("b", "energy")) == ("character", [2, 6, 10])
    for order in (walk(battle, "b1", 3), Attack("b", "foe"), ActByCharacter("b")):
        with refused("SQD-4"):
            battle.do(order)
    assert battle.again("b").table.way == "energy"


@pytest.mark.rule("SQD-4")
def test_mixed_goes_by_character_once_all_have_spent_alike():
    battle = scene(blues(), FOE)
    battle.do(advance(battle, 6, "b1", "b2"))
    battle.do(ActByCharacter("b"))
    assert (battle.table.way, battle.each("b", "energy")) == ("mixed", [8, 8, 8])
    battle.do(Attack("b1", "foe"), 9)
    battle.do(Attack("b1", "foe"), 9)
    assert battle.each("b", "energy") == [0, 8, 8]


@pytest.mark.rule("SQD-4")
def test_one_who_wakes_does_not_bring_back_what_it_had_spent():
    medic = blue("ana", 20, kit=[RIFLE, POTION])
    band = squad("b", medic, blue("bea", 20, 52.5), blue("cid", 20, 46))
    battle = scene(band, orange("foe", 60, rea=3, kit=[HEAVY]))
    battle.do(ActByCharacter("b"))
    battle.do(Attack("bea", "foe"), 9)
    battle.do(Attack("bea", "foe"), 9)
    battle.turn_of("foe").do(Attack("foe", "bea"), 2, 9)
    battle.turn_of("b").do(UsePotion("ana", "bea"))
    battle.do(ActByCharacter("b"))
    assert battle.each("b", "energy") == [8, 0, 8]


@pytest.mark.rule("SQD-4", "MOV-3")
def test_one_order_moves_the_squad_and_each_pays_for_its_own_steps():
    battle = scene(blues(), FOE)
    battle.do(Together("b", (walk(battle, "b1", 9), walk(battle, "b2", 6))))
    assert battle.each("b", "at") == [(29, 50), (26, 54), (20, 58)]
    assert battle.each("b", "energy") == [7, 8, 10]


@pytest.mark.rule("SQD-4", "BAS-1")
def test_those_moved_by_one_order_make_way_for_each_other():
    battle = scene(blues(), FOE)
    with refused("BAS-1"):
        battle.do(Together("b", (walk(battle, "b1", 0, 12),)))
    with refused("BAS-1"):
        battle.do(Together("b", (walk(battle, "b1", 6, 4), walk(battle, "b2", 6))))
    battle.do(Together("b", (walk(battle, "b1", 0, 4), walk(battle, "b2", 0, -4))))
    assert battle.each("b", "at") == [(20, 54), (20, 50), (20, 58)]


@pytest.mark.rule("SQD-4")
def test_one_order_is_of_one_kind_and_for_members_only():
    battle = scene(blues(), blue("lone", 20, 20), FOE)
    step = walk(battle, "b1", 3)
    for orders in ((step, Attack("b2", "foe")), (step, step), (walk(battle, "lone", 3),), ()):
        with refused("SQD-4"):
            battle.do(Together("b", orders))


@pytest.mark.rule("SQD-4", "MOV-8")
def test_a_member_who_fails_an_obstacle_stops_alone():
    battle = scene(blues(2), wall(22, 0.8), FOE)
    battle.do(advance(battle, 6, "b1", "b2"), 9, 2)
    assert (battle["b1"].at[0] < 22, battle["b2"].at[0]) == (True, 26)


@pytest.mark.rule("ACT-2", "SQD-4")
def test_a_squad_advances_a_step_each_in_turn_and_draws_one_reaction():
    # The foe sees 15 cm, so the first to come into view is b1, with its second step.
    battle = scene(blues(2), orange("foe", 42, rea=1), reactions=True)
    events = battle.do(advance(battle, 9, "b1", "b2"))
    assert [e.unit for e in of(ev.Moved, events)] == ["b1", "b2", "b1"]
    assert (battle.pending.kind, battle.each("b", "energy")) == ("react", [8, 9])
    assert checks(battle.do(Attack("foe", "b1"), 9)) == [("foe", "hit", 2)]
    battle.do(GoOn())
    assert (battle.pending.kind, battle.each("b", "energy")) == ("act", [7, 7])
    assert battle.each("b", "at") == [(29, 50), (29, 54)]


@pytest.mark.rule("ACT-2", "SQD-4")
def test_the_rest_go_on_without_one_whom_the_reaction_downed():
    battle = scene(blues(), orange("foe", 50, kit=[HEAVY]), reactions=True)
    battle.do(advance(battle, 6, "b1", "b2", "b3"))
    battle.do(Attack("foe", "b1"), 2, 9)
    battle.do(GoOn())
    assert battle.each("b", "at") == [(23, 50), (26, 54), (26, 58)]


@pytest.mark.rule("ACT-2", "SQD-4")
def test_a_squads_paused_move_may_be_given_up():
    battle = scene(blues(2), orange("foe", 50), reactions=True)
    battle.do(advance(battle, 6, "b1", "b2"))
    battle.do(Attack("foe", "b1"), 9)
    battle.do(Decline())
    assert (battle.each("b", "at"), battle.each("b", "energy")) == ([(23, 50), (20, 54)], [9, 10])


@pytest.mark.rule("ACT-2", "SQD-2")
def test_one_member_reacts_and_it_alone_pays():
    battle = scene(orange("foe", 60, rea=5), blues(), reactions=True)
    battle.do(Attack("foe", "b1"), 9)
    with refused("ACT-2"):
        battle.do(Attack("b", "foe"))
    battle.do(Attack("b2", "foe"), 9)
    assert battle.each("b", "energy") == [10, 2, 10]
    battle.turn_of("b").do(Attack("b1", "foe"), 9)
    assert battle.each("b", "energy") == [6, 2, 10]


def shelled(count, downed, **keys):
    """A squad in two knots, and a grenadier about to down the first knot."""
    spots = [(20 + 2.5 * (n % 3), 20 + 2.5 * (n // 3)) for n in range(downed)]
    knot = [blue(f"k{n}", *at, con=3, height_k=0.4) for n, at in enumerate(spots)]
    rest = [blue(f"r{n}", 20, 40 + 4 * n, vol=6 if n == 1 else 4) for n in range(count - downed)]
    thrower = orange("foe", 50, 22, rea=5, kit=[GRENADE])
    battle = scene(thrower, squad("b", *knot, *rest), **keys)
    return battle, lambda *will: battle.do(Attack("foe", at=(22.5, 21.2)), 2, *[9] * downed, *will)


@pytest.mark.rule("SQD-8")
def test_losing_just_half_calls_for_no_check():
    battle, throw = shelled(6, 3)
    assert not of(ev.WillCheckBegan, throw())
    assert len(battle.table.standing("b")) == 3


@pytest.mark.rule("SQD-8")
@pytest.mark.parametrize(("count", "downed", "value"), [(5, 3, 6), (9, 5, 6), (11, 6, 7)])
def test_losing_more_than_half_is_one_check_on_the_best_vol_and_one_per_five(count, downed, value):
    _, throw = shelled(count, downed)
    assert checks(throw(2))[downed + 1 :] == [("r1", "will", value)]


@pytest.mark.rule("SQD-8")
def test_losses_to_separate_actions_do_not_add_up():
    battle = scene(orange("foe", 60, 58, rea=5, kit=[HEAVY]), blues(5))
    for victim in ("b1", "b2", "b3"):
        assert not of(ev.WillCheckBegan, battle.do(Attack("foe", victim), 2, 9))
    assert len(battle.table.standing("b")) == 2


@pytest.mark.rule("SQD-8")
def test_the_last_survivor_checks_once_at_minus_two_and_is_then_alone():
    battle, throw = shelled(4, 3)
    assert checks(throw(2))[4:] == [("r0", "will", 2)]
    assert units(battle) == {"r0": ["r0"]}
    assert battle.turn_of("r0").pending.units == ("r0",)


@pytest.mark.rule("SQD-8", "PSY-1")
def test_a_critical_will_check_steels_every_member():
    battle, throw = shelled(5, 3)
    throw(1)
    battle.turn_of("b")
    assert checks(battle.do(Attack("b", "foe"), 9, 9)) == [("r0", "hit", 5), ("r1", "hit", 5)]


@pytest.mark.rule("SQD-8", "PSY-2")
def test_madness_takes_the_bonus_too_and_binds_every_member():
    jumpy = Trait(id="jumpy", name="Jumpy")
    battle, throw = shelled(11, 6, traits={"jumpy": jumpy}, maluses=("jumpy",))
    assert checks(throw(8, 10))[7:] == [("r1", "will", 7), ("r1", "madness", 7)]
    left = battle.table.standing("b")
    assert [each.attributes["vol"] for each in left] == [3, 5, 3, 3, 3]
    assert {(each.energy, each.maluses) for each in left} == {(0, ("jumpy",))}


@pytest.mark.rule("SQD-8", "PSY-3", "CHK-5")
def test_a_squad_checks_once_a_round_however_many_of_it_spend_for():
    battle = scene(blues(fortune=2), FOE)
    battle.do(Attack("b", "foe"), 9, 9, 9)
    assert len(of(ev.WillCheckBegan, battle.do(SpendFortune(), 9, 9, 9, 2))) == 1
    battle.do(Attack("b", "foe"), 9, 9, 9)
    assert not of(ev.WillCheckBegan, battle.do(SpendFortune(), 9, 9, 9))


@pytest.mark.rule("SQD-9")
def test_joining_needs_structure_and_caps_a_squad_that_has_yet_to_act():
    battle = scene(blue("new", 31.5, rea=6), blues(), FOE)
    with refused("SQD-9"):
        battle.do(Join("new", "b"))
    battle.do(walk(battle, "new", -6))
    battle.do(Join("new", "b"))
    assert (battle.table.acting, battle.each("b", "energy")) == ("b", [8, 8, 8, 8])
    battle.do(Attack("new", "foe"), 9)
    assert battle["new"].energy == 4


@pytest.mark.rule("SQD-9")
def test_joining_raises_nobodys_ene():
    battle = scene(blue("new", 24, rea=6), blues(energy=6), FOE)
    battle.do(Join("new", "b"))
    assert battle.each("b", "energy")[:3] == [6, 6, 6]


@pytest.mark.rule("SQD-9")
def test_joining_a_squad_that_has_acted_caps_nobody_and_gives_no_second_activation():
    battle = scene(blue("new", 27, rea=3), blues(), FOE)
    battle.do(walk(battle, "new", -3))
    battle.do(Join("new", "b"))
    assert (battle.table.acting, battle.each("b", "energy")) == ("foe", [10, 10, 10, 9])


@pytest.mark.rule("SQD-9")
def test_two_lone_miniatures_make_a_squad_and_a_squad_joins_a_squad():
    battle = scene(blue("ana", 28, rea=6), blue("bea", 24, rea=5), blues(2), FOE)
    battle.do(Join("ana", "bea"))
    pair = battle.table.acting
    assert units(battle)[pair] == ["bea", "ana"]
    battle.do(Join(pair, "b"))
    assert units(battle) == {"b": ["b1", "b2", "bea", "ana"]}


@pytest.mark.rule("SQD-9")
@pytest.mark.parametrize("host", ["new", "ally", "pikes", "nobody"])
def test_only_another_squad_or_miniature_of_the_side_can_be_joined(host):
    others = (green("ally", 20, 46), side("green", team="blue"), formation("pikes", blue, 4, 26))
    battle = scene(blue("new", 20), *others, FOE)
    with refused("SQD-9"):
        battle.do(Join("new", host))


@pytest.mark.rule("SQD-10")
def test_one_part_acts_and_then_the_other_before_any_enemy():
    battle = scene(blues(5, odd={5: {"energy": 8}}), orange("foe", 60))
    battle.do(Split("b", ("b1", "b2")))
    assert units(battle)[battle.table.acting] == ["b1", "b2"]
    assert battle["b1"].energy == 8  # nobody regains any
    with refused("RND-3"):
        battle.do(Attack("b3", "foe"))
    battle.do(EndActivation())
    assert (battle.table.acting, units(battle)["b"]) == ("b", ["b3", "b4", "b5"])
    battle.do(EndActivation())
    assert battle.table.acting == "foe"
    battle.next_round()
    assert (battle["b1"].energy, battle["b3"].energy) == (10, 8)


@pytest.mark.rule("SQD-10")
def test_one_who_leaves_is_a_lone_miniature():
    battle = scene(blues(2), FOE)
    battle.do(Split("b", ("b2",)))
    assert (battle.table.acting, battle.table.groups) == ("b2", {})
    battle.do(EndActivation())
    assert battle.table.acting == "b1"


@pytest.mark.rule("SQD-10")
def test_a_split_is_of_some_members_and_before_any_ene_is_spent():
    battle = scene(blues(), FOE)
    for members in ((), ("b1", "b2", "b3"), ("b1", "foe")):
        with refused("SQD-10"):
            battle.do(Split("b", members))
    battle.do(walk(battle, "b1", 3))
    with refused("SQD-10"):
        battle.do(Split("b", ("b3",)))


@pytest.mark.rule("RND-4", "SQD-1", "FRM-1")
def test_groups_deploy_whole_one_unit_a_turn_and_inside_their_zone():
    zones = (side("blue", deploy=box(0, 30)), side("orange", deploy=box(170, 200)))
    band = squad("b", *(blue(f"b{n}") for n in range(5)))
    orcs = formation("orcs", orange, 4, width=2)
    battle = Scene(scenario(band, blue("lone"), orcs, *zones))
    with refused("RND-4"):
        battle.do(Deploy("b0", (20, 50)))
    battle.do(Deploy("b", (28, 50)))
    members = battle.table.standing("b")
    assert len(members) == 5
    assert all(each.at[0] <= 28.75 for each in members)
    assert all(0 <= min(gap(a, b) for b in members if b is not a) <= 3 for a in members)
    with refused("RND-4"):
        battle.do(Deploy("orcs", (172, 50)))
    battle.do(Deploy("orcs", (172.5, 50)))
    assert sorted(battle.each("orcs", "at")) == [
        (x, y) for x in (171.25, 173.75) for y in (48.75, 51.25)
    ]
    battle.do(Deploy("lone", (10, 10)), 1, 2)
    assert battle.pending.options == (Activate("b"), Activate("lone"))
