import pygame
import pytest

from tests.scenes import blue, orange
from tests.ui.hands import Hands, at_table
from wartime_sim.storage.settings import read_settings
from wartime_sim.ui.canvas import Canvas, percent_of, scale_for


def test_choices_take_effect_and_are_remembered():
    hands = Hands(size=(1920, 1080))
    for control in ("settings", "scale:125", "volume:20", "full_screen", "language:es"):
        hands.click(control)
    assert hands.shell.canvas.scale == pytest.approx(0.9 * 1.25)
    saved = read_settings()
    assert (saved.scale, saved.volume, saved.full_screen, saved.language) == (125, 20, True, "es")
    hands.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_F11))
    assert not read_settings().full_screen


@pytest.mark.parametrize(
    ("size", "most"),
    [((1024, 600), 80), ((1280, 720), 100), ((1920, 1080), 150), ((2560, 1440), 200),
     ((3440, 1440), 200), ((3840, 2160), 200), ((1080, 1920), 84)],
)  # fmt: skip
def test_no_scale_leaves_less_room_than_the_tightest_layout_needs(size, most):
    assert percent_of(scale_for(size, 200)) == most
    for percent in (0, 100, 125, 150, 175, 200):
        scale = scale_for(size, percent)
        assert size[0] / scale > 1421.9 and size[1] / scale > 799.9


@pytest.mark.parametrize(("size", "limited"), [((1280, 720), True), ((2560, 1440), False)])
def test_at_200_percent_every_control_of_a_battle_is_in_the_window(size, limited):
    settings = {"scale": 200, "language": "es"}
    hands = at_table(blue("ana", 20), orange("bruno", 50), size=size, settings=settings)
    for control in ("menu", "settings", None):
        window = hands.shell.canvas.rect.inflate(1, 1)
        assert all(window.contains(rect) for _, rect, *_ in hands.calls(Canvas, "hit"))
        if control:
            hands.click(control)
    assert ("Esta ventana la limita al 100%" in hands.text) == limited
    assert not hands.cut_short


def test_settings_that_cannot_be_saved_still_hold_and_say_so(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WARTIME_HOME", str(tmp_path / "file" / "home"))
    hands = Hands()
    hands.click("settings")
    hands.click("volume:0")
    assert hands.shell.settings.volume == 0
    assert "could not be saved" in hands.text
