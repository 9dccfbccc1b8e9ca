from functools import partial

import pygame
import pytest

from wartime_sim.draw import backdrop
from wartime_sim.text.language import set_language


@pytest.fixture
def documents(tmp_path):
    (tmp_path / "Documentos" / "Guerra").mkdir(parents=True)
    return tmp_path / "Documentos"


@pytest.fixture(autouse=True)
def screenless(tmp_path, documents, monkeypatch):
    monkeypatch.setenv("WARTIME_HOME", str(tmp_path / "Íñigo Muñoz 戦"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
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
    yield
    set_language("en")
