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


def rounded(x: float, y: float, width: float, height: float, corner: float) -> str:
    across, down, c = width - 2 * corner, height - 2 * corner, corner
    return (
        f"M{x + c} {y}h{across}q{c} 0 {c} {c}v{down}q0 {c} {-c} {c}"
        f"h{-across}q{-c} 0 {-c} {-c}v{-down}q0 {-c} {c} {-c}Z"
    )


def sparkle(x: float, y: float, radius: float) -> str:
    """A star of four points."""
    r, waist = radius, radius * 0.14
    return (
        f"M{x} {y - r}Q{x + waist} {y - waist} {x + r} {y}Q{x + waist} {y + waist} {x} {y + r}"
        f"Q{x - waist} {y + waist} {x - r} {y}Q{x - waist} {y - waist} {x} {y - r}Z"
    )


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

    def both_sides(self) -> Iterator[None]:
        """What is drawn in a loop over this appears again, mirrored top to bottom."""
        yield
        self._parts.append('<g transform="scale(1 -1)">')
        yield
        self._parts.append("</g>")

    def glow(self, x: float, y: float, radius: float, colour: Rgb, opacity: float) -> None:
        """A disc that fades away towards its edge."""
        name, code = f"g{len(self._parts)}", _code(colour)
        stops = "".join(
            f'<stop offset="{offset}" stop-color="{code}" stop-opacity="{opacity * share}"/>'
            for offset, share in ((0, 1), (0.55, 0.85), (0.8, 0.3), (1, 0))
        )
        self._parts.append(
            f'<radialGradient id="{name}" gradientUnits="userSpaceOnUse" cx="{x}" cy="{y}" '
            f'r="{radius}">{stops}</radialGradient>'
            f'<path d="{disc(x, y, radius)}" fill="url(#{name})"/>'
        )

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
