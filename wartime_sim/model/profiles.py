"""What a miniature is and carries, as a scenario or a catalogue defines it."""

from typing import Literal, get_args

from msgspec import Struct, field

from wartime_sim.model.attributes import ATTRIBUTES as ATTRIBUTES
from wartime_sim.model.attributes import Attribute as Attribute
from wartime_sim.model.effects import RuleTrait, TraitEffect, WeaponTrait

Level = Literal[-1, 1, 2, 3, 4]  # MOV-4
LEVELS: tuple[Level, ...] = (-1, 1, 2, 3, 4)
WoundModel = Literal["classic", "detailed"]
# These two only choose pictures.
WeaponLook = Literal[
    "rifle", "sniper", "pistol", "machine_gun", "shotgun", "grenade", "launcher", "knife",
    "sword", "axe", "spear", "club", "bow", "crossbow", "flask", "fist", "cannon", "spell",
]  # fmt: skip
Role = Literal[
    "soldier", "leader", "marksman", "gunner", "grenadier", "medic", "scout",
    "fighter", "spearman", "archer", "mage", "brute", "spirit", "beast", "flyer", "drone",
    "car", "truck", "tank", "helicopter", "boat", "cart",
]  # fmt: skip

RULE_TRAITS: tuple[str, ...] = get_args(RuleTrait)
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
    # On a transport: the middle of its arc, clockwise from straight ahead, and its height.
    mount: float = 0
    barrel_k: float | None = None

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
    spell: str | None = None  # MAG-5
    charges: int = 1
    requires: dict[Attribute, int] = field(default_factory=dict)


class Trait(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    attributes: dict[Attribute, int] = field(default_factory=dict)  # added to the profile's
    will_check: bool = False  # PSY-3: due whenever its bearer activates
    effects: tuple[TraitEffect, ...] = ()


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
    spells: tuple[str, ...] = ()
    levels: tuple[Level, ...] = (1,)
    wounds: WoundModel | None = None  # None: as the house rule says
    endurance: int | None = None  # None: CON − 4
    mov: int = 0  # in K; only a transport has any
    seats: int = 0
    open: bool = False
    colour: str | None = None  # as #rrggbb
    picture: str | None = None  # one of the scenario's `pictures`

    @property
    def transport(self) -> bool:
        return self.mov > 0

    def attribute(self, name: Attribute) -> int:
        value: int = self.intelligence if name == "int" else getattr(self, name)
        return value
