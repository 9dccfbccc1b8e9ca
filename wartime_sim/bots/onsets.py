"""The ways for a formation to come into contact: on which side, and whether it is a charge."""

import math
from typing import NamedTuple

import numpy as np

from wartime_sim.bots.clashes import Clash
from wartime_sim.bots.places import may_charge
from wartime_sim.bots.poses import Poses, firsts
from wartime_sim.geometry.arrays import Floats, Indices, Spots, spots
from wartime_sim.geometry.raster import Mask

_ALIKE = 3  # ways to make one kind of attack, in case the rules refuse the best


class Onsets(NamedTuple):
    pose: Indices  # from which it runs straight on
    run: Floats
    exchanges: Indices  # that it can still pay for
    cost: Indices  # of the run
    foe: Indices
    struck: Indices  # among that foe's members
    side: Indices
    answered: Mask  # the foe has it on its front
    shown: Indices  # its own side
    charging: Mask


def onsets_from(clash: Clash, poses: Poses, budget: Indices) -> Onsets:
    """The few best of each kind. `budget` is the ENE that it has in each pose."""
    own, none = clash.parties[0], np.zeros(0, dtype=np.int64)
    found = [Onsets(none, np.zeros(0), none, none, none, none, none, none > 0, none, none > 0)]
    reach = ((poses.rows.cost + budget).max() + 2) * poses.step / clash.table.klik
    for foe in clash.foes if own.troop.blade else ():
        if own.troop.gap(clash.parties[foe].troop) < reach:
            found.append(_against(clash, poses, budget, foe))
    return Onsets(*(np.concatenate(each) for each in zip(*found, strict=True)))


def _head_on(slot: Spots, slots: Spots, contact: Spots) -> Mask:
    """FRM-13: a member of the first rank has an enemy straight before it."""
    first_rank = slot.real > slots.real.max() - 0.01
    return np.asarray(first_rank & (contact.real >= np.abs(contact.imag)))


def _against(clash: Clash, poses: Poses, budget: Indices, foe: int) -> Onsets:
    own, other, rows = clash.parties[0], clash.parties[foe], poses.rows
    runs = poses.runs(other.members, budget)
    way, its_way = poses.ways[rows.heading[runs.pose]], np.exp(1j * math.radians(other.facing))
    end = rows.at[runs.pose] + way * runs.length
    middle, struck = end + way * poses.middle, spots([e.at for e in other.members])[runs.struck]
    contact = struck - (end + runs.slot * way)
    side = clash.side(foe, (middle - other.at) / its_way, 1.03)
    answered = side == 0
    if formation := other.troop.formation:
        its_slots = spots([formation.slots.get(each.id, (-1e3, 0)) for each in other.members])
        answered |= _head_on(its_slots[runs.struck], its_slots, -contact / its_way)
    local = ((other.at if other.ranked else struck) - middle) / way
    shown = clash.side(0, local, 0.95)
    fronted = (shown == 0) | _head_on(runs.slot, poses.slots, contact / way)
    count = (budget[runs.pose] - runs.cost) // own.price
    rule = clash.table.scenario.rules.charge_distance
    charging = may_charge(rule, runs.length / poses.step) & (count > 0)
    kind = ((count * 3 + side) * 2 + answered) * 2 + charging
    rank = rows.cost[runs.pose] + runs.cost + 0.3 * rows.bends[runs.pose]
    rank += 9 * shown + np.abs(np.angle(local))
    able, kept = np.flatnonzero(fronted), []
    for _ in range(_ALIKE):
        kept.append(able[firsts(kind[able], rank[able])])
        able = np.setdiff1d(able, kept[-1])
    found = Onsets(
        runs.pose, runs.length, count, runs.cost, np.full(len(side), foe), runs.struck, side,
        answered, shown, charging,
    )  # fmt: skip
    return Onsets(*(each[np.concatenate(kept)] for each in found))  # type: ignore[arg-type]
