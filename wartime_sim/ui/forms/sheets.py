"""Profiles from a spreadsheet, and to one."""

from functools import partial
from pathlib import Path

from wartime_sim.armies.spreadsheet import CSV_SUFFIXES, export_csv, imported
from wartime_sim.editor.naming import slug
from wartime_sim.model.problems import BadFile
from wartime_sim.text.language import tr, trn
from wartime_sim.text.problems import describe
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.file_dialogs import FileIsAt, OpenFile, SaveAs
from wartime_sim.ui.forms.desk import Desk


def options(desk: Desk) -> tuple[Option, Option]:
    def bring() -> None:
        title = tr("Import profiles from a spreadsheet (CSV)")
        desk.shell.open(
            OpenFile(desk.shell, title, tuple(CSV_SUFFIXES), partial(import_sheet, desk))
        )

    def send() -> None:
        like = Path(f"{slug(str(desk.tree.get('name'))) or 'profiles'}.csv")
        title = tr("Export profiles to a spreadsheet (CSV)")
        desk.shell.open(SaveAs(desk.shell, title, like, partial(_export, desk)))

    return (
        Option("import", tr("Import"), bring, tip=tr("Import profiles from a spreadsheet (CSV)")),
        Option("export", tr("Export"), send, tip=tr("Export profiles to a spreadsheet (CSV)")),
    )


def import_sheet(desk: Desk, path: Path) -> None:
    try:
        result = imported(desk.tree, path)
    except BadFile as bad:
        title, lines, problems = tr("Nothing was imported"), [], list(bad.problems)
    else:
        desk.edit(lambda _: result.tree)
        title, problems = tr("Imported"), result.warnings
        profiles = trn("{n} profile", "{n} profiles", len(result.profiles))
        weapons = trn("{n} weapon", "{n} weapons", len(result.weapons))
        lines = [
            tr(
                "{profiles} and {weapons} were read from {file}.",
                profiles=profiles,
                weapons=weapons,
                file=path.name,
            )
        ]
    lines += [describe(path.name, each) for each in problems]
    desk.shell.open(Message(desk.shell, title, "\n".join(lines)))


def _export(desk: Desk, path: Path) -> OSError | None:
    try:
        count = export_csv(desk.tree, path)
    except OSError as error:
        return error
    text = trn(
        "{n} profile is in this file, which any spreadsheet opens.",
        "{n} profiles are in this file, which any spreadsheet opens.",
        count,
    )
    desk.shell.open(FileIsAt(desk.shell, tr("Exported"), text, path, opens=True))
    return None
