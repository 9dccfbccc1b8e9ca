"""Injuries count as wounds in a battle's figures."""

from tests.scenes import blue, orange, scene
from tests.wounded import DETAILED, gun
from wartime_sim.model.orders import Attack
from wartime_sim.replay.statistics import statistics
from wartime_sim.replay.timeline import Timeline
from wartime_sim.rules.scoring import totals


def test_wound_points_are_dealt_and_taken_and_shock_marks_a_casualty():
    battle = scene(
        blue("ana", 20, kit=[gun(4)]), orange("bruno", 50), orange("cai", 190), rules=DETAILED
    )
    battle.do(Attack("ana", "bruno"), 4, 9, 5, 3, 4)  # hit, defence, location, shock
    points = battle["bruno"].track.wounds
    assert points == 2 and battle["bruno"].casualty
    timeline = Timeline(battle.scenario, battle.steps)
    figures = [(each.id, each.dealt, each.taken) for each in statistics(timeline, totals).units]
    assert figures == [("ana", 2, 0), ("bruno", 0, 2), ("cai", 0, 0)]
    assert [each.unit for each in timeline.marks if each.kind == "casualty"] == ["bruno"]
