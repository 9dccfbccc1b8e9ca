"""One miniature on its base."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from wartime_sim.draw import creatures, levels, photos, tokens
from wartime_sim.draw.bases import FIGURE_FROM_PX, add_base, add_notch, margin, notch_px, sheet
from wartime_sim.draw.figures import ROLE_OF, Guise, add_fallen, add_figure, guise_of
from wartime_sim.draw.icons import add_icon
from wartime_sim.draw.keeping import kept
from wartime_sim.draw.palette import (
    DIM,
    EMBLEM,
    GLOW,
    GOLD,
    HARM,
    IRON,
    OUTLINE,
    RUBBER,
    SIDES,
    WHITE,
    SideColours,
    darker,
    lighter,
    mix,
)
from wartime_sim.draw.sketch import Sketch, disc, stamp
from wartime_sim.draw.vehicles import Body, Vehicle, add_smoke, add_vehicle, vehicle_of
from wartime_sim.draw.view import Pixel, View
from wartime_sim.model.measures import Point, angle_between, heading
from wartime_sim.model.profiles import Level, Role
from wartime_sim.model.scenario import Colour
from wartime_sim.model.table import Miniature, Status

_VEHICLE_FROM_PX = 24
_LARGEST_PX = 2000
_LARGEST_RIDER_PX = 512
_LARGEST_AURA_PX = 700
_GHOST_ALPHA = 150
_FADED_ALPHA = 34
# Where each badge sits round a base, in degrees.
_LEADER, _SPENT, _LEVEL, _CARRIED = 240, 300, 0, 180


class _Look(NamedTuple):
    subject: Guise | Vehicle
    colour: Colour
    px: int
    facing: int
    status: Status
    level: Level
    alpha: int
    paint: str | None
    picture: bytes | None


@lru_cache(maxsize=256)
def token(
    role: Role | Body | None, colour: Colour, px: int, facing: float | None = None,
    paint: str | None = None, picture: bytes | None = None,
) -> pygame.Surface:  # fmt: skip
    """A base `px` across with its emblem. With a facing, the surface has room for the notch."""
    sketch = sheet(px, 0 if facing is None else margin(px))
    if facing is not None:
        add_notch(sketch, px, facing)
    add_base(sketch, px, _painted(SIDES[colour], paint))
    face = _face(picture, px)
    if role and not face:
        add_icon(sketch, role, 56, EMBLEM)
    return _rendered(sketch, face)


def _painted(side: SideColours, paint: str | None) -> SideColours:
    """The rim stays the side's, whatever colour a miniature has of its own."""
    own = photos.paint_of(paint)
    return side._replace(centre=darker(own, 0.2 + 0.4 * sum(own) / 765)) if own else side


def _face(picture: bytes | None, px: int) -> pygame.Surface | None:
    across = px * (0.76 if px >= FIGURE_FROM_PX else 0.68)
    return photos.medallion(picture, px - 2 * round((px - across) / 2)) if picture else None


def _rendered(sketch: Sketch, face: pygame.Surface | None) -> pygame.Surface:
    surface = sketch.render()
    if face:
        stamp(surface, face, (surface.width / 2, surface.height / 2))
    return surface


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
    pips: bool = True,
    faded: bool = False,
    detailed: bool = False,
    carrying: bool = False,
    beat: int = 0,
) -> None:
    """Draw a miniature where it stands, or at `at`. Whether it is on the table is not asked.

    `in_ranks` its pips would hide its neighbours, so it has them only when standing wounded.
    With `detailed` wounds it has a track instead.
    """
    centre = view.to_screen(miniature.at if at is None else at)
    px = _across(miniature.profile.base_cm, view)
    if not surface.get_clip().inflate(3 * px + 40, 3 * px + 40).collidepoint(centre):
        return
    degrees = _degrees(miniature, facing, px)
    alpha = _FADED_ALPHA if faded else _GHOST_ALPHA if ghost else 255
    level, subject = miniature.level, vehicle_of(miniature) or guise_of(miniature)
    if level != 1 and alpha == 255 and miniature.has_base and px <= _LARGEST_AURA_PX:
        stamp(surface, levels.surroundings(level, px, miniature.profile.base_cm), centre)
    own = (miniature.paint, miniature.picture)
    look = _Look(subject, colour, px, degrees, miniature.status, level, alpha, *own)
    stamp(surface, _sprite(look), centre)
    if faded or miniature.status == "dead":
        return
    _shimmer(surface, miniature, centre, px, beat)
    pips = pips and (not in_ranks or (miniature.active and miniature.wounds > 0))
    if pips and not ghost and px >= 11:
        # The pips make way for the notch.
        notch_tip = heading((0, 0), degrees, px / 2 + notch_px(px))
        below = max(px / 2, notch_tip[1] if miniature.active else 0)
        _wounds(surface, miniature, (centre[0], centre[1] + below + 1), px, detailed)
    draw_badges(
        surface, view, miniature, at=at, facing=degrees, spent=spent, carrying=carrying,
        ghost=ghost, in_ranks=in_ranks,
    )  # fmt: skip


