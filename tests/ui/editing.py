"""Hands on the scenario editor."""

from unittest.mock import patch

import pygame

from tests.ui.hands import Hands
from wartime_sim.ui.editor.screen import EditorScreen


class EditorHands(Hands):
    def __init__(self, size=(1280, 720), **settings):
        super().__init__(None, size, **settings)
        self.click("editor")

    @property
    def editor(self):
        return next((e for e in self.shell.screens if isinstance(e, EditorScreen)), None)

    @property
    def doc(self):
        return self.editor.bench.doc

    @property
    def scenario(self):
        return self.doc.view.scenario

    def pixel(self, where):
        if isinstance(where, str):
            assert where in [hit.id for hit in self.shell.canvas.hits], where
        if isinstance(where, str) or not self.editor:
            return super().pixel(where)
        x, y = self.editor.bench.camera.view.to_screen(where)
        return (round(x), round(y))

    def click(self, where, button=pygame.BUTTON_LEFT):
        """Never half of a double click, however quick the test."""
        with patch("wartime_sim.ui.editor.pointer._DOUBLE_SECONDS", 0):
            super().click(where, button)

    def double_click(self, where):
        self.click(where)
        with patch("wartime_sim.ui.editor.pointer._DOUBLE_SECONDS", 60):
            super().click(where)

    def clicks(self, *places):
        for each in places:
            self.click(each)

    def chord(self, name):
        key = pygame.key.key_code(name)
        self.send(pygame.Event(pygame.KEYDOWN, key=key, mod=pygame.KMOD_CTRL))

    def type(self, text):
        self.send(pygame.Event(pygame.TEXTINPUT, text=text))

    def rest(self):
        self.send()
        self.send(seconds=1)

    def profile(self, shelf, id):
        self.click(f"shelf:{shelf}")
        while f"profile:{id}" not in self.buttons:
            self.click("profiles:down")
        self.click(f"profile:{id}")

    def duel(self):
        """One rifleman a side."""
        self.click("tool:unit")
        self.profile("modern", "rifleman")
        self.clicks((45, 39), "side:orange", (75, 39), "tool:select")
