"""What it is worth to stand on each of many spots: shots from it, danger at it, and ground won."""

import math

import numpy as np

from wartime_sim.bots import harm, weights
from wartime_sim.bots.bearing import Bearing
from wartime_sim.bots.ground import Ground, distances
from wartime_sim.bots.troops import Forces, Troop
from wartime_sim.bots.vision import view_from
from wartime_sim.geometry import raster
from wartime_sim.geometry.arrays import Floats
from wartime_sim.geometry.discs import reaches_into
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature
from wartime_sim.rules import attacks, sight, squads
from wartime_sim.rules.basics import carrier, on_grid
from wartime_sim.rules.melees import MOST_AT_ONE
from wartime_sim.rules.movement import CHARGE_STEPS
from wartime_sim.rules.spell_weapons import SpellWeapon
from wartime_sim.rules.walking import step_cm

_INSIDE_CM = 0.6  # of a base, over a zone's line


class Places:
    """Rows are the nearest enemies, and columns the spots."""

    def __init__(self, forces: Forces, own: Troop, ground: Ground, points: Floats) -> None:
        self._forces, self._table, self._own, self.points = forces, forces.table, own, points
        table, cells = forces.table, ground.lattice.cells(points)
        self.foes = [e for e in forces.foes_near(own.at) if sight.levels_meet(e.lead, own.lead)]
        self.gaps = [
            np.maximum(0, distances(points, each.at) - each.radius - own.radius) / table.klik
            for each in self.foes
        ]
        self._cells = cells
        self._views: dict[int, tuple[raster.Mask, Floats, Floats]] = {}

    def _view(self, row: int) -> tuple[raster.Mask, Floats, Floats]:
        if row not in self._views:
            view = view_from(self._table, carrier(self._table, self.foes[row].lead))
            seen, shelter, screen = (each[self._cells] for each in view)
            self._views[row] = seen | (self._own.lead.level == 2), shelter, screen
        return self._views[row]

    def shot(self, gun: Weapon, aim: int) -> Floats:
        """The worth of its best single shot from each spot."""
        table, own, best = self._table, self._own, np.zeros(len(self.points))
        longest = gun.range_k * (1 if isinstance(gun, SpellWeapon) else attacks.LONGEST_SHOT)
        view_k = sight.view_range(table, own.lead) / table.klik
        for row, (foe, gaps) in enumerate(zip(self.foes, self.gaps, strict=True)):
            if gaps.min() > longest or foe.engaged or not (foe.exposed and foe.hurt_by(gun)):
                continue
            seen, _, screen = self._view(row)
            hit = aim + sum(
                each.value for each in attacks.situation(table, own.lead, foe.lead, False)
            )
            beyond = np.ceil(np.maximum(0, gaps / gun.range_k - 1) * 10) + 3 * (gaps > view_k)
            cover = np.maximum(screen, sight.RIDER_COVER) if foe.lead.aboard else screen
            odds = harm.shots(foe.frame, gun.damage)
            value = odds[np.minimum(9, np.maximum(1, hit - beyond)).astype(int), cover] * foe.worth
            best = np.maximum(best, value * (seen & (gaps <= longest) & (gaps > gun.area)))
        return np.maximum(0, best * own.dice - harm.fumble(own.frame) * own.worth * own.dice)

    def danger(self, victim: Troop, blades: bool = True) -> Floats:
        """The worth that it may lose to the enemies' next activations."""
        total = np.zeros(len(self.points))
        for row, foe in enumerate(self.foes):
            threats = [self._fire(row, victim, *gun) for gun in foe.guns if victim.hurt_by(gun[0])]
            if blades and foe.blade and victim.hurt_by(foe.blade):
                threats.append(self._steel(row, victim, foe.blade))
            if found := [each for each in threats if each is not None]:
                total += np.maximum.reduce(found) * self._attention(foe)
        return np.asarray((total if victim.formation else -np.expm1(-total)) * victim.worth)

    def _attention(self, foe: Troop) -> float:
        """The share of its attacks to expect, with other friends to choose from."""
        klik = self._table.klik
        reach = max((gun.range_k for gun, _ in foe.guns), default=0) + foe.next_energy / 2
        others = (each for each in self._forces.friends if each.id != self._own.lead.id)
        rivals = sum(math.dist(each.at, foe.at) < (reach + 1) * klik for each in others)
        busy = any(each != self._own.lead.id for each in foe.engaged)
        return (weights.BUSY if busy else 1.0) / math.sqrt(1 + rivals)

    def _fire(self, row: int, victim: Troop, gun: Weapon, aim: int) -> Floats | None:
        foe, price = self.foes[row], max(1, gun.energy)
        pace = step_cm(self._table, carrier(self._table, foe.lead)) / self._table.klik
        steps = np.ceil(np.maximum(0, self.gaps[row] - gun.range_k) / pace)
        if steps.min() + price > foe.next_energy:
            return None
        seen, shelter, _ = self._view(row)
        count = np.maximum(0, (foe.next_energy - steps - weights.UNSEEN_STEPS * ~seen) // price)
        each = harm.shots(victim.frame, gun.damage)[min(9, max(1, aim))]
        return np.asarray(count * each[shelter] * foe.dice)

    def _steel(self, row: int, victim: Troop, blade: Weapon) -> Floats | None:
        foe, price = self.foes[row], max(1, blade.energy)
        steps = self.gaps[row] * self._table.klik / step_cm(self._table, foe.lead)
        if foe.lead.level != victim.lead.level or steps.min() + price > foe.next_energy:
            return None
        seen = self._view(row)[0]
        count = np.maximum(0, (foe.next_energy - np.ceil(steps - 0.02) - 2 * ~seen) // price)
        bonus, dice = attacks.CHARGE_BONUS, min(foe.dice, MOST_AT_ONE)
        plain = harm.blow(victim.frame, blade.damage, foe.skill, victim.skill)
        charge = harm.blow(victim.frame, blade.damage + bonus, foe.skill + bonus, victim.skill)
        run_up = may_charge(self._table.scenario.rules.charge_distance, steps) & seen & (count > 0)
        return np.asarray(dice * (count * plain + run_up * (charge - plain)))

    def ground_won(self, bearing: Bearing) -> Floats:
        """Nearness to its errand, and zones."""
        table, body = self._table, carrier(self._table, self._own.lead)
        value = -bearing.pull * bearing.left(self.points)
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

    def company(self) -> Floats:
        """SQD-1: the first of a squad goes where it likes, and the others keep up."""
        table, unit = self._table, self._own.lead
        mates: list[Miniature] = table.standing(unit.group) if unit.group else []
        if unit.aboard or not mates or mates[0].id == unit.id:
            return np.zeros(len(self.points))
        pieces = squads.parts(table, [each for each in mates if each.id != unit.id])
        core = next(part for part in pieces if any(each is mates[0] for each in part))
        gaps = np.minimum.reduce([distances(self.points, e.at) - e.radius for e in core])
        slack = 2 * table.klik if on_grid(table) else unit.radius + step_cm(table, unit) - 0.05
        beyond = np.maximum(0, gaps - slack) / table.klik
        return np.asarray(-weights.COHESION * (beyond > 0) - weights.STRAYING * beyond)


def may_charge(rule: str, steps: Floats) -> raster.Mask:
    """COM-6."""
    return steps >= CHARGE_STEPS if rule == "minimum" else (steps <= CHARGE_STEPS) & (steps > 0)
