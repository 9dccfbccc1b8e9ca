"""The commands that turn a battle log into something to show."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import typer

from wartime_sim.cli.console import FAILED, WRONG_CALL, Stop, report, show, show_json
from wartime_sim.model.os_errors import cause_of
from wartime_sim.play.loading import BattleLog, load_log
from wartime_sim.report import facts
from wartime_sim.report.exports import Job, gif_job, html_job
from wartime_sim.text import terms
from wartime_sim.text.language import local, number, tr, trn

_TICKS = 1000


def open_log(name: str, at: int | None) -> BattleLog:
    """Up to that step. Any damage is told."""
    return _until(_open(name), at)


def tell(name: str, at: int | None, as_json: bool, html: str | None) -> None:
    whole = _open(name)
    log = _until(whole, at)
    if html is not None:
        _export(html_job(log, Path(html)), html)
    if as_json:
        show_json(facts.as_json(log, steps=max(0, len(whole.steps) - 1)))
    else:
        show(*_in_words(log))


def gif(name: str, output: str, at: int | None) -> None:
    _export(gif_job(open_log(name, at), Path(output)), output)


def _open(name: str) -> BattleLog:
    log = load_log(name)
    if log.damage:
        report(name, [log.damage])
    return log


def _until(log: BattleLog, at: int | None) -> BattleLog:
    if at is None:
        return log
    last = max(0, len(log.steps) - 1)
    if not 0 <= at <= last:
        message = tr("There is no step {step}: the log has steps 0 to {last}.", step=at, last=last)
        raise Stop(WRONG_CALL, message)
    return log.until(at)


def _export(job: Job, output: str) -> None:
    bar = typer.progressbar(length=_TICKS, label=tr("Drawing"), file=sys.stderr)
    try:
        with closing(job):
            if sys.stderr.isatty():
                with bar:
                    for share in job:
                        bar.update(round(share * _TICKS) - bar.pos)
            else:
                list(job)
    except (OSError, ValueError) as error:
        why = cause_of(error)
        message = tr("{file}: The file cannot be written: {why}.", file=output, why=why)
        raise Stop(FAILED, message) from None


def _in_words(log: BattleLog) -> Iterator[str]:
    table, figures = log.table, log.statistics
    yield facts.title(log)
    yield " · ".join((*facts.verdict(table), trn("{n} step", "{n} steps", log.timeline.last)))
    for side in log.scenario.sides:
        luck = figures.luck[side.id]
        yield ""
        yield f"{terms.side_name(side.id, log.scenario)}: " + " · ".join(facts.standing(log, side))
        yield "  " + tr(
            "Checks passed: {passed} of {checks}; expected: {expected}",
            passed=luck.passed,
            checks=luck.checks,
            expected=number(luck.expected),
        )
        for unit in figures.units:
            if unit.side == side.id:
                yield "  " + tr(
                    "{name}: wounds dealt {dealt}, taken {taken}",
                    name=local(unit.name, log.scenario),
                    dealt=unit.dealt,
                    taken=unit.taken,
                )
    if log.notes:
        yield ""
    for step, text in sorted(log.notes.items()):
        yield f"{facts.note_heading(step)}: {' '.join(text.split())}"
