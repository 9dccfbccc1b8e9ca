"""ACT-3: team actions."""

from collections.abc import Callable

from msgspec.structs import replace

from wartime_sim.model import orders
from wartime_sim.model.checks import Modifier
from wartime_sim.model.measures import within
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.basics import board, engaged_with, gap_to_point, spacing, unparted
from wartime_sim.rules.deeds import Deed

HELP_K = 1


def plan_helped(
    table: Table, order: orders.Helped, plan: Callable[[Table, orders.Action], object]
) -> Deed:
    if order.deed.unit != order.unit:
        raise Refused("ACT-3", "The action that is helped must be the unit’s own.")
    deed = plan(table, order.deed)
    if not isinstance(deed, Deed) or _hostile(table, deed):
        raise Refused("ACT-3", "Nobody can help with an attack.")
    if deed.check is None:
        raise Refused("ACT-3", "That needs no check, and so no help.")
    if not order.helpers or len(set(order.helpers)) != len(order.helpers):
        raise Refused("ACT-3", "Name the helpers, each only once.")
    for helper in order.helpers:
        if helper not in table.miniatures:
            raise Refused("ACT-5", "There is no miniature “{id}”.", id=helper)
        _require_able(table, table[helper], order.deed, deed)
    bonus = Modifier("ACT-3", len(order.helpers), "helpers")
    check = replace(deed.check, modifiers=(*deed.check.modifiers, bonus))
    return replace(deed, check=check, helpers=order.helpers)


def able_to_help(table: Table, order: orders.Helpable, deed: Deed) -> tuple[str, ...]:
    """Everyone who could, in the table's order."""
    found = []
    for each in table if deed.check and not _hostile(table, deed) else ():
        try:
            _require_able(table, each, order, deed)
        except Refused:
            continue
        found.append(each.id)
    return tuple(found)


def _hostile(table: Table, deed: Deed) -> bool:
    target = deed.began.target
    return target is not None and table.unit(target).team != table[deed.unit].team


def _require_able(table: Table, helper: Miniature, order: orders.Helpable, deed: Deed) -> None:
    actor = table[deed.unit]
    friend = helper.team == actor.team and helper.id != actor.id and not helper.transport
    if not (friend and helper.active) or table.formation(helper.id):
        raise Refused("ACT-3", "{name} cannot help.", name=helper.name)
    if not _at_hand(table, helper, order, deed):
        raise Refused("ACT-3", "{name} must be within 1 K to help.", name=helper.name)
    if engaged_with(table, helper):
        raise Refused("ACT-3", "{name} is engaged and cannot help.", name=helper.name)
    if helper.energy < deed.energy:
        raise Refused(
            "ACT-3", "{name} needs {cost} ENE to help.", name=helper.name, cost=deed.energy
        )


def _at_hand(table: Table, helper: Miniature, order: orders.Helpable, deed: Deed) -> bool:
    """Within 1 K of the actor, or of what it works on. A spell is worked where its caster is."""
    actor, reach = table[deed.unit], HELP_K * table.klik
    target = None if isinstance(order, orders.Cast) else deed.began.target
    for other in (actor, *table.members(target or actor.id)):
        aboard = helper.aboard is not None and helper.aboard in (other.id, other.aboard)
        if aboard or (
            within(spacing(table, helper, other), reach) and unparted(table, helper, other)
        ):
            return True
    if helper.aboard or helper.level != actor.level:
        return False
    if isinstance(order, orders.ForceDoor | orders.Climb):
        piece = table.piece(order.door if isinstance(order, orders.ForceDoor) else order.terrain)
        return within(board(table).distance(helper.at, piece) - helper.radius, reach)
    if isinstance(order, orders.UseMarker):
        return within(gap_to_point(helper, table.scenario.marker(order.marker).at), reach)
    return False
