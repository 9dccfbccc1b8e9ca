"""Whatever is done to the window, it carries on and shows the live table."""

import random

import pygame
import pytest

from tests.ui.hands import LEFT, RIGHT, Hands
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.session import Session
from wartime_sim.ui.battle.screen import BattleScreen

KEYS = [*"mnsfcaztvregldhkpoujq0137=-", "space", "return", "escape", "tab", "f1", "backspace"]
SIZES = [(1024, 600), (1280, 720), (1100, 1000), (1900, 620)]
# These end the battle or leave it, so they are mostly let be.
RARE = ("main-menu", "confirm")


def fidget(hands, luck):
    """One gesture, and the events that make it up."""
    width, height = hands.surface.size
    pixel = (luck.randrange(width), luck.randrange(height))
    if isinstance(hands.screen, BattleScreen) and luck.random() < 0.6:
        near = [each for each in hands.controls.table if each.on_table]
        if near:
            x, y = hands.pixel((luck.choice([hands.controls.acting, None]) or luck.choice(near)).at)
            spread = luck.choice([0, 0, 20, 80])
            pixel = (x + luck.randint(-spread, spread), y + luck.randint(-spread, spread))
    kind = luck.choices(["button", "click", "hold", "key", "wheel", "size"], [8, 8, 3, 4, 1, 0.2])[
        0
    ]
    button = luck.choice([LEFT, LEFT, LEFT, RIGHT, pygame.BUTTON_MIDDLE])
    if kind == "button" and hands.buttons:
        pixel, button = hands.pixel(luck.choice(hands.buttons)), LEFT
    if kind == "key":
        return [pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(luck.choice(KEYS)))]
    if kind == "wheel":
        return [pygame.Event(pygame.MOUSEWHEEL, y=luck.randint(-4, 4))]
    if kind == "size":
        hands.surface = pygame.Surface(luck.choice(SIZES))
        return [pygame.Event(pygame.WINDOWRESIZED)]
    under = [hit.id for hit in hands.shell.canvas.hits_at(pixel)]
    if {"quit", "up"} & set(under) or (set(RARE) & set(under) and luck.random() < 0.8):
        return []
    down, up = (
        pygame.Event(each, pos=pixel, button=button)
        for each in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    )
    moved = pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(luck.randint(-30, 30), 5))
    return [moved, *([luck.choice([down, up])] if kind == "hold" else [down, up])]


def monkey(scenario, seed, speed, events, start=()):
    session = Session.start(load_scenario(scenario), seed=seed)
    hands, luck = Hands(session, SIZES[0], animation_speed=speed), random.Random(seed)
    if seed % 2:  # left to itself, it seldom gets far beyond deployment
        while hands.battle.table.round == 0:
            hands.key("d")
            hands.key("space")
            hands.key("return")
    for button in start:
        if "read-on" in hands.buttons:
            hands.click("read-on")
        hands.click(button)
    while events > 0:
        gesture = fidget(hands, luck)
        events -= len(gesture)
        hands.send(*gesture, seconds=luck.choice([0.02, 0.3, 2]))
        if isinstance(hands.screen, BattleScreen) and not hands.controls.stage.busy:
            assert hands.controls.table == hands.battle.table
    hands.close()
    return session


REFEREE = ("tool:referee", "agree")


@pytest.mark.parametrize(
    ("scenario", "seed", "speed", "events", "start"),
    [
        ("ford", 2, 0.0, 250, ()),
        ("mill", 1, 1.0, 250, ()),
        ("crossroads", 3, 0.0, 250, ()),
        ("convoy", 1, 0.0, 150, ()),
        ("duel", 3, 1.0, 150, ()),
        ("crypt", 1, 0.0, 150, REFEREE),
        ("street", 3, 0.0, 150, (*REFEREE, "hand:dice", "hand:done")),
    ],
)
def test_a_monkey_breaks_nothing_and_its_battle_is_saved(scenario, seed, speed, events, start):
    played = monkey(scenario, seed, speed, events, start)
    resumed = Session.resume(played.log_path)
    resumed.close()
    assert resumed.battle.table == played.battle.table
