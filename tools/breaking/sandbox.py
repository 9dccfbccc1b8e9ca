"""A window that can harm nothing outside its folder, and does the same for the same seed.

Threads run at once, the clock ticks when it is read, and the computer plays in haste in this
process. Painting the table and making reports, which take seconds, are left to their own tests.
"""

import errno
import os
import random
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import pygame
import pytest

from tests.ui.screenless import go_screenless
from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.play.trial import play_trial
from wartime_sim.play.worker import WorkerLost

_STARTS_A_PROGRAM = (
    "subprocess.Popen", "os.system", "os.exec", "os.fork", "os.spawn", "os.posix_spawn",
    "os.startfile", "webbrowser.open",
)  # fmt: skip
# For each, how many of its first arguments are paths, and which is a folder that they are below.
_CHANGES_A_FILE = {
    "os.mkdir": (1, 2), "os.remove": (1, 1), "os.rmdir": (1, 1), "os.rename": (2, 2),
    "os.link": (2, 2), "os.symlink": (2, 2), "os.utime": (1, 3), "os.chmod": (1, 2),
}  # fmt: skip
_fences: list[Path] = []


def _guard(event: str, arguments: tuple[Any, ...]) -> None:
    if not _fences:
        return
    paths: tuple[Any, ...] = ()
    if event in _STARTS_A_PROGRAM:
        raise AssertionError(f"another program was to be started, by {event}")
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT):
        paths = arguments[:1]
    elif (
        event == "open"
        and isinstance(arguments[0], str | Path)
        and Path(arguments[0]).is_absolute()
    ):
        # What is deleted through an open folder has no path to check.
        paths = arguments[:1] if Path(arguments[0]).is_dir() else ()
    elif event in _CHANGES_A_FILE:
        named, below = _CHANGES_A_FILE[event]
        paths = arguments[:named] if arguments[below] in (-1, None) else ()
    elif event == "os.scandir" and isinstance(arguments[0], str | Path):
        # With the folders above it empty, a file dialog has no way down into any other.
        paths = arguments[:1] if Path(arguments[0]) in _fences[-1].parents else ()
    for path in (each for each in paths if not isinstance(each, int)):
        if not Path(os.path.realpath(os.fsdecode(path))).is_relative_to(_fences[-1]):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)


@cache
def _post_guard() -> None:
    sys.addaudithook(_guard)  # Python never removes one


@contextmanager
def fenced(folder: Path) -> Iterator[None]:
    """Everything else is read-only, and no program can be started."""
    _post_guard()
    _fences.append(folder.resolve())
    try:
        yield
    finally:
        _fences.pop()


class _Bots:
    """In place of every worker process."""

    def __init__(self, luck: random.Random) -> None:
        self._luck, self._in_a_batch = luck, False

    def call(self, work: Callable[..., Any], *arguments: Any) -> Any:
        self._in_a_batch = work is play_trial
        if self._luck.random() < (0.3 if self._in_a_batch else 0.005):
            raise WorkerLost
        return work(*arguments)

    def choose(self, name: str, decision: Decision, *_: object, **__: object) -> orders.Order:
        if self._in_a_batch and self._luck.random() < 0.3:
            return orders.EndBattle()
        if decision.kind == "act" and self._luck.random() < 0.7:
            return orders.EndActivation()
        return next(decision.shuffled(self._luck))

    def close(self) -> None:
        pass


def _at_once(_executor: object, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
    done: Future[Any] = Future()
    try:
        done.set_result(work(*arguments))
    except Exception as error:
        done.set_exception(error)
    return done


def _blank_report(_log: object, path: Path) -> Iterator[float]:
    path.write_bytes(b"report")
    yield 1


@contextmanager
def sandbox(folder: Path, seed: int) -> Iterator[Path]:
    """Gives the only folder that the file dialogs offer."""
    documents = folder / "Documentos"
    (documents / "Guerra").mkdir(parents=True)
    luck = random.Random(seed)
    bots, ticks = _Bots(luck), count()
    with pytest.MonkeyPatch.context() as patch, fenced(folder):
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        go_screenless(patch, documents)
        stand_ins = {
            "tempfile.tempdir": str(folder),
            "time.monotonic": lambda: next(ticks) / 100,
            "time.perf_counter": lambda: next(ticks) / 100,
            "random.randrange": luck.randrange,
            "secrets.randbelow": luck.randrange,
            "secrets.randbits": luck.getrandbits,
            "threading.Thread.start": lambda thread: thread.run(),
            "threading.Thread.join": lambda thread, timeout=None: None,
            "concurrent.futures.ThreadPoolExecutor.submit": _at_once,
            "wartime_sim.bots.choose": bots.choose,
            "wartime_sim.play.thinker.Worker": lambda: bots,
            "wartime_sim.play.batch.Worker": lambda: bots,
            "wartime_sim.play.batch.cores": lambda: 1,
            "wartime_sim.ui.replay.sharing.html_job": _blank_report,
            "wartime_sim.ui.replay.sharing.gif_job": _blank_report,
            "wartime_sim.ui.menus.quick_battle_preview.paint_fine": (
                lambda scenario, size, area: pygame.Surface(size)
            ),
        }
        if seed % 4:  # filling boxes is a sixth of the work, and decides nothing
            stand_ins["wartime_sim.ui.canvas.Canvas.box"] = lambda *_, **__: None
        for name, stand_in in stand_ins.items():
            patch.setattr(name, stand_in)
        yield documents
