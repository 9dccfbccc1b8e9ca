"""The `rusher` bot: it closes on the nearest enemy and attacks whenever it can."""

import math
from collections.abc import Iterator
from contextlib import suppress

from wartime_sim.bots.dashes import dash, draw_near
from wartime_sim.bots.legal import first_legal, regrouping, still_to_act
from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.model.measures import angle_between, bearing, length, stretch
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Group, Miniature, Table
from wartime_sim.rules import deployment, driving, marching, piloting, sight, steering
from wartime_sim.rules.basics import (
    enemies,
    engaged_with,
    fighter_of,
    foes_of,
    gap,
    nearest_first,
    on_grid,
)
from wartime_sim.rules.rounds import units_of
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.traits import hidden
from wartime_sim.rules.walking import affordable, last_pause, step_cm
from wartime_sim.rules.weapons import arms_of, usable

MOST_TARGETS = 5  # of the nearest, for an attack
MOST_ROUTES = 2  # and for a way into contact
LOOK_AGAIN_STEPS = 3  # a shooter with no shot goes this far, and looks for one again
DETOURS = (45, -45, 90, -90)  # degrees that a blocked formation tries


def choose(decision: Decision, seed: int) -> orders.Order:
    table = decision.table
    match decision.kind:
        case "deploy":
            spots = ((e, at) for e in decision.units for at in deployment.spots(table, e))
            return orders.Deploy(*next(spots))
        case "activate":
            return orders.Activate(min(decision.units, key=lambda e: _enemy_gap(table, e)))
        case "act":
            return _act(decision, decision.units[0]) or orders.EndActivation()
        case "react":  # only with ENE that its own activation has left over
            able = any(_has_spare(table, each) for each in table if each.side == decision.side)
            spare = [e for e in decision.reactors if e.miniature.activated] if able else []
            attacks = (
                orders.Attack(plan.unit, plan.target, plan.weapon.id)
                for each in spare
                for plan in each.attacks
                if not plan.weapon.area
            )
            return first_legal(decision, attacks) or orders.Decline()
        case "continue":
            return orders.GoOn()
        case "fortune":
            return orders.SpendFortune()
    return decision.options[0]


def _has_spare(table: Table, unit: Miniature) -> bool:
    """This is much quicker than asking who can react."""
    if not (unit.active and unit.activated):
        return False
    return bool(unit.group) or any(2 * w.energy <= unit.energy for w, _ in usable(table, unit))


def _foes(table: Table, members: list[Miniature]) -> list[Miniature]:
    foes = enemies(table, members[0])
    exposed = [e for e in foes if not hidden(table, e) and not sight.enclosed(table, e)]
    return nearest_first(exposed, members)


def _enemy_gap(table: Table, unit: str) -> float:
    own = table.standing(unit)[0]
    return min((gap(own, foe) for foe in enemies(table, own)), default=math.inf)


def _act(decision: Decision, unit: str) -> orders.Order | None:
    table = decision.table
    if formation := table.formation(unit):
        dissolve = regrouping(table, orders.Dissolve(unit))
        return dissolve or first_legal(decision, _block_orders(table, formation))
    if table.squad(unit) and table.way == "energy":
        return orders.ActByCharacter(unit)
    able = (each for each in still_to_act(table, unit) if each.energy)
    return first_legal(decision, (order for each in able for order in _orders(table, each)))


def _orders(table: Table, unit: Miniature) -> Iterator[orders.Order]:
    foes = _foes(table, [unit])[:MOST_TARGETS]
    if not foes:
        return
    arms = sorted((w for w, _ in usable(table, unit)), key=lambda w: -w.damage / max(1, w.energy))
    guns, blades = [w for w in arms if w.ranged], [w for w in arms if not w.ranged]
    if engaged := engaged_with(table, unit):
        yield from (orders.Attack(unit.id, foe.id, w.id) for w in blades for foe in engaged)
        return
    yield from _shots(table, unit, guns, foes, 1.0)
    if not guns:
        run = (unit.energy - blades[0].energy + 1) * step_cm(table, unit)
        for foe in foes[:MOST_ROUTES]:
            if on_grid(table) or gap(unit, foe) < run:
                yield orders.Charge(unit.id, foe.id, blades[0].id)
    if any(gun.energy == unit.energy for gun in guns):  # a step would cost it the shot
        yield from _shots(table, unit, guns, foes, math.inf)
    if unit.level not in (1, 2) or (unit.level != foes[0].level and not guns):
        yield from (orders.ChangeLevel(unit.id, level) for level in (1, 2, 3) if level < unit.level)
        if unit.level < 1 and gap(unit, foes[0]) < unit.energy * table.klik:
            yield orders.ChangeLevel(unit.id, 1)
    if driving.steered(table, unit):
        yield piloting.towards(table, unit.id, foes[0].at)
    else:
        if not guns and (path := dash(table, unit, foes[0], max(1, min(w.energy for w in blades)))):
            yield orders.Move(unit.id, path[1:])
        yield from _advances(table, unit, guns, foes[:MOST_ROUTES])


