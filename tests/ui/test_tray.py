import math

import pygame
import pytest
from pygame import FRect

from tests.scenes import GRENADE, SWORD, VEST, blue, formation, orange, scene, squad
from wartime_sim.draw.view import View
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.text.language import set_language
from wartime_sim.ui.battle import tray as tray_card
from wartime_sim.ui.battle.effects import draw_effects
from wartime_sim.ui.battle.stage import Stage
from wartime_sim.ui.battle.tray import draw_tray
from wartime_sim.ui.canvas import Canvas

ROOM = FRect(270, 85, 880, 610)  # about the table's, at 1280 × 720
VIEW = View((243, 150), 3.96)
TICK = 0.02


def staged(battle, order, *faces):
    """A stage that has this order still to play."""
    stage, done = Stage.after(battle.scenario, battle.steps, []), len(battle.steps)
    battle.do(order, *faces)
    stage.play(battle.steps[done:], done)
    return stage


def ticks(stage):
    while stage.busy:
        stage.update(TICK)
        yield


def seconds(stage):
    return TICK * len(list(ticks(stage)))


def drawn(stage, view=VIEW):
    canvas = Canvas(pygame.Surface((1280, 720)), (0, 0), None)
    draw_effects(canvas, view, ROOM, stage.effects)
    return canvas, draw_tray(canvas, ROOM, stage, view)


def melee():
    """With a miss, a fumble, a critical, a matching pair, a hit and a riposte."""
    battle = scene(
        formation("pikes", blue, 4, 20, width=4, kit=[SWORD]),
        formation("orcs", orange, 4, 22.5, width=4, kit=[SWORD]),
    )
    faces = (1, 2, 3, 10, 2, 9, 9, 9, 5, 6, 1, 5)
    return battle, staged(battle, orders.Attack("pikes", "orcs"), *faces)


def volley(*faces, y=50):
    battle = scene(formation("bows", blue, 4, 80, y), formation("orcs", orange, 6, 120, y))
    return staged(battle, orders.Attack("bows", "orcs"), *faces)


def test_a_melee_plays_its_steps_in_order_in_about_four_seconds():
    _, stage = melee()
    seen = [stage.tray.stage for _ in ticks(stage) if stage.tray]
    assert list(dict.fromkeys(seen)) == [
        "roll", "drop", "fumbles", "criticals", "cancel", "hits", "ripostes", "wounds",
    ]  # fmt: skip
    assert 3.5 < len(seen) * TICK < 4.5
    tolls = {unit: toll.summary() for unit, toll in stage.tray.tolls.items()}
    assert tolls == {"pikes": "2 wounds", "orcs": "3 wounds"}


def test_empty_steps_take_no_time():
    stage = volley(7, 7, 8, 9)
    assert {stage.tray.stage for _ in ticks(stage) if stage.tray} == {"roll", "drop", "wounds"}
    assert seconds(volley(7, 7, 8, 9)) < 1.7


def test_a_volleys_tracers_fly_together_and_no_die_pops_up():
    stage = volley(2, 7, 8, 9, 5)
    stage.update(TICK)
    shots = [each for each in stage.effects if isinstance(each.event, ev.Checked)]
    assert [each.age for each in shots] == [0] * 4
    for _ in ticks(stage):
        checks = [each.event.check for each in stage.effects if isinstance(each.event, ev.Checked)]
        assert {check.purpose for check in checks} <= {"hit"}


def test_it_stays_up_after_a_skip_until_the_next_action():
    battle, stage = melee()
    stage.skip()
    stage.update(60)
    assert (stage.tray.stage, stage.tray.share) == ("wounds", 1)
    assert Stage.after(battle.scenario, battle.steps, []).tray is None
    stage.play([ev.Step(None, (ev.ActivationEnded("pikes"),))], 9)
    stage.skip()
    assert stage.tray
    stage.play([ev.Step(None, (ev.ActionBegan("orcs", "name_front"),))], 10)
    stage.skip()
    assert drawn(stage)[1] is None


def test_it_goes_when_its_player_ends_the_activation():
    _, stage = melee()
    stage.skip()
    stage.play([ev.Step(orders.EndActivation(), (ev.ActivationEnded("pikes"),))], 9)
    assert stage.tray is None


def test_its_button_closes_it_even_in_mid_play():
    _, stage = melee()
    stage.update(TICK)
    stage.update(1)
    canvas, _ = drawn(stage)
    next(hit for hit in canvas.hits if hit.id == "tray:close").action()
    stage.update(1)
    assert (stage.tray, stage.busy) == (None, False)


