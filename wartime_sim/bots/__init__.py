"""Computer players: a decision in, an order out.

A bot is a pure function of the pending decision and a seed. It remembers nothing, never sees the
battle's dice, and bounds its work by counts, so it answers alike in any process on any machine.
"""

from collections.abc import Callable, Mapping

from wartime_sim.bots import randomly, rusher, tactician
from wartime_sim.engine.battle import Battle
from wartime_sim.engine.decision import Decision
from wartime_sim.model.orders import Order, Rolled

__all__ = ["BOTS", "DEFAULT", "Bot", "choose", "play_out"]

Bot = Callable[[Decision, int], Order]
BOTS: dict[str, Bot] = {
    "tactician": tactician.choose,
    "rusher": rusher.choose,
    "random": randomly.choose,
}
DEFAULT = "tactician"


def choose(name: str, decision: Decision, seed: int = 0) -> Order:
    """An order that the battle will accept. A bot leaves real dice to the program."""
    if name not in BOTS:
        raise ValueError(f"there is no bot {name!r}; choose from {', '.join(BOTS)}")
    return Rolled() if decision.kind == "roll" else BOTS[name](decision, seed)


def play_out(battle: Battle, seats: Mapping[str, str], seed: int = 0) -> None:
    """Play on until the battle ends, or a side that has no bot in `seats` must decide."""
    while (decision := battle.pending) and decision.side in seats:
        battle.apply(choose(seats[decision.side], decision, seed))
