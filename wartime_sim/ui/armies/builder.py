"""The army builder's screen: its bar, its keys, and saving."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wartime_sim.armies.document import ArmyDocument
from wartime_sim.armies.library import armies_dir
from wartime_sim.armies.spreadsheet import CSV_SUFFIXES
from wartime_sim.draw.palette import DIM, GOLD, GOOD, HARM, PANEL
from wartime_sim.editor.sections import deleted
from wartime_sim.editor.tree import Address, Tree
from wartime_sim.model.problems import BadFile
from wartime_sim.storage.exporting import exported
from wartime_sim.storage.files import write_atomically
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.armies.army_desk import ArmyDesk
from wartime_sim.ui.armies.choosing import size_of_army
from wartime_sim.ui.armies.muster import Muster
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Message, Option, Popup
from wartime_sim.ui.file_dialogs import FileIsAt, SaveAs, cause
from wartime_sim.ui.forms import sheets
from wartime_sim.ui.forms.workshop import Workshop
from wartime_sim.ui.menus.opening import explain
from wartime_sim.ui.safekeeping import save_with_care
from wartime_sim.ui.shell import Screen, Shell

_TOP = 54


class ArmyBuilder(Screen):
    def __init__(self, shell: Shell, doc: ArmyDocument) -> None:
        super().__init__(shell)
        self.doc, self._desk = doc, ArmyDesk(shell, doc)
        self._muster = Muster(self._desk, self._reveal)
        self._workshop = Workshop(self._desk, self._use)
        self._tab = "units"
        self._question: Message | None = None
        self._given_up = False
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
        def discard() -> None:
            self._given_up = True
            go()
            self._given_up = False  # if that came to nothing, it is still here to be saved

        self._desk.focus.blur()
        if self.doc.changed and self._question not in self.shell.screens:
            text = tr("“{name}” has changes that are not saved.", name=self.doc.name)
            lose = Option("discard", tr("Don’t save"), discard)
            keep = Option("save", tr("Save"), partial(self._save, go))
            self._question = Message(self.shell, tr("Save the changes?"), text, lose, keep)
            self.shell.open(self._question)
        return self.doc.changed

    def leave(self) -> None:
        """Unsaved work that nobody chose to give up keeps its recovery copy."""
        (self.doc.keep_copy if self.doc.changed and not self._given_up else self.doc.close)()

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

    def _save_to(self, path: Path) -> OSError | None:
        try:
            self.doc.save_as(path)
        except OSError as error:
            return error
        shelved = path.parent == armies_dir()
        words = tr("Saved. It is ready for a quick battle, or for any scenario.")
        self._desk.notice = (words if shelved else tr("Saved as {path}", path=str(path)), False)
        return None

    def _save(self, then: Action = lambda: None) -> None:
        self._desk.focus.blur()
        save_with_care(self.shell, self.doc, lambda: self._write() and then(), self._save_as)

    def _write(self) -> bool:
        if error := self._save_to(self.doc.path or self.doc.suggested_path()):
            text = tr("It could not be saved there ({cause}).", cause=cause(error))
            elsewhere = Option("save-as", tr("Save as") + "…", self._save_as)
            self.shell.open(Message(self.shell, tr("The army is not saved"), text, elsewhere))
        return error is None

    def _save_as(self) -> None:
        with suppress(OSError):
            armies_dir().mkdir(parents=True, exist_ok=True)
        like = self.doc.path or self.doc.suggested_path()
        self.shell.open(SaveAs(self.shell, tr("Save as"), like, self._save_to, here=True))

    def _export(self) -> None:
        def write(path: Path) -> OSError | None:
            try:
                write_atomically(path, exported(self.doc.text(), self.doc.folder).encode())
            except BadFile as bad:
                explain(self.shell, bad)
            except OSError as error:
                return error
            else:
                text = tr("This one file is the whole army, with its pictures.")
                self.shell.open(FileIsAt(self.shell, tr("Export"), text, path))
            return None

        like = self.doc.path or self.doc.suggested_path()
        self.shell.open(SaveAs(self.shell, tr("Export"), like, write))

    def _offer_more(self, left: float) -> None:
        options = [
            Option("save-as", tr("Save as") + "…", self._save_as, "save"),
            Option(
                "export",
                tr("Export") + "…",
                self._export,
                "send",
                tr("One file to send to a friend"),
            ),
            *(
                Option(f"csv-{e.id}", e.tip + "…", e.action, "page")
                for e in sheets.options(self._desk)
            ),
        ]
        self.shell.open(Popup(self.shell, (left, _TOP - 4), "topleft", options))

    @property
    def takes_text(self) -> bool:  # type: ignore[override]
        return self._desk.focus.takes_text

    def typed(self, text: str) -> None:
        self._desk.focus.typed(text)

    def mouse(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._desk.notice = None
        self._desk.focus.mouse(event)

    def key(self, event: pygame.Event) -> None:
        mods, doc = getattr(event, "mod", 0), self.doc
        command = mods & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not mods & pygame.KMOD_ALT
        if command and event.key == pygame.K_s:
            self._save()
        elif self.takes_text:
            self._desk.focus.key(event)
        elif command and event.key in (pygame.K_z, pygame.K_y):
            (doc.redo if event.key == pygame.K_y or mods & pygame.KMOD_SHIFT else doc.undo)()
        elif event.key in (pygame.K_DELETE, pygame.K_BACKSPACE) and self._tab == "units":
            self._desk.edit(partial(deleted, things=doc.selection))
        else:
            super().key(event)

    def draw(self, canvas: Canvas) -> None:
        if self._copied is not self.doc.tree:  # here, because no time passes beneath a dialog
            self._copied = self.doc.tree
            self.doc.keep_copy()
        room = FRect(8, _TOP + 6, canvas.rect.width - 16, canvas.rect.height - _TOP - 14)
        (self._muster if self._tab == "units" else self._workshop).draw(canvas, room)
        self._draw_bar(canvas)
        if self._desk.notice:
            words, harm = self._desk.notice
            card = FRect(0, 0, min(room.width, canvas.width(words, 14) + 36), 40)
            card.midbottom = (room.centerx, room.bottom - 16)
            widgets.floating(canvas, card, HARM if harm else GOOD)
            canvas.text(words, card.center, 14, anchor="center", fit=card.width - 20)

    def _draw_bar(self, canvas: Canvas) -> None:
        doc, width = self.doc, canvas.rect.width
        canvas.box(FRect(0, 0, width, _TOP), PANEL, radius=0)
        canvas.rule(0, _TOP - 1, width)
        widgets.button(
            canvas,
            "back",
            FRect(8, 10, 100, 34),
            tr("Back"),
            self.close,
            icon="chevron_left",
            size=13,
        )
        state = tr("Unsaved changes") if doc.changed else tr("Army builder")
        canvas.text(state, (122, 16), 12, GOLD if doc.changed else DIM)
        canvas.text(doc.name, (122, 36), 17, weight="bold", fit=250)
        save = FRect(384, 10, 90, 34)
        widgets.button(canvas, "save", save, tr("Save"), self._save, size=13)
        more = partial(self._offer_more, save.left)
        widgets.button(
            canvas,
            "save-more",
            FRect(475, 10, 26, 34),
            "",
            more,
            icon="chevron_down",
            tip=tr("Save as") + " · " + tr("Export") + " · CSV",
        )
        undo, redo = doc.undo if doc.can_undo else None, doc.redo if doc.can_redo else None
        widgets.button(
            canvas,
            "undo",
            FRect(512, 10, 36, 34),
            "",
            undo,
            icon="undo",
            tip=tr("Undo") + " (Ctrl+Z)",
        )
        widgets.button(
            canvas,
            "redo",
            FRect(552, 10, 36, 34),
            "",
            redo,
            icon="redo",
            tip=tr("Redo") + " (Ctrl+Y)",
        )
        tabs = [("units", tr("Units")), ("profiles", tr("Profiles"))]
        bar = FRect(max(620, width / 2 - 130), 10, 260, 34)
        widgets.choice(canvas, "tab", bar, tabs, self._tab, partial(setattr, self, "_tab"))
        canvas.text(size_of_army(doc.army), (width - 16, 27), 19, GOLD, "bold", "midright")
