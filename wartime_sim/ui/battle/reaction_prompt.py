"""ACT-2: the question of who reacts, and how."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM
from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.play.standing_orders import able_reactors
from wartime_sim.rules.reactions import Reactor
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.hints import step_request
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.odds_blocks import percent
from wartime_sim.ui.battle.prompt import Prompt
from wartime_sim.ui.battle.standing_dialog import standing_option
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option

_IN_A_ROW = 2  # of one miniature's attacks and spells


def reaction_prompt(controls: Controls, decision: Decision, actor: str) -> Prompt:
    if stepper := controls.commanded:
        title = step_request(controls, stepper)
        return Prompt(decision.side, title, "", (Option("back", tr("Back"), controls.cancel),))
    reactors = sorted(able_reactors(decision), key=partial(_rank, controls))
    what = tr("One miniature may attack or take a step, at double ENE and −2.")
    if any(each.spells for each in reactors):
        what = tr("One miniature may attack, cast or take a step, at double ENE and −2.")
    if not all(each.miniature.activated for each in reactors):
        what += "\n" + tr("One that is yet to act will have that much less ENE when it does.")
    return Prompt(
        decision.side,
        tr("React to {name}?", name=terms.unit_name(actor, controls.table)),
        what,
        (
            standing_option(controls, reactors[0].miniature.id),
            Option("decline", tr("Do not react"), partial(controls.give, orders.Decline())),
        ),
        tuple(
            partial(_reactor, controls, each, first)
            for each in reactors
            for first in range(0, max(1, len(_answers(each))), _IN_A_ROW)
        ),
    )


def _rank(controls: Controls, reactor: Reactor) -> tuple[bool, float]:
    """The best chance to wound comes first, and those who can only step come last."""
    answers = _answers(reactor).values()
    chances = [_to_wound(controls.appraise(order)) or 0 for order in answers]
    return not answers, -max(chances, default=0)


def _to_wound(intent: Intent) -> float | None:
    forecast = intent.forecast
    return forecast.so_far(forecast.target).to_wound if forecast and forecast.target else None


def pointed_reaction(controls: Controls, canvas: Canvas) -> Intent | None:
    """The one whose button is under the mouse."""
    for reactor in controls.decision.reactors if controls.decision else ():
        if order := _answers(reactor).get(canvas.hot or ""):
            return controls.appraise(order)
    return None


def _answers(reactor: Reactor) -> dict[str, orders.Attack | orders.Cast]:
    """By the id of each one's button."""
    unit = reactor.miniature.id
    return {
        **{
            f"react:{unit}:{plan.weapon.id}": orders.Attack(unit, plan.target, plan.weapon.id)
            for plan in reactor.attacks
        },
        **{f"react:{unit}:{order.item or order.spell}": order for order in reactor.spells},
    }


def _reactor(controls: Controls, reactor: Reactor, first: int, canvas: Canvas, rect: FRect) -> None:
    """One of its rows, which has its answers from the `first` on."""
    table = controls.table
    if first == 0:
        _heading(controls, reactor, canvas, rect)
    names = [local(plan.weapon.name, table.scenario) for plan in reactor.attacks]
    names += [terms.spell_name(order.spell, table.scenario) for order in reactor.spells]
    answers = list(zip(_answers(reactor).items(), names, strict=True))[first:][:_IN_A_ROW]
    row = FRect(rect.left + 172, rect.top, rect.width - 178 - _step_width(canvas), rect.height)
    places = widgets.columns(row, max(1, len(answers)), 4)
    for ((id, order), name), place in zip(answers, places, strict=False):
        intent = controls.appraise(order)
        if (to_wound := _to_wound(intent)) is not None:
            chance = percent(to_wound)
            note = tr("{chance} to wound · {cost} ENE", chance=chance, cost=intent.energy)
        else:
            note = tr("{cost} ENE", cost=intent.energy)
            note = note if intent.chance is None else f"{percent(intent.chance)} · {note}"
        widgets.button(canvas, id, place, name, partial(controls.give, order), note=note, size=13)


def _step_width(canvas: Canvas) -> float:
    return max(76, canvas.width(tr("Step"), 13, "bold") + 22)


def _heading(controls: Controls, reactor: Reactor, canvas: Canvas, rect: FRect) -> None:
    table, unit = controls.table, reactor.miniature
    widgets.emblem(canvas, table, unit, (rect.left + 15, rect.centery), 28)
    name = terms.unit_name(unit.id, table)
    canvas.text(name, (rect.left + 36, rect.top + 13), 14, weight="bold", fit=130)
    waiting = (
        tr("{left} ENE", left=unit.energy)
        if unit.activated
        else tr("{left} ENE, yet to act", left=unit.energy)
    )
    canvas.text(waiting, (rect.left + 36, rect.top + 31), 11, DIM, fit=130)
    if reactor.may_step or reactor.may_drive:
        label = tr("Drive") if unit.aboard else tr("Step")
        width = _step_width(canvas)
        place = FRect(rect.right - width, rect.top, width, rect.height)
        choose = partial(controls.choose, unit.id)
        widgets.button(canvas, f"step:{unit.id}", place, label, choose, size=13)
