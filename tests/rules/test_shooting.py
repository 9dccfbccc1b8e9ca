import pytest

from tests.scenes import (
    GRENADE,
    RIFLE,
    SWORD,
    VEST,
    blue,
    box,
    checks,
    figure,
    modifiers,
    of,
    orange,
    piece,
    platform,
    refused,
    scene,
    side,
    wall,
    weapon,
    woods,
)
from wartime_sim.model import events as ev
from wartime_sim.model.orders import Attack, Move, Repair
from wartime_sim.model.profiles import Item, Protection

SHOT = Attack("ana", "bruno")
HEDGE = wall(35, 2, id="hedge", top=45, bottom=55, solid=False, cover=1)


def to_hit(*things, order=SHOT):
    return modifiers(scene(*things).plan(order).hit)


def gunner(damage=2, x=20, **keys):
    return blue("ana", x, kit=[weapon("gun", damage, **{"range_k": 20, **keys})])


@pytest.mark.rule("COM-1")
@pytest.mark.parametrize(
    ("order", "rule"),
    [
        (Attack("ana", "bea"), "COM-1"),
        (Attack("ana", "nobody"), "COM-1"),
        (Attack("ana", "bruno", "bazooka"), "COM-1"),
        (Attack("ana"), "COM-1"),
        (Attack("ana", at=(50, 50)), "COM-12"),
        (Attack("ana", "bruno", "bare-hands"), "COM-4"),
    ],
)
def test_an_attack_needs_an_enemy_and_a_weapon_that_suits(order, rule):
    with refused(rule):
        scene(blue("ana", 20), blue("bea", 10), orange("bruno", 50)).do(order)


@pytest.mark.rule("COM-2", "RND-1")
def test_each_wound_costs_a_point_of_energy_at_once_and_at_every_refill():
    battle = scene(gunner(3), orange("bruno", 50))
    battle.do(SHOT, 2, 5)
    assert (battle["bruno"].status, battle["bruno"].energy) == ("active", 7)
    assert battle.next_round().next_round()["bruno"].energy == 7


@pytest.mark.rule("COM-2", "COM-3")
@pytest.mark.parametrize(
    ("damage", "defense", "status"),
    [
        (3, 0, "active"),
        (4, 0, "unconscious"),
        (7, 0, "unconscious"),
        (8, 0, "dead"),
        (9, 4, "removed"),
        (10, 5, "dead"),
        (11, 5, "removed"),
    ],
)
def test_what_one_blow_leaves(damage, defense, status):
    battle = scene(gunner(damage), orange("bruno", 50, defense=defense))
    battle.do(SHOT, 2, 9)
    assert battle["bruno"].status == status


@pytest.mark.rule("COM-3")
def test_nobody_is_removed_if_the_defence_holds_or_by_wounds_adding_up():
    battle = scene(gunner(20), orange("bruno", 50, defense=2))
    battle.do(SHOT, 2, 2)
    assert battle["bruno"].active
    battle = scene(gunner(7), orange("bruno", 50), orange("far", 190))
    battle.do(SHOT, 2, 5)
    battle.do(SHOT, 2, 5)
    assert (battle["bruno"].wounds, battle["bruno"].status) == (14, "dead")
    with refused("COM-3"):
        battle.do(SHOT)


@pytest.mark.rule("COM-7")
@pytest.mark.parametrize(
    ("dice", "victim"), [((2, 6, 5), "bruno"), ((2, 7, 1, 5), "bea"), ((2, 7, 2, 5), "cai")]
)
def test_a_hit_on_the_engaged_needs_agility_or_strikes_another_in_that_melee(dice, victim):
    ana = blue("ana", 20, agi=6, kit=[weapon("gun", range_k=20, attribute="int")])
    battle = scene(ana, orange("bruno", 50), blue("bea", 50, 52.5), orange("cai", 50, 55))
    events = battle.do(SHOT, *dice)
    assert checks(events) == [("ana", "hit", 4), ("ana", "aim", 6), (victim, "defense", 0)]
    assert [each.id for each in battle.table if each.wounds] == [victim]


