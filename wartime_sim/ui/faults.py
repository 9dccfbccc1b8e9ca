"""On a bug the window keeps the work, writes a report and goes back to the menu."""

import platform
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from importlib import metadata
from pathlib import Path

from wartime_sim.editor.document import Document
from wartime_sim.play.session import Session
from wartime_sim.storage.folders import data_dir
from wartime_sim.text.language import tr
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.file_dialogs import SaveAs
from wartime_sim.ui.menus.main_menu import MainMenu
from wartime_sim.ui.shell import Screen, Shell

# Work that is in memory alone: what it would be called, and how to save it there.
_Stranded = tuple[Path, Callable[[Path], OSError | None]]


def recover(shell: Shell, fault: Exception) -> None:
    stranded = []
    for screen in filter(None, (*shell.screens, shell.aside)):
        # Whatever else is wrong with a screen, its work is put away, and so is the next one's.
        with suppress(Exception):
            screen.leave()
        with suppress(Exception):
            stranded += _put_away(screen)
    shell.screens, shell.aside, shell.canvas = [], None, None
    shell.dropped.clear()
    shell.open(MainMenu(shell))
    try:
        where = tr("A report for the program’s makers is in {path}", path=str(_report(fault)))
    except OSError:
        where = f"{type(fault).__name__}: {fault}"
    for like, save in stranded:
        _offer_rescue(shell, where, like, save)
    if not stranded:
        kept = tr(
            "A battle is saved up to its last step, and Continue takes it up. Unsaved work in the "
            "editor is offered when you open it again."
        )
        shell.open(Message(shell, tr("The program has hit a bug"), f"{kept}\n\n{where}"))


def _put_away(screen: Screen) -> list[_Stranded]:
    # Late, so that the menu need not wait for them.
    from wartime_sim.ui.armies.builder import ArmyBuilder
    from wartime_sim.ui.battle.screen import BattleScreen
    from wartime_sim.ui.editor.screen import EditorScreen

    if isinstance(screen, BattleScreen):
        session = screen.controls.session
        session.close()
        return [(session.log_path, partial(_save_battle, session))] if session.save_error else []
    if isinstance(screen, EditorScreen | ArmyBuilder):
        doc = screen.doc if isinstance(screen, ArmyBuilder) else screen.bench.doc
        if not doc.abandon():
            return [(doc.path or doc.suggested_path(), partial(_save_document, doc))]
    return []


def _save_battle(session: Session, path: Path) -> OSError | None:
    session.save_as(path)
    error = session.save_error
    if not error:
        session.close()
    return error


def _save_document(doc: Document, path: Path) -> OSError | None:
    try:
        doc.save_as(path)
    except OSError as error:
        return error
    doc.close()
    return None


def _offer_rescue(
    shell: Shell, where: str, like: Path, save: Callable[[Path], OSError | None]
) -> None:
    """The offer stands until the work is saved or the player turns it down."""

    def rescue(path: Path) -> OSError | None:
        if not (error := save(path)):
            message.close()
        return error

    def choose() -> None:
        shell.open(message)
        shell.open(SaveAs(shell, tr("Save as"), like, rescue))

    text = tr(
        "{file} could not be kept in the program’s own folder. Save it somewhere else now, or "
        "what was not yet saved will be lost.",
        file=like.name,
    )
    elsewhere = Option("save-as", tr("Save as") + "…", choose)
    message = Message(shell, tr("The program has hit a bug"), f"{text}\n\n{where}", elsewhere)
    shell.open(message)


def _report(fault: Exception) -> Path:
    path = data_dir() / "faults" / f"{datetime.now():%Y-%m-%d %H.%M.%S}.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    version = "of no known version"
    with suppress(metadata.PackageNotFoundError):
        version = metadata.version("wartime-sim")
    about = f"Wartime Sim {version}, Python {platform.python_version()}, {platform.platform()}\n\n"
    with path.open("a", encoding="utf-8", errors="backslashreplace") as report:
        report.writelines([about, *traceback.format_exception(fault)])
    return path
