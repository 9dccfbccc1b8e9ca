"""Things made of wood and sacking."""

import numpy as np

from wartime_sim.draw.noise import Field, blend, lots, noise_at, ramp, split, step
from wartime_sim.draw.terrain.canvas import Patch
from wartime_sim.draw.terrain.masonry import bond

_PLANKS = (0x5D3F24, 0x93693C, 0xC39A5F)
_SACKING = (0x857349, 0xB5A070, 0xDCCB9C)


def _boards(along: Field, across: Field, width: float, tone: Field | float) -> Field:
    """Planks that lie along the first axis."""
    plank, part = split(across / width)
    lot = lots(plank, 0, 60)
    grain = noise_at(along * 0.7 + lot * 40, across * 11, 61)
    gaps = 0.45 + 0.55 * step((0.5 - np.abs(part - 0.5)) * width, 0, 0.07)
    picture: Field = ramp(tone + 0.3 * (lot - 0.5) + 0.3 * (grain - 0.5), _PLANKS) * gaps
    return picture


def bridge(patch: Patch) -> None:
    along, across, (long, wide) = patch.axes()
    if _wet_ends(patch, along, long) > _wet_ends(patch, across, wide):
        along, across, long, wide = across, along, wide, long
    deck = _boards(across, along, 0.8, 0.58)
    from_side = wide / 2 - np.abs(across - wide / 2)
    rail = patch.edge(0.45 - from_side)
    deck *= 0.65 + 0.35 * step(from_side, 0.4, 0.95)
    beams = _boards(along, from_side, 0.45, 0.35) * patch.lit(
        step(np.abs(from_side - 0.22), 0.25, 0.1) * 0.1
    )
    posts = np.abs(split(along / long * max(1, round(long / 3)) + 0.5)[1] - 0.5) < 0.09
    patch.paint(blend(deck, beams * (1 + 0.45 * posts), rail) * patch.bevel(0.08), patch.inside)
    np.maximum(
        patch.height, (patch.inside > 0.5) * np.float32(max(1.3, patch.top)), out=patch.height
    )
    patch.water &= patch.inside < 0.5


def _wet_ends(patch: Patch, along: Field, long: float) -> float:
    """How much water lies off the two ends of an axis. A bridge runs between the dry ones."""
    beyond = np.abs(along - long / 2) > long / 2
    return float((patch.water & beyond).sum() / max(1, beyond.sum()))


def crates(patch: Patch) -> None:
    along, across, (long, wide) = patch.axes()
    sides = [extent / max(1, round(extent / 2.3)) for extent in (long, wide)]
    (column, u), (row, v) = split(along / sides[0]), split(across / sides[1])
    lot = lots(column, row, patch.seed)
    rim = np.minimum((0.5 - np.abs(u - 0.5)) * sides[0], (0.5 - np.abs(v - 0.5)) * sides[1])
    rim = np.minimum(rim, patch.depth)
    turned = lot > 0.5
    lid = _boards(
        np.where(turned, along, across), np.where(turned, across, along), 0.45, 0.35 + 0.3 * lot
    )
    brace = np.abs(np.where(turned, u - v, u + v - 1)) * min(sides)
    batten = np.maximum(step(rim, 0.36, 0.28), step(brace, 0.24, 0.16))
    picture = blend(lid, ramp(0.62 + 0.3 * lot + 0.2 * patch.noise(0.2, 62), _PLANKS), batten)
    picture *= patch.lit(0.08 * batten + 0.2 * step(rim, 0, 0.14)) * (
        0.35 + 0.65 * step(rim, 0.02, 0.08)
    )
    patch.paint(picture, patch.inside)
    patch.stand(patch.inside, 0.8 + 0.2 * lot)


def sandbags(patch: Patch) -> None:
    rows = max(1, round(patch.girth / 0.8))
    width = min(1.0, patch.girth * 1.08 / rows)
    lot, joint = bond(patch.shore, np.maximum(patch.depth, 0), (1.4, width), patch.seed)
    if rows == 1:
        lot, joint = bond(patch.course(), np.full_like(lot, 1), (1.4, 2), patch.seed)
    # Multiplying the two distances rounds the corners of each bag.
    plump = np.sqrt(step(joint, -0.03, 0.34) * step(patch.depth, -0.1, 0.4))
    picture = ramp(0.15 + 0.35 * lot + 0.4 * plump, _SACKING) * patch.grit(0.45)
    picture *= patch.lit(plump * 0.26) * (0.45 + 0.55 * step(plump, 0.1, 0.55))
    patch.paint(picture, patch.inside)
    patch.stand(patch.inside, 0.8 + 0.2 * plump)


def ladder(patch: Patch) -> None:
    along, across, (long, wide) = patch.axes()
    spacing = long / max(3, round(long / 0.7))
    rails = 0.12 - np.abs(np.abs(across - wide / 2) - (wide / 2 - 0.14))
    rungs = 0.09 - np.abs(split(along / spacing)[1] - 0.5) * spacing
    wood = np.maximum(rails, rungs)
    patch.colour *= 1 - 0.45 * patch.inside
    picture = ramp(0.95 + 0.3 * patch.noise(0.3, 63), _PLANKS) * patch.lit(wood) * 1.1
    patch.paint(picture, patch.edge(wood) * patch.inside)
    patch.stand(patch.edge(wood) * patch.inside, 0.7)
