"""The decoy that splits a charging line, caution when ahead, and the rusher's quick routes."""

from tests.bots.test_fighters import ARMED
from tests.bots.test_tactician import FIRST
from tests.scenes import RIFLE, VEST, K, blue, box, orange, scenario, side, wall
from wartime_sim import bots
from wartime_sim.engine.battle import Battle
from wartime_sim.engine.dice import ScriptedDice
from wartime_sim.model import orders
from wartime_sim.model.scenario import Zone
from wartime_sim.rules.basics import gap

BAND = [f"ana{n}" for n in range(5)]


def deployed(*more):
    """Across the table, from the frail one to the nearest of the rest, in K."""
    band = [blue(name, **ARMED) for name in BAND] + [blue("frail", con=3, **ARMED)]
    zone = side("blue", deploy=box(0, 20))
    battle = Battle(scenario(*band, orange("bruno", 190, **ARMED), zone, *more), 1)
    while battle.pending.kind == "deploy":
        battle.apply(bots.choose("tactician", battle.pending))
    return min(gap(battle.table["frail"], battle.table[name]) for name in BAND) / K


def wings():
    band = [blue(name, 20, 4 + 5 * n, **ARMED) for n, name in enumerate(BAND)]
    line = [orange(f"foe{n}", 107, 10 + 16 * n, facing=180, **ARMED) for n in range(6)]
    return Battle(scenario(*band, blue("frail", 20, 92, con=3, **ARMED), *line, rounds=6), 1)


def test_the_frailest_fighter_deploys_on_the_far_wing():
    assert deployed() > 20


def test_nobody_is_spared_for_a_feint_against_a_gun_or_with_ground_to_hold():
    assert deployed(orange("gunner", 190, 20, kit=[RIFLE])) < 5
    assert deployed(Zone(id="hill", name="Hill", polygon=box(90, 110), points=1)) < 5


def test_the_decoy_leads_part_of_a_line_away_and_is_not_caught_by_the_third_round():
    battle, seats = wings(), {"blue": "tactician", "orange": "rusher"}
    while battle.table.round < 4:
        battle.apply(bots.choose(seats[battle.pending.side], battle.pending))
    table = battle.table
    foes = [each for each in table if each.side == "orange" and each.active]
    away = [e for e in foes if min(gap(e, table[name]) for name in BAND) > 10 * K]
    assert 2 <= len(away) <= 4
    assert min(gap(each, table["frail"]) for each in foes) > 7 * K


def test_the_decoy_joins_the_attack_if_nobody_comes():
    battle = wings()
    while battle.table.round < 3:
        bots.play_out(battle, {"blue": "tactician"})
        battle.apply(battle.pending.options[0])
    assert battle.table["frail"].at[0] > 60


def test_in_the_last_round_it_keeps_a_lead_but_attacks_from_a_draw():
    def last_order(defence):
        ana, bruno = blue("ana", 20, **FIRST, **ARMED), orange("bruno", 40, **ARMED)
        carl = orange("carl", 150, con=3, kit=[VEST], energy=0)
        ben = blue("ben", 152.5, rea=6, **ARMED)
        dice = ScriptedDice([1, 2, 3, 8, defence, 1, 2])
        battle = Battle(scenario(ana, bruno, ben, carl, rounds=2), dice=dice)
        battle.apply(orders.Attack("ben", "carl"))
        while (battle.table.round, battle.table.acting) != (2, "ana"):
            battle.apply(
                orders.EndActivation()
                if battle.pending.kind == "act"
                else battle.pending.options[0]
            )
        return bots.choose("tactician", battle.pending)

    assert last_order(defence=2) == orders.Charge("ana", "bruno", "sword")
    assert last_order(defence=8).path[-1][0] < 17  # beyond bruno's 7 steps and a blow


def test_the_rusher_loses_no_ground_on_its_way_round_a_wall():
    """Of its 30 cm, about 23 go on reaching the wall's end, and the rest lead on to bruno."""
    ana, between = (
        blue("ana", 20, **FIRST, **ARMED),
        wall(40, 3, top=40, bottom=90, climbable=False),
    )
    battle = Battle(scenario(ana, between, orange("bruno", 150)), 1)
    battle.apply(bots.choose("rusher", battle.pending))
    assert battle.table["ana"].energy == 0
    assert battle.table["ana"].at[0] > 45


def test_a_rusher_with_a_gun_goes_round_a_wall_that_others_would_climb():
    """Its 30 cm take it past the wall's near end, at (40, 40), and not up against the wall."""
    between = wall(40, 3, top=40, bottom=90, climbable=True)
    battle = Battle(scenario(blue("ana", 20, **FIRST), between, orange("bruno", 150)), 1)
    battle.apply(bots.choose("rusher", battle.pending))
    assert battle.table["ana"].energy == 0
    assert battle.table["ana"].at[0] > 45
