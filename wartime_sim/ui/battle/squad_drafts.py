"""A squad's orders that take more than one click: moving, splitting, coordinating and ending."""

import math
from contextlib import suppress
from functools import partial

from pygame import FRect

from wartime_sim.model import orders
from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group, Miniature, Table
from wartime_sim.rules import squads
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.drafts import OrderDraft, toggled
from wartime_sim.ui.battle.group_pointing import SquadPointing
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.prompt import Prompt
from wartime_sim.ui.canvas import Canvas


class SquadMoveDraft(OrderDraft):
    def __init__(
        self, controls: Controls, pointing: SquadPointing, order: orders.Together, clicked: Point
    ) -> None:
        super().__init__(controls)
        moves = [each for each in order.orders if isinstance(each, orders.Move)]
        self._pointing, self._facing, self._clicked = pointing, moves[0].facing, clicked
        self._paths = {each.unit: (self.table[each.unit].at, *each.path) for each in moves}
        self._held: tuple[Point, str] | None = None
        self.shown = pointing.moving(self._paths, self._facing, risks=True)

    def prompt(self) -> Prompt:
        return Prompt(
            self.side,
            tr("Move the squad here?"),
            tr("Drag any ghost to adjust it. To go, click the same spot again."),
            self.answers(tr("Go")),
        )

    def drag(self, start: Point, point: Point) -> None:
        if self._held is None or self._held[0] != start:
            ends = {
                e.id: self._paths.get(e.id, (e.at,))[-1] for e in self._pointing.navigator.movers
            }
            nearest = min(ends, key=lambda each: math.dist(ends[each], start))
            if not self.near(ends[nearest], start):
                return
            self._held = (start, nearest)
        with suppress(Refused):
            self._paths[self._held[1]] = self._pointing.navigator.for_one(self._held[1], point)
            self.shown = self._pointing.moving(self._paths, self._facing)

    def point(self, point: Point, under: Miniature | None) -> None:
        if self._held:  # the drag is over, so there is time to look at the risks again
            self._held = None
            self.shown = self._pointing.moving(self._paths, self._facing, risks=True)

    def click(self, point: Point, under: Miniature | None) -> None:
        ends = (self._clicked, *(path[-1] for path in self._paths.values()))
        if not any(self.near(point, each) for each in ends):
            self.controls.cancel()
        elif self.shown and self.shown.order:
            self.controls.give(self.shown.order)


class SplitDraft(OrderDraft):
    def __init__(self, controls: Controls, squad: Group) -> None:
        super().__init__(controls)
        self._squad = squad

    def prompt(self) -> Prompt:
        order = orders.Split(self._squad.id, self.picked)
        ready = 0 < len(self.picked) < len(self.table.standing(order.unit))
        text = tr(
            "Click the members who act first, as a unit of their own. The rest act straight after."
        )
        return Prompt(
            self.side,
            tr("Split the squad"),
            text,
            self.answers(tr("Split"), order if ready else None),
        )

    def click(self, point: Point, under: Miniature | None) -> None:
        if under and under.active and under.group == self._squad.id:
            self.picked = toggled(self.picked, under.id)


class CoordinateDraft(OrderDraft):
    """Everyone who can attack the target supports the finisher, unless left out."""

    def __init__(self, controls: Controls, squad: Group) -> None:
        super().__init__(controls)
        self._squad, self._members = squad, self.table.standing(squad.id)
        self._finisher: str | None = None  # None: whoever has the best chance
        self._left_out: tuple[str, ...] = ()

    def prompt(self) -> Prompt:
        cancel, _ = self.answers("")
        text = tr(
            "Click an enemy. The supporters spend their ENE on hit checks, each critical takes 1 "
            "from its DEF, and then the finisher attacks."
        )
        rows = (partial(self._row, tr("Finisher"), True), partial(self._row, tr("Support"), False))
        return Prompt(self.side, tr("Coordinated attack"), text, (cancel,), rows)

    def _row(self, label: str, finishing: bool, canvas: Canvas, rect: FRect) -> None:
        canvas.text(label, rect.midleft, 13, weight="bold", fit=84)
        room = FRect(
            rect.left + 90, rect.top, min(rect.width - 90, 52 * len(self._members)), rect.height
        )
        for member, place in zip(
            self._members, widgets.columns(room, len(self._members), 4), strict=True
        ):
            on = (
                member.id == self._finisher
                if finishing
                else member.id not in (*self._left_out, self._finisher)
            )
            id, name = (
                f"{'finish' if finishing else 'support'}:{member.id}",
                terms.unit_name(member.id, self.table),
            )
            hot = canvas.hit(id, place, partial(self._choose, member.id, finishing), name)
            widgets.face(canvas, place, "chosen" if on else "plain", True, hot)
            widgets.emblem(canvas, self.table, member, place.center, min(26, place.width - 4))
            if on:
                canvas.icon("check", (place.right - 8, place.top + 8), 11)

    def _choose(self, member: str, finishing: bool) -> None:
        if finishing:
            self._finisher = None if member == self._finisher else member
            self.picked = (member,) if self._finisher else ()
        else:
            self._left_out = toggled(self._left_out, member)

    def _against(self, target: str) -> Intent:
        alone = {
            each.id: self.controls.appraise(orders.Attack(each.id, target))
            for each in self._members
        }
        chances = {
            member: intent.forecast.so_far(intent.forecast.target).mean
            for member, intent in alone.items()
            if intent.order and intent.forecast and intent.forecast.target
        }
        finisher = self._finisher or max(
            chances, key=lambda each: chances[each], default=self._members[0].id
        )
        supporters = tuple(each for each in chances if each not in (*self._left_out, finisher))
        if finisher not in chances:
            return alone[finisher]
        return self.controls.appraise(
            orders.Coordinate(self._squad.id, target, finisher, supporters)
        )

    def point(self, point: Point, under: Miniature | None) -> None:
        hostile = under and under.active and under.team != self._squad.team
        self.shown = self._against(under.id) if under and hostile else None

    def click(self, point: Point, under: Miniature | None) -> None:
        self.point(point, under)
        if under and under in self._members:
            self._choose(under.id, finishing=True)
        elif self.shown and self.shown.order:
            self.controls.give(self.shown.order)


def yet_to_act(table: Table) -> list[str]:
    """SQD-4: the members of a squad acting by character whose turns have not begun."""
    members = table.standing(table.acting) if table.acting and table.way != "energy" else []
    return [each.id for each in members if each.energy and each.id not in table.actors]


class EndDraft(OrderDraft):
    """The warning before a squad ends out of structure (SQD-1), or with turns left untaken."""

    def __init__(self, controls: Controls, squad: Group) -> None:
        super().__init__(controls)
        self._parts = squads.parts(self.table, self.table.standing(squad.id))
        self.picked = tuple(each.id for part in self._parts[1:] for each in part)
        self.picked = self.picked or tuple(yet_to_act(self.table))

    def prompt(self) -> Prompt:
        text = tr("If it ends like this, the squad breaks into {n} units.", n=len(self._parts))
        answers = self.answers(tr("End anyway"), orders.EndActivation())
        if len(self._parts) == 1:
            waiting = ", ".join(terms.unit_name(each, self.table) for each in self.picked)
            text = tr("Yet to act: {names}. Next member hands the turn on.", names=waiting)
            return Prompt(self.side, tr("End for the whole squad?"), text, answers)
        return Prompt(self.side, tr("The squad is out of structure"), text, answers)

    def click(self, point: Point, under: Miniature | None) -> None:
        self.controls.cancel()
