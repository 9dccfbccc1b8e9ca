"""The plain plan that each unit is taken to follow in the rounds to come."""

import math

import numpy as np

from wartime_sim.bots.clashes import Party
from wartime_sim.bots.frays import GONE, Fray
from wartime_sim.bots.lanes import HURDLE, WALL
from wartime_sim.bots.places import may_charge
from wartime_sim.geometry.arrays import Floats, Indices, Spots
from wartime_sim.geometry.raster import Mask
from wartime_sim.rules.attacks import FAST_K, LONGEST_SHOT
from wartime_sim.rules.movement import CHARGE_STEPS

_NEVER = 99  # ENE
_DOUBT = 0.3  # steps by which a guess at a gap may be out
_SURE = 0.85  # the chance of a charge of our own that is only foreseen
_WARY = 0.5  # the chance of an enemy's charge that needs a turn or a change of mind


def _steer(party: Party, face: Spots, line: Spots, breadth: Floats) -> tuple[Spots, Floats]:
    """Straight on if that strikes the enemy, and else at its middle. With the ENE for the turn."""
    way = np.exp(1j * np.angle(line))
    if not party.ranked:
        return way, np.zeros(len(way))
    local, cos = line / face, (way / face).real
    lined = (cos > 0) & (np.abs(local.imag) < party.width + breadth - 1)
    turning = np.where(cos > 0.64, 0.5, np.where(cos > 0, 1.5, 2))
    return np.where(lined, face, way), turning * ~lined


class Conduct(Fray):
    """Activations that nobody has chosen yet."""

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
        free = ~held & (self.left[who] >= GONE) & (self.alert[0] | (not party.idle))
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
        foe = rivals[(np.abs(self.at[among] - at) + 1e3 * (self.left[among] < GONE)).argmin(axis=0)]
        energy = energy * (self.left[foe, where] >= GONE)
        line, its_face = self.at[foe, where] - at, self.face[foe, where]
        breadth = clash.breadth(foe, its_face, line)
        way, turning = _steer(party, self.face[who, where], line, breadth)
        gap = clash.run(who, foe, line / way, its_face / way) / party.step
        energy, prices = energy - turning, party.prices(at, way)
        if party.ours:  # it counts on no way round that it has not found
            prices[prices == WALL] = _NEVER
        spare, charging = self._run_in(party, prices, gap, energy)
        apart = line - way * gap * party.step  # once they touch
        side, pinned = clash.side(foe, -apart / its_face, 1.15), self.foe[foe, where] >= 0
        # Nobody counts on a flank that an idle enemy has the time to close.
        wary = np.array([each.idle for each in clash.parties])[foe] & self.alert[0, where] & ~pinned
        side *= ~wary
        answered = (side == 0) | ((way / its_face).real < -0.75)
        shown = clash.side(who, apart / way, 1.15)
        closing = (spare >= 0) & (not party.gun)
        if party.ours:
            # The ENE to get round to a flank is a fit to what `Poses` finds.
            aside = np.abs((line / its_face).imag) / party.step
            round_it = spare - np.maximum(1, np.maximum(4.5, 9.7 - gap) - 1.1 * aside)
            flanking = clash.sided[foe] & answered & ~wary & (gap > 1.3)
            flanking &= (round_it >= party.price * (charging & ~pinned)) & party.ranked
            flanking &= not party.gun
            side, spare = np.where(flanking, 1, side), np.where(flanking, round_it, spare)
            charging, answered = charging & ~flanking, answered & ~flanking
            needs_must = (gap < CHARGE_STEPS) & (self._lead(self.left)[where] < 1)
            closing &= (side > 0) | pinned | needs_must
        elif party.gun:
            charging &= not party.coming
        elif not party.coming:
            closing &= side > 0
        striking = charging | closing
        if party.gun:
            walk = self._skirmish(who, where, foe, gap, way, energy * ~striking)
        else:
            walk = np.minimum(energy, gap - self._stand_off(who, foe, pinned))
        paid = (prices.cumsum(axis=0) <= walk + 0.5).sum(axis=0)
        steps = np.where(striking, gap, np.minimum(paid, np.maximum(0, gap - 1)))
        self.at[who, where] = at + way * steps * party.step
        self.fast[who, where] = steps * party.step >= FAST_K * clash.table.klik
        if party.ours or party.coming:
            self.face[who, where] = way
        hit = np.flatnonzero(striking)
        self.engage(who, where[hit], foe[hit], side[hit], answered[hit], shown[hit])
        shares = clash.shares[who, foe, side]
        sure = _SURE if party.ours else np.where((turning == 0) & party.coming, 1.0, _WARY)
        return striking * (spare // party.price), charging * sure * (shares[:, 1] - shares[:, 0])

    def _run_in(
        self, party: Party, prices: Floats, gap: Floats, energy: Floats
    ) -> tuple[Floats, Mask]:
        """The ENE left on touching, and whether that is a charge. Doubts go against us."""
        crossed, doubt = np.arange(party.span)[:, None] < gap, _DOUBT if party.ours else -_DOUBT
        spare = energy - gap - doubt - ((prices - 1) * crossed).sum(axis=0)
        if party.ranked:
            last = np.clip(np.round(gap - 0.8), 0, party.span - 1).astype(np.int64)
            spare -= _NEVER * (prices[last, np.arange(len(last))] == HURDLE)
        rule = self._clash.table.scenario.rules.charge_distance
        run_up = may_charge(rule, gap - doubt if rule == "minimum" else gap + doubt)
        return spare, run_up & (spare >= party.price) & ~((prices == WALL) & crossed).any(axis=0)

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
