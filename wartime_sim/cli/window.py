"""The commands that open the window."""

from contextlib import closing

from wartime_sim.cli.console import FAILED, WRONG_CALL, Stop
from wartime_sim.cli.files import means_log
from wartime_sim.play.loading import load_log, load_scenario
from wartime_sim.play.session import Session
from wartime_sim.text.language import tr


def menu() -> None:
    _require_display()
    _run(None)


def play(name: str, seed: int | None) -> None:
    if means_log(name):
        if seed is not None:
            raise Stop(WRONG_CALL, tr("A saved battle keeps its own seed: leave out --seed."))
        load_log(name)  # only to report a bad file: resuming may write a copy, so it comes last
        _require_display()
        session = Session.resume(name)
    else:
        scenario = load_scenario(name)
        _require_display()
        session = Session.start(scenario, seed)
    with closing(session):
        _run(session)


def replay(name: str) -> None:
    log = load_log(name)
    _require_display()

    from wartime_sim.ui.app import run

    run(replay=log)


def _require_display() -> None:
    from wartime_sim.ui.display import open_display

    if not open_display():
        raise Stop(
            FAILED,
            tr("There is no display to open the window on."),
            tr(
                "These commands work without one: {commands}. See wartime --help.",
                commands="scenarios, check, sight, odds, report, render",
            ),
        )


def _run(session: Session | None) -> None:
    from wartime_sim.ui.app import run

    run(session)
