"""Draw docs/pictures/battle.png: the real window, with a squad taking aim.

python tools/readme_picture.py
"""

import os
import tempfile
import time
from pathlib import Path

import pygame
from msgspec.structs import replace

from wartime_sim.engine.forecast import TRIALS
from wartime_sim.model.measures import Point, bearing
from wartime_sim.model.orders import Activate, EndActivation
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.session import Session
from wartime_sim.ui.app import App
from wartime_sim.ui.battle.screen import BattleScreen

PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "battle.png"
SIZE = (1280, 720)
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


def _draw() -> pygame.Surface:
    pygame.display.init()
    app, surface = App(_session()), pygame.Surface(SIZE)
    overlays = dict.fromkeys(("show_view", "show_reach", "show_labels"), False)
    app.shell.change(language="en", animation_speed=0.0, **overlays)
    screen = app.shell.screens[-1]
    assert isinstance(screen, BattleScreen)
    camera, table = screen.controls.camera, screen.controls.table
    while not app.shell.backdrop(table.scenario).ready:
        time.sleep(0.1)
    app.frame([], 0, surface)
    camera.zoom(3, camera.view.to_screen((80, 42)))
    pointer = camera.view.to_screen(PLACES[TARGET][0])
    app.frame([pygame.Event(pygame.MOUSEMOTION, pos=pointer, rel=(0, 0))], 0, surface)
    assert screen.intent and screen.intent.forecast, "the squad has no shot"
    while 0 < screen.intent.forecast.trials < TRIALS:
        app.frame([], 0, surface)
    app.shell.show()
    return surface


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", WARTIME_HOME=home)
        surface = _draw()
    # Five bits a channel look the same, and make a much smaller file.
    coarse = bytes(level & 0xF8 | 4 for level in range(256))
    pixels = pygame.image.tobytes(surface, "RGB").translate(coarse)
    PICTURE.parent.mkdir(exist_ok=True)
    pygame.image.save(pygame.image.frombytes(pixels, SIZE, "RGB"), PICTURE)


if __name__ == "__main__":
    main()
