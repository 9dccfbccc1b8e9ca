"""Work that is done backstage comes to the same picture and the same orders, only later."""

import threading
import time
from unittest.mock import Mock, patch

import pygame
import pytest

from tests.scenes import blue, orange
from tests.ui.hands import LEFT, RIGHT, at_table
from wartime_sim.draw.keeping import kept
from wartime_sim.model import orders
from wartime_sim.ui.backstage import Backstage, Reckoning
from wartime_sim.ui.battle.pointing import Pointing


def smooth(hands):
    """From now on the frames are the real window's, with no event that redraws everything."""
    window = Mock(get_surface=lambda: hands.surface)
    hands.shell.backstage.smooth = True
    hands.send = lambda *events: hands.app.show(window, list(events), 0)
    return hands


def rest(hands):
    until = time.monotonic() + 60
    while hands.send():
        assert time.monotonic() < until
        time.sleep(0.002)


def differing(a, b):
    """The pixels that differ by more than rounding."""
    gaps = abs(pygame.surfarray.array3d(a).astype(int) - pygame.surfarray.array3d(b))
    return int((gaps.max(axis=2) > 8).sum())


def duel():
    return at_table(blue("ana", 20), orange("rex", 40), orange("roy", 45, 50))


def test_pointing_zooming_and_panning_end_in_the_picture_that_is_drawn_on_the_spot():
    late, plain = smooth(duel()), duel()
    for hands in (late, plain):
        hands.point("rex")
        hands.point("end")
        hands.point((22, 52))
        hands.wheel(1)
        hands.point("rex")
        hands.drag((30, 55), (26, 53), RIGHT)
        hands.point((22, 52))
    rest(late)
    assert late.intent.order == plain.intent.order
    assert late.buttons == plain.buttons
    assert differing(late.surface, plain.surface) < 400  # the hatching's edges, of 921,600


def test_a_move_repaints_enough_of_the_table():
    hands = duel()
    hands.click((22, 52))
    assert hands.unit("ana").at == pytest.approx((22, 52), abs=0.2)
    patched = hands.surface.copy()
    for notches in (1, -1):  # which paints it all again
        hands.controls.camera.zoom(notches)
        hands.send()
    assert differing(patched, hands.surface) == 0


def test_frames_go_on_during_a_slow_route_and_a_click_acts_on_its_own_spot():
    hands, found, work = smooth(duel()), threading.Event(), Pointing.intent
    hands.point((22, 52))
    rest(hands)
    before = hands.intent
    with patch.object(Pointing, "intent", lambda *args: found.wait(60) and work(*args)):
        hands.point((21, 47))
        hands.send()
        hands.point((18, 48))
        assert hands.intent is before
        found.set()
        hands.button(pygame.MOUSEBUTTONDOWN, LEFT)
        hands.button(pygame.MOUSEBUTTONUP, LEFT)
    assert hands.unit("ana").at == pytest.approx((18, 48), abs=0.2)
    assert sum(isinstance(step.order, orders.Move) for step in hands.battle.steps) == 1


def test_a_fault_backstage_is_met_by_the_window():
    backstage = Backstage()
    backstage.smooth = True
    question = Reckoning(backstage)
    assert question.latest("key", lambda: 1 / 0) is None
    while backstage.end_frame() and not backstage.take_news():
        time.sleep(0.002)
    with pytest.raises(ZeroDivisionError):
        question.latest("key", lambda: 1 / 0)


def test_a_job_stands_still_while_a_frame_is_drawn(monkeypatch):
    monkeypatch.setattr("wartime_sim.ui.backstage._LONGEST_HALT", 60)
    backstage, calls, done = Backstage(), [], threading.Event()
    backstage.smooth = True

    def work():
        while not done.is_set():
            calls.append(time.sleep(0.0001))

    Reckoning(backstage).latest("key", work)
    while backstage.end_frame() and not calls:
        time.sleep(0.001)
    backstage.begin_frame()
    before = len(calls)
    time.sleep(0.05)
    during = len(calls) - before
    done.set()
    backstage.settle()  # which lets it go on
    assert during <= 1


def test_pictures_are_kept_up_to_a_weight_and_those_in_use_stay():
    make = kept(1)(lambda n: pygame.Surface((128, 128), depth=32))  # a sixteenth of that each
    used, unused = make(0), make(1)
    for n in range(2, 40):
        make(n)
        assert make(0) is used
    assert make(1) is not unused


def test_a_long_list_of_watchers_is_cut_short():
    foes = [orange(f"foe{n}", 32, 33.5 + 3 * n, rea=9) for n in range(12)]
    hands = at_table(blue("ana", 20, rea=10), *foes)
    hands.point((22.5, 50))
    assert len(hands.intent.watchers) == 12
    assert "and 4 more" in hands.text
