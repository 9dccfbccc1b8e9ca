"""Pointing at the miniature, the spot or the button that a step is about."""

import math

from pygame import FRect

from wartime_sim.draw import strokes
from wartime_sim.draw.palette import GLOW, OUTLINE, mix
from wartime_sim.draw.view import Pixel
from wartime_sim.model import orders
from wartime_sim.model.measures import Point, bearing, heading
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.tutorial.coach import Coach
from wartime_sim.ui.tutorial.lesson import Give, PointAt, Zoom

INK = mix(GLOW, (0, 220, 255), 0.45)  # nothing else on the screen has it
BOBBING_SECONDS = 3.0  # then it rests, and so does the window
_ROOMY = 170
_NAME_ROOM = 38  # over a group, for its name


def draw_on_table(canvas: Canvas, coach: Coach, room: FRect) -> list[FRect]:
    """Returns the place that is marked, unless the pointer has found it."""
    task, view = coach.task, coach.camera.view
    if not isinstance(task, Give | PointAt) or task.on is None or coach.draft:
        return []
    centre, radius_cm = _circle(canvas, coach, task, task.on)
    at, scale = view.to_screen(centre), canvas.scale
    radius = radius_cm * view.scale
    with canvas.clipped(room):
        for colour, width in ((OUTLINE, 7), (INK, 4)):
            strokes.ring(canvas.surface, colour, at, radius, width * scale)
        if isinstance(task, Give) and isinstance(task.order, orders.Face):
            start = coach.table[task.order.unit].at
            way = bearing(start, centre)
            end = heading(centre, way, -radius_cm - 0.3)
            marks = Marks(canvas, view, coach.table)
            marks.line((heading(start, way, 1.8), heading(end, way, -1)), INK, 3, dash=7)
            _arrow(canvas, view.to_screen(end), way, 0, stem=False)
        elif at[1] - radius - canvas.px(50) > coach.camera.viewport.top:
            _arrow(canvas, (at[0], at[1] - radius - 6 * scale), 90, _bob(coach))
        else:
            _arrow(canvas, (at[0], at[1] + radius + 6 * scale), 270, _bob(coach))
    marked = FRect(0, 0, *[2 * radius / scale] * 2).move_to(center=canvas.spot(at))
    return [] if marked.collidepoint(canvas.mouse) else [marked]


def _circle(
    canvas: Canvas, coach: Coach, task: Give | PointAt, on: str | Point
) -> tuple[Point, float]:
    if not isinstance(on, str):
        return on, task.radius_cm if isinstance(task, Give) else 0
    centre, members = coach.table.centre(on), coach.table.standing(on)
    radius = max(math.dist(centre, each.at) + each.radius for each in members) + 1.1
    if on in coach.table.groups:
        top = max(centre[1] - each.at[1] + each.radius for each in members)
        radius = max(radius, top + canvas.px(_NAME_ROOM) / coach.camera.view.scale)
    return centre, radius


def draw_on_controls(canvas: Canvas, coach: Coach) -> None:
    places = {hit.id: hit.rect for hit in canvas.hits}
    if shown := places.get(coach.step.shows):
        _frame(canvas, shown, 2)
    task = coach.task
    wanted = "go" if coach.draft else task.button if isinstance(task, Give | Zoom) else ""
    if coach.step.task is None and coach.corrected:
        wanted = "coach:next"
    # A question that has been folded hides its answers.
    if wanted and (place := places.get(wanted) or places.get("fold")):
        _frame(canvas, place, 3.5)
        if wanted == "end":
            _tab(canvas, place, _bob(coach))
            return
        # Only a head, and inside a button that has the room, so that it covers no words.
        inside = place.width > _ROOMY
        x, y = (place.right - 34, place.centery) if inside else (place.centerx, place.top - 6)
        _arrow(canvas, (canvas.px(x), canvas.px(y)), 180 if inside else 90, _bob(coach), stem=False)


def _tab(canvas: Canvas, place: FRect, back: float) -> None:
    """Over the button's own icon: from outside, an arrow would seem to mean a neighbour."""
    tab = FRect(place.left - 2, place.top - 2, 34, place.height + 4)
    canvas.box(tab, INK, radius=7)
    canvas.icon("chevron_right", (tab.centerx + 1 - back / 2, tab.centery), 28, OUTLINE)


def _frame(canvas: Canvas, place: FRect, width: float) -> None:
    rect, radius = canvas.pixels(place.inflate(6, 6)), canvas.px(8)
    inner = rect.inflate(-2 * radius, -2 * radius)
    corners = (inner.bottomright, inner.bottomleft, inner.topleft, inner.topright)
    outline = [
        heading(corner, 90 * quarter + step, radius)
        for quarter, corner in enumerate(corners)
        for step in (0, 30, 60, 90)
    ]
    strokes.line(canvas.surface, INK, outline, width * canvas.scale, closed=True)


def _bob(coach: Coach) -> float:
    moving = coach.shell.settings.animation_speed and coach.age < BOBBING_SECONDS
    return 12 * abs(math.sin(coach.age * math.tau)) if moving else 0


def _arrow(canvas: Canvas, tip: Pixel, degrees: float, back: float, stem: bool = True) -> None:
    half = [(17, 14), *([(17, 5.5), (36, 5.5)] * stem)]
    shape = [(0.0, 0.0), *half, *((x, -y) for x, y in reversed(half))]
    scale = canvas.scale
    points = [
        heading(heading(tip, degrees, -(x + back) * scale), degrees + 90, y * scale)
        for x, y in shape
    ]
    strokes.line(canvas.surface, OUTLINE, points, 5 * scale, closed=True)
    strokes.polygon(canvas.surface, INK, points)
