"""Time the battle screen's frames at 1920 by 1080, each gesture beside a bare frame.

python tools/bench_window.py [--frames N] [--home FOLDER] [TABLE…]

It opens a window if there is a display, and otherwise draws unseen, where a flip costs nothing.
"""

import argparse
import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle, islice, pairwise

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame
from bench_map import imported
from bench_tables import LARGE, USUAL, strewn
from msgspec.structs import replace

from wartime_sim.draw.miniatures import token
from wartime_sim.model.events import DoorWorked
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import Point, between, heading
from wartime_sim.model.orders import EndActivation, Move
from wartime_sim.model.scenario import Scenario
from wartime_sim.play.session import Session
from wartime_sim.rules.basics import enemies, nearest_first
from wartime_sim.ui.app import App
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.display import open_display

SIZE = (1920, 1080)
SEED = 1
FRAME = 1 / 60
FRAMES = 240  # of each gesture
GESTURES = ("pointing", "dragging", "panning", "zooming")
TABLES: dict[str, Callable[[], Scenario]] = {
    "usual": partial(strewn, USUAL),
    "large": partial(strewn, LARGE),
    "map": imported,
}

Events = list[pygame.Event]
Figures = dict[str, float]


def p95(times: list[float]) -> float:
    return sorted(times)[math.ceil(0.95 * len(times)) - 1]


def paced(frames: Iterable[Callable[[], object]]) -> tuple[list[float], list[float]]:
    """The ms of each at 60 a second, by the clock and in this thread's CPU.

    The clock runs from when a frame is due, so a wait for another thread counts.
    """
    walls, cpus, due = [], [], time.perf_counter()
    for frame in frames:
        due = max(due, time.perf_counter())
        time.sleep(max(0.0, due - time.perf_counter()))
        cpu = time.thread_time()
        frame()
        cpus.append(1000 * (time.thread_time() - cpu))
        walls.append(1000 * (time.perf_counter() - due))
        due += FRAME
    return walls, cpus


def bare_frame(window: pygame.Window, sprites: int) -> Callable[[], None]:
    """A background, that many cached sprites, one overlay of the whole window, and a flip."""
    surface, draw = window.get_surface(), random.Random(SEED)
    background, overlay = surface.copy(), pygame.Surface(SIZE, pygame.SRCALPHA)
    overlay.fill((8, 18, 34, 74))
    sprite = token("soldier", "blue", 24)
    stamps = [(sprite, [draw.randrange(side) for side in SIZE]) for _ in range(sprites)]

    def frame() -> None:
        surface.blit(background)
        surface.fblits(stamps)
        surface.blit(overlay)
        window.flip()

    return frame


