"""An army that is being edited."""

from pathlib import Path

from wartime_sim.armies.army import BUNDLED, Army, army_data
from wartime_sim.armies.staging import TITLE, staged, unstaged
from wartime_sim.editor.document import Document
from wartime_sim.editor.tree import USUAL_SIZE, Tree
from wartime_sim.editor.view import Fault
from wartime_sim.model.measures import Point
from wartime_sim.storage.canonical import same
from wartime_sim.storage.files import decode, read_bytes
from wartime_sim.storage.folders import armies_dir
from wartime_sim.storage.scenario_file import FORMAT
from wartime_sim.storage.toml_file import parse_toml
from wartime_sim.storage.toml_writer import dumps, rewritten
from wartime_sim.text.language import tr


class ArmyDocument(Document):
    """Its tree is a staged one, so the editor's functions work on it."""

    KIND = TITLE

    def __init__(self, tree: Tree, folder: Path | None = None) -> None:
        super().__init__(tree, folder)
        self._data = unstaged(tree)  # as the file has it
        self._army: Army | None = None

    @classmethod
    def new(cls, name: str | None = None, size_cm: Point = USUAL_SIZE) -> "ArmyDocument":
        return cls(staged({"format": FORMAT, TITLE: name or tr("New army")}))

    @classmethod
    def open(cls, path: Path | str) -> "ArmyDocument":
        """Raises BadFile only if it is not TOML, is not an army, or is in a newer format."""
        path = Path(path).absolute()
        content = read_bytes(path)
        text = decode(path, content)
        data = army_data(parse_toml(path, text))
        document = cls(staged(data), path.parent)
        document._bytes, document._text, document._data = content, text, data
        if path.resolve().parent != BUNDLED.resolve():
            document.path = path
        return document

    @property
    def name(self) -> str:
        return self.army.name or tr("New army")

    @property
    def army(self) -> Army:
        if not self._army or self._army.tree is not self.tree or self._army.folder != self.folder:
            self._army = Army(self.tree, self.folder)
        return self._army

    @property
    def faults(self) -> list[Fault]:
        return self.army.faults

    def _written(self, tree: Tree) -> str:
        if not self._text:
            return dumps(unstaged(tree))
        untouched = same(tree, self._opened)
        return self._text if untouched else rewritten(self._text, self._data, unstaged(tree))

    @staticmethod
    def shelf() -> Path:
        return armies_dir()
