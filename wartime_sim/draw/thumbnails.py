"""Small pictures of whole tables, such as a palette's samples of terrain."""

import pygame

from wartime_sim.draw import fixtures
from wartime_sim.draw.backdrop import painted_facts
from wartime_sim.draw.terrain.painter import paint_fine
from wartime_sim.draw.view import View
from wartime_sim.model.scenario import Scenario

_KEPT = 256
_OVERSAMPLING = 2

_made: dict[object, pygame.Surface] = {}


def thumbnail(scenario: Scenario, size: tuple[int, int]) -> pygame.Surface:
    """The middle of the table, as much of it as fills `size` without stretching."""
    key = (painted_facts(scenario), size)
    if key not in _made:
        if len(_made) >= _KEPT:
            del _made[next(iter(_made))]
        width, height = scenario.size_cm
        shown = pygame.Rect(0, 0, *(max(2, side * _OVERSAMPLING) for side in size))
        scale = max(shown.width / width, shown.height / height)
        whole = pygame.Rect(0, 0, round(width * scale), round(height * scale))
        shown = shown.move_to(center=whole.center).clip(whole)
        picture = paint_fine(scenario, whole.size, shown)
        fixtures.draw_doors(picture, View((-shown.x, -shown.y), scale), scenario.terrain)
        _made[key] = pygame.transform.smoothscale(picture, size)
    return _made[key]
