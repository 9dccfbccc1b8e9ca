from pathlib import Path

import pygame
from msgspec.structs import replace

from wartime_sim import load_scenario
from wartime_sim.draw.backdrop import Backdrop
from wartime_sim.draw.miniatures import draw_miniature
from wartime_sim.draw.portraits import portrait_of
from wartime_sim.draw.view import View
from wartime_sim.model.table import set_out

YARD = load_scenario(Path(__file__).parent.parent / "samples" / "format-1" / "pictures.toml")


def near(colour, wanted):
    return all(abs(a - b) < 12 for a, b in zip(colour, wanted, strict=False))


def painted(scenario):
    return Backdrop(scenario, wait=True).thumbnail((300, 200))


def test_the_picture_lies_where_it_is_put_and_shows_through_unpainted_terrain():
    table = painted(YARD)
    assert near(table.get_at((80, 100)), (200, 30, 30))
    assert near(table.get_at((190, 100)), (30, 30, 200))
    assert table.get_at((220, 100)).g > 90, "the painted wall"
    assert table.get_at((45, 100)).g > 70, "the grass beside the picture"


def test_a_picture_that_cannot_be_shown_leaves_the_ground():
    assert painted(replace(YARD, pictures={"yard.png": b"?"})).get_at((190, 100)).g > 70


def test_a_miniature_shows_its_own_picture_or_colour():
    table, surface = set_out(YARD), pygame.Surface((1200, 800))
    for each in table:
        draw_miniature(surface, View((0, 0), 40), each, "blue")
    assert near(surface.get_at((100, 100)), (240, 220, 20))
    assert near(portrait_of(table["ana"], "blue", (90, 60)).get_at((5, 5)), (240, 220, 20))
    red, green, blue, _ = pygame.transform.average_color(surface, (1055, 655, 50, 50))
    assert green > max(red, blue)
