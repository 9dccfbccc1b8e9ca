"""Whatever is done in the editor, it carries on, and undoing leads back to the start."""

import random

import pygame
import pytest

from tests.ui.editing import EditorHands
from tests.ui.hands import LEFT, RIGHT

KEYS = [*"vupwdzoxrsqemgnl0=-", "delete", "return", "escape", "backspace", "left", "f5"]
# These leave the document, or wander among the user's folders.
SHUNNED = ("quit", "main-menu", "new", "open", "import", "up", "menu", "test", "check-balance")


def fidget(hands, luck):
    def somewhere():
        if hands.editor and hands.scenario.miniatures and luck.random() < 0.3:
            return luck.choice(hands.scenario.miniatures).at or (60, 40)
        return (luck.uniform(-3, 123), luck.uniform(-3, 83))

    kind = luck.choices(["button", "click", "drag", "key", "chord", "wheel"], [9, 5, 5, 3, 1, 1])[0]
    buttons = [each for each in hands.buttons if each not in SHUNNED]
    if hands.shell.aside:
        hands.key("f5")
    elif hands.screen is not hands.editor:
        hands.click(luck.choice(buttons)) if luck.random() < 0.4 else hands.key("escape")
    elif hands.editor.bench.tab != "table" and luck.random() < 0.5:
        hands.click("tab:table")
    elif kind == "button":
        hands.move(hands.pixel(luck.choice(buttons)))
        if hands.shell.hot.id not in SHUNNED:
            hands.button(pygame.MOUSEBUTTONDOWN, LEFT)
            hands.button(pygame.MOUSEBUTTONUP, LEFT)
    elif kind in ("click", "drag"):
        hands.point(somewhere())
        button = luck.choice([LEFT] * 5 + [RIGHT])
        if hands.shell.hot and hands.shell.hot.id == "table":
            hands.button(pygame.MOUSEBUTTONDOWN, button)
            if kind == "drag":
                hands.point(somewhere())
            if luck.random() < 0.95:
                hands.button(pygame.MOUSEBUTTONUP, button)
    elif kind == "wheel":
        hands.wheel(luck.randint(-4, 3))
    else:
        hands.key(luck.choice(KEYS)) if kind == "key" else hands.chord(luck.choice("zycvxdag"))


def monkey(scenario, seed, gestures):
    hands, luck = EditorHands((1024, 600)), random.Random(seed)
    if scenario:
        hands.clicks("open", f"bundled:{scenario}")
    doc = hands.doc
    start = doc.tree
    for _ in range(gestures):
        fidget(hands, luck)
    assert doc.can_undo or doc.can_redo
    while doc.can_undo:
        doc.undo()
    assert doc.tree == start
    hands.close()


@pytest.mark.parametrize(("scenario", "seed"), [(None, 1), ("ford", 2)])
def test_a_monkey_breaks_nothing(scenario, seed):
    monkey(scenario, seed, 60)
