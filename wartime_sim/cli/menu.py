"""The command with no arguments. It loads as little as it can before the menu shows."""

from wartime_sim.cli.console import FAILED, Stop
from wartime_sim.text.language import tr


def menu() -> None:
    require_display()

    from wartime_sim.ui.app import run

    run(None)


def require_display() -> None:
    from wartime_sim.ui.display import open_display

    if not open_display():
        raise Stop(
            FAILED,
            tr("There is no display to open the window on."),
            tr(
                "These commands work without one: {commands}. See wartime --help.",
                commands="scenarios, check, sight, odds, report, render, simulate, import",
            ),
        )
