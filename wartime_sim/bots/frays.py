"""Where a few units stand and what their fights cost them, by averages, for many choices at once.

Arrays have a row for each party of a `Clash`, and a column for each choice.
"""

import copy
from typing import Self

import numpy as np

from wartime_sim.bots.clashes import SIDES, Clash
from wartime_sim.geometry.arrays import Floats, Indices, Spots
from wartime_sim.geometry.raster import Mask
from wartime_sim.model.figures import FEWEST
from wartime_sim.rules import formations
from wartime_sim.rules.attacks import FAST_K, LONGEST_SHOT
from wartime_sim.rules.melees import MOST_AT_ONE

GONE = 0.3  # members, below which a party is no more
_LAPPING = 0.7  # how long a flank is kept against an enemy who fights back, as the ranks thin
_BROKEN = 0.7  # what is left of the dice of a formation that must dissolve to fight
_FAST = 0.2  # COM-15: the share of its hits that an attack loses
MOST_EXCHANGES = 4
_LUCK = 0.35  # the variance that comes with each member lost
ARRAYS = ("at", "face", "left", "foe", "bite", "fast", "luck", "alert")


class Fray:
    def __init__(self, clash: Clash, count: int) -> None:
        self._clash, parties, table = clash, clash.parties, clash.table

        def wide(values: object) -> Floats:
            return np.array(values)[:, None].repeat(count, axis=1)

        self.at: Spots = wide([each.at for each in parties]).astype(complex)
        self.face: Spots = np.exp(1j * np.radians(wide([each.facing for each in parties])))
        self.left = wide(clash.strength)
        self.fast = wide([e.troop.lead.moved_cm >= FAST_K * table.klik for e in parties]) > 0
        fights = [self._fight_of(index) for index in range(len(parties))]
        self.foe: Indices = wide([foe for foe, _ in fights]).astype(np.int64)  # on its front, or -1
        self.bite = wide([bite for _, bite in fights])  # what each of its dice takes from that foe
        self.luck = np.zeros((1, count))  # the variance of the score
        self.alert = np.ones((1, count), dtype=bool)  # an idle enemy takes its chances after all
        self._waiting = [not each.troop.lead.activated for each in parties]
        touched = {foe for foe, _ in fights}
        self._busy = [  # with somebody who is left out of the reckoning
            bool(each.troop.engaged) and fights[n][0] < 0 and n not in touched
            for n, each in enumerate(parties)
        ]

    def _fight_of(self, index: int) -> tuple[int, float]:
        clash, table = self._clash, self._clash.table
        own = clash.parties[index].troop
        for other, party in enumerate(clash.parties):
            for each in (e for e in party.members if e.id in own.engaged):
                name = party.id if party.ranked else each.id
                if not own.formation or formations.on_front(table, own.formation, name):
                    side = SIDES.index(formations.side_struck(table, own.id, name))
                    return other, float(clash.shares[index, other, side, 0])
        return -1, 0.0

    def _copy(self) -> Self:
        twin = copy.copy(self)
        for name in ARRAYS:
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def _dice(self, left: Floats, ranked: Mask | bool) -> Floats:
        """FRM-3."""
        short = np.minimum(1, np.maximum(0, FEWEST - left)) * ranked
        return np.asarray(left * (1 - (1 - _BROKEN) * short))

    def _lead(self, left: Floats) -> Floats:
        clash = self._clash
        points = np.where(clash.ours, -1, 1) * clash.table.scenario.scoring.casualty
        return np.asarray(clash.forces.lead + points @ (clash.strength[:, None] - left))

    def engage(
        self, who: int, where: Indices, foe: Indices, side: Indices, answered: Mask, shown: Indices
    ) -> None:
        """In those columns, on that `side` of the foe. If it is `answered`, the foe strikes back
        at the side that it has `shown`, unless it has somebody else to fight."""
        shares = self._clash.shares
        lasting = np.where(answered, _LAPPING, 1.0)
        self.foe[who, where] = foe
        self.bite[who, where] = lasting * shares[who, foe, side, 0]
        self.bite[who, where] += (1 - lasting) * shares[who, foe, 0, 0]
        back = answered & (self.foe[foe, where] < 0)
        where, foe = where[back], foe[back]
        self.foe[foe, where] = who
        self.bite[foe, where] = _LAPPING * shares[foe, who, shown[back], 0]
        self.bite[foe, where] += (1 - _LAPPING) * shares[foe, who, 0, 0]

    def turn_about(self, who: int, where: Indices) -> None:
        """FRM-7: it makes its front the side that is attacked."""
        foe = (self.foe[:, where] == who).argmax(axis=0)
        front = np.zeros_like(foe)
        self.engage(who, where, foe, front, front == 0, front)
        self.bite[foe, where] = self._clash.shares[foe, who, 0, 0]
        line = self.at[foe, where] - self.at[who, where]
        self.face[who, where] = line / np.maximum(0.01, np.abs(line))

    def fight(self, who: int, count: Floats, charge: Floats, bound: int = 0) -> None:
        """FRM-14. `charge` is what the first exchange adds to each die.

        Our own stop when it pays to, after the first so many that they are `bound` to.
        """
        clash, places = self._clash, np.arange(len(self.left))[:, None]
        for number in range(MOST_EXCHANGES):
            where = np.flatnonzero((count > number) & (self.foe[who] >= 0))
            if not len(where):
                return
            left, foe, bite = self.left[:, where], self.foe[:, where], self.bite[:, where]
            columns, target = np.arange(len(where)), foe[who]
            aimed = np.maximum(foe, 0) * len(where) + columns
            rolling = (foe == target) | (foe == who) | (places == target) & (foe >= 0)
            dice, facing = self._dice(left, clash.ranked[:, None]) * rolling, left.take(aimed)
            dice = np.where(clash.ranked[foe], dice, np.minimum(dice, MOST_AT_ONE * facing))
            against = dice.take(aimed)
            cancelled = 0.6 * against / (7 + 0.7 * (dice + against))  # a fit to FRM-14's step 5
            bite *= 1 - cancelled
            snowball = 1 + 3 * bite[who] * rolling[target, columns]  # luck breeds luck
            bite[who] += charge[where] * (number == 0)
            bite[who] *= 1 - _FAST * self.fast[target, where]
            lost = np.bincount(aimed.ravel(), (dice * bite).ravel(), left.size).reshape(left.shape)
            lost = np.minimum(left, lost + 1.4 * dice * clash.backfire[:, None])
            if clash.ours[who] and number >= bound:
                gain = np.where(clash.ours, -1, 1) @ lost
                lost *= (gain > 0.1) | (self._lead(left) < 0.5)
            self.left[:, where] = left = left - lost
            fought = lost.sum(axis=0)
            self.luck[0, where] *= np.where(fought > 0, snowball, 1)
            self.luck[0, where] += _LUCK * fought
            self.foe[:, where] = np.where((left < GONE) | (left.take(aimed) < GONE), -1, foe)

    def shot(self, who: int, at: Spots, foe: Indices, where: Indices) -> Floats:
        """FRM-11: what each die of a volley from there would take."""
        clash, party = self._clash, self._clash.parties[who]
        assert party.gun
        (gun, aim), target = party.gun, self.at[foe, where]
        apart = np.maximum(0.01, np.abs(at - target))
        outwards = (at - target) / apart
        extent = clash.extent(foe, outwards / self.face[foe, where])
        reach = party.depth + (0 if party.ours else party.step / 2)  # a corner may be nearer
        ranges = (apart - extent - reach) / (gun.range_k * clash.table.klik)
        hit = aim - np.ceil(np.maximum(0, ranges - 1) * 10) - self.fast[foe, where]
        hit += self.left[who, where] >= 2 * self.left[foe, where]
        shots = clash.shots[who]
        cover = party.lanes.screen(target + outwards * extent, outwards)
        cover = np.minimum(cover, shots.shape[2] - 1)
        share = shots[foe, np.minimum(9, np.maximum(1, hit)).astype(np.int64), cover]
        seen = party.lanes.clear(at, target - at, outwards * 0.8j * party.width)
        return np.asarray(share * (seen & (ranges <= LONGEST_SHOT)))

    def shoot(self, who: int, foe: Indices, share: Floats, count: Floats, where: Indices) -> None:
        clash = self._clash
        dice = self._dice(self.left[who, where], clash.parties[who].ranked) * count * (share > 0)
        lost = np.minimum(self.left[foe, where], dice * share)
        rival = self.foe[foe, where]  # FRM-12: half of the hits go astray
        astray = np.where(rival >= 0, np.minimum(lost / 2, self.left[rival, where]), 0)
        self.left[rival, where] -= astray
        self.left[foe, where] -= lost - astray
        own = self.left[who, where]
        self.left[who, where] = np.maximum(0, own - 1.3 * dice * clash.backfire[who])
        self.luck[0, where] *= 1 + count * share
        self.luck[0, where] += 1.3 * _LUCK * lost
