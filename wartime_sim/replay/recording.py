"""A saved battle, as far as watching it goes."""

from collections.abc import Sequence
from copy import copy
from datetime import datetime
from functools import cached_property
from typing import Self

from wartime_sim.model.events import Step
from wartime_sim.model.table import Table
from wartime_sim.replay.statistics import Statistics, Totals, statistics
from wartime_sim.replay.timeline import Timeline
from wartime_sim.storage.battle_log import SavedBattle


class Recording:
    def __init__(self, saved: SavedBattle, totals: Totals) -> None:
        self.path = saved.path
        self.scenario = saved.scenario
        self.seed = saved.header.seed
        self.reseeds = saved.reseeds
        self.by_file = saved.by_file
        self.rules_version = saved.header.rules
        self.players = saved.header.players
        self.started = _date(saved.header.started)
        self.title = saved.title  # empty unless it was renamed
        self.notes = dict(saved.notes)  # by step
        self.standing = saved.standing
        self.takebacks = saved.takebacks
        self.steps: Sequence[Step] = tuple(saved.steps)
        self.damage = saved.damage  # if there is any, `steps` ends before it
        self.totals = totals
        self.timeline = Timeline(self.scenario, self.steps)

    @cached_property
    def statistics(self) -> Statistics:
        return statistics(self.timeline, self.totals)

    @property
    def table(self) -> Table:
        """After the last step."""
        return self.timeline.final

    def table_at(self, step: int) -> Table:
        """After that step, of which 0 opens the battle. Raises `IndexError`."""
        return self.timeline.table_at(step)

    def until(self, step: int) -> Self:
        """The battle as it stood after that step."""
        earlier = copy(self)
        earlier.steps = self.steps[: step + 1]
        earlier.notes = {at: text for at, text in self.notes.items() if at <= step}
        earlier.takebacks = [at for at in self.takebacks if at <= step]
        earlier.timeline = Timeline(self.scenario, earlier.steps)
        vars(earlier).pop("statistics", None)
        return earlier


def _date(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None
