"""Filling in forms, scrolling to each control as a player would."""

import pygame

from tests.ui.editing import EditorHands
from tests.ui.hands import Hands
from wartime_sim.ui.canvas import Canvas


class Filling:
    def controls_drawn(self):
        """Each id with its place, scrolled out of sight or not."""
        return {id: rect for id, rect, *_ in self.calls(Canvas, "hit")}

    def reach(self, id):
        scroller = "picker" if id.startswith("pick:") else id.split(":")[0]
        for way in ("down", "up"):
            while id not in self.buttons and f"{scroller}:{way}" in self.buttons:
                self.click(f"{scroller}:{way}")
        assert id in self.buttons, (id, self.buttons)

    def press(self, *ids):
        for id in ids:
            self.reach(id)
            self.click(id)

    def write(self, text):
        self.send(pygame.Event(pygame.TEXTINPUT, text=text))

    def fill(self, id, text):
        self.press(id)
        self.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_a, mod=pygame.KMOD_CTRL))
        self.key("backspace")
        self.write(text)
        self.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=pygame.KMOD_CTRL))

    def pick(self, id, value):
        self.press(id, f"pick:{value}")


class FormHands(Filling, EditorHands):
    def select(self, *things):
        self.editor.bench.show_tab("table")
        self.editor.bench.select(*things)
        self.send()

    @property
    def errors(self):
        return [str(e.cause) for e in self.doc.view.read_problems if not e.warning]


class ArmyHands(Filling, Hands):
    def __init__(self, opens="new-army", **settings):
        super().__init__(**settings)
        self.press("armies", opens)
        self.doc = self.screen.doc
