"""One line for what befalls many members of a group.

A group's name may be singular or plural, so it is never the subject of a verb.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from wartime_sim.model import events as ev
from wartime_sim.model.table import Status, Table
from wartime_sim.text import terms
from wartime_sim.text.citations import Origin
from wartime_sim.text.language import signed, tr, trn
from wartime_sim.text.lines import Line, check_line, dice_line, loss_origin


@dataclass
class Toll:
    """What a volley or a melee has cost one unit."""

    wounds: Counter[str] = field(default_factory=Counter)  # of each miniature
    energy: Counter[str] = field(default_factory=Counter)  # that the wounds cost it
    mortal: int = 0
    fates: dict[str, Status] = field(default_factory=dict)  # where they have changed
    casualties: int = 0

    def add(self, event: ev.Wounded, table_before: Table) -> None:
        victim = table_before[event.unit]
        self.wounds[victim.id] += event.wounds
        self.energy[victim.id] += event.energy_lost
        self.mortal += event.wounds * event.mortal
        if event.status != victim.status:
            self.fates[victim.id] = event.status
            self.casualties += victim.active

    def summary(self) -> str:
        wounds = self.wounds.total()
        parts = [trn("{n} wound", "{n} wounds", wounds)] if wounds or not self.casualties else []
        if self.mortal:
            parts.append(trn("{n} mortal", "{n} of them mortal", self.mortal))
        if self.casualties:
            parts.append(trn("{n} casualty", "{n} casualties", self.casualties))
        return ", ".join(parts)


def toll_line(unit: str, toll: Toll, table: Table) -> Line:
    shares = []
    for victim, wounds in toll.wounds.items():
        share = f"{terms.unit_name(victim, table)}: " + trn("{n} wound", "{n} wounds", wounds)
        if fate := toll.fates.get(victim):
            share += f" ({terms.status_name(fate).lower()})"
        elif lost := toll.energy[victim]:
            share += f" ({signed(-lost)} ENE)"
        shares.append(share)
    text = f"{terms.unit_name(unit, table)}: {toll.summary()}"
    rule = "FRM-8" if table.formation(unit) else "COM-1"
    return Line(text, "harm", detail=", ".join(shares), rule=rule)


def batch_line(batch: Sequence[ev.Checked], table: Table, *, rule: str, ripostes: bool) -> Line:
    """Checks of one unit that differ only in their faces."""
    line = check_line(batch[0], table, named=False, melee=False, automatic=False)
    text = f"{terms.unit_name(table.unit_of(batch[0].check.unit), table)}: {line.text}"
    passed = sum(each.passed for each in batch)
    return replace(
        line,
        text=tr("{roll}, against ripostes", roll=text) if ripostes else text,
        tone="good" if passed else "dim",
        face=None,
        faces=tuple((each.face, each.passed) for each in batch),
        verdict=tr("{passed} of {rolled}", passed=passed, rolled=len(batch)),
        rule=rule,
        origin=line.origin if rule == line.rule else None,
    )


def draws_line(draws: Sequence[ev.DiceRolled], table: Table) -> Line:
    """These dice cannot fail."""
    faces = tuple((face, True) for each in draws for face in each.faces)
    return replace(dice_line(draws[0], table), face=None, faces=faces)


def tray_lines(event: ev.TrayShown) -> list[Line]:
    """The dice are in the log already: this is what their faces do not explain."""
    faces = sorted(die.face for die in event.dice)
    if event.stage == "roll" and (fumbles := faces.count(10)):
        text = trn("{n} fumble: the attacker is hit", "{n} fumbles: the attackers are hit", fumbles)
        return [Line(text, "harm", rule="COM-11")]
    if event.stage == "cancel" and faces:
        text = tr("Matching dice cancel out: {faces}", faces=", ".join(map(str, faces)))
        return [Line(text, rule="FRM-14")]
    return []


def division_lines(event: ev.DiceDivided, table: Table) -> list[Line]:
    if len(event.dice) < 2:
        return []
    shares = ", ".join(
        trn("{n} die at {foe}", "{n} dice at {foe}", dice, foe=terms.unit_name(foe, table))
        for foe, dice in event.dice
    )
    return [Line(f"{terms.unit_name(event.formation, table)}: {shares}", rule="FRM-15")]


def span(values: Iterable[int]) -> str:
    low, *others = sorted(set(values))
    return f"{low}–{others[-1]}" if others else str(low)


def waiting_lines(waits: Sequence[ev.Waited], table: Table) -> list[Line]:
    losing = [each for each in waits if each.energy]
    if not losing:
        return []
    energy = span(each.energy for each in losing)
    if len(losing) == 1:
        name = terms.unit_name(losing[0].unit, table)
        text = tr("{name} waits, losing {energy} ENE", name=name, energy=energy)
    else:
        text = tr("{n} members wait, losing {energy} ENE each", n=len(losing), energy=energy)
    return [Line(text, "dim", rule="SQD-4", origin="ours")]


Shared = ev.EnergyLost | ev.MoodChanged | ev.Maddened | ev.FortuneSpent | ev.Revealed


def shared_line(events: Sequence[Shared], table: Table) -> Line:
    """For events of one sort, a member each. `table` is the one before the last of them."""
    last = events[-1]
    name = terms.unit_name(table.unit_of(last.unit), table)
    match last:
        case ev.EnergyLost(unit, energy, rule):
            if left := table[unit].energy - energy:
                text = tr("{name}: ENE cut to {left}", name=name, left=left)
            else:
                text = tr("{name}: all ENE lost", name=name)
            return Line(text, "dim" if left else "harm", rule=rule, origin=loss_origin(rule))
        case ev.MoodChanged(value=value):
            text = tr("{name}: {change} to attribute checks", name=name, change=signed(value))
            return Line(text, "good" if value > 0 else "harm", rule="PSY-1")
        case ev.Maddened(malus=malus):
            vol = span(each.vol for each in events if isinstance(each, ev.Maddened))
            trait = malus and terms.trait_name(malus, table.scenario)
            detail = tr("New malus: {trait}", trait=trait) if trait else ""
            text = tr("{name}: down to VOL {vol}", name=name, vol=vol)
            return Line(text, "harm", detail=detail, rule="PSY-2")
        case ev.FortuneSpent():
            return Line(tr("{name}: {n} FOR spent", name=name, n=len(events)), rule="CHK-5")
        case ev.Revealed():
            names = terms.roll_call([each.unit for each in events], table)
            return Line(tr("Revealed: {names}", names=names), rule="SEE-2")


def regrouping(event: ev.Regrouped, table: Table) -> Line | None:
    """None where the title of the action has said it all."""
    name = terms.unit_name(event.about, table)
    match event.cause:
        case "deployed" | "new_front":
            return None
        case "formed":
            figure = event.groups[0].figure
            return Line(terms.figure_name(figure), rule="FRM-1") if figure else None
        case "closed_ranks":
            return Line(tr("{name}: ranks closed", name=name), "dim", rule="FRM-1", origin="ours")
        case "joined":
            squad = terms.local_name(event.groups[0], table)
            text, rule = tr("{name}: now part of {squad}", name=name, squad=squad), "SQD-9"
        case "split":
            text, rule = tr("{name}: split in two", name=name), "SQD-10"
        case "broke_up":
            text, rule = tr("{name}: broken up", name=name), "SQD-1"
        case "last_survivor":
            text, rule = tr("{name}: one left, who goes on alone", name=name), "SQD-8"
        case "dissolved":
            text, rule = tr("{name}: now a squad", name=name), "FRM-3"
    origin: Origin = "book" if event.cause in ("joined", "split") else "ours"
    return Line(text, detail=_units_after(event, table), rule=rule, origin=origin)


def _units_after(event: ev.Regrouped, table: Table) -> str:
    grouped = {member for group in event.groups for member in group.members}
    names = [
        f"{terms.local_name(group, table)} ({sum(table[each].active for each in group.members)})"
        for group in event.groups
    ]
    alone = [each for each in table.standing(event.about) if each.id not in grouped]
    return ", ".join(names + [terms.local_name(each, table) for each in alone])
