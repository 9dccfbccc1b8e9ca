"""Opening scenarios and saved battles, checked and ready to use."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from wartime_sim.engine.battle import Battle
from wartime_sim.model.events import Step
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Table
from wartime_sim.replay.timeline import Timeline
from wartime_sim.rules.deployment import setup_problems
from wartime_sim.storage.battle_log import SavedBattle, read_log, saved_logs
from wartime_sim.storage.scenario_file import find_scenario, locate, read_scenario


def load_scenario(name: str | Path) -> Scenario:
    """The scenario at a path, or the bundled one with that id. Raises `BadFile`."""
    path = find_scenario(name)
    scenario = read_scenario(path)
    if problems := setup_problems(scenario):
        raise BadFile(str(path), locate(path, problems))
    return scenario


class BattleLog:
    """A saved battle to look through or carry on from. Its file is never written to."""

    def __init__(self, saved: SavedBattle) -> None:
        self.scenario = saved.scenario
        self.seed = saved.header.seed
        self.rules_version = saved.header.rules
        self.steps: Sequence[Step] = tuple(saved.steps)
        self.damage = saved.damage  # if there is any, `steps` ends before it

    @cached_property
    def _timeline(self) -> Timeline:
        return Timeline(self.scenario, self.steps)

    @property
    def table(self) -> Table:
        """After the last step."""
        return self._timeline.final

    def table_at(self, step: int) -> Table:
        """After that step, of which 0 opens the battle. Raises `IndexError`."""
        return self._timeline.table_at(step)

    def resume(self) -> Battle:
        return Battle.resume(self.scenario, self.seed, self.steps)


def load_log(path: str | Path) -> BattleLog:
    """A damaged log opens as far as it is sound. Raises `BadFile` if it does not open at all."""
    return BattleLog(read_log(path))


class Summary(Struct, frozen=True, kw_only=True):
    """A saved battle, as a menu lists it."""

    path: Path
    name: str
    modified: datetime  # local time
    scenario: Scenario | None = None
    round: int = 0
    finished: bool = False
    problem: Problem | None = None  # why it cannot be opened


def summaries() -> list[Summary]:
    """The battles in the user's folder, the most recently played first."""
    found = []
    for path in saved_logs():
        with suppress(OSError):  # deleted since it was listed
            found.append(_summary(path))
    return found


def _summary(path: Path) -> Summary:
    modified = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        log = load_log(path)
    except BadFile as bad:
        return Summary(path=path, name=path.stem, modified=modified, problem=bad.problems[0])
    return Summary(
        path=path,
        name=log.scenario.name,
        modified=modified,
        scenario=log.scenario,
        round=log.table.round,
        finished=log.table.result is not None,
    )
