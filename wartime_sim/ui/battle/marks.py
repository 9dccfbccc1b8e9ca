"""Routes, lines of fire, templates and the tape, drawn over the table."""

import math
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace
from pygame import FRect, Rect

from wartime_sim.draw import strokes
from wartime_sim.draw.conjured import draw_conjured
from wartime_sim.draw.fixtures import plate
from wartime_sim.draw.icons import icon
from wartime_sim.draw.miniatures import draw_miniature
from wartime_sim.draw.palette import OUTLINE, TEXT, WINDOW, Rgb
from wartime_sim.draw.seating import within
from wartime_sim.draw.sketch import stamp
from wartime_sim.draw.view import Pixel, View
from wartime_sim.model.measures import Outline, Point, bearing, between, centroid, heading
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.shooting import fire_facing
from wartime_sim.rules.sight import outline
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas


class Marks:
    def __init__(self, canvas: Canvas, view: View, table: Table, room: Rect | None = None) -> None:
        """Names stay within the `room`, or else the clip."""
        self._canvas, self._surface, self._view, self._table = canvas, canvas.surface, view, table
        self._room = room
        self.plates: list[FRect] = []  # the places that names and badges have taken

    def _in_view(self) -> Rect:
        size = [side * self._view.scale for side in self._table.scenario.size_cm]
        return (self._room or self._surface.get_clip()).clip(self._view.origin, size)

    def _bases(self, places: Sequence[FRect]) -> list[FRect]:
        """Of those who stand about those places."""
        area, to_table = places[0].unionall(places), self._view.to_table
        near = within(self._table, to_table(area.topleft), to_table(area.bottomright))
        return [self._box([each]) for each in near if each.active]

    @cached_property
    def _named(self) -> list[FRect]:
        """Roughly where the names of places are written."""
        table, scenario = self._table, self._table.scenario
        points = [centroid(each.polygon) for each in scenario.zones]
        points += [centroid(each.polygon) for each in table.terrain if each.label]
        points += [each.at for each in scenario.markers]
        points += [each.at for each in table.objectives.values() if each.at]
        room = FRect(0, 0, self._canvas.px(130), self._canvas.px(64))
        return [room.move_to(center=self._view.to_screen(point)) for point in points]

    def _box(self, miniatures: Sequence[Miniature]) -> FRect:
        (left, top), scale = self._view.origin, self._view.scale
        boxes = [
            FRect(left + x * scale - half, top + y * scale - half, 2 * half, 2 * half)
            for (x, y), half in ((each.at, each.radius * scale) for each in miniatures)
        ]
        return boxes[0].unionall(boxes)

    def _free_spot(self, miniatures: Sequence[Miniature], size: tuple[int, int]) -> Pixel:
        """Next to them, where a plate stays in view and covers least."""
        box = self._box(miniatures).inflate(self._canvas.px(14), self._canvas.px(14))
        room = FRect(self._in_view())
        plate = FRect((0, 0), size)
        places = (
            plate.move_to(midbottom=box.midtop),
            plate.move_to(midtop=box.midbottom).move(0, self._canvas.px(6)),  # past the pips
            plate.move_to(midleft=box.midright),
            plate.move_to(midright=box.midleft),
        )
        taken = self._bases(places) + self.plates
        best = min(places, key=lambda e: len(e.collidelistall(taken)) + 3 * (not room.contains(e)))
        self.plates.append(best)
        return best.center

    def name(self, words: str, miniatures: Sequence[Miniature]) -> None:
        sprite = plate(words, self._canvas.px(10), TEXT)
        stamp(self._surface, sprite, self._free_spot(miniatures, sprite.size))

    def line(self, points: Outline, colour: Rgb, width: float = 2.2, dash: float = 0) -> None:
        pixels, scale = [self._view.to_screen(point) for point in points], self._canvas.scale
        strokes.line(self._surface, OUTLINE, pixels, width * scale + 2, dash=dash * scale)
        strokes.line(self._surface, colour, pixels, width * scale, dash=dash * scale)

    def ring(
        self, centre: Point, radius_cm: float, colour: Rgb, dash: float = 0, gap: float = 4
    ) -> None:
        at, scale = self._view.to_screen(centre), self._canvas.scale
        radius = radius_cm * self._view.scale + gap * scale
        strokes.ring(self._surface, OUTLINE, at, radius, 2 * scale + 2, dash=dash * scale)
        strokes.ring(self._surface, colour, at, radius, 2 * scale, dash=dash * scale)

    def label(
        self, words: str, at: Pixel, colour: Rgb = TEXT, background: Rgb | None = None
    ) -> None:
        stamp(self._surface, plate(words, self._canvas.px(11), colour, background), at)

    def distance(self, start: Point, end: Point, cm: float, colour: Rgb) -> None:
        a, b = self._view.to_screen(start), self._view.to_screen(end)
        x, y = between(a, b, 0.5)
        words, px = tr("{k} K · {cm} cm", k=cm / self._table.klik, cm=cm), self._canvas.px
        sprite = plate(words, px(11), WINDOW, colour)
        rows = [y + px(20) * n for n in (0, -1, 1)]
        if math.dist(a, b) < px(150):
            top, bottom = sorted((a[1], b[1]))
            rows = [row for gap in (30, 50, 70) for row in (top - px(gap), bottom + px(gap))]
        places = [sprite.get_frect(center=(x, row)) for row in rows]
        taken = self._bases(places) + self.plates
        best = min(places, key=lambda each: len(each.collidelistall(taken)))
        self.plates.append(best)
        stamp(self._surface, sprite, best.center)

    def keep_clear(self, miniature: Miniature) -> None:
        """Of plates, for a ghost that is yet to be drawn."""
        self.plates.append(self._box([miniature]).inflate(self._canvas.px(12), self._canvas.px(12)))

    def field_of_fire(self, unit: Miniature, weapon: Weapon) -> None:
        radius = weapon.range_k * self._table.klik + outline(self._table, unit).radius
        name = terms.gear_name(weapon, self._table.scenario)
        facing = fire_facing(self._table, unit, weapon)
        self.reach(unit.at, radius, facing, weapon.arc, name, weapon.range_k)

    def reach(
        self, centre: Point, radius: float, facing: float, degrees: float, name: str, k: float
    ) -> None:
        """Of a weapon or a spell."""
        arc = [heading(centre, facing + degrees * (i / 60 - 0.5), radius) for i in range(61)]
        edge = arc if degrees >= 360 else [centre, *arc, centre]
        pixels = [self._view.to_screen(point) for point in edge]
        strokes.line(self._surface, TEXT, pixels, 1.3, dash=self._canvas.px(6))
        room = self._in_view().inflate(-self._canvas.px(190), -self._canvas.px(30))
        words = tr("{weapon}: range {k} K", weapon=name, k=k)
        label = plate(words, self._canvas.px(11), TEXT).get_frect()
        for at in filter(room.collidepoint, map(self._view.to_screen, arc)):
            place = label.move_to(center=at)
            if place.collidelist(self._bases([place]) + self._named) < 0:
                self.plates.append(place)
                self.label(words, at)
                break  # with no free place it is left out, since the card has the range too

    def piece(self, piece: Terrain, colour: Rgb) -> None:
        """Terrain that a spell would raise, or a door that it would work."""
        if not piece.door:
            draw_conjured(self._surface, self._view, piece, ghost=True)
        self.line((*piece.polygon, piece.polygon[0]), colour, 1.6)

    def tape(self, ends: tuple[Point, Point], bases: list[Miniature | None]) -> None:
        """Between base edges, where an end is on a miniature."""
        start, end = (base.at if base else at for at, base in zip(ends, bases, strict=True))
        first, last = (base.radius if base else 0.0 for base in bases)
        cm, angle = max(0.0, math.dist(start, end) - first - last), bearing(start, end)
        start = heading(start, angle, first)
        end = heading(start, angle, cm)
        self.line((start, end), TEXT)
        tick = self._canvas.px(4) / self._view.scale
        for along in (*(k * self._table.klik for k in range(int(cm / self._table.klik) + 1)), cm):
            at = heading(start, angle, along)
            self.line((heading(at, angle + 90, tick), heading(at, angle - 90, tick)), TEXT, 1.4)
        self.distance(start, end, cm, TEXT)

    def beside(self, words: str, at: Point, degrees: float, colour: Rgb) -> None:
        """A label just off a point, in that direction."""
        sprite = plate(words, self._canvas.px(10), colour)
        x, y = self._view.to_screen(at)
        across, down = heading((0, 0), degrees, 1)
        room = self._canvas.px(7)
        centre = (x + across * (sprite.width / 2 + room), y + down * (sprite.height / 2 + room))
        self.plates.append(sprite.get_frect(center=centre))
        stamp(self._surface, sprite, centre)

    def barb(self, at: Point, degrees: float, colour: Rgb) -> None:
        size = self._canvas.px(9)
        tip = heading(self._view.to_screen(at), degrees, size * 0.9)
        strokes.arrow_head(self._surface, colour, tip, degrees, size)

    def badge(self, name: str, at: Point, colour: Rgb) -> None:
        self._badge(name, self._view.to_screen(at), colour)

    def _badge(self, name: str, at: Pixel, colour: Rgb) -> None:
        self.label("   ", at)
        stamp(self._surface, icon(name, self._canvas.px(14), colour), at)

    def flag(self, name: str, miniatures: Sequence[Miniature], colour: Rgb) -> None:
        self._badge(name, self._free_spot(miniatures, (self._canvas.px(16),) * 2), colour)

    def hairline(self, start: Point, end: Point, colour: Rgb, dash: float = 0) -> None:
        strokes.line(
            self._surface, colour, [self._view.to_screen(at) for at in (start, end)], 1.2, dash=dash
        )

    def step(self, at: Point, cost: int, colour: Rgb) -> None:
        pixel = self._view.to_screen(at)
        if cost > 1:
            self.label(str(cost), pixel, WINDOW, colour)
        else:
            strokes.ring(self._surface, colour, pixel, self._canvas.px(2), 3.5)

    def ghost(self, miniature: Miniature, faint: bool = True) -> None:
        colour = widgets.colour_of(self._table, miniature)
        draw_miniature(
            self._surface, self._view, replace(miniature, status="active"), colour, ghost=faint
        )

    def pointer(self, miniature: Miniature, colour: Rgb) -> None:
        """The way that it faces."""
        reach = miniature.radius + self._canvas.px(12) / self._view.scale
        self.barb(heading(miniature.at, miniature.facing, reach), miniature.facing, colour)

    def arrow(
        self, start: Point, end: Point, colour: Rgb, dash: float = 0, width: float = 2.2
    ) -> None:
        self.line((start, end), colour, width, dash)
        tip, size = self._view.to_screen(end), self._canvas.px(7 + 2.3 * width)
        strokes.arrow_head(self._surface, colour, tip, bearing(start, end), size)
