"""The commands that list, check and draw files."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wartime_sim.armies.army import check_army, is_army
from wartime_sim.armies.spreadsheet import check_sheet, is_sheet
from wartime_sim.cli import sharing
from wartime_sim.cli.console import FAILED, WRONG_CALL, Stop, report, show, show_json
from wartime_sim.model.os_errors import cause_of
from wartime_sim.model.problems import BadFile
from wartime_sim.model.table import Table, set_out
from wartime_sim.play.loading import check_scenario, load_log, load_scenario
from wartime_sim.play.verify import verify
from wartime_sim.storage.battle_log import SUFFIX, is_log
from wartime_sim.storage.pictures import BadPicture, find_picture
from wartime_sim.storage.scenario_file import bundled_scenarios, find_scenario, read_scenario
from wartime_sim.text.language import local, number, tr, trn


def means_log(name: str) -> bool:
    """By its name too, so that a missing or ruined log is not reported as a bad scenario."""
    return name.lower().endswith(SUFFIX) or is_log(name)


def scenarios(as_json: bool) -> None:
    found = {key: read_scenario(path) for key, path in bundled_scenarios().items()}
    if as_json:
        show_json([{"id": key, "name": each.name} for key, each in found.items()])
    else:
        width = max(map(len, found))
        show(*(f"{key:{width}}  {local(each.name, each)}" for key, each in found.items()))


def check(names: Iterable[str]) -> bool:
    """Whether all are sound. A bad file does not keep the rest from being checked."""
    sound = True
    for name in names:
        try:
            sound &= _check(name)
        except BadFile as bad:
            report(bad.path, bad.problems)
            sound = False
    return sound


def _check(name: str) -> bool:
    if is_sheet(Path(name)):
        sheet = check_sheet(Path(name))
        report(name, sheet.warnings)
        show(
            trn(
                "{file}: a valid spreadsheet of {n} profile",
                "{file}: a valid spreadsheet of {n} profiles",
                len(sheet.profiles),
                file=name,
            )
        )
        return True
    if is_army(Path(name)):
        army, warnings = check_army(Path(name))
        report(name, warnings)
        show(tr("{file}: a valid army, “{name}”", file=name, name=army.name))
        return True
    if not means_log(name):
        scenario, warnings = check_scenario(name)
        report(name, warnings)
        title = local(scenario.name, scenario)
        show(tr("{file}: a valid scenario, “{name}”", file=name, name=title))
        return True
    log = load_log(name)
    problems = verify(log)
    report(name, problems)
    if not problems:
        orders = max(0, len(log.steps) - 1)
        show(
            trn(
                "{file}: a verified log of {n} step",
                "{file}: a verified log of {n} steps",
                orders,
                file=name,
            )
        )
    return all(problem.warning for problem in problems)


def render(name: str, output: str, at: int | None) -> None:
    path = Path(output)
    if path.suffix.lower() == ".gif":
        if not means_log(name):
            load_scenario(name)
            raise Stop(WRONG_CALL, tr("Only a battle log makes a GIF. Name a .png file instead."))
        sharing.gif(name, output, at)
        return
    if path.suffix.lower() != ".png":
        raise Stop(WRONG_CALL, tr("The picture’s name must end in .png or .gif."))
    table = _table(name, at)
    if is_log(path) or _is_drawn_from(path, name, table):
        message = tr("{file}: This would be lost. Give the picture another name.", file=output)
        raise Stop(FAILED, message)

    from wartime_sim.draw.picture import save_picture

    try:
        save_picture(table, path, lambda text: local(text, table.scenario), number)
    except OSError as error:
        why = cause_of(error)
        message = tr("{file}: The picture cannot be written: {why}.", file=output, why=why)
        raise Stop(FAILED, message) from None


def _is_drawn_from(path: Path, name: str, table: Table) -> bool:
    """An imported tower.toml has its map in tower.png, just where one would draw it."""
    if means_log(name):
        return False
    source = find_scenario(name)
    for picture in (source.name, *table.scenario.pictures):
        with suppress(OSError, ValueError, BadPicture):
            if path.samefile(find_picture(picture, source.parent)):
                return True
    return False


def _table(name: str, at: int | None) -> Table:
    if not means_log(name):
        scenario = load_scenario(name)
        if at is not None:
            raise Stop(WRONG_CALL, tr("Only a battle log has steps: leave out --at."))
        return set_out(scenario)
    return sharing.open_log(name, at).table
