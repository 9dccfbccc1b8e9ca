"""The `random` bot: any of the decision's ready orders."""

import random

from wartime_sim.engine.decision import Decision
from wartime_sim.model.orders import Join, Order


def choose(decision: Decision, seed: int) -> Order:
    """The position seeds the draw, so that nothing need be remembered between decisions."""
    table = decision.table
    position = [(each.at, each.energy, each.wounds) for each in table]
    draw = random.Random(f"{seed} {table.round} {decision} {table.way} {position}")
    # Joining and splitting are free, so with no memory it could do them by turns for ever.
    return next(each for each in decision.shuffled(draw) if not isinstance(each, Join))
