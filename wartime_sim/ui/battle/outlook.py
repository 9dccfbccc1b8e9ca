"""The table that the next order is judged on: as it is, or as queued actions will leave it."""

from functools import cached_property

from wartime_sim.engine.options import deeds_at_hand
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.play.session import Session
from wartime_sim.rules import actions, at_once
from wartime_sim.rules.routing import Navigator
from wartime_sim.text.language import signed, tr
from wartime_sim.ui.battle.appraisal import appraise, describe_plan, opening
from wartime_sim.ui.battle.intent import Intent


class Outlook:
    """It lasts for one decision, and remembers what it has worked out."""

    has_moved = False  # a move is among the actions queued

    def __init__(self, session: Session) -> None:
        self.session, self.table = session, session.battle.table
        self.kind = session.battle.pending.kind if session.battle.pending else None
        self._appraised: dict[orders.Action, Intent] = {}
        self._at_hand: dict[str, list[orders.Action]] = {}
        self._navigators: dict[str, Navigator] = {}

    def appraise(self, order: orders.Action) -> Intent:
        return appraise(self.session, order)

    def recall(self, order: orders.Action) -> Intent:
        """The same, for a button that is drawn again and again. The intent is not to be changed."""
        if order not in self._appraised:
            self._appraised[order] = self.appraise(order)
        return self._appraised[order]

    def at_hand(self, unit: str) -> list[orders.Action]:
        if unit not in self._at_hand:
            members = self.table.standing(unit)
            self._at_hand[unit] = [d for each in members for d in deeds_at_hand(self.table, each)]
        return self._at_hand[unit]

    def navigator(self, unit: str) -> Navigator:
        if unit not in self._navigators:
            self._navigators[unit] = Navigator(self.table, self.table[unit])
        return self._navigators[unit]


class Queue(Outlook):
    """ACT-4: one miniature's actions, lined up to be given as one order."""

    def __init__(self, session: Session, unit: str, lined: tuple[orders.Single, ...] = ()) -> None:
        super().__init__(session)
        self.unit, self.lined = unit, lined
        self.has_moved = any(isinstance(each, orders.Move) for each in lined)
        self._count = max(2, len(lined) + 1)  # with the one that is being pointed at
        self.table = self._foresee(self._count)[1]

    def _foresee(self, count: int) -> tuple[list[Intent], Table]:
        table, intents = self.session.battle.table.changing(self.unit, at_once=count), []
        for order in self.lined:
            plan, intent = actions.plan_action(table, order), opening(order, table)
            assert isinstance(plan, at_once.Part)
            describe_plan(intent, table, plan)
            intent.before, intent.watchers = table, ()
            intents.append(intent)
            left = table[self.unit].energy - plan.energy
            table = at_once.gone_well(table, plan).changing(self.unit, energy=left)
        return intents, table

    @cached_property
    def intents(self) -> list[Intent]:
        """Of those lined up, as they would go if no more were added."""
        return self._foresee(len(self.lined) if len(self.lined) > 1 else 0)[0]

    @property
    def order(self) -> orders.Action | None:
        if len(self.lined) > 1:
            return orders.AtOnce(self.unit, self.lined)
        return self.lined[0] if self.lined else None

    def appraise(self, order: orders.Action) -> Intent:
        battle, intent = self.session.battle, opening(order, self.table)
        assert battle.pending is not None
        intent.before = self.table
        try:
            part = actions.plan_action(self.table, order)
            if not (isinstance(order, orders.Single) and isinstance(part, at_once.Part)):
                raise Refused("ACT-4", "That is an action by itself.")
            together = orders.AtOnce(self.unit, (*self.lined, order))
            whole = battle.pending.plan(together if self.lined else order)
            assert whole is not None
            describe_plan(intent, self.table, part)
            actions.require_energy(battle.table, whole)
        except Refused as refused:
            intent.refusal = refused
            return intent
        intent.order = order
        words = tr(
            "Click to queue it. With {n} actions, every check is at {penalty}.",
            n=self._count, penalty=signed(-self._count),
        )  # fmt: skip
        intent.notes.insert(0, (words, "gold"))
        return intent
