"""Ready orders for a decision. Moves are endless, so those are a sample."""

import math
import random
from collections.abc import Iterable, Iterator

from wartime_sim.engine import group_options
from wartime_sim.geometry.sweep import sweep
from wartime_sim.model import orders
from wartime_sim.model.measures import Point, heading, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import driving, flight, magic, objectives, riding
from wartime_sim.rules.actions import plan_action, require_energy, require_open_to
from wartime_sim.rules.basics import board, body, fighter_of, gap, nearest_first, spacing
from wartime_sim.rules.care import care_for
from wartime_sim.rules.crowd import crowd
from wartime_sim.rules.squads import has_finished
from wartime_sim.rules.standing import Height, obstacle
from wartime_sim.rules.walking import step_cm
from wartime_sim.rules.weapons import usable


def allowed(
    table: Table, candidates: Iterable[orders.Action], reaction: bool = False
) -> Iterator[orders.Action]:
    for order in dict.fromkeys(candidates):
        try:
            plan = plan_action(table, order, reaction)
            if not reaction:
                require_open_to(table, plan)
            require_energy(table, plan)
        except Refused:
            continue
        yield order


def actions(table: Table, unit: str) -> Iterator[orders.Order]:
    yield orders.EndActivation()
    yield from allowed(table, _candidates(table, unit))
    yield from group_options.regroupings(table, unit)


def shuffled_actions(table: Table, unit: str, draw: random.Random) -> Iterator[orders.Order]:
    """The same orders, each put to the rules only when its turn comes."""
    mixed: list[orders.Order] = [orders.EndActivation(), *group_options.regroupings(table, unit)]
    mixed += dict.fromkeys(_candidates(table, unit))
    draw.shuffle(mixed)
    for order in mixed:
        yield from allowed(table, [order]) if isinstance(order, orders.Action) else [order]


def _candidates(table: Table, unit: str) -> Iterator[orders.Action]:
    """Of a squad's members, only the one whose turn it most plainly is has orders of its own."""
    yield from group_options.actions(table, unit)
    members = [each for each in table.standing(unit) if not has_finished(table, each.id)]
    if members and table.formation(unit):
        yield from deeds_at_hand(table, members[0])
    elif members:
        member = min(members, key=lambda e: (e.id not in table.free_steps, not e.energy, e.spent))
        foes = _foes(table, member)
        yield from _attacks(table, member, foes)
        yield from deeds_at_hand(table, member)
        yield from magic.casts(table, member)
        yield from driving.drives(table, member)
        yield from _moves(table, member, foes)


def steps(table: Table, unit: Miniature) -> Iterator[orders.Action]:
    """Out of turn."""
    return allowed(table, (orders.Move(unit.id, (to,)) for to in _compass(table, unit, 1)), True)


def _foes(table: Table, unit: Miniature) -> list[Miniature]:
    """One from each formation is enough, as they are struck as one."""
    foes = [each for each in table if each.has_base and each.team != unit.team]
    nearest = {fighter_of(table, each): each for each in reversed(nearest_first(foes, [unit]))}
    return [each for each in foes if nearest[fighter_of(table, each)] is each]


def _attacks(table: Table, unit: Miniature, foes: list[Miniature]) -> Iterator[orders.Action]:
    for weapon, _ in usable(table, unit):
        for foe in foes if weapon.energy <= unit.energy else ():
            yield orders.Attack(unit.id, foe.id, weapon.id)
            if not weapon.ranged and gap(unit, foe) <= unit.energy * step_cm(table, unit):
                yield orders.Charge(unit.id, foe.id, weapon.id)


def deeds_on(table: Table, unit: Miniature, other: Miniature) -> Iterator[orders.Action]:
    """What there is to do for, or take from, a miniature once in contact with it."""
    if other.team == unit.team and other.has_base:
        yield from care_for(table, unit, other)
    if other.casualty and other.on_table:
        for gear in other.gear:
            yield orders.Loot(unit.id, other.id, gear.kit.id)


def deeds_at_hand(table: Table, unit: Miniature) -> Iterator[orders.Action]:
    """What there is to do within 1 K, whether or not it is allowed from just here."""
    for other in crowd(table).near(unit.at, 1.5 * (unit.profile.base_cm + 3 * table.klik), 1.5):
        if other.on_table and spacing(table, unit, other) <= table.klik:
            yield from deeds_on(table, unit, other)
            if other.active and other.team != unit.team:
                yield orders.LeaveMelee(unit.id)
    ground = board(table)
    reach, level = unit.radius + table.klik, ground.surface(unit.at)
    for piece in table.terrain:
        if piece.door and ground.distance(unit.at, piece) <= reach:
            barred = piece.barred and not piece.open
            yield (orders.ForceDoor if barred else orders.WorkDoor)(unit.id, piece.id)
    for piece in ground.near(unit.at, reach):
        on_top = piece.standable and piece in ground.under(unit.at)
        tall = obstacle(piece, unit, 0 if on_top else level) == Height.TALL
        if tall and piece.climbable and not piece.door:
            yield orders.Climb(unit.id, piece.id)
    for marker in table.scenario.markers:
        if marker.id not in table.used_markers and math.dist(unit.at, marker.at) <= 2 * reach:
            yield orders.UseMarker(unit.id, marker.id)
    if table.scenario.side(unit.side).exit_edge:
        yield orders.Exit(unit.id)
    yield from riding.at_hand(table, unit)
    yield from flight.at_hand(table, unit)
    yield from objectives.at_hand(table, unit)


def _compass(table: Table, unit: Miniature, count: int) -> list[Point]:
    distance = count * step_cm(table, unit)
    return [snap(heading(unit.at, angle, distance)) for angle in range(0, 360, 45)]


def _moves(table: Table, unit: Miniature, foes: list[Miniature]) -> Iterator[orders.Action]:
    reach = max(1, unit.energy) * step_cm(table, unit)
    near = [foe for foe in foes if gap(unit, foe) <= reach]
    contacts = [sweep(board(table), unit.at, f.at, unit.radius, [body(table, f)]) for f in near]
    if unit.id in table.free_steps:
        for to in (*contacts, *_compass(table, unit, 1)):
            yield orders.FollowUp(unit.id, to)
    if unit.energy:
        far = _compass(table, unit, max(1, unit.energy // 2))
        for to in (*contacts, *_compass(table, unit, 1), *far):
            yield orders.Move(unit.id, (to,))
        for to in _compass(table, unit, 1)[::4]:
            yield orders.Move(unit.id, (to,), silent=True)
