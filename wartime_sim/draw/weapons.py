"""Weapons seen from the side, pointing right, in a box 110 by 30 round the origin."""

from functools import lru_cache

import pygame

from wartime_sim.draw.palette import (
    ARCANE,
    BLOOD,
    EMBLEM,
    GLOW,
    GOLD,
    GOOD,
    IRON,
    LEATHER,
    OLIVE,
    SKINS,
    STEEL,
    TIMBER,
    WHITE,
    Rgb,
    darker,
    lighter,
)
from wartime_sim.draw.sketch import Sketch, box, disc, oval, sparkle
from wartime_sim.model.profiles import WeaponLook

# A path, its colour, and its width if it is a rod rather than a filled shape.
_Part = tuple[str, Rgb, float]

_STOCK: _Part = ("M-51 0L-30-2-24-4H22V1L-14 3-22 4-26 8-31 5-50 11Z", TIMBER, 0)
_TRIGGER: _Part = ("M-20 4q0 5 5 4.5t4-5", IRON, 1.1)
_GRIP: _Part = ("M-22 1h7l-3 11h-7Z", LEATHER, 0)
_DARK_IRON = darker(IRON, 0.2)

_PARTS: dict[WeaponLook, tuple[_Part, ...]] = {
    "rifle": (
        ("M10-3H50M43-3v-4", STEEL, 2.2),
        ("M-7 1h8q0 6 5 10l-7 3q-6-6-6-13Z", IRON, 0),
        _GRIP,
        ("M-50-3l24-1v6l-24 7Z", TIMBER, 0),
        ("M-27-4l3-3H8V2H-27Z", lighter(IRON), 0),
        ("M8-6H30V0L8 2Z", TIMBER, 0),
        (box(-12, -5, 12, 2), _DARK_IRON, 0),
    ),
    "sniper": (
        ("M-18-4H52", STEEL, 2.2),
        _TRIGGER,
        _STOCK,
        ("M-14-5v-4M-2-5v-4", IRON, 2),
        ("M-23-12.5l6 1H2l9-2v7l-9-2h-19l-6 1Z", STEEL, 0),
        (box(-8, 3, 9, 4), IRON, 0),
    ),
    "pistol": (
        ("M-7 0q0 7 6 6t5-7", IRON, 1.5),
        ("M-17-4H-5l-4 17h-12Z", TIMBER, 0),
        ("M-20-12H22v6l-3 3h-39Z", STEEL, 0),
        (box(-2, -10, 8, 2), IRON, 0),
    ),
    "machine_gun": (
        ("M32-3l-6 15M32-3l7 15", IRON, 1.6),
        ("M20-4H52", STEEL, 2.6),
        _GRIP,
        ("M-51-6l22 1v6l-12 1-10 6Z", TIMBER, 0),
        (box(4, -7, 34, 6), IRON, 0),
        (box(-30, -9, 36, 11), lighter(IRON), 0),
        (box(-10, 0, 16, 12), OLIVE, 0),
        ("M11-4h2M18-4h2M25-4h2M32-4h2", _DARK_IRON, 0.6),
    ),
    "shotgun": (
        ("M-10-5H46M-10-1H40", STEEL, 2.8),
        _TRIGGER,
        ("M-48 0l24-5v8l-5 4-3-2-15 6Z", TIMBER, 0),
        (box(-25, -7, 20, 10), IRON, 0),
        ("M8 0H26", TIMBER, 5.5),
    ),
    "grenade": (
        (disc(-9, -9, 3.5), STEEL, 1),
        (box(-3.5, -13, 7, 7), STEEL, 0),
        (oval(0, 3, 9, 10.5), OLIVE, 0),
        ("M-8 0H8M-8 6H8M0-6V13", darker(OLIVE), 0.2),
        ("M3-12q10 3 10 16", STEEL, 1.8),
    ),
    "launcher": (
        ("M-6 2l-2 9M12 2l-1 8M2-5v-6", IRON, 4),
        ("M-50-8l10 3H26v8H-40l-10 3Z", OLIVE, 0),
        (box(-28, -6, 20, 10), TIMBER, 0),
        ("M26-3l9-5h5l13 7-13 7h-5l-9-5Z", lighter(OLIVE), 0),
    ),
    "knife": (
        ("M-28 0H-8", LEATHER, 7),
        ("M-6-5H18q6 2 14 0Q24 6 10 6H-6Z", STEEL, 0),
        ("M-7-8V8", IRON, 3),
    ),
    "sword": (
        ("M-47 0H-30", LEATHER, 4.5),
        ("M-30-4H42L53 0 42 4H-30Z", STEEL, 0),
        ("M-28 0H36", WHITE, 0.1),
        ("M-29-11q-3 11 0 22", GOLD, 3),
        (disc(-48, 0, 3.8), GOLD, 0),
    ),
    "axe": (
        ("M-42-6H38", TIMBER, 4.5),
        ("M-41-6h16", LEATHER, 5),
        ("M22-12H33V-3q2 6 9 10Q28 18 11 8q10-4 11-11Z", STEEL, 0),
    ),
    "spear": (
        ("M-52 0H30", TIMBER, 3),
        ("M26 0l8-6L54 0 34 6Z", STEEL, 0),
        ("M22-2q-2 8-10 12l8-1 5-9Z", BLOOD, 0),
    ),
    "club": (
        ("M14-6l3-8 4 8M28-7l4-7 3 8M14 6l3 8 4-8M28 7l4 7 3-8", STEEL, 0),
        ("M-42-3L0-4 32-9q12 0 12 9t-12 9L0 4-42 3Z", TIMBER, 0),
        ("M-41 0h16", LEATHER, 6.5),
        (box(22, -8, 4, 16), IRON, 0),
    ),
    "bow": (
        ("M-46 9H46", EMBLEM, 0.7),
        ("M-50 7q6 4 14-4Q-18-13 0-8Q18-13 36 3q8 8 14 4", TIMBER, 3.4),
        ("M-5-8.5H5", LEATHER, 5),
    ),
    "crossbow": (
        ("M14-13L-8 0 14 13", EMBLEM, 0.7),
        ("M-42-4L-14-2.5H32v5H-14L-42 4Z", TIMBER, 0),
        ("M14-13Q36 0 14 13", STEEL, 2.6),
        ("M-6 0H38l-4-2v4l4-2", STEEL, 1),
    ),
    "flask": (
        (box(-2.5, -14, 5, 4), TIMBER, 0),
        ("M-3.5-10h7v5a9.5 9.5 0 1 1-7 0Z", STEEL, 0),
        ("M-8 2H8A8.2 8.2 0 1 1-8 2Z", GOOD, 0),
    ),
    "cannon": (
        ("M-14-4H44", STEEL, 4.5),
        (box(42, -8, 10, 8), IRON, 0),
        (box(12, -7.5, 11, 7), lighter(IRON), 0),
        (box(-38, -13, 13, 4), IRON, 0),
        ("M-52 7l3-13 8-4h23l11 5V7Z", OLIVE, 0),
        (box(-11, -9, 9, 11), lighter(OLIVE), 0),
        (box(-46, 7, 36, 5), _DARK_IRON, 0),
    ),
    "spell": (
        ("M22-10Q-4-13-30-7L-8-4-50 1-10 4-26 9Q0 12 22 10Z", ARCANE, 0),
        ("M22-6Q0-6-22 0Q0 6 22 6Z", lighter(ARCANE, 0.6), 0),
        (disc(24, 0, 11.5), GLOW, 0),
        (sparkle(24, 0, 10), WHITE, 0),
        (sparkle(45, -7, 6) + sparkle(43, 8, 4) + sparkle(-42, -9, 4), GOLD, 0),
    ),
    "fist": (
        (box(-24, -7, 14, 15), LEATHER, 0),
        ("M-11-6l8-5H12V12H-3l-8-4Z", SKINS[0], 0),
        *((f"M7 {y}h8", SKINS[0], 5) for y in (-9, -3, 3, 9)),
        ("M-4-8L6-6V2", SKINS[1], 5),
    ),
}


def add_weapon(sketch: Sketch, look: WeaponLook) -> None:
    for path, colour, width in _PARTS[look]:
        if width:
            sketch.rod(path, colour, width)
        else:
            sketch.shape(path, colour)


@lru_cache(maxsize=64)
def weapon_picture(look: WeaponLook, size: tuple[int, int]) -> pygame.Surface:
    sketch = Sketch(size, min(size[0] / 110, size[1] / 30), ink=0.8)
    add_weapon(sketch, look)
    return sketch.render()
