"""WND-6 to WND-8: rolling for shock, and for the hearts that have stopped."""

from wartime_sim.engine.turn import Turn
from wartime_sim.model.table import Table


def after_action(turn: Turn, before: Table, actor: str) -> None:
    """WND-7: effort, and reaching safety by leaving the table."""


def at_round_start(turn: Turn) -> None:
    """WND-7: each minute. It comes after the refill."""


def at_battle_end(turn: Turn) -> None:
    """WND-8. It comes before the casualties are counted, and asks no questions."""
