"""Where one chapter of the rulebook meets another."""

import math

import pytest

from tests.engine.endings import RESERVES
from tests.scenes import (
    GRENADE,
    POTION,
    RIFLE,
    SWORD,
    VEST,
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
    weapon,
)
from tests.wounded import DETAILED, OUT_COLD, PASS, gun, with_track
from wartime_sim.model import effects as fx
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.orders import Attack, Cast, Charge, Coordinate, Move, RefereeSet, Together
from wartime_sim.model.profiles import Item
from wartime_sim.model.scenario import Marker
from wartime_sim.rules import areas, piloting
from wartime_sim.rules.basics import foes_of, gap

rule = pytest.mark.rule

BOLT = fx.Spell(id="bolt", name="Bolt", target="enemy", effects=(fx.Damage(3, energy=3),))
GUST = fx.Spell(id="gust", name="Gust", target="enemy", effects=(fx.Push(2),))
WARD = fx.Spell(id="ward", name="Ward", effects=(fx.Change("def", 2),))
CANNON = weapon("cannon", range_k=20, energy=4)
PISTOL = weapon("pistol", range_k=20)
FAR = orange("far", 190, 90)
FLYER = {"level": 2, "levels": (1, 2)}


def truck(make, x, y=50, **keys):
    return make("truck", x, y, **{"mov": 4, "seats": 3, "base_cm": 6, "con": 2, "kit": ()} | keys)


def scroll(charges):
    return Item(id="scroll", name="Scroll", spell="bolt", charges=charges)


def quality(battle, unit):
    return [gear.quality for gear in battle[unit].gear]


@rule("MOV-10", "SQD-4", "SQD-7", "COM-11")
def test_two_mounted_weapons_alike_are_two_guns():
    crew = squad("crew", *(blue(id, aboard="truck") for id in ("ana", "eva", "ines")))
    battle = scene(crew, truck(blue, 20, kit=[CANNON, CANNON]), orange("bruno", 50))
    with refused("MOV-10", "One gunner"):
        battle.do(Together("crew", tuple(Attack(e, "bruno") for e in ("ana", "eva", "ines"))))
    assert battle.plan(Coordinate("crew", "bruno", "ana", ("eva",))).support[0].slot == 1
    battle.do(Attack("crew", "bruno"), 9, 10, 5)  # two shots, and Eva's defence of her fumble
    assert quality(battle, "truck") == [3, 2]


@rule("ACT-4", "COM-11")
def test_two_carried_weapons_alike_are_each_used_once_at_once():
    battle = scene(blue("ana", 20, kit=[PISTOL, PISTOL]), orange("bruno", 50))
    shot = Attack("ana", "bruno", "pistol")
    with refused("ACT-4", "used once"):
        battle.do(orders.AtOnce("ana", (shot,) * 3))
    battle.do(orders.AtOnce("ana", (shot,) * 2), 9, 10, 5)
    assert quality(battle, "ana") == [3, 2]


@rule("MAG-5", "FRM-11")
def test_a_volley_uses_a_charge_of_each_scroll_and_a_spent_one_rolls_no_die():
    odd = {2: {"kit": [scroll(1)]}, 3: {"kit": [BOLT]}}
    battle = scene(formation("line", blue, 4, 20, width=4, odd=odd), orange("bruno", 30))
    events = battle.do(Attack("line", "bruno", "bolt"), 9, 9)
    assert [each.unit for each in of(ev.ChargeUsed, events)] == ["line2"]
    assert checks(battle.do(Attack("line", "bruno", "bolt"), 9)) == [("line3", "hit", 4)]


@rule("MAG-5", "SQD-4")
def test_a_squads_fire_uses_a_charge_of_each_scroll():
    battle = scene(abreast("reds", blue, 2, 20, kit=[scroll(2)]), orange("bruno", 30), BOLT)
    battle.do(Attack("reds", "bruno", "bolt"), 9, 9)
    assert quality(battle, "reds1") == quality(battle, "reds2") == [1]


