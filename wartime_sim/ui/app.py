"""The window and its loop. Screens are imported when wanted, so that the menu comes at once."""

from __future__ import annotations

import os
import time
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from wartime_sim.draw.icons import die
from wartime_sim.ui.display import fill_screen, open_window
from wartime_sim.ui.menus.main_menu import MainMenu
from wartime_sim.ui.shell import Shell

if TYPE_CHECKING:
    from wartime_sim.play.loading import BattleLog
    from wartime_sim.play.session import Session

_IDLE_NAPS, _NAP_SECONDS = 12, 1 / 60
_GLIDING = (pygame.MOUSEMOTION, pygame.MOUSEWHEEL)
_KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)


class App:
    def __init__(
        self, session: Session | None = None, replay: BattleLog | None = None, smooth: bool = False
    ) -> None:
        """If `smooth`, slow work is done backstage, and frames must come through `show`."""
        self.shell = shell = Shell()
        if smooth:
            shell.backstage.go_smooth()
        shell.open(MainMenu(shell))
        if session:
            from wartime_sim.ui.battle.screen import BattleScreen

            shell.open(BattleScreen(shell, session))
        if replay:
            from wartime_sim.ui.replay.screen import ReplayScreen

            shell.open(ReplayScreen(shell, replay))

    def show(self, window: pygame.Window, events: list[pygame.Event], seconds: float) -> bool:
        """One turn of the loop. False once there is nothing to do until the next event."""
        backstage = self.shell.backstage
        backstage.begin_frame()
        drawn = self.guarded_frame(events, seconds, window.get_surface())
        backstage.between_frames()
        if drawn:
            window.flip()
        return backstage.end_frame() or drawn

    def guarded_frame(
        self, events: list[pygame.Event], seconds: float, surface: pygame.Surface
    ) -> bool:
        """As `frame`, but a bug ends the program only if the menu cannot be shown either."""
        try:
            drawn = self.frame(events, seconds, surface)
            self.shell.backstage.take_slice()
            return drawn
        except Exception as fault:
            if os.environ.get("WARTIME_DEBUG"):
                raise
            from wartime_sim.ui.faults import recover

            recover(self.shell, fault)
            return self.frame([], 0, surface)

    def frame(self, events: list[pygame.Event], seconds: float, surface: pygame.Surface) -> bool:
        """Take the events and let time pass. True if the surface was drawn again."""
        shell = self.shell
        for event, following in zip(events, [*events[1:], None], strict=False):
            self._take(event)
            # A click acts on what is on the screen, so the screen must keep up between clicks.
            next_type = following.type if following else None
            hurried = event.type == next_type and event.type in _GLIDING
            if event.type in _KEY_EVENTS and shell.screens:
                hurried = event.type == pygame.KEYUP or shell.screens[-1].takes_text
                hurried &= next_type in _KEY_EVENTS
            if shell.screens and following and not hurried:
                self._update(0)
                shell.draw(surface)
        while shell.screens and shell.dropped:
            from wartime_sim.ui.menus.opening import open_dropped

            open_dropped(shell, shell.dropped.pop())
        if not shell.screens or not (self._update(seconds) or events or shell.canvas is None):
            return False
        shell.draw(surface)
        return True

    def _take(self, event: pygame.Event) -> None:
        shell = self.shell
        if event.type in _GLIDING:
            shell.backstage.stir()
        else:
            shell.panels.forget()
        if event.type == pygame.MOUSEWHEEL:
            shell.panels.scrolled(shell.pointer)
        if shell.screens:
            shell.handle(event)

    def _update(self, seconds: float) -> bool:
        if changed := self.shell.update(seconds):
            self.shell.panels.forget()
        return self.shell.backstage.take_news() or changed


def _take_text(wanted: bool) -> None:
    """Only while typing, or an input method would swallow the hotkeys."""
    if wanted:
        pygame.key.start_text_input()
        pygame.key.set_repeat(450, 35)
    else:
        pygame.key.stop_text_input()
        pygame.key.set_repeat()


def run(session: Session | None = None, replay: BattleLog | None = None) -> None:
    loop(open_window(), App(session, replay, smooth=True))


def edit(path: Path | None = None) -> None:
    """Open the window on the editor, with a scenario, a map or an empty table."""
    from wartime_sim.ui.menus.opening import open_editor

    window, app = open_window(), App(smooth=True)
    open_editor(app.shell, path)
    loop(window, app)


def learn(lesson: int | None = None) -> None:
    """Open the window on a lesson, counted from 0."""
    from wartime_sim.ui.tutorial.screen import open_tutorial

    window, app = open_window(), App(smooth=True)
    open_tutorial(app.shell, lesson)
    loop(window, app)


def _awaited() -> list[pygame.Event]:
    """For a fifth of a second at most. pygame's own wait wakes a thousand times a second."""
    for _ in range(_IDLE_NAPS):
        time.sleep(_NAP_SECONDS)
        if pygame.event.peek():
            break
    return pygame.event.get()


def loop(window: pygame.Window, app: App) -> None:
    window.set_icon(die(10, 64, "blue"))
    clock, busy, typing = pygame.Clock(), True, None
    full = False
    try:
        while app.shell.screens:
            if full != app.shell.settings.full_screen:
                fill_screen(window, full := not full)
            if typing != app.shell.screens[-1].takes_text:
                _take_text(typing := app.shell.screens[-1].takes_text)
            events = pygame.event.get()
            if not (events or busy):
                events = _awaited()
            seconds = min(0.05, clock.tick(60) / 1000)
            busy = app.show(window, events, seconds)
    finally:
        app.shell.show()
        window.destroy()
