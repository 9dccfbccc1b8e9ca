"""A formation's orders that take more than one click: forming up and pivoting."""

from contextlib import suppress
from dataclasses import replace as changed
from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import FRect

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.figures import Figure, usual_width
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import Point, bearing
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group, Miniature
from wartime_sim.rules import drill, formations
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.drafts import OrderDraft
from wartime_sim.ui.battle.group_pointing import FormationPointing
from wartime_sim.ui.battle.prompt import Prompt
from wartime_sim.ui.canvas import Canvas


class PivotDraft(OrderDraft):
    def __init__(self, controls: Controls, formation: Group) -> None:
        super().__init__(controls)
        self._pointing = FormationPointing(controls.session, formation, "move", None)

    def prompt(self) -> Prompt:
        cancel, _ = self.answers("")
        return Prompt(self.side, tr("Pivot"), tr("Click the way that it should face."), (cancel,))

    def point(self, point: Point, under: Miniature | None) -> None:
        self.shown = self._pointing.pivot(point)

    def click(self, point: Point, under: Miniature | None) -> None:
        if order := self._pointing.pivot(point).order:
            self.controls.give(order)


class FormUpDraft(OrderDraft):
    def __init__(self, controls: Controls, group: Group) -> None:
        super().__init__(controls)
        self._group, self._count = group, len(self.table.standing(group.id))
        self._order = orders.FormUp(group.id, group.figure or "rectangle", usual_width(self._count))
        self._change()

    def _change(self, **changes: Any) -> None:
        self._order = order = replace(self._order, **changes)
        self.shown = self.controls.appraise(order)
        if self.shown.after is None:  # show what does not fit
            with suppress(Refused):
                at, facing, slots = drill.figure_for(self.table, order)
                members = [each.id for each in self.table.standing(order.unit)]
                figure = replace(
                    self._group, figure=order.figure, at=at, facing=facing,
                    slots=dict(zip(members, slots, strict=True)),
                )  # fmt: skip
                formed = ev.Regrouped("formed", figure.id, (figure,))
                after = fold(self.table, (formed, formations.take_places(figure)))
                self.shown = changed(self.shown, after=after)

    def prompt(self) -> Prompt:
        text = tr("Choose a figure, and click the table to set the way that it faces.")
        return Prompt(self.side, tr("Form up"), text, self.answers(tr("Form up")), (self._row,))

    def _row(self, canvas: Canvas, rect: FRect) -> None:
        figures: tuple[Figure, ...] = ("rectangle", "diamond", "circle")
        widgets.choice(
            canvas, "figure", FRect(rect.topleft, (rect.width - 190, rect.height)),
            [(each, terms.figure_name(each)) for each in figures], self._order.figure,
            lambda figure: self._change(figure=figure),
        )  # fmt: skip
        if self._order.figure == "rectangle":
            width = self._order.width or 1
            widgets.stepper(
                canvas, "width", FRect(rect.right - 178, rect.top, 178, rect.height),
                tr("{n} wide", n=width),
                partial(self._change, width=width - 1) if width > 1 else None,
                partial(self._change, width=width + 1) if width < self._count else None,
            )  # fmt: skip

    def click(self, point: Point, under: Miniature | None) -> None:
        self._change(facing=bearing(self.table.centre(self._group.id), point))

    def drag(self, start: Point, point: Point) -> None:
        self.click(point, None)
