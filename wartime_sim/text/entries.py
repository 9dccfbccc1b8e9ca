"""An entry of the battle log panel, and what is kept while it is being told."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, TypeVar

from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check
from wartime_sim.model.grid import kliks_along
from wartime_sim.model.measures import Outline, length, shown_kliks
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Table
from wartime_sim.text.citations import Citation, Citations, Origin, told_origin
from wartime_sim.text.group_lines import Toll, batch_line, span
from wartime_sim.text.language import tr
from wartime_sim.text.lines import Line

T = TypeVar("T")


@dataclass(slots=True)
class Entry:
    """Only a story's last entry still changes."""

    title: str
    side: str | None = None
    lines: list[Line] = field(default_factory=list)
    kind: Literal["action", "round", "note"] = "action"
    units: tuple[str, ...] = ()  # the miniatures and groups that took part, the actor first
    path: Outline = ()  # the longest way walked, or the line from actor to target
    step: int = 0  # in which it began
    rule: str = field(default="", compare=False)  # of its title, where no line says it all
    origin: Origin | None = field(default=None, compare=False)
    _places: dict[Hashable, int] = field(default_factory=dict, compare=False, repr=False)
    _gathered: dict[Hashable, list[Any]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def whose(self) -> Origin:
        return self.origin or told_origin(self.rule)

    def citations(self, scenario: Scenario) -> Citations:
        own = [Citation(self.rule, self.whose, self.title)] if self.rule else []
        return own + [each for line in self.lines for each in line.citations(scenario)]

    def involve(self, *units: str) -> None:
        self.units = tuple(dict.fromkeys((*self.units, *units)))

    def put(self, key: Hashable, line: Line) -> None:
        """Add a line, or rewrite the one that was put under this key."""
        place = self._places.setdefault(key, len(self.lines))
        self.lines[place : place + 1] = [line]

    def gather(self, key: Hashable, item: T, word: Callable[[list[T]], Line]) -> None:
        """One line tells of everything gathered under a key."""
        items = self._gathered.setdefault(key, [])
        items.append(item)
        self.put(key, word(items))


@dataclass(slots=True)
class Telling:
    """An entry that takes further events, and its running totals."""

    entry: Entry
    began: ev.ActionBegan | None  # None for a will check or a regrouping
    resumed: bool = False
    pooled: bool = False  # its dice are rolled by the handful
    stage: ev.TrayStage | None = None  # the latest that the tray has shown
    walked: dict[str, Outline] = field(default_factory=dict)
    purses: dict[str, tuple[int, int]] = field(default_factory=dict)  # ENE spent, and left
    tolls: dict[str, Toll] = field(default_factory=dict)
    blast: bool = False

    def walk(self, unit: str, path: Outline, table: Table) -> float:
        """Returns the K of the longest way so far."""
        self.walked[unit] = self.walked.get(unit, path[:1]) + path[1:]
        self.entry.path = way = max(self.walked.values(), key=length)
        kliks = kliks_along(way, table.klik, table.scenario.rules.grid)
        return kliks and max(0.1, shown_kliks(kliks * table.klik, table.klik))

    def pay(self, event: ev.EnergySpent, table: Table) -> None:
        """One line has all that the action costs."""
        unit = event.unit
        had = min(each.energy for each in table.standing(unit) or table.members(unit))
        so_far, _ = self.purses.get(unit, (0, 0))
        self.purses[unit] = (so_far + event.energy, had - event.energy)
        spent, left = map(span, zip(*self.purses.values(), strict=True))
        if unit in table.groups or self.entry.units[0] in table.groups:
            text = tr("{spent} ENE each, {left} left", spent=spent, left=left)
        else:
            text = tr("{spent} ENE spent, {left} left", spent=spent, left=left)
        walks = self.began is not None and self.began.action in ("move", "march")
        self.entry.put("energy", Line(text, "dim", rule="MOV-3" if walks else "RND-3"))

    def batch(self, event: ev.Checked, rule: str, table: Table) -> None:
        """Checks that are alike share a line."""
        check, unit = event.check, table.unit_of(event.check.unit)
        alike = Check(unit, check.purpose, check.attribute, check.base, check.modifiers)
        word = partial(batch_line, table=table, rule=rule, ripostes=self.stage == "hits")
        self.entry.gather((alike, event.reroll, self.stage), event, word)
        self.entry.involve(unit)
