"""Will and madness checks, which wait for the end of the action that caused them."""

from wartime_sim.engine.rolling import roll_now
from wartime_sim.engine.turn import Task, Turn
from wartime_sim.model import events as ev
from wartime_sim.model.table import Table, WillCause
from wartime_sim.rules import blows, psychology


class CheckNerves(Task, frozen=True):
    unit: str
    before: Table  # as the action found it
    # Owed by the move that this action interrupts, and so not yet due.
    deferred: tuple[tuple[str, WillCause], ...] = ()

    def run(self, turn: Turn) -> None:
        causes = psychology.melee_causes(self.before, turn.table, self.unit)
        for unit, cause in (*causes, *psychology.loss_causes(self.before, turn.table)):
            turn.emit(*psychology.owe(turn.table, unit, cause))
        for unit, cause in turn.table.will_owed:
            if (unit, cause) not in self.deferred:
                check_will(turn, unit, cause)


def check_losses(turn: Turn, before: Table) -> None:
    """SQD-8, for those who fall as a round begins: to shock, or as a spell ends."""
    for unit, cause in psychology.loss_causes(before, turn.table):
        turn.emit(*psychology.owe(turn.table, unit, cause))
        check_will(turn, unit, cause)


def check_will(turn: Turn, unit: str, cause: WillCause) -> None:
    if not turn.table[unit].active:
        return
    turn.emit(ev.WillCheckBegan(unit, cause))
    (will,) = roll_now(turn, psychology.will_check(turn.table, unit, cause))
    turn.emit(*psychology.will_result(turn.table, will))
    if will.passed:
        return
    (madness,) = roll_now(turn, psychology.madness_check(turn.table, will))
    if not madness.passed:
        turn.emit(*psychology.collapse(turn.table, unit, "PSY-2"))
    if madness.fumble:
        maluses = turn.table.scenario.maluses
        malus = turn.draw("malus", unit, maluses) if maluses else None
        members = psychology.bound(turn.table, unit)
        turn.emit(*(psychology.madden(each, malus) for each in members))
        for each in members:
            turn.emit(*blows.succumb(turn.table, turn.table[each.id]))
