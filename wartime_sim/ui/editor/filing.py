"""New, open, save and export, and making sure that no work is lost on the way."""

import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from wartime_sim.editor.document import Document
from wartime_sim.editor.tree import get, put
from wartime_sim.model.problems import BadFile
from wartime_sim.storage import map_import
from wartime_sim.storage.exporting import exported
from wartime_sim.storage.files import write_atomically
from wartime_sim.storage.folders import scenarios_dir
from wartime_sim.storage.scenario_file import bundled_scenarios
from wartime_sim.text.language import language, tr
from wartime_sim.ui.canvas import Action, Spot
from wartime_sim.ui.dialogs import Message, Option, Popup
from wartime_sim.ui.editor.workbench import Workbench
from wartime_sim.ui.file_dialogs import FileIsAt, OpenFile, SaveAs, cause
from wartime_sim.ui.menus.new_battle import own_scenarios
from wartime_sim.ui.menus.opening import explain
from wartime_sim.ui.safekeeping import offer_recovery, save_with_care
from wartime_sim.ui.text_entry import AskText, TextEntry

_LISTED = 8  # of the user's own, the latest


def document_at(path: Path) -> Document:
    """A scenario, or a map made into one. Raises BadFile or OSError."""
    return Document.of_map(path) if map_import.is_map(path) else Document.open(path)


def _name_of(path: Path) -> str:
    """Without reading the scenario, which for a whole list would take a second."""
    try:
        data = tomllib.loads(path.read_text("utf-8"))
    except (OSError, ValueError, RecursionError):
        return path.stem
    name = str(data.get("name") or path.stem)
    return str(get(data, ("translations", language(), name), name))


class _Unsaved(Message):
    pass


class Filing:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._shell = bench, bench.shell
        self._given_up: Document | None = None

    def objects(self, go: Action) -> bool:
        """True if the user is now being asked about unsaved changes."""
        self._bench.settle()
        doc = self._bench.doc
        if not doc.changed or doc is self._given_up:
            return False

        def discard() -> None:
            self._given_up = doc
            go()
            self._given_up = None  # if that came to nothing, it is still here to be saved

        if not isinstance(self._shell.screens[-1], _Unsaved):
            text = tr("“{name}” has changes that are not saved.", name=doc.name)
            lose = Option("discard", tr("Don’t save"), discard)
            keep = Option("save", tr("Save"), partial(self._save, go))
            self._shell.open(_Unsaved(self._shell, tr("Save the changes?"), text, lose, keep))
        return True

    def let_go(self) -> None:
        """Unsaved work that nobody chose to give up keeps its recovery copy."""
        doc = self._bench.doc
        (doc.keep_copy if doc.changed and doc is not self._given_up else doc.close)()

    def _replace(self, make: Callable[[], Document]) -> None:
        def go() -> None:
            try:
                doc = make()
            except BadFile as bad:
                explain(self._shell, bad)
            except OSError as error:
                title = tr("This file cannot be opened")
                self._shell.open(Message(self._shell, title, cause(error)))
            else:
                self.let_go()
                self._bench.load(doc)

        if not self.objects(go):
            go()

    def new(self) -> None:
        self._replace(Document.new)

    def open(self, path: Path) -> None:
        self._replace(partial(document_at, path))

    def choose(self, at: Spot) -> None:
        own, copy = own_scenarios()[:_LISTED], tr("Bundled: it saves as a copy")
        options = [
            Option("browse", tr("A file on this PC") + "…", self.browse, "folder"),
            Option("import", tr("Import a map") + "…", self.import_map, "map",
                   "Dungeondraft, Dungeon Alchemist, Arkenforge"),
            *(Option(f"own:{e.stem}", _name_of(e), partial(self.open, e), "pencil", e.name)
              for e in own),
            *(Option(f"bundled:{id}", _name_of(path), partial(self.open, path), "page", copy)
              for id, path in bundled_scenarios().items()),
        ]  # fmt: skip
        self._shell.open(Popup(self._shell, at, "topleft", options))

    def browse(self) -> None:
        suffixes, places = (
            (".toml", *map_import.MAP_SUFFIXES),
            [(tr("Your scenarios"), scenarios_dir())],
        )
        self._shell.open(OpenFile(self._shell, tr("Open"), suffixes, self.open, places=places))

    def import_map(self) -> None:
        suffixes = tuple(map_import.MAP_SUFFIXES)
        self._shell.open(OpenFile(self._shell, tr("Import a map"), suffixes, self.open))

    def save(self) -> None:
        """A scenario that has no name yet is given one, which also names its file."""
        bench = self._bench
        bench.settle()

        def named(name: str) -> str | None:
            if not name:
                return tr("Type a name for the scenario.")
            bench.edit(lambda tree: put(tree, ("name",), name))
            self._save()
            return None

        if bench.doc.path is None and bench.doc.name == tr("New scenario"):
            about = tr("It will be listed by this name under New battle.")
            entry = TextEntry(bench.doc.name, 80)
            self._shell.open(AskText(self._shell, tr("Name the scenario"), about, entry, named))
        else:
            self._save()

    def _save(self, then: Action = lambda: None) -> None:
        save_with_care(self._shell, self._bench.doc, lambda: self._write() and then(), self.save_as)

    def _write(self) -> bool:
        try:
            self._tell_saved(self._bench.doc.save())
        except OSError as error:
            self._bench.doc.keep_copy()
            text = tr("It could not be saved there ({cause}).", cause=cause(error))
            text += " " + tr("Your work is still here. Try saving it somewhere else.")
            elsewhere = Option("save-as", tr("Save as") + "…", self.save_as)
            self._shell.open(Message(self._shell, tr("The scenario is not saved"), text, elsewhere))
            return False
        return True

    def _tell_saved(self, path: Path) -> None:
        if path.parent == scenarios_dir():
            self._bench.tell(tr("Saved. You will find it under New battle."))
        else:
            self._bench.tell(tr("Saved as {path}", path=str(path)))

    def save_as(self) -> None:
        self._bench.settle()
        doc = self._bench.doc

        def save(path: Path) -> OSError | None:
            try:
                self._tell_saved(doc.save_as(path))
            except OSError as error:
                return error
            return None

        with suppress(OSError):
            scenarios_dir().mkdir(parents=True, exist_ok=True)
        like = doc.path or doc.suggested_path()
        self._shell.open(SaveAs(self._shell, tr("Save as"), like, save, here=True))

    def export(self) -> None:
        self._bench.settle()
        doc, shell = self._bench.doc, self._shell
        try:
            content = exported(doc.text(), doc.folder).encode()
        except BadFile as bad:
            explain(shell, bad)
            return

        def save(path: Path) -> OSError | None:
            try:
                write_atomically(path, content)
            except OSError as error:
                return error
            text = tr(
                "This one file is the whole scenario, with its pictures. Whoever you send it to "
                "drops it on their window."
            )
            shell.open(FileIsAt(shell, tr("Export"), text, path))
            return None

        shell.open(SaveAs(shell, tr("Export"), doc.path or doc.suggested_path(), save))

    def offer_recovery(self) -> None:
        offer_recovery(
            self._shell, lambda found: self._replace(partial(Document.recover, found)), army=False
        )
