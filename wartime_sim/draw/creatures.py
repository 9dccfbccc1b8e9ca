"""Beasts, flyers and drones: from above on a base of radius 50, and face to face on a card."""

from collections.abc import Callable

from wartime_sim.draw.palette import (
    BLOOD,
    EMBLEM,
    FUR,
    GLOW,
    GOLD,
    HIDE,
    IRON,
    OUTLINE,
    RUBBER,
    STEEL,
    WHITE,
    Rgb,
    darker,
    lighter,
    mix,
)
from wartime_sim.draw.sketch import Sketch, disc, oval, rounded
from wartime_sim.model.measures import heading

Drawing = Callable[[Sketch, Rgb], None]


def _beast(sketch: Sketch, cloth: Rgb) -> None:
    sketch.shape("M-22-4Q-36-2-42 14Q-26 14-20 4Z", darker(FUR, 0.15))
    sketch.rod(
        "M6-9L16-19 24-18M6 9L10 19 16 20M-16-9L-22-19-30-18M-16 9L-12 19-6 20", darker(FUR), 6
    )
    sketch.shape("M16 0Q16-16 2-15L-8-11Q-27-15-27 0T-8 11L2 15Q16 16 16 0Z", lighter(FUR, 0.15))
    sketch.fill("M10 0L0-7-1-3-11-6-10-2-23 0-10 2-11 6-1 3 0 7Z", darker(FUR, 0.35))
    sketch.rod("M11-11Q6 0 11 11", cloth, 4.5)
    sketch.shape("M18-5L12-15 25-9ZM18 5L12 15 25 9Z", darker(FUR))
    sketch.shape("M14 0Q15-12 28-8L40-3V3L28 8Q15 12 14 0Z", lighter(FUR, 0.4))
    sketch.fill(disc(40, 0, 2.8) + disc(28, -4, 1.6) + disc(28, 4, 1.6), OUTLINE)


def _worm(sketch: Sketch, cloth: Rgb) -> None:
    flesh = _flesh(cloth)
    for x, y, size in ((-36, 6, 5), (-29, 13, 7), (-19, 14, 9), (-10, 6, 10), (-3, -5, 11),
                       (8, -8, 12), (20, -2, 13)):  # fmt: skip
        sketch.shape(disc(x, y, size), flesh)
    sketch.shape(oval(29, 0, 7, 11), darker(BLOOD, 0.6))
    sketch.fill("M27-9l12 3-11 3ZM27 9l12-3-11-3Z", WHITE)


def _flesh(cloth: Rgb) -> Rgb:
    return lighter(mix(HIDE, cloth, 0.4), 0.35)


def _flyer(sketch: Sketch, cloth: Rgb) -> None:
    sketch.shape("M-10-4L-36-13-33-4-39 0-33 4-36 13-10 4Z", EMBLEM)
    for _ in sketch.both_sides():
        sketch.shape(
            "M10-5Q24-26 4-47L1-39-6-44-6-34-14-36-11-27-19-25-13-18-18-13-9-4Z",
            lighter(cloth, 0.45),
        )
        sketch.fill("M10-5Q22-24 6-42Q4-22-7-5Z", cloth)
    sketch.shape(oval(0, 0, 19, 8.5), lighter(cloth, 0.15))
    sketch.shape("M26-4L38 0 26 4Z", GOLD)
    sketch.shape(oval(20, 0, 9, 7), WHITE)


def _drone(sketch: Sketch, cloth: Rgb) -> None:
    sketch.rod("M-20-20L20 20M20-20L-20 20", IRON, 5)
    for x in (-20, 20):
        for y in (-20, 20):
            sketch.fill(disc(x, y, 13), WHITE, 0.3)
            sketch.rod(disc(x, y, 13), STEEL, 1.6)
            sketch.rod(f"M{x - 8} {y - 5}l16 10", EMBLEM, 2.4)
    sketch.shape("M-15-8L6-11 19-5V5L6 11-15 8Z", lighter(cloth, 0.2))
    sketch.shape(disc(13, 0, 4), GLOW)


