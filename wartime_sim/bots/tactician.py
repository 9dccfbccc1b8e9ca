"""The `tactician` bot: which of its judgements answers each kind of decision."""

import math
from collections.abc import Iterator
from contextlib import suppress

from wartime_sim.bots import blocks, chores, errands, harm, moves, strikes, support, weights, wheels
from wartime_sim.bots.ground import distances, ground_for, lattice_of
from wartime_sim.bots.legal import first_legal, plan_of, still_to_act
from wartime_sim.bots.options import Option, best_of
from wartime_sim.bots.outlook import Outlook
from wartime_sim.bots.places import Places
from wartime_sim.bots.threats import onset
from wartime_sim.bots.troops import Forces, rounds_left
from wartime_sim.engine.decision import Decision
from wartime_sim.geometry import raster
from wartime_sim.model import orders
from wartime_sim.model.checks import Roll
from wartime_sim.model.measures import angle_between, bearing, centroid, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature
from wartime_sim.rules import checks, deployment, sight
from wartime_sim.rules.deeds import Deed

_LEAST_REACTION = 4  # ENE, below which no attack out of turn is looked for
_MOST_PLACES = 12  # that are put to the rules when deploying


def choose(decision: Decision, seed: int) -> orders.Order:
    """It needs no seed: the same table gets the same answer."""
    if decision.kind == "continue":
        return orders.GoOn()
    if decision.kind == "fortune":
        return _fortune(decision)
    forces = Forces(decision.table, decision.side)
    match decision.kind:
        case "deploy":
            return _deploy(decision, forces)
        case "activate":
            return orders.Activate(max(decision.units, key=lambda each: _urgency(forces, each)))
        case "react":
            return _react(decision, forces)
        case "divide":
            return blocks.divide(decision, forces)
    return _act(decision, forces) or orders.EndActivation()


def _act(decision: Decision, forces: Forces) -> orders.Order | None:
    table, unit = decision.table, decision.units[0]
    if formation := table.formation(unit):
        return blocks.act(decision, forces, formation)
    if table.squad(unit) and table.way == "energy":
        return orders.ActByCharacter(unit)
    for member in still_to_act(table, unit):
        if member.energy and (order := _best_order(Outlook(decision, forces, member))):
            return order
    return next(_turns(forces, table.standing(unit)), None)


def _best_order(outlook: Outlook) -> orders.Order | None:
    if outlook.body.level == sight.HIGH:
        return first_legal(outlook.decision, wheels.high_flight(outlook))
    return best_of(_options(outlook), outlook.idle)


def _options(outlook: Outlook) -> Iterator[Option]:
    unit = outlook.unit
    for order, cost, gain in strikes.attacks_from(outlook.forces, outlook.table, unit, unit.energy):
        yield from outlook.deed(order, cost, gain, again=True)
    yield from moves.to_spots(outlook)
    yield from moves.into_melee(outlook)
    yield from moves.out_of_melee(outlook)
    yield from chores.at_hand(outlook)
    yield from chores.through_gates(outlook)
    yield from support.care_options(outlook)
    yield from support.spells(outlook)
    yield from wheels.levels(outlook)
    if unit.aboard:
        yield from wheels.aboard(outlook)


def _turns(forces: Forces, members: list[Miniature]) -> Iterator[orders.Order]:
    """Whoever has the ENE left to react watches the nearest enemy."""
    for each in members:
        if (
            forces.enemies
            and each.energy >= _LEAST_REACTION
            and each.level < sight.HIGH
            and not each.transport
        ):
            nearest = min(forces.enemies, key=lambda foe: math.dist(foe.at, each.at))
            if angle_between(each.facing, watch := bearing(each.at, nearest.at)) > 45:
                yield orders.Face(each.id, watch)


def _urgency(forces: Forces, unit: str) -> float:
    """Those who can strike well go before they are struck. Then those far from the fight go, so
    that the rest see the enemy commit itself."""
    table = forces.table
    own = forces.troop(table.standing(unit)[0])
    nearest = sorted(forces.enemies, key=lambda each: math.dist(own.at, each.at))[:3]
    foes, energy, best = [forces.troop(each) for each in nearest], own.lead.energy, 0.0
    for foe in foes:
        away = max(0.0, own.gap(foe))
        for gun, aim in () if own.engaged else own.guns:
            count = (energy - max(0.0, away - gun.range_k)) // max(1, gun.energy)
            best = max(best, count * harm.shot(foe.frame, gun.damage, aim) * foe.worth * own.dice)
        if away < energy * own.pace:
            best = max(best, float(onset(table, own, foe, away, energy)) * foe.worth * own.dice)
    if best > weights.WORTH_HASTE:
        return best
    away = min((own.gap(each) for each in foes), default=0.0)
    if away > 2 * weights.ROUND_K:  # on the march, the front makes way for the rear
        return -1 - away / 1000
    return -2 - 1 / (2 + away)


