"""Woods, bushes and hedges: crowns made of many small lit spheres."""

import math
from functools import lru_cache

import numpy as np

from wartime_sim.draw.noise import Field, blur, ramp, step
from wartime_sim.draw.terrain.canvas import Patch

_GREENS = (
    (0x14291D, 0x34623A, 0x6FA05A),
    (0x1A3018, 0x46752F, 0x8DB850),
    (0x213618, 0x5B8433, 0xA9C85C),
    (0x16301C, 0x3C6E36, 0x7DAE55),
    (0x2B3618, 0x6F8434, 0xC4C866),
)
_FLOOR = (0x2F4024, 0x43502D, 0x5C5533)
_VARIANTS = 10


def woods(patch: Patch) -> None:
    _undergrowth(patch, 0.92)
    largest = min(3.3, max(0.6, patch.girth * 0.5))
    _plant(patch, (largest, largest * 0.78, largest * 0.56, largest * 0.34), spacing=0.76)


def bushes(patch: Patch) -> None:
    _undergrowth(patch, 0.7)
    largest = min(1.4, max(0.3, patch.girth * 0.6))
    _plant(patch, (largest, largest * 0.75, largest * 0.5), spacing=0.74)


def hedge(patch: Patch) -> None:
    share = patch.edge(patch.depth + 0.3 * patch.noise(0.3, 66))
    patch.paint(ramp(0.3 + 0.4 * patch.noise(0.2, 44), _GREENS[1]) * patch.grit(2), share)
    patch.pebbles(20, share, 0.2, _GREENS[1][:2])
    largest = min(1.1, max(0.25, patch.girth * 0.66))
    _plant(patch, (largest, largest * 0.7), spacing=0.5, kinds=(1, 3, 6, 8))
    patch.stand(share, 0.8)


def _undergrowth(patch: Patch, strength: float) -> None:
    """A dark floor, which shows the area that the rules use."""
    share = step(patch.depth + 0.25 * patch.noise(0.35, 45), -0.1, 0.12)
    litter = 0.45 + 0.6 * patch.noise(1.6, 46) + 0.5 * patch.noise(0.16, 47)
    patch.paint(ramp(litter, _FLOOR) * patch.grit(1.3), share * strength)
    patch.tufts(2.5, share, 0.45, _GREENS[1])
    patch.pebbles(2, share, 0.09, (0x6B5428, 0x94772F))


def _plant(
    patch: Patch,
    radii_cm: tuple[float, ...],
    spacing: float,
    kinds: tuple[int, ...] = tuple(range(_VARIANTS)),
) -> None:
    """Fill the piece with crowns, the largest first, that barely overhang its edge."""
    room = patch.depth / 0.78  # the largest radius that still fits at each pixel
    canopy = np.zeros_like(room)
    for rank, radius_cm in enumerate(radii_cm):
        radius = max(2, round(radius_cm * patch.scale))
        stature = 1 - 0.2 * rank
        rows, columns = patch.spots((0.25 if rank == 0 else 9) / radius_cm**2, room > radius_cm)
        reach = math.ceil(2 * radius * spacing) + 1
        down, across = np.ogrid[-reach : reach + 1, -reach : reach + 1]
        left_over = np.hypot(down, across) / patch.scale / spacing - radius_cm
        for row, column in zip(rows, columns, strict=True):
            if room[row, column] < radius_cm:
                continue
            near, part = _overlap(room, row, column, reach)
            room[near] = np.minimum(room[near], left_over[part])
            colour, dome, share = _crown(radius, int(patch.chance.choice(kinds)))
            near, part = _overlap(room, row, column, len(dome) // 2)
            heights = stature * patch.chance.uniform(0.85, 1) * (0.45 + 0.55 * dome[part])
            shown = share[part] * (heights > canopy[near])
            under = patch.colour[:, *near]
            under += (colour[:, *part] - under) * shown
            canopy[near] = np.where(shown > 0.5, heights, canopy[near])
    # Crowns rise from what the piece stands on, such as a hill.
    patch.height += np.maximum(patch.top - patch.height, radii_cm[0]) * canopy * 0.75


def _overlap(
    field: Field, row: int, column: int, reach: int
) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
    """Where a square round a pixel meets a field: in the field, and in the square."""
    top, left = max(0, row - reach), max(0, column - reach)
    bottom, right = min(field.shape[0], row + reach + 1), min(field.shape[1], column + reach + 1)
    y, x = row - reach, column - reach
    return np.s_[top:bottom, left:right], np.s_[top - y : bottom - y, left - x : right - x]


@lru_cache(maxsize=64)
def _crown(radius: int, kind: int) -> tuple[Field, Field, Field]:
    """A crown's colour, its height from 0 to 1, and how much of each pixel it covers."""
    chance = np.random.default_rng(kind)
    reach = math.ceil(radius * 1.15) + 1
    down, across = (np.mgrid[-reach : reach + 1, -reach : reach + 1] / radius).astype(np.float32)
    dome, light, share = np.zeros((3, *down.shape), np.float32)

    # Boughs round a central one; each leaf cluster sits on the surface of a bough.
    turns = np.arange(7) * math.tau / 7 + chance.normal(0, 0.2, 7)
    out = chance.uniform(0.48, 0.62, 7)
    boughs = [(0, 0, 0.42, 0.5)] + [
        (r * math.cos(t), r * math.sin(t), chance.uniform(0.1, 0.3), chance.uniform(0.3, 0.4))
        for t, r in zip(turns, out, strict=True)
    ]
    leaf = max(0.085, 3.2 / radius) if radius > 12 else 0.26
    for x, y, z, size in boughs:
        for index in range(count := round(2.6 * (size / leaf) ** 2) + 2):
            away, turn = math.sqrt(index / count), index * 2.4 + chance.normal(0, 0.3)
            dx, dy, dz = away * math.cos(turn), away * math.sin(turn), math.sqrt(1 - away**2)
            lx, ly, own = x + dx * size, y + dy * size, leaf * chance.uniform(0.75, 1.25)
            centre = round(reach + ly * radius), round(reach + lx * radius)
            near, _ = _overlap(dome, *centre, math.ceil(own * radius) + 1)
            u, v = (across[near] - lx) / own, (down[near] - ly) / own
            spread = np.hypot(u, v)
            heights = z + dz * size + own * np.sqrt(np.maximum(0, 1 - spread**2))
            cover = np.clip((1 - spread) * own * radius + 0.5, 0, 1)
            sun = 0.58 - 0.13 * (u + v) - 0.17 * (dx + dy) - 0.21 * (x + y) + chance.normal(0, 0.05)
            light[near] += (sun - light[near]) * cover * (heights > dome[near])
            dome[near] = np.maximum(dome[near], heights * (cover > 0.5))
            share[near] = np.maximum(share[near], cover)
    light += 0.2 * (dome - 0.45) + 0.9 * np.minimum(0, dome - blur(dome, radius * 0.2))
    return ramp(light, _GREENS[kind % len(_GREENS)]), np.minimum(dome, 1), share
