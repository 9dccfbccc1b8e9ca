"""The odds on the card against every way that the dice can fall in a real battle."""

from collections import Counter

import pytest

from tests.engine.endings import calm, every_ending
from tests.scenes import GRENADE, SWORD, VEST, blue, orange, scene, wall, weapon
from wartime_sim.engine.forecast import Forecast
from wartime_sim.model.orders import Attack, Charge

SHOT = Attack("ana", "bruno")


CASES = {
    "shot through cover": (SHOT, blue("ana", 20, agi=5), orange("bruno", 50, kit=[VEST]), wall(47)),
    "shot into a melee": (
        SHOT, blue("ana", 20), orange("bruno", 50, con=2), blue("cloe", 50, 52.5),
        orange("cai", 50, 55), wall(47, top=52),
    ),
    "melee": (SHOT, blue("ana", 20, kit=[SWORD, VEST]), orange("bruno", 22.5, con=6, agi=3)),
    "melee that a fumble can end": (
        SHOT, blue("ana", 20, con=1, agi=3), orange("bruno", 22.5, con=1, agi=2),
    ),
    "charge": (
        Charge("ana", "bruno"), blue("ana", 20, agi=2, kit=[SWORD]), orange("bruno", 36, agi=2),
    ),
    "area that may scatter back": (
        SHOT, blue("ana", 20, agi=8, kit=[GRENADE]), orange("bruno", 32, defense=2), wall(36, 2),
    ),
    "area with dispersion": (
        SHOT, blue("ana", 20, kit=[weapon("flame", range_k=5, area=2, traits=("dispersion",))]),
        orange("bruno", 26),
    ),
}  # fmt: skip


@pytest.mark.rule("COM-1", "COM-4", "COM-6", "COM-7", "COM-11", "COM-12", "COM-13")
@pytest.mark.parametrize("case", CASES)
def test_the_odds_equal_an_enumeration_of_all_dice(case):
    order, *things = CASES[case]
    battle = calm(*things)
    preview, before = battle.preview(order), battle.table
    endings = list(every_ending(battle, order))
    assert sum(chance for _, chance in endings) == 1
    for each in before:
        wounds = Counter()
        for table, chance in endings:
            wounds[table[each.id].wounds] += chance
        down = sum(chance for table, chance in endings if table[each.id].casualty)
        shown = Forecast.of(before, preview.plan).exact(each.id)
        assert shown.wounds == pytest.approx({n: float(chance) for n, chance in wounds.items()})
        assert shown.down == pytest.approx(float(down))
        assert each.id != "bruno" or preview.odds == shown


@pytest.mark.rule("COM-1", "COM-11", "SEE-6")
def test_a_shot_worked_out_by_hand():
    ana = blue("ana", 20, agi=5, kit=[weapon("rifle", 4, range_k=24)])
    battle = scene(ana, orange("bruno", 61, kit=[VEST]), wall(58))
    # A critical (1 in 10) meets DEF 3; a plain hit (4 in 10) meets DEF 3 and cover 2.
    expected = {0: 0.5 + 0.03 + 0.2, 4: 0.16, 5: 0.06 + 0.04, 6: 0.01}
    assert battle.preview(SHOT).odds.wounds == pytest.approx(expected)
