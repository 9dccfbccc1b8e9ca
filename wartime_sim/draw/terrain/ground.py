"""Open ground, hills, roads and fields."""

import numpy as np

from wartime_sim.draw.noise import blur, ramp, split, step, tint
from wartime_sim.draw.terrain.canvas import Area, Patch
from wartime_sim.model.scenario import Ground

TURF: dict[Ground, tuple[int, ...]] = {
    "grass": (0x425C34, 0x57723C, 0x6F8646, 0x8A9552, 0xAAA365),
    "dry": (0x5C5E38, 0x757044, 0x8A7E4E, 0x9C8B5A, 0xB3A070),
    "stone": (0x5E5C5A, 0x716E68, 0x858075, 0x979081, 0xAAA18D),
    "paved": (0x5C5C5C, 0x6B6A67, 0x7A7772, 0x89847B, 0x999285),
}
GRAVEL = (0x7E776A, 0xA39B89, 0xC4BBA4)
_BLADES: dict[Ground, tuple[int, ...]] = {
    "grass": (0x2F4C26, 0x5F8539, 0xBCCB72),
    "dry": (0x4C522C, 0x807F44, 0xD6C88C),
}
_ROAD = (0x8F734B, 0xB39767, 0xCFB688)
_SLOPE = (0x5D4C35, 0x8A7350, 0xB39F78)


def open_ground(area: Area, ground: Ground) -> None:
    """Only flock, tufts and flowers: nothing here may pass for an obstacle."""
    broad, patchy, fine = area.noise(21, 3), area.noise(6.3, 4), area.noise(1.7, 5)
    lush = 0.5 + 0.36 * broad + 0.25 * patchy + 0.15 * fine + 0.13 * area.noise(0.5, 6)
    lush += 0.22 * area.noise(0.09, 7)
    worn = step(lush, 0.63, 0.84)
    area.colour[:] = ramp(lush + 0.16 * worn, TURF[ground])
    area.colour *= area.grit(0.62) * area.lit(patchy * 0.5 + broad * 1.5)
    clumps = step(fine - patchy, 0.15, 0.55)
    area.colour *= 1 - 0.07 * clumps
    area.tufts(3.4, 0.04 + clumps, 0.44, _BLADES[ground])
    area.pebbles(2.5, worn * 0.4 + 0.012, 0.15, GRAVEL)
    if ground == "grass":
        meadow = step(area.noise(4.1, 8) + fine * 0.4, 0.3, 0.55)
        area.pebbles(5, meadow, 0.095, (0xF1EEDC, 0xF1EEDC, 0xEBD063))


def hill(patch: Patch) -> None:
    """A terrace: the ground as it is, a little paler, inside a band of bare slope."""
    width = min(1.5, patch.girth / 3)
    depth = patch.depth + 0.4 * patch.noise(1.1, 9) + 0.16 * patch.noise(0.25, 10)
    # The foot keeps to the polygon, while the brow rounds off its corners.
    brow = blur(patch.depth, 1.1 * patch.scale) + depth - patch.depth
    up = np.minimum(depth, brow) / (width * (1 + 0.7 * patch.noise(2.6, 11)))
    patch.paint(tint(0xC6C877), 0.17 * patch.inside)
    gullies = patch.streaks(0.6, 1.1, 12)
    strata = 0.5 + 0.11 * np.sin(up * 13 + gullies * 4) + 0.3 * gullies + 0.25 * (up - 0.5)
    band = patch.edge(depth) * step(up, 1, 0.82)
    band *= 1 - 0.75 * step(patch.noise(1.4, 64) + 0.6 * patch.noise(0.3, 65), 0.15, 0.4)
    patch.paint(ramp(strata, _SLOPE) * patch.grit(1.5), band * 0.9)
    patch.colour *= patch.lit(step(brow, -0.4, width * 1.7) * width * 1.15)
    patch.colour *= 1 - 0.2 * step(np.abs(depth), 0.3, 0)
    patch.pebbles(0.9, band, 0.2, GRAVEL)
    patch.tufts(3, step(np.abs(up - 1), 0.25, 0), 0.4, _BLADES["dry"])
    # The slope rises from whatever it stands on, so that terraces stack.
    rise = np.maximum(0, patch.top - patch.height)
    patch.height += rise * step(patch.depth, 0, width)


def road(patch: Patch) -> None:
    depth = patch.depth + 0.45 * patch.noise(0.9, 13) + 0.3 * patch.noise(0.22, 14)
    half = min(3.5, patch.girth * 0.54)
    wear = patch.streaks(4, 0.25, 15)
    rut = step(np.abs(patch.depth - half * 0.55 + 0.2 * patch.noise(4, 16)), 0.42, 0.08)
    rut *= (0.8 + patch.noise(5, 17)) * step(blur(patch.flanks(), 0.6 * patch.scale), 0.6, 1)
    shade = 0.56 + 0.3 * patch.noise(3, 18) + 0.22 * wear - 0.36 * rut + 0.2 * patch.noise(0.1, 19)
    shade -= 0.3 * step(depth, 0.6, 0)
    patch.paint(tint(0x9A9158), 0.4 * step(depth, -0.9, 0.1))
    patch.paint(
        ramp(shade, _ROAD) * patch.grit(0.6) * patch.lit(-0.06 * rut), step(depth, -0.1, 0.15)
    )
    patch.pebbles(1.3, patch.inside * (1 - rut), 0.14, GRAVEL)


def field(patch: Patch) -> None:
    _, across, _ = patch.axes()
    furrow = np.abs(split(across / 1.1 + 0.1 * patch.noise(2, 20))[1] - 0.5) * 2
    soil = ramp(0.15 + 0.4 * furrow + 0.3 * patch.noise(0.3, 21), _SLOPE)
    share = patch.edge(patch.depth + 0.25 * patch.noise(0.4, 22))
    patch.paint(soil * patch.lit(furrow * 0.16) * patch.grit(1), share)
    sown = step(furrow, 0.5, 0.85) * step(patch.depth, 0.3, 0.6)
    patch.paint(tint(0xB89B45), 0.6 * blur(sown, 0.1 * patch.scale))
    patch.tufts(24, sown * (0.8 + patch.noise(4, 23)), 0.36, (0x8D7A32, 0xD2B253, 0xF3DF8E))
