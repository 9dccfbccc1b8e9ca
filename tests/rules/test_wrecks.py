"""COM-3 and MOV-10: a transport as a victim."""

import pytest

from tests.engine.endings import calm
from tests.scenes import POTION, RIFLE, blue, checks, of, orange, refused
from tests.wounded import DETAILED, gun
from wartime_sim.engine.forecast import Forecast
from wartime_sim.model import events as ev
from wartime_sim.model.orders import Attack, Heal, RefereeSet, Repair, UsePotion
from wartime_sim.rules import care

SHOT = Attack("ana", "truck")


def truck(make=orange, id="truck", x=50, **keys):
    return make(id, x, **{"con": 3, "defense": 3, "mov": 3, "seats": 2, "base_cm": 6, **keys})


def ambush(damage, *others, rules=None, **keys):
    return calm(blue("ana", 10, kit=[gun(damage)]), truck(**keys), *others, rules=rules)


@pytest.mark.rule("COM-3", "MOV-10", "WND-9")
@pytest.mark.parametrize(("damage", "status"), [(2, "active"), (3, "unconscious"), (6, "dead")])
def test_out_of_action_at_con_and_destroyed_at_twice_that(damage, status):
    battle = ambush(damage, rules=DETAILED)
    events = battle.do(SHOT, 3, 7)
    assert (battle["truck"].wounds, battle["truck"].status) == (damage, status)
    assert of(ev.Wounded, events)[0].energy_lost == 0
    assert not of(ev.Exploded, events)


@pytest.mark.rule("COM-3", "COM-12")
def test_the_blast_takes_riders_wholly_and_those_around_as_an_area():
    around = (orange("near", 50, 56), orange("edge", 50, 41), orange("clear", 61))
    battle = ambush(7, orange("rider", 50, aboard="truck"), *around)
    events = battle.do(SHOT, 3, 7, 7, 7, 7)
    (blast,) = of(ev.Exploded, events)
    assert (blast.radius_cm, blast.wholly, blast.partly) == (9, ("rider", "near"), ("edge",))
    assert [battle[each].wounds for each in ("rider", "near", "edge", "clear")] == [3, 3, 2, 0]
    assert (battle["truck"].status, battle["near"].wounded_by) == ("removed", "blue")
    assert not of(ev.WillCheckOwed, events)


@pytest.mark.rule("COM-3")
def test_a_blast_does_at_most_10_and_needs_more_than_twice_def():
    assert not of(ev.BlewUp, ambush(24, defense=12).do(SHOT, 3, 9))
    assert of(ev.BlewUp, ambush(24, defense=12).do(SHOT, 3, 10)) == [ev.BlewUp("truck", 10)]


@pytest.mark.rule("COM-3")
def test_one_blast_sets_off_another():
    cart = truck(id="cart", x=58, con=1, defense=2, base_cm=4)
    battle = ambush(11, cart, orange("bruno", 65.5, con=6), defense=5, mov=4)
    events = battle.do(SHOT, 3, 7, 7, 7)
    assert of(ev.BlewUp, events) == [ev.BlewUp("truck", 5), ev.BlewUp("cart", 2)]
    assert battle["bruno"].wounds == 2


@pytest.mark.rule("COM-3", "WND-9")
def test_a_blast_is_an_explosive():
    battle = ambush(7, orange("rider", 50, aboard="truck"), rules=DETAILED)
    (injured,) = of(ev.Injured, battle.do(SHOT, 3, 7, 7, 2, 4))
    assert (injured.hurt.damage, injured.track.injuries[0].location) == (1, "body")


@pytest.mark.rule("COM-3")
def test_the_forecast_counts_the_blast():
    battle = ambush(7, orange("near", 50, 56, con=3))
    forecast = Forecast.of(battle.table, battle.plan(SHOT))
    assert forecast.exact("truck").down == pytest.approx(0.5 * 0.7)
    assert forecast.exact("near") is None
    for _ in range(150):
        forecast.sample()
    assert forecast.so_far("near").down == pytest.approx(0.5 * 0.7 * 0.9, abs=0.12)


@pytest.mark.rule("ACT-5", "MOV-10")
def test_a_repair_brings_back_a_transport_that_is_out_of_action_but_no_wreck():
    battle = calm(blue("ana", 45.75, kit=[POTION]), truck(blue, kit=[RIFLE]))
    battle.do(RefereeSet("truck", wounds=3))
    assert list(care.care_for(battle.table, battle["ana"], battle["truck"])) == [
        Heal("ana", "truck")
    ]
    with refused("ACT-5", "only be repaired"):
        battle.do(UsePotion("ana", "truck"))
    with refused("ACT-5", "only be repaired"):
        care.mend(battle.table, battle["truck"], 1)
    events = battle.do(Heal("ana", "truck"), 3)
    assert (events[0].action, checks(events)) == ("repair", [("ana", "repair", 4)])
    assert (battle["truck"].wounds, battle["truck"].status) == (2, "active")
    battle.do(RefereeSet("truck", wounds=6))
    with refused("ACT-5", "past all help"):
        battle.do(Heal("ana", "truck"))


@pytest.mark.rule("ACT-5", "MOV-10", "COM-11")
def test_a_rider_repairs_a_mounted_weapon():
    ana = blue("ana", 50, aboard="truck", kit=[])
    battle = calm(ana, truck(blue, kit=[RIFLE]), orange("bruno", 80))
    battle.do(Attack("ana", "bruno", "rifle"), 10, 1)
    assert battle["truck"].gear[0].quality == 2
    battle.do(Repair("ana", "truck", "rifle"), 3)
    assert battle["truck"].gear[0].quality == 3
