"""What a scenario's story and the referee do between actions."""

from wartime_sim.engine.turn import Turn
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.rules import objectives, referee, triggers
from wartime_sim.rules.entrances import entrance


def watch(turn: Turn) -> None:
    """Note what the events so far have set off. It fires once the action is over."""
    if turn.table.scenario.triggers:
        turn.emit(*triggers.trodden(turn.table, turn.events))
    if turn.table.objectives:
        exits = (e.unit for e in turn.events if isinstance(e, ev.LeftTable) and e.cause == "exit")
        turn.emit(*objectives.settle(turn.table, frozenset(exits)))


def unfold(turn: Turn) -> bool:
    """Fire the next trigger or bring on a reserve that has its place, if there is one."""
    table = turn.table
    if firing := triggers.next_to_fire(table):
        turn.emit(*triggers.fire(table, *firing))
        return True
    events = entrance(table) if table.round else []
    turn.emit(*events)
    return bool(events)


def take_refereeing(turn: Turn, order: orders.Refereeing) -> None:
    table = turn.table
    if turn.stack:
        raise Refused("TAB-1", "The referee waits until the action is over.")
    match order:
        case orders.RefereePlace():
            turn.emit(*referee.place(table, order))
        case orders.RefereeAdd():
            turn.emit(*referee.add(table, order))
        case orders.RefereeSet():
            turn.emit(*referee.adjust(table, order))
        case orders.RefereeRoll():
            referee.require_dice(order)
            turn.emit(ev.Refereed("roll"))
            turn.roll("free", "", order.count, order.sides)
        case orders.RefereeDice():
            turn.emit(ev.Refereed("real_dice" if order.real else "program_dice"))
