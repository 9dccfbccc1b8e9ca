"""Many battles between bots, played on every core while the caller gets on with its own work."""

import os
import secrets
import threading
from collections.abc import Mapping

from msgspec.structs import replace

from wartime_sim.model.scenario import Scenario
from wartime_sim.play.loading import require_forces
from wartime_sim.play.trial import Trial, play_trial, seed_of
from wartime_sim.play.worker import Worker, WorkerLost, WorkFailed, told


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Batch:
    """A battle depends on the seed and its number alone, whichever worker plays it."""

    def __init__(
        self, scenario: Scenario, seats: Mapping[str, str], games: int, seed: int | None = None
    ) -> None:
        """`seats` has a bot for every side. Raises `BadFile` if a side has no miniatures."""
        require_forces(scenario)
        self.scenario = replace(scenario, rules=replace(scenario.rules, real_dice=False))
        self.seats, self.games = dict(seats), games
        self.seed = secrets.randbelow(10**9) if seed is None else seed
        self.arrived: list[Trial] = []  # as they finished; only ever appended to
        self.error: WorkerLost | WorkFailed | None = None  # why it stopped short
        self._workers: list[Worker] = []
        self._threads: list[threading.Thread] = []
        self._stopping = False

    @property
    def running(self) -> bool:
        return any(each.is_alive() for each in self._threads)

    def start(self, jobs: int | None = None) -> None:
        """Play those of the first `games` battles that have not been played."""
        self.stop()
        self._stopping, self.error = False, None
        played = {each.number for each in self.arrived}
        numbers = (each for each in range(1, self.games + 1) if each not in played)
        turn = threading.Lock()

        def keep_busy(worker: Worker) -> None:
            try:
                while not self.error:
                    with turn:
                        number = next(numbers, None)
                    if number is None:
                        break
                    seed = seed_of(self.seed, number)
                    trial = worker.call(play_trial, self.scenario, self.seats, number, seed)
                    self.arrived.append(trial)
            except (WorkerLost, WorkFailed) as error:
                self.error = None if self._stopping else error
            except Exception as error:
                self.error = WorkFailed(told(error))
            finally:
                worker.close()

        try:
            for _ in range(min(jobs or cores(), self.games - len(played))):
                self._workers.append(worker := Worker())
                thread = threading.Thread(target=keep_busy, args=(worker,), daemon=True)
                thread.start()
                self._threads.append(thread)
        except WorkerLost as error:
            self.error = None if self._workers else error  # fewer will do

    def stop(self) -> None:
        """At once. The battles that were under way are dropped."""
        self._stopping = True
        for worker in self._workers:
            worker.close()
        for thread in self._threads:
            thread.join()
        self._workers, self._threads = [], []
