"""The lines of the battle log panel: rolls, and what came of them."""

from dataclasses import dataclass
from typing import Literal

from wartime_sim.model import events as ev
from wartime_sim.model.checks import Purpose, Roll
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Table
from wartime_sim.text import terms
from wartime_sim.text.language import local, signed, tr, trn

Tone = Literal["plain", "good", "harm", "dim"]
Outcome = (
    ev.EnergyLost | ev.MoveStopped | ev.FortuneSpent | ev.OpposedSettled | ev.ShotStrayed
    | ev.Exploded | ev.HitAutomatically | ev.Wounded | ev.Healed | ev.QualityChanged
    | ev.GearUsedUp | ev.GearTaken | ev.DoorWorked | ev.MarkerUsed | ev.Unbalanced | ev.Revealed
    | ev.FreeStepEarned | ev.MoodChanged | ev.Maddened | ev.Softened
)  # fmt: skip

_CHECK_RULES: dict[Purpose, str] = {
    "hit": "COM-1",
    "defense": "COM-1",
    "aim": "COM-7",
    "will": "PSY-1",
    "madness": "PSY-2",
    "obstacle": "MOV-8",
    "cast": "MAG-3",
    "resist": "MAG-2",
    "read": "MAG-5",
    "resuscitate": "WND-8",
}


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

    rule = "COM-4" if melee and check.purpose == "hit" else _CHECK_RULES.get(check.purpose, "ACT-5")
    if (check.purpose, check.attribute) == ("cast", "vol"):
        rule = "MAG-2"
    detail = _working(event, table.scenario)
    return Line(text, tone, event.face, side_of(check.unit, table), verdict, detail, rule)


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


def dice_lines(event: ev.DiceRolled, table: Table) -> list[Line]:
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
    return [Line(text, face=face, side=side, detail=detail, rule=rule) for face in event.faces]


def outcome_lines(event: Outcome, table: Table) -> list[Line]:
    """`table` is the one before the event."""

    def name(unit: str) -> str:
        return terms.unit_name(unit, table)

    def gear(unit: str, slot: int) -> str:
        return terms.gear_name(table[unit].gear[slot], table.scenario)

    match event:
        case ev.EnergyLost(unit, energy, rule):
            text = tr("{name} loses {energy} ENE", name=name(unit), energy=energy)
            return [Line(text, "harm", rule=rule)] if energy else []
        case ev.MoveStopped(unit, rule) if unit in table.groups:
            return [Line(tr("{name}: halted", name=name(unit)), "dim", rule=rule)]
        case ev.MoveStopped(unit, rule):
            return [Line(tr("{name} goes no further", name=name(unit)), "dim", rule=rule)]
        case ev.FortuneSpent(unit):
            left = table[unit].fortune - 1
            text = tr("{name} spends 1 FOR, {left} left", name=name(unit), left=left)
            return [Line(text, rule="CHK-5")]
        case ev.OpposedSettled(winner):
            if winner is None:
                return [Line(tr("Neither prevails"), "dim", rule="CHK-3")]
            return [Line(tr("{name} prevails", name=name(winner)), rule="CHK-3")]
        case ev.ShotStrayed(unit):
            return [Line(tr("The shot strikes {name}", name=name(unit)), "harm", rule="COM-7")]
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
                lines.append(Line(tr("{name} comes round", name=name(unit)), "good", rule="COM-2"))
            return lines
        case ev.QualityChanged(unit, slot, quality):
            owned = tr("{name}’s {gear}", name=name(unit), gear=gear(unit, slot))
            if quality <= 0:
                return [Line(tr("{gear} breaks", gear=owned), "harm", rule="COM-11")]
            if quality > table[unit].gear[slot].quality:
                text = tr("{gear}: quality {quality}", gear=owned, quality=quality)
                return [Line(text, "good", rule="ACT-5")]
            text = tr("A fumble wears {gear} down to quality {n}", gear=owned, n=quality)
            return [Line(text, "harm", detail=tr("At 0 it breaks"), rule="COM-11")]
        case ev.GearUsedUp(unit, slot):
            return [Line(tr("Used up: {gear}", gear=gear(unit, slot)), "dim")]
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
            return [Line(tr("{name} earns a free step", name=name(unit)), "dim", rule="COM-5")]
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


def _wounds(event: ev.Wounded, table: Table) -> list[Line]:
    name, wounds = terms.unit_name(event.unit, table), event.wounds
    if event.mortal:
        text = trn(
            "{name} takes {n} mortal wound", "{name} takes {n} mortal wounds", wounds, name=name
        )
    else:
        text = trn("{name} takes {n} wound", "{name} takes {n} wounds", wounds, name=name)
    lines = [Line(text, "harm", rule="COM-18" if event.mortal else "COM-1")] if wounds else []
    fates = {
        "unconscious": Line(tr("{name} falls unconscious", name=name), "harm", rule="COM-2"),
        "dead": Line(tr("{name} dies", name=name), "harm", rule="COM-3"),
        "removed": Line(tr("{name} is obliterated", name=name), "harm", rule="COM-3"),
    }
    if event.status in fates and event.status != table[event.unit].status:
        lines.append(fates[event.status])
    return lines
