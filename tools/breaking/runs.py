"""Running a trial for seed after seed, going on past faults and grouping them by kind."""

import argparse
import os
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from unittest.mock import patch

from wartime_sim.text.language import set_language

ROOT = Path(__file__).resolve().parents[2]
# A trial gets its seed, an empty folder, and a tally of what it reaches, keyed by (topic, name).
Tally = Counter[tuple[str, str]]
Trial = Callable[[int, Path, Tally], None]
_SEEDS_SHOWN = 8


class Hang(BaseException):
    """Not an `Exception`, so that nothing in the program can take it for its own."""


@dataclass
class Findings:
    trials: int = 0
    seconds: float = 0  # of CPU
    reached: Tally = field(default_factory=Counter)
    seeds: dict[str, list[int]] = field(default_factory=dict)  # by kind of fault
    tracebacks: dict[str, str] = field(default_factory=dict)  # the first of each kind

    def add(self, other: "Findings") -> None:
        self.trials += other.trials
        self.seconds += other.seconds
        self.reached.update(other.reached)
        for kind, seeds in other.seeds.items():
            self.seeds.setdefault(kind, []).extend(seeds)
            self.tracebacks.setdefault(kind, other.tracebacks[kind])

    def of(self, topic: str) -> dict[str, int]:
        return {name: n for (about, name), n in self.reached.most_common() if about == topic}

    def __str__(self) -> str:
        lines = []
        for topic in dict.fromkeys(about for about, _ in self.reached):
            counts = self.of(topic)
            listed = ", ".join(f"{name} {n}" for name, n in counts.items())
            lines.append(f"{topic} ({sum(counts.values())}): {listed}")
        faulty = sum(map(len, self.seeds.values()))
        lines.append(f"{self.trials} seeds in {self.seconds:.0f} s of CPU, {faulty} with a fault")
        for kind, seeds in self.seeds.items():
            lines.append(
                f"  {len(seeds)} × {kind}: --seeds {' '.join(map(str, seeds[:_SEEDS_SHOWN]))}"
            )
        return "\n".join(lines)


def kind_of(fault: BaseException) -> str:
    """Its type, and the innermost function of ours that it came through."""
    frames = [
        (Path(each.filename), each.name) for each in traceback.extract_tb(fault.__traceback__)
    ]
    path, function = [
        (path.relative_to(ROOT), function)
        for path, function in frames
        if path.is_relative_to(ROOT) and "site-packages" not in path.parts and function != "_hang"
    ][-1]
    return f"{type(fault).__name__} in {path.as_posix()}:{function}"


def _hang(*_: object) -> None:
    raise Hang


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Of CPU time, so that a busy machine raises no false alarm. Windows has no such timer."""
    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGPROF, _hang)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def attempt(trial: Trial, seed: int) -> Findings:
    found, began = Findings(trials=1), time.process_time()
    with tempfile.TemporaryDirectory(prefix="wartime-") as name:
        folder = Path(name).resolve()
        try:
            with patch.dict(os.environ, WARTIME_HOME=str(folder / "Íñigo Muñoz 戦")):
                set_language(("en", "es")[seed % 2])
                trial(seed, folder, found.reached)
        except (Exception, Hang) as fault:
            found.seeds[kind_of(fault)] = [seed]
            found.tracebacks[kind_of(fault)] = "".join(traceback.format_exception(fault, limit=-12))
        finally:
            set_language("en")
    found.seconds = time.process_time() - began
    return found


def run(trial: Trial, seeds: list[int] | range, jobs: int = 1) -> Findings:
    """Each new kind of fault is printed as it is found. Ctrl-C ends the run with what it has."""
    found = Findings()
    with ExitStack() as stack:
        results = map(partial(attempt, trial), seeds)
        if jobs > 1:
            pool = ProcessPoolExecutor(jobs)
            stack.callback(pool.shutdown, cancel_futures=True)
            results = pool.map(partial(attempt, trial), seeds, chunksize=1 + len(seeds) // 2000)
        try:
            for each in results:
                for kind in each.seeds.keys() - found.seeds.keys():
                    print(
                        f"Seed {each.seeds[kind][0]}: {kind}\n{each.tracebacks[kind]}", flush=True
                    )
                found.add(each)
                if found.trials % max(20, len(seeds) // 20) == 0:
                    print(f"{found.trials} of {len(seeds)}, {found.seconds:.0f} s", file=sys.stderr)
        except KeyboardInterrupt:
            print(f"Stopped early. Go on with --first {seeds[min(found.trials, len(seeds) - 1)]}")
    return found


def main(trial: Trial, about: str | None, count: int, unit: str, each: int = 1) -> Findings:
    """`each` is how many of the `unit` one seed makes."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--count", type=int, default=count, help=f"how many {unit} ({count})")
    parser.add_argument("--first", type=int, default=0, help="the first seed (0)")
    parser.add_argument("--seeds", type=int, nargs="+", help="these seeds and no others")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes (1)")
    asked = parser.parse_args()
    seeds = asked.seeds or range(asked.first, asked.first - (-asked.count // each))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    found = run(trial, seeds, asked.jobs)
    print(found)
    return found