def _may_react(forces: Forces, unit: Miniature) -> bool:
    """ACT-2. This is much quicker than asking who can."""
    if unit.energy < _LEAST_REACTION:
        return False
    own = forces.troop(unit)
    arms = [own.blade] if own.engaged else [gun for gun, _ in own.guns]
    return bool(unit.profile.spells) or any(e and 2 * e.energy <= unit.energy for e in arms)


def _react(decision: Decision, forces: Forces) -> orders.Order:
    """A reaction is dear, so one who has yet to activate makes none unless it has ENE to spare."""
    table, found = decision.table, list[tuple[float, orders.Order]]()
    spare = (e for e in forces.friends if e.activated and _may_react(forces, e))
    for reactor in decision.reactors if any(spare) else ():
        unit = reactor.miniature
        for attack in reactor.attacks if unit.activated else ():
            order = orders.Attack(attack.unit, attack.target, attack.weapon.id)
            found.append((strikes.value(forces, table, attack), order))
        for cast in reactor.spells if unit.activated else ():
            if isinstance(plan := plan_of(decision, cast), Deed):
                found.append((support.spell_gain(forces, cast) * plan.chance, cast))
    ranked = sorted((each for each in found if each[0] > weights.LEAST_GAIN), key=lambda e: -e[0])
    return first_legal(decision, (order for _, order in ranked)) or orders.Decline()


def _fortune(decision: Decision) -> orders.Order:
    """It is kept for defence and the scenario's actions, until there is no more use for it."""
    table = decision.table

    def wanted(roll: Roll) -> bool:
        check = roll.check
        if check.purpose in ("defense", "marker", "resuscitate"):
            return check.chance >= 0.2
        unit, telling = table[check.unit], check.purpose in ("hit", "cast", "heal", "leave_melee")
        if rounds_left(table) == 1 and table.unit_of(unit.id) == table.acting:
            return telling
        spare = len(checks.fortune_purse(table, unit)) > 1
        return telling and spare and check.chance >= weights.SPARE_FORTUNE

    rolls = decision.rolls
    dice = checks.affordable(table, rolls, [n for n, roll in enumerate(rolls) if wanted(roll)])
    return orders.SpendFortune(dice) if dice else orders.Decline()


def _deploy(decision: Decision, forces: Forces) -> orders.Order:
    """Near each errand in turn, or else near the enemy; out of danger, and not in a heap."""
    table = decision.table
    unit, size = decision.units[0], table.scenario.size_cm
    lead, points = table.members(unit)[0], lattice_of(table).points
    room = round(lead.radius * math.sqrt(len(table.members(unit))) + 0.3, 1)
    points = points[raster.inside(table.scenario.side(decision.side).deploy, -room, size, points)]
    down = [each for each in forces.friends if each.side == decision.side]
    zones = [e.deploy for e in table.scenario.sides if e.team != forces.team and e.deploy]
    enemy = [centroid(each) for each in zones] or [each.at for each in forces.enemies] or [size]
    found = sorted(errands.open_errands(forces, decision.side), key=lambda each: -each.worth)
    goals = [each.at for each in found] or [centroid(enemy)]
    goal = goals[len({table.unit_of(each.id) for each in down}) % len(goals)]
    scores = -weights.HUNT * distances(points, goal) / table.klik
    if down and not found:  # with only a fight ahead, it keeps its force together
        middle = centroid([each.at for each in down])
        scores -= weights.HUNT * distances(points, middle) / table.klik
    blasts = any(each.area for each in table.scenario.weapons.values())
    elbow = table.klik if blasts or table.formation(unit) else 0.0
    for friend in down:
        apart = distances(points, friend.at) - forces.troop(friend).radius - room
        scores -= weights.BODY * (apart < elbow)
    own = forces.troop(lead)
    if len(points):
        scores -= forces.caution * Places(forces, own, ground_for(table, lead), points).danger(own)
    for _ in range(min(_MOST_PLACES, len(points))):
        order = orders.Deploy(unit, snap(points[scores.argmax()].tolist()))
        with suppress(Refused):
            deployment.deploy(table, order)
            return order
        scores[distances(points, order.at) < 2 * room] = -math.inf
    spots = ((each, at) for each in decision.units for at in deployment.spots(table, each))
    return orders.Deploy(*next(spots))
