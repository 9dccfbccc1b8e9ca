"""RND-1 and RND-2: the refill, and whose turn it is."""

from collections.abc import Sequence

from wartime_sim.model import events as ev
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.traits import attribute


def refill(table: Table) -> ev.RoundBegan:
    active = [each for each in table if each.active]
    return ev.RoundBegan(
        table.round + 1,
        energy={each.id: max(0, each.profile.energy - each.wounds) for each in active},
        phases={each.id: attribute(table, each, "rea") for each in active},
    )


def waiting(table: Table) -> list[Miniature]:
    return [each for each in table if each.active and each.phase and not each.activated]


def next_in_turn(
    sides: Sequence[str], previous: str | None, units: Sequence[Miniature]
) -> list[Miniature]:
    """The units of the first side after `previous` that has any."""
    start = sides.index(previous) + 1 if previous in sides else 0
    for side in (*sides[start:], *sides[:start]):
        if own := [each for each in units if each.side == side]:
            return own
    return []


def _next_among(
    table: Table, units: Sequence[Miniature], last: Miniature | None
) -> list[Miniature]:
    phase = max((each.phase for each in units), default=0)
    previous = last.side if last and last.phase == phase else None
    return next_in_turn(table.initiative, previous, [each for each in units if each.phase == phase])


def next_to_act(table: Table) -> list[Miniature]:
    """The units that one side now chooses among."""
    return _next_among(table, waiting(table), table[table.previous] if table.previous else None)


def order_of_play(table: Table) -> list[Miniature]:
    """Those still to act, if each side always chose its first."""
    left, order = waiting(table), []
    last = table[table.previous] if table.previous else None
    while left:
        last = _next_among(table, left, last)[0]
        order.append(last)
        left.remove(last)
    return order
