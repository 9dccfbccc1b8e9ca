"""Draw the pictures of the README and the manual, with the real window.

python tools/pictures.py
"""

import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import pygame
from msgspec.structs import replace
from PIL import Image

from wartime_sim.engine.forecast import TRIALS
from wartime_sim.model.measures import Point, bearing
from wartime_sim.model.orders import Activate, EndActivation
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.session import Session
from wartime_sim.ui.app import App
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.editor.screen import EditorScreen
from wartime_sim.ui.tutorial.screen import open_tutorial

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
SIZE, SHOWN = (1280, 720), (1024, 576)
SEED, LESSON = 7, 2
SHOOTERS, TARGET = "blue-rifles", "orange-rifles"
PLACES: dict[str, list[Point]] = {
    SHOOTERS: [(47, 45), (45, 48.5), (48, 42), (44, 52), (43.5, 44)],
    "blue-support": [(44, 27), (45, 31), (41, 29), (41, 33)],
    "blue-scouts": [(36, 68), (39, 71), (33, 67), (39, 75)],
    "alba": [(55, 14)],
    TARGET: [(71, 43), (73, 46), (72, 39), (76, 41), (77, 45)],
    "orange-support": [(76, 59), (77, 63), (80, 57), (81, 61)],
    "orange-scouts": [(81, 18), (83, 22), (82, 14), (87, 23)],
    "idris": [(69, 77)],
}


def _session() -> Session:
    scenario = load_scenario("crossroads")
    members = {group.id: group.members for group in scenario.groups}
    places = {
        member: at
        for unit, points in PLACES.items()
        for member, at in zip(members.get(unit, (unit,)), points, strict=True)
    }
    placed = tuple(
        replace(each, at=places[each.id], facing=bearing(places[each.id], (60, 45)))
        for each in scenario.miniatures
    )
    session = Session.start(replace(scenario, miniatures=placed), seed=2)
    while (pending := session.battle.pending) and session.battle.table.acting != SHOOTERS:
        unit = SHOOTERS if SHOOTERS in pending.units else pending.units[0]
        session.give(Activate(unit) if pending.kind == "activate" else EndActivation())
    return session


class Sitter:
    """Poses for a picture, by mouse."""

    def __init__(self, session: Session | None = None, language: str = "en") -> None:
        pygame.display.init()
        self.app, self.surface = App(session), pygame.Surface(SIZE)
        self.app.shell.change(language=language, animation_speed=0.0)
        self.app.frame([], 0, self.surface)

    def point(self, where: str | Point) -> None:
        """At a control by its id, or at a spot on the table."""
        canvas, screen = self.app.shell.canvas, self.app.shell.screens[-1]
        assert canvas
        if isinstance(where, str):
            x, y = canvas.pixels(next(hit.rect for hit in canvas.hits if hit.id == where)).center
        else:
            assert isinstance(screen, EditorScreen)
            x, y = map(round, screen.bench.camera.view.to_screen(where))
        self.app.frame([pygame.Event(pygame.MOUSEMOTION, pos=(x, y), rel=(0, 0))], 0, self.surface)

    def click(self, *places: str | Point) -> None:
        for where in places:
            self.point(where)
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                event = pygame.Event(kind, pos=self.app.shell.pointer, button=pygame.BUTTON_LEFT)
                self.app.frame([event], 0, self.surface)

    def save(self, name: str, size: tuple[int, int] = SHOWN) -> None:
        """Once the table is painted."""
        shell = self.app.shell
        if isinstance(screen := shell.screens[-1], BattleScreen):
            while not shell.backdrop(screen.controls.table.scenario).ready:
                time.sleep(0.1)
        while any(self.app.frame([], 0.1, self.surface) for _ in range(2)):
            time.sleep(0.05)
        picture = Image.frombytes("RGB", SIZE, pygame.image.tobytes(self.surface, "RGB"))
        picture = picture.resize(size, Image.Resampling.LANCZOS)
        picture.save(FOLDER / f"{name}.webp", quality=86)


def _battle(language: str, name: str) -> None:
    sitter = Sitter(_session(), language)
    app, surface = sitter.app, sitter.surface
    app.shell.change(**dict.fromkeys(("show_view", "show_reach", "show_labels"), False))
    screen = app.shell.screens[-1]
    assert isinstance(screen, BattleScreen)
    camera = screen.controls.camera
    camera.zoom(3, camera.view.to_screen((80, 42)))
    pointer = camera.view.to_screen(PLACES[TARGET][0])
    app.frame([pygame.Event(pygame.MOUSEMOTION, pos=pointer, rel=(0, 0))], 0, surface)
    assert screen.intent and screen.intent.forecast, "the squad has no shot"
    while 0 < screen.intent.forecast.trials < TRIALS:
        app.frame([], 0, surface)
    sitter.save(name, SIZE)
    app.shell.show()


def _tutorial() -> None:
    sitter = Sitter()
    open_tutorial(sitter.app.shell, LESSON)
    sitter.save("tutorial")
    sitter.app.shell.show()


def _editor() -> None:
    author = Sitter()
    with patch("random.randrange", return_value=SEED):
        author.click("editor", "generate")
    author.click("tool:shape", "smooth", (24, 60), (36, 57), (41, 68), (33, 76), (23, 72), "finish")
    author.click("tool:select")
    author.save("editor-terrain")
    author.click("tool:goal", (60, 40), "tool:unit", "shelf:vehicles", "profile:lorry", (12, 42))
    author.click("shelf:magic", "profile:adept", (14, 24), "shelf:modern", "profile:rifleman")
    author.click("grouping:squad", (12, 42), (11, 60), "side:orange", "shelf:fantasy")
    author.click("profile:archer", (110, 20), "profile:spearman", "grouping:formation", (108, 42))
    author.point((108, 63))
    author.save("editor-units")
    author.click("tab:victory")
    author.save("editor-victory")
    author.app.shell.show()


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    battles = (lambda: _battle("en", "battle"), lambda: _battle("es", "battle-es"))
    for draw in (*battles, _tutorial, _editor):
        with tempfile.TemporaryDirectory() as home:
            os.environ["WARTIME_HOME"] = home
            draw()


if __name__ == "__main__":
    main()
