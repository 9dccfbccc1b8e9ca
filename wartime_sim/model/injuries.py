"""WND: the state of a character whose wounds are detailed."""

from typing import Literal

from msgspec import Struct

Location = Literal["head", "torso", "arms", "legs", "body"]
Shock = Literal["none", "out_cold", "arrest"]
BOXES = 12  # WND-5


class Injury(Struct, frozen=True):
    points: int  # WND-4: 1 light, 2 serious, 3 grave, 4 or more mortal
    blunt: bool
    location: Location


class Track(Struct, frozen=True, kw_only=True, omit_defaults=True):
    wounds: int = 0
    bruises: int = 0
    injuries: tuple[Injury, ...] = ()
    shock: Shock = "none"
    dazed: bool = False  # WND-6: it gets no ENE at the next refill

    @property
    def marked(self) -> int:
        return min(BOXES, self.wounds + self.bruises)

    @property
    def penalty(self) -> int:
        """WND-5: 0 to −5, by the last box marked."""
        return -(max(0, self.marked - 1) // 2)
