"""The few units that a formation's next rounds turn on, and what each can do to the others."""

import math
from itertools import product

import numpy as np

from wartime_sim.bots import harm
from wartime_sim.bots.lanes import Lanes, lanes_of
from wartime_sim.bots.troops import Forces, Troop
from wartime_sim.geometry.arrays import Floats, Indices, Spots
from wartime_sim.geometry.discs import reaches_into
from wartime_sim.model.measures import angle_between, bearing
from wartime_sim.model.table import Table
from wartime_sim.rules import formations
from wartime_sim.rules.attacks import CHARGE_BONUS, LONGEST_SHOT
from wartime_sim.rules.melees import SIDE_BONUS
from wartime_sim.rules.traits import full_energy
from wartime_sim.rules.walking import step_cm

SIDES = ("front", "flank", "rear")
_MOST_FRIENDS, _MOST_FOES = 1, 3
_WATCHFUL = 28  # degrees
_MOST_STEPS = 16
_LAGGING = 0.3  # the share of a full march that an enemy who comes on makes at least
_LOOSE_K = 4  # a loose unit matters as much as a formation that is so much further off
_FAR_K = 14  # beyond this, only the two nearest enemies matter


def die_share(own: Troop, foe: Troop, side: int, charging: bool) -> float:
    """FRM-13: the share of an enemy that one die takes. `side` is a place in `SIDES`."""
    if own.blade is None or not foe.hurt_by(own.blade):
        return 0.0
    side *= bool(own.formation)
    hit = own.skill + CHARGE_BONUS * charging + SIDE_BONUS * (side > 0)
    damage = (own.blade.damage + CHARGE_BONUS * charging) * (1 + (side == 2))
    return harm.shot(foe.frame, damage, hit)


class Party:
    """A unit taken as one body. A squad stands where its nearest member does."""

    def __init__(self, forces: Forces, troop: Troop) -> None:
        table, lead, formation = forces.table, troop.lead, troop.formation
        self.troop, self.id, self.ours = troop, table.unit_of(lead.id), lead.team == forces.team
        self.members = table.standing(self.id)
        self.ranked = bool(formation)
        self.sided = bool(formation and formation.figure != "circle")
        self.mobile = self.sided or not (formation or lead.transport)
        self.at = complex(*formations.middle_of(table, troop.id))
        self.facing = formation.facing if formation else lead.facing
        self.depth, self.width = lead.radius, lead.radius
        if formation:
            self.depth, self.width = formations.extent(table, formation)[1]
        self.diamond = bool(formation and formation.figure == "diamond")
        self.step, self.full = step_cm(table, lead), full_energy(table, lead)
        self.energy = min(each.energy for each in self.members)
        self.price = max(1, troop.blade.energy if troop.blade else 1)  # of an exchange
        self.gun = troop.guns[0] if troop.guns else None
        girth = max(1, round(min(self.width, max(self.depth, table.klik))))
        spare = self.width - girth  # a wide front is tried at several places along it
        files = np.linspace(-spare, spare, 1 + math.ceil(max(0, spare - 0.5) / girth))
        self.span = max(1, min(self.full, _MOST_STEPS))  # the steps of a lane that are looked at
        self._ahead = (np.arange(self.span)[:, None] + 0.8) * self.step + 1j * files[:, None, None]
        self.lanes: Lanes = lanes_of(table.terrain, table.scenario.size_cm, table.klik, girth)
        facings = (angle_between(self.facing, bearing(troop.at, e.at)) for e in forces.friends)
        self.watchful = self.mobile and min(facings) < _WATCHFUL  # it faces one of ours
        self.coming = not self.ours and _is_coming(forces, self)
        self.idle = not (self.ours or self.coming or _has_a_shot(forces, self))

    def prices(self, at: Spots, way: Spots) -> Floats:
        """A row for each step straight on."""
        return np.asarray(self.lanes.prices(at + way * self._ahead).max(axis=0))


def _is_coming(forces: Forces, foe: Party) -> bool:
    """Bots remember nothing, but the table shows who has just marched, and which way."""
    table, lead = forces.table, foe.troop.lead
    if not foe.mobile:
        return False
    if not foe.ranked:
        return True
    way = np.exp(1j * np.radians([foe.facing]))
    rough = foe.prices(foe.at - way * 5 * foe.step, way)[:7].max() > 1
    shooting = foe.gun and _has_a_shot(forces, foe)
    close = shooting or any(foe.troop.gap(forces.troop(e)) < 3 for e in forces.friends)
    marched = lead.moved_cm > foe.step * (0.9 if close else 3.5 if rough else 0.65 * foe.full)
    untried = table.round <= 1 and not lead.activated
    return (marched or untried) and foe.watchful and not _lags(table, foe)


def _lags(table: Table, foe: Party) -> bool:
    """After two turns or more, it is still far nearer to where it began than it might be."""
    lead = foe.troop.lead
    turns, home = table.round - (not lead.activated), table.scenario.side(lead.side).deploy
    if turns < 2 or not home or foe.gun:
        return False
    return reaches_into(home, foe.troop.at, _LAGGING * min(turns, 3) * foe.full * foe.step)


def _has_a_shot(forces: Forces, foe: Party) -> bool:
    reach = foe.gun[0].range_k * LONGEST_SHOT if foe.gun else -math.inf
    return any(foe.troop.gap(forces.troop(each)) < reach for each in forces.friends)


