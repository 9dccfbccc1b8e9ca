"""Walls, houses, floors and loose stone."""

import numpy as np

from wartime_sim.draw.noise import Field, blend, lots, ramp, split, step, tint
from wartime_sim.draw.terrain.canvas import Area, Patch
from wartime_sim.draw.terrain.ground import GRAVEL, TURF

_STONE = (0x8A8170, 0xB0A690, 0xD6CBB0)
_FLAGS = (0x6E6554, 0x8B806A, 0xA99C80)
_MOSS = 0x66793E


def bond(along: Field, across: Field, size: tuple[float, float], seed: int) -> tuple[Field, Field]:
    """Blocks in staggered rows: each one's random number, and the distance to its joints."""
    row, down = split(across / size[1])
    column, right = split(along / size[0] + row.astype(np.float32) * 0.5 + 0.3 * lots(row, 0, seed))
    joint = np.minimum((0.5 - np.abs(right - 0.5)) * size[0], (0.5 - np.abs(down - 0.5)) * size[1])
    return lots(column, row, seed), joint


def _dressed(patch: Area, shade: Field, joint: Field, stops: tuple[int, ...]) -> Field:
    """Stones with worn edges and dark joints."""
    picture = ramp(shade + 0.22 * patch.noise(0.45, 48), stops) * patch.grit(0.55)
    picture *= patch.lit(step(joint, 0, 0.2) * 0.11) * (0.5 + 0.5 * step(joint, 0.01, 0.08))
    return picture


def _mossy(patch: Area, picture: Field, amount: Field | float) -> Field:
    growth = patch.noise(2.3, 49) + 0.5 * patch.noise(0.3, 50) + amount
    return blend(picture, tint(_MOSS), 0.6 * step(growth, 0.25, 0.6))


def _sided(patch: Patch, most_cm: float) -> Field:
    """The light on a block, with a cool side away from the sun."""
    return blend(patch.bevel(0.16), tint(0x7C7C88) / 255, patch.face(most_cm))


def flagged_ground(area: Area, klik_cm: float) -> None:
    """Dungeon flags, whole or quartered, whose joints keep to the squares of a grid."""
    xs, ys = np.broadcast_arrays(area.xs / klik_cm, area.ys / klik_cm)
    cuts = np.where(lots(split(xs)[0], split(ys)[0], 70) < 0.3, np.float32(2), np.float32(1))
    (column, right), (row, down) = split(xs * cuts), split(ys * cuts)
    lot = lots(column, row, 71)
    joint = (0.5 - np.maximum(np.abs(right - 0.5), np.abs(down - 0.5))) * klik_cm / cuts
    joint += 0.01 + 0.07 * area.noise(0.5, 72)
    shade = 0.3 + 0.42 * lot + 0.4 * area.noise(13, 73) + 0.2 * area.noise(1.6, 74)
    picture = _dressed(area, shade, joint, TURF["stone"])
    picture *= 1 - 0.35 * step(area.cells(2.6, 75).border, 0.02, 0) * (lot < 0.22)
    damp = step(area.noise(8, 76) + 0.4 * area.noise(0.6, 77), 0.1, 0.5)
    area.colour[:] = blend(picture, tint(0x46583A), damp * (0.18 + 0.5 * step(joint, 0.3, 0)))
    area.pebbles(1.2, 0.03 + 0.3 * damp, 0.13, GRAVEL)


def paved_ground(area: Area) -> None:
    """Setts in rows, worn and dusty in patches."""
    xs, ys = np.broadcast_arrays(area.xs, area.ys)
    lot, joint = bond(
        xs + 0.1 * area.noise(0.9, 78), ys + 0.2 * area.noise(3, 79), (1.15, 0.75), 80
    )
    shade = 0.32 + 0.4 * lot + 0.4 * area.noise(15, 81) + 0.2 * area.noise(3.5, 82)
    picture = _dressed(area, shade, joint + 0.045, TURF["paved"])
    dust = step(area.noise(9, 83) + 0.5 * area.noise(1.8, 84) + 0.2 * area.noise(0.3, 85), 0, 0.6)
    area.colour[:] = blend(picture, tint(0x948A74) * area.grit(0.8), 0.15 + 0.55 * dust)
    area.pebbles(1.5, 0.02 + 0.3 * dust, 0.12, GRAVEL)


