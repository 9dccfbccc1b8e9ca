"""How the editor and the army builder save, and what they ask so that no work is lost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wartime_sim.armies.army import is_army
from wartime_sim.editor import recovery
from wartime_sim.editor.document import Document
from wartime_sim.editor.recovery import Recovery
from wartime_sim.model.problems import BadFile
from wartime_sim.storage.exporting import exported
from wartime_sim.storage.files import write_atomically
from wartime_sim.storage.log_names import unused
from wartime_sim.text.language import tr
from wartime_sim.ui.canvas import Action
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.file_dialogs import FileIsAt, SaveAs, cause
from wartime_sim.ui.menus.opening import explain
from wartime_sim.ui.shell import Shell


def offer_recovery(shell: Shell, restore: Callable[[Recovery], object], *, army: bool) -> None:
    """The newest army, or scenario. Cancelling keeps the copy for next time."""
    for found in [each for each in recovery.left_behind() if is_army(each.file) == army][:1]:
        text = tr(
            "The program closed before “{name}” was saved. There is a copy from {when}.",
            name=found.name, when=found.modified.strftime("%Y-%m-%d %H:%M"),
        )  # fmt: skip
        drop = Option("discard-copy", tr("Delete the copy"), partial(recovery.discard, found))
        take = Option("recover", tr("Recover it"), partial(restore, found))
        shell.open(Message(shell, tr("Unsaved work was found"), text, drop, take))


class Wording(NamedTuple):
    """What is said of one kind of document."""

    shelved: str  # once it is saved in the program's own folder
    not_saved: str
    exported: str


class _Unsaved(Message):
    pass


class Safekeeper:
    """Saves and exports the open document, and asks before any work is lost."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._given_up: Document | None = None

    @property
    def doc(self) -> Document:
        raise NotImplementedError

    def wording(self) -> Wording:
        raise NotImplementedError

    def settle(self) -> None:
        """Finish whatever is being typed."""
        raise NotImplementedError

    def tell(self, words: str) -> None:
        raise NotImplementedError

    def objects(self, go: Action) -> bool:
        """True if the user is now being asked about unsaved changes."""
        self.settle()
        doc = self.doc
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
        doc = self.doc
        (doc.keep_copy if doc.changed and doc is not self._given_up else doc.close)()

    def other_ways(self) -> list[Option]:
        note = tr("One file to send to a friend")
        return [self._elsewhere(), Option("export", tr("Export") + "…", self.export, "send", note)]

    def _elsewhere(self) -> Option:
        return Option("save-as", tr("Save as") + "…", self.save_as, "save")

    def save(self) -> None:
        self.settle()
        self._save()

    def _save(self, then: Action = lambda: None) -> None:
        """It asks first if saving would undo what something else has written to the file."""
        doc, shell = self.doc, self._shell
        path = doc.path or doc.suggested_path()

        def write() -> None:
            if error := self._save_to(path):
                doc.keep_copy()
                text = tr("It could not be saved there ({cause}).", cause=cause(error))
                text += " " + tr("Your work is still here. Try saving it somewhere else.")
                shell.open(Message(shell, self.wording().not_saved, text, self._elsewhere()))
            else:
                then()

        if not doc.changed_on_disk():
            write()
            return
        text = tr(
            "Something else has changed {file} since it was opened or saved here. Replacing it "
            "loses those changes. Save under another name to keep both.",
            file=path.name,
        )
        anyway = Option("overwrite", tr("Replace it"), write)
        shell.open(Message(shell, tr("The file has changed"), text, anyway, self._elsewhere()))

    def _save_to(self, path: Path) -> OSError | None:
        try:
            self.doc.save_as(path)
        except OSError as error:
            return error
        shelved = path.parent == self.doc.shelf()
        self.tell(self.wording().shelved if shelved else tr("Saved as {path}", path=str(path)))
        return None

    def save_as(self) -> None:
        self.settle()
        with suppress(OSError):
            self.doc.shelf().mkdir(parents=True, exist_ok=True)
        like = unused(self.doc.path or self.doc.suggested_path())  # a taken name is refused
        self._shell.open(SaveAs(self._shell, tr("Save as"), like, self._save_to, here=True))

    def export(self) -> None:
        self.settle()
        doc, shell = self.doc, self._shell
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
            shell.open(FileIsAt(shell, tr("Export"), self.wording().exported, path))
            return None

        shell.open(SaveAs(shell, tr("Export"), doc.path or doc.suggested_path(), save))
