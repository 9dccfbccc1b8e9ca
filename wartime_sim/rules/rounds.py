"""RND-1 and RND-2: the refill, and whose turn it is."""

from collections.abc import Iterable, Sequence

from wartime_sim.model import events as ev
from wartime_sim.model.memory import by_identity
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.traits import attribute, block, full_energy


def refill(table: Table) -> ev.RoundBegan:
    return ev.RoundBegan(table.round + 1, *allowances(table, [e for e in table if e.active]))


def allowances(
    table: Table, miniatures: Iterable[Miniature]
) -> tuple[dict[str, int], dict[str, int]]:
    """Each one's ENE and phase. A group has the lowest of its members' (SQD-2, FRM-4)."""
    units: dict[str, list[Miniature]] = {}
    for each in miniatures:
        units.setdefault(each.group or each.id, []).append(each)
    energy: dict[str, int] = {}
    phases: dict[str, int] = {}
    for members in units.values():
        ids, acts = [each.id for each in members], not members[0].transport  # MOV-10
        pool = min(full_energy(table, each) - each.wounds for each in members)
        energy |= dict.fromkeys(ids, max(0, pool) * acts)
        # WND-6: shock is a loss of its own, which a squad does not share.
        energy |= {e.id: 0 for e in members if any(m.track.dazed for m in block(table, e))}
        phases |= dict.fromkeys(ids, min(attribute(table, each, "rea") for each in members) * acts)
    return energy, phases


def units_of(miniatures: Iterable[Miniature]) -> list[str]:
    return list(dict.fromkeys(each.group or each.id for each in miniatures))


def phase_of(table: Table, unit: str) -> int:
    if unit not in table.groups:
        return table[unit].phase if table[unit].active else 0
    return max((each.phase for each in table.standing(unit)), default=0)


def waiting(table: Table) -> list[str]:
    return units_of([each for each in table if each.active and each.phase and not each.activated])


def next_in_turn(
    table: Table, sides: Sequence[str], previous: str | None, units: Sequence[str]
) -> list[str]:
    """The units of the first side after `previous` that has any."""
    start = sides.index(previous) + 1 if previous in sides else 0
    for side in (*sides[start:], *sides[:start]):
        if own := [each for each in units if table.unit(each).side == side]:
            return own
    return []


def _next_among(table: Table, units: Sequence[str], last: tuple[str, int] | None) -> list[str]:
    phases = {unit: phase_of(table, unit) for unit in units}
    phase = max(phases.values(), default=0)
    previous = last[0] if last and last[1] == phase else None
    return next_in_turn(table, table.initiative, previous, [e for e in units if phases[e] == phase])


def _queued(table: Table) -> list[str]:
    """SQD-10: the other part of a squad that has split."""
    return units_of([table[each] for each in table.queued if table[each].active])


@by_identity(2)
def next_to_act(table: Table) -> list[str]:
    """The units that one side now chooses among."""
    return _queued(table)[:1] or _next_among(table, waiting(table), table.previous)


def order_of_play(table: Table, most: int | None = None) -> list[str]:
    """Those still to act, if each side always chose its first."""
    if not table.initiative:  # real dice have yet to settle it
        return []
    order, last = _queued(table), table.previous
    queues: dict[str, list[str]] = {}  # of each side, with its next at the end
    for unit in sorted(waiting(table), key=lambda each: -phase_of(table, each))[::-1]:
        if unit not in order:
            queues.setdefault(table.unit(unit).side, []).append(unit)
    while (heads := [each[-1] for each in queues.values() if each]) and len(order) != most:
        order.append(queues[table.unit(_next_among(table, heads, last)[0]).side].pop())
        last = (table.unit(order[-1]).side, phase_of(table, order[-1]))
    return order