@rule("MAG-5", "SQD-7")
def test_a_supporter_makes_no_more_checks_than_its_scroll_has_charges():
    reds = abreast("reds", blue, 2, 20, odd={2: {"kit": [scroll(2)]}})
    battle = scene(reds, orange("bruno", 30), BOLT)
    battle.do(Coordinate("reds", "bruno", "reds1", ("reds2",)), 9, 9, 9)
    assert (quality(battle, "reds2"), battle["reds2"].energy) == ([0], 4)


@rule("MAG-1", "ACT-2")
def test_a_push_ends_a_paused_move():
    battle = scene(blue("ana", 20), orange("mage", 35, kit=[GUST]), reactions=True)
    battle.do(Move("ana", ((29, 50),)))
    events = battle.do(Cast("mage", "gust", "ana"), 2, 9)
    assert [each.rule for each in of(ev.MoveStopped, events)] == ["MAG-1"]
    assert (battle["ana"].at, battle["ana"].energy, battle.pending.kind) == ((17, 50), 9, "act")


@rule("ACT-3", "MAG-3")
def test_a_spell_is_helped_only_from_beside_its_caster():
    battle = scene(blue("mage", 20, kit=[WARD]), blue("eva", 30), blue("ines", 20, 54), FAR)
    with refused("ACT-3", "within 1 K"):
        battle.do(orders.Helped("mage", Cast("mage", "ward", "eva"), ("eva",)))
    helped = orders.Helped("mage", Cast("mage", "ward", "eva"), ("ines",))
    assert battle.plan(helped).check.target == 5


@rule("COM-12", "MOV-7")
@pytest.mark.parametrize(
    ("thrower", "aim", "caught"),
    [
        ({}, {"target": "high"}, "high"),
        ({}, {"target": "low"}, "low"),
        ({}, {"at": (50, 50)}, "low"),
        (FLYER, {"at": (50, 50)}, "low"),
    ],
)
def test_a_burst_catches_only_its_own_level(thrower, aim, caught):
    battle = scene(
        blue("ana", 20, kit=[GRENADE], **thrower), orange("high", 50, **FLYER), orange("low", 50)
    )
    plan = battle.plan(Attack("ana", **aim))
    assert [each.miniature.id for each in areas.under(battle.table, plan)] == [caught]
    assert [each.unit for each in of(ev.Wounded, battle.do(Attack("ana", **aim), 2, 5))] == [caught]


@rule("WND-9", "FRM-1", "FRM-3", "FRM-8")
def test_wounds_are_detailed_before_and_after_a_formation_and_ordinary_within_it():
    bruno = orange("bruno", 50, rea=9, kit=[weapon("gun", 2, range_k=20, energy=1)])
    battle = scene(bruno, abreast("reds", blue, 4, 20), rules=DETAILED)
    shot = Attack("bruno", "reds1")
    battle.do(shot, 4, 5, 2)  # a light injury, in the torso
    battle.turn_of("reds").do(orders.FormUp("reds", width=4))
    battle.turn_of("bruno").do(shot, 4, 5)
    assert (battle["reds1"].track.wounds, battle["reds1"].wounds) == (1, 2)
    battle.do(RefereeSet("reds4", status="dead"))
    battle.turn_of("reds").do(orders.Dissolve("reds"))
    battle.turn_of("bruno").do(shot, 4, 5, 2)
    assert (battle["reds1"].track.wounds, battle["reds1"].wounds) == (2, 2)
    assert battle["reds1"].energy == 8


@rule("WND-6", "SQD-2")
def test_a_shock_costs_a_member_its_next_round_and_not_its_squad():
    reds = abreast("reds", blue, 2, 20, rea=9)
    battle = scene(reds, orange("bruno", 50, kit=[gun(4)]), rules=DETAILED).turn_of("bruno")
    battle.do(Attack("bruno", "reds1"), 4, 5, 2, *PASS)
    assert battle.next_round().each("reds", "energy") == [0, 10]


@rule("SQD-8", "RND-4")
def test_members_who_leave_by_the_exit_edge_are_no_loss():
    battle = scene(abreast("reds", blue, 2, 1.25), FAR, side("blue", exit_edge="left"))
    assert not of(ev.WillCheckBegan, battle.do(orders.Exit("reds1")))


