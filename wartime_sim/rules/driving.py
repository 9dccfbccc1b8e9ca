"""MOV-2 and MOV-10: moving straight ahead and turning, as transports do."""

from collections.abc import Iterator

from msgspec import Struct

from wartime_sim.model import orders
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.deeds import Deed


class DrivePlan(Struct, frozen=True, kw_only=True):
    unit: str  # who pays
    energy: int


def plan_drive(table: Table, order: orders.Drive, reaction: bool = False) -> DrivePlan:
    raise NotImplementedError


def plan_pivot(table: Table, order: orders.Pivot) -> Deed:
    raise NotImplementedError


def drives(table: Table, unit: Miniature) -> Iterator[orders.Action]:
    """A sample of drives and pivots, allowed or not."""
    yield from ()


def arrived(table: Table, plan: DrivePlan) -> Table:
    """The table as it will be at the end of the drive."""
    raise NotImplementedError
