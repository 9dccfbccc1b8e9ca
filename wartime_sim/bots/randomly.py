"""The `random` bot: any of the decision's ready orders."""

import random

from wartime_sim.engine.decision import Decision
from wartime_sim.model.orders import Order


def choose(decision: Decision, seed: int) -> Order:
    """The position seeds the draw, so that nothing need be remembered between decisions."""
    table = decision.table
    position = [(each.at, each.energy, each.wounds) for each in table]
    draw = random.Random(f"{seed} {table.round} {decision} {table.way} {position}")
    return draw.choice(decision.options)
