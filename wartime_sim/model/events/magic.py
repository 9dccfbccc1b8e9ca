"""What spells do, where no other event says it."""

from wartime_sim.model.effects import Enchantment
from wartime_sim.model.events.base import BaseEvent
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Profile
from wartime_sim.model.scenario import Placement
from wartime_sim.model.terrain import Terrain


class ChargeUsed(BaseEvent, frozen=True):
    unit: str
    slot: int


class Enchanted(BaseEvent, frozen=True):
    """It takes the place of any earlier casting of the same spell."""

    unit: str
    enchantment: Enchantment


class SpellEnded(BaseEvent, frozen=True):
    unit: str
    spell: str


class Pushed(BaseEvent, frozen=True):
    unit: str
    to: Point


class TerrainRaised(BaseEvent, frozen=True):
    piece: Terrain
    last_round: int | None


class TerrainFell(BaseEvent, frozen=True):
    piece: str


class Summoned(BaseEvent, frozen=True):
    placement: Placement
    profile: Profile


Magic = ChargeUsed | Enchanted | SpellEnded | Pushed | TerrainRaised | TerrainFell | Summoned
