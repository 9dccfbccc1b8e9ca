"""WND-8: what an aftermath sheet says, in the window and in a report."""

from collections import Counter

from wartime_sim.model.injuries import Injury, Track
from wartime_sim.model.table import Miniature, Table
from wartime_sim.text.language import tr, trn
from wartime_sim.text.wound_lines import injury_name


def patients(table: Table) -> list[Miniature]:
    """Side by side, the worst off first."""
    sides = [side.id for side in table.scenario.sides]
    return sorted(
        (each for each in table if each.track.touched),
        key=lambda each: (sides.index(each.side), not died(each), -each.track.marked),
    )


def died(patient: Miniature) -> bool:
    return patient.status in ("dead", "removed")


def tally(track: Track) -> tuple[str, str]:
    return (
        trn("{n} wound", "{n} wounds", track.wounds),
        trn("{n} bruise", "{n} bruises", track.bruises),
    )


def injury_counts(track: Track) -> list[tuple[str, Injury]]:
    """The worst first, with those that are alike counted."""
    worst_first = sorted(track.injuries, key=lambda each: -each.points)
    counts = Counter(map(injury_name, worst_first))
    named = {injury_name(each): each for each in worst_first}
    return [(name + f" ×{n}" * (n > 1), named[name]) for name, n in counts.items()]


def remarks(patient: Miniature) -> list[str]:
    return [tr("Revived from cardiac arrest")] * patient.track.revived


def summary(table: Table) -> str:
    hurt = patients(table)
    return tr(
        "Hurt: {hurt} · Revived: {revived} · With lasting harm: {harmed} · Dead: {dead}",
        hurt=len(hurt),
        revived=sum(each.track.revived for each in hurt),
        harmed=sum(each.track.lasting_harm and not died(each) for each in hurt),
        dead=sum(map(died, hurt)),
    )
