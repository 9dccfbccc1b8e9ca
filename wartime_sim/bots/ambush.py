"""Where a fighter stands for next round: by a melee, or where a charging line will fall short."""

import math
from statistics import median

import numpy as np

from wartime_sim.bots import weights
from wartime_sim.bots.ground import distances, ground_for
from wartime_sim.bots.threats import raid
from wartime_sim.bots.troops import Forces, Troop, has_errands, rounds_left
from wartime_sim.geometry.arrays import Floats
from wartime_sim.model.measures import angle_between, bearing

_ADVANCE = 0.45  # of a full march, that one who is coming covered at its latest activation
_LEAST_BLOW = 3  # ENE: bare hands
_WATCHED = 4  # of the nearest, whose ways round the terrain are worked out


def fights_only(troop: Troop) -> bool:
    return bool(troop.blade) and not (troop.guns or troop.formation)


def is_advancing(forces: Forces, foe: Troop) -> bool:
    """It marched this way at its latest activation. Before its first, it is taken to do as its
    friends have done."""
    table, lead = forces.table, foe.lead
    if table.round == 1 and not lead.activated:
        gone = [is_advancing(forces, forces.troop(e)) for e in forces.enemies if e.activated]
        return 2 * sum(gone) >= len(gone) and not has_errands(table)
    prey = min(forces.friends, key=lambda each: math.dist(each.at, foe.at))
    marched = lead.moved_cm >= _ADVANCE * foe.refill * foe.pace * table.klik
    return marched and angle_between(lead.facing, bearing(foe.at, prey.at)) < 100


def is_listless(forces: Forces, foe: Troop) -> bool:
    """With only a fight to win, it neither fought nor came on at its latest activation."""
    if has_errands(forces.table) or not (forces.friends and fights_only(foe)) or foe.engaged:
        return False
    return not ({"fight", "charge"} & set(foe.lead.done) or is_advancing(forces, foe))


def must_attack(forces: Forces, own: Troop) -> bool:
    """Nobody is fighting or coming, and standing off would win nothing."""
    if not fights_only(own) or forces.lead > 0 or has_errands(forces.table):
        return False
    foes = [forces.troop(each) for each in forces.enemies]
    if any(each.engaged for each in foes):
        return False
    return 2 * sum(is_advancing(forces, each) for each in foes) <= len(foes)


def _to_spend(foe: Troop) -> int:
    """This round."""
    return 0 if foe.lead.activated else foe.next_energy


def oncoming(forces: Forces, decoy: Troop | None = None) -> list[Troop]:
    """The enemy's fighters, while most of its force is coming on and none is here yet. Those whom
    a decoy is leading away count only if there are no others."""
    foes = [forces.troop(each) for each in forces.enemies]
    friends = [e for e in map(forces.troop, forces.friends) if e is not decoy]
    if decoy:
        foes = [e for e in foes if e.gap(decoy) > min(map(e.gap, friends))] or foes
    if any(each.engaged for each in foes):
        return []
    coming = [each for each in foes if fights_only(each) and is_advancing(forces, each)]
    if 2 * len(coming) <= len(foes):
        return []
    here = any(e.gap(friend) < _to_spend(e) * e.pace + 0.5 for e in coming for friend in friends)
    return [] if here else coming


def openings(
    forces: Forces, own: Troop, foes: list[Troop], points: Floats, decoy: Troop | None
) -> Floats:
    """For one who only fights: the worth of being placed to strike next round."""
    table, best = forces.table, np.zeros(len(points))
    if not fights_only(own) or rounds_left(table) == 1:
        return best
    spare = rounds_left(table) - (1 if forces.lead > 0 else weights.FIGHTING_ROUNDS + 1)
    if spare >= 0 and (coming := oncoming(forces, decoy)):
        return _lying_in_wait(forces, own, coming, points, spare)
    for foe in foes:
        if (foe.engaged or foe.lead.activated or is_listless(forces, foe)) and not foe.formation:
            gaps = np.maximum(0, distances(points, foe.at) - foe.radius - own.radius) / table.klik
            best = np.maximum(best, raid(table, own, foe, gaps, own.refill))
    return weights.OPENING * best


def _way(forces: Forces, own: Troop, foe: Troop, points: Floats) -> Floats:
    """The ENE that it will lack to reach each spot, once this round is over."""
    ground = ground_for(forces.table, foe.lead)
    lattice = ground.lattice
    field = ground.field((foe.at, foe.radius), lambda: lattice.near(foe.at, foe.radius))
    direct = (distances(points, foe.at) - foe.radius - own.radius) / ground.step
    walked = field[lattice.cells(points)] - own.radius / ground.step
    return np.where(walked < math.inf, np.maximum(direct, walked - 0.3), direct) - _to_spend(foe)


def _lying_in_wait(
    forces: Forces, own: Troop, coming: list[Troop], points: Floats, spare: int
) -> Floats:
    """Just so far off that the first of them will arrive with no ENE left to strike."""
    table, watched = forces.table, sorted(coming, key=own.gap)[:_WATCHED]
    march = max(1, watched[0].refill)
    nearest = (min(e.gap(forces.troop(friend)) for friend in forces.friends) for e in coming)
    lacking = median(away / e.pace - _to_spend(e) for away, e in zip(nearest, coming, strict=True))
    marches = max(0, min(spare, int(lacking / march - 0.5)))  # that they have yet to make
    short = np.minimum.reduce(
        [_way(forces, own, e, points) - (marches + 1) * e.refill + _LEAST_BLOW for e in watched]
    )
    worth = -weights.AMBUSH * np.abs(short - weights.LEEWAY_ENE)
    worth -= weights.FORESTALLED * (short < 0.2) * (not marches)
    worth -= weights.FIDGET * distances(points, own.at) / table.klik
    worth -= weights.HUNT * np.maximum(0, short[0] - short) * (marches > 0)
    for friend in forces.friends:
        if friend.id != own.id and not friend.aboard:
            apart = distances(points, friend.at) - friend.radius - own.radius
            worth -= weights.ELBOW * (apart < weights.ELBOW_K * table.klik)
    rough = ground_for(table, own.lead).prices_at(points) > 1
    return np.asarray(worth - weights.ELBOW * rough)
