"""Opening the window, or finding out that there is nowhere to open it."""

import os

import pygame

SMALLEST = (1024, 600)
# SDL falls back on these when there is no screen, and would run a game that nobody can see.
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def open_display() -> bool:
    # The picture is drawn in software, and a detour through OpenGL only slows each flip.
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0" if "DISPLAY" in os.environ else "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    asked_for = os.environ.get("SDL_VIDEODRIVER")
    return pygame.display.get_driver() not in _UNSEEN_DRIVERS or asked_for is not None


def open_window() -> pygame.Window:
    """As large as is comfortable; on a small screen, all of it."""
    desktop = pygame.display.get_desktop_sizes()[0]
    share = 0.9 if desktop[0] > 1400 else 1.0
    width, height = (
        max(least, round(side * share)) for least, side in zip(SMALLEST, desktop, strict=True)
    )
    window = pygame.Window("Wartime Sim", (width, height), resizable=True)
    window.minimum_size = SMALLEST
    return window
