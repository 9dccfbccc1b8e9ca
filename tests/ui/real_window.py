"""The real program under Xvfb, given real mouse and key events by xdotool.

A screenless twin gets the same events, which is how the tests know where to click.
"""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

import msgspec
import pygame

from tests.ui.hands import Hands
from wartime_sim.storage.battle_log import read_log

PATIENCE = 40  # seconds


def wait_for(found, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


@contextmanager
def virtual_screen(size):
    """Yields the name of a display that nobody else is using."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size[0]}x{size[1]}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield ":" + server.stdout.readline().decode().strip()
        finally:
            server.terminate()


class RealHands(Hands):
    def __init__(self, display, home, arguments, twin=None, size=(1280, 720), **settings):
        super().__init__(twin, size, **settings)
        self.home = home
        home.mkdir(exist_ok=True)
        (home / "settings.json").write_bytes(msgspec.json.encode(self.shell.settings))
        self._environment = {**os.environ, "DISPLAY": display, "WARTIME_HOME": str(home)}
        self._environment.pop("SDL_VIDEODRIVER", None)
        command = [sys.executable, "-m", "wartime_sim", *arguments]
        self.process = subprocess.Popen(command, env=self._environment)
        window = wait_for(self._window, "the window")
        self.xdotool("windowsize", window, *size, "windowmove", window, 0, 0, "windowfocus", window)
        time.sleep(1)

    def _window(self):
        assert self.process.poll() is None, "the program has stopped"
        return self.xdotool("search", "--onlyvisible", "--pid", self.process.pid).strip()

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self._environment, capture_output=True, text=True).stdout

    def move(self, pixel):
        super().move(pixel)
        self.xdotool("mousemove", *pixel)

    def button(self, kind, button):
        super().button(kind, button)
        self.xdotool("mousedown" if kind == pygame.MOUSEBUTTONDOWN else "mouseup", button)

    def key(self, name):
        super().key(name)
        self.xdotool("key", {"return": "Return", "escape": "Escape"}.get(name, name))

    def saved_steps(self):
        """What the real program has written to its log, once it has caught up with the twin."""

        def caught_up():
            assert self.process.poll() is None, "the program has stopped"
            saved = [read_log(log).steps for log in self.home.glob("battles/*.wartime")]
            return saved and len(saved[0]) == len(self.battle.steps) and saved[0]

        return wait_for(caught_up, "the log")

    def close(self):
        super().close()
        self.process.kill()
        self.process.wait()
