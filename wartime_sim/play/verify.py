"""Checking a log by giving its orders again."""

from itertools import zip_longest

from wartime_sim.engine.battle import Battle
from wartime_sim.model.events import RULES_VERSION, Event, Step
from wartime_sim.model.phrase import Phrase, Refused, phrase
from wartime_sim.model.problems import Problem
from wartime_sim.play.loading import BattleLog


def verify(log: BattleLog) -> list[Problem]:
    """The first step that differs, and any damage. Under other rules, a difference only warns."""
    problems = []
    if cause := _first_difference(log):
        other_rules = log.rules_version != RULES_VERSION
        if other_rules:
            cause = phrase(
                "{difference} It was played under rules version {theirs}; this is version {ours}.",
                difference=cause,
                theirs=log.rules_version,
                ours=RULES_VERSION,
            )
        problems.append(Problem("", cause, warning=other_rules))
    if log.damage:
        problems.append(log.damage)
    return problems


def _first_difference(log: BattleLog) -> Phrase | None:
    battle = Battle(log.scenario, log.seed)
    battle.reseeds.update(log.reseeds)
    for number, logged in enumerate(log.steps):
        if number:
            if logged.order is None:
                return phrase("Step {step} has no order.", step=number)
            try:
                battle.apply(logged.order)
            except Refused as refused:
                return phrase(
                    "The order of step {step} is refused by {rule}: {why}",
                    step=number,
                    rule=refused.rule,
                    why=refused.why,
                )
        if battle.steps[-1] != logged:
            return _difference(number, logged, battle.steps[-1])
    return None


def _difference(number: int, logged: Step, again: Step) -> Phrase:
    for index, (theirs, ours) in enumerate(zip_longest(logged.events, again.events), 1):
        if theirs != ours:
            event: Event = theirs or ours
            return phrase(
                "Step {step} comes out differently, from its event {index} ({event}).",
                step=number,
                index=index,
                event=type(event).__name__,
            )
    return phrase("Step {step} comes out differently.", step=number)
