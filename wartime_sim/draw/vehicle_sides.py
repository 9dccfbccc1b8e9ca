"""Transports seen from the side for their cards, facing right, in a box 180 by 120."""

from wartime_sim.draw.creatures import Drawing
from wartime_sim.draw.palette import (
    CANVAS,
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
)
from wartime_sim.draw.sketch import Sketch, box, disc, oval, rounded
from wartime_sim.model.measures import heading


def _shadow(sketch: Sketch) -> None:
    sketch.fill(oval(0, 45, 82, 6), OUTLINE, 0.45)


def _wheels(sketch: Sketch, radius: float, *places: float) -> None:
    for x in places:
        sketch.shape(disc(x, 44 - radius, radius), RUBBER)
        sketch.shape(disc(x, 44 - radius, radius * 0.52), STEEL)
        sketch.fill(disc(x, 44 - radius, radius * 0.2), IRON)


def _car(sketch: Sketch, paint: Rgb) -> None:
    _shadow(sketch)
    sketch.shape(rounded(-79, -8, 12, 28, 4), RUBBER)
    sketch.shape("M-68 28V-4L-62-28H14L30-4 68 1Q74 3 74 12V28Z", paint)
    sketch.fill(box(-68, 17, 142, 11), OUTLINE, 0.25)
    sketch.shape("M-59-5L-55-22H-27V-5ZM-21-5V-22H11L22-5Z", GLASS)
    sketch.stroke("M-64 1H30L64 5", WHITE, 2, 0.35)
    sketch.stroke("M-24 0V24H20V0M-18 7h7", OUTLINE, 1.2, 0.6)
    sketch.shape(oval(71, 9, 3, 4.5), GOLD)
    sketch.rod("M-72 27H78", IRON, 4)
    _wheels(sketch, 16, -42, 46)


def _truck(sketch: Sketch, paint: Rgb) -> None:
    _shadow(sketch)
    sketch.shape(rounded(-80, -40, 102, 48, 9), CANVAS)
    sketch.stroke("M-56-39V0M-30-39V0M-4-39V0", LEATHER, 1.6, 0.5)
    sketch.shape(box(-80, 0, 102, 22), darker(paint, 0.15))
    sketch.stroke("M-79 8H21M-79 15H21", OUTLINE, 1, 0.4)
    sketch.shape("M26 26V-28H52L61-4 78 0Q82 2 82 26Z", paint)
    sketch.shape("M32-5V-22H48L54-5Z", GLASS)
    sketch.shape(oval(79, 8, 3, 4), GOLD)
    sketch.rod("M-80 25H84", IRON, 4)
    _wheels(sketch, 14, -58, -27, 56)


def _tank(sketch: Sketch, paint: Rgb) -> None:
    _shadow(sketch)
    sketch.rod("M-38-22L-44-52", IRON, 1)
    sketch.rod("M14-17L78-21", lighter(paint, 0.35), 6)
    sketch.rod("M76-21h7", IRON, 9)
    sketch.shape(rounded(-28, -37, 22, 10, 3), darker(paint))
    sketch.shape("M-48-4L-43-26-30-30H6L24-22V-4Z", lighter(paint, 0.18))
    sketch.shape("M-76 16L-70-4H44L74 12V16Z", paint)
    sketch.stroke("M-38-24H4M-66 0H42", WHITE, 2, 0.35)
    sketch.shape("M-66 14H64Q80 18 70 32L58 44H-58L-72 32Q-82 18-66 14Z", RUBBER)
    for x in range(-54, 55, 18):
        sketch.shape(disc(x, 32, 8), IRON)
        sketch.fill(disc(x, 32, 3), STEEL)
    sketch.shape("M-76 12H74L70 22H-72Z", darker(paint, 0.22))
    sketch.fill(disc(-14, -15, 5), WHITE, 0.85)


def _helicopter(sketch: Sketch, paint: Rgb) -> None:
    sketch.rod("M2 24L-2 38M40 24l4 14M-16 38H58l6-5M16-24V-38", IRON, 3)
    sketch.shape("M-10-12L-68-8-76-28H-84L-80 2-8 14Z", darker(paint, 0.12))
    sketch.fill(disc(-78, -14, 15), WHITE, 0.2)
    sketch.rod("M-87-23l18 18", STEEL, 2)
    sketch.shape(rounded(-8, -29, 42, 16, 6), darker(paint))
    sketch.shape("M-18-8Q-14-20 4-20H34Q62-16 72 10Q72 27 46 27H6Q-18 24-18-8Z", paint)
    sketch.fill("M-13 14H71Q68 27 46 27H6Q-8 25-13 14Z", OUTLINE, 0.25)
    sketch.shape("M34-15Q56-12 65 7H34Z" + rounded(4, -13, 22, 18, 3), GLASS)
    sketch.fill(oval(16, -39, 74, 6), WHITE, 0.2)
    sketch.rod("M-52-41L84-37", STEEL, 2.4)


def _boat(sketch: Sketch, paint: Rgb) -> None:
    sketch.rod("M-16-22V-50", STEEL, 2)
    sketch.shape("M-17-50l-20 6 20 6Z", lighter(paint))
    sketch.shape("M-42 12V-20H10L26 10Z", CANVAS)
    sketch.shape("M-35-14h16v12h-16ZM-13-14H6l6 12h-25Z", GLASS)
    sketch.rod("M-46-22H13", paint, 4)
    sketch.shape("M-76 10Q20 12 82-4Q72 28 52 40H-68Z", paint)
    sketch.rod("M-76 10Q20 12 82-4", TIMBER, 3.5)
    sketch.stroke("M-72 22Q20 24 73 11", WHITE, 2.5, 0.7)
    waves = "M-240 36" + "q10 6 20 0t20 0" * 12
    sketch.fill(waves + "V120H-240Z", darker(GLASS, 0.62))
    sketch.stroke(waves, GLASS, 2)


def _cart(sketch: Sketch, paint: Rgb) -> None:
    _shadow(sketch)
    sketch.rod("M40 14L86 22", TIMBER, 4)
    sketch.shape("M-62-4L-70-40Q-52-36-38-43Q-18-37 2-43Q16-36 36-40L28-4Z", CANVAS)
    sketch.stroke("M-36-4L-38-41M1-4L2-41", paint, 6)
    sketch.shape("M-68-6H50L44 20H-64Z", TIMBER)
    sketch.stroke("M-66 3H47M-65 11H45", LEATHER, 1.2)
    for x in (-40, 22):
        for turn in range(0, 360, 45):
            sketch.rod("M{} 24L{} {}".format(x, *heading((x, 24), turn, 18)), CANVAS, 1.6)
        sketch.rod(disc(x, 24, 19), lighter(TIMBER, 0.15), 3.5)
        sketch.shape(disc(x, 24, 4.5), paint)


def _carrier(sketch: Sketch, paint: Rgb) -> None:
    _shadow(sketch)
    sketch.shape(rounded(-30, -31, 30, 10, 3), darker(paint))
    sketch.shape("M-74 6L-64-24H34L78 6 64 28H-68Z", paint)
    sketch.fill("M-74 6H78L64 28H-68Z", OUTLINE, 0.25)
    sketch.shape("M22-17H33L49-6H22Z" + box(-50, -14, 16, 6) + box(-18, -14, 16, 6), GLASS)
    _wheels(sketch, 14, -46, -4, 40)


FROM_THE_SIDE: dict[str, Drawing] = {
    "car": _car,
    "truck": _truck,
    "tank": _tank,
    "helicopter": _helicopter,
    "boat": _boat,
    "cart": _cart,
    "transport": _carrier,
}
