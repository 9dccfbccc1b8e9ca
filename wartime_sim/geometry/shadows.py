"""The ground that an eye can see, heights included, found along a fan of rays."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from wartime_sim.geometry.arrays import Floats, Indices, directions
from wartime_sim.geometry.board import Board, Body
from wartime_sim.geometry.lines import Obstacles, Touches
from wartime_sim.model.measures import Point

_RAY_GAP = math.radians(0.5)
_BESIDE = 1e-4  # radians between a silhouette and the extra ray on each side of it
_OVERLAP = 1e-7  # radians that neighbouring strips share, so that they merge without cracks
_THINNEST_CM = 0.01
_TINY = 1e-12


class Eye(NamedTuple):
    at: Point
    height: float  # in K above the table
    facing: float
    arc: float  # in degrees, less than a full turn
    reach: float


def _on(spans: Touches, rays: Indices) -> tuple[Indices, Floats, Floats]:
    """A row of things, starts and ends for each of the rays, padded with empty spans."""
    order = np.argsort(spans.line, kind="stable")
    first, last = (np.searchsorted(spans.line[order], rays, side) for side in ("left", "right"))
    slots = first[:, None] + np.arange((last - first).max(initial=0))
    real = slots < last[:, None]
    picked = order[np.where(real, slots, 0)]
    return spans.thing[picked], spans.start[picked] * real, spans.end[picked] * real


def sector(eye: Eye) -> shapely.Polygon:
    angles = np.linspace(-eye.arc / 2, eye.arc / 2, math.ceil(eye.arc / 2) + 1) + eye.facing
    return shapely.Polygon([eye.at, *(directions(np.radians(angles)) * eye.reach + eye.at)])


def seen_ground(
    board: Board, eye: Eye, head: float, bodies: Sequence[Body], klik: float
) -> shapely.Geometry:
    """Where in the eye's sector a point `head` K above the surface is in sight."""
    obstacles = Obstacles(board, bodies)
    near_by = ((n, board.pieces[n]) for n in board.round_about([eye.at], eye.reach))
    pieces = {n: piece for n, piece in near_by if piece.opaque or piece.standable}
    angles, spans = _cast(eye, obstacles, np.array(list(pieces), dtype=np.int64))
    (bottom, top), standable = obstacles.levels.T, obstacles.standable
    # A depth of 0 stops sight at once, and an endless one never does.
    depth = np.zeros(len(top))
    depth[list(pieces)] = [
        (piece.see_depth_k or 0) * klik if piece.opaque else math.inf for piece in pieces.values()
    ]
    depth[top <= bottom] = math.inf

    ray, start, end, level = _terraces(spans.only(standable[spans.thing]), top, angles, eye)
    rise = level + head - eye.height
    rise = np.where(np.abs(rise) < 1e-9, -_TINY, rise)[:, None]

    def shares(thing: Indices) -> tuple[Floats, Floats]:
        """Between which shares of its length the line to a head is at the thing's height."""
        a, b = (bottom[thing] - 1e-9 - eye.height) / rise, (top[thing] + 1e-9 - eye.height) / rise
        return np.clip(np.minimum(a, b), _TINY, 1), np.clip(np.maximum(a, b), _TINY, 1)

    thing, enters, leaves = _on(spans.only(depth[spans.thing] == 0), ray)
    low, high = shares(thing)
    behind = enters / high, np.where(high > low, leaves / low, 0)
    thing, enters, leaves = _on(spans.only(((depth > 0) & (depth < math.inf))[spans.thing]), ray)
    deep = _too_deep(start, end, enters, leaves, *shares(thing), depth[thing])
    near, far = (
        np.clip(np.hstack(pair), start[:, None], end[:, None])
        for pair in zip(behind, deep, strict=True)
    )
    return _strips(eye, angles, *_gaps(ray, near, far, len(angles), eye.reach))


def _cast(eye: Eye, obstacles: Obstacles, pieces: Indices) -> tuple[Floats, Touches]:
    """The rays' angles, in order, and what each passes over."""
    at, first, arc = complex(*eye.at), math.radians(eye.facing - eye.arc / 2), math.radians(eye.arc)
    outlines = obstacles.silhouettes(at, eye.reach, pieces) - first
    # The even rays keep to the table's angles, so that shadows hold still as the eye turns.
    even = np.arange(-first % _RAY_GAP, arc, _RAY_GAP)
    turns = np.concatenate([even, outlines - _BESIDE, outlines + _BESIDE]) % math.tau
    angles = np.unique(np.append(turns[turns < arc], [0, arc]).round(5)) + first
    reaches = np.full(len(angles), float(eye.reach))
    return angles, obstacles.on_the_flat(at, np.exp(1j * angles), reaches, pieces)


