"""Choosing a file or where one goes, and finding it afterwards."""

import os
import string
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs
import typer
from pygame import FRect

from wartime_sim.draw.palette import DIM, GOOD, HARM, LINE, WINDOW
from wartime_sim.model.os_errors import cause_of
from wartime_sim.storage.file_names import FORBIDDEN, has_forbidden_signs, is_reserved
from wartime_sim.storage.folders import armies_dir, battles_dir, scenarios_dir
from wartime_sim.text.language import say, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog, Option, button_row
from wartime_sim.ui.shell import Shell
from wartime_sim.ui.text_entry import TextEntry, Typing, copy

_ROW, _MOST_PLACES = 32, 12


def cause(error: OSError) -> str:
    why = cause_of(error)
    return why if isinstance(why, str) else say(why)


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:  # not ours to look at
        return False


def _places() -> list[tuple[str, Path]]:
    named = [
        (tr("Documents"), platformdirs.user_documents_path()),
        (tr("Desktop"), platformdirs.user_desktop_path()),
        (tr("Home folder"), Path.home()),
        (tr("Saved battles"), battles_dir()),
        (tr("Your scenarios"), scenarios_dir()),
        (tr("Your armies"), armies_dir()),
    ]
    drives = [f"{letter}:\\" for letter in string.ascii_uppercase] if os.name == "nt" else []
    named += [(each, Path(each)) for each in drives or ("/Volumes", "/media", "/run/media")]
    return [(name, path) for name, path in named if _is_folder(path)]


class _Browser(Typing):
    """Folders to walk through, and a name to type."""

    _suffix = ""  # shown after the name

    def __init__(self, shell: Shell, title: str, name: str, listed: tuple[str, ...]) -> None:
        super().__init__(shell, TextEntry(name, 240))
        self._title, self._listed, self._places = title, listed, _places()

    def _labels(self) -> tuple[str, str]:
        """That of the main button, and a line about the files that are wanted."""
        return tr("Save"), ""

    def _enter(self, folder: Path) -> None:
        self._folder, self._scroller = folder, widgets.Scroller("folders")
        self._inside: list[tuple[bool, Path]] = []  # whether it is a file, and which
        with suppress(OSError), os.scandir(folder) as found:
            inside = [(not _is_folder(Path(e)), Path(e)) for e in found if e.name[0] != "."]
            inside = [e for e in inside if not e[0] or e[1].suffix.lower() in self._listed]
            self._inside = sorted(inside, key=lambda each: (each[0], each[1].name.casefold()))

    def _pick(self, file: Path) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, self._title, 700, 470, dismissed=False)
        places, (main, wanted) = self._places[:_MOST_PLACES], self._labels()
        pitch = min(_ROW + 3, 315 / max(1, len(places)))
        for row, (name, path) in enumerate(places):
            widgets.button(
                canvas, f"place:{row}", FRect(room.left, room.top + pitch * row, 180, pitch - 3),
                name, partial(self._enter, path), size=13,
                style="chosen" if path == self._folder else "plain",
            )  # fmt: skip
        up = FRect(room.left + 192, room.top, 36, _ROW)
        parent = self._folder.parent
        widgets.button(
            canvas, "up", up, "", partial(self._enter, parent) if parent != self._folder else None,
            icon="chevron_left", tip=tr("The folder above"),
        )  # fmt: skip
        where = str(self._folder)
        where = where if len(where) < 60 else "…" + where[-58:]
        canvas.text(where, (up.right + 10, up.centery), 13, fit=room.right - up.right - 10)
        listing = FRect(up.left, up.bottom + 6, room.right - up.left, 274)
        canvas.box(listing, WINDOW, LINE)
        if not self._inside:
            empty = tr("There is no such file in this folder.") if wanted else ""
            canvas.text(empty, listing.center, 13, widgets.FAINT, anchor="center")

        def rows(top: float) -> float:
            for row, (is_file, path) in enumerate(self._inside):
                place = FRect(listing.left + 4, top + _ROW * row, listing.width - 16, _ROW)
                if place.colliderect(listing):
                    widgets.button(
                        canvas, f"{'file' if is_file else 'folder'}:{path.name}", place, path.name,
                        partial(self._pick if is_file else self._enter, path),
                        icon="page" if is_file else "folder", style="flat", size=13,
                    )  # fmt: skip
            return top + _ROW * len(self._inside)

        self._scroller.show(canvas, listing.inflate(0, -8), rows)
        width = listing.width - 80 * bool(self._suffix)
        name_box = FRect(up.left, listing.bottom + 12, width, self.entry.height)
        canvas.text(tr("File name"), (up.left - 12, name_box.centery), 14, DIM, anchor="midright")
        self.entry.draw(canvas, name_box)
        canvas.text(self._suffix, (name_box.right + 8, name_box.centery), 14, DIM)
        if not self.trouble:
            canvas.text(wanted, (up.left, name_box.bottom + 16), 12, DIM, fit=listing.width)
        self.footer(canvas, room, main=main)


