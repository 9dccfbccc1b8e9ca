"""What pointing at the table means once a spell has been chosen."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from wartime_sim.geometry.regions import Patch
from wartime_sim.model.effects import Raise
from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.spells import damage_of
from wartime_sim.model.table import Miniature
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules import conjuring, magic
from wartime_sim.rules.spellbook import Casting
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.outlook import Outlook


class Readied(NamedTuple):
    caster: str
    way: Casting


def what_to_click(way: Casting) -> str:
    damage = damage_of(way.spell)
    if damage and damage.area:
        return tr("Click an enemy or a spot.")
    return {
        "enemy": tr("Click an enemy."),
        "friend": tr("Click a friend, or the caster."),
        "self": tr("Click anywhere."),
        "point": tr("Click a spot."),
        "door": tr("Click a door."),
    }[way.spell.target]


class SpellPointing:
    """It lasts for one decision and one spell."""

    def __init__(self, outlook: Outlook, readied: Readied) -> None:
        self._outlook, self._table = outlook, outlook.table
        self._caster, self._way = outlook.table[readied.caster], readied.way
        self.reach: list[Patch] = []

    def _would_raise(self, at: Point) -> tuple[Terrain, ...]:
        """Were nothing in the way, so that a refusal shows what it is about."""
        spell, markers = self._way.spell, tuple(each.id for each in self._table.scenario.markers)
        cleared = replace(self._table, miniatures={}, objectives={}, used_markers=markers)
        walls = [each for each in spell.effects if isinstance(each, Raise)]
        with suppress(Refused):
            return tuple(conjuring.raised(cleared, self._caster, spell, e, at).piece for e in walls)
        return ()

    def intent(self, point: Point, under: Miniature | None) -> Intent:
        spell, pointed = self._way.spell, under.id if under and under.has_base else None
        order = magic.cast_at(self._table, self._caster, self._way, point, pointed)
        if order.at:
            intent = self._outlook.appraise(order)
            intent.pieces = intent.pieces or self._would_raise(order.at)
            return intent
        if order.target or order.door or spell.target == "self":
            return self._outlook.recall(order)
        name = terms.spell_name(spell.id, self._table.scenario)
        return Intent(name, energy=self._way.energy, notes=[(what_to_click(self._way), "gold")])
