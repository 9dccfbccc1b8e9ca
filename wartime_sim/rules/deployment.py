"""RND-4: setting miniatures on the table, and what makes a set-up legal."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product

from msgspec.structs import replace

from wartime_sim.geometry import regions
from wartime_sim.geometry.discs import area, wholly_inside
from wartime_sim.model import events as ev
from wartime_sim.model import grid
from wartime_sim.model.figures import to_table
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import Outline, Point, bearing, round_half_up, snap, snap_angle
from wartime_sim.model.orders import Deploy
from wartime_sim.model.phrase import Refused, allows, phrase
from wartime_sim.model.problems import Problem
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Miniature, Table, set_out
from wartime_sim.rules.basics import (
    across,
    board,
    gap_to_point,
    half_width,
    melee_of,
    on_grid,
    placed,
    without,
)
from wartime_sim.rules.formations import no_ranks_on_a_grid, poses
from wartime_sim.rules.rounds import next_in_turn, units_of
from wartime_sim.rules.spots import settled
from wartime_sim.rules.squads import linked
from wartime_sim.rules.standing import (
    crowding,
    forbids_rest,
    obstacles_for,
    require_clear,
    require_room,
    taken_ground,
    too_close,
)

_ELBOW_ROOM = 0.4  # between a deployed squad's bases, in K
_SEARCH_CM = 2.0
_APART_K = 2  # that a group likes to have between itself and the next unit
_ROOMY_TRIES = 80


def next_to_deploy(table: Table) -> list[str]:
    sides = [side.id for side in table.scenario.sides]
    units = units_of(each for each in table if each.status == "undeployed" and not each.aboard)
    return next_in_turn(table, sides, table.previous[0] if table.previous else None, units)


def _middle(table: Table) -> Point:
    return (table.scenario.size_cm[0] / 2, table.scenario.size_cm[1] / 2)


def _zone(table: Table, unit: str) -> Outline:
    return table.scenario.side(table.unit(unit).side).deploy


def deploy(table: Table, order: Deploy) -> list[ev.Event]:
    """A formation is set down by its centre, and a squad in a cluster round the point."""
    at = snap(order.at)
    facing = snap_angle(bearing(at, _middle(table)) if order.facing is None else order.facing)
    if formation := table.formation(order.unit):
        if on_grid(table):
            raise no_ranks_on_a_grid()
        posed = replace(formation, at=at, facing=facing)
        places = [
            ev.Deployed(m, (x, y), way) for m, (x, y, way) in poses(posed, at, facing).items()
        ]
        for place in places:
            _require_place(table, placed(table[place.unit], place.at))
        return [*places, ev.Regrouped("deployed", posed.id, (posed,))]
    first, *others = _on_foot(table, order.unit)
    at = settled(table, first, at)
    if on_grid(table) and (order.facing is None or first.transport):
        facing = snap_angle(45 * round_half_up(facing / 45))
    down = [replace(first, at=at, status="active")]
    _require_place(table, down[0])
    pitch = max(each.profile.base_cm for each in (first, *others)) + _ELBOW_ROOM * table.klik
    lie = facing
    if on_grid(table):
        pitch = 2 * max(half_width(table, each) for each in (first, *others))
        lie = 90 * round_half_up(facing / 90)
    span = range(-len(others), len(others) + 1)
    cells = sorted(product(span, span), key=lambda c: (math.hypot(1.3 * c[0], c[1]), c))[1:]
    for member in others:
        table = table.with_miniature(down[-1])
        for ahead, right in (
            cells if on_grid(table) else cells[: 8 * len(others) + 8]
        ):  # corridors are long
            spot = settled(table, member, to_table(at, lie, (ahead * pitch, right * pitch)))
            there = replace(member, at=spot, status="active")
            if any(linked(table, there, each) for each in down) and allows(
                _require_place, table, there
            ):
                down.append(there)
                break
        else:
            raise Refused("SQD-1", "There is no room there for the whole squad.")
    return [ev.Deployed(each.id, each.at, facing) for each in down]


def _on_foot(table: Table, unit: str) -> list[Miniature]:
    """Riders come on with their transport."""
    members = [each for each in table.members(unit) if not each.aboard]
    if not members:
        raise Refused("RND-4", "Riders are deployed with their transport.")
    return [each for each in members if each.status == "undeployed"] or members


def _require_place(table: Table, miniature: Miniature) -> None:
    zone = _zone(table, miniature.id)
    # On a grid a base may be a little wider than its squares, which are what count.
    radius = min(miniature.radius, half_width(table, miniature))
    if not zone or not wholly_inside(zone, miniature.at, radius):
        raise Refused("RND-4", "The whole base must be inside the deployment zone.")
    require_clear(table, miniature)


def spots(table: Table, unit: str) -> list[Point]:
    """Legal places to deploy. The first is at the zone's front, in its turn along the line."""
    return list(dict.fromkeys(_spots(table, unit)))


def has_room(table: Table, unit: str) -> bool:
    return any(_spots(table, unit))


def _spots(table: Table, unit: str) -> Iterable[Point]:
    zone = _zone(table, unit)
    if not zone:
        return []
    if on_grid(table):
        return _squares_for(table, unit, zone)
    if unit not in table.groups:
        return _spots_for_one(table, table[unit], zone)
    xs, ys = zip(*zone, strict=True)
    pitch = max(_SEARCH_CM, math.sqrt((max(xs) - min(xs)) * (max(ys) - min(ys)) / 1000))
    columns, rows = (
        [min(ends) + pitch * n for n in range(int((max(ends) - min(ends)) / pitch) + 1)]
        for ends in (xs, ys)
    )
    wish = _wishes(table, unit)[0]
    return _first_legal(table, unit, map(snap, product(columns, rows)), wish)


