"""A rule set in lines for a given width, once, and then drawn wherever it is scrolled to."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from pygame import FRect

from wartime_sim.draw.fonts import Weight, font
from wartime_sim.draw.palette import (
    DIM,
    GLOW,
    GOLD,
    GOLD_DARK,
    LINE,
    PANEL,
    RAISED,
    SIDES,
    TEXT,
    Rgb,
    lighter,
    mix,
)
from wartime_sim.text.citations import Citations, Origin
from wartime_sim.text.language import language, tr
from wartime_sim.text.rule_search import matches
from wartime_sim.text.rulebook import Grid, Paragraph, Part, Rule, Span, Spans, Style
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.rulebook import marks

_PAD, _HEAD, _MARGIN = 16, 46, 150  # the margin holds each part's badge
_SIZE, _ROW = 15, 22
_FOUND = mix(SIDES["blue"].centre, SIDES["blue"].rim, 0.2)
_INKS: dict[Style, Rgb] = {
    "plain": mix(TEXT, RAISED, 0.06), "bold": TEXT, "code": DIM, "link": lighter(GLOW, 0.1),
}  # fmt: skip


class _Run(NamedTuple):
    """Words in one style on one line."""

    span: Span
    x: float
    y: float  # of the line's middle
    size: float = _SIZE


def _weight(style: Style) -> Weight:
    return "bold" if style in ("bold", "link") else "medium"


@dataclass
class SetRule:
    """Places are measured from its top left corner."""

    rule: Rule
    width: float
    height: float = 0
    runs: list[_Run] = field(default_factory=list)
    bands: list[tuple[Origin, FRect]] = field(default_factory=list)  # one for each part
    reasons: list[tuple[Origin, float]] = field(default_factory=list)  # why it was opened
    lines: list[FRect] = field(default_factory=list)  # between the rows of tables


def set_rule(canvas: Canvas, rule: Rule, width: float, cited: Citations = ()) -> SetRule:
    """`cited` is what the player clicked to come here, and is repeated over the text."""
    done = SetRule(rule, width)
    setter, y = _Setter(canvas, done), float(_HEAD if rule.id else 0)
    if rule.id:
        done.runs.append(_Run(Span(rule.id, "code"), _PAD, _HEAD / 2 + 1, 15))
        done.runs.append(_Run(Span(rule.title, "bold"), _PAD + 76, _HEAD / 2, 18))
    for each in cited:
        done.reasons.append((each.origin, y + _ROW / 2))
        about = each.about[:1].upper() + each.about[1:]
        y = setter.flow((Span(about, "bold"),), _MARGIN + _PAD, y, width - _PAD) + 5
    if cited:
        done.lines.append(FRect(_PAD, y + 4, width - 2 * _PAD, 0))
        y += 12
    for part in rule.parts:
        y = setter.part(part, y) + 4
    done.height = y + 4
    return done


class _Setter:
    def __init__(self, canvas: Canvas, done: SetRule) -> None:
        self._canvas, self._done = canvas, done

    def _width(self, span: Span) -> float:
        return self._canvas.width(span.text, _SIZE, _weight(span.style))

    def part(self, part: Part, top: float) -> float:
        width = self._done.width
        left, right, y = _PAD + _MARGIN * bool(part.origin), width - _PAD - 6, top + 8
        for block in part.blocks:
            if isinstance(block, Paragraph):
                if block.bullet:
                    self._done.runs.append(_Run(Span(block.bullet, "code"), left + 2, y + _ROW / 2))
                y = self.flow(block.spans, left + 22 * bool(block.bullet), y, right)
                y += 4 if part.origin else 12
            else:
                y = self._grid(block, left, y + 2, right) + 8
        if part.origin:
            self._done.bands.append((part.origin, FRect(8, top, width - 16, y + 4 - top)))
        return y + 4

    def flow(self, spans: Spans, left: float, top: float, right: float) -> float:
        """Returns the bottom of the last line."""
        line: list[Span] = []
        x = left
        for word in _words(spans):
            wide = sum(map(self._width, word))
            if line and x + wide > right:
                self._line(line, left, top)
                line, x, top = [], left, top + _ROW
            line += word
            x += wide
        self._line(line, left, top)
        return top + _ROW

    def _line(self, pieces: list[Span], x: float, top: float) -> None:
        joined: list[Span] = []
        for piece in pieces:
            if joined and joined[-1].style == piece.style:
                piece = Span(joined.pop().text + piece.text, piece.style)
            joined.append(piece)
        for span in joined:
            self._done.runs.append(_Run(span, x, top + _ROW / 2))
            x += self._width(span)

    def _grid(self, grid: Grid, left: float, y: float, right: float) -> float:
        heads = tuple(tuple(Span(span.text, "bold") for span in cell) for cell in grid.rows[0])
        rows = (heads, *grid.rows[1:])
        widths = self._columns(rows, right - left)
        for row in rows:
            x, bottom = left, y
            for cell, wide in zip(row, widths, strict=True):
                bottom = max(bottom, self.flow(cell, x, y + 3, x + wide - 10) + 3)
                x += wide
            self._done.lines.append(FRect(left, bottom, sum(widths), 0))
            y = bottom
        return y

    def _columns(self, rows: tuple[tuple[Spans, ...], ...], room: float) -> list[float]:
        """Each has room for its longest word, and shares the rest by the length of its text."""
        least, usual, most = [], [], []
        for column in zip(*rows, strict=True):
            cells = [[sum(map(self._width, word)) for word in _words(cell)] for cell in column]
            least.append(max(max(cell, default=0) for cell in cells) + 14)
            most.append(max(map(sum, cells)) + 28)
            usual.append(max(least[-1] + 1, (sum(map(sum, cells)) / len(cells) + most[-1]) / 2))
        if sum(most) <= room:
            return most
        share = max(0.0, room - sum(least)) / (sum(usual) - sum(least))
        return [low + (high - low) * share for low, high in zip(least, usual, strict=True)]


def _words(spans: Spans) -> list[list[Span]]:
    """A line breaks only after a space, so a word may have several styles: "(COM-4),"."""
    words: list[list[Span]] = [[]]
    for span in spans:
        for piece in re.findall(r"\d+ (?:K|ENE|cm)\b\S* ?|\S+ ?| ", span.text):
            words[-1].append(Span(piece, span.style))
            if piece.endswith(" "):
                words.append([])
    return [word for word in words if word]


def draw_rule(
    canvas: Canvas,
    done: SetRule,
    rect: FRect,
    seen: FRect,
    query: str,
    lit: bool,
    follow: Callable[[str], object],
    titles: Callable[[str], str],
) -> None:
    """Only what falls in `seen`. A click on a rule's id is told to `follow`."""
    rule, (left, top) = done.rule, rect.topleft
    if rule.id:
        canvas.box(rect, RAISED, GOLD if lit else None, 8)
        origins = [origin for origin, _ in done.bands]
        summary = tr("Book, with our ruling") if "ours" in origins else tr("Book")
        summary = summary if "book" in origins else tr("Our ruling")
        canvas.text(summary, (rect.right - _PAD, top + _HEAD / 2), 12, DIM, anchor="midright")
    for origin, band in done.bands:
        band = band.move(left, top)
        if origin == "ours":
            canvas.box(band, mix(GOLD_DARK, PANEL, 0.45))
        marks.badge(canvas, origin, (left + _PAD, band.top + 8 + _ROW / 2))
    for origin, y in done.reasons:
        marks.badge(canvas, origin, (left + _PAD, top + y))
    for line in done.lines:
        canvas.rule(left + line.left, top + line.top, line.width, lighter(LINE, 0.08))
    for index, ((text, style), x, y, size) in enumerate(done.runs):
        x, y, weight = left + x, top + y, _weight(style)
        if not seen.top - _ROW < y < seen.bottom + _ROW:
            continue
        for span in matches(text, query, language()) if query else ():
            start, end = (canvas.width(text[:each], size, weight) for each in span)
            found = FRect(x + start - 1, y - _ROW / 2 + 1, end - start + 2, _ROW - 2)
            canvas.box(found, _FOUND, radius=3)
        # By its top, since brackets and descenders would move its middle off the line.
        rise = font(canvas.px(size), weight).get_height() / canvas.scale / 2
        place = canvas.text(text, (x, y - rise), size, _INKS[style], weight, "topleft")
        if style == "link":
            id = f"link:{rule.id}:{index}:{text}"
            hot = canvas.hit(id, place, partial(follow, text), titles(text))
            canvas.rule(x, y + 9, place.width, TEXT if hot else mix(GLOW, RAISED, 0.5))
