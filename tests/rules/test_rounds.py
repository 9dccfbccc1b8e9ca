import pytest

from tests.scenes import (
    POTION,
    Scene,
    blue,
    box,
    green,
    of,
    orange,
    refused,
    scenario,
    scene,
    side,
    weapon,
)
from wartime_sim.model import events as ev
from wartime_sim.model.orders import (
    Activate,
    Attack,
    Concede,
    Deploy,
    EndActivation,
    EndBattle,
    Exit,
    Heal,
    Move,
    UseMarker,
    UsePotion,
)
from wartime_sim.model.profiles import Trait
from wartime_sim.model.scenario import Marker, Scoring, Zone
from wartime_sim.model.table import Result
from wartime_sim.rules.deployment import setup_problems
from wartime_sim.rules.rounds import order_of_play

SHOT = Attack("ana", "bruno")
GUN = weapon("gun", 4, range_k=30)
FAR = orange("far", 190, 5)
HILL = Zone(id="hill", name="Hill", polygon=box(10, 30), points=2)
ZONES = (side("blue", deploy=box(0, 20)), side("orange", deploy=box(20, 60)))


def activations(battle):
    return [e.unit for step in battle.steps for e in of(ev.ActivationBegan, step.events)]


def score(battle):
    return [(each.side, each.points, each.reason) for each in battle.table.score]


@pytest.mark.rule("RND-1", "RND-3")
def test_energy_is_kept_to_the_rounds_end_and_then_refilled_to_the_profiles():
    battle = scene(blue("ana", 20, energy=7), orange("bruno", 50))
    battle.do(SHOT, 9)
    assert battle.turn_of("bruno")["ana"].energy == 3
    assert [each.energy for each in battle.next_round().table] == [7, 10]


@pytest.mark.rule("RND-1")
@pytest.mark.parametrize(
    ("dice", "order"),
    [
        ((7, 2, 5), ("orange", "green", "blue")),
        ((4, 9, 4, 3, 3, 10, 2), ("green", "blue", "orange")),
    ],
)
def test_initiative_is_lowest_first_and_ties_roll_again(dice, order):
    battle = Scene(scenario(blue("ana", 20), orange("bruno", 50), green("gil", 80)), dice)
    assert (battle.table.initiative, battle.table.dice_rolled) == (order, len(dice))


@pytest.mark.rule("RND-2")
def test_phases_run_down_and_within_one_the_sides_take_turns():
    force = [blue(f"b{n}", 20, 9 * n + 9, rea=rea) for n, rea in enumerate((4, 4, 4, 1))]
    force += [orange(f"o{n}", 90, 9 * n + 9, rea=rea) for n, rea in enumerate((10, 4, 4, 1))]
    battle = Scene(scenario(*force, rounds=1), initiative=(8, 3))
    foreseen = order_of_play(battle.table)
    expected = ["o0", "o1", "b0", "o2", "b1", "b2", "o3", "b3"]
    assert activations(battle.next_round()) == expected == ["o0", *foreseen]


@pytest.mark.rule("RND-2")
def test_a_side_chooses_among_its_units_of_the_phase():
    battle = Scene(scenario(blue("ana", 20), blue("bea", 30), blue("slow", 40, rea=3), FAR))
    assert battle.pending.options == (Activate("ana"), Activate("bea"))
    for unit in ("slow", "far"):
        with refused("RND-2"):
            battle.do(Activate(unit))
    battle.do(Activate("bea"))
    assert battle.table.acting == "bea"


@pytest.mark.rule("RND-2")
def test_phases_are_fixed_at_the_refill():
    dazed = Trait(id="dazed", name="Dazed", attributes={"rea": -3})
    things = (blue("bea", 9), orange("bruno", 30, rea=5), dazed)
    horror = blue("ana", 20, rea=6, traits=["horror"])
    battle = scene(horror, *things, maluses=("dazed",), rounds=2)
    battle.do(Move("ana", ((27.5, 50),)), 9, 10)
    battle.next_round().next_round()
    assert activations(battle) == ["ana", "bruno", "bea", "ana", "bea", "bruno"]


