"""The mouse on the table: pointing, clicking, dragging a facing, panning and measuring."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from wartime_sim.draw.view import Pixel
from wartime_sim.model import orders
from wartime_sim.model.measures import Point, bearing
from wartime_sim.model.table import Miniature
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.backstage import Reckoning
from wartime_sim.ui.battle import offers
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.drafts import RiskDraft
from wartime_sim.ui.battle.group_pointing import SquadPointing
from wartime_sim.ui.battle.intent import Intent, Note
from wartime_sim.ui.battle.squad_drafts import SquadMoveDraft
from wartime_sim.ui.battle.undoing import undoes_at_will

TABLE = "table"  # its id among a frame's hits
_DRAG_PX = 12


class _Answer(NamedTuple):
    intent: Intent | None
    point: Point
    under: Miniature | None


@dataclass
class _Press:
    button: int
    start: Pixel
    intent: Intent | None
    dragged: bool = False


def _answer(work: Callable[[], Intent | None], point: Point, under: Miniature | None) -> _Answer:
    intent = work()
    if intent and intent.forecast and intent.forecast.target:
        intent.forecast.exact(intent.forecast.target)  # so that its card has them ready
    return _Answer(intent, point, under)


class Gestures:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._press: _Press | None = None
        self._last: tuple[object, Intent | None] = (None, None)
        self._worked_out = Reckoning[_Answer](controls.shell.backstage)
        self._matter: object = None  # what those answers are about
        self._left_there = False

    @property
    def _point(self) -> Point:
        return self._controls.point

    @property
    def _on_table(self) -> bool:
        hot = self._controls.shell.hot
        size = self._controls.table.scenario.size_cm
        inside = all(0 <= at <= extent for at, extent in zip(self._point, size, strict=True))
        # Pointing past the edge is how a transport or a flyer leaves by it.
        steering = self._controls.pilot is not None and self._controls.mode == "move"
        return hot is not None and hot.id == TABLE and (inside or steering)

    def intent(self) -> Intent | None:
        """What letting go, or clicking now, would do."""
        return self._intent(exact=True)

    def shown(self) -> Intent | None:
        """The same, or while that is being worked out, what it was a moment ago."""
        intent = self._intent(exact=False)
        # A pointer left where it gave an order is refused nothing, and does not hide the tray.
        worth_a_card = intent and intent.order and not self._controls.stage.tray
        return None if self._left_there and not worth_a_card else intent

    def _intent(self, exact: bool) -> Intent | None:
        controls, press = self._controls, self._press
        held = press if press and press.button == pygame.BUTTON_LEFT else None
        if controls.draft:
            return self._without_asking(controls.draft.shown)
        if held and not (held.dragged and held.intent):
            return held.intent
        if not held and (
            not self._on_table or controls.mode == "measure" or (press and press.dragged)
        ):
            return self._without_asking(None)
        point, pointing, pressed = self._point, controls.pointing, held.intent if held else None
        matter = (pointing, controls.decision, controls.levels, pressed)
        if matter != self._matter:
            self._matter = matter
            self._worked_out.forget()
        under = None if pressed else controls.miniature_at(point)
        ask = self._worked_out.exact if exact else self._worked_out.latest
        work: Callable[[], Intent | None] | None = None
        if pressed and pressed.dragged:
            work = partial(pressed.dragged, point)
        elif pointing and not pressed:
            work = partial(pointing.intent, point, under)
        answer: _Answer | None = _Answer(None, point, under)
        if work:
            answer = ask(point, partial(_answer, work, point, under))
        strayed = answer and math.dist(answer.point, point) > controls.table.klik
        if answer and (strayed or answer.under != under):
            controls.shell.backstage.redraw_at_lull()
            if controls.shell.backstage.lull:  # it is slow in coming, and the old would mislead
                return pressed
        if answer is None or answer.intent:
            return answer.intent if answer else pressed
        if (key := (point, matter, answer)) != self._last[0]:
            self._last = (key, self._dragged(pressed) if pressed else self._looking(answer.under))
        return self._last[1]

    def _without_asking(self, intent: Intent | None) -> Intent | None:
        self._worked_out.forget()
        return intent

    def _looking(self, under: Miniature | None) -> Intent | None:
        """At a miniature that whoever is commanded has no business with."""
        controls, table = self._controls, self._controls.table
        decision = controls.decision
        if under is None or decision is None:
            return None
        crew = [e for e in table.riders(under.id) if table.unit_of(e.id) in decision.units]
        if decision.kind == "activate" and crew:  # a transport stands for the first who may act
            under = max(crew, key=lambda each: each.active)
        unit, name = table.unit_of(under.id), terms.unit_name(under.id, table)
        if decision.kind == "activate" and unit in decision.units and under.active:
            controls.inspected = under.id
            title = tr("Activate {name}", name=terms.unit_name(unit, table))
            return Intent(title, order=orders.Activate(unit), about=unit)
        if controls.acting and under.active and unit == table.acting and table.squad(unit):
            notes: list[Note] = [(tr("Click to command it."), "dim")]
            return Intent(name, chooses=under.id, about=under.id, notes=notes)
        return Intent(name, about=under.id, notes=[(tr("Click to see its card."), "dim")])

    def _dragged(self, intent: Intent) -> Intent:
        """The intent with the facing that is being dragged."""
        acting = self._controls.acting
        if acting and intent.about == acting.id and not (self._controls.queue or intent.aim):
            facing = bearing(acting.at, self._point)
            face = orders.Face(acting.id, facing)
            return Intent(tr("Turn"), acting.id, face, ghost=acting.at, facing=facing)
        may_turn = acting is not None or isinstance(intent.order, orders.Deploy)
        if intent.ghost and may_turn and isinstance(intent.order, orders.Move | orders.Deploy):
            facing = bearing(intent.ghost, self._point)
            return changed(intent, order=replace(intent.order, facing=facing), facing=facing)
        return intent

    def handle(self, event: pygame.Event) -> None:
        controls, press = self._controls, self._press
        self._left_there = False
        if controls.draft:  # it may look for routes itself
            controls.shell.backstage.settle()
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            if press:
                self._press = None  # a second button calls the gesture off
            elif (hot := controls.shell.hot) and hot.id == TABLE:
                if controls.stage.busy and event.button == pygame.BUTTON_LEFT:
                    controls.stage.skip()
                else:
                    intent = self.intent() if event.button == pygame.BUTTON_LEFT else None
                    self._press = _Press(event.button, event.pos, intent)
        elif event.type == pygame.MOUSEMOTION and press:
            press.dragged |= math.dist(press.start, event.pos) > _DRAG_PX
            if press.button != pygame.BUTTON_LEFT:
                controls.camera.pan(event.rel)
            elif controls.draft and press.dragged:
                controls.draft.drag(controls.camera.view.to_table(press.start), self._point)
            elif controls.mode == "measure":
                controls.tape = (controls.camera.view.to_table(press.start), self._point)
        elif event.type == pygame.MOUSEMOTION and controls.draft and self._on_table:
            controls.draft.point(self._point, controls.miniature_at(self._point))
        elif event.type == pygame.MOUSEBUTTONUP and press and event.button == press.button:
            intent = self.intent()  # none after a pan
            self._press = None
            if press.button == pygame.BUTTON_RIGHT and not press.dragged:
                self._right_click(intent)
            elif press.button == pygame.BUTTON_LEFT and (
                controls.draft or controls.mode != "measure"
            ):
                steps = len(controls.session.battle.steps)
                self._click(intent, press)
                self._left_there = len(controls.session.battle.steps) > steps

    def call_off(self) -> bool:
        pressed, self._press = self._press, None
        return pressed is not None

    def _click(self, intent: Intent | None, press: _Press) -> None:
        controls, under = self._controls, self._controls.miniature_at(self._point)
        if controls.draft:
            (controls.draft.drop if press.dragged else controls.draft.click)(self._point, under)
        elif intent is None:
            return
        elif pygame.key.get_mods() & pygame.KMOD_SHIFT:
            self._add_waypoint(intent)
        elif intent.choices:
            choices = [offers.option(controls, each) for each in intent.choices]
            offers.show(controls, choices, None, "topleft")
        elif intent.order:
            self._commit(intent, intent.order, controls.camera.view.to_table(press.start))
        elif intent.chooses:
            controls.choose(intent.chooses)
        elif intent.about and not intent.refusal:
            controls.inspect(intent.about)

    def _commit(self, intent: Intent, order: orders.Order, pressed: Point) -> None:
        controls, pointing = self._controls, self._controls.pointing
        if isinstance(order, orders.Together) and isinstance(pointing, SquadPointing):
            controls.start(SquadMoveDraft(controls, pointing, order, self._point))
            return
        if isinstance(order, orders.March):
            intent = controls.appraise(order)  # now with its risks
        warns = controls.shell.settings.warn_before_risk and not undoes_at_will(controls.session)
        if intent.flies_off or (intent.risky and warns):
            controls.start(RiskDraft(controls, intent, pressed))
        else:
            offers.attempt(controls, order)

    def _right_click(self, intent: Intent | None) -> None:
        controls = self._controls
        under = controls.miniature_at(self._point)
        if under and not (controls.via and under is controls.acting):
            controls.inspect(under.id)
        elif controls.draft or not (intent and self._add_waypoint(intent)):
            controls.cancel()

    def _add_waypoint(self, intent: Intent) -> bool:
        walks = isinstance(intent.order, orders.Move) and self._controls.acting is not None
        if walks and not intent.beyond:
            self._controls.via = intent.path
        return walks
