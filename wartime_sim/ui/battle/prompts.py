"""Questions that interrupt an action. They float over the table and leave it in view."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from wartime_sim.draw.palette import DIM, SIDES
from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.model.measures import length
from wartime_sim.rules.actions import Reactor
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.appraisal import kliks
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.pointer_card import percent
from wartime_sim.ui.battle.standing_dialog import StandingDialog
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option

_WIDTH, _ROW, _MOST_ROWS = 560, 48, 5


class Prompt(NamedTuple):
    side: str
    title: str
    text: str
    answers: tuple[Option, ...]  # the last is the one that Enter gives
    reactors: tuple[Reactor, ...] = ()


def prompt(controls: Controls) -> Prompt | None:
    decision, table = controls.decision, controls.table
    if decision is None:
        return None
    if controls.pinned and controls.pinned.order:
        return _warning(controls, decision, controls.pinned, controls.pinned.order)
    name = terms.miniature_name(decision.units[0], table)
    decline = partial(controls.give, orders.Decline())
    standing = Option(
        "orders", tr("Standing orders"),
        lambda: controls.shell.open(StandingDialog(controls, decision.units[0])),
    )  # fmt: skip
    if decision.actor and (stepper := controls.commanded):
        title = tr("Click where {name} steps.", name=terms.miniature_name(stepper.id, table))
        return Prompt(decision.side, title, "", (Option("back", tr("Back"), controls.cancel),))
    if decision.actor:
        return Prompt(
            decision.side,
            tr("React to {name}?", name=terms.miniature_name(decision.actor, table)),
            tr("One miniature may attack or take a step, at double ENE and −2."),
            (standing, Option("decline", tr("Do not react"), decline)),
            tuple(decision.reactors),
        )
    if roll := decision.roll:
        text = tr(
            "{purpose}: rolled {face}, and needed {n} or less. A re-roll passes {chance} of the "
            "time, "
            "and calls for a will check. FOR left: {fortune}.",
            purpose=terms.purpose_name(roll.check.purpose),
            face=roll.face,
            n=roll.check.passing_faces,
            chance=percent(roll.check.chance),
            fortune=table[roll.check.unit].fortune,
        )
        spend = Option("spend", tr("Re-roll"), partial(controls.give, orders.SpendFortune()))
        keep = Option("decline", tr("Keep the roll"), decline)
        return Prompt(
            decision.side, tr("Does {name} spend FOR?", name=name), text, (standing, spend, keep)
        )
    if rest := decision.rest:
        text = tr(
            "The rest is {k} K, for {cost} ENE.",
            k=kliks(table, length(rest.path)),
            cost=rest.energy,
        )
        go = Option("go", tr("Go on"), partial(controls.give, orders.GoOn()))
        stop = Option("decline", tr("Stop here"), decline)
        return Prompt(decision.side, tr("Does {name} go on?", name=name), text, (stop, go))
    return None


def _warning(controls: Controls, decision: Decision, intent: Intent, order: orders.Order) -> Prompt:
    def never_again() -> None:
        controls.shell.change(warn_before_risk=False)
        controls.give(order)

    return Prompt(
        decision.side,
        tr("This move may not be undone"),
        tr("It risks a roll or a reaction. To go, click the same spot again."),
        (
            Option("cancel", tr("Cancel"), controls.cancel),
            Option("never", tr("Go, and stop asking"), never_again),
            Option("go", tr("Go"), partial(controls.give, order)),
        ),
    )


class PromptCard:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._scroller = widgets.Scroller("reactors")

    def pointed_at(self, canvas: Canvas) -> Intent | None:
        """The reaction whose button is under the mouse."""
        decision = self._controls.decision
        for reactor in decision.reactors if decision else ():
            for id, order in self._attacks(reactor):
                if canvas.hot == id:
                    return self._controls.appraise(order)
        return None

    @staticmethod
    def _attacks(reactor: Reactor) -> list[tuple[str, orders.Attack]]:
        return [
            (
                f"react:{plan.unit}:{plan.weapon.id}",
                orders.Attack(plan.unit, plan.target, plan.weapon.id),
            )
            for plan in reactor.attacks
        ]

    def draw(self, canvas: Canvas, room: FRect, asked: Prompt) -> FRect:
        scenario = self._controls.table.scenario
        side, inner = scenario.side(asked.side), _WIDTH - 32
        listed = _ROW * min(_MOST_ROWS, len(asked.reactors))
        told = canvas.height(asked.text, inner, 13)
        rect = self._place(canvas, room, FRect(0, 0, _WIDTH, 104 + told + listed))
        canvas.hit("prompt", rect)
        widgets.floating(canvas, rect, SIDES[side.colour].rim)
        left, y = rect.left + 16, rect.top + 24
        widgets.side_mark(canvas, side.colour, (left + 10, y), 20)
        whose = canvas.text(
            local(side.name, scenario),
            (rect.right - 16, y),
            13,
            SIDES[side.colour].rim,
            "bold",
            "midright",
            170,
        )
        canvas.text(asked.title, (left + 28, y), 17, weight="bold", fit=whose.left - left - 38)
        y += 18 + canvas.paragraph(asked.text, (left, y + 18), inner, 13, DIM) + 6
        rows = FRect(left, y, inner + 10, listed)

        def reactors(top: float) -> float:
            for index, reactor in enumerate(
                sorted(asked.reactors, key=lambda each: not each.attacks)
            ):
                self._reactor(canvas, FRect(left, top + _ROW * index, inner, _ROW - 4), reactor)
            return top + _ROW * len(asked.reactors)

        self._scroller.show(canvas, rows, reactors)
        width = min(inner, 190 * len(asked.answers))
        buttons = FRect(rect.right - 16 - width, rect.bottom - 50, width, 38)
        for answer, place in zip(
            asked.answers, widgets.columns(buttons, len(asked.answers)), strict=True
        ):
            style: widgets.Style = "main" if answer is asked.answers[-1] else "plain"
            widgets.button(canvas, answer.id, place, answer.label, answer.action, style=style)
        return rect

    def _place(self, canvas: Canvas, room: FRect, card: FRect) -> FRect:
        """Wherever it hides the fewest of those concerned."""
        controls = self._controls
        table, decision, inner = controls.table, controls.decision, room.inflate(-20, -20)
        assert decision is not None
        # Hiding the one who acts is worse than hiding several who watch.
        points = [table[unit].at for unit in (*decision.units, *[table.acting] * 3) if unit]
        if controls.pinned:
            points += [*controls.pinned.path, *controls.pinned.beyond] * 3
        spots = [canvas.spot(controls.camera.view.to_screen(point)) for point in points]
        anchors = ("midbottom", "midtop", "bottomleft", "bottomright", "topleft", "topright")
        places = [card.move_to(**{anchor: getattr(inner, anchor)}) for anchor in anchors]
        return min(places, key=lambda place: sum(map(place.inflate(60, 60).collidepoint, spots)))

    def _reactor(self, canvas: Canvas, rect: FRect, reactor: Reactor) -> None:
        controls, table, unit = self._controls, self._controls.table, reactor.miniature
        widgets.emblem(canvas, table, unit, (rect.left + 15, rect.centery), 28)
        canvas.text(
            terms.miniature_name(unit.id, table),
            (rect.left + 36, rect.top + 13),
            14,
            weight="bold",
            fit=130,
        )
        waiting = (
            tr("{left} ENE", left=unit.energy)
            if unit.activated
            else tr("{left} ENE, yet to act", left=unit.energy)
        )
        canvas.text(waiting, (rect.left + 36, rect.top + 31), 11, DIM, fit=130)
        if reactor.may_step:
            place = FRect(rect.right - 76, rect.top, 76, rect.height)
            widgets.button(
                canvas,
                f"step:{unit.id}",
                place,
                tr("Step"),
                partial(controls.choose, unit.id),
                size=13,
            )
        attacks = self._attacks(reactor)
        row = FRect(rect.left + 172, rect.top, rect.width - 254, rect.height)
        for (id, order), place in zip(
            attacks, widgets.columns(row, max(1, len(attacks)), 4), strict=False
        ):
            forecast = controls.appraise(order).forecast
            assert forecast is not None and forecast.odds is not None
            note = tr(
                "{chance} to wound · {cost} ENE",
                chance=percent(forecast.odds.to_wound),
                cost=forecast.plan.energy,
            )
            name = local(forecast.plan.weapon.name, table.scenario)
            widgets.button(
                canvas, id, place, name, partial(controls.give, order), note=note, size=13
            )
