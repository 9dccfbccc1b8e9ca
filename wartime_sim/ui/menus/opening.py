"""Starting, resuming, watching or editing, with a message when a file will not open.

The screens are imported late, because each leads to the others through here.
"""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from wartime_sim.armies.army import is_army
from wartime_sim.model.problems import BadFile
from wartime_sim.play.loading import load_log, load_scenario
from wartime_sim.play.session import Session
from wartime_sim.storage.battle_log import SUFFIX, is_log
from wartime_sim.storage.map_import import is_map
from wartime_sim.text.language import tr
from wartime_sim.text.problems import describe
from wartime_sim.ui.canvas import Action
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.menus.page import Page
from wartime_sim.ui.shell import Shell


def real_dice_explained() -> str:
    return tr("You roll your own dice, and say what they show. The program does the rest.")


def _is_saved(path: Path) -> bool:
    return is_log(path) or path.suffix == SUFFIX


def open_dropped(shell: Shell, path: Path) -> None:
    """A saved battle is watched first, which writes nothing and shows what has happened."""
    if _is_saved(path):
        watch(shell, path)
        return
    shell.come_back()
    if any(screen.takes_file(path) for screen in list(shell.screens)):
        return
    if is_map(path):
        open_editor(shell, path)
    elif is_army(path):
        from wartime_sim.ui.menus.quick_battle import QuickBattle

        shell.asking(lambda: shell.show(shell.screens[0], QuickBattle(shell, path)))()
    else:
        open_file(shell, path)


def open_editor(shell: Shell, path: Path | None = None) -> None:
    """Without a path, on an empty table."""
    from wartime_sim.editor.document import Document
    from wartime_sim.ui.editor.screen import EditorScreen

    def go() -> None:
        editor = EditorScreen(shell, Document.new())
        shell.show(shell.screens[0], editor)
        editor.filing.offer_recovery()
        if path:
            editor.filing.open(path)

    shell.asking(go)()


def watch(shell: Shell, path: Path, playing: bool = False) -> None:
    """Over the page that is open. A battle in play is closed, to let go of its log."""
    from wartime_sim.ui.replay.screen import ReplayScreen

    try:
        log = load_log(path)
    except BadFile as bad:
        explain(shell, bad)
    else:
        kept = [shell.screens[0], *(each for each in shell.screens if isinstance(each, Page))]

        def go() -> None:
            shell.show(*kept, screen := ReplayScreen(shell, log))
            if playing:
                screen.playback.toggle()

        shell.asking(go)()


def replay_of(shell: Shell, session: Session, playing: bool = False) -> Action | None:
    """None unless all of the battle is on disk."""
    on_disk = session.save_error is None and session.log_path.exists()
    return partial(watch, shell, session.log_path, playing) if on_disk else None


def open_file(
    shell: Shell, path: Path, by_file: bool = False, real_dice: bool | None = None,
    bots: Mapping[str, str] | None = None,
) -> None:  # fmt: skip
    """A saved battle resumes, and a scenario starts: with its own dice unless told which."""
    shell.asking(partial(_play, shell, path, by_file, real_dice, bots))()


def _play(
    shell: Shell, path: Path, by_file: bool, real_dice: bool | None, bots: Mapping[str, str] | None
) -> None:
    from wartime_sim.ui.battle.screen import BattleScreen

    menu = shell.screens[0]
    try:
        if _is_saved(path):
            session = Session.resume(path)
        else:
            scenario = load_scenario(path)
            if real_dice is not None:
                scenario = replace(scenario, rules=replace(scenario.rules, real_dice=real_dice))
            session = Session.start(scenario, by_file=by_file, bots=bots)
    except BadFile as bad:
        mend = Option("edit", tr("Open it in the editor"), partial(open_editor, shell, path))
        # The editor can show a side with nobody in it, or a fault in one of a scenario's entries.
        mendable = bad.path != str(path) or any(each.address[1:] for each in bad.problems)
        explain(shell, bad, *[mend] * (mendable and not _is_saved(path)))
    else:
        shell.show(menu)
        shell.open(BattleScreen(shell, session))


def explain(shell: Shell, bad: BadFile, *options: Option) -> None:
    problems = "\n\n".join(describe(bad.path, problem) for problem in bad.problems)
    shell.open(Message(shell, tr("This file cannot be opened"), problems, *options))
