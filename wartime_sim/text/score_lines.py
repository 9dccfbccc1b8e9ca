"""RND-4 in the log: the points, and the end of the battle."""

from collections.abc import Sequence

from wartime_sim.model import events as ev
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Points, Table
from wartime_sim.text import terms
from wartime_sim.text.entries import Entry
from wartime_sim.text.language import signed, tr
from wartime_sim.text.lines import Line


def score_line(alike: Sequence[ev.Scored], table: Table) -> Line:
    """For what one side scores for one reason."""
    first, *others = alike
    total = sum(each.points for each in alike)
    points = Points(first.side, total, first.reason, first.about, table.round)
    why = terms.score_reason(points, table, [each.about for each in others])
    text = f"{terms.side_name(first.side, table.scenario)} {signed(total)}"
    if first.reason != "trigger":  # whose words are in the line above
        text += f" · {why}"
    return Line(text, "good", side=first.side, rule="RND-4")


def last_entry(event: ev.BattleEnded, scenario: Scenario) -> Entry:
    if event.winner is None:
        title = tr("The battle is drawn")
    else:
        title = tr("Victory for {team}", team=terms.team_name(event.winner, scenario))
    side = next((each.id for each in scenario.sides if each.team == event.winner), None)
    return Entry(title, side, [Line(terms.end_reason(event.reason), "dim", rule="RND-4")], "note")
