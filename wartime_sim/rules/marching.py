"""FRM-7: a formation on the move, as a rigid block that must fit all the way."""

import math
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.geometry.discs import chord
from wartime_sim.geometry.sweep import sweep
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.fold import apply
from wartime_sim.model.measures import (
    LIMIT_CM,
    OVERLAP_CM,
    Outline,
    Point,
    heading,
    snap,
    snap_angle,
)
from wartime_sim.model.phrase import Refused, allows
from wartime_sim.model.table import Group, Miniature, Table
from wartime_sim.rules import walking
from wartime_sim.rules.attacks import targets_in
from wartime_sim.rules.basics import (
    board,
    bodies_round,
    body,
    engaged_with,
    feet,
    foes_of,
    gap,
    nearest_first,
)
from wartime_sim.rules.formations import poses
from wartime_sim.rules.melees import MeleePlan, plan_melee
from wartime_sim.rules.movement import require_run_up
from wartime_sim.rules.paces import MOST_LEGS, Pace, legs_of
from wartime_sim.rules.paces import MOST_TURN as MOST_TURN
from wartime_sim.rules.standing import (
    Height,
    crowding,
    obstacle,
    overlaps,
    require_on_table,
    require_room,
    too_close,
)
from wartime_sim.rules.traits import has_trait

_TURN_SAMPLE_CM = 0.8  # how far its outermost member swings between two tests of the fit


class MarchPlan(Struct, frozen=True, kw_only=True):
    unit: str
    path: Outline  # of its centre: where it stands, and then each pace's end
    paces: tuple[Pace, ...]
    attack: MeleePlan | None = None  # that ends a charge

    @property
    def energy(self) -> int:
        return sum(pace.difficulty for pace in self.paces) + (
            self.attack.energy if self.attack else 0
        )


def step_cm(table: Table, formation: Group) -> float:
    return min(walking.step_cm(table, each) for each in table.standing(formation.id))


def marched(formation: Group, path: Outline, facing: float) -> ev.Marched:
    return ev.Marched(formation.id, path, facing, poses(formation, path[-1], facing))


def arrived(table: Table, plan: MarchPlan) -> Table:
    formation = table.groups[plan.unit]
    return (
        apply(table, marched(formation, plan.path, plan.paces[-1].facing)) if plan.paces else table
    )


class Ground:
    """What a formation must fit among: terrain, and others who stand. It treads on the fallen."""

    def __init__(self, table: Table, formation: Group, reach: float) -> None:
        self.formation = formation
        self._members = {member: table[member] for member in formation.slots}
        radius = max(each.radius for each in self._members.values())
        self._span = radius + max(math.hypot(*slot) for slot in formation.slots.values())
        near = {
            each.id: each
            for each in bodies_round(table, next(iter(self._members.values())))
            if each.id not in self._members
            and math.dist(each.at, formation.at)
            <= reach + self._span + table.klik + each.radius + 1
        }
        self.table = replace(table, miniatures=near)
        self._ghostly = has_trait(table, next(iter(self._members.values())), "incorporeal")

    def stand(self, at: Point, facing: float) -> list[Miniature]:
        """Its members in that pose, each as a miniature on its own."""
        return [
            replace(self._members[member], at=(x, y), group=None)
            for member, (x, y, _) in poses(self.formation, at, facing).items()
        ]

    def engages(self, members: Sequence[Miniature]) -> bool:
        return any(engaged_with(self.table, each) for each in members)

    def _terrain_near(self, at: Point, reach: float) -> bool:
        pieces = () if self._ghostly else board(self.table).near(at, self._span + reach)
        return any(p.solid or p.standable or p.difficulty > 1 for p in pieces)

    def straight(
        self, at: Point, facing: float, end: Point, step: float, first: bool, last: bool
    ) -> list[int]:
        """The difficulty of each step: the worst that any member meets in it."""
        before, after = self.stand(at, facing), self.stand(end, facing)
        engages, rough = last and self.engages(after), self._terrain_near(at, math.dist(at, end))
        costs = [1] * len(walking.cut(step, (at, end), [], []))
        for member, there in zip(before, after, strict=True):
            path = (member.at, there.at)
            require_on_table(self.table, there)
            if rough:
                legs = walking.survey(self.table, member, path)
                met = walking.crossings(member, legs)
                for piece, height, _ in met:
                    if height >= Height.CHEST:
                        raise _too_tall(piece.name)
                # What a later leg starts on was paid for in the one before.
                met = [each for each in met if first or each.start > 0]
                for index, stride in enumerate(walking.cut(step, path, legs, met)[: len(costs)]):
                    costs[index] = max(costs[index], stride.difficulty)
            walking.require_passage(self.table, member, path, engages)
        return costs

    def turn(self, at: Point, facing: float, degrees: float) -> None:
        start, rough = self.stand(at, facing), self._terrain_near(at, 0)
        swept = self._span + self.table.klik
        others = [each for each in self.table if math.dist(each.at, at) - each.radius <= swept]
        size = self.table.scenario.size_cm
        inland = all(self._span <= x <= most - self._span for x, most in zip(at, size, strict=True))
        if inland and not (rough or others):
            return
        samples = math.ceil(math.radians(abs(degrees)) * self._span / _TURN_SAMPLE_CM)
        for sample in range(1, samples + 1):
            swung = self.stand(at, facing + degrees * sample / samples)
            for member, there in zip(start, swung, strict=True):
                require_on_table(self.table, there)
                if rough:
                    self._require_no_wall(member, there)
                reach = there.radius + self.table.klik
                near = [e for e in others if math.dist(e.at, there.at) - e.radius <= reach]
                for other in near:
                    if overlaps(self.table, there, other):
                        raise Refused(
                            "FRM-7", "No room to turn: {name} is in the way.", name=other.name
                        )
                if near:
                    self.require_no_closer(member, there)

    def _require_no_wall(self, member: Miniature, there: Miniature) -> None:
        level = min(feet(self.table, member), feet(self.table, there))
        for piece in board(self.table).firm.overlapped(there.at, there.radius):
            if obstacle(piece, there, level) >= Height.CHEST and not (
                piece.standable
                and piece.height_k <= feet(self.table, member) == feet(self.table, there)
            ):
                raise _too_tall(piece.name)

    def require_no_closer(self, member: Miniature, there: Miniature) -> None:
        """MOV-6."""
        for enemy in crowding(self.table, there):
            if gap(there, enemy) < min(self.table.klik, gap(member, enemy)) - 2 * LIMIT_CM:
                raise too_close(enemy)

    def require_halt(self, at: Point, facing: float) -> None:
        """The block could end a move there, coming from where its members stand."""
        members = self.stand(at, facing)
        for there in members:
            require_room(self.table, there)
        if not self.engages(members):
            for there in members:
                self.require_no_closer(self._members[there.id], there)

    def may_halt(self, at: Point, facing: float) -> bool:
        return allows(self.require_halt, at, facing)

    def run_to_contact(self, at: Point, facing: float, reach: float) -> float:
        """How far it goes straight ahead before a member touches anyone."""
        bodies = [body(self.table, each) for each in self.table]
        for member in self.stand(at, facing):
            ahead = heading(member.at, facing, reach)
            met = [
                each
                for each in bodies
                if chord(member.at, ahead, each.at, each.radius + member.radius)
            ]
            if met:
                reach = math.dist(
                    member.at, sweep(board(self.table), member.at, ahead, member.radius, met)
                )
        return reach


