"""The window and its loop."""

import pygame

from wartime_sim.draw.icons import die
from wartime_sim.play.session import Session
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.display import open_window
from wartime_sim.ui.menus.main_menu import MainMenu
from wartime_sim.ui.menus.opening import open_file
from wartime_sim.ui.shell import Shell

_IDLE_MS = 200


class App:
    def __init__(self, session: Session | None = None) -> None:
        self.shell = shell = Shell()
        shell.open(MainMenu(shell))
        if session:
            shell.open(BattleScreen(shell, session))

    def frame(self, events: list[pygame.Event], seconds: float, surface: pygame.Surface) -> bool:
        """Take the events and let time pass. True if the surface was drawn again."""
        shell = self.shell
        for event, following in zip(events, [*events[1:], None], strict=False):
            if shell.screens:
                shell.handle(event)
            # A click acts on what is on the screen, so the screen must keep up between clicks.
            hurried = (
                event.type == pygame.MOUSEMOTION and following and following.type == event.type
            )
            if shell.screens and following and not hurried:
                shell.update(0)
                shell.draw(surface)
        while shell.screens and shell.dropped:
            open_file(shell, shell.dropped.pop())
        if not shell.screens or not (shell.update(seconds) or events or shell.canvas is None):
            return False
        shell.draw(surface)
        return True


def run(session: Session | None = None) -> None:
    window = open_window()
    window.set_icon(die(10, 64, "blue"))
    pygame.key.stop_text_input()
    app, clock, busy = App(session), pygame.Clock(), True
    try:
        while app.shell.screens:
            events = pygame.event.get()
            if not (events or busy):
                events = [e for e in (pygame.event.wait(_IDLE_MS),) if e.type != pygame.NOEVENT]
            seconds = min(0.05, clock.tick(60) / 1000)
            if busy := app.frame(events, seconds, window.get_surface()):
                window.flip()
    finally:
        app.shell.show()
        window.destroy()
