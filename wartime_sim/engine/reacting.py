"""Offering each enemy side its one reaction to an order (ACT-2)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from wartime_sim.engine import options
from wartime_sim.engine.turn import Question, Task, Turn
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.rules import driving
from wartime_sim.rules.actions import Plan, plan_action, require_energy
from wartime_sim.rules.reactions import anyone_may_react, noticed, reactor, reactors
from wartime_sim.rules.spellbook import casting_for


class Reactions(Task, frozen=True):
    """The enemy sides that have not yet had their reaction to the order under way."""

    actors: tuple[str, ...]
    sides: tuple[str, ...]
    silent: tuple[str, ...] = ()  # those of the actors who are moving silently

    def offers(self, sides: Iterable[str]) -> list["MayReact"]:
        return [MayReact(side, self.actors, self.silent) for side in sides]

    def run(self, turn: Turn) -> None:
        turn.then(*self.offers(self.sides))


def _waiting(turn: Turn) -> tuple[int, Reactions]:
    """Those of the innermost action, and where they are on the stack."""
    return next(
        (index, frame)
        for index, frame in reversed(list(enumerate(turn.stack)))
        if isinstance(frame, Reactions)
    )


def hush(turn: Turn, silent: Iterable[str]) -> None:
    index, waiting = _waiting(turn)
    turn.stack[index] = replace(waiting, silent=tuple(silent))


def pause(turn: Turn, movers: Sequence[str], resume: Task) -> bool:
    """Offer their reaction to the sides that have just come to see a mover, if any have."""
    index, waiting = _waiting(turn)
    seeing = [s for s in waiting.sides if anyone_may_react(turn.table, s, movers, waiting.silent)]
    if seeing:
        turn.stack[index] = replace(
            waiting, sides=tuple(s for s in waiting.sides if s not in seeing)
        )
        turn.then(*waiting.offers(seeing), resume)
    return bool(seeing)


class MayReact(Task, frozen=True):
    side: str
    actors: tuple[str, ...]
    silent: tuple[str, ...]

    def run(self, turn: Turn) -> None:
        if anyone_may_react(turn.table, self.side, self.actors, self.silent):
            turn.then(OfferReaction(self.side, self.actors, self.silent))


class OfferReaction(Question, frozen=True):
    kind = "react"
    actors: tuple[str, ...]
    silent: tuple[str, ...]

    def options(self, table: Table) -> Iterable[orders.Order]:
        yield orders.Decline()
        for each in reactors(table, self.side, self.actors, self.silent):
            for plan in each.attacks:
                yield orders.Attack(plan.unit, plan.target, plan.weapon.id)
            yield from each.spells
            if each.may_drive:
                yield from driving.steps(table, each.miniature)
            if each.may_step:
                yield from options.steps(table, each.miniature)

    def plan(self, table: Table, order: orders.Order) -> Plan:
        if not isinstance(order, orders.Attack | orders.Cast | orders.Move | orders.Drive):
            raise Refused("ACT-2", "First react with one attack, spell or step, or decline.")
        if table.knows(order.unit) and table.formation(order.unit):
            raise Refused("FRM-6", "A formation takes no out-of-turn actions.")
        watcher = table.miniatures.get(order.unit)
        if not (watcher and reactor(table, self.side, watcher, self.actors, self.silent)):
            raise Refused("ACT-2", "That miniature cannot react now.")
        if isinstance(order, orders.Cast):
            casting_for(table, order, reaction=True)  # says why, if that spell is no reaction
        if isinstance(order, orders.Attack | orders.Cast):
            seen = noticed(table, table[order.unit], self.actors, self.silent)
            if (
                not any(
                    order.target in (each.id, table.formation(each.id) and each.group)
                    for each in seen
                )
                or not order.target
            ):
                name = table.unit(table.unit_of(self.actors[0])).name
                raise Refused("ACT-2", "A reaction can only attack {name}.", name=name)
        return plan_action(table, order, reaction=True)

    def answer(self, turn: Turn, order: orders.Order) -> None:
        if isinstance(order, orders.Decline):
            turn.emit(ev.ReactionDeclined(self.side))
            return
        from wartime_sim.engine.acting import begin  # a reaction is an action inside an action

        plan = self.plan(turn.table, order)
        require_energy(turn.table, plan)
        begin(turn, plan, reaction=True)
