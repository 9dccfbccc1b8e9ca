"""The referee's hand, and real dice."""

import pytest

from tests.scenes import (
    GRENADE,
    blue,
    checks,
    formation,
    of,
    orange,
    refused,
    scenario,
    scene,
    wall,
)
from wartime_sim.engine.battle import Battle
from wartime_sim.model import events as ev
from wartime_sim.model.orders import (
    Attack,
    EndActivation,
    Move,
    RefereeAdd,
    RefereeDice,
    RefereePlace,
    RefereeRoll,
    RefereeSet,
    Rolled,
    SpendFortune,
)
from wartime_sim.rules.rounds import order_of_play


def duel(*more, **keys):
    return scene(blue("ana", 20), orange("bruno", 50), *more, **keys)


@pytest.mark.rule("TAB-1")
def test_the_referee_moves_anyone_anywhere_at_no_cost():
    battle = duel(wall(100, 3), reactions=True)
    events = battle.do(RefereePlace("bruno", (150, 10), 90))
    assert events[0] == ev.Refereed("place", "bruno")
    bruno = battle["bruno"]
    assert (bruno.at, bruno.facing, bruno.energy, bruno.moved_cm) == ((150, 10), 90, 10, 0)
    assert (battle.pending.kind, battle.table.acting) == ("act", "ana")


@pytest.mark.rule("TAB-1", "BAS-1")
def test_but_bases_must_fit():
    with refused("BAS-1", "overlap"):
        duel().do(RefereePlace("bruno", (21, 50)))
    with refused("MOV-8"):
        duel(wall(100, 3)).do(RefereeAdd("ana", "blue", (100, 50)))


@pytest.mark.rule("TAB-1", "FRM-7")
def test_a_formation_is_moved_whole():
    battle = duel(formation("pikes", orange, 4, 100, width=2))
    battle.do(RefereePlace("pikes1", (101, 50)))
    assert sorted({x for x, _ in battle.each("pikes", "at")}) == [99.75, 102.25]


@pytest.mark.rule("TAB-1")
def test_one_who_is_added_acts_this_round():
    battle = duel()
    battle.do(RefereeAdd("bruno", "blue", (20, 20)))
    added = battle.turn_of("bruno+1")["bruno+1"]
    assert (battle.table.round, added.side, added.energy) == (1, "blue", 10)


@pytest.mark.rule("TAB-1", "COM-2", "COM-3")
@pytest.mark.parametrize(
    ("keys", "status", "wounds", "energy"),
    [
        ({"wounds": 3}, "active", 3, 10),
        ({"wounds": 4}, "unconscious", 4, 0),
        ({"status": "dead"}, "dead", 8, 0),
        ({"status": "left"}, "left", 0, 0),
        ({"energy": 15}, "active", 0, 15),
    ],
)
def test_wounds_and_status_are_set_together(keys, status, wounds, energy):
    battle = duel(orange("carla", 190))
    battle.do(RefereeSet("bruno", **keys))
    bruno = battle["bruno"]
    assert (bruno.status, bruno.wounds, bruno.energy) == (status, wounds, energy)


@pytest.mark.rule("TAB-1")
def test_the_dead_come_back_only_where_there_is_room():
    battle = duel(orange("carla", 190))
    battle.do(RefereeSet("bruno", status="dead"))
    battle.do(RefereePlace("ana", (50, 50)))
    with refused("BAS-1"):
        battle.do(RefereeSet("bruno", status="active"))
    battle.do(RefereePlace("ana", (20, 50)))
    battle.do(RefereeSet("bruno", status="active"))
    assert (battle["bruno"].status, battle["bruno"].wounds) == ("active", 3)


@pytest.mark.rule("TAB-1")
def test_free_dice():
    battle = duel()
    assert of(ev.DiceRolled, battle.do(RefereeRoll(2, 6), 5, 1))[0].faces == (5, 1)
    with refused("TAB-1", "dice"):
        battle.do(RefereeRoll(0))


@pytest.mark.rule("TAB-1")
def test_the_referee_waits_for_the_end_of_an_action():
    battle = duel(reactions=True)
    battle.do(Move("ana", ((29, 50),)))
    with refused("TAB-1", "until the action is over"):
        battle.do(RefereeSet("ana", energy=1))


def real(**keys):
    made = scenario(blue("ana", 20, **keys), orange("bruno", 50), rules={"real_dice": True})
    battle = Battle(made, 1)
    for side, face in (("blue", 2), ("orange", 7)):
        assert (battle.pending.kind, battle.pending.side) == ("roll", side)
        battle.apply(Rolled((face,)))
    return battle


@pytest.mark.rule("TAB-2")
def test_each_side_is_asked_for_its_own_dice():
    battle = real()
    assert not checks(battle.apply(Attack("ana", "bruno")))
    assert (battle.pending.side, battle.pending.throw.checks[0].target) == ("blue", 4)
    assert checks(battle.apply(Rolled((3,)))) == [("ana", "hit", 4)]
    assert battle.pending.side == "orange"
    assert checks(battle.apply(Rolled((7,)))) == [("bruno", "defense", 0)]
    assert battle.table["bruno"].wounds == 2
    assert battle.table["ana"].energy == 6


@pytest.mark.rule("TAB-2", "CHK-5")
def test_fortune_asks_for_the_die_again():
    battle = real(fortune=1)
    for order in (Attack("ana", "bruno"), Rolled((9,)), SpendFortune(), Rolled((2,)), Rolled((8,))):
        battle.apply(order)
    assert (battle.table["bruno"].wounds, battle.table["ana"].fortune) == (2, 0)


@pytest.mark.rule("TAB-2")
@pytest.mark.parametrize("order", [Rolled((11,)), Rolled((0,)), Rolled((1, 2)), EndActivation()])
def test_only_faces_of_the_dice_asked_for_are_taken(order):
    battle = real()
    battle.apply(Attack("ana", "bruno"))
    with refused("TAB-2"):
        battle.apply(order)


@pytest.mark.rule("TAB-2")
def test_the_program_rolls_when_asked_to_and_once_real_dice_are_put_away():
    battle = real()
    battle.apply(Attack("ana", "bruno"))
    assert len(checks(battle.apply(Rolled()))) == 1
    battle = real()
    battle.apply(RefereeDice(real=False))
    assert checks(battle.apply(Attack("ana", "bruno")))


@pytest.mark.rule("TAB-2")
def test_a_battle_resumes_at_any_die():
    battle = real(kit=[GRENADE])
    for order in (Attack("ana", "bruno"), Rolled((9,)), Rolled((1,)), Rolled((1,))):
        battle.apply(order)
    for count in range(1, len(battle.steps)):
        resumed = Battle.resume(battle.scenario, battle.seed, battle.steps[:count])
        assert resumed.apply(battle.steps[count].order) == battle.steps[count].events


@pytest.mark.rule("TAB-2", "RND-1")
def test_there_is_no_order_of_play_until_real_dice_settle_the_initiative():
    made = scenario(blue("ana", 20), orange("bruno", 50), rules={"real_dice": True})
    assert order_of_play(Battle(made, 0).table) == []
