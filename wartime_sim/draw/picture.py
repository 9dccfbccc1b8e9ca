"""The whole table as one picture, and the layers that the window shares with it."""

import math
from collections.abc import Callable, Iterator, Mapping
from io import BytesIO
from pathlib import Path

import pygame

from wartime_sim.draw import fixtures, strokes
from wartime_sim.draw.backdrop import Backdrop
from wartime_sim.draw.conjured import draw_conjured
from wartime_sim.draw.frame import draw_frame
from wartime_sim.draw.outlines import bounds, girth, middle
from wartime_sim.draw.palette import DIM, GLOW, GOLD, TEXT, WINDOW, Rgb
from wartime_sim.draw.seating import within
from wartime_sim.draw.squares import draw_squares
from wartime_sim.draw.troops import draw_miniatures
from wartime_sim.draw.view import Pixel, View
from wartime_sim.model.measures import Point, bearing, heading
from wartime_sim.model.scenario import Colour, Zone
from wartime_sim.model.table import Table
from wartime_sim.model.terrain import Terrain

_FRACTIONS = {0.25: "¼", 0.5: "½", 0.75: "¾"}
_LONGEST_NAME = 40
_CROWD_CM = 25
_TALLEST = 3  # times a picture's width

Number = Callable[[float, int], str]  # writes a value to at most that many decimal places
Layer = Callable[[pygame.Surface, View], None]


def _with_point(value: float, places: int) -> str:
    return f"{round(value, places):g}"


def _shown_zones(table: Table) -> list[Zone]:
    """One that only a trigger watches is a secret."""
    goals = {each.goal for each in table.scenario.objectives}
    return [each for each in table.scenario.zones if each.points or each.id in goals]


def draw_fixtures(
    surface: pygame.Surface, view: View, table: Table, holders: Mapping[str, Colour] | None = None
) -> None:
    """Everything between the backdrop and the miniatures. `holders` is keyed by zone id."""
    for _ in laying_fixtures(surface, view, table, holders):
        pass


def laying_fixtures(
    surface: pygame.Surface, view: View, table: Table, holders: Mapping[str, Colour] | None
) -> Iterator[None]:
    """The same, in short steps."""
    scenario = table.scenario
    if scenario.rules.grid:
        draw_squares(surface, view, scenario.size_cm, table.klik)
    for side in scenario.sides:
        if side.deploy and table.round == 0:
            fixtures.draw_deployment(surface, view, side.deploy, side.colour)
        if side.exit_edge:
            fixtures.draw_exit(surface, view, scenario.size_cm, side.exit_edge, side.colour)
        yield
    for zone in _shown_zones(table):
        if zone.points:
            fixtures.draw_zone(surface, view, zone.polygon, (holders or {}).get(zone.id))
        else:
            fixtures.draw_goal(surface, view, zone.polygon)
        yield
    for piece in table.terrain if scenario.picture else ():
        if piece.look == "window" and not piece.painted:  # a map leaves a gap for it, as for a door
            fixtures.draw_window(surface, view, piece)
            yield
    for piece in table.terrain:
        if piece.door or piece.look == "door":
            fixtures.draw_doors(surface, view, [piece])
            yield
    # What is raised for good is not in `table.conjured`.
    painted = {piece.id for piece in scenario.terrain}
    for piece in table.terrain:
        if piece.id not in painted:
            draw_conjured(surface, view, piece)
            yield
    for marker in scenario.markers:
        fixtures.draw_marker(surface, view, marker.at, marker.id in table.used_markers)


def _goals(table: Table) -> list[tuple[str, Point, Rgb]]:
    """The name, place and colour of each. The smallest come first, to get the nearest plates."""
    scenario = table.scenario
    goals = [
        (scenario.objective(key).name, each.at, GOLD)
        for key, each in table.objectives.items()
        if each.at
    ]
    goals += [
        (each.name, each.at, DIM if each.id in table.used_markers else GOLD)
        for each in scenario.markers
    ]
    return goals + [
        (each.name, middle(each.polygon), GOLD if each.points else GLOW)
        for each in _shown_zones(table)
    ]


def crowd_by_labels(table: Table) -> list[tuple[Point, float]]:
    """The centres and radii of the bases that names make way for."""
    places = [at for _, at, _ in _goals(table)]
    places += [middle(each.polygon) for each in table.terrain if each.label]
    near = {
        each.id: (each.at, each.radius)
        for x, y in places
        for each in within(table, (x - _CROWD_CM, y - _CROWD_CM), (x + _CROWD_CM, y + _CROWD_CM))
        if each.active and math.dist(each.at, (x, y)) < _CROWD_CM
    }
    return list(near.values())


