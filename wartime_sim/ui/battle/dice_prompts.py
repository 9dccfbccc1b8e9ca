"""Questions about dice: which to roll again with FOR, and how to divide a formation's."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM
from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.rules import melees
from wartime_sim.rules.basics import fighter_of
from wartime_sim.rules.blows import Blow, wounds_from
from wartime_sim.rules.checks import affordable, fortune_purse
from wartime_sim.rules.formations import side_struck
from wartime_sim.rules.traits import attribute
from wartime_sim.text import terms
from wartime_sim.text.language import tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.check_rows import check_summary
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.odds_blocks import percent
from wartime_sim.ui.battle.prompt import Draft, Prompt
from wartime_sim.ui.battle.standing_dialog import standing_option
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option

_IN_A_ROW = 10


def _stake(decision: Decision) -> str:
    """What a failed defence costs if it stands. Detailed wounds have further dice to roll."""
    blow, table = decision.at_stake, decision.table
    if not isinstance(blow, Blow) or table.scenario.rules.wounds != "classic":
        return ""
    victim, wounds = table[blow.victim], wounds_from(blow, decision.rolls[0])
    words = trn("If it stands: {n} wound.", "If it stands: {n} wounds.", wounds)
    if (
        victim.active
        and not table.formation(victim.id)
        and victim.wounds + wounds >= attribute(table, victim, "con")
    ):
        words += " " + tr("{name} would be down.", name=terms.unit_name(victim.id, table))
    return "\n" + words


class FortuneDraft(Draft):
    """The dice with the best second chance are chosen to begin with."""

    def __init__(self, controls: Controls, decision: Decision) -> None:
        self._controls, self._decision, self._rolls = controls, decision, decision.rolls
        best = sorted(range(len(self._rolls)), key=lambda die: -self._rolls[die].check.chance)
        self._chosen = affordable(decision.table, self._rolls, best)

    def prompt(self) -> Prompt:
        controls, decision, table = self._controls, self._decision, self._decision.table
        first, several = self._rolls[0], len(self._rolls) > 1
        roller = table[first.check.unit]
        purses = {
            fighter_of(table, table[e]): len(fortune_purse(table, table[e])) for e in decision.units
        }
        if several:
            text = tr(
                "Click the failed dice to roll again, at 1 FOR each. Spending any calls for a "
                "will check. FOR left: {fortune}.",
                fortune=sum(purses.values()),
            )
        else:
            text = tr(
                "{purpose}: rolled {face}, and needed {n} or less. A re-roll passes {chance} of "
                "the time, and calls for a will check. FOR left: {fortune}.",
                purpose=terms.purpose_name(first.check.purpose), face=first.face,
                n=first.check.passing_faces, chance=percent(first.check.chance),
                fortune=sum(purses.values()),
            )  # fmt: skip
            text += _stake(decision)
        spend = partial(
            controls.give, orders.SpendFortune(tuple(sorted(self._chosen)) if several else ())
        )
        label = (
            trn("Re-roll {n} die", "Re-roll {n} dice", len(self._chosen))
            if several
            else tr("Re-roll")
        )
        answers = (
            standing_option(controls, roller.id),
            Option("spend", label, spend if self._chosen else None),
            Option("decline", tr("Keep the roll"), partial(controls.give, orders.Decline())),
        )
        rows = tuple(partial(self._row, start) for start in range(0, len(self._rolls), _IN_A_ROW))
        name = terms.unit_name(table.unit_of(roller.id) if several else roller.id, table)
        title = tr("Does {name} spend FOR?", name=name)
        return Prompt(decision.side, title, text, answers, rows if several else ())

    def _row(self, start: int, canvas: Canvas, rect: FRect) -> None:
        table = self._decision.table
        places = widgets.columns(rect, _IN_A_ROW, 4)
        for (die, roll), place in zip(list(enumerate(self._rolls))[start:], places, strict=False):
            tip = f"{terms.unit_name(roll.check.unit, table)}\n{check_summary(roll.check, table)}"
            hot = canvas.hit(f"die:{die}", place, partial(self._toggle, die), tip)
            widgets.face(canvas, place, "chosen" if die in self._chosen else "plain", True, hot)
            widgets.d10(
                canvas,
                roll.face,
                widgets.colour_of(table, table[roll.check.unit]),
                place.center,
                32,
            )
            if die in self._chosen:
                canvas.icon("check", (place.right - 8, place.top + 8), 11)

    def _toggle(self, die: int) -> None:
        others = [each for each in self._chosen if each != die]
        wanted = others if die in self._chosen else [die, *others]
        self._chosen = affordable(self._decision.table, self._rolls, wanted)


class DivideDraft(Draft):
    """FRM-15. A die given to one enemy is taken from another, so the answer is always whole."""

    def __init__(self, controls: Controls, decision: Decision) -> None:
        assert decision.fighter is not None
        self._controls, self._table, self._side = controls, decision.table, decision.side
        self._fighter = decision.fighter
        self._shares = dict(melees.usual_shares(self._table, self._fighter))
        self._dice, self._least, self._most = melees.limits(self._table, self._fighter)

    def prompt(self) -> Prompt:
        divide = partial(self._controls.give, orders.Divide(tuple(self._shares.items())))
        return Prompt(
            self._side,
            tr(
                "{name}: divide {n} dice",
                name=terms.unit_name(self._fighter.unit, self._table),
                n=self._dice,
            ),
            tr("It has several enemies on its front. A lone miniature takes three dice at most."),
            (Option("go", tr("Roll"), divide),),
            tuple(partial(self._row, foe) for foe in self._shares),
        )

    def _row(self, foe: str, canvas: Canvas, rect: FRect) -> None:
        table, shares = self._table, self._shares
        widgets.emblem(canvas, table, table.standing(foe)[0], (rect.left + 15, rect.centery), 28)
        canvas.text(
            terms.unit_name(foe, table), (rect.left + 38, rect.top + 13), 14, weight="bold", fit=280
        )
        side = terms.side_struck(side_struck(table, self._fighter.unit, foe))
        canvas.text(side, (rect.left + 38, rect.top + 31), 11, DIM)
        others = sorted((each for each in shares if each != foe), key=lambda each: shares[each])
        less = next((partial(self._move, foe, e) for e in others if self._can_move(foe, e)), None)
        more = next(
            (partial(self._move, e, foe) for e in others[::-1] if self._can_move(e, foe)), None
        )
        place = FRect(rect.right - 178, rect.top, 178, rect.height)
        widgets.stepper(
            canvas, f"share:{foe}", place, trn("{n} die", "{n} dice", shares[foe]), less, more
        )

    def _can_move(self, source: str, to: str) -> bool:
        return self._shares[source] > self._least and self._shares[to] < self._most[to]

    def _move(self, source: str, to: str) -> None:
        self._shares[source] -= 1
        self._shares[to] += 1