def draw_badges(
    surface: pygame.Surface, view: View, miniature: Miniature, *, at: Point | None = None,
    facing: float | None = None, spent: bool, carrying: bool, ghost: bool, in_ranks: bool,
) -> None:  # fmt: skip
    centre = view.to_screen(miniature.at if at is None else at)
    px, level = _across(miniature.profile.base_cm, view), miniature.level
    size, degrees = _badge_px(px), _degrees(miniature, facing, px)
    badges = _badges(miniature, size, spent, carrying) if px >= 11 or carrying else {}
    if ghost or in_ranks:
        badges = {place: each for place, each in badges.items() if place == _CARRIED}
    if level != 1 or (len(miniature.profile.levels) > 1 and not in_ranks):
        badges[_LEVEL] = levels.level_badge(level, size + 3)
    _pin(surface, badges, centre, px / 2 + size * 0.2, degrees)


def draw_rider(
    surface: pygame.Surface, view: View, rider: Miniature, colour: Colour, at: Point, radius: float,
    *, ghost: bool = False, spent: bool = False, carrying: bool = False, beat: int = 0,
) -> None:  # fmt: skip
    """A token of that radius in cm, which shows wounds only once it has some."""
    centre, px = view.to_screen(at), min(_LARGEST_RIDER_PX, _across(2 * radius, view))
    if not surface.get_clip().inflate(2 * px, 2 * px).collidepoint(centre):
        return
    harm = rider.wounds / max(1, rider.profile.con) or rider.track.marked / len(rider.track.boxes)
    emblem = "skull" if rider.status == "dead" else rider.profile.role
    dim = ghost or not rider.active
    own = (rider.paint, None if dim else rider.picture)
    stamp(surface, _rider(emblem, colour, px, round(harm * 12), dim, *own), centre)
    if rider.status != "dead":
        _shimmer(surface, rider, centre, px, beat)
        if px >= 11 or carrying:
            _pin(
                surface,
                _badges(rider, max(8, round(px * 0.4)), spent, carrying),
                centre,
                px / 2,
                90,
            )


def _degrees(miniature: Miniature, facing: float | None, px: int) -> int:
    """In steps that move the notch by about a pixel, so that a crowd shares its sprites."""
    step = 2 if px >= 40 else 5 if px >= 16 else 9 if px >= 9 else 15
    return round((miniature.facing if facing is None else facing) / step) * step % 360


def _across(cm: float, view: View) -> int:
    return min(_LARGEST_PX, max(5, round(cm * view.scale)))


def _badge_px(px: int) -> int:
    return min(24, max(10, round(px * 0.36)))


def _badges(
    miniature: Miniature, px: int, spent: bool, carrying: bool
) -> dict[int, pygame.Surface]:
    badges = {}
    if miniature.leader:
        badges[_LEADER] = tokens.badge("crown", px, GOLD)
    if miniature.track.shock == "arrest":
        badges[_SPENT] = tokens.badge("heart", px + 4, HARM)
    elif miniature.track.shock == "out_cold":
        badges[_SPENT] = tokens.badge("asleep", px + 4, GLOW)
    elif spent:
        badges[_SPENT] = tokens.badge("check", px, DIM)
    if carrying:
        badges[_CARRIED] = tokens.objective_token(px + 4)
    return badges


def _pin(
    surface: pygame.Surface,
    badges: dict[int, pygame.Surface],
    centre: Pixel,
    reach: float,
    notch: int,
) -> None:
    """Each badge at its own place, or at the nearest that is clear of the notch and the others."""
    if badges:
        for degrees, badge in zip(_pins(tuple(badges), notch), badges.values(), strict=True):
            stamp(surface, badge, heading(centre, degrees, reach))


@lru_cache(maxsize=2048)
def _pins(places: tuple[int, ...], notch: int) -> list[int]:
    taken = [notch]
    for place in places:
        tries = [place + turn * way for turn in range(0, 181, 10) for way in (-1, 1)]
        clear = (
            each
            for each in tries
            if angle_between(each, 90) > 45
            and all(angle_between(each, other) >= 48 for other in taken)
        )
        taken.append(next(clear, place))
    return taken[1:]


def _shimmer(
    surface: pygame.Surface, miniature: Miniature, centre: Pixel, px: int, beat: int
) -> None:
    if miniature.enchantments and px <= _LARGEST_AURA_PX:
        stamp(surface, tokens.shimmer(px, beat % tokens.BEATS), centre)


