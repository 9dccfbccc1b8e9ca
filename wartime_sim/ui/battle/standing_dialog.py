"""Setting how a miniature answers reactions and FOR."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import FRect

from wartime_sim.draw.palette import DIM
from wartime_sim.model.standing import StandingOrder
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog, Option


def _reactions() -> dict[str, tuple[str, str]]:
    return {
        "ask": (
            tr("Ask"),
            tr(
                "Asks when it could attack. If you say no, it leaves you in peace for a while, "
                "unless the odds get clearly better."
            ),
        ),
        "always": (
            tr("Always ask"),
            tr("Asks at every chance, even when it could only take a step."),
        ),
        "fire": (
            tr("Fire"),
            tr("Attacks by itself when the chance to wound reaches the figure below."),
        ),
        "hold": (tr("Hold"), tr("Never reacts, and keeps its ENE.")),
    }


def _fortunes() -> dict[str, str]:
    return {"ask": tr("Ask"), "defend": tr("On defence"), "never": tr("Never")}


def summary(order: StandingOrder) -> str:
    reaction = _reactions()[order.reaction][0] + f" {order.fire_at}%" * (order.reaction == "fire")
    return f"{reaction} · FOR: {_fortunes()[order.fortune]}"


def standing_option(controls: Controls, unit: str) -> Option:
    return Option(
        "orders", tr("Standing orders"), lambda: controls.shell.open(StandingDialog(controls, unit))
    )


class StandingDialog(Dialog):
    def __init__(self, controls: Controls, unit: str) -> None:
        super().__init__(controls.shell)
        self._controls, self._unit = controls, controls.table[unit]
        self._order = controls.session.standing(unit)

    def _change(self, **changes: Any) -> None:
        self._order = replace(self._order, **changes)

    def draw(self, canvas: Canvas) -> None:
        table, order = self._controls.table, self._order
        unit = table.unit_of(self._unit.id)
        name = terms.unit_name(unit, table)
        room = self.frame(canvas, tr("Standing orders: {name}", name=name), 560, 316)
        x, y, width = room.left, room.top, room.width
        widgets.section(canvas, tr("When an enemy acts in its view"), (x, y + 8))
        reactions = _reactions()
        widgets.choice(
            canvas,
            "reaction",
            FRect(x, y + 22, width, 36),
            [(k, v[0]) for k, v in reactions.items()],
            order.reaction,
            lambda value: self._change(reaction=value),
        )
        canvas.paragraph(reactions[order.reaction][1], (x, y + 66), width, 13, DIM)
        if order.reaction == "fire":
            less, more = (
                partial(self._change, fire_at=value) if 0 <= value <= 95 else None
                for value in (order.fire_at - 5, order.fire_at + 5)
            )
            widgets.stepper(
                canvas, "odds", FRect(x, y + 106, 150, 36), f"{order.fire_at}%", less, more
            )
        widgets.section(canvas, tr("Spending FOR on a failed roll"), (x, y + 170))
        widgets.choice(
            canvas, "fortune", FRect(x, y + 184, width, 36), list(_fortunes().items()),
            order.fortune, lambda value: self._change(fortune=value),
        )  # fmt: skip
        side = [each.id for each in table if each.side == self._unit.side and not each.transport]
        everyone, one = widgets.columns(FRect(x, room.bottom - 42, width, 42), 2)
        give = self._controls.set_standing
        widgets.button(
            canvas,
            "side",
            everyone,
            tr("Set for the whole side"),
            self.closing(partial(give, side, order)),
        )
        widgets.button(
            canvas,
            "one",
            one,
            tr("Set for this unit"),
            self.closing(partial(give, [each.id for each in table.members(unit)], order)),
            style="main",
        )
