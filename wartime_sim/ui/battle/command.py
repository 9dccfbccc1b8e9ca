"""A button under the table, and the one that may stand in either of its rows."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from wartime_sim.model.phrase import Refused
from wartime_sim.rules.spell_weapons import SpellWeapon, repertoire
from wartime_sim.text.language import tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.battle import offers
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.canvas import Action, Canvas, Spot


class Command(NamedTuple):
    id: str
    label: str
    icon: str
    key: str
    action: Action | None
    note: str
    tip: str = ""
    style: widgets.Style = "plain"

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        widgets.button(
            canvas, self.id, rect, self.label, self.action,
            icon=self.icon, note=self.note, key=self.key, tip=self.tip, style=self.style,
        )  # fmt: skip


def refusal_of(check: Callable[[], object]) -> Refused | None:
    try:
        check()
    except Refused as refused:
        return refused
    return None


def casts_in_bar(controls: Controls) -> bool:
    """Cast takes the place of Shoot for whoever has nothing else to shoot with."""
    return all(isinstance(each, SpellWeapon) for each in controls.weapons("shoot"))


def cast_command(controls: Controls, unit: str, at: Spot | None) -> Command | None:
    """For whoever has spells or scrolls. Its list opens above `at`, or else the pointer."""
    table, readied = controls.foreseen, controls.readied
    count = sum(len(list(repertoire(table, each))) for each in table.standing(unit))
    if not count:
        return None

    def offer() -> None:
        offers.show(controls, offers.spells(controls), at, "midbottom")

    note = trn("{n} spell", "{n} spells", count)
    note = tr("{cost} ENE", cost=readied.way.energy) if readied else note
    tip = tr("Choose a spell or a scroll, and then click its target.")
    return Command(
        "cast", tr("Cast"), "cast", "K", offer, note, tip, "main" if readied else "plain"
    )
