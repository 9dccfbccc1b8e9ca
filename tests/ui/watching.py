"""Saved battles to watch, and hands for the viewer."""

import random
import time

import pygame

from tests.play.players import aggressive, deployed
from tests.scenes import RIFLE, SWORD, blue, orange, scenario, wall
from tests.ui.hands import LEFT, Hands
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.session import Session
from wartime_sim.ui.replay.screen import ReplayScreen


def played(session, orders=999):
    luck = random.Random(1)
    for _ in range(orders):
        if session.battle.pending:
            session.give(aggressive(session.battle, luck))
    session.close()
    return session


def skirmish(orders=999):
    """Two a side, in range of each other, but for Bea behind a tall wall."""
    things = (
        blue("ana", 20, kit=(RIFLE, SWORD)), blue("bea", 20, 10), orange("bruno", 50),
        orange("cai", 50, 70), wall(30, 3, top=0, bottom=30),
    )  # fmt: skip
    return played(Session.start(scenario(*things, rounds=3), seed=5), orders)


def bundled(name, orders):
    return played(deployed(load_scenario(name), 3), orders)


class Watcher(Hands):
    def __init__(self, session=None, **keys):
        """With a session, its log is dropped on the window."""
        super().__init__(**keys)
        if session:
            self.drop(session.log_path)

    @property
    def viewer(self):
        return next(each for each in self.shell.screens if isinstance(each, ReplayScreen))

    @property
    def watching(self):
        return any(isinstance(each, ReplayScreen) for each in self.shell.screens)

    @property
    def controls(self):
        return self.viewer.playback if self.watching else super().controls

    @property
    def step(self):
        return self.viewer.playback.step

    def on_timeline(self, step, lane=0):
        """`lane` is -1 for the upper marks and 1 for the lower."""
        scale = self.shell.canvas.scale
        y = self.pixel("timeline")[1] + 21 * lane * scale
        return (round(self.viewer.track.x_of(step) * scale), round(y))

    def press(self, pixel):
        self.move(pixel)
        self.button(pygame.MOUSEBUTTONDOWN, LEFT)

    def release(self):
        self.button(pygame.MOUSEBUTTONUP, LEFT)

    def go(self, step):
        self.press(self.on_timeline(step))
        self.release()

    def type(self, text):
        """As a keyboard does: a key, and then the character that it makes."""
        for each in text:
            key = ord(each.lower()) if each.isascii() else 0
            self.send(
                pygame.Event(pygame.KEYDOWN, key=key), pygame.Event(pygame.TEXTINPUT, text=each)
            )

    def wait_for(self, button):
        for _ in range(3000):
            if button in self.buttons:
                return
            self.send()
            time.sleep(0.02)
        raise AssertionError(f"no {button} came")