class SaveAs(_Browser):
    """It never offers to overwrite. `save` returns what went wrong, if anything."""

    def __init__(
        self, shell: Shell, title: str, like: Path, save: Callable[[Path], OSError | None],
        here: bool = False,
    ) -> None:  # fmt: skip
        super().__init__(shell, title, like.stem, (like.suffix,))
        self._suffix, self._save = like.suffix, save
        self._enter(self._places[0][1] if self._places and not here else like.parent)

    def _pick(self, file: Path) -> None:
        """Its name is a start for another."""
        self.entry, self.trouble = TextEntry(file.stem, 240), ""

    def accept(self) -> None:
        name = self.entry.text.strip().removesuffix(self._suffix)
        path = self._folder / (name + self._suffix)  # a whole path may be typed
        if not name:
            self.trouble = tr("Type a name for the file.")
        elif has_forbidden_signs(path.name):
            self.trouble = tr("A file’s name cannot hold any of {signs}", signs=" ".join(FORBIDDEN))
        elif is_reserved(path.name):
            self.trouble = tr("Windows keeps that name for itself. Choose another.")
        elif os.path.lexists(path):
            self.trouble = tr("There is already a file with that name. Choose another.")
        elif error := self._save(path):
            self.trouble = tr("It could not be saved there ({cause}).", cause=cause(error))
        else:
            self.close()


class OpenFile(_Browser):
    """`open` returns what went wrong, if anything."""

    def __init__(
        self, shell: Shell, title: str, suffixes: tuple[str, ...],
        open: Callable[[Path], str | None], start: Path | None = None,
    ) -> None:  # fmt: skip
        super().__init__(shell, title, "", suffixes)
        self._open = open
        first = self._places[0][1] if self._places else Path.home()
        self._enter(start if start and _is_folder(start) else first)

    def _labels(self) -> tuple[str, str]:
        return tr("Open"), tr("Files that end in {endings}", endings=", ".join(self._listed))

    def _pick(self, file: Path) -> None:
        self.entry = TextEntry(file.name, 240)
        self.accept()

    def accept(self) -> None:
        name = self.entry.text.strip().strip('"')
        path = self._folder / name  # a whole path may be typed
        if not name:
            self.trouble = tr("Choose a file.")
        elif _is_folder(path):
            self.entry, self.trouble = TextEntry("", 240), ""
            self._enter(path)
        else:
            self.trouble = self._open(path) or ""
            if not self.trouble and self in self.shell.screens:
                self.close()


class FileIsAt(Dialog):
    """Says where a file is, and helps to get hold of it."""

    def __init__(self, shell: Shell, title: str, text: str, path: Path, opens: bool = False):
        super().__init__(shell)
        self._title, self._text, self.path, self._opens = title, text, path, opens
        self._told = self._drawn = ("", GOOD)

    def update(self, seconds: float) -> bool:
        return self._told != self._drawn

    def _launch(self, locate: bool) -> None:
        def launch() -> None:
            # The system's opener may take its time.
            with suppress(OSError):
                if typer.launch(str(self.path), locate=locate) == 0:
                    return
            self._told = (tr("No program could open it. Its place is written above."), HARM)

        threading.Thread(target=launch, name="opener", daemon=True).start()

    def _copy_path(self) -> None:
        copy(str(self.path))
        self._told = (tr("Copied. Paste it where another program asks for a file."), GOOD)

    def _save_copy(self, path: Path) -> OSError | None:
        try:
            content = self.path.read_bytes()
            file = path.open("xb")
        except OSError as error:
            return error
        try:
            with file:
                file.write(content)
        except OSError as error:
            with suppress(OSError):
                path.unlink()
            return error
        self._told = (tr("A copy is at {path}", path=str(path)), GOOD)
        return None

    def _choose_copy(self) -> None:
        self.shell.open(SaveAs(self.shell, tr("Save a copy"), self.path, self._save_copy))

    def draw(self, canvas: Canvas) -> None:
        width, where = 700, str(self.path)
        told, ink = self._drawn = self._told
        above, boxed = canvas.height(self._text, width, 14), canvas.height(where, width - 24, 13)
        below = max(18, canvas.height(told, width, 13))
        room = self.frame(canvas, self._title, width, above + boxed + below + 94)
        canvas.paragraph(self._text, room.topleft, width, 14, DIM)
        box = FRect(room.left, room.top + above + 12, width, boxed + 20)
        canvas.box(box, WINDOW, LINE)
        canvas.paragraph(where, (box.left + 12, box.top + 10), width - 24, 13)
        canvas.paragraph(told, (room.left, box.bottom + 10), width, 13, ink)
        options = [
            Option("copy-path", tr("Copy the path"), self._copy_path),
            Option("save-copy", tr("Save a copy") + "…", self._choose_copy),
            Option("show-folder", tr("Show in its folder"), partial(self._launch, True)),
            *[Option("open-file", tr("Open"), partial(self._launch, False))] * self._opens,
        ]
        button_row(canvas, FRect(room.left, room.bottom - 40, width, 40), options)
