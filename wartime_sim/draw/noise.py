"""Seeded textures and shading on arrays. A field is indexed [y, x], a picture [channel, y, x]."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from wartime_sim.draw.palette import rgb

Field = NDArray[Any]

_PERIOD = 256
_LATTICE = np.random.default_rng(10).random((_PERIOD, _PERIOD), dtype=np.float32)


def lots(column: Field, row: Field | int, seed: int) -> Field:
    """A fixed random number from 0 to 1 for each pair of whole numbers."""
    last = _PERIOD - 1
    index: Field = ((row + seed * 37) & last) * _PERIOD + ((column + seed * 101) & last)
    return _LATTICE.take(index)


def split(values: Field) -> tuple[Field, Field]:
    """Whole parts and fractions."""
    whole = np.floor(values)
    return whole.astype(np.int32), values - whole


def step(values: Field, low: float, high: float) -> Field:
    """0 at `low`, easing to 1 at `high`."""
    share: Field = np.clip((values - low) * (1 / (high - low)), 0, 1)
    share *= share * (3 - 2 * share)
    return share


def noise_at(u: Field, v: Field, seed: int) -> Field:
    """Value noise from 0 to 1 with features one unit across, at any points."""
    (column, across), (row, down) = split(u), split(v)
    across, down = step(across, 0, 1), step(down, 0, 1)
    upper, lower = (
        lots(column, each, seed) * (1 - across) + lots(column + 1, each, seed) * across
        for each in (row, row + 1)
    )
    mixed: Field = upper + (lower - upper) * down
    return mixed


def noise_grid(xs: Field, ys: Field, seed: int) -> Field:
    """`noise_at` for a row of xs and a column of ys, several times faster."""
    (column, across), (row, down) = split(xs), split(ys)
    rows, index = np.unique(np.concatenate((row, row + 1)).ravel(), return_inverse=True)
    left, right = lots(column, rows[:, None], seed), lots(column + 1, rows[:, None], seed)
    lines = left + (right - left) * step(across, 0, 1)
    upper: Field = lines[index[: len(row)]]
    rise = lines[index[len(row) :]]
    rise -= upper
    rise *= step(down, 0, 1)
    upper += rise
    return upper


class Cells(NamedTuple):
    lot: Field  # the cell's own random number
    centre: Field  # the distance to its centre
    border: Field  # roughly, to its nearest neighbour


def cells(u: Field, v: Field, seed: int) -> Cells:
    """Irregular cells one unit across, like stones laid together."""
    (column, across), (row, down) = split(u), split(v)
    nearest = second = lot = np.full(np.broadcast(u, v).shape, 9, np.float32)
    for right in (-1, 0, 1):
        for below in (-1, 0, 1):
            own = lots(column + right, row + below, seed)
            x = right + 0.1 + 0.8 * split(own * 17)[1] - across
            y = below + 0.1 + 0.8 * split(own * 291)[1] - down
            squared = x * x + y * y
            second = np.minimum(second, np.maximum(nearest, squared))
            lot = np.where(squared < nearest, own, lot)
            nearest = np.minimum(nearest, squared)
    centre = np.sqrt(nearest)
    return Cells(lot, centre, (np.sqrt(second) - centre) / 2)


def tint(code: int) -> Field:
    return np.array(rgb(code), np.float32).reshape(3, 1, 1)


@cache
def _shades(stops: Sequence[int]) -> Field:
    at, known = np.linspace(0, 1, 256), np.linspace(0, 1, len(stops))
    channels = zip(*map(rgb, stops), strict=True)
    return np.array([np.interp(at, known, channel) for channel in channels], np.float32)


def ramp(values: Field, stops: tuple[int, ...]) -> Field:
    """A picture that runs through the colours as the values run from 0 to 1."""
    index: Field = np.clip(values * 255, 0, 255).astype(np.uint8)
    return _shades(stops).take(index, axis=1)


def blend(under: Field, over: Field, share: Field | float) -> Field:
    mixed: Field = under + (over - under) * share
    return mixed


def lit(relief: Field, scale: float) -> Field:
    """How bright a relief is under the sun at the top left; 1 where it is level."""
    padded = np.pad(relief, 1, "edge")
    slope = padded[2:, 2:] - padded[:-2, :-2]
    slope *= scale * 0.35
    bright: Field = 1 + 0.62 * slope / (1 + np.abs(slope))
    return bright


def blur(values: Field, radius: float) -> Field:
    """Two box blurs, which is near enough to a Gaussian."""
    reach = max(1, round(radius / 2))
    for _ in range(4):
        sums = np.pad(values, ((0, 0), (reach + 1, reach)), "edge").cumsum(1, np.float32)
        values = ((sums[:, 2 * reach + 1 :] - sums[:, : -2 * reach - 1]) / (2 * reach + 1)).T
    return values


def to_surface(picture: Field) -> pygame.Surface:
    _, height, width = picture.shape
    surface = pygame.Surface((width, height), depth=32)
    pixels = pygame.surfarray.pixels3d(surface)
    for channel in range(3):
        pixels[:, :, channel] = np.clip(picture[channel], 0, 255).T
    return surface