def draw_labels(
    surface: pygame.Surface, view: View, table: Table, px: int, name: Callable[[str], str],
    number: Number = _with_point,
) -> list[pygame.Rect]:  # fmt: skip
    """Name zones, markers, objectives and labelled terrain, on plates that avoid each other.

    Returns the places of the plates, and of the badges that they name.
    """
    badge, goals = fixtures.badge_px(view), _goals(table)
    cloth = pygame.Rect(view.origin, [side * view.scale for side in table.scenario.size_cm])

    def square(at: Point, side: float) -> pygame.Rect:
        return pygame.Rect(0, 0, side, side).move_to(center=view.to_screen(at))

    taken = [square(at, badge) for _, at, _ in goals]
    bases = [square(at, 2 * radius * view.scale) for at, radius in crowd_by_labels(table)]
    bases = [each.union(each.move(0, px)) for each in bases]  # with their pips

    def put(plate: pygame.Surface, places: list[pygame.Rect], crowd: list[pygame.Rect]) -> None:
        best = min(
            (each.clamp(cloth) for each in places),
            key=lambda each: (each.collidelist(taken) >= 0, each.collidelist(crowd) >= 0),
        )
        taken.append(best)
        surface.blit(plate, best)

    for words, at, colour in goals:
        plate, own = fixtures.plate(_short(name(words)), px, colour), square(at, badge)
        put(plate, _round(own, plate.get_rect(), px), bases)
        if not taken[-1].colliderect(own.inflate(px, px)):
            _tie(surface, own, taken[-1], colour)
    for piece in table.terrain:
        if piece.label:
            plate = fixtures.plate(_short(name(piece.name)) + _height(piece, number), px, TEXT)
            first = plate.get_rect(center=_anchor(piece, view, px))
            put(
                plate, [first.move(0, (plate.height + 2) * n) for n in (0, -1, 1, -2, 2, -3)], bases
            )
    return taken


def _round(badge: pygame.Rect, plate: pygame.Rect, px: int) -> list[pygame.Rect]:
    """Places on each side of a badge, the nearest first."""
    boxes = (badge.inflate(2 * gap, 2 * gap) for gap in range(px // 4, 6 * px, max(1, px // 2)))
    return [
        place
        for box in boxes
        for place in (
            plate.move_to(midtop=box.midbottom),
            plate.move_to(midbottom=box.midtop),
            plate.move_to(midleft=box.midright),
            plate.move_to(midright=box.midleft),
        )
    ]


def _tie(surface: pygame.Surface, badge: pygame.Rect, plate: pygame.Rect, colour: Rgb) -> None:
    """A thread to a name that has had to stand off."""
    end = pygame.Rect(badge.center, (0, 0)).clamp(plate).center
    start = heading(badge.center, bearing(badge.center, end), badge.width / 2)
    strokes.line(surface, WINDOW, [start, end], 3.4)
    strokes.line(surface, colour, [start, end], 1.4)


def _short(words: str) -> str:
    return words if len(words) <= _LONGEST_NAME else words[: _LONGEST_NAME - 1] + "…"


def _height(piece: Terrain, number: Number) -> str:
    if piece.height_k < min(_FRACTIONS):  # as good as flat
        return ""
    whole, part = divmod(piece.height_k, 1)
    if part in _FRACTIONS:
        return f" · {int(whole) or ''}{_FRACTIONS[part]} K"
    return f" · {number(piece.height_k, 2)} K"


def _anchor(piece: Terrain, view: View, px: int) -> Pixel:
    """On a broad piece, but beside a small or thin one, which the plate would hide."""
    if girth(piece.polygon) * view.scale > 4 * px and piece.look != "hill":
        return view.to_screen(middle(piece.polygon))
    left, top, right, bottom = bounds(piece.polygon)
    if piece.look == "hill":  # on its own terrace, rather than the one above
        x, y = view.to_screen((middle(piece.polygon)[0], bottom))
        return (x, y - 1.6 * px)
    if max(right - left, bottom - top) * view.scale > 30 * px:
        return view.to_screen(middle(piece.polygon))
    x, y = view.to_screen(((left + right) / 2, top))
    return (x, y - 1.2 * px)


def picture(
    table: Table, name: Callable[[str], str] = str, width: int = 1600, number: Number = _with_point,
    backdrop: Backdrop | None = None, under: Layer | None = None, over: Layer | None = None,
) -> pygame.Surface:  # fmt: skip
    """The table in its frame. One that is very much deeper than wide comes out narrower.

    `under` and `over` draw below and above the miniatures.
    """
    scenario = table.scenario
    thickness = max(16, width // 52)
    scale = max(1, width - 2 * thickness) / max(scenario.size_cm[0], scenario.size_cm[1] / _TALLEST)
    view = View((thickness, thickness), scale)
    cloth = pygame.Rect(view.origin, [max(1, round(side * scale)) for side in scenario.size_cm])
    surface = pygame.Surface(cloth.inflate(2 * thickness, 2 * thickness).size, depth=32)
    surface.fill(WINDOW)
    surface.set_clip(cloth)
    (backdrop or Backdrop(scenario, wait=True)).blit(surface, view, cloth)
    draw_fixtures(surface, view, table)
    draw_labels(surface, view, table, max(10, width // 115), name, number)
    if under:
        under(surface, view)
    draw_miniatures(surface, view, table)
    if over:
        over(surface, view)
    surface.set_clip(None)
    draw_frame(surface, view, surface.get_rect(), scenario.size_cm, table.klik, thickness)
    return surface


def save_picture(
    table: Table, path: Path, name: Callable[[str], str] = str, number: Number = _with_point
) -> None:
    """Write a PNG. Raises OSError if the file cannot be written."""
    encoded = BytesIO()
    pygame.image.save(picture(table, name, number=number), encoded, "table.png")
    path.write_bytes(encoded.getvalue())
