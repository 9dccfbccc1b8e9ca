"""Answering reactions and FOR as the players have ordered, so that prompts do not nag."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wartime_sim.engine import options
from wartime_sim.engine.battle import Battle
from wartime_sim.engine.decision import Decision
from wartime_sim.engine.preview import Preview
from wartime_sim.model import events as ev
from wartime_sim.model.memory import by_identity
from wartime_sim.model.orders import Attack, Cast, Decline, Order, SpendFortune
from wartime_sim.model.standing import StandingOrder
from wartime_sim.model.table import Table
from wartime_sim.rules import areas, magic
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.checks import affordable
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.odds import odds, struck_unit
from wartime_sim.rules.reactions import Reactor

WORTH_ASKING_AGAIN = 10  # points of per cent above the best that was declined


class _Shot(NamedTuple):
    order: Attack | Cast
    per_cent: float  # to wound, or for a spell to take hold
    safe: bool  # to give unasked: it is an attack, and no area falls on its own team
    early: bool  # it would be paid for with the ENE of an activation still to come


@dataclass
class _Declined:
    """The best odds that a side has turned down at a prompt."""

    lately: float | None = None  # in this activation
    # In this round, by each who was keeping its ENE for its own activation.
    early: dict[str, float] = field(default_factory=dict)

    def add(self, shots: Sequence[_Shot]) -> None:
        self.lately = max([self.lately or 0.0, *(shot.per_cent for shot in shots)])
        for shot in shots:
            if shot.early:
                self.early[shot.order.unit] = max(self.early.get(shot.order.unit, 0), shot.per_cent)

    def outdone_by(self, shot: _Shot) -> bool:
        bars = (self.lately, self.early.get(shot.order.unit) if shot.early else None)
        return all(
            bar is None or shot.per_cent >= round(bar + WORTH_ASKING_AGAIN, 6) for bar in bars
        )


# Each unit that could react, with its attacks: none if it could only step.
_Chance = dict[str, list[_Shot]]


class StandingOrders:
    def __init__(
        self, battle: Battle, given: dict[str, StandingOrder], bots: Container[str] = ()
    ) -> None:
        """The sides in `bots` answer for themselves."""
        self._battle, self._bots = battle, bots
        self.given = given
        # By the step that answers each. `answer` sees every decision, so after an undo an entry
        # is replaced before it can be read.
        self._chances: dict[int, _Chance] = {}

    def __getitem__(self, unit: str) -> StandingOrder:
        return self.given.get(unit, StandingOrder())

    def answer(self) -> Order | None:
        """The order for the pending decision, or None if its player must give it."""
        decision = self._battle.pending
        if decision and decision.side in self._bots:
            self._chances.pop(len(self._battle.steps), None)
            return None
        if decision and decision.rolls:
            return self._answer_fortune(decision)
        if decision is None or decision.kind != "react":
            return None
        chance = self._chances[len(self._battle.steps)] = _chance(decision)
        asking = self._asking(chance, self._declined(decision.side))
        # A question with one answer is not asked.
        if asking and any(each.miniature.id in asking for each in able_reactors(decision)):
            return None
        best = max(self._firing(chance), key=lambda shot: shot.per_cent, default=None)
        return best.order if best else Decline()

    def threats(self, preview: Preview) -> list[str]:
        """Those who would fire, or be asked to, if the previewed order were given."""
        units = []
        for decision in preview.reactions:
            chance = _chance(decision)
            if decision.side in self._bots:
                units += [unit for unit, shots in chance.items() if shots]
                continue
            units += self._asking(chance, self._declined(decision.side))
            units += [shot.order.unit for shot in self._firing(chance)]
        return list(dict.fromkeys(units))

    def _answer_fortune(self, decision: Decision) -> Order | None:
        checks = [roll.check for roll in decision.rolls]
        if any(self[check.unit].fortune == "ask" for check in checks):
            return None
        wanted = [
            die
            for die, check in enumerate(checks)
            if self[check.unit].fortune == "defend" and check.purpose == "defense"
        ]
        dice = affordable(decision.table, decision.rolls, wanted)
        return SpendFortune(dice if len(checks) > 1 else ()) if dice else Decline()

    def _asking(self, chance: _Chance, declined: _Declined) -> list[str]:
        return [
            unit
            for unit, shots in chance.items()
            if self[unit].reaction == "always"
            or (self[unit].reaction == "ask" and any(map(declined.outdone_by, shots)))
        ]

    def _firing(self, chance: _Chance) -> list[_Shot]:
        return [
            shot
            for unit, shots in chance.items()
            for shot in shots
            if self[unit].reaction == "fire" and shot.safe and shot.per_cent >= self[unit].fire_at
        ]

    def _declined(self, side: str) -> _Declined:
        """It is worked out from the steps, so that it survives undo.

        They do not say who declined, so the policy is run over them again to tell a prompt from an
        automatic answer. A resume forgets earlier activations, which are slow to work out again.
        """
        declined = _Declined()
        activations = _declines(self._battle.steps, side)
        for steps in activations:
            declined.lately = None
            for step in steps:
                known = step in self._chances or steps is activations[-1]
                chance = self._chance_at(step) if known else {}
                if self._asking(chance, declined):
                    willing = (unit for unit in chance if self[unit].reaction != "hold")
                    declined.add([shot for unit in willing for shot in chance[unit]])
        return declined

    def _chance_at(self, step: int) -> _Chance:
        if step not in self._chances:  # answered before the battle was resumed
            battle = self._battle
            decision = Battle.resume(battle.scenario, battle.seed, battle.steps[:step]).pending
            self._chances[step] = _chance(decision) if decision else {}
        return self._chances[step]


def _declines(steps: Sequence[ev.Step], side: str) -> list[list[int]]:
    """For each activation of this round, the steps in which a side let a reaction pass."""
    found: list[list[int]] = [[]]
    declining = ev.ReactionDeclined(side)
    for number in reversed(range(len(steps))):
        for event in reversed(steps[number].events):
            if isinstance(event, ev.RoundBegan):
                return found
            if isinstance(event, ev.ActivationBegan):
                found.insert(0, [])
            elif event == declining:
                found[0].insert(0, number)
    return found


@by_identity(2)
def able_reactors(decision: Decision) -> list[Reactor]:
    """Less the steps that cannot be taken after all, for lack of room or of ENE."""
    checked = (
        each._replace(may_step=each.may_step and any(options.steps(decision.table, each.miniature)))
        for each in decision.reactors
    )
    return [e for e in checked if e.attacks or e.spells or e.may_step or e.may_drive]


def _chance(decision: Decision) -> _Chance:
    return {
        each.miniature.id: [
            *(_shot(decision.table, plan) for plan in each.attacks),
            *(_spell(decision.table, order) for order in each.spells),
        ]
        for each in decision.reactors
    }


def _spell(table: Table, order: Cast) -> _Shot:
    deed = magic.plan_cast(table, order, reaction=True)
    assert isinstance(deed, Deed)
    return _Shot(order, round(100 * deed.chance, 6), False, not table[order.unit].activated)


def _shot(table: Table, plan: AttackPlan) -> _Shot:
    assert plan.target is not None
    under = areas.under(table, plan) if plan.weapon.area else []
    team = table[plan.unit].team
    return _Shot(
        Attack(plan.unit, plan.target, plan.weapon.id),
        round(100 * odds(table, plan, struck_unit(table, plan)).to_wound, 6),
        all(each.sheltered or each.miniature.team != team for each in under),
        not table[plan.unit].activated,
    )
