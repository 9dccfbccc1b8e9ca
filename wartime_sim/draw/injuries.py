"""Detailed wounds on a miniature's card: the body, and the track of twelve boxes."""

from functools import lru_cache

import pygame

from wartime_sim.draw.fonts import text
from wartime_sim.draw.palette import (
    BLOOD,
    BRUISE,
    DIM,
    FLAME,
    GOLD,
    HARM,
    IRON,
    LINE,
    OUTLINE,
    RAISED,
    WHITE,
    WINDOW,
    Rgb,
    darker,
    mix,
)
from wartime_sim.draw.sketch import Sketch, disc, oval, rounded, stamp
from wartime_sim.model.injuries import BOXES, MORTAL, Injury, Location, Severity, Track, box_penalty
from wartime_sim.model.measures import Point

SEVERITY_COLOURS: dict[Severity, Rgb] = {
    "none": IRON,
    "bruises": BRUISE,
    "light": GOLD,
    "serious": FLAME,
    "grave": BLOOD,
    "mortal": darker(BLOOD, 0.45),
}

# In a box 60 by 100 round the origin.
_PARTS: dict[Location, str] = {
    "legs": "M-11 6H11L12.5 26 11 43 15 46V48H4.5L3.5 27 0 13-3.5 27-4.5 48H-15V46L-11 43-12.5 26Z",
    "arms": "M-13-28Q-19-27-20-19L-23-8-27 7Q-25 13-21 9L-16-6-12-17Z"
    "M13-28Q19-27 20-19L23-8 27 7Q25 13 21 9L16-6 12-17Z",
    "torso": "M-3.5-33H3.5V-30L13-28Q13-16 10-6L11 6Q0 11-11 6L-10-6Q-13-16-13-28L-3.5-30Z",
    "head": oval(0, -40, 7.5, 8.7),
}
# A blow to the whole body is marked beside it.
_SPOTS: dict[Location, tuple[Point, ...]] = {
    "head": ((0, -41), (8, -44), (-8, -44), (8, -35), (-8, -35)),
    "torso": ((-4, -21), (4, -11), (-4, -1), (6, -23), (-6, -11), (6, 0)),
    "arms": ((-18, -16), (18, -16), (-23, 0), (23, 0), (-16, -26), (16, -26)),
    "legs": ((-7, 18), (7, 22), (-8, 34), (8, 38), (7, 11), (-8, 44)),
    "body": ((-23, -42), (23, -42), (-23, 24), (23, 24), (-23, 38), (23, 38)),
}


@lru_cache(maxsize=32)
def body_diagram(injuries: tuple[Injury, ...], size: tuple[int, int]) -> pygame.Surface:
    """A part takes the colour of its worst injury. Each has a mark, with a dot for each point.

    A blunt injury's mark is round, and any other's is a diamond.
    """
    sketch = Sketch(size, min(size[0] / 62, size[1] / 102), ink=0.8)
    worst_first = sorted(injuries, key=lambda each: -each.points)
    at = {place: [each for each in worst_first if each.location == place] for place in _SPOTS}
    for path in _PARTS.values() if at["body"] else ():
        sketch.stroke(path, SEVERITY_COLOURS[at["body"][0].severity], 4.5)
    for place, path in _PARTS.items():
        colour = SEVERITY_COLOURS[at[place][0].severity] if at[place] else IRON
        sketch.shape(path, mix(IRON, colour, 0.7))
    for place, spots in _SPOTS.items():
        for injury, spot in reversed(list(zip(at[place], spots, strict=False))):
            with sketch.placed(*spot):
                _mark(sketch, injury)
    return sketch.render()


def _mark(sketch: Sketch, injury: Injury) -> None:
    outline = disc(0, 0, 5) if injury.blunt else "M0-6.3L6.3 0 0 6.3-6.3 0Z"
    sketch.stroke(outline, WHITE, 2.8)
    sketch.shape(outline, SEVERITY_COLOURS[injury.severity])
    if injury.points >= MORTAL:
        sketch.stroke("M-2-2L2 2M2-2L-2 2", WHITE, 1.5)
        return
    dots = {1: ((0, 0),), 2: ((-1.9, 0), (1.9, 0))}.get(
        injury.points, ((0, -2), (-1.9, 1.2), (1.9, 1.2))
    )
    sketch.fill("".join(disc(x, y, 1.3) for x, y in dots), WHITE if injury.points > 2 else OUTLINE)


@lru_cache(maxsize=32)
def track_picture(track: Track, size: tuple[int, int]) -> pygame.Surface:
    """The boxes in pairs over their penalties. A wound fills a box, and a bruise its centre."""
    width, height = size
    pair = width / (BOXES // 2)
    radius = min(pair * 0.2, height * 0.23)
    row = radius + height * 0.07
    reached = (track.marked - 1) // 2
    sketch = Sketch(size, 1)
    with sketch.placed(-width / 2, -height / 2):
        for step in range(BOXES // 2):
            plate = rounded(step * pair + 1, 0.5, pair - 2, height - 1, radius * 0.7)
            sketch.fill(plate, mix(RAISED, BLOOD, 0.3) if step == reached else RAISED)
        for index, mark in enumerate(track.boxes):
            x = (index // 2 + 0.5) * pair + (radius + 0.5) * (1 if index % 2 else -1)
            sketch.fill(
                disc(x, row, radius), {"wound": HARM, "bruise": BRUISE, "clear": IRON}[mark]
            )
            if mark != "wound":
                sketch.fill(disc(x, row, radius * 0.8), WINDOW)
                sketch.fill(
                    disc(x, row, radius * (0.52 if mark == "bruise" else 0.25)),
                    BRUISE if mark == "bruise" else LINE,
                )
    picture = sketch.render()
    px = round(min(pair * 0.42, (height - row - radius) * 0.78))
    for step in range(BOXES // 2):
        figure = str(box_penalty(2 * step + 1)).replace("-", "−")
        words = text(figure, px, WHITE if step == reached else DIM, "bold")
        stamp(picture, words, ((step + 0.5) * pair, (height + row + radius) / 2))
    return picture