@pytest.mark.rule("RND-3")
def test_actions_come_in_any_order_while_energy_lasts():
    battle = scene(blue("ana", 20), orange("bruno", 50), blue("bea", 9))
    battle.do(SHOT, 9)
    battle.do(Move("ana", ((23, 50),)))
    battle.do(SHOT, 9)
    for order in (Move("ana", ((27, 50),)), Move("bea", ((9, 53),))):
        with refused("RND-3"):
            battle.do(order)
    battle.do(Move("ana", ((26, 50),)))
    assert battle["ana"].energy == 0


@pytest.mark.rule("RND-4")
def test_deployment_goes_unit_by_unit_in_turn_inside_the_zone():
    battle = Scene(scenario(blue("ana"), blue("bea"), orange("bruno"), *ZONES))
    for order in (Deploy("bruno", (30, 50)), Deploy("ana", (18.76, 50)), EndActivation()):
        with refused("RND-4"):
            battle.do(order)
    battle.do(Deploy("bea", (18.75, 50), 45))
    with refused("MOV-6"):
        battle.do(Deploy("bruno", (24, 50)))
    battle.do(Deploy("bruno", (24.25, 50)))
    with refused("BAS-1"):
        battle.do(Deploy("ana", (17, 50)))
    assert battle.table.round == 0
    battle.do(Deploy("ana", (5, 5)), 1, 2)
    assert (battle.table.round, battle["bea"].facing) == (1, 45)


@pytest.mark.rule("RND-4")
def test_a_miniature_with_no_room_is_reported_and_stays_out():
    cramped = scenario(blue("ana"), blue("bea", 9), FAR, side("blue", deploy=box(0, 2)))
    assert [each.place for each in setup_problems(cramped)] == ["sides[blue].deploy"]
    assert Scene(cramped)["ana"].status == "left"


@pytest.mark.rule("RND-4")
def test_after_the_last_round_points_decide_and_equal_points_draw():
    things = (blue("ana", 20, kit=[GUN]), orange("bruno", 50), FAR)
    assert scene(*things, rounds=1).next_round().result == Result(None, "rounds")
    battle = scene(*things, rounds=1)
    battle.do(SHOT, 2, 5)
    battle.do(SHOT, 2, 5)
    assert score(battle) == []
    assert battle.next_round().result == Result("blue", "rounds")
    assert (score(battle), battle.pending) == ([("blue", 1, "casualty")], None)
    with refused("RND-4"):
        battle.do(EndActivation())


@pytest.mark.rule("RND-4")
def test_the_last_team_standing_wins_whatever_the_points():
    zone = Zone(id="camp", name="Camp", polygon=box(45, 55), points=9)
    ally = (green("gil", 90), side("green", team="blue"))
    battle = scene(blue("ana", 20, kit=[GUN]), orange("bruno", 50), *ally, zone).again("ana")
    with refused("COM-1"):
        battle.do(Attack("ana", "gil"))
    battle.do(SHOT, 2, 5)
    assert battle.result == Result("blue", "last_standing")


@pytest.mark.rule("RND-4")
def test_a_casualty_counts_for_the_enemy_that_last_wounded_it():
    battle = scene(blue("ana", 20, kit=[GUN]), orange("bruno", 50), green("gil", 80), FAR)
    battle.do(SHOT, 2, 5)
    battle.turn_of("gil").do(Attack("gil", "bruno"), 2, 5)
    battle.do(EndBattle())
    assert (score(battle), battle.result) == ([("green", 1, "casualty")], Result("green", "agreed"))


