"""Asking the rules about an order before it is given, and whose turn it is in a squad."""

from collections.abc import Iterable

from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import squads
from wartime_sim.rules.actions import Plan, require_energy


def plan_of(decision: Decision, order: orders.Order) -> Plan | None:
    """None unless the action is allowed and can be paid for."""
    try:
        plan = decision.plan(order)
        if plan:
            require_energy(decision.table, plan)
    except Refused:
        return None
    return plan


def first_legal(decision: Decision, candidates: Iterable[orders.Order]) -> orders.Order | None:
    return next((each for each in candidates if plan_of(decision, each)), None)


def regrouping(table: Table, order: orders.Regrouping) -> orders.Order | None:
    try:
        squads.regroup(table, order)
    except Refused:
        return None
    return order


def still_to_act(table: Table, unit: str) -> list[Miniature]:
    """Bots take a squad by character (SQD-4), in the order of its roll."""
    members = table.members(unit)
    ids = [each.id for each in members]
    latest = table.actors[-1] if table.actors and table.way != "energy" else None
    start = ids.index(latest) if latest in ids else 0
    return [
        each
        for each in members[start:]
        if each.active and not each.transport and not squads.has_finished(table, each.id)
    ]
