"""ACT-2: what is worth doing out of turn."""

import math
from collections.abc import Iterator

from wartime_sim.bots import strikes, support, weights
from wartime_sim.bots.ambush import fights_only
from wartime_sim.bots.legal import first_legal, plan_of
from wartime_sim.bots.threats import raid
from wartime_sim.bots.troops import Forces
from wartime_sim.engine.decision import Decision
from wartime_sim.geometry.discs import reaches_into
from wartime_sim.model import orders
from wartime_sim.model.measures import angle_between, bearing, heading, snap
from wartime_sim.model.table import Miniature
from wartime_sim.rules.deeds import Deed

LEAST_REACTION = 4  # ENE, below which no attack out of turn is looked for
_STEP_ENE = 2
_SWERVES = (0, 25, -25)  # degrees from straight back


def react(decision: Decision, forces: Forces) -> orders.Order:
    found = [*_blows(decision, forces), *_steps_back(decision, forces)]
    ranked = sorted((each for each in found if each[0] > weights.LEAST_GAIN), key=lambda e: -e[0])
    return first_legal(decision, (order for _, order in ranked)) or orders.Decline()


def _may_strike(forces: Forces, unit: Miniature) -> bool:
    """This is much quicker than asking who can."""
    if not unit.activated or unit.energy < LEAST_REACTION:
        return False
    own = forces.troop(unit)
    arms = [own.blade] if own.engaged else [gun for gun, _ in own.guns]
    return bool(unit.profile.spells) or any(e and 2 * e.energy <= unit.energy for e in arms)


def _blows(decision: Decision, forces: Forces) -> Iterator[tuple[float, orders.Order]]:
    """They are dear, so one who has yet to activate makes none."""
    able = any(_may_strike(forces, each) for each in forces.friends)
    for reactor in decision.reactors if able else ():
        for attack in reactor.attacks if reactor.miniature.activated else ():
            order = orders.Attack(attack.unit, attack.target, attack.weapon.id)
            yield strikes.value(forces, decision.table, attack), order
        for cast in reactor.spells if reactor.miniature.activated else ():
            if isinstance(plan := plan_of(decision, cast), Deed):
                yield support.spell_gain(forces, cast) * plan.chance, cast


def _steps_back(decision: Decision, forces: Forces) -> Iterator[tuple[float, orders.Order]]:
    """From a fighter who is running at it, if one step more will cost that fighter an attack."""
    table = decision.table
    actor = table.miniatures.get(decision.actor or "")
    if not (actor and actor.active and actor.moved_cm and forces.friends):
        return
    unit = min(forces.friends, key=lambda each: math.dist(each.at, actor.at))
    own, foe, away = forces.troop(unit), forces.troop(actor), bearing(actor.at, unit.at)
    if unit.group or unit.aboard or own.engaged or foe.engaged or not fights_only(foe):
        return
    prices = [each.energy for each in (own.blade, *(gun for gun, _ in own.guns)) if each]
    spare = unit.energy if unit.activated else unit.energy % max([1, *prices])
    holding = any(reaches_into(e.polygon, unit.at, unit.radius) for e in table.scenario.zones)
    if spare < _STEP_ENE or holding or angle_between(actor.facing, away) > 30:
        return
    now, then = (raid(table, foe, own, own.gap(foe) + k, actor.energy) for k in (0, own.pace))
    for swerve in _SWERVES:
        to = snap(heading(unit.at, away + swerve, own.pace * table.klik - 0.002))
        yield float(now - then), orders.Move(unit.id, (to,))
