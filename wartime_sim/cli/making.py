"""The commands that make scenarios."""

import os
from pathlib import Path
from typing import Annotated

import typer

from wartime_sim.cli.console import FAILED, WRONG_CALL, Stop, show
from wartime_sim.model.os_errors import cause_of
from wartime_sim.text.language import tr

_SQUARES_CM = (0.5, 100)


def add_making_commands(app: typer.Typer) -> None:
    scenario_help = tr("A scenario file, or a bundled scenario’s id.")

    @app.command(help=tr("Open the editor, on a scenario or on an empty table."))
    def edit(
        name: Annotated[
            str | None, typer.Argument(metavar="[" + tr("SCENARIO") + "]", help=scenario_help)
        ] = None,
    ) -> None:
        from wartime_sim.cli import window

        window.edit(name)

    @app.command("import", help=tr("Turn a Universal VTT map into a scenario."))
    def import_(
        name: Annotated[
            str, typer.Argument(metavar=tr("MAP"), help=tr("A .dd2vtt, .uvtt or .df2vtt file."))
        ],
        output: Annotated[
            str,
            typer.Option("--output", "-o", metavar=tr("SCENARIO"), help=tr("The file to write.")),
        ],
        square_cm: Annotated[
            str, typer.Option(metavar="N", help=tr("The side of one of the map’s squares, in cm."))
        ] = "3",
        force: Annotated[
            bool, typer.Option("--force", help=tr("Replace the scenario if it exists."))
        ] = False,
    ) -> None:
        _import(Path(name), Path(output), _square(square_cm), force)


def _square(written: str) -> float:
    low, high = _SQUARES_CM
    try:
        if low <= (square := float(written.replace(",", "."))) <= high:
            return square
    except ValueError:
        pass
    raise Stop(WRONG_CALL, tr("--square-cm must be from {low} to {high}.", low=low, high=high))


def _may_hold_a_scenario(output: Path, source: Path) -> bool:
    """Not even --force turns a map, a picture or a battle log into one."""
    from wartime_sim.storage import battle_log, map_file, pictures

    others = (*map_file.MAP_SUFFIXES, *pictures.SUFFIXES, battle_log.SUFFIX)
    if output.suffix.lower() in others or battle_log.is_log(output):
        return False
    try:
        return not (output.is_dir() or output.samefile(source))
    except OSError:
        return True


def _import(source: Path, output: Path, square_cm: float, force: bool) -> None:
    from wartime_sim.storage.files import write_atomically
    from wartime_sim.storage.map_import import import_map
    from wartime_sim.storage.toml_writer import dumps

    if not _may_hold_a_scenario(output, source):
        raise Stop(WRONG_CALL, tr("Give -o the name of a scenario file, such as tower.toml."))
    if os.path.lexists(output) and not force:
        message = tr("{file}: This exists. Choose another name, or add --force.", file=str(output))
        raise Stop(FAILED, message)
    try:
        tree = import_map(source, output.parent, square_cm, output.stem)
        output.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(output, dumps(tree).encode())
    except OSError as error:
        why = cause_of(error)
        message = tr("{file}: The scenario cannot be written: {why}.", file=str(output), why=why)
        raise Stop(FAILED, message) from None
    show(
        tr("{file}: written. Add miniatures to its two sides with wartime edit.", file=str(output))
    )
