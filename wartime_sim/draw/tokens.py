"""The small marks round a base: wounds, badges, objectives and the shimmer of a spell."""

from functools import lru_cache

import pygame

from wartime_sim.draw.bases import sheet
from wartime_sim.draw.fonts import text
from wartime_sim.draw.icons import add_icon
from wartime_sim.draw.palette import (
    ARCANE,
    BRUISE,
    EMBLEM,
    GOLD,
    GOLD_DARK,
    HARM,
    IRON,
    OUTLINE,
    WHITE,
    Rgb,
)
from wartime_sim.draw.sketch import Sketch, box, disc, rounded, sparkle, stamp
from wartime_sim.model.injuries import Mark
from wartime_sim.model.measures import heading

MARK_COLOURS: dict[Mark, Rgb] = {"wound": HARM, "bruise": BRUISE, "clear": IRON}
BEATS = 6  # after which a shimmer repeats

_MOST_PIPS = 10


@lru_cache(maxsize=256)
def pips(total: int, left: int, px: int) -> pygame.Surface:
    """Wounds left, as pips `px` across; as a figure when there are too many to count."""
    figure = text(f"{left}/{total}", px + 5, EMBLEM, "bold") if total > _MOST_PIPS else None
    step = px + 1
    width, height = (figure.width + 8, figure.height) if figure else (total * step + 3, px + 4)
    sketch = Sketch((width, height), 1)
    half = max(0.1, (width - height) / 2)
    sketch.stroke(f"M{-half} 0H{half}", OUTLINE, height - 1, 0.9)
    for each in range(0 if figure else total):
        x = (each - (total - 1) / 2) * step
        if each < left:
            sketch.fill(disc(x, 0, px / 2), EMBLEM)
        else:
            sketch.stroke(disc(x, 0, px / 2 - 0.4), HARM, max(0.7, px / 7), 0.85)
    picture = sketch.render()
    if figure:
        stamp(picture, figure, (width / 2, height / 2))
    return picture


@lru_cache(maxsize=64)
def badge(name: str, px: int, colour: Rgb) -> pygame.Surface:
    sketch = sheet(px, 0)
    sketch.fill(disc(0, 0, 50), OUTLINE)
    add_icon(sketch, name, 72, colour)
    return sketch.render()


@lru_cache(maxsize=128)
def small_track(boxes: tuple[Mark, ...], px: int) -> pygame.Surface:
    """Detailed wounds in boxes `px` across: a column for each step of the penalty."""
    step, columns = px + 1, len(boxes) // 2
    width, height = columns * step + 3, 2 * step + 3
    sketch = Sketch((width, height), 1)
    with sketch.placed(-width / 2, -height / 2):
        sketch.fill(rounded(0, 0, width, height, 3), OUTLINE, 0.9)
        for index, mark in enumerate(boxes):
            column, row = divmod(index, 2)
            sketch.fill(box(2 + column * step, 2 + row * step, px, px), MARK_COLOURS[mark])
    return sketch.render()


@lru_cache(maxsize=32)
def objective_token(px: int, *, lying: bool = False) -> pygame.Surface:
    """A disc `px` across. One that is `lying` on the table glows beyond that."""
    sketch = sheet(px, px // 2 if lying else 0)
    if lying:
        sketch.glow(0, 0, 92, GOLD, 0.6)
    sketch.fill(disc(0, 0, 50), OUTLINE)
    sketch.fill(disc(0, 0, 44), GOLD)
    add_icon(sketch, "objective", 62, GOLD_DARK)
    return sketch.render()


@lru_cache(maxsize=24)
def shimmer(px: int, beat: int) -> pygame.Surface:
    """A ring of light for a base `px` across."""
    sketch, pixel = sheet(px, px // 3 + 9), 100 / px
    ring = 53 + 1.5 * pixel
    for width, opacity in ((9 + 4 * pixel, 0.2), (5 + 2 * pixel, 0.35), (1 + pixel, 0.95)):
        sketch.stroke(disc(0, 0, ring), ARCANE, width, opacity)
    for each in range(BEATS):
        x, y = heading((0, 0), 25 + each * 360 / BEATS, ring + 3 * (each % 2))
        size = (7 + 2.5 * pixel) * (0.55, 1.15, 0.75, 1.3, 0.6, 1)[(each + beat) % BEATS]
        sketch.glow(x, y, size, ARCANE, 0.7)
        sketch.fill(sparkle(x, y, size), WHITE)
    return sketch.render()
