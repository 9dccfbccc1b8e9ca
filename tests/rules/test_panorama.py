"""Sight between all pairs, against a plain loop over lines and pieces and against play's own."""

import random

import pytest

from tests.engine.tables import crowded_with_groups
from tests.engine.whole_book import whole_book
from tests.geometry.scatter import scattered
from tests.scenes import blue, orange, scenario, wall
from tools.bench_tables import USUAL, PlainSight, strewn
from wartime_sim.engine.battle import Battle
from wartime_sim.model.table import set_out
from wartime_sim.rules.panorama import Panorama
from wartime_sim.rules.sight import in_sight, lines_to


def in_play(table, viewer, target):
    lines = lines_to(table, viewer, target)
    assert in_sight(table, viewer, target) == lines.sight
    return lines.sight, lines.cover.value if lines.cover else 0


def sampled(table, viewers, each):
    """Pairs, with the panorama's answer."""
    panorama, dice = Panorama(table), random.Random(2)
    everyone = panorama.targets
    for viewer in dice.sample(everyone, min(viewers, len(everyone))):
        view = panorama.view(viewer)
        for index in dice.sample(range(len(everyone)), min(each, len(everyone))):
            if everyone[index] is not viewer:
                yield viewer, everyone[index], (bool(view.sight[index]), int(view.cover[index]))


@pytest.mark.rule("SEE-3", "SEE-6")
@pytest.mark.parametrize("name", ["usual", "ford", "mill"])
def test_sight_and_cover_agree_with_a_plain_loop(name):
    table = set_out(strewn(USUAL)) if name == "usual" else scattered(name, 0)
    plain, answers = PlainSight(table), set()
    for viewer, target, answer in sampled(table, viewers=20, each=12):
        assert answer == in_play(table, viewer, target) == plain.between(viewer, target)
        answers.add(answer)
    assert {seen for seen, _ in answers} == {True, False}
    assert len({cover for _, cover in answers}) >= 3


@pytest.mark.rule("SEE-3", "SEE-6")
def test_a_battle_tells_of_sight_between_all_who_are_on_the_table():
    hidden, waiting = orange("boris", 60, 20), orange("berta", None, None)
    things = blue("ana", 20), orange("bruno", 60), hidden, wall(40, 2, top=25, bottom=40)
    sight = Battle(scenario(*things), 1).sight()
    assert {viewer: set(seen) for viewer, seen in sight.items()}["ana"] == {"bruno", "boris"}
    assert sight["ana"]["bruno"] == (True, 0)
    assert not sight["ana"]["boris"].line_of_sight
    assert not sight["boris"]["ana"].line_of_sight
    assert Panorama(set_out(scenario(waiting))).targets == []


@pytest.mark.rule("SEE-3", "SEE-6", "FRM-2", "MOV-10")
@pytest.mark.parametrize("make", [crowded_with_groups, whole_book])
@pytest.mark.parametrize("seed", range(4))
def test_a_panorama_agrees_with_play_about_groups_riders_and_flyers(make, seed):
    battle = Battle(make(seed), seed)
    while battle.pending.kind == "deploy":
        battle.apply(battle.pending.options[0])
    pairs = list(sampled(battle.table, viewers=12, each=12))
    assert pairs
    for viewer, target, answer in pairs:
        assert answer == in_play(battle.table, viewer, target)
