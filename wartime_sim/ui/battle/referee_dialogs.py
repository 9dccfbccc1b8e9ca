"""TAB-1: choosing what the referee adds, sets or rolls."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame
from msgspec.structs import replace
from pygame import FRect

from wartime_sim.draw.miniatures import token
from wartime_sim.draw.palette import DIM, HARM
from wartime_sim.draw.vehicles import emblem_of
from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.injuries import BOXES
from wartime_sim.model.profiles import Profile
from wartime_sim.model.table import Status
from wartime_sim.model.wound_model import detailed
from wartime_sim.rules import referee
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.command import refusal_of
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.referee_tools import Give
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Dialog

_STATUSES: tuple[Status, ...] = ("active", "unconscious", "dead", "left")
_DICE = (4, 6, 8, 10, 12, 20, 100)
_ACROSS, _ROW = 3, 56


def _counter(
    canvas: Canvas, id: str, rect: FRect, value: int, span: range, choose: Callable[[int], object]
) -> None:
    """A stepper that the wheel turns too."""

    def to(wanted: int) -> Action | None:
        return partial(choose, wanted) if wanted in span else None

    def turn(notches: float) -> None:
        choose(min(span[-1], max(span[0], value + round(notches))))

    canvas.hit(id, rect, wheel=turn)
    widgets.stepper(canvas, id, rect, str(value), to(value - 1), to(value + 1))


class _Form(Dialog):
    """It ends in a gold button, which Enter presses."""

    _go: Action | None = None

    def finish(self, canvas: Canvas, room: FRect, label: str, action: Action | None) -> None:
        self._go = self.closing(action)
        cancel, go = widgets.columns(FRect(0, 0, 380, 40).move_to(bottomright=room.bottomright), 2)
        widgets.button(canvas, "cancel", cancel, tr("Cancel"), self.close)
        widgets.button(canvas, "go", go, label, self._go, style="main")

    def key(self, event: pygame.Event) -> None:
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self._go:
            self._go()
        else:
            super().key(event)


class SetDialog(_Form):
    """It shows the miniature as the order would leave it, so wounds and status move together."""

    def __init__(self, controls: Controls, unit: str, give: Give) -> None:
        super().__init__(controls.shell)
        self._controls, self._table, self._give = controls, controls.table, give
        self._order, self._after = orders.RefereeSet(unit), controls.table[unit]
        self._detailed = detailed(self._table, self._after)
        self._why_not = ""

    def _change(self, field: str, value: Any) -> None:
        order = replace(self._order, **{field: value})
        if not self._detailed and field in ("wounds", "status"):
            # Whichever was touched last decides the other, but for leaving the table.
            other = "status" if field == "wounds" else "wounds"
            keeps = order.status == "left"
            order = order if keeps else replace(order, **{other: None})
        if field in ("wounds", "status") and self._refusal(order):
            order = replace(order, energy=None)
        self._why_not = self._refusal(order)
        if not self._why_not:
            self._order = order
            self._after = fold(self._table, referee.adjust(self._table, order))[order.unit]

    def _refusal(self, order: orders.RefereeSet) -> str:
        refusal = refusal_of(partial(referee.adjust, self._table, order))
        return self._controls.why(refusal) if refusal else ""

    def draw(self, canvas: Canvas) -> None:
        table, now = self._table, self._after
        room = self.frame(canvas, terms.unit_name(now.id, table), 600, 272)
        x, y = room.topleft
        figures = (
            ("wounds", tr("Wounds"), now.track.wounds if self._detailed else now.wounds),
            ("energy", "ENE", now.energy),
            ("fortune", "FOR", now.fortune),
        )[: 1 if now.transport else None]  # a transport has neither ENE nor FOR
        places = widgets.columns(FRect(x, y + 22, room.width, 40), 3, 40)
        for (field, label, value), place in zip(figures, places, strict=False):
            most = BOXES if self._detailed and field == "wounds" else referee.MOST_POINTS
            widgets.section(canvas, label, (place.left, y + 8))
            _counter(canvas, field, place, value, range(most + 1), partial(self._change, field))
        widgets.section(canvas, tr("Status"), (x, y + 88))
        names = {each: terms.status_name(each) for each in _STATUSES}
        if now.transport:
            names |= {"unconscious": tr("Out of action"), "dead": tr("Wrecked")}
        widgets.choice(
            canvas, "status", FRect(x, y + 102, room.width, 38), list(names.items()), now.status,
            partial(self._change, "status"),
        )  # fmt: skip
        if not now.transport:
            widgets.switch(
                canvas, "unbalanced", FRect(x, y + 152, 190, 30), tr("Off balance"), now.unbalanced,
                partial(self._change, "unbalanced", not now.unbalanced),
            )  # fmt: skip
        canvas.paragraph(self._why_not, (x, y + 190), room.width, 13, HARM)
        changed = now != table[now.id]
        self.finish(
            canvas, room, tr("Set it so"), partial(self._give, self._order) if changed else None
        )


class RollDialog(_Form):
    def __init__(self, controls: Controls, last: orders.RefereeRoll, give: Give) -> None:
        super().__init__(controls.shell)
        self._order, self._give = last, give

    def _change(self, field: str, value: int) -> None:
        self._order = replace(self._order, **{field: value})

    def draw(self, canvas: Canvas) -> None:
        room, order = self.frame(canvas, tr("Free roll"), 600, 126), self._order
        x, y = room.topleft
        widgets.section(canvas, tr("How many"), (x, y + 8))
        _counter(
            canvas, "count", FRect(x, y + 22, 140, 40), order.count,
            range(1, referee.MOST_DICE + 1), partial(self._change, "count"),
        )  # fmt: skip
        widgets.section(canvas, tr("Which die"), (x + 170, y + 8))
        widgets.choice(
            canvas, "sides", FRect(x + 170, y + 22, room.width - 170, 40),
            [(each, f"D{each}") for each in _DICE], order.sides, partial(self._change, "sides"),
        )  # fmt: skip
        label = tr("Roll {n} D{sides}", n=order.count, sides=order.sides)
        self.finish(canvas, room, label, partial(self._give, order))


class AddDialog(Dialog):
    def __init__(
        self, controls: Controls, side: str | None, choose: Callable[[str, str], object]
    ) -> None:
        super().__init__(controls.shell)
        table = controls.table
        self._scenario, self._choose = table.scenario, choose
        self._sides = [each for each in table.scenario.sides if each.id not in table.conceded]
        self._side = next((each for each in self._sides if each.id == side), self._sides[0])
        self._scroller = widgets.Scroller("profiles")

    def draw(self, canvas: Canvas) -> None:
        scenario = self._scenario
        profiles = sorted(scenario.profiles.values(), key=lambda e: local(e.name, scenario))
        rows = math.ceil(len(profiles) / _ACROSS)
        room = self.frame(canvas, tr("Add a miniature"), 860, 104 + _ROW * rows)
        x, y, width = room.left, room.top, room.width - 10
        widgets.section(canvas, tr("For which side"), (x, y + 8))
        places = widgets.columns(FRect(x, y + 22, width, 38), len(self._sides), 4)
        for side, place in zip(self._sides, places, strict=True):
            hot = canvas.hit(f"side:{side.id}", place, partial(setattr, self, "_side", side))
            widgets.face(canvas, place, "chosen" if side is self._side else "plain", True, hot)
            widgets.side_mark(canvas, side.colour, (place.left + 20, place.centery), 20)
            name, at = local(side.name, scenario), (place.left + 38, place.centery)
            canvas.text(name, at, 14, weight="bold", fit=place.width - 44)
        widgets.section(canvas, tr("From which profile"), (x, y + 86))

        def grid(top: float) -> float:
            for index, profile in enumerate(profiles):
                row = FRect(x, top + _ROW * (index // _ACROSS), width, _ROW - 4)
                self._profile(canvas, widgets.columns(row, _ACROSS, 4)[index % _ACROSS], profile)
            return top + _ROW * rows

        self._scroller.show(canvas, FRect(x, y + 102, room.width, room.height - 102), grid)

    def _profile(self, canvas: Canvas, rect: FRect, profile: Profile) -> None:
        scenario, side = self._scenario, self._side
        kit = [
            local(scenario.weapons[each].name, scenario) for each in dict.fromkeys(profile.weapons)
        ]
        kit += [terms.spell_name(each, scenario) for each in profile.spells]
        choose = self.closing(partial(self._choose, profile.id, side.id))
        hot = canvas.hit(f"profile:{profile.id}", rect, choose, ", ".join(kit))
        widgets.face(canvas, rect, "plain", True, hot)
        mark = token(emblem_of(profile), side.colour, canvas.px(32))
        canvas.sprite(mark, (rect.left + 24, rect.centery))
        left, room = rect.left + 48, rect.width - 54
        name = local(profile.name, scenario)
        canvas.text(name, (left, rect.top + 17), 14, weight="bold", fit=room)
        first = "".join(kit[:1]) + f" +{len(kit) - 1}" * (len(kit) > 1)
        canvas.text(first, (left, rect.top + 36), 11, DIM, fit=room)
