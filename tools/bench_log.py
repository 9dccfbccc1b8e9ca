"""Time opening and seeking in a log of 100,000 events. `bench.py` calls it for each scenario.

python tools/bench_log.py LOG    measures one log, and prints JSON
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from unittest.mock import patch

from wartime_sim.engine.battle import Battle
from wartime_sim.model import events as ev
from wartime_sim.model.fold import fold
from wartime_sim.model.table import Table, set_out
from wartime_sim.play.loading import BattleLog, load_log
from wartime_sim.storage.battle_log import FORMAT, Header, LogWriter
from wartime_sim.storage.log_format import Record

EVENTS = 100_000
SEEKS = 500


def bench(battle: Battle) -> dict[str, float]:
    """In a process of its own, so that the memory is the log's alone."""
    with tempfile.TemporaryDirectory() as folder:
        path = write_long_log(battle, Path(folder) / "long.wartime")
        place = os.environ | {"WARTIME_HOME": folder}
        measured = subprocess.check_output([sys.executable, __file__, str(path)], env=place)
    figures: dict[str, float] = json.loads(measured)
    return figures


def write_long_log(battle: Battle, path: Path) -> Path:
    header = Header(FORMAT, ev.RULES_VERSION, battle.scenario.name, battle.seed, "", {})
    records = (Record(step=step) for step in _over_and_over(battle))
    writer = LogWriter.create(path, header, battle.scenario, records)
    writer.close()
    if writer.error:
        raise writer.error
    return writer.path


def _over_and_over(battle: Battle) -> Iterator[ev.Step]:
    """No real battle is that long, so one is repeated, with everyone restored in between."""
    opening, lap = set_out(battle.scenario), battle.steps[:-1]
    ending = fold(opening, (event for step in lap for event in step.events))
    count = 0
    for step in cycle((*lap, ev.Step(None, _restoring(ending, opening)))):
        yield step
        count += len(step.events)
        if count >= EVENTS:
            return


def _restoring(table: Table, opening: Table) -> tuple[ev.Event, ...]:
    healed = [ev.Healed(e.id, e.wounds, e.mortal_wounds, "active") for e in table if e.wounds]
    groups: Sequence[ev.Event] = [
        ev.Regrouped("deployed", first, tuple(opening.groups.values()), tuple(table.groups))
        for first in list(opening.groups)[:1]
    ]
    return (*healed, *groups)


def measure(path: Path) -> dict[str, float]:
    began, clock = time.process_time(), time.perf_counter()
    log = load_log(path)
    timeline = log.timeline
    opened, opened_by_clock = time.process_time() - began, time.perf_counter() - clock
    assert log.damage is None, log.damage
    drawn = _first_frame(log)
    events = [event for step in log.steps for event in step.events]
    whole = _ms(partial(fold, timeline.opening, events))
    steps = [0, timeline.last, *random.Random(1).choices(range(len(timeline)), k=SEEKS)]
    slowest = max(_ms(partial(timeline.table_at, step)) for step in steps)
    return {
        "events": len(events),
        "file MB": round(path.stat().st_size / 2**20, 1),
        "open ms": round(1000 * opened),
        "open ms, by the clock": round(1000 * opened_by_clock),
        "first frame ms": round(1000 * opened + drawn),
        "fold it all ms": round(whole),
        "slowest seek ms": round(slowest, 1),
        "seeks per fold": round(whole / slowest),
        "statistics ms": round(_ms(lambda: log.statistics)),
        "peak memory MB": peak_mb(),
    }


def _first_frame(log: BattleLog) -> float:
    """The viewer's, at 1920 by 1080, with the window open and its code loaded as in the menu."""
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    import pygame

    from wartime_sim.draw.backdrop import Backdrop
    from wartime_sim.ui.app import App
    from wartime_sim.ui.replay.screen import ReplayScreen

    pygame.display.init()
    window, app = pygame.Window(size=(1920, 1080)), App(smooth=True)
    began = time.thread_time()
    # Its table would be painted finely on another thread, and disturb the figures that follow.
    with patch.object(Backdrop, "_finish"):
        app.shell.open(ReplayScreen(app.shell, log))
        app.show(window, [], 0)
    return 1000 * (time.thread_time() - began)


def _ms(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return max(0.001, 1000 * (time.process_time() - began))


def peak_mb() -> float:
    """0 on Windows, which has no such call."""
    if sys.platform == "win32":
        return 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak / (2**20 if sys.platform == "darwin" else 2**10))


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1]))))
