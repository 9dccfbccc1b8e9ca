"""Miniatures seen from above, facing right, on a base of radius 50."""

from collections.abc import Sequence
from typing import Literal

from wartime_sim.draw import creatures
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
    SKINS,
    STEEL,
    TIMBER,
    WHITE,
    Rgb,
    darker,
    lighter,
)
from wartime_sim.draw.sketch import Sketch, box, disc, oval
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Profile, Role, Weapon
from wartime_sim.model.table import Miniature

Guise = Role | Literal["lord", "axeman", "worm"]  # a lord is a leader of the age of swords
ROLE_OF: dict[Guise, Role] = {"lord": "leader", "axeman": "fighter", "worm": "beast"}

_OLD_ARMS = {"sword", "axe", "spear", "club", "bow", "crossbow", "spell"}
_GUNS = {"rifle", "sniper", "pistol", "machine_gun", "shotgun", "launcher"}
_HANDS: dict[Guise, tuple[Point, Point]] = {  # left, right
    "leader": ((10, -23), (24, 11)),
    "grenadier": ((22, -16), (8, 27)),
    "medic": ((16, -19), (16, 19)),
    "scout": ((18, -15), (18, 16)),
    "fighter": ((15, -18), (13, 21)),
    "axeman": ((15, -18), (13, 21)),
    "lord": ((15, -18), (13, 21)),
    "spearman": ((15, -18), (10, 20)),
    "archer": ((29, -2), (9, 7)),
    "mage": ((20, -18), (16, 20)),
    "brute": ((20, -22), (14, 26)),
}
_ON_A_GUN = ((25, 6), (12, 13))


def guise_of(miniature: Miniature) -> Guise:
    return guise_with(miniature.profile, miniature.weapons)


def guise_with(profile: Profile, weapons: Sequence[Weapon]) -> Guise:
    if profile.role == "beast" and -1 in profile.levels:
        return "worm"
    arms = [weapon.look for weapon in weapons if not weapon.ranged]
    if profile.role == "fighter" and arms[:1] == ["axe"]:
        return "axeman"
    if profile.role != "leader":
        return profile.role
    looks = {weapon.look for weapon in weapons}
    return "lord" if (looks & _OLD_ARMS or profile.spells) and not looks & _GUNS else "leader"


def add_figure(sketch: Sketch, role: Guise, cloth: Rgb) -> None:
    if role in creatures.FROM_ABOVE:
        creatures.FROM_ABOVE[role](sketch, cloth)
        return
    if role == "spirit":
        _spirit(sketch, cloth)
        return
    _back(sketch, role, cloth)
    big = role == "brute"
    hands = _HANDS.get(role, _ON_A_GUN)
    for shoulder, (x, y) in zip((-19, 19), hands, strict=True):
        arm = f"M-5 {shoulder}Q{x / 2} {shoulder * 1.25} {x} {y}"
        sketch.rod(arm, HIDE if big else cloth, 13 if big else 8.5)
    sketch.shape(oval(-6, 0, 17 if big else 12, 28 if big else 24), cloth)
    sketch.fill(oval(-8, 0, 6, 20), WHITE, 0.2)
    for x, y in hands:
        sketch.shape(disc(x, y, 7 if big else 4.4), HIDE if big else SKINS[0])
    _held(sketch, role, cloth)
    _head(sketch, role, cloth)


def add_fallen(sketch: Sketch, cloth: Rgb) -> None:
    sketch.rod("M-6-5L-20-13-31-10M-6 5L-30 11", darker(cloth), 9)
    sketch.rod("M12-9L14-23 25-26M12 9L4 22-6 26", cloth, 7)
    sketch.rod("M-4 0H9", cloth, 19)
    sketch.shape(disc(26, 2, 9), SKINS[0])


def _spirit(sketch: Sketch, cloth: Rgb) -> None:
    pale = lighter(cloth, 0.7)
    sketch.fill(disc(0, 0, 36), GLOW, 0.25)
    sketch.rod("M0-17Q16-26 28-13M0 17Q16 26 28 13", pale, 6)
    sketch.shape("M4-22Q-16-28-32-17l12 6Q-28-4-38 2L-20 6l-10 13Q-12 28 4 22Q16 0 4-22Z", pale)
    sketch.shape(disc(3, 0, 12), WHITE)
    sketch.fill(disc(9, -4.5, 2.6) + disc(9, 4.5, 2.6), OUTLINE)


def _back(sketch: Sketch, role: Guise, cloth: Rgb) -> None:
    if role in ("leader", "lord", "marksman", "mage", "scout"):
        cape = "M-6-23Q-26-26-32-13l3 6-6 7 6 7-3 6Q-26 26-6 23Z"
        sketch.shape(cape, OLIVE if role == "marksman" else darker(cloth, 0.25))
    elif role == "archer":
        sketch.rod("M-20-10L-24 14", LEATHER, 9)
        sketch.rod("M-22 19v6M-27 18l-2 6", EMBLEM, 2.5)
    elif role in ("soldier", "gunner", "grenadier", "medic"):
        sketch.shape(box(-29, -13, 16, 26), EMBLEM if role == "medic" else OLIVE)


