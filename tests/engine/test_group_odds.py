"""The odds for squads and formations, against the real battle."""

from collections import Counter

import pytest

from tests.engine.endings import calm, every_ending
from tests.scenes import GRENADE, RIFLE, SWORD, VEST, blue, formation, orange, squad, wall, weapon
from wartime_sim.engine.battle import Battle
from wartime_sim.engine.forecast import TRIALS, Forecast
from wartime_sim.model.orders import Attack, Charge, Coordinate, Together

SLING = weapon("sling", 1, range_k=20)
CANNON = weapon("cannon", 5, range_k=20)
PAIR = squad("ours", blue("ana", 20, agi=2), blue("abel", 20, 54, agi=1, kit=[SLING]))
THEIRS = squad("theirs", orange("bruno", 50, con=2), orange("berta", 50, 54, con=1, kit=[VEST]))
FIRE = Attack("ours", "theirs")


def archers(count, **keys):
    """Four, of whom only so many have a bow: every die multiplies the endings."""
    bows = {number: {"kit": [RIFLE]} for number in range(1, count + 1)}
    return formation("ours", blue, 4, 20, kit=[], odd=bows, **keys)


def block(**keys):
    return formation("theirs", orange, 4, 50, **keys)


# The order, whose wounds are counted, the house rules, and the table.
CASES = {
    "shot at a formation": (
        Attack("ana", "theirs"), "theirs", {}, blue("ana", 20), block(con=1), wall(45),
    ),
    "shot that may remove a member": (
        Attack("ana", "theirs"), "theirs", {}, blue("ana", 20, kit=[CANNON]), block(con=3),
    ),
    "squad fire at a squad": (FIRE, "theirs", {}, PAIR, THEIRS),
    "squad fire at one who may die first": (
        Attack("ours", "bruno"), "bruno", {}, PAIR, orange("bruno", 50, con=1), wall(47),
    ),
    "squad fire at a formation": (
        FIRE, "theirs", {"formation_losses": "casualty"}, PAIR, block(con=2, defense=2),
    ),
    "volley at a formation": (FIRE, "theirs", {}, archers(2, agi=2), block(con=2), wall(45)),
    "volley at a miniature": (
        Attack("ours", "bruno"), "bruno", {"volley_ripostes": False}, archers(2, agi=2),
        orange("bruno", 50, con=1, defense=2),
    ),
    "coordinated attack": (
        Coordinate("ours", "bruno", "ana", ("abel",)), "bruno", {},
        squad("ours", blue("ana", 20, agi=2), blue("abel", 20, 54, kit=[RIFLE])),
        orange("bruno", 50, con=3, kit=[VEST]),
    ),
}  # fmt: skip


def spread(before, endings, whom):
    wounds, down = Counter(), 0
    for table, chance in endings:
        members = [table[each.id] for each in before.members(whom)]
        wounds[sum(each.wounds for each in members)] += float(chance)
        down += float(chance) * any(each.casualty for each in members)
    return dict(wounds), down


def assert_near(odds, wounds, down, within):
    for count in {*wounds, *odds.wounds}:
        assert odds.wounds.get(count, 0) == pytest.approx(wounds.get(count, 0), abs=within)
    assert odds.down == pytest.approx(down, abs=within)


@pytest.mark.rule("FRM-8", "FRM-11", "SQD-4", "SQD-7")
@pytest.mark.parametrize("case", CASES)
def test_exact_odds_equal_an_enumeration_of_all_dice(case):
    order, whom, rules, *things = CASES[case]
    battle = calm(*things, rules=rules)
    preview, before = battle.preview(order), battle.table
    endings = list(every_ending(battle, order, alike=True))
    assert sum(chance for _, chance in endings) == 1
    exact = Forecast.of(before, preview.plan).exact(whom)
    assert (exact.trials, preview.odds) == (0, exact)
    assert len(exact.wounds) > 2
    assert_near(exact, *spread(before, endings, whom), within=1e-9)


@pytest.mark.parametrize(
    "things",
    [
        (formation("ours", blue, 6, 20, agi=5), block(con=3, defense=2)),
        (squad("ours", blue("ana", 20), blue("abel", 20, 54, agi=7)), THEIRS),
    ],
    ids=["volley", "squad fire"],
)
def test_sampled_odds_are_near_the_exact_ones(things, monkeypatch):
    battle = calm(*things)
    exact = battle.preview(FIRE).odds
    monkeypatch.setattr(Forecast, "exact", lambda forecast, whom: None)
    sampled = battle.preview(FIRE).odds
    assert (exact.trials, sampled.trials) == (0, TRIALS)
    assert sum(sampled.wounds.values()) == pytest.approx(1)
    assert_near(sampled, exact.wounds, exact.down, within=0.04)


SAMPLED = {
    "melee": (FIRE, formation("ours", blue, 4, 45, width=2), block(width=2)),
    "charge": (
        Charge("ours", "theirs"), formation("ours", blue, 4, 30, width=2, kit=[SWORD]),
        block(width=2),
    ),
    "squad's charge at a formation": (
        Charge("ours", "theirs"), squad("ours", blue("ana", 34, 48), blue("abel", 34, 52)),
        block(width=2),
    ),
    "volley at a squad": (FIRE, archers(4), THEIRS),
    "grenade": (
        Together("ours", (Attack("ana", "bruno"),)),
        squad("ours", blue("ana", 20, kit=[GRENADE]), blue("abel", 20, 54)), THEIRS,
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", SAMPLED)
def test_a_sample_is_marked_and_leaves_the_battles_dice_alone(case):
    order, *things = SAMPLED[case]
    scenario = calm(*things).scenario
    asked, straight = Battle(scenario, 4), Battle(scenario, 4)
    forecast = Forecast.of(asked.table, asked.preview(order).plan)
    assert forecast.exact("theirs") is None
    assert forecast.so_far("theirs").trials == 1
    for _ in range(29):
        forecast.sample()
    odds = forecast.so_far("theirs")
    assert (odds.trials, sum(odds.wounds.values())) == (30, pytest.approx(1))
    assert len(odds.wounds) > 1
    assert asked.table == straight.table
    assert asked.apply(order) == straight.apply(order)
