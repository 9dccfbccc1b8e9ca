"""A bust for the head of a miniature's card, drawn in a box 120 high round the origin."""

import random
from functools import lru_cache
from typing import NamedTuple

import pygame

from wartime_sim.draw import creatures, vehicle_sides
from wartime_sim.draw.figures import Guise, guise_of
from wartime_sim.draw.palette import (
    BLOOD,
    EMBLEM,
    GLOW,
    GOLD,
    HIDE,
    IRON,
    LEATHER,
    OLIVE,
    OUTLINE,
    SIDES,
    SKINS,
    STEEL,
    TIMBER,
    WHITE,
    Rgb,
    darker,
    lighter,
    mix,
    rgb,
)
from wartime_sim.draw.sketch import Sketch, box, disc, oval
from wartime_sim.draw.vehicles import Body, body_of
from wartime_sim.draw.weapons import add_weapon
from wartime_sim.model.profiles import WeaponLook
from wartime_sim.model.scenario import Colour
from wartime_sim.model.table import Miniature

_HAIRS = tuple(map(rgb, (0x2A2220, 0x56351F, 0x8A4524, 0xC49A4E, 0x3A2A22, 0xB5B2AC)))
_IRISES = tuple(map(rgb, (0x4A2E1A, 0x3C6E8F, 0x4C6B3A, 0x2A2220)))
_CARRIED: dict[Guise, WeaponLook] = {
    "soldier": "rifle",
    "marksman": "sniper",
    "gunner": "machine_gun",
    "grenadier": "launcher",
    "fighter": "sword",
    "lord": "sword",
    "spearman": "spear",
    "archer": "bow",
    "brute": "club",
}
_HOODED = ("marksman", "scout", "archer", "spirit")
_FACE = "M-19-18Q-19-36 0-36T19-18V-4Q18 9 8 17Q0 21-8 17Q-18 9-19-4Z"
_DOME = "M-24-16C-27-53 27-53 24-16Q0-25-24-16Z"
_GLINT = "M-17-29Q-14-38-4-40"


class _Sitter(NamedTuple):
    role: Guise
    cloth: Rgb
    skin: Rgb
    hair: Rgb


def portrait_of(miniature: Miniature, colour: Colour, size: tuple[int, int]) -> pygame.Surface:
    return portrait(body_of(miniature.profile) or guise_of(miniature), colour, size, miniature.id)


@lru_cache(maxsize=64)
def portrait(
    role: Guise | Body, colour: Colour, size: tuple[int, int], seed: str
) -> pygame.Surface:
    """The same seed always gives the same face."""
    chance = random.Random(seed.encode(errors="replace"))
    side = SIDES[colour]
    skin = mix(HIDE, chance.choice(SKINS), 0.25) if role == "brute" else chance.choice(SKINS)
    cloth = lighter(side.rim, 0.6) if role == "spirit" else mix(side.rim, side.centre, 0.42)
    hair = chance.choice(_HAIRS)

    sketch = Sketch(size, size[1] / 120, ink=1.1)
    for radius in range(130, 30, -8):
        sketch.fill(disc(0, 0, radius), side.rim, 0.028)
    ridge = "".join(f"L{x} {chance.randint(22, 42)}" for x in range(-240, 241, 24))
    sketch.fill(f"M-240 62{ridge}V62Z", OUTLINE, 0.28)
    if role == "transport" or role in vehicle_sides.FROM_THE_SIDE:
        with sketch.placed(scale=min(1, size[0] / max(1, size[1]) * 0.65)):
            vehicle_sides.FROM_THE_SIDE[role](sketch, cloth)
    elif role in creatures.FACES:
        creatures.FACES[role](sketch, cloth)
    else:
        _bust(sketch, _Sitter(role, cloth, skin, hair), chance)
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill(darker(side.centre, 0.45))
    picture.blit(sketch.render())
    return picture


def _bust(sketch: Sketch, sitter: _Sitter, chance: random.Random) -> None:
    if sitter.role in _CARRIED:
        with sketch.placed(-44, 6, -108, 1.12):
            add_weapon(sketch, _CARRIED[sitter.role])
    with sketch.placed(0, 4, scale=1.15 if sitter.role == "brute" else 1):
        _body(sketch, sitter)
        with sketch.placed(turn=chance.uniform(-4, 4)):
            _head(sketch, sitter, chance)