def _first_legal(table: Table, unit: str, among: Iterable[Point], wish: Point) -> list[Point]:
    nearest = sorted(among, key=lambda spot: math.dist(spot, wish))
    tried = chain(islice(_roomy(table, unit, nearest), _ROOMY_TRIES), nearest)
    return list(islice((spot for spot in tried if _may_deploy(table, unit, spot)), 1))


def _roomy(table: Table, unit: str, among: Iterable[Point]) -> Iterator[Point]:
    """Those that keep a group well clear of other units, if the zone has that much to spare."""

    def ground(miniatures: Iterable[Miniature]) -> float:
        return sum((each.profile.base_cm + _ELBOW_ROOM * table.klik) ** 2 for each in miniatures)

    force = [each for each in table if each.side == table.unit(unit).side and not each.aboard]
    if unit in table.groups and 3 * ground(force) <= area(_zone(table, unit)):
        clear = math.sqrt(ground(table.members(unit)) / math.pi) + _APART_K * table.klik
        down = [each for each in force if each.has_base]
        yield from (at for at in among if all(gap_to_point(each, at) >= clear for each in down))


def _squares_for(table: Table, unit: str, zone: Outline) -> Iterator[Point]:
    size = across(table, _on_foot(table, unit)[0])
    columns, rows = (
        range(math.floor(min(ends) / table.klik), math.ceil(max(ends) / table.klik))
        for ends in zip(*zone, strict=True)
    )
    places = [grid.centre_of(square, size, table.klik) for square in product(columns, rows)]
    for wish in _wishes(table, unit)[: 1 if unit in table.groups else None]:
        if not (spot := _first_legal(table, unit, places, wish)):
            break
        yield from spot


def _spots_for_one(table: Table, miniature: Miniature, zone: Outline) -> Iterator[Point]:
    pieces = tuple(p for p, height in obstacles_for(table, miniature) if forbids_rest(p, height))
    taken = taken_ground(table, miniature, [each for each in table if each.has_base])
    room = regions.without(
        regions.common(
            regions.zone_region(zone, miniature.radius),
            regions.table_region(table.scenario.size_cm, miniature.radius),
        ),
        [regions.around(pieces, miniature.radius), *taken],
    )
    rough = tuple(piece for piece in board(table).pieces if piece.difficulty > 1)
    easy = regions.without(room, [regions.uncovered(rough)])
    for wish in _wishes(table, miniature.id):
        for region in (easy, room):
            if (spot := regions.nearest(region, wish)) and _may_deploy(table, miniature.id, spot):
                yield spot
                break


def _wishes(table: Table, unit: str) -> list[Point]:
    """A line abreast across the zone's front, starting from this unit's place in it."""
    zone = _zone(table, unit)
    centre = (sum(x for x, _ in zone) / len(zone), sum(y for _, y in zone) / len(zone))
    angle = math.radians(bearing(centre, _middle(table)))
    cos, sin = math.cos(angle), math.sin(angle)
    front = max(x * cos + y * sin for x, y in zone)
    abreast = [y * cos - x * sin for x, y in zone]
    force = units_of(each for each in table if each.side == table.unit(unit).side)
    place = force.index(unit)
    wishes = []
    for index in (place, *range(0, len(force), max(1, len(force) // 4))):
        # From the middle outwards, so that those listed first stand in the centre.
        share = 0.5 + (index + 1) // 2 * (-1) ** index * 0.9 / len(force)
        offset = min(abreast) + share * (max(abreast) - min(abreast))
        wishes.append((front * cos - offset * sin, front * sin + offset * cos))
    return [*wishes, centre, *zone[:: max(1, len(zone) // 4)]]


def _may_deploy(table: Table, unit: str, spot: Point) -> bool:
    return allows(deploy, table, Deploy(unit, spot))


def setup_problems(scenario: Scenario) -> list[Problem]:
    table, problems = set_out(scenario), []
    formations = [group for group in table.groups.values() if group.figure]
    if on_grid(table) and formations:
        return [Problem("rules.grid", no_ranks_on_a_grid().why)]
    for each in table:
        if each.in_the_way:
            place = f"miniatures[{each.id}].at"
            try:
                require_room(table, each)
            except Refused as refused:
                problems.append(Problem(place, refused.why))
                continue
            if len(melee_of(table, each)) == 1:
                near = [e for e in crowding(table, each) if len(melee_of(table, e)) == 1]
                problems += [Problem(place, too_close(enemy).why) for enemy in near[:1]]
    while units := next_to_deploy(table):
        unit = table.unit(units[0])
        if found := next(iter(_spots(table, unit.id)), None):
            table = fold(table, deploy(table, Deploy(unit.id, found)))
        else:
            cause = phrase("The deployment zone has no room left for {name}.", name=unit.name)
            problems.append(Problem(f"sides[{unit.side}].deploy", cause))
            table = without(table, [each.id for each in table.members(unit.id)])
    return problems + _reserve_problems(table)


def _reserve_problems(table: Table) -> list[Problem]:
    """Whether there is room for a reserve is known only when it comes, but it needs a way in."""
    return [
        Problem(
            f"miniatures[{each.id}].at",
            phrase("{name} is in reserve with no place, and its side has no zone.", name=each.name),
        )
        for each in table.scenario.miniatures
        if table[each.id].status == "reserve"
        and not (each.at or each.aboard or _zone(table, each.id))
    ]
