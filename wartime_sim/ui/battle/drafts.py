"""Orders that take more than one click: they are shown, adjusted and then given."""

import math
from functools import partial

from wartime_sim.model import orders
from wartime_sim.model.measures import Point
from wartime_sim.model.table import Miniature
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.prompt import Draft, Prompt
from wartime_sim.ui.dialogs import Option

_SAME_SPOT_PX = 30


class OrderDraft(Draft):
    def __init__(self, controls: Controls) -> None:
        assert controls.decision is not None
        self.controls, self.table, self.side = controls, controls.table, controls.decision.side

    def answers(self, label: str, order: orders.Order | None = None) -> tuple[Option, ...]:
        order = order or (self.shown.order if self.shown else None)
        give = partial(self.controls.give, order) if order else None
        return (Option("cancel", tr("Cancel"), self.controls.cancel), Option("go", label, give))

    def near(self, a: Point, b: Point) -> bool:
        return math.dist(a, b) * self.controls.camera.view.scale < _SAME_SPOT_PX


class RiskDraft(OrderDraft):
    """A move that may roll dice or draw a reaction waits for a second click."""

    def __init__(self, controls: Controls, intent: Intent, clicked: Point) -> None:
        super().__init__(controls)
        self.shown, self._spots = intent, (clicked, intent.ghost or clicked)

    def prompt(self) -> Prompt:
        cancel, go = self.answers(tr("Go"))

        def never_again() -> None:
            self.controls.shell.change(warn_before_risk=False)
            if go.action:
                go.action()

        if self.shown and self.shown.flies_off:
            text = tr("Whoever flies off the table is out of the battle.")
            return Prompt(self.side, tr("Fly off the table?"), text, (cancel, go))
        return Prompt(
            self.side,
            tr("This move may not be undone"),
            tr("It risks a roll or a reaction. To go, click the same spot again."),
            (cancel, Option("never", tr("Go, and stop asking"), never_again), go),
        )

    def click(self, point: Point, under: Miniature | None) -> None:
        if self.shown and self.shown.order and any(self.near(point, e) for e in self._spots):
            self.controls.give(self.shown.order)
        else:
            self.controls.cancel()


def toggled(chosen: tuple[str, ...], one: str) -> tuple[str, ...]:
    return tuple(each for each in chosen if each != one) if one in chosen else (*chosen, one)
