"""The editor's files: a new scenario, opening one, and naming it when it is first saved."""

import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from wartime_sim.editor.document import Document
from wartime_sim.editor.tree import get, put
from wartime_sim.model.problems import BadFile
from wartime_sim.storage import map_import
from wartime_sim.storage.folders import scenarios_dir
from wartime_sim.storage.scenario_file import bundled_scenarios
from wartime_sim.text.language import language, tr
from wartime_sim.ui.canvas import Spot
from wartime_sim.ui.dialogs import Message, Option, Popup
from wartime_sim.ui.editor.workbench import Workbench
from wartime_sim.ui.file_dialogs import OpenFile, cause
from wartime_sim.ui.menus.new_battle import own_scenarios
from wartime_sim.ui.menus.opening import explain
from wartime_sim.ui.safekeeping import Safekeeper, Wording, offer_recovery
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


class Filing(Safekeeper):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench.shell)
        self._bench = bench

    @property
    def doc(self) -> Document:
        return self._bench.doc

    def wording(self) -> Wording:
        return Wording(
            tr("Saved. You will find it under New battle."),
            tr("The scenario is not saved"),
            tr(
                "This one file is the whole scenario, with its pictures. Whoever you send it to "
                "drops it on their window."
            ),
        )

    def settle(self) -> None:
        self._bench.settle()

    def tell(self, words: str) -> None:
        self._bench.tell(words)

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
        suffixes = (".toml", *map_import.MAP_SUFFIXES)
        self._shell.open(OpenFile(self._shell, tr("Open"), suffixes, self.open, scenarios_dir()))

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

    def offer_recovery(self) -> None:
        offer_recovery(
            self._shell, lambda found: self._replace(partial(Document.recover, found)), army=False
        )
