"""Where a unit is heading: the ENE from each spot to its errand or to the enemy."""

import math
from functools import partial
from itertools import islice, pairwise

import numpy as np

from wartime_sim.bots import weights
from wartime_sim.bots.ambush import fights_only, is_advancing
from wartime_sim.bots.errands import Errand, doors_of, errand_of, one_prize, open_errands
from wartime_sim.bots.ground import Ground, distances, unbars
from wartime_sim.bots.troops import Forces, Troop, has_errands, is_prized, rounds_left
from wartime_sim.geometry import raster
from wartime_sim.geometry.arrays import Floats, directions
from wartime_sim.geometry.raster import Mask
from wartime_sim.model.measures import Point
from wartime_sim.model.table import Miniature
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import carrier, contacts, on_grid, placed
from wartime_sim.rules.deeds import at_arms_length

_QUARRY_K = 2  # a quarry's place is rounded to this, so that its field is seldom made anew
_LOOK_AHEAD = 24  # links of the way, for a gate
_STRETCH = 8  # and for those who stand in it
_DETOUR = 1.25  # of the straight line's ENE, beyond which a way round is sought
_ESCORT_K = 3  # near enough to a carrier
_THREAT_K = 18  # from a carrier, within which its escort goes for an enemy
_MOB = 2  # friends on one enemy, beyond which there is seldom room for another
_RING_K = 2  # a block that is end-on to a wall may be this far from any cell that is open to it
_RING = _RING_K * directions(np.arange(12) * math.tau / 12)
_FAR = 500.0


def _is_coming(forces: Forces, own: Troop) -> bool:
    """Early on, a fighter lets the nearest enemy spend its ENE on the walk between them."""
    foe, table = forces.foes_near(own.at)[0], forces.table
    waiting = not (foe.guns or foe.engaged or foe.lead.activated or own.guns or own.formation)
    early = forces.lead > 0 or (forces.lead == 0 and 2 * table.round <= table.scenario.rounds)
    waiting = waiting and (has_errands(table) or is_advancing(forces, foe))
    return waiting and early and bool(foe.blade) and own.gap(foe) < 1.5 * foe.next_energy


