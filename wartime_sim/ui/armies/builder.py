"""The army builder's screen: its bar and its keys."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wartime_sim.armies.document import ArmyDocument
from wartime_sim.armies.spreadsheet import CSV_SUFFIXES
from wartime_sim.draw.palette import GOLD
from wartime_sim.editor.sections import deleted
from wartime_sim.editor.tree import Address, Tree
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.armies.army_desk import ArmyDesk
from wartime_sim.ui.armies.choosing import size_of_army
from wartime_sim.ui.armies.muster import Muster
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.chords import chord_of
from wartime_sim.ui.dialogs import Option, Popup
from wartime_sim.ui.forms import document_bar, notice, sheets
from wartime_sim.ui.forms.workshop import Workshop
from wartime_sim.ui.safekeeping import Safekeeper, Wording
from wartime_sim.ui.shell import Screen, Shell

_TOP, _BUTTONS = document_bar.HEIGHT, 384


class _Filing(Safekeeper):
    def __init__(self, desk: ArmyDesk) -> None:
        super().__init__(desk.shell)
        self._desk = desk

    @property
    def doc(self) -> ArmyDocument:
        return self._desk.doc

    def wording(self) -> Wording:
        return Wording(
            tr("Saved. It is ready for a quick battle, or for any scenario."),
            tr("The army is not saved"),
            tr("This one file is the whole army, with its pictures."),
        )

    def settle(self) -> None:
        self._desk.focus.blur()

    def tell(self, words: str) -> None:
        self._desk.notice = notice.Notice(words)


class ArmyBuilder(Screen):
    def __init__(self, shell: Shell, doc: ArmyDocument) -> None:
        super().__init__(shell)
        self.doc, self._desk = doc, ArmyDesk(shell, doc)
        self._muster = Muster(self._desk, self._reveal)
        self._workshop = Workshop(self._desk, self._use)
        self._tab = "units"
        self._filing = _Filing(self._desk)
        self._copied: Tree | None = None

    def _use(self, profile_id: str) -> Option:
        def recruit() -> None:
            self._muster.recruit(profile_id)
            self._tab = "units"

        return Option("use", tr("Add to the army"), recruit, "plus")

    def _reveal(self, address: Address) -> None:
        self._desk.sought = address
        self._tab = "profiles" if self._workshop.reveal(address) else "units"

    def objects(self, go: Action) -> bool:
        return self._filing.objects(go)

    def leave(self) -> None:
        self._filing.let_go()

    def close(self) -> None:
        def go() -> None:
            self.leave()
            self.shell.screens.remove(self)

        if not self.objects(go):
            go()

    def takes_file(self, path: Path) -> bool:
        self._desk.focus.blur()
        if is_sheet := path.suffix.lower() in CSV_SUFFIXES:
            sheets.import_sheet(self._desk, path)
        return is_sheet

    def _offer_more(self) -> None:
        csv = [
            Option(f"csv-{e.id}", e.tip + "…", e.action, "page") for e in sheets.options(self._desk)
        ]
        options = [*self._filing.other_ways(), *csv]
        self.shell.open(Popup(self.shell, (_BUTTONS, _TOP - 4), "topleft", options))

    @property
    def takes_text(self) -> bool:  # type: ignore[override]
        return self._desk.focus.takes_text

    def typed(self, text: str) -> None:
        self._desk.focus.typed(text)

    def mouse(self, event: pygame.Event) -> None:
        hot = self.shell.hot
        if event.type == pygame.MOUSEBUTTONDOWN and not (hot and hot.id == notice.ID):
            self._desk.notice = None
        self._desk.focus.mouse(event)

    def key(self, event: pygame.Event) -> None:
        doc, chord = self.doc, chord_of(event)
        keys: dict[str, Action] = {
            "Ctrl+S": self._filing.save,
            "Ctrl+Shift+S": self._filing.save_as,
        }
        if self.takes_text and chord not in keys:
            self._desk.focus.key(event)
            return
        keys |= {"Ctrl+Z": doc.undo, "Ctrl+Y": doc.redo, "Ctrl+Shift+Z": doc.redo}
        if self._tab == "units":
            delete = partial(self._desk.edit, partial(deleted, things=doc.selection))
            keys |= {"Del": delete, "Backspace": delete}
        keys.get(chord, partial(super().key, event))()

    def draw(self, canvas: Canvas) -> None:
        if self._copied is not self.doc.tree:  # here, because no time passes beneath a dialog
            self._copied = self.doc.tree
            self.doc.keep_copy()
        room = FRect(8, _TOP + 6, canvas.rect.width - 16, canvas.rect.height - _TOP - 14)
        (self._muster if self._tab == "units" else self._workshop).draw(canvas, room)
        self._draw_bar(canvas)
        notice.draw_notice(canvas, self._desk.notice, room)

    def _draw_bar(self, canvas: Canvas) -> None:
        doc, width = self.doc, canvas.rect.width
        document_bar.draw_title(canvas, doc, tr("Army builder"), 122, 250)
        back = FRect(8, 10, 100, 34)
        widgets.button(canvas, "back", back, tr("Back"), self.close, icon="chevron_left", size=13)
        left = document_bar.draw_buttons(
            canvas, doc, _BUTTONS, save=self._filing.save, more=self._offer_more, undo=doc.undo,
            redo=doc.redo,
        )  # fmt: skip
        tabs = [("units", tr("Units")), ("profiles", tr("Profiles"))]
        choose = partial(setattr, self, "_tab")
        document_bar.draw_tabs(canvas, left + 8, width - left - 8, tabs, self._tab, choose)
        canvas.text(size_of_army(doc.army), (width - 16, 27), 19, GOLD, "bold", "midright")
