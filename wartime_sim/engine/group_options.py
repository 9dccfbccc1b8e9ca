"""Orders for a squad or a formation as a whole, to be tried against the rules."""

from collections.abc import Iterator

from wartime_sim.model import orders
from wartime_sim.model.figures import FEWEST
from wartime_sim.model.measures import bearing, heading, snap
from wartime_sim.model.phrase import allows
from wartime_sim.model.table import Group, Table
from wartime_sim.rules import marching, squads
from wartime_sim.rules.basics import foes_of, nearest_first
from wartime_sim.rules.rounds import units_of
from wartime_sim.rules.routing import walks
from wartime_sim.rules.walking import step_cm

_NEAREST = 3  # enemy units


def actions(table: Table, unit: str) -> Iterator[orders.Action]:
    group, members = table.groups.get(unit), table.standing(unit)
    if group is None or not any(each.energy for each in members):
        return
    foes = nearest_first([e for e in table if e.active and e.team != group.team], members)
    for enemy in units_of(foes)[:_NEAREST]:
        yield orders.Attack(unit, enemy)
        yield orders.Charge(unit, enemy)
    if len(members) >= FEWEST:
        yield from (orders.FormUp(unit, figure) for figure in ("rectangle", "diamond", "circle"))
    towards = bearing(table.centre(unit), foes[0].at) if foes else 0.0
    if group.figure:
        yield from _drill(table, group, towards)
        return
    if foes:
        finisher, *supporters = (each.id for each in members)
        yield orders.Coordinate(unit, foes[0].id, finisher, tuple(supporters))
    members = [each for each in members if walks(each)]
    if not members:
        return
    step = min(step_cm(table, each) for each in members)
    for turn, steps in ((0, 1), (0, 3), (90, 2), (180, 2), (270, 2)):
        ends = [snap(heading(each.at, towards + turn, steps * step)) for each in members]
        moves = [orders.Move(each.id, (end,)) for each, end in zip(members, ends, strict=True)]
        yield orders.Together(unit, tuple(moves))


def _drill(table: Table, formation: Group, towards: float) -> Iterator[orders.Action]:
    unit = formation.id
    if foes_of(table, unit):
        yield orders.LeaveMelee(unit)
        yield from (orders.NameFront(unit, quarters) for quarters in (1, 2, 3))
        return
    step = marching.step_cm(table, formation)
    reach = step * min(each.energy for each in table.standing(unit))
    run = marching.Ground(table, formation, reach).run_to_contact(
        formation.at, formation.facing, reach
    )
    for leg in ((round(run, 3), 0), (step, 0), (3 * step, 0), (step, 30), (step, -30)):
        yield orders.March(unit, (leg,))
    yield orders.Pivot(unit, towards)
    yield orders.Exit(unit)


def friends_to_join(table: Table, unit: str) -> list[orders.Join]:
    """The units of its side within a step or so, whether or not the join is allowed."""
    own, members = table.unit(unit), table.standing(unit)
    near = [
        each
        for each in table
        if each.active and each.side == own.side and table.unit_of(each.id) != unit
        and not table.formation(each.id) and any(squads.linked(table, each, e) for e in members)
    ]  # fmt: skip
    return [] if table.formation(unit) else [orders.Join(unit, other) for other in units_of(near)]


def regroupings(table: Table, unit: str) -> Iterator[orders.Order]:
    members = [each.id for each in table.standing(unit)]
    split = orders.Split(unit, tuple(members[: len(members) // 2]))
    own: list[orders.Regrouping] = [orders.ActByCharacter(unit), split, orders.Dissolve(unit)]
    for order in (*own, *friends_to_join(table, unit)):
        if allows(squads.regroup, table, order):
            yield order
