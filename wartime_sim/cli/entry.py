"""Where the program starts, and how it ends when something is wrong."""

import os
import sys
from collections.abc import Sequence

from wartime_sim.cli import console
from wartime_sim.model.problems import BadFile
from wartime_sim.storage.settings import read_settings
from wartime_sim.text.language import set_language, system_language, tr


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command and exit with its status."""
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()  # a worker starts here
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    console.prepare()
    try:
        set_language(read_settings().language or system_language())
        sys.exit(_run(arguments))
    except BadFile as bad:
        console.report(bad.path, bad.problems)
        sys.exit(console.FAILED)
    except console.Stop as stop:
        console.complain(*stop.lines)
        sys.exit(stop.status)
    except Exception as error:
        if os.environ.get("WARTIME_DEBUG"):
            raise
        fault = f"{type(error).__name__}: {error}"
        console.complain(
            tr("The program has failed: {error}", error=fault),
            tr("Run it again with WARTIME_DEBUG=1 to see where."),
        )
        sys.exit(console.FAILED)


def _run(arguments: Sequence[str] | None) -> int:
    """The parser is slow to load, so it is left out when there is nothing to parse."""
    if not (sys.argv[1:] if arguments is None else arguments):
        from wartime_sim.cli.menu import menu

        menu()
        return 0
    from wartime_sim.cli import app, usage

    return usage.run(app.commands(), arguments)
