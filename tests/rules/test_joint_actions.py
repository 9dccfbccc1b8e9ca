"""Team actions, and several actions at once."""

import pytest

from tests.scenes import (
    RIFLE,
    blue,
    checks,
    door,
    modifiers,
    of,
    orange,
    refused,
    scene,
    weapon,
)
from wartime_sim.model import events as ev
from wartime_sim.model.orders import (
    AtOnce,
    Attack,
    Decline,
    ForceDoor,
    GoOn,
    Helped,
    Move,
    UseMarker,
    WorkDoor,
)
from wartime_sim.model.scenario import Marker

PISTOL = weapon("pistol", 1, range_k=10, energy=2)
FAR = orange("zed", 190)


def at_the_gate(*others):
    return scene(blue("ana", 38.75), *others, door(40, barred=True), FAR)


def force(*helpers):
    return Helped("ana", ForceDoor("ana", "door"), helpers)


@pytest.mark.rule("ACT-3")
def test_each_helper_adds_one_and_pays_the_cost():
    battle = at_the_gate(blue("bea", 35), blue("cris", 38, 80))  # by the actor, and by the door
    events = battle.do(force("bea", "cris"), 4)
    assert checks(events) == [("ana", "force", 4 - 2 + 2)]
    assert battle.table.piece("door").open
    assert [battle[each].energy for each in ("ana", "bea", "cris")] == [7, 7, 7]


@pytest.mark.rule("ACT-3")
def test_helpers_pay_for_a_failure_too():
    battle = at_the_gate(blue("bea", 35))
    battle.do(force("bea"), 4)
    assert (battle.table.piece("door").open, battle["bea"].energy) == (False, 7)


@pytest.mark.rule("ACT-3", "BAS-2")
def test_a_helper_is_within_one_klik():
    assert at_the_gate(blue("bea", 33.25)).plan(force("bea")).check.target == 3
    with refused("ACT-3", "within 1 K"):
        at_the_gate(blue("bea", 33.2)).do(force("bea"))


@pytest.mark.rule("ACT-3")
@pytest.mark.parametrize(
    ("helper", "named", "why"),
    [
        (blue("bea", 35, energy=2), ["bea"], "needs 3 ENE"),
        (orange("bea", 43), ["bea"], "cannot help"),
        (blue("bea", 35), ["ana"], "cannot help"),
        (blue("bea", 35), ["bea", "bea"], "only once"),
    ],
)
def test_who_cannot_help(helper, named, why):
    with refused("ACT-3", why):
        at_the_gate(helper).do(force(*named))


@pytest.mark.rule("ACT-3")
def test_what_needs_no_check_takes_no_help():
    battle = scene(blue("ana", 20), blue("bea", 23), Marker(id="m", name="M", at=(20, 53)), FAR)
    with refused("ACT-3", "no check"):
        battle.do(Helped("ana", UseMarker("ana", "m"), ("bea",)))


def both_guns(*more):
    return AtOnce("ana", (Attack("ana", "bruno", "rifle"), Attack("ana", "bruno", "pistol"), *more))


@pytest.mark.rule("ACT-4")
def test_two_actions_are_each_at_minus_two_but_the_defence_is_not():
    battle = scene(blue("ana", 20, kit=[RIFLE, PISTOL], agi=6), orange("bruno", 40, defense=3))
    events = battle.do(both_guns(), 4, 7, 5)
    assert checks(events) == [("ana", "hit", 4), ("bruno", "defense", 3), ("ana", "hit", 4)]
    assert (battle["ana"].energy, battle["bruno"].wounds) == (4, 2)
    assert not modifiers(battle.plan(Attack("ana", "bruno", "pistol")).hit)


@pytest.mark.rule("ACT-4")
def test_three_actions_are_at_minus_three():
    battle = scene(blue("ana", 20, kit=[RIFLE, PISTOL], agi=6), orange("bruno", 40))
    events = battle.do(both_guns(Move("ana", ((17, 50),))), 4, 4)
    assert checks(events) == [("ana", "hit", 3)] * 2
    assert (battle["ana"].at, battle["ana"].energy) == ((17, 50), 3)


@pytest.mark.rule("ACT-4", "ACT-2")
def test_nobody_reacts_until_all_are_done():
    battle = scene(blue("ana", 20, kit=[RIFLE, PISTOL]), orange("bruno", 40), reactions=True)
    assert len(checks(battle.do(both_guns(), 9, 9))) == 2
    assert battle.pending.kind == "react"
    battle.do(Decline())
    assert battle.pending.kind == "act"


@pytest.mark.rule("ACT-4")
def test_what_was_paid_for_the_impossible_is_lost():
    battle = scene(
        blue("ana", 20, kit=[RIFLE, PISTOL]), orange("bruno", 40, con=1), orange("carla", 190)
    )
    events = battle.do(both_guns(), 2, 7)
    assert battle["bruno"].status == "dead"
    assert of(ev.AtOnceEnded, events) == [ev.AtOnceEnded("ana", 2)]
    assert battle["ana"].energy == 4


@pytest.mark.rule("ACT-4", "ACT-2", "COM-2")
def test_all_is_paid_first_so_a_wound_on_the_way_takes_nothing_from_it():
    battle = scene(blue("ana", 20, energy=7), orange("bruno", 60), reactions=True)
    battle.do(AtOnce("ana", (Move("ana", ((29, 50),)), Attack("ana", "bruno"))))
    assert (battle["ana"].at, battle["ana"].energy) == ((23, 50), 0)
    battle.do(Attack("bruno", "ana"), 2, 7)
    events = battle.do(GoOn(), 9)
    assert (battle["ana"].at, battle["ana"].wounds) == ((29, 50), 2)
    assert checks(events) == [("ana", "hit", 2)]


@pytest.mark.rule("ACT-4")
def test_a_later_action_starts_from_where_the_earlier_leave_things():
    battle = scene(blue("ana", 35.75), door(40), orange("bruno", 60))
    orders = (Move("ana", ((38.75, 50),)), WorkDoor("ana", "door"), Attack("ana", "bruno"))
    assert checks(battle.do(AtOnce("ana", orders), 9)) == [("ana", "hit", 1)]
    assert battle["ana"].energy == 10 - 1 - 1 - 4


@pytest.mark.rule("ACT-4")
@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ((Attack("ana", "bruno"),) * 2, "Each weapon"),
        ((Move("ana", ((23, 50),)), Move("ana", ((26, 50),))), "Only one"),
        ((Attack("ana", "bruno"),), "two to"),
        ((Attack("ana", "bruno"), Attack("bruno", "ana")), "one miniature"),
    ],
)
def test_what_cannot_be_done_at_once(orders, why):
    with refused("ACT-4", why):
        scene(blue("ana", 20), orange("bruno", 40)).do(AtOnce("ana", orders))


@pytest.mark.rule("ACT-4", "RND-3")
def test_the_whole_cost_must_be_there_first():
    with refused("RND-3", "Needs 6 ENE"):
        scene(blue("ana", 20, kit=[RIFLE, PISTOL], energy=5), orange("bruno", 40)).do(both_guns())
