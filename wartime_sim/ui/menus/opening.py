"""Starting or resuming a battle from the menus, with a message when a file will not open."""

from pathlib import Path

from wartime_sim.model.problems import BadFile
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.session import Session
from wartime_sim.storage.battle_log import SUFFIX, is_log
from wartime_sim.text.language import tr
from wartime_sim.text.problems import describe
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.dialogs import Message
from wartime_sim.ui.shell import Shell


def open_file(shell: Shell, path: Path) -> None:
    """A saved battle resumes, and a scenario starts."""
    menu = shell.screens[0]
    try:
        saved = is_log(path) or path.suffix == SUFFIX
        session = Session.resume(path) if saved else Session.start(load_scenario(path))
    except BadFile as bad:
        explain(shell, bad)
    else:
        shell.show(menu)
        shell.open(BattleScreen(shell, session))


def explain(shell: Shell, bad: BadFile) -> None:
    problems = "\n\n".join(describe(bad.path, problem) for problem in bad.problems)
    shell.open(Message(shell, tr("This file cannot be opened"), problems))
