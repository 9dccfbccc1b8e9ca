"""The round base that everything stands on, drawn with a radius of 50."""

import math

from wartime_sim.draw.palette import OUTLINE, WHITE, SideColours, darker
from wartime_sim.draw.sketch import Sketch, disc
from wartime_sim.model.measures import heading

FIGURE_FROM_PX = 40  # a smaller base shows an emblem


def margin(px: int) -> int:
    return math.ceil(px * 0.22) + 4


def sheet(px: int, room: int) -> Sketch:
    """A sketch on which the base has radius 50."""
    return Sketch((px + 2 * room, px + 2 * room), px / 100, ink=1.6)


def notch_px(px: int) -> float:
    return max(0.15 * px, 4.2)


def add_notch(sketch: Sketch, px: int, facing: float) -> None:
    pixel = 100 / max(1, px)
    out = notch_px(px) * pixel
    path = f"M46 {-out * 0.85}L{50 + out} 0 46 {out * 0.85}Z"
    with sketch.placed(turn=facing):
        sketch.stroke(path, OUTLINE, max(4, 1.8 * pixel))
        sketch.fill(path, WHITE)


def add_base(sketch: Sketch, px: int, side: SideColours, *, slim: bool = False) -> None:
    """A `slim` rim leaves room for a vehicle."""
    outer = 50 - max(2.5, 80 / max(8, px))
    inner: float = min(43, outer - 250 / px) if slim else 39 if px >= FIGURE_FROM_PX else 33
    middle, band = (outer + inner) / 2, outer - inner
    sketch.fill(disc(0, 0, 50), OUTLINE)
    sketch.fill(disc(0, 0, outer), darker(side.centre, 0.7))
    match side.pattern:
        case "solid":
            sketch.fill(disc(0, 0, outer), side.rim)
        case "broken":
            for start in range(8, 360, 60):
                sketch.fill(_sector(outer, start, start + 41), side.rim)
        case "dotted":
            count = 30 if slim else 10 if px < FIGURE_FROM_PX else 18
            for each in range(count):
                at = heading((0, 0), 360 * each / count, middle)
                sketch.fill(disc(*at, band * 0.58), side.rim)
        case "double":
            line = max(band * 0.36, 90 / max(8, px))
            inner = min(inner, outer - 3 * line)
            sketch.stroke(disc(0, 0, outer - line / 2), side.rim, line)
            sketch.fill(disc(0, 0, inner + line), side.rim)
    sketch.fill(_sector(outer, 170, 280), WHITE, 0.13)
    sketch.fill(_sector(outer, -10, 100), OUTLINE, 0.15)
    sketch.fill(disc(0, 0, inner), darker(side.centre, 0.35))
    sketch.fill(disc(1, 1, inner - 2.5), side.centre)


def _sector(radius: float, start: float, end: float) -> str:
    (x0, y0), (x1, y1) = heading((0, 0), start, radius), heading((0, 0), end, radius)
    return f"M0 0L{x0:.2f} {y0:.2f}A{radius} {radius} 0 0 1 {x1:.2f} {y1:.2f}Z"
