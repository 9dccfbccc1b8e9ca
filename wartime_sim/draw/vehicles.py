"""Transports seen from above, facing right, on a base of radius 50."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

from wartime_sim.draw.palette import (
    CANVAS,
    EMBLEM,
    FLAME,
    GLASS,
    GOLD,
    IRON,
    LEATHER,
    OUTLINE,
    RUBBER,
    STEEL,
    TIMBER,
    WHITE,
    Rgb,
    darker,
    lighter,
    mix,
)
from wartime_sim.draw.sketch import Sketch, box, disc, oval, rounded
from wartime_sim.model.measures import heading
from wartime_sim.model.profiles import Profile, Role
from wartime_sim.model.table import Miniature

Body = Literal["car", "truck", "tank", "helicopter", "boat", "cart", "transport"]

_BODIES: dict[str, Body] = {each: each for each in get_args(Body)}
_SCARS = ((22, 9), (-24, -10), (-6, 13))
_MOST_GUNS = 6


class Gun(NamedTuple):
    mount: float
    heavy: bool


class Vehicle(NamedTuple):
    """All that the picture of a transport depends on."""

    body: Body
    open: bool
    guns: tuple[Gun, ...]
    scars: int


def body_of(profile: Profile) -> Body | None:
    return _BODIES.get(profile.role, "transport" if profile.transport else None)


def emblem_of(profile: Profile) -> Role | Body:
    return body_of(profile) or profile.role


def vehicle_of(miniature: Miniature) -> Vehicle | None:
    profile = miniature.profile
    if (body := body_of(profile)) is None:
        return None
    guns = [Gun(each.mount, each.look == "cannon") for each in miniature.weapons if each.ranged]
    guns.sort(key=lambda gun: not gun.heavy)
    scars = math.ceil(len(_SCARS) * miniature.wounds / max(1, profile.con))
    return Vehicle(body, profile.open, tuple(guns[:_MOST_GUNS]), min(len(_SCARS), scars))


def add_vehicle(sketch: Sketch, vehicle: Vehicle, paint: Rgb, *, running: bool = True) -> None:
    draw, post = _PLANS[vehicle.body]
    draw(sketch, paint, vehicle.open)
    for scar in _SCARS[: vehicle.scars]:
        with sketch.placed(*scar, turn=scar[0] * 7):
            sketch.glow(0, 0, 11, OUTLINE, 0.75)
            sketch.fill("M-5-1l3-1 0-4 3 3 4-1-2 4 2 3-4 0-2 3-1-4Z", STEEL)
            sketch.fill(disc(0, 0, 2.3), OUTLINE)
    for index, gun in reversed(list(enumerate(vehicle.guns))):
        # The first gun has the post, and the others stand out towards their arcs.
        aside = heading((0, 0), gun.mount + (35 if index % 2 else -35), 21)
        x, y = aside if index else (post, 0.0)
        turret = vehicle.body == "tank" and not index
        with sketch.placed(x, y, gun.mount, 1 if turret else 0.62):
            _gun(sketch, paint, heavy=gun.heavy, shielded=turret or not vehicle.open)
    if vehicle.body == "helicopter":
        _rotor(sketch, running)


def add_smoke(sketch: Sketch, *, burning: bool) -> None:
    """It drifts the same way whichever way the wreck lies."""
    for x, y, radius in ((2, -6, 13), (11, -18, 16), (24, -31, 19)):
        sketch.glow(x, y, radius, RUBBER if burning else STEEL, 0.75)
    if burning:
        sketch.glow(-2, 2, 22, FLAME, 0.5)
        flame = "M0 9C-13 7-9-4-6-8L-4-3Q-3-13 4-18Q3-9 8-4C12 2 8 9 0 9Z"
        for x, y, size in ((-15, 7, 0.55), (0, 2, 1)):
            with sketch.placed(x, y, scale=size):
                sketch.fill(flame, FLAME)
                with sketch.placed(0, 4, scale=0.55):
                    sketch.fill(flame, GOLD)


def _gun(sketch: Sketch, paint: Rgb, *, heavy: bool, shielded: bool) -> None:
    if heavy:
        sketch.rod("M10 0H46", lighter(paint, 0.5), 4.5)
        sketch.shape(box(42, -3.8, 7, 7.6), IRON)
    else:
        sketch.rod("M8 0H36", STEEL, 3.5)
    if shielded:
        sketch.fill(oval(0, 2, 20, 17), OUTLINE, 0.3)
        sketch.shape("M-17-9L-9-14H6L15-7V7L6 14H-9L-17 9Z", lighter(paint, 0.3))
        sketch.shape(disc(-5, -3, 5.5), paint)
        sketch.stroke("M-12 9H5", WHITE, 1.5, 0.5)
    else:
        sketch.shape(disc(0, 0, 10), IRON)
        sketch.rod("M-9 0H16", RUBBER, 7)
        sketch.rod("M11-11Q16 0 11 11", lighter(paint, 0.4), 3)


def _rotor(sketch: Sketch, running: bool) -> None:
    if running:
        sketch.fill(disc(6, 0, 40), WHITE, 0.13)
        sketch.stroke(disc(6, 0, 39), WHITE, 1, 0.4)
    for turn in range(40, 400 if running else 200, 90):
        with sketch.placed(6, 0, turn):
            if running:
                sketch.fill("M0 0L39 0A39 39 0 0 0 35-17Z", WHITE, 0.18)
            sketch.rod("M0 0H38", STEEL if running else IRON, 2.4)
    sketch.shape(disc(6, 0, 3.5), IRON)


def _tyres(sketch: Sketch, out: float, *places: float) -> None:
    for x in places:
        for y in (-out, out):
            sketch.shape(rounded(x - 7, y - 4, 14, 8, 2.5), lighter(RUBBER, 0.12))


def _well(sketch: Sketch, path: str, floor: Rgb, ribs: str) -> None:
    sketch.shape(path, floor)
    sketch.stroke(ribs, OUTLINE, 1, 0.45)


def _car(sketch: Sketch, paint: Rgb, is_open: bool) -> None:
    _tyres(sketch, 19, -21, 22)
    sketch.shape(rounded(-41, -8, 8, 16, 3), RUBBER)
    sketch.shape("M-35-16q0-3 3-3H26Q38-18 38-8V8Q38 18 26 19H-32q-3 0-3-3Z", paint)
    sketch.fill("M17-11L35-8V8L17 11Z", WHITE, 0.22)
    sketch.fill(oval(36, -11.5, 2, 3.2) + oval(36, 11.5, 2, 3.2), GOLD)
    sketch.shape("M7-14L14-16Q18 0 14 16L7 14Z", GLASS)
    if is_open:
        sketch.shape(box(-31, -15, 37, 30), darker(paint, 0.65))
        for x in (-28, -10):
            sketch.shape(rounded(x, -12, 12, 10, 3) + rounded(x, 2, 12, 10, 3), TIMBER)
    else:
        sketch.shape("M-25-13L-31-14V14L-25 13Z", GLASS)
        sketch.shape(rounded(-25, -14, 32, 28, 3), lighter(paint, 0.3))
        sketch.stroke("M-20-6H2M-20 6H2", WHITE, 1.5, 0.4)


def _truck(sketch: Sketch, paint: Rgb, is_open: bool) -> None:
    _tyres(sketch, 19, -28, -12, 26)
    sketch.shape(rounded(24, -14, 18, 28, 4), paint)
    sketch.fill(oval(40, -9, 1.8, 3) + oval(40, 9, 1.8, 3), GOLD)
    sketch.shape("M24-16L31-14V14L24 16Z", GLASS)
    sketch.shape(rounded(12, -17, 14, 34, 3), lighter(paint, 0.3))
    sketch.shape(box(-39, -19, 49, 38), paint)
    if is_open:
        _well(sketch, box(-36, -15, 43, 30), TIMBER, "M-36-7H7M-36 0H7M-36 7H7")
    else:
        sketch.shape(rounded(-38, -17, 47, 34, 3), mix(CANVAS, paint, 0.2))
        sketch.fill(box(-38, 8, 47, 9), OUTLINE, 0.15)
        sketch.stroke("M-27-16V16M-15-16V16M-3-16V16", darker(paint, 0.2), 1.8, 0.7)


def _tank(sketch: Sketch, paint: Rgb, is_open: bool) -> None:
    for _ in sketch.both_sides():
        sketch.shape(rounded(-34, -27, 68, 12, 4), IRON)
        sketch.stroke("".join(f"M{x}-26v10" for x in range(-29, 32, 5)), OUTLINE, 1.6, 0.7)
    sketch.shape("M-33-19H24L35-13V13L24 19H-33Z", paint)
    sketch.fill("M24-19L35-13V13L24 19Z", WHITE, 0.25)
    sketch.stroke("M-29-11V11M-25-11V11", OUTLINE, 1.6, 0.55)
    sketch.shape(box(-30, -14, 44, 28) if is_open else disc(0, 0, 12), darker(paint, 0.5))


def _helicopter(sketch: Sketch, paint: Rgb, is_open: bool) -> None:
    sketch.rod("M-10-19H26M-10 19H26M-2-19V19M17-19V19", IRON, 2.2)
    sketch.shape(box(-39, -10, 6, 20), lighter(paint, 0.3))
    sketch.shape("M-10-6L-44-2V2L-10 6Z", paint)
    sketch.shape("M-16 0Q-16-15 6-15Q38-14 38 0T6 15Q-16 15-16 0Z", paint)
    sketch.shape("M20-11Q35-8 35 0T20 11Q24 0 20-11Z", GLASS)
    if is_open:
        sketch.shape(box(-5, -14, 20, 28), darker(paint, 0.65))
    sketch.shape(rounded(-12, -6, 26, 12, 5), lighter(paint, 0.3))


def _boat(sketch: Sketch, paint: Rgb, is_open: bool) -> None:
    sketch.shape("M-37-16Q14-31 45 0Q14 31-37 16Z", paint)
    deck = "M-33-13Q12-25 37 0Q12 25-33 13Z"
    _well(sketch, deck, lighter(TIMBER, 0.2), "M-33-7H28M-33 0H36M-33 7H28")
    if is_open:
        sketch.rod("M-20-14V14M-2-16V16M16-12V12", LEATHER, 4)
    else:
        sketch.shape("M2-11L11-8V8L2 11Z", GLASS)
        sketch.shape(rounded(-24, -11, 28, 22, 3), EMBLEM)
        sketch.fill(box(-24, -3, 28, 6), paint)


def _cart(sketch: Sketch, paint: Rgb, is_open: bool) -> None:
    sketch.rod("M-22-24V24M8-24V24M18-8L43-5M18 8L43 5M37-11V11", TIMBER, 2.6)
    sketch.rod("M-31-24h18M-31 24h18M-1-24h18M-1 24h18", lighter(IRON), 4)
    sketch.shape(box(-35, -19, 58, 38), paint)
    _well(sketch, box(-32, -15, 52, 30), TIMBER, "M-32-7H20M-32 0H20M-32 7H20")
    sketch.rod("M16-14V14", LEATHER, 5)
    if not is_open:
        sketch.shape("M-37-20q8 3 16 0q8 3 16 0q8 3 16 0V20q-8-3-16 0q-8-3-16 0q-8-3-16 0Z", CANVAS)
        sketch.fill(box(-37, 9, 48, 10), OUTLINE, 0.14)
        sketch.stroke("M-21-18V18M-5-18V18", paint, 3.5)


def _plain(sketch: Sketch, paint: Rgb, is_open: bool) -> None:
    sketch.shape("M-35-15L-29-22H18L39-9V9L18 22H-29L-35 15Z", paint)
    sketch.fill("M18-22L39-9V9L18 22Z", WHITE, 0.22)
    sketch.stroke("M24-8L31 0 24 8", EMBLEM, 3)
    deck = darker(paint, 0.6) if is_open else lighter(paint, 0.25)
    _well(sketch, rounded(-29, -16, 43, 32, 3), deck, "M-15-15V15M0-15V15")


# How each is drawn, and how far ahead its first gun stands.
_PLANS: dict[Body, tuple[Callable[[Sketch, Rgb, bool], None], float]] = {
    "car": (_car, 21),
    "truck": (_truck, 19),
    "tank": (_tank, -1),
    "helicopter": (_helicopter, 29),
    "boat": (_boat, 22),
    "cart": (_cart, 18),
    "transport": (_plain, 18),
}
