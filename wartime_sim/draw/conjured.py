"""Terrain that a spell has raised. It is drawn over the backdrop, so that it can come and go."""

import math
import random
from functools import lru_cache

import pygame

from wartime_sim.draw.outlines import bounds, spine
from wartime_sim.draw.palette import ARCANE, GLOW, OUTLINE, WHITE, darker, lighter, mix
from wartime_sim.draw.sketch import Sketch, sparkle
from wartime_sim.draw.terrain.painter import plain_colour
from wartime_sim.draw.view import View
from wartime_sim.model.measures import bearing
from wartime_sim.model.terrain import Terrain

_AURA_CM = 1.6
_MOST_BLOCKS = 40
# Each in a square from -1 to 1.
_SIGILS = (
    "M0-1L.8 0 0 1-.8 0ZM0 0h.01",
    "M.5-.8A.9.9 0 1 0 .5.8A1 1 0 0 1 .5-.8Z",
    "M-.9-.4q.45-.6.9 0t.9 0M-.9.4q.45-.6.9 0t.9 0",
    "M-1 0Q0-1.2 1 0Q0 1.2-1 0ZM0 0h.01",
)


def draw_conjured(
    surface: pygame.Surface, view: View, piece: Terrain, *, ghost: bool = False
) -> None:
    left, top, right, bottom = bounds(tuple(map(view.to_screen, piece.polygon)))
    room = 2 * _AURA_CM * view.scale
    area = pygame.Rect(left, top, right - left, bottom - top).inflate(room, room)
    if area := area.clip(surface.get_clip()):
        middle = view.to_table((area.x + area.width / 2, area.y + area.height / 2))
        surface.blit(_sprite(piece, view.scale, middle, area.size, ghost), area)


@lru_cache(maxsize=12)
def _sprite(
    piece: Terrain, scale: float, middle: tuple[float, float], size: tuple[int, int], ghost: bool
) -> pygame.Surface:
    sketch = Sketch(size, scale)
    outline = "M" + "L".join(f"{x} {y}" for x, y in piece.polygon) + "Z"
    start, end, width = spine(piece.polygon)
    with sketch.placed(-middle[0], -middle[1]):
        if piece.solid:
            with sketch.placed(0.6, 0.6):
                sketch.fill(outline, OUTLINE, 0.4)
        for each in range(1, 8):
            sketch.stroke(outline, ARCANE, each * 0.3, 0.1)
        with sketch.placed(*start, bearing(start, end)):
            _substance(sketch, piece, math.dist(start, end), width)
        sketch.stroke(outline, lighter(ARCANE, 0.6), max(0.09, 1.2 / scale))
    picture = sketch.render()
    if ghost:
        picture.fill((*WHITE, 150), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _substance(sketch: Sketch, piece: Terrain, length: float, width: float) -> None:
    """Cut blocks with sigils if it is solid, and a mist if it is not. Its spine is the x axis."""
    chance, half = random.Random(repr(piece.polygon)), width / 2
    colour = mix(plain_colour(piece.look), darker(ARCANE, 0.4), 0.7)
    count = min(_MOST_BLOCKS, max(1, round(length / max(width, 0.8))))
    step = length / count
    bevel = min(step, width) * 0.18
    for each in range(count):
        with sketch.placed((each + 0.5) * step):
            x = step / 2
            if piece.solid:
                sketch.fill(f"M{-x} {-half}H{x}V{half}H{-x}Z", darker(colour, 0.45))
                sketch.fill(
                    f"M{-x} {half}V{-half}H{x}l{-bevel} {bevel}L{bevel - x} {half - bevel}Z",
                    lighter(colour, 0.4),
                )
                face = f"M{bevel - x} {bevel - half}H{x - bevel}V{half - bevel}H{bevel - x}Z"
                sketch.fill(face, darker(colour, chance.uniform(0, 0.25)))
            else:
                sketch.fill(f"M{-x} {-half}H{x}V{half}H{-x}Z", colour, 0.6)
                for _ in range(6):
                    at = chance.uniform(-x, x) * 0.7, chance.uniform(-half, half) * 0.6
                    sketch.glow(
                        *at, min(x, half) * 0.8, lighter(colour, chance.random() * 0.6), 0.5
                    )
            with sketch.placed(scale=min(0.8, bevel * 1.25)):
                sigil = _SIGILS[each % len(_SIGILS)]
                sketch.stroke(sigil, GLOW, 0.8, 0.3)
                sketch.stroke(sigil, lighter(GLOW, 0.5), 0.26)
            spark = chance.uniform(-x, x), (half + chance.uniform(0.2, 0.6)) * (-1) ** each
            sketch.fill(sparkle(*spark, chance.uniform(0.25, 0.45)), WHITE)
