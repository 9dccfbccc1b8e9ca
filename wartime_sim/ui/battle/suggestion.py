"""What the tactician would do, shown on the table and given with one click."""

from dataclasses import replace as changed

from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.table import Table
from wartime_sim.rules.deployment import deploy
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.appraisal import names, out_of_structure, stand_ghost, stand_group
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.intent import Intent, Note
from wartime_sim.ui.battle.prompt import Draft, Prompt
from wartime_sim.ui.battle.squad_drafts import yet_to_act
from wartime_sim.ui.canvas import Action
from wartime_sim.ui.dialogs import Option


class Suggestion(Draft):
    def __init__(self, controls: Controls, order: orders.Order, taken: Action) -> None:
        assert controls.decision is not None
        self._controls, self.order, self._side = controls, order, controls.decision.side
        self._taken = taken
        table, unit = controls.table, getattr(order, "unit", None)
        if isinstance(order, orders.Action):
            self.shown = shown = changed(controls.appraise(order))
            shown.notes = [_with_followers(each, table) for each in shown.notes]
            if _finishes_off(order, table):
                shown.notes.append((tr("It is down, but a friend could revive it."), "dim"))
            target = f" → {terms.unit_name(shown.about, table)}" if shown.about else ""
            self._words = f"{terms.unit_name(order.unit, table)}: {shown.title}{target}"
        else:
            self._words = _advice(order, table, controls.decision.kind)
            self.shown = self._ghost(order)
        if unit:
            self.picked = (unit,)
            controls.inspect(unit)

    def _ghost(self, order: orders.Order) -> Intent | None:
        table = self._controls.table
        if isinstance(order, orders.Face):
            at = table[order.unit].at
            return Intent(tr("Turn"), order.unit, order, ghost=at, facing=order.facing)
        if not isinstance(order, orders.Deploy):
            return None
        intent = Intent(self._words, order.unit, order)
        after = fold(table, deploy(table, order))
        if order.unit in table.groups:
            stand_group(intent, after, order.unit)
        else:
            stand_ghost(intent, table, table[order.unit], order.at)
            intent.facing = after[order.unit].facing
        return intent

    def _take(self) -> None:
        self._controls.give(self.order)
        self._taken()

    def key(self, name: str) -> bool:
        """End's own key takes the advice to end."""
        if ends := name == "space" and isinstance(self.order, orders.EndActivation):
            self._take()
        return ends

    def prompt(self) -> Prompt:
        answers = (
            Option("cancel", tr("Cancel"), self._controls.cancel),
            Option("take-advice", tr("Do it"), self._take),
        )
        return Prompt(self._side, tr("The tactician suggests"), self._words, answers)


def _finishes_off(order: orders.Order, table: Table) -> bool:
    victim = table.miniatures.get(order.target or "") if isinstance(order, orders.Attack) else None
    return victim is not None and victim.status == "unconscious"


def _with_followers(note: Note, table: Table) -> Note:
    """A member that goes ahead of its squad is not being sent off alone."""
    if note == out_of_structure() and len(yet_to_act(table)) > 1:
        return tr("The others are to follow, so that the squad stays together."), "dim"
    return note


def _advice(order: orders.Order, table: Table, kind: str) -> str:
    name = terms.unit_name(getattr(order, "unit", ""), table)
    match order:
        case orders.Deploy():
            return tr("Deploy {name} here", name=name)
        case orders.Activate():
            return tr("Activate {name}", name=name)
        case orders.Face():
            return tr("Turn {name} to face this way", name=name)
        case orders.ActByCharacter():
            return tr("Have the members of {name} act one after another", name=name)
        case orders.Join(squad=squad):
            return f"{name}: " + tr("Join {name}", name=terms.unit_name(squad, table))
        case orders.Split(members=members):
            return tr("Split off: {names}", names=terms.roll_call(members, table))
        case orders.Dissolve():
            return tr("Break up the ranks of {name}", name=name)
        case orders.Divide(dice=dice):
            shares = ", ".join(f"{names(table, [enemy])} ×{count}" for enemy, count in dice)
            return tr("Divide the dice: {shares}", shares=shares)
        case orders.SpendFortune():
            return tr("Spend FOR to roll again")
        case orders.GoOn():
            return tr("Go on")
        case orders.Decline():
            declined = {"react": tr("Do not react"), "continue": tr("Stop here")}
            return declined.get(kind, tr("Keep the FOR, and let the roll stand"))
    return tr("End the activation")
