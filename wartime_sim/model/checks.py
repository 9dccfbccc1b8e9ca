"""A check before and after its die is rolled (CHK-1, CHK-2)."""

from typing import Literal

from msgspec import Struct

from wartime_sim.model.profiles import Attribute

Purpose = Literal[
    "hit", "defense", "aim", "will", "madness", "obstacle", "climb", "silent", "heal",
    "repair", "force", "leave_melee", "hold_melee", "marker", "cast", "resist", "read",
    "resuscitate",
]  # fmt: skip
Reason = Literal[
    "difficult", "out_of_turn", "cover", "numbers", "charge", "long_range", "spotter",
    "beyond_view", "armour", "fast_target", "larger_base", "unbalanced", "resolve", "shaken",
    "will_fumble", "comrades", "last_survivor", "softened", "outnumbers", "flank", "rear",
    "helpers", "at_once", "spell_size", "trait", "wounds", "arrest", "fast_transport",
]  # fmt: skip


class Modifier(Struct, frozen=True, omit_defaults=True, gc=False):
    rule: str
    value: int
    reason: Reason
    about: str = ""  # the name of the terrain or miniature behind it


class Check(Struct, frozen=True, omit_defaults=True, gc=False):
    unit: str
    purpose: Purpose
    attribute: Attribute | Literal["def"]
    base: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def target(self) -> int:
        return self.base + sum(modifier.value for modifier in self.modifiers)

    @property
    def passing_faces(self) -> int:
        """A 1 always passes and a 10 never does."""
        return min(9, max(1, self.target))

    @property
    def chance(self) -> float:
        return self.passing_faces / 10


class Roll(Struct, frozen=True):
    check: Check
    face: int

    @property
    def passed(self) -> bool:
        return self.face <= self.check.passing_faces

    @property
    def critical(self) -> bool:
        return self.face == 1

    @property
    def fumble(self) -> bool:
        return self.face == 10
