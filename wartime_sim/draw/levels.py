"""How high a miniature is: its shadow, the air round it, its tint and its number.

A base is always drawn where it truly is, so height moves the shadow and not the miniature.
"""

from functools import lru_cache

import pygame

from wartime_sim.draw.bases import sheet
from wartime_sim.draw.fonts import text
from wartime_sim.draw.palette import EMBLEM, OUTLINE, WHITE, Rgb, darker, lighter, rgb
from wartime_sim.draw.sketch import Sketch, disc, rounded, sparkle, stamp
from wartime_sim.model.measures import heading
from wartime_sim.model.profiles import Level

TINTS: dict[Level, Rgb] = {
    -1: rgb(0x3FB8B0),
    1: rgb(0xC9D68A),
    2: rgb(0x8FD4FF),
    3: WHITE,
    4: rgb(0xB9A4FF),
}
# What a miniature's colours are multiplied by, and what is then added.
_WASHES: dict[Level, tuple[tuple[int, int, int, int], Rgb]] = {
    -1: ((170, 215, 205, 225), (0, 22, 20)),
    2: ((245, 250, 255, 255), (6, 12, 18)),
    3: ((215, 220, 225, 255), (44, 48, 54)),
    4: ((205, 190, 235, 255), (22, 10, 44)),
}
_SPACE = rgb(0x120C33)
_LIFT = {2: 48, 3: 88}  # how far right and down the shadow falls, in hundredths of a base
_MOST_LIFT_CM = {2: 2.6, 3: 4.6}


def wash(sprite: pygame.Surface, level: Level) -> None:
    if level in _WASHES:
        times, plus = _WASHES[level]
        sprite.fill(times, special_flags=pygame.BLEND_RGBA_MULT)
        sprite.fill(plus, special_flags=pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=16)
def surroundings(level: Level, px: int, base_cm: float) -> pygame.Surface:
    """What goes under a base `px` across that is not on the ground."""
    lift = min(_LIFT.get(level, 0), 100 * _MOST_LIFT_CM.get(level, 0) / base_cm)
    sketch, pixel = sheet(px, round(px * max(0.36, lift / 100 + 0.1)) + 2), 100 / px
    tint = TINTS[level]
    if level == -1:
        sketch.glow(0, 0, 82, darker(tint, 0.8), 0.8)
        for radius, opacity in ((58, 0.9), (68, 0.55), (78, 0.3)):
            sketch.stroke(disc(0, 0, radius), tint, max(2, pixel), opacity)
    elif level == 4:
        sketch.glow(0, 0, 86, _SPACE, 1)
        sketch.fill(disc(0, 0, 70), _SPACE, 0.85)
        sketch.stroke(disc(0, 0, 70), tint, max(1.5, pixel), 0.9)
        for each in range(11):
            at = heading((0, 0), each * 33, 58 + each * 5 % 7)
            sketch.fill(sparkle(*at, max(3 + each % 3, 1.8 * pixel)), WHITE)
    else:
        shadow = 48 if level == 2 else 34
        for blur in range(5):
            sketch.fill(disc(lift, lift, shadow + 4 - 2.5 * blur), OUTLINE, 0.16)
        sketch.stroke(f"M0 0L{lift} {lift}", tint, max(2.5, 1.3 * pixel), 0.8)
        sketch.fill(disc(lift, lift, max(4, 1.8 * pixel)), tint, 0.9)
        # Paler than the badge, so that it is not taken for a side's rim.
        sketch.glow(0, 0, 68, lighter(tint, 0.65), 0.9)
        if level == 3:
            _clouds(sketch)
    return sketch.render()


def _clouds(sketch: Sketch) -> None:
    for x, y, size in ((-46, 34, 1), (50, -30, 0.8)):
        with sketch.placed(x, y, scale=size):
            sketch.fill(
                "M-24 12a10 10 0 0 1 0-20a15 15 0 0 1 28-6a12 12 0 0 1 18 8a9 9 0 0 1 0 18Z",
                WHITE,
                0.85,
            )


@lru_cache(maxsize=64)
def level_badge(level: Level, px: int) -> pygame.Surface:
    sketch = sheet(px, 0)
    sketch.fill(rounded(-50, -50, 100, 100, 30), OUTLINE)
    sketch.fill(
        rounded(-43, -43, 86, 86, 24), darker(TINTS[level], 0.5) if level < 1 else TINTS[level]
    )
    picture = sketch.render()
    ink, share = (EMBLEM, 0.66) if level < 1 else (OUTLINE, 0.8)
    stamp(
        picture,
        text(str(level).replace("-", "−"), round(px * share), ink, "black"),
        (px / 2, px / 2),
    )
    return picture
