"""MAG-1: a spell that does damage is a magical weapon."""

from wartime_sim.model import events as ev
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature, Table


def spell_weapons(table: Table, miniature: Miniature) -> list[tuple[Weapon, int | None]]:
    """Those that it can cast now, each with the slot of the item that holds it, if one does."""
    return []


def charge_used(table: Table, unit: str, weapon: Weapon, slot: int | None) -> list[ev.Event]:
    """MAG-5."""
    return []