@pytest.mark.parametrize("y", [15, 85])
def test_it_keeps_clear_of_the_fight(y):
    stage = volley(2, 7, 8, 9, 5, y=y)
    stage.skip()
    canvas, card = drawn(stage)
    assert not any(card.collidepoint(canvas.spot(VIEW.to_screen(e.at))) for e in stage.table)


@pytest.mark.parametrize("code", ["en", "es"])
def test_every_step_is_drawn_with_its_words_whole(code):
    set_language(code)
    _, stage = melee()
    while stage.busy:
        stage.update(0.13)
        canvas, card = drawn(stage)
        assert not canvas.cut_short
        assert card is None or ROOM.contains(card)


def crowded():
    """Four rows of forty dice, each answered, and ripostes in every row."""
    units = [("a", blue), ("b", blue), ("c", orange), ("d", orange)]
    battle = scene(*(formation(id, make, 40, 20 + 40 * n) for n, (id, make) in enumerate(units)))
    dice = [ev.TrayDie(n, each.id, 2 + n % 3, True) for n, each in enumerate(battle.table)]
    saves = [ev.TrayDie(n, dice[-1 - n].unit, 1 + n % 10, n % 10 < 3) for n in range(160)]
    events = (
        ev.ActionBegan("a", "melee", "c"),
        ev.TrayShown("roll", tuple(dice)),
        ev.TrayShown("hits", tuple(saves)),
        ev.TrayShown("ripostes", tuple(dice[::10])),
        ev.TrayShown("wounds"),
        *(ev.Wounded(f"{id}1", 8, "dead", 0) for id, _ in units),
    )
    stage = Stage.after(battle.scenario, battle.steps, [])
    stage.play([ev.Step(None, events)], 9)
    return stage, 160 + 160 + 16


def grenades():
    throwers = squad("alpha", *(blue(f"g{n}", 20, 42 + 4 * n, kit=[GRENADE]) for n in range(3)))
    battle = scene(throwers, formation("orcs", orange, 6, 50, kit=[VEST], con=9))
    return staged(battle, orders.Attack("alpha", "orcs"), 2, 3, 4, *[2, 7, 3] * 6), 3 + 18


@pytest.mark.parametrize("case", [crowded, grenades])
def test_every_die_has_a_place_of_its_own_on_the_card(case, monkeypatch):
    stage, count = case()
    stage.skip()
    places = []

    def record(canvas, *arguments):
        *_, at, size = arguments
        place = FRect(0, 0, size, size).move_to(center=at)
        assert canvas.surface.get_clip().contains(canvas.pixels(place))
        assert place.collidelist(places) < 0
        places.append(place)

    monkeypatch.setattr(tray_card, "_attack_die", record)
    monkeypatch.setattr(tray_card, "_defence_die", record)
    assert ROOM.contains(drawn(stage)[1])
    assert len(places) == count


def test_a_squad_walks_together_in_the_time_of_one():
    def walk(count):
        members = [blue(f"m{n}", 20, 40 + 4 * n) for n in range(count)]
        battle = scene(squad("alpha", *members) if count > 1 else members[0], orange("ogre", 190))
        moves = tuple(orders.Move(f"m{n}", ((44, 40 + 4 * n),)) for n in range(count))
        return staged(battle, orders.Together("alpha", moves) if count > 1 else moves[0])

    assert seconds(walk(5)) == pytest.approx(seconds(walk(1)), abs=2 * TICK)
    stage = walk(5)
    frames = [[at[0] for at, _ in stage.poses().values()] for _ in ticks(stage)][:-1]
    assert all(xs == pytest.approx([xs[0]] * 5) for xs in frames)
    assert frames == sorted(frames)
    assert stage.poses() == {}


def test_a_formation_stays_rigid_as_it_pivots():
    battle = scene(formation("pikes", blue, 6, 50, width=3), orange("ogre", 190))
    stage = staged(battle, orders.Pivot("pikes", 270))
    frames = [poses for _ in ticks(stage) if (poses := stage.poses())]
    assert len(frames) > 5
    for poses in frames:
        assert math.dist(poses["pikes1"][0], poses["pikes3"][0]) == pytest.approx(5, abs=0.01)
        assert poses["pikes1"][1] == 0 or poses["pikes1"][1] >= 270
