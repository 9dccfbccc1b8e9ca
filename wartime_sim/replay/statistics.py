"""A battle in figures. Events that bear on none of them are passed over."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from wartime_sim.model import events as ev
from wartime_sim.model.checks import Roll
from wartime_sim.model.harm import Harm, as_wounds
from wartime_sim.model.table import Table
from wartime_sim.replay.timeline import Timeline

# Each team's points at a table. Casualties enter the events only at the end, so the caller says
# what they are worth until then.
Totals = Callable[[Table], dict[str, int]]


@dataclass(slots=True)
class Luck:
    checks: int = 0
    passed: int = 0
    expected: float = 0
    criticals: int = 0
    fumbles: int = 0

    @property
    def surplus(self) -> float:
        return self.passed - self.expected


@dataclass(slots=True)
class UnitWounds:
    """Of a unit as the scenario set it out, however it regrouped later."""

    id: str
    name: str
    side: str
    dealt: int = 0  # to enemies
    taken: int = 0  # from any cause


@dataclass(frozen=True)
class Statistics:
    """A series has a value for the start, and then one for the end of each round."""

    score: dict[str, list[int]]  # by team
    strength: dict[str, list[int]]  # by side: the miniatures that stand
    units: list[UnitWounds]
    luck: dict[str, Luck]  # by side


def statistics(timeline: Timeline, totals: Totals) -> Statistics:
    sides, ends = timeline.final.scenario.sides, timeline.round_ends
    points = [totals(table) for table in ends]
    events = [event for step in timeline.steps for event in step.events]
    # Those who arrive in mid-battle are known only to the last table.
    units = _units(timeline.final) | _units(timeline.opening)
    _count_wounds(events, units)
    listed = {units[each.id].id: units[each.id] for each in timeline.final}
    return Statistics(
        score={side.team: [each[side.team] for each in points] for side in sides},
        strength={side.id: [_standing(table, side.id) for table in ends] for side in sides},
        units=[unit for side in sides for unit in listed.values() if unit.side == side.id],
        luck=_luck(events, timeline.final),
    )


def _standing(table: Table, side: str) -> int:
    return sum(each.side == side and each.status in ("active", "undeployed") for each in table)


def _luck(events: Iterable[ev.Event], table: Table) -> dict[str, Luck]:
    sides = {side.id: Luck() for side in table.scenario.sides}
    for event in events:
        if isinstance(event, ev.Checked) and table.knows(event.check.unit):
            luck, roll = sides[table.unit(event.check.unit).side], Roll(event.check, event.face)
            luck.checks += 1
            luck.passed += event.passed
            luck.expected += event.chance
            luck.criticals += roll.critical
            luck.fumbles += roll.fumble
    return sides


def _units(table: Table) -> dict[str, UnitWounds]:
    """By the id of each miniature and group: a group's members share its record."""
    units: dict[str, UnitWounds] = {}
    for each in table:
        unit = table.unit(table.unit_of(each.id))
        units[each.id] = units.setdefault(unit.id, UnitWounds(unit.id, unit.name, unit.side))
    return units


def _count_wounds(events: Iterable[ev.Event], units: dict[str, UnitWounds]) -> None:
    strikers = _Strikers(units)
    for event in events:
        strikers.watch(event)
        if isinstance(event, Harm):
            wound = as_wounds(event)
            units[wound.unit].taken += wound.wounds
            if striker := strikers.of(wound):
                striker.dealt += wound.wounds


class _Strikers:
    """A wound's event names only the side that dealt it. The rolls before it tell the unit."""

    def __init__(self, units: dict[str, UnitWounds]) -> None:
        self._units = units
        self._latest: dict[str | None, UnitWounds] = {}  # by side: the last to act or attack
        self._parried: UnitWounds | None = None
        self._attackers: dict[int, UnitWounds] = {}  # of each attack die in a tray
        self._unsaved: list[tuple[UnitWounds, UnitWounds]] = []  # in a tray: striker and victim

    def watch(self, event: ev.Event) -> None:
        striker = None
        match event:
            case ev.ActionBegan(unit):
                striker = self._units.get(unit)
                self._attackers, self._unsaved = {}, []
            case ev.Checked(check) if check.purpose == "hit":
                striker = self._units.get(check.unit)
            case ev.Checked(check) if check.purpose == "defense" and event.passed:
                self._parried = self._units.get(check.unit)
            case ev.HitAutomatically(cause="riposte"):
                striker = self._parried
            case ev.TrayShown():
                self._watch_tray(event)
        if striker:
            self._latest[striker.side] = striker

    def of(self, wound: ev.Wounded) -> UnitWounds | None:
        victim = self._units[wound.unit]
        for place, (striker, struck) in enumerate(self._unsaved):
            if struck is victim and striker.side == wound.by:
                self._latest[wound.by] = self._unsaved.pop(place)[0]
                break
        return self._latest.get(wound.by)

    def _watch_tray(self, tray: ev.TrayShown) -> None:
        dice = [(die, self._units[die.unit]) for die in tray.dice if die.unit in self._units]
        if tray.stage == "roll":
            self._attackers = {die.attack: unit for die, unit in dice}
        elif tray.stage in ("criticals", "hits"):
            for die, defender in dice:
                if die.attack in self._attackers and not die.passed:
                    self._unsaved.append((self._attackers[die.attack], defender))
                elif die.passed:  # it may strike back
                    self._latest[defender.side] = defender
