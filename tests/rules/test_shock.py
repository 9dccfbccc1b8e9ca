"""WND-7 and WND-8: the full track, stopped hearts, care and the aftermath."""

import pytest

from tests.engine.endings import RESERVES, calm
from tests.scenes import (
    POTION,
    SWORD,
    blue,
    checks,
    of,
    orange,
    platform,
    refused,
    scene,
    side,
)
from tests.wounded import DETAILED, PASS, TOUGH, gun, shot, with_track
from wartime_sim.model import events as ev
from wartime_sim.model.fold import fold
from wartime_sim.model.orders import (
    Attack,
    Charge,
    Climb,
    EndBattle,
    Exit,
    Heal,
    Move,
    UsePotion,
)
from wartime_sim.rules import care

HEAL = Heal("ana", "cloe")


def causes(events):
    return [each.cause for each in of(ev.ShockDue, events)]


def ward(**track):
    ana = blue("ana", 20, intelligence=6, kit=[POTION])
    battle = scene(ana, blue("cloe", 22.5), orange("bruno", 150), rules=DETAILED, rounds=20)
    return with_track(battle, "cloe", **track)


def marks(miniature):
    return miniature.track.wounds, miniature.track.bruises


@pytest.mark.rule("WND-7")
@pytest.mark.parametrize(("boxes", "due"), [(11, []), (12, ["full_track"])])
def test_even_a_light_injury_shocks_once_the_track_is_full(boxes, due):
    battle = with_track(shot(gun(1), DETAILED), "bruno", wounds=boxes)
    assert causes(battle.do(Attack("ana", "bruno"), 4, 7, 2, *PASS * len(due))) == due


@pytest.mark.rule("WND-7")
@pytest.mark.parametrize(
    ("order", "other", "faces", "effort"),
    [
        (Attack("ana", "bruno"), orange("bruno", 22.5), (9, 9), True),
        (Charge("ana", "bruno"), orange("bruno", 36), (9, 9), True),
        (Climb("ana", "platform"), platform(21.25, 40, 2), (9,), True),
        (Attack("ana", "bruno", "gun"), orange("bruno", 50), (9,), False),
        (Move("ana", ((26, 50),)), orange("bruno", 50), (), False),
    ],
)
def test_hard_effort_on_a_full_track(order, other, faces, effort):
    for boxes in (11, 12):
        battle = calm(blue("ana", 20, kit=[SWORD, gun(1)]), other, rules=DETAILED)
        due = effort and boxes == 12
        events = with_track(battle, "ana", wounds=boxes).do(order, *faces, *(5, 1) * due)
        assert causes(events) == ["effort"] * due
        assert battle["ana"].track.shock == ("out_cold" if due else "none")


@pytest.mark.rule("WND-7", "ACT-2")
def test_a_melee_reaction_is_effort_too():
    ana, bruno = blue("ana", 20, kit=[SWORD]), orange("bruno", 22.5, kit=[SWORD])
    battle = with_track(scene(ana, bruno, rules=DETAILED, reactions=True), "bruno", wounds=12)
    battle.do(Attack("ana", "bruno"), 9, 9)
    assert causes(battle.do(Attack("bruno", "ana"), 9, 9, *PASS)) == ["effort"]


@pytest.mark.rule("WND-7")
@pytest.mark.parametrize(("seconds", "rounds"), [(10, [7]), (30, [3, 5, 7])])
def test_a_check_for_every_minute_of_the_battle(seconds, rounds):
    rules = DETAILED | {"round_seconds": seconds}
    battle = scene(blue("ana", 20), orange("bruno", 50, endurance=10), rules=rules, rounds=9)
    with_track(battle, "bruno", wounds=12)
    checked = []
    while battle.table.round < 8:
        battle.dice.faces[battle.table.dice_rolled :] = (1, 2, *PASS)
        checked += [battle.table.round for _ in causes(battle.apply(battle.pending.options[0]))]
    assert checked == rounds


@pytest.mark.rule("WND-7")
@pytest.mark.parametrize(("kit", "minutes"), [([], 7), ([TOUGH], 9)])
def test_leaving_the_table_is_collapse_and_in_time_arrest(kit, minutes):
    things = (blue("ana", 1.25, con=5, kit=kit), side("blue", exit_edge="left"), *RESERVES)
    battle = scene(*things, rules=DETAILED | {"round_seconds": 60}, rounds=20)
    with_track(battle, "ana", wounds=12).do(Exit("ana"))
    while battle["ana"].track.shock == "out_cold":
        battle.next_round()
    assert (battle.table.round, battle["ana"].status) == (1 + minutes, "left")
    battle.do(EndBattle(), 9)
    assert (battle["ana"].track.fate, battle["ana"].on_table) == ("lost", False)
    assert battle["ana"].casualty


