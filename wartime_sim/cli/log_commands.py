"""The commands that take only a battle log, and their options."""

from typing import Annotated

import typer

from wartime_sim.text.language import tr


def add_log_commands(app: typer.Typer) -> None:
    log_argument = typer.Argument(metavar=tr("LOG"), help=tr("A battle log."))

    @app.command(help=tr("Watch a saved battle."))
    def replay(name: Annotated[str, log_argument]) -> None:
        from wartime_sim.cli import window

        window.replay(name)

    @app.command(help=tr("Tell how a saved battle went."))
    def report(
        name: Annotated[str, log_argument],
        at: Annotated[
            int | None,
            typer.Option(metavar=tr("STEP"), help=tr("The step of a log. By default, the last.")),
        ] = None,
        as_json: Annotated[
            bool, typer.Option("--json", help=tr("Print JSON and nothing else."))
        ] = False,
        html: Annotated[
            str | None,
            typer.Option(metavar=tr("FILE"), help=tr("Write a web page with pictures and graphs.")),
        ] = None,
    ) -> None:
        from wartime_sim.cli import sharing

        sharing.tell(name, at, as_json, html)
