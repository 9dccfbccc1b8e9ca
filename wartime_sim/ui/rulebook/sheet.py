"""The rulebook, over whatever screen it was opened from: chapters, search and a way back."""

from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, LINE
from wartime_sim.text.citations import Citations
from wartime_sim.text.language import language, tr, trn
from wartime_sim.text.rule_search import search
from wartime_sim.text.rulebook import Chapter, Rule, rulebook
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog
from wartime_sim.ui.rulebook.typesetting import SetRule, draw_rule, set_rule
from wartime_sim.ui.shell import Shell
from wartime_sim.ui.text_entry import TextEntry

_WIDTH, _SIDE, _GAP = 1180, 250, 10
_LONGEST_QUERY = 60


@dataclass(frozen=True)
class _Place:
    """What is being read: the matches of a query, or else some cited rules, or else a chapter."""

    chapter: Chapter
    lit: Rule | None = None
    cited: Citations = ()
    query: str = ""


class RulebookSheet(Dialog):
    takes_text = True

    def __init__(self, shell: Shell, at: str | Citations = ()) -> None:
        """At a rule's id, or with the rules behind something that was clicked."""
        super().__init__(shell)
        self._book = book = rulebook(language())
        self._entry = TextEntry("", _LONGEST_QUERY)
        self._scroller = widgets.Scroller("rules")
        self._trail: list[tuple[_Place, float]] = []  # each with how far it was scrolled
        self._set: dict[object, SetRule] = {}
        self._page = 0.0  # the height in sight
        if isinstance(at, str):
            self._show(self._place_of(at))
        else:
            self._show(_Place(book.chapters[0], cited=tuple(dict.fromkeys(at))))

    def _place_of(self, id: str) -> _Place:
        if rule := self._book.rules.get(id):
            return _Place(self._book.chapter_of(rule), rule)
        return _Place(self._book.chapters[0], query=id)

    def _show(self, place: _Place, offset: float | None = None) -> None:
        self._place, self._scroller.offset = place, offset or 0.0
        self._seeking = place.lit if offset is None and not place.query else None
        if place.query != self._entry.text.strip():
            self._entry = TextEntry(place.query, _LONGEST_QUERY)
        if place.query:
            self.rules = search(place.query, language())
        elif place.cited:
            # A saved battle may name a rule that this version does not have.
            ids = dict.fromkeys(each.rule for each in place.cited)
            self.rules = [self._book.rules[id] for id in ids if id in self._book.rules]
        else:
            self.rules = place.chapter.rules

    def _go(self, place: _Place) -> None:
        self._trail.append((self._place, self._scroller.offset))
        self._show(place)

    def _follow(self, id: str) -> None:
        self._go(self._place_of(id))

    def _back(self) -> None:
        if self._trail:
            self._show(*self._trail.pop())
        else:
            self.close()

    def _search(self) -> None:
        """A search is one step of the trail, however many keys it takes."""
        place, query = self._place, self._entry.text.strip()
        if query == place.query:
            return
        if not query and self._trail:
            self._back()
        else:
            (self._show if place.query else self._go)(replace(place, query=query))

    def _clear(self) -> None:
        self._entry = TextEntry("", _LONGEST_QUERY)
        self._search()

    def typed(self, text: str) -> None:
        self._entry.insert(text)
        self._search()

    def mouse(self, event: pygame.Event) -> None:
        self._entry.mouse(self.shell, event)
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_X1:
            self._back()

    def key(self, event: pygame.Event) -> None:
        page = self._page * 0.85
        scrolls = {
            pygame.K_UP: -48, pygame.K_DOWN: 48, pygame.K_PAGEUP: -page, pygame.K_PAGEDOWN: page,
        }  # fmt: skip
        if event.key in scrolls:
            self._scroller.scroll(scrolls[event.key])
        elif event.key == pygame.K_ESCAPE and self._entry.text:
            self._clear()
        elif event.key == pygame.K_ESCAPE:
            self.close()
        elif event.key == pygame.K_LEFT and getattr(event, "mod", 0) & pygame.KMOD_ALT:
            self._back()
        else:
            self._entry.key(event)
            self._search()

    def draw(self, canvas: Canvas) -> None:
        width = min(_WIDTH, canvas.rect.width - 72)
        room = self.frame(canvas, tr("Rulebook"), width, canvas.rect.height - 128)
        self._chapters(canvas, FRect(room.topleft, (_SIDE, room.height)))
        page = FRect(room.left + _SIDE + 24, room.top, room.width - _SIDE - 14, room.height + 10)
        self._search_box(canvas, FRect(page.left, room.top - 53, page.width - 60, 42))
        back = FRect(page.left, page.top, 104, 34)
        widgets.button(
            canvas, "back", back, tr("Back"), self._back,
            icon="chevron_left", size=13,
        )  # fmt: skip
        canvas.text(
            self._heading(), (back.right + 16, back.centery), 20, GOLD, "bold",
            fit=page.right - back.right - 30,
        )  # fmt: skip
        self._pages(canvas, FRect(page.left, page.top + 44, page.width, page.height - 44))

    def _heading(self) -> str:
        if not self.rules:
            return tr("No rule found")
        if self._place.query:
            return trn("{n} result", "{n} results", len(self.rules))
        if self._place.cited:
            return trn("The rule behind this", "The rules behind this", len(self.rules))
        return self._place.chapter.title

    def _search_box(self, canvas: Canvas, rect: FRect) -> None:
        self._entry.draw(canvas, FRect(rect.topleft, (rect.width - 44, rect.height)))
        end = FRect(rect.right - 40, rect.top, 40, rect.height)
        if self._entry.text:
            tip = tr("Clear the search") + " (Esc)"
            widgets.button(canvas, "clear", end, "", self._clear, icon="eraser", tip=tip)
        else:
            canvas.icon("search", end.center, 22, DIM)
            prompt = tr("Type to search: a word, or an id such as COM-4")
            canvas.text(prompt, (rect.left + 16, rect.centery), 15, widgets.FAINT)

    def _chapters(self, canvas: Canvas, rect: FRect) -> None:
        place, chapters = self._place, self._book.chapters
        step = min(44, rect.height / len(chapters))
        for index, chapter in enumerate(chapters):
            row = FRect(rect.left, rect.top + index * step, rect.width, step - 3)
            hot = canvas.hit(f"chapter:{chapter.code}", row, partial(self._go, _Place(chapter)))
            chosen = chapter is place.chapter and not (place.query or place.cited)
            ink, lesser = widgets.face(canvas, row, "chosen" if chosen else "flat", True, hot)
            code = canvas.text(
                chapter.code, (row.right - 10, row.centery), 11, lesser, "bold", "midright"
            )
            at = (row.left + 12, row.centery)
            canvas.text(chapter.title, at, 14, ink, "bold", fit=code.left - at[0] - 6)
        canvas.box(FRect(rect.right + 11, rect.top, 1, rect.height), LINE, radius=0)

    def _typeset(self, canvas: Canvas, rule: Rule, width: float) -> SetRule:
        place = self._place
        cited = tuple(e for e in place.cited if e.rule == rule.id and e.about and not place.query)
        key = (rule, width, canvas.scale, cited)
        if key not in self._set:
            self._set[key] = set_rule(canvas, rule, width, cited)
        return self._set[key]

    def _pages(self, canvas: Canvas, room: FRect) -> None:
        place, self._page = self._place, room.height
        column = [self._typeset(canvas, rule, room.width - 14) for rule in self.rules]
        if self._seeking:
            heights = [each.height + _GAP for each in column]
            above = sum(heights[: self.rules.index(self._seeking)])
            self._scroller.offset = max(0, min(above, sum(heights) - _GAP - room.height))
            self._seeking = None
        if not column:
            words = tr("Try fewer or shorter words, or choose a chapter.")
            canvas.text(words, (room.left, room.top + 20), 15, DIM)

        def draw(top: float) -> float:
            for each in column:
                rect = FRect(room.left, top, each.width, each.height)
                if rect.colliderect(room):
                    lit = each.rule is place.lit and not place.query
                    draw_rule(canvas, each, rect, room, place.query, lit, self._follow, self._title)
                    if each.rule.id and (place.query or place.cited):
                        self._chapter_link(canvas, each.rule, rect)
                top = rect.bottom + _GAP
            return top - _GAP

        self._scroller.show(canvas, room, draw)

    def _title(self, id: str) -> str:
        return self._book.rules[id].title

    def _chapter_link(self, canvas: Canvas, rule: Rule, card: FRect) -> None:
        tip = tr("Show it in its chapter: {chapter}", chapter=self._book.chapter_of(rule).title)
        head = FRect(card.topleft, (card.width, 42))
        if canvas.hit(f"open:{rule.id}", head, partial(self._follow, rule.id), tip):
            canvas.rule(head.left + 16, head.bottom - 3, head.width - 32, GOLD)