def _terraces(
    raised: Touches, top: Floats, angles: Floats, eye: Eye
) -> tuple[Indices, Floats, Floats, Floats]:
    """The rays cut into stretches of one level: their rays, starts, ends and levels."""
    thing, enters, leaves = _on(raised, np.arange(len(angles)))
    limits = np.tile([0, eye.reach], (len(angles), 1))
    marks = np.sort(np.minimum(np.hstack([limits, enters, leaves]), eye.reach))
    ray, index = np.nonzero(np.diff(marks) > 0)
    start, end = marks[ray, index], marks[ray, index + 1]
    middle = (start + end)[:, None] / 2
    over = (enters[ray] < middle) & (middle < leaves[ray])
    return ray, start, end, (top[thing[ray]] * over).max(axis=1, initial=0)


def _too_deep(
    start: Floats,
    end: Floats,
    enters: Floats,
    leaves: Floats,
    low: Floats,
    high: Floats,
    depth: Floats,
) -> tuple[Floats, Floats]:
    """The stretches where a line has used up its allowance of woods.

    What it uses changes evenly between the distances at which its ends in the woods change.
    """
    bends = [start[:, None], end[:, None], enters / high, leaves / high, enters / low, leaves / low]
    marks = np.sort(np.clip(np.hstack(bends), start[:, None], end[:, None]))
    spare = np.ones_like(marks)
    for wood in np.stack([enters, leaves, low, high, depth]).T[..., None]:
        into, out, least, most, carries = wood.swapaxes(0, 1)
        inside = np.minimum(out, marks * most) - np.maximum(into, marks * least)
        spare -= np.maximum(inside, 0) / carries
    near, far, before, after = marks[:, :-1], marks[:, 1:], spare[:, :-1], spare[:, 1:]
    limit = near + (far - near) * before / np.where(before == after, 1, before - after)
    return np.where(before < 0, near, limit), np.where(after < 0, far, limit)


def _gaps(
    ray: Indices, near: Floats, far: Floats, rays: int, reach: float
) -> tuple[Indices, Floats, Floats]:
    """What the hidden stretches leave of each ray, with the rays laid end to end to sort them."""
    row, column = np.nonzero(far > near)
    pitch = reach + 1
    ends = np.arange(rays + 1) * pitch
    starts = np.append(ray[row] * pitch + near[row, column], ends - 1)
    stops = np.append(ray[row] * pitch + far[row, column], ends)
    order = np.argsort(starts)
    opens, closes = np.maximum.accumulate(stops[order])[:-1], starts[order][1:]
    wide = closes - opens > _THINNEST_CM
    seen = ((opens[wide] + 0.5) // pitch).astype(np.int64)
    return seen, opens[wide] - seen * pitch, closes[wide] - seen * pitch


def _strips(eye: Eye, angles: Floats, ray: Indices, near: Floats, far: Floats) -> shapely.Geometry:
    """Join the seen stretches of neighbouring rays, for as long as they have equally many."""
    counts = np.bincount(ray, minlength=len(angles))
    offsets = np.cumsum(counts) - counts
    borders = np.concatenate([angles[:1], (angles[1:] + angles[:-1]) / 2, angles[-1:]])
    strips = []
    for a, b in pairwise([0, *(np.flatnonzero(np.diff(counts)) + 1), len(angles)]):
        ways = directions(np.hstack([borders[a] - _OVERLAP, angles[a:b], borders[b] + _OVERLAP]))
        rows = offsets[np.hstack([a, np.arange(a, b), b - 1])]
        for nth in range(counts[a]):
            # A ray that is blind from the start must not drag its neighbour's edge onto the eye.
            inner = ways * np.maximum(near[rows + nth, None], _THINNEST_CM / 2)
            outer = ways * far[rows + nth, None]
            strips.append(shapely.Polygon(np.vstack([outer, inner[::-1]]) + eye.at))
    plain = shapely.simplify(strips, _THINNEST_CM / 5, preserve_topology=False)
    return shapely.union_all(shapely.make_valid(plain))
