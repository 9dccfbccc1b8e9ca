"""The turn manager: deployment, rounds and activations, and the loop that runs the frames."""

import random
from collections.abc import Iterable

from wartime_sim.engine import acting, options, shock, story
from wartime_sim.engine.combat import expose
from wartime_sim.engine.nerves import check_losses, check_will
from wartime_sim.engine.turn import Question, Turn
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.measures import snap_angle
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import EndReason, Table
from wartime_sim.rules import (
    blows,
    deployment,
    flight,
    magic,
    psychology,
    riding,
    rounds,
    scoring,
    squads,
    triggers,
)
from wartime_sim.rules.actions import Plan, plan_action, require_energy, require_open_to
from wartime_sim.rules.entrances import no_room
from wartime_sim.rules.formations import in_pieces
from wartime_sim.rules.traits import defined_traits


class ChoosePlace(Question, frozen=True):
    kind = "deploy"
    units: tuple[str, ...]

    def options(self, table: Table) -> Iterable[orders.Order]:
        for unit in self.units:
            yield from (orders.Deploy(unit, at) for at in deployment.spots(table, unit))

    def answer(self, turn: Turn, order: orders.Order) -> None:
        if not isinstance(order, orders.Deploy) or order.unit not in self.units:
            raise Refused("RND-4", "{side} must deploy a unit now.", side=_name(turn, self))
        turn.emit(*deployment.deploy(turn.table, order))


class ChooseUnit(Question, frozen=True):
    kind = "activate"
    units: tuple[str, ...]

    def options(self, table: Table) -> Iterable[orders.Order]:
        return map(orders.Activate, self.units)

    def answer(self, turn: Turn, order: orders.Order) -> None:
        if not isinstance(order, orders.Activate) or order.unit not in self.units:
            raise Refused(
                "RND-2", "{side} must activate a unit of REA {phase} now.",
                side=_name(turn, self), phase=rounds.phase_of(turn.table, self.units[0]),
            )  # fmt: skip
        _activate(turn, order.unit)


class ChooseAction(Question, frozen=True):
    kind = "act"
    unit: str

    def options(self, table: Table) -> Iterable[orders.Order]:
        return options.actions(table, self.unit)

    def shuffled(self, table: Table, draw: random.Random) -> Iterable[orders.Order]:
        return options.shuffled_actions(table, self.unit, draw)

    def _require_own(self, table: Table, unit: str) -> None:
        own = table.knows(unit) and table.unit_of(unit) == self.unit and table.standing(unit)
        if not own:
            raise self._not_now(table)

    def _not_now(self, table: Table) -> Refused:
        return Refused("RND-3", "It is the activation of {name}.", name=table.unit(self.unit).name)

    def plan(self, table: Table, order: orders.Order) -> Plan:
        if not isinstance(order, orders.Action):
            raise self._not_now(table)
        self._require_own(table, order.unit)
        plan = plan_action(table, order)
        require_open_to(table, plan)
        return plan

    def answer(self, turn: Turn, order: orders.Order) -> None:
        table = turn.table
        if isinstance(order, orders.EndActivation):
            turn.emit(*squads.end_activation(table))
        elif isinstance(order, orders.Face):
            turn.emit(*self._face(table, order))
        elif isinstance(order, orders.Regrouping):
            if order.unit != self.unit:
                raise self._not_now(table)
            turn.emit(*squads.regroup(table, order))
        else:
            plan = self.plan(table, order)
            require_energy(table, plan)
            acting.begin(turn, plan)

    def _face(self, table: Table, order: orders.Face) -> list[ev.Event]:
        if not table.knows(order.unit) or table.unit_of(order.unit) != self.unit:
            raise Refused("MOV-2", "A character turns only in its own activation.")
        if table.formation(order.unit):
            raise Refused("FRM-7", "A formation turns only after a step, or by pivoting.")
        for each in table.standing(order.unit):
            flight.require_may_face(table, each)
        return [ev.Turned(each.id, snap_angle(order.facing)) for each in table.standing(order.unit)]


def _name(turn: Turn, question: Question) -> str:
    return turn.table.scenario.side(question.side).name


def standing_question(table: Table) -> Question:
    """What is asked between actions, which the table alone decides."""
    if table.acting:
        return ChooseAction(table.unit(table.acting).side, table.acting)
    if units := deployment.next_to_deploy(table):
        return ChoosePlace(table.unit(units[0]).side, tuple(units))
    units = rounds.next_to_act(table)
    return ChooseUnit(table.unit(units[0]).side, tuple(units))


