"""What the tactician does with lone fighters, in short scenes."""

import math

from tests.bots.test_tactician import FIRST, activation
from tests.scenes import VEST, K, blue, box, orange, scenario, side, wall, weapon
from wartime_sim import bots
from wartime_sim.engine.battle import Battle
from wartime_sim.engine.dice import ScriptedDice
from wartime_sim.model import orders
from wartime_sim.model.scenario import Trigger
from wartime_sim.rules.basics import gap

BLADE = weapon("sword", damage=3, energy=3)
ARMED = {"kit": [BLADE, VEST], "agi": 5}


def blows(battle, seats, rounds):
    """Who attacked, in order."""
    struck = []
    while battle.pending and battle.table.round <= rounds:
        order = bots.choose(seats[battle.pending.side], battle.pending)
        if isinstance(order, orders.Attack | orders.Charge):
            struck.append(order.unit)
        battle.apply(order)
    return struck


def test_it_lets_a_runner_arrive_spent_and_strikes_first():
    """Left to itself, bruno would end his second march 5 K short, and charge in the third round."""
    ana, bruno = blue("ana", 20, rea=3, **ARMED), orange("bruno", 97.5, facing=180, **ARMED)
    battle = Battle(scenario(ana, bruno, rounds=6), 1)
    assert blows(battle, {"blue": "tactician", "orange": "rusher"}, 3)[0] == "ana"


def test_it_does_not_wait_for_one_who_is_not_coming():
    battle = Battle(scenario(blue("ana", 20, **ARMED), orange("bruno", 80, **ARMED), rounds=6), 1)
    while battle.table.round < 3:
        bots.play_out(battle, {"blue": "tactician"})
        battle.apply(battle.pending.options[0])
    assert gap(battle.table["ana"], battle.table["bruno"]) < 10 * K


def test_two_tacticians_come_to_blows():
    battle = Battle(scenario(blue("ana", 20, **ARMED), orange("bruno", 110, **ARMED), rounds=6), 1)
    assert blows(battle, {"blue": "tactician", "orange": "tactician"}, 5)


def test_it_steps_back_when_that_leaves_a_charger_no_ene_to_strike():
    def answer(gap_k):
        bruno = orange("bruno", 22.5 + gap_k * K, facing=180, **ARMED)
        battle = Battle(scenario(blue("ana", 20, **FIRST, **ARMED), bruno), 1)
        battle.apply(orders.EndActivation())
        battle.apply(orders.Charge("bruno", "ana"))
        return bots.choose("tactician", battle.pending)

    assert answer(6.5).path[0][0] < 17.1  # 7 steps and a blow of 3 took all his ENE
    assert answer(5.5) == orders.Decline()


def test_it_keeps_fortune_from_a_scratch_and_spends_it_on_a_felling_blow():
    def answer(damage):
        ana = blue("ana", 20, fortune=1, **ARMED)
        bruno = orange("bruno", 50, kit=[weapon("gun", damage, range_k=20, energy=10)], **FIRST)
        battle = Battle(scenario(ana, bruno, rounds=6), dice=ScriptedDice([1, 2, 3, 8]))
        battle.apply(orders.Attack("bruno", "ana"))
        return bots.choose("tactician", battle.pending)

    assert answer(1) == orders.Decline()
    assert answer(4) == orders.SpendFortune((0,))


def test_on_its_last_wound_it_does_not_swing_at_a_giant():
    giant = orange("giant", 22.5, con=9, **ARMED)
    battle = Battle(scenario(blue("ana", 20, **FIRST, **ARMED), giant, rounds=6), 1)
    battle.apply(orders.RefereeSet("ana", wounds=3))
    assert not isinstance(bots.choose("tactician", battle.pending), orders.Attack)


def test_a_beaten_side_goes_down_fighting():
    giant = orange("giant", 22.5, con=9, **ARMED)
    head_start = Trigger(id="start", round=1, points=6, side="orange")
    battle = Battle(scenario(blue("ana", 20, **FIRST, **ARMED), giant, head_start, rounds=1), 1)
    battle.apply(orders.RefereeSet("ana", wounds=3))
    assert isinstance(bots.choose("tactician", battle.pending), orders.Attack)


def test_it_leaves_an_enemy_who_is_walled_off_for_one_whom_it_can_reach():
    near, far = (orange(*each, **FIRST) for each in (("near", 112), ("far", 40)))
    ana, screen = blue("ana", 95, **ARMED), wall(100, 3, climbable=False)
    battle = Battle(scenario(ana, near, far, screen, rounds=6), 1)
    while battle.pending.side == "orange":
        battle.apply(
            battle.pending.options[0] if not battle.table.acting else orders.EndActivation()
        )
    activation(battle)
    assert battle.table["ana"].at[0] < 75


def test_it_tends_a_casualty_whom_one_success_will_not_bring_round():
    ana, ben = blue("ana", 20, **FIRST, **ARMED), blue("ben", 20, 64, **ARMED)
    battle = Battle(scenario(ana, ben, orange("bruno", 190), rounds=2), 1)
    battle.apply(orders.RefereeSet("ben", wounds=5))
    assert orders.Heal("ana", "ben") in activation(battle)


def test_one_whose_enemy_has_yet_to_strike_activates_first():
    battle = Battle(
        scenario(
            blue("ana", 20, 20, **ARMED), orange("early", 22.5, 20, **FIRST, **ARMED),
            blue("ben", 20, 80, **ARMED), orange("late", 22.5, 80, rea=3, **ARMED),
        ), 1,
    )  # fmt: skip
    battle.apply(orders.EndActivation())
    assert bots.choose("tactician", battle.pending) == orders.Activate("ben")


def test_it_gets_out_from_between_friends_and_a_wall():
    friends = (blue(f"friend{y}", 20, y, rea=3) for y in (47.4, 52.6))
    ana, behind = blue("ana", 20, **FIRST, **ARMED), wall(17, 3, top=40, bottom=60, climbable=False)
    battle = Battle(scenario(ana, *friends, behind, orange("bruno", 190)), 1)
    activation(battle)
    assert battle.table["ana"].at[0] > 40


def test_fighters_deploy_abreast_with_room_between_them():
    fighters = (blue(f"ana{n}", **ARMED) for n in range(4))
    battle = Battle(scenario(*fighters, orange("bruno", 190), side("blue", deploy=box(0, 20))), 1)
    while battle.pending.kind == "deploy":
        battle.apply(bots.choose("tactician", battle.pending))
    line = sorted((battle.table[f"ana{n}"].at for n in range(4)), key=lambda at: at[1])
    assert all(x > 16 for x, _ in line)
    assert all(math.dist(line[n], line[n + 1]) > 2.5 + K for n in range(3))
