"""A drive, step by step."""

from wartime_sim.engine.turn import Turn
from wartime_sim.rules.driving import DrivePlan


def drive(turn: Turn, plan: DrivePlan) -> None:
    raise NotImplementedError