class Bearing:
    def __init__(self, forces: Forces, own: Troop, ground: Ground) -> None:
        self._table, self._ground = forces.table, ground
        self._body = carrier(forces.table, own.lead)
        self._rigid = bool(own.formation)
        self.errand = errand = errand_of(forces, own.lead)
        self.field: Floats | None = None
        self.goal: Point = own.at
        self.pull = self._enough = self._arrival = 0.0
        self.guide: Point | None = None  # the friend whom it follows
        self.given_up: Point | None = None  # where an enemy stands whom it cannot get at
        self.wait_at = 0.0  # the ENE from its errand at which it lets the others catch up
        if errand and not errand.moving and errand.kind != "keep":
            self.goal = errand.at
            key = (errand.area or errand.at, errand.on_foot, self._body.radius)
            self.field = ground.field(key, partial(self._cells_of, errand))
            if on_grid(self._table) and not own.engaged:
                self.field = self._round_a_jam(self.field)
            if errand.on_foot and self._locked_out(forces, own):
                self.errand = errand = self.field = None
        if self.field is None and (quarry := self._quarry(forces, own, errand)):
            self._chase(own, quarry)
            if self._shut_out(own) and (other := self._another(forces, own, quarry)):
                self.errand = errand = self.field = None
                self.given_up = quarry
                self._chase(own, other)
            haste = weights.URGENT if forces.lead < 0 else 1
            dutiful = has_errands(self._table) and not is_prized(self._table, own.lead)
            self.pull = weights.HUNT * (weights.DUTY if dutiful else haste)
            self.pull *= weights.PATIENCE if _is_coming(forces, own) else 1
        if errand and errand.kind != "keep":
            most = math.inf if errand.kind == "carry" else weights.MOST_PULL  # nobody else can
            least = weights.HUNT * (weights.DUTY if errand.moving else 1)
            self.pull = max(least, min(most, weights.PULL * errand.worth))
            if errand.on_foot and rounds_left(self._table) > 1:
                self._arrival = weights.ARRIVAL * errand.worth
            rounds = float(self.left(np.array([own.at]))[0]) / weights.ROUND_K
            rounds *= 2 if errand.kind == "fetch" else 1  # there and back
            spare = rounds_left(self._table) - rounds
            if errand.kind != "hold":  # which pays every round
                self.pull *= weights.URGENT if spare < 1.5 else weights.LEISURE if spare > 4 else 1
            if errand.kind == "fetch" and one_prize(self._table) and spare > 1.5:
                self._keep_with([e for e in forces.friends if e.side == own.lead.side])

    def _keep_with(self, party: list[Miniature]) -> None:
        """It neither runs far ahead, nor takes another way than those who have gone before."""
        left = self.left(np.array([each.at for each in party]))
        self.wait_at = float(np.median(left)) - weights.VANGUARD
        gone = [n for n, e in enumerate(party) if e.activated and e.id != self._body.id]
        self.guide = party[min(gone, key=left.item)].at if gone else None

    def _round_a_jam(self, field: Floats) -> Floats:
        """On squares, one melee shuts a passage for rounds, so a longer way may be quicker."""
        table, lattice = self._table, self._ground.lattice
        shut = np.zeros(len(field), dtype=bool)
        for name in contacts(table):
            shut[lattice.cells(np.array(table[name].at))] = True
        if not shut.any():
            return field
        return np.minimum(self._ground.round_about(field, shut), field + weights.JAM_ENE)

    def _locked_out(self, forces: Forces, own: Troop) -> bool:
        """A locked door is on the way, and it can neither open it nor expect a friend to."""
        table, ground = self._table, self._ground
        if self.field is None or unbars(table, own.lead) or not any(e.locked for e in ground.gates):
            return False
        way = ground.downhill(self.field, int(ground.lattice.cells(np.array(own.at))))
        gates = (ground.gate_between(table, *link) for link in pairwise(way))
        locked = {each.id for each in gates if each and each.locked}
        markers = (each for each in open_errands(forces, own.lead.side) if each.kind == "marker")
        return bool(locked - {door for each in markers for door in doors_of(table, each.id)})

    def _quarry(self, forces: Forces, own: Troop, errand: Errand | None) -> Point | None:
        """An escort goes for whoever threatens the carrier, and else keeps by it."""
        if errand and errand.kind != "escort":
            return errand.at if errand.moving else None
        arms = [*(gun for gun, _ in own.guns), *filter(None, [own.blade])]
        levels = {*self._body.profile.levels, *((1, 2) if own.guns else ())}
        near = forces.foes_near(errand.at if errand else own.at)
        foes = [e for e in near if e.lead.level in levels and any(map(e.hurt_by, arms))]
        if errand:
            foes = [e for e in foes if math.dist(e.at, errand.at) < _THREAT_K * self._table.klik]
        most = 0 if own.guns else _MOB  # nobody may shoot into a melee
        free = [e for e in foes if e.formation or own.formation or len(e.engaged) <= most]
        return (free or foes)[0].at if foes else errand.at if errand else None

    def _shut_out(self, own: Troop) -> bool:
        """It can only fight, and its map shows no way there, as through too narrow a door."""
        return fights_only(own) and self.left(np.array([own.at]))[0] >= _FAR

    def _another(self, forces: Forces, own: Troop, quarry: Point) -> Point | None:
        foes = (e.at for e in forces.foes_near(own.at) if e.lead.level == self._body.level)
        field, lattice = self.field, self._ground.lattice
        assert field is not None
        # Whoever has a way to that quarry is shut in with it.
        return next(
            (e for e in foes if e != quarry and field[lattice.cells(np.array(e))] > _FAR), None
        )

    def _chase(self, own: Troop, quarry: Point) -> None:
        ground, klik = self._ground, self._table.klik
        self.goal, span = quarry, math.dist(own.at, quarry)
        if ground.straight(own.at, quarry) > _DETOUR * span / ground.step:
            pitch = _QUARRY_K * klik
            x, y = (round(each / pitch) * pitch for each in quarry)
            spot = quarry if span < 4 * pitch or self._table.scenario.rules.grid else (x, y)
            reach = self._body.radius + klik
            self.field = ground.field((spot, reach), lambda: ground.lattice.near(spot, reach))
        else:
            range_k = max((gun.range_k for gun, _ in own.guns), default=0)
            escorting = self.errand and self.errand.kind == "escort" and quarry == self.errand.at
            apart = _ESCORT_K if escorting else weights.STAND_OFF * range_k
            self._enough = apart * klik / ground.step

    def close_in(self) -> None:
        """For a shooter that means to charge."""
        self._enough = 0.0

    def _cells_of(self, errand: Errand) -> Mask:
        table, body, lattice = self._table, self._body, self._ground.lattice
        if errand.area:
            margin = body.radius if errand.kind == "exit" else 0.0
            return raster.inside(errand.area, margin, table.scenario.size_cm, lattice.points)
        near = lattice.near(errand.at, body.radius + table.klik * (1 + 2 * body.transport))
        for cell in np.flatnonzero(near) if body.level == 1 and not body.transport else ():
            x, y = lattice.points[cell].tolist()
            near[cell] = at_arms_length(table, placed(body, (x, y)), errand.at)
        free = near & self._ground.restful
        return free if free.any() else near

    def progress(self, points: Floats) -> Floats:
        """The worth of having got so far, and of being placed to do its errand next round."""
        left = np.maximum(self.left(points), self.wait_at)
        return np.asarray(self._arrival * (left == 0) - self.pull * left)

    def left(self, points: Floats) -> Floats:
        """In ENE. A spot against a wall has no cell of its own, and takes a neighbour's."""
        direct = distances(points, self.goal) / self._ground.step
        if self.field is None:
            return np.maximum(direct, self._enough)
        lattice = self._ground.lattice
        cells = lattice.cells(points)
        found = self.field[cells]
        if len(lost := np.flatnonzero(found == math.inf)):
            found[lost] = self.field[lattice.links[cells[lost], :8]].min(axis=1) + 0.5
        if self._rigid and len(lost := np.flatnonzero(found == math.inf)):
            round_about = lattice.cells(points[lost, None] + _RING * self._table.klik)
            found[lost] = self.field[round_about].min(axis=1) + 2 * _RING_K
        return np.where(found < math.inf, found, _FAR + direct)

    def way(self) -> list[Point]:
        """The next stretch."""
        if self.field is None:
            return []
        lattice = self._ground.lattice
        start = int(lattice.cells(np.array(self._body.at)))
        start = min(start, *lattice.links[start, :8].tolist(), key=self.field.item)
        cells = list(islice(self._ground.downhill(self.field, start), _STRETCH))
        return [(x, y) for x, y in lattice.points[cells].tolist()]

    def gate(self, cell: int) -> tuple[Terrain, int, float] | None:
        """The first on the way from a cell, the cell before it, and the ENE that it stands for."""
        if self.field is None or not self._ground.gates:
            return None
        way = list(islice(self._ground.downhill(self.field, cell), _LOOK_AHEAD))
        for index, (start, end) in enumerate(pairwise(way)):
            if piece := self._ground.gate_between(self._table, start, end):
                beyond = way[min(index + 3, len(way) - 1)]
                return piece, start, float(self.field[start] - self.field[beyond])
        return None