def take(turn: Turn, order: orders.Order) -> None:
    """Answer the pending question, and run on to the next."""
    if turn.table.result:
        raise Refused("RND-4", "The battle is over.")
    if isinstance(order, orders.EndBattle):
        _end(turn, "agreed")
    elif isinstance(order, orders.Concede):
        _concede(turn, order.side)
    elif isinstance(order, orders.Refereeing):
        story.take_refereeing(turn, order)
    else:
        question = turn.stack.pop() if turn.stack else standing_question(turn.table)
        assert isinstance(question, Question)
        question.answer(turn, order)
    run(turn)


def run(turn: Turn) -> None:
    while not turn.table.result:
        if not turn.stack:
            if not _advance(turn):
                return
        elif isinstance(frame := turn.stack[-1], Question):
            story.watch(turn)
            return
        else:
            turn.stack.pop()
            frame.run(turn)


def _advance(turn: Turn) -> bool:
    """Do the next thing that needs nobody's decision, if there is one."""
    turn.emit(*blows.succumbing(turn.table))
    turn.emit(*riding.set_down(turn.table))
    turn.emit(*flight.drift(turn.table))
    story.watch(turn)
    expose(turn)
    acting.CloseRanks().run(turn)
    for group in tuple(turn.table.groups) if turn.table.round else ():
        while group in turn.table.groups and (
            freed := squads.release(turn.table, turn.table.groups[group])
        ):
            turn.emit(*freed)
    if not triggers.ends_battle(turn.table) and story.unfold(turn):
        return True
    table = turn.table
    if reason := scoring.early_end(table):
        _end(turn, reason)
    elif table.acting:
        if table.standing(table.acting):
            return False
        turn.emit(ev.ActivationEnded(table.acting))
    elif units := deployment.next_to_deploy(table):
        if any(deployment.has_room(table, each) for each in units):
            return False
        turn.emit(*no_room(table, units[0]))
    elif units := rounds.next_to_act(table):
        if len(units) > 1:
            return False
        _activate(turn, units[0])
    else:
        _next_round(turn)
    return True


def _activate(turn: Turn, unit: str) -> None:
    turn.emit(ev.ActivationBegan(unit))
    table, formation = turn.table, turn.table.formation(unit)
    members = table.standing(unit)
    if any(trait.will_check for each in members for trait in defined_traits(table, each)):
        turn.emit(*psychology.owe(table, members[0].id, "trait"))
    if formation and in_pieces(table, formation):
        turn.emit(*psychology.owe(table, members[0].id, "in_pieces"))
    for debtor, cause in turn.table.will_owed:
        check_will(turn, debtor, cause)


def _next_round(turn: Turn) -> None:
    if turn.table.round:
        turn.emit(*scoring.zone_points(turn.table))
        last = turn.table.round >= turn.table.scenario.rounds
        if reason := scoring.early_end(turn.table) or ("rounds" if last else None):
            _end(turn, reason)
            return
    before = turn.table
    turn.emit(*magic.expiries(turn.table))
    turn.emit(rounds.refill(turn.table))
    sides = [side.id for side in turn.table.scenario.sides if side.id not in turn.table.conceded]
    turn.emit(ev.InitiativeSet(tuple(_initiative(turn, sides))))
    shock.at_round_start(turn)
    check_losses(turn, before)
    turn.emit(*triggers.arrivals(turn.table))


def _initiative(turn: Turn, sides: list[str]) -> list[str]:
    """RND-1: lowest first, and those who tie roll again among themselves."""
    if len(sides) == 1:
        return sides
    faces = {side: turn.roll("initiative", side) for side in sides}
    return [
        side
        for face in sorted(set(faces.values()))
        for side in _initiative(turn, [side for side in sides if faces[side] == face])
    ]


def _end(turn: Turn, reason: EndReason) -> None:
    turn.stack.clear()
    turn.emit(*(ev.AtOnceEnded(each.id, each.prepaid) for each in turn.table if each.at_once))
    standing = scoring.standing_teams(turn.table)  # the last one may yet collapse (WND-7)
    shock.at_battle_end(turn)
    turn.emit(*scoring.ending(turn.table, reason, standing))


def _concede(turn: Turn, side: str) -> None:
    table = turn.table
    if side in table.conceded or side not in [each.id for each in table.scenario.sides]:
        raise Refused("RND-4", "No side “{id}” is in the battle.", id=side)
    present = ("active", "undeployed", "reserve")
    leaving = [each.id for each in table if each.side == side and each.status in present]
    turn.emit(ev.Conceded(side), *(ev.LeftTable(unit, "conceded") for unit in leaving))
    if len(scoring.standing_teams(turn.table)) <= 1:
        _end(turn, "conceded")
    elif turn.stack:
        raise Refused("RND-4", "Finish the action before conceding.")
