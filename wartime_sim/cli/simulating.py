"""`wartime simulate`: bots play a scenario many times, without a window."""

import signal
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import typer

from wartime_sim import bots
from wartime_sim.cli import console
from wartime_sim.cli.console import FAILED, WRONG_CALL, Stop
from wartime_sim.model.os_errors import cause_of
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import set_out
from wartime_sim.play import telling
from wartime_sim.play.balance import Balance, Rate
from wartime_sim.play.batch import Batch
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.trial import Trial, write_log
from wartime_sim.storage.log_names import SUFFIX
from wartime_sim.storage.spelling import as_id
from wartime_sim.text import terms
from wartime_sim.text.language import local, number, tr, trn

INTERRUPTED = 130


def known_bot(name: str) -> str:
    if as_id(name) not in bots.BOTS:
        words = tr(
            "There is no bot “{name}”. Choose from: {all}.", name=name, all=", ".join(bots.BOTS)
        )
        raise Stop(WRONG_CALL, words)
    return as_id(name)


def simulate(
    name: str,
    games: int,
    seed: int | None,
    names: str | None,
    jobs: int | None,
    logs: str | None,
    as_json: bool,
) -> None:
    scenario = load_scenario(name)
    batch = Batch(scenario, _seats(scenario, names), games, seed)
    folder = None if logs is None else _writable(Path(logs))
    written: dict[int, Path] = {}
    faults: list[str] = []
    with _noting_interrupts() as interrupts:
        try:
            for trial in _as_they_finish(batch, jobs, interrupts):
                if folder:
                    path = folder / f"battle-{trial.number:0{len(str(games))}}{SUFFIX}"
                    written[trial.number] = write_log(path, batch.scenario, batch.seats, trial)
        except OSError as error:
            faults.append(_unwritable(folder, error))
        finally:
            batch.stop()
        balance = Balance(scenario, batch.arrived)
        if as_json:
            console.show_json(_as_json(batch, balance, written))
        else:
            console.show(*_in_words(batch, balance))
    faults += [telling.trouble(batch.error)] if batch.error else []
    faults += [
        tr(
            "Battle {n} (seed {seed}) broke off: {error}",
            n=e.number,
            seed=str(e.seed),
            error=e.fault,
        )
        for e in balance.broken
    ]
    if faults:
        raise Stop(FAILED, *faults)
    if len(balance.trials) < games:
        stopped = tr("Stopped after {done} of {all} battles.", done=balance.games, all=games)
        raise Stop(INTERRUPTED, stopped)


def _seats(scenario: Scenario, names: str | None) -> dict[str, str]:
    sides = [side.id for side in scenario.sides]
    chosen = [known_bot(e.strip()) for e in (bots.DEFAULT if names is None else names).split(",")]
    if len(chosen) not in (1, len(sides)):
        words = tr("Give --bots one name, or one for each side: {sides}.", sides=", ".join(sides))
        raise Stop(WRONG_CALL, words)
    return dict(zip(sides, chosen * len(sides), strict=False))


def _writable(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Stop(FAILED, _unwritable(folder, error)) from None
    return folder


def _unwritable(folder: Path | None, error: OSError) -> str:
    reason = cause_of(error)
    return tr(
        "The logs cannot be written to {folder}: {reason}.", folder=str(folder), reason=reason
    )


@contextmanager
def _noting_interrupts() -> Iterator[list[int]]:
    """Ctrl-C is noted rather than raised, so that it never cuts a log or the results short."""
    noted: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda kind, _: noted.append(kind))
    try:
        yield noted
    finally:
        signal.signal(signal.SIGINT, usual)


def _as_they_finish(batch: Batch, jobs: int | None, interrupts: list[int]) -> Iterator[Trial]:
    batch.start(jobs)
    given, running = 0, True
    with typer.progressbar(
        length=batch.games, label=tr("Battles"), show_pos=True, file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as bar:  # fmt: skip
        while running:
            time.sleep(0.05)
            if interrupts:
                batch.stop()
            running = batch.running
            for trial in batch.arrived[given:]:
                given += 1
                bar.update(1)
                yield trial


def _as_json(batch: Batch, balance: Balance, logs: dict[int, Path]) -> dict[str, object]:
    def rate(each: Rate) -> dict[str, object]:
        return {"rate": round(each.share, 4), "interval": [round(e, 4) for e in each.interval]}

    def plain(value: object) -> object:
        return round(value, 4) if isinstance(value, float) else value

    return {
        "games": balance.games,
        "wins": {team: each.hits for team, each in balance.wins.items()},
        "draws": balance.draws.hits,
        "requested": batch.games,
        "seed": batch.seed,
        "bots": batch.seats,
        "win_rates": {team: rate(each) for team, each in balance.wins.items()},
        "draw_rate": rate(balance.draws),
        "verdict": balance.verdict,
        "mean_rounds": plain(balance.rounds),
        "mean_steps": plain(balance.steps),
        "mean_points": {team: plain(each) for team, each in balance.points.items()},
        "units": [{key: plain(v) for key, v in each._asdict().items()} for each in balance.units],
        "battles": [
            {
                "number": each.number,
                "seed": each.seed,
                "winner": each.result and each.result.winner,
                "rounds": each.rounds,
                "points": each.points,
                **({"error": each.fault} if each.fault else {}),
                **({"log": str(logs[each.number])} if each.number in logs else {}),
            }
            for each in balance.trials
        ],
    }


def _in_words(batch: Batch, balance: Balance) -> list[str]:
    scenario, table = batch.scenario, set_out(batch.scenario)
    count = trn("{n} battle", "{n} battles", balance.games)
    heading = [
        f"{local(scenario.name, scenario)}: {count}, " + tr("seed {seed}", seed=str(batch.seed)),
        ", ".join(
            f"{terms.side_name(side, scenario)}: {telling.bot_name(name)}"
            for side, name in batch.seats.items()
        ),
    ]
    if not balance.games:
        return heading
    rates = [(terms.team_name(team, scenario), each) for team, each in balance.wins.items()]
    wins = [
        (name, str(each.hits), telling.per_cent(each.share), telling.likely(each))
        for name, each in [*rates, (tr("Draws"), balance.draws)]
    ]
    units = [
        (
            f"{terms.side_name(each.side, scenario)}: {terms.unit_name(each.id, table)}",
            telling.per_cent(each.survival), number(each.dealt), number(each.taken),
        )
        for each in balance.units
    ]  # fmt: skip
    length = tr(
        "Rounds in an average battle: {rounds}. Orders: {steps}.",
        rounds=number(balance.rounds), steps=round(balance.steps),
    )  # fmt: skip
    return [
        *heading,
        "",
        *_columns([("", tr("Wins"), tr("Rate"), tr("95% interval")), *wins]),
        "",
        telling.verdict(balance, scenario),
        length,
        "",
        *_columns([("", tr("Survival"), tr("Wounds dealt"), tr("Wounds taken")), *units]),
    ]


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
        for name, *figures in rows
    ]