class Player:
    """At the battle screen, with a miniature to command. A gesture yields each frame's events."""

    def __init__(self, window: pygame.Window, session: Session, app: App | None = None) -> None:
        self.window, self.session, self.app = window, session, app or App(smooth=True)
        while not self._ready():
            pending = session.battle.pending
            assert pending
            session.give(EndActivation() if pending.kind == "act" else pending.options[0])
        self.screen = BattleScreen(self.app.shell, session)
        self.controls = self.screen.controls
        self.app.shell.show(self.app.shell.screens[0], self.screen)
        while not self.app.shell.backdrop(session.battle.scenario).ready:
            self.app.show(window, [], FRAME)
            time.sleep(0.1)
        self.rest()

    def _ready(self) -> bool:
        pending, table = self.session.battle.pending, self.session.battle.table
        if pending is None or pending.kind != "act":
            return False
        self.unit = table[pending.units[0]]
        (x, y), (width, depth) = self.unit.at, table.scenario.size_cm
        inside = min(x, y, width - x, depth - y) > 20
        return inside and any(each.ranged for each in self.unit.weapons)

    def frame(self, events: Events) -> bool:
        return self.app.show(self.window, events, FRAME)

    def rest(self) -> float:
        """Until nothing is left to catch up with. Returns the ms that it took."""
        began = time.perf_counter()
        paced(lambda: None for _ in iter(partial(self.frame, []), False))
        return 1000 * (time.perf_counter() - began)

    def motion(self, pixel: Point) -> Events:
        (x, y), (left, top) = map(round, pixel), self.app.shell.pointer
        return [pygame.Event(pygame.MOUSEMOTION, pos=(x, y), rel=(x - left, y - top))]

    def point(self, at: Point) -> Events:
        return self.motion(self.controls.camera.view.to_screen(at))

    def button(self, kind: int, button: int) -> Events:
        return [pygame.Event(kind, pos=self.app.shell.pointer, button=button)]

    def pointing(self) -> Iterator[Events]:
        """From enemy to enemy, over the ground between them, with a moment on each."""
        foes = nearest_first(enemies(self.controls.table, self.unit), [self.unit])[:40]
        for a, b in pairwise(cycle(foes)):
            for share in (0.25, 0.5, 0.75, 1, 1, 1):
                yield self.point(between(a.at, b.at, share))

    def dragging(self) -> Iterator[Events]:
        """The ghost is led round the miniature. Then it is pressed, and its facing is dragged."""
        klik, draw = self.controls.table.klik, random.Random(SEED)
        while True:
            start, far = draw.uniform(0, 360), draw.uniform(3, 7) * klik
            for step in range(40):
                yield self.point(spot := heading(self.unit.at, start + 3 * step, far))
            if self.screen.intent and isinstance(self.screen.intent.order, Move):
                yield self.button(pygame.MOUSEBUTTONDOWN, pygame.BUTTON_LEFT)
                pixel = self.controls.camera.view.to_screen(spot)
                for step in range(40):
                    yield self.motion(heading(pixel, 6 * step, 60))
                yield self.button(pygame.MOUSEBUTTONDOWN, pygame.BUTTON_RIGHT)  # calls it off

    def panning(self) -> Iterator[Events]:
        """With the right button, at up to 1,500 px a second."""
        yield self.button(pygame.MOUSEBUTTONDOWN, pygame.BUTTON_RIGHT)
        x, y = self.app.shell.pointer
        for step in range(10**6):
            yield self.motion((x + 500 * math.sin(step / 23), y + 300 * math.sin(step / 29)))

    def zooming(self) -> Iterator[Events]:
        """Ten notches in and ten out, at twenty a second."""
        for notch in cycle([1] * 10 + [-1] * 10):
            yield from ([pygame.Event(pygame.MOUSEWHEEL, y=notch)], [], [])

    def doors(self) -> Iterator[Events]:
        """Routes to other rooms, on a table whose doors have just changed, so that all is cold."""
        stage, battle, draw = self.controls.stage, self.session.battle, random.Random(SEED)
        shut = [each.id for each in stage.table.terrain if each.door and not each.open]
        while True:
            table = fold(battle.table, [DoorWorked(draw.choice(shut), True)])
            # As if a friend had worked it: no order lets this miniature do so from where it is.
            battle._states[-1] = replace(battle.state, table=table)
            stage.table = table
            self.controls.play_steps([])
            start, far = draw.uniform(0, 360), draw.uniform(8, 14) * table.klik
            for step in range(120):
                yield self.point(heading(self.unit.at, start + 3 * step, far))

    def prepare(self, notches: int) -> None:
        camera = self.controls.camera
        camera.fit()
        camera.zoom(notches, camera.view.to_screen(self.unit.at))
        self.frame(self.point(heading(self.unit.at, 0, 4)))
        self.rest()

    def time(self, gesture: Iterator[Events], frames: int, bare: Callable[[], None]) -> Figures:
        walls, cpus = paced(partial(self.frame, events) for events in islice(gesture, frames))
        caught_up = self.rest()
        bare_walls, bare_cpus = paced([bare] * frames)
        self.app.shell.pointer = (-1, -1)
        self.frame(self.button(pygame.MOUSEBUTTONDOWN, pygame.BUTTON_MIDDLE))  # ends any drag
        figures = {
            "median_ms": statistics.median(walls),
            "p95_ms": p95(walls),
            "slowest_ms": max(walls),
            "bare_p95_ms": p95(bare_walls),
            "times_bare": p95(walls) / p95(bare_walls),
            "cpu_p95_ms": p95(cpus),
            "cpu_slowest_ms": max(cpus),
            "bare_cpu_p95_ms": p95(bare_cpus),
            "caught_up_ms": caught_up,
        }
        return {key: round(value, 1) for key, value in figures.items()}


def open_window() -> pygame.Window:
    if not open_display():
        pygame.display.quit()
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
    return pygame.Window("Benchmark", SIZE, borderless=True)


def measure(name: str, frames: int) -> dict[str, Figures]:
    window, scenario = open_window(), TABLES[name]()
    player = Player(window, Session.start(scenario, SEED))
    bare, found = bare_frame(window, len(scenario.miniatures)), {}
    for gesture in (*GESTURES, *["doors"] * (name == "map")):
        player.prepare(notches=6 * (gesture == "panning"))
        found[f"{name} table, {gesture}"] = player.time(getattr(player, gesture)(), frames, bare)
    player.app.shell.show()
    return found


def in_a_process(script: str, *arguments: str, home: str | None = None) -> dict[str, Figures]:
    """So that the memory is its own, and the user's settings and saves are left alone."""
    with tempfile.TemporaryDirectory() as folder:
        place = os.environ | {"WARTIME_HOME": home or folder, "SDL_AUDIODRIVER": "dummy"}
        printed = subprocess.check_output([sys.executable, script, *arguments], env=place)
    figures: dict[str, Figures] = json.loads(printed)
    return figures


def bench(
    tables: Iterable[str] = TABLES, frames: int = FRAMES, home: str | None = None
) -> Iterator[tuple[str, Figures]]:
    for name in tables:
        yield from in_a_process(__file__, "--here", f"--frames={frames}", name, home=home).items()


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the battle screen's frames.")
    parser.add_argument("tables", nargs="*", default=list(TABLES), help=", ".join(TABLES))
    parser.add_argument("--frames", type=int, default=FRAMES, help="of each gesture")
    parser.add_argument("--home", help="a folder that keeps the painted tables between runs")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.here:
        print(json.dumps(measure(given.tables[0], given.frames)))
        return
    for name, figures in bench(given.tables, given.frames, given.home):
        print(name, json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