@pytest.mark.rule("RND-4")
def test_a_casualty_healed_in_time_scores_nothing():
    battle = scene(blue("ana", 20, kit=[GUN]), orange("bruno", 50), orange("cai", 52.5))
    battle.do(SHOT, 2, 5)
    battle.turn_of("cai").do(Heal("cai", "bruno"), 2)
    battle.do(EndBattle())
    assert score(battle) == []


@pytest.mark.rule("RND-4", "SEE-2")
@pytest.mark.parametrize(
    ("things", "holders"),
    [
        ([blue("ana", 31.25)], ["blue"]),
        ([blue("ana", 31.26)], []),
        ([blue("ana", 20, traits=["invisible"])], []),
        ([blue("ana", 20), orange("bruno", 20, 70)], []),
        ([blue("ana", 20), orange("bruno", 20, 70, traits=["invisible"])], ["blue"]),
        ([blue("ana", 20), green("gil", 20, 70), side("green", team="blue")], ["blue"]),
    ],
)
def test_a_zone_scores_at_each_rounds_end_for_the_only_team_in_it(things, holders):
    battle = scene(*things, FAR, HILL).next_round().next_round()
    assert score(battle) == [(holder, 2, "zone") for holder in holders] * 2


@pytest.mark.rule("RND-4")
def test_a_leader_downed_scores_and_may_end_the_battle():
    things = (blue("ana", 20, kit=[GUN]), orange("bruno", 50, leader=True), FAR)
    battle = scene(*things, scoring=Scoring(leader=3, ends_on_leader=True))
    battle.do(SHOT, 2, 5)
    assert (score(battle), battle.result) == ([("blue", 3, "leader")], Result("blue", "condition"))


@pytest.mark.rule("RND-4")
def test_a_score_or_a_marker_may_end_the_battle():
    battle = scene(blue("ana", 20), FAR, HILL, scoring=Scoring(ends_at_points=4))
    assert battle.next_round().result is None
    assert battle.next_round().result == Result("blue", "condition")
    bomb = Marker(id="bomb", name="Bomb", at=(22, 50), points=1, ends_battle=True)
    battle = scene(blue("ana", 20), FAR, bomb)
    battle.do(UseMarker("ana", "bomb"))
    assert battle.result == Result("blue", "condition")


@pytest.mark.rule("RND-4")
def test_leaving_by_the_exit_edge_costs_a_point_of_energy_and_scores():
    things = (blue("ana", 3), blue("bea", 30), FAR, side("blue", exit_edge="left"))
    battle = scene(*things, scoring=Scoring(exit=2, casualty=1))
    with refused("RND-4"):
        battle.do(Exit("ana"))
    battle.do(Move("ana", ((1.25, 50),)))
    assert of(ev.EnergySpent, battle.do(Exit("ana"))) == [ev.EnergySpent("ana", 1)]
    with refused("RND-4"):
        battle.do(Exit("far"))
    battle.do(EndBattle())
    assert score(battle) == [("blue", 2, "exit")]


@pytest.mark.rule("RND-4")
def test_a_side_that_concedes_leaves_and_cannot_win():
    battle = scene(blue("ana", 20), FAR, green("gil", 90), HILL).again("ana")
    battle.do(Concede("blue"))
    assert (battle["ana"].status, battle.table.acting) == ("left", "far")
    battle.do(EndBattle())
    assert battle.result == Result(None, "agreed")
    battle = scene(blue("ana", 20), FAR)
    battle.do(Concede("blue"))
    assert battle.result == Result("orange", "conceded")


@pytest.mark.rule("RND-4")
def test_an_ally_cannot_bring_a_conceded_side_back():
    ally = (green("gil", 52.5, kit=[POTION]), side("green", team="orange"))
    battle = scene(blue("ana", 20, kit=[GUN]), orange("bruno", 50), *ally)
    battle.do(SHOT, 2, 5)
    battle.do(Concede("orange"))
    with refused("ACT-5"):
        battle.turn_of("gil").do(UsePotion("gil", "bruno"))
