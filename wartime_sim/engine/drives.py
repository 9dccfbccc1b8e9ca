"""A drive, step by step."""

from collections.abc import Iterable

from msgspec.structs import replace

from wartime_sim.engine import combat, reacting
from wartime_sim.engine.turn import Question, Task, Turn
from wartime_sim.engine.walks import goes_on
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.rules import driving
from wartime_sim.rules.driving import DrivePlan
from wartime_sim.rules.together import require_pool
from wartime_sim.rules.walking import may_pause


def drive(turn: Turn, plan: DrivePlan) -> None:
    turn.emit(ev.ActionBegan(plan.unit, "drive", reaction=plan.reaction))
    turn.then(Driving(plan))


class Driving(Task, frozen=True):
    """It goes on to the next place where it could halt."""

    plan: DrivePlan
    done: int = 0  # paces

    def run(self, turn: Turn) -> None:
        plan, table, done = self.plan, turn.table, self.done + 1
        while done < len(plan.paces) and not may_pause(table, table[plan.mover], plan.path[done]):
            done += 1
        cost = sum(each.difficulty for each in plan.paces[self.done : done]) * plan.price
        turn.emit(ev.EnergySpent(plan.unit, cost), *driving.driven(table, plan, self.done, done))
        combat.expose(turn)
        if done < len(plan.paces):
            onward, seen = replace(self, done=done), list(dict.fromkeys((plan.unit, plan.mover)))
            if not reacting.pause(turn, seen, DriveOn(onward, turn.table)):
                turn.then(onward)


class DriveOn(Task, frozen=True):
    drive: Driving
    paused: Table

    def run(self, turn: Turn) -> None:
        plan, table = self.drive.plan, turn.table
        driver = table[plan.unit]
        if table == self.paused:  # everyone declined
            turn.then(self.drive)
        elif driver.active and table.acting == table.unit_of(driver.id):
            try:
                rest = driving.plan_rest(table, plan, self.drive.done)
                require_pool(driver, rest.energy)
                turn.then(OfferToDriveOn(driver.side, rest))
            except Refused as refused:
                turn.emit(ev.MoveStopped(plan.mover, refused.rule))


class OfferToDriveOn(Question, frozen=True):
    kind = "continue"
    rest: DrivePlan

    def options(self, table: Table) -> Iterable[orders.Order]:
        return (orders.Decline(), orders.GoOn())

    def answer(self, turn: Turn, order: orders.Order) -> None:
        if goes_on(turn, order, self.rest.mover):
            turn.then(Driving(self.rest))
