"""Opening the window, or finding out that there is nowhere to open it."""

import os
from contextlib import suppress

import pygame

SMALLEST = (1024, 600)
# SDL falls back on these when there is no screen, and would run a game that nobody can see.
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_HINTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches the picture, and blurs it
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
}


def open_display() -> bool:
    for hint, value in _HINTS.items():
        os.environ.setdefault(hint, value)
    try:
        pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    if driver == "x11":
        # The picture is drawn in software, and a detour through OpenGL only slows each flip.
        # Wayland and macOS have no other way to show it.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    return driver not in _UNSEEN_DRIVERS or "SDL_VIDEODRIVER" in os.environ


def open_window() -> pygame.Window:
    """As large as is comfortable; on a small screen, all of it that the system's bars leave."""
    desktop = pygame.display.get_desktop_sizes()[0]
    small = desktop[0] <= 1400
    width, height = (
        max(least, round(side * (1.0 if small else 0.9)))
        for least, side in zip(SMALLEST, desktop, strict=True)
    )
    window = pygame.Window("Wartime Sim", (width, height), resizable=True, maximized=small)
    window.minimum_size = SMALLEST
    return window


def fill_screen(window: pygame.Window, wanted: bool) -> None:
    """At the desktop's own resolution. If the system refuses, the window stays as it is."""
    with suppress(pygame.error):
        if wanted:
            window.set_fullscreen(desktop=True)
        else:
            window.set_windowed()
