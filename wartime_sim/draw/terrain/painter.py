"""Lays the pieces on the ground in order, and lets the sun in."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pygame

from wartime_sim.draw import strokes
from wartime_sim.draw.noise import Field, blur, step, to_surface
from wartime_sim.draw.outlines import girth
from wartime_sim.draw.palette import Rgb, rgb
from wartime_sim.draw.terrain import ground, masonry, plants, timber, water
from wartime_sim.draw.terrain.canvas import Area, Canvas, Patch
from wartime_sim.draw.view import View
from wartime_sim.model.scenario import Ground, Scenario
from wartime_sim.model.terrain import Terrain, TerrainLook

# Raised whenever the same terrain would be painted differently, so that kept pictures lapse.
ART_VERSION = 3

_SHADOW_PER_CM = 0.42  # how far right and down a shadow falls for each cm of height
_LONGEST_SHADOW_CM = 4
_SHADE = (0.5, 0.44, 0.31)  # how much of each channel a shadow takes, which leaves it cool
_BAND_ROWS = 128


class _Look(NamedTuple):
    layer: int
    plain: int
    paint: Callable[[Patch], None]


# Within a layer, lower pieces go first. A door is drawn live, so only its threshold is here.
_LOOKS: dict[TerrainLook, _Look] = {
    "hill": _Look(0, 0x8F9A56, ground.hill),
    "field": _Look(1, 0xA88E48, ground.field),
    "marsh": _Look(1, 0x4A6448, water.marsh),
    "road": _Look(2, 0xB39767, ground.road),
    "river": _Look(3, 0x3B7C84, water.river),
    "ford": _Look(4, 0x8DB5A0, water.ford),
    "bridge": _Look(5, 0x93693C, timber.bridge),
    "floor": _Look(5, 0x857E70, masonry.floor),
    "rubble": _Look(6, 0x9A9282, masonry.rubble),
    "lintel": _Look(6, 0xA99F88, masonry.lintel),
    "door": _Look(6, 0xA99F88, masonry.lintel),
    "woods": _Look(7, 0x34562F, plants.woods),
    "bushes": _Look(7, 0x4A7032, plants.bushes),
    "hedge": _Look(8, 0x34623A, plants.hedge),
    "rocks": _Look(8, 0x9A958A, masonry.rocks),
    "wall": _Look(8, 0xC4BCA8, masonry.wall),
    "ruin": _Look(8, 0xC4BCA8, masonry.ruin),
    "house": _Look(8, 0xC98562, masonry.house),
    "window": _Look(8, 0x8FD2EE, masonry.window),
    "crates": _Look(8, 0xA97E4A, timber.crates),
    "sandbags": _Look(8, 0xC4B080, timber.sandbags),
    "roof": _Look(9, 0xAE7350, masonry.roof),
    "ladder": _Look(10, 0xC39A5F, timber.ladder),
}
# Some pieces are built otherwise in a town, or underground.
_LOCAL_LOOKS: dict[tuple[Ground, TerrainLook], _Look] = {
    ("paved", "road"): _Look(2, 0x4C4E53, masonry.street),
    ("stone", "wall"): _Look(8, 0x35343A, masonry.dungeon_wall),
}


def plain_colour(look: TerrainLook) -> Rgb:
    return rgb(_LOOKS[look].plain)


def paint_plain(scenario: Scenario, size: tuple[int, int]) -> pygame.Surface:
    """Flat colours, in a few milliseconds."""
    surface = pygame.Surface(size, depth=32)
    surface.fill(rgb(ground.TURF[scenario.ground][2]))
    view = View((0, 0), size[0] / scenario.size_cm[0])
    for look, piece in _in_order(scenario):
        corners = [view.to_screen(each) for each in piece.polygon]
        strokes.polygon(surface, rgb(look.plain), corners)
        if piece.look == "hill":
            strokes.line(surface, rgb(0x75613F), corners, 3, closed=True)
    return surface


def paint_fine(scenario: Scenario, size: tuple[int, int]) -> pygame.Surface:
    canvas = Canvas(scenario.size_cm, size, scenario.rules.klik_cm)
    # Bands keep the working arrays small.
    for top in range(0, size[1], _BAND_ROWS):
        band = Area(canvas, slice(top, top + _BAND_ROWS), slice(None), seed=top)
        if scenario.ground == "stone":
            masonry.flagged_ground(band, scenario.rules.klik_cm)
        elif scenario.ground == "paved":
            masonry.paved_ground(band)
        else:
            ground.open_ground(band, scenario.ground)
    for look, piece in _in_order(scenario):
        patch = Patch(canvas, piece)
        if patch.height.size:
            look.paint(patch)
    shade = _shadows(canvas.height, canvas.scale)
    if scenario.ground == "stone":
        shade *= 0.6  # or the passages would be too dark to play in
    for channel, taken in zip(canvas.colour, _SHADE, strict=True):
        channel *= 1.04 - taken * shade
    return to_surface(canvas.colour)


def _in_order(scenario: Scenario) -> list[tuple[_Look, Terrain]]:
    def look(name: TerrainLook) -> _Look:
        return _LOCAL_LOOKS.get((scenario.ground, name), _LOOKS[name])

    pieces = [
        (look("door" if piece.door else piece.look), piece)
        for piece in scenario.terrain
        if girth(piece.polygon) > 0
    ]
    return sorted(pieces, key=lambda each: (each[0].layer, each[1].height_k))


def _shadows(height: Field, scale: float) -> Field:
    """From 0 in the sun to a little over 1 in a shaded corner."""
    ceiling = height.copy()  # below this height a place is in shadow
    drop = 1 / (scale * _SHADOW_PER_CM)
    for doubling in range(math.ceil(math.log2(max(2, _LONGEST_SHADOW_CM * scale)))):
        far = 2**doubling
        beyond = ceiling[far:, far:]
        np.maximum(beyond, ceiling[:-far, :-far] - far * drop, out=beyond)
    ceiling -= height
    cast = blur(step(ceiling, 0.05, 0.6), 0.16 * scale)
    contact = np.clip(blur(height, 0.45 * scale) - height, 0, 0.7)
    shade: Field = 0.86 * cast + 0.5 * contact
    return shade