def _body(sketch: Sketch, sitter: _Sitter) -> None:
    role, cloth, skin, _ = sitter
    trunk = "M-56 62Q-56 32-30 27L-12 19H12L30 27Q56 32 56 62Z"
    sketch.shape(trunk, skin if role == "brute" else cloth)
    sketch.fill("M12 19L30 27Q56 32 56 62H26Q30 38 12 19Z", OUTLINE, 0.22)
    sketch.shape("M-10 8V23L0 33 10 23V8Z", darker(skin, 0.22))
    if role in ("fighter", "spearman", "brute"):
        sketch.rod("M-28 30L20 64", LEATHER, 7)
        for x in (-41, 41):
            sketch.shape(f"M{x - 18} 52C{x - 20} 18 {x + 20} 18 {x + 18} 52Q{x} 44 {x - 18} 52Z",
                         IRON if role == "brute" else STEEL)  # fmt: skip
            sketch.fill(disc(x - 8, 42, 1.6) + disc(x + 8, 42, 1.6), OUTLINE, 0.6)
    elif role == "lord":
        sketch.shape("M-24 30L0 36 24 30 28 62H-28Z", STEEL)
        sketch.stroke("M0 38V62", WHITE, 2, 0.6)
        with sketch.placed(turn=90):
            for _ in sketch.both_sides():
                sketch.shape("M17 13Q17 40 36 54l1-8 8 1-3-9 7-3-7-6 3-8Q30 20 17 13Z", EMBLEM)
        sketch.rod("M-20 38Q0 54 20 38", GOLD, 2.5)
        sketch.shape(disc(0, 48, 5.5), GOLD)
        sketch.fill(disc(0, 48, 2.6), BLOOD)
    elif role == "mage":
        sketch.rod("M-14 21L0 50 14 21M0 50V62", GOLD, 3)
        sketch.rod("M-58 62L-54-22", TIMBER, 4)
        for radius in (12, 16, 21):
            sketch.fill(disc(-54, -30, radius), GLOW, 0.16)
        sketch.shape("M-54-42l8 12-8 11-8-11Z", GLOW)
    elif role in _HOODED:
        if role != "spirit":
            sketch.rod("M-30 30L14 64", LEATHER, 6)
    else:
        sketch.rod("M-28 30V62M28 30V62", OLIVE, 7)
        sketch.shape("M-11 18L0 34-10 40-20 23ZM11 18L0 34 10 40 20 23Z", lighter(cloth, 0.2))
        if role == "leader":
            sketch.rod("M-48 35l14-6M48 35l-14-6", GOLD, 5)
        elif role == "gunner":
            for each in range(9):
                sketch.rod(f"M{-30 + each * 6} {36 + each * 3}l5-9", GOLD, 3.2)
        elif role == "grenadier":
            with sketch.placed(28, 45, scale=0.7):
                add_weapon(sketch, "grenade")


def _head(sketch: Sketch, sitter: _Sitter, chance: random.Random) -> None:
    role, cloth, skin, hair = sitter
    long_hair = chance.random() < 0.4 and role != "brute"
    if role in _HOODED:
        sketch.shape("M0-52C26-46 35-14 31 14Q24 32 0 37Q-24 32-31 14C-35-14-26-46 0-52Z", cloth)
        sketch.fill(oval(0, -6, 24, 33), darker(cloth, 0.85))
    else:
        if long_hair:
            sketch.shape("M-22-24Q-30 6-25 22Q-16 26-10 18H10Q16 26 25 22Q30 6 22-24Z", hair)
        sketch.shape(oval(-20, -6, 3.5, 6) + oval(20, -6, 3.5, 6), darker(skin, 0.1))
    if role == "spirit":
        for radius in (3, 5, 8):
            sketch.fill(disc(-9, -9, radius) + disc(9, -9, radius), GLOW, (3 / radius) ** 3)
        return
    sketch.shape(_FACE, skin)
    sketch.fill("M10-34Q19-30 19-18V-4Q18 9 8 17L2 19Q15 4 10-34Z", OUTLINE, 0.16)
    _features(sketch, sitter, chance)
    if role != "brute":
        sketch.shape("M-20-10Q-24-39 0-38T20-10L15-22Q2-21-5-27Q-9-21-16-20Z", hair)
    _headgear(sketch, sitter)


def _features(sketch: Sketch, sitter: _Sitter, chance: random.Random) -> None:
    iris = BLOOD if sitter.role == "brute" else chance.choice(_IRISES)
    frown, apart, smile = chance.uniform(0.5, 3), chance.uniform(7.8, 9), chance.uniform(-2, 2.5)
    for way in (-1, 1):
        x = way * apart
        lid = f"M{x - 4.6} -8Q{x} -12.5 {x + 4.6} -8"
        sketch.fill(f"{lid}Q{x} -4.5 {x - 4.6} -8Z", EMBLEM)
        sketch.fill(disc(x + 0.5, -8.3, 2.2), iris)
        sketch.fill(disc(x + 0.5, -8.3, 1.1), OUTLINE)
        sketch.stroke(lid, OUTLINE, 1.2)
        sketch.stroke(f"M{way * 4} {frown - 15}L{way * 14} -15", darker(sitter.hair), 2.3)
    sketch.stroke("M1-6L3 2Q0 4-3 2", darker(sitter.skin, 0.4), 1.3)
    sketch.stroke(f"M-6 10Q0 {10 + smile} 6 9.5", darker(mix(sitter.skin, BLOOD, 0.4), 0.5), 1.7)
    if chance.random() < 0.25:
        sketch.stroke("M-14-3l4 8M-14 2l4-2", mix(sitter.skin, BLOOD, 0.5), 1.1)


