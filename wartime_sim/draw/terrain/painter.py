"""Lays the pieces on the ground in order, and lets the sun in."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from wartime_sim.draw import photos, strokes
from wartime_sim.draw.keeping import give_back_memory
from wartime_sim.draw.noise import Field, blur, step, to_surface
from wartime_sim.draw.outlines import bounds, girth
from wartime_sim.draw.palette import Rgb, rgb
from wartime_sim.draw.terrain import ground, masonry, plants, timber, water
from wartime_sim.draw.terrain.canvas import MARGIN_CM, Area, Canvas, Patch
from wartime_sim.draw.view import View
from wartime_sim.model.scenario import Ground, Scenario
from wartime_sim.model.terrain import Terrain, TerrainLook

# Raised whenever the same terrain would be painted differently, so that kept pictures lapse.
ART_VERSION = 3

_SHADOW_PER_CM = 0.42  # how far right and down a shadow falls for each cm of height
_LONGEST_SHADOW_CM = 4
_SHADE = (0.5, 0.44, 0.31)  # how much of each channel a shadow takes, which leaves it cool
_SUN = 1.04
_STRIP_PIXELS = 1_500_000
_LIT_PIXELS = 600_000
_BAND_ROWS = 128
_PLANTED = ("woods", "bushes", "hedge")

_Laid = tuple[pygame.Surface, pygame.Rect]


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
    if laid := _picture(scenario, size, surface.get_rect(), pygame.transform.scale):
        surface.blit(*laid)
    draw_plain(surface, view, scenario, scenario.terrain)
    return surface


def draw_plain(
    surface: pygame.Surface, view: View, scenario: Scenario, pieces: Iterable[Terrain]
) -> None:
    for look, piece in _in_order(scenario, pieces):
        corners = [view.to_screen(each) for each in piece.polygon]
        strokes.polygon(surface, rgb(look.plain), corners)
        if piece.look == "hill":
            strokes.line(surface, rgb(0x75613F), corners, 3, closed=True)


def paint_fine(
    scenario: Scenario, size: tuple[int, int], wanted: pygame.Rect | None = None
) -> pygame.Surface:
    """The table at that size, or only the `wanted` part of it."""
    whole = pygame.Rect((0, 0), size)
    if wanted is None:
        return _in_strips(scenario, size)
    room = math.ceil(_LONGEST_SHADOW_CM * size[0] / scenario.size_cm[0]) + 2
    part = wanted.inflate(2 * room, 2 * room).clip(whole)
    pieces = [
        (look, piece)
        for look, piece in _in_order(scenario, scenario.terrain)
        if _box(piece, scenario, size, MARGIN_CM).colliderect(part)
    ]
    # Where each tree stands depends on all the others, so a wood is always planted whole.
    with_woods = part.unionall(
        [_box(piece, scenario, size, MARGIN_CM) for _, piece in pieces if piece.look in _PLANTED]
    )
    outer = Canvas(scenario.size_cm, size, scenario.rules.klik_cm, with_woods)
    canvas = outer.inner(part.move(-with_woods.x, -with_woods.y))
    _lay_ground(canvas, scenario, _picture(scenario, size, part, pygame.transform.smoothscale))
    for look, piece in pieces:
        patch = Patch(outer if piece.look in _PLANTED else canvas, piece)
        if min(patch.height.shape) > 1:
            look.paint(patch)
    picture, wanted = pygame.Surface(wanted.size, depth=32), wanted.move(-part.x, -part.y)
    rows = max(2 * room, _LIT_PIXELS // part.width)
    for top in range(wanted.top, wanted.bottom, rows):  # which keeps the working arrays small
        first, bottom = max(0, top - room), min(wanted.bottom, top + rows)
        shade = _shadows(canvas.height[first : bottom + room], canvas.scale)
        shade = shade[top - first : bottom - first, wanted.left : wanted.right]
        if scenario.ground == "stone":
            shade *= 0.6  # or the passages would be too dark to play in
        band = canvas.colour[:, top:bottom, wanted.left : wanted.right]
        for channel, taken in zip(band, _SHADE, strict=True):
            channel *= _SUN - taken * shade
        picture.blit(to_surface(band), (0, top - wanted.top))
    return picture


def _in_strips(scenario: Scenario, size: tuple[int, int]) -> pygame.Surface:
    """Painting takes much more memory than the picture, so a large one is done in parts."""
    picture = pygame.Surface(size, depth=32)
    tall = math.ceil(size[1] / math.ceil(size[0] * size[1] / _STRIP_PIXELS))
    for top in range(0, size[1], tall):
        strip = pygame.Rect(0, top, size[0], tall).clip(picture.get_rect())
        picture.blit(paint_fine(scenario, size, strip), strip)
        give_back_memory()
    return picture


def reach_of(piece: Terrain, scenario: Scenario, size: tuple[int, int]) -> pygame.Rect:
    """The pixels that a piece can change, with its verge and its shadow."""
    shadow = min(piece.height_k * scenario.rules.klik_cm * _SHADOW_PER_CM, 2 * _LONGEST_SHADOW_CM)
    return _box(piece, scenario, size, MARGIN_CM + 0.5 + shadow)


def _box(piece: Terrain, scenario: Scenario, size: tuple[int, int], spare_cm: float) -> pygame.Rect:
    left, top, right, bottom = bounds(piece.polygon)
    across, down = (px / cm for px, cm in zip(size, scenario.size_cm, strict=True))
    box = pygame.Rect(left * across, top * down, (right - left) * across, (bottom - top) * down)
    spare = 2 * math.ceil(spare_cm * max(across, down)) + 6
    return box.inflate(spare, spare).clip((0, 0), size)


def _lay_ground(canvas: Canvas, scenario: Scenario, picture: _Laid | None) -> None:
    # Bands keep the working arrays small.
    for top in range(0, len(canvas.height), _BAND_ROWS):
        rows = slice(min(top, max(0, len(canvas.height) - 2)), top + _BAND_ROWS)
        band = Area(canvas, rows, slice(None), seed=top)
        shown, alpha = _band_of(picture, rows.start, band.height.shape)
        if alpha is not None and alpha.min() == 1:
            pass
        elif scenario.ground == "stone":
            masonry.flagged_ground(band, scenario.rules.klik_cm)
        elif scenario.ground == "paved":
            masonry.paved_ground(band)
        else:
            ground.open_ground(band, scenario.ground)
        if shown is not None and alpha is not None:
            band.paint(shown / _SUN, alpha)


def _band_of(
    picture: _Laid | None, top: int, shape: tuple[int, ...]
) -> tuple[Field, Field] | tuple[None, None]:
    """The picture's colours there, and how far they cover the ground."""
    if picture is None:
        return None, None
    sheet = pygame.Surface(shape[::-1], pygame.SRCALPHA)
    sheet.blit(picture[0], picture[1].move(0, -top))
    colours = pygame.surfarray.array3d(sheet).T.astype(np.float32)
    # Scaling leaves what was opaque a shade short of it.
    return colours, np.minimum(pygame.surfarray.array_alpha(sheet).T / np.float32(250), 1)


