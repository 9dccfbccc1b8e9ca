"""Which question is being asked, if any."""

from functools import partial

from wartime_sim.model import orders
from wartime_sim.model.measures import length, shown_kliks
from wartime_sim.rules.driving import DrivePlan
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.appraisal import paths_of
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.dice_prompts import DivideDraft, FortuneDraft
from wartime_sim.ui.battle.prompt import Prompt
from wartime_sim.ui.battle.reaction_prompt import reaction_prompt
from wartime_sim.ui.battle.roll_prompt import RollDraft
from wartime_sim.ui.dialogs import Option


def prompt(controls: Controls) -> Prompt | None:
    decision, table = controls.decision, controls.table
    if decision is None:
        return None
    if controls.answer is None and decision.kind in ("fortune", "divide"):
        controls.answer = (FortuneDraft if decision.rolls else DivideDraft)(controls, decision)
    if controls.answer is None and decision.throw:
        controls.answer = RollDraft(controls, decision)
    if draft := controls.draft or controls.answer:
        shown = draft.shown
        warning = controls.why(shown.refusal) if shown and shown.refusal and not shown.about else ""
        asked = draft.prompt()
        return asked._replace(warning=warning) if asked else None
    if decision.actor:
        return reaction_prompt(controls, decision, decision.actor)
    if rest := decision.rest:
        distance = shown_kliks(max(map(length, paths_of(rest))), table.klik)
        text = tr("The rest is {k} K, for {cost} ENE.", k=distance, cost=rest.energy)
        go = Option("go", tr("Go on"), partial(controls.give, orders.GoOn()))
        stop = Option("decline", tr("Stop here"), partial(controls.give, orders.Decline()))
        name = terms.unit_name(rest.unit, table)
        title = tr("Does {name} go on?", name=name)
        if isinstance(rest, DrivePlan) and table[rest.unit].aboard:
            title = tr("Does {name} drive on?", name=name)
        return Prompt(decision.side, title, text, (stop, go))
    return None