def _too_tall(name: str) -> Refused:
    return Refused("FRM-7", "A formation cannot cross anything chest-high: {name}.", name=name)


def require_mobile(table: Table, unit: str) -> Group:
    formation = table.formation(unit)
    if formation is None:
        raise Refused("FRM-7", "{name} is not a formation.", name=table.unit(unit).name)
    if formation.figure == "circle":
        raise Refused("FRM-1", "A circle cannot move. Reform it first.")
    if foes_of(table, formation.id):
        raise Refused("FRM-7", "An engaged formation cannot move or pivot.")
    return formation


def plan_march(table: Table, order: orders.March) -> MarchPlan:
    formation = require_mobile(table, order.unit)
    total = sum(distance for distance, _ in order.legs)
    if not 0 < len(order.legs) <= MOST_LEGS or any(d <= OVERLAP_CM for d, _ in order.legs):
        raise Refused("FRM-7", "A formation goes straight ahead, and turns only after a step.")
    if any(abs(turn) > MOST_TURN for _, turn in order.legs):
        raise Refused("FRM-7", "A formation turns 45° at most after a step.")
    if total > 4 * sum(table.scenario.size_cm):
        raise Refused("BAS-1", "The base must stay on the table.")
    ground, step = Ground(table, formation, total), step_cm(table, formation)
    at, facing, paces = formation.at, formation.facing, []
    for index, (distance, turn) in enumerate(order.legs):
        end = snap(heading(at, facing, distance))
        costs = ground.straight(at, facing, end, step, index == 0, index == len(order.legs) - 1)
        ground.turn(end, facing, turn)
        for count, cost in enumerate(costs[:-1], 1):
            paces.append(Pace(step, 0, snap(heading(at, facing, count * step)), facing, cost))
        at, facing = end, snap_angle(facing + turn)
        paces.append(Pace(distance - step * (len(costs) - 1), turn, at, facing, costs[-1]))
    ground.require_halt(at, facing)
    return MarchPlan(
        unit=formation.id, path=(formation.at, *(p.at for p in paces)), paces=tuple(paces)
    )


def plan_block_charge(table: Table, order: orders.Charge, under_way: bool = False) -> MarchPlan:
    """COM-6 and FRM-13: straight ahead, until it strikes."""
    formation = table.groups[order.unit]
    members = table.standing(formation.id)
    enemies = targets_in(table, members, order.target)
    plan = MarchPlan(unit=formation.id, path=(formation.at,), paces=())
    if not (under_way and foes_of(table, formation.id)):
        require_mobile(table, formation.id)
        reach = math.dist(formation.at, enemies[-1].at) + 1
        ground = Ground(table, formation, reach)
        run = ground.run_to_contact(formation.at, formation.facing, reach)
        there = ground.stand(heading(formation.at, formation.facing, run), formation.facing)
        struck = [
            foe for each in there for foe in engaged_with(ground.table, each) if foe in enemies
        ]
        if not struck:
            raise Refused(
                "FRM-13", "A formation charges straight ahead, and would not strike that."
            )
        if not under_way:
            require_run_up(table, nearest_first(members, struck), struck[0], run)
        plan = plan_march(table, orders.March(formation.id, ((run, 0),)))
    strike = orders.Attack(formation.id, order.target, order.weapon)
    return replace(plan, attack=plan_melee(arrived(table, plan), strike, charging=(formation.id,)))


def plan_rest(table: Table, plan: MarchPlan, done: int) -> MarchPlan:
    """ACT-2: what is left after so many paces, on the table as the reaction left it."""
    if plan.attack:
        charge = orders.Charge(plan.unit, plan.attack.target, plan.attack.weapon.id)
        return plan_block_charge(table, charge, under_way=True)
    return plan_march(table, orders.March(plan.unit, legs_of(plan.paces[done:])))
