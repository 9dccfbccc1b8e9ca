"""The colours that the table and the interface share."""

from typing import Literal, NamedTuple

from wartime_sim.model.scenario import Colour

Rgb = tuple[int, int, int]


def rgb(code: int) -> Rgb:
    return (code >> 16, code >> 8 & 255, code & 255)


WINDOW = rgb(0x14161A)
PANEL = rgb(0x1F2329)
RAISED = rgb(0x2B3038)
LINE = rgb(0x3C434E)
OUTLINE = rgb(0x101216)
TEXT = rgb(0xF2ECDD)
DIM = rgb(0xA4ABB4)
GOLD = rgb(0xFFD666)
GOLD_DARK = rgb(0x37321F)
GOOD = rgb(0x7FD6A0)
HARM = rgb(0xFF7A70)
EMBLEM = rgb(0xFFF6E0)

# What miniatures and their gear are made of.
WHITE = rgb(0xFFFFFF)
STEEL = rgb(0xC3CAD3)
IRON = rgb(0x69727E)
TIMBER = rgb(0xA9713A)
LEATHER = rgb(0x64432A)
OLIVE = rgb(0x74824A)
BLOOD = rgb(0xD8423A)
HIDE = rgb(0x8FA865)
GLOW = rgb(0xA8F0FF)
ARCANE = rgb(0xC9A6FF)
FLAME = rgb(0xFF9A3C)
GLASS = rgb(0xBFE6F5)
RUBBER = rgb(0x2A2D33)
CANVAS = rgb(0xD9CBA3)
FUR = rgb(0x8C8478)
BRUISE = rgb(0xB79CF0)
SKINS = tuple(map(rgb, (0xE8B791, 0xF3CDB0, 0xCF9868, 0xA66E47, 0x7C4F33)))


class SideColours(NamedTuple):
    rim: Rgb
    centre: Rgb
    pattern: Literal["solid", "broken", "dotted", "double"]  # tells sides apart without colour


SIDES: dict[Colour, SideColours] = {
    "blue": SideColours(rgb(0x4AA8FF), rgb(0x123A6B), "solid"),
    "orange": SideColours(rgb(0xFF8C2E), rgb(0x7A330B), "broken"),
    "green": SideColours(rgb(0x5FF0B4), rgb(0x0C4A38), "dotted"),
    "violet": SideColours(rgb(0xD59BFF), rgb(0x46206E), "double"),
}


def mix(a: Rgb, b: Rgb, share: float) -> Rgb:
    """`a` at share 0, `b` at share 1."""
    share = min(1.0, max(0.0, share))
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return (red, green, blue)


def lighter(colour: Rgb, share: float = 0.3) -> Rgb:
    return mix(colour, WHITE, share)


def darker(colour: Rgb, share: float = 0.3) -> Rgb:
    return mix(colour, OUTLINE, share)
