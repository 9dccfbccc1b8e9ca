"""Carrying out an action, and the reactions that pause or follow it (ACT-2)."""

from collections.abc import Iterable

from msgspec.structs import replace

from wartime_sim.engine import combat, options
from wartime_sim.engine.nerves import CheckNerves
from wartime_sim.engine.rolling import AfterRolls, roll_checks
from wartime_sim.engine.turn import Question, Task, Turn
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.measures import length, stretch
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.rules import blows, movement, psychology
from wartime_sim.rules.actions import Plan, enemy_sides, plan_action, reactors, require_energy
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.basics import engaged_with
from wartime_sim.rules.checks import opposed_winner
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.movement import MovePlan
from wartime_sim.rules.walking import last_pause, may_pause


def begin(turn: Turn, plan: Plan, reaction: bool = False) -> None:
    table = turn.table
    actor = table[plan.unit]
    nerves = CheckNerves(actor.id, table, table.will_owed if reaction else ())
    sides = () if reaction else enemy_sides(table, actor)
    turn.then(nerves, Reactions(actor.id, sides))
    match plan:
        case AttackPlan():
            name: ev.ActionName = "shoot" if plan.weapon.ranged else "fight"
            turn.emit(
                ev.ActionBegan(actor.id, name, plan.target, plan.weapon.name, plan.aim, reaction)
            )
            combat.attack(turn, plan)
        case Deed():
            turn.emit(plan.began, ev.EnergySpent(actor.id, plan.energy - plan.refund))
            if plan.reveals:
                combat.reveal(turn, actor.id)
            roll_checks(turn, plan.checks, Attempted(plan))
        case MovePlan():
            target = plan.attack.target if plan.attack else None
            using = plan.attack.weapon.name if plan.attack else ""
            turn.emit(ev.ActionBegan(actor.id, plan.action, target, using, reaction=reaction))
            roll_checks(turn, [plan.stealth] if plan.stealth else [], SetOff(plan))


def expose(turn: Turn, unit: str) -> None:
    """SEE-2: enemy contact gives the invisible away."""
    foes = engaged_with(turn.table, turn.table[unit])
    for each in (*foes, turn.table[unit]) if foes else ():
        combat.reveal(turn, each.id)


class Attempted(AfterRolls, frozen=True):
    deed: Deed

    def run(self, turn: Turn) -> None:
        deed, rolls = self.deed, self.rolls
        if deed.against:
            winner = opposed_winner(*rolls)
            turn.emit(ev.OpposedSettled(winner.check.unit if winner else None))
        if deed.succeeds(rolls):
            if deed.refund:
                turn.emit(ev.EnergySpent(deed.unit, deed.refund))
            turn.emit(*(deed.critical if deed.critical and rolls[0].critical else deed.success))
            for unit in (deed.unit, deed.began.target or deed.unit):
                turn.emit(*blows.succumb(turn.table, turn.table[unit]))
            expose(turn, deed.unit)
        else:
            turn.emit(*deed.failure)
            if deed.fall and rolls[0].fumble:
                turn.then(combat.Land(deed.fall))
        if deed.tests_will:
            turn.emit(*psychology.owe(turn.table, deed.unit, "action"))


class Reactions(Task, frozen=True):
    """The enemy sides that have not yet had their one reaction to the order under way."""

    actor: str
    sides: tuple[str, ...]
    silent: bool = False

    def run(self, turn: Turn) -> None:
        turn.then(*(MayReact(side, self.actor, self.silent) for side in self.sides))


def _reactions(turn: Turn) -> tuple[int, Reactions]:
    """Those of the innermost action, and where they wait on the stack."""
    return next(
        (index, frame)
        for index, frame in reversed(list(enumerate(turn.stack)))
        if isinstance(frame, Reactions)
    )


class MayReact(Task, frozen=True):
    side: str
    actor: str
    silent: bool

    def run(self, turn: Turn) -> None:
        if reactors(turn.table, self.side, turn.table[self.actor], self.silent):
            turn.then(OfferReaction(self.side, self.actor, self.silent))


class OfferReaction(Question, frozen=True):
    kind = "react"
    actor: str
    silent: bool

    def options(self, table: Table) -> Iterable[orders.Order]:
        yield orders.Decline()
        for each in reactors(table, self.side, table[self.actor], self.silent):
            for plan in each.attacks:
                yield orders.Attack(plan.unit, self.actor, plan.weapon.id)
            if each.may_step:
                yield from options.steps(table, each.miniature)

    def plan(self, table: Table, order: orders.Order) -> Plan:
        if not isinstance(order, orders.Attack | orders.Move):
            raise Refused("ACT-2", "First react with one attack or one step, or decline.")
        able = reactors(table, self.side, table[self.actor], self.silent)
        if order.unit not in [each.miniature.id for each in able]:
            raise Refused("ACT-2", "That miniature cannot react now.")
        if isinstance(order, orders.Attack) and order.target != self.actor:
            raise Refused(
                "ACT-2", "A reaction can only attack {name}.", name=table[self.actor].name
            )
        return plan_action(table, order, reaction=True)

    def answer(self, turn: Turn, order: orders.Order) -> None:
        if isinstance(order, orders.Decline):
            turn.emit(ev.ReactionDeclined(self.side))
            return
        plan = self.plan(turn.table, order)
        require_energy(turn.table, plan)
        begin(turn, plan, reaction=True)