@pytest.mark.rule("WND-8")
@pytest.mark.parametrize(
    ("rounds", "target", "die", "lasting"),
    [(0, 6, (), False), (1, 6, (2,), False), (2, 5, (2,), True), (5, 4, (6,), False)],
)
def test_delay_makes_a_heart_harder_to_restart_and_harm_likelier(rounds, target, die, lasting):
    battle = ward(wounds=3, shock="arrest", stopped=1)
    for _ in range(rounds):
        battle.again("ana")
    assert checks(battle.do(HEAL, target + 1)) == [("ana", "resuscitate", target)]
    assert battle["cloe"].track.shock == "arrest"
    assert battle.do(HEAL, target, *die)[0].action == "resuscitate"
    track = battle["cloe"].track
    assert (track.shock, track.lasting_harm, track.wounds) == ("out_cold", lasting, 3)
    battle.do(HEAL, 2)
    assert (battle["cloe"].status, battle["cloe"].energy) == ("active", 0)


@pytest.mark.rule("WND-8")
def test_a_heal_clears_a_bruise_and_a_critical_two_but_never_a_wound_point():
    battle = ward(wounds=2, bruises=4)
    left = []
    for face in (3, 1, 1):
        battle.do(HEAL, face)
        left.append(marks(battle["cloe"]))
    assert left == [(2, 3), (2, 1), (2, 0)]
    with refused("WND-8", "potion"):
        battle.again("ana").do(HEAL)
    offered = list(care.care_for(battle.table, battle["ana"], battle["cloe"]))
    assert offered == [UsePotion("ana", "cloe", "potion")]


@pytest.mark.rule("WND-8")
@pytest.mark.parametrize(("shock", "after"), [("out_cold", "none"), ("arrest", "arrest")])
def test_potions_and_spells_clear_from_the_right_and_restart_no_heart(shock, after):
    battle = ward(wounds=3, bruises=1, shock=shock, stopped=1)
    mended = fold(battle.table, care.mend(battle.table, battle["cloe"], 3))["cloe"]
    assert (marks(mended), mended.track.shock) == ((1, 0), after)
    battle.do(UsePotion("ana", "cloe"))
    assert (marks(battle["cloe"]), battle["cloe"].track.shock) == ((2, 0), after)
    assert battle["cloe"].active == (after == "none")


@pytest.mark.rule("WND-8", "WND-9")
def test_wounds_from_a_formation_are_healed_before_the_track():
    battle = ward(classic=1, bruises=1)
    battle.do(HEAL, 3)
    assert (battle["cloe"].wounds, marks(battle["cloe"])) == (0, (0, 1))


@pytest.mark.rule("WND-7", "WND-8")
@pytest.mark.parametrize(
    ("face", "status", "fate"), [(6, "unconscious", "saved"), (7, "dead", "lost")]
)
def test_at_the_end_the_best_friend_tries_once_for_each_patient(face, status, fate):
    for track, purpose in (
        ({"wounds": 12}, "heal"),
        ({"shock": "arrest", "stopped": 1}, "resuscitate"),
    ):
        battle = ward(**track)
        assert checks(battle.do(EndBattle(), face)) == [("ana", purpose, 6)]
        assert (battle["cloe"].status, battle["cloe"].track.fate) == (status, fate)


@pytest.mark.rule("WND-8")
def test_the_best_of_several_friends_and_lasting_harm_at_the_end():
    things = (blue("ana", 20), blue("bea", 90, intelligence=7), blue("cloe", 40), orange("o", 150))
    battle = with_track(scene(*things, rules=DETAILED), "cloe", shock="arrest", stopped=1)
    battle.next_round().next_round()
    assert checks(battle.do(EndBattle(), 6, 2)) == [("bea", "resuscitate", 6)]
    assert battle["cloe"].track.lasting_harm


@pytest.mark.rule("WND-8", "RND-4")
def test_without_a_friend_a_patient_dies_and_one_out_cold_does_not():
    for dice, status in (((1, 6), "dead"), ((3, 3), "unconscious")):
        battle = scene(blue("ana", 20, kit=[gun(4)]), orange("bruno", 50), rules=DETAILED)
        battle.do(Attack("ana", "bruno"), 4, 7, 2, *dice)
        assert (battle["bruno"].status, battle.result.winner) == (status, "blue")
        assert [each.points for each in battle.table.score] == [1]


@pytest.mark.rule("WND-7", "RND-4")
def test_the_last_one_standing_wins_before_collapsing():
    battle = scene(blue("ana", 20, kit=[gun(12)]), orange("bruno", 50), rules=DETAILED)
    battle._states[-1] = type(battle._states[-1])(battle.table.changing("ana", wounded_by="orange"))
    with_track(battle, "ana", wounds=12).do(Attack("ana", "bruno"), 1, 7, 2)
    assert (battle["ana"].track.fate, battle.result.winner) == ("untended", "blue")
