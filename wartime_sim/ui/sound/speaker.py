"""Playing sounds, or keeping quiet on a machine that has no audio."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

import pygame

from wartime_sim.model import events as ev
from wartime_sim.model.table import Table
from wartime_sim.ui.sound.cues import cue
from wartime_sim.ui.sound.synthesis import RATE, Name, samples

_TAKES = 3


class Playing(Protocol):
    event: ev.Event
    table: Table
    pooled: ev.ActionBegan | None


class Speaker:
    """The device is opened, and each sound made, only when first needed."""

    def __init__(self) -> None:
        self.missing = False  # the device was tried, and there is none
        self._sounds: dict[tuple[Name, int], pygame.mixer.Sound] = {}
        self._played: Counter[Name] = Counter()
        self._heard: dict[int, Playing] = {}

    def accompany(self, effects: Sequence[Playing], volume: int) -> None:
        """Sound those that have begun since the last frame. What is skipped is never among them."""
        fresh = [each for each in effects if id(each) not in self._heard]
        self._heard = {id(each): each for each in effects}
        for name in dict.fromkeys(cue(each.event, each.table, each.pooled) for each in fresh):
            if name:
                self.play(name, volume)

    def play(self, name: Name, volume: int) -> None:
        if not (volume and self.ready()):
            return
        key = (name, self._played[name] % _TAKES)
        self._played[name] += 1
        if key not in self._sounds:
            self._sounds[key] = pygame.mixer.Sound(buffer=samples(*key).tobytes())
        self._sounds[key].set_volume((volume / 100) ** 1.7)  # nearer to how loudness is heard
        self._sounds[key].play()  # dropped if every channel is busy, as cutting one off would click

    def ready(self) -> bool:
        try:
            if not (self.missing or pygame.mixer.get_init()):
                self._sounds.clear()
                # With no changes allowed, SDL converts our samples to whatever the device takes.
                pygame.mixer.init(RATE, -16, 1, 1024, allowedchanges=0)
                pygame.mixer.set_num_channels(6)
        except (pygame.error, NotImplementedError):  # the second, if pygame lacks its mixer
            self.missing = True
        return not self.missing
