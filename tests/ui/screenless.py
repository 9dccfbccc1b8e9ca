"""What the window needs to run with no screen, for the tests and for the monkey."""

from functools import partial

import pygame

from wartime_sim.draw import backdrop


def go_screenless(monkeypatch, documents):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    # The fine painting takes seconds, and has tests of its own.
    monkeypatch.setattr(
        backdrop, "paint_fine", lambda scenario, size: backdrop.paint_plain(scenario, (60, 40))
    )
    for painter in ("live_backdrop", "thumbnails"):
        monkeypatch.setattr(
            f"wartime_sim.draw.{painter}.paint_fine",
            lambda scenario, size, area, *more: pygame.Surface(area.size, depth=32),
        )
    monkeypatch.setattr(backdrop.Backdrop, "_write", lambda self, fine: None)
    # A painting that ended in its own time would redraw the table at any moment of a test.
    monkeypatch.setattr("wartime_sim.ui.shell.Backdrop", partial(backdrop.Backdrop, wait=True))
    # The file dialogs must neither reach the user's folders nor start a program.
    monkeypatch.setattr("wartime_sim.ui.file_dialogs._places", lambda: [("Documents", documents)])
    monkeypatch.setattr("typer.launch", lambda *args, **keys: 0)
