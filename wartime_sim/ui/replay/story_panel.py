"""The whole battle's log, with the moment shown picked out. A click on an entry goes there."""

import time
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, GOLD_DARK, PANEL, RAISED, lighter
from wartime_sim.model.fold import apply
from wartime_sim.model.measures import Outline
from wartime_sim.model.table import set_out
from wartime_sim.text.language import language, tr
from wartime_sim.text.story import Entry, Line, Story
from wartime_sim.ui.battle.log_entry import draw_entry
from wartime_sim.ui.battle.log_panel import LogPanel, hot_entry
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.replay.help_sheet import ReplayHelp
from wartime_sim.ui.replay.playback import Playback

_GAP = 5
_FIRST_SECONDS, _SLICE_SECONDS = 0.3, 0.02  # a long log is told a little each frame


class StoryPanel(LogPanel):
    """It is scrolled by entry, so that only those in sight are ever measured."""

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback)
        self._playback = playback
        self._begin()

    def _begin(self) -> None:
        self._language, self._story = language(), Story(self._playback.log.scenario)
        self._told = 0  # steps
        self._telling = self._tell()
        self._first, self._above = 0, 0.0  # the top entry, and how much of it is out of sight
        self._followed: tuple[int, int] | None = None
        self._sizes: dict[object, float] = {}
        self.update(_SLICE_SECONDS if self._playback.shell.backstage.smooth else _FIRST_SECONDS)

    def _tell(self) -> Iterator[None]:
        log, story = self._playback.log, self._story
        table = set_out(log.scenario)
        for number, step in enumerate(log.steps):
            for event in step.events:
                story.tell(event, table, number)
                table = apply(table, event)
            for _ in range(log.takebacks.count(number)):
                story.note(tr("An action was taken back by agreement"), number)
            self._told += 1
            yield

    def update(self, seconds: float = _SLICE_SECONDS) -> bool:
        if self._language != language():
            self._begin()
            return True
        told, until = self._told, time.monotonic() + seconds
        for _ in self._telling:
            if time.monotonic() > until:
                break
        return self._told > told

    def _reached(self, step: int) -> int:
        """How many entries have begun by then."""
        return bisect_right(self._story.entries, step, key=lambda entry: entry.step)

    def pointed_at(self, canvas: Canvas) -> Outline:
        """Otherwise the way of the step shown, as a chess board marks the last move."""
        if entry := hot_entry(canvas, self._story):
            return entry.path
        entries, step = self._story.entries, self._playback.step
        latest = entries[self._reached(step - 1) : self._reached(step)]
        return latest[0].path if latest and self._playback.still else ()

    def _hint(self) -> str:
        playback = self._playback
        if playback.mode == "measure":
            return tr("Drag on the table to measure. Esc puts the tape away.")
        if playback.playing:
            return tr("Click the table to pause, or an entry above to go there.")
        if playback.sighting:
            return tr("Click a miniature, then point anywhere to see whether it sees there.")
        return tr("Click a miniature, then point at an enemy for the odds at this moment.")

    def _help(self) -> None:
        self._playback.shell.open(ReplayHelp(self._playback.shell))

    def _cards(self, index: int) -> list[tuple[str, Entry]]:
        """An entry, and the notes on the steps between it and the next."""
        entries, notes = self._story.entries, self._playback.log.notes
        start = entries[index].step if index else 0
        end = entries[index + 1].step if index + 1 < len(entries) else self._told
        return [(f"entry:{index}", entries[index])] + [
            (f"note:{step}", Entry(tr("Note"), lines=[Line(notes[step])], kind="note", step=step))
            for step in sorted(notes)
            if start <= step < end
        ]

    def _height(self, canvas: Canvas, id: str, entry: Entry, width: float) -> float:
        key = (id, canvas.scale, entry.title, *(line.text for line in entry.lines))
        if key not in self._sizes:
            with canvas.clipped(FRect()):
                self._sizes[key] = draw_entry(
                    canvas, self._story.scenario, entry, FRect(0, 0, width, 0)
                )
        return self._sizes[key]

    def _scroll(self, units: float) -> None:
        self._above += units

    def _entries(self, canvas: Canvas, room: FRect) -> None:
        count, step, width = len(self._story.entries), self._playback.step, room.width - 16
        canvas.hit("entries", room, wheel=lambda notches: self._scroll(-60 * notches))
        if not count or step >= self._told:
            words = tr("Reading the log…") if self._playback.log.steps else ""
            canvas.text(words, room.center, 13, DIM, anchor="center")
            return

        def tall(index: int) -> float:
            return sum(self._height(canvas, *each, width) + _GAP for each in self._cards(index))

        current = max(0, self._reached(step) - 1)
        if self._followed != (step, current):
            self._followed = (step, current)
            self._first, self._above = current, min(0, 0.5 * (tall(current) - room.height))
        self._settle(tall, count, room.height)
        with canvas.clipped(room):
            y, index = room.top - self._above, self._first
            while y < room.bottom and index < count:
                for id, entry in self._cards(index):
                    rect = FRect(room.left + 7, y, width, self._height(canvas, id, entry, width))
                    self._draw_card(canvas, rect, id, entry)
                    y = rect.bottom + _GAP
                index += 1
            if index - self._first < count:
                length = max(24, room.height * (index - self._first) / count)
                share = self._first / (count - index + self._first)
                thumb = FRect(room.right - 5, room.top + (room.height - length) * share, 3, length)
                canvas.box(thumb, DIM, radius=1.5, alpha=150)

    def _settle(self, tall: Callable[[int], float], count: int, height: float) -> None:
        """Make the top entry the one at the top, and scroll past neither end."""
        while self._first < count - 1 and self._above >= tall(self._first):
            self._above -= tall(self._first)
            self._first += 1
        filled, index = -self._above, self._first
        while filled < height and index < count:
            filled, index = filled + tall(index), index + 1
        self._above -= max(0, height - filled)
        while self._first > 0 and self._above < 0:
            self._first -= 1
            self._above += tall(self._first)
        self._above = max(0, self._above)

    def _go(self, step: int) -> None:
        self._playback.seek(step, animated=True)
        self._followed = (step, max(0, self._reached(step) - 1))  # it stays under the pointer

    def _draw_card(self, canvas: Canvas, rect: FRect, id: str, entry: Entry) -> None:
        step = self._playback.step
        cites = partial(entry.citations, self._story.scenario)
        hot = canvas.hit(id, rect, partial(self._go, entry.step), cites=cites)
        hot |= hot_entry(canvas, self._story) is entry
        if entry.kind != "round" or hot:
            # A step that tells nothing, such as a reaction declined, leaves the last one lit.
            latest = self._story.entries[max(0, self._reached(step) - 1)].step
            fill, border = (GOLD_DARK, GOLD) if latest <= entry.step <= step else (RAISED, None)
            canvas.box(rect, lighter(fill, 0.06) if hot else fill, border)
        draw_entry(canvas, self._story.scenario, entry, rect, id)
        if id.startswith("note:"):
            canvas.icon("note", (rect.right - 15, rect.top + 15), 15, GOLD)
        if entry.step > step and not hot:
            canvas.box(rect, PANEL, alpha=130)
