import random

import pytest

from tests.play.players import aggressive
from tests.scenes import GRENADE, SWORD, blue, formation, of, orange, scenario, scene, squad
from wartime_sim.engine.battle import Battle
from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check
from wartime_sim.model.orders import Attack, Divide
from wartime_sim.replay.statistics import Luck, statistics
from wartime_sim.replay.timeline import Timeline
from wartime_sim.rules.scoring import totals

FIELD = scenario(
    blue("ana", 20), blue("abel", 20, 60), squad("wolves", orange("w1", 50), orange("w2", 50, 54))
)


def told(*steps):
    return statistics(Timeline(FIELD, [ev.Step(None, events) for events in steps]), totals)


def wounds(figures):
    return {unit.id: (unit.dealt, unit.taken) for unit in figures.units}


def of_battle(battle):
    return statistics(Timeline(battle.scenario, battle.steps), totals)


def rolled(unit, purpose, target, face):
    check = Check(unit, purpose, "agi", target)
    return ev.Checked(check, face, target, target / 10, face <= target)


def test_score_and_strength_stand_as_each_round_ended():
    figures = told(
        (ev.RoundBegan(1, {}, {}),),
        (ev.Wounded("w1", 5, "unconscious", 0, "blue"),),
        (ev.Scored("orange", 3, "zone", "hill"), ev.RoundBegan(2, {}, {})),
        (ev.Healed("w1", 5, 0, "active"), ev.Wounded("ana", 9, "dead", 0, "orange")),
    )
    assert figures.score == {"blue": [0, 1, 0], "orange": [0, 3, 4]}
    assert figures.strength == {"blue": [2, 2, 1], "orange": [2, 1, 2]}


def test_luck_is_checks_passed_against_their_chances():
    rolls = [("ana", 3, 1), ("abel", 5, 10), ("ana", 4, 4), ("w2", 9, 10)]
    luck = told(tuple(rolled(unit, "hit", target, face) for unit, target, face in rolls)).luck
    assert luck["blue"] == Luck(3, 2, pytest.approx(1.2), 1, 1)
    assert (luck["blue"].surplus, luck["orange"].surplus) == pytest.approx((0.8, -0.9))


def test_a_wound_is_dealt_by_who_struck_and_a_fumble_by_nobody():
    figures = told(
        (ev.ActionBegan("ana", "shoot", "w1"), rolled("ana", "hit", 5, 2)),
        (ev.Wounded("w1", 2, "active", 0, "blue"), ev.Wounded("w2", 1, "active", 0, "blue")),
        (ev.ActionBegan("w2", "move"), ev.ActionBegan("abel", "shoot", "w2", reaction=True)),
        (ev.Wounded("w2", 1, "active", 0, "blue"), ev.Wounded("abel", 2, "active", 0)),
        (ev.ActionBegan("ana", "fight", "w1"), rolled("w1", "defense", 3, 1)),
        (ev.HitAutomatically("ana", "riposte", 1), ev.Wounded("ana", 1, "active", 0, "orange")),
    )
    assert wounds(figures) == {"ana": (3, 1), "abel": (1, 2), "wolves": (1, 4)}


def test_in_a_melee_of_three_each_formation_has_its_own_wounds():
    keys = {"width": 4, "kit": [SWORD], "con": 20}
    battle = scene(
        formation("p", blue, 4, 20, **keys),
        formation("o", orange, 4, 22.5, 45 + 2.5, **keys | {"width": 2}),
        formation("g", orange, 4, 22.5, 55 - 2.5, **keys | {"width": 2}),
    )
    battle.do(Attack("p", "o"))
    misses = (9, 9, 9, 9)
    battle.do(Divide((("o", 2), ("g", 2))), *misses, *(2, 9, 9, 9), *misses, 9)
    assert wounds(of_battle(battle)) == {"p": (0, 2), "o": (2, 0), "g": (0, 0)}


def test_every_wound_from_an_enemy_is_somebodys():
    keys = {"con": 9, "fortune": 1, "rea": 6}
    forces = [
        blue("ana", 30, kit=[GRENADE], **keys),
        blue("abel", 40, kit=[SWORD], **keys),
        squad("wolves", orange("w1", 50, **keys), orange("w2", 50, 54, **keys)),
    ]
    battle, chooser = Battle(scenario(*forces, rounds=3), 2), random.Random(1)
    while battle.pending:
        battle.apply(aggressive(battle, chooser))
    hurt = [each for step in battle.steps for each in of(ev.Wounded, step.events)]
    units = of_battle(battle).units
    for side in ("blue", "orange"):
        dealt = sum(unit.dealt for unit in units if unit.side == side)
        assert dealt == sum(each.wounds for each in hurt if each.by == side) > 0
    assert sum(unit.taken for unit in units) == sum(each.wounds for each in battle.table)


def test_a_battle_without_steps_has_only_its_start():
    assert told().strength == {"blue": [2], "orange": [2]}
