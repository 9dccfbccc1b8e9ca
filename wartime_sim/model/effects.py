"""The small vocabulary that spells and traits are written in."""

from typing import Literal

from msgspec import Struct, field

from wartime_sim.model.attributes import Attribute
from wartime_sim.model.terrain import TerrainLook

Stat = Literal["con", "agi", "int", "rea", "vol", "def", "ene"]
# Traits that the rules themselves name. Any others act through their data.
RuleTrait = Literal["communicator", "horror", "incorporeal", "invisible"]
WeaponTrait = Literal["blunt", "dispersion", "indirect", "magical", "mortal"]
CheckKind = Literal["shoot", "melee", "move", "silent", "heal", "cast", "will", "task"]
SpellSize = Literal["finger", "hand", "child", "adult", "larger"]  # MAG-3


class _Effect(Struct, frozen=True, tag_field="effect", tag=str.lower):
    """The class names, in lower case, are what scenario files say."""


class Damage(_Effect, frozen=True):
    """MAG-1: it makes its spell a magical weapon."""

    damage: int
    energy: int = 4
    area: float = 0  # radius in K
    traits: tuple[WeaponTrait, ...] = ()


class Change(_Effect, frozen=True):
    attribute: Stat
    by: int


class Drain(_Effect, frozen=True):
    energy: int


class Push(_Effect, frozen=True):
    distance_k: float


class Heal(_Effect, frozen=True):
    wounds: int


class Hide(_Effect, frozen=True):
    pass


class Door(_Effect, frozen=True):
    """Opens a closed door, even a locked one, or closes an open one."""


class Raise(_Effect, frozen=True):
    """A straight piece of terrain, square to the caster's line."""

    length_k: float = 3
    width_k: float = 0.5
    height_k: float = 1.5
    look: TerrainLook = "wall"
    solid: bool = True
    opaque: bool = True
    cover: int = 2
    difficulty: int = 1


class Summon(_Effect, frozen=True):
    """MAG-4: the profile gives the shape, gear and traits, and the mage the attributes."""

    profile: str


class Bonus(_Effect, frozen=True):
    """On one kind of check; a negative one is a malus."""

    check: CheckKind
    by: int


class Grant(_Effect, frozen=True):
    trait: RuleTrait


class HardToKill(_Effect, frozen=True, tag="hard_to_kill"):
    level: int = 1  # WND-6


TraitEffect = Change | Bonus | Grant | HardToKill
Lasting = Change | Bonus | Grant | Hide
SpellEffect = Lasting | Damage | Drain | Push | Heal | Door | Raise | Summon


class Spell(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    size: SpellSize = "hand"
    target: Literal["enemy", "friend", "self", "point", "door"] = "friend"
    effects: tuple[SpellEffect, ...] = ()
    rounds: int = 1  # that its lasting effects hold for, after the one it is cast in; 0 for good
    requires: dict[Attribute, int] = field(default_factory=dict)


class Enchantment(Struct, frozen=True):
    """What a spell has left on a miniature."""

    spell: str
    effects: tuple[Lasting, ...]
    last_round: int | None