def street(patch: Patch) -> None:
    """Asphalt, worn pale by wheels. It has no kerb, so that streets join where they cross."""
    shade = 0.5 + 0.35 * patch.noise(7, 86) + 0.2 * patch.noise(1.2, 87)
    shade += 0.16 * patch.streaks(9, 0.7, 88) + 0.3 * patch.noise(0.08, 89)
    picture = ramp(shade, (0x3B3D42, 0x4C4E53, 0x626366)) * patch.grit(0.35)
    cracked = step(patch.noise(6, 90), 0.1, 0.3)
    picture *= 1 - 0.35 * cracked * step(patch.cells(2.4, 91).border, 0.025, 0)
    patch.paint(picture, patch.inside)


def dungeon_wall(patch: Patch) -> None:
    """Dark rock, so that the rooms and passages stand out from it."""
    stones = patch.cells(1.5, 92)
    shade = 0.3 + 0.4 * stones.lot + 0.3 * patch.noise(9, 93)
    picture = _dressed(patch, shade, stones.border * 1.5 + 0.03, (0x25252B, 0x35343A, 0x4A484C))
    patch.paint(picture, patch.edge(patch.depth + 0.04))  # pieces that meet leave no seam
    patch.stand(patch.inside)


def wall(patch: Patch) -> None:
    """Dry stone."""
    size = min(1.1, max(0.5, patch.girth * 0.75))
    stones = patch.cells(size, patch.seed)
    depth = patch.depth + 0.05 - 0.14 * step(stones.border, 0.22, 0)
    picture = _dressed(patch, 0.45 + 0.55 * stones.lot, stones.border * size, _STONE)
    share = patch.edge(depth)
    patch.paint(_mossy(patch, picture, -0.1) * _sided(patch, 0.2), share)
    patch.stand(share, 0.9 + 0.1 * stones.lot)


def ruin(patch: Patch) -> None:
    """Great blocks, some cracked, at uneven heights."""
    if patch.girth > 2.2:  # too thick for a single row
        course, rows, _ = patch.axes()
    else:
        course, rows = patch.course(), np.full_like(patch.depth, 0.7)
    lot, joint = bond(course + 0.3 * np.sin(course * 1.9), rows, (1.7, 1.4), patch.seed)
    chips = 0.13 * patch.noise(0.35, 51)
    picture = _dressed(patch, 0.25 + 0.8 * lot, joint + 0.4 * chips, _STONE)
    picture *= 1 - 0.3 * step(patch.cells(2.1, 52).border, 0.025, 0) * (lot < 0.6)
    share = patch.edge(patch.depth + chips)
    patch.pebbles(2.4, step(patch.depth, -1, 0) * (1 - share), 0.17, GRAVEL)
    patch.paint(_mossy(patch, picture, 0.1 - 0.3 * lot) * _sided(patch, 0.45), share)
    patch.stand(share, 0.8 + 0.2 * lot)


def house(patch: Patch) -> None:
    """Whitewash under a coping of brick."""
    lot, joint = bond(patch.course(), np.full_like(patch.depth, 0.5), (0.62, 1), 53)
    coping = _dressed(patch, 0.2 + 0.7 * lot, joint + 0.025, (0x80432F, 0xA35C42, 0xBE7E58))
    inner = patch.edge(patch.depth - min(0.26, patch.girth * 0.22))
    plaster = tint(0xEADFC6) * patch.grit(0.4) * patch.bevel(0.14)
    patch.paint(blend(plaster, coping, inner) * (1 - 0.3 * patch.face(0.22)), patch.inside)
    patch.stand(patch.inside)


def window(patch: Patch) -> None:
    """A sill with a pane of bright blue, which no wall or doorway has."""
    along, across, (long, wide) = patch.axes()
    glass = ramp(0.5 + 0.4 * np.sin((along + across) * 3.2), (0x4F9CC8, 0x8FD2EE, 0xD4F3FB))
    pane = patch.edge(patch.depth - min(0.2, wide * 0.2)) * patch.edge(
        np.abs(along - long / 2) - 0.07
    )
    patch.paint(blend(tint(0x4A3626) * patch.bevel(0.12), glass, pane), patch.inside)
    patch.stand(patch.inside)


