"""The odds on the card against every way that the dice can fall in a real battle."""

from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.scenes import (
    GRENADE,
    SWORD,
    VEST,
    Figure,
    blue,
    orange,
    scene,
    wall,
    weapon,
)
from wartime_sim.engine.dice import OutOfDice
from wartime_sim.engine.preview import attack_in
from wartime_sim.model.orders import Attack, Charge
from wartime_sim.rules.odds import odds

SHOT = Attack("ana", "bruno")
# Keeps the battle going whoever falls.
RESERVES = (blue("bea", 5, 95, facing=180), orange("far", 195, 5, facing=0))


def every_ending(battle, order):
    """Each table that the order can lead to, with its chance."""
    start, real, asked = battle.table.dice_rolled, battle.dice.roll, []

    def roll(first, count, sides):
        asked.append(sides)
        return real(first, count, sides)

    battle.dice.roll = roll
    waiting = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        battle.dice.faces[start:] = faces
        try:
            battle.apply(order)
        except OutOfDice:
            waiting += [((*faces, face + 1), chance / asked[-1]) for face in range(asked[-1])]
        else:
            yield battle.table, chance
            battle.undo(agreed=True)


def calm(*things):
    """Nobody else has the ENE to react, so the order runs straight through."""
    spent = [
        each._replace(profile=replace(each.profile, energy=1))
        if isinstance(each, Figure) and each.placement.id != "ana"
        else each
        for each in (*things, *RESERVES)
    ]
    return scene(*spent)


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
        shown = odds(*attack_in(before, preview.plan), each.id)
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
