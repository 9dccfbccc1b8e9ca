"""The command and the option that call on the bots."""

from collections.abc import Sequence
from typing import Annotated

import typer

from wartime_sim.cli.console import WRONG_CALL, Stop
from wartime_sim.model.scenario import Scenario
from wartime_sim.storage.spelling import as_id
from wartime_sim.text.language import tr

_MOST_GAMES, _MOST_JOBS = 100_000, 256


def bot_option() -> object:
    words = tr("Let the computer play that side: the tactician, or SIDE=rusher or SIDE=random.")
    return typer.Option("--bot", metavar=tr("SIDE"), help=words)


def seats_named(scenario: Scenario, wishes: Sequence[str]) -> dict[str, str]:
    """From each SIDE or SIDE=BOT."""
    from wartime_sim.bots import DEFAULT
    from wartime_sim.cli.simulating import known_bot

    sides, seats = [side.id for side in scenario.sides], {}
    for wish in wishes:
        side, named, name = (wish, "", "") if as_id(wish) in sides else wish.partition("=")
        if as_id(side) not in sides:
            words = tr(
                "There is no side “{side}”. Choose from: {all}.", side=side, all=", ".join(sides)
            )
            raise Stop(WRONG_CALL, words)
        seats[as_id(side)] = known_bot(name) if named else DEFAULT
    return seats


def add_bot_commands(app: typer.Typer) -> None:
    scenario_help = tr("A scenario file, or a bundled scenario’s id.")
    bots_help = tr("In the order of the sides: tactician (the default), rusher or random.")
    jobs_help = tr("How many to play at once. By default, one for each core.")

    @app.command(help=tr("Have bots play a scenario many times, to see whether it is fair."))
    def simulate(
        name: Annotated[str, typer.Argument(metavar=tr("SCENARIO"), help=scenario_help)],
        games: Annotated[
            int, typer.Option(metavar="N", min=1, max=_MOST_GAMES, help=tr("How many battles."))
        ] = 100,
        seed: Annotated[
            int | None, typer.Option(metavar="N", help=tr("The same seed plays the same battles."))
        ] = None,
        bots: Annotated[str | None, typer.Option(metavar="A,B", help=bots_help)] = None,
        jobs: Annotated[
            int | None, typer.Option(metavar="N", min=1, max=_MOST_JOBS, help=jobs_help)
        ] = None,
        logs: Annotated[
            str | None,
            typer.Option(metavar=tr("DIR"), help=tr("Save every battle in this folder.")),
        ] = None,
        as_json: Annotated[
            bool, typer.Option("--json", help=tr("Print JSON and nothing else."))
        ] = False,
    ) -> None:
        from wartime_sim.cli import simulating

        simulating.simulate(name, games, seed, bots, jobs, logs, as_json)
