"""What the engine leaves undone to save time or memory makes no difference to its answers."""

import random
from collections import Counter

import pytest

from tests.engine.tables import choose, crowded, crowded_with_groups
from tests.scenes import blue, orange, scenario
from wartime_sim.engine.battle import Battle
from wartime_sim.model.orders import Face
from wartime_sim.rules.reactions import anyone_may_react, reactors


@pytest.mark.parametrize("make", [crowded, crowded_with_groups])
def test_shuffled_options_and_quick_reaction_checks_agree_with_the_full_lists(make):
    battle, dice, answers = Battle(make(3), 3), random.Random(3), set()
    while (pending := battle.pending) and len(battle.steps) < 40:
        assert Counter(pending.shuffled(dice)) == Counter(pending.options)
        table = battle.table
        actors = [each.id for each in table.standing(table.acting)] if table.acting else []
        for side in table.initiative if actors else ():
            answers.add(quick := anyone_may_react(table, side, actors, ()))
            assert quick == any(reactors(table, side, actors, ()))
        battle.apply(choose(dice, pending.options))
    assert answers == {True, False}


def test_a_long_battle_keeps_few_tables_and_can_still_go_back_to_any():
    battle = Battle(scenario(blue("ana", 20), orange("bruno", 60)), 1)
    tables = [battle.table]
    for step in range(1, 700):
        battle.apply(Face(battle.table.acting, step / 2))
        tables.append(battle.table)
    assert sum(state is not None for state in battle._states) < 70
    for count in (699, 650, 649, 333, 332, 2, 1):
        battle.undo_to(count)
        assert (len(battle.steps), battle.table) == (count, tables[count - 1])
