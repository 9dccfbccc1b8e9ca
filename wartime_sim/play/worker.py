"""A process of our own to think in, which ends when we do."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar

from wartime_sim.model.terrain import Terrain

T = TypeVar("T")


class WorkerLost(Exception):
    """The process has ended, or could not be started."""


class WorkFailed(Exception):
    """The work raised an error. The process is still there."""


class Worker:
    """It is spawned on every system, so a frozen program must call `freeze_support` first.

    The standard pools will not do, as they cannot all be stopped in the middle of a job and also
    tell of a process that has died.
    """

    def __init__(self) -> None:
        spawning = multiprocessing.get_context("spawn")
        try:
            self._pipe, theirs = spawning.Pipe()
            self._process = spawning.Process(target=_serve, args=(theirs,), daemon=True)
            with theirs, _deaf_to_interrupts():
                self._process.start()
        except OSError as error:
            raise WorkerLost(str(error)) from error
        self.pid = self._process.pid
        self._closing = threading.Lock()

    def call(self, work: Callable[..., T], *arguments: object) -> T:
        """Wait for a module's function to run there. One thread at a time may call."""
        try:
            self._pipe.send((work, arguments))
            fault, answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerLost from error
        if fault:
            raise WorkFailed(fault)
        result: T = answer
        return result

    def close(self) -> None:
        """From any thread. A call that is waiting raises `WorkerLost`."""
        with self._closing:
            self._process.kill()
            self._process.join()


@lru_cache(maxsize=8)
def familiar(terrain: tuple[Terrain, ...]) -> tuple[Terrain, ...]:
    """The first copy that arrived, which the caches of geometry know without comparing it."""
    return terrain


def told(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A new process inherits this, and so is silent about a Ctrl-C that comes as it starts."""
    in_charge = threading.current_thread() is threading.main_thread()
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN) if in_charge else None
    try:
        yield
    finally:
        if usual is not None:
            signal.signal(signal.SIGINT, usual)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(2)  # the window comes first
    with suppress(EOFError, OSError):
        while True:
            work, arguments = pipe.recv()
            try:
                answer = ("", work(*arguments))
            except Exception as error:
                answer = (told(error), None)
            pipe.send(answer)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
