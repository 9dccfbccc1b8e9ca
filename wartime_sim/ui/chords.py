"""Keys that are pressed together."""

import pygame

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
_NAMES = {"delete": "Del", "return": "Enter", "enter": "Enter", "=": "+"}


def with_shift(event: pygame.Event) -> bool:
    return bool(getattr(event, "mod", 0) & pygame.KMOD_SHIFT)


def with_ctrl(event: pygame.Event) -> bool:
    """Or Cmd. AltGr, which types @ and # on a Spanish keyboard, arrives as Ctrl and Alt."""
    mods = getattr(event, "mod", 0)
    return bool(mods & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not mods & pygame.KMOD_ALT


def chord_of(event: pygame.Event) -> str:
    """Such as "Ctrl+Shift+G"."""
    name = pygame.key.name(event.key).strip("[]")
    shift = with_shift(event) and len(name) == 1 and name.isalpha()
    return "Ctrl+" * with_ctrl(event) + "Shift+" * shift + _NAMES.get(name, name.capitalize())