def _shots(
    table: Table, unit: Miniature, guns: list[Weapon], foes: list[Miniature], ranges: float
) -> Iterator[orders.Order]:
    friends = [each for each in table if each.active and each.team == unit.team]
    for foe in foes:
        for gun in guns:
            near = sight.apart(table, unit, foe) <= ranges * gun.range_k * table.klik
            safe = not gun.area or all(gap(foe, each) > gun.area * table.klik for each in friends)
            if near and safe and gun.energy <= unit.energy:
                yield orders.Attack(unit.id, foe.id, gun.id)


def _steps_to_fire(table: Table, unit: Miniature, gun: Weapon, foe: Miniature) -> int:
    """Into range or, once there, far enough to look for a shot again."""
    short = math.ceil((gap(unit, foe) - gun.range_k * table.klik) / step_cm(table, unit))
    spare = unit.energy - gun.energy
    return short if short > 0 else min(LOOK_AGAIN_STEPS, spare) if spare > 0 else unit.energy


def _advances(
    table: Table, unit: Miniature, guns: list[Weapon], foes: list[Miniature]
) -> Iterator[orders.Order]:
    navigator, step = Navigator(table, unit), step_cm(table, unit)
    for foe in foes:
        steps = _steps_to_fire(table, unit, guns[0], foe) if guns and not on_grid(table) else 0
        if steps and (way := draw_near(table, unit, foe, steps)):
            yield orders.Move(unit.id, way[1:])
        with suppress(Refused):
            level = foe.level == unit.level
            path = navigator.to_contact(foe) if level else navigator.to_point(foe.at)
            far = steps * step
            if 0 < far < length(path) and (stop := last_pause(table, unit, path, far)):
                path = stretch(path, 0, stop)
            yield orders.Move(unit.id, affordable(table, unit, path, 1)[1:])
    for door in (piece for piece in table.terrain if piece.door and not piece.open):
        yield (orders.ForceDoor if door.barred else orders.WorkDoor)(unit.id, door.id)


def _block_orders(table: Table, formation: Group) -> Iterator[orders.Order]:
    unit, members = formation.id, table.standing(formation.id)
    energy, foes = min(each.energy for each in members), _foes(table, members)
    if not (foes and energy):
        return
    if engaged := foes_of(table, unit):
        yield from (orders.Attack(unit, foe) for foe in units_of(engaged))
        turn = round(
            steering.off_course(formation.facing, bearing(formation.at, engaged[0].at)) / 90
        )
        yield from [orders.NameFront(unit, turn % 4)] * bool(turn)
        return
    shoots = arms_of(table, unit, True) is not None
    for foe in units_of(foes)[:MOST_ROUTES]:
        yield orders.Attack(unit, foe) if shoots else orders.Charge(unit, foe)
    if formation.figure == "circle":
        return
    towards = bearing(formation.at, foes[0].at)
    if angle_between(formation.facing, towards) > 2 * marching.MOST_TURN:
        yield orders.Pivot(unit, towards)
    step = marching.step_cm(table, formation)
    legs = steering.into_contact(table, formation, fighter_of(table, foes[0]))
    if not shoots:
        yield orders.March(unit, steering.within_means(table, formation, legs))
    ahead = steering.towards(table, formation, foes[0].at)[:1]
    for steps in (LOOK_AGAIN_STEPS, 1):
        yield from (orders.March(unit, ((min(d, steps * step), turn),)) for d, turn in ahead)
    yield orders.March(unit, ((step, 0),))
    if not members[0].spent:
        yield from (orders.Pivot(unit, formation.facing + turn) for turn in DETOURS)