def _held(sketch: Sketch, role: Guise, cloth: Rgb) -> None:
    match role:
        case "soldier" | "marksman":
            sketch.rod(f"M20 8L{47 if role == 'marksman' else 40} 5", STEEL, 3)
            sketch.rod("M2 12L28 7", TIMBER, 5.5)
            if role == "marksman":
                sketch.rod("M13 10l10-2", STEEL, 5)
        case "gunner":
            sketch.rod("M17 8L19-12", GOLD, 6)
            sketch.rod("M38-2l-3 8 5 7M20 8L44 5", STEEL, 3.5)
            sketch.rod("M4 12L29 7", lighter(IRON), 9)
        case "leader":
            sketch.rod("M25 11L39 8", STEEL, 4.5)
            sketch.rod("M-8-20h5M-8 20h5", GOLD, 5)
        case "grenadier":
            sketch.shape(oval(14, 27, 8, 6.5), lighter(OLIVE))
        case "medic":
            sketch.shape(box(16, -13, 13, 26), EMBLEM)
        case "scout":
            sketch.shape("M21 13L38 11 22 19Z", STEEL)
        case "fighter" | "axeman" | "spearman" | "lord":
            if role == "axeman":
                sketch.rod("M8 23L41 8", TIMBER, 3.5)
                sketch.shape("M31 11l6-3 9 11Q41 27 31 26Z", STEEL)
            elif role != "spearman":
                sketch.shape("M17 15L38 6l7 1-4 6L19 22Z", STEEL)
                sketch.rod("M15 12l6 13", GOLD, 3)
            else:
                sketch.rod("M-30 26L34 15", TIMBER, 3.5)
                sketch.shape("M29 16l5-6 15 2-13 8Z", STEEL)
            with sketch.placed(19, -17, -35):
                sketch.shape(oval(0, 0, 7, 17), lighter(cloth, 0.6))
                sketch.shape(oval(2, 0, 3, 4.5), GOLD)
        case "archer":
            sketch.stroke("M16-29L8 3 18 27", EMBLEM, 1.2)
            sketch.rod("M16-29Q46-2 18 27", TIMBER, 3.8)
            sketch.rod("M9 2L42-2", EMBLEM, 1.6)
        case "mage":
            sketch.rod("M-8 28L30 15", TIMBER, 4)
            sketch.fill(disc(32, 14, 12), GLOW, 0.4)
            sketch.shape(disc(32, 14, 6), GLOW)
        case "brute":
            sketch.shape("M10 26L30-2q6-6 12-1t1 12L15 30Z", TIMBER)


def _head(sketch: Sketch, role: Guise, cloth: Rgb) -> None:
    match role:
        case "mage":
            sketch.shape(disc(-3, 0, 18), lighter(cloth, 0.25))
            sketch.shape(disc(-3, 0, 10), GOLD)
            sketch.shape("M-2-8a8 8 0 0 1 0 16Q-12 8-22-3Q-10-9-2-8Z", lighter(cloth, 0.5))
        case "brute":
            sketch.shape("M0-9Q4-24 20-17Q10-16 9-6ZM0 9Q4 24 20 17Q10 16 9 6Z", EMBLEM)
            sketch.shape(disc(3, 0, 12), lighter(HIDE, 0.2))
        case "scout" | "archer" | "marksman":
            hood = lighter(OLIVE, 0.25) if role == "marksman" else lighter(cloth, 0.5)
            sketch.shape("M-2-11.5a11.5 11.5 0 0 1 0 23Q-12 11-21 0Q-12-11-2-11.5Z", hood)
            sketch.stroke("M-16 0H3", OUTLINE, 1.2, 0.4)
        case "fighter" | "axeman" | "spearman":
            sketch.shape(disc(-2, 0, 12), STEEL)
            sketch.rod("M-17 0H4", IRON if role == "spearman" else BLOOD, 3.5)
        case "lord":
            sketch.shape(disc(-2, 0, 12.5), GOLD)
            sketch.shape(disc(-2, 0, 7.5), STEEL)
            sketch.fill(disc(8, 0, 2.4), BLOOD)
        case "medic":
            sketch.shape(disc(-2, 0, 12.5), WHITE)
            sketch.stroke("M-8 0H4M-2-6V6", darker(cloth), 4.5)
        case "leader":
            sketch.shape(oval(7, 0, 8, 9), IRON)
            sketch.shape(disc(-3, 0, 12), GOLD)
        case _:
            sketch.shape(oval(-1, 0, 13.5, 12.5), lighter(cloth, 0.3))
            sketch.fill(disc(-2, 0, 9), lighter(cloth, 0.6))
