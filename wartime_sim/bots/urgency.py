"""RND-2: which unit activates next."""

import math

from wartime_sim.bots import harm, weights
from wartime_sim.bots.ambush import fights_only
from wartime_sim.bots.ground import ground_for
from wartime_sim.bots.threats import onset, raid
from wartime_sim.bots.troops import Forces, Troop
from wartime_sim.geometry.discs import chord
from wartime_sim.rules.basics import carrier

_NEAREST = 4
_WORST_GOING = 2.5  # times the straight line, for a way round a wall


def urgency(forces: Forces, unit: str) -> float:
    """Those who can strike well go before they are struck. Then those far from the fight go, so
    that the rest see the enemy commit itself."""
    own = forces.troop(forces.table.standing(unit)[0])
    nearest = sorted(forces.enemies, key=lambda each: math.dist(own.at, each.at))[:_NEAREST]
    foes = [forces.troop(each) for each in nearest]
    best = max((_strike(forces, own, each) for each in foes), default=0.0)
    if best > (weights.WORTH_STEEL if fights_only(own) else weights.WORTH_HASTE):
        return best
    away = min((own.gap(each) for each in foes), default=0.0)
    if away > 2 * weights.ROUND_K:  # on the march, the front makes way for the rear
        return -1 - away / 1000
    if fights_only(own) and foes:  # a turn is given up by whoever could do least with it later
        hope = float(raid(forces.table, own, foes[0], max(0, away - foes[0].refill), own.refill))
        away = max(0.0, away - weights.ROUND_K * hope)
    return -2 - 1 / (2 + away)


def _strike(forces: Forces, own: Troop, foe: Troop) -> float:
    table, energy, away = forces.table, own.lead.energy, max(0.0, own.gap(foe))
    if own.engaged and not own.formation:
        if foe.id not in own.engaged and not foe.formation:
            return 0.0
        blows = max(0.0, float(raid(table, own, foe, 0.0, energy)))
        if foe.lead.activated:
            return blows
        fall = float(onset(table, foe, own, 0.0, foe.next_energy))
        return blows * (1 + weights.FORESTALL * (1 + fall))  # whoever is second may never strike
    best = 0.0
    for gun, aim in () if own.engaged else own.guns:
        count = (energy - max(0.0, away - gun.range_k)) // max(1, gun.energy)
        best = max(best, count * harm.shot(foe.frame, gun.damage, aim) * foe.worth)
    if own.blade and away < energy * own.pace:
        away = _walk_to(forces, own, foe) if fights_only(own) else away
        best = max(best, float(raid(table, own, foe, away, energy)))
    return best * own.dice


def _walk_to(forces: Forces, own: Troop, foe: Troop) -> float:
    """In K of open ground: a guess, allowing for what lies between them."""
    table, span = forces.table, math.dist(own.at, foe.at)
    ground = ground_for(table, carrier(table, own.lead))
    going = min(_WORST_GOING, ground.straight(own.at, foe.at) * ground.step / max(span, 0.1))
    between = sum(
        bool(chord(own.at, foe.at, each.at, each.radius + own.radius - 0.2))
        for each in table
        if each.in_the_way and each.id not in (own.id, foe.id) and math.dist(each.at, own.at) < span
    )
    return max(0.0, own.gap(foe)) * going + weights.DETOUR_K * between
