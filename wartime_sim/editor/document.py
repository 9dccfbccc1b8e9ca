"""A scenario that is being edited: its history, its file and its pictures."""

import filecmp
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Self, cast

from wartime_sim.editor.history import History
from wartime_sim.editor.naming import slug
from wartime_sim.editor.recovery import Keeper, Recovery
from wartime_sim.editor.sections import edge_zone
from wartime_sim.editor.tree import USUAL_SIZE, Tree, get, number_of, put
from wartime_sim.editor.view import View, view_of
from wartime_sim.model.bundled import SCENARIOS
from wartime_sim.model.measures import Point
from wartime_sim.model.problems import BadFile
from wartime_sim.storage.canonical import canonical, plain, same
from wartime_sim.storage.file_names import unreserved
from wartime_sim.storage.files import decode, read_bytes, write_atomically
from wartime_sim.storage.folders import scenarios_dir
from wartime_sim.storage.log_names import unused
from wartime_sim.storage.map_import import import_map
from wartime_sim.storage.pictures import BadPicture, find_picture, picture_name, pictures_in
from wartime_sim.storage.scenario_file import FORMAT, not_an_army, read_draft
from wartime_sim.storage.toml_file import parse_toml
from wartime_sim.storage.toml_writer import dumps, rewritten
from wartime_sim.text.language import local, tr