def lintel(patch: Patch) -> None:
    """Seen through, and without a shadow, so that the opening under it reads as open."""
    patch.paint(tint(0xD9C9A2) * patch.grit(0.7), 0.45 * patch.inside)
    dashes = split(patch.course() / 0.6)[1] < 0.55
    patch.paint(tint(0x3B2C1E), 0.7 * patch.inside * patch.edge(0.09 - patch.depth) * dashes)


def floor(patch: Patch) -> None:
    along, across, _ = patch.axes()
    lot, joint = bond(along, across, (2.1, 1.45), patch.seed)
    picture = _dressed(patch, 0.2 + 0.75 * lot, joint + 0.03 + 0.05 * patch.noise(0.4, 54), _FLAGS)
    picture = _mossy(patch, picture, 0.3 * step(joint, 0.2, 0) - 0.08)
    patch.paint(picture * (0.7 + 0.3 * step(patch.depth, 0, 0.15)), patch.inside)
    patch.stand(patch.inside)


def roof(patch: Patch) -> None:
    """A flat top of tiles inside a kerb."""
    along, across, _ = patch.axes()
    lot, joint = bond(along, across, (1.2, 1.2), patch.seed)
    tiles = _dressed(patch, 0.25 + 0.5 * lot, joint + 0.035, (0x8C553B, 0xAE7350, 0xC79468))
    lot, joint = bond(patch.course(), np.full_like(along, 0.5), (1.5, 1), 55)
    kerb = _dressed(patch, 0.55 + 0.4 * lot, joint + 0.02, _STONE) * patch.bevel(0.18)
    tiles *= patch.lit(-0.25 * step(patch.depth, 0.5, 1)) * (
        0.8 + 0.2 * step(patch.depth, 0.6, 1.3)
    )
    patch.paint(blend(kerb, tiles, patch.edge(patch.depth - 0.6)), patch.inside)
    patch.stand(patch.inside)


def rocks(patch: Patch) -> None:
    size = min(4.0, max(1.0, patch.girth * 1.15))
    boulders, facets = patch.cells(size, patch.seed), patch.cells(size * 0.4, 56)
    depth = patch.depth + 0.08 + 0.2 * patch.noise(0.7, 57)
    rim = np.minimum(boulders.border * size + 0.04, depth)
    mass = np.sqrt(np.clip(rim / (size * 0.45), 0, 1))
    picture = ramp(
        0.15 + 0.35 * boulders.lot + 0.2 * facets.lot + 0.2 * mass, (0x686258, 0x938B7A, 0xBFB59E)
    )
    picture *= patch.lit(size * (0.34 * mass - 0.09 * facets.centre)) * patch.grit(0.7)
    share = patch.edge(depth)
    patch.pebbles(2.5, step(depth, -0.8, 0) * (1 - share), 0.18, GRAVEL)
    patch.paint(_mossy(patch, picture, -0.3 * mass) * (0.5 + 0.5 * step(rim, 0, 0.22)), share)
    patch.stand(share, 0.6 + 0.4 * mass)


def rubble(patch: Patch) -> None:
    share = step(patch.depth + 0.4 * patch.noise(0.5, 58), -0.15, 0.2)
    patch.paint(ramp(0.3 + 0.7 * patch.noise(0.2, 59), _FLAGS) * patch.grit(1.6), share * 0.9)
    patch.pebbles(7, share, 0.2, GRAVEL)
    shards = patch.cells(0.95, patch.seed)
    gap = shards.border * 0.95 - 0.05 - 0.12 * shards.lot
    kept = patch.edge(gap) * (split(shards.lot * 7)[1] < 0.6) * patch.edge(patch.depth - 0.1)
    picture = _dressed(patch, shards.lot * 1.2, gap + 0.04, _STONE)
    patch.paint(np.where(shards.lot > 0.86, picture * tint(0xE09878) / 255, picture), kept)
    patch.height += kept * 0.45
