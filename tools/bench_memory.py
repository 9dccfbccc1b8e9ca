"""Measure the window's memory over a long battle, and its CPU while nobody touches it.

python tools/bench_memory.py [--activations N] [--home FOLDER] [usual] [large] [idle]
"""

import argparse
import json
import mmap
import random
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from bench_log import peak_mb
from bench_window import FRAME, SEED, TABLES, Figures, Player, in_a_process, open_window, pygame

from wartime_sim.model.measures import heading
from wartime_sim.model.orders import Decline, EndActivation
from wartime_sim.model.phrase import Refused
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.session import Session
from wartime_sim.rules.basics import enemies, nearest_first
from wartime_sim.ui.app import App, loop
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.menus.opening import open_editor, watch
from wartime_sim.ui.shell import Shell

PARTS = ("usual", "large", "idle")
ACTIVATIONS = {"usual": 160, "large": 40}
IDLE_SECONDS = 2


def resident_mb() -> float:
    """Now, where the system says, and otherwise at its peak."""
    with suppress(OSError):
        return round(int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20)
    return peak_mb()


def _settle(window: pygame.Window, app: App) -> None:
    """Until all is loaded and painted."""
    while app.show(window, [], FRAME) or any(e.name == "backdrop" for e in threading.enumerate()):
        time.sleep(FRAME)


def _activation(player: Player, draw: random.Random) -> None:
    """Zoom somewhat, point at the nearest enemy and at the ground, and do one or the other."""
    controls, battle = player.controls, player.session.battle
    while battle.pending and battle.pending.kind != "act":
        controls.give(battle.pending.options[0] if battle.pending.kind == "activate" else Decline())
    if battle.pending is None:
        return
    controls.stage.skip()
    unit = battle.table[battle.pending.units[0]]
    controls.camera.fit()
    controls.camera.zoom(draw.randrange(9), controls.camera.view.to_screen(unit.at))
    spots = [heading(unit.at, draw.uniform(0, 360), 4 * battle.table.klik)]
    spots += [each.at for each in nearest_first(enemies(battle.table, unit), [unit])[:1]]
    for at in draw.sample(spots, len(spots)):
        player.frame(player.point(at))
        while player.frame([]):
            time.sleep(0.002)
    if player.screen.intent and (order := player.screen.intent.order):
        with suppress(Refused):
            controls.play_steps(player.session.give(order))
        for _ in range(6):
            player.frame([])
    while battle.pending and battle.pending.kind not in ("act", "activate"):
        controls.give(Decline())
    if battle.table.acting == unit.id:
        controls.give(EndActivation())


def long_battle(name: str, activations: int) -> dict[str, Figures]:
    """From the menu, with both tables painted afresh, as on a first run."""
    window, app, draw = open_window(), App(smooth=True), random.Random(SEED)
    _settle(window, app)
    player = Player(window, Session.start(TABLES[name](), SEED), app)
    for events in islice(player.zooming(), 60):
        player.frame(events)
    figures = {"activations": activations, "start_mb": resident_mb()}
    for quarter in range(1, 5):
        for _ in range(activations // 4):
            _activation(player, draw)
        figures[f"after_{25 * quarter}%_mb"] = resident_mb()
    app.shell.show()
    return {f"memory, {name} table": figures | {"peak_mb": peak_mb()}}


def _idle(arrive: Callable[[Shell], object]) -> float:
    """The percentage of a core that the program's own loop takes."""
    window, app, readings = open_window(), App(smooth=True), []
    arrive(app.shell)
    _settle(window, app)

    def watch_it() -> None:
        for seconds in (0.7, IDLE_SECONDS):
            time.sleep(seconds)
            readings.append(time.process_time())
        pygame.event.post(pygame.Event(pygame.QUIT))

    threading.Thread(target=watch_it).start()
    loop(window, app)
    return round(100 * (readings[1] - readings[0]) / IDLE_SECONDS, 1)


def idle() -> dict[str, Figures]:
    session = Session.start(load_scenario("ford"), SEED)
    while (pending := session.battle.pending) and pending.kind != "act":
        session.give(pending.options[0])
    screens: dict[str, Callable[[Shell], object]] = {
        "menu": lambda shell: None,
        "battle": lambda shell: shell.open(BattleScreen(shell, session)),
        "editor": open_editor,
        "replay": lambda shell: watch(shell, session.log_path),
    }
    return {"idle, % of a core": {name: _idle(arrive) for name, arrive in screens.items()}}


def bench(
    parts: Iterable[str] = PARTS, activations: int = 0, home: str | None = None
) -> Iterator[tuple[str, Figures]]:
    for part in parts:
        arguments = ("--here", f"--activations={activations}", part)
        yield from in_a_process(__file__, *arguments, home=home).items()


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the window's memory and idle CPU.")
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--activations", type=int, default=0, help="in each battle")
    parser.add_argument("--home", help="a folder that keeps the painted tables between runs")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if not given.here:
        for name, figures in bench(given.parts, given.activations, given.home):
            print(name, json.dumps(figures), flush=True)
    elif (part := given.parts[0]) == "idle":
        print(json.dumps(idle()))
    else:
        print(json.dumps(long_battle(part, given.activations or ACTIVATIONS[part])))


if __name__ == "__main__":
    main()
