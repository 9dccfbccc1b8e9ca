"""MAG: whether a spell may be cast, what it costs and what it is rolled against."""

from collections.abc import Iterator

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.deeds import Deed


def plan_cast(table: Table, order: orders.Cast, reaction: bool = False) -> Deed | AttackPlan:
    raise NotImplementedError


def casts(table: Table, caster: Miniature) -> Iterator[orders.Action]:
    """A sample of what it might cast, allowed or not."""
    yield from ()


def expiries(table: Table) -> list[ev.Event]:
    """The spells whose last round has just ended."""
    return []
