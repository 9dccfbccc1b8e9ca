"""The table at any step of a battle, from its events alone."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Literal, NamedTuple

from wartime_sim.model import events as ev
from wartime_sim.model.checks import Roll
from wartime_sim.model.fold import apply, fold
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Table, set_out

# Enough to make seeking quick, and few enough that a long battle fits in memory.
_CHECKPOINTS = 200
_MayFell = ev.Wounded | ev.Injured | ev.Shocked | ev.Worsened | ev.Adjusted

Stride = Literal["step", "activation", "round"]
MarkKind = Literal["round", "casualty", "critical", "fumble"]


class Mark(NamedTuple):
    """A moment worth going to."""

    step: int
    kind: MarkKind
    round: int
    side: str | None = None
    unit: str | None = None  # who fell, or who rolled


class Timeline:
    def __init__(self, scenario: Scenario, steps: Sequence[ev.Step]) -> None:
        self.steps = tuple(steps)
        self.last = max(0, len(steps) - 1)
        self.marks: list[Mark] = []
        self.rounds: list[int] = []  # the steps in which one began
        self.activations: list[int] = []
        self.round_ends: list[Table] = []  # first the deployment's, and last the final table
        spacing = sum(len(step.events) for step in steps) / _CHECKPOINTS
        self.opening = table = set_out(scenario)
        self._checkpoints = [(0, table)]  # how many steps are folded into each
        events_since = 0
        for number, step in enumerate(steps):
            for event in step.events:
                before, table = table, apply(table, event)
                self._mark(number, event, before, table)
            events_since += len(step.events)
            if events_since > spacing:
                self._checkpoints.append((number + 1, table))
                events_since = 0
        self.final = table
        self.round_ends.append(table)

    def __len__(self) -> int:
        return len(self.steps)

    def table_at(self, step: int) -> Table:
        """The table after that step. Step 0 opens the battle."""
        if not 0 <= step < len(self):
            raise IndexError(f"no step {step}: the battle has steps 0 to {len(self) - 1}")
        nearest = bisect_right(self._checkpoints, step + 1, key=lambda each: each[0]) - 1
        folded, table = self._checkpoints[nearest]
        for each in self.steps[folded : step + 1]:
            table = fold(table, each.events)
        return table

    def table_before(self, step: int) -> Table:
        return self.table_at(step - 1) if step else self.opening

    def round_at(self, step: int) -> int:
        """The round once that step is over: 0 while deploying."""
        return bisect_right(self.rounds, step)

    def after(self, step: int, stride: Stride = "step") -> int:
        """The next step in which such a thing begins, or else the last."""
        stops = self._stops(stride)
        place = bisect_right(stops, step)
        return stops[place] if place < len(stops) else self.last

    def before(self, step: int, stride: Stride = "step") -> int:
        stops = self._stops(stride)
        place = bisect_left(stops, step)
        return stops[place - 1] if place else 0

    def _stops(self, stride: Stride) -> Sequence[int]:
        if stride == "step":
            return range(len(self))
        return self.rounds if stride == "round" else self.activations

    def _mark(self, step: int, event: ev.Event, before: Table, table: Table) -> None:
        if isinstance(event, ev.Checked):
            roll, unit = Roll(event.check, event.face), event.check.unit
            if (roll.critical or roll.fumble) and table.knows(unit):
                kind: MarkKind = "critical" if roll.critical else "fumble"
                self.marks.append(Mark(step, kind, table.round, table.unit(unit).side, unit))
        elif isinstance(event, ev.ActivationBegan):
            self.activations.append(step)
        elif isinstance(event, _MayFell):
            victim = table[event.unit]
            if victim.casualty and not before[event.unit].casualty:
                self.marks.append(Mark(step, "casualty", table.round, victim.side, victim.id))
        elif isinstance(event, ev.RoundBegan):
            self.rounds.append(step)
            self.round_ends.append(before)
            self.marks.append(Mark(step, "round", event.round))
