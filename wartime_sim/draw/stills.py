"""Many pictures of one battle, marked with what happened, as plain pixels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import pygame

from wartime_sim.draw import fixtures, fonts, strokes
from wartime_sim.draw.backdrop import Backdrop
from wartime_sim.draw.palette import (
    BLOOD,
    DIM,
    GOLD,
    HARM,
    OUTLINE,
    SIDES,
    TEXT,
    WHITE,
    WINDOW,
    Rgb,
    lighter,
)
from wartime_sim.draw.picture import Number, picture
from wartime_sim.draw.view import View
from wartime_sim.model.measures import Point, bearing
from wartime_sim.model.scenario import Colour, Scenario
from wartime_sim.model.table import Table

_BAND = 40  # px
_MARGIN = 14


@dataclass
class Traces:
    """What happened on the way to a table."""

    trails: dict[str, list[Point]] = field(default_factory=dict)  # by miniature
    shots: list[tuple[Point, Point]] = field(default_factory=list)
    blasts: list[tuple[Point, float]] = field(default_factory=list)  # each with its radius
    wounds: dict[str, int] = field(default_factory=dict)  # by miniature


class Captions(NamedTuple):
    heading: str
    scores: Sequence[tuple[str, int, Colour]]
    footing: str
    colour: Colour | None = None  # of the footing


class Pixels(NamedTuple):
    size: tuple[int, int]
    rgb: bytes


class Stills:
    """The terrain is painted once, which takes a few seconds."""

    def __init__(
        self, scenario: Scenario, width: int, name: Callable[[str], str], number: Number
    ) -> None:
        backdrop = Backdrop(scenario, wait=True)
        self._picture = partial(picture, name=name, width=width, number=number, backdrop=backdrop)
        self._px = max(11, width // 100)

    def take(self, table: Table, traces: Traces, captions: Captions | None = None) -> Pixels:
        under, over = (partial(layer, table, traces) for layer in (self._under, self._over))
        surface = self._picture(table, under=under, over=over)
        if captions:
            surface = _captioned(surface, captions)
        return Pixels(surface.size, pygame.image.tobytes(surface, "RGB"))

    def _under(self, table: Table, traces: Traces, surface: pygame.Surface, view: View) -> None:
        for unit, trail in traces.trails.items():
            rim = SIDES[table.scenario.side(table[unit].side).colour].rim
            points = [view.to_screen(point) for point in trail]
            if not table[unit].group:  # a group's many trails would blot out the ground
                strokes.line(surface, OUTLINE, points, 4.4)
            strokes.line(surface, lighter(rim, 0.15), points, 1.6 if table[unit].group else 2.4)
        for at, radius in traces.blasts:
            strokes.ring(surface, HARM, view.to_screen(at), radius * view.scale, 2.4, dash=6)

    def _over(self, table: Table, traces: Traces, surface: pygame.Surface, view: View) -> None:
        for shot in traces.shots:
            start, end = map(view.to_screen, shot)
            strokes.line(surface, GOLD, (start, end), 2.2, dash=7)
            strokes.arrow_head(surface, GOLD, end, bearing(start, end), 12)
        # One figure for a whole group, whose members stand too close for one each.
        hurt: dict[str, list[str]] = {}
        group_of = {unit: group.id for group in table.scenario.groups for unit in group.members}
        for unit in traces.wounds:
            hurt.setdefault(group_of.get(unit, unit), []).append(unit)
        taken: list[pygame.Rect] = []
        for members in hurt.values():
            total = sum(traces.wounds[each] for each in members)
            highest = min((table[each] for each in members), key=lambda each: each.at[1])
            x, y = view.to_screen(highest.at)
            plate = fixtures.plate(f"−{total}", self._px, WHITE, BLOOD)
            place = plate.get_rect(midbottom=(x, y - highest.radius * view.scale - 3))
            while place.collidelist(taken) >= 0:
                place.y -= 3
            taken.append(place)
            surface.blit(plate, place.clamp(surface.get_clip()))


def _captioned(table: pygame.Surface, captions: Captions) -> pygame.Surface:
    surface = pygame.Surface((table.width, table.height + 2 * _BAND), depth=32)
    surface.fill(WINDOW)
    surface.blit(table, (0, _BAND))
    right = surface.width - _MARGIN
    for name, points, colour in reversed(captions.scores):
        room = surface.width * 0.6 / len(captions.scores)
        score = _fitted(name, SIDES[colour].rim, room, f"  {points}")
        right = surface.blit(score, score.get_rect(midright=(right, _BAND / 2))).left - 22
    heading = _fitted(captions.heading, TEXT, right - _MARGIN)
    surface.blit(heading, heading.get_rect(midleft=(_MARGIN, _BAND / 2)))
    tint = lighter(SIDES[captions.colour].rim) if captions.colour else DIM
    footing = _fitted(captions.footing, tint, surface.width - 2 * _MARGIN)
    surface.blit(footing, footing.get_rect(midleft=(_MARGIN, surface.height - _BAND / 2)))
    return surface


def _fitted(words: str, colour: Rgb, room: float, ending: str = "") -> pygame.Surface:
    words, font = fonts.printable(words), fonts.font(16, "bold")
    while len(words) > 1 and font.size(words + ending)[0] > room:
        words = words[: len(words) * 19 // 20 - 1] + "…"
    return fonts.text(words + ending, 16, colour, "bold")
