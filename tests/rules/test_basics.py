import pytest

from tests.scenes import (
    GRENADE,
    SWORD,
    blue,
    of,
    orange,
    platform,
    refused,
    scenario,
    scene,
    wall,
    weapon,
)
from wartime_sim.model import events as ev
from wartime_sim.model.orders import Attack, Move
from wartime_sim.model.table import set_out
from wartime_sim.rules.basics import in_contact
from wartime_sim.rules.deployment import setup_problems


def felled(damage):
    """Bruno is down at x = 30, and Ana has 6 ENE left."""
    gun = weapon("gun", damage, range_k=20, energy=4)
    battle = scene(blue("ana", 24, kit=[gun]), orange("bruno", 30), orange("far", 190))
    battle.do(Attack("ana", "bruno"), 2, 5)
    return battle


def touching(*things):
    table = set_out(scenario(*things))
    return in_contact(table, table["ana"], table["bruno"])


@pytest.mark.rule("BAS-1")
def test_friends_may_touch_but_not_overlap_or_pass_through():
    battle = scene(blue("ana", 20), blue("bea", 26, base_cm=4), orange("far", 190))
    with refused("BAS-1", "Bea"):
        battle.do(Move("ana", ((22.77, 50),)))
    with refused("BAS-1", "Bea"):
        battle.do(Move("ana", ((32, 50),)))
    battle.do(Move("ana", ((22.75, 50),)))
    assert battle["ana"].at == (22.75, 50)


@pytest.mark.rule("BAS-1")
def test_the_unconscious_are_stepped_over_but_not_stood_on():
    battle = felled(4)
    with refused("BAS-1"):
        battle.do(Move("ana", ((30, 50),)))
    battle.do(Move("ana", ((33, 50),)))
    assert battle["ana"].at == (33, 50)


@pytest.mark.rule("BAS-1")
def test_the_dead_may_be_stood_on():
    battle = felled(8)
    battle.do(Move("ana", ((30, 50),)))
    assert battle["ana"].at == battle["bruno"].at


@pytest.mark.rule("BAS-1")
@pytest.mark.parametrize("damage", [4, 8])
def test_casualties_neither_hide_nor_cover(damage):
    gun = weapon("gun", damage, range_k=20)
    battle = scene(blue("ana", 20, kit=[gun]), orange("bruno", 30, height_k=2), orange("cai", 40))
    with refused("SEE-3"):
        battle.do(Attack("ana", "cai"))
    battle.do(Attack("ana", "bruno"), 2, 5)
    assert battle.plan(Attack("ana", "cai")).lines.crossed == ()


@pytest.mark.rule("BAS-1")
def test_a_base_stays_on_the_table():
    battle = scene(blue("ana", 3), orange("far", 190))
    with refused("BAS-1"):
        battle.do(Move("ana", ((1.2, 50),)))
    battle.do(Move("ana", ((1.25, 50),)))


@pytest.mark.rule("BAS-1", "BAS-2")
def test_standing_astride_a_kerb_does_not_let_bases_overlap():
    battle = scene(blue("ana", 20), blue("bea", 26), orange("far", 190), wall(24, 0.2, width=4))
    with refused("BAS-1"):
        battle.do(Move("ana", ((25, 50),)))


@pytest.mark.rule("BAS-1", "MOV-6", "MOV-8")
@pytest.mark.parametrize(
    ("x", "cause"), [(22, "overlap"), (24, "Keep 1 K"), (40.5, "cannot stop"), (199.5, "table")]
)
def test_an_illegal_set_up_is_reported(x, cause):
    problems = setup_problems(scenario(blue("ana", 20), orange("bruno", x), wall(40)))
    assert problems[-1].place == "miniatures[bruno].at"
    assert cause in str(problems[-1].cause)


@pytest.mark.rule("BAS-2")
@pytest.mark.parametrize(("gap", "contact"), [(0, True), (0.05, True), (0.052, False)])
def test_contact_is_within_half_a_millimetre_of_the_edges(gap, contact):
    assert touching(blue("ana", 20, base_cm=2), orange("bruno", 23.5 + gap, base_cm=5)) == contact


@pytest.mark.rule("BAS-2")
@pytest.mark.parametrize(
    ("step", "lower", "contact"), [(0.99, 1, True), (1, 1, False), (1, 2, True), (0.6, 0.6, False)]
)
def test_contact_needs_feet_less_than_the_lower_miniatures_height_apart(step, lower, contact):
    ana, bruno = blue("ana", 20, height_k=lower), orange("bruno", 22.5, height_k=3)
    assert touching(ana, bruno, platform(22, 30, step)) == contact


@pytest.mark.rule("BAS-2")
@pytest.mark.parametrize("solid", [True, False])
def test_solid_terrain_parts_bases(solid):
    thin = wall(21.25, width=0.02, solid=solid)
    assert touching(blue("ana", 20), orange("bruno", 22.52), thin) != solid


@pytest.mark.rule("BAS-2")
def test_distance_is_on_the_flat_between_edges():
    battle = scene(blue("ana", 20), orange("bruno", 50, base_cm=5), platform(10, 21, 3))
    assert battle.plan(Attack("ana", "bruno")).distance_cm == pytest.approx(26.25)


@pytest.mark.rule("BAS-2")
@pytest.mark.parametrize(("klik", "cost"), [(3, 4), (2, 6), (5.4, 3)])
def test_the_klik_is_a_house_rule(klik, cost):
    battle = scene(blue("ana", 20), orange("far", 190), rules={"klik_cm": klik})
    assert battle.preview(Move("ana", ((32, 50),))).energy == cost


@pytest.mark.rule("BAS-2")
def test_a_position_must_be_a_number():
    with refused("BAS-2"):
        scene(blue("ana", 20, kit=[SWORD]), orange("far", 190)).do(
            Move("ana", ((float("nan"), 5),))
        )


@pytest.mark.rule("BAS-3", "COM-13")
@pytest.mark.parametrize(
    ("kliks", "direction", "at"), [(4, 1, (62, 50)), (2, 6, (44, 50)), (10, 2, (74.271, 67.634))]
)
def test_scatter_is_the_dice_in_kliks_in_one_of_ten_directions(kliks, direction, at):
    battle = scene(blue("ana", 20, kit=[GRENADE]), orange("far", 190))
    (blast,) = of(ev.Exploded, battle.do(Attack("ana", at=(50, 50)), 9, kliks, direction))
    assert blast.at == at


@pytest.mark.rule("BAS-4", "COM-12")
@pytest.mark.parametrize(("damage", "half"), [(1, 1), (2, 1), (3, 2), (5, 3)])
def test_halves_round_up(damage, half):
    bomb = weapon("bomb", damage, range_k=20, area=2)
    battle = scene(blue("ana", 20, kit=[bomb]), orange("bruno", 56))
    battle.do(Attack("ana", at=(50, 50)), 2, 5)
    assert battle["bruno"].wounds == half
