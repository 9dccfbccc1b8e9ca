"""WND: the state of a character whose wounds are detailed."""

from typing import Literal, get_args

from msgspec import Struct

Location = Literal["head", "torso", "arms", "legs", "body"]
Severity = Literal["none", "bruises", "light", "serious", "grave", "mortal"]
Shock = Literal["none", "out_cold", "arrest"]
ShockCause = Literal["injury", "full_track", "effort", "minute"]
Mark = Literal["wound", "bruise", "clear"]
# WND-8: of a patient at the battle's end. The last two are deaths.
Fate = Literal["none", "saved", "lost", "untended"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
BOXES = 12  # WND-5
MORTAL = 4  # WND-4, in wound points


def box_penalty(box: int) -> int:
    """WND-5: 0 to −5, for a box counted from 1."""
    return -(max(0, box - 1) // 2)


class Injury(Struct, frozen=True):
    points: int  # WND-4: 1 light, 2 serious, 3 grave, 4 or more mortal
    blunt: bool
    location: Location

    @property
    def severity(self) -> Severity:
        return SEVERITIES[1 + min(MORTAL, self.points)]


class Hurt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """WND-1 to WND-3: the working of one blow."""

    success: int
    hit: tuple[int, int] | None = None  # it comes from this check's value and its face,
    dice: tuple[int, int] | None = None  # or from an explosive's dice, or else it is 0
    endurance: int
    resisted: int  # the part of Endurance that counts
    weapon: int
    blunt: bool = False
    damage: int
    levels: int
    wounds: int
    bruises: int


class Track(Struct, frozen=True, kw_only=True, omit_defaults=True):
    wounds: int = 0
    bruises: int = 0
    injuries: tuple[Injury, ...] = ()  # a record: healing clears boxes, and leaves these
    knocks: int = 0  # blows that only bruised
    shock: Shock = "none"
    dazed: bool = False  # WND-6: it gets no ENE at the next refill
    stopped: int = 0  # the round in which its heart last stopped
    safe: int = 0  # WND-7: the round in which it collapsed on reaching safety
    revived: bool = False
    lasting_harm: bool = False
    fate: Fate = "none"

    @property
    def marked(self) -> int:
        return min(BOXES, self.wounds + self.bruises)

    @property
    def full(self) -> bool:
        return self.marked == BOXES

    @property
    def penalty(self) -> int:
        return box_penalty(self.marked)

    @property
    def boxes(self) -> tuple[Mark, ...]:
        return tuple(
            "wound" if box < self.wounds else "bruise" if box < self.marked else "clear"
            for box in range(BOXES)
        )

    @property
    def touched(self) -> bool:
        """It has something to show on an aftermath sheet."""
        return bool(self.marked or self.injuries or self.knocks or self.shock != "none")
