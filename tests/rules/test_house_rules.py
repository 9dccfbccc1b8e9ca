"""Every house rule changes play: one scene for each, at its usual setting and at another."""

import pytest

from tests.scenes import (
    POTION,
    SWORD,
    Scene,
    abreast,
    blue,
    door,
    formation,
    orange,
    platform,
    scenario,
    scene,
    weapon,
)
from tests.wounded import DETAILED, with_track
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import HouseRules

FAR = orange("far", 190, 90)
TRUCK = blue("truck", 24.25, mov=1, seats=2, base_cm=6, kit=())


def cost(order, *things, **changed):
    """`changed` is what the referee first does to Eva."""

    def observe(rules):
        battle = scene(*things, FAR, rules=rules)
        if changed:
            battle.do(orders.RefereeSet("eva", **changed))
        return battle.preview(order).energy

    return observe


def allowed(order, *things):
    def observe(rules):
        try:
            scene(*things, FAR, rules=rules).preview(order)
        except Refused as refused:
            return refused.rule
        return True

    return observe


def wounds_after(order, faces, *things, on):
    def observe(rules):
        battle = scene(*things, rules=rules)
        battle.do(order, *faces[bool(rules)])
        return sorted(filter(None, battle.each(on, "wounds")))

    return observe


def first_shock(rules):
    """The round that begins with the first check of a character whose track is full."""
    things = blue("ana", 20), orange("bruno", 50, endurance=10)
    battle = with_track(scene(*things, rules=DETAILED | rules, rounds=9), "bruno", wounds=12)
    battle.usual_initiative = (1, 2, 3, 3)
    while True:
        rolled = battle.table.dice_rolled
        if battle.next_round().table.dice_rolled > rolled + 2:
            return battle.table.round


def first_question(rules):
    return Scene(scenario(blue("ana", 20), FAR, rules=rules)).pending.kind


ANA, EVA = blue("ana", 20, kit=[SWORD, POTION]), blue("eva", 22.5)
PIKES = formation("pikes", blue, 4, 20, width=4)
REDS = abreast("reds", blue, 4, 20)
GUNNER = orange("bruno", 50, kit=[weapon("gun", 5, range_k=20)])
SHOT = orders.Attack("bruno", "pikes")
WALK = orders.Move("ana", ((32, 50),))


def case(setting, observe, usual, changed, marks):
    return pytest.param(setting, observe, usual, changed, marks=marks, id=next(iter(setting)))


ACTION = pytest.mark.rule("ACT-5")
CASES = [
    case({"klik_cm": 2}, cost(WALK, ANA), 4, 6, pytest.mark.rule("BAS-2")),
    case(
        {"charge_distance": "maximum"},
        allowed(orders.Charge("ana", "bruno"), ANA, orange("bruno", 30)),
        "COM-6", True, pytest.mark.rule("COM-6"),
    ),
    case({"heal_energy": 1}, cost(orders.Heal("ana", "eva"), ANA, EVA, wounds=1), 3, 1, ACTION),
    case(
        {"potion_energy": 4}, cost(orders.UsePotion("ana", "eva"), ANA, EVA, wounds=1), 2, 4, ACTION
    ),
    case(
        {"loot_energy": 5}, cost(orders.Loot("ana", "eva", "rifle"), ANA, EVA, wounds=4), 2, 5,
        ACTION,
    ),
    case(
        {"climb_energy": 3}, cost(orders.Climb("ana", "platform"), ANA, platform(21.25, 40, 2)),
        4, 6, ACTION,
    ),
    case(
        {"force_energy": 7}, cost(orders.ForceDoor("ana", "door"), ANA, door(21.25, barred=True)),
        3, 7, ACTION,
    ),
    case({"door_energy": 2}, cost(orders.WorkDoor("ana", "door"), ANA, door(21.25)), 1, 2, ACTION),
    case(
        {"leave_melee_energy": 8}, cost(orders.LeaveMelee("ana"), ANA, orange("bruno", 22.5)), 2, 8,
        ACTION,
    ),
    case(
        {"silent_move_factor": 3}, cost(orders.Move("ana", ((26, 50),), silent=True), ANA), 4, 6,
        ACTION,
    ),
    case({"pivot_energy": 4}, cost(orders.Pivot("pikes", 90), PIKES), 2, 4, ACTION),
    case({"form_energy": 5}, cost(orders.FormUp("reds"), REDS), 3, 5, ACTION),
    case({"embark_energy": 1}, cost(orders.Embark("ana", "truck"), ANA, TRUCK), 2, 1, ACTION),
    case(
        {"formation_losses": "casualty"},
        wounds_after(SHOT, [(3, 5)] * 2, GUNNER, PIKES, on="pikes"),
        [5], [1, 4], pytest.mark.rule("FRM-8"),
    ),
    case(
        {"volley_ripostes": False},
        wounds_after(
            orders.Attack("pikes", "bruno"), [(3, 9, 9, 9, 1, 5), (3, 9, 9, 9, 1)], PIKES, GUNNER,
            on="pikes",
        ),
        [1], [], pytest.mark.rule("FRM-11"),
    ),
    case(
        {"transport_steps": 4},
        allowed(orders.Drive("ana", ((15, 0),)), blue("ana", aboard="truck"), TRUCK),
        True, "MOV-10", pytest.mark.rule("MOV-10"),
    ),
    case(
        {"grid": True}, cost(orders.Move("ana", ((28.5, 58.5),)), blue("ana", 19.5, 49.5)), 5, 3,
        pytest.mark.rule("MOV-9"),
    ),
    case(
        DETAILED,
        wounds_after(
            orders.Attack("ana", "bruno"), [(4, 5), (4, 5, 2)], blue("ana", 20), GUNNER, on="bruno"
        ),
        [2], [], pytest.mark.rule("WND-9"),
    ),
    case({"round_seconds": 30}, first_shock, 7, 3, pytest.mark.rule("WND-7")),
    case({"real_dice": True}, first_question, "act", "roll", pytest.mark.rule("TAB-2")),
]  # fmt: skip


@pytest.mark.parametrize(("setting", "observe", "usual", "changed"), CASES)
def test_a_house_rule_changes_play(setting, observe, usual, changed):
    assert (observe({}), observe(setting)) == (usual, changed)
    assert usual != changed


def test_every_house_rule_is_tried_at_a_setting_that_is_not_its_default():
    tried = {
        name
        for each in CASES
        for name, value in each.values[0].items()
        if value != getattr(HouseRules(), name)
    }
    assert tried == set(HouseRules.__struct_fields__)