def _headgear(sketch: Sketch, sitter: _Sitter) -> None:
    role, cloth = sitter.role, sitter.cloth
    match role:
        case "soldier" | "grenadier" | "medic":
            sketch.stroke("M-20-14Q-19 14 0 20Q19 14 20-14", LEATHER, 1.8)
            sketch.shape(_DOME, EMBLEM if role == "medic" else cloth)
            sketch.stroke(_GLINT, WHITE, 2.5, 0.4)
            sketch.rod("M-26-16Q0-26 26-16", darker(cloth, 0.2), 3)
            if role == "medic":
                sketch.stroke("M-5-33H5M0-38v10", darker(cloth, 0.1), 4)
            elif role == "grenadier":
                sketch.rod("M-22-28Q0-34 22-28", LEATHER, 3)
                sketch.shape(oval(-8, -31, 7, 5) + oval(8, -31, 7, 5), GLOW)
        case "gunner":
            sketch.shape("M20-22l13 4-4 9-3-8-2 12-4-12Z", cloth)
            sketch.shape("M-21-28Q0-35 21-28v9Q0-25-21-19Z", lighter(cloth, 0.15))
        case "leader":
            sketch.shape("M-21-22C-30-48 16-50 30-31Q33-20 21-20Z", lighter(cloth, 0.1))
            sketch.rod("M-20-22Q0-27 20-21", LEATHER, 3)
            sketch.shape("M-10-39l5 5-5 6-5-6Z", GOLD)
        case "lord":
            sketch.shape(
                "M-21-22L-25-45-13-35-10-47-5-37 0-53 5-37 10-47 13-35 25-45 21-22Q0-28-21-22Z",
                GOLD,
            )
            sketch.stroke("M-21-26Q0-32 21-26", darker(GOLD), 1.2)
            sketch.shape("M0-39l3 4-3 4-3-4Z", BLOOD)
        case "marksman" | "scout" | "archer":
            sketch.shape("M-26-10Q-24-42 0-48Q24-42 26-10Q16-28 0-31Q-16-28-26-10Z", cloth)
            sketch.stroke("M-24-15Q-15-30 0-33", WHITE, 1.5, 0.35)
            if role != "archer":
                scarf = OLIVE if role == "marksman" else darker(cloth)
                sketch.shape("M-20-1Q0-5 20-1Q20 18 0 28Q-20 18-20-1Z", scarf)
                sketch.stroke("M-13 7Q0 12 13 7M-9 15Q0 19 9 15", OUTLINE, 1, 0.35)
        case "fighter":
            sketch.shape("M-3-42Q-4-62 18-58Q30-54 32-40Q18-52 4-42Z", lighter(cloth, 0.2))
            sketch.shape("M-23 8V-18C-25-52 25-52 23-18V8L15 13V-14H3L2 1H-2L-3-14H-15V13Z", STEEL)
            sketch.rod("M-22-19H22", GOLD, 2.5)
            sketch.stroke(_GLINT, WHITE, 2.5, 0.7)
        case "spearman":
            sketch.shape(_DOME, STEEL)
            sketch.shape("M-35-14L-22-26Q0-30 22-26L35-14Q0-24-35-14Z", lighter(IRON))
            sketch.stroke(_GLINT, WHITE, 2.5, 0.7)
        case "mage":
            sketch.shape("M-19-24Q-10-52 6-61Q20-62 28-50L14-51Q16-36 20-24Z", cloth)
            sketch.shape("M-40-15Q-24-29 0-29T40-15Q0-24-40-15Z", lighter(cloth, 0.12))
            sketch.rod("M-16-31Q0-35 17-31", GOLD, 3)
        case "brute":
            sketch.shape(
                "M-18-20Q-40-24-34-50Q-30-34-14-33ZM18-20Q40-24 34-50Q30-34 14-33Z", EMBLEM
            )
            sketch.shape("M-21-17C-23-46 23-46 21-17L0-21Z", IRON)
            sketch.shape(box(-9, 9, 18, 3), darker(BLOOD, 0.7))
            sketch.shape("M-11 13L-12 1-6 12ZM11 13L12 1 6 12Z", EMBLEM)
