"""What every kind of report says of a battle."""

from dataclasses import asdict

from msgspec import to_builtins

from wartime_sim.model.scenario import Side
from wartime_sim.model.table import Miniature, Table
from wartime_sim.replay.recording import Recording
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr, trn


def title(log: Recording) -> str:
    return log.title or local(log.scenario.name, log.scenario)


def stage(table: Table) -> str:
    if table.round == 0:
        return tr("Deployment")
    return tr("Round {round} of {rounds}", round=table.round, rounds=table.scenario.rounds)


def verdict(table: Table) -> tuple[str, str]:
    """The outcome, and how it came about."""
    if table.result is None:
        return tr("The battle is not over"), stage(table)
    winner, why = table.result.winner, terms.end_reason(table.result.reason)
    if winner is None:
        return tr("A draw"), why
    return tr("Victory for {team}", team=terms.team_name(winner, table.scenario)), why


def standing(log: Recording, side: Side) -> tuple[str, str]:
    """Its team's points, and its losses."""
    force = [each for each in log.table if each.side == side.id]
    lost = sum(each.casualty for each in force)
    return (
        trn("{n} point", "{n} points", log.statistics.score[side.team][-1]),
        tr("Own losses: {lost} of {all}", lost=lost, all=len(force)),
    )


def note_heading(step: int) -> str:
    return tr("Note on step {step}", step=step)


def as_json(log: Recording, steps: int) -> dict[str, object]:
    """`steps` counts the whole log's, of which this may be the beginning."""
    table, figures = log.table, log.statistics
    return {
        "scenario": log.scenario.name,
        "title": log.title or None,
        "steps": steps,
        "step": log.timeline.last,
        "round": table.round,
        "finished": table.result is not None,
        "winner": table.result.winner if table.result else None,
        "reason": table.result.reason if table.result else None,
        "damaged": log.damage is not None,
        "score": {team: points[-1] for team, points in figures.score.items()},
        "miniatures": [_miniature(each) for each in table],
        "score_by_round": figures.score,
        "strength_by_round": figures.strength,
        "units": [asdict(each) for each in figures.units],
        "luck": {
            side: asdict(luck) | {"expected": round(luck.expected, 4)}
            for side, luck in figures.luck.items()
        },
        "notes": [{"step": step, "text": text} for step, text in sorted(log.notes.items())],
    }


def _miniature(each: Miniature) -> dict[str, object]:
    return {
        "id": each.id,
        "name": each.name,
        "side": each.side,
        "group": each.group,
        "status": each.status,
        "at": None if each.status in ("undeployed", "reserve") else each.at,
        "facing": each.facing,
        "level": each.level,
        "aboard": each.aboard,
        "wounds": each.wounds,
        "track": to_builtins(each.track) if each.track.touched else None,
        "energy": each.energy,
        "fortune": each.fortune,
    }
