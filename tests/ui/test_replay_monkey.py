"""Whatever is done to the viewer and the library, the table shown is the step's."""

import random

import pygame
import pytest

from tests.ui.hands import LEFT, RIGHT
from tests.ui.test_monkey import SIZES
from tests.ui.watching import Watcher, bundled
from wartime_sim.play.loading import load_log
from wartime_sim.ui.replay.sharing import Export

KEYS = [
    *"ostncpvregl0=-,.", "space", "return", "escape", "tab", "f1", "left", "right", "up", "down",
    "page up", "page down", "home", "end", "backspace", "delete",
]  # fmt: skip


def fidget(hands, luck):
    pixel = tuple(map(luck.randrange, hands.surface.size))
    kind = luck.choices(
        ["button", "timeline", "miniature", "hold", "key", "text", "wheel", "size"],
        [7, 2, 5, 1, 5, 1, 1, 0.2],
    )[0]
    if kind == "key":
        key, mod = pygame.key.key_code(luck.choice(KEYS)), luck.choice([0, 0, pygame.KMOD_SHIFT])
        return [pygame.Event(pygame.KEYDOWN, key=key, mod=mod)]
    if kind == "text":
        return [pygame.Event(pygame.TEXTINPUT, text=luck.choice(["ñ", "\x00\n", "a b " * 40]))]
    if kind == "wheel":
        return [pygame.Event(pygame.MOUSEWHEEL, y=luck.randint(-4, 4))]
    if kind == "size":
        hands.surface = pygame.Surface(luck.choice(SIZES))
        return [pygame.Event(pygame.WINDOWRESIZED)]
    if kind == "button" and hands.buttons:
        pixel = hands.pixel(luck.choice(hands.buttons))
    elif hands.watching and hands.screen is hands.viewer:
        standing = [each for each in hands.controls.table if each.on_table]
        if kind == "timeline":
            pixel = hands.on_timeline(luck.randint(0, hands.controls.last), luck.randint(-1, 1))
        elif kind == "miniature" and standing:
            pixel = hands.pixel(luck.choice(standing).at)
    # "up" would lead out of the test's folders.
    if {"quit", "confirm", "up"} & {hit.id for hit in hands.shell.canvas.hits_at(pixel)}:
        return []
    button = luck.choice([LEFT] * 5 + [RIGHT])
    down, up = (
        pygame.Event(each, pos=pixel, button=button)
        for each in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    )
    moved = pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(luck.randint(-30, 30), 5))
    if kind == "miniature" and luck.random() < 0.6:
        return [moved]
    return [moved, *([luck.choice([down, up])] if kind == "hold" else [down, up])]


def monkey(session, seed, gestures):
    hands, luck = Watcher(size=SIZES[0], animation_speed=seed % 2), random.Random(seed)
    hands.click("load")
    seen, away = set(), 0
    for _ in range(gestures):
        hands.send(*fidget(hands, luck), seconds=luck.choice([0.02, 0.3, 2]))
        seen.add(type(hands.screen).__name__)
        away = 0 if hands.watching else away + 1
        if isinstance(hands.screen, Export):
            hands.key("escape")
        elif away > 8:
            hands.drop(session.log_path)
        elif hands.watching and not hands.controls.stage.busy:
            assert hands.controls.table == hands.viewer.log.table_at(hands.step)
    hands.close()
    return seen


@pytest.mark.parametrize(("scenario", "seed"), [("ford", 2), ("crossroads", 1)])
def test_a_monkey_breaks_nothing_and_the_log_stays_sound(scenario, seed):
    session = bundled(scenario, 25)
    assert "ReplayScreen" in monkey(session, seed, 150)
    assert load_log(session.log_path).damage is None
