import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from tests.scenes import GRENADE, RIFLE, SWORD, blue, orange
from tests.ui.hands import at_table
from tests.ui.watching import Watcher, skirmish
from wartime_sim.ui.sound.speaker import Speaker
from wartime_sim.ui.sound.synthesis import LOUDEST, RATE, RECIPES, samples


@pytest.fixture(autouse=True)
def closed_device():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


@pytest.mark.parametrize("name", RECIPES)
def test_a_sound_is_short_and_neither_clips_nor_clicks(name):
    wave = samples(name) / 32_767
    assert 0.1 < len(wave) / RATE < 1.3
    assert 0.1 < np.abs(wave).max() <= LOUDEST + 1e-4
    assert np.abs(wave[:2]).max() < 0.001 > np.abs(wave[-40:]).max()
    assert abs(wave.mean()) < 0.003
    power = np.abs(np.fft.rfft(wave)) ** 2
    assert power[np.fft.rfftfreq(len(wave), 1 / RATE) > 14_000].sum() < power.sum() / 1000
    assert not np.array_equal(samples(name, 1), samples(name))


def heard(hands, frames=8, first=lambda: None):
    def wait():
        first()
        for _ in range(frames):
            hands.shell.update(0.2)

    return [name for name, _ in hands.calls(Speaker, "play", wait)]


def duel(weapon=RIFLE, x=50, **settings):
    hands = at_table(
        blue("ana", 20, kit=[weapon]), orange("bruno", x, facing=0), orange("cai", 90, 70),
        settings={"animation_speed": 1.0, **settings},
    )  # fmt: skip
    hands.load_dice(3, 7, 7, 7)
    return hands


def attack(hands):
    return heard(hands, 15, lambda: hands.click("bruno"))


@pytest.mark.parametrize(
    ("weapon", "x", "expected"),
    [
        (RIFLE, 50, ["shot", "die", "die", "wound"]),
        (SWORD, 22.5, ["clash", "die"]),
        (replace(GRENADE, look="grenade"), 35, ["arrow", "die", "blast"]),
    ],
)
def test_an_attack_is_heard_as_it_is_shown(weapon, x, expected):
    hands = duel(weapon, x)
    assert attack(hands)[: len(expected)] == expected
    assert pygame.mixer.get_init() == (RATE, -16, 1)


def test_silence_never_opens_the_device():
    hands = duel(volume=0)
    assert attack(hands)
    assert pygame.mixer.get_init() is None


def test_a_machine_without_audio_plays_on_and_says_so(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    hands = duel()
    attack(hands)
    assert hands.controls.table["bruno"].wounds == 2
    hands.click("menu")
    hands.click("settings")
    assert "No sound device was found." in hands.text


def test_a_replay_is_heard_when_it_plays_and_not_when_scrubbed():
    hands = Watcher(skirmish(12), animation_speed=1.0)

    def scrub():
        hands.press(hands.on_timeline(0))
        for step in (4, 8, 12, 0):
            hands.move(hands.on_timeline(step))
        hands.release()

    assert heard(hands, first=scrub) == []
    assert {"shot", "die"} <= set(heard(hands, 40, lambda: hands.key("space")))
