"""Miniatures on their bases."""

import math
from functools import lru_cache

import pygame

from wartime_sim.draw.figures import add_fallen, add_figure
from wartime_sim.draw.fonts import text
from wartime_sim.draw.icons import add_icon
from wartime_sim.draw.palette import (
    DIM,
    EMBLEM,
    GOLD,
    HARM,
    OUTLINE,
    SIDES,
    WHITE,
    Rgb,
    SideColours,
    darker,
    lighter,
    mix,
)
from wartime_sim.draw.sketch import Sketch, disc, stamp
from wartime_sim.draw.view import View
from wartime_sim.model.measures import Point, angle_between, heading
from wartime_sim.model.profiles import Role
from wartime_sim.model.scenario import Colour
from wartime_sim.model.table import Miniature, Status

_FIGURE_FROM_PX = 40
_LARGEST_PX = 2000
_KEPT_UP_TO_PX = 256  # larger sprites would fill the memory during a zoom
_MOST_PIPS = 10
_GHOST_ALPHA = 150


@lru_cache(maxsize=256)
def token(
    role: Role | None, colour: Colour, px: int, facing: float | None = None
) -> pygame.Surface:
    """A base `px` across with its emblem. With a facing, the surface has room for the notch."""
    sketch = _sheet(px, 0 if facing is None else _margin(px))
    if facing is not None:
        _notch(sketch, px, facing)
    _base(sketch, px, SIDES[colour])
    if role:
        add_icon(sketch, role, 56, EMBLEM)
    return sketch.render()


def draw_miniature(
    surface: pygame.Surface,
    view: View,
    miniature: Miniature,
    colour: Colour,
    *,
    at: Point | None = None,
    facing: float | None = None,
    ghost: bool = False,
    spent: bool = False,
    in_ranks: bool = False,
) -> None:
    """Draw a miniature where it stands, or at `at`. Whether it is on the table is not asked.

    `in_ranks` its pips would hide its neighbours, so it has them only when standing wounded.
    """
    centre = view.to_screen(miniature.at if at is None else at)
    px = min(_LARGEST_PX, max(5, round(miniature.profile.base_cm * view.scale)))
    if not surface.get_clip().inflate(2 * px + 40, 2 * px + 40).collidepoint(centre):
        return
    degrees = round((miniature.facing if facing is None else facing) / 2) * 2 % 360
    sprite = _kept_sprite if px <= _KEPT_UP_TO_PX else _large_sprite
    role, status = miniature.profile.role, miniature.status
    stamp(surface, sprite(role, colour, px, degrees, status, ghost), centre)
    if (
        ghost
        or px < 11
        or status == "dead"
        or (in_ranks and not (miniature.active and miniature.wounds))
    ):
        return
    con = miniature.profile.con
    pips = _pips(con, max(0, con - miniature.wounds), min(9, max(4, round(px / 6))))
    # The pips and the badges make way for the notch.
    notch_tip = heading((0, 0), degrees, px / 2 + _notch_px(px))
    below = max(px / 2, notch_tip[1] if miniature.active else 0)
    stamp(surface, pips, (centre[0], centre[1] + below + pips.height / 2 + 1))
    size = min(24, max(10, round(px * 0.36)))
    reach = px / 2 + size * 0.2
    left, right = (235, 305) if angle_between(degrees, 270) > 70 else (degrees - 70, degrees + 70)
    if miniature.leader:
        stamp(surface, _badge("crown", size, GOLD), heading(centre, left, reach))
    if spent:
        stamp(surface, _badge("check", size, DIM), heading(centre, right, reach))


def _sprite(
    role: Role, colour: Colour, px: int, facing: int, status: Status, ghost: bool
) -> pygame.Surface:
    side = SIDES[colour]
    sketch = _sheet(px, _margin(px))
    if status == "dead":
        sketch.fill(disc(0, 0, 42), OUTLINE, 0.5)
        add_icon(sketch, "skull", 62, lighter(side.rim, 0.35))
    elif status == "unconscious":
        _base(sketch, px, side._replace(rim=darker(side.rim, 0.35), centre=darker(DIM, 0.72)))
        with sketch.placed(turn=facing + 30, scale=1.15):
            add_fallen(sketch, lighter(side.rim, 0.12))
    else:
        if not ghost:
            for radius in range(44, 62, 3):
                sketch.fill(disc(7, 9, radius), OUTLINE, 0.13)
        _notch(sketch, px, facing)
        _base(sketch, px, side)
        if px < _FIGURE_FROM_PX:
            add_icon(sketch, role, 58, EMBLEM)
        else:
            sketch.fill(disc(2, 5, 27), OUTLINE, 0.35)
            with sketch.placed(turn=facing):
                add_figure(sketch, role, mix(side.rim, side.centre, 0.12))
    picture = sketch.render()
    if ghost:
        picture.fill((*WHITE, _GHOST_ALPHA), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


_kept_sprite = lru_cache(maxsize=512)(_sprite)
_large_sprite = lru_cache(maxsize=8)(_sprite)


def _margin(px: int) -> int:
    return math.ceil(px * 0.22) + 4


def _sheet(px: int, margin: int) -> Sketch:
    """A sketch on which the base has radius 50."""
    return Sketch((px + 2 * margin, px + 2 * margin), px / 100, ink=1.6)


def _notch_px(px: int) -> float:
    return max(0.15 * px, 4.2)


def _notch(sketch: Sketch, px: int, facing: float) -> None:
    pixel = 100 / max(1, px)
    out = _notch_px(px) * pixel
    path = f"M46 {-out * 0.85}L{50 + out} 0 46 {out * 0.85}Z"
    with sketch.placed(turn=facing):
        sketch.stroke(path, OUTLINE, max(4, 1.8 * pixel))
        sketch.fill(path, WHITE)


def _base(sketch: Sketch, px: int, side: SideColours) -> None:
    outer = 50 - max(2.5, 80 / max(8, px))
    inner: float = 39 if px >= _FIGURE_FROM_PX else 33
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
            count = 10 if px < _FIGURE_FROM_PX else 18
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


@lru_cache(maxsize=256)
def _pips(total: int, left: int, px: int) -> pygame.Surface:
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
def _badge(name: str, px: int, colour: Rgb) -> pygame.Surface:
    sketch = _sheet(px, 0)
    sketch.fill(disc(0, 0, 50), OUTLINE)
    add_icon(sketch, name, 72, colour)
    return sketch.render()
