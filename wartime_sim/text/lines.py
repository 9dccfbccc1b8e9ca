"""The lines of the battle log panel: rolls, and what came of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from wartime_sim.model import events as ev
from wartime_sim.model.checks import Modifier, Roll
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Table
from wartime_sim.text import terms
from wartime_sim.text.citations import (
    Citation,
    Citations,
    Origin,
    check_rule,
    cite_modifier,
    told_origin,
)
from wartime_sim.text.language import local, signed, tr, trn

Tone = Literal["plain", "good", "harm", "dim"]
Outcome = (
    ev.EnergyLost | ev.MoveStopped | ev.FortuneSpent | ev.OpposedSettled | ev.ShotStrayed
    | ev.Exploded | ev.HitAutomatically | ev.Wounded | ev.Healed | ev.QualityChanged
    | ev.GearUsedUp | ev.GearTaken | ev.DoorWorked | ev.MarkerUsed | ev.Unbalanced | ev.Revealed
    | ev.FreeStepEarned | ev.MoodChanged | ev.Maddened | ev.Softened
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    tone: Tone = "plain"
    face: int | None = None  # of the die drawn beside it
    side: str | None = None  # whose die that is
    verdict: str = ""
    detail: str = ""
    rule: str = ""
    faces: tuple[tuple[int, bool], ...] = ()  # instead of `face`, a batch: each, and if it passed
    sides: int = 10
    origin: Origin | None = field(default=None, compare=False)  # if not the usual for its rule
    modifiers: tuple[Modifier, ...] = field(default=(), compare=False)

    @property
    def whose(self) -> Origin:
        return self.origin or told_origin(self.rule)

    def citations(self, scenario: Scenario) -> Citations:
        cited = [cite_modifier(each, scenario) for each in self.modifiers]
        about = f"{self.text}: {self.verdict}" if self.verdict else self.text
        return [*cited, Citation(self.rule, self.whose, about)] if self.rule else cited


def side_of(unit: str, table: Table) -> str | None:
    return table.unit(unit).side if table.knows(unit) else None


def check_line(
    event: ev.Checked, table: Table, *, named: bool, melee: bool, automatic: bool
) -> Line:
    """`automatic` is a defence against an automatic hit, whose 1 and 10 are nothing special."""
    check = event.check
    text = terms.purpose_name(check.purpose)
    if event.reroll:
        text = tr("{purpose}, re-roll", purpose=text)
    if named:
        text = f"{terms.unit_name(check.unit, table)}: {text}"

    roll = Roll(check, event.face)
    tone: Tone = "good" if event.passed else "dim"
    if roll.critical and not automatic:
        verdict = tr("Critical")
    elif roll.fumble and not automatic:
        verdict, tone = tr("Fumble"), "harm"
    elif check.purpose == "hit" and not melee:  # in melee a pass can still lose
        verdict = tr("Hit") if event.passed else tr("Miss")
    elif not event.passed:
        verdict = tr("Failed")
    else:
        verdict = tr("Saved") if check.purpose == "defense" else tr("Passed")

    rule, origin = check_rule(check, melee)
    return Line(
        text, tone, event.face, side_of(check.unit, table), verdict,
        _working(event, table.scenario), rule, origin=origin, modifiers=check.modifiers,
    )  # fmt: skip


def _working(event: ev.Checked, scenario: Scenario) -> str:
    check = event.check
    parts = [f"{terms.attribute_name(check.attribute)} {check.base}"]
    parts += [
        f"{terms.modifier_reason(each, scenario)} {signed(each.value)}" for each in check.modifiers
    ]
    working, target = ", ".join(parts), float(event.target)
    if target < 1:
        return tr("Only a 1 (total {target}): {working}", target=target, working=working)
    if target > 9:
        return tr("Any but 10 (total {target}): {working}", target=target, working=working)
    return tr("{target} or less: {working}", target=target, working=working)


def dice_line(event: ev.DiceRolled, table: Table) -> Line:
    side = side_of(event.by, table)
    match event.purpose:
        case "initiative":
            text, rule, side = terms.side_name(event.by, table.scenario), "RND-1", event.by
        case "scatter":
            text, rule = tr("Scatter, in K"), "COM-13"
        case "direction":
            text, rule = tr("Scatter direction"), "BAS-3"
        case "stray":
            text, rule = tr("Who is struck"), "COM-7"
        case "malus":
            text, rule = tr("Which malus"), "PSY-2"
        case "shock":
            text, rule = tr("Shock"), "WND-6"
        case "location":
            text, rule = tr("Where it strikes"), "WND-4"
        case "explosive":
            text, rule = tr("Force of the blast"), "WND-9"
        case "harm":
            text, rule = tr("Lasting harm"), "WND-8"
        case "free":
            text, rule = tr("Free roll"), "TAB-1"
    detail = "" if event.sides == 10 else f"D{event.sides}"
    origin: Origin | None = "ours" if event.purpose in ("stray", "malus", "location") else None
    line = Line(text, side=side, detail=detail, rule=rule, sides=event.sides, origin=origin)
    if len(event.faces) == 1:
        return replace(line, face=event.faces[0])
    if event.purpose in ("shock", "explosive"):
        detail = tr("The first die minus the second")
    else:
        detail = tr(
            "{n} D{sides}, total {total}",
            n=len(event.faces), sides=event.sides, total=sum(event.faces),
        )  # fmt: skip
    return replace(line, faces=tuple((face, False) for face in event.faces), detail=detail)


def outcome_lines(event: Outcome, table: Table) -> list[Line]:
    """`table` is the one before the event."""

    def name(unit: str) -> str:
        return terms.unit_name(unit, table)

    def gear(unit: str, slot: int) -> str:
        return terms.gear_name(table[unit].gear[slot], table.scenario)

    match event:
        case ev.EnergyLost(unit, energy, rule):
            text = tr("{name} loses {energy} ENE", name=name(unit), energy=energy)
            return [Line(text, "harm", rule=rule, origin=loss_origin(rule))] if energy else []
        case ev.MoveStopped(unit, rule):
            if unit in table.groups:
                text = tr("{name}: halted", name=name(unit))
            else:
                text = tr("{name} goes no further", name=name(unit))
            return [Line(text, "dim", rule=rule, origin=_stop_origin(rule))]
        case ev.FortuneSpent(unit):
            left = table[unit].fortune - 1
            text = tr("{name} spends 1 FOR, {left} left", name=name(unit), left=left)
            return [Line(text, rule="CHK-5")]
        case ev.OpposedSettled(winner):
            if winner is None:
                return [Line(tr("Neither prevails"), "dim", rule="CHK-3", origin="ours")]
            return [Line(tr("{name} prevails", name=name(winner)), rule="CHK-3")]
        case ev.ShotStrayed(unit):
            text = tr("The shot strikes {name}", name=name(unit))
            return [Line(text, "harm", rule="COM-7", origin="author")]
        case ev.Exploded():
            return _blast(event, table)
        case ev.HitAutomatically():
            return [_automatic_hit(event, name(event.unit))]
        case ev.Wounded():
            return _wounds(event, table)
        case ev.Healed(unit, wounds, _, status):
            text = trn("{name} heals {n} wound", "{name} heals {n} wounds", wounds, name=name(unit))
            lines = [Line(text, "good", rule="ACT-5")]
            if status == "active" and not table[unit].active:
                text = tr("{name} comes round", name=name(unit))
                scores = table.scenario.scoring.casualty
                detail = tr("No longer counts as a casualty") if scores else ""
                lines.append(Line(text, "good", detail=detail, rule="COM-2", origin="ours"))
            elif status == "unconscious":
                left = table[unit].wounds - wounds
                text = trn("Still down, with {n} wound", "Still down, with {n} wounds", left)
                lines.append(Line(text, "dim", rule="COM-2"))
            return lines
        case ev.QualityChanged(unit, slot, quality):
            owned = tr("{name}’s {gear}", name=name(unit), gear=gear(unit, slot))
            if quality <= 0:
                return [Line(tr("{gear} breaks", gear=owned), "harm", rule="COM-11", origin="ours")]
            if quality > table[unit].gear[slot].quality:
                text = tr("{gear}: quality {quality}", gear=owned, quality=quality)
                return [Line(text, "good", rule="ACT-5")]
            text = tr("A fumble wears {gear} down to quality {n}", gear=owned, n=quality)
            return [Line(text, "harm", detail=tr("It breaks at quality 0"), rule="COM-11")]
        case ev.GearUsedUp(unit, slot):
            return [Line(tr("Used up: {gear}", gear=gear(unit, slot)), "dim", rule="ACT-5")]
        case ev.GearTaken(_, source, slot):
            return [Line(tr("Takes {gear}", gear=gear(source, slot)), "good", rule="ACT-5")]
        case ev.DoorWorked(door_id, is_open):
            door = local(table.piece(door_id).name, table.scenario)
            text = tr("{door} opens", door=door) if is_open else tr("{door} closes", door=door)
            return [Line(text, rule="SEE-7")]
        case ev.MarkerUsed():
            return [Line(tr("Task done"), "good", rule="ACT-5")]
        case ev.Unbalanced(unit):
            return [Line(tr("{name} is off balance", name=name(unit)), "harm", rule="COM-17")]
        case ev.Revealed(unit):
            return [Line(tr("{name} is revealed", name=name(unit)), rule="SEE-2")]
        case ev.FreeStepEarned(unit):
            text = tr("{name} earns a free step", name=name(unit))
            return [Line(text, "dim", rule="COM-5", origin="ours")]
        case ev.MoodChanged(unit, value):
            text = tr("{name}: {change} to attribute checks", name=name(unit), change=signed(value))
            return [Line(text, "good" if value > 0 else "harm", rule="PSY-1")]
        case ev.Softened(unit, points):
            if not points:
                return [Line(tr("The support finds no opening"), "dim", rule="SQD-7")]
            text = tr("{name}: DEF −{n} against the finisher", name=name(unit), n=points)
            return [Line(text, "good", rule="SQD-7")]
        case ev.Maddened(unit, vol, malus):
            texts = [tr("{name} is left with VOL {vol}", name=name(unit), vol=vol)]
            if malus:
                texts.append(
                    tr("New malus: {trait}", trait=terms.trait_name(malus, table.scenario))
                )
            return [Line(text, "harm", rule="PSY-2") for text in texts]


def loss_origin(rule: str) -> Origin:
    """The book has no spell that drains ENE."""
    return "ours" if rule == "MAG-2" else "book"


def _stop_origin(rule: str) -> Origin | None:
    """The book does not say what a reaction, a blocked way or a failed check does to a move."""
    return "ours" if rule in ("ACT-2", "BAS-1", "MOV-8") else None


def why_it_prevails(rolls: Sequence[ev.Checked]) -> str:
    """CHK-3, for the two rolls of an opposed check."""
    passed = sorted(each.face for each in rolls if each.passed)
    if len(passed) < 2:
        return tr("The only one to pass") if passed else tr("Neither passes")
    low, high = passed
    if low == high:
        return tr("Both pass with the same die")
    return tr("Both pass, and the lower die wins: {low} against {high}", low=low, high=high)


def break_away_line(unit: str, event: ev.OpposedSettled, table: Table) -> Line:
    """A draw holds it as surely as a defeat."""
    name = terms.unit_name(unit, table)
    if event.winner and unit in (event.winner, table.unit_of(event.winner)):
        return Line(tr("{name}: free of the melee", name=name), "good", rule="ACT-5")
    return Line(tr("{name}: still held in the melee", name=name), "harm", rule="ACT-5")


def _blast(event: ev.Exploded, table: Table) -> list[Line]:
    wholly, partly = (terms.roll_call(units, table) for units in (event.wholly, event.partly))
    lines = []
    if wholly:
        lines.append(Line(tr("In the area: {names}", names=wholly), rule="COM-12"))
    if partly:
        lines.append(Line(tr("Partly in the area: {names}", names=partly), rule="COM-12"))
    return lines or [Line(tr("Nobody is in the area"), "dim", rule="COM-12")]


def _automatic_hit(event: ev.HitAutomatically, name: str) -> Line:
    damage = event.damage
    match event.cause:
        case "fumble":
            text = tr("The fumble hits {name}, damage {damage}", name=name, damage=damage)
        case "riposte":
            text = tr("A riposte hits {name}, damage {damage}", name=name, damage=damage)
        case "fall":
            text = tr("{name} falls, damage {damage}", name=name, damage=damage)
    return Line(text, "harm", rule="ACT-5" if event.cause == "fall" else "COM-11")


def wounds_taken(event: ev.Wounded, name: str) -> list[Line]:
    wounds = event.wounds
    if event.mortal:
        text = trn(
            "{name} takes {n} mortal wound", "{name} takes {n} mortal wounds", wounds, name=name
        )
    else:
        text = trn("{name} takes {n} wound", "{name} takes {n} wounds", wounds, name=name)
    return [Line(text, "harm", rule="COM-18" if event.mortal else "COM-1")] if wounds else []


def _wounds(event: ev.Wounded, table: Table) -> list[Line]:
    name = terms.unit_name(event.unit, table)
    lines = wounds_taken(event, name)
    if event.energy_lost and event.status == "active":
        left = table[event.unit].energy - event.energy_lost
        text = tr("Wounds cost {n} ENE, {left} left", n=event.energy_lost, left=left)
        lines.append(Line(text, "dim", rule="COM-2"))
    fates = {
        "unconscious": Line(tr("{name} falls unconscious", name=name), "harm", rule="COM-2"),
        "dead": Line(tr("{name} dies", name=name), "harm", rule="COM-3"),
        "removed": Line(tr("{name} is obliterated", name=name), "harm", rule="COM-3"),
    }
    if event.status in fates and event.status != table[event.unit].status:
        lines.append(fates[event.status])
    return lines