def _beast_face(sketch: Sketch, cloth: Rgb) -> None:
    sketch.shape("M-52 62L-44 38-50 36-34 8H34L50 36 44 38 52 62Z", darker(FUR, 0.25))
    sketch.rod("M-34 32Q0 60 34 32", cloth, 9)
    sketch.shape(disc(0, 52, 5), GOLD)
    # Turned, so that the mirror is left to right: x runs down the face.
    with sketch.placed(turn=90):
        for _ in sketch.both_sides():
            sketch.shape("M-28 8L-55 30Q-34 39-14 31Z", darker(FUR, 0.15))
            sketch.fill("M-28 16L-46 29Q-34 33-22 29Z", darker(BLOOD, 0.6))
        for _ in sketch.both_sides():
            sketch.stroke(
                cheek := "M-35 0Q-35 26-14 33L2 43 3 35 16 39 15 29 26 28 37 0", OUTLINE, 2.2
            )
            sketch.fill(cheek + "V-.5H-35Z", FUR)
        for _ in sketch.both_sides():
            sketch.fill("M-4 7L2 32 14 27 24 25 36-.3H0Z", lighter(FUR, 0.6))
            sketch.fill("M-35-.3V8L-14 5 8 6V-.3Z", darker(FUR, 0.25))
            sketch.shape("M-6 8L-15 23Q-4 23-6 8Z", GOLD)
            sketch.fill(disc(-8.5, 16, 2.2), OUTLINE)
            sketch.shape("M24 5L34 8 22 12Z", WHITE)
            sketch.stroke("M16 0H21Q27 8 18 16", OUTLINE, 1.8)
    sketch.shape("M-8 8Q0 5 8 8Q6 16 0 17Q-6 16-8 8Z", RUBBER)


def _worm_face(sketch: Sketch, cloth: Rgb) -> None:
    flesh = _flesh(cloth)
    for ring, (x, y) in enumerate(((-30, 62), (-27, 47), (-20, 32), (-11, 18), (-3, 4))):
        sketch.shape(oval(x, y, 31, 19), darker(flesh, 0.4 - 0.08 * ring))
    with sketch.placed(6, -14):
        sketch.shape(disc(0, 0, 35), flesh)
        sketch.shape(disc(0, 0, 27), darker(BLOOD, 0.45))
        sketch.fill(disc(0, 0, 14), OUTLINE)
        for turn in range(0, 360, 30):
            corners = (heading((0, 0), turn + a, r) for a, r in ((-11, 27), (0, 13), (11, 27)))
            sketch.shape("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in corners) + "Z", EMBLEM)


def _flyer_face(sketch: Sketch, cloth: Rgb) -> None:
    with sketch.placed(turn=90):
        for _ in sketch.both_sides():
            wing = "M30 20Q-10 36-46 88L-24 83-24 93-4 80 0 90 14 73 22 80 30 62 42 66 62 24Z"
            sketch.shape(wing, lighter(cloth, 0.3))
            sketch.fill("M30 20Q-10 36-42 83Q10 62 58 24Z", cloth)
    sketch.shape("M-36 62Q-36 22-20 12H20Q36 22 36 62Z", darker(cloth, 0.15))
    sketch.shape(
        "M20-22Q14-44-10-40L-34-38-26-30-36-20-27-16-30 34-18 27-11 42 0 31 11 42"
        "L17 27 28 33Q18 8 22-6Z",
        EMBLEM,
    )
    sketch.fill("M-27-16L-30 34-18 27-11 42Q-20 10-14-24Z", OUTLINE, 0.12)
    sketch.shape("M18-24Q46-22 42 4Q36-5 28-4L8-6Q18-12 18-24Z", GOLD)
    sketch.stroke("M10-7Q26-12 37-5", OUTLINE, 1.2)
    sketch.shape(disc(5, -20, 4.5), GOLD)
    sketch.fill(disc(6, -20, 2.3), OUTLINE)
    sketch.stroke("M-4-27L14-22", OUTLINE, 2.6)


def _drone_face(sketch: Sketch, cloth: Rgb) -> None:
    sketch.rod("M-18 12L-30 36h-8M18 12L30 36h8M-56-12L-24-2H24L56-12", IRON, 4.5)
    for x in (-56, 56):
        sketch.shape(rounded(x - 6, -26, 12, 20, 3), STEEL)
        sketch.fill(oval(x, -29, 32, 5), WHITE, 0.25)
        sketch.rod(f"M{x - 24} -30l48 2", EMBLEM, 1.8)
    sketch.shape("M-32-6L-20-22H20L32-6 22 14H-22Z", lighter(cloth, 0.15))
    sketch.fill("M-32-6L-20-22H20L32-6Z", WHITE, 0.22)
    sketch.shape(disc(0, 10, 15), RUBBER)
    sketch.glow(0, 10, 14, GLOW, 0.7)
    sketch.shape(disc(0, 10, 7), GLOW)
    sketch.fill(disc(-2, 8, 2.2), WHITE)


FROM_ABOVE: dict[str, Drawing] = {"beast": _beast, "worm": _worm, "flyer": _flyer, "drone": _drone}
FACES: dict[str, Drawing] = {
    "beast": _beast_face,
    "worm": _worm_face,
    "flyer": _flyer_face,
    "drone": _drone_face,
}
