"""The players' own pictures, and their own colours."""

import math
from functools import lru_cache
from io import BytesIO

import numpy as np
import pygame

from wartime_sim.draw.palette import Rgb, rgb
from wartime_sim.draw.view import Pixel

_MOST_PIXELS = 16_000_000  # well over what a scenario keeps; a log may have been tampered with


def paint_of(code: str | None) -> Rgb | None:
    try:
        return rgb(int(code[1:7], 16) & 0xFFFFFF) if code else None
    except ValueError:
        return None


def decoded(data: bytes) -> pygame.Surface | None:
    """None if it cannot be shown, so that the usual art is."""
    from PIL import Image

    try:
        image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF", "BMP"))
        if image.width * image.height > _MOST_PIXELS:
            return None
        pixels = image.convert("RGBA").tobytes("raw", "BGRA")
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        return None
    return pygame.image.frombytes(pixels, image.size, "BGRA")


_small = lru_cache(maxsize=64)(decoded)


def in_sight(
    size: tuple[int, int], origin: Pixel, zoom: Pixel, viewport: pygame.Rect
) -> tuple[pygame.Rect, pygame.Rect] | None:
    """The part of a picture, laid and zoomed so, that reaches the viewport, and where it lands."""
    source, target = [], []
    for axis in (0, 1):
        corner, scale = origin[axis], zoom[axis]
        first = max(0, math.floor((viewport.topleft[axis] - corner) / scale))
        last = min(size[axis], math.ceil((viewport.bottomright[axis] - corner) / scale))
        start, end = round(corner + first * scale), round(corner + last * scale)
        if end <= start:
            return None
        source.append((first, last - first))
        target.append((start, end - start))
    crop, place = (pygame.Rect(*zip(*spans, strict=True)) for spans in (source, target))
    return crop, place


def filling(data: bytes, size: tuple[int, int]) -> pygame.Surface | None:
    """As much as fills `size` without stretching, from high up, where a face usually is."""
    if (whole := _small(data)) is None:
        return None
    scale = max(size[0] / whole.width, size[1] / whole.height, 0.001)
    width, height = (max(1, int(side / scale)) for side in size)
    crop = pygame.Rect((whole.width - width) // 2, (whole.height - height) // 3, width, height)
    return pygame.transform.smoothscale(whole.subsurface(crop.clip(whole.get_rect())), size)


def medallion(data: bytes, across: float) -> pygame.Surface | None:
    """Cut round, to lie on a base."""
    px = max(2, round(across))
    if (face := filling(data, (px, px))) is None:
        return None
    offsets = np.arange(px) - (px - 1) / 2
    inside = np.clip(px / 2 - np.hypot(offsets[:, None], offsets), 0, 1)
    alpha = pygame.surfarray.pixels_alpha(face)
    alpha[:] = alpha * inside
    del alpha  # which unlocks the surface
    return face