def _wounds(
    surface: pygame.Surface, miniature: Miniature, top: Pixel, px: int, detailed: bool
) -> None:
    rows, con = [], miniature.profile.con
    # One who has been in a formation may have wounds of both kinds.
    if detailed or miniature.track.marked:
        rows.append(tokens.small_track(miniature.track.boxes, min(7, max(2, round(px / 8)))))
    if not detailed or miniature.wounds:
        size = min(9, max(4, round(px / max(6, min(con, 10) * 1.25))))
        rows.append(tokens.pips(con, max(0, con - miniature.wounds), size))
    x, y = top
    for row in rows:
        stamp(surface, row, (x, y + row.height / 2))
        y += row.height


@kept(20)
def _sprite(look: _Look) -> pygame.Surface:
    sketch = sheet(look.px, margin(look.px))
    side = _painted(SIDES[look.colour], look.paint)
    standing = look.status not in ("dead", "unconscious")
    face = _face(look.picture, look.px) if standing else None
    if look.status == "unconscious":
        side = side._replace(rim=darker(side.rim, 0.35), centre=darker(DIM, 0.72))
    elif look.status != "dead":
        if look.alpha == 255 and look.level == 1:
            for radius in range(44, 62, 3):
                sketch.fill(disc(7, 9, radius), OUTLINE, 0.13)
        add_notch(sketch, look.px, look.facing)
    if face:
        add_base(sketch, look.px, side)
    elif isinstance(look.subject, Vehicle):
        _vehicle(sketch, look, look.subject, side)
    else:
        _character(sketch, look, look.subject, side)
    picture = _rendered(sketch, face)
    levels.wash(picture, look.level)
    if look.alpha < 255:
        picture.fill((*WHITE, look.alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _character(sketch: Sketch, look: _Look, guise: Guise, side: SideColours) -> None:
    rim = SIDES[look.colour].rim
    if look.status == "dead":
        sketch.fill(disc(0, 0, 42), OUTLINE, 0.5)
        add_icon(sketch, "skull", 62, lighter(rim, 0.35))
        return
    add_base(sketch, look.px, side)
    if look.status == "unconscious" and guise in creatures.FROM_ABOVE:
        with sketch.placed(turn=150):
            add_icon(sketch, ROLE_OF.get(guise, guise), 54, DIM)
    elif look.status == "unconscious":
        with sketch.placed(turn=look.facing + 30, scale=1.15):
            add_fallen(sketch, lighter(rim, 0.12))
    elif look.px < FIGURE_FROM_PX:
        add_icon(sketch, ROLE_OF.get(guise, guise), 58, EMBLEM)
    else:
        sketch.fill(disc(2, 5, 27), OUTLINE, 0.35)
        with sketch.placed(turn=look.facing):
            add_figure(sketch, guise, photos.paint_of(look.paint) or mix(rim, side.centre, 0.12))


def _vehicle(sketch: Sketch, look: _Look, vehicle: Vehicle, side: SideColours) -> None:
    destroyed, wrecked = look.status == "dead", look.status in ("dead", "unconscious")
    paint = photos.paint_of(look.paint) or mix(side.rim, side.centre, 0.15)
    if destroyed:
        sketch.glow(0, 0, 58, OUTLINE, 0.7)
        paint = mix(RUBBER, side.rim, 0.14)
    else:
        add_base(sketch, look.px, side, slim=look.px >= _VEHICLE_FROM_PX)
        if look.px < _VEHICLE_FROM_PX:
            add_icon(sketch, vehicle.body, 58, DIM if wrecked else EMBLEM)
            return
        sketch.glow(3, 5, 40, OUTLINE, 0.45)
    if wrecked:
        askew = tuple(gun._replace(mount=gun.mount + 40) for gun in vehicle.guns)
        vehicle = vehicle._replace(guns=askew, scars=3)
        paint = paint if destroyed else mix(paint, IRON, 0.6)
    with sketch.placed(turn=look.facing):
        add_vehicle(sketch, vehicle, paint, running=not wrecked)
    if destroyed:
        sketch.glow(0, 0, 54, OUTLINE, 0.55)
    if wrecked:
        add_smoke(sketch, burning=destroyed)


@lru_cache(maxsize=128)
def _rider(
    emblem: str, colour: Colour, px: int, twelfths: int, dim: bool,
    paint: str | None, picture: bytes | None,
) -> pygame.Surface:  # fmt: skip
    """Its rim turns red for the share of its wounds that it has taken."""
    side, sketch = _painted(SIDES[colour], paint), sheet(px, 1)
    sketch.fill(disc(0, 0, 50 + 60 / px), OUTLINE)
    sketch.fill(disc(0, 0, 46), IRON if dim else lighter(side.rim, 0.6))
    if twelfths:
        x, y = heading((0, 0), min(359, 30 * twelfths) - 90, 46)
        sketch.fill(f"M0 0V-46A46 46 0 {int(twelfths > 6)} 1 {x:.2f} {y:.2f}Z", darker(HARM, 0.1))
    sketch.fill(disc(0, 0, 36), RUBBER if dim else side.centre)
    if not (face := _face(picture, px)):
        add_icon(sketch, emblem, 56, DIM if dim else EMBLEM)
    return _rendered(sketch, face)
