from msgspec import json

from tests.scenes import POTION, RIFLE, VEST, blue, door, orange, scenario
from wartime_sim.model import events as ev
from wartime_sim.model.fold import fold
from wartime_sim.model.table import set_out

START = set_out(
    scenario(blue("ana", 20), orange("bruno", 50, kit=[RIFLE, VEST, POTION]), door(9, barred=True))
)


def test_folding_leaves_the_earlier_table_alone():
    before = json.encode(START)
    after = fold(START, [ev.Moved("ana", ((20, 50), (23, 54)), 53), ev.DoorWorked("door", True)])
    assert (after["ana"].at, after["ana"].moved_cm) == ((23, 54), 5)
    assert (after.piece("door").open, after.piece("door").barred) == (True, False)
    assert json.encode(START) == before


def test_gear_keeps_its_wear_when_it_changes_hands():
    events = [ev.QualityChanged("bruno", 1, 2), ev.GearTaken("ana", "bruno", 1)]
    after = fold(START, [*events, ev.GearUsedUp("bruno", 1)])
    assert [(gear.kit, gear.quality) for gear in after["ana"].gear] == [(RIFLE, 3), (VEST, 2)]
    assert [gear.kit for gear in after["bruno"].gear] == [RIFLE]


def test_a_self_inflicted_wound_leaves_the_credit_with_the_last_enemy():
    wounds = [ev.Wounded("ana", 2, "active", 2, "orange"), ev.Wounded("ana", 1, "active", 1)]
    ana = fold(START, wounds)["ana"]
    assert (ana.wounds, ana.energy, ana.wounded_by) == (3, 7, "orange")


def test_a_stumble_between_activations_is_not_carried_into_the_next():
    assert not fold(START, [ev.Unbalanced("ana"), ev.ActivationBegan("ana")])["ana"].unbalanced
