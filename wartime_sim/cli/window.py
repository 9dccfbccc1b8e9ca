"""The commands that open the window."""

from collections.abc import Sequence
from contextlib import closing

from wartime_sim.cli.bot_commands import seats_named
from wartime_sim.cli.console import WRONG_CALL, Stop
from wartime_sim.cli.files import means_log
from wartime_sim.cli.menu import menu as menu
from wartime_sim.cli.menu import require_display
from wartime_sim.play.loading import load_log, load_scenario, require_forces
from wartime_sim.play.session import Session
from wartime_sim.storage.map_file import is_map, read_map
from wartime_sim.storage.scenario_file import find_scenario, read_source
from wartime_sim.text.language import tr


def play(name: str, seed: int | None, bots: Sequence[str]) -> None:
    if means_log(name):
        if seed is not None:
            raise Stop(WRONG_CALL, tr("A saved battle keeps its own seed: leave out --seed."))
        seats = seats_named(load_log(name).scenario, bots)
        require_display()
        session = Session.resume(name)  # it may write a copy, so it comes after every check
        session.seat(session.bots | seats)
    else:
        scenario = load_scenario(name)
        require_forces(scenario)
        seats = seats_named(scenario, bots)
        require_display()
        session = Session.start(scenario, seed, bots=seats)
    with closing(session):
        _run(session)


def tutorial(lesson: int | None) -> None:
    from wartime_sim.ui.tutorial.course import course

    if lesson is not None and not 1 <= lesson <= len(course()):
        raise Stop(WRONG_CALL, tr("There are lessons 1 to {n}.", n=len(course())))
    require_display()

    from wartime_sim.ui.app import learn

    learn(None if lesson is None else lesson - 1)


def replay(name: str) -> None:
    log = load_log(name)
    require_display()

    from wartime_sim.ui.app import run

    run(replay=log)


def edit(name: str | None) -> None:
    path = None if name is None else find_scenario(name)
    if path:  # unfinished work opens, but what is not a scenario at all is reported here
        (read_map if is_map(path) else read_source)(path)
    require_display()

    from wartime_sim.ui.app import edit as run_editor

    run_editor(path)


def _run(session: Session | None) -> None:
    from wartime_sim.ui.app import run

    run(session)
