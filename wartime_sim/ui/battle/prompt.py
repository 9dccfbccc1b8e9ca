"""A question that floats over the table, and an order that is put together by answering one."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from wartime_sim.model.measures import Point
from wartime_sim.model.table import Miniature
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option

# Where a card may float over the table, the best first.
ANCHORS = ("midbottom", "midtop", "bottomleft", "bottomright", "topleft", "topright")


class Prompt(NamedTuple):
    side: str
    title: str
    text: str
    answers: tuple[Option, ...]  # the last is the one that Enter gives
    rows: tuple[Callable[[Canvas, FRect], object], ...] = ()  # each draws a line of controls
    warning: str = ""


class Draft:
    """While there is one, the table's clicks are its own."""

    shown: Intent | None = None
    picked: tuple[str, ...] = ()  # miniatures to ring

    def prompt(self) -> Prompt | None:
        raise NotImplementedError

    def key(self, name: str) -> bool:
        """True if it has a use for the key, which is then no hotkey."""
        return False

    def point(self, point: Point, under: Miniature | None) -> None:
        """The pointer has moved."""

    def drag(self, start: Point, point: Point) -> None:
        """The pointer has moved with the button down."""

    def drop(self, point: Point, under: Miniature | None) -> None:
        """The button has come up after a drag."""
        self.point(point, under)

    def click(self, point: Point, under: Miniature | None) -> None:
        """The button was pressed and let go in one place."""
