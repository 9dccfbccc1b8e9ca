"""RND-4: a reserve that the scenario gives a place comes on there, or as near as there is room."""

from itertools import product

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import snap
from wartime_sim.model.phrase import allows
from wartime_sim.model.table import Group, Table
from wartime_sim.rules.formations import poses
from wartime_sim.rules.spots import nearest_spot
from wartime_sim.rules.standing import require_clear

_FURTHEST_K = 10


def entrance(table: Table) -> list[ev.Event]:
    """For the first such unit that has been called up."""
    if not any(each.status == "undeployed" for each in table):
        return []
    for placement in table.scenario.miniatures:
        first = table[placement.id]
        if placement.at and first.status == "undeployed" and not first.aboard:
            if formation := table.formation(first.id):
                return _in_ranks(table, formation) or no_room(table, formation.id)
            return _one_by_one(table, table.unit_of(first.id))
    return []


def no_room(table: Table, unit: str) -> list[ev.Event]:
    waiting = [rider for each in table.members(unit) for rider in (each, *table.riders(each.id))]
    return [ev.LeftTable(each.id, "no_room") for each in waiting if each.status == "undeployed"]


def _one_by_one(table: Table, unit: str) -> list[ev.Event]:
    events: list[ev.Event] = []
    for each in table.members(unit):
        if each.status == "undeployed" and not each.aboard:
            spot = nearest_spot(table, each, each.at, _FURTHEST_K * table.klik)
            came = [ev.Deployed(each.id, spot, each.facing)] if spot else no_room(table, each.id)
            table = fold(table, came)
            events += came
    return events


def _in_ranks(table: Table, formation: Group) -> list[ev.Event]:
    span = range(-_FURTHEST_K, _FURTHEST_K + 1)
    for right, down in sorted(product(span, span), key=lambda c: (c[0] ** 2 + c[1] ** 2, c)):
        at = snap((formation.at[0] + right * table.klik, formation.at[1] + down * table.klik))
        posed = replace(formation, at=at)
        places = [
            ev.Deployed(member, (x, y), facing)
            for member, (x, y, facing) in poses(posed, at, posed.facing).items()
        ]
        if all(allows(require_clear, table, e) for e in fold(table, places).members(formation.id)):
            return [*places, ev.Regrouped("deployed", posed.id, (posed,))]
    return []
