"""RND-4: points, and how a battle ends."""

from collections.abc import Sequence
from itertools import chain

from wartime_sim.geometry.discs import reaches_into
from wartime_sim.model import events as ev
from wartime_sim.model.scenario import Zone
from wartime_sim.model.table import EndReason, Miniature, Table
from wartime_sim.rules import objectives, triggers
from wartime_sim.rules.traits import hidden


def holder(table: Table, zone: Zone) -> str | None:
    """The side that would score it now: of the only team in it, the first with someone there."""
    inside = [
        each
        for each in table
        if each.active
        and each.level == 1
        and not hidden(table, each)
        and _crewed(table, each)
        and reaches_into(zone.polygon, each.at, each.radius)
    ]
    return inside[0].side if len({each.team for each in inside}) == 1 else None


def _crewed(table: Table, miniature: Miniature) -> bool:
    """An empty transport counts for nothing."""
    return not miniature.transport or any(each.active for each in table.riders(miniature.id))


def zone_points(table: Table) -> list[ev.Scored]:
    return [
        ev.Scored(side, zone.points, "zone", zone.id)
        for zone in table.scenario.zones
        if zone.points and (side := holder(table, zone))
    ]


def casualty_points(table: Table) -> list[ev.Scored]:
    """These count once, at the end, because a casualty may yet be healed."""
    scoring, scored = table.scenario.scoring, []
    for each in table:
        if each.casualty and each.wounded_by:
            if scoring.casualty:
                scored.append(ev.Scored(each.wounded_by, scoring.casualty, "casualty", each.id))
            if scoring.leader and each.leader:
                scored.append(ev.Scored(each.wounded_by, scoring.leader, "leader", each.id))
    return scored


def _closing_points(table: Table) -> list[ev.Scored]:
    return [*casualty_points(table), *objectives.kept_points(table)]


def totals(table: Table) -> dict[str, int]:
    """Each team's points if the battle ended now."""
    points = dict.fromkeys((side.team for side in table.scenario.sides), 0)
    pending: Sequence[ev.Scored] = () if table.result else _closing_points(table)
    for side, worth in (
        *((each.side, each.points) for each in table.score),
        *((each.side, each.points) for each in pending),
    ):
        points[table.scenario.side(side).team] += worth
    return points


def standing_teams(table: Table) -> list[str]:
    here = (each for each in table if each.active and each.level in (1, 2))
    coming = (each for each in table if each.status == "undeployed")
    teams: list[str] = []
    everyone = len({side.team for side in table.scenario.sides})
    for each in chain(here, coming, triggers.expected(table)):
        if each.team not in teams and not each.transport:
            teams.append(each.team)
            if len(teams) == everyone:
                break
    return teams


def early_end(table: Table) -> EndReason | None:
    if triggers.ends_battle(table) or objectives.one_ends_battle(table):
        return "condition"
    if len(standing_teams(table)) <= 1:
        return "last_standing"
    scenario = table.scenario
    goal = scenario.scoring.ends_at_points
    met = (
        (goal is not None and max(totals(table).values()) >= goal)
        or (scenario.scoring.ends_on_leader and any(e.leader and e.casualty for e in table))
        or any(scenario.marker(used).ends_battle for used in table.used_markers)
    )
    return "condition" if met else None


def ending(table: Table, reason: EndReason, standing: Sequence[str]) -> list[ev.Event]:
    trigger = triggers.ends_battle(table)
    if trigger and trigger.winner:
        winner: str | None = table.scenario.side(trigger.winner).team
    elif len(standing) == 1 and reason != "condition":
        winner = standing[0]
    else:
        still_in = {side.team for side in table.scenario.sides if side.id not in table.conceded}
        points = {team: worth for team, worth in totals(table).items() if team in still_in}
        best = [team for team, worth in points.items() if worth == max(points.values())]
        winner = best[0] if len(best) == 1 else None
    return [*_closing_points(table), ev.BattleEnded(winner, reason)]
