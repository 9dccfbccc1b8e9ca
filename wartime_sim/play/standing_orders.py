"""Answering reactions and FOR as the players have ordered, so that prompts do not nag."""

from collections.abc import Sequence
from typing import NamedTuple

from wartime_sim.engine.battle import Battle
from wartime_sim.engine.decision import Decision
from wartime_sim.engine.preview import Preview
from wartime_sim.model import events as ev
from wartime_sim.model.orders import Attack, Cast, Decline, Order, SpendFortune
from wartime_sim.model.standing import StandingOrder
from wartime_sim.model.table import Table
from wartime_sim.rules import areas, magic
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.checks import affordable
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.odds import odds, struck_unit

WORTH_ASKING_AGAIN = 10  # points of per cent above the best that was declined


class _Shot(NamedTuple):
    order: Attack | Cast
    per_cent: float  # to wound, or for a spell to take hold
    safe: bool  # to give unasked: it is an attack, and no area falls on its own team


# Each unit that could react, with its attacks: none if it could only step.
_Chance = dict[str, list[_Shot]]


class StandingOrders:
    def __init__(self, battle: Battle, given: dict[str, StandingOrder]) -> None:
        self._battle = battle
        self.given = given
        # By the step that answers each. `answer` sees every decision, so after an undo an entry
        # is replaced before it can be read.
        self._chances: dict[int, _Chance] = {}

    def __getitem__(self, unit: str) -> StandingOrder:
        return self.given.get(unit, StandingOrder())

    def answer(self) -> Order | None:
        """The order for the pending decision, or None if a person must give it."""
        decision = self._battle.pending
        if decision and decision.rolls:
            return self._answer_fortune(decision)
        if decision is None or decision.kind != "react":
            return None
        chance = self._chances[len(self._battle.steps)] = _chance(decision)
        if self._asking(chance, self._best_declined(decision.side)):
            return None
        best = max(self._firing(chance), key=lambda shot: shot.per_cent, default=None)
        return best.order if best else Decline()

    def threats(self, preview: Preview) -> list[str]:
        """Those who would fire, or be asked to, if the previewed order were given."""
        units = []
        for decision in preview.reactions:
            chance = _chance(decision)
            units += self._asking(chance, self._best_declined(decision.side))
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

    def _asking(self, chance: _Chance, declined: float | None) -> list[str]:
        least = 0 if declined is None else round(declined + WORTH_ASKING_AGAIN, 6)
        return [
            unit
            for unit, shots in chance.items()
            if self[unit].reaction == "always"
            or (self[unit].reaction == "ask" and any(shot.per_cent >= least for shot in shots))
        ]

    def _firing(self, chance: _Chance) -> list[_Shot]:
        return [
            shot
            for unit, shots in chance.items()
            for shot in shots
            if self[unit].reaction == "fire" and shot.safe and shot.per_cent >= self[unit].fire_at
        ]

    def _best_declined(self, side: str) -> float | None:
        """The best odds that a side has turned down at a prompt in this activation.

        It is worked out from the steps, so that it survives undo and resume. They do not say who
        declined, so the policy is run over them again to tell a prompt from an automatic answer.
        """
        best = None
        for step in _declines(self._battle.steps, side):
            chance = self._chance_at(step)
            if self._asking(chance, best):
                willing = [unit for unit in chance if self[unit].reaction != "hold"]
                offered = [shot.per_cent for unit in willing for shot in chance[unit]]
                best = max([best or 0.0, *offered])
        return best

    def _chance_at(self, step: int) -> _Chance:
        if step not in self._chances:  # answered before the battle was resumed
            battle = self._battle
            decision = Battle.resume(battle.scenario, battle.seed, battle.steps[:step]).pending
            self._chances[step] = _chance(decision) if decision else {}
        return self._chances[step]


def _declines(steps: Sequence[ev.Step], side: str) -> list[int]:
    """The steps of the current activation in which a side let a reaction pass."""
    found: list[int] = []
    for number in reversed(range(len(steps))):
        events = steps[number].events
        if any(isinstance(event, ev.ActivationBegan) for event in events):
            break
        if ev.ReactionDeclined(side) in events:
            found.insert(0, number)
    return found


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
    return _Shot(order, round(100 * deed.chance, 6), safe=False)


def _shot(table: Table, plan: AttackPlan) -> _Shot:
    assert plan.target is not None
    under = areas.under(table, plan) if plan.weapon.area else []
    team = table[plan.unit].team
    return _Shot(
        Attack(plan.unit, plan.target, plan.weapon.id),
        round(100 * odds(table, plan, struck_unit(table, plan)).to_wound, 6),
        all(each.sheltered or each.miniature.team != team for each in under),
    )
