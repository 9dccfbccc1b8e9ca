"""On a bug the window keeps the work, writes a report and goes back to the menu."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime
from importlib import metadata
from pathlib import Path

from wartime_sim.storage.folders import data_dir
from wartime_sim.text.language import tr
from wartime_sim.ui.dialogs import Message
from wartime_sim.ui.menus.main_menu import MainMenu
from wartime_sim.ui.shell import Shell


def recover(shell: Shell, fault: Exception) -> None:
    # Leaving is what closes a log and keeps a recovery copy, so every screen gets its try.
    for screen in (*shell.screens, shell.aside):
        with suppress(Exception):
            if screen:
                screen.leave()
    shell.screens, shell.aside, shell.canvas = [], None, None
    shell.dropped.clear()
    shell.open(MainMenu(shell))
    kept = tr(
        "A battle is saved up to its last step, and Continue takes it up. Unsaved work in the "
        "editor is offered when you open it again."
    )
    try:
        where = tr("A report for the program’s makers is in {path}", path=str(_report(fault)))
    except OSError:
        where = f"{type(fault).__name__}: {fault}"
    shell.open(Message(shell, tr("The program has hit a bug"), f"{kept}\n\n{where}"))


def _report(fault: Exception) -> Path:
    path = data_dir() / "faults" / f"{datetime.now():%Y-%m-%d %H.%M.%S}.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    version = metadata.version("wartime-sim")
    about = f"Wartime Sim {version}, Python {platform.python_version()}, {platform.platform()}\n\n"
    with path.open("a", encoding="utf-8", errors="backslashreplace") as report:
        report.writelines([about, *traceback.format_exception(fault)])
    return path
