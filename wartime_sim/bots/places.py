"""What it is worth to stand on each of many spots: shots from it, danger at it, and ground won."""

import math
from functools import reduce

import numpy as np

from wartime_sim.bots import harm, weights
from wartime_sim.bots.ambush import is_listless
from wartime_sim.bots.bearing import Bearing
from wartime_sim.bots.ground import Ground, distances
from wartime_sim.bots.threats import fusillade, onset, raid
from wartime_sim.bots.threats import may_charge as may_charge
from wartime_sim.bots.troops import Forces, Troop, is_prized
from wartime_sim.bots.vision import MOST_COVER, View, view_from
from wartime_sim.geometry import raster
from wartime_sim.geometry.arrays import Floats, directions
from wartime_sim.geometry.discs import reaches_into
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature
from wartime_sim.rules import attacks, sight, squads
from wartime_sim.rules.basics import carrier, on_grid
from wartime_sim.rules.melees import MOST_AT_ONE
from wartime_sim.rules.spell_weapons import SpellWeapon
from wartime_sim.rules.walking import step_cm

_BESIDE_K = 2  # near enough to a friend whom it follows
_LANE_K = 6  # ahead of a formation
_INSIDE_CM = 0.6  # of a base, over a zone's line


class Places:
    """Rows are the nearest enemies. Columns are the spots, and then where its friends stand."""

    def __init__(self, forces: Forces, own: Troop, ground: Ground, points: Floats) -> None:
        self._forces, self._table, self._own, self.points = forces, forces.table, own, points
        self.foes = [e for e in forces.foes_near(own.at) if sight.levels_meet(e.lead, own.lead)]
        mine = {carrier(forces.table, each).id for each in own.members}
        self._friends = [e for e in forces.friends if e.id not in mine and not e.aboard]
        spots = np.concatenate([points, np.array([e.at for e in self._friends]).reshape(-1, 2)])
        self._cells = ground.lattice.cells(spots)
        at = np.array([(*each.at, each.radius + own.radius) for each in self.foes]).reshape(-1, 3)
        dx, dy = spots[:, 0] - at[:, :1], spots[:, 1] - at[:, 1:2]
        self._gaps = np.maximum(0, np.sqrt(dx * dx + dy * dy) - at[:, 2:]) / forces.table.klik
        self._nearest: list[float] = self._gaps[:, : len(points)].min(axis=1).tolist()
        self._indoors = any(each.door for each in forces.table.terrain)
        self._views: dict[int, View] = {}

    def _view(self, row: int) -> View:
        if row not in self._views:
            view = view_from(self._table, carrier(self._table, self.foes[row].lead))
            seen = view.seen.take(self._cells)
            shelter, screen, aspects = (each.take(self._cells) for each in view[1:])
            if self._own.lead.level == 2:
                seen, aspects = np.ones_like(seen), shelter + np.int8(MOST_COVER + 1)
            self._views[row] = View(seen, shelter, screen, aspects)
        return self._views[row]

    def shot(self, gun: Weapon, aim: int) -> Floats:
        """The worth of its best single shot from each spot."""
        table, own, best = self._table, self._own, np.zeros(len(self._cells))
        longest = gun.range_k * (1 if isinstance(gun, SpellWeapon) else attacks.LONGEST_SHOT)
        view_k = sight.view_range(table, own.lead) / table.klik
        for row, (foe, gaps) in enumerate(zip(self.foes, self._gaps, strict=True)):
            if (
                self._nearest[row] > longest
                or foe.engaged
                or not (foe.exposed and foe.hurt_by(gun))
            ):
                continue
            seen, _, screen, _ = self._view(row)
            hit = aim + sum(
                each.value for each in attacks.situation(table, own.lead, foe.lead, False)
            )
            beyond = np.ceil(np.maximum(0, gaps * (10 / gun.range_k) - 10)) + 3 * (gaps > view_k)
            cover = np.maximum(screen, sight.RIDER_COVER) if foe.lead.aboard else screen
            odds = harm.shots(foe.frame, gun.damage) * foe.worth
            checks = np.minimum(9, np.maximum(1, hit - beyond)).astype(np.intp)
            value = odds.take(checks * odds.shape[1] + cover)
            best = np.maximum(best, value * (seen & (gaps <= longest) & (gaps > gun.area)))
        risk = harm.fumble(own.frame) * own.worth
        return np.maximum(0, best[: len(self.points)] - risk) * own.dice

    def danger(self, victim: Troop, blades: bool = True) -> Floats:
        """The worth that it may lose to the enemies' next activations.

        What an enemy could do to some friend anyway is little loss to the team.
        """
        count = len(self.points)
        total, table, lead = np.zeros(count), self._table, victim.lead
        squad = len(table.standing(lead.group)) if lead.group and not victim.formation else 1
        prized = is_prized(table, lead)  # the enemy will single it out
        for row, foe in enumerate(self.foes):
            threats = [self._fire(row, victim, *gun) for gun in foe.guns if victim.hurt_by(gun[0])]
            if blades and foe.blade and (steel := self._steel(row, victim)) is not None:
                if not (foe.guns or foe.formation):
                    total += self._drawn(foe, victim, steel[:count], prized)
                    continue
                threats.append(steel)
            if found := [each for each in threats if each is not None]:
                threat = reduce(np.maximum, found)
                anyway = np.minimum(threat[:count], threat[count:].max(initial=0.0))
                share = (1 + np.count_nonzero(threat[count:])) ** -weights.SHARING
                own = threat[:count] - (1 - share) * anyway * (not prized)
                own /= squad if foe.formation else 1  # FRM-11: hits are dealt round a squad
                total += own * self._freedom(foe)
        if victim.formation:
            return total * victim.worth
        return np.asarray(-np.expm1(-total) * victim.worth)

    def _sureness(self, foe: Troop) -> float:
        first = weights.EITHER_FIRST if foe.lead.activated else 1.0
        return first * (weights.LISTLESS if is_listless(self._forces, foe) else 1.0)

    def _freedom(self, foe: Troop) -> float:
        return weights.BUSY if any(each != self._own.lead.id for each in foe.engaged) else 1.0

    def _drawn(self, foe: Troop, victim: Troop, threat: Floats, prized: bool) -> Floats:
        """A fighter's blows, less those that would otherwise fall on the friend nearest to it."""
        friends = self._friends
        if self._forces.prudence >= weights.WITHDRAW:  # the rest will keep away too
            friends = [e for e in friends if e.activated or self._forces.troop(e).engaged]
        if friends and not prized:
            other = self._forces.troop(min(friends, key=lambda e: math.dist(e.at, foe.at)))
            away = max(0, foe.gap(other))
            blows = max(
                float(raid(self._table, foe, e, away, foe.next_energy)) for e in (other, victim)
            )
            anyway = max(0, blows) * self._sureness(foe) / victim.worth
            threat = threat - (1 - weights.BRUNT) * np.minimum(threat, anyway)
        return threat * self._freedom(foe)

    def _fire(self, row: int, victim: Troop, gun: Weapon, aim: int) -> Floats | None:
        foe = self.foes[row]
        steps = math.ceil(max(0, self._nearest[row] - gun.range_k) / foe.pace)
        if steps + max(1, gun.energy) > foe.next_energy:
            return None
        return fusillade(foe, victim, gun, aim, self._gaps[row], self._view(row).aspects) * foe.dice

    def _steel(self, row: int, victim: Troop) -> Floats | None:
        foe, gaps = self.foes[row], self._gaps[row]
        steps = foe.next_energy - (foe.blade.energy if foe.blade else 0)
        if foe.lead.level != victim.lead.level or self._nearest[row] > (steps + 0.02) * foe.pace:
            return None
        if foe.guns or self._own.guns or self._indoors:  # elsewhere a view is not worth making
            gaps = gaps + weights.UNSEEN_STEPS / 2 * ~self._view(row).seen
        if foe.formation or victim.lead.transport:
            blows = onset(self._table, foe, victim, gaps, foe.next_energy)
        else:
            blows = (
                np.maximum(0, raid(self._table, foe, victim, gaps, foe.next_energy)) / victim.worth
            )
        return blows * (self._sureness(foe) * min(foe.dice, MOST_AT_ONE))

    def ground_won(self, bearing: Bearing) -> Floats:
        """Nearness to its errand, and zones."""
        table, body = self._table, carrier(self._table, self._own.lead)
        value = bearing.progress(self.points)
        if bearing.guide:
            apart = distances(self.points, bearing.guide) / table.klik
            value -= weights.FOLLOWING * np.maximum(0, apart - _BESIDE_K)
        own = {body.id, *(each.id for each in self._own.members)}
        for zone in table.scenario.zones if body.level == 1 else ():
            if zone.points:
                held = any(
                    each.in_the_way and each.team == body.team and each.id not in own
                    and each.level == 1 and reaches_into(zone.polygon, each.at, each.radius)
                    for each in table
                )  # fmt: skip
                margin = round(max(0.0, self._own.radius - _INSIDE_CM), 1)
                inside = raster.inside(zone.polygon, margin, table.scenario.size_cm, self.points)
                value += (
                    inside * zone.points * weights.HOLD * (weights.SECOND_HOLDER if held else 1)
                )
        errand = bearing.errand
        if errand and errand.kind in ("carry", "enter") and body.level == 1:
            value += errand.worth * raster.inside(
                errand.area, 0, table.scenario.size_cm, self.points
            )
        return np.asarray(value)

    def in_the_way(self) -> Floats:
        """A friendly formation can only go straight ahead, so its lane is left clear."""
        found = np.zeros(len(self.points))
        for friend in (self._forces.troop(each) for each in self._forces.friends if each.group):
            if friend.formation and friend.formation.figure != "circle" and not friend.engaged:
                cos, sin = directions(np.radians(friend.formation.facing))
                dx, dy = (self.points - friend.at).T
                ahead, aside = dx * cos + dy * sin, np.abs(dy * cos - dx * sin)
                lane = friend.radius + _LANE_K * self._table.klik
                found += (
                    (ahead > 0) & (ahead < lane) & (aside < friend.radius + 2 * self._own.radius)
                )
        return weights.BLOCKING * found

    def company(self) -> Floats:
        """SQD-1: each links to those who went before, and the first waits for the rest."""
        table, unit = self._table, self._own.lead
        mates: list[Miniature] = table.standing(unit.group) if unit.group else []
        if unit.aboard or len(mates) < 2:
            return np.zeros(len(self.points))
        step, place = step_cm(table, unit), [each.id for each in mates].index(unit.id)
        slack = 2 * table.klik if on_grid(table) else unit.radius + step - 0.05
        if place:
            core = max(squads.parts(table, mates[:place]), key=len)
            beyond = np.minimum.reduce([distances(self.points, e.at) - e.radius for e in core])
        else:
            walks = [0 if self._forces.troop(e).engaged else e.energy - 1 for e in mates]
            beyond = np.maximum.reduce(
                [
                    distances(self.points, each.at) - each.radius - (walk + links // 2) * step
                    for links, (each, walk) in enumerate(zip(mates[1:], walks[1:], strict=True))
                ]
            )
        beyond = np.maximum(0, beyond - slack) / table.klik
        return np.asarray(-weights.COHESION * (beyond > 0) - weights.STRAYING * beyond)