_decoded = lru_cache(maxsize=2)(photos.decoded)


def _picture(
    scenario: Scenario,
    size: tuple[int, int],
    part: pygame.Rect,
    resize: Callable[[pygame.Surface, tuple[int, int]], pygame.Surface],
) -> _Laid | None:
    """As much of the table's picture as lies in that part, and where in the part it goes."""
    data = scenario.pictures.get(scenario.picture or "")
    if not data or (photo := _decoded(data)) is None:
        return None
    scales = [px / cm for px, cm in zip(size, scenario.size_cm, strict=True)]
    extent = scenario.picture_size_cm or scenario.size_cm
    origin = (scenario.picture_at[0] * scales[0], scenario.picture_at[1] * scales[1])
    zoom = (extent[0] * scales[0] / photo.width, extent[1] * scales[1] / photo.height)
    if (found := photos.in_sight(photo.size, origin, zoom, part)) is None:
        return None
    crop, place = found
    if place.width * place.height > 4 * size[0] * size[1]:  # a few pixels, blown up past the table
        place = place.clip(part)
    return resize(photo.subsurface(crop), place.size), place.move(-part.x, -part.y)


def _in_order(scenario: Scenario, pieces: Iterable[Terrain]) -> list[tuple[_Look, Terrain]]:
    def look(name: TerrainLook) -> _Look:
        return _LOCAL_LOOKS.get((scenario.ground, name), _LOOKS[name])

    shown = [
        (look("door" if piece.door else piece.look), piece)
        for piece in pieces
        if girth(piece.polygon) > 0 and (piece.painted or scenario.picture is None)
    ]
    return sorted(shown, key=lambda each: (each[0].layer, each[1].height_k))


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
