"""The bundled typeface, and lines of text set in it."""

import unicodedata
from functools import lru_cache
from io import BytesIO
from typing import Literal

import pygame

from wartime_sim.draw.keeping import kept
from wartime_sim.draw.palette import Rgb
from wartime_sim.model.bundled import ASSETS

Weight = Literal["medium", "bold", "black"]

_FILES: dict[Weight, str] = {
    "medium": "Inter-Medium.otf",
    "bold": "Inter-Bold.otf",
    "black": "Inter-ExtraBold.otf",
}
_LONGEST = 1000  # characters; more than any screen shows on one line


def font(px: int, weight: Weight = "medium") -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    return _open(max(1, px), weight)


@lru_cache(maxsize=96)
def _open(px: int, weight: Weight) -> pygame.font.Font:
    # Fonts do not outlive pygame.quit().
    pygame.register_quit(_open.cache_clear)
    return pygame.font.Font(BytesIO((ASSETS / "fonts" / _FILES[weight]).read_bytes()), px)


def printable(string: str) -> str:
    """The string on one line, without the characters that a font cannot measure or draw."""
    if string.isascii() and string.isprintable():
        return string[:_LONGEST]
    return "".join(
        " " if unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") else each
        for each in unicodedata.normalize("NFC", string[:_LONGEST])
    )


@kept(6)
def text(string: str, px: int, colour: Rgb, weight: Weight = "medium") -> pygame.Surface:
    """One line of plain text. The surface is shared, so copy it before changing it."""
    face, line = font(px, weight), printable(string)
    if face.size(line)[0] == 0:
        return pygame.Surface((0, face.get_height()), pygame.SRCALPHA)
    return face.render(line, True, colour)
