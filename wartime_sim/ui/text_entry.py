"""A box to type in, and a dialog that asks for a line or a few."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, HARM, SIDES, WINDOW
from wartime_sim.text.language import tr
from wartime_sim.ui.canvas import Canvas, Spot
from wartime_sim.ui.chords import ENTER, with_ctrl, with_shift
from wartime_sim.ui.dialogs import Dialog, Option, button_row
from wartime_sim.ui.shell import Shell

_PAD = 10


def copy(text: str) -> None:
    with suppress(pygame.error):  # there may be no clipboard
        pygame.scrap.put_text(text)


def _pasted() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


class TextEntry:
    """It starts selected if it is a name, which is mostly replaced whole."""

    def __init__(
        self, text: str, longest: int, rows: int = 1, size: float = 15, breaks: bool = False
    ) -> None:
        """Without `breaks` it is one paragraph."""
        self._size, self.breaks = size, breaks
        self._row = size + 7
        self._shift = 0.0  # how far a single line has slid to the left
        self.text, self._longest, self._rows = text, longest, rows
        self._caret = len(text)
        self._anchor = 0 if rows == 1 else self._caret  # the selection's other end
        self._place: Callable[[Spot], int] = lambda spot: self._caret  # as last drawn
        self._caret_at: Spot = (0, 0)
        self._top_row = 0
        self._dragging = False

    @property
    def height(self) -> float:
        return self._rows * self._row + 2 * _PAD

    @property
    def _selection(self) -> tuple[int, int]:
        return min(self._anchor, self._caret), max(self._anchor, self._caret)

    def insert(self, text: str) -> None:
        start, end = self._selection
        rest = self.text[end:]
        text, kept = text[: 2 * self._longest].replace("\r\n", "\n"), "\n" * self.breaks
        text = "".join(" " if each.isspace() and each != kept else each for each in text)
        text = "".join(e for e in text if e == kept or unicodedata.category(e) not in ("Cc", "Cs"))
        head = unicodedata.normalize("NFC", self.text[:start] + text)
        head = head[: max(start, self._longest - len(rest))]
        self.text = head + rest
        self._anchor = self._caret = len(head)

    def key(self, event: pygame.Event) -> None:
        (start, end), (x, y) = self._selection, self._caret_at
        command, extending = with_ctrl(event), with_shift(event)
        before, after = max(0, self._caret - 1), min(len(self.text), self._caret + 1)
        if command:
            before = self.text[: self._caret].rstrip().rfind(" ") + 1
            after = (self.text + "  ").find(" ", after)
            after = min(len(self.text), after)
        collapsing = start < end and not extending
        moves = {
            pygame.K_LEFT: start if collapsing else before,
            pygame.K_RIGHT: end if collapsing else after,
            pygame.K_UP: self._place((x, y - self._row)),
            pygame.K_DOWN: self._place((x, y + self._row)),
            pygame.K_HOME: 0,
            pygame.K_END: len(self.text),
        }
        if event.key in moves:
            self._caret = moves[event.key]
            self._anchor = self._anchor if extending else self._caret
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self._anchor = before if event.key == pygame.K_BACKSPACE else after
            self.insert("")
        elif command and event.key == pygame.K_a:
            self._anchor, self._caret = 0, len(self.text)
        elif command and event.key == pygame.K_v and (pasted := _pasted()):
            self.insert(pasted)
        elif command and event.key in (pygame.K_c, pygame.K_x) and start < end:
            copy(self.text[start:end])
            if event.key == pygame.K_x:
                self.insert("")

    def mouse(self, shell: Shell, event: pygame.Event) -> None:
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if event.type != pygame.MOUSEMOTION:
            self._dragging = pressed and shell.hot is not None and shell.hot.id == "typing"
        if self._dragging and shell.canvas:
            self._caret = self._place(shell.canvas.spot(event.pos))
            self._anchor = self._caret if pressed else self._anchor

    def _lines(self, canvas: Canvas, width: float) -> list[tuple[int, int]]:
        """Where each starts and ends. Unlike `Canvas.wrap`, it keeps every space."""
        lines, start = [], 0
        for end in range(1, len(self.text) + 1 if self._rows > 1 else 0):
            if self.text[end - 1] == "\n":
                lines.append((start, end))
                start = end
            elif end > start + 1 and canvas.width(self.text[start:end], self._size) > width:
                cut = self.text.rfind(" ", start, end) + 1 or end - 1
                lines.append((start, cut))
                start = cut
        return [*lines, (start, len(self.text))]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.hit("typing", rect)
        canvas.box(rect, WINDOW, GOLD)
        room = rect.inflate(-2 * _PAD, self._rows * self._row - rect.height)
        lines = self._lines(canvas, room.width)
        row = max(i for i, (start, _) in enumerate(lines) if start <= self._caret)
        self._top_row = max(0, min(self._top_row, row), row - self._rows + 1)
        text, top = self.text.replace("\n", " "), room.top - self._top_row * self._row
        if self._rows == 1:
            before = canvas.width(text[: self._caret], self._size)
            spare = canvas.width(text, self._size) - room.width
            self._shift = max(0, min(self._shift, before, spare), before - room.width)
        left = room.left - self._shift

        def x_of(start: int, at: int) -> float:
            return left + canvas.width(text[start:at], self._size)

        def place(spot: Spot) -> int:
            start, end = lines[max(0, min(len(lines) - 1, int((spot[1] - top) // self._row)))]
            places = range(start, end + ((start, end) == lines[-1]))
            nearest = min(places, key=lambda at: abs(x_of(start, at) - spot[0]), default=start)
            return min(len(self.text), nearest)

        with canvas.clipped(room.inflate(8, 0)):
            for index, (start, end) in enumerate(lines):
                y = top + index * self._row
                first, last = (max(start, min(end, at)) for at in self._selection)
                span = FRect(
                    x_of(start, first), y, x_of(start, last) - x_of(start, first), self._row
                )
                canvas.box(span, SIDES["blue"].centre, radius=2)
                canvas.text(text[start:end], (left, y + self._row / 2), self._size)
            self._caret_at = (x_of(lines[row][0], self._caret), top + (row + 0.5) * self._row)
            canvas.box(FRect(0, 0, 2, self._row - 3).move_to(center=self._caret_at), GOLD, radius=0)
        self._place = place


class Typing(Dialog):
    """A dialog whose keys all go to its entry, so that none is taken for a hotkey."""

    takes_text = True

    def __init__(self, shell: Shell, entry: TextEntry) -> None:
        super().__init__(shell)
        self.entry = entry
        self.trouble = ""  # why the last try failed; the text is kept for another

    def accept(self) -> None:
        raise NotImplementedError

    def typed(self, text: str) -> None:
        self.entry.insert(text)

    def mouse(self, event: pygame.Event) -> None:
        self.entry.mouse(self.shell, event)

    def key(self, event: pygame.Event) -> None:
        if event.key in ENTER:
            self.accept()
        elif event.key == pygame.K_ESCAPE:
            self.close()
        else:
            self.entry.key(event)

    def footer(self, canvas: Canvas, room: FRect, *others: Option, main: str = "") -> None:
        top = room.bottom - 50 - canvas.height(self.trouble, room.width, 13)
        canvas.paragraph(self.trouble, (room.left, top), room.width, 13, HARM)
        options = (*others, Option("cancel", tr("Cancel"), self.close))
        options += (Option("save", main or tr("Save"), self.accept),)
        row = FRect(0, 0, 170 * len(options), 40).move_to(bottomright=room.bottomright)
        button_row(canvas, row, options)


class AskText(Typing):
    def __init__(
        self, shell: Shell, title: str, about: str, entry: TextEntry,
        keep: Callable[[str], str | None], erase: str = "",
    ) -> None:  # fmt: skip
        """`keep` returns what went wrong, if anything. `erase` labels a button that keeps ""."""
        super().__init__(shell, entry)
        self._title, self._about, self._keep, self._erase = title, about, keep, erase

    def accept(self, text: str | None = None) -> None:
        self.trouble = self._keep(self.entry.text.strip() if text is None else text) or ""
        if not self.trouble:
            self.close()

    def draw(self, canvas: Canvas) -> None:
        width = 560
        above = canvas.height(self._about, width, 13) + 8
        below = canvas.height(self.trouble, width, 13) + 62
        height = above + self.entry.height + below
        room = self.frame(canvas, self._title, width, height, dismissed=False)
        canvas.paragraph(self._about, room.topleft, width, 13, DIM)
        self.entry.draw(canvas, FRect(room.left, room.top + above, width, self.entry.height))
        erase = [Option("erase", self._erase, lambda: self.accept(""))] * bool(self._erase)
        self.footer(canvas, room, *erase)
