"""Rivers, fords and marshes."""

import numpy as np

from wartime_sim.draw.noise import blur, ramp, step, tint
from wartime_sim.draw.terrain.canvas import Patch
from wartime_sim.draw.terrain.ground import GRAVEL

_WATER = (0x93AB8A, 0x58968F, 0x3B7C84, 0x2C6373)
_FOAM = 0xE9F3E4
_REEDS = (0x33502A, 0x66853A, 0xB9BE6C)


def river(patch: Patch) -> None:
    depth = patch.depth + 0.3 * patch.noise(1.3, 24) + 0.1 * patch.noise(0.3, 25)
    dry = ~patch.water  # where it joins other water it needs no bank
    bank = depth + 0.4 * patch.noise(0.6, 26)
    sand = ramp(
        step(depth, -0.5, 0.05) + 0.3 * patch.noise(0.15, 27), (0xB5A374, 0x9A8961, 0x5F5A42)
    )
    patch.paint(sand * patch.grit(0.9), step(bank, -0.85, -0.6) * dry)

    deepest = min(4.0, patch.girth * 0.55)
    deep = np.clip(blur(depth, 0.6 * patch.scale) / deepest, 0, 1) ** 0.65
    current = patch.streaks(3.2, 0.45, 29)
    water = ramp(deep * 0.95 + 0.13 * current + 0.14 * patch.noise(4, 30), _WATER)
    water *= patch.lit(0.035 * patch.noise(0.45, 31) - 0.3 * step(depth, -0.2, 0.9))
    wet = patch.edge(depth)
    share = wet * np.where(dry, 1, step(depth, 0.3, deepest))
    patch.paint(water, share)
    streaks = step(patch.streaks(1.5, 0.15, 32) + 0.3 * current, 0.34, 0.52)
    lapping = step(np.abs(depth - 0.14), 0.13, 0) * (0.55 + patch.noise(0.8, 33))
    patch.paint(tint(_FOAM), (0.36 * streaks + 0.6 * lapping) * share)
    patch.pebbles(0.35, step(np.abs(depth + 0.1), 0.4, 0.1) * dry, 0.4, GRAVEL)
    patch.pebbles(2.2, step(np.abs(depth + 0.25), 0.5, 0.1) * dry, 0.24, GRAVEL)
    patch.tufts(3, step(np.abs(depth + 0.8), 0.35, 0) * dry * 2 * patch.noise(3, 34), 0.55, _REEDS)
    patch.water |= wet > 0.5


def ford(patch: Patch) -> None:
    """Shallows where it lies in a river, and wet gravel where it reaches the bank."""
    wet = blur(patch.water.astype(np.float32), 0.5 * patch.scale)
    if not (patch.water * patch.inside).any():
        wet = step(patch.depth, 0, 0.8)
    stones = patch.cells(0.55, 35)
    bed = ramp(0.3 + 0.5 * stones.lot, GRAVEL) * (0.8 + 0.25 * step(stones.border, 0, 0.2))
    share = step(patch.depth + 0.3 * patch.noise(0.5, 36), -0.15, 0.25)
    patch.paint(
        bed * np.array((1.04, 0.98, 0.82), np.float32)[:, None, None], share * (0.4 + 0.6 * wet)
    )
    patch.paint(tint(0x78B5A4), share * wet * (0.6 + 0.3 * patch.noise(1.6, 37)))
    rim = step(np.abs(patch.depth - 0.25), 0.4, 0.15) * wet
    patch.paint(tint(_FOAM), 0.7 * rim * step(patch.noise(0.3, 38), -0.3, 0.4))
    patch.pebbles(5, rim, 0.38, (0x938D7E, 0xBDB5A0, 0xD5CDB8))
    patch.pebbles(0.5, share * wet, 0.2, GRAVEL)


def marsh(patch: Patch) -> None:
    depth = patch.depth + 0.5 * patch.noise(0.8, 39)
    share = step(depth, -0.15, 0.25)
    level = 0.7 * patch.noise(2.1, 40) + 0.45 * patch.noise(1, 41) + 0.15 * patch.noise(0.3, 42)
    level -= 0.06 + 0.6 * step(depth, 1.1, 0)
    mud = ramp(0.55 + level * 1.4, (0x59602F, 0x4B4D2B, 0x3B3625))
    patch.paint(mud * patch.grit(1), share * 0.92)
    pool = step(level, 0, 0.04)
    water = ramp(level * 2.4, (0x6F8F78, 0x47736C, 0x355C5E)) * patch.lit(
        -0.1 * step(level, -0.05, 0.1)
    )
    patch.paint(water, pool * share)
    patch.pebbles(2.2, pool * step(patch.noise(1.5, 43), 0.1, 0.3), 0.16, (0x5F8C3E, 0x8DB050))
    patch.tufts(4, step(np.abs(level + 0.08), 0.16, 0) * share, 0.85, _REEDS)
