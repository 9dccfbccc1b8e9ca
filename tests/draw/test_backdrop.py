import threading
from typing import get_args

import numpy as np
import pygame
import pytest

from wartime_sim.draw import backdrop
from wartime_sim.draw.backdrop import Backdrop
from wartime_sim.draw.view import View
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.terrain import Terrain, TerrainLook

BENT = ((3, 3), (11, 3), (11, 6), (6, 6), (6, 11), (3, 11))
AWKWARD = (
    ((-9, -9), (40, -9), (40, 40), (-9, 40)),  # over the whole table
    ((-30, -30), (-20, -30), (-20, -20)),  # off it
    ((-3, 2), (-1.15, 2), (-1.15, 4)),  # just off it
    ((2, 2), (7, 7), (7, 7.01)),  # a sliver
    ((2, 2), (2, 2), (2.05, 2), (2, 2.05)),  # a speck with a doubled corner
    ((1, 1), (2, 2), (3, 3)),  # no area
)


def scene(look=None, polygons=(BENT,), size=(18, 18), **more):
    pieces = tuple(
        Terrain(id=str(index), name="", polygon=polygon, look=look, height_k=0.5)
        for index, polygon in enumerate(polygons if look else ())
    )
    return Scenario(name="", size_cm=size, sides=(), terrain=pieces, **more)


def seen(painted):
    """The table at 10 px to the cm."""
    return pygame.surfarray.array3d(painted.thumbnail((180, 180))).astype(int)


@pytest.fixture(scope="module")
def bare():
    return seen(Backdrop(scene(), wait=True))


@pytest.mark.parametrize("look", get_args(TerrainLook))
def test_a_piece_is_painted_on_its_polygon_and_not_on_its_bounding_box(look, bare):
    change = np.abs(seen(Backdrop(scene(look), wait=True)) - bare).sum(2)
    assert change[33:107, 33:57].mean() > 15
    assert change[33:57, 33:107].mean() > 15
    assert change[85:110, 85:110].max() < 6
    assert change[:15].max() < 6


@pytest.mark.parametrize("look", get_args(TerrainLook))
@pytest.mark.filterwarnings("error")
def test_awkward_polygons_are_painted_without_a_numerical_fault(look):
    assert Backdrop(scene(look, AWKWARD, size=(8, 8)), wait=True).ready


def test_shadows_fall_to_the_lower_right(bare):
    change = (seen(Backdrop(scene("house"), wait=True)) - bare).sum(2)
    assert change[111:114, 40:55].mean() < -50
    assert change[22:25, 40:55].mean() > -10


def test_dry_ground_is_redder_than_grass(bare):
    assert seen(Backdrop(scene(ground="dry"), wait=True))[..., 0].mean() > bare[..., 0].mean() + 10


def test_a_plain_table_shows_until_the_fine_one_is_painted(monkeypatch):
    go, paint = threading.Event(), backdrop.paint_fine
    monkeypatch.setattr(backdrop, "paint_fine", lambda *args: go.wait() and paint(*args))
    others = set(threading.enumerate())
    painted = Backdrop(scene("river"))
    surface, view = pygame.Surface((180, 180)), View((0, 0), 10)
    painted.blit(surface, view, surface.get_rect())
    plain, ready_early = pygame.surfarray.array3d(surface), painted.ready
    go.set()
    for thread in set(threading.enumerate()) - others:
        thread.join()
    painted.blit(surface, view, surface.get_rect())
    assert not ready_early
    assert plain[45, 45, 2] > plain[45, 45, 0]
    assert painted.ready
    assert (pygame.surfarray.array3d(surface) == seen(painted)).all()
    assert (seen(painted) != plain).any()


def test_a_kept_picture_is_not_painted_again(tmp_path, monkeypatch):
    folder = tmp_path / "Íñigo Muñoz 戦"
    first = seen(Backdrop(scene("wall"), folder, wait=True))
    monkeypatch.delattr(backdrop, "paint_fine")
    assert (seen(Backdrop(scene("wall"), folder, wait=True)) == first).all()


def test_other_terrain_does_not_get_the_kept_picture(tmp_path, bare):
    Backdrop(scene("wall"), tmp_path, wait=True)
    assert (seen(Backdrop(scene(), tmp_path, wait=True)) == bare).all()


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:999], lambda data: data[:999] + b"?" + data[1000:]]
)
def test_a_damaged_cache_is_ignored(tmp_path, bare, damage):
    Backdrop(scene(), tmp_path, wait=True)
    [kept] = tmp_path.iterdir()
    kept.write_bytes(damage(kept.read_bytes()))
    assert (seen(Backdrop(scene(), tmp_path, wait=True)) == bare).all()


def test_a_cache_that_cannot_be_written_is_ignored(tmp_path, bare):
    (tmp_path / "file").touch()
    assert (seen(Backdrop(scene(), tmp_path / "file" / "cache", wait=True)) == bare).all()


def test_the_cache_drops_old_pictures_and_nothing_else(tmp_path):
    (tmp_path / "notes.txt").touch()
    for width in range(1, 16):
        Backdrop(scene(size=(width, 1)), tmp_path, wait=True)
    assert len(list(tmp_path.glob("*.backdrop"))) == 12
    assert (tmp_path / "notes.txt").exists()


def test_the_largest_table_is_painted_within_the_pixel_limit(monkeypatch):
    sizes = []
    monkeypatch.setattr(
        backdrop, "paint_fine", lambda _, size: sizes.append(size) or pygame.Surface((9, 9))
    )
    Backdrop(scene(size=(2000, 2000)), wait=True)
    assert sizes[0][0] * sizes[0][1] < 7_100_000


@pytest.mark.parametrize("view", [View((-300.4, -200.7), 60), View((30, 30), 2), View((900, 0), 5)])
def test_blit_fills_just_the_table_within_the_viewport(view):
    surface, viewport = pygame.Surface((100, 100)), pygame.Rect(10, 20, 70, 60)
    Backdrop(scene(), wait=True).blit(surface, view, viewport)
    expected = np.zeros((100, 100), bool)
    cloth = pygame.Rect(view.origin, (18 * view.scale,) * 2).clip(viewport)
    expected[cloth.left : cloth.right, cloth.top : cloth.bottom] = True
    assert (pygame.surfarray.array3d(surface).any(2) == expected).all()
