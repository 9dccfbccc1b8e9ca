"""MOV-10: getting on and off a transport, and what its riders may do."""

from collections.abc import Iterator

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.deeds import Deed


def require_possible(table: Table, order: orders.Action) -> None:
    """Refuses what its unit cannot do because it rides, or is a transport."""


def plan_embark(table: Table, order: orders.Embark) -> Deed:
    raise NotImplementedError


def plan_disembark(table: Table, order: orders.Disembark) -> Deed:
    raise NotImplementedError


def plan_exit(table: Table, order: orders.Exit) -> Deed:
    raise NotImplementedError


def at_hand(table: Table, unit: Miniature) -> Iterator[orders.Action]:
    yield from ()


def set_down(table: Table) -> list[ev.Event]:
    """The riders of every transport that is out of action."""
    return []
