"""The table at any step of a battle, from its events alone."""

from bisect import bisect_right
from collections.abc import Sequence

from wartime_sim.model.events import Step
from wartime_sim.model.fold import fold
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Table, set_out

# Enough to make seeking quick, and few enough that a long battle fits in memory.
_CHECKPOINTS = 200


class Timeline:
    def __init__(self, scenario: Scenario, steps: Sequence[Step]) -> None:
        self._steps = tuple(steps)
        spacing = sum(len(step.events) for step in steps) / _CHECKPOINTS
        table = set_out(scenario)
        self._checkpoints = [(0, table)]  # how many steps are folded into each
        events_since = 0
        for folded, step in enumerate(steps, 1):
            table = fold(table, step.events)
            events_since += len(step.events)
            if events_since > spacing:
                self._checkpoints.append((folded, table))
                events_since = 0
        self.final = table

    def __len__(self) -> int:
        return len(self._steps)

    def table_at(self, step: int) -> Table:
        """The table after that step. Step 0 opens the battle."""
        if not 0 <= step < len(self):
            raise IndexError(f"no step {step}: the battle has steps 0 to {len(self) - 1}")
        nearest = bisect_right(self._checkpoints, step + 1, key=lambda each: each[0]) - 1
        folded, table = self._checkpoints[nearest]
        for each in self._steps[folded : step + 1]:
            table = fold(table, each.events)
        return table
