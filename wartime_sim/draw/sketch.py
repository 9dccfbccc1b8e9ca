"""Small vector drawings. Shapes are SVG path data, which pygame rasterises with smooth edges."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import pygame

from wartime_sim.draw.palette import OUTLINE, Rgb


def oval(x: float, y: float, across: float, down: float) -> str:
    arc = f"A{across} {down} 0 0 1"
    return f"M{x - across} {y}{arc} {x + across} {y}{arc} {x - across} {y}Z"


def disc(x: float, y: float, radius: float) -> str:
    return oval(x, y, radius, radius)


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{x} {y}h{width}v{height}h{-width}Z"


def _code(colour: Rgb) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


class Sketch:
    """A drawing `size` px large with (0, 0) at its centre, at `scale` px to the unit."""

    def __init__(self, size: tuple[int, int], scale: float, ink: float = 0) -> None:
        self._size = (max(1, size[0]), max(1, size[1]))
        self._scale = max(scale, 0.001)
        self._ink = ink  # the width of the dark line round shapes and rods
        self._parts: list[str] = []

    def fill(self, path: str, colour: Rgb, opacity: float = 1) -> None:
        """Where two parts of the path overlap, they leave a hole."""
        self._parts.append(
            f'<path d="{path}" fill="{_code(colour)}" fill-rule="evenodd" opacity="{opacity}"/>'
        )

    def stroke(self, path: str, colour: Rgb, width: float, opacity: float = 1) -> None:
        self._parts.append(
            f'<path d="{path}" fill="none" stroke="{_code(colour)}" stroke-width="{width}" '
            f'stroke-linecap="round" stroke-linejoin="round" opacity="{opacity}"/>'
        )

    def shape(self, path: str, colour: Rgb) -> None:
        self.stroke(path, OUTLINE, 2 * self._ink)
        self.fill(path, colour)

    def rod(self, path: str, colour: Rgb, width: float) -> None:
        self.stroke(path, OUTLINE, width + 2 * self._ink)
        self.stroke(path, colour, width)

    @contextmanager
    def placed(
        self, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1
    ) -> Iterator[None]:
        self._parts.append(f'<g transform="translate({x} {y}) rotate({turn}) scale({scale})">')
        yield
        self._parts.append("</g>")

    def render(self) -> pygame.Surface:
        width, height = self._size
        source = (
            f'<svg width="{width}" height="{height}">'
            f'<g transform="translate({width / 2} {height / 2}) scale({self._scale})">'
            f"{''.join(self._parts)}</g></svg>"
        )
        image = pygame.image.load(BytesIO(source.encode()), "sketch.svg")
        # This is the channel order that blits fastest.
        return pygame.image.frombytes(pygame.image.tobytes(image, "BGRA"), image.size, "BGRA")


def stamp(surface: pygame.Surface, sprite: pygame.Surface, centre: tuple[float, float]) -> None:
    """Blit a sprite by its centre."""
    corner = (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2))
    surface.blit(sprite, corner)
