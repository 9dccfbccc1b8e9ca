"""The chance of each severity against every way that the dice can fall in a real battle."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.engine.endings import calm
from tests.scenes import SWORD, VEST, abreast, blue, orange, weapon
from tests.wounded import DETAILED, TOUGH, gun, with_track
from wartime_sim.engine import manager
from wartime_sim.engine.dice import OutOfDice, ScriptedDice
from wartime_sim.engine.forecast import Forecast
from wartime_sim.engine.turn import State, Turn
from wartime_sim.model.orders import Attack

SHOT = Attack("ana", "bruno")
BY_POINTS = ("none", "light", "serious", "grave", "mortal")


def throws(throw, banded):
    """A face stands for its like: of a location, two D6's difference, and the `banded` checks."""
    if throw.purpose == "location":
        return [((1,), Fraction(1))]
    if throw.sides == 6:
        gaps = Counter(a - b for a in range(1, 7) for b in range(1, 7))
        return [((6, 6 - g) if g > 0 else (6 + g, 6), Fraction(n, 36)) for g, n in gaps.items()]
    found = [((), Fraction(1))]
    for die in range(throw.count):
        faces = Counter(range(1, 11))
        if throw.checks and throw.checks[die].purpose in banded:
            target = throw.checks[die].target
            faces = Counter([1, 10, *(2 if face <= target else 9 for face in range(2, 10))])
        found = [((*so, f), c * Fraction(n, 10)) for so, c in found for f, n in faces.items()]
    return found


def endings(table, banded):
    waiting = [((), Fraction(1))]
    while waiting:
        given, chance = waiting.pop()
        turn = Turn(State(table), ScriptedDice([0] * table.dice_rolled + list(given)))
        try:
            manager.take(turn, SHOT)
        except OutOfDice:
            ways = throws(turn.throw, banded)
            waiting += [((*given, *more), chance * share) for more, share in ways]
        else:
            yield turn.table, chance


BOMB = weapon("bomb", 4, range_k=20, area=1)
CASES = {
    "shot": (blue("ana", 20, agi=7, kit=[gun(3)]), orange("bruno", 50, kit=[VEST, TOUGH]), 0),
    "blunt": (blue("ana", 20, agi=9, kit=[gun(2, "blunt")]), orange("bruno", 50, con=3), 0),
    "full track": (blue("ana", 20, kit=[gun(1)]), orange("bruno", 50, con=7), 12),
    "explosive": (blue("ana", 20, agi=2, kit=[BOMB]), orange("bruno", 70, defense=2), 0),
    "melee": (blue("ana", 20, agi=2, kit=[SWORD]), orange("bruno", 22.5, agi=2), 0),
}


@pytest.mark.rule("WND-4", "WND-6", "WND-7", "WND-9")
@pytest.mark.parametrize("case", CASES)
def test_severities_equal_an_enumeration_of_all_dice(case):
    ana, bruno, boxes = CASES[case]
    battle = with_track(calm(ana, bruno, rules=DETAILED), "bruno", wounds=boxes)
    found = list(endings(battle.table, ("defense", "hit") if case == "explosive" else ("defense",)))
    assert sum(chance for _, chance in found) == 1
    for unit in ("ana", "bruno"):
        severity, points = Counter(), Counter()
        for table, chance in found:
            track = table[unit].track
            worst = min(4, max((each.points for each in track.injuries), default=0))
            severity["bruises" if track.bruises and not worst else BY_POINTS[worst]] += chance
            points[sum(each.points for each in track.injuries)] += chance
        shown = Forecast.of(battle.table, battle.plan(SHOT)).exact(unit)
        assert {k: c for k, c in shown.severity.items() if c} == pytest.approx(dict(severity))
        assert shown.wounds == pytest.approx(dict(points))
        assert shown.down == pytest.approx(sum(c for table, c in found if table[unit].casualty))


@pytest.mark.rule("WND-4", "WND-6")
def test_a_shot_worked_out_by_hand():
    things = (blue("ana", 20, agi=2, kit=[gun(2)]), orange("bruno", 50))
    odds = calm(*things, rules=DETAILED).preview(SHOT).odds
    # A 2 does 2 or 3, and a 1 does 4 or 5; 9 defences in 10 fail. At −1, 21 shocks in 36 fail.
    some = {"none": 0.82, "light": 0.09, "serious": 0.09}
    assert odds.severity == pytest.approx({"bruises": 0, "grave": 0, "mortal": 0, **some})
    assert (odds.to_wound, odds.down) == pytest.approx((0.18, 0.09 * 21 / 36))
    assert calm(*things).preview(SHOT).odds.severity == {}


@pytest.mark.rule("WND-4", "SQD-5")
def test_a_volley_is_sampled():
    reds = abreast("reds", blue, 2, 20, kit=[gun(12)])
    battle = calm(reds, orange("bruno", 50), rules=DETAILED)
    forecast = Forecast.of(battle.table, battle.plan(Attack("reds", "bruno")))
    for _ in range(150):
        forecast.sample()
    odds = forecast.so_far("bruno")
    assert odds.trials == 150
    assert odds.severity["mortal"] == odds.down == pytest.approx(1 - 0.64**2, abs=0.12)