@pytest.mark.rule("COM-7", "ACT-2")
def test_out_of_turn_the_agility_check_is_at_minus_two_as_well():
    battle = scene(blue("ana", 20), orange("cai", 20, 52.5), orange("bruno", 50), reactions=True)
    battle.do(Attack("ana", "cai"), 9, 9)
    assert modifiers(battle.plan(Attack("bruno", "ana")).steady) == {"ACT-2": -2}


@pytest.mark.rule("COM-8", "SEE-5", "BAS-2")
@pytest.mark.parametrize(("own", "other"), [(2.5, 2.5), (5, 2)])
@pytest.mark.parametrize(("limit", "penalty"), [(30, 0), (33, -1), (36, -2), (39, -3)])
@pytest.mark.parametrize("over", [-0.002, 0, 0.002])
def test_each_tenth_past_the_range_is_minus_one_up_to_three(own, other, limit, penalty, over):
    ana = blue("ana", 20, base_cm=own, kit=[weapon("gun", range_k=10)])
    bruno = orange("bruno", 20 + (own + other) / 2 + limit + over, base_cm=other)
    expected = penalty - (over > 0)
    if expected < -3:
        with refused("COM-8"):
            to_hit(ana, bruno)
    else:
        assert to_hit(ana, bruno).get("COM-8", 0) == expected


@pytest.mark.rule("COM-9")
@pytest.mark.parametrize(
    ("y", "facing", "radios", "spots"),
    [
        (82.5, 0, "", True),
        (82.502, 0, "", False),
        (70, 180, "", False),
        (90, 0, "ana bea", True),
        (90, 0, "ana", False),
        (90, 0, "bea", False),
    ],
)
def test_an_ally_near_or_on_the_radio_lends_its_sight(y, facing, radios, spots):
    radio = Item(id="radio", name="Radio", traits=("communicator",))
    ana = blue("ana", 20, kit=[RIFLE, *[radio] * ("ana" in radios)])
    bea = figure("green", "bea", 20, y, facing=facing, kit=[radio] * ("bea" in radios))
    things = (ana, bea, side("green", team="blue"), orange("bruno", 50), HEDGE)
    if spots:
        assert to_hit(*things) == {"COM-9": -2}
    else:
        with refused("SEE-3"):
            to_hit(*things)


@pytest.mark.rule("COM-9", "SEE-4")
def test_a_spotted_shot_needs_a_line_of_fire_unless_indirect():
    things = (blue("bea", 20, 80), orange("bruno", 50), wall(35, 2, top=45, bottom=55))
    with refused("SEE-4"):
        to_hit(gunner(), *things)
    assert to_hit(gunner(traits=("indirect",)), *things) == {"COM-9": -2}


@pytest.mark.rule("COM-10")
@pytest.mark.parametrize(("x", "expected"), [(82.5, {}), (82.502, {"COM-10": -3})])
def test_a_shot_past_the_field_of_view_is_at_minus_three(x, expected):
    assert to_hit(gunner(range_k=40), orange("bruno", x)) == expected


@pytest.mark.rule("COM-11")
def test_a_critical_hit_ignores_cover_and_adds_one():
    battle = scene(blue("ana", 20), orange("bruno", 50, defense=1), wall(47))
    assert checks(battle.do(SHOT, 1, 2))[1] == ("bruno", "defense", 1)
    assert battle["bruno"].wounds == 3


@pytest.mark.rule("COM-11")
@pytest.mark.parametrize(("saving", "wounds"), [(1, 0), (3, 0), (4, 1), (10, 1)])
def test_a_fumbled_hit_strikes_the_shooter_without_cover_or_extras(saving, wounds):
    battle = scene(blue("ana", 20, kit=[RIFLE, VEST]), orange("bruno", 50), woods(15, 23))
    battle.do(SHOT, 10, saving)
    assert (battle["ana"].wounds, battle["bruno"].wounds) == (wounds, 0)
    assert [gear.quality for gear in battle["ana"].gear] == [2, 3]


@pytest.mark.rule("COM-11", "ACT-5")
def test_three_fumbles_break_a_weapon_until_it_is_repaired():
    battle = scene(gunner(energy=1), orange("bruno", 50))
    for _ in range(3):
        battle.do(SHOT, 10, 1)
    with refused("COM-11"):
        battle.do(SHOT)
    battle.do(Repair("ana", "ana", "gun"), 4)
    battle.do(SHOT, 9)
    assert battle["ana"].gear[0].quality == 1


