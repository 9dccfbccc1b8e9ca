"""ACT-3: choosing who helps with a check."""

from functools import partial

from pygame import FRect

from wartime_sim.model import orders
from wartime_sim.model.measures import Point
from wartime_sim.model.orders import Helpable
from wartime_sim.model.table import Miniature
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.drafts import OrderDraft, toggled
from wartime_sim.ui.battle.odds_blocks import percent
from wartime_sim.ui.battle.prompt import Prompt
from wartime_sim.ui.canvas import Canvas

_ABREAST = 3


class HelpDraft(OrderDraft):
    def __init__(self, controls: Controls, deed: Helpable) -> None:
        super().__init__(controls)
        self._deed, self._alone = deed, controls.appraise(deed)
        self.shown = self._alone

    def prompt(self) -> Prompt:
        alone, able = self._alone, self._alone.helpers
        text = tr(
            "Each friend who helps pays {cost} ENE and adds 1 to the check. Alone: {chance}.",
            cost=alone.energy, chance=percent(alone.chance or 0),
        )  # fmt: skip
        chance = percent((self.shown or alone).chance or 0)
        go = (
            tr("With help: {chance}", chance=chance)
            if self.picked
            else tr("Alone: {chance}", chance=chance)
        )
        rows = [partial(self._row, able[i : i + _ABREAST]) for i in range(0, len(able), _ABREAST)]
        title = tr("{action}: who helps?", action=alone.title)
        return Prompt(self.side, title, text, self.answers(go), tuple(rows))

    def _row(self, friends: tuple[str, ...], canvas: Canvas, rect: FRect) -> None:
        for friend, place in zip(friends, widgets.columns(rect, _ABREAST), strict=False):
            helps = friend in self.picked
            widgets.button(
                canvas, f"helper:{friend}", place, terms.unit_name(friend, self.table),
                partial(self._toggle, friend), icon="check" if helps else "helpers", size=13,
                note=tr("{left} ENE", left=self.table[friend].energy),
                style="chosen" if helps else "plain",
            )  # fmt: skip

    def _toggle(self, friend: str) -> None:
        self.picked = toggled(self.picked, friend)
        helped = orders.Helped(self._deed.unit, self._deed, self.picked)
        self.shown = self.controls.appraise(helped) if self.picked else self._alone

    def click(self, point: Point, under: Miniature | None) -> None:
        if under and under.id in self._alone.helpers:
            self._toggle(under.id)
