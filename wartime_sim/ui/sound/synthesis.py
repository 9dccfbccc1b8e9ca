"""Every sound, made from noise and sine waves. Times are in seconds and pitches in hertz."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
LOUDEST = 0.4  # of full scale, which leaves room for sounds that overlap

Name = Literal[
    "die", "dice", "shot", "burst", "cannon", "arrow", "clash", "melee", "punch", "wound", "blast",
    "spell",
]  # fmt: skip
Wave = NDArray[np.float64]
Luck = np.random.Generator


def samples(name: Name, take: int = 0) -> NDArray[np.int16]:
    """One channel. Each take differs a little, so that a run of shots does not drone."""
    make, loudness = RECIPES[name]
    wave = make(np.random.default_rng([take, *name.encode()]))
    # A speaker clicks if a sound starts or stops away from rest.
    time = _clock(len(wave) / RATE)
    wave = wave * _ramp(time / 0.001) * _ramp((time[-1] - time) / 0.03)
    scaled: Wave = wave * (loudness * LOUDEST * 32_767 / np.abs(wave).max())
    return scaled.round().astype(np.int16)


def _clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _ramp(share: Wave) -> Wave:
    return np.sin(np.clip(share, 0, 1) * np.pi / 2) ** 2


@cache
def _fading(decay: float, rise: float = 0.001) -> Wave:
    """An envelope that ends at rest."""
    time = _clock(rise + 6 * decay)
    envelope: Wave = _ramp(time / rise) * np.exp(-time / decay) * _ramp((time[-1] - time) / decay)
    return envelope


def _noise(luck: Luck, low: float, high: float, decay: float, rise: float = 0.001) -> Wave:
    envelope = _fading(decay, rise)
    size = 1 << len(envelope).bit_length()  # the transform is quickest on a power of two
    pitch = np.fft.rfftfreq(size, 1 / RATE)
    band = pitch**2 / (pitch**2 + low**2) / (1 + (pitch / high) ** 4)
    noise = np.fft.irfft(np.fft.rfft(luck.standard_normal(size)) * band)
    softened: Wave = np.tanh(noise[: len(envelope)] / noise.std() / 2)
    return softened * envelope


def _tone(pitch: float, decay: float, falls_to: float = 1, rise: float = 0.001) -> Wave:
    envelope = _fading(decay, rise)
    glide = falls_to + (1 - falls_to) * np.exp(-np.arange(len(envelope)) / RATE / decay)
    return np.sin(2 * np.pi * np.cumsum(pitch * glide) / RATE) * envelope


def _mixed(parts: Iterable[tuple[float, Wave]]) -> Wave:
    """Each part comes with the time at which it starts."""
    placed = [(round(start * RATE), wave) for start, wave in parts]
    whole = np.zeros(max(first + len(wave) for first, wave in placed))
    for first, wave in placed:
        whole[first : first + len(wave)] += wave
    return whole


def _together(*waves: Wave) -> Wave:
    return _mixed((0, wave) for wave in waves)


def _die(luck: Luck) -> Wave:
    """It bounces lower and sooner each time, and is still when the drawn die is."""
    pitch, start, knocks = luck.uniform(1900, 2600), 0.0, []
    for bounce in range(6):
        ring = _tone(pitch * luck.uniform(0.9, 1.1), 0.004)
        knock = _together(ring, _noise(luck, 1200, 5500, 0.003), 0.5 * _tone(420, 0.009))
        knocks.append((start, knock * 0.74**bounce))
        start += 0.095 * 0.72**bounce * luck.uniform(0.85, 1.15)
    return _mixed([*knocks, (start, np.zeros(RATE // 20))])


def _several(make: Callable[[Luck], Wave], count: int, gap: float) -> Callable[[Luck], Wave]:
    return lambda luck: _mixed(
        (gap * (each + luck.uniform(0, 0.5) * bool(each)), make(luck) * luck.uniform(0.6, 1))
        for each in range(count)
    )


def _shot(luck: Luck) -> Wave:
    crack, echo = _noise(luck, 900, 6500, 0.012), _noise(luck, 150, 1100, 0.075, 0.01)
    body = _noise(luck, 120, 1800, 0.03)
    return _together(crack, body, 0.3 * echo, 0.6 * _tone(luck.uniform(170, 210), 0.025, 0.4))


def _cannon(luck: Luck) -> Wave:
    boom = _noise(luck, 60, 600, 0.12, 0.003)
    return _together(0.6 * _noise(luck, 400, 3500, 0.025), boom, 0.6 * _tone(130, 0.07, 0.4))


def _blast(luck: Luck) -> Wave:
    rumble, debris = _noise(luck, 45, 320, 0.19, 0.012), _noise(luck, 900, 4000, 0.14, 0.15)
    bang = _noise(luck, 150, 2200, 0.06, 0.003)
    return _together(0.8 * bang, rumble, 0.1 * debris, 0.5 * _tone(95, 0.12, 0.4))


def _arrow(luck: Luck) -> Wave:
    pitch = luck.uniform(170, 210)
    string = (_tone(pitch * each, 0.045 / each**0.5, 0.85) / each for each in range(1, 6))
    return _together(*string, 1.6 * _noise(luck, 1500, 4200, 0.06, 0.12))


def _swung(luck: Luck, landing: Wave) -> Wave:
    return _mixed([(0, 0.9 * _noise(luck, 500, 2000, 0.04, 0.1)), (0.12, landing)])


def _clash(luck: Luck) -> Wave:
    """The overtones of a struck bar are not whole multiples, which makes it metal."""
    pitch = luck.uniform(950, 1250)
    partials = ((1, 0.06), (1.51, 0.07), (2.76, 0.05), (3.93, 0.04), (5.4, 0.025))
    ring = (0.3 * _tone(pitch * ratio, decay) for ratio, decay in partials)
    return _swung(luck, _together(*ring, _noise(luck, 1500, 7000, 0.008)))


def _thud(luck: Luck) -> Wave:
    knock = _tone(luck.uniform(190, 230), 0.04, 0.4, 0.002)
    return _together(knock, 0.9 * _noise(luck, 200, 1300, 0.02, 0.002))


def _spell(luck: Luck) -> Wave:
    pitch = luck.uniform(500, 600)
    notes = [_tone(pitch * step, 0.08, 1.03, 0.015) for step in (1, 1.25, 1.5, 2, 2.5)]
    shimmer = 0.5 * _noise(luck, 3500, 7000, 0.09, 0.2)
    return _mixed([(0, shimmer), *((0.055 * place, note) for place, note in enumerate(notes))])


# How each is made, and how loud it is beside the others.
RECIPES: dict[Name, tuple[Callable[[Luck], Wave], float]] = {
    "die": (_die, 0.6),
    "dice": (_several(_die, 6, 0.035), 0.7),
    "shot": (_shot, 0.9),
    "burst": (_several(_shot, 4, 0.07), 0.9),
    "cannon": (_cannon, 1.0),
    "arrow": (_arrow, 0.55),
    "clash": (_clash, 0.7),
    "melee": (_several(_clash, 3, 0.09), 0.75),
    "punch": (lambda luck: _swung(luck, _thud(luck)), 0.75),
    "wound": (_thud, 0.7),
    "blast": (_blast, 1.0),
    "spell": (_spell, 0.45),
}