@pytest.mark.rule("COM-11", "CHK-4")
def test_a_fumbled_defence_adds_one_and_wears_a_protection_out():
    rag = Protection(id="rag", name="Rag", defense=2, quality=1)
    battle = scene(blue("ana", 20), orange("bruno", 50, con=9, kit=[rag, VEST]))
    assert checks(battle.do(SHOT, 2, 10))[1][2] == 5
    assert battle["bruno"].wounds == 3
    assert checks(battle.do(SHOT, 2, 10))[1][2] == 3
    assert [gear.quality for gear in battle["bruno"].gear] == [0, 2]


@pytest.mark.rule("COM-11")
def test_a_critical_defence_against_a_shot_does_not_strike_back():
    events = scene(blue("ana", 20), orange("bruno", 50)).do(SHOT, 2, 1)
    assert not of(ev.HitAutomatically, events)


BOMB = Attack("ana", at=(50, 50))


@pytest.mark.rule("COM-12", "BAS-2")
@pytest.mark.parametrize("base", [2.5, 4])
@pytest.mark.parametrize(
    ("edge", "over", "wounds"), [(-1, 0, 4), (-1, 0.002, 2), (1, 0, 2), (1, 0.002, 0)]
)
def test_wholly_inside_an_area_is_full_damage_and_partly_is_half(base, edge, over, wounds):
    bruno = orange("bruno", 56 + edge * base / 2 + over, base_cm=base, con=9)
    battle = scene(gunner(4, area=2), bruno)
    battle.do(BOMB, 2, *[5] * bool(wounds))
    assert battle["bruno"].wounds == wounds


@pytest.mark.rule("COM-12")
def test_one_hit_check_then_a_defence_each_friends_included():
    battle = scene(
        blue("ana", 20, kit=[GRENADE]), orange("bruno", 50), blue("bea", 50, 56), orange("cai", 53)
    )
    events = battle.do(SHOT, 2, 5, 5, 1)
    assert checks(events) == [
        ("ana", "hit", 4),
        ("bruno", "defense", 0),
        ("bea", "defense", 0),
        ("cai", "defense", 0),  # Bruno, at the centre, gives no cover
    ]
    assert [each.wounds for each in battle.table] == [0, 3, 2, 0]


@pytest.mark.rule("COM-12", "COM-11")
def test_an_area_is_halved_after_additions():
    battle = scene(gunner(4, area=2), orange("bruno", 56))
    battle.do(BOMB, 1, 10)
    assert battle["bruno"].wounds == 3


@pytest.mark.rule("COM-12")
@pytest.mark.parametrize(
    ("screen", "defences"),
    [
        (wall(51), [2]),
        (wall(48, 0.45), [0]),  # between the shooter and the blast
        (wall(51, 0.7), []),  # from 0.5 K up no line clears it
        (platform(49, 52, 0.3), [0]),
    ],
)
def test_cover_is_traced_from_the_centre_of_the_blast(screen, defences):
    battle = scene(gunner(area=2), orange("bruno", 54), screen)
    events = battle.do(BOMB, 2, *[9] * len(defences))
    assert [target for _, _, target in checks(events)[1:]] == defences


def lands(ana, *things, aim=(50, 50), dice):
    events = scene(ana, orange("far", 190, 5), *things).do(Attack("ana", at=aim), *dice)
    return [each.at for each in of(ev.Exploded, events)]


@pytest.mark.rule("COM-13", "BAS-3")
@pytest.mark.parametrize(("x", "scatter", "at"), [(81.25, [2], 87.25), (81.26, [2, 3], 96.26)])
def test_a_miss_scatters_a_die_per_started_twenty_kliks(x, scatter, at):
    assert lands(gunner(area=1, range_k=40), aim=(x, 50), dice=(9, *scatter, 1)) == [(at, 50)]


@pytest.mark.rule("COM-13")
def test_a_miss_stops_short_of_solid_terrain_unless_indirect():
    ((x, _),) = lands(gunner(area=1), wall(55, 2), dice=(9, 5, 1))
    assert 54.9 < x < 55
    assert lands(gunner(area=1, traits=("indirect",)), wall(55, 2), dice=(9, 5, 1)) == [(65, 50)]


