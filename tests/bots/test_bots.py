"""What holds for every bot."""

import pickle

import pytest

from tests.scenes import RIFLE, SWORD, VEST, abreast, blue, orange, scenario, wall
from wartime_sim import bots, load_scenario
from wartime_sim.bots import harm
from wartime_sim.engine.battle import Battle
from wartime_sim.model import orders
from wartime_sim.storage.scenario_file import bundled_scenarios


def skirmish(**keys):
    return scenario(
        abreast("blues", blue, 2, 20), blue("ana", 20, 30, kit=[SWORD], fortune=1),
        abreast("reds", orange, 2, 70), orange("bruno", 70, 30, kit=[SWORD]),
        wall(45, top=40, bottom=55), rounds=2, **keys,
    )  # fmt: skip


def played(name, seed, **keys):
    battle = Battle(skirmish(**keys), seed)
    bots.play_out(battle, {"blue": name, "orange": name}, seed)
    return battle


@pytest.mark.parametrize("name", bots.BOTS)
def test_the_same_seed_gives_the_same_battle(name):
    battle = played(name, 3)
    assert battle.result
    assert played(name, 3).steps == battle.steps


@pytest.mark.parametrize("name", bots.BOTS)
def test_a_bot_remembers_nothing_and_knows_no_dice(name):
    """Each order comes again from a copy of the position, in a battle that will roll other dice."""
    battle = played(name, 4)
    settled = [n for n, step in enumerate(battle.steps[:-1], 1) if step.settled]
    for count in reversed(settled[::3]):
        copy, steps = pickle.loads(pickle.dumps((battle.scenario, battle.steps[:count])))
        resumed = Battle.resume(copy, 999, steps)
        assert bots.choose(name, resumed.pending, 4) == battle.steps[count].order


def test_a_bot_leaves_real_dice_to_the_program():
    battle = Battle(skirmish(rules={"real_dice": True}), 1)
    assert bots.choose("tactician", battle.pending) == orders.Rolled()


def test_an_unknown_bot_is_named_with_those_that_there_are():
    with pytest.raises(ValueError, match=r"'genius'.*tactician"):
        bots.choose("genius", Battle(skirmish(), 1).pending)


def test_the_rusher_closes_just_into_range_and_shoots():
    battle = Battle(scenario(blue("ana", 20, rea=5), orange("bruno", 91, energy=0)), 1)
    battle.apply(bots.choose("rusher", battle.pending))
    assert battle.table["ana"].energy == 7  # 68.5 cm apart, and the rifle carries 60
    assert bots.choose("rusher", battle.pending) == orders.Attack("ana", "bruno", "rifle")


@pytest.mark.parametrize("gap_cm, arms", [(30, RIFLE), (2.5, SWORD)])
def test_the_tacticians_odds_are_the_rules_own(gap_cm, arms):
    """With CON 1, any wound is a fall, so the share taken is the chance of one."""
    bruno = orange("bruno", 20 + gap_cm, kit=[VEST], con=1)
    battle = Battle(scenario(blue("ana", 20, kit=[arms], agi=6, rea=5), bruno), 1)
    preview = battle.preview(orders.Attack("ana", "bruno"))
    plan, frame = preview.plan, harm.frame_of(battle.table, battle.table["bruno"])
    if plan.counter:  # the defender's own fumble, a tenth of the time, is left out
        share = harm.blow(frame, 2, plan.hit.target, plan.counter.target)
        assert share <= preview.odds.down <= share + harm.fumble(frame)
    else:
        assert harm.shot(frame, 2, plan.hit.target) == pytest.approx(preview.odds.down)


@pytest.mark.parametrize("name", bundled_scenarios())
def test_the_tactician_plays_the_first_round_of_each_bundled_scenario(name):
    battle = Battle(load_scenario(name), 1)
    while battle.pending and battle.table.round < 2:
        battle.apply(bots.choose("tactician", battle.pending))
        assert len(battle.steps) < 500
    assert any(isinstance(step.order, orders.Move) for step in battle.steps)
