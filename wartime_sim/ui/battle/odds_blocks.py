"""The part of the pointer's card that forecasts an attack."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from wartime_sim.draw.injuries import SEVERITY_COLOURS
from wartime_sim.draw.palette import DIM, GOLD, GOLD_DARK, HARM, RAISED, TEXT, lighter
from wartime_sim.engine.forecast import Forecast
from wartime_sim.model.checks import Check
from wartime_sim.model.injuries import SEVERITIES
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import areas, melees, sight
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.checks import defense_check
from wartime_sim.rules.melees import MeleePlan
from wartime_sim.rules.movement import MovePlan
from wartime_sim.rules.odds import Odds
from wartime_sim.rules.together import CoordinatedPlan, SquadFight
from wartime_sim.rules.volleys import VolleyPlan
from wartime_sim.text import terms
from wartime_sim.text.citations import Citation, cite_check
from wartime_sim.text.language import number, tr, trn
from wartime_sim.text.wound_lines import severity_name
from wartime_sim.ui import widgets
from wartime_sim.ui.battle import side_view
from wartime_sim.ui.battle.check_rows import check_height, check_summary, draw_check
from wartime_sim.ui.battle.intent import Note
from wartime_sim.ui.canvas import Canvas

INNER = 240
# A height, and how to draw that much of the card.
Block = tuple[float, Callable[[FRect], object]]
_MOST_CHECKS = 3
_MOST_CELLS = 6
_NAMING = 24
_SEVERITY_ROW = 15
_PLAN_RULES: dict[type, str] = {VolleyPlan: "FRM-11", MeleePlan: "FRM-14", CoordinatedPlan: "SQD-7"}


def percent(chance: float) -> str:
    """Never 0% or 100% for what may or may not happen."""
    places = 1 if 0 < chance < 0.01 or 0.99 < chance < 1 else 0
    return (
        number(min(99.9, max(0.1, 100 * chance)) if 0 < chance < 1 else 100 * chance, places) + "%"
    )


def single_attacks(forecast: Forecast) -> Sequence[AttackPlan]:
    """Each die or blow that has a target of its own before anything is rolled."""
    match plan := forecast.plan:
        case VolleyPlan():
            return plan.dice
        case CoordinatedPlan():
            return (plan.finish, *plan.support)
        case SquadFight():
            blows = [each.attack if isinstance(each, MovePlan) else each for each in plan.plans]
            return [each for each in blows if isinstance(each, AttackPlan)]
        case AttackPlan():
            return (plan,)
    return ()


def caught(table: Table, plan: AttackPlan) -> list[areas.Caught]:
    return areas.under(table, plan) if plan.weapon.area else []


class Blocks:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        # The rules behind the blocks made so far.
        self.modifiers: list[Citation] = []
        self.procedures: list[Citation] = []
        self._melee_blows = False

    def note(self, note: Note) -> Block:
        text, tone = note
        colour, canvas = widgets.TONES[tone], self._canvas
        height = canvas.height(text, INNER, 12) - 2
        return height, lambda rect: canvas.paragraph(text, rect.topleft, INNER, 12, colour)

    def check(self, table: Table, check: Check, title: str = "") -> Block:
        height, about = check_height(check) - 4, title or check_summary(check, table)
        *modifiers, procedure = cite_check(check, table.scenario, about, self._melee_blows)
        self.modifiers += modifiers
        self.procedures.append(procedure)
        return height, lambda r: draw_check(self._canvas, table, check, r.topleft, INNER, title)

    def side_view(
        self,
        table: Table,
        shooter: Miniature,
        target: str | None,
        lines: sight.Lines,
        area: bool = False,
    ) -> Block:
        draw = partial(side_view.draw_side_view, self._canvas)
        struck = table[target] if target else None
        return side_view.HEIGHT, lambda rect: draw(rect, table, shooter, struck, lines, area)

    def forecast(self, forecast: Forecast) -> list[Block]:
        table, plan = forecast.table, forecast.plan
        if isinstance(plan, MeleePlan):
            blocks, first = self._melee(table, plan)
        else:
            first = single_attacks(forecast)[0]
            self._melee_blows = not first.weapon.ranged
            blocks = (
                self._dice(forecast)
                if isinstance(plan, VolleyPlan | SquadFight)
                else self._one(table, first)
            )
        if isinstance(plan, CoordinatedPlan):
            words = tr(
                "{name} finishes, after {n} supporting checks.",
                name=terms.unit_name(first.unit, table),
                n=len(plan.support),
            )
            blocks.insert(0, self.note((words, "gold")))
        under = caught(table, first)
        if first.target and forecast.target:
            covers = [each.cover for each in under if each.miniature.id == first.target]
            cover = covers[0] if covers else first.lines.cover if first.lines else None
            saving = defense_check(table, table[first.target], cover, alone=bool(first.weapon.area))
            blocks.append(
                self.check(table, saving, tr("Defends on {n} or less", n=saving.passing_faces))
            )
            blocks += map(self.note, _other_cover(forecast, saving))
            odds = forecast.so_far(forecast.target)
            group = forecast.target in table.groups
            if odds.severity:
                blocks.append(
                    (
                        46 + _SEVERITY_ROW * len(SEVERITIES),
                        partial(self._severities, first, odds, group),
                    )
                )
            else:
                blocks.append((78, partial(self._odds, first, odds, group)))
            if not first.weapon.ranged:
                blocks.append(self.note((_risk(forecast), "dim")))
            if odds.trials:
                blocks.append(
                    self.note((tr("Sampled from {n} trials, so not exact.", n=odds.trials), "dim"))
                )
        if first.weapon.area:
            blocks += map(self.note, _area_notes(table, first, under))
        if isinstance(plan, VolleyPlan) and plan.drawn:
            blocks.append(
                self.note((tr("Each hit is drawn among all in that melee, friends too."), "harm"))
            )
        if first.lines and not isinstance(plan, VolleyPlan):
            blocks.append(
                self.side_view(
                    table, table[first.unit], first.target, first.lines, bool(first.weapon.area)
                )
            )
        wider = [_PLAN_RULES.get(type(plan)), *["COM-12", "COM-13"] * bool(first.weapon.area)]
        self.procedures += [Citation(rule, "book") for rule in wider if rule]
        return blocks

    def _one(self, table: Table, plan: AttackPlan) -> list[Block]:
        blocks = [self.check(table, plan.hit, tr("Hits on {n} or less", n=plan.hit.passing_faces))]
        if plan.counter:
            title = tr("Fights back on {n} or less", n=plan.counter.passing_faces)
            blocks.append(self.check(table, plan.counter, title))
            blocks.append(self.note((tr("The lower passing roll wins."), "dim")))
        if plan.steady:
            blocks.append(self.check(table, plan.steady))
            blocks.append(
                self.note((tr("If that fails, it hits someone else in the melee."), "harm"))
            )
        return blocks

    def _handful(self, table: Table, check: Check, dice: int) -> Block:
        title = trn(
            "{n} die hits on {face} or less",
            "{n} dice hit on {face} or less",
            dice,
            face=check.passing_faces,
        )
        return self.check(table, check, title)

    def _dice(self, forecast: Forecast) -> list[Block]:
        hits = [each.hit for each in single_attacks(forecast)]
        alike = Counter((hit.base, hit.modifiers) for hit in hits)
        blocks = [
            self._handful(
                forecast.table, next(h for h in hits if (h.base, h.modifiers) == kind), dice
            )
            for kind, dice in alike.most_common(_MOST_CHECKS)
        ]
        if more := sum(dice for _, dice in alike.most_common()[_MOST_CHECKS:]):
            blocks.append(self.note((tr("And {n} more.", n=more), "dim")))
        return blocks

    def _melee(self, table: Table, plan: MeleePlan) -> tuple[list[Block], AttackPlan]:
        """The active unit's dice on its target, and the target's on it."""
        own = [each for each in plan.fighters if each.attacking and plan.target in each.foes]
        first = melees.die_against(table, plan, own[0], plan.target)
        dice = sum(dict(melees.usual_shares(table, each))[plan.target] for each in own)
        blocks = [self._handful(table, first.hit, dice)]
        for other in (each for each in plan.fighters if each.unit == plan.target):
            shares = dict(melees.usual_shares(table, other))
            if foes := [each.unit for each in own if shares.get(each.unit)]:
                back = melees.die_against(table, plan, other, foes[0]).hit
                title = trn(
                    "{n} die strikes back on {face}", "{n} dice strike back on {face}",
                    sum(shares[foe] for foe in foes), face=back.passing_faces,
                )  # fmt: skip
                blocks.append(self.check(table, back, title))
        if len(blocks) == 1:
            blocks.append(self.note((tr("It cannot strike back at them."), "good")))
        return blocks, first

    def _headline(self, first: AttackPlan, odds: Odds, group: bool, rect: FRect) -> None:
        canvas = self._canvas
        canvas.box(rect, GOLD_DARK)
        figure = "≈" * bool(odds.trials) + (number(odds.mean) if group else percent(odds.to_wound))
        big = canvas.text(figure, (rect.left + 9, rect.top + 21), 26, GOLD, "black")
        left, right = big.right + 8, rect.right - 8
        damage = tr("DAM {damage}", damage=first.damage) + " ×2" * first.doubled
        words = (
            tr("to wound, {down} to down", down=percent(odds.down)) if odds.down else tr("to wound")
        )
        if group:
            words, damage = (
                tr("wounds on average"),
                f"{damage} · " + tr("{chance} to down one", chance=percent(odds.down)),
            )
        canvas.text(words, (left, rect.top + 13), 12, weight="bold", fit=right - left)
        canvas.text(damage, (left, rect.top + 29), 11, DIM, fit=right - left)

    def _severities(self, first: AttackPlan, odds: Odds, group: bool, rect: FRect) -> None:
        """WND-4: the chance that each is the worst that the attack does."""
        canvas = self._canvas
        self._headline(first, odds, group, rect)
        for index, (severity, chance) in enumerate(odds.severity.items()):
            y, ink = rect.top + 49 + _SEVERITY_ROW * index, TEXT if chance else widgets.FAINT
            canvas.text(severity_name(severity), (rect.left + 9, y), 11, ink, fit=98)
            bar = FRect(rect.left + 110, y - 4, rect.width - 158, 8)
            canvas.box(bar, RAISED, radius=3)
            if chance:
                bar.width = max(3, bar.width * chance)
                canvas.box(bar, lighter(SEVERITY_COLOURS[severity], 0.15), radius=3)
            canvas.text(percent(chance), (rect.right - 8, y), 11, ink, "bold", "midright")

    def _odds(self, first: AttackPlan, odds: Odds, group: bool, rect: FRect) -> None:
        canvas, cells = self._canvas, _cells(odds)
        self._headline(first, odds, group, rect)
        row = FRect(rect.left + 6, rect.top + 42, rect.width - 12, 30)
        # The first cell is wider, to say what the row counts.
        boxes = widgets.columns(
            row.move_to(width=row.width - _NAMING, right=row.right), len(cells), 2
        )
        boxes[0] = boxes[0].move_to(width=boxes[0].width + _NAMING, left=row.left)
        for (count, chance), cell in zip(cells, boxes, strict=True):
            canvas.box(cell, RAISED, radius=4)
            label, ink = (tr("0 wounds"), DIM) if count == "0" else (count, HARM)
            canvas.text(label, (cell.centerx, cell.top + 8), 11, ink, "bold", "center", cell.width)
            canvas.text(
                percent(chance), (cell.centerx, cell.top + 22), 11, anchor="center", fit=cell.width
            )


def _cells(odds: Odds) -> list[tuple[str, float]]:
    """Each number of wounds, or bands of them when they are too many."""
    if len(odds.wounds) <= _MOST_CELLS:
        return [(str(wounds), chance) for wounds, chance in odds.wounds.items()]
    band = max(1, round(odds.mean / 2))
    bands = _MOST_CELLS - (2 if band < 4 else 3)  # two figures at each end need more room
    cells = [("0", odds.wounds.get(0, 0.0))]
    for low in range(1, bands * band + 1, band):
        label = f"{low}–{low + band - 1}" if band > 1 else str(low)
        cells.append((label, sum(odds.wounds.get(w, 0.0) for w in range(low, low + band))))
    top = bands * band + 1
    return [*cells, (f"{top}+", sum(chance for w, chance in odds.wounds.items() if w >= top))]


def _other_cover(forecast: Forecast, shown: Check) -> list[Note]:
    """Each of a squad has its own line to the target."""
    table, faces = forecast.table, {shown.passing_faces}
    for each in single_attacks(forecast):
        if each.target and each.lines and not each.weapon.area:
            faces.add(defense_check(table, table[each.target], each.lines.cover).passing_faces)
    words = tr("It varies with the shot: from {low} to {high}.", low=min(faces), high=max(faces))
    return [(words, "dim")] * (len(faces) > 1)


def _risk(forecast: Forecast) -> str:
    attacker = forecast.plan.unit
    odds = forecast.so_far(attacker)
    if attacker in forecast.table.groups:
        return tr(
            "The attackers take {n} wounds on average, counting their fumbles and the enemy’s "
            "critical defences.",
            n=odds.mean,
        )
    return tr("{chance} that the attacker is wounded.", chance=percent(odds.to_wound))


def _area_notes(table: Table, plan: AttackPlan, under: list[areas.Caught]) -> list[Note]:
    notes: list[Note] = []
    for each in under[:6]:
        name = terms.unit_name(each.miniature.id, table)
        if each.sheltered:
            notes.append((tr("{name}: sheltered", name=name), "dim"))
            continue
        words = (
            tr("{name}: wholly under it", name=name)
            if each.wholly
            else tr("{name}: partly under it, half damage", name=name)
        )
        notes.append((words, "harm" if each.miniature.team == table[plan.unit].team else "plain"))
    if len(under) > 6:
        notes.append((tr("And {n} more.", n=len(under) - 6), "plain"))
    if not under:
        notes.append((tr("Nobody is under it."), "dim"))
    if dice := areas.scatter_dice(table, plan):
        notes.append((tr("A miss scatters {n}D10 K.", n=dice), "dim"))
    return notes