class Document(History):
    KIND = "scenario"

    def __init__(
        self, tree: Tree, folder: Path | None = None, keeper: Keeper | None = None
    ) -> None:
        super().__init__(tree)
        self.path: Path | None = None
        self._keeper = keeper or Keeper()
        # Where its pictures are read from. Saving copies them beside the file.
        self.folder = folder or self._keeper.folder
        self._saved: Tree | None = tree
        self._kept: Tree | None = None
        # Every save starts from the file as it was opened, so undoing brings comments back too.
        self._opened, self._bytes, self._text = tree, b"", ""
        self._digest: str | None = None  # of its file, once that is no longer `_bytes`

    @classmethod
    def new(cls, name: str | None = None, size_cm: Point = USUAL_SIZE) -> "Document":
        sides = [
            {"id": colour, "deploy": edge_zone(size_cm, number)}
            for number, colour in enumerate(("blue", "orange"))
        ]
        tree = {"format": FORMAT, "name": name or tr("New scenario"), "rounds": 6}
        return cls(plain(tree | {"table": {"size_cm": size_cm}, "sides": sides}))

    @classmethod
    def of(cls, tree: Tree, folder: Path | None = None) -> "Document":
        """Work that has no file yet, such as an imported map."""
        document = cls(plain(tree), folder)
        document._saved = None
        return document

    @classmethod
    def of_map(cls, path: Path) -> "Document":
        """Its picture waits in the recovery folder until it is saved. Raises BadFile or OSError."""
        keeper = Keeper()
        try:
            keeper.claim()
            document = cls(plain(import_map(path, keeper.folder)), keeper=keeper)
        except (BadFile, OSError):
            keeper.close()
            raise
        document._saved = None
        return document

    @classmethod
    def open(cls, path: Path | str) -> "Document":
        """Raises BadFile only if it is not TOML, is an army, or is in a newer format."""
        path = Path(path).absolute()
        data = read_bytes(path)
        text = decode(path, data)
        tree = canonical(not_an_army(parse_toml(path, text)).data)
        if number_of(tree.get("format")) > FORMAT:
            raise BadFile(str(path), read_draft(tree).problems)
        document = cls(tree, path.parent)
        document._bytes, document._text = data, text
        if path.resolve().parent != SCENARIOS.resolve():
            document.path = path
        return document

    @classmethod
    def recover(cls, recovery: Recovery) -> Self:
        """It takes the copy over, which stays until it is saved or closed. Raises BadFile."""
        document = cast(Self, cls.open(recovery.file))
        document._keeper, document.folder = Keeper(recovery.file.parent), recovery.folder
        document.path, document._saved, document._digest = recovery.original, None, recovery.digest
        with suppress(OSError):
            document._keeper.claim()
        return document

    @property
    def view(self) -> View:
        return view_of(self.tree, self.folder)

    @property
    def name(self) -> str:
        """In the player's language."""
        return local(str(self.tree.get("name") or tr("New scenario")), self.view.scenario)

    @property
    def changed(self) -> bool:
        return not same(self.tree, self._saved)

    def text(self) -> str:
        return self._written(self.tree)

    def _written(self, tree: Tree) -> str:
        return rewritten(self._text, self._opened, tree) if self._text else dumps(tree)

    def _encoded(self, tree: Tree) -> bytes:
        """An edited file is in UTF-8, with the line ends that it had."""
        if self._bytes and same(tree, self._opened):
            return self._bytes
        windows = b"\r\n" in self._bytes.replace(b"\0", b"")
        return self._written(tree).replace("\n", "\r\n" if windows else "\n").encode()

    @staticmethod
    def shelf() -> Path:
        """The folder where the program looks for the user's own."""
        return scenarios_dir()

    def suggested_path(self) -> Path:
        return unused(self.shelf() / f"{unreserved(slug(self.name)) or self.KIND}.toml")

    def _expected(self) -> str:
        return sha256(self._bytes).hexdigest() if self._digest is None else self._digest

    def changed_on_disk(self) -> bool:
        """Since it was opened or saved. A file that is gone has nothing to lose."""
        try:
            return bool(
                self.path and sha256(self.path.read_bytes()).hexdigest() != self._expected()
            )
        except OSError:
            return False

    def save(self) -> Path:
        return self.save_as(self.path or self.suggested_path())

    def save_as(self, path: Path | str) -> Path:
        """Raises OSError, and any earlier file is then as it was."""
        self.end_run()
        path, tree = Path(path).absolute(), self.tree
        for address in pictures_in(tree) if path.parent != self.folder else ():
            name = picture_name(get(tree, address))
            if (source := self._picture(name)) and (
                new := _copied(source, path.parent, name)
            ) != name:
                tree = put(tree, address, new)
        content = self._encoded(tree)
        write_atomically(path, content)
        self._digest = sha256(content).hexdigest()
        self.path, self._saved, self._kept = path, self.tree, None
        self._keeper.forget()
        return path

    def add_picture(self, source: Path) -> str:
        """The name by which the tree can use that file. Raises OSError."""
        own = self._keeper.folder
        self._keeper.claim()
        # The user's folders get nothing until the scenario is saved.
        if self.folder != own:
            names = {picture_name(get(e, at)) for e in self.trees() for at in pictures_in(e)}
            for name in names:
                if picture := self._picture(name):
                    write_atomically(own / name, picture.read_bytes())
            self.folder = own
        return _copied(source, own, f"{slug(source.stem) or 'picture'}{source.suffix.lower()}")

    def _picture(self, name: str) -> Path | None:
        with suppress(BadPicture, OSError, ValueError, RuntimeError):
            found = find_picture(name, self.folder)
            return found if found.is_file() else None
        return None

    def keep_copy(self) -> None:
        """Of unsaved work, in case the program stops."""
        if self._kept is self.tree:
            return
        with suppress(OSError):
            if self.changed:
                self._keeper.keep(self.text(), self.name, self.path, self.folder, self._expected())
            else:
                self._keeper.forget()
            self._kept = self.tree

    def abandon(self) -> bool:
        """Leave any unsaved work to be recovered. False if no copy of it could be written."""
        self.keep_copy()
        kept = self._kept is self.tree
        if kept:
            self._keeper.release()
        return kept

    def close(self) -> None:
        """Once it is saved or given up."""
        self._keeper.close()
        self._kept = None


def _numbered(name: str) -> Iterator[str]:
    yield name
    path = PurePosixPath(name)
    yield from (str(path.with_stem(f"{path.stem}-{number}")) for number in count(2))


def _copied(source: Path, folder: Path, name: str) -> str:
    """Under that name, unless another picture has it."""
    for each in _numbered(name):
        if not (folder / each).exists():
            write_atomically(folder / each, source.read_bytes())
        elif not filecmp.cmp(source, folder / each, shallow=False):
            continue
        break
    return each
