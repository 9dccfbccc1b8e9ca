"""Slow work that must not hold up a frame: the rules on a thread, and painting in slices."""

import gc
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from types import FrameType
from typing import Generic, TypeVar

from wartime_sim.draw.keeping import give_back_memory, share_one_heap

T = TypeVar("T")
# Work that can stop after any short step. It yields a future when it has to wait for one.
Steps = Iterator[Future[object] | None]

_LULL = 0.15  # seconds without input, after which frames may take longer
_BRISK, _AT_LEISURE = 0.003, 0.012  # seconds for a frame's drawing and its slice together
_TIDY_EVERY = 2  # seconds of use
# Python's lesser searches for garbage before a full one: at a pause, or if no pause comes.
_SEARCH_AFTER, _SEARCH_ANYWAY = 20, 300
_LEAST_SLICE = 0.0008
# Seconds that a thread waits before it takes Python's lock from another. The window's thread
# must get it at once when a frame is due, and then keep it. The wait starts again whenever numpy
# lets go of the lock for an instant, so it has to be shorter than the gaps between those.
_BETWEEN_FRAMES, _IN_A_FRAME = 0.000005, 0.01
_NEXT_FRAME = 0.015  # seconds from the last one's start, so a little before it is due
_LONGEST_HALT = 0.02  # seconds; a job may hold a lock that the frame needs

_scaler = ThreadPoolExecutor(1, "scaler")


def aside(work: Callable[[], T]) -> Future[T]:
    """For one long call that leaves Python's lock free, such as scaling a picture."""
    return _scaler.submit(work)


def _tidy() -> None:
    """At a pause. Python's own search of every object for garbage would drop several frames."""
    if gc.get_count()[2] >= _SEARCH_AFTER:
        gc.collect()
    aside(give_back_memory)


def finish(steps: Steps) -> None:
    for awaited in steps:
        if awaited:
            awaited.result()


class Backstage:
    """Unless it is `smooth`, everything is done on the spot, so that no frame depends on time."""

    def __init__(self) -> None:
        self.smooth = False
        self._news = False
        self._began = self._stirred = self._tidied = 0.0
        self._at_lull = False
        self._chore: Steps | None = None
        self._awaited: Future[object] | None = None
        self._turn = threading.Condition()
        self._jobs: dict[object, Callable[[], None]] = {}  # the latest of each owner
        self._may_start = self._working = self._has_thread = False
        self._halt_at = math.inf  # when the job in hand is to stand still
        self._waited_for = False

    def go_smooth(self) -> None:
        self.smooth = True
        share_one_heap()
        gc.set_threshold(*gc.get_threshold()[:2], _SEARCH_ANYWAY)

    @property
    def lull(self) -> bool:
        return not self.smooth or time.perf_counter() - self._stirred > _LULL

    def stir(self) -> None:
        """The player is doing something that each frame must keep up with."""
        self._stirred, self._news = time.perf_counter(), True

    def redraw(self) -> None:
        """Of what is not kept in a panel."""
        self._news = True

    def redraw_at_lull(self) -> None:
        self._at_lull |= not self.lull

    def take_news(self) -> bool:
        """Whether there is something new to draw."""
        with self._turn:
            news, self._news = self._news, False
        if self._at_lull and self.lull:
            news, self._at_lull = True, False
        return news

    def begin_frame(self) -> None:
        self._began, self._may_start, self._halt_at = time.perf_counter(), False, 0
        sys.setswitchinterval(_IN_A_FRAME)

    def take_slice(self) -> None:
        """Of the chore, for what is left of this frame's time."""
        until = self._began + (_AT_LEISURE if self.lull else _BRISK)
        until = max(until, time.perf_counter() + _LEAST_SLICE)
        while self._chore and time.perf_counter() < until:
            if self._awaited and not self._awaited.done():
                break
            chore, self._chore = self._chore, None  # one that fails is not tried again
            try:
                self._awaited, self._chore = next(chore), chore
            except StopIteration:
                self._news = True

    def between_frames(self) -> None:
        sys.setswitchinterval(_BETWEEN_FRAMES)

    def end_frame(self) -> bool:
        """Start the jobs, which have the time between frames. True while anything is in hand."""
        with self._turn:
            self._may_start = True
            self._halt_at = max(self._began + _NEXT_FRAME, time.perf_counter() + _BRISK)
            if self._jobs and not self._has_thread:
                self._has_thread = True
                threading.Thread(target=self._serve, name="backstage", daemon=True).start()
            self._turn.notify_all()
            busy = bool(self._jobs or self._working or self._news or self._chore or self._at_lull)
        if not busy and self._tidied + _TIDY_EVERY < self._stirred:
            self._tidied = self._stirred
            _tidy()
        return busy

    @property
    def chore(self) -> Steps | None:
        """There is one at a time, and setting another drops it."""
        return self._chore

    @chore.setter
    def chore(self, steps: Steps | None) -> None:
        self._chore, self._awaited = steps, None

    def set_job(self, owner: object, job: Callable[[], None] | None) -> None:
        with self._turn:
            if job:
                self._jobs[owner] = job
            else:
                self._jobs.pop(owner, None)

    def settle(self) -> None:
        """Wait for the job in hand. No other starts until the frame ends."""
        with self._turn:
            self._may_start, self._halt_at, self._waited_for = False, math.inf, True
            self._turn.notify_all()
            self._turn.wait_for(lambda: not self._working)
            self._waited_for = False

    def _give_way(self, frame: FrameType, event: str, argument: object) -> None:
        """Before each call in a job. Else it would take Python's lock in the midst of a frame."""
        if (now := time.perf_counter()) > self._halt_at:
            with self._turn:
                if not self._turn.wait_for(lambda: self._halt_at > now, _LONGEST_HALT):
                    self._halt_at = math.inf
        elif self._waited_for:
            sys.settrace(None)  # which doubles its speed

    def _serve(self) -> None:
        while self._serve_one():
            pass

    def _serve_one(self) -> bool:
        with self._turn:
            if not self._turn.wait_for(lambda: self._may_start and self._jobs, timeout=5):
                self._has_thread = False
                return False
            job, self._working = self._jobs.pop(next(iter(self._jobs))), True
        sys.settrace(self._give_way)
        try:
            job()
        finally:
            sys.settrace(None)
            with self._turn:
                self._working, self._news = False, True
                self._turn.notify_all()
        return True


class Reckoning(Generic[T]):
    """A question that is asked again and again, and whose answer depends only on its key."""

    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage
        self.forget()

    def forget(self) -> None:
        """So that the last answer is not shown meanwhile, nor one that is on its way."""
        self._backstage.set_job(self, None)
        self._asked: object = None
        self._known: dict[str, tuple[object, T]] = {}
        self._failed: list[object] = []

    def latest(self, key: object, work: Callable[[], T]) -> T | None:
        """The answer if it is ready, and else the one before, if there was one."""
        known, failed = self._known, self._failed
        if not self._backstage.smooth or key in failed:
            return self.exact(key, work)

        def job() -> None:
            try:
                known["last"] = (key, work())
            except Exception:
                # The battle may have moved on beneath it. If not, the window meets the fault.
                failed[:] = [key]

        if key != self._asked:
            self._asked = key
            self._backstage.set_job(self, job)
        return known["last"][1] if known else None

    def exact(self, key: object, work: Callable[[], T]) -> T:
        self._backstage.set_job(self, None)
        self._backstage.settle()
        self._asked = key
        if not self._known or self._known["last"][0] != key:
            self._known["last"] = (key, work())
        return self._known["last"][1]
