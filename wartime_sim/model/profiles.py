"""What a miniature is and carries, as a scenario or a catalogue defines it."""

from typing import Literal

from msgspec import Struct, field

Attribute = Literal["con", "agi", "int", "rea", "vol"]
ATTRIBUTES: tuple[Attribute, ...] = ("con", "agi", "int", "rea", "vol")

WeaponTrait = Literal["blunt", "dispersion", "indirect", "magical", "mortal"]
# These two only choose pictures.
WeaponLook = Literal[
    "rifle", "sniper", "pistol", "machine_gun", "shotgun", "grenade", "launcher", "knife",
    "sword", "axe", "spear", "club", "bow", "crossbow", "flask", "fist",
]  # fmt: skip
Role = Literal[
    "soldier", "leader", "marksman", "gunner", "grenadier", "medic", "scout",
    "fighter", "spearman", "archer", "mage", "brute", "spirit",
]  # fmt: skip

# Traits that the rules themselves name. Any others act through their data.
RULE_TRAITS = ("communicator", "horror", "incorporeal", "invisible")
BARE_HANDS = "bare-hands"
BARE_HANDS_NAME = "Bare hands"


class Weapon(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    damage: int
    attribute: Attribute = "agi"
    range_k: float = 0  # 0: a melee weapon
    energy: int = 3
    area: float = 0  # radius in K
    arc: float = 180  # firing angle in degrees
    quality: int = 3
    traits: tuple[WeaponTrait, ...] = ()
    requires: dict[Attribute, int] = field(default_factory=dict)
    look: WeaponLook = "rifle"

    @property
    def ranged(self) -> bool:
        return self.range_k > 0


class Protection(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    defense: int
    quality: int = 3


class Item(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    potion: bool = False
    traits: tuple[str, ...] = ()  # lent to whoever carries it
    requires: dict[Attribute, int] = field(default_factory=dict)


class Trait(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    attributes: dict[Attribute, int] = field(default_factory=dict)  # added to the profile's
    will_check: bool = False  # PSY-3: due whenever its bearer activates


class Profile(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    con: int = 4
    agi: int = 4
    intelligence: int = field(default=4, name="int")
    rea: int = 4
    vol: int = 4
    defense: int = 0
    fortune: int = 0
    energy: int = 10
    base_cm: float = 2.5  # diameter
    height_k: float = 1
    role: Role = "soldier"
    weapons: tuple[str, ...] = ()
    protections: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()

    def attribute(self, name: Attribute) -> int:
        value: int = self.intelligence if name == "int" else getattr(self, name)
        return value
