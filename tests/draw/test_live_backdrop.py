import time

import numpy as np
import pygame
from msgspec.structs import replace

from wartime_sim.draw import live_backdrop
from wartime_sim.draw.backdrop import Backdrop
from wartime_sim.draw.live_backdrop import LiveBackdrop
from wartime_sim.draw.thumbnails import thumbnail
from wartime_sim.draw.view import View
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.shapes import rectangle
from wartime_sim.model.terrain import Terrain


def piece(look, corner, opposite):
    return Terrain(id=look, name="", look=look, polygon=rectangle(corner, opposite), height_k=1)


WOODS = piece("woods", (2, 2), (22, 10))
BEFORE = Scenario(
    name="", size_cm=(40, 24), sides=(), terrain=(WOODS, piece("wall", (4, 11), (8, 12)))
)
AFTER = replace(BEFORE, terrain=(WOODS, piece("wall", (30, 18), (34, 19))))


def seen(backdrop):
    surface = pygame.Surface((200, 120))
    backdrop.blit(surface, View((0, 0), 5), surface.get_rect())
    return pygame.surfarray.array3d(surface).astype(int)


def finished(live):
    while not live.ready:
        time.sleep(0.01)
        seen(live)
    return seen(live)


def test_an_edit_repaints_only_its_surroundings_and_leaves_no_seam(monkeypatch):
    live, areas = LiveBackdrop(BEFORE), []
    before, paint = finished(live), live_backdrop.paint_fine
    monkeypatch.setattr(live_backdrop, "paint_fine", lambda *a: areas.append(a[2]) or paint(*a))
    live.show(AFTER)
    assert np.abs(seen(live) - before)[160, 92].sum() > 60, "it shows at once"
    # Tufts and flowers fall differently, but trees and walls do not.
    unlike = np.abs(finished(live) - seen(Backdrop(AFTER, wait=True))).max(2) > 30
    assert unlike.sum() < 30
    assert len(areas) == 2 and sum(each.w * each.h for each in areas) < 960 * 576 / 4


def test_a_new_ground_is_painted_whole_even_in_the_middle_of_painting():
    live, paved = LiveBackdrop(BEFORE), replace(AFTER, ground="paved")
    live.show(paved)
    assert (finished(live) == seen(Backdrop(paved, wait=True))).all()


def test_a_thumbnail_shows_the_middle_of_the_table():
    pond = replace(BEFORE, terrain=(piece("river", (16, 8), (24, 16)),))
    picture = thumbnail(pond, (48, 48))
    assert picture.size == (48, 48)
    assert picture.get_at((24, 24)).b > picture.get_at((24, 24)).r
    assert picture.get_at((2, 2)).b < picture.get_at((2, 2)).r