class SetOff(AfterRolls, frozen=True):
    plan: MovePlan

    def run(self, turn: Turn) -> None:
        if self.rolls and self.rolls[0].passed:
            index, waiting = _reactions(turn)
            turn.stack[index] = replace(waiting, silent=True)
        turn.then(Walk(self.plan))


class Walk(Task, frozen=True):
    """The next step of a move.

    The base is only ever set down where a move could end, so it may lag behind the steps paid for.
    """

    plan: MovePlan
    stride: int = 0
    hurdle: int = 0  # how many of this step's checks are passed
    reached: float = 0  # cm along the path where the base stands

    def run(self, turn: Turn) -> None:
        plan = self.plan
        if self.stride == len(plan.strides):
            if plan.attack:
                combat.attack(turn, plan.attack)
            return
        stride = plan.strides[self.stride]
        if self.hurdle == 0 and plan.price:
            turn.emit(ev.EnergySpent(plan.unit, stride.difficulty * plan.price))
        if self.hurdle < len(stride.hurdles):
            roll_checks(turn, [movement.hurdle_check(turn.table, plan)], Vaulted(self))
            return
        onward = Walk(plan, self.stride + 1, 0, self.reached)
        last = onward.stride == len(plan.strides)
        if last or may_pause(turn.table, turn.table[plan.unit], stride.path[-1]):
            reached = length(plan.path) if last else plan.strides[onward.stride].start
            self.set_down(turn, reached)
            onward = replace(onward, reached=reached)
            if (plan.attack or not last) and _pause(turn, onward):
                return
        turn.then(onward)

    def set_down(self, turn: Turn, distance: float) -> None:
        walked = stretch(self.plan.path, self.reached, distance)
        facing = movement.facing_after(turn.table, self.plan, walked)
        turn.emit(ev.Moved(self.plan.unit, walked, facing))
        expose(turn, self.plan.unit)


class Vaulted(AfterRolls, frozen=True):
    """MOV-8."""

    walk: Walk

    def run(self, turn: Turn) -> None:
        walk, plan = self.walk, self.walk.plan
        if self.rolls[0].passed:
            turn.then(replace(walk, hurdle=walk.hurdle + 1))
            return
        ahead = stretch(plan.path, walk.reached, length(plan.path))
        wall = plan.strides[walk.stride].hurdles[walk.hurdle].start - walk.reached
        if distance := last_pause(turn.table, turn.table[plan.unit], ahead, wall):
            walk.set_down(turn, walk.reached + distance)
        turn.emit(ev.Unbalanced(plan.unit), ev.MoveStopped(plan.unit, "MOV-8"))


def _pause(turn: Turn, walk: Walk) -> bool:
    """Offer their reaction to the sides that have just come to see the mover."""
    index, waiting = _reactions(turn)
    mover = turn.table[walk.plan.unit]
    seeing = [side for side in waiting.sides if reactors(turn.table, side, mover, waiting.silent)]
    if seeing:
        rest = tuple(side for side in waiting.sides if side not in seeing)
        turn.stack[index] = replace(waiting, sides=rest)
        offers = [MayReact(side, mover.id, waiting.silent) for side in seeing]
        turn.then(*offers, Resume(walk, turn.table))
    return bool(seeing)


class Resume(Task, frozen=True):
    walk: Walk
    paused: Table

    def run(self, turn: Turn) -> None:
        plan, table = self.walk.plan, turn.table
        if table == self.paused:  # everyone declined
            turn.then(self.walk)
        elif table[plan.unit].active and table.acting == plan.unit:
            try:
                rest = movement.plan_rest(table, plan, self.walk.reached)
                require_energy(table, rest)
            except Refused as refused:
                turn.emit(ev.MoveStopped(plan.unit, refused.rule))
            else:
                turn.then(OfferToGoOn(table[plan.unit].side, rest))


class OfferToGoOn(Question, frozen=True):
    kind = "continue"
    rest: MovePlan

    def options(self, table: Table) -> Iterable[orders.Order]:
        return (orders.Decline(), orders.GoOn())

    def answer(self, turn: Turn, order: orders.Order) -> None:
        if isinstance(order, orders.GoOn):
            turn.then(Walk(self.rest))
        elif isinstance(order, orders.Decline):
            turn.emit(ev.MoveStopped(self.rest.unit, "ACT-2"))
        else:
            raise Refused("ACT-2", "First decide whether the move goes on.")
