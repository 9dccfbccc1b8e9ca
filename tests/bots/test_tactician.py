"""What the tactician does in short scenes. Dice are seeded; the choices do not hang on them."""

import math

import pytest

from tests.scenes import (
    GRENADE,
    RIFLE,
    SWORD,
    VEST,
    abreast,
    blue,
    box,
    door,
    formation,
    orange,
    scenario,
    side,
    wall,
    weapon,
)  # fmt: skip
from wartime_sim import bots
from wartime_sim.engine.battle import Battle
from wartime_sim.model import orders
from wartime_sim.model.effects import Damage, Spell
from wartime_sim.model.scenario import Marker, Objective, Scoring, Zone
from wartime_sim.rules import formations, scoring, sight, squads
from wartime_sim.rules.basics import foes_of

FIRST = {"rea": 5}  # so that blue activates before orange
HARMLESS = {"kit": (), "energy": 0}


def activation(battle):
    """The tactician's orders until the acting unit has finished. Nobody reacts."""
    given, unit, number = [], battle.table.acting, battle.table.round
    while battle.pending and (battle.table.acting, battle.table.round) == (unit, number):
        if battle.pending.side == "blue":
            given.append(bots.choose("tactician", battle.pending))
            battle.apply(given[-1])
        else:
            battle.apply(battle.pending.options[0])
    return given


def unopposed(*things, **keys):
    """A whole battle in which orange does nothing."""
    battle = Battle(scenario(*things, **keys), 1)
    while battle.pending:
        bots.play_out(battle, {"blue": "tactician"})
        if battle.pending:
            battle.apply(battle.pending.options[0])
    return battle


def first(*things, **keys):
    return bots.choose("tactician", Battle(scenario(*things, **keys), 1).pending)


def test_it_shoots_the_enemy_in_the_open_and_not_the_one_behind_a_wall():
    cover = wall(58, top=30, bottom=45, cover=3)
    order = first(blue("ana", 20, **FIRST), orange("hid", 61, 40), orange("bare", 61, 60), cover)
    assert order == orders.Attack("ana", "bare", "rifle")


def test_it_takes_cover_from_a_gun_that_it_cannot_answer():
    cannon = weapon("cannon", damage=4, range_k=40, energy=4)
    hedge = wall(50, top=56, bottom=64, cover=3)
    ana = blue("ana", 44, kit=[SWORD, VEST], **FIRST)
    battle = Battle(scenario(ana, orange("bruno", 105, kit=[cannon], agi=8, rea=4), hedge), 1)
    activation(battle)
    lines = sight.lines_to(battle.table, battle.table["bruno"], battle.table["ana"])
    assert lines.cover.value == 3


def test_it_shells_an_enemy_alone_but_not_one_beside_a_friend():
    ana, bruno = blue("ana", 20, kit=[GRENADE], agi=7, **FIRST), orange("bruno", 60)
    assert first(ana, bruno) == orders.Attack("ana", "bruno", "grenade")
    battle = Battle(scenario(ana, blue("ben", 60, 56, rea=3), bruno), 1)
    assert not any(isinstance(each, orders.Attack) for each in activation(battle))


def test_it_goes_to_a_zone_and_stays_there():
    hill = Zone(id="hill", name="Hill", polygon=box(30, 40, 70, 80), points=2)
    battle = unopposed(blue("ana", 20, **FIRST), orange("bruno", 190, **HARMLESS), hill, rounds=3)
    assert scoring.totals(battle.table)["blue"] == 6


@pytest.mark.parametrize("grid", [False, True])
def test_it_opens_a_door_to_fetch_an_objective_and_brings_it_home(grid):
    walls = (
        wall(40, 3, id=f"wall{a}", top=a, bottom=b, climbable=False)
        for a, b in ((0, 45), (54, 100))
    )
    home = Zone(id="home", name="Home", polygon=box(10, 20, 40, 60), points=0)
    crown = Objective(id="crown", name="Crown", at=(55.5, 49.5), points=5, goal="home")
    battle = unopposed(
        blue("ana", 20, **FIRST), orange("bruno", 190, **HARMLESS), *walls,
        door(40, top=45, bottom=54), home, crown, rules={"grid": grid}, rounds=4,
    )  # fmt: skip
    assert scoring.totals(battle.table)["blue"] == 5


def test_it_uses_a_marker():
    lever = Marker(id="lever", name="Lever", at=(30, 30), points=3)
    battle = unopposed(blue("ana", 20, **FIRST), orange("bruno", 190, **HARMLESS), lever, rounds=2)
    assert battle.table.used_markers == ("lever",)


def test_it_leaves_by_the_exit_but_keeps_one_behind_so_as_not_to_lose():
    battle = unopposed(
        blue("ana", 20, **FIRST), blue("ben", 20, 60), orange("bruno", 190, **HARMLESS),
        side("blue", exit_edge="left"), scoring=Scoring(exit=3), rounds=3,
    )  # fmt: skip
    assert scoring.totals(battle.table)["blue"] == 3
    assert battle.result.winner == "blue"


def test_it_charges_from_charging_distance():
    order = first(blue("ana", 20, kit=[SWORD], **FIRST), orange("bruno", 40, kit=[SWORD]))
    assert order == orders.Charge("ana", "bruno", "sword")


def test_it_walks_over_to_revive_a_friend():
    battle = Battle(
        scenario(blue("ana", 20, **FIRST), blue("ben", 20, 58), orange("bruno", 190)), 1
    )
    battle.apply(orders.RefereeSet("ben", wounds=4))
    assert activation(battle)[1] == orders.Heal("ana", "ben")


