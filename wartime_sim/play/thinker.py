"""Asking a bot for an order without waiting for it."""

from concurrent.futures import Future, ThreadPoolExecutor

from msgspec.structs import replace

from wartime_sim import bots
from wartime_sim.engine.battle import Battle
from wartime_sim.engine.decision import Decision
from wartime_sim.engine.turn import State
from wartime_sim.model.orders import Order
from wartime_sim.play.worker import Worker, WorkerLost, familiar


class Thinker:
    """One worker serves a whole battle, as the bots keep maps of its table."""

    def __init__(self) -> None:
        self.worker: Worker | None = None
        self._errands = ThreadPoolExecutor(1)  # even sending a large table would hold up a frame
        self._asked: tuple[str, State, Future[Order]] | None = None

    def wake(self) -> Worker:
        """Start the worker, if it is not running. Raises `WorkerLost`."""
        if self.worker is None:
            self.worker = Worker()
            self._errands.submit(self.worker.call, _load)
        return self.worker

    def order(self, name: str, battle: Battle) -> Order | None:
        """That bot's answer to the pending decision, or None until it has come.

        Raises `WorkerLost` or `WorkFailed`, after which asking again starts afresh.
        """
        asked, state = self._asked, battle.state
        if asked is None or asked[0] != name or asked[1] is not state:
            if asked:
                asked[2].cancel()
            errand = self._errands.submit(self.wake().call, _decide, name, state, battle.seed)
            asked = self._asked = (name, state, errand)
        if not asked[2].done():
            return None
        if error := asked[2].exception():
            self._asked = None
            if isinstance(error, WorkerLost):
                self.close()
        return asked[2].result()

    def close(self) -> None:
        if self.worker:
            self.worker.close()
        self.worker = self._asked = None


def _load() -> None:
    """Calling it has the worker import the bots, ahead of their first decision."""


def _decide(name: str, state: State, seed: int) -> Order:
    table = replace(state.table, terrain=familiar(state.table.terrain))
    return bots.choose(name, Decision(replace(state, table=table)), seed)