def _nearest(forces: Forces, own: Troop) -> list[Troop]:
    """Its own first, then a friend, and the enemies from the nearest."""
    table, units = forces.table, dict[str, tuple[float, Troop]]()
    for each in (*forces.friends, *forces.enemies):
        if each.level == own.lead.level and not each.aboard:
            troop, unit = forces.troop(each), table.unit_of(each.id)
            away = own.gap(troop) + _LOOSE_K * (not troop.formation)
            away -= 2 * _FAR_K * any(member.id in own.engaged for member in troop.members)
            if unit != own.id and troop.exposed and away < units.get(unit, (math.inf,))[0]:
                units[unit] = (away, troop)
    ranked = sorted(units.values(), key=lambda each: each[0])
    foes = [(away, e) for away, e in ranked if e.lead.team != forces.team][:_MOST_FOES]
    friends = [e for away, e in ranked if e.lead.team == forces.team]
    near = [e for n, (away, e) in enumerate(foes) if n < 2 or away < _FAR_K]
    return [own, *friends[: _MOST_FRIENDS * bool(near)], *near]


class Clash:
    """Arrays have a place for each party. The first is the formation that must decide."""

    def __init__(self, forces: Forces, own: Troop) -> None:
        self.forces, self.table = forces, forces.table
        self.parties = parties = [Party(forces, each) for each in _nearest(forces, own)]
        counted = sum(len(each.members) for each in parties)
        self.others = sum(each.active for each in forces.table) - counted
        self.whole = self.others <= counted / 2  # or nearly: it is the battle
        for each in parties:  # an enemy comes for whoever is nearest
            nearest = min(forces.friends, key=lambda e: each.troop.gap(forces.troop(e)))
            each.coming &= forces.table.unit_of(nearest.id) in (e.id for e in parties)
        self.foes = [index for index, each in enumerate(parties) if not each.ours]
        troops = [each.troop for each in parties]
        self.ours = np.array([each.ours for each in parties])
        self.ranked = np.array([each.ranked for each in parties])
        self.sided = np.array([each.sided for each in parties])
        self.diamond = np.array([each.diamond for each in parties])
        self.depth = np.array([each.depth for each in parties])
        self.width = np.array([each.width for each in parties])
        self.radius = np.array([each.lead.radius for each in troops])
        self.strength = np.array([float(len(each.members)) for each in parties])
        self.backfire = np.array([harm.fumble(each.frame) for each in troops])
        # By who strikes, who is struck, on which side, and whether it charges.
        self.shares = np.zeros((len(parties), len(parties), len(SIDES), 2))
        for (i, by), (j, to) in product(enumerate(parties), repeat=2):
            for side, charging in np.ndindex(len(SIDES), 2) if by.ours != to.ours else ():
                self.shares[i, j, side, charging] = die_share(
                    by.troop, to.troop, side, charging > 0
                )
        # By who shoots, who is shot, the hit check's value, and cover.
        self.shots = {
            index: np.array(
                [harm.shots(e.frame, by.gun[0].damage) * e.hurt_by(by.gun[0]) for e in troops]
            )
            for index, by in enumerate(parties)
            if by.gun
        }

    def extent(self, party: Indices, local: Spots) -> Floats:
        """From a party's middle to its edge, in a direction given in its own terms."""
        radius = self.radius[party]
        ahead = (self.depth[party] - radius) * np.abs(local.real)
        aside = (self.width[party] - radius) * np.abs(local.imag)
        square = self.sided[party] & ~self.diamond[party]
        return np.asarray(radius + np.where(square, ahead + aside, np.hypot(ahead, aside)))

    def breadth(self, party: Indices, face: Spots, line: Spots) -> Floats:
        """Half of a party's width, as it is seen along a line."""
        return self.extent(party, 1j * np.exp(1j * np.angle(line / face)))

    def run(self, who: int, foe: Indices, at: Spots, face: Spots) -> Floats:
        """The cm straight on into a foe, whose place and facing are in the runner's own terms."""
        thick = np.minimum(self.depth[foe], self.width[foe])
        half = face * ((self.depth[foe] - thick) + 1j * (self.width[foe] - thick))
        half = np.where(half.real > 0, -half, half)  # to the nearer end of its spine
        room = self.width[who] + 0.7 * thick - np.sign(half.imag) * at.imag
        along = np.maximum(-1, np.minimum(1, room / np.maximum(0.01, np.abs(half.imag))))
        corner = 1 + 0.5 * np.abs(face.real * face.imag) * self.sided[foe]
        run = at.real + along * half.real - thick * corner - self.depth[who]
        return np.asarray(np.maximum(0, run))

    def side(self, party: Indices | int, local: Spots, margin: float = 1.0) -> Indices:
        """FRM-1, as a place in `SIDES`. A `margin` over 1 widens the front and the rear."""
        corner = np.abs(local.imag) * self.depth[party] / self.width[party] / margin
        corner = corner * ~self.diamond[party]
        found = (local.real < corner).astype(np.int64) + (local.real < -corner)
        return np.asarray(found * self.sided[party])


def wounds_to_fell(table: Table, party: Party) -> float:
    """FRM-8: the share of a member that the next casualty takes, which is a half if it is whole."""
    frame, members = party.troop.frame, table.members(party.id) if party.ranked else []
    taken = [each.wounds for each in members if each.active or each.status == "unconscious"]
    if not taken or table.scenario.rules.formation_losses != "dead":
        return 0.5
    return (0.5 - max(taken) / frame.left) % 1 or 1.0
