import pygame
import pytest
from msgspec.structs import replace

from wartime_sim.draw import fixtures, strokes
from wartime_sim.draw.frame import draw_frame
from wartime_sim.draw.outlines import middle
from wartime_sim.draw.palette import WHITE
from wartime_sim.draw.picture import draw_fixtures, draw_labels, picture, save_picture
from wartime_sim.draw.view import View
from wartime_sim.model.scenario import Marker, Scenario, Side, Zone
from wartime_sim.model.table import set_out
from wartime_sim.model.terrain import Terrain

SQUARE = ((2, 2), (12, 2), (12, 12), (2, 12))
DOOR = Terrain(id="d", name="Gate", polygon=((14, 5), (18, 5), (18, 6), (14, 6)), door=True)
VIEW = View((0, 0), 10)
TABLE = set_out(
    Scenario(
        name="Yard",
        size_cm=(30, 20),
        sides=(Side(id="a", name="A", team="a", deploy=SQUARE, exit_edge="right"),),
        terrain=(replace(DOOR, label=True, height_k=1.5),),
        zones=(Zone(id="z", name="Well", polygon=((20, 9), (28, 9), (24, 18))),),
        markers=(Marker(id="m", name="Radio\0", at=(16, 15)),),
    )
)


def pixels(draw, *args, **options):
    """How bright each pixel is after drawing on black."""
    surface = pygame.Surface((300, 200))
    draw(surface, *args, **options)
    return pygame.surfarray.array3d(surface).max(2)


def test_a_view_maps_both_ways():
    view = View((40, -10), 8)
    assert view.to_screen((2, 5)) == (56, 30)
    assert view.to_table((56, 30)) == (2, 5)


@pytest.mark.parametrize("width", [1, 2, 3, 6])
def test_a_line_is_as_wide_as_asked_even_with_its_ends_far_off(width):
    drawn = pixels(strokes.line, WHITE, [(-1e9, 50.5), (1e9, 50.5)], width)
    assert drawn[150].sum() / 255 == pytest.approx(width, abs=0.8)


def test_dashes_leave_gaps():
    drawn = pixels(strokes.line, WHITE, [(-1e9, 50.5), (1e9, 50.5)], 2, dash=9)
    assert 0.5 < (drawn[:, 50] > 128).mean() < 0.75


def test_a_ring_is_hollow_and_an_arrow_head_ends_at_its_tip():
    ring = pixels(strokes.ring, WHITE, (100, 100), 40, 3)
    assert ring[140, 100] > 200 > ring[130, 100]
    head = pixels(strokes.arrow_head, WHITE, (100, 100), 0, 20)
    assert head[90, 100] > 200 > head[104, 100]


def test_the_middle_of_a_horseshoe_is_on_it():
    x, _ = middle(((0, 0), (9, 0), (9, 9), (7, 9), (7, 2), (2, 2), (2, 9), (0, 9)))
    assert x < 2 or x > 7


def test_a_door_shows_its_state_and_leaves_an_open_doorway_clear():
    doors = [replace(DOOR, **{state: True}) for state in ("door", "open", "locked", "barred")]
    looks = [pixels(fixtures.draw_doors, VIEW, [each]) for each in doors]
    assert len({each.tobytes() for each in looks}) == 4
    assert [bool(each[160, 55]) for each in looks] == [True, False, True, True]


def test_fixtures_follow_the_state_of_the_table():
    deploying = pixels(draw_fixtures, VIEW, TABLE)
    assert deploying[70, 70]
    assert not pixels(draw_fixtures, VIEW, replace(TABLE, round=1))[70, 70]
    assert (pixels(draw_fixtures, VIEW, replace(TABLE, used_markers=("m",))) != deploying).any()
    assert (pixels(draw_fixtures, VIEW, TABLE, {"z": "violet"}) != deploying).any()


def test_a_zone_far_larger_than_the_screen_tints_it_evenly():
    drawn = pixels(fixtures.draw_deployment, View((-5e5, -5e5), 1e5), SQUARE, "blue")
    assert drawn.min() == drawn.max() > 0


def test_the_frame_stays_put_while_its_rulers_follow_the_view():
    outer = pygame.Rect(10, 10, 280, 180)
    frames = [
        pixels(draw_frame, view, outer, (120, 80), 3, 20)
        for view in (View((30, 30), 2), View((-333, -222), 30))
    ]
    assert (frames[0] != frames[1]).any()
    for frame in frames:
        assert frame[10:290, 10:30].all()
        assert not frame[30:270, 30:170].any()
        assert not frame[:8].any()


def test_labels_are_translated_and_give_heights(monkeypatch):
    shown, plate = [], fixtures.plate
    monkeypatch.setattr(fixtures, "plate", lambda *args: shown.append(args[0]) or plate(*args))
    pixels(draw_labels, VIEW, TABLE, 11, str.upper)
    assert shown == ["RADIO\0", "WELL", "GATE · 1½ K"]


def test_a_picture_has_the_width_asked_for():
    assert picture(TABLE, width=332).size == (332, 232)


def test_a_picture_is_saved_or_the_failure_is_an_os_error(tmp_path):
    save_picture(TABLE, tmp_path / "Íñigo 戦.png")
    assert (tmp_path / "Íñigo 戦.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(OSError, match="missing"):
        save_picture(TABLE, tmp_path / "missing" / "table.png")
