"""The commands and their options. Each imports its work late, so that help comes at once."""

from importlib import metadata
from typing import Annotated

import typer

from wartime_sim.cli import console
from wartime_sim.cli.bot_commands import add_bot_commands, bot_option
from wartime_sim.cli.entry import main as main
from wartime_sim.cli.log_commands import add_log_commands
from wartime_sim.cli.making import add_making_commands
from wartime_sim.text.language import tr


def _show_version(asked: bool) -> None:
    if asked:
        console.show(f"wartime {metadata.version('wartime-sim')}")
        raise typer.Exit


def commands() -> typer.Typer:
    """Built once the language is known, as the help is worded in it."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    scenario_help = tr("A scenario file, or a bundled scenario’s id.")
    either_help = tr("A scenario file, a bundled scenario’s id, or a battle log.")
    checked_help = tr("A scenario, an army, a CSV file of profiles or a battle log.")
    scenario_argument = typer.Argument(metavar=tr("SCENARIO"), help=scenario_help)
    either_argument = typer.Argument(metavar=tr("SCENARIO") + "|" + tr("LOG"), help=either_help)
    from_argument = typer.Argument(
        metavar=tr("FROM"), help=tr("The id of the miniature, squad or formation that looks.")
    )
    to_argument = typer.Argument(metavar=tr("TO"), help=tr("The id of its target."))
    json_option = typer.Option("--json", help=tr("Print JSON and nothing else."))

    @app.callback(
        invoke_without_command=True,
        help=tr("A table for the WARTIME miniatures game. With no command, it opens the menu."),
    )
    def menu(
        context: typer.Context,
        version: Annotated[
            bool,
            typer.Option(
                "--version", callback=_show_version, is_eager=True, help=tr("Show the version.")
            ),
        ] = False,
    ) -> None:
        if context.invoked_subcommand is None:
            from wartime_sim.cli import window

            window.menu()

    lesson_help = tr("The lesson to start at. By default, the first that is not done.")

    @app.command(help=tr("Learn to play, in a few short lessons."))
    def tutorial(
        lesson: Annotated[int | None, typer.Argument(metavar="[N]", help=lesson_help)] = None,
    ) -> None:
        from wartime_sim.cli import window

        window.tutorial(lesson)

    @app.command(help=tr("Start a battle, or resume a saved one."))
    def play(
        name: Annotated[str, either_argument],
        seed: Annotated[
            int | None, typer.Option(metavar="N", help=tr("The same seed rolls the same dice."))
        ] = None,
        bot: Annotated[list[str] | None, bot_option()] = None,
    ) -> None:
        from wartime_sim.cli import window

        window.play(name, seed, bot or ())

    @app.command(help=tr("List the bundled scenarios."))
    def scenarios(as_json: Annotated[bool, json_option] = False) -> None:
        from wartime_sim.cli import files

        files.scenarios(as_json)

    @app.command(help=tr("Validate scenarios, armies and spreadsheets, and verify battle logs."))
    def check(
        names: Annotated[list[str], typer.Argument(metavar=tr("FILE"), help=checked_help)],
    ) -> None:
        from wartime_sim.cli import files

        if not files.check(names):
            raise typer.Exit(console.FAILED)

    @app.command(help=tr("Show what one unit can see of another."))
    def sight(
        scenario: Annotated[str, scenario_argument],
        viewer: Annotated[str, from_argument],
        target: Annotated[str, to_argument],
        as_json: Annotated[bool, json_option] = False,
    ) -> None:
        from wartime_sim.cli import questions

        questions.sight(scenario, viewer, target, as_json)

    @app.command(help=tr("Show the odds of an attack."))
    def odds(
        scenario: Annotated[str, scenario_argument],
        attacker: Annotated[str, from_argument],
        target: Annotated[str, to_argument],
        weapon: Annotated[
            str | None,
            typer.Option(metavar="ID", help=tr("The weapon. By default, the first that suits.")),
        ] = None,
        as_json: Annotated[bool, json_option] = False,
    ) -> None:
        from wartime_sim.cli import questions

        questions.odds(scenario, attacker, target, weapon, as_json)

    @app.command(help=tr("Draw the table as a PNG picture, or a whole battle as a GIF."))
    def render(
        name: Annotated[str, either_argument],
        output: Annotated[
            str,
            typer.Option(
                "--output", "-o", metavar=tr("FILE") + ".png|gif", help=tr("The file to write.")
            ),
        ],
        at: Annotated[
            int | None,
            typer.Option(metavar=tr("STEP"), help=tr("The step of a log. By default, the last.")),
        ] = None,
    ) -> None:
        from wartime_sim.cli import files

        files.render(name, output, at)

    add_bot_commands(app)
    add_log_commands(app)
    add_making_commands(app)
    return app
