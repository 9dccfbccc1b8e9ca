"""MOV-4 and MOV-5: changing level, and flying high."""

from collections.abc import Iterator

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.deeds import Deed


def require_possible(table: Table, order: orders.Action) -> None:
    """Refuses what its unit cannot do at its level."""


def plan_level(table: Table, order: orders.ChangeLevel) -> Deed:
    raise NotImplementedError


def at_hand(table: Table, unit: Miniature) -> Iterator[orders.Action]:
    yield from ()


def drift(table: Table) -> list[ev.Event]:
    """Between actions: MOV-5's compulsory steps, and the fall of flyers who are down."""
    return []