def test_it_casts_at_what_only_magic_hurts():
    dart = Spell(id="dart", name="Dart", target="enemy", effects=(Damage(2),))
    mage = blue("ana", 20, kit=[RIFLE, dart], intelligence=7, **FIRST)
    order = first(mage, orange("ghost", 35, traits=["incorporeal"]))
    assert order == orders.Attack("ana", "ghost", "dart")


def test_a_squad_rounds_a_wall_and_stays_in_structure():
    block = wall(40, 3, top=48, bottom=60, climbable=False)
    battle = Battle(scenario(abreast("reds", blue, 4, 25, **FIRST), orange("bruno", 190), block), 1)
    activation(battle)
    members = battle.table.standing("reds")
    assert len(members) == 4
    assert len(squads.parts(battle.table, members)) == 1
    assert all(each.at[0] > 41 for each in members)


def test_it_drives_its_cargo_home():
    home = Zone(id="home", name="Home", polygon=box(120, 140, 10, 30), points=0)
    lorry = blue("lorry", 20, kit=(), mov=3, seats=2, base_cm=6)
    box_ = Objective(id="box", name="Box", carrier="ana", points=5, goal="home")
    battle = unopposed(
        blue("ana", aboard="lorry", **FIRST), lorry, orange("bruno", 190, 90, **HARMLESS),
        wall(70, 3, top=0, bottom=55), home, box_, rounds=3,
    )  # fmt: skip
    assert scoring.totals(battle.table)["blue"] == 5


def test_a_formation_turns_into_a_flank():
    ours = formation("wing", blue, 6, 55, 28, kit=[SWORD], facing=45, **FIRST)
    battle = Battle(scenario(ours, formation("pikes", orange, 9, 62, kit=[SWORD, VEST])), 1)
    assert {orders.Attack, orders.Charge} & {type(each) for each in activation(battle)}
    assert formations.side_struck(battle.table, "wing", "pikes") == "flank"


def test_a_formation_keeps_away_from_one_that_would_crush_it():
    ours = formation("wing", blue, 6, 55, 28, kit=[SWORD], facing=45, **FIRST)
    battle = Battle(scenario(ours, formation("giants", orange, 16, 62, kit=[SWORD], con=9)), 1)
    activation(battle)
    assert not foes_of(battle.table, "wing")


def test_a_formation_lets_an_advancing_enemy_walk_into_its_charge():
    """The enemy goes first, and would be within a march of a block that came on too."""
    ours = formation("ours", blue, 9, 20, kit=[SWORD], rea=3)
    battle = Battle(scenario(ours, formation("theirs", orange, 9, 110, kit=[SWORD]), rounds=6), 1)
    given = []
    while battle.pending and not foes_of(battle.table, "ours") and battle.table.round < 4:
        side = battle.pending.side
        given.append(bots.choose("tactician" if side == "blue" else "rusher", battle.pending))
        battle.apply(given[-1])
    assert [each.unit for each in given if isinstance(each, orders.Charge)] == ["ours"]


def test_the_first_of_a_squad_does_not_leave_a_mate_who_is_held_in_a_melee():
    hill = Zone(id="hill", name="Hill", polygon=box(40, 50, 10, 20), points=3)
    reds = abreast("reds", blue, 2, 25, **FIRST)
    x, y = Battle(scenario(reds, orange("bruno", 190)), 1).table.standing("reds")[1].at
    battle = Battle(scenario(reds, orange("ogre", x, y + 2.5, kit=[SWORD], con=10), hill), 1)
    activation(battle)
    assert len(battle.table.standing("reds")) == 2


def test_a_friend_escorts_whoever_carries_the_prize():
    home = Zone(id="home", name="Home", polygon=box(0, 10, 0, 10), points=0)
    crown = Objective(id="crown", name="Crown", carrier="ana", points=5, goal="home")
    ana, ben = blue("ana", 80, rea=3), blue("ben", 105, kit=[SWORD], **FIRST)
    battle = Battle(scenario(ana, ben, orange("bruno", 190, **HARMLESS), home, crown), 1)
    activation(battle)
    assert math.dist(battle.table["ben"].at, battle.table["ana"].at) < 15


def test_it_spends_fortune_on_a_failed_defence_and_keeps_the_last_from_a_miss():
    answers, bruno = {}, orange("bruno", 50, kit=[weapon("cannon", 4, range_k=20)], con=9)
    for seed in range(30):
        ana = blue("ana", 20, kit=[RIFLE, VEST], fortune=1)
        battle = Battle(scenario(ana, bruno, rounds=3), seed)
        while battle.pending and battle.table.round == 1:
            order = bots.choose("tactician", decision := battle.pending)
            if decision.kind == "fortune" and decision.at_stake.damage > 1:  # not its own fumble
                answers[decision.rolls[0].check.purpose] = type(order)
            battle.apply(order)
        if len(answers) == 2:
            break
    assert answers == {"defense": orders.SpendFortune, "hit": orders.Decline}


def test_it_reacts_only_with_ene_that_its_activation_left_over():
    def answer(rea):
        battle = Battle(scenario(blue("ana", 20, rea=rea), orange("bruno", 60, rea=5)), 1)
        if battle.table.acting == "ana":
            battle.apply(orders.EndActivation())
        battle.apply(orders.Move("bruno", ((57, 50),)))
        return bots.choose("tactician", battle.pending)

    assert answer(6) == orders.Attack("ana", "bruno", "rifle")
    assert answer(4) == orders.Decline()


def test_it_deploys_on_the_side_of_the_prize():
    hill = Zone(id="hill", name="Hill", polygon=box(30, 40, 80, 90), points=2)
    order = first(blue("ana"), orange("bruno", 190), side("blue", deploy=box(0, 20)), hill)
    assert math.dist(order.at, (18, 85)) < 3
