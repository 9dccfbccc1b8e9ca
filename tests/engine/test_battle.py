import numpy as np
import pytest
from msgspec.structs import replace

from tests.engine.tables import crowded, crowded_with_groups, play, through_json
from tests.scenes import blue, door, green, orange, refused, scenario, scene, squad, wall
from wartime_sim.engine.battle import Battle
from wartime_sim.engine.dice import SeededDice
from wartime_sim.model.orders import (
    Attack,
    Concede,
    Decline,
    EndActivation,
    Face,
    GoOn,
    Move,
    SpendFortune,
    Together,
    WorkDoor,
)
from wartime_sim.model.phrase import Refused

SHOT = Attack("ana", "bruno")
WALK = Move("ana", ((32, 50),))


def everything(battle):
    pending = battle.pending
    told = ("side", "kind", "units", "rolls", "rest", "fighter")
    asked = pending and tuple(getattr(pending, each) for each in told)
    return battle.table, list(battle.steps), asked


def watched(**ana):
    return scene(blue("ana", 20, **ana), orange("bruno", 60), reactions=True)


@pytest.mark.parametrize(
    "order", [Move("ana", ((10, 50),)), Face("ana", 90), WorkDoor("ana", "door"), EndActivation()]
)
def test_undo_restores_everything(order):
    battle = scene(blue("ana", 20), orange("bruno", 160), door(21.25))
    before = everything(battle)
    with refused("RND-3"):
        battle.undo()
    battle.do(order)
    battle.undo()
    assert everything(battle) == before


def test_a_declined_reaction_does_not_end_undo():
    battle = watched()
    before = everything(battle)
    battle.do(WALK)
    battle.do(Decline())
    battle.undo()
    assert everything(battle) == before


@pytest.mark.parametrize(
    ("played", "rule"),
    [
        ([(SHOT, 9), (Decline(),), (Decline(),)], "CHK-1"),
        ([(SHOT, 9)], "CHK-1"),
        ([(SHOT, 9), (Decline(),)], "CHK-1"),
        ([(WALK,), (Move("bruno", ((60, 53),)),)], "ACT-2"),
    ],
)
def test_undo_stops_at_a_die_or_a_reaction_unless_agreed(played, rule):
    battle = watched(fortune=1)
    start = everything(battle)
    for order in played:
        battle.do(*order)
    before = everything(battle)
    with refused(rule):
        battle.undo()
    assert everything(battle) == before
    battle.undo(agreed=True)
    assert everything(battle) == start


def test_going_on_after_a_reaction_can_be_undone_back_to_the_question():
    battle = watched()
    battle.do(WALK)
    battle.do(Attack("bruno", "ana"), 9)
    before = everything(battle)
    battle.do(GoOn())
    battle.undo()
    assert everything(battle) == before


@pytest.mark.parametrize(("make", "seed"), [(crowded, 0), (crowded, 1), (crowded_with_groups, 9)])
def test_in_any_battle_undo_gives_an_earlier_moment_or_is_refused(make, seed):
    played = play(make(seed), seed)
    battle = Battle(played.scenario, seed)
    moments = [everything(battle)]
    for step in played.steps[1:]:
        battle.apply(step.order)
        moments.append(everything(battle))
        try:
            battle.undo()
        except Refused:
            assert everything(battle) == moments[-1]
            continue
        assert everything(battle) == moments[len(battle.steps) - 1]
        assert battle.table.dice_rolled == moments[-1][0].dice_rolled
        for again in played.steps[len(battle.steps) : len(moments)]:
            assert battle.apply(again.order) == again.events


@pytest.mark.parametrize(
    ("make", "kinds", "first"),
    [(crowded, set(), 0), (crowded_with_groups, {"divide"}, 4)],
    ids=["lone", "groups"],
)
def test_resuming_from_any_step_gives_the_same_decision_and_the_same_next_roll(make, kinds, first):
    missing = {"act", "react", "continue", "fortune", *kinds}
    for seed in range(first, 20):
        missing -= resume_everywhere(make(seed), seed)
        if not missing:
            break
    assert not missing


def resume_everywhere(scenario, seed):
    """Returns the kinds of decision that were met."""
    moments = {}

    def note(battle):
        moments[len(battle.steps)] = everything(battle)

    played = play(scenario, seed, watch=note)
    steps = through_json(played.steps)
    for count, moment in moments.items():
        battle = Battle.resume(played.scenario, seed, steps[:count])
        assert everything(battle) == moment
        assert battle.apply(steps[count].order) == steps[count].events
    return {asked[1] for *_, asked in moments.values()}


def test_an_unfinished_action_that_now_comes_out_differently_is_dropped():
    battle = Battle(scenario(blue("ana", 20, rea=5), orange("bruno", 60)), 1)
    before = everything(battle)
    battle.apply(WALK)
    stale = replace(battle.steps[1], events=battle.steps[1].events[:-1])
    assert everything(Battle.resume(battle.scenario, 1, [battle.steps[0], stale])) == before


def test_a_preview_rolls_nothing_and_foresees_dice_and_reactions():
    battle = scene(blue("ana", 20), orange("bruno", 60), wall(10, 0.8))
    before = everything(battle)
    seen = [battle.preview(each) for each in (WALK, SHOT, Face("ana", 9))]
    assert [(each.energy, each.rolls_dice, len(each.reactions)) for each in seen] == [
        (4, False, 1),
        (4, True, 0),
        (0, False, 0),
    ]
    assert everything(battle) == before


def test_a_refusal_in_mid_action_changes_nothing():
    battle = scene(blue("ana", 20, fortune=1), orange("bruno", 60), green("gil", 150))
    battle.do(SHOT, 9)
    before = everything(battle)
    for order in (Concede("green"), GoOn(), WALK):
        for give in (battle.preview, battle.apply):
            with pytest.raises(Refused):
                give(order)
    assert everything(battle) == before
    battle.do(SpendFortune(), 9, 2)
    assert battle.pending.kind == "act"


def test_orders_may_be_built_from_lists_and_arrays_but_not_from_nonsense():
    battle = scene(blue("ana", 20), orange("bruno", 160))
    battle.apply(Move("ana", [np.array([23, 50])]))
    assert battle.steps[-1].order == Move("ana", ((23.0, 50.0),))
    for nonsense in ("attack", Move("ana", (23, 50))):
        with pytest.raises(TypeError):
            battle.apply(nonsense)


def test_a_squads_order_is_searched_for_numbers_that_are_not_finite():
    battle = scene(squad("pair", blue("ana", 20), blue("abel", 20, 54)), orange("bruno", 160))
    with refused("BAS-2", "finite"):
        battle.apply(Together("pair", (Move("ana", ((23, 50),), facing=np.nan),)))


def test_seeded_dice_are_fair_and_depend_only_on_seed_and_count():
    faces = SeededDice(7).roll(0, 5000, 10)
    assert all(430 < faces.count(face) < 570 for face in range(1, 11))
    assert SeededDice(7).roll(40, 9, 10) == faces[40:49] != SeededDice(8).roll(40, 9, 10)
    assert faces[:8] == (6, 2, 9, 5, 8, 6, 4, 4)  # old logs resume on these
