"""Questions that interrupt an action. They float over the table and leave it in view."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, HARM, SIDES
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.measures import length
from wartime_sim.rules.driving import DrivePlan
from wartime_sim.rules.reactions import Reactor
from wartime_sim.text import terms
from wartime_sim.text.citations import written_in
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.appraisal import kliks, paths_of
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.dice_prompts import DivideDraft, FortuneDraft
from wartime_sim.ui.battle.drafts import CoordinateDraft
from wartime_sim.ui.battle.hints import step_request
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.battle.odds_blocks import percent
from wartime_sim.ui.battle.prompt import Prompt
from wartime_sim.ui.battle.roll_prompt import RollDraft
from wartime_sim.ui.battle.standing_dialog import standing_option
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option

_WIDTH, _ROW, _MOST_ROWS = 600, 48, 5
_IN_A_ROW = 2  # of one miniature's attacks and spells


def prompt(controls: Controls) -> Prompt | None:
    decision, table = controls.decision, controls.table
    if decision is None:
        return None
    if controls.answer is None and decision.kind in ("fortune", "divide"):
        controls.answer = (FortuneDraft if decision.rolls else DivideDraft)(controls, decision)
    if controls.answer is None and decision.throw:
        controls.answer = RollDraft(controls, decision)
    if draft := controls.draft or controls.answer:
        shown = draft.shown
        warning = controls.why(shown.refusal) if shown and shown.refusal and not shown.about else ""
        asked = draft.prompt()
        return asked._replace(warning=warning) if asked else None
    decline = partial(controls.give, orders.Decline())
    if decision.actor and (stepper := controls.commanded):
        title = step_request(controls, stepper)
        return Prompt(decision.side, title, "", (Option("back", tr("Back"), controls.cancel),))
    if decision.actor:
        reactors = sorted(decision.reactors, key=lambda each: not (each.attacks or each.spells))
        what = tr("One miniature may attack or take a step, at double ENE and −2.")
        if any(each.spells for each in reactors):
            what = tr("One miniature may attack, cast or take a step, at double ENE and −2.")
        return Prompt(
            decision.side,
            tr("React to {name}?", name=terms.unit_name(decision.actor, table)),
            what,
            (
                standing_option(controls, reactors[0].miniature.id),
                Option("decline", tr("Do not react"), decline),
            ),
            tuple(
                partial(_reactor, controls, each, first)
                for each in reactors
                for first in range(0, max(1, len(_answers(each))), _IN_A_ROW)
            ),
        )
    if rest := decision.rest:
        distance = kliks(table, max(map(length, paths_of(rest))))
        text = tr("The rest is {k} K, for {cost} ENE.", k=distance, cost=rest.energy)
        go = Option("go", tr("Go on"), partial(controls.give, orders.GoOn()))
        stop = Option("decline", tr("Stop here"), decline)
        name = terms.unit_name(rest.unit, table)
        title = tr("Does {name} go on?", name=name)
        if isinstance(rest, DrivePlan) and table[rest.unit].aboard:
            title = tr("Does {name} drive on?", name=name)
        return Prompt(decision.side, title, text, (stop, go))
    return None


class PromptCard:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._scroller = widgets.Scroller("reactors")
        self._anchored: tuple[object, str] = (None, "")
        self._folded = False  # to its title, so that what is under it can be seen and clicked

    def pointed_at(self, canvas: Canvas) -> Intent | None:
        """The reaction whose button is under the mouse."""
        decision = self._controls.decision
        for reactor in decision.reactors if decision else ():
            for id, order in _answers(reactor).items():
                if canvas.hot == id:
                    return self._controls.appraise(order)
        return None

    def draw(self, canvas: Canvas, room: FRect, asked: Prompt) -> FRect:
        scenario = self._controls.table.scenario
        side, inner = scenario.side(asked.side), _WIDTH - 32
        listed = _ROW * min(_MOST_ROWS, len(asked.rows))
        told = canvas.height(asked.text, inner, 13) + canvas.height(asked.warning, inner, 13)
        rect = self._place(canvas, room, FRect(0, 0, _WIDTH, 104 + told + listed))
        with canvas.clipped(room):
            marks = Marks(canvas, self._controls.camera.view, self._controls.table)
            for blast in _blasts(self._controls):
                marks.ring(blast.at, blast.radius_cm, HARM, gap=0)
                marks.ring(blast.at, 0, HARM, gap=2)
        canvas.hit("prompt", rect)
        widgets.floating(canvas, rect, SIDES[side.colour].rim)
        left, y = rect.left + 16, rect.top + 24
        widgets.side_mark(canvas, side.colour, (left + 10, y), 20)
        whose = canvas.text(
            local(side.name, scenario),
            (rect.right - 48, y),
            13,
            SIDES[side.colour].rim,
            "bold",
            "midright",
            170,
        )
        canvas.text(asked.title, (left + 28, y), 17, weight="bold", fit=whose.left - left - 38)
        widgets.button(
            canvas, "fold", FRect(rect.right - 40, y - 15, 30, 30), "",
            partial(setattr, self, "_folded", not self._folded), style="flat",
            icon="plus" if self._folded else "minus", tip=tr("Fold or unfold the question"),
        )  # fmt: skip
        if self._folded:
            return rect
        y += 18 + canvas.paragraph(asked.text, (left, y + 18), inner, 13, DIM) + 6
        rows = FRect(left, y, inner + 10, listed)

        def draw_rows(top: float) -> float:
            for index, row in enumerate(asked.rows):
                place = FRect(left, top + _ROW * index, inner, _ROW - 4)
                if place.colliderect(rows):
                    row(canvas, place)
            return top + _ROW * len(asked.rows)

        self._scroller.show(canvas, rows, draw_rows)
        tall = canvas.paragraph(asked.warning, (left, rows.bottom), inner, 13, HARM)
        place = FRect(left, rows.bottom, inner, tall)
        canvas.hit("warning", place, cites=partial(written_in, asked.warning))
        width = min(inner, 190 * len(asked.answers))
        buttons = FRect(rect.right - 16 - width, rect.bottom - 50, width, 38)
        for answer, place in zip(
            asked.answers, widgets.columns(buttons, len(asked.answers)), strict=True
        ):
            style: widgets.Style = "main" if answer is asked.answers[-1] else "plain"
            widgets.button(canvas, answer.id, place, answer.label, answer.action, style=style)
        return rect

    def _place(self, canvas: Canvas, room: FRect, card: FRect) -> FRect:
        """Wherever it hides the fewest of those concerned, and then the fewest others."""
        controls = self._controls
        table, decision, inner = controls.table, controls.decision, room.inflate(-20, -20)
        assert decision is not None
        # Hiding the one who acts is worse than hiding several who watch.
        points = [each.at for unit in decision.units for each in table.members(unit)]
        points += [each.at for each in table.standing(table.acting)] * 3 if table.acting else []
        if shown := controls.draft and controls.draft.shown:
            points += [*shown.path, *shown.beyond, *(at for path in shown.paths for at in path)] * 3
        points += [blast.at for blast in _blasts(controls)] * 3
        if isinstance(controls.draft, CoordinateDraft):  # it asks for a click on an enemy
            team = table.scenario.side(decision.side).team
            points = [each.at for each in table if each.active and each.team != team]
        spots = [canvas.spot(controls.camera.view.to_screen(point)) for point in points]
        anchors = ("midbottom", "midtop", "bottomleft", "bottomright", "topleft", "topright")
        places = {anchor: card.move_to(**{anchor: getattr(inner, anchor)}) for anchor in anchors}
        # It stays put for as long as it asks the same thing.
        asking = (decision, controls.draft, controls.unit)
        if self._anchored[0] != asking:
            view = controls.camera.view
            others = [canvas.spot(view.to_screen(each.at)) for each in table if each.active]

            def hiding(anchor: str) -> list[int]:
                covers = places[anchor].inflate(60, 60).collidepoint
                return [sum(map(covers, each)) for each in (spots, others)]

            best = min(places, key=hiding)
            self._anchored, self._folded = (asking, best), False
        anchor = self._anchored[1]
        if self._folded:
            return FRect(0, 0, card.width, 48).move_to(**{anchor: getattr(inner, anchor)})
        return places[anchor]


def _blasts(controls: Controls) -> list[ev.Exploded]:
    """Those of the attack that a question about dice interrupts."""
    found: list[ev.Exploded] = []
    if not (controls.decision and controls.decision.kind in ("fortune", "roll")):
        return found
    for step in reversed(controls.session.battle.steps):
        if step.settled:
            break
        for event in reversed(step.events):
            if isinstance(event, ev.ActionBegan):
                return found
            if isinstance(event, ev.Exploded):
                found.append(event)
    return found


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
        if (forecast := intent.forecast) and forecast.target:
            chance = percent(forecast.so_far(forecast.target).to_wound)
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
