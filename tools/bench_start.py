"""Time the command up to the menu's first frame, beside importing pygame and pygame_gui.

python tools/bench_start.py    (pip install -e ".[bench]" for the baseline)
"""

import importlib.util
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

RUNS = 7
BASELINE = "import pygame, pygame_gui"
# The command as it is installed, but for a window that says when it is first shown. It ends when
# it first has nothing to do, with the rest of the program loaded and the menu's notes filled in.
COMMAND = """
import os, time, pygame
class Window(pygame.Window):
    def flip(self):
        super().flip()
        print(time.time(), time.process_time(), flush=True)
pygame.Window, pygame.event.peek = Window, lambda *_: os._exit(0)
from wartime_sim.cli import main
main([])
os._exit(1)
"""


def _ms(code: str, place: dict[str, str]) -> tuple[float, float, float]:
    """To the first frame or else the end, by the clock and in CPU; and to the end."""
    before, began = os.times(), time.time()
    printed = subprocess.check_output([sys.executable, "-c", code], env=place)
    ended, after = time.time(), os.times()
    shown, cpu = map(float, printed.split()[:2] or (ended, sum(after[2:4]) - sum(before[2:4])))
    return 1000 * (shown - began), 1000 * cpu, 1000 * (ended - began)


def bench() -> Iterator[tuple[str, dict[str, float]]]:
    codes = {"menu": COMMAND, "baseline": BASELINE}
    if importlib.util.find_spec("pygame_gui") is None:
        print('Without pygame_gui there is no baseline: pip install -e ".[bench]"', file=sys.stderr)
        del codes["baseline"]
    with tempfile.TemporaryDirectory() as home:
        place = os.environ | {"WARTIME_HOME": home, "SDL_AUDIODRIVER": "dummy"}
        place["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        if place.pop("PYTHONDONTWRITEBYTECODE", None):  # an installed program is compiled
            place.setdefault("PYTHONPYCACHEPREFIX", home)
        if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & place.keys():
            place["SDL_VIDEODRIVER"] = "dummy"
        runs = [{name: _ms(code, place) for name, code in codes.items()} for _ in range(RUNS + 1)]
    figures: dict[str, float] = {
        f"{name}_{unit}": round(statistics.median(run[name][index] for run in runs[1:]))
        for index, unit in enumerate(("ms", "cpu_ms"))
        for name in codes
    }
    figures["all_loaded_ms"] = round(statistics.median(run["menu"][2] for run in runs[1:]))
    if "baseline" in codes:
        figures["times_baseline"] = round(figures["menu_ms"] / figures["baseline_ms"], 1)
    yield "from the command to the menu", figures


if __name__ == "__main__":
    print(json.dumps(dict(bench()), indent=2))
