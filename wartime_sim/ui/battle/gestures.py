"""The mouse on the table: pointing, clicking, dragging a facing, panning and measuring."""

import math
from dataclasses import dataclass
from dataclasses import replace as changed

import pygame
from msgspec.structs import replace

from wartime_sim.draw.view import Pixel
from wartime_sim.model import orders
from wartime_sim.model.measures import Point, bearing
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.intent import Intent

TABLE = "table"  # its id among a frame's hits
_DRAG_PX = 12


@dataclass
class _Press:
    button: int
    start: Pixel
    intent: Intent | None
    dragged: bool = False


class Gestures:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._press: _Press | None = None
        self._last: tuple[object, Intent | None] = (None, None)

    @property
    def _point(self) -> Point:
        return self._controls.camera.view.to_table(self._controls.shell.pointer)

    @property
    def _on_table(self) -> bool:
        hot = self._controls.shell.hot
        size = self._controls.table.scenario.size_cm
        inside = all(0 <= at <= extent for at, extent in zip(self._point, size, strict=True))
        return hot is not None and hot.id == TABLE and inside

    def intent(self) -> Intent | None:
        """What letting go, or clicking now, would do."""
        controls, press = self._controls, self._press
        if controls.pinned:
            return controls.pinned
        if press and press.button == pygame.BUTTON_LEFT:
            return self._turned(press.intent) if press.dragged and press.intent else press.intent
        if not self._on_table or controls.mode == "measure" or (press and press.dragged):
            return None
        key = (self._point, controls.pointing, controls.decision)
        if key != self._last[0]:
            self._last = (key, self._pointed_at())
        return self._last[1]

    def _pointed_at(self) -> Intent | None:
        controls = self._controls
        under, decision = controls.miniature_at(self._point), controls.decision
        if controls.pointing and (intent := controls.pointing.intent(self._point, under)):
            return intent
        if under is None or decision is None:
            return None
        name = terms.miniature_name(under.id, controls.table)
        if decision.kind == "activate" and under.id in decision.units:
            controls.inspected = under.id
            title = tr("Activate {name}", name=name)
            return Intent(title, order=orders.Activate(under.id), about=under.id)
        return Intent(name, about=under.id, notes=[(tr("Click to see its card."), "dim")])

    def _turned(self, intent: Intent) -> Intent:
        """The intent with the facing that is being dragged."""
        acting = self._controls.acting
        if acting and intent.about == acting.id:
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
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            if press:
                self._press = None  # a second button calls the gesture off
            elif (hot := controls.shell.hot) and hot.id == TABLE:
                if controls.stage.busy and event.button == pygame.BUTTON_LEFT:
                    controls.stage.skip()
                else:
                    self._press = _Press(event.button, event.pos, self.intent())
        elif event.type == pygame.MOUSEMOTION and press:
            press.dragged |= math.dist(press.start, event.pos) > _DRAG_PX
            if press.button != pygame.BUTTON_LEFT:
                controls.camera.pan(event.rel)
            elif controls.mode == "measure":
                controls.tape = (controls.camera.view.to_table(press.start), self._point)
        elif event.type == pygame.MOUSEBUTTONUP and press and event.button == press.button:
            intent = self.intent() if press.button == pygame.BUTTON_LEFT else press.intent
            self._press = None
            if press.button == pygame.BUTTON_RIGHT and not press.dragged:
                self._right_click(intent)
            elif press.button == pygame.BUTTON_LEFT and controls.mode != "measure":
                self._click(intent, press)

    def call_off(self) -> bool:
        pressed, self._press = self._press, None
        return pressed is not None

    def _click(self, intent: Intent | None, press: _Press) -> None:
        controls, canvas = self._controls, self._controls.shell.canvas
        if pinned := controls.pinned:
            controls.pinned = None
            view = controls.camera.view
            ends = (
                pinned.ghost,
                *pinned.beyond[-1:],
                pinned.about and controls.table[pinned.about].at,
            )
            near = any(math.dist(view.to_screen(at), press.start) < 30 for at in ends if at)
            if near and pinned.order:
                controls.give(pinned.order)
        elif intent and pygame.key.get_mods() & pygame.KMOD_SHIFT:
            self._add_waypoint(intent)
        elif intent and canvas and (intent.order or intent.choices):
            controls.commit(intent, canvas.mouse)
        elif intent and intent.about and not intent.refusal:
            controls.inspect(intent.about)

    def _right_click(self, intent: Intent | None) -> None:
        controls = self._controls
        under = controls.miniature_at(self._point)
        if under and not (controls.via and under is controls.acting):
            controls.inspect(under.id)
        elif controls.pinned or not (intent and self._add_waypoint(intent)):
            controls.cancel()

    def _add_waypoint(self, intent: Intent) -> bool:
        walks = isinstance(intent.order, orders.Move) and self._controls.acting is not None
        if walks and not intent.beyond:
            self._controls.via = intent.path
        return walks