@pytest.mark.rule("COM-13")
def test_a_miss_flies_no_further_than_range_and_three_tenths():
    assert lands(gunner(area=1, range_k=10), dice=(9, 10, 1)) == [(21.25 + 39, 50)]


@pytest.mark.rule("COM-13")
def test_with_dispersion_a_miss_does_nothing():
    assert lands(gunner(area=1, traits=("dispersion",)), dice=(9,)) == []


@pytest.mark.rule("COM-13", "COM-11")
def test_a_fumbled_area_shot_scatters_and_hurts_the_shooter():
    battle = scene(gunner(area=1), orange("bruno", 56))
    battle.do(BOMB, 10, 2, 1, 5, 5)
    assert (battle["ana"].wounds, battle["bruno"].wounds) == (1, 2)


@pytest.mark.rule("COM-14")
@pytest.mark.parametrize(("con", "expected"), [(5, {}), (4, {"COM-14": -1}), (2, {"COM-14": -3})])
def test_defence_above_constitution_hinders_hits_once(con, expected):
    ana = blue("ana", 20, con=con, defense=2, kit=[RIFLE, VEST])
    assert to_hit(ana, orange("bruno", 50, defense=9)) == expected


@pytest.mark.rule("COM-14")
def test_it_hinders_agility_and_any_hit_but_no_other_check():
    gun = weapon("gun", range_k=20, attribute="int")
    battle = scene(blue("ana", 20, defense=6, kit=[gun]), orange("bruno", 50))
    assert checks(battle.do(SHOT, 10, 1)) == [("ana", "hit", 2), ("ana", "defense", 6)]
    assert checks(battle.do(Repair("ana", "ana", "gun"), 9)) == [("ana", "repair", 4)]
    assert checks(battle.do(Move("ana", ((21, 50),), silent=True), 9)) == [("ana", "silent", 2)]


@pytest.mark.rule("COM-15")
@pytest.mark.parametrize(("y", "expected"), [(50, {"COM-15": -1}), (50.01, {})])
def test_a_target_that_has_moved_five_kliks_is_harder_to_hit(y, expected):
    battle = scene(orange("bruno", 50, rea=3), blue("ana", 20))
    battle.do(Move("bruno", ((50, 57.5),)))
    battle.do(Move("bruno", ((50, y),)))
    assert modifiers(battle.turn_of("ana").plan(SHOT).hit) == expected
    assert modifiers(battle.again("ana").plan(SHOT).hit) == {}


@pytest.mark.rule("COM-15")
def test_the_shooters_own_walking_does_not_count():
    battle = scene(blue("ana", 20), orange("bruno", 60))
    battle.do(Move("ana", ((38, 50),)))
    assert modifiers(battle.plan(SHOT).hit) == {}


@pytest.mark.rule("COM-16")
@pytest.mark.parametrize(("base", "expected"), [(2, {}), (2.5, {}), (2.6, {"COM-16": 1})])
def test_a_larger_base_is_easier_to_hit(base, expected):
    assert to_hit(blue("ana", 20), orange("bruno", 50, base_cm=base)) == expected


@pytest.mark.rule("COM-17")
def test_unstable_ground_hinders_the_shooter_unless_it_is_bridged():
    marsh, bruno = piece("marsh", box(10, 30), unstable=True), orange("bruno", 50)
    assert to_hit(blue("ana", 20), bruno, marsh) == {"COM-17": -1}
    assert to_hit(blue("ana", 20), bruno, marsh, platform(15, 25, 0.2)) == {}
    assert to_hit(blue("ana", 70), orange("bruno", 20), marsh) == {}


@pytest.mark.rule("COM-8", "COM-10", "COM-14", "COM-16", "COM-17")
def test_the_modifiers_in_the_log_add_up_to_the_number_rolled_against():
    ana = blue("ana", 20, agi=10, defense=5, kit=[RIFLE, SWORD])
    marsh = piece("marsh", box(10, 30), unstable=True)
    (hit,) = of(ev.Checked, scene(ana, orange("bruno", 92, base_cm=4), marsh).do(SHOT, 5))
    expected = {"COM-8": -2, "COM-10": -3, "COM-14": -1, "COM-16": 1, "COM-17": -1}
    assert (modifiers(hit.check), hit.target, hit.chance) == (expected, 4, 0.4)
