"""Turning an order into an intent, by asking the engine what it would do."""

import math

from msgspec.structs import replace

from wartime_sim.engine.decision import Decision
from wartime_sim.engine.preview import attack_in
from wartime_sim.model import orders
from wartime_sim.model.measures import OVERLAP_CM, Point, length
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.play.session import Session
from wartime_sim.rules import areas
from wartime_sim.rules.actions import Plan
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.basics import enemies, placed
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.movement import MovePlan, facing_after, hurdle_check
from wartime_sim.rules.odds import odds
from wartime_sim.rules.sight import notices
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.deed_names import deed_name
from wartime_sim.ui.battle.intent import Forecast, Intent


def appraise(session: Session, order: orders.Action) -> Intent:
    """An order that costs too much is still described, though it is refused."""
    table, decision = session.battle.table, session.battle.pending
    assert isinstance(decision, Decision)
    intent = Intent(deed_name(order, table)[0], order.unit)
    if isinstance(order, orders.Attack | orders.Charge):
        intent.about = order.target
        intent.aim = table[order.target].at if order.target else getattr(order, "at", None)
    try:
        plan = decision.plan(order)
        assert plan is not None
        _describe(intent, table, plan)
        preview = session.battle.preview(order)
    except Refused as refused:
        intent.refusal = refused
        return intent
    intent.order = order
    if isinstance(plan, MovePlan):
        threats = session.threats(preview)
        if threats:
            intent.notes.append((tr("May react: {names}", names=names(table, threats)), "harm"))
        # A charge is asked for to roll dice, so its dice need no warning.
        intent.risky = bool(threats) or (preview.rolls_dice and not plan.attack)
        if intent.risky:
            intent.notes.append((tr("A roll or a reaction cannot be undone."), "gold"))
    return intent


def names(table: Table, units: tuple[str, ...] | list[str]) -> str:
    return ", ".join(terms.miniature_name(unit, table) for unit in units)


def kliks(table: Table, cm: float) -> float:
    """Rounded up to a tenth, or a move that just begins a fifth step would read as 4 K."""
    return math.ceil(10 * (cm - OVERLAP_CM) / table.klik) / 10


def forecast(table: Table, plan: AttackPlan) -> Forecast:
    return Forecast(
        table,
        plan,
        odds(table, plan, plan.target) if plan.target else None,
        odds(table, plan, plan.unit) if plan.counter else None,
        areas.caught(table, plan.aim, areas.radius_cm(table, plan)) if plan.weapon.area else (),
    )


def stand_ghost(intent: Intent, table: Table, unit: Miniature, at: Point) -> None:
    there = replace(placed(unit, at), status="active")
    arrived = table.with_miniature(there)
    intent.ghost = at
    intent.watchers = tuple(e.id for e in enemies(arrived, there) if notices(arrived, e, there))
    if intent.watchers:
        intent.notes.append(
            (tr("Seen there by: {names}", names=names(table, intent.watchers)), "plain")
        )
    else:
        intent.notes.append((tr("No enemy sees that spot."), "good"))


def _describe(intent: Intent, table: Table, plan: Plan) -> None:
    unit = table[plan.unit]
    intent.energy = plan.energy
    if attack := attack_in(table, plan):
        intent.forecast = forecast(*attack)
    if isinstance(plan, MovePlan):
        distance = length(plan.path)
        intent.title += " " + tr("{k} K · {cm} cm", k=kliks(table, distance), cm=distance)
        intent.path, intent.facing = plan.path, facing_after(table, plan, plan.path)
        intent.steps = tuple((each.path[-1], each.difficulty * plan.price) for each in plan.strides)
        stealth = [plan.stealth] if plan.stealth else []
        intent.checks = (*stealth, *[hurdle_check(table, plan)] * plan.hurdles)
        stand_ghost(intent, table, unit, plan.path[-1])
    elif isinstance(plan, AttackPlan):
        intent.title = terms.gear_name(plan.weapon, table.scenario)
    elif isinstance(plan, Deed):
        intent.checks = plan.checks
        if plan.against:
            intent.notes.append(
                (tr("{percent}% to succeed", percent=round(100 * plan.chance)), "gold")
            )
        if plan.began.at and plan.began.action != "marker":
            intent.path = (unit.at, plan.began.at)
            stand_ghost(intent, table, unit, plan.began.at)
