"""Moves, step by step: of one miniature, of a squad's members in turn, and of a formation."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.engine import combat, reacting, trays
from wartime_sim.engine.rolling import AfterRolls, roll_checks
from wartime_sim.engine.turn import Question, Task, Turn
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.measures import length, stretch
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.rules import marching, movement
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.basics import placed
from wartime_sim.rules.marching import MarchPlan
from wartime_sim.rules.melees import MeleePlan
from wartime_sim.rules.movement import MovePlan
from wartime_sim.rules.standing import overlaps
from wartime_sim.rules.together import SquadMove, require_pool, squad_move
from wartime_sim.rules.walking import last_pause, may_pause

Going = MovePlan | SquadMove | MarchPlan


def set_off(turn: Turn, plan: Going) -> None:
    if isinstance(plan, MarchPlan):
        turn.then(Marching(plan))
    else:
        moves = plan.moves if isinstance(plan, SquadMove) else (plan,)
        walk = Walk(plan.unit, tuple(map(Walker, moves)))
        roll_checks(turn, [move.stealth for move in moves if move.stealth], SetOff(walk))


def _strike(turn: Turn, attack: AttackPlan | MeleePlan | None) -> None:
    if isinstance(attack, MeleePlan):
        trays.melee(turn, attack)
    elif attack:
        combat.attack(turn, attack)


class Walker(Struct, frozen=True):
    """A base is only ever set down where a move could end, so it may lag behind its steps."""

    plan: MovePlan
    stride: int = 0
    hurdle: int = 0  # how many of this step's checks are passed
    paid: int = 0  # how many steps
    reached: float = 0  # cm along the path where the base stands

    @property
    def walked(self) -> bool:
        return self.stride == len(self.plan.strides)

    def pay(self, turn: Turn, strides: int) -> "Walker":
        owed = sum(each.difficulty for each in self.plan.strides[self.paid : strides])
        if owed * self.plan.price:
            turn.emit(ev.EnergySpent(self.plan.unit, owed * self.plan.price))
        return replace(self, paid=strides)

    def set_down(self, turn: Turn, distance: float) -> "Walker":
        path = stretch(self.plan.path, self.reached, distance)
        turn.emit(
            ev.Moved(self.plan.unit, path, movement.facing_after(turn.table, self.plan, path))
        )
        return replace(self, reached=distance)

    def arrive(self, turn: Turn) -> "Walker":
        return self.pay(turn, self.stride).set_down(turn, length(self.plan.path))

    def stop_short(self, turn: Turn, before: float) -> None:
        ahead = stretch(self.plan.path, self.reached, length(self.plan.path))
        if distance := last_pause(
            turn.table, turn.table[self.plan.unit], ahead, before - self.reached
        ):
            self.set_down(turn, self.reached + distance)

    def blockers(self, table: Table) -> set[str]:
        """Squadmates who are still standing where it is to end."""
        there = placed(table[self.plan.unit], self.plan.path[-1])
        mates = table.standing(table.unit_of(there.id))
        return {each.id for each in mates if each.id != there.id and overlaps(table, there, each)}


class Walk(Task, frozen=True):
    """The first walker takes a step, and goes to the back of the line."""

    unit: str
    walkers: tuple[Walker, ...]

    def run(self, turn: Turn) -> None:
        if not self.walkers:
            return
        walker, *others = self.walkers
        plan, table = walker.plan, turn.table
        if walker.walked and (plan.attack or not plan.strides) and not walker.blockers(table):
            _strike(turn, plan.attack)
            return
        if all(each.walked and each.blockers(table) for each in self.walkers):
            self._untangle(turn)
            return
        if not walker.walked:
            if walker.hurdle < len(plan.strides[walker.stride].hurdles):
                vaulting = replace(self, walkers=(walker.pay(turn, walker.stride + 1), *others))
                roll_checks(turn, [movement.hurdle_check(turn.table, plan)], Vaulted(vaulting))
                return
            walker = replace(walker, stride=walker.stride + 1, hurdle=0)
        behind = [walker]
        if walker.walked and not walker.blockers(table):
            walker = walker.arrive(turn)
            behind = [walker] if plan.attack else []
        elif not walker.walked and may_pause(
            table, table[plan.unit], plan.strides[walker.stride].path[0]
        ):
            behind = [
                walker.pay(turn, walker.stride).set_down(turn, plan.strides[walker.stride].start)
            ]
        onward = replace(self, walkers=(*others, *behind))
        moved = turn.table is not table
        combat.expose(turn)
        if not (
            moved
            and onward.walkers
            and reacting.pause(turn, [plan.unit], Resume(onward, turn.table))
        ):
            turn.then(onward)

    def _untangle(self, turn: Turn) -> None:
        """Those who wait on each other change places at once; any other stops short."""
        waiting = {each.plan.unit: each for each in self.walkers}
        while stuck := [e for e in waiting.values() if e.blockers(turn.table) - waiting.keys()]:
            walker = waiting.pop(stuck[0].plan.unit)
            walker.pay(turn, walker.stride).stop_short(turn, length(walker.plan.path))
            turn.emit(ev.MoveStopped(walker.plan.unit, "BAS-1"))
        for walker in waiting.values():
            walker.arrive(turn)

    def rest(self, table: Table) -> Going:
        """ACT-2: what can still be walked and paid for. Raises the first refusal if nothing can."""
        movers = {each.plan.unit for each in self.walkers if table[each.plan.unit].active}
        moves, refusal = [], Refused("ACT-2", "That move goes nowhere.")
        for walker in (each for each in self.walkers if each.plan.unit in movers):
            try:
                move = movement.plan_rest(
                    table, walker.plan, walker.reached, list(movers - {walker.plan.unit})
                )
                require_pool(table[move.unit], move.energy)
                moves.append(move)
            except Refused as refused:
                refusal = refused
        if not moves:
            raise refusal
        return squad_move(self.unit, moves) if self.unit in table.groups else moves[0]


class SetOff(AfterRolls, frozen=True):
    walk: Walk

    def run(self, turn: Turn) -> None:
        if self.rolls:
            reacting.hush(turn, [roll.check.unit for roll in self.rolls if roll.passed])
        turn.then(self.walk)


class Vaulted(AfterRolls, frozen=True):
    """MOV-8."""

    walk: Walk

    def run(self, turn: Turn) -> None:
        walker, *others = self.walk.walkers
        if self.rolls[0].passed:
            others.insert(0, replace(walker, hurdle=walker.hurdle + 1))
        else:
            walker.stop_short(turn, walker.plan.strides[walker.stride].hurdles[walker.hurdle].start)
            turn.emit(ev.Unbalanced(walker.plan.unit), ev.MoveStopped(walker.plan.unit, "MOV-8"))
        turn.then(replace(self.walk, walkers=tuple(others)))


class Marching(Task, frozen=True):
    """A formation goes on to the next place where it could halt."""

    plan: MarchPlan
    done: int = 0  # paces

    @property
    def unit(self) -> str:
        return self.plan.unit

    def run(self, turn: Turn) -> None:
        plan, table = self.plan, turn.table
        if self.done == len(plan.paces):
            _strike(turn, plan.attack)
            return
        formation = table.groups[plan.unit]
        ground = marching.Ground(table, formation, length(plan.path))
        for done, pace in enumerate(plan.paces[self.done :], self.done + 1):
            if done == len(plan.paces) or ground.may_halt(pace.at, pace.facing):
                break
        cost = sum(each.difficulty for each in plan.paces[self.done : done])
        path = plan.path[self.done : done + 1]
        turn.emit(ev.EnergySpent(plan.unit, cost), marching.marched(formation, path, pace.facing))
        combat.expose(turn)
        onward, more = Marching(plan, done), plan.attack or done < len(plan.paces)
        if not (more and reacting.pause(turn, list(formation.slots), Resume(onward, turn.table))):
            turn.then(onward)

    def rest(self, table: Table) -> Going:
        rest = marching.plan_rest(table, self.plan, self.done)
        require_pool(min(table.standing(self.unit), key=lambda each: each.energy), rest.energy)
        return rest


class Resume(Task, frozen=True):
    move: Walk | Marching
    paused: Table

    def run(self, turn: Turn) -> None:
        unit, table = self.move.unit, turn.table
        if table == self.paused:  # everyone declined
            turn.then(self.move)
        elif table.knows(unit) and table.standing(unit) and table.acting == table.unit_of(unit):
            try:
                turn.then(OfferToGoOn(table.unit(unit).side, self._unpushed(table).rest(table)))
            except Refused as refused:
                turn.emit(ev.MoveStopped(unit, refused.rule))

    def _unpushed(self, table: Table) -> Walk | Marching:
        """MAG-1: whoever a spell has pushed off its path goes no further."""

        def in_place(unit: str) -> bool:
            return table.unit(unit).at == self.paused.unit(unit).at

        if isinstance(self.move, Walk):
            if walkers := tuple(each for each in self.move.walkers if in_place(each.plan.unit)):
                return replace(self.move, walkers=walkers)
        elif in_place(self.move.unit):
            return self.move
        raise Refused("MAG-1", "That move goes nowhere.")


class OfferToGoOn(Question, frozen=True):
    kind = "continue"
    rest: Going

    def options(self, table: Table) -> Iterable[orders.Order]:
        return (orders.Decline(), orders.GoOn())

    def answer(self, turn: Turn, order: orders.Order) -> None:
        if goes_on(turn, order, self.rest.unit):
            set_off(turn, self.rest)


def goes_on(turn: Turn, order: orders.Order, mover: str) -> bool:
    """ACT-2: the answer to an offer to go on."""
    if isinstance(order, orders.Decline):
        turn.emit(ev.MoveStopped(mover, "ACT-2"))
    elif not isinstance(order, orders.GoOn):
        raise Refused("ACT-2", "First decide whether the move goes on.")
    return isinstance(order, orders.GoOn)
