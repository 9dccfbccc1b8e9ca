"""The next few rounds played out by averages, for many choices at once.

Arrays have a row for each party, and a column for each choice. The columns double with each
round in which the initiative matters. Everyone follows a plain plan: see `_approach`.
"""

import copy
import math
from itertools import zip_longest

import numpy as np

from wartime_sim.bots.clashes import SIDES, Clash, Party, wounds_to_fell
from wartime_sim.bots.lanes import WALL
from wartime_sim.bots.troops import rounds_left
from wartime_sim.geometry.arrays import Floats, Indices, Spots
from wartime_sim.geometry.raster import Mask
from wartime_sim.model.figures import FEWEST
from wartime_sim.rules import formations, rounds
from wartime_sim.rules.attacks import FAST_K, LONGEST_SHOT
from wartime_sim.rules.melees import MOST_AT_ONE
from wartime_sim.rules.movement import CHARGE_STEPS

HORIZON = 3  # rounds after this one
_GONE = 0.3  # members, below which a party is no more
_LAPPING = 0.7  # how long a flank is kept against an enemy who fights back, as the ranks thin
_BROKEN = 0.7  # what is left of the dice of a formation that must dissolve to fight
_FAST = 0.2  # COM-15: the share of its hits that an attack loses
_DOUBT = 0.3  # steps by which a guess at a gap may be out
_SURE = 0.85  # the chance of a charge of our own that is only foreseen
_WARY = 0.5  # the chance of an enemy's charge that needs a turn or a change of mind
MOST_EXCHANGES = 4
_SWAY = 3.0  # points: the luck of a whole battle between a few blocks
_LUCK = 0.35  # the variance that comes with each member lost
_DOZING = 1.5  # the odds that an idle enemy stays so, until it is attacked
_SOONER = 0.15  # the weight of how things stand at the end of each earlier round
_BODY = 0.1  # the weight of losses for their own sake, besides the chance of winning
_ARRAYS = ("at", "face", "left", "foe", "bite", "fast", "luck", "alert")


def _steer(party: Party, face: Spots, line: Spots, breadth: Floats) -> tuple[Spots, Floats]:
    """Straight on if that strikes the enemy, and else at its middle. With the ENE for the turn."""
    way = np.exp(1j * np.angle(line))
    if not party.ranked:
        return way, np.zeros(len(way))
    local, cos = line / face, (way / face).real
    lined = (cos > 0) & (np.abs(local.imag) < party.width + breadth - 1)
    turning = np.where(cos > 0.64, 0.5, np.where(cos > 0, 1.5, 2))
    return np.where(lined, face, way), turning * ~lined


