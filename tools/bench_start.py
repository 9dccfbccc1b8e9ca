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
# The command as it is installed, but for a window that ends the process once it has been shown.
COMMAND = """
import os, pygame
class Window(pygame.Window):
    def flip(self):
        super().flip()
        os._exit(0)
pygame.Window = Window
from wartime_sim.cli import main
main([])
os._exit(1)
"""


def _ms(code: str, place: dict[str, str]) -> tuple[float, float]:
    """By the clock, and of CPU, which Windows does not report."""
    before, began = os.times(), time.perf_counter()
    subprocess.run([sys.executable, "-c", code], env=place, check=True, capture_output=True)
    wall, after = time.perf_counter() - began, os.times()
    return 1000 * wall, 1000 * (sum(after[2:4]) - sum(before[2:4]))


def bench() -> Iterator[tuple[str, dict[str, float]]]:
    codes = {"menu": COMMAND, "baseline": BASELINE}
    if importlib.util.find_spec("pygame_gui") is None:
        print('Without pygame_gui there is no baseline: pip install -e ".[bench]"', file=sys.stderr)
        del codes["baseline"]
    with tempfile.TemporaryDirectory() as home:
        place = os.environ | {"WARTIME_HOME": home, "SDL_AUDIODRIVER": "dummy"}
        if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & place.keys():
            place["SDL_VIDEODRIVER"] = "dummy"
        runs = [{name: _ms(code, place) for name, code in codes.items()} for _ in range(RUNS + 1)]
    figures: dict[str, float] = {
        f"{name}_{unit}": round(statistics.median(run[name][index] for run in runs[1:]))
        for index, unit in enumerate(("ms", "cpu_ms"))
        for name in codes
    }
    if "baseline" in codes:
        figures["times_baseline"] = round(figures["menu_ms"] / figures["baseline_ms"], 1)
    yield "from the command to the menu", figures


if __name__ == "__main__":
    print(json.dumps(dict(bench()), indent=2))
