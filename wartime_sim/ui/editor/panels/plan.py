"""A small plan of the table that shows where one thing is."""

from functools import lru_cache

import pygame

from wartime_sim.draw.palette import GOLD, LINE, RAISED, SIDES, WINDOW, Rgb, mix
from wartime_sim.editor import picking
from wartime_sim.editor.tree import Thing
from wartime_sim.editor.view import View
from wartime_sim.model.measures import Outline
from wartime_sim.model.scenario import Side
from wartime_sim.ui.forms.form import Form

_TALLEST = 210
_FINE = 2  # drawn this much larger, for smooth edges


def show_plan(form: Form, thing: Thing) -> None:
    view = form.desk.view
    width, depth = view.scenario.size_cm
    scale = min(form.width / width, _TALLEST / depth)
    rect = form.take(depth * scale, 10)
    if form.shows(rect):
        form.canvas.sprite(
            _plan(view, thing, scale * form.canvas.scale, form.canvas.px(3)), rect.center
        )


@lru_cache(maxsize=8)
def _plan(view: View, thing: Thing, scale: float, dot: int) -> pygame.Surface:
    size = [max(1, round(each * scale)) for each in view.scenario.size_cm]
    plan, built = pygame.Surface([_FINE * each for each in size]), view.built(thing)
    ink = SIDES[built.colour].rim if isinstance(built, Side) else GOLD

    def fill(outline: Outline, colour: Rgb, line: int = 0) -> None:
        if len(outline) > 2:
            points = [(x * scale * _FINE, y * scale * _FINE) for x, y in outline]
            pygame.draw.polygon(plan, colour, points, line)

    plan.fill(WINDOW)
    for piece in sorted(view.scenario.terrain, key=lambda each: each.solid):
        fill(piece.polygon, LINE if piece.solid else RAISED)
    for outline in picking.outlines(view.tree, thing):
        fill(outline, mix(WINDOW, ink, 0.35))
        fill(outline, ink, 2 * _FINE)
    for each in view.scenario.miniatures:
        if each.at and not each.aboard:
            colour = SIDES[view.scenario.side(each.side).colour].rim
            if isinstance(built, Side) and each.side != built.id:
                colour = mix(WINDOW, colour, 0.35)
            pygame.draw.circle(plan, colour, pygame.Vector2(each.at) * scale * _FINE, dot * _FINE)
    whole = plan.get_rect()
    pygame.draw.rect(plan, LINE, whole, _FINE)
    if isinstance(built, Side) and built.exit_edge:
        upright = built.exit_edge in ("left", "right")
        edge = pygame.Rect(0, 0, *((12, whole.height) if upright else (whole.width, 12)))
        plan.fill(ink, edge.move_to(**{built.exit_edge: getattr(whole, built.exit_edge)}))
    return pygame.transform.smoothscale(plan, size)