class Future:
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

    def _copy(self) -> "Future":
        twin = copy.copy(self)
        for name in _ARRAYS:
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
            self.foe[:, where] = np.where((left < _GONE) | (left.take(aimed) < _GONE), -1, foe)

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

    def _activate(self, who: int, energy: Floats) -> None:
        clash, party = self._clash, self._clash.parties[who]
        self._waiting[who], self.fast[who] = False, False
        if self._busy[who]:
            return
        held = (self.foe[who] >= 0) | (self.foe == who).any(axis=0)
        if len(where := np.flatnonzero(held & (self.foe[who] < 0))):
            self.turn_about(who, where)
            energy[where] -= clash.table.scenario.rules.form_energy * party.sided
        count, charge = held * (energy // party.price), np.zeros(len(energy))
        free = ~held & (self.left[who] >= _GONE) & (self.alert[0] | (not party.idle))
        if party.mobile and len(where := np.flatnonzero(free)):
            count[where], charge[where] = self._approach(who, where, energy[where])
        self.fight(who, count, charge)

    def _approach(self, who: int, where: Indices, energy: Floats) -> tuple[Floats, Floats]:
        """It strikes the nearest enemy if it can, and else shoots, comes on or lies in wait.

        Gives the exchanges that it then pays for, and what a charge adds to each die.
        """
        clash, party, at = self._clash, self._clash.parties[who], self.at[who, where]
        rivals = np.flatnonzero(clash.ours != party.ours)
        among = rivals[:, None], where
        foe = rivals[(np.abs(self.at[among] - at) + 1e3 * (self.left[among] < _GONE)).argmin(axis=0)]
        energy = energy * (self.left[foe, where] >= _GONE)
        line, its_face = self.at[foe, where] - at, self.face[foe, where]
        way, turning = _steer(party, self.face[who, where], line, clash.breadth(foe, its_face, line))
        gap = clash.run(who, foe, line / way, its_face / way) / party.step
        energy = energy - turning
        prices = party.prices(at, way)
        if party.ours:  # it counts on no way round that it has not found
            prices[prices == WALL] = party.full
        crossed = np.arange(party.full)[:, None] < gap
        doubt = _DOUBT if party.ours else -_DOUBT
        spare = energy - gap - doubt - ((prices - 1) * crossed).sum(axis=0)
        charging = (spare >= party.price) & ~((prices == WALL) & crossed).any(axis=0)
        if clash.table.scenario.rules.charge_distance == "minimum":
            charging &= gap - doubt >= CHARGE_STEPS
        else:
            charging &= gap + doubt <= CHARGE_STEPS
        apart = line - way * gap * party.step  # once they touch
        side, pinned = clash.side(foe, -apart / its_face, 1.15), self.foe[foe, where] >= 0
        # Nobody counts on a flank that an idle enemy has the time to close.
        wary = np.array([each.idle for each in clash.parties])[foe] & self.alert[0, where] & ~pinned
        side *= ~wary
        answered = (side == 0) | ((way / its_face).real < -0.75)
        shown = clash.side(who, apart / way, 1.15)
        closing = (spare >= 0) & (not party.gun)
        if party.ours:
            # Round to a flank, if the front offers no charge or has a friend on it.
            aside = np.abs((line / its_face).imag) / party.step
            round_it = spare - np.maximum(1, np.maximum(4.5, 9.7 - gap) - 1.1 * aside)
            flanking = clash.sided[foe] & answered & (round_it >= 0) & (pinned | ~charging | (round_it >= party.price))
            flanking &= ~wary & (gap > 1.3) & (party.ranked and not party.gun)
            side, spare = np.where(flanking, 1, side), np.where(flanking, round_it, spare)
            charging, answered = charging & ~flanking, answered & ~flanking
            closing &= (side > 0) | pinned | (gap < CHARGE_STEPS) & (self._lead(self.left)[where] < 1)
        elif party.gun:
            charging &= not party.coming
        elif not party.coming:
            closing &= side > 0
        striking = charging | closing
        if party.gun:
            walk = self._skirmish(who, where, foe, gap, way, energy * ~striking)
        else:
            walk = np.minimum(energy, gap - self._stand_off(who, foe, pinned))
        steps = np.minimum((prices.cumsum(axis=0) <= walk + 0.5).sum(axis=0), np.maximum(0, gap - 1))
        steps = np.where(striking, gap, steps)
        self.at[who, where] = at + way * steps * party.step
        self.fast[who, where] = steps * party.step >= FAST_K * clash.table.klik
        if party.ours or party.coming:
            self.face[who, where] = way
        self.engage(who, *(each[striking] for each in (where, foe, side, answered, shown)))
        shares = clash.shares[who, foe, side]
        sure = _SURE if party.ours else np.where((turning == 0) & party.coming, 1.0, _WARY)
        return striking * (spare // party.price), charging * sure * (shares[:, 1] - shares[:, 0])

    def _stand_off(self, who: int, foe: Indices, pinned: Mask) -> Floats:
        """The gap, in steps, at which it stops if it cannot strike."""
        parties = self._clash.parties
        party, gaps = parties[who], []
        if not party.ours:
            return np.full(len(foe), 1.0 if party.coming else math.inf)
        for other, waiting in zip(parties, self._waiting, strict=True):
            march = other.troop.refill * other.step / party.step
            gap = CHARGE_STEPS + 1.0
            if other.coming and not other.gun:
                gap += march * (1 + waiting)
            elif other.coming:
                gap += march / 3 * waiting
            gaps.append(gap)
        return np.where(pinned, CHARGE_STEPS + 1.0, np.array(gaps)[foe])

    def _skirmish(
        self, who: int, where: Indices, foe: Indices, gap: Floats, way: Spots, energy: Floats
    ) -> Floats:
        """It shoots once it is in range. Gives the ENE that it spends on walking."""
        clash, party = self._clash, self._clash.parties[who]
        assert party.gun
        price, reach = max(1, party.gun[0].energy), party.gun[0].range_k * clash.table.klik
        hasty = party.coming and party.ranked  # it shoots as soon as it can
        energy = np.maximum(0, np.floor(energy + 0.5))
        need = np.maximum(0, np.ceil(gap - reach * (LONGEST_SHOT if hasty else 1) / party.step))
        need = np.minimum(need, energy)
        count = (energy - need) // price
        if party.ours:
            count *= self.foe[foe, where] < 0
        share = self.shot(who, self.at[who, where] + way * need * party.step, foe, where)
        self.shoot(who, foe, share, count, where)
        spare = energy - count * price * (share > 0)
        if party.ours:
            shooters = np.array([bool(each.gun) for each in clash.parties])[foe]
            return np.where(shooters, np.minimum(spare, gap - CHARGE_STEPS - 1), need)
        return spare if party.coming else need * (count > 0)

    def _energy(self, who: int) -> Floats:
        """COM-2: a block that has been fighting nearly always has somebody wounded."""
        party = self._clash.parties[who]
        worn = self.left[who] < self._clash.strength[who] - 0.05
        return np.minimum(party.troop.refill, party.full - worn).astype(float)

    def _order(self, ours_first: bool) -> list[int]:
        """RND-2. Whoever is nearest to its enemy goes first for them, and last for us."""
        parties, found = self._clash.parties, []
        for phase in sorted({each.troop.lead.phase for each in parties}, reverse=True):
            due = [n for n, each in enumerate(parties) if each.troop.lead.phase == phase]
            teams = [[n for n in due if parties[n].ours == e] for e in (ours_first, not ours_first)]
            found += [n for pair in zip_longest(*teams) for n in pair if n is not None]
        return found

    def _round(self) -> None:
        orders = dict.fromkeys(tuple(self._order(first)) for first in (True, False))
        twins = [self._copy() for _ in orders]
        for twin, order in zip(twins, orders, strict=True):
            twin._waiting = [True] * len(order)
            for who in order:
                twin._activate(who, twin._energy(who))
        self._gather(twins)

    def _gather(self, twins: list["Future"]) -> None:
        for name in _ARRAYS:
            setattr(self, name, np.hstack([getattr(each, name) for each in twins]))

    def _mean(self, unseen: int, count: int) -> Floats:
        odds = np.where(self.alert[0], 1.0, _DOZING).reshape(-1, count)
        return np.asarray(np.average(self._judged(unseen).reshape(-1, count), 0, odds))

    def worth(self, horizon: int = HORIZON) -> Floats:
        """Of each choice, once the first party's activation has been entered."""
        clash, table, count = self._clash, self._clash.table, self.left.shape[1]
        if not clash.foes:
            return np.zeros(count)
        if any(each.idle and each.mobile and not each.troop.engaged for each in clash.parties):
            dozing = self._copy()
            dozing.alert[:] = False
            self._gather([self, dozing])
        self._waiting[0], places = False, {each.id: n for n, each in enumerate(clash.parties)}
        still = [places[e] for e in rounds.waiting(table) if places.get(e)]
        for who in (each for each in self._order(False) if each in still):
            self._activate(who, np.minimum(clash.parties[who].energy, self._energy(who)))
        later = rounds_left(table) - 1
        # Against an enemy who need not come, what is won sooner is surer.
        nearest = clash.parties[clash.foes[0]]
        sooner = 0.0 if nearest.coming or nearest.troop.engaged else _SOONER
        total, weight = np.zeros(count), 1.0
        for gone in range(min(later, horizon)):
            if sooner:
                total += sooner * self._mean(later - gone, count)
                weight -= sooner
            self._round()
        last = self._mean(max(0, later - horizon), count)
        return np.asarray(total + weight * last)

    def _judged(self, unseen: int) -> Floats:
        """In points, but flattened where the battle is as good as won or lost. A tie is no win."""
        clash, table = self._clash, self._clash.table
        lost = clash.strength[:, None] - self.left
        early = np.array([0.55 - wounds_to_fell(table, each) for each in clash.parties])[:, None]
        left = np.maximum(0, self.left - early * np.minimum(1, 1.5 * lost))
        others = sum(each.active for each in table) - clash.strength.sum()
        prizes = sum(each.points for each in table.scenario.zones) * rounds_left(table)
        prizes += sum(e.points for e in (*table.scenario.markers, *table.scenario.objectives))
        elsewhere = 0.15 * others * rounds_left(table) + (prizes / 3) ** 2
        spread = np.sqrt(0.15 + np.minimum(self.luck[0], clash.strength.sum()) + 0.5 * unseen + elsewhere)
        chance = np.tanh(0.8 * (self._lead(left) - 0.5) / spread)
        worths = np.array([each.troop.worth for each in clash.parties]) * np.where(clash.ours, -1, 1)
        body = _BODY if table.scenario.scoring.casualty else 1.0
        return np.asarray(1.25 * max(_SWAY, elsewhere**0.5) * chance + body * worths @ lost)