@rule("SQD-8", "WND-7")
def test_the_last_survivor_checks_though_its_squadmate_fell_between_actions():
    reds = abreast("reds", blue, 2, 20, odd={1: {"endurance": 4}})
    battle = scene(reds, FAR, *RESERVES, rules=DETAILED | {"round_seconds": 60})
    battle = with_track(battle, "reds1", wounds=12)
    battle.usual_initiative = (1, 2, *OUT_COLD, 2)
    events = [each for step in battle.next_round().steps for each in step.events]
    assert checks(events) == [("reds2", "will", 2)]


@rule("FRM-1", "COM-3")
def test_ranks_do_not_close_after_a_transport_blows_up():
    pikes = formation("pikes", orange, 6, 60, width=1, con=1)  # a file, with its head at 53.75
    wreck = truck(orange, 49, mov=2, defense=2, con=1)
    battle = scene(blue("ana", 20, kit=[gun(5)]), wreck, pikes)
    places = battle.each("pikes", "at")
    battle.do(Attack("ana", "truck"), 4, 5, 5, 5)
    assert (battle["pikes1"].active, battle.each("pikes", "at")) == (False, places)


@rule("ACT-5", "MOV-10")
def test_only_a_wrecks_cargo_can_be_looted():
    battle = scene(blue("ana", 20), truck(orange, 24.25, kit=[CANNON, VEST, POTION]), FAR)
    battle.do(RefereeSet("truck", wounds=2))
    for fitting in ("cannon", "vest"):
        with refused("MOV-10"):
            battle.do(orders.Loot("ana", "truck", fitting))
    battle.do(orders.Loot("ana", "truck", "potion"))
    assert [gear.kit for gear in battle["ana"].gear] == [RIFLE, POTION]


@rule("ACT-1", "MOV-4", "MOV-10")
@pytest.mark.parametrize(
    ("rival", "opposed"),
    [(orange("bruno", 30), True), (truck(orange, 30), False), (orange("bat", 30, **FLYER), False)],
)
def test_only_a_character_on_foot_opposes_a_marker(rival, opposed):
    lever = Marker(id="lever", name="Lever", at=(22, 50), check="opposed")
    battle = scene(blue("ana", 20), rival, FAR, lever)
    assert bool(battle.plan(orders.UseMarker("ana", "lever")).against) == opposed


@rule("SQD-6")
@pytest.mark.parametrize(("width", "arrive"), [(3, 5), (6, 6)])
def test_a_second_rank_charges_over_the_first_to_wherever_there_is_room(width, arrive):
    places = [(30 - 3 * rank, 47 + 3 * file) for rank in range(2) for file in range(3)]
    reds = squad("reds", *(blue(f"red{n}", *at, kit=[SWORD]) for n, at in enumerate(places)))
    battle = scene(reds, formation("orcs", orange, 2 * width, 48, width=width))
    battle.dice.faces += [9] * 20
    battle.apply(Charge("reds", "orcs"))
    assert len(foes_of(battle.table, "orcs")) == arrive


@rule("MOV-2", "MOV-10")
def test_a_pointed_drive_goes_round_what_is_in_the_way():
    rock = piece("rock", box(48, 54, 46, 54), solid=True, height_k=2)
    battle = scene(blue("ana", aboard="truck"), truck(blue, 20), rock, FAR)
    battle.do(piloting.towards(battle.table, "ana", (85, 50)))
    assert math.dist(battle["truck"].at, (85, 50)) < 1.5


@rule("RND-4")
def test_the_places_offered_keep_squads_well_apart():
    squads = [squad(id, *(blue(f"{id}{n}") for n in range(4))) for id in ("reds", "greys")]
    battle = Scene(scenario(*squads, FAR, side("blue", deploy=box(0, 40, 38, 62))))
    while battle.pending.kind == "deploy":
        battle.apply(battle.pending.options[0])
    reds, greys = (battle.table.members(each) for each in ("reds", "greys"))
    assert min(gap(a, b) for a in reds for b in greys) > 4.5
