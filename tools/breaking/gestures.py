"""What a monkey does with the mouse and the keys, on whatever screen is in front."""

import random
from collections import Counter
from pathlib import Path

import pygame

from tests.ui.hands import LEFT, RIGHT, Hands
from wartime_sim.draw.view import Pixel
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.editor.screen import EditorScreen
from wartime_sim.ui.replay.screen import ReplayScreen

SIZES = [(1024, 600)] * 4 + [(1280, 720), (1100, 1000), (1900, 620), (1025, 601)]
_KEYS = [
    *"abcdefghijklmnopqrstuvwxyz01237=-,.", "space", "space", "return", "return", "escape", "tab",
    "f1", "f2", "f5", "f11", "backspace", "delete", "left", "right", "up", "down", "page up",
    "page down", "home", "end",
]  # fmt: skip
_EDITING_KEYS = ["return", "return", "tab", "escape", "backspace", "delete", "left", "home", "up"]
_TEXTS = (
    "", " ", "0", "1", "7", "-3", "2,5", "300", "1e999", "nan", "²", "9" * 30, "Ñu {x} %s", "<b>",
    "#12ab34", "blue", "a\nb", "\x00\t", "戦😀", "\ud83d", "a b " * 40, "w" * 300, '"', "\\", "con",
)  # fmt: skip
_WAYS_OUT = ("quit", "main-menu", "back", "close", "outside", "cancel")
_KINDS = {"button": 9, "click": 5, "drag": 3, "hold": 0.6, "point": 2, "key": 5, "chord": 1.2}
_KINDS |= {"text": 0.3, "wheel": 1.2, "size": 0.15, "drop": 0.05, "window": 0.08}


class Gestures:
    def __init__(self, hands: Hands, luck: random.Random, files: list[Path]) -> None:
        self._hands, self._luck, self._files = hands, luck, files
        self._pressed: Counter[str] = Counter()

    def next(self) -> list[pygame.Event]:
        luck, kinds = self._luck, _KINDS
        if self._hands.screen.takes_text:
            kinds = kinds | {"text": 14, "editing": 12}
        elif not self._has_a_table():
            kinds = kinds | {"click": 1, "drag": 0.7, "point": 1, "key": 2}
        pygame.key.set_mods(luck.choice([0] * 10 + [pygame.KMOD_SHIFT, pygame.KMOD_ALT]))
        (kind,) = luck.choices(list(kinds), list(kinds.values()))
        events: list[pygame.Event] = getattr(self, f"_{kind}")()
        return events

    def _has_a_table(self) -> bool:
        return isinstance(self._hands.screen, BattleScreen | ReplayScreen | EditorScreen)

    def _somewhere(self) -> Pixel:
        """Often on or near a miniature, or within a control."""
        luck, screen, canvas = self._luck, self._hands.screen, self._hands.shell.canvas
        if self._has_a_table() and luck.random() < 0.65:
            if isinstance(screen, EditorScreen):
                camera, cast = screen.bench.camera, screen.bench.doc.view.scenario.miniatures
            else:
                controls = screen.controls if isinstance(screen, BattleScreen) else screen.playback
                camera, cast = controls.camera, [e for e in controls.table if e.on_table]
                if controls.table.acting and luck.random() < 0.4:
                    cast = controls.table.members(controls.table.acting)
            spots = [each.at for each in cast if each.at] or [(60, 40)]
            spread = luck.choice([0, 0, 20, 80, 200])
            x, y = camera.view.to_screen(luck.choice(spots))
            return (
                round(x + luck.uniform(-spread, spread)),
                round(y + luck.uniform(-spread, spread)),
            )
        rect = canvas.surface.get_rect().inflate(20, 20)
        if canvas.hits and luck.random() < 0.6:
            rect = canvas.pixels(luck.choice(canvas.hits).rect)
        return (luck.randint(rect.left, rect.right), luck.randint(rect.top, rect.bottom))

    def _moved(self, pixel: Pixel) -> pygame.Event:
        x, y = self._hands.shell.pointer
        rel = (pixel[0] - x, pixel[1] - y)
        return pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=rel, buttons=(0, 0, 0))

    def _stroke(self, start: Pixel, end: Pixel, button: int | None = None) -> list[pygame.Event]:
        button = button or self._luck.choice([LEFT] * 6 + [RIGHT, RIGHT, pygame.BUTTON_MIDDLE])
        return [
            self._moved(start),
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button),
            *[self._moved(end)] * (end != start),
            pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=button),
        ]

    def _button(self) -> list[pygame.Event]:
        """One of a kind that has seldom been pressed, so that a long list hides no other."""
        buttons = self._hands.buttons
        if not buttons:
            return self._click()
        alike = Counter(each.split(":")[0] for each in buttons)
        weights = [
            (0.15 if each in _WAYS_OUT else 1)
            / (1 + self._pressed[each]) / alike[each.split(":")[0]] ** 0.5
            for each in buttons
        ]  # fmt: skip
        (button,) = self._luck.choices(buttons, weights)
        self._pressed[button] += 1
        pixel = self._hands.pixel(button)
        return self._stroke(pixel, pixel, LEFT)

    def _click(self) -> list[pygame.Event]:
        pixel = self._somewhere()
        events = self._stroke(pixel, pixel)
        return events + events[1:] * (self._luck.random() < 0.1)

    def _drag(self) -> list[pygame.Event]:
        return self._stroke(self._somewhere(), self._somewhere())

    def _hold(self) -> list[pygame.Event]:
        """Half a click, so that other things happen in the middle of a drag."""
        moved, down, up, *_ = self._click()
        return [moved, self._luck.choice([down, down, up])]

    def _point(self) -> list[pygame.Event]:
        return [self._moved(self._somewhere())]

    def struck(self, name: str, mod: int = 0) -> list[pygame.Event]:
        key, mod = pygame.key.key_code(name), mod | pygame.key.get_mods()
        return [pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=name * (len(name) == 1))]

    def _key(self) -> list[pygame.Event]:
        return self.struck(self._luck.choice(_KEYS))

    def _editing(self) -> list[pygame.Event]:
        return self.struck(self._luck.choice(_EDITING_KEYS))

    def _chord(self) -> list[pygame.Event]:
        return self.struck(self._luck.choice([*"zzzycvxdagsfon", "return"]), pygame.KMOD_CTRL)

    def _text(self) -> list[pygame.Event]:
        over_all = self.struck("a", pygame.KMOD_CTRL) * (self._luck.random() < 0.5)
        return [*over_all, pygame.Event(pygame.TEXTINPUT, text=self._luck.choice(_TEXTS))]

    def _wheel(self) -> list[pygame.Event]:
        notches = self._luck.choice([-30, -4, -1, -1, 0, 1, 1, 4, 30])
        return [*self._point(), pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches)]

    def _size(self) -> list[pygame.Event]:
        self._hands.surface = pygame.Surface(size := self._luck.choice(SIZES))
        return [pygame.Event(pygame.WINDOWRESIZED, x=size[0], y=size[1])]

    def _drop(self) -> list[pygame.Event]:
        return [pygame.Event(pygame.DROPFILE, file=str(self._luck.choice(self._files)))]

    def _window(self) -> list[pygame.Event]:
        kinds = [pygame.QUIT, pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED]
        return [pygame.Event(self._luck.choice(kinds))]
